"""What the library's functions return and its attributes hold: by their annotations, or where the code is plain."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from signote._internal.api.extract.normalize import is_type_alias
from signote._internal.api.extract.parameters import typed_twin
from signote._internal.api.extract.traits import type_variable
from signote._internal.callers.annotations import annotated
from signote._internal.callers.judging.releases import Releases
from signote._internal.callers.library.definitions import definition_of, nodes_in, stores_of
from signote._internal.callers.values import (
    Call,
    Holder,
    Instance,
    Offered,
    Outside,
    OwnClass,
    Plain,
    Value,
    instance_of,
    item_of,
    join,
)
from signote._internal.python.expressions import dotted_name, is_named, items_of, last_name, parse_expression
from signote._internal.python.memory import remembered
from signote._internal.python.outline.bodies import Def, first_parameter, statements, yields
from signote._internal.python.outline.model import FunctionOutline
from signote._internal.python.program import Class, Entity, Function, Property, Scope, Variable, unwrap
from signote._internal.python.values import UNKNOWN, Foreign, compute

_MAX_DEPTH = 4


def result_of(callee: Offered, call: Call, releases: Releases) -> Value:
    """What calling a function gives. Where only one release tells, the other is taken to give the same."""
    reader = _Results(releases, callee.receiver)
    return _paired(*(reader.of_call(unwrap(entity), call) for entity in (callee.old, callee.new)))


def content_of(attribute: Offered, releases: Releases) -> Value:
    """What a variable or a property holds."""
    reader = _Results(releases, attribute.receiver)
    return _paired(*(reader.of_attribute(unwrap(entity)) for entity in (attribute.old, attribute.new)))


def _paired(old: Value, new: Value) -> Value:
    match old, new:
        case Instance(Offered() as was), Instance(Offered() as now) if was != now:
            # An annotation that only got vaguer says nothing of the object.
            is_vaguer = isinstance(twin := unwrap(was.new), Class) and unwrap(now.new) in twin.mro
            return old if is_vaguer else Instance(replace(was, new=now.new))
        case Holder(kind, item, None), Holder() if new.kind == kind:
            return Holder(kind, _paired(item, new.item))
    return old or new


@dataclass(frozen=True)
class _Results:
    releases: Releases
    receiver: Value
    depth: int = 0

    @property
    def deeper(self) -> "_Results":
        return replace(self, depth=self.depth + 1)

    def of_call(self, callee: Entity | None, call: Call | None) -> Value:
        if isinstance(callee, Class):
            return Instance(self.releases.pair(callee))
        if not isinstance(callee, Function) or self.depth > _MAX_DEPTH:
            return None
        result = self._returned(callee, call)
        if callee.context_manager:
            return Holder("context", item_of(result, "collection"))
        return Holder("awaitable", result) if callee.is_async and not callee.outline.is_async_generator else result

    def of_attribute(self, entity: Entity | None) -> Value:
        match entity:
            case Property(getter):
                return self.of_call(getter, None)
            case Variable(outline=made, scope=scope):
                if entity.instance_of:
                    found: Value = Instance(self.releases.pair(entity.instance_of))
                elif made.annotation:
                    found = self._annotated(made.annotation, scope)
                else:
                    found = self._set_on_self(entity.name, scope.owner) if scope.owner else None
                return None if scope.owner and is_descriptor(found) else found
        return None

    def _returned(self, function: Function, call: Call | None) -> Value:
        typed = function if function.outline.returns else typed_twin(function) or function
        if fitting := [outline for outline in _overloads(typed) if call is None or _fits(outline, typed, call)]:
            # The last overload is often the union of the others, for arguments that a checker cannot tell apart.
            first = _members(fitting[0].returns)
            is_settled = all(first <= _members(outline.returns) for outline in fitting)
            return self._declared(fitting[0], typed.scope) if is_settled else None
        if typed.outline.returns:
            return self._declared(typed.outline, typed.scope)
        definition = definition_of(function)
        if definition is None:
            return None
        return join(self._made(node, definition, function.scope) for node in _returns(definition))

    def _declared(self, outline: FunctionOutline, scope: Scope) -> Value:
        own_type = outline.parameters[0].annotation if scope.owner and outline.parameters else None
        return self._annotated(outline.returns, scope, own_type)

    def _annotated(self, annotation: str | None, scope: Scope, own_type: str | None = None) -> Value:
        """`own_type` is the annotation of `self` or `cls`, which may be a type variable."""

        def resolve(node: ast.expr) -> Value:
            entity = unwrap(scope.resolve(node))
            if scope.outer and not isinstance(entity, Class):
                entity = unwrap(scope.outer.resolve(node))  # A member may have the name of a type.
            is_own_type = type_variable(entity) and last_name(node) in (own_type or "")
            if last_name(node) == "Self" or is_own_type:
                return self._own_instance
            if isinstance(entity, Variable) and is_type_alias(entity) and self.depth < _MAX_DEPTH:
                return self.deeper._annotated(entity.outline.value, entity.scope)
            if isinstance(entity, Class):
                return self.releases.pair(entity)
            return Outside(entity.path) if isinstance(entity, Foreign) and not entity.is_missing else None

        return annotated(parse_expression(annotation), resolve) if annotation else None

    def _made(self, node: ast.expr | None, definition: Def, scope: Scope) -> Value:
        """What an expression in a function gives, if it is `self`, a call, or a variable that holds one."""
        this = first_parameter(definition) if scope.owner else None
        match node:
            case _ if self.depth > _MAX_DEPTH:
                return None
            case ast.Constant(value):
                return Plain(None) if value is None else Plain()
            case ast.Name(name) if name == this:
                return self.receiver
            case ast.Name(name):
                values = _variables(definition).get(name, ())
                return join(self.deeper._made(value, definition, scope) for value in values)
            case ast.Call(ast.Name(name)) if name == this:
                return self._own_instance
            case ast.Call(callee) if dotted_name(callee):
                return _Results(self.releases, None, self.depth + 1).of_call(
                    unwrap((scope.outer or scope).resolve(callee)), None
                )
        return None

    def _set_on_self(self, name: str, cls: Class) -> Value:
        return join(self.deeper._made(store.value, store.method, cls.body) for store in stores_of(name, cls))

    @property
    def _own_instance(self) -> Value:
        return self.receiver if isinstance(self.receiver, Instance) else instance_of(self.receiver)


@remembered()
def _returns(definition: Def) -> list[ast.expr]:
    returned = [s.value for s in statements(definition.body) if isinstance(s, ast.Return) and s.value]
    return [] if yields(definition.body) else returned


@remembered()
def _variables(definition: Def) -> dict[str, list[ast.expr | None]]:
    """All that each of a function's variables is given. None stands for an argument, a loop's item and the like."""
    assigned = {target: node.value for node in nodes_in([definition], ast.Assign) for target in node.targets}
    found: dict[str, list[ast.expr | None]] = {node.arg: [None] for node in nodes_in([definition], ast.arg)}
    for node in nodes_in([definition], ast.Name):
        if isinstance(node.ctx, ast.Store):
            found.setdefault(node.id, []).append(assigned.get(node))
    return found


def is_descriptor(value: Value) -> bool:
    """Whether a class attribute gives something else than itself."""
    cls = value.cls if isinstance(value, Instance) else None
    for base in cls.lineage if isinstance(cls, OwnClass) else [cls]:
        sides = map(unwrap, (base.old, base.new)) if isinstance(base, Offered) else ()
        is_own = isinstance(base, OwnClass) and "__get__" in base.namespace.names
        if is_own or any(isinstance(side, Class) and side.member("__get__") for side in sides):
            return True
    return False


def _overloads(function: Function) -> Iterator[FunctionOutline]:
    for binding in function.scope.body.bindings.get(function.outline.name, ()):
        if isinstance(binding, FunctionOutline) and any(is_named(text, "overload") for text in binding.decorators):
            yield binding


def _fits(overload: FunctionOutline, function: Function, call: Call) -> bool:
    """Whether a call has the arguments that an overload needs, and no literal that it rules out."""
    parameters = overload.parameters[1 if function.scope.owner and function.receiver != "none" else 0 :]
    positional = (parameter.name for parameter in parameters if parameter.is_positional)
    given = {**dict(zip(positional, call.positional, strict=False)), **call.keywords}
    for parameter in parameters:
        if parameter.name not in given:
            if parameter.is_required and not (call.has_more_positional or call.has_more_keywords):
                return False
        elif isinstance(value := given[parameter.name].value, Plain) and value.value is not UNKNOWN:
            match parse_expression(parameter.annotation or ""):
                case ast.Subscript(generic, inside) if last_name(generic) == "Literal":
                    if value.value not in map(compute, items_of(inside)):
                        return False
                case ast.Constant(None) if value.value is not None:
                    return False
    return True


def _members(annotation: str | None) -> set[str]:
    return {member.strip() for member in (annotation or "").split("|")}

"""What an annotation says of a value, and what a function's annotations say of its result."""

import ast
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter

from signote._internal.python import stdlib
from signote._internal.python.expressions import argument, is_named, items_of, last_name, names_in, parse_expression
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import FunctionOutline
from signote._internal.python.paths import leaf
from signote._internal.python.program import (
    Class,
    Entity,
    Function,
    Scope,
    Variable,
    qualified_name,
    short_name,
    unwrap,
)
from signote._internal.python.values import (
    SCALARS,
    UNKNOWN,
    Arguments,
    Foreign,
    Instance,
    Value,
    alternatives,
    is_maybe,
    join,
)

WRAPPERS = {"Annotated", "ClassVar", "Final", "InitVar", "NotRequired", "ReadOnly", "Required"}
"""The forms that say something of a name, and leave its type to their first argument."""
COROUTINE = Foreign("collections.abc.Coroutine")
_TYPE_VARIABLES = ("typing.TypeVar", "typing.ParamSpec", "typing.TypeVarTuple")
_MAX_ALIASES = 4


def members(node: ast.expr | None, form: Callable[[ast.expr], str] = last_name) -> Iterator[ast.expr]:
    """The members of a union, without quotes or wrappers. `form` gives the last name of what a name stands for."""
    match node:
        case ast.Constant(str(text)) if inner := parse_expression(text.strip()):
            yield from members(inner, form)
        case ast.BinOp(left, ast.BitOr(), right):
            yield from (*members(left, form), *members(right, form))
        case ast.Subscript(generic, inside) if (name := form(generic)) in ("Union", "Optional", *WRAPPERS):
            for item in items_of(inside)[: None if name == "Union" else 1]:
                yield from members(item, form)
            yield from [ast.Constant(None)] * (name == "Optional")
        case ast.expr():
            yield node


def annotated(node: ast.expr | None, resolve: Callable[[ast.expr], Value]) -> Value:
    """Any value of a type. `resolve` gives the class that a name stands for or, for an alias, such a value."""
    return join(_of_member(member, resolve) for member in members(node))


def _of_member(node: ast.expr, resolve: Callable[[ast.expr], Value]) -> Value:
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        return None if isinstance(node, ast.Constant) and node.value is None else UNKNOWN
    named = resolve(node.value if isinstance(node, ast.Subscript) else node)
    listed = items_of(node.slice) if isinstance(node, ast.Subscript) else []
    if isinstance(named, Foreign):
        if leaf(named.path) == "Literal":
            return join(item.value if isinstance(item, ast.Constant) else UNKNOWN for item in listed)
        named = Foreign(stdlib.find_class(named.path) or named.path)
        if named.is_missing or named.path == "builtins.object" or (named.path.startswith("typing.") and not listed):
            return UNKNOWN
    elif not isinstance(named, Class):
        return named
    arguments = tuple(annotated(item, resolve) for item in listed if ast.unparse(item) != "...")
    if named == Foreign("builtins.type"):
        return join(getattr(one, "cls", UNKNOWN) for one in alternatives(join(arguments)))
    is_row = named == Foreign("builtins.tuple") and len(arguments) == len(listed) > 0
    return arguments if is_row else Instance(named, arguments)


def of_annotation(text: str | None, scope: Scope, known: Mapping[str, Value] = {}, depth: int = 0) -> Value:
    """Any value of a type that is written in a scope. `known` has the values of `Self` and of type variables."""

    def resolve(node: ast.expr) -> Value:
        if last_name(node) in known:
            return known[last_name(node)]
        entity = resolve_type(node, scope)
        if isinstance(entity, Variable) and is_type_alias(entity) and depth < _MAX_ALIASES:
            return of_annotation(entity.outline.value, entity.scope, known, depth + 1)
        return entity if isinstance(entity, Class | Foreign) else UNKNOWN

    return annotated(parse_expression(text), resolve) if text else UNKNOWN


def resolve_type(node: ast.expr, scope: Scope) -> Entity | None:
    """What a name in an annotation stands for. A method that is called `list` does not hide the type."""
    entity = unwrap(scope.resolve(node))
    is_type = isinstance(entity, Class | Foreign) or (isinstance(entity, Variable) and is_type_alias(entity))
    return entity if is_type or not scope.owner else unwrap(scope.free.resolve(node))


def type_arguments_of(receiver: Value, owner: Class | None) -> dict[str, Value]:
    """What `Self` and the type parameters of `owner` stand for, in a member that is reached through `receiver`."""
    this = Instance(receiver) if isinstance(receiver, Class) else receiver
    if not isinstance(this, Instance) or not isinstance(this.cls, Class):
        return {}
    own = dict(zip((name.rstrip("=") for name in type_parameters(this.cls)), this.arguments, strict=False))
    inherited = type_arguments(this.cls).get(owner, {}) if owner else {}
    return {"Self": this, **own, **{name: of_annotation(*given, own) for name, given in inherited.items()}}


def declared_result(function: Function, arguments: Arguments) -> Value:
    """What a call gives by the annotations of the function, of its overloads or of its stub. A receiver comes first."""
    typed = function if function.outline.returns else typed_twin(function) or function
    fitting = [outline for outline in _overloads(typed) if _fits(outline, arguments)] or [typed.outline]
    # The last overload is often the union of the others, for arguments that a checker cannot tell apart.
    first, *others = ({ast.dump(one) for one in members(parse_expression(o.returns or ""))} for o in fitting)
    outline = fitting[0]
    if not outline.returns or not all(first <= other for other in others):
        return UNKNOWN
    known = type_arguments_of(arguments.get(0), typed.scope.owner) if typed.scope.owner else {}
    for position, parameter in enumerate(outline.parameters):  # `def copy(self: T) -> T`
        given = arguments.get(position, parameter.name) if parameter.is_positional else None
        if isinstance(given, Instance | Class):
            node = next(members(parse_expression(parameter.annotation or "")), None)
            node = node.slice if isinstance(node, ast.Subscript) and isinstance(given, Class) else node
            if isinstance(node, ast.Name) and type_variable(typed.scope.resolve(node)):
                known[node.id] = given if isinstance(given, Instance) else Instance(given)
    return of_annotation(outline.returns, typed.scope, known)


def _overloads(function: Function) -> Iterator[FunctionOutline]:
    for binding in function.scope.bindings.get(function.outline.name, ()):
        if isinstance(binding, FunctionOutline) and any(is_named(text, "overload") for text in binding.decorators):
            yield binding


def _fits(overload: FunctionOutline, arguments: Arguments) -> bool:
    """Whether a call has the arguments that an overload needs, and no constant that it rules out."""
    is_open = any(map(is_maybe, arguments.positional)) or any(not isinstance(key, str) for key in arguments.keywords)
    names = (parameter.name for parameter in overload.parameters if parameter.is_positional)
    given = {**dict(zip(names, arguments.positional, strict=False)), **arguments.keywords}
    for parameter in overload.parameters:
        if parameter.name not in given:
            if parameter.is_required and not is_open:
                return False
        elif isinstance(value := given[parameter.name], (*SCALARS, Instance)):
            allowed = annotated(parse_expression(parameter.annotation or ""), lambda node: Foreign(last_name(node)))
            if all(isinstance(one, SCALARS) and one != value for one in alternatives(allowed)):
                return False
    return True


def typed_twin(function: Function) -> Function | None:
    """The same function in the stub that lies beside its module. The code decides all but the types."""
    module = function.scope.module
    if not module.location.stub or function.scope.file == module.location.stub or module.stub is None:
        return None
    twin = module.stub.resolve(qualified_name(function).removeprefix(module.name + "."))
    return twin if isinstance(twin, Function) and twin.scope.file == module.location.stub else None


def is_type_alias(variable: Variable) -> bool:
    assignment = variable.outline
    if assignment.annotation or not assignment.value:
        return bool(assignment.value and assignment.annotation and assignment.annotation.endswith("TypeAlias"))
    may_be_one = assignment.value[0] not in "[{'\"" and ("[" in assignment.value or "|" in assignment.value)
    return may_be_one and _is_type(parse_expression(assignment.value), variable.scope, assignment.place.at)


def _is_type(node: ast.expr | None, scope: Scope, at: int) -> bool:
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            return any(
                (isinstance(side, ast.Constant) and side.value is None) or _is_type(side, scope, at)
                for side in (left, right)
            )
        case ast.Subscript(generic):
            return _is_type(generic, scope, at)
        case ast.Name() | ast.Attribute():
            entity = scope.resolve(node, at)
            is_standard = short_name(entity).startswith("typing.") or bool(stdlib.find_class(qualified_name(entity)))
            return isinstance(entity, Class) or (isinstance(entity, Foreign) and is_standard)
    return False


def type_variable(entity: Entity | None) -> ast.Call | None:
    """The call that makes it, if it is one."""
    if isinstance(entity, Variable) and (value := entity.outline.value or "").endswith(")"):
        call = parse_expression(value)
        if isinstance(call, ast.Call) and short_name(entity.scope.resolve(call.func)) in _TYPE_VARIABLES:
            return call
    return None


def type_parameters(cls: Class) -> tuple[str, ...]:
    """As `T`, `T=` if it has a default, and `*Ts`."""
    return cls.outline.type_parameters or tuple(dict.fromkeys(_variables(cls)))


@remembered(in_a_cycle={})
def type_arguments(cls: Class) -> dict[Class, dict[str, tuple[str, Scope]]]:
    """For each generic base, what the class statements on the way give for its type parameters, and where."""
    found: dict[Class, dict[str, tuple[str, Scope]]] = {}
    for node in filter(None, map(parse_expression, reversed(cls.outline.bases))):
        base = unwrap(cls.scope.resolve(node.value if isinstance(node, ast.Subscript) else node, cls.outline.place.at))
        if isinstance(base, Class):
            given = map(ast.unparse, items_of(node.slice)) if isinstance(node, ast.Subscript) else ()
            own = {
                name.rstrip("="): (text, cls.scope) for name, text in zip(type_parameters(base), given, strict=False)
            }
            for ancestor, bound in type_arguments(base).items():
                found[ancestor] = {name: own.get(value[0], value) for name, value in bound.items()}
            found[base] = own
    return found


def _variables(cls: Class) -> Iterator[str]:
    subscripts = [node for node in map(parse_expression, cls.outline.bases) if isinstance(node, ast.Subscript)]
    declaring = [node for node in subscripts if last_name(node) in ("Generic", "Protocol")]
    for node in declaring:
        for item in items_of(node.slice):
            is_variadic = isinstance(item, ast.Starred | ast.Subscript)
            yield f"*{max(names_in(item) - {'Unpack'}, default='')}" if is_variadic else _spelled(item, cls)
    for node in () if declaring else subscripts:
        names = sorted(
            (part for part in ast.walk(node.slice) if isinstance(part, ast.Name)),
            key=attrgetter("lineno", "col_offset"),
        )
        yield from (_spelled(name, cls) for name in names if type_variable(cls.scope.resolve(name)))


def _spelled(variable: ast.expr, cls: Class) -> str:
    call = type_variable(cls.scope.resolve(variable))
    return last_name(variable) + ("=" if call and argument(call, None, "default") else "")

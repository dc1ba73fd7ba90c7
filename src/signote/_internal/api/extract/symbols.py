"""Describes one entity as a symbol. What depends on the rest of the API, such as a class's bases, is added later."""

import ast
import dataclasses
import operator

from msgspec.structs import replace

from signote._internal.api.extract import behaviour, traits
from signote._internal.api.extract.members import is_open, only_call
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.parameters import return_type, with_signature
from signote._internal.api.extract.public import may_offer_more
from signote._internal.api.meaning import TYPE_ALIAS
from signote._internal.api.symbol import Symbol
from signote._internal.python import deprecations, fields
from signote._internal.python.annotations import is_type_alias, of_annotation, typed_twin
from signote._internal.python.expressions import is_literal, names_in, parse_expression
from signote._internal.python.memory import remembered
from signote._internal.python.paths import leaf, rank
from signote._internal.python.program import (
    Class,
    Deprecated,
    Entity,
    Function,
    Module,
    Property,
    Variable,
    short_name,
    unwrap,
)
from signote._internal.python.signatures import Signature, signature_of
from signote._internal.python.values import UNKNOWN, Foreign, Instance, Value, alternatives

_VALUE_TYPES = ("re.compile", "datetime.timedelta")


def symbol_of(entity: Entity, is_member: bool, normalizer: Normalizer) -> Symbol:
    symbol = _described(unwrap(entity) or entity, is_member, normalizer)
    symbol = replace(symbol, is_conditional=True) if _is_conditional(entity) else symbol
    return replace(symbol, is_deprecated=True) if None in messages_of(entity) else symbol


def rank_of(path: str, entity: Entity) -> tuple[int, bool, int, str]:
    """Sorts the paths to one object: the shortest first, and its own name before an alias as deep."""
    depth, length, _ = rank(path)
    return depth, isinstance(entity, Function | Class) and entity.outline.name != leaf(path), length, path


def _is_conditional(entity: Entity) -> bool:
    if not isinstance(entity, Function | Class | Variable) or not (guards := entity.outline.place.guards):
        return False
    name = entity.name if isinstance(entity, Variable) else entity.outline.name
    is_alone = list(entity.scope.live(name)) == [entity.outline] and all(guard.test for guard in guards)
    return is_alone and entity.scope.fate(entity.outline.place) == "may run"


def symbol_of_callable(value: Value, normalizer: Normalizer) -> Symbol | None:
    """What calling a value takes, as the diff compares it. None where source does not tell."""
    if isinstance(value, Instance) and isinstance(value.cls, Class):
        method = value.cls.member("__call__")
        value = method.bound(value) if isinstance(method, Function) else None
    if not isinstance(value, Function | Class):
        return None
    symbol = symbol_of(value, False, normalizer)
    symbol = with_signature(symbol, signature(value, False), normalizer) if isinstance(value, Class) else symbol
    return None if symbol.parameters is None else symbol


def signature(entity: Entity | None, is_member: bool) -> Signature | None:
    """That of what the entity is when it is called, through an instance if it `is_member`."""
    match entity := unwrap(entity):
        case Function(receiver="instance" | "class") if is_member:
            return _signature(_bound(entity))
        case Function() | Class():
            return _signature(entity)
        case Variable() if method := call_of(entity):
            return _signature(method)
    return None


def as_inherited(member: Entity, cls: Class) -> Entity:
    """A method is another in a class that sends its `*args` and `**kwargs` elsewhere, as by overriding `_run`.

    A way through a public method does not count: a change is seen there.
    """
    owner = member.holder or member.scope.owner if isinstance(member, Function) else None
    made = signature(member, True) if owner is not cls and owner in cls.mro else None
    if not (isinstance(member, Function) and owner and made and made.asked_of_receiver):
        return member
    name = member.outline.name
    if any(
        one.outline.name != name and one.outline.name[0] != "_" and one.scope.owner in cls.mro for one in made.targets
    ):
        return member
    names = {one for one in made.asked_of_receiver if str(one).startswith("_")}
    names |= {"__init__"} if names & owner.outline.setters.keys() and not made.targets else set()
    names |= {name} if member.outline.calls_super else set()

    def has_a_say(base: Class) -> bool:
        return any(base.body.named(one) or one in base.outline.setters for one in names)

    others = [base for base in cls.own_mro if base not in owner.mro and has_a_say(base)]
    heirs = (base for base in reversed(cls.own_mro) if {owner, *others} <= {*base.mro})
    if (heir := next(heirs)) is owner:
        return member
    own = _in_heirs(member).setdefault(heir, dataclasses.replace(member, holder=heir))
    accepted = ([one.parameter for one in each.accepted] for each in (made, signature(own, True) or made))
    return member if operator.eq(*accepted) else own


@remembered()
def _in_heirs(_method: Function) -> dict[Class, Function]:
    return {}


@remembered()
def _bound(method: Function) -> Function:
    owner = method.holder or method.scope.owner
    return method.bound(UNKNOWN if owner is None else owner if method.receiver == "class" else Instance(owner))


@remembered()
def _signature(callee: Function | Class) -> Signature | None:
    return signature_of(callee.scope.program, callee)


def call_of(entity: Entity) -> Function | None:
    """The `__call__` of a module's instance."""
    variable = unwrap(entity)
    return _call_of(variable) if isinstance(variable, Variable) and variable.scope.owner is None else None


@remembered()
def _call_of(variable: Variable) -> Function | None:
    if variable.instance_of is None:  # A stub declares a function so, by a protocol.
        declared = only_call(cls) if (cls := class_of(variable)) else None
        return declared and declared.bound(Instance(cls))
    method = variable.instance_of.member("__call__")
    return method.bound(alternatives(variable.computed.value)[0]) if isinstance(method, Function) else None


def class_of(entity: Entity) -> Class | None:
    """The package's own class that callers reach through an instance, or through an annotation."""
    match target := unwrap(entity):
        case Variable() if target.scope.owner is None and target.instance_of:
            return target.instance_of
        case Variable(outline=made, scope=scope) if made.annotation and not is_type_alias(target):
            value = of_annotation(made.annotation, scope)
        case Property(Function(outline=getter, scope=scope)) if getter.returns:
            value = of_annotation(getter.returns, scope)
        case _:
            return None
    match [one for one in alternatives(value) if one is not None]:
        # A descriptor gives something else, and a typed dict's fields are keys.
        case [Instance(Class() as cls)] if not (cls.member("__get__") or cls.inherits("typing.TypedDict")):
            return cls
    return None


def messages_of(entity: Entity) -> dict[str | None, str]:
    """The message of its own deprecation under None, and those of its parameters' under their names."""
    own = None
    messages: dict[str | None, str] = {}
    match entity:
        case Deprecated(target, message):
            return {**messages_of(target), None: message}
        case Module():
            own = deprecations.announced(entity.scope, entity.outline.warning)
        case Class():
            own = deprecations.of_class(entity)
        case Function():
            twin = typed_twin(entity) if entity.deprecation is None else None
            own = (twin or entity).deprecation
            messages.update(entity.parameter_deprecations.items())
        case Property():
            own = entity.deprecation
    return messages if own is None else {**messages, None: own}


def _described(entity: Entity, is_member: bool, normalizer: Normalizer) -> Symbol:
    match entity:
        case Module():
            return Symbol("module", file=entity.file, is_open=may_offer_more(entity), is_opaque=entity.is_opaque)
        case Class():
            # A stub has no type parameters, since an older Python reads it without the newer way to write them.
            is_stub = (entity.scope.file or ".pyi").endswith(".pyi")
            return Symbol(
                "class",
                file=entity.scope.file,
                is_open=is_open(entity),
                is_hashable=traits.is_hashable(entity),
                type_parameters=() if is_stub else traits.generic_in(entity),
                is_final=traits.is_final(entity),
                is_protocol=traits.is_protocol(entity),
                is_slotted=None if is_stub else traits.is_slotted(entity),
                only_raises=behaviour.cannot_be_made(entity),
            )
        case Function():
            return _function(entity, is_member, normalizer)
        case Property(getter, scope):
            if getter:
                normalizer.consult(getter)
            return Symbol(
                "property",
                annotation=normalizer.annotation(getter.outline.returns, getter.scope) if getter else None,
                file=scope.file,
                is_read_only=not entity.is_writable,
                is_abstract=getter is not None and _is_abstract(getter),
                only_raises=getter is not None and behaviour.only_raises(getter),
            )
        case Variable() if method := call_of(entity):
            return replace(_function(method, False, normalizer), file=entity.scope.file, is_override=False)
        case Variable():
            return _variable(entity, normalizer)
    return Symbol(
        "attribute", is_open=True, is_opaque=True, is_missing=isinstance(entity, Foreign) and entity.is_missing
    )


def line_of(entity: Entity) -> int:
    match target := unwrap(entity):
        case Function() | Class() | Variable():
            return target.outline.place.line
        case Property():
            return target.place.line
    return 1


def _function(function: Function, is_member: bool, normalizer: Normalizer) -> Symbol:
    owner, outline = function.scope.owner, function.outline
    symbol = Symbol(
        "function",
        annotation=return_type(function, normalizer),
        file=function.scope.file,
        is_async=outline.is_async,
        is_static=function.receiver in ("class", "none"),
        is_override=owner is not None and _is_there_anyway(function, owner),
        is_abstract=_is_abstract(function),
        is_async_generator=outline.is_async and outline.is_generator and not function.context_manager,
        gives=behaviour.gives(function),
        results=behaviour.overload_results(function, normalizer),
        passed=behaviour.passed_to(function, normalizer),
        only_raises=behaviour.only_raises(function),
    )
    return with_signature(symbol, signature(function, is_member), normalizer)


def _is_abstract(method: Function) -> bool:
    return method.is_abstract and method.scope.owner is not None and traits.enforces_abstract(method.scope.owner)


def _is_there_anyway(method: Function, owner: Class) -> bool:
    return (method.is_override and owner.has_unseen_base) or owner.only_declares(method.outline.name)


def _variable(variable: Variable, normalizer: Normalizer) -> Symbol:
    assignment, scope = variable.outline, variable.scope
    if is_type_alias(variable):
        return Symbol("attribute", None, TYPE_ALIAS, normalizer.annotation(assignment.value, scope), file=scope.file)
    owner = scope.owner
    is_field = owner is not None and fields.is_field(owner, variable.name)
    # A field's value is its default, which the constructor shows.
    value = UNKNOWN if is_field else variable.constant
    is_instance = owner is None and variable.instance_of is not None and not is_open(variable.instance_of)
    is_plain = (
        is_field or is_instance or value is not UNKNOWN or assignment.value is None or is_literal(assignment.value)
    )
    # `__add__: _Operator` and `parse: Callable[…]` may well be functions, as may any name that a stub only declares.
    may_be_called = owner is None or variable.name.startswith("__") or "Callable" in names_in(assignment.annotation)
    return Symbol(
        "attribute",
        annotation=normalizer.annotation(assignment.annotation, scope),
        value=None if is_field else _value(variable, value, normalizer),
        file=scope.file,
        is_read_only=is_field and owner is not None and fields.is_frozen(owner),
        is_open=value is UNKNOWN,
        is_unbound=not is_field and traits.is_unbound(variable),
        is_opaque=not is_plain or (assignment.value is None and may_be_called),
    )


def _value(variable: Variable, value: Value, normalizer: Normalizer) -> str | None:
    assignment, scope = variable.outline, variable.scope
    if value is not UNKNOWN:
        is_registry = isinstance(value, dict | list | set) and not value  # to be filled while the package is imported
        return None if is_registry else normalizer.constant(value)
    text = assignment.value or ""
    node = parse_expression(text) if not variable.rivals and text.endswith(")") else None
    if isinstance(node, ast.Call) and short_name(scope.resolve(node.func, assignment.place.at)) in _VALUE_TYPES:
        return normalizer.value(assignment.value, scope, assignment.place.at)
    return None

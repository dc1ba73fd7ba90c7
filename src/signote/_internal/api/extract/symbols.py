"""Describes one entity as a symbol. What depends on the rest of the API, such as a class's bases, is added later."""

import ast
from typing import Any

from msgspec.structs import replace

from signote._internal.api import stdlib
from signote._internal.api.binding import deprecations
from signote._internal.api.binding.interpreter import (
    Class,
    Deprecated,
    Entity,
    Foreign,
    Function,
    Module,
    Property,
    Variable,
    short_name,
    unwrap,
)
from signote._internal.api.constants import UNKNOWN
from signote._internal.api.expressions import is_literal, names_in, parse_expression
from signote._internal.api.extract import fields, traits
from signote._internal.api.extract.forwarded import forwarded_parameters
from signote._internal.api.extract.instances import call_of
from signote._internal.api.extract.normalize import Normalizer, is_type_alias
from signote._internal.api.extract.parameters import parameters_of, return_type, typed_twin
from signote._internal.api.extract.public import may_offer_more
from signote._internal.api.meaning import TYPE_ALIAS
from signote._internal.api.symbol import Symbol

_VALUE_TYPES = ("re.compile", "datetime.timedelta")


def symbol_of(entity: Entity, is_member: bool, normalizer: Normalizer) -> Symbol:
    symbol = _described(unwrap(entity) or entity, is_member, normalizer)
    return replace(symbol, is_deprecated=True) if None in messages_of(entity) else symbol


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
            return Symbol(
                "module",
                file=entity.file,
                is_open=may_offer_more(entity),
                is_opaque=entity.is_opaque,
            )
        case Class():
            return Symbol(
                "class",
                file=entity.scope.file,
                is_open=_is_open(entity),
                is_hashable=traits.is_hashable(entity),
                type_parameters=traits.type_parameters(entity),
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
            )
        case Variable() if method := call_of(entity):
            return replace(_function(method.bound, False, normalizer), file=entity.scope.file, is_override=False)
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
    drops_first = function.receiver == "bound" or (is_member and function.receiver != "none")
    owner, annotation = function.scope.owner, return_type(function, normalizer)
    symbol = Symbol(
        "function",
        parameters_of(function, normalizer, drops_first=drops_first),
        annotation,
        file=function.scope.file,
        is_async=function.is_async,
        is_static=function.receiver != "instance",
        is_override=owner is not None and _is_there_anyway(function, owner),
        is_abstract=_is_abstract(function),
        is_async_generator=function.outline.is_async_generator and not function.context_manager,
    )
    is_plain = symbol.takes_anything and not function.partial
    forwarded = forwarded_parameters(function, normalizer) if is_plain else None
    return symbol if forwarded is None else replace(symbol, parameters=forwarded)


def _is_abstract(method: Function) -> bool:
    return method.is_abstract and method.scope.owner is not None and traits.enforces_abstract(method.scope.owner)


def _is_there_anyway(method: Function, owner: Class) -> bool:
    return (method.is_override and _has_foreign_base(owner)) or owner.only_declares(method.outline.name)


def _variable(variable: Variable, normalizer: Normalizer) -> Symbol:
    assignment, scope = variable.outline, variable.scope
    if is_type_alias(variable):
        return Symbol("attribute", None, TYPE_ALIAS, normalizer.annotation(assignment.value, scope), file=scope.file)
    owner = scope.owner
    is_field = owner is not None and fields.is_field(owner, variable.name)
    # A field's value is its default, which the constructor shows.
    value = UNKNOWN if is_field else variable.value
    if owner and assignment.value and assignment.value.endswith("auto()"):
        value = traits.automatic_values(owner).get(variable.name, UNKNOWN)
    is_instance = owner is None and variable.instance_of is not None and not _is_open(variable.instance_of)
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
        is_opaque=not is_plain or (assignment.value is None and may_be_called),
    )


def _value(variable: Variable, value: Any, normalizer: Normalizer) -> str | None:
    assignment, scope = variable.outline, variable.scope
    if value is not UNKNOWN:
        is_registry = isinstance(value, dict | list | set) and not value  # to be filled while the package is imported
        return None if is_registry else normalizer.constant(value)
    text = assignment.value or ""
    node = parse_expression(text) if variable.is_certain and text.endswith(")") else None
    if isinstance(node, ast.Call) and short_name(scope.resolve(node.func, assignment.place.at)) in _VALUE_TYPES:
        return normalizer.value(assignment.value, scope, assignment.place.at)
    return None


def _is_open(cls: Class) -> bool:
    return _has_foreign_base(cls) or cls.member("__getattr__") is not None


def _has_foreign_base(cls: Class) -> bool:
    return any(isinstance(base, Foreign) and not stdlib.find_class(base.path) for base in cls.mro)

"""Describes one entity as a symbol. What depends on the rest of the API, such as a class's bases, is added later."""

import ast

from msgspec.structs import replace

from signote._internal.api import stdlib
from signote._internal.api.binding import decorators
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
from signote._internal.api.expressions import is_literal, parse_callee, parse_expression
from signote._internal.api.extract import fields
from signote._internal.api.extract.normalize import Normalizer, is_type_alias
from signote._internal.api.extract.parameters import parameters_of, return_type, typed_twin
from signote._internal.api.extract.public import may_offer_more
from signote._internal.api.meaning import TYPE_ALIAS
from signote._internal.api.symbol import Symbol

_VALUE_TYPES = ("re.compile", "datetime.timedelta")


def symbol_of(entity: Entity, is_member: bool, normalizer: Normalizer) -> Symbol:
    match entity:
        case Deprecated(target):
            return replace(symbol_of(target, is_member, normalizer), is_deprecated=True)
        case Foreign():
            return Symbol("attribute", is_open=True, is_opaque=True)
        case Module():
            return Symbol(
                "module",
                file=entity.file,
                is_deprecated=decorators.is_deprecation(entity.outline.warning, entity.scope),
                is_open=may_offer_more(entity),
                is_opaque=entity.is_opaque,
            )
        case Class():
            return Symbol(
                "class", file=entity.scope.file, is_deprecated=_is_deprecated(entity), is_open=_is_open(entity)
            )
        case Function():
            return _function(entity, is_member, normalizer)
        case Property(getter, scope):
            return Symbol(
                "property",
                annotation=normalizer.annotation(getter.outline.returns, getter.scope) if getter else None,
                file=scope.file,
                is_deprecated=entity.is_deprecated,
                is_read_only=not entity.is_writable,
            )
    return _variable(entity, normalizer)


def line_of(entity: Entity) -> int:
    match target := unwrap(entity):
        case Function() | Class() | Variable():
            return target.outline.place.line
        case Property():
            return target.place.line
    return 1


def _function(function: Function, is_member: bool, normalizer: Normalizer) -> Symbol:
    drops_first = function.receiver == "bound" or (is_member and function.receiver != "none")
    owner = function.scope.owner
    return Symbol(
        "function",
        parameters_of(function, normalizer, drops_first=drops_first),
        return_type(function, normalizer),
        file=function.scope.file,
        is_async=function.is_async,
        is_static=function.receiver != "instance",
        is_deprecated=function.is_deprecated or ((twin := typed_twin(function)) is not None and twin.is_deprecated),
        is_override=owner is not None and _is_there_anyway(function, owner),
    )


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
    is_plain = is_field or value is not UNKNOWN or assignment.value is None or is_literal(assignment.value)
    # `__add__: _Operator` and `parse: Callable[…]` may well be functions, as may any name that a stub only declares.
    may_be_called = owner is None or variable.name.startswith("__") or "Callable" in (assignment.annotation or "")
    return Symbol(
        "attribute",
        annotation=normalizer.annotation(assignment.annotation, scope),
        value=None if is_field else _value(variable, normalizer),
        file=scope.file,
        is_read_only=is_field and owner is not None and fields.is_frozen(owner),
        is_open=value is UNKNOWN,
        is_opaque=not is_plain or (assignment.value is None and may_be_called),
    )


def _value(variable: Variable, normalizer: Normalizer) -> str | None:
    assignment, scope = variable.outline, variable.scope
    if (value := variable.value) is not UNKNOWN:
        is_registry = isinstance(value, dict | list | set) and not value  # to be filled while the package is imported
        return None if is_registry else normalizer.constant(value)
    text = assignment.value or ""
    node = parse_expression(text) if variable.is_certain and text.endswith(")") else None
    if isinstance(node, ast.Call) and short_name(scope.resolve(node.func, assignment.place.at)) in _VALUE_TYPES:
        return normalizer.value(assignment.value, scope, assignment.place.at)
    return None


def _is_deprecated(cls: Class) -> bool:
    scope, at = cls.scope, cls.outline.place.at
    for callee in filter(None, map(parse_callee, cls.outline.decorators)):
        if decorators.marks_deprecated(callee, scope.resolve(callee, at), scope):
            return True
    constructors = (cls.own_member(name) for name in ("__new__", "__init__"))
    return bool(cls.outline.warning) or any(isinstance(f, Function) and f.is_deprecated for f in constructors)


def _is_open(cls: Class) -> bool:
    return _has_foreign_base(cls) or cls.member("__getattr__") is not None


def _has_foreign_base(cls: Class) -> bool:
    return any(isinstance(base, Foreign) and not stdlib.find_class(base.path) for base in cls.mro)

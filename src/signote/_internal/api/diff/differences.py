"""Whether two symbols, or two parameters, differ in the way that a kind of change names. None if source does not tell.

The diff reports the differences that a caller can notice. A claim is true of any difference at all.
"""

import re

from signote._internal.api.kinds import KindName
from signote._internal.api.meaning import TYPE_ALIAS, same_type, same_value
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.python.parameters import Parameter

_OF_ITS_KIND = ("kind", "is_read_only", "is_abstract", "is_static")
_SEEN_IN_PART = ("is_final", "is_slotted", "is_imported")


def symbols_differ(kind: KindName, before: Symbol, after: Symbol, old: Api, new: Api) -> bool | None:
    match kind:
        case "kind-changed":
            if any(getattr(before, name) != getattr(after, name) for name in _OF_ITS_KIND):
                return True
            pairs = [{getattr(before, name), getattr(after, name)} for name in _SEEN_IN_PART]
            has_yield = {before.gives, after.gives} & {"generator", "manager"} and before.gives != after.gives
            return bool(has_yield) or {True, False} in pairs
        case "async-changed":
            return (before.is_async, before.is_async_generator) != (after.is_async, after.is_async_generator)
        case "base-removed":
            return not set(before.bases) <= set(after.bases)
        case "parameter-reordered":
            was, now = _positions(before), _positions(after)
            return any(was[name] != now[name] for name in was.keys() & now.keys())
        case "type-changed" if before.type_parameters and after.type_parameters:
            return _arity(before) != _arity(after)
        case "value-changed" if before.value and after.value:
            if TYPE_ALIAS in (before.annotation, after.annotation) and before.value != after.value:
                # Two spellings of one type may still be two objects.
                return _opposite(same_type(before.value, after.value, old, new)) or None
            return _opposite(same_value(before.value, after.value))
    return _differ_alike(kind, before, after, old, new)


def parameters_differ(kind: KindName, before: Parameter, after: Parameter, old: Api, new: Api) -> bool | None:
    match kind:
        case "parameter-kind-changed":
            return before.kind != after.kind
        case "parameter-required":
            return after.is_required and not before.is_required
        case "default-changed" if before.default and after.default:
            return _opposite(same_value(before.default, after.default))
        case "default-changed":
            return after.default is not None
    return _differ_alike(kind, before, after, old, new)


def _differ_alike(
    kind: KindName, before: Symbol | Parameter, after: Symbol | Parameter, old: Api, new: Api
) -> bool | None:
    """The ways in which both a symbol and a parameter can differ."""
    if kind == "deprecated":
        return after.is_deprecated and not before.is_deprecated
    if kind == "type-changed" and before.annotation and after.annotation:
        return _opposite(same_type(before.annotation, after.annotation, old, new))
    return None


def _opposite(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


def _arity(cls: Symbol) -> list[str]:
    """A class's type parameters without their names, which no caller uses."""
    return [re.sub(r"\w+", "", variable) for variable in cls.type_parameters]


def _positions(symbol: Symbol) -> dict[str, int]:
    return {p.name: position for position, p in enumerate(symbol.parameters or ()) if p.is_positional}

"""One edit can show in several places. These functions keep the place that is nearest to the edit."""

from signote._internal.api.change import Change
from signote._internal.api.diff.symbols import lost_bases
from signote._internal.api.model import Api
from signote._internal.api.paths import leaf, parent

# What a change to a constructor's parameter means for the attribute of the same name.
_ECHOES = {
    "parameter-added": ("added",),
    "parameter-removed": ("removed",),
    "parameter-renamed": ("added", "removed"),
    "parameter-required": ("value-changed",),
    "default-changed": ("value-changed",),
    "type-changed": ("type-changed",),
}


def without_field_echoes(changes: list[Change]) -> list[Change]:
    """A field that is also a constructor parameter changes once, as the parameter."""
    echoes = {
        (echo, change.symbol, name)
        for change in changes
        for echo in _ECHOES.get(change.change, ())
        for name in (change.parameter, change.to)
        if name
    }

    def is_echo(change: Change) -> bool:
        symbol = change.after or change.before
        is_field = symbol is not None and symbol.kind == "attribute"
        return is_field and (change.change, parent(change.symbol), leaf(change.symbol)) in echoes

    return [change for change in changes if not is_echo(change)]


def without_inherited_echoes(changes: list[Change], old: Api, new: Api) -> list[Change]:
    """What a class only inherits, a constructor's change or a lost base, is told on the class that it comes from."""
    told = {(new.resolve(change.symbol), *_essence(change)) for change in changes}

    def is_inherited(change: Change) -> bool:
        before, after = change.before, change.after
        if before is None or after is None or after.kind != "class":
            return False
        if change.change == "base-removed":
            lost = set(lost_bases(before, after, old, new))
            return any(lost <= _lost_by(base, old, new) for base in after.bases)
        origin = after.constructor_from
        is_about_call = change.parameter is not None or change.change == "parameter-reordered"
        while is_about_call and origin:
            if (origin, *_essence(change)) in told:
                return True
            origin = new.symbols[origin].constructor_from
        return False

    return [change for change in changes if not is_inherited(change)]


def _essence(change: Change) -> tuple[object, ...]:
    return change.change, change.parameter, change.to, change.breaking


def _lost_by(path: str, old: Api, new: Api) -> set[str]:
    before, after = old.get(path), new.get(path)
    return set(lost_bases(before, after, old, new)) if before and after else set()

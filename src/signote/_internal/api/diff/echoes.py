"""One edit can show in several places. These functions keep the place that is nearest to the edit."""

from collections.abc import Container

from signote._internal.api.change import Change
from signote._internal.api.diff.bases import lost_bases
from signote._internal.api.model import Api
from signote._internal.python.paths import leaf, parent


def without_field_echoes(changes: list[Change]) -> list[Change]:
    """Drops the change to a field that is also a constructor's parameter, since the parameter has it."""
    echoes = {
        (echo, change.symbol, name)
        for change in changes
        for echo in change.kind.echoes
        for name in (change.parameter, change.to)
        if name
    }

    def is_echo(change: Change) -> bool:
        symbol = change.after or change.before
        is_field = symbol is not None and symbol.kind == "attribute"
        return is_field and (change.change, parent(change.symbol), leaf(change.symbol)) in echoes

    return [change for change in changes if not is_echo(change)]


def without_inherited_echoes(changes: list[Change], old: Api, new: Api) -> list[Change]:
    """Drops what a class only inherits from a base that has the change, and what a function only passes on."""
    reported = {(new.resolve(change.symbol) or new.resolve(change.paths[-1]), *_essence(change)) for change in changes}

    def is_inherited(change: Change) -> bool:
        before, after = change.before, change.after
        if before is None or after is None:
            return False
        if _is_passed_on(change, reported, new):
            return True
        if after.kind != "class":  # A callable instance has its signature from its class.
            holder = after.instance_of if after.kind == "function" else None
            source = holder and (new.members(holder).get("__call__") or holder)
            return source not in (None, new.resolve(change.symbol)) and (source, *_essence(change)) in reported
        if change.change == "base-removed":
            lost = set(lost_bases(before, after, old, new))
            return any(lost <= _lost_by(base, old, new) for base in after.bases)
        if change.is_hidden and any((base, *_essence(change)) in reported for base in after.bases):
            return True
        origin = after.constructor_from
        while (change.is_about_parameters or change.is_hidden) and origin:
            if (origin, *_essence(change)) in reported:
                return True
            origin = new.symbols[origin].constructor_from
        return False

    return [change for change in changes if not is_inherited(change)]


def _is_passed_on(change: Change, reported: Container[tuple[object, ...]], new: Api) -> bool:
    """Whether it only takes the parameter for a symbol that has the same change."""
    ends = [symbol for symbol in (change.before, change.after) if symbol and not symbol.only_passes]
    if not change.is_about_parameters or any(p.name == change.parameter for s in ends for p in s.parameters or ()):
        return False
    seen, target = set(), change.after and change.after.passes_to
    while target and target not in seen and (change.parameter or not ends):
        if (target, *_essence(change)) in reported:
            return True
        seen.add(target)
        target = new.symbols[target].passes_to or new.symbols[target].constructor_from
    return False


def without_new_overrides(changes: list[Change], new: Api) -> list[Change]:
    """Drops a new method that overrides one which is new as well."""
    added = {new.resolve(change.symbol) for change in changes if change.change == "added"}

    def is_override(change: Change) -> bool:
        owner = new.get(parent(change.symbol))
        inherited = (new.resolve(f"{base}.{leaf(change.symbol)}") for base in (owner.bases if owner else ()))
        return any(listed and listed in added and listed != new.resolve(change.symbol) for listed in inherited)

    return [change for change in changes if change.change != "added" or change.breaking or not is_override(change)]


def _essence(change: Change) -> tuple[object, ...]:
    return change.change, change.parameter, change.to, change.breaking, change.is_hidden and change.detail


def _lost_by(path: str, old: Api, new: Api) -> set[str]:
    before, after = old.get(path), new.get(path)
    return set(lost_bases(before, after, old, new)) if before and after else set()

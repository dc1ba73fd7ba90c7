"""One edit can show in several places. These functions keep the place that is nearest to the edit."""

from signote._internal.api.change import Change
from signote._internal.api.diff.symbols import lost_bases
from signote._internal.api.model import Api
from signote._internal.api.paths import leaf, parent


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
    """Drops a changed constructor or a lost base that a class only inherits, since its base has the change."""
    reported = {(new.resolve(change.symbol), *_essence(change)) for change in changes}

    def is_inherited(change: Change) -> bool:
        before, after = change.before, change.after
        if before is None or after is None or after.kind != "class":
            return False
        if change.change == "base-removed":
            lost = set(lost_bases(before, after, old, new))
            return any(lost <= _lost_by(base, old, new) for base in after.bases)
        origin = after.constructor_from
        while change.is_about_parameters and origin:
            if (origin, *_essence(change)) in reported:
                return True
            origin = new.symbols[origin].constructor_from
        return False

    return [change for change in changes if not is_inherited(change)]


def _essence(change: Change) -> tuple[object, ...]:
    return change.change, change.parameter, change.to, change.breaking


def _lost_by(path: str, old: Api, new: Api) -> set[str]:
    before, after = old.get(path), new.get(path)
    return set(lost_bases(before, after, old, new)) if before and after else set()

"""Recognises a removal and an addition as one object that moved."""

from collections.abc import Iterator
from dataclasses import replace

from signote._internal.api.change import Change
from signote._internal.api.meaning import same_value
from signote._internal.api.model import Api
from signote._internal.python.paths import leaf, parent, rank


def find_moves(changes: list[Change], old: Api, new: Api) -> list[Change]:
    """Joins a removal and an addition that have the same name and shape, in two modules."""
    arrivals: dict[str, list[str]] = {}
    for change in changes:
        if change.change == "added" and _is_in_module(change.symbol, new) and not _is_copy(change.symbol, old, new):
            for path in _arrivals(change.symbol, new):
                arrivals.setdefault(leaf(path), []).append(path)
    with_moves = [_as_move(change, arrivals.get(leaf(change.symbol), []), old, new) for change in changes]
    targets = {change.moved_to for change in with_moves}
    return [change for change in with_moves if not (change.change == "added" and change.symbol in targets)]


def _arrivals(path: str, new: Api) -> Iterator[str]:
    """An added path, and all that is in it if it is a module."""
    yield path
    if path in new.symbols and new.symbols[path].kind == "module":
        for name in new.members(path):
            yield from _arrivals(f"{path}.{name}", new)


def _is_copy(path: str, old: Api, new: Api) -> bool:
    """Whether a new module has its own version of much that stays where it was, as a `pkg.v1` may."""
    if path not in new.symbols or new.symbols[path].kind != "module":
        return False
    members, beside = new.members(path), parent(path)
    doubled = [
        name
        for name, listed in members.items()
        if old.get(f"{beside}.{name}") and new.resolve(f"{beside}.{name}") not in (None, listed)
    ]
    return len(doubled) > 2 and 3 * len(doubled) > len(members)


def _names(paths: tuple[str, ...]) -> set[str]:
    return set(map(leaf, paths))


def _as_move(change: Change, candidates: list[str], old: Api, new: Api) -> Change:
    if change.change != "removed" or not _is_in_module(change.symbol, old):
        return change
    alike = [path for path in candidates if _is_alike(change.symbol, path, old, new)]
    if len({new.resolve(path) for path in alike}) != 1:
        return change
    to = min(alike, key=rank)
    return replace(change, change="moved", to=to, after=new.get(to))


def _is_in_module(path: str, api: Api) -> bool:
    owner = api.get(parent(path))
    return owner is not None and owner.kind == "module"


def _is_alike(old_path: str, new_path: str, old: Api, new: Api) -> bool:
    before, after = old.get(old_path), new.get(new_path)
    if before is None or after is None or before.kind != after.kind:
        return False
    if before.kind in ("module", "class"):
        olds, news = (set(api.members(api.resolve(path) or "")) for api, path in ((old, old_path), (new, new_path)))
        has_nothing_in_common = not olds and (before.kind == "module" or _names(before.bases) != _names(after.bases))
        if 2 * len(olds & news) < len(olds) or has_nothing_in_common:
            return False
    if before.value and after.value:
        return same_value(before.value, after.value) is not False
    names = [parameter.name for parameter in after.parameters or ()]
    return [parameter.name for parameter in before.parameters or ()] == names[: len(before.parameters or ())]

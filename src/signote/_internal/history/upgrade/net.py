"""The net change of one object between two of its states.

It comes from comparing the two ends, never from adding up the steps between them. So whatever was undone on the way
leaves no trace, and releases on different branches compare as well as any.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from signote._internal.api.change import Change
from signote._internal.api.comparability import is_comparable
from signote._internal.api.diff.symbols import compare_on_targets, compare_symbols
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import may_remain
from signote._internal.history.lineage import Lineage
from signote._internal.python.paths import leaf, parent


@dataclass(frozen=True)
class State:
    """The object as it is in one or more releases, of which `api` is the first."""

    api: Api
    listed: dict[str, str]
    """Those of its paths that exist, each with the one that the API lists it under."""


class _PathFate(NamedTuple):
    """Paths that share this make one change: the first is its symbol, and the others its aliases."""

    listed_before: str | None
    listed_after: str | None
    has_stayed: bool


def net_changes(lineage: Lineage, was: State, now: State) -> list[Change]:
    """The changes from one state to another. A kind that no release reports counts only if the two prove it."""
    changes = (_hidden_if_unproven(change, lineage, now) for change in _differences(lineage, was, now))
    return [change for change in changes if change.change in lineage.kinds or _is_proven(change, was, now)]


def destination(lineage: Lineage, path: str, was: State, now: State) -> str | None:
    """Where what was at the path is now, if anywhere."""
    if path in now.listed:
        return path
    later = lineage.moves.later_names(path, among=lineage.paths)
    reported = [to for to in now.listed if to in later]
    # An object that got a second path in one release and lost its first in another has moved too.
    fresh = [to for to in now.listed if to not in was.listed and to in now.api.symbols]
    return next(iter(reported or fresh), None)


def _differences(lineage: Lineage, was: State, now: State) -> Iterator[Change]:
    compared = set()
    for (before, after, _), (path, *aliases) in _fates(lineage, was, now):
        to = destination(lineage, path, was, now)
        if before is None:
            yield replace(Change.of("added", path), aliases=tuple(aliases))
        elif to is None:
            removals = compare_on_targets(path, was.api.listed(before), None, was.api, now.api)
            yield from (replace(change, aliases=tuple(aliases)) for change in removals)
        elif to != path and not _moved_with_its_owner(path, to, was.api, now.api):
            yield replace(Change.of("moved", path, to=to), aliases=tuple(aliases))
        if before and after and (before, after) not in compared:
            compared.add((before, after))
            successor = now.api.listed(after)
            changes = tuple(compare_symbols(path, was.api.listed(before), successor, was.api, now.api))
            yield from _join_renames(tuple(_split_renames(changes, successor, lineage)), lineage)


def _fates(lineage: Lineage, was: State, now: State) -> list[tuple[_PathFate, list[str]]]:
    """What became of each path. Those that stayed come first, so a new signature stands under a name that works."""
    fates = defaultdict(list)
    moved_to = set()
    for path, listed in was.listed.items():
        to = destination(lineage, path, was, now)
        fates[_PathFate(listed, to and now.listed[to], has_stayed=to == path)].append(path)
        if to and to not in was.listed:
            moved_to.add(now.listed[to])
    for path, listed in now.listed.items():
        if path not in was.listed and listed not in moved_to:
            fates[_PathFate(None, listed, has_stayed=False)].append(path)
    return sorted(fates.items(), key=lambda item: not item[0].has_stayed)


def _moved_with_its_owner(path: str, to: str, old: Api, new: Api) -> bool:
    return leaf(to) == leaf(path) and new.get(parent(path)) is None and old.get(parent(to)) is None


def _split_renames(changes: tuple[Change, ...], successor: Symbol, lineage: Lineage) -> Iterator[Change]:
    """Takes a rename apart if no release in between made it: one parameter went, and an unrelated one came."""
    unfounded = {
        change.parameter
        for change in changes
        if change.parameter and change.renamed_to
        if change.to not in lineage.parameter_renames.later_names(change.parameter)
    }
    for change in changes:
        if change.parameter not in unfounded:
            yield change
        elif added := change.renamed_to and successor.parameter(change.renamed_to):
            detail = "it is required" if added.is_required else None
            yield Change.of("parameter-removed", change.symbol, change.parameter)
            yield Change("parameter-added", change.symbol, added.name, breaking=added.is_required, detail=detail)


def _join_renames(changes: tuple[Change, ...], lineage: Lineage) -> Iterator[Change]:
    """Joins a removed and an added parameter where the releases in between renamed the one to the other."""
    added = {change.parameter for change in changes if change.kind.category == "added"}
    renamed = {}
    for change in changes:
        name = change.parameter if change.kind.category == "removed" else None
        if name and (later := lineage.parameter_renames.later_names(name) & added):
            renamed[change] = Change.of("parameter-renamed", change.symbol, name, min(later))
    joined = {change.to for change in renamed.values()}
    for change in changes:
        if change.kind.category != "added" or change.parameter not in joined:
            yield renamed.get(change, change)


def _hidden_if_unproven(change: Change, lineage: Lineage, now: State) -> Change:
    """What went out of sight, and that no release has removed, may still be there."""
    is_unreported = change.change == "removed" and "removed" not in lineage.kinds and "hidden" in lineage.kinds
    if is_unreported and may_remain(now.api, change.symbol):
        return replace(
            Change.hidden(change.symbol, "source does not show whether it is still there"), aliases=change.aliases
        )
    return change


def _is_proven(change: Change, was: State, now: State) -> bool:
    lacking = {"added": was, "removed": now}.get(change.change)
    return is_comparable(was.api, now.api) and not (lacking and may_remain(lacking.api, change.symbol))

"""The net change of one object between two of its states.

It comes from comparing the two ends, never from adding up the steps between them. So whatever was undone on the way
leaves no trace, and releases on different branches compare as well as any.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from signote._internal.api.change import Change
from signote._internal.api.diff.apis import is_comparable
from signote._internal.api.diff.symbols import compare_symbols
from signote._internal.api.model import Api
from signote._internal.api.paths import leaf, parent
from signote._internal.history.upgrade.lineage import Lineage, successors


@dataclass(frozen=True)
class State:
    """The object as it is in one or more releases, of which `api` is the first."""

    api: Api
    listed: dict[str, str]
    """Those of its paths that exist, each with the one that the API lists it under."""


class _Outcome(NamedTuple):
    """Paths that share this make one change: the first is its symbol, and the others its aliases."""

    listed_before: str | None
    listed_after: str | None
    has_stayed: bool


def net_changes(lineage: Lineage, was: State, now: State) -> list[Change]:
    """A kind of change that no release reports for the object counts only if the two ends prove it."""
    changes = _differences(lineage, was, now)
    return [change for change in changes if change.change in lineage.kinds or _is_proven(change, was, now)]


def destination(lineage: Lineage, path: str, was: State, now: State) -> str | None:
    """Where what was at the path is now, if anywhere."""
    if path in now.listed:
        return path
    later = successors(path, lineage.moves)
    told = [to for to in now.listed if to in later]
    # An object that got a second path in one release and lost its first in another has moved too.
    fresh = [to for to in now.listed if to not in was.listed and to in now.api.symbols]
    return next(iter(told or fresh), None)


def _differences(lineage: Lineage, was: State, now: State) -> Iterator[Change]:
    compared = set()
    for (before, after, _), (path, *aliases) in _outcomes(lineage, was, now):
        to = destination(lineage, path, was, now)
        if before is None:
            yield Change("added", path, aliases=tuple(aliases))
        elif to is None:
            yield Change("removed", path, breaking=True, aliases=tuple(aliases))
        elif to != path and not _moved_with_its_owner(path, to, was.api, now.api):
            yield Change("moved", path, to=to, breaking=True, aliases=tuple(aliases))
        if before and after and (before, after) not in compared:
            compared.add((before, after))
            changes = tuple(compare_symbols(path, was.api.listed(before), now.api.listed(after), was.api, now.api))
            yield from _join_renames(changes, lineage)


def _outcomes(lineage: Lineage, was: State, now: State) -> list[tuple[_Outcome, list[str]]]:
    """Those of paths that stayed come first, so that a new signature is told under a name that still works."""
    outcomes = defaultdict(list)
    moved_to = set()
    for path, listed in was.listed.items():
        to = destination(lineage, path, was, now)
        outcomes[_Outcome(listed, to and now.listed[to], has_stayed=to == path)].append(path)
        if to and to not in was.listed:
            moved_to.add(now.listed[to])
    for path, listed in now.listed.items():
        if path not in was.listed and listed not in moved_to:
            outcomes[_Outcome(None, listed, has_stayed=False)].append(path)
    return sorted(outcomes.items(), key=lambda item: not item[0].has_stayed)


def _moved_with_its_owner(path: str, to: str, old: Api, new: Api) -> bool:
    return leaf(to) == leaf(path) and new.get(parent(path)) is None and old.get(parent(to)) is None


def _join_renames(changes: tuple[Change, ...], lineage: Lineage) -> Iterator[Change]:
    """Seen from the two ends alone, a parameter that was renamed on the way can look removed, and another added."""
    added = {change.parameter for change in changes if change.change == "parameter-added"}
    renamed = {}
    for change in changes:
        if change.change == "parameter-removed" and change.parameter:
            later = successors(change.parameter, lineage.renames) & added
            if later:
                renamed[change.parameter] = min(later)
    for change in changes:
        if change.change == "parameter-removed" and change.parameter in renamed:
            yield replace(change, change="parameter-renamed", to=renamed[change.parameter], detail=None)
        elif change.change != "parameter-added" or change.parameter not in renamed.values():
            yield change


def _is_proven(change: Change, was: State, now: State) -> bool:
    lacking = {"added": was, "removed": now}.get(change.change)
    return is_comparable(was.api, now.api) and not (lacking and lacking.api.may_hide(change.symbol))

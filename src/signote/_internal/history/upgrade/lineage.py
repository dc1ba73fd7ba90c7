"""Finds out which paths are one symbol, through all its aliases and moves."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from signote._internal.api.change import Change
from signote._internal.api.comparability import is_comparable
from signote._internal.api.kinds import KindName
from signote._internal.api.model import Api
from signote._internal.api.paths import parent, rank
from signote._internal.api.unseen import may_remain
from signote._internal.history.comparison import Comparison
from signote._internal.history.events import events, oldest_first
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.renames import Renames, moves_in, parameter_renames_in, reach


@dataclass(frozen=True)
class Lineage:
    """The paths that one changed symbol has had."""

    paths: tuple[str, ...]
    """Shortest first."""
    moves: Renames
    parameter_renames: Renames
    kinds: frozenset[KindName]
    """The kinds of change that some release reports for it."""
    _main_names: dict[tuple[Renames, str], str] = field(default_factory=dict, compare=False)

    def main_path(self, path: str) -> str:
        """One path that stands for this one and for all that it moved from or to."""
        return self._main_name(path, self.moves, among=self.paths)

    def main_parameter(self, change: Change) -> str:
        """One name that stands for all that the changed parameter has had."""
        return self._main_name(change.parameter or "", self.parameter_renames)

    def topics(self, change: Change) -> frozenset[str]:
        """What a change is about, in words that outlast renames: `pkg.f(a)`, or `+pkg.f(a)` for its arrival.

        An entry matters to an upgrade if it shares a topic with a net change. So for someone to whom a parameter is
        new, the entry that added it stays, and the one that renamed it goes.
        """
        topic = f"{self.paths[0]}({self.main_parameter(change)})"
        if change.kind.category != "added":
            return frozenset([topic])
        return frozenset([f"+{topic}", topic] if change.breaking else [f"+{topic}"])

    def _main_name(self, name: str, renames: Renames, among: Container[str] | None = None) -> str:
        if (renames, name) not in self._main_names:
            names = reach([name], lambda one: (n for n in renames.neighbours(one) if among is None or n in among))
            self._main_names[renames, name] = min(names, key=rank)
        return self._main_names[renames, name]


def trace_lineages(history: History) -> list[Lineage]:
    releases = oldest_first(history)
    apis = [release.new for release in releases if release.new]
    changes: defaultdict[str, list[Change]] = defaultdict(list)
    same: set[tuple[str, str]] = set()
    for release, comparison in zip(releases, _comparisons(history, releases), strict=True):
        for change in (
            *comparison.changes,
            *comparison.hidden,
            *(change for event in events(release) for change in event.changes),
        ):
            changes[change.symbol].append(change)
            listed = [api.resolve(change.symbol) for api in comparison.apis]
            same.update((change.symbol, path) for path in (*change.paths, *listed) if path)
        same.update((path, path) for path in _out_of_sight(comparison.old, comparison.new))
    for owner, own in changes.items():
        # A class or module that went and came back may have changed inside, and no release says how.
        if {"added", "removed"} <= {change.change for change in own}:
            same.update((path, path) for api in apis for path in _inside(owner, api))
    moves = moves_in(change for own in changes.values() for change in own)

    def moved_along(path: str) -> Iterator[str]:
        """The paths that it had or got by a move, also of its class or module."""
        return (other for other in moves.neighbours(path) if any(api.get(parent(other)) for api in apis))

    known = reach((path for pair in same for path in pair), moved_along)
    same.update((path, other) for path in known for other in moved_along(path))
    lineages = []
    for paths in _groups(same):
        own = [change for path in paths for change in changes.get(path, ())]
        lineages.append(Lineage(paths, moves, parameter_renames_in(own), frozenset(change.change for change in own)))
    return lineages


def _comparisons(history: History, releases: Iterable[CheckedRelease]) -> Iterator[Comparison]:
    """Each release's own. If the one before it has no snapshot, it is compared with the last that has."""
    recorded = None
    for release in releases:
        if recorded and release.new and not release.old and is_comparable(recorded, release.new):
            yield Comparison(history.project, recorded, release.new, None, history.index(recorded, release.new))
        else:
            yield release.comparison
        recorded = release.new or recorded


def _groups(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, ...]]:
    """The groups of paths that the pairs join."""
    neighbours = defaultdict(set)
    for a, b in pairs:
        neighbours[a].add(b)
        neighbours[b].add(a)
    seen: set[str] = set()
    for path in sorted(neighbours):
        if path not in seen:
            group = reach([path], neighbours.__getitem__)
            seen |= group
            yield tuple(sorted(group, key=rank))


def _out_of_sight(old: Api | None, new: Api | None) -> Iterator[str]:
    """What goes into compiled code or comes out of it. Two releases that show it can differ."""
    if old is None or new is None:
        return
    for showing, hiding in ((old, new), (new, old)):
        for path, symbol in showing.symbols.items():
            other = hiding.symbols.get(path)
            if other is None:
                if may_remain(hiding, path):
                    yield path
            elif other.parameters is None and symbol.parameters is not None:
                yield path


def _inside(owner: str, api: Api) -> Iterator[str]:
    for name in api.own_members(owner):
        yield f"{owner}.{name}"
        yield from _inside(f"{owner}.{name}", api)

"""The changes of all releases, and which of their paths are one symbol, through all its aliases and moves."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.comparability import is_comparable
from signote._internal.api.kinds import KindName
from signote._internal.api.model import Api
from signote._internal.api.unseen import may_remain
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.comparison import Comparison
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.renames import Renames, moves_in, parameter_renames_in, reach
from signote._internal.python.paths import is_excluded, is_pattern, parent, rank


@dataclass(frozen=True)
class Event:
    """Changes of one release as readers see them: in the terms of their entry, where they have one."""

    release: CheckedRelease
    changes: tuple[Change, ...]
    entry: CheckedEntry | None = None
    claims: Mapping[Change, CheckedClaim] = field(default_factory=dict)
    """The entry's claim about each change."""


@dataclass(frozen=True)
class Lineage:
    """The paths that one changed symbol has had."""

    paths: tuple[str, ...]
    """Shortest first, and those that changes are reported under before aliases as deep."""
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


class Lineages:
    """Every name that a symbol ever had. A symbol's history and the upgrade guide both go by this."""

    def __init__(self, history: History) -> None:
        self.history, self.releases = history, history.oldest_first
        self.recorded = [(release, release.new) for release in self.releases if release.new]
        self.events = [event for release in self.releases for event in _events_of(release)]
        self._comparisons = list(_comparisons(history, self.releases))
        compared = (change for it in self._comparisons for change in (*it.changes, *it.hidden))
        self._changes = [*compared, *(change for event in self.events for change in event.changes)]
        self._moves = moves_in(self._changes)

    @cached_property
    def spans(self) -> Mapping[str, tuple[int, int]]:
        """The first and the last of the recorded APIs that have each name."""
        first: dict[str, int] = {}
        last: dict[str, int] = {}
        for position, (_, api) in enumerate(self.recorded):
            for path, _ in api.walk():
                first.setdefault(path, position)
                last[path] = position
        exclude = self.history.project.reading.exclude
        return {path: (first[path], last[path]) for path in first if not is_excluded(path, exclude)}

    @cached_property
    def paths(self) -> Mapping[str, str]:
        """Every name, with the path that its symbol goes by: the newest and shortest."""
        paths: dict[str, str] = {}
        for name, (_, last) in sorted(self.spans.items(), key=lambda span: -span[1][1]):
            api = self.recorded[last][1]
            listed = found if (found := api.resolve(name)) and found in api.symbols else name
            paths[name] = paths.get(listed) or paths.get(self._moves.new_name(listed)) or listed
        for name in (name for event in reversed(self.events) for change in event.changes for name in change.paths):
            if name not in paths and not is_pattern(name):
                paths[name] = paths.get(self._moves.new_name(name), name)
        return paths

    @cached_property
    def names(self) -> Mapping[str, list[str]]:
        """For each name, all of the same symbol: aliases, inherited paths and former ones."""
        groups = defaultdict(list)
        for name, path in self.paths.items():
            groups[path].append(name)
        return {name: groups[path] for name, path in self.paths.items()}

    def changed(self) -> Iterator[Lineage]:
        """Those of the symbols that may differ between two releases, with the paths that changes are told under."""
        apis = [api for _, api in self.recorded]
        changes = defaultdict(list)
        for change in self._changes:
            changes[change.symbol].append(change)
        same = {(it.symbol, path) for it in self._changes for path in (*it.paths, self.paths.get(it.symbol, it.symbol))}
        same.update((path, path) for it in self._comparisons for path in _out_of_sight(it.old, it.new))
        for owner, own in changes.items():
            # A class or module that went and came back may have changed inside, and no release says how.
            if {"added", "removed"} <= {change.change for change in own}:
                same.update((path, path) for api in apis for path in _inside(owner, api))

        def moved_along(path: str) -> Iterator[str]:
            """The paths that it had or got by a move, also of its class or module."""
            return (other for other in self._moves.neighbours(path) if parent(other) in self.spans)

        known = reach((path for pair in same for path in pair), moved_along)
        same.update((path, other) for path in known for other in moved_along(path))
        for group in _groups(same):
            own = [change for path in group for change in changes.get(path, ())]
            told = {path for change in own for path in (change.symbol, change.new_path)}
            paths = tuple(sorted(group, key=lambda path: (path.count("."), path not in told)))
            yield Lineage(paths, self._moves, parameter_renames_in(own), frozenset(change.change for change in own))


def _events_of(release: CheckedRelease) -> Iterator[Event]:
    """One for each published entry with claims, and one for what none of them covers: changes, and what is hidden."""
    comparison, covered = release.comparison, set[Change]()
    for entry in release.entries:
        claims = [claim for claim in entry.claims if not claim.verdict.is_refuted]
        if entry.written.is_published and claims:
            covered.update(change for claim in claims for change in claim.changes)
            shown = {change: claim for claim in claims for change in claim.shown_changes}
            yield Event(release, tuple(shown), entry, shown)
    if rest := tuple(change for change in (*release.changes, *comparison.hidden) if change not in covered):
        yield Event(release, rest)
    # `ignore` keeps these out of reports, but they must not pass for unchanged.
    hidden = comparison.index.diff.hidden if comparison.index else ()
    if ignored := tuple(change for change in hidden if comparison.is_ignored(change.change, *change.paths)):
        yield Event(release, ignored)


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

"""Follows symbols and parameters through their changes of name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from signote._internal.api.change import Change, ChangeKind
from signote._internal.api.model import Api
from signote._internal.api.paths import parent, rank
from signote._internal.history.events import events, oldest_first
from signote._internal.history.model import History


@dataclass(frozen=True)
class Lineage:
    """The paths that one changed object has had."""

    paths: tuple[str, ...]
    """Shortest first."""
    moves: frozenset[tuple[str, str]]
    """From one of the paths to another, also where it was the class or module around them that moved."""
    renames: frozenset[tuple[str, str]]
    """From one name of a parameter to another."""
    kinds: frozenset[ChangeKind]
    """The kinds of change that some release reports for it."""

    def topics(self, change: Change) -> frozenset[str]:
        """What a change is about, in words that outlast renames: `pkg.f(a)`, or `+pkg.f(a)` for its arrival.

        A note matters to an upgrade if it shares a topic with a net change. So for someone to whom a parameter is new,
        the note that added it stays, and the one that renamed it goes.
        """
        parameter = next(
            (names[0] for names in _connected(self.renames) if change.parameter in names), change.parameter
        )
        topic = f"{self.paths[0]}({parameter or ''})"
        if change.change not in ("added", "parameter-added"):
            return frozenset([topic])
        return frozenset([f"+{topic}", topic] if change.breaking else [f"+{topic}"])


def trace_lineages(history: History) -> list[Lineage]:
    releases = oldest_first(history)
    same: set[tuple[str, str]] = set()
    moves: set[tuple[str, str]] = set()
    renames: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    kinds: defaultdict[str, set[ChangeKind]] = defaultdict(set)
    for release in releases:
        told = [change for event in events(history.project, release) for change in event.changes]
        for change in (*release.changes, *told):
            listed = [api.resolve(change.symbol) for api in (release.old, release.new) if api]
            same.update((change.symbol, path) for path in (change.symbol, *change.aliases, *listed) if path)
            kinds[change.symbol].add(change.change)
            if change.to and change.change == "moved":
                moves.add((change.symbol, change.to))
            elif change.to and change.parameter and change.change == "parameter-renamed":
                renames[change.symbol].add((change.parameter, change.to))
    apis = [api for release in releases if (api := release.new)]
    # A class or module that went and came back may have changed inside, and no release says how.
    returned = [path for path, seen in kinds.items() if {"added", "removed"} <= seen]
    same.update((path, path) for owner in returned for api in apis for path in _inside(owner, api))
    same.update((path, path) for release in releases for path in _out_of_sight(release.old, release.new))
    moves |= _carried({path for comparison in same | moves for path in comparison}, moves, apis)
    targets = _neighbours(moves)
    return [
        Lineage(
            paths,
            frozenset((path, to) for path in paths for to in targets.get(path, ())),
            frozenset(comparison for path in paths for comparison in renames.get(path, ())),
            frozenset(kind for path in paths for kind in kinds.get(path, ())),
        )
        for paths in _connected(same | moves)
    ]


def _connected(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, ...]]:
    """The groups of names that the pairs join."""
    neighbours = _neighbours(comparison for a, b in pairs for comparison in ((a, b), (b, a)))
    groups, seen = [], set[str]()
    for name in sorted(neighbours):
        if name not in seen:
            group = _reach(name, neighbours)
            seen |= group
            groups.append(tuple(sorted(group, key=rank)))
    return groups


def successors(name: str, steps: Iterable[tuple[str, str]]) -> set[str]:
    """The name, and all that it became in any number of steps."""
    return _reach(name, _neighbours(steps))


def _out_of_sight(old: Api | None, new: Api | None) -> Iterator[str]:
    """What goes into compiled code or comes out of it. Its release stays quiet, but two that show it can differ."""
    if old is None or new is None:
        return
    for showing, hiding in ((old, new), (new, old)):
        for path, symbol in showing.symbols.items():
            other = hiding.symbols.get(path)
            if other is None:
                if hiding.may_hide(path):
                    yield path
            elif other.parameters is None and symbol.parameters is not None:
                yield path


def _inside(owner: str, api: Api) -> Iterator[str]:
    for name in api.own_members(owner):
        yield f"{owner}.{name}"
        yield from _inside(f"{owner}.{name}", api)


def _carried(paths: set[str], moves: set[tuple[str, str]], apis: list[Api]) -> set[tuple[str, str]]:
    """When `Old` becomes `New`, `Old.send` becomes `New.send`, though no change says so."""
    ends = _neighbours(comparison for old, new in moves for comparison in ((old, new), (new, old)))
    carried, pending = set(), list(paths)
    while pending:
        owner = path = pending.pop()
        while owner := parent(owner):
            for end in ends.get(owner, ()):
                twin = end + path.removeprefix(owner)
                if any(api.get(parent(twin)) for api in apis):
                    carried.add((path, twin) if (owner, end) in moves else (twin, path))
                    if twin not in paths:
                        paths.add(twin)
                        pending.append(twin)
    return carried


def _neighbours(pairs: Iterable[tuple[str, str]]) -> Mapping[str, set[str]]:
    neighbours = defaultdict(set)
    for a, b in pairs:
        neighbours[a].add(b)
    return neighbours


def _reach(start: str, neighbours: Mapping[str, set[str]]) -> set[str]:
    found, pending = {start}, [start]
    while pending:
        further = neighbours.get(pending.pop(), set()) - found
        found |= further
        pending += further
    return found

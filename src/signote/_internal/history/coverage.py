"""Finds the changes that a claim tells, under whichever path and in whichever words it tells them.

A move is a removal and an addition, and a rename is the same for a parameter. Changes and claims are both split into
such parts, so it does not matter which of the two saw one event and which saw two.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from signote._internal.api.change import Change, ChangeKind
from signote._internal.api.model import Api
from signote._internal.api.paths import leaf, parent
from signote._internal.history.patterns import holders, matching

# A field that is also a constructor parameter is one change, which the diff reports on the class.
_AS_PARAMETER: dict[ChangeKind, ChangeKind] = {
    "added": "parameter-added",
    "removed": "parameter-removed",
    "type-changed": "type-changed",
    "value-changed": "default-changed",
}


@dataclass(frozen=True)
class Part:
    """A change, or one half of a move or a rename."""

    number: int
    """The change's place in the diff."""
    kind: ChangeKind
    path: str
    parameter: str | None
    change: Change = field(compare=False)

    @property
    def breaking(self) -> bool:
        is_arrival = self.kind != self.change.change and self.kind in ("added", "parameter-added")
        return self.change.breaking and not is_arrival

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path, *self.change.aliases) if self.path == self.change.symbol else (self.path,)


class ChangeIndex:
    """The diff of two APIs, arranged so that a claim finds its changes without going through the others."""

    def __init__(self, old: Api, new: Api, changes: tuple[Change, ...]) -> None:
        self._old, self._new = old, new
        self.changes = changes
        self.parts = tuple(part for number, change in enumerate(changes) for part in _split(number, change))
        self._by_path: dict[str, list[Part]] = defaultdict(list)
        self._by_object: dict[tuple[str | None, str | None], list[Part]] = defaultdict(list)
        for part in self.parts:
            self._by_object[self._object(part.path)].append(part)
            for path in part.paths:
                self._by_path[path].append(part)

    def find(self, kind: ChangeKind, path: str, parameter: str | None = None) -> tuple[Part, ...]:
        """The parts of one kind at a path, or at another path to the same object."""
        for candidates in self._candidates(path):
            is_about_name = kind in ("parameter-added", "parameter-removed")
            names = {parameter, parameter if is_about_name else _former_name(candidates, parameter)}
            if found := tuple(part for part in candidates if part.kind == kind and part.parameter in names):
                return found
        return ()

    def find_related(self, kind: ChangeKind, path: str, parameter: str | None = None) -> tuple[Part, ...]:
        """Where else the diff tells it, if it is true: on the class that a constructor comes from, or of a field."""
        symbol = self._new.get(path) or self._old.get(path)
        if symbol and symbol.kind == "attribute" and parameter is None and kind in _AS_PARAMETER:
            as_parameter = (_AS_PARAMETER[kind], parent(path), leaf(path))
            return self.find(*as_parameter) or self.find_related(*as_parameter)
        if symbol and (base := symbol.constructor_from) and (parameter or kind == "parameter-reordered"):
            return self.find(kind, base, parameter) or self.find_related(kind, base, parameter)
        return ()

    def match(self, kind: ChangeKind, pattern: str, parameter: str | None = None) -> tuple[Part, ...]:
        """The parts of one kind at any path that fits. Without a parameter, those of every parameter."""
        parts = (part for path in matching(pattern, self._paths) for part in self._by_path[path])
        return tuple(dict.fromkeys(p for p in parts if p.kind == kind and parameter in (None, p.parameter)))

    def at(self, path: str) -> tuple[Change, ...]:
        """The changes of any kind to one symbol."""
        return changes_of(next(filter(None, self._candidates(path)), []))

    def destination(self, path: str) -> str | None:
        """Where a symbol is now, if it or something that holds it was moved."""
        for owner in (path, *holders(path)):
            for part in self._by_path.get(owner, ()):
                if part.kind == "removed" and part.change.to:
                    return part.change.to + path[len(owner) :]
        return None

    def uncovered(self, told: Iterable[Part]) -> tuple[Change, ...]:
        """The changes of which some part is not told."""
        covered = set(told)
        added = {part.path for part in covered if part.kind == "added"}

        def is_inside_added(part: Part) -> bool:
            """What moved into a new module arrived with that module."""
            return part.kind == "added" and not added.isdisjoint(holders(part.path))

        return changes_of(part for part in self.parts if part not in covered and not is_inside_added(part))

    def _candidates(self, path: str) -> Iterator[list[Part]]:
        yield self._by_path.get(path, [])
        if (key := self._object(path)) != (None, None):
            yield self._by_object.get(key, [])

    def _object(self, path: str) -> tuple[str | None, str | None]:
        return self._old.resolve(path), self._new.resolve(path)

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(self._by_path)


def unstarred(parameter: str | None) -> str | None:
    """`**kwargs` as the diff names it."""
    return (parameter or "").lstrip("*") or None


def changes_of(parts: Iterable[Part]) -> tuple[Change, ...]:
    return tuple({part.number: part.change for part in parts}.values())


def _split(number: int, change: Change) -> Iterator[Part]:
    if change.change == "moved" and change.to:
        yield Part(number, "removed", change.symbol, None, change)
        yield Part(number, "added", change.to, None, change)
    elif change.change == "parameter-renamed":
        yield Part(number, "parameter-removed", change.symbol, change.parameter, change)
        yield Part(number, "parameter-added", change.symbol, change.to, change)
    else:
        yield Part(number, change.change, change.symbol, change.parameter, change)


def _former_name(parts: list[Part], parameter: str | None) -> str | None:
    """The diff calls a renamed parameter by its old name, and a claim may use the new one."""
    renames = (part.change for part in parts if part.change.change == "parameter-renamed")
    return next((change.parameter for change in renames if change.to == parameter), parameter)

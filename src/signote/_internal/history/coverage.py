"""Finds the changes that a claim covers, whichever path and whichever words it uses.

A move is a removal and an addition, and a rename is the same for a parameter. Changes and claims are both split into
such parts, so it does not matter which of the two saw one event and which saw two.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.diff.apis import Diff
from signote._internal.api.kinds import KINDS, KindName
from signote._internal.api.model import Api
from signote._internal.history.renames import moves_in, parameter_renames_in
from signote._internal.python.paths import holders, leaf, matching, parent


@dataclass(frozen=True)
class Part:
    """A change, or one half of a move or a rename."""

    number: int
    """The change's place in the diff."""
    kind: KindName
    path: str
    parameter: str | None
    change: Change = field(compare=False)

    @property
    def breaking(self) -> bool:
        is_second_half = self.kind in self.change.kind.halves[1:]
        return self.change.breaking and not is_second_half

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path, *self.change.aliases) if self.path == self.change.symbol else (self.path,)


class ChangeIndex:
    """The diff of two APIs, arranged so that a claim finds its changes without going through the others."""

    def __init__(self, old: Api, new: Api, diff: Diff) -> None:
        self._old, self._new = old, new
        self.diff = diff
        changes = diff.changes
        self.parts = tuple(Part(n, *half, change) for n, change in enumerate(changes) for half in change.halves)
        self._by_path: dict[str, list[Part]] = defaultdict(list)
        self._by_object: dict[tuple[str | None, str | None], list[Part]] = defaultdict(list)
        for part in self.parts:
            self._by_object[self._object(part.path)].append(part)
            for path in part.paths:
                self._by_path[path].append(part)
        self.moves = moves_in(changes)

    def covered_by(self, claimed: Change) -> tuple[tuple[Part, ...], bool]:
        """The parts that a claim covers if it is true, and whether the diff says the same of the same symbol."""
        direct = [self.find(*half) for half in claimed.halves]
        found = (parts or self._find_related(*half) for half, parts in zip(claimed.halves, direct, strict=True))
        return tuple(part for parts in found for part in parts), all(direct)

    def find(self, kind: KindName, path: str, parameter: str | None = None) -> tuple[Part, ...]:
        """The parts of one kind at a path, or at another path to the same object."""
        for candidates in self._candidates(path):
            names = {parameter}
            if parameter and KINDS[kind].category not in ("added", "removed"):
                # The diff calls a renamed parameter by its old name, and a claim may use the new one.
                names.add(parameter_renames_in(changes_of(candidates)).old_name(parameter))
            if found := tuple(part for part in candidates if part.kind == kind and part.parameter in names):
                return found
        return ()

    def match(self, kind: KindName, pattern: str, parameter: str | None = None) -> tuple[Part, ...]:
        """The parts of one kind at any path that fits. Without a parameter, those of every parameter."""
        parts = (part for path in matching(pattern, self._paths) for part in self._by_path[path])
        return tuple(dict.fromkeys(p for p in parts if p.kind == kind and parameter in (None, p.parameter)))

    def at(self, path: str) -> tuple[Change, ...]:
        """The changes of any kind to one symbol."""
        return changes_of(next(filter(None, self._candidates(path)), []))

    def uncovered(self, parts: Iterable[Part]) -> tuple[Change, ...]:
        """The changes of which some part is not among these."""
        covered = set(parts)
        added = {part.path for part in covered if part.kind == "added"}

        def is_inside_added(part: Part) -> bool:
            """What moved into a new module arrived with that module."""
            return part.kind == "added" and not added.isdisjoint(holders(part.path))

        return changes_of(part for part in self.parts if part not in covered and not is_inside_added(part))

    def _find_related(self, kind: KindName, path: str, parameter: str | None) -> tuple[Part, ...]:
        """The parts that the diff reports in its place: of a field's parameter, or of an inherited constructor."""
        symbol, row = self._new.get(path) or self._old.get(path), KINDS[kind]
        if symbol and symbol.kind == "attribute" and parameter is None and row.as_parameter:
            kind, path, parameter = row.as_parameter, parent(path), leaf(path)
        elif symbol and symbol.constructor_from and (parameter or row.about == "parameters"):
            path = symbol.constructor_from
        else:
            return ()
        return self.find(kind, path, parameter) or self._find_related(kind, path, parameter)

    def _candidates(self, path: str) -> Iterator[list[Part]]:
        yield self._by_path.get(path, [])
        if (key := self._object(path)) != (None, None):
            yield self._by_object.get(key, [])

    def _object(self, path: str) -> tuple[str | None, str | None]:
        return self._old.resolve(path), self._new.resolve(path)

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(self._by_path)


def changes_of(parts: Iterable[Part]) -> tuple[Change, ...]:
    return tuple({part.number: part.change for part in parts}.values())

"""The two APIs that a release's claims are about, and the changes between them that a claim covers.

A move is a removal and an addition, and a rename is the same for a parameter. Changes and claims are both split into
such parts, so it does not matter which of the two saw one event and which saw two.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.comparability import left_out
from signote._internal.api.diff.apis import Diff
from signote._internal.api.kinds import HIDDEN, KINDS, KindName
from signote._internal.api.model import Api
from signote._internal.config.model import Project
from signote._internal.history.renames import moves_in, parameter_renames_in
from signote._internal.notes.model import Claim
from signote._internal.python.paths import holders, is_excluded, is_pattern, is_within, leaf, matching, parent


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


@dataclass(frozen=True, eq=False)
class Comparison:
    project: Project
    old: Api | None
    new: Api | None
    since: str | None
    """What to call the earlier side. None if nothing came before; `old` alone is None if it cannot be compared."""
    index: ChangeIndex | None = None
    """None unless both APIs are there."""

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return self.without_ignored(self.index.diff.changes) if self.index else ()

    @cached_property
    def hidden(self) -> tuple[Change, ...]:
        return self.without_ignored(self.index.diff.hidden) if self.index else ()

    def uncovered(self, parts: Iterable[Part]) -> tuple[Change, ...]:
        """The changes that these parts leave without a claim."""
        return self.without_ignored(self.index.uncovered(parts)) if self.index else ()

    def hidden_despite(self, claims: Iterable[Claim]) -> tuple[Change, ...]:
        """What is hidden, less what the claims with `unchecked` are about."""
        vouched = [self.project.expand(c.symbol) for c in claims if c.unchecked is not None] if self.hidden else []

        def is_settled(change: Change, claimed: str) -> bool:
            if is_pattern(claimed):
                return any(fnmatchcase(path, claimed) for path in change.paths)
            return self.is_about(change, claimed.removesuffix(".__init__"))

        return tuple(change for change in self.hidden if not any(is_settled(change, path) for path in vouched))

    def why_hidden(self, path: str) -> str | None:
        """Why the new API no longer shows the symbol, or its signature, if the old one did."""
        hidden = self.index.diff.hidden if self.index else ()
        names = self._names(path) if hidden else set()
        return next((change.detail for change in hidden if _is_about(change, names)), None)

    def is_about(self, change: Change, path: str) -> bool:
        """Whether a change is to the symbol at a path, by any of its names, or takes what holds it out of sight."""
        return _is_about(change, self._names(path))

    def _names(self, path: str) -> set[str]:
        return {path, *filter(None, (api.resolve(path) for api in self.apis))}

    def without_ignored(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        return tuple(c for c in changes if not self.is_ignored(c.change, c.symbol, *c.aliases))

    def is_ignored(self, change: str, *paths: str) -> bool:
        """What is hidden may have been removed, so a row for a removal covers that too."""
        kinds = (change, "removed", "parameter-removed") if change == HIDDEN.name else (change,)
        return any(
            ignore.change in kinds and fnmatchcase(path, ignore.symbol)
            for ignore in self.project.ignore
            for path in paths
        )

    def is_excluded(self, path: str) -> bool:
        """Whether today's settings, or those that either API was read with, leave the path out."""
        return is_excluded(path, self._exclusions)

    @cached_property
    def apis(self) -> tuple[Api, ...]:
        return tuple(api for api in (self.new, self.old) if api)

    @cached_property
    def paths(self) -> list[str]:
        """The listed paths and the aliases of both APIs, sorted."""
        return sorted({path for api in self.apis for path in (*api.symbols, *api.aliases)})

    @cached_property
    def _exclusions(self) -> tuple[str, ...]:
        return left_out(self.apis, self.project.reading.exclude)


def _is_about(change: Change, names: set[str]) -> bool:
    has_no_members = change.after is None or change.after.is_opaque or change.before is None
    return any(name == own or (has_no_members and is_within(name, own)) for own in change.paths for name in names)

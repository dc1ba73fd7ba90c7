"""Walks two APIs side by side, to find which object took the place of which.

Every name of the old API ends here in one of three ways: it is paired with a successor, it is gone, or it is unseen.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from signote._internal.api.diff.bases import is_structural
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import is_deleted, why_unseen
from signote._internal.python.paths import is_excluded, leaf, parent, rank, rebased


class Fate(NamedTuple):
    """An old and a new object, by the paths that they are listed under."""

    old: str | None
    new: str | None
    unseen: str | None = None
    """Why the API that lacks it may have it all the same."""

    def rank(self, path: str) -> tuple[int, bool, int, str]:
        """Sorts the shortest path first, and the name that the object is listed under before an alias as deep."""
        depth, length, _ = rank(path)
        return depth, leaf(path) != leaf(self.new or self.old or ""), length, path


@dataclass
class Pair:
    fate: Fate
    root: tuple[str, str]
    """The old and the new path of the package, or of the moved symbol that this is in."""
    seen_at: list[tuple[int, str]] = field(default_factory=list)
    """Each old path comes with how far it is from the definition, so that an inherited copy never names a change."""

    @property
    def path(self) -> str:
        """Its old path, unless it is new."""
        path = min(self.seen_at, key=lambda sighting: (sighting[0], self.fate.rank(sighting[1])))[1]
        return path if self.fate.old else rebased(path, *self.root)

    def aliases(self, old: Api, new: Api, exclude: tuple[str, ...]) -> tuple[str, ...]:
        before, after, _ = self.fate
        found = {
            path
            for path in {*(old.paths(before) if before else ()), *(new.paths(after) if after else ())}
            if (old.resolve(path), self._successor(new, rebased(path, *self.root))) == (before, after)
        }
        found.add(rebased(self.path, *self.root))
        return tuple(sorted((path for path in found - {self.path} if not is_excluded(path, exclude)), key=rank))

    def _successor(self, new: Api, path: str) -> str | None:
        listed = new.resolve(path)
        return None if listed and self.fate.new is None and new.listed(listed).is_missing else listed


class Pairing:
    """Gives each pair once, however many walks lead to it."""

    def __init__(self, old: Api, new: Api, exclude: tuple[str, ...]) -> None:
        self._old, self._new, self._exclude = old, new, exclude
        self._met: set[Fate] = set()
        alike = {path for path, symbol in old.symbols.items() if _is_leaf(symbol) and symbol == new.symbols.get(path)}
        self._notable = (old.symbols.keys() | new.symbols.keys()) - alike
        """Most names lead to one and the same symbol in both APIs, and only those that lead here need a look."""

    def walk(self, old_path: str, new_path: str) -> list[Pair]:
        """The pairs that may differ, from these two down. What is inside an added or a removed object is left out."""
        old, new, root = self._old, self._new, (old_path, new_path)
        first = Fate(old.resolve(old_path), new.resolve(new_path))
        pairs = {first: Pair(first, root, [(0, old_path)])}
        visited = set(self._met)
        has_members = first.old and first.new and self._are_namespaces(first.old, first.new)
        level = [((0, first.rank(old_path)), first)] if has_members else []
        while level:
            owners, level = sorted(level), []
            for (_, (*_, path)), owner in owners:
                if owner in visited or not (owner.old and owner.new):
                    continue
                visited.add(owner)
                for name, fate in self._members(owner.old, owner.new):
                    member = f"{path}.{name}"
                    if self._is_excluded(member, root):
                        continue
                    distance = _distance(old, owner.old, name, fate.old) + _distance(new, owner.new, name, fate.new)
                    pairs.setdefault(fate, Pair(fate, root)).seen_at.append((distance, member))
                    if fate.old and fate.new and self._are_namespaces(fate.old, fate.new):
                        level.append(((distance, fate.rank(member)), fate))
        found = [pair for fate, pair in pairs.items() if fate not in self._met]
        self._met.update(pairs)
        return found

    def _is_excluded(self, path: str, root: tuple[str, str]) -> bool:
        return is_excluded(path, self._exclude) or (
            root[0] != root[1] and is_excluded(rebased(path, *root), self._exclude)
        )

    def _members(self, old_owner: str, new_owner: str) -> Iterator[tuple[str, Fate]]:
        """Each name that may differ."""
        old, new = self._old, self._new
        was, olds, news = old.listed(old_owner), old.members(old_owner), new.members(new_owner)
        implicit = new.implicit_members(new_owner)
        for name, before in olds.items():
            if (after := news.get(name)) == before and before not in self._notable:
                continue
            if after:
                symbol, successor = old.listed(before), new.listed(after)
                if successor.is_missing and is_deleted(symbol, old, new):
                    yield name, Fate(before, None)
                elif not _is_leaf(symbol) or symbol != successor:
                    yield name, Fate(before, after)
            elif name not in (*was.incidental, *implicit) and (before in old.symbols or self._goes_by_itself(before)):
                yield name, Fate(before, None, why_unseen(name, old, old_owner, new, new_owner, is_removal=True))
        for name in self._lost_implicitly(old_owner, new_owner):
            yield name, Fate(f"{old_owner}.{name}", None)
        for name in sorted(new.public_members(new_owner).keys() - olds.keys() - {*old.implicit_members(old_owner)}):
            if news[name] in new.symbols:
                yield name, Fate(None, news[name], why_unseen(name, new, new_owner, old, old_owner, is_removal=False))

    def _are_namespaces(self, old_path: str, new_path: str) -> bool:
        before, after = self._old.listed(old_path), self._new.listed(new_path)
        if self._old.shows_members(old_path):
            return after.instance_of is not None
        is_opaque = before.is_opaque or after.is_opaque
        return before.kind == after.kind and after.kind in ("module", "class") and not is_opaque

    def _lost_implicitly(self, old_owner: str, new_owner: str) -> Iterator[str]:
        """Hashing and subscripting, where they plainly worked and plainly no longer do."""
        old, new = self._old, self._new
        before, after = old.listed(old_owner), new.listed(new_owner)
        if before.kind != "class":
            return
        has_lost_hash = before.is_hashable and after.is_hashable is False
        bases = ((old.get(base), new.listed(base)) for base in after.bases if base in new.symbols)
        if has_lost_hash and not any(was and was.is_hashable and now.is_hashable is False for was, now in bases):
            yield "__hash__"
        has_other_way = after.is_open or any(base not in new.symbols for base in after.bases)
        if before.type_parameters and not (has_other_way or new.resolve(f"{new_owner}.__class_getitem__")):
            yield "__class_getitem__"

    def _goes_by_itself(self, member: str) -> bool:
        """A standard-library member goes with its base class, which is a change of its own unless it is a protocol."""
        return is_structural(parent(member))


def _is_leaf(symbol: Symbol) -> bool:
    return symbol.kind not in ("module", "class") and not symbol.instance_of


def _distance(api: Api, owner: str, name: str, listed: str | None) -> int:
    if listed is None or api.listed(owner).kind == "module" or listed.startswith(owner + "."):
        return 0
    return 1 if name in api.own_members(owner) else 2 + len(api.listed(owner).bases)

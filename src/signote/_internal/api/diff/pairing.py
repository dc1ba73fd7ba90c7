"""Walks two APIs side by side, to find which object took the place of which."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from signote._internal.api.model import Api
from signote._internal.api.paths import is_excluded, rank
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import may_be_hidden


@dataclass
class Pair:
    """An old and a new object, by the paths that they are listed under, and the paths that lead to both."""

    old: str | None
    new: str | None
    seen_at: list[tuple[int, str]] = field(default_factory=list)
    """Each path comes with how far it is from the definition, so that an inherited copy never names a change."""

    @property
    def path(self) -> str:
        return min(self.seen_at, key=lambda sighting: (sighting[0], rank(sighting[1])))[1]

    def aliases(self, old: Api, new: Api, exclude: tuple[str, ...]) -> tuple[str, ...]:
        paths = {*(old.paths(self.old) if self.old else ()), *(new.paths(self.new) if self.new else ())}
        found = (
            path
            for path in paths - {self.path}
            if (old.resolve(path), new.resolve(path)) == (self.old, self.new) and not is_excluded(path, exclude)
        )
        return tuple(sorted(found, key=rank))


def pair_up(old: Api, new: Api, exclude: tuple[str, ...]) -> list[Pair]:
    """The pairs that may differ. What is inside an added or a removed object is not visited."""
    pairs: dict[tuple[str | None, str | None], Pair] = {}
    pairs[old.package, new.package] = Pair(old.package, new.package, [(0, new.package)])
    visited = {(old.package, new.package)}
    level = [(new.package, old.package, new.package)]
    while level:
        below = []
        for path, old_owner, new_owner in level:
            for name, before, after in _members(old, old_owner, new, new_owner):
                member = f"{path}.{name}"
                if is_excluded(member, exclude):
                    continue
                distance = _distance(old, old_owner, name, before) + _distance(new, new_owner, name, after)
                pairs.setdefault((before, after), Pair(before, after)).seen_at.append((distance, member))
                if before and after and _are_namespaces(old.listed(before), new.listed(after)):
                    below.append(((distance, rank(member)), member, before, after))
        level = []
        for _, member, before, after in sorted(below):
            if (before, after) not in visited:
                visited.add((before, after))
                level.append((member, before, after))
    return list(pairs.values())


def _members(old: Api, old_owner: str, new: Api, new_owner: str) -> Iterator[tuple[str, str | None, str | None]]:
    """Each name that may differ, with the paths that the two APIs list it under."""
    olds, news, was = old.members(old_owner), new.members(new_owner), old.listed(old_owner)
    # A standard-library member comes and goes with its base class, which is a change of its own.
    for name, before in olds.items():
        if after := news.get(name):
            symbol = old.listed(before)
            if symbol.kind in ("module", "class") or symbol != new.listed(after):
                yield name, before, after
        elif name in was.incidental:
            continue
        elif before in old.symbols and not may_be_hidden(name, old, old_owner, new, new_owner, is_removal=True):
            yield name, before, None
    for name in sorted(new.public_members(new_owner).keys() - olds.keys()):
        if news[name] in new.symbols and not may_be_hidden(name, new, new_owner, old, old_owner, is_removal=False):
            yield name, None, news[name]


def _are_namespaces(before: Symbol, after: Symbol) -> bool:
    return before.kind == after.kind and after.kind in ("module", "class") and not (before.is_opaque or after.is_opaque)


def _distance(api: Api, owner: str, name: str, listed: str | None) -> int:
    if listed is None or api.listed(owner).kind == "module" or listed.startswith(owner + "."):
        return 0
    return 1 if name in api.own_members(owner) else 2 + len(api.listed(owner).bases)

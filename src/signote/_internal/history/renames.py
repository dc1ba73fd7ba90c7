"""Follows a symbol through its moves, and a parameter through its renames."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from signote._internal.api.change import Change
from signote._internal.python.paths import holders


class Renames:
    """Old names with their new ones. Members go along: when `Old` becomes `New`, `Old.send` becomes `New.send`."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._forwards: dict[str, list[str]] = defaultdict(list)
        self._backwards: dict[str, list[str]] = defaultdict(list)
        for old, new in pairs:
            self._forwards[old].append(new)
            self._backwards[new].append(old)

    def new_name(self, name: str) -> str:
        """The name after its latest rename, or the name itself."""
        return next(_steps(name, self._forwards), name)

    def old_name(self, name: str) -> str:
        return next(_steps(name, self._backwards), name)

    def neighbours(self, name: str) -> list[str]:
        """The names that are one rename away, earlier or later."""
        return [*_steps(name, self._forwards), *_steps(name, self._backwards)]

    def later_names(self, name: str, among: Container[str] | None = None) -> set[str]:
        """The name, and all that it became in any number of renames. `among` limits the names on the way."""
        return reach([name], lambda one: (n for n in _steps(one, self._forwards) if among is None or n in among))


def moves_in(changes: Iterable[Change]) -> Renames:
    return Renames((path, c.moved_to) for c in changes if c.moved_to for path in (c.symbol, *c.aliases))


def parameter_renames_in(changes: Iterable[Change]) -> Renames:
    """The renames among one symbol's changes."""
    return Renames((c.parameter, c.renamed_to) for c in changes if c.parameter and c.renamed_to)


def reach(starts: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    """The names, and all that any number of steps leads to from them."""
    found = set(starts)
    pending = list(found)
    while pending:
        further = set(step(pending.pop())) - found
        found |= further
        pending += further
    return found


def _steps(name: str, targets: Mapping[str, list[str]]) -> Iterator[str]:
    """Where one rename leads: of the name itself first, and then of what holds it. The latest comes first."""
    for start in (name, *holders(name)):
        for target in reversed(targets.get(start, ())):
            yield target + name.removeprefix(start)

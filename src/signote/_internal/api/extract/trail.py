"""What a listing notes on its way, so that after an edit a part of it can be done again."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from msgspec import Struct

from signote._internal.python.paths import holders, is_excluded


class Trail(Struct):
    users: dict[str, list[str]] = {}
    """The symbols that a function's signature or body went into, or the names of a module or a class, by its key."""
    facts: set[str] = set()
    """What signatures decided that reaches other symbols too: the types that are named, which class a constructor
    comes from, and which class a property gives."""
    evaluated: set[str] = set()
    """What went into other answers than a signature: see `Program.evaluated`."""
    declared: dict[str, list[str]] = {}
    """Each file that mentions an export decorator, with the paths that it declares."""
    modules: dict[str, str] = {}
    """The module of each file that was outlined."""


@dataclass(frozen=True)
class Below:
    """Some paths with all that is in them, and others by themselves."""

    paths: frozenset[str]
    holders: frozenset[str]
    exclude: tuple[str, ...]

    def __contains__(self, path: object) -> bool:
        is_inside = not self.paths.isdisjoint((path, *holders(str(path))))
        return path in self.holders or (is_inside and not is_excluded(str(path), self.exclude))


class ApiPart(Struct):
    """Some symbols of an API, with all that holds them, and the modules that declare them by an export decorator."""

    paths: Container[str]
    modules: list[str]


def mentions(code: bytes, decorators: Iterable[str]) -> bool:
    """Whether a module spells the last name of one of the decorators. If not, it cannot use them."""
    return any(name.rpartition(".")[2].encode() in code for name in decorators)

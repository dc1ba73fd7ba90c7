"""What a listing notes on its way, so that after an edit a part of it can be done again."""

from collections.abc import Container, Iterable

from msgspec import Struct


class Trail(Struct):
    users: dict[str, list[str]] = {}
    """For the `key` of a function's outline, the symbols that its signature or its body went into."""
    facts: set[str] = set()
    """What signatures decided that reaches other symbols too: the types that are named, which class a constructor
    comes from, and which class a property gives."""
    evaluated: set[str] = set()
    """The `key` of each function that was called for more than a signature, as a decorator or a factory is."""
    declared: dict[str, list[str]] = {}
    """Each file that mentions an export decorator, with the paths that it declares."""
    modules: dict[str, str] = {}
    """The module of each file that was outlined."""


class ApiPart(Struct):
    """Some symbols of an API, with all that holds them, and the modules that declare them by an export decorator."""

    paths: Container[str]
    modules: list[str]


def mentions(code: bytes, decorators: Iterable[str]) -> bool:
    """Whether a module spells the last name of one of the decorators. If not, it cannot use them."""
    return any(name.rpartition(".")[2].encode() in code for name in decorators)

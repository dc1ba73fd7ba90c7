"""What a listing notes on its way, so that after an edit a part of it can be done again."""

from collections.abc import Container, Iterable, Mapping

from msgspec import Struct

from signote._internal.api.model import Api
from signote._internal.python.paths import holders, is_excluded


class Trail(Struct):
    users: dict[str, list[str]] = {}
    """The symbols that a function's signature or body went into, or the names of a module or a class, by its key."""
    facts: dict[str, str] = {}
    """What only a full listing can act on, each with a symbol that it comes from: the types that annotations name,
    and what a symbol may share with others, such as a private base."""
    classes: dict[str, str] = {}
    """The path of each class that a module holds, by its `class_key`. It is empty where two have one key."""
    evaluated: set[str] = set()
    """What went into other answers than a signature: see `Program.evaluated`."""
    declared: dict[str, list[str]] = {}
    """Each file that mentions an export decorator, with the paths that it declares."""
    modules: dict[str, str] = {}
    """The module of each file that was outlined."""

    def with_part(self, part: "Trail", symbols: Container[str]) -> "Trail":
        """The trail after a part was listed again, for the symbols that are left."""
        users = {key: [path for path in paths if path in symbols] for key, paths in self.users.items()}
        users |= {key: sorted({*users.get(key, ()), *paths}) for key, paths in part.users.items()}
        classes = part.classes | {key: path for key, path in self.classes.items() if not path or path in symbols}
        return Trail(
            users=users,
            facts=self.facts | part.facts,
            classes=classes,
            evaluated=self.evaluated | part.evaluated,
            declared=self.declared,
            modules=self.modules | part.modules,
        )


class Below(Struct, frozen=True):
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
    whole: Api | None = None
    """The API as it was last read, which knows what lies outside the part."""
    classes: Mapping[str, str] = {}
    """Those of its trail."""


def mentions(code: bytes, decorators: Iterable[str]) -> bool:
    """Whether a module spells the last name of one of the decorators. If not, it cannot use them."""
    return any(name.rpartition(".")[2].encode() in code for name in decorators)

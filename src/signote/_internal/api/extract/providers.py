"""Where the listing gets the public names from."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Protocol

from signote._internal.api.extract import public
from signote._internal.python.paths import leads_to, leaf
from signote._internal.python.program import Entity, Module


class Provider(Protocol):
    def candidates(self, path: str, module: Module) -> list[str]:
        """The names that may be public in the module at a path, found without reading other modules."""

    def member(self, path: str, module: Module, name: str) -> Entity | None:
        """What a candidate stands for, if it is public."""

    def incidental(self, module: Module) -> set[str]:
        """The names that work in a module without being API."""

    def watched(self, module: Module) -> Iterator[tuple[str, Entity]]:
        """Those of them whose signatures are compared all the same."""


class PackageWalk:
    """The names that the package's modules offer, and those that `include` adds."""

    def __init__(self, include: tuple[str, ...]) -> None:
        self._include = include

    def candidates(self, path: str, module: Module) -> list[str]:
        if not self._include:
            return public.candidate_names(module)
        is_only_a_way = (
            leaf(path).startswith("_") and leads_to(path, self._include) and not is_included(path, self._include)
        )
        submodules = module.finder.submodules(module.location.folder) if module.location.folder else ()
        included = {name for name in (*module.scope.names(), *submodules) if self._is_wanted(f"{path}.{name}")}
        return sorted(included if is_only_a_way else included.union(public.candidate_names(module)))

    def member(self, path: str, module: Module, name: str) -> Entity | None:
        found = public.public_member(module, name)
        return module.attribute(name) if found is None and self._is_wanted(f"{path}.{name}") else found

    def incidental(self, module: Module) -> set[str]:
        return public.incidental_names(module)

    def watched(self, module: Module) -> Iterator[tuple[str, Entity]]:
        return public.passed_on(module)

    def _is_wanted(self, path: str) -> bool:
        is_private = leaf(path).startswith("_") and not path.endswith("__")
        is_named = path in self._include or leads_to(path, self._include)
        return is_named or (is_private and is_included(path, self._include))


def is_included(path: str, patterns: tuple[str, ...]) -> bool:
    """A `*` at the end of `pkg._plug*` does not reach the private names inside `pkg._plugins`."""
    return any(fnmatchcase(path, pattern) and fnmatchcase(leaf(path), leaf(pattern)) for pattern in patterns)

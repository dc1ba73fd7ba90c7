"""Where the listing gets the public names from."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Protocol

from signote._internal.api.extract import public
from signote._internal.python.paths import is_within, leads_to, leaf, parent
from signote._internal.python.program import Entity, Module
from signote._internal.sources.tree import Source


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


class Joined:
    """The first package's names from one provider, and from another those of the rest, and of what is followed."""

    def __init__(self, first: Provider, rest: Provider, source: Source) -> None:
        self._first, self._rest, self._source = first, rest, source

    def candidates(self, path: str, module: Module) -> list[str]:
        mounted = (leaf(at) for at in self._source.mounts if parent(at) in (path, module.name))
        return sorted({*self._of(module).candidates(path, module), *mounted})

    def member(self, path: str, module: Module, name: str) -> Entity | None:
        if at := next((at for at in (f"{path}.{name}", f"{module.name}.{name}") if at in self._source.mounts), None):
            return module.program.module(at)
        return self._of(module).member(path, module, name)

    def incidental(self, module: Module) -> set[str]:
        return self._of(module).incidental(module)

    def watched(self, module: Module) -> Iterator[tuple[str, Entity]]:
        return self._of(module).watched(module)

    def _of(self, module: Module) -> Provider:
        return self._first if is_within(module.name, self._source.package) else self._rest


def is_included(path: str, patterns: tuple[str, ...]) -> bool:
    """A `*` at the end of `pkg._plug*` does not reach the private names inside `pkg._plugins`."""
    return any(fnmatchcase(path, pattern) and fnmatchcase(leaf(path), leaf(pattern)) for pattern in patterns)

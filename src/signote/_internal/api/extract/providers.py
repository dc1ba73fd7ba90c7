"""Where the listing gets the public names from."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from signote._internal.api.extract import public
from signote._internal.api.extract.declared import Declared
from signote._internal.python.paths import is_within, leads_to, leaf, parent
from signote._internal.python.program import Entity, Module
from signote._internal.sources.tree import Source


class Provider:
    """The names that decorators declare, or else that modules offer and `include` adds. And what is followed."""

    def __init__(self, source: Source, include: tuple[str, ...], declared: Declared) -> None:
        self._mounts, self._include, self._declared = source.mounts, include, declared
        self._declaring = [package for package in source.packages if package in declared]

    def candidates(self, path: str, module: Module) -> list[str]:
        """The names that may be public in the module at a path, found without reading other modules."""
        own = self._declared.get(path, ()) if self._is_declared(module) else self._offered(path, module)
        return sorted({*own, *(leaf(at) for at in self._mounts if parent(at) in (path, module.name))})

    def member(self, path: str, module: Module, name: str) -> Entity | None:
        """What a candidate stands for, if it is public."""
        if at := next((at for at in (f"{path}.{name}", f"{module.name}.{name}") if at in self._mounts), None):
            return module.program.module(at)
        if self._is_declared(module):
            return self._declared[path][name]
        found = public.public_member(module, name)
        return module.attribute(name) if found is None and self._is_wanted(f"{path}.{name}") else found

    def incidental(self, module: Module) -> set[str]:
        """The names that work in a module without being API."""
        return set() if self._is_declared(module) else public.incidental_names(module)

    def watched(self, module: Module) -> Iterator[tuple[str, Entity]]:
        """Those of them whose signatures are compared all the same."""
        return iter(()) if self._is_declared(module) else public.passed_on(module)

    def _is_declared(self, module: Module) -> bool:
        return any(is_within(module.name, package) for package in self._declaring)

    def _offered(self, path: str, module: Module) -> set[str]:
        if not self._include:
            return set(public.candidate_names(module))
        is_only_a_way = (
            leaf(path).startswith("_") and leads_to(path, self._include) and not is_included(path, self._include)
        )
        submodules = module.finder.submodules(module.location.folder) if module.location.folder else ()
        included = {name for name in (*module.scope.names(), *submodules) if self._is_wanted(f"{path}.{name}")}
        return included if is_only_a_way else included.union(public.candidate_names(module))

    def _is_wanted(self, path: str) -> bool:
        is_private = leaf(path).startswith("_") and not path.endswith("__")
        is_named = path in self._include or leads_to(path, self._include)
        return is_named or (is_private and is_included(path, self._include))


def is_included(path: str, patterns: tuple[str, ...]) -> bool:
    """A `*` at the end of `pkg._plug*` does not reach the private names inside `pkg._plugins`."""
    return any(fnmatchcase(path, pattern) and fnmatchcase(leaf(path), leaf(pattern)) for pattern in patterns)

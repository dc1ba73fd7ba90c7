"""Walks from the package to all that is public, and lists each object under its shortest path."""

import heapq
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from signote._internal.api import stdlib
from signote._internal.api.binding.interpreter import (
    UNKNOWN_BASE,
    Base,
    Class,
    Deprecated,
    Entity,
    Foreign,
    Function,
    Module,
    unwrap,
)
from signote._internal.api.extract import public
from signote._internal.api.extract.constructors import constructor
from signote._internal.api.extract.members import all_members, incidental_members, nested_classes
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.symbols import line_of, symbol_of
from signote._internal.api.model import Api
from signote._internal.api.outline.model import Import
from signote._internal.api.paths import is_excluded, rank
from signote._internal.api.symbol import Symbol


def list_api(root: Module) -> Api:
    listing = _Listing(root)
    listing.walk_modules()
    listing.walk_classes()
    return listing.api()


class _Listing:
    def __init__(self, root: Module) -> None:
        self.root = root
        self.reading = root.program.reading
        self.normalizer = Normalizer()
        self.paths: dict[Hashable, str] = {}
        self.symbols: dict[str, Symbol] = {}
        self.aliases: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.classes: list[tuple[str, Entity, Class]] = []
        self.announced: set[Module] = set()
        self.own: dict[str, dict[str, Hashable]] = {}
        """For each listed class, the members that it does not just inherit from another listed class."""

    def add(self, path: str, entity: Entity, is_method: bool = False) -> bool:
        """Lists a symbol or, if it has a path already, an alias. Returns whether it is a symbol."""
        key = _key(entity, is_method)
        if key in self.paths:
            self.aliases[path] = self.paths[key]
            return False
        self.paths[key] = path
        self.symbols[path] = symbol_of(entity, is_method, self.normalizer)
        self.lines[path] = line_of(entity)
        if isinstance(cls := unwrap(entity), Class):
            self.classes.append((path, entity, cls))
        return True

    def walk_modules(self) -> None:
        """Lists what modules hold, shortest paths first, and last those through a deprecated or incidental name."""
        pending: list[tuple[bool, tuple[int, int, str], Entity]] = [(False, rank(self.root.name), self.root)]
        while pending:
            is_side_way, (*_, path), entity = heapq.heappop(pending)
            if not self.add(path, entity):
                continue
            names = set()
            for name, member in self.inside(path, entity):
                names.add(name)
                heapq.heappush(pending, (is_side_way or isinstance(entity, Deprecated), rank(f"{path}.{name}"), member))
            if isinstance(module := unwrap(entity), Module):
                incidental = tuple(sorted(public.incidental_names(module) - names))
                self.symbols[path] = replace(self.symbols[path], incidental=incidental)
                for name, member in public.passed_on(module) if not module.location.folder else ():
                    if name not in names and not self.is_excluded(path, name):
                        heapq.heappush(pending, (True, rank(f"{path}.{name}"), member))

    def inside(self, path: str, entity: Entity) -> Iterator[tuple[str, Entity]]:
        """A module's members, or the classes nested in a class."""
        if isinstance(module := unwrap(entity), Module):
            for name in self.candidates(path, module):
                self.read_ahead(path, module)
                if member := public.public_member(module, name):
                    if isinstance(member, Module):
                        self.read_ahead(f"{path}.{name}", member)
                    yield name, member
        elif isinstance(entity, Class):
            yield from (item for item in nested_classes(entity) if not self.is_excluded(path, item[0]))

    def candidates(self, path: str, module: Module) -> list[str]:
        return [name for name in public.candidate_names(module) if not self.is_excluded(path, name)]

    def read_ahead(self, path: str, module: Module) -> None:
        """Give the workers, from the moment that there are any, the modules that this one's names will lead to."""
        if not module.program.outlines.is_parallel or module in self.announced:
            return
        self.announced.add(module)
        for name in self.candidates(path, module):
            bindings = module.outline.body.bindings.get(name)
            binding = bindings[-1] if bindings else None
            if isinstance(binding, Import):
                self.expect(binding.module)
                self.expect(f"{binding.module}.{binding.name}")
            elif binding is None:
                self.expect(f"{module.name}.{name}")

    def expect(self, name: str) -> None:
        program = self.root.program
        if (module := program.module(name)) and module.file:
            program.outlines.expect(name, program.finder.in_tree(module.file))

    def walk_classes(self) -> None:
        """Lists the classes' members, bases first, so that each is on the class nearest to its definition."""
        while self.classes:
            batch, self.classes = self.classes, []
            batch.sort(key=lambda item: (isinstance(item[1], Deprecated), len(item[2].mro), rank(item[0])))
            for path, entity, cls in batch:
                self.add_class(path, entity, cls)

    def add_class(self, path: str, entity: Entity, cls: Class) -> None:
        ancestors = [base for base in cls.mro if base is not entity and base != UNKNOWN_BASE]
        named = (base.path if isinstance(base, Foreign) else self.paths.get(base) for base in ancestors)
        bases = tuple(filter(None, named))
        inherited: dict[str, Hashable] = {}
        for base in reversed(bases):
            inherited.update(self.own.get(base) or stdlib.members(base))
        members = all_members(cls)
        own = self.own[path] = {}
        for name in sorted(members, key=rank):
            member = members[name]
            if inherited.get(name) != (key := _key(member, True)) and not self.is_excluded(path, name):
                own[name] = key
                if f"{path}.{name}" not in self.symbols:
                    self.add(f"{path}.{name}", member, is_method=True)
        parameters, origin = constructor(cls, self.normalizer)
        self.symbols[path] = replace(
            self.symbols[path],
            parameters=parameters,
            bases=bases,
            constructor_from=self.constructor_from(path, cls if entity is not cls else origin, ancestors),
            incidental=tuple(sorted(incidental_members(cls) - members.keys())),
        )

    def constructor_from(self, path: str, origin: Class | None, ancestors: list[Base]) -> str | None:
        """The nearest listed class that has its constructor from `origin` too."""
        if origin is None:
            return None
        heirs = (base for base in ancestors if base in self.paths and origin in base.mro)
        first = self.paths.setdefault(("constructor", origin), self.paths.get(origin, path))
        found = next((self.paths[base] for base in heirs), first)
        return None if found == path else found

    def is_excluded(self, path: str, name: str) -> bool:
        return is_excluded(f"{path}.{name}", self.reading.exclude)

    def api(self) -> Api:
        types = self.normalizer.types(self.paths)
        return Api(self.root.name, dict(sorted(self.symbols.items())), self.aliases, types, self.lines, self.reading)


def _key(entity: Entity, is_method: bool) -> Hashable:
    """What makes two paths one symbol. A function is another in a class, where its first parameter is hidden."""
    return (
        (entity, "as a method") if is_method and isinstance(entity, Function) and entity.receiver != "none" else entity
    )

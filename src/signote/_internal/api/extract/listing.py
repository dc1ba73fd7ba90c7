"""Walks from the package to all that is public, and lists each object under its shortest path."""

import heapq
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import replace as replace_fields

from msgspec.structs import replace

from signote._internal.api import stdlib
from signote._internal.api.binding import deprecations
from signote._internal.api.binding.interpreter import (
    UNKNOWN_BASE,
    Base,
    Class,
    Deprecated,
    Entity,
    Foreign,
    Function,
    Module,
    Property,
    Scope,
    Variable,
    unwrap,
)
from signote._internal.api.extract import fields, public, traits
from signote._internal.api.extract.constructors import constructor
from signote._internal.api.extract.declared import DeclaredNames
from signote._internal.api.extract.forwarded import takes_keyword
from signote._internal.api.extract.instances import call_of, class_of
from signote._internal.api.extract.members import (
    all_members,
    helper_members,
    incidental_members,
    nested_classes,
    private_members,
)
from signote._internal.api.extract.normalize import Normalizer, class_key
from signote._internal.api.extract.providers import PackageWalk, Provider, is_included
from signote._internal.api.extract.replacements import Messages, with_notices
from signote._internal.api.extract.symbols import line_of, messages_of, symbol_of
from signote._internal.api.extract.trail import ApiPart, Trail
from signote._internal.api.model import Api
from signote._internal.api.outline.model import Import
from signote._internal.api.paths import is_excluded, leaf, parent, rank
from signote._internal.api.symbol import Symbol

_MAX_INSTANCE_DEPTH = 3
"""`client.jobs.logs.tail` is as far as callers go. Beyond it lie a package's internals."""

TypeArguments = Mapping[str, tuple[str, Scope]]


def list_api(root: Module, kept: Collection[str] = (), part: ApiPart | None = None) -> tuple[Api, Trail]:
    """All of an API, or a part. `kept` are an older API's names and parameters, which stay although they are no API."""
    reading, trail = root.program.reading, Trail(modules=root.program.outlines.modules)
    provider: Provider = PackageWalk(reading.include)
    if reading.export_decorators:
        provider = declared = DeclaredNames(root, part)
        trail.declared = declared.declared
    listing = _Listing(root, provider, kept, part, trail)
    listing.walk_modules()
    listing.walk_classes()
    listing.walk_instances()
    trail.facts |= listing.normalizer.named_types()
    return listing.api(), trail


class _Listing:
    def __init__(
        self, root: Module, provider: Provider, kept: Collection[str], part: ApiPart | None, trail: Trail
    ) -> None:
        self.root = root
        self.provider = provider
        self.part = part
        self.trail = trail
        self.kept: dict[str, set[str]] = {}
        for path in kept:
            self.kept.setdefault(parent(path), set()).add(leaf(path))
        self.ignored = root.program.finder.source.ignored()
        self.reading = root.program.reading
        self.normalizer = Normalizer()
        self.paths: dict[Hashable, str] = {}
        self.symbols: dict[str, Symbol] = {}
        self.aliases: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.messages: dict[str, Messages] = {}
        self.classes: list[tuple[str, Entity, Class]] = []
        self.instances: list[tuple[str, Entity, Class]] = []
        self.announced: set[Module] = set()
        self.own: dict[str, dict[str, Hashable]] = {}
        """For each listed class, the members that it does not just inherit from another listed class."""

    def add(self, path: str, entity: Entity, is_method: bool = False, arguments: TypeArguments | None = None) -> bool:
        """Lists a symbol or, if it has a path already, an alias. Returns whether it is a symbol."""
        key = _key(entity, is_method, arguments)
        if key in self.paths:
            self.aliases[path] = self.paths[key]
            return False
        self.paths[key] = path
        symbol = self.bound(symbol_of(entity, is_method, self.normalizer), arguments)
        is_generated = symbol.file is not None and symbol.file.startswith(self.ignored)
        self.symbols[path] = replace(symbol, is_generated=True) if is_generated else symbol
        self.lines[path] = line_of(entity)
        if messages := messages_of(entity):
            self.messages[path] = messages
        if isinstance(target := unwrap(entity), Class):
            self.classes.append((path, entity, target))
        elif isinstance(target, Function):
            self.note_keywords(path, target)
        elif cls := class_of(entity):
            self.instances.append((path, entity, cls))
            self.trail.facts.add(f"{path} is a {class_key(cls)}")
        self.note_signatures(path)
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
                for name, member in self.imports(path, module, names):
                    heapq.heappush(pending, (True, rank(f"{path}.{name}"), member))

    def imports(self, path: str, module: Module, offered: set[str]) -> Iterator[tuple[str, Entity]]:
        """Notes what a module merely imports, and gives those of the names whose signatures are watched."""
        names, kept = self.provider.incidental(module) - offered, self.kept.get(path, set()) - offered
        dangling = public.dangling_names(module, names & {*kept, *self.candidates(path, module)})
        for name in sorted(kept - dangling):
            # Where any name may be there, only one that source shows is worth keeping.
            if (member := module.attribute(name)) and (name in names or not isinstance(unwrap(member), Foreign)):
                yield name, member
        self.symbols[path] = replace(self.symbols[path], incidental=tuple(sorted(names - kept - dangling)))
        for name, member in self.provider.watched(module):
            if name in names - kept and not self.is_excluded(path, name):
                yield name, member

    def inside(self, path: str, entity: Entity) -> Iterator[tuple[str, Entity]]:
        """A module's members, or the classes nested in a class."""
        if isinstance(module := unwrap(entity), Module):
            for name in self.candidates(path, module):
                self.read_ahead(path, module)
                if member := self.provider.member(path, module, name):
                    if isinstance(member, Module):
                        self.read_ahead(f"{path}.{name}", member)
                    yield name, member
        elif isinstance(entity, Class):
            yield from (item for item in nested_classes(entity) if not self.is_excluded(path, item[0]))

    def candidates(self, path: str, module: Module) -> list[str]:
        return [name for name in self.provider.candidates(path, module) if not self.is_excluded(path, name)]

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
                self.add_constructor(path, entity, cls, self.add_members(path, entity, cls))

    def walk_instances(self) -> None:
        """Lists the members of each class that is not public under the shortest path to one of its instances."""
        holders: dict[Class, str] = {}
        for depth in range(_MAX_INSTANCE_DEPTH + 1):
            batch, self.instances = sorted(self.instances, key=lambda item: rank(item[0])), []
            for path, entity, cls in batch:
                if cls not in self.paths and cls not in holders and depth < _MAX_INSTANCE_DEPTH:
                    holders[cls] = path
                    self.add_members(path, entity, cls)
                self.symbols[path] = replace(self.symbols[path], instance_of=self.paths.get(cls) or holders.get(cls))
            self.walk_classes()

    def add_members(self, path: str, entity: Entity, cls: Class) -> list[Base]:
        """Lists what a class, or an instance of it, does not inherit from a listed class. Returns its ancestors."""
        ancestors = [base for base in cls.mro if base is not entity and base != UNKNOWN_BASE]
        named = (base.path if isinstance(base, Foreign) else self.paths.get(base) for base in ancestors)
        bases = tuple(filter(None, named))
        inherited: dict[str, Hashable] = {}
        for base in reversed(bases):
            inherited.update(self.own.get(base) or stdlib.members(base))
        members = self.members(path, entity, cls)
        own = self.own[path] = {}
        for name in sorted(members, key=rank):
            member = members[name]
            if inherited.get(name) != (key := _key(member, True)) and not self.is_excluded(path, name):
                own[name] = key
                if f"{path}.{name}" not in self.symbols:
                    self.add(f"{path}.{name}", member, True, self.type_arguments(cls, member))
        incidental = tuple(sorted(incidental_members(cls) - members.keys()))
        self.symbols[path] = replace(self.symbols[path], bases=bases, incidental=incidental)
        return ancestors

    def members(self, path: str, entity: Entity, cls: Class) -> dict[str, Entity]:
        kept, include = self.kept.get(path), self.reading.include
        found = {name: member for name, member in helper_members(cls).items() if name in kept} if kept else {}
        if include:
            found |= {name: one for name, one in private_members(cls).items() if is_included(f"{path}.{name}", include)}
        found |= all_members(cls)
        if call_of(entity):  # That is its own signature.
            del found["__call__"]
        if isinstance(unwrap(entity), Class):
            return found
        # `get = settings.get` is another name for the instance's method.
        return {name: m.bound if isinstance(m, Function) and m.bound in self.paths else m for name, m in found.items()}

    def add_constructor(self, path: str, entity: Entity, cls: Class, ancestors: list[Base]) -> None:
        made = constructor(cls, self.normalizer)
        documented = deprecations.of_parameters(cls.scope, (made.origin or cls).outline.documented_parameters)
        messages = {**documented, **(made.method.parameter_deprecations if made.method else {})}
        parameters = made.parameters and tuple(
            replace(p, is_deprecated=True) if p.name in messages else p for p in made.parameters
        )
        style = fields.style(made.origin) if made.origin and made.method is None else None
        symbol = replace(
            self.symbols[path],
            parameters=parameters,
            constructor_from=self.constructor_from(path, cls if entity is not cls else made.origin, ancestors),
            is_named_tuple=style is not None and style.library == "tuple",
        )
        self.symbols[path] = self.bound(symbol, traits.type_arguments(cls).get(made.origin or cls))
        if messages:
            self.messages[path] = dict([*self.messages.get(path, {}).items(), *messages.items()])
        if made.method:
            self.note_keywords(path, made.method)
        self.trail.facts.add(f"{path} is made by {made.origin and class_key(made.origin)}")
        self.note_signatures(path)

    def constructor_from(self, path: str, origin: Class | None, ancestors: list[Base]) -> str | None:
        """The nearest listed class that has its constructor from `origin` too."""
        if origin is None:
            return None
        heirs = (base for base in ancestors if base in self.paths and origin in base.mro)
        first = self.paths.setdefault(("constructor", origin), self.paths.get(origin, path))
        found = next((self.paths[base] for base in heirs), first)
        return None if found == path else found

    def type_arguments(self, cls: Class, member: Entity) -> TypeArguments | None:
        """What a class gives for the type parameters of the base that it has a member from."""
        owner = member.scope.owner if isinstance(member, Function | Property | Variable) else None
        return traits.type_arguments(cls).get(owner) if owner else None

    def bound(self, symbol: Symbol, arguments: TypeArguments | None) -> Symbol:
        """The symbol, with type arguments in place of a generic base's type parameters."""
        if not arguments:
            return symbol
        bind = self.normalizer.bound
        parameters = symbol.parameters and tuple(
            replace(p, annotation=bind(p.annotation, arguments)) for p in symbol.parameters
        )
        return replace(symbol, parameters=parameters, annotation=bind(symbol.annotation, arguments))

    def note_keywords(self, path: str, function: Function) -> None:
        """Notes which of the parameters that it once had its `**kwargs` still takes."""
        if kept := self.kept.get(path):
            taken = tuple(sorted(name for name in kept if takes_keyword(function, name, self.normalizer)))
            self.symbols[path] = replace(self.symbols[path], passes_on=taken)

    def note_signatures(self, path: str) -> None:
        """Notes whose signatures went into the symbol that was just described."""
        while self.normalizer.consulted:
            self.trail.users.setdefault(self.normalizer.consulted.pop(), []).append(path)

    def is_excluded(self, path: str, name: str) -> bool:
        member = f"{path}.{name}"
        return member not in self.part.paths if self.part else is_excluded(member, self.reading.exclude)

    def api(self) -> Api:
        types = self.normalizer.types(self.paths)
        api = Api(self.root.name, dict(sorted(self.symbols.items())), self.aliases, types, self.lines, self.reading)
        noted = {path: with_notices(path, messages, api) for path, messages in self.messages.items()}
        return replace_fields(api, symbols={**api.symbols, **noted})


def _key(entity: Entity, is_method: bool, arguments: TypeArguments | None = None) -> Hashable:
    """What makes two paths one symbol. A function is another in a class, where its first parameter is hidden."""
    is_another = is_method and isinstance(entity, Function) and entity.receiver not in ("none", "bound")
    key = (entity, "as a method") if is_another else entity
    return (key, *arguments.items()) if arguments else key

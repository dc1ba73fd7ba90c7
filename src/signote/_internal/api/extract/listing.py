"""Walks from the package to all that is public, and lists each object under its shortest path."""

import heapq
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import replace as replace_fields

from msgspec.structs import replace

from signote._internal.api.extract import public
from signote._internal.api.extract.declared import declared_names
from signote._internal.api.extract.members import (
    all_members,
    helper_members,
    incidental_members,
    nested_classes,
    private_members,
)
from signote._internal.api.extract.normalize import Normalizer, class_key
from signote._internal.api.extract.parameters import with_signature
from signote._internal.api.extract.providers import Provider, is_included
from signote._internal.api.extract.replacements import Messages, mentioned, with_notices
from signote._internal.api.extract.symbols import (
    as_inherited,
    call_of,
    class_of,
    line_of,
    messages_of,
    rank_of,
    signature,
    symbol_of,
)
from signote._internal.api.extract.trail import ApiPart, Trail
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.errors import SignoteError
from signote._internal.python import deprecations, fields, stdlib
from signote._internal.python.annotations import type_arguments
from signote._internal.python.expressions import parse_callee
from signote._internal.python.outline.edits import name_key
from signote._internal.python.outline.model import Import
from signote._internal.python.paths import is_excluded, is_within, leaf, parent, rank
from signote._internal.python.program import (
    UNKNOWN_BASE,
    Base,
    Class,
    Deprecated,
    Entity,
    Function,
    Module,
    Property,
    Scope,
    Variable,
    unwrap,
)
from signote._internal.python.signatures import Signature
from signote._internal.python.values import UNKNOWN, Foreign

_MAX_INSTANCE_DEPTH = 3
"""`client.jobs.logs.tail` is as far as callers go. Beyond it lie a package's internals."""

TypeArguments = Mapping[str, tuple[str, Scope]]


def list_api(root: Module, kept: Collection[str] = (), part: ApiPart | None = None) -> tuple[Api, Trail]:
    """All of an API, or a part. `kept` are an older API's names, which stay although they are no API."""
    finder = root.program.finders[0]
    reading, trail = root.program.reading, Trail(modules=finder.outlines.modules)
    declared = declared_names(root, part, trail) if reading.export_decorators else {}
    listing = _Listing(root, Provider(finder.source, reading.include, declared), kept, part, trail)
    trail.facts |= {f"{path} is declared": path for paths in trail.declared.values() for path in paths}
    listing.walk_modules()
    listing.walk_classes()
    listing.walk_instances()
    trail.evaluated = root.program.evaluated
    api = listing.api()
    for at in finder.source.mounts:
        if not (part or api.resolve(at) or is_excluded(at, reading.exclude)):
            raise SignoteError(f"`{parent(at)}` is no public module, so `{at}` cannot be", "correct `at` in `follow`")
    return api, trail


class _Listing:
    def __init__(
        self, root: Module, provider: Provider, kept: Collection[str], part: ApiPart | None, trail: Trail
    ) -> None:
        self.root = root
        self.packages = root.program.finders[0].source.packages
        self.provider = provider
        self.part = part
        self.trail = trail
        self.kept: dict[str, set[str]] = {}
        for path in kept:
            self.kept.setdefault(parent(path), set()).add(leaf(path))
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
        self.signatures: dict[str, Signature] = {}
        """Of the symbols that hand arguments on."""
        self.borrowed: list[tuple[str, Entity]] = []
        """Members that are another listed class's methods, and are to be known by their paths there."""
        self.own: dict[str, dict[str, Hashable]] = {}
        """For each listed class, the members that it does not just inherit from another listed class."""

    def add(self, path: str, entity: Entity, is_method: bool = False, arguments: TypeArguments | None = None) -> bool:
        """Lists a symbol or, if it has a path already, an alias. Returns whether it is a symbol."""
        key = _key(entity, is_method, arguments)
        if key in self.paths:
            self.aliases[path] = self.paths[key]
            return False
        self.paths[key] = path
        self.symbols[path] = self.bound(symbol_of(entity, is_method, self.normalizer), arguments)
        if self.reading.experimental_decorators and _is_decorated(entity, self.reading.experimental_decorators):
            self.symbols[path] = replace(self.symbols[path], is_experimental=True)
        self.lines[path] = line_of(entity)
        if messages := messages_of(entity):
            self.messages[path] = messages
        if isinstance(target := unwrap(entity), Class):
            self.classes.append((path, entity, target))
        else:
            self.note_signature(path, signature(entity, is_method))
        if cls := class_of(entity):
            self.instances.append((path, entity, cls))
        self.note_consulted(path)
        return True

    def walk_modules(self) -> None:
        """Lists what modules hold, shortest paths first, and last those through a deprecated or incidental name."""
        pending: list[tuple[bool, tuple[int, int, bool, int, str], Entity]] = [
            (False, (0, place, False, 0, package), top)
            for place, package in enumerate(self.packages)
            if (top := self.root.program.module(package))
        ]
        while pending:
            is_side_way, (*_, path), entity = heapq.heappop(pending)
            entity = entity.actual if isinstance(entity, Module) and entity is not self.root else entity
            if not self.add(path, entity):
                continue
            names = set()
            for name, member in self.inside(path, entity):
                names.add(name)
                is_aside = is_side_way or isinstance(entity, Deprecated)
                heapq.heappush(pending, (is_aside, self.rank(f"{path}.{name}", member), member))
            if isinstance(module := unwrap(entity), Module):
                self.note_listed(path, [module.scope, module.actual.scope])
                for name, member in self.imports(path, module, names):
                    heapq.heappush(pending, (True, self.rank(f"{path}.{name}", member), member))
        for path, cls in ((path, cls) for path, entity, cls in self.classes if entity is cls):
            self.trail.classes[class_key(cls)] = "" if class_key(cls) in self.trail.classes else path

    def rank(self, path: str, entity: Entity) -> tuple[int, int, bool, int, str]:
        """Of two paths that are as deep, the one in the earlier package comes first."""
        place = next(place for place, package in enumerate(self.packages) if is_within(path, package))
        depth, is_alias, length, _ = rank_of(path, entity)
        return depth, place, is_alias, length, path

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
            module = module.actual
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
        if not module.finder.outlines.is_parallel or module in self.announced:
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
        if (module := self.root.program.find(name)) and module.file:
            module.finder.outlines.expect(name, module.finder.in_tree(module.file))

    def walk_classes(self) -> None:
        """Lists the classes' members, bases first, so that each is on the class nearest to its definition."""
        self.add_ancestors([cls for *_, cls in self.classes])
        while self.classes:
            batch, self.classes = self.classes, []
            batch.sort(key=lambda item: (isinstance(item[1], Deprecated), len(item[2].mro), rank(item[0])))
            for path, entity, cls in batch:
                self.add_constructor(path, entity, cls, self.add_members(path, entity, cls))
        while self.borrowed:
            self.add(*self.borrowed.pop(0), True)

    def add_ancestors(self, classes: list[Class]) -> None:
        """Lists those that lie outside the part, without their members."""
        known = self.part.classes if self.part else {}
        for base in (base for cls in classes for base in cls.own_mro) if known else ():
            if base not in self.paths and (path := known.get(class_key(base))):
                self.add(path, base)

    def walk_instances(self) -> None:
        """Lists the members of each class that is not public under the shortest path to one of its instances."""
        holders: dict[Class, str] = {}
        for depth in range(_MAX_INSTANCE_DEPTH + 1):
            batch, self.instances = sorted(self.instances, key=lambda item: rank(item[0])), []
            self.add_ancestors([cls for *_, cls in batch])
            self.walk_classes()
            for path, entity, cls in batch:
                if cls not in self.paths and cls not in holders and depth < _MAX_INSTANCE_DEPTH:
                    holders[cls] = path
                    self.add_members(path, entity, cls)
                holder = self.paths.get(cls) or self.link(path, "instance_of", class_key(cls), holders.get(cls))
                self.symbols[path] = replace(self.symbols[path], instance_of=holder)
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
        self.note_listed(path, [base.body for base in cls.own_mro])
        own_bases = (base for base in cls.bases if isinstance(base, Class))
        shared = (b for b in own_bases if b not in self.paths or b.metaclass or b.member("__init_subclass__"))
        self.trail.facts |= {f"{path} shares {class_key(base)}": path for base in shared}
        own = self.own[path] = {}
        for name in sorted(members, key=lambda name: rank_of(name, members[name])):
            member = members[name]
            key = _key(member, True)
            if inherited.get(name) == key or is_excluded(f"{path}.{name}", self.reading.exclude):
                continue
            own[name] = key
            if not self.is_excluded(path, name):
                home = member.scope.owner if isinstance(member, Function) and not cls.member(name) else None
                if home in self.paths and home not in cls.mro:
                    self.borrowed.append((f"{path}.{name}", member))
                elif f"{path}.{name}" not in self.symbols:
                    self.add(f"{path}.{name}", member, True, self.type_arguments(cls, member))
        incidental = tuple(sorted(incidental_members(cls) - members.keys()))
        self.symbols[path] = replace(self.symbols[path], bases=bases, incidental=incidental)
        return ancestors

    def members(self, path: str, entity: Entity, cls: Class) -> dict[str, Entity]:
        kept, include = self.kept.get(path), self.reading.include
        found = {name: member for name, member in helper_members(cls).items() if name in kept} if kept else {}
        if include:
            found |= {name: one for name, one in private_members(cls).items() if is_included(f"{path}.{name}", include)}
        found |= {name: as_inherited(member, cls) for name, member in all_members(cls).items()}
        if call_of(entity):  # That is its own signature.
            del found["__call__"]
        if isinstance(unwrap(entity), Class):
            return found
        # `get = settings.get` is another name for the instance's method.
        return {name: m.bound(UNKNOWN) if (m, "bound") in self.paths else m for name, m in found.items()}  # type: ignore[union-attr]

    def add_constructor(self, path: str, entity: Entity, cls: Class, ancestors: list[Base]) -> None:
        made = signature(cls, False)
        method = made.function if made else None
        origin = (method.scope.owner or cls) if method else None
        documented = deprecations.of_parameters(cls.scope, (origin or cls).outline.documented_parameters)
        style = fields.style(origin) if origin and method and method.generated else None
        symbol = replace(
            with_signature(self.symbols[path], made, self.normalizer).with_parameters(
                lambda p: replace(p, is_deprecated=True) if p.name in documented else p
            ),
            constructor_from=self.constructor_from(path, cls if entity is not cls else origin, ancestors),
            is_named_tuple=style is not None and style.library == "tuple",
        )
        self.symbols[path] = self.bound(symbol, type_arguments(cls).get(origin or cls))
        if documented:
            self.messages[path] = dict([*self.messages.get(path, {}).items(), *documented.items()])
        self.note_signature(path, made)
        self.note_consulted(path)

    def constructor_from(self, path: str, origin: Class | None, ancestors: list[Base]) -> str | None:
        """The nearest listed class that has its constructor from `origin` too."""
        if origin is None:
            return None
        heirs = (base for base in ancestors if base in self.paths and origin in base.mro)
        first = self.paths.setdefault(("constructor", origin), self.paths.get(origin, path))
        if heir := next(heirs, origin if self.paths.get(origin) == path else None):
            return None if self.paths[heir] == path else self.paths[heir]
        return self.link(path, "constructor_from", class_key(origin), None if first == path else first)

    def link(self, path: str, field: str, cause: object, found: str | None) -> str | None:
        """A path that depends on all else that is listed. A part has it from the whole, while its cause stays."""
        self.trail.facts[f"{path} {field} {cause}"] = path
        known = self.part.whole.symbols.get(path) if self.part and self.part.whole else None
        return getattr(known, field) if known else found

    def type_arguments(self, cls: Class, member: Entity) -> TypeArguments | None:
        """What a class gives for the type parameters of the base that it has a member from."""
        owner = member.scope.owner if isinstance(member, Function | Property | Variable) else None
        return type_arguments(cls).get(owner) if owner else None

    def bound(self, symbol: Symbol, arguments: TypeArguments | None) -> Symbol:
        """The symbol, with type arguments in place of a generic base's type parameters."""
        if not arguments:
            return symbol
        bind = self.normalizer.bound
        bound = symbol.with_parameters(lambda p: replace(p, annotation=bind(p.annotation, arguments)))
        return replace(bound, annotation=bind(symbol.annotation, arguments))

    def note_signature(self, path: str, made: Signature | None) -> None:
        """Notes what is said of its deprecated parameters, and where it hands its arguments."""
        if made and (messages := {f.parameter.name: f.deprecation for f in made.accepted if f.deprecation is not None}):
            self.messages[path] = dict([*self.messages.get(path, {}).items(), *messages.items()])
        if made and made.targets:
            self.signatures[path] = made

    def with_target(self, path: str, made: Signature) -> Symbol:
        """The symbol, with the first listed one that it hands its arguments on to."""
        keys = (
            key
            for target in made.targets
            for key in (target.scope.owner,) * (target.outline.name in ("__init__", "__new__"))
            or (_key(target, True), _key(target, False))
        )
        found = next((self.paths[key] for key in keys if self.paths.get(key, path) != path), None)
        found = self.link(path, "passes_to", [target.outline.key for target in made.targets], found)
        return replace(self.symbols[path], passes_to=found, only_passes=bool(found) and made.is_forwarder)

    def note_consulted(self, path: str) -> None:
        """Notes whose signatures went into the symbol that was just described, and which types it named."""
        while self.normalizer.named:
            self.trail.facts.setdefault(self.normalizer.named.pop(), path)
        while self.normalizer.consulted:
            self.trail.users.setdefault(self.normalizer.consulted.pop(), []).append(path)

    def note_listed(self, path: str, scopes: list[Scope]) -> None:
        """Notes whose names a symbol's members are."""
        self.normalizer.consulted.update(name_key(scope.path) for scope in scopes)
        self.note_consulted(path)

    def is_excluded(self, path: str, name: str) -> bool:
        member = f"{path}.{name}"
        return member not in self.part.paths if self.part else is_excluded(member, self.reading.exclude)

    def api(self) -> Api:
        types = self.normalizer.types(self.paths)
        self.symbols |= {path: self.with_target(path, made) for path, made in self.signatures.items()}
        api = Api(self.root.name, dict(sorted(self.symbols.items())), self.aliases, types, self.lines, self.reading)
        api = replace_fields(api, others=self.packages[1:])
        whole = self.part and self.part.whole
        noted = {
            path: with_notices(path, api.symbols[path], said, whole or api) for path, said in self.messages.items()
        }
        for said in self.messages.values():
            self.root.program.evaluated.update(name_key("", name) for name in mentioned(said))
        return replace_fields(api, symbols={**api.symbols, **noted})


def _is_decorated(entity: Entity, names: tuple[str, ...]) -> bool:
    target = unwrap(entity)
    target = target.getter if isinstance(target, Property) else target
    if not isinstance(target, Function | Class):
        return False
    callees, at = filter(None, map(parse_callee, target.outline.decorators)), target.outline.place.at
    return any(deprecations.is_configured(callee, target.scope.resolve(callee, at), names) for callee in callees)


def _key(entity: Entity, is_method: bool, arguments: TypeArguments | None = None) -> Hashable:
    """What makes two paths one symbol. A function is another in a class, where its first parameter is hidden."""
    key: Hashable = entity
    if isinstance(entity, Function) and entity.unbound and entity.receiver == "none":
        key = entity.unbound, "as a method" if entity.unbound.receiver == "class" else "bound"
    elif isinstance(entity, Function) and is_method and entity.receiver != "none":
        key = entity, "as a method"
    return (key, *arguments.items()) if arguments else key

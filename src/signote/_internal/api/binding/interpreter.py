"""Works out what each name stands for, by the rules that Python follows when it imports a package. Nothing runs.

A `Program` has modules, a `Module` and a `Class` each have a `Scope`, and a name in a scope leads to an `Entity`. Two
names are aliases when they lead to the same entity. Every answer is worked out when it is first asked for.

Where Python would run the package's own code, as it does for a decorator, the interpreter asks its `Idioms`.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Literal

from signote._internal.api import stdlib
from signote._internal.api.binding.finder import Finder, Location
from signote._internal.api.binding.memory import remembered
from signote._internal.api.constants import UNKNOWN, compute
from signote._internal.api.expressions import is_literal, last_name, names_in, parse_expression
from signote._internal.api.outline.model import (
    Assignment,
    Binding,
    Body,
    ClassOutline,
    Deletion,
    FunctionOutline,
    Guard,
    Import,
    Outline,
    Place,
)
from signote._internal.api.outline.store import OutlineStore
from signote._internal.api.paths import leaf, parent, short_path
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError
from signote._internal.sources.tree import Source

END = sys.maxsize
Fate = Literal["runs", "may run", "typing only", "never runs"]


@dataclass(frozen=True)
class Idioms:
    """What the usual ways of writing a library come to, in the places where Python would run its code."""

    decorated: Callable[[FunctionOutline, Scope], Entity]
    call_result: Callable[[ast.Call | ast.Subscript, Scope, int], Entity | None]
    star_names: Callable[[Module], set[str]]
    lazy_names: Callable[[Module], Mapping[str, Loader]]
    served: Callable[[Module, str], Entity | None]


class Program:
    """A source's modules, each read when a name first leads into it."""

    def __init__(self, source: Source, reading: Reading, idioms: Idioms) -> None:
        self.package = source.package
        self.reading = reading
        self.idioms = idioms
        self.finder = Finder(source)
        self.outlines = OutlineStore(source)
        self.problems: list[SignoteError] = []
        """The modules that could not be read. Work goes on without them, so that all are reported at once."""
        self._modules: dict[str, Module | None] = {}

    def module(self, name: str) -> Module | None:
        if name not in self._modules:
            above = self.module(parent(name)) if "." in name else None
            is_possible = "." not in name or (above is not None and above.location.folder is not None)
            location = self.finder.find(name) if is_possible else None
            self._modules[name] = Module(self, name, location) if location else None
        return self._modules[name]

    def imported(self, module: str, name: str | None = None, *, is_for_typing: bool = True) -> Entity | None:
        """What `import module` or `from module import name` gives."""
        found = self.module(module)
        if found is None:
            return Foreign(f"{module}.{name}" if name else module, self.is_missing(module))
        return found.attribute(name, is_for_typing=is_for_typing) if name else found

    def is_missing(self, path: str) -> bool:
        """Whether a module would be one of the package's own, and has no file of any kind."""
        if self.module(path) or not self.is_own(path):
            return False
        if (above := self.module(parent(path))) is None:
            return self.is_missing(parent(path))
        folder = above.location.folder
        is_plain = folder is not None and not above.is_opaque and not above.outline.makes_names
        return is_plain and not self.finder.has_any_file(folder or "", leaf(path))

    def is_own(self, path: str) -> bool:
        """Whether a module belongs to the distribution, even if it is only there after a build."""
        depth = self.package.count(".") + 1 if path.partition(".")[0] == self.package.partition(".")[0] else 1
        return self.module(".".join(path.split(".")[:depth])) is not None


@dataclass(eq=False)
class Module:
    program: Program
    name: str
    location: Location

    @property
    def file(self) -> str | None:
        return self.location.code or self.location.stub

    @property
    def is_opaque(self) -> bool:
        return self.location.is_compiled and not self.location.stub

    @cached_property
    def outline(self) -> Outline:
        return self._read(self.file) if self.file else Outline(Body({}, []))

    @cached_property
    def scope(self) -> Scope:
        return Scope(self, self.outline.body, self.name, self.file)

    @cached_property
    def stub(self) -> Scope | None:
        """The stub that lies beside the code. Where there is no code, the stub is `scope`."""
        code, stub = self.location.code, self.location.stub
        return Scope(self, self._read(stub).body, self.name, stub) if code and stub else None

    @cached_property
    def is_open(self) -> bool:
        """Whether it may have names that its statements do not bind."""
        has_getattr = "__getattr__" in self.outline.body.bindings
        return self.is_opaque or has_getattr or self.outline.makes_names or bool(self.scope.unseen_stars)

    @property
    def lazy(self) -> Mapping[str, Loader]:
        return self.program.idioms.lazy_names(self)

    def submodule(self, name: str) -> Module | None:
        return self.program.module(f"{self.name}.{name}") if self.location.folder else None

    def attribute(self, name: str, *, is_for_typing: bool = True) -> Entity | None:
        """What `module.name` gives once the module has run. A type checker also sees what TYPE_CHECKING guards."""
        found = self.scope.member(name)
        bindings = self.scope.body.bindings.get(name, ())
        if isinstance(found, Module) and all(isinstance(b, Import) and b.module == self.name for b in bindings):
            found = self.submodule(name) or found  # importing a submodule overwrites what a star brought along
        if found is None and name in self.lazy:
            return self._declared(name, self.lazy[name]() or self.submodule(name))
        found = self._declared(name, found or self.submodule(name))
        if found is None and (is_for_typing or self.is_open):
            found = self.scope.member(name, is_for_typing=True)
        # An import that finds nothing raises, so `__getattr__` is never asked.
        is_dangling = any(isinstance(b, Import) and b.module != self.name and not b.place.guards for b in bindings[-1:])
        return found or (None if is_dangling else self._unseen(name))

    def _declared(self, name: str, found: Entity | None) -> Entity | None:
        """What the code gives for a name, or else what the stub says of it."""
        if (
            self.location.stub
            and self.stub
            and (isinstance(found, Foreign | Variable) or (not found and self._unseen(name)))
        ):
            declared = self.stub.member(name)
            # The code decides, unless it shows no more than that the name exists.
            if found is None or isinstance(declared, Function | Class):
                return declared
        return found

    def _unseen(self, name: str) -> Entity | None:
        """A name that no statement binds, if the module may have it all the same."""
        if served := self.program.idioms.served(self, name):
            return served
        stars = self.scope.unseen_stars
        if self.is_opaque or self.outline.makes_names or "opaque" in stars or name in self.outline.handed_names:
            return Foreign(f"{self.name}.{name}")
        return Foreign(f"{self.name}.{name}", is_missing=True) if stars else None

    def _read(self, file: str) -> Outline:
        try:
            return self.program.outlines.get(self.name, self.program.finder.in_tree(file))
        except SignoteError as error:
            self.program.problems.append(error)
            return Outline(Body({}, []))


@dataclass(frozen=True)
class Foreign:
    """Something that has no source here: it is compiled, made at run time, or another distribution's."""

    path: str
    is_missing: bool = field(default=False, compare=False)
    """It is expected from the package's own code, where only a build could still supply it."""

    @property
    def mro(self) -> list[Base]:
        listed = stdlib.find_class(self.path)
        return [Foreign(path) for path in (listed, *stdlib.symbol(listed).bases)] if listed else [self]


@dataclass(eq=False)
class Function:
    outline: FunctionOutline
    scope: Scope
    receiver: Literal["instance", "class", "none", "bound"] = "instance"
    """What it is given first when it is reached through an object. A bound one has that already."""
    overloads: tuple[FunctionOutline, ...] = ()
    """Only while no implementation has followed them."""
    is_async: bool = False
    deprecation: str | None = None
    """The message, which may be empty, if it is deprecated."""
    parameter_deprecations: Mapping[str, str] = field(default_factory=dict)
    is_override: bool = False
    is_abstract: bool = False
    is_keyword_only: bool = False
    context_manager: str | None = None
    """The kind of context manager that a decorator makes of its generator."""
    wrappers: tuple[Function, ...] = ()
    """The inner functions of its decorators that take more than it does, or something else, innermost first."""
    has_unknown_signature: bool = False
    partial: tuple[ast.Call, Scope, int] | None = None
    """The call of `functools.partial` that made it, and where that stands."""

    @cached_property
    def bound(self) -> Function:
        return replace(self, receiver="bound")


@dataclass(eq=False)
class Property:
    getter: Function | None
    scope: Scope
    place: Place
    is_writable: bool
    deprecation: str | None = None


@dataclass(eq=False)
class Variable:
    name: str
    outline: Assignment
    scope: Scope
    instance_of: Class | None = None
    is_certain: bool = True
    """False if a condition that source cannot settle may give it another value."""

    @property
    @remembered(in_a_cycle=UNKNOWN)
    def value(self) -> Any:
        """Its value if that is plain data, or UNKNOWN."""
        return self.scope.constant(self._expression, self.outline.place.at)

    @property
    @remembered(in_a_cycle=UNKNOWN)
    def value_in_condition(self) -> Any:
        return self.scope.constant(self._expression, self.outline.place.at, is_condition=True)

    @property
    def _expression(self) -> str | None:
        """What was assigned. The package's version is left out, since it changes with each release."""
        in_version_module = leaf(self.scope.path).strip("_") in ("version", "about") and not self.name.isupper()
        is_version = in_version_module or (self.scope.outer is None and self.name.strip("_").lower() in _VERSION_NAMES)
        return self.outline.value if self.is_certain and not is_version else None


@dataclass(eq=False)
class Class:
    outline: ClassOutline
    scope: Scope
    """Where the class statement stands."""

    @cached_property
    def body(self) -> Scope:
        outer = self.scope
        return Scope(outer.module, self.outline.body, f"{outer.path}.{self.outline.name}", outer.file, self)

    @property
    @remembered(in_a_cycle=[])
    def bases(self) -> list[Base]:
        """Those that the class statement names."""
        nodes = filter(None, map(parse_expression, self.outline.bases))
        return [base for node in nodes for base in _bases(node, self.scope, self.outline.place.at)]

    @property
    def mro(self) -> list[Base]:
        """The method resolution order, starting with the class itself."""
        return [self, *self._ancestors()]

    def member(self, name: str) -> Entity | None:
        """An own or an inherited member. Those of the standard library's classes are not entities."""
        owners = [base for base in self.mro if isinstance(base, Class)]
        owners.sort(key=lambda owner: owner.only_declares(name))
        return next(filter(None, (owner.own_member(name) for owner in owners)), None)

    def own_member(self, name: str) -> Entity | None:
        if name in self.deleted_members:
            return None
        # What is declared under TYPE_CHECKING in a class is there because something generates it at run time.
        return self.scope.member(f"{self.outline.name}.{name}") or self.body.member(name, is_for_typing=True)

    @cached_property
    def deleted_members(self) -> set[str]:
        """Those that code after the class statement deletes, as in `del Client.send`."""
        scope, start = self.scope, self.outline.place.at
        lasts = ((n, scope.body.bindings[n][-1]) for n in scope.dotted_names if parent(n) == self.outline.name)
        deleted = ((name, last.place) for name, last in lasts if isinstance(last, Deletion))
        return {leaf(name) for name, place in deleted if place.at > start and scope.fate(place) == "runs"}

    def only_declares(self, name: str) -> bool:
        """Whether a member stands only under TYPE_CHECKING, so that an inherited one is what really runs."""
        return name in self.outline.body.bindings and next(self.body.live(name), None) is None

    def inherits(self, *short_names: str) -> bool:
        order = self.mro
        declared = (base for ancestor in order if isinstance(ancestor, Class) for base in ancestor.bases)
        return any(short_name(base) in short_names for base in (*order[1:], *declared))

    @remembered(in_a_cycle=[])
    def _ancestors(self) -> list[Base]:
        lines = []
        for base in self.bases:
            if (name := short_name(base)) not in _EMPTY_BASES:
                lines.append(_REAL_BASES.get(name, base).mro)
        ancestors = [base for base in _linearize([*lines, [line[0] for line in lines]]) if base is not self]
        if len(ancestors) > MAX_ANCESTORS:
            message = f"`{self.outline.name}` inherits from more than {MAX_ANCESTORS} classes"
            file = self.scope.program.finder.in_tree(self.scope.file or "")
            raise SignoteError(message, "flatten its hierarchy, or `exclude` its module", file, self.outline.place.line)
        return ancestors


@dataclass(frozen=True)
class Deprecated:
    """A name that warns and then gives an object, which under its other names is not deprecated."""

    target: Entity
    message: str = field(default="", compare=False)


Entity = Foreign | Module | Function | Property | Class | Variable | Deprecated
Base = Class | Foreign
Loader = Callable[[], Entity | None]

UNKNOWN_BASE = Foreign("unknown")
NAMED_TUPLES = ("typing.NamedTuple", "collections.namedtuple")
_EMPTY_BASES = {"builtins.object", "typing.Generic", "typing.Protocol", "abc.ABC"}
_REAL_BASES = {**dict.fromkeys(NAMED_TUPLES, Foreign("builtins.tuple")), "typing.TypedDict": Foreign("builtins.dict")}
_VERSION_NAMES = {"version", "version_info", "version_tuple", "full_version", "short_version", "release"}
_MAX_ALIASES = 10
MAX_ANCESTORS = 200
"""Each class lists all its ancestors, so the work on a chain of them grows with the square of its length."""


class Scope:
    """The names of one module or class body. `at` is a statement's number, and means the moment just before it."""

    def __init__(self, module: Module, body: Body, path: str, file: str | None, owner: Class | None = None) -> None:
        self.module = module
        self.program = module.program
        self.body = body
        self.path = path
        self.file = file
        self.owner = owner
        """The class whose body this is."""
        self.outer: Scope | None = (owner.scope.outer or owner.scope) if owner else None
        """For a class body, its module's scope."""
        self._conditions: dict[int, bool | None] = {}
        self._entities: dict[tuple[str, int], Entity] = {}
        self._resolving: set[tuple[str, int]] = set()

    def resolve(self, expression: str | ast.expr | None, at: int = END) -> Entity | None:
        """What an expression stands for."""
        match node := parse_expression(expression) if isinstance(expression, str) else expression:
            case ast.Name(name):
                return self._lookup(name, at) or Foreign(f"builtins.{name}", self._is_dangling(name, at))
            case ast.Attribute(owner, name):
                return _attribute(self.resolve(owner, at), name)
            case ast.Call() | ast.Subscript(ast.Call()):
                return self.program.idioms.call_result(node, self, at)
            case ast.IfExp(test, body, orelse):
                return self.resolve(orelse if self._condition(test, at) is False else body, at)
        return None

    def constant(self, expression: str | ast.expr | None, at: int = END, *, is_condition: bool = False) -> Any:
        """An expression's value if it is plain data, or UNKNOWN. Only a condition may depend on the platform."""
        node = parse_expression(expression) if isinstance(expression, str) else expression
        return UNKNOWN if node is None else compute(node, partial(self._value_of, at, is_condition))

    def member(self, name: str, at: int = END, *, is_for_typing: bool = False) -> Entity | None:
        """What this very scope has under a name."""
        bindings = self.body.bindings.get(name)
        if not self.body.stars:
            if bindings is None:
                return None
            if len(bindings) == 1 and not bindings[0].place.guards:
                return self.bound_by(name, bindings[0]) if bindings[0].place.at < at else None
        found = self._choose(name, self.live(name, at))
        if found is None and is_for_typing:
            declared = [b for b in self._bindings(name) if b.place.at < at and self.fate(b.place) == "typing only"]
            found = self._choose(name, reversed(declared))
        return found

    def live(self, name: str, at: int = END) -> Iterator[Binding]:
        """The bindings that may be in force: the last that surely ran, and then any that may have run since."""
        possible: list[Binding] = []
        for binding in reversed(self._bindings(name)):
            fate = self.fate(binding.place) if binding.place.at < at else "never runs"
            only_declares = isinstance(binding, Assignment) and binding.value is None
            if isinstance(binding, Deletion):
                if fate == "runs":
                    break
            elif fate == "may run" or (fate == "runs" and only_declares):
                possible.append(binding)
            elif fate == "runs" and (name, binding.place.at) not in self._resolving:  # else it is a circular import
                yield binding
                break
        yield from reversed(possible)

    def names(self) -> set[str]:
        """All that it has when it has run."""
        candidates = {*self.body.bindings, *(name for star in self.body.stars for name in self._star_names(star))}
        return {name for name in candidates if "." not in name and next(self.live(name), None) is not None}

    def fate(self, place: Place) -> Fate:
        """Whether a statement runs, going by the conditions around it."""
        if not place.guards:
            return "runs"
        if failed := [guard for guard in place.guards if self._holds(guard) is False]:
            return "typing only" if all("TYPE_CHECKING" in names_in(guard.test) for guard in failed) else "never runs"
        return "runs" if all(map(self._holds, place.guards)) else "may run"

    @property
    @remembered(in_a_cycle=set())
    def unseen_stars(self) -> set[Literal["opaque", "missing"]]:
        """What its star imports lead to, if source does not show the names that they bring."""
        found: set[Literal["opaque", "missing"]] = set()
        for star in (star for star in self.body.stars if self.fate(star.place) != "never runs"):
            if (module := self.program.module(star.module)) and not module.is_opaque:
                found |= module.scope.unseen_stars
                if module.outline.makes_names and "__all__" not in module.scope.body.bindings:
                    found.add("opaque")
            else:
                found.add("missing" if self.program.is_missing(star.module) else "opaque")
        return found

    @cached_property
    def dotted_names(self) -> list[str]:
        """What it sets on other objects, as in `Client.send = ...`."""
        return [name for name in self.body.bindings if "." in name]

    @cached_property
    def lines(self) -> dict[int, int]:
        """The line of each statement that binds a name."""
        return {b.place.at: b.place.line for bindings in self.body.bindings.values() for b in bindings}

    def _lookup(self, name: str, at: int) -> Entity | None:
        """A name as code in this scope would find it."""
        found = self.member(name, at, is_for_typing=True)
        if found is None and self.outer:
            return self.outer._lookup(name, at)
        if found is None and not name.startswith("__"):  # importing a submodule binds it in its package
            found = self.module.submodule(name)
        if found is None and at != END and self.file and self.file.endswith(".pyi"):
            found = self.member(name, is_for_typing=True)  # a stub may use a name before it declares it
        return found

    def _is_dangling(self, name: str, at: int) -> bool:
        """Whether a name that leads nowhere is imported, from a module that lacks it."""
        binding = next(self.live(name, at), None)
        if not isinstance(binding, Import):
            return binding is None and self.outer is not None and self.outer._is_dangling(name, at)
        source = self.program.module(binding.module)
        is_package = source is not None and source.location.folder is not None
        return not is_package or self.program.is_missing(f"{binding.module}.{binding.name}")

    def _bindings(self, name: str) -> list[Binding]:
        bindings = self.body.bindings.get(name, [])
        stars = [star for star in self.body.stars if name in self._star_names(star)]
        return sorted([*bindings, *stars], key=lambda binding: binding.place.at) if stars else bindings

    def _star_names(self, star: Import) -> set[str]:
        module = self.program.module(star.module)
        return self.program.idioms.star_names(module) if module and self.fate(star.place) != "never runs" else set()

    def _choose(self, name: str, bindings: Iterable[Binding]) -> Entity | None:
        """The binding that source shows best, as of `try: from ._fast import f` and `except ImportError: def f…`."""
        vague: list[Foreign | Variable] = []
        stand_in = None
        for entity in filter(None, (self.bound_by(name, binding) for binding in bindings)):
            if isinstance(entity, Variable) or (isinstance(entity, Foreign) and not stdlib.has_module(entity.path)):
                vague.append(entity)
            elif _is_stand_in(entity):
                stand_in = stand_in or entity
            else:
                return entity
        if stand_in:
            return stand_in
        vague.sort(key=lambda entity: isinstance(entity, Variable) and entity.outline.value in (None, "None"))
        has_rival = any(isinstance(other, Foreign) or other.outline.value is not None for other in vague[1:])
        if has_rival and isinstance(first := vague[0], Variable):
            key = (name, -first.outline.place.at)  # beside the certain one, which code just after it still sees
            return self._entities.setdefault(key, replace(first, is_certain=False))
        return vague[0] if vague else None

    def bound_by(self, name: str, binding: Binding) -> Entity | None:
        """What one statement binds to a name."""
        key = (name, binding.place.at)
        if key not in self._entities and key not in self._resolving:
            self._resolving.add(key)
            if entity := self._evaluate(binding, name):
                self._entities[key] = entity
            self._resolving.remove(key)
        return self._entities.get(key)

    def _evaluate(self, binding: Binding, name: str) -> Entity | None:
        match binding:
            case Import(_, module, imported):
                is_star = imported is None and any(binding is star for star in self.body.stars)
                is_for_typing = self.file != self.module.location.code or self.fate(binding.place) == "typing only"
                return self.program.imported(module, name if is_star else imported, is_for_typing=is_for_typing)
            case FunctionOutline():
                return self.program.idioms.decorated(binding, self)
            case ClassOutline():
                return Class(binding, self)
            case Assignment():
                return self._assigned(binding, name)
        return None

    def _assigned(self, assignment: Assignment, name: str) -> Entity:
        text, at = assignment.value, assignment.place.at
        node = parse_expression(text) if text and not is_literal(text) else None  # saves parsing a large table
        entity = self.resolve(node, at)
        if isinstance(entity, Variable):
            is_alias = isinstance(node, ast.Name | ast.Attribute)
            return Variable(name, assignment, self, entity.instance_of, entity.is_certain or not is_alias)
        if entity:
            return entity
        if isinstance(node, ast.Attribute) and isinstance(owner := self.resolve(node.value, at), Module):
            return Foreign(f"{owner.name}.{node.attr}", is_missing=not node.attr.startswith("__"))
        # `Point = with_slots(Point)` leaves the class as it was.
        while isinstance(node, ast.Call) and node.args:
            node = node.args[0]
        earlier = self.member(name, at) if isinstance(node, ast.Name) and node.id == name else None
        return earlier if isinstance(earlier, Class) else Variable(name, assignment, self)

    def _holds(self, guard: Guard) -> bool | None:
        if guard.test is None:
            return None
        if guard.at not in self._conditions:
            self._conditions[guard.at] = None  # what it is if a circular import asks again
            self._conditions[guard.at] = self._condition(guard.test, guard.at)
        outcome = self._conditions[guard.at]
        return None if outcome is None else outcome == guard.holds

    def _condition(self, test: str | ast.expr, at: int) -> bool | None:
        value = self.constant(test, at, is_condition=True)
        return None if value is UNKNOWN else bool(value)

    def _value_of(self, at: int, is_condition: bool, node: ast.expr) -> Any:
        """The value of a name, an attribute or a call inside a constant."""
        match node:
            case ast.Name("__name__"):
                return self.module.name
            case ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
                # A module that puts a lazy object in its place spells out for type checkers what that will serve.
                return self.outer is None and self.module.outline.replaces_itself and self is self.module.scope
            case ast.Attribute(owner, "__name__") if isinstance(named := self.resolve(owner, at), Function | Class):
                return named.outline.name
            case ast.Call(callee, [], []) if is_condition and isinstance(called := self.resolve(callee, at), Foreign):
                return stdlib.PLATFORM.get(f"{called.path}()", UNKNOWN)
            case ast.Name() | ast.Attribute():
                entity = unwrap(self.resolve(node, at))
                if isinstance(entity, Foreign) and is_condition:
                    return stdlib.PLATFORM.get(entity.path, UNKNOWN)
                if isinstance(entity, Variable) and (isinstance(node, ast.Name) or not _is_enum_member(entity)):
                    return entity.value_in_condition if is_condition else entity.value
        return UNKNOWN


def unwrap(entity: Entity | None) -> Entity | None:
    """The object behind any deprecated names."""
    while isinstance(entity, Deprecated):
        entity = entity.target
    return entity


def qualified_name(entity: Entity | None) -> str:
    """The path of the definition, which may well be private."""
    match entity := unwrap(entity):
        case Foreign(path):
            return path
        case Function() | Class():
            return f"{entity.scope.path}.{entity.outline.name}"
        case Variable():
            return f"{entity.scope.path}.{entity.name}"
    return ""


def short_name(entity: Entity | None) -> str:
    return short_path(qualified_name(entity))


def _attribute(owner: Entity | None, name: str) -> Entity | None:
    """What `owner.name` gives."""
    match owner := unwrap(owner):
        case Foreign(path, is_missing):
            return Foreign(f"{path}.{name}", is_missing)
        case Module():
            return owner.attribute(name)
        case Class():
            member = owner.member(name)
            return member.bound if isinstance(member, Function) and member.receiver == "class" else member
        case Variable(instance_of=Class() as cls) if isinstance(method := cls.member(name), Function):
            return method if method.receiver == "none" else method.bound
        case Property(getter) if name == "fget":
            return getter
        case Function() if name in ("__func__", "__wrapped__"):
            return owner
    return None


def _is_stand_in(entity: Entity) -> bool:
    """Whether it is bound under a condition only to raise an error, in place of what needs another package."""
    if not isinstance(entity, Function | Class) or not entity.outline.place.guards:
        return False
    if isinstance(entity, Function):
        return entity.outline.only_raises
    members = [binding for bindings in entity.outline.body.bindings.values() for binding in bindings]
    return bool(members) and all(isinstance(member, FunctionOutline) and member.only_raises for member in members)


def _is_enum_member(variable: Variable) -> bool:
    owner = variable.scope.owner
    return owner is not None and owner.inherits("enum.Enum")


def _bases(node: ast.expr, scope: Scope, at: int, aliases_followed: int = 0) -> list[Base]:
    """The classes that one expression among a class's bases stands for."""
    if isinstance(node, ast.Subscript):
        return _bases(node.value, scope, at, aliases_followed)
    if isinstance(node, ast.Call) and last_name(node) == "with_metaclass":
        return [base for argument in node.args[1:] for base in _bases(argument, scope, at, aliases_followed)]
    entity = unwrap(scope.resolve(node, at))
    if isinstance(entity, Class | Foreign):
        return [entity]
    if isinstance(entity, Variable) and aliases_followed < _MAX_ALIASES:
        alias = parse_expression(entity.outline.value or "")
        if isinstance(alias, ast.Subscript):  # `IntBox = Box[int]`
            return _bases(alias, entity.scope, entity.outline.place.at, aliases_followed + 1)
    return [UNKNOWN_BASE]


def _linearize(lines: list[list[Base]]) -> list[Base]:
    """Merges the bases' orders by the C3 rule. Where they conflict, as misread ones may, the first wins."""
    order: list[Base] = []
    while lines := [line for line in lines if line]:
        if len(lines) == 1:
            return order + lines[0]
        head = next((line[0] for line in lines if not any(line[0] in other[1:] for other in lines)), lines[0][0])
        order.append(head)
        lines = [[base for base in line if base != head] for line in lines]
    return order

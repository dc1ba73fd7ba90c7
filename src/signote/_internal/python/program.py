"""Works out what each name stands for, by the rules that Python follows when it imports a package. Nothing runs.

A `Program` has modules, a `Module` and a `Class` each have a `Scope`, and a name in a scope leads to an `Entity`. Two
names are aliases when they lead to the same entity. Every answer is worked out when it is first asked for. Where that
takes more than following names, the program asks its `Evaluator`.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import structs

from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError
from signote._internal.python import stdlib
from signote._internal.python.expressions import dotted_name, is_literal, last_name, names_in, parse_expression
from signote._internal.python.finder import Finder, Location
from signote._internal.python.memory import forget, remembered
from signote._internal.python.outline.edits import name_key
from signote._internal.python.outline.model import (
    UNKNOWN_VALUE,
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
from signote._internal.python.parameters import Parameter
from signote._internal.python.paths import is_within, leaf, parent, rebased, short_path
from signote._internal.python.target import Target
from signote._internal.python.values import (
    ABSENT,
    UNKNOWN,
    Definition,
    Foreign,
    Instance,
    Value,
    alternatives,
    is_constant,
    join,
    truth,
)
from signote._internal.sources.tree import Source

END = sys.maxsize
Fate = Literal["runs", "may run", "typing only", "never runs"]


class Computed(NamedTuple):
    value: Value = UNKNOWN
    is_plain: bool = False
    """It comes from no function of the package's, and depends neither on the target nor on the package's version."""
    is_versioned: bool = False
    """It depends on the package's version, which changes with each release while the code stays the same."""


class Served(NamedTuple):
    """What an object answers to beyond the names that statements bind, as through a `__getattr__`."""

    names: frozenset[str] = frozenset()
    """Those that its code knows. It may know some only to refuse them."""
    others: Literal["none", "some", "any"] = "none"


class Evaluator(Protocol):
    def start(self, *, is_lazy: bool = False) -> Any: ...
    def compute(self, node: ast.expr, scope: Scope, at: int) -> Computed: ...
    def define(self, outline: FunctionOutline, scope: Scope) -> Entity: ...
    def define_class(self, outline: ClassOutline, scope: Scope) -> Entity: ...
    def entity(self, value: Value) -> Entity | None: ...
    def prepare(self, scope: Scope) -> None: ...
    def star_names(self, module: Module) -> set[str]: ...
    def served(self, module: Module) -> Served: ...
    def serve(self, module: Module, name: str) -> Entity | None: ...


class Program:
    """The modules of some sources, each read when a name first leads into it."""

    def __init__(self, sources: Sequence[Source], reading: Reading, target: Target, evaluator: Evaluator) -> None:
        self.finders = [Finder(one) for source in sources for one in (source, *source.followed)]
        self.mounts = {at: module for source in sources for at, module in source.mounts.items()}
        self.reading = reading
        self.target = target
        self.evaluator = evaluator
        self.problems: list[SignoteError] = []
        """The modules that could not be read. Work goes on without them, so that all are reported at once."""
        self.registered: dict[str, Value] = {}
        """What its code puts into `sys.modules`."""
        self.evaluated: set[str] = set()
        """The record of what its answers have read: the `key` of each function that was called for more than a
        signature; each name that an expression has used; and a `name_key` for each name that was imported or looked for
        in vain, and for each list of names."""
        self._modules: dict[str, Module | None] = {}
        self._depths: dict[str, list[int]] = {}
        """How deep its packages lie, by their first names."""
        for package in (one for finder in self.finders for one in finder.source.packages):
            self._depths.setdefault(package.partition(".")[0], []).append(package.count(".") + 1)

    def find(self, name: str) -> Module | None:
        """The module that has files under this name."""
        if name not in self._modules:
            if at := next((at for at in self.mounts if is_within(name, at)), None):
                return self.find(rebased(name, at, self.mounts[at]))
            above = self.find(parent(name)) if "." in name else None
            finders = [above.finder] if above and above.location.folder else []
            if "." not in name or (above and above.location == Location(folder=above.location.folder)):
                finders = self.finders  # Any source may add to a namespace.
            found = (Module(self, name, location, finder) for finder in finders if (location := finder.find(name)))
            self._modules[name] = next(found, None)
        return self._modules[name]

    def module(self, name: str) -> Module | None:
        """The one that has files, or that its package puts into `sys.modules`, or binds while it extends `__path__`."""
        if (found := self.find(name)) or "." not in name or (above := self.module(parent(name))) is None:
            return found
        above.scope.prepare()
        one = self.registered.get(name)
        if one is None and above.name != parent(name):
            one = above.submodule(leaf(name))
        elif one is None and "__path__" in above.scope.bindings:
            one = above.scope.member(leaf(name))
        return one if isinstance(one, Module) else None

    def imported(self, module: str, name: str | None = None, *, is_for_typing: bool = True) -> Entity | None:
        """What `import module` or `from module import name` gives."""
        found = self.module(module)
        if found is None:
            path = "typing" if module == "typing_extensions" else module  # its backport
            return Foreign(f"{path}.{name}" if name else path, self.is_missing(module))
        self.evaluated.add(name_key(found.name, name or ""))
        return found.attribute(name, is_for_typing=is_for_typing) if name else found

    def is_missing(self, path: str) -> bool:
        """Whether a module would be one of the package's own, and has no file of any kind."""
        if self.module(path) or path in self.registered or not self.is_own(path):
            return False
        if (above := self.module(parent(path))) is None:
            return self.is_missing(parent(path))
        folder = above.location.folder
        is_plain = folder is not None and not above.is_opaque and not above.makes_names
        return is_plain and not above.finder.has_any_file(folder or "", leaf(path))

    def is_own(self, path: str) -> bool:
        """Whether a module belongs to the program, even if it is only there after a build."""
        parts = path.split(".")
        return any(self.module(".".join(parts[:depth])) for depth in self._depths.get(parts[0], [1]))


@dataclass(eq=False)
class Module(Definition):
    program: Program
    name: str
    location: Location
    finder: Finder
    made: dict[int, tuple[Value, int]] = field(default_factory=dict)
    """The objects that its code has made, and so may change."""

    @property
    def file(self) -> str | None:
        return self.location.code or self.location.stub

    @property
    def package(self) -> str:
        """Where its relative imports start."""
        return self.name if self.location.folder else parent(self.name)

    @cached_property
    def patches(self) -> list[Module]:
        """The private modules that a package imports only for what they do, as in `from . import _methods`."""
        lasts = (bindings[-1] for name, bindings in self.outline.body.bindings.items() if name.startswith("_"))
        idle = (
            b for b in lasts if isinstance(b, Import) and b.module == self.name and not (b.is_used or b.place.guards)
        )
        found = (self.program.find(f"{self.name}.{b.name}") for b in idle if (b.name or "").startswith("_"))
        return [module for module in found if module and module.location.code and not module.location.folder]

    @property
    def reach(self) -> str:
        """The package or the module whose classes and names its code may change."""
        above = self.program.find(parent(self.name)) if leaf(self.name).startswith("_") and "." in self.name else None
        return above.name if above and self in above.patches else self.name

    @property
    def is_opaque(self) -> bool:
        return self.location.is_compiled and not self.location.stub

    @cached_property
    def outline(self) -> Outline:
        return self._read(self.file) if self.file else Outline(Body({}))

    @cached_property
    def scope(self) -> Scope:
        return Scope(self, self.outline.body, self.name, self.file)

    @cached_property
    def stub(self) -> Scope | None:
        """The stub that lies beside the code. Where there is no code, the stub is `scope`."""
        code, stub = self.location.code, self.location.stub
        return Scope(self, self._read(stub).body, self.name, stub) if code and stub else None

    @property
    def replacement(self) -> Value:
        """What stands in its place in `sys.modules`, or None."""
        self.scope.prepare()
        return None if (found := self.program.registered.get(self.name)) is self else found

    @property
    def actual(self) -> Module:
        """The module that importing it gives."""
        return self.replacement if isinstance(self.replacement, Module) else self

    @property
    def makes_names(self) -> bool:
        """Whether it binds names, or finds submodules, in a way that could not be followed."""
        return "__path__" in self.scope.bindings or self.scope.has_unseen_names

    @property
    def serves(self) -> bool:
        """Whether code answers for the names that it lacks."""
        return "__getattr__" in self.scope.bindings or self.replacement is not None

    @property
    def served(self) -> Served:
        return self.program.evaluator.served(self) if self.serves else Served()

    @property
    def is_open(self) -> bool:
        """Whether it may have names that its statements do not bind."""
        return self.is_opaque or self.serves or self.makes_names or bool(self.scope.unseen_stars)

    def submodule(self, name: str) -> Module | None:
        return self.program.module(f"{self.name}.{name}") if self.location.folder else None

    def attribute(self, name: str, *, is_for_typing: bool = True) -> Entity | None:
        """What `module.name` gives once the module has run. A type checker also sees what TYPE_CHECKING guards."""
        if f"{self.name}.{name}" in self.program.mounts:
            return self.program.module(f"{self.name}.{name}")
        if self.replacement is not None:
            # It may serve a stand-in where a dependency is missing. What is declared, or has a file, is the real thing.
            declared = None if self.scope.member(name) else self.scope.member(name, is_for_typing=True)
            served = self.program.evaluator.serve(self, name)
            return (served and declared) or self.submodule(name) or served
        if not (self.scope.with_stars(name) or self.submodule(name)):
            self.scope.apply_decorators()
        found = self.scope.member(name)
        bindings = self.scope.bindings.get(name, ())
        if isinstance(found, Module) and all(isinstance(b, Import) and b.module == self.name for b in bindings):
            found = self.submodule(name) or found  # importing a submodule overwrites what a star brought along
        # An import that finds nothing raises, so `__getattr__` is never asked.
        is_dangling = any(isinstance(b, Import) and b.module != self.name and not b.place.guards for b in bindings[-1:])
        if found is None and self.serves and not is_dangling:
            submodule = self.submodule(name)
            found = self.program.evaluator.serve(self, name) if name in self.served.names or not submodule else None
            found = submodule if submodule and isinstance(unwrap(found), Module) else found
        found = self._declared(name, found or self.submodule(name))
        if found is None and (is_for_typing or self._unseen(name)):
            found = self.scope.member(name, is_for_typing=True)
        return found or (None if is_dangling else self._unseen(name))

    def _declared(self, name: str, found: Entity | None) -> Entity | None:
        """What the code gives for a name, or else what the stub says of it."""
        if self.location.stub and self.stub and isinstance(found or self._unseen(name), Foreign | Variable):
            declared = self.stub.member(name)
            # The code decides, unless it shows no more than that the name exists.
            if found is None or isinstance(declared, Function | Class) or found == Foreign(f"{self.name}.{name}"):
                return declared or found
        return found

    def _unseen(self, name: str) -> Foreign | None:
        """A name that no statement binds, if the module may have it all the same."""
        stars = self.scope.unseen_stars
        if self.is_opaque or self.makes_names or "opaque" in stars:
            return Foreign(f"{self.name}.{name}")
        return Foreign(f"{self.name}.{name}", is_missing=True) if stars else None

    def _read(self, file: str) -> Outline:
        try:
            return self.finder.outlines.get(self.name, self.finder.in_tree(file))
        except SignoteError as error:
            self.program.problems.append(error)
            return Outline(Body({}))


class Formal(NamedTuple):
    """A parameter, with the place where its default and its annotation are written. Without one, they are final."""

    parameter: Parameter
    scope: Scope | None = None
    at: int = END
    function: Function | None = None
    deprecation: str | None = None
    is_spelled: bool = False
    """Its default is a value that was written out, and no expression of that scope."""

    def with_parameter(self, **changes: Any) -> Formal:
        return self._replace(parameter=structs.replace(self.parameter, **changes))


@dataclass(eq=False)
class Function(Definition):
    outline: FunctionOutline
    scope: Scope
    receiver: Literal["instance", "class", "none", "attribute"] = "instance"
    """What it is given first when it is reached through an object. An instance's own attribute is given nothing."""
    bound_to: Value = ABSENT
    """The receiver that it has been given already."""
    front: Value = None
    """What gets its calls, if that is a decorator's wrapper or a partial application."""
    inner: Function | None = None
    """What that wrapper was made around."""
    overloads: tuple[FunctionOutline, ...] = ()
    """Only while no implementation has followed them."""
    deprecation: str | None = None
    """The message, which may be empty, if it is deprecated."""
    parameter_deprecations: Mapping[str, str] = field(default_factory=dict)
    is_override: bool = False
    is_abstract: bool = False
    is_keyword_only: bool = False
    context_manager: str | None = None
    """The kind of context manager that a decorator makes of its generator."""
    attributes: dict[Any, Value] = field(default_factory=dict)
    defaults: Mapping[str, Value] = field(default_factory=dict)
    """For an inner function, what its defaults were when it was defined."""
    generated: tuple[Formal, ...] | None = None
    """Its parameters, if it is the constructor that is made from a class's fields."""
    unbound: Function | None = None
    holder: Class | None = None
    """The class that it was made a method of, if it was defined elsewhere."""

    def bound(self, receiver: Value) -> Function:
        receiver = Instance(self.holder) if receiver is UNKNOWN and self.holder else receiver
        return replace(self, receiver="none", bound_to=receiver, unbound=self)


@dataclass(eq=False)
class Property(Definition):
    getter: Function | None
    scope: Scope
    place: Place
    is_writable: bool
    deprecation: str | None = None


@dataclass(eq=False)
class Variable:
    """A name for data: for a value that is no module, class or function."""

    name: str
    outline: Assignment
    scope: Scope
    rivals: tuple[Foreign | Variable, ...] = ()
    """What it is instead, if a condition that source cannot settle comes out the other way."""
    given: Computed | None = None

    @property
    @remembered(in_a_cycle=Computed())
    def computed(self) -> Computed:
        if self.rivals:
            return Computed(join(one.computed.value if isinstance(one, Variable) else one for one in self.rivals))
        node = None if self.given else parse_expression(self.outline.value or "")
        value, is_plain, is_versioned = self.given or (
            self.scope.compute(node, self.outline.place.at) if node else Computed()
        )
        in_version_module = leaf(self.scope.path).strip("_") in ("version", "about") and not self.name.isupper()
        is_version = in_version_module or (self.scope.outer is None and self.name.strip("_").lower() in _VERSION_NAMES)
        return Computed(value, is_plain and not is_version, is_versioned or is_version)

    @property
    def constant(self) -> Value:
        """Its value if that is plain data, or UNKNOWN."""
        return _constant(self.computed)

    @property
    def instance_of(self) -> Class | None:
        """The program's own class, if a call of it made the value."""
        value = None if is_literal(self.outline.value or "0") else alternatives(self.computed.value)[0]
        return value.cls if isinstance(value, Instance) and value.is_exact and isinstance(value.cls, Class) else None


@dataclass(eq=False)
class Class(Definition):
    outline: ClassOutline
    scope: Scope
    """Where the class statement stands."""
    notes: dict[str, Any] = field(default_factory=dict)
    """What the models of its decorators have noted."""

    @cached_property
    def body(self) -> Scope:
        outer = self.scope
        return Scope(outer.module, self.outline.body, f"{outer.path}.{self.outline.name}", outer.file, outer.free, self)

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

    @property
    def own_mro(self) -> list[Class]:
        """Those of them that have source."""
        return [base for base in self.mro if isinstance(base, Class)]

    @property
    def metaclass(self) -> Class | None:
        """The program's own, if it has one."""
        named = (base for base in self.own_mro if "metaclass" in base.outline.keywords)
        found = (unwrap(base.scope.resolve(base.outline.keywords["metaclass"])) for base in named)
        return next((one for one in found if isinstance(one, Class)), None)

    def member(self, name: str) -> Entity | None:
        """An own or an inherited member. Those of the standard library's classes are not entities."""
        owners = [base for base in self.own_mro if base.body.named(name)]
        if len(owners) > 1:
            owners.sort(key=lambda owner: owner.only_declares(name))
        return next(filter(None, (owner.own_member(name) for owner in owners)), None) if owners else None

    def own_member(self, name: str) -> Entity | None:
        # What is declared under TYPE_CHECKING in a class is there because something generates it at run time.
        return self.body.member(name, is_for_typing=True)

    def only_declares(self, name: str) -> bool:
        """Whether a member stands only under TYPE_CHECKING, so that an inherited one is what really runs."""
        return name in self.body.bindings and next(self.body.live(name), None) is None

    def inherits(self, *short_names: str) -> bool:
        return not self._ancestor_names().isdisjoint(short_names)

    @remembered(in_a_cycle=set())
    def _ancestor_names(self) -> set[str]:
        order = self.mro
        declared = (base for ancestor in order if isinstance(ancestor, Class) for base in ancestor.bases)
        return set(map(short_name, (*order[1:], *declared)))

    @property
    def has_unseen_base(self) -> bool:
        return any(isinstance(base, Foreign) and not stdlib.find_class(base.path) for base in self.mro)

    @remembered(in_a_cycle=[])
    def _ancestors(self) -> list[Base]:
        lines = []
        for base in self.bases:
            if (name := short_name(base)) not in _EMPTY_BASES:
                lines.append(_REAL_BASES.get(name, base).mro)
        ancestors = [base for base in _linearize([*lines, [line[0] for line in lines]]) if base is not self]
        if len(ancestors) > MAX_ANCESTORS:
            message = f"`{self.outline.name}` inherits from more than {MAX_ANCESTORS} classes"
            file = self.scope.module.finder.in_tree(self.scope.file or "")
            raise SignoteError(message, "flatten its hierarchy, or `exclude` its module", file, self.outline.place.line)
        return ancestors


@dataclass(frozen=True)
class Deprecated:
    """A name that warns and then gives an object, which under its other names is not deprecated."""

    target: Entity
    message: str = field(default="", compare=False)


Entity = Foreign | Module | Function | Property | Class | Variable | Deprecated
Base = Class | Foreign

UNKNOWN_BASE = Foreign("unknown")
NAMED_TUPLES = ("typing.NamedTuple", "collections.namedtuple")
_EMPTY_BASES = {"builtins.object", "typing.Generic", "typing.Protocol", "abc.ABC"}
_REAL_BASES = {**dict.fromkeys(NAMED_TUPLES, Foreign("builtins.tuple")), "typing.TypedDict": Foreign("builtins.dict")}
_VERSION_NAMES = {"version", "version_info", "version_tuple", "full_version", "short_version", "release"}
_MAY_DEFINE = (ast.Call, ast.Subscript, ast.IfExp, ast.BoolOp, ast.Attribute, ast.Lambda)
_MAX_ALIASES = 10
MAX_ANCESTORS = 200
"""Each class lists all its ancestors, so the work on a chain of them grows with the square of its length."""


class Scope:
    """The names of one module or class body. `at` is a statement's number, and means the moment just before it."""

    def __init__(
        self,
        module: Module,
        body: Body,
        path: str,
        file: str | None,
        outer: Scope | None = None,
        owner: Class | None = None,
    ) -> None:
        self.module = module
        self.program = module.program
        self.body = body
        self.path = path
        self.file = file
        self.outer = outer
        self.owner = owner
        """The class whose body this is."""
        self.has_unseen_names = False
        """Its effects bind names that could not be worked out."""
        self._bindings: dict[str, list[Binding]] | None = None
        self._conditions: dict[int, bool | None] = {}
        self._entities: dict[tuple[str, int], Entity] = {}
        self._resolving: set[tuple[str, int]] = set()

    @property
    def free(self) -> Scope:
        """Where the functions that are defined here find their names. They do not see a class's."""
        return self.outer if self.owner and self.outer else self

    @property
    def bindings(self) -> dict[str, list[Binding]]:
        """Those of its statements, and those that its effects make."""
        return self._bindings if self._bindings is not None else self.prepare()

    def named(self, name: str) -> list[Binding]:
        """Its own bindings of a name. That there are none is recorded, since an edit may add one."""
        if (found := self.bindings.get(name)) is None:
            self.record(name)
        return found or []

    def record(self, name: str = "*") -> None:
        if not name.startswith("__"):
            self.program.evaluated.add(name_key(self.path, name))

    def prepare(self) -> dict[str, list[Binding]]:
        """Runs its effects, after those of the module or the package around it."""
        if self._bindings is None:
            above = None if self.outer or "." not in self.path else self.program.module(parent(self.path))
            if around := self.outer or (above and above.scope):
                around.prepare()
        if self._bindings is None:
            self._bindings = dict(self.body.bindings)
            self.program.evaluator.prepare(self)
            for module in self.module.patches if self is self.module.scope else ():
                module.scope.prepare()
            if self.body.effects:  # They may have asked questions whose answers they then changed.
                forget(self)
        return self._bindings

    @remembered()
    def apply_decorators(self) -> None:
        """Other modules' decorators wait until a definition is needed. But one may bind a name, or export it."""
        for name, (*_, last) in list(self.bindings.items()):
            is_decorated = isinstance(last, FunctionOutline | ClassOutline) and last.decorators
            if is_decorated and isinstance(found := self.member(name), Class):
                found.body.prepare()

    def bind(self, name: str, value: Value, place: Place) -> None:
        """Records what an effect does: it gives a name a value or, with ABSENT, deletes it."""
        binding = Deletion(place) if value is ABSENT else Assignment(place, UNKNOWN_VALUE)
        others = [b for b in self.bindings.get(name, ()) if b.place.at != place.at]
        self.bindings[name] = sorted([*others, binding], key=lambda one: one.place.at)
        if isinstance(binding, Assignment):
            made = self.program.evaluator.entity(value)
            self._entities[name, place.at] = self._as_member(name, made) or self.holding(name, value, place)

    def holding(self, name: str, value: Value, place: Place | None = None) -> Variable:
        """A variable for a value that code has made, and that no assignment spells out."""
        return Variable(name, Assignment(place or Place(0, 1), UNKNOWN_VALUE), self, given=Computed(value, True))

    def resolve(self, expression: str | ast.expr | None, at: int = END) -> Entity | None:
        """What an expression stands for. None for data that has no name."""
        match node := parse_expression(expression) if isinstance(expression, str) else expression:
            case ast.Name(name):
                self.program.evaluated.add(name)
                return self.look_up(name, at) or Foreign(f"builtins.{name}", self._is_dangling(name, at))
            case ast.Attribute(inner, name) if dotted_name(node):
                self.program.evaluated.add(name)
                match owner := unwrap(self.resolve(inner, at)):
                    case Foreign(path, is_missing):
                        return Foreign(f"{path}.{name}", is_missing)
                    case Module():
                        return owner.attribute(name)
                    case Class() if getattr(member := owner.member(name), "receiver", None) != "class":
                        return member
                    case None:
                        return None
        return self.program.evaluator.entity(self.compute(node, at).value) if isinstance(node, _MAY_DEFINE) else None

    def compute(self, node: ast.expr, at: int = END) -> Computed:
        if isinstance(node, ast.Constant):
            return Computed(node.value, True)
        return self.program.evaluator.compute(node, self, at)

    def constant(self, expression: str | ast.expr | None, at: int = END) -> Value:
        """An expression's value if it is plain data, or UNKNOWN."""
        node = parse_expression(expression) if isinstance(expression, str) else expression
        return UNKNOWN if node is None else _constant(self.compute(node, at))

    def look_up(self, name: str, at: int = END) -> Entity | None:
        """A name as code in this scope would find it."""
        found = self.member(name, at, is_for_typing=True)
        if found is None and self.outer:
            return self.outer.look_up(name, at)
        if found is None and not name.startswith("__"):  # importing a submodule binds it in its package
            found = self.module.submodule(name)
        if found is None and at != END and self.file and self.file.endswith(".pyi"):
            found = self.member(name, is_for_typing=True)  # a stub may use a name before it declares it
        return found

    def member(self, name: str, at: int = END, *, is_for_typing: bool = False) -> Entity | None:
        """What this very scope has under a name."""
        bindings = self.with_stars(name) if self.body.stars else self.named(name)
        if not bindings:
            return None
        if len(bindings) == 1 and not bindings[0].place.guards:
            return self.bound_by(name, bindings[0]) if bindings[0].place.at < at else None
        found = self._choose(name, self.live(name, at))
        return self._choose(name, self.for_typing(name, at)) if found is None and is_for_typing else found

    def live(self, name: str, at: int = END) -> Iterator[Binding]:
        """The bindings that may be in force: the last that surely ran, and then any that may have run since."""
        possible: list[Binding] = []
        for binding in reversed(self.with_stars(name)):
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

    def for_typing(self, name: str, at: int = END) -> list[Binding]:
        """The bindings that only a type checker sees. One under more conditions is a fallback, and comes later."""
        found = [b for b in self.with_stars(name) if b.place.at < at and self.fate(b.place) == "typing only"]
        return sorted(found, key=lambda binding: (len(binding.place.guards), -binding.place.at))

    def names(self, at: int = END, *, is_for_typing: bool = False) -> set[str]:
        every = {*self.bindings, *(name for star in self.body.stars for name in self._star_names(star))}
        plain = (name for name in every if "." not in name)
        return {name for name in plain if any(self.live(name, at)) or (is_for_typing and self.for_typing(name, at))}

    def own_names(self, at: int = END) -> list[str]:
        """`dir()`, less what it imports from other distributions: `sys` gets into such a list by accident."""
        self.record()
        lasts = ((name, next(self.live(name, at))) for name in sorted(self.names(at)))
        return [name for name, last in lasts if not isinstance(last, Import) or self.program.is_own(last.module)]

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
                if module.makes_names and "__all__" not in module.scope.bindings:
                    found.add("opaque")
            else:
                found.add("missing" if self.program.is_missing(star.module) else "opaque")
        return found

    def line_at(self, at: int) -> int:
        """The line of the statement that binds a name at this moment."""
        return self._lines.get(at, 1)

    @cached_property
    def _lines(self) -> dict[int, int]:
        statements = (*self.body.effects, *(b for bindings in self.body.bindings.values() for b in bindings))
        return {statement.place.at: statement.place.line for statement in statements}

    def _is_dangling(self, name: str, at: int) -> bool:
        """Whether a name that leads nowhere is imported, from a module that lacks it."""
        binding = next(self.live(name, at), None)
        if not isinstance(binding, Import):
            return binding is None and self.outer is not None and self.outer._is_dangling(name, at)
        source = self.program.module(binding.module)
        is_package = source is not None and source.location.folder is not None
        return not is_package or self.program.is_missing(f"{binding.module}.{binding.name}")

    def with_stars(self, name: str) -> list[Binding]:
        """Its bindings of a name, and the star imports that bring it."""
        bindings = self.named(name)
        stars = self.body.stars and [star for star in self.body.stars if name in self._star_names(star)]
        return sorted([*bindings, *stars], key=lambda binding: binding.place.at) if stars else bindings

    def _star_names(self, star: Import) -> set[str]:
        module = self.program.module(star.module)
        return self.program.evaluator.star_names(module) if module and self.fate(star.place) != "never runs" else set()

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
        rivals = tuple(one for one in vague if isinstance(one, Foreign) or one.outline.value is not None)
        if len(rivals) > 1 and isinstance(first := vague[0], Variable):
            # It is kept beside the certain one, which code just after that still sees.
            key = (name, -sum(one.outline.place.at for one in rivals if isinstance(one, Variable)))
            return self._entities.setdefault(key, replace(first, rivals=rivals))
        return vague[0] if vague else None

    def bound_by(self, name: str, binding: Binding) -> Entity | None:
        """What one statement binds to a name."""
        key = (name, binding.place.at)
        if known := self._entities.get(key):
            return known
        if key not in self._resolving:
            self._resolving.add(key)
            if entity := self._evaluate(binding, name):
                self._entities[key] = entity
            self._resolving.remove(key)
        return self._entities.get(key)

    def _evaluate(self, binding: Binding, name: str) -> Entity | None:
        match binding:
            case Import(_, module, imported):
                is_star = imported is None and any(binding is star for star in self.body.stars)
                self.program.evaluated.update([imported] if imported and imported != name else ())
                is_for_typing = self.file != self.module.location.code or self.fate(binding.place) == "typing only"
                return self.program.imported(module, name if is_star else imported, is_for_typing=is_for_typing)
            case FunctionOutline():
                return self.program.evaluator.define(binding, self)
            case ClassOutline():
                return self.program.evaluator.define_class(binding, self)
            case Assignment():
                return self._assigned(binding, name)
        return None

    def _assigned(self, assignment: Assignment, name: str) -> Entity:
        text, at = assignment.value, assignment.place.at
        node = parse_expression(text) if text and not is_literal(text) else None  # saves parsing a large table
        variable = Variable(name, assignment, self)
        if node and dotted_name(node):
            entity = self.resolve(node, at)
        else:
            entity = self.program.evaluator.entity(variable.computed.value) if isinstance(node, _MAY_DEFINE) else None
        if entity:
            return variable if isinstance(entity, Variable) else self._as_member(name, entity) or entity
        if isinstance(node, ast.Attribute) and isinstance(owner := self.resolve(node.value, at), Module):
            return Foreign(f"{owner.name}.{node.attr}", is_missing=not node.attr.startswith("__"))
        # `Point = with_slots(Point)` leaves the class as it was.
        while isinstance(node, ast.Call) and node.args:
            node = node.args[0]
        earlier = self.member(name, at) if isinstance(node, ast.Name) and node.id == name else None
        return earlier if isinstance(earlier, Class) else variable

    def _as_member(self, name: str, entity: Entity | None) -> Entity | None:
        """A function from outside a class has to know the class, if what it does with `self` matters."""
        if self.owner and isinstance(entity, Function) and not entity.scope.owner and entity.receiver == "instance":
            matters = name == "__init__" or any(parameter.is_variadic for parameter in entity.outline.parameters)
            return replace(entity, holder=self.owner) if matters else entity
        return entity

    def _holds(self, guard: Guard) -> bool | None:
        if guard.test is None:
            return None
        if guard.at not in self._conditions:
            self._conditions[guard.at] = None  # what it is if a circular import asks again
            if (node := parse_expression(guard.test)) and not (test := self.compute(node, guard.at)).is_versioned:
                self._conditions[guard.at] = truth(test.value)
        outcome = self._conditions[guard.at]
        return None if outcome is None else outcome == guard.holds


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


def _constant(computed: Computed) -> Value:
    return computed.value if computed.is_plain and is_constant(computed.value) else UNKNOWN


def _is_stand_in(entity: Entity) -> bool:
    """Whether it is bound under a condition only to raise an error, in place of what needs another package."""
    if not isinstance(entity, Function | Class) or not entity.outline.place.guards:
        return False
    if isinstance(entity, Function):
        return entity.outline.only_raises
    members = [binding for bindings in entity.outline.body.bindings.values() for binding in bindings]
    return bool(members) and all(isinstance(member, FunctionOutline) and member.only_raises for member in members)


def _bases(node: ast.expr, scope: Scope, at: int, aliases_followed: int = 0) -> list[Base]:
    """The classes that one expression among a class's bases stands for."""
    if isinstance(node, ast.Subscript):
        return _bases(node.value, scope, at, aliases_followed)
    if isinstance(node, ast.Starred) and isinstance(listed := scope.compute(node.value, at).value, list | tuple):
        return [base if isinstance(base, Class | Foreign) else UNKNOWN_BASE for base in listed]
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

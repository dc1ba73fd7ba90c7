"""What callers' code defines and what it does, as data. A use is one thing that a line does, with its guard."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from signote._internal.callers.facts import as_truth, surest
from signote._internal.callers.values import CallArguments, Fact, Reached, merged
from signote._internal.python.values import ABSENT, Unknown, Value, alternatives, truth

CATCH_ALL = frozenset(("BaseException", "Exception"))


@dataclass(eq=False, kw_only=True)
class OwnScope(Unknown):
    """The names of a module, a class body or a function, as far as the walk has come."""

    name: str
    outer: OwnScope | None = None
    names: dict[str, Value] = field(default_factory=dict)
    setters: dict[str, list[OwnFunction]] = field(default_factory=dict)
    """The functions that set a name through `global` or `nonlocal`, or a `.name` through `self`."""


@dataclass(eq=False, kw_only=True)
class OwnCode(OwnScope):
    """What runs as one: a module's top level, or a function's body."""

    walk: Callable[[], None] | None = None
    """Fills in the rest, when that is first needed."""
    uses: list[Use] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class OwnModule(OwnCode):
    root: str
    """The folder that its name starts from."""
    file: str | None
    folder: str | None
    """If it is a package."""
    requires_python: str | None = None
    postpones_annotations: bool = False
    functions: list[OwnFunction] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class OwnClass(OwnScope):
    bases: list[tuple[Value, int]]
    """Each with its line."""
    decorators: Sequence[Value]
    lineage: list[Value] = field(default_factory=list)
    """Itself and its bases, in the order in which a member is looked for."""
    fields: set[str] = field(default_factory=set)
    """The names that its body annotates."""


@dataclass(eq=False, kw_only=True)
class OwnFunction(OwnCode):
    outer: OwnScope
    module: OwnModule
    guard: LineGuard
    """That of its definition."""
    line: int
    arguments: ast.arguments
    returns: ast.expr | None
    cls: OwnClass | None
    decorators: Mapping[str, Value]
    """Each by its last name."""
    is_async: bool
    never_returns: bool
    outcomes: dict[str, list[tuple[LineGuard, Value]]] = field(default_factory=dict)
    """What it may `return` and `yield`, under those words, and what it gives to each name of which it is a setter."""

    @property
    def kind(self) -> Literal["function", "method", "classmethod", "property"]:
        if self.cls is None or "staticmethod" in self.decorators:
            return "function"
        if "classmethod" in self.decorators or self.name in ("__class_getitem__", "__init_subclass__", "__new__"):
            return "classmethod"
        return "property" if self.decorators.keys() & {"property", "cached_property"} else "method"

    @property
    def is_private(self) -> bool:
        return self.name.startswith("_") and not self.name.endswith("__")


@dataclass(frozen=True)
class Object(Unknown):
    """An instance of one of the callers' own classes, or what `super()` gives for a receiver."""

    cls: OwnClass
    receiver: Value = ABSENT


@dataclass(frozen=True)
class Method(Unknown):
    function: OwnFunction


@dataclass(eq=False)
class OwnPartial(Unknown):
    callee: Value
    arguments: CallArguments


@dataclass(eq=False)
class Alias(Unknown):
    """A type such as `Optional[Client]`. Its names are looked up when something is annotated with it."""

    node: ast.expr
    scope: OwnScope


class Runs(IntEnum):
    """Whether some code runs with the new release."""

    NEVER = 0
    """Nor with any other."""
    NO = 1
    PERHAPS = 2
    """It depends on a test of the version that could not be worked out."""
    YES = 3


class Attempt(NamedTuple):
    """A `try` statement, or a `with` that swallows errors."""

    errors: frozenset[str]
    """Those that its handlers cope with."""
    is_probe: bool
    """It is short, or only imports. A longer one is there for mishaps, and not to find out what a library has."""

    def catches(self, error: str | None) -> bool:
        fitting = {error, "ImportError" if error == "ModuleNotFoundError" else error}
        return error is not None and not self.errors.isdisjoint(fitting | CATCH_ALL if self.is_probe else fitting)


class LineGuard(Struct, frozen=True):
    """What is known where a line stands."""

    owner: OwnModule | OwnFunction
    runs: Runs = Runs.YES
    """By the tests on the way that were worked out."""
    doubts: tuple[tuple[Fact, bool], ...] = ()
    """Those that could not be, each with how it has to come out."""
    attempts: tuple[Attempt, ...] = ()
    assumed: Mapping[str, Value] = {}
    """What `isinstance` has told of variables, and the variables of a comprehension."""
    is_fallback: bool = False
    """It is in a handler that is there for what a library lacks."""

    def after(self, test: Value, holds: bool) -> LineGuard:
        if not isinstance(test := as_truth(test), Fact) or (outcome := truth(test.value)) is holds:
            return self
        if outcome is not None:
            return self.at_most(Runs.NEVER if test.basis == "target" else Runs.NO)
        return structs.replace(self, doubts=(*self.doubts, (test, holds)))

    @property
    def is_sure(self) -> bool:
        """Whether nothing that is known to depend on the release keeps the line from running."""
        return self.runs == Runs.YES and all(fact.asked or fact.basis == "target" for fact, _ in self.doubts)

    def at_most(self, runs: Runs) -> LineGuard:
        return self if self.runs <= runs else structs.replace(self, runs=runs)

    def assuming(self, names: Mapping[str, Value]) -> LineGuard:
        return structs.replace(self, assumed={**self.assumed, **names}) if names else self

    def forgetting(self, names: set[str]) -> LineGuard:
        kept = {name: value for name, value in self.assumed.items() if name not in names}
        return self if len(kept) == len(self.assumed) else structs.replace(self, assumed=kept)

    def chosen(self, ways: Sequence[tuple[LineGuard, Value]]) -> Value:
        """What the ways from here give that the new release may take. A flag that the release decides is a fact."""
        taken = [(guard, value) for guard, value in ways if guard.runs >= self.runs]
        value = merged(value for _, value in taken or ways)
        if not (taken and all(isinstance(one, int | None) for one in alternatives(value))):
            return value
        doubt = surest(fact for guard, _ in taken for fact, _ in guard.doubts[len(self.doubts) :])
        is_decided = any(guard.runs == Runs.NO < self.runs for guard, _ in ways)
        return Fact(value) if is_decided else replace(doubt, value=value) if doubt else value


class Called(NamedTuple):
    callee: Value
    arguments: CallArguments


class Stored(NamedTuple):
    owner: Value
    name: str


class Untyped(NamedTuple):
    """A member of an object whose type is unknown."""

    name: str
    arguments: CallArguments | None


class Use(Struct):
    what: Reached | Called | Stored | Untyped | OwnClass | OwnModule | OwnFunction
    """A class is defined here. A module or a function is referred to."""
    guard: LineGuard
    line: int

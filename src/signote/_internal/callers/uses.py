"""What callers' code does, as data that holds for any library and any release.

A term says how the code gets at something: `Call(Attribute(Imported("httpx"), "Client"), …)`. A use is a term that
Python evaluates, with its line and its guard. A guard says on what it depends whether that line runs.
"""

from __future__ import annotations

import ast
import builtins
from dataclasses import dataclass, field
from typing import Any, Literal

Protocol = Literal["__getitem__", "__iter__", "__aiter__", "__enter__", "__aenter__", "__await__", "__len__"]


@dataclass(frozen=True)
class Varying:
    """A constant for each round of a comprehension, or for each Python. Operations apply to all of them."""

    values: tuple[Any, ...]


@dataclass(eq=False, slots=True)
class Constant:
    value: Any


@dataclass(eq=False, slots=True)
class Imported:
    path: str
    importer: OwnModule | None = None
    level: int = 0
    """The dots of a relative import."""


@dataclass(eq=False, slots=True)
class Attribute:
    owner: Term
    name: str
    purpose: Literal["read", "call", "import", "patch"] = "read"


@dataclass(eq=False, slots=True)
class Starred:
    """A name that `from module import *` may have brought."""

    module: Term
    name: str
    otherwise: Term


@dataclass(eq=False, slots=True)
class Argument:
    term: Term
    line: int
    keyword: str | None = None
    stars: int = 0


@dataclass(eq=False, slots=True)
class Call:
    callee: Term
    arguments: tuple[Argument, ...]
    line: int
    scope: OwnScope
    is_awaited: bool | None = False
    """None if its result goes to something that may await it."""


@dataclass(eq=False, slots=True)
class Element:
    """What a subscript, a loop, `with` or `await` takes from an object."""

    owner: Term
    protocol: Protocol
    key: Term = None
    alias: Annotation | None = None
    """What a subscript says if it turns out to be a type, such as `Optional[Client]`."""


@dataclass(eq=False, slots=True)
class Operation:
    operator: type[ast.AST]
    """Also `ast.Tuple` and `ast.List` for a display, `ast.Slice`, and `ast.JoinedStr`."""
    operands: tuple[Term, ...]


@dataclass(eq=False, slots=True)
class Comprehension:
    item: Term
    tests: tuple[Term, ...] = ()
    is_mapping: bool = False


@dataclass(eq=False, slots=True)
class Dictionary:
    """A dict after one change: a method's call, or `lend` for its being handed to other code. It starts empty."""

    before: Term = None
    change: str = "new"
    arguments: tuple[Argument, ...] = ()


@dataclass(eq=False, slots=True)
class Annotation:
    """An object of the type that an annotation states. Its names are looked up when all of them are defined."""

    node: ast.expr | None
    scope: OwnScope
    assigned: Term = None


@dataclass(eq=False, slots=True)
class InstanceOf:
    classes: Term
    is_exact: bool = False


@dataclass(eq=False, slots=True)
class OwnParameter:
    function: OwnFunction
    name: str
    annotation: Annotation


@dataclass(eq=False, slots=True)
class Decorated:
    target: Term
    call: Call


@dataclass(eq=False, slots=True)
class Way:
    """One way through a statement or a function, with what it gives."""

    term: Term = None
    entry: LineGuard | None = None
    """Its condition is the one for taking this way."""
    end: LineGuard | None = None


@dataclass(eq=False, slots=True)
class Choice:
    """One of several. As a condition: that the way which is taken comes to its end."""

    ways: list[Way] = field(default_factory=list)
    attempt: Attempt | None = None
    """The `try` statement whose ways they are."""


@dataclass(eq=False, slots=True)
class Store:
    owner: Term
    name: str


@dataclass(eq=False, slots=True)
class Unpacking:
    value: Term
    count: int


@dataclass(eq=False)
class OwnScope:
    """The names of a module, a class body or a function, as far as the walk has come."""

    module: OwnModule | None = None
    outer: OwnScope | None = None
    function: OwnFunction | None = None
    names: dict[str, Term] = field(default_factory=dict)
    shared: dict[str, Choice] = field(default_factory=dict)
    """What other functions give to its names, through `global` and `nonlocal`."""
    stars: list[Term] = field(default_factory=list)

    def look_up(self, name: str) -> Term:
        if name in self.shared:
            return Choice([Way(self.names.get(name, NONE)), Way(self.shared[name])])
        if name in self.names:
            return self.names[name]
        if self.outer:
            return self.outer.look_up(name)
        found: Term = BUILTINS.get(name)
        for module in self.stars:
            found = Starred(module, name, found)
        return found


@dataclass(eq=False)
class OwnModule:
    name: str
    root: str
    """The folder that its name starts from."""
    file: str | None
    folder: str | None
    """If it is a package."""
    scope: OwnScope = field(default_factory=OwnScope)
    uses: list[Use] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.scope.module = self


@dataclass(eq=False)
class OwnClass:
    node: ast.ClassDef
    bases: tuple[Term, ...]
    decorators: tuple[Term, ...]
    scope: OwnScope
    stores: dict[str, Choice] = field(default_factory=dict)
    """What its methods set on `self`."""


@dataclass(eq=False)
class OwnFunction:
    name: str
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    module: OwnModule
    returns: Annotation
    kind: Literal["function", "method", "classmethod", "property"] = "function"
    cls: OwnClass | None = None
    decorators: tuple[Term, ...] = ()
    parameters: dict[str, Term] = field(default_factory=dict)
    results: Choice = field(default_factory=Choice)
    yields: Choice = field(default_factory=Choice)
    forwards: list[Use] = field(default_factory=list)
    """Its calls with a `*` or a `**`."""
    never_returns: bool = False

    @property
    def receiver(self) -> Term:
        """Its `self` or its `cls`."""
        return next(iter(self.parameters.values()), None) if self.kind != "function" else None


Term = (
    Constant
    | Imported
    | Attribute
    | Starred
    | Call
    | Element
    | Operation
    | Comprehension
    | Dictionary
    | Annotation
    | InstanceOf
    | OwnParameter
    | Decorated
    | Choice
    | Store
    | Unpacking
    | OwnClass
    | OwnFunction
    | None
)
"""None stands for anything at all."""

NONE = Constant(None)
BUILTINS = {name: Imported(f"builtins.{name}") for name in dir(builtins)}


@dataclass(eq=False, slots=True)
class Test:
    term: Term
    holds: bool


@dataclass(eq=False, slots=True)
class Handler:
    errors: Term
    gives_up: bool = False
    """It can only end by raising an error, or by ending the program."""
    last: Term = None
    """The call that it ends with, which may do the same."""


@dataclass(eq=False, slots=True)
class Attempt:
    """A `try` statement, or a `with` that swallows errors."""

    handlers: list[Handler]
    is_probe: bool
    """It is short, or only imports. A longer one is there for mishaps, and not to find out what a library has."""
    only_imports: bool = False
    uses: list[Use] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Survived:
    """None of these uses raised an error that a handler of the attempt takes."""

    attempt: Attempt
    uses: list[Use]


@dataclass(eq=False, slots=True)
class Caught:
    """The handler was entered."""

    attempt: Attempt
    handler: Handler


@dataclass(eq=False, slots=True)
class Inspected:
    """Something evaluates the annotations that Python has left alone."""

    definition: OwnClass | OwnFunction


@dataclass(eq=False, slots=True)
class LineGuard:
    """One condition, after all those of `outer`."""

    outer: LineGuard | None
    condition: Test | Choice | Survived | Caught | Inspected | None
    owner: OwnModule | OwnFunction
    """The code that runs as one: a module's top level, or a function's body."""
    attempts: tuple[Attempt, ...] = ()


@dataclass(eq=False, slots=True)
class Use:
    term: Term
    guard: LineGuard
    line: int


def dotted(term: Term) -> str:
    """The path that the code imports something by, such as `sys.exit`. It starts with a dot where that is not known."""
    match term:
        case Imported(path):
            return path
        case Attribute(owner, name):
            return f"{dotted(owner)}.{name}"
        case Starred(otherwise=inner) | Call(inner):
            return dotted(inner)
    return ""

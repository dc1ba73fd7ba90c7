"""What an expression in callers' code is known to stand for. None stands for anything at all."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from signote._internal.python.expressions import last_name
from signote._internal.python.outline.bodies import Def
from signote._internal.python.program import Class, Entity, unwrap
from signote._internal.python.values import UNKNOWN

HolderKind = Literal["collection", "mapping", "awaitable", "context", "callable"]


@dataclass(frozen=True)
class Offered:
    """A module, class or function of the library's, as each release has it."""

    old: Entity | None
    new: Entity | None
    path: str = field(compare=False)
    receiver: Value = field(default=None, compare=False)
    """The instance or the class that it was reached through."""

    @property
    def is_class(self) -> bool:
        return isinstance(unwrap(self.old or self.new), Class)


@dataclass(frozen=True)
class Starred:
    """A name that `from module import *` brings in either release. It is looked up where it is used."""

    module: Offered


class Later:
    """What is only worked out when it is used, since it may not be defined yet: an annotation, or an import for one."""

    def __init__(self, work_out: Callable[[], Value]) -> None:
        self._work_out: Callable[[], Value] | None = work_out
        self._value: Value = None

    @property
    def value(self) -> Value:
        if work_out := self._work_out:
            self._work_out = None  # If it leads back to itself, it is unknown.
            self._value = work_out()
        return self._value


@dataclass(frozen=True)
class Guess:
    """A method of an object of unknown type: the library's methods of that name that have changed."""

    methods: tuple[Offered, ...]


@dataclass(frozen=True)
class Instance:
    cls: Offered | OwnClass
    is_exact: bool = field(default=False, compare=False)
    """It was made by calling the class. Otherwise it may be a subclass's."""


@dataclass(frozen=True)
class Outside:
    """A name from the standard library or from another package."""

    path: str


@dataclass(frozen=True)
class Plain:
    """An object that is not the library's. `value` is set for a literal."""

    value: Any = UNKNOWN


@dataclass(frozen=True)
class Fact:
    """Data that depends on which release is installed, as it is with the new one. It may be UNKNOWN."""

    value: Any = UNKNOWN


@dataclass(frozen=True)
class Holder:
    """A collection, a mapping, an awaitable, a context manager or a callable, with what it gives."""

    kind: HolderKind
    item: Value = None
    row: tuple[Value, ...] | None = None
    """For a tuple: each of its items."""


@dataclass(frozen=True)
class Keywords:
    """A dict that may be spread into a call."""

    names: Mapping[str, bool] = field(default_factory=dict)
    """Each key, with whether it is surely there."""
    item: Value = None
    taken: frozenset[str] | None = None
    """If it is the function's own `**kwargs`: the keys that were taken out."""
    is_intact: bool = True
    """No code that is not followed has had its hands on it."""


@dataclass(frozen=True)
class Argument:
    line: int
    value: Value = None
    is_certain: bool = True


@dataclass(frozen=True)
class Call:
    line: int
    positional: tuple[Argument, ...] = ()
    keywords: Mapping[str, Argument] = field(default_factory=dict)
    has_more_positional: bool = False
    has_more_keywords: bool = False
    passes_args: bool = False
    """Its last positional arguments are the `*args` of the function that it stands in."""
    passes_kwargs: Keywords | None = None
    is_awaited: bool | None = False
    """None if its result is handed to something that may await it."""


@dataclass(frozen=True)
class Partial:
    callee: Value
    call: Call


@dataclass(frozen=True)
class Super:
    cls: OwnClass
    receiver: Value


@dataclass(frozen=True)
class Method:
    function: OwnFunction
    receiver: Value


@dataclass(eq=False)
class Namespace:
    """The names of a module, a class body or a function, at one point in its code."""

    outer: Namespace | None = None
    names: dict[str, Value] = field(default_factory=dict)
    is_passing: bool = False
    """It lasts for a part of an expression, such as a comprehension."""
    setters: dict[str, list[OwnFunction]] = field(default_factory=dict)
    """The functions that set each name: a module's through `global`, and a class's on `self`."""

    def set_elsewhere(self, name: str) -> list[Value]:
        return [value for setter in self.setters.get(name, ()) for value in setter.summary().attributes.get(name, ())]


@dataclass(eq=False)
class OwnModule:
    name: str
    root: str
    """The folder that its name starts from."""
    file: str | None
    folder: str | None
    """If it is a package."""
    namespace: Namespace = field(default_factory=Namespace)
    is_started: bool = False


@dataclass(eq=False)
class OwnClass:
    node: ast.ClassDef
    bases: list[Value]
    namespace: Namespace
    is_put_to_use: bool = False
    """The code itself instantiates it, or inherits from it."""

    @cached_property
    def lineage(self) -> list[Value]:
        """Itself and its bases, in the order in which a member is looked for. A shared base comes after its heirs."""
        lines = [above for base in self.bases for above in (base.lineage if isinstance(base, OwnClass) else [base])]
        return [self, *(base for index, base in enumerate(lines) if base is None or base not in lines[index + 1 :])]


@dataclass
class Summary:
    """What a function does, as far as its callers need to know."""

    results: list[Value] = field(default_factory=list)
    muted_results: list[Value] = field(default_factory=list)
    """What it returns with other releases."""
    attributes: dict[str, list[Value]] = field(default_factory=dict)
    """What it sets on `self`, or through `global`."""
    forwards: list[Partial] = field(default_factory=list)
    """The calls to which it hands its `*args` or `**kwargs`."""


@dataclass(eq=False)
class OwnFunction:
    node: Def
    kind: Literal["function", "method", "classmethod", "property"]
    returns: Later
    """What its annotation says."""
    summary: Callable[[], Summary] = Summary

    def is_decorated(self, ending: str) -> bool:
        return any(last_name(decorator).endswith(ending) for decorator in self.node.decorator_list)


@dataclass(frozen=True)
class Marker:
    name: str


GONE = Marker("what was reported as gone")
"""All that is made of it is gone too, and is not reported again."""
OWN_ARGS = Marker("the function's own *args")

Value = (
    Offered
    | Starred
    | Later
    | Guess
    | Instance
    | Outside
    | Plain
    | Fact
    | Holder
    | Keywords
    | Partial
    | Super
    | Method
    | OwnModule
    | OwnClass
    | OwnFunction
    | Marker
    | None
)


def join(values: Iterable[Value]) -> Value:
    """What is known of something that may be any of these. Code does not go on to use a `None`, so that yields."""
    first, *others = list(values) or [None]
    for other in others:
        first = _either(first, other)
    return first


def instance_of(cls: Value) -> Instance | None:
    return Instance(cls) if isinstance(cls, OwnClass) or (isinstance(cls, Offered) and cls.is_class) else None


def row_of(items: Sequence[Value]) -> Holder:
    return Holder("collection", join(items), tuple(items))


def item_at(value: Value, index: Any) -> Value:
    row = value.row if isinstance(value, Holder) else None
    return row[index] if row and isinstance(index, int) and 0 <= index < len(row) else item_of(value, "collection")


def item_of(value: Value, *kinds: HolderKind) -> Value:
    """What a holder of one of these kinds gives."""
    if isinstance(value, Keywords) and "mapping" in kinds:
        return value.item
    return value.item if isinstance(value, Holder) and value.kind in kinds else None


def text_of(value: Value) -> str | None:
    return value.value if isinstance(value, Plain | Fact) and isinstance(value.value, str) else None


def _either(one: Value, other: Value) -> Value:
    match one, other:
        case Instance(), Instance() if one == other:
            return other if one.is_exact else one
        case _ if one is other or one == other:
            return one
        case (Fact(), Fact() | Plain()) | (Plain(), Fact()):
            return Fact()
        case (Plain(None) | Marker(), kept) | (kept, Plain(None) | Marker()) if OWN_ARGS not in (one, other):
            return kept
        case Keywords(), Keywords():
            names = {
                name: one.names.get(name, False) and other.names.get(name, False) for name in {*one.names, *other.names}
            }
            taken = None if one.taken is None or other.taken is None else one.taken | other.taken
            return Keywords(names, _either(one.item, other.item), taken, one.is_intact and other.is_intact)
        case Holder(), Holder() if one.kind == other.kind:
            is_alike = one.row and other.row and len(one.row) == len(other.row)
            row = tuple(map(_either, one.row or (), other.row or ())) if is_alike else None
            return Holder(one.kind, _either(one.item, other.item), row)
        case (Plain() | Holder() | Keywords(), Plain() | Holder() | Keywords()):
            return Plain()
    return None

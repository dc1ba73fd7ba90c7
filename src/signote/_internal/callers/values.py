"""What a term of callers' code stands for, given two releases. None stands for anything at all."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from signote._internal.callers.findings import AffectedUse
from signote._internal.callers.uses import OwnClass, OwnFunction, OwnModule
from signote._internal.python import program, values
from signote._internal.python.values import UNKNOWN, Foreign

ContainerKind = Literal["collection", "mapping", "awaitable", "context", "callable"]
_MAX_ALTERNATIVES = 6


@dataclass(frozen=True, eq=False)
class Paired:
    """A library's module, class, function or instance, as the evaluator sees it in each release."""

    old: values.Value
    new: values.Value
    owner: Paired | None = None
    name: str = ""
    """What the code calls it in its owner. An instance has its class's."""
    is_exact: bool = False
    """It was made by calling its class. Otherwise an instance may be a subclass's.

    For a class: it stands for its constructor alone, as `super().__init__` does.
    """

    @property
    def either(self) -> values.Value:
        return self.new if isinstance(self.old, values.Unknown | values.Absent) else self.old

    @property
    def is_class(self) -> bool:
        return isinstance(self.either, program.Class)

    @property
    def is_instance(self) -> bool:
        return isinstance(self.either, values.Instance)

    @property
    def cls(self) -> Paired:
        """An instance's class. Anything else stays as it is."""
        old, new = (side.cls if isinstance(side, values.Instance) else side for side in (self.old, self.new))
        return Paired(old, new, self.owner, self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Paired) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[bool, int, int]:
        return self.is_instance, id(self.cls.old), id(self.cls.new)


@dataclass(frozen=True)
class Object:
    """An instance of one of the callers' own classes."""

    cls: OwnClass


@dataclass(frozen=True)
class Method:
    function: OwnFunction


@dataclass(frozen=True)
class OwnSuper:
    cls: OwnClass
    receiver: Value


@dataclass(frozen=True)
class Plain:
    """An object that is no library's. `value` is set for a constant."""

    value: Any = UNKNOWN


@dataclass(frozen=True)
class Fact:
    """Data that depends on which release is installed, as it is with the new one."""

    value: Any = UNKNOWN
    is_probe: bool = False
    """It comes from asking what is there, and not from a version."""


@dataclass(frozen=True)
class Container:
    kind: ContainerKind
    item: Value = None
    row: tuple[Value, ...] | None = None
    """For a tuple: each of its items."""
    is_list: bool = False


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
class PassedValue:
    line: int
    value: Value = None
    is_certain: bool = True


@dataclass(frozen=True)
class CallArguments:
    line: int
    positional: tuple[PassedValue, ...] = ()
    keywords: Mapping[str, PassedValue] = field(default_factory=dict)
    has_more_positional: bool = False
    has_more_keywords: bool = False
    passes_args: bool = False
    """Its last positional arguments are the `*args` of the function that it stands in."""
    passes_kwargs: Keywords | None = None
    is_awaited: bool | None = False


@dataclass(frozen=True)
class OwnPartial:
    callee: Value
    arguments: CallArguments


@dataclass(frozen=True)
class Alias:
    """A type such as `Optional[Client]`, with any object of that type."""

    instance: Value


@dataclass(frozen=True)
class NameListing:
    """The names of an object, as `dir` gives them."""

    owner: Value


@dataclass(frozen=True)
class Untyped:
    """A member of an object whose type is unknown."""

    name: str
    is_probe: Callable[[], bool] | None = None
    """If the code only asks whether it is there: whether that tells the releases apart, which is slow to find out."""


@dataclass(eq=False)
class Gone:
    """What the new release lacks. All that is made of it is gone too, and is not reported again."""

    finding: AffectedUse | None = None
    member: Paired | None = None


@dataclass(eq=False)
class Placeholder:
    """What a handler leaves in the place of a name that is gone: None, or nothing."""

    finding: AffectedUse
    member: Paired
    is_unbound: bool
    is_tested: bool = False
    """Somewhere the code asks whether the name was there."""


@dataclass(frozen=True)
class Several:
    values: tuple[Value, ...]


@dataclass(frozen=True)
class OwnArgs:
    """The `*args` of the function that it stands in."""


Value = (
    Paired
    | Foreign
    | OwnModule
    | OwnClass
    | OwnFunction
    | Object
    | Method
    | OwnSuper
    | Plain
    | Fact
    | Container
    | Keywords
    | OwnPartial
    | Alias
    | NameListing
    | Untyped
    | Gone
    | Placeholder
    | Several
    | OwnArgs
    | None
)


def alternatives(value: Value) -> tuple[Value, ...]:
    return value.values if isinstance(value, Several) else (value,)


def join(options: Iterable[Value]) -> Value:
    """What may be any of these. Code does not go on to use a `None`, so that yields to the others."""
    every = [None if isinstance(one, Untyped) else one for value in options for one in alternatives(value)]
    has_fact = any(isinstance(one, Fact) for one in every)
    usable = [one for one in every if not isinstance(one, Gone) and (has_fact or one != Plain(None))]
    found: list[Value] = []
    for one in usable or every[:1]:
        merges = ((index, merged) for index, other in enumerate(found) for merged in _merged(other, one))
        index, merged = next(merges, (len(found), one))
        found[index : index + 1] = [merged]
    if all(isinstance(one, Plain | Foreign | Fact | None) for one in found) and len(found) > 1:
        return None
    return found[0] if len(found) == 1 else Several(tuple(found)) if 1 < len(found) <= _MAX_ALTERNATIVES else None


def row_of(items: Sequence[Value]) -> Container:
    return Container("collection", join(items), tuple(items))


def item_of(value: Value, *kinds: ContainerKind) -> Value:
    """What a container of one of these kinds gives."""
    if isinstance(value, Keywords) and "mapping" in kinds:
        return value.item
    return value.item if isinstance(value, Container) and value.kind in kinds else None


def text_of(value: Value) -> str | None:
    return value.value if isinstance(value, Plain | Fact) and isinstance(value.value, str) else None


def _merged(one: Value, other: Value) -> list[Value]:
    """One value for both, if there is one."""
    match one, other:
        case Paired(), Paired() if one == other:
            return [other if one.is_exact else one]
        case _ if one is other or one == other:
            return [one]
        case Plain(), Plain():
            return [Plain()]
        case (Fact() | Plain(), Fact() | Plain()):
            return [Fact(is_probe=any(isinstance(each, Fact) and each.is_probe for each in (one, other)))]
        case Keywords(), Keywords():
            names = {n: one.names.get(n, False) and other.names.get(n, False) for n in {**one.names, **other.names}}
            taken = None if one.taken is None or other.taken is None else one.taken | other.taken
            return [Keywords(names, join([one.item, other.item]), taken, one.is_intact and other.is_intact)]
        case Container(), Container() if one.kind == other.kind:
            is_alike = one.row and other.row and len(one.row) == len(other.row)
            row = tuple(map(join, zip(one.row or (), other.row or (), strict=True))) if is_alike else None
            return [Container(one.kind, join([one.item, other.item]), row)]
    return []

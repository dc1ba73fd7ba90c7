"""The values that callers' code has beside the evaluator's own. To the evaluator, each of them is just unknown."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from signote._internal.api.kinds import KindName
from signote._internal.api.symbol import Symbol
from signote._internal.callers.findings import Level
from signote._internal.python.program import Class
from signote._internal.python.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Absent,
    Foreign,
    Instance,
    OneOf,
    Unknown,
    Value,
    alternatives,
    join,
)

IT = "\0"
"""In a fault's message, it stands for the symbol, which gets its public path only if the fault is reported."""
MAY_BE_OTHER = "and this object may be of that class"
PLAIN = Instance(Foreign("builtins.object"))
"""An object that is surely no library's."""
_MAX_MERGED = 30


@dataclass(frozen=True, eq=False)
class Paired(Unknown):
    """A library's module, class, function or instance, as the evaluator sees it in each release."""

    old: Value
    new: Value
    owner: Paired | None = None
    name: str = ""
    """What the code calls it in its owner. An instance has its class's."""
    is_exact: bool = False
    """It was made by calling its class. Otherwise an instance may be a subclass's.

    For a class: it stands for its constructor alone, as `super().__init__` does.
    """
    variants: tuple[tuple[str, Paired], ...] = ()
    """What it is on each target, if that may differ."""

    @cached_property
    def either(self) -> Value:
        return self.new if isinstance(self.old, Unknown | Absent) else self.old

    @property
    def is_class(self) -> bool:
        return isinstance(self.either, Class)

    @property
    def is_instance(self) -> bool:
        return isinstance(self.either, Instance)

    @cached_property
    def cls(self) -> Paired:
        """An instance's class. Anything else stays as it is."""
        old, new = (side.cls if isinstance(side, Instance) else side for side in (self.old, self.new))
        return Paired(old, new, self.owner, self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Paired) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @cached_property
    def _key(self) -> tuple[bool, int, int]:
        return self.is_instance, id(self.cls.old), id(self.cls.new)


class Fault(Struct, frozen=True):
    """What the new release does to one use."""

    level: Level
    change: KindName
    about: Paired
    message: str
    parameter: str | None = None
    fix: str | None = None
    raises: str | None = None
    """The error that the line would raise, which a handler may catch."""
    notice: str | None = None
    """What the library's source says of the deprecation or the removal."""
    is_name: bool = False
    """It is about the name in its owner, and not about the object that the name leads to."""
    is_unseen: bool = False
    """The name is only out of sight, and the diff has to tell whether that is a removal."""
    signatures: tuple[Symbol | None, Symbol | None] = (None, None)
    focus: tuple[str, ...] = ()
    """The parameters that matter in those signatures."""
    line: int = 0
    """If it is not that of the use."""
    doubt: str = ""
    where: str | None = None
    """The targets that it holds for, unless that is all."""

    def doubted(self, reason: str = "") -> Fault:
        return structs.replace(self, level="may-break", doubt=reason) if self.level == "breaks" else self


class Reached(NamedTuple):
    """What a name gives."""

    value: Value
    fault: Fault | None = None
    member: Paired | None = None
    """The library's name that was asked for."""
    purpose: str = "read"


class Passed(NamedTuple):
    line: int
    value: Value = UNKNOWN
    is_certain: bool = True


class CallArguments(Struct, frozen=True):
    line: int
    positional: tuple[Passed, ...] = ()
    keywords: Mapping[str, Passed] = {}
    has_more_positional: bool = False
    has_more_keywords: bool = False
    passes_args: bool = False
    """Its last positional arguments are the `*args` of the function that it stands in."""
    passes_kwargs: Mapping[Value, Value] | None = None
    """That function's `**kwargs`, as they are by then."""
    is_awaited: bool | None = False
    """None if its result goes to something that may await it."""

    def get(self, position: int, keyword: str = "") -> Passed:
        given = self.positional[position] if position < len(self.positional) else self.keywords.get(keyword)
        return given or Passed(self.line, ABSENT)

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(one.value for one in self.positional)


@dataclass(eq=False)
class Fact(Unknown):
    """Data that depends on what is installed, as it is with the new release. Only such data decides a branch."""

    value: Value = UNKNOWN
    basis: Literal["probe", "version", "target"] = "version"
    """It comes from asking what is there, from a version, or from the Python and the platform."""
    asked: str | None = None
    """The name that a probe asked an object of unknown type for, which may not tell the releases apart."""


@dataclass(eq=False)
class Gone(Unknown):
    """What the new release lacks. All that is made of it is gone too, and is not reported again."""

    fault: Fault | None = None
    raises: str | None = None
    """For a name that neither release has: the error of asking for it."""


@dataclass(eq=False)
class NameListing(Unknown):
    """The names of an object, as `dir` gives them."""

    owner: Value


@dataclass(eq=False)
class Placeholder(Unknown):
    """What a handler leaves in the place of a name that is gone: None, or nothing."""

    fault: Fault
    is_unbound: bool
    is_tested: bool
    """Somewhere the code asks whether the name was there."""


@dataclass(eq=False)
class Spoiled(Unknown):
    """A call's result, which no longer has these special methods."""

    fault: Fault
    lacks: tuple[str, ...]


@dataclass(eq=False)
class Later(Unknown):
    """What a name stands for is worked out whenever it is read, since the code that tells may not have been walked."""

    work_out: Callable[[], Reached]

    @property
    def reached(self) -> Reached:
        work_out, self.work_out = self.work_out, lambda: Reached(UNKNOWN)  # what it is if it leads back to itself
        try:
            return work_out()
        finally:
            self.work_out = work_out


def forced(value: Value) -> Value:
    return value.reached.value if isinstance(value, Later) else value


def plain(value: Value) -> Value:
    return value.value if isinstance(value, Fact) else value


def options(value: Value) -> Sequence[Value]:
    """What it may be when it is put to use. Code does not go on to use a `None`, so that yields to the others."""
    if not isinstance(value, OneOf):
        return (value,)
    return [one for one in value.values if one is not None and one is not ABSENT] or (None,)


def merged(values: Iterable[Value]) -> Value:
    """What may be any of these."""
    every = list({id(value): value for value in values}.values())
    if len(every) < 2:
        return every[0] if every else UNKNOWN
    if any(isinstance(one, Later) for one in every):
        return Later(lambda: Reached(merged(map(forced, every))))
    if all(isinstance(one, dict) for one in every):
        keys = {key: None for table in every for key in table}
        return {key: join(table.get(key, ABSENT) for table in every) for key in keys}
    distinct: dict[object, Value] = {}
    for one in (one for value in every for one in alternatives(plain(value)) if not isinstance(one, Gone)):
        if not (isinstance(one, Paired) and one.is_exact and one in distinct):
            distinct[one if isinstance(one, Paired) else id(one)] = one
    value = UNKNOWN if len(distinct) > _MAX_MERGED else join(distinct.values()) if distinct else every[0]
    fact = next((one for one in every if isinstance(one, Fact)), None)
    return replace(fact, value=value) if fact and all(isinstance(one, (Fact, *SCALARS)) for one in every) else value


def either(found: Sequence[Reached]) -> Reached:
    """For an object that may be any of several. It only surely fails if each of them does."""
    if len(found) == 1:
        return found[0]
    _, fault, member, _ = max(found, key=lambda one: (one.fault is not None, one.member is not None))
    if fault and not all(one.fault and one.fault.level == "breaks" for one in found):
        fault = fault.doubted(MAY_BE_OTHER)
    return Reached(merged(one.value for one in found), fault, member)

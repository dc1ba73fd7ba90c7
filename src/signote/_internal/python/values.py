"""What an expression can stand for, apart from the modules, classes and functions of program.py.

Constants and containers are Python's own, and a container may hold any value. An item that may or may not be there is
`maybe(item)`, and a dict that may have more keys has UNKNOWN among them.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from signote._internal.python import stdlib

Value = Any
SCALARS = (str, bytes, int, float, complex, type(None), type(...))
COLLECTIONS = (list, tuple, set, frozenset)
MAX_SIZE = 100_000
_MAX_ALTERNATIVES = 8


class Unknown:
    """Source does not tell what it is."""


@dataclass(eq=False)
class Deferred(Unknown):
    """What is worked out only if the answer turns out to depend on it."""

    work_out: Callable[[Any], Value]


@dataclass(frozen=True)
class Given(Unknown):
    """What a caller passes, in the call whose signature is being worked out."""

    position: int | None = None
    keyword: str | None = None
    is_passed: bool = False
    """The call surely has it, and so it is no default."""


@dataclass(frozen=True)
class Rest(Unknown):
    """In a sequence, that caller's positional arguments from `start` on. As a key, all of the caller's keywords."""

    start: int = 0


@dataclass(eq=False)
class Keyword(Unknown):
    """Each of the caller's keywords in turn. What is put under it is still that keyword."""

    taken: dict[Any, Value]
    """Those that were taken out before."""
    is_examined: bool = False
    """Code has looked at its name, and so may drop some and keep others."""


@dataclass(frozen=True)
class AtLeast(Unknown):
    """The length of a container that may hold more."""

    least: int


class OtherName(Unknown):
    """A name that differs from each that it is compared with. Those are the names that the code knows."""


class Absent:
    """What is found under a key or a name that is not there."""


UNKNOWN, OTHER_NAME, REST, ABSENT = Unknown(), OtherName(), Rest(), Absent()
UNSEEN = Unknown()
"""What an attribute gives if source does not even tell whether it is there."""
SIFTED = Unknown()
"""What is under REST if only some of the caller's keywords are kept."""
AWAITED = Unknown()
"""What comes of running a coroutine to its end."""


@dataclass(eq=False)
class OneOf:
    values: tuple[Value, ...]


class Definition:
    """Something that the code defines. It is true, and equal only to itself."""


@dataclass(frozen=True)
class Foreign:
    """Something that has no source here: it is compiled, made at run time, or another distribution's."""

    path: str
    is_missing: bool = field(default=False, compare=False)
    """It is expected from the package's own code, where only a build could still supply it."""

    @property
    def mro(self) -> list[Any]:
        listed = stdlib.find_class(self.path)
        return [Foreign(path) for path in (listed, *stdlib.bases(listed))] if listed else [self]


@dataclass(frozen=True)
class Arguments:
    positional: tuple[Value, ...] = ()
    keywords: dict[Any, Value] = field(default_factory=dict)
    call: ast.Call | None = None

    def get(self, position: int, name: str = "", default: Value = ABSENT) -> Value:
        if any(map(is_maybe, self.positional[: position + 1])):
            return UNKNOWN
        return self.positional[position] if position < len(self.positional) else self.keywords.get(name, default)

    def after(self, *first: Value) -> Arguments:
        return Arguments((*first, *self.positional), self.keywords, self.call)

    @property
    def values(self) -> tuple[Value, ...]:
        return *self.positional, *self.keywords.values()


@dataclass(eq=False)
class Partial(Definition):
    callee: Value
    arguments: Arguments
    is_method: bool = False
    """The receiver goes in front of its own arguments, as with `partialmethod`."""


@dataclass(eq=False)
class Instance:
    cls: Any
    """A Class, or a Foreign one."""
    arguments: tuple[Value, ...] = ()
    """Its type arguments, each as an instance."""
    is_exact: bool = False
    """It is the one object that a call of the class made. Otherwise it is any instance, or one of a subclass."""
    attributes: dict[Any, Value] = field(default_factory=dict)
    initialize: Callable[[], None] | None = None
    """Runs its constructor, which waits until an attribute is needed."""


@dataclass(eq=False)
class EnumMember(Instance):
    identity: Hashable = None
    """What it is equal by. That is its value if its class also inherits from one such as `str`."""

    def __eq__(self, other: object) -> bool:
        return self.identity == (other.identity if isinstance(other, EnumMember) else other)

    def __hash__(self) -> int:
        return hash(self.identity)


class DefaultDict(dict[Any, Value]):
    factory: Value = None


def alternatives(value: Value) -> tuple[Value, ...]:
    return value.values if type(value) is OneOf else (value,)


def join(values: Iterable[Value]) -> Value:
    """What may be any of these."""
    found: list[Value] = []
    for value in values:
        for one in alternatives(value):
            if not found or not any(one is other or _is_alike(one, other) for other in found):
                found.append(one)
    if len(found) > _MAX_ALTERNATIVES:
        found = [UNKNOWN, *(one for one in found if one is ABSENT)]
    return OneOf(tuple(found)) if len(found) > 1 else found[0] if found else UNKNOWN


def _is_alike(one: Value, other: Value) -> bool:
    if type(one) is not type(other):
        return False
    if type(one) is Instance:
        return not (one.is_exact or other.is_exact) and vars(one) == vars(other)
    return isinstance(one, (*SCALARS, Foreign, Given, EnumMember)) and one == other


def maybe(value: Value) -> Value:
    return join((value, ABSENT))


MORE = maybe(UNKNOWN)
"""In a sequence or a set: any number of further items."""


def is_maybe(value: Value) -> bool:
    return type(value) is Rest or (type(value) is OneOf and any(one is ABSENT for one in value.values))


def present(value: Value, otherwise: Value = ABSENT) -> Value:
    """What a value is if it is there, or else `otherwise`."""
    if value is not ABSENT and not is_maybe(value):
        return value
    found = (otherwise if one is ABSENT else one for one in alternatives(value))
    return join(UNKNOWN if type(one) is Rest else one for one in found if one is not ABSENT)


def agreed(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return found.pop() if len(found) == 1 else None


def any_holds(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return True in found or (None if None in found else False)


def keys_of(table: dict[Any, Value]) -> list[Value]:
    def listed(key: Value, value: Value) -> Value:
        if key is REST:
            return maybe(Keyword({name: one for name, one in table.items() if one is ABSENT}))
        return MORE if key is UNKNOWN else maybe(key) if is_maybe(value) else key

    return [listed(key, value) for key, value in table.items() if value is not ABSENT]


def truth(value: Value) -> bool | None:
    if isinstance(value, SCALARS):
        return bool(value)
    if isinstance(value, dict):
        return truth(keys_of(value))
    if isinstance(value, COLLECTIONS):
        return not all(map(is_maybe, value)) or (None if value else False)
    if isinstance(value, AtLeast):
        return value.least > 0 or None
    if isinstance(value, OneOf):
        return agreed(map(truth, value.values))
    if isinstance(value, Instance) and value.is_exact and isinstance(value.cls, Definition):
        cls: Any = value.cls
        is_plain = all(isinstance(base, Definition) for base in cls.mro)
        return True if is_plain and not (cls.member("__bool__") or cls.member("__len__")) else None
    return True if isinstance(value, Definition) or (isinstance(value, Given) and value.is_passed) else None


def is_constant(value: Value) -> bool:
    """Whether it is plain data throughout, and not huge: ten lists that each hold the one before ten times are."""
    pending, weight = [value], 0
    while pending and weight <= MAX_SIZE:
        item = pending.pop()
        weight += 1
        if isinstance(item, (str, bytes)):
            weight += len(item) // 10
        elif isinstance(item, COLLECTIONS):
            pending += item
        elif isinstance(item, dict):
            pending += item.items()
        elif not isinstance(item, (*SCALARS, slice)):
            return False
    return weight <= MAX_SIZE


def is_same(one: Value, other: Value) -> bool | None:
    """What `is` gives."""
    if isinstance(one, OneOf) or isinstance(other, OneOf):
        return agreed(is_same(a, b) for a in alternatives(one) for b in alternatives(other))
    for a, b in (one, other), (other, one):
        if isinstance(a, Given) and a.is_passed and (b is None or isinstance(b, Instance | Definition)):
            return False
    if isinstance(one, Unknown | Foreign) or isinstance(other, Unknown | Foreign):
        return True if isinstance(one, Foreign) and one == other else None
    if isinstance(one, Instance) and isinstance(other, Instance) and one is not other:
        if type(one) is type(other) is EnumMember:
            return one.cls is other.cls and one == other
        return False if one.is_exact and other.is_exact else None
    return one is other or _is_alike(one, other)


def literal(node: ast.expr) -> Value:
    """The value of what `format_constant` wrote, or UNKNOWN."""
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, MemoryError, RecursionError):
        return UNKNOWN


def format_constant(value: Value) -> str:
    """Like `repr`, but the same in every process, and always an expression."""
    match value:
        case list():
            return f"[{', '.join(map(format_constant, value))}]"
        case tuple():
            return f"({', '.join(map(format_constant, value))}{',' if len(value) == 1 else ''})"
        case dict():
            return f"{{{', '.join(f'{format_constant(k)}: {format_constant(v)}' for k, v in value.items())}}}"
        case set() if value:
            return f"{{{', '.join(sorted(map(format_constant, value)))}}}"
        case frozenset() if value:
            return f"frozenset({format_constant(set(value))})"
        case float() if repr(value) in ("inf", "-inf", "nan"):
            return f"float('{value}')"
        case int() if value.bit_length() > 1000:  # Python refuses to write very long numbers in decimal
            return hex(value)
    return repr(value) if isinstance(value, (*SCALARS, set, frozenset)) and value is not ... else "..."

"""Whether every value of one type is plainly a value of another, or plainly none is. In doubt, neither."""

import ast
from functools import cache, lru_cache

from signote._internal.api.meaning import BUILT_IN, UNNAMED_TYPE, Type, are_aliases, members_of
from signote._internal.api.model import Api
from signote._internal.python import stdlib
from signote._internal.python.expressions import parse_expression
from signote._internal.python.paths import leaf
from signote._internal.python.values import UNKNOWN, literal

_SEQUENCES = ("Sequence", "Reversible", "Collection", "Iterable", "Container", "Sized")
_SETS = ("Set", "Collection", "Iterable", "Container", "Sized")
_ALSO_IS: dict[str, tuple[str, ...]] = {
    "bool": ("int", "float", "complex"),
    "int": ("float", "complex"),
    "float": ("complex",),
    "list": ("MutableSequence", *_SEQUENCES),
    "tuple": _SEQUENCES,
    "set": ("MutableSet", *_SETS),
    "frozenset": _SETS,
    "dict": ("MutableMapping", "Mapping"),
    "Path": ("PathLike",),
}
"""What a type checker accepts beyond a class's bases."""
_COVARIANT = {
    *_SEQUENCES,
    *_SETS,
    "Mapping",
    "Iterator",
    "AsyncIterable",
    "AsyncIterator",
    "Awaitable",
    "tuple",
    "frozenset",
    "type",
}
_NONE = Type("None")


def is_subtype(narrow: str | None, wide: str | None, narrow_api: Api, wide_api: Api) -> bool:
    """Each annotation comes with the API that has it."""
    left, right = _members(narrow, narrow_api), _members(wide, wide_api)
    return bool(left) and _fits(left, right, narrow_api)


def no_longer_takes(before: str | None, after: str | None, old: Api, new: Api) -> bool:
    """Whether a parameter's type has provably lost one of its members, other than None."""
    was, now = _members(before, old), _members(after, new)
    return bool(now) and any(all(_are_apart(one, other, old, new) for other in now) for one in was - {_NONE})


def no_longer_gives(before: str | None, after: str | None, old: Api, new: Api) -> bool:
    """Whether a result is provably never what it was, unless that is None."""
    was, now = _members(before, old) - {_NONE}, _members(after, new)
    return bool(was and now) and all(_are_apart(one, other, old, new) for one in was for other in now)


def _members(annotation: str | None, api: Api) -> frozenset[Type]:
    node = parse_expression(annotation or "")
    return members_of(node, api, set()) if node else frozenset()


def _are_apart(one: Type, other: Type, old: Api, new: Api) -> bool:
    """Whether no value has both the old and the new type. Two classes of the package's may well quack alike."""
    was, now = _class_of(one.name), _class_of(other.name)
    if was != one.name and now != other.name:  # two members of a `Literal`
        return one != other
    if was == now:
        arguments = zip(one.arguments, other.arguments, strict=False) if was in ("dict", "list", "set") else ()
        return any(a and all(_are_apart(x, y, old, new) for x in a for y in b) for a, b in arguments)
    is_known = (was in BUILT_IN or was in _nominal(old)) and (now in BUILT_IN or now in _nominal(new))
    is_related = _is_a(Type(was), Type(now), old) or _is_a(Type(now), Type(was), new)
    return is_known and bool({was, now} & BUILT_IN) and not is_related


@lru_cache(maxsize=4)
def _nominal(api: Api) -> set[str]:
    """The names of the public classes that only their own instances fit, and whose bases are all known."""
    classes = [(leaf(path), symbol) for path, symbol in api.symbols.items() if symbol.kind == "class"]
    vague = {name for name, symbol in classes if symbol.is_protocol or symbol.is_open or api.foreign_bases(symbol)}
    return {name for name, _ in classes} - vague


def _fits(narrow: frozenset[Type], wide: frozenset[Type], api: Api) -> bool:
    return all(any(_is_a(one, other, api) for other in wide) for one in narrow)


def _is_a(one: Type, other: Type, api: Api) -> bool:
    if one == other or other.name in ("Any", "object") or one.name == "Never":
        return True
    if UNNAMED_TYPE in (one.name, other.name):
        return False
    name = _class_of(one.name)
    is_same = name == other.name or are_aliases(name, other.name, api)
    if not is_same and other.name not in (*_ALSO_IS.get(name, ()), *_bases(api).get(name, _standard_bases(name))):
        return False
    if not other.arguments:
        return True
    if name == other.name == "Callable" and len(one.arguments) == len(other.arguments) == 2:
        return one.arguments[0] == other.arguments[0] and _fits(one.arguments[1], other.arguments[1], api)
    given = one.arguments
    if name == "tuple" and not is_same:
        given = (frozenset().union(*given) - {Type("...")},) if given else ()
    if len(given) < len(other.arguments) or (is_same and len(given) > len(other.arguments)):
        return False
    pairs = zip(given, other.arguments, strict=False)
    return all(_fits(a, b, api) if other.name in _COVARIANT else a == b or b == {Type("Any")} for a, b in pairs)


def _class_of(name: str) -> str:
    """`str` for the member `'utf-8'` of a `Literal`."""
    node = parse_expression(name)
    value = literal(node) if isinstance(node, ast.Constant | ast.UnaryOp) else UNKNOWN
    return name if value is UNKNOWN or value is None else type(value).__name__


@lru_cache(maxsize=4)
def _bases(api: Api) -> dict[str, set[str]]:
    """The names of each public class's bases. Where two classes share a name, only those of both count."""
    found: dict[str, set[str]] = {}
    for path, symbol in api.symbols.items():
        if symbol.kind == "class":
            names = set(map(leaf, symbol.bases))
            found[leaf(path)] = found.get(leaf(path), names) & names
    return found


@cache
def _standard_bases(name: str) -> set[str]:
    paths = (
        stdlib.find_class(f"{module}.{name}") for module in ("builtins", "collections.abc", "collections", "pathlib")
    )
    return {leaf(base) for path in paths if path for base in stdlib.bases(path)}

"""Whether every value of one type is plainly a value of another. In doubt it is not."""

import ast
from functools import cache, lru_cache

from signote._internal.api.meaning import UNNAMED_TYPE, Type, are_aliases, members_of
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


def is_subtype(narrow: str | None, wide: str | None, narrow_api: Api, wide_api: Api) -> bool:
    """Each annotation comes with the API that has it."""
    left, right = parse_expression(narrow or ""), parse_expression(wide or "")
    if left is None or right is None:
        return False
    return _fits(members_of(left, narrow_api, set()), members_of(right, wide_api, set()), narrow_api)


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

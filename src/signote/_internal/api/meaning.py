"""Compares values and types by what they mean. Each answer is True, False, or None where source does not tell."""

import ast
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from signote._internal.api.model import Api
from signote._internal.python import stdlib
from signote._internal.python.expressions import dotted_name, items_of, last_name, parse_expression
from signote._internal.python.paths import leaf, parent
from signote._internal.python.values import UNKNOWN, Value, literal

UNNAMED_TYPE = "..."
"""In `Api.types`, the meaning of a name that callers cannot see: a type variable or a private class."""
TYPE_VARIABLE = "TypeVar"
"""In `Api.types`, a type variable with a bound means `TypeVar[bound]`."""
TYPE_ALIAS = "TypeAlias"
"""The annotation of an attribute whose value is a type."""
BUILT_IN = {"None", "bool", "bytes", "complex", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"}

_CONTAINERS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
_MAX_DEPTH = 4
_ALSO_ACCEPTS = {"float": ("int",), "complex": ("int", "float")}


def same_value(a: str, b: str) -> bool | None:
    if a == b:
        return True
    left, right = parse_expression(a), parse_expression(b)
    return None if left is None or right is None else _same_value(left, right)


def _same_value(a: ast.expr, b: ast.expr) -> bool | None:
    a, b = _uncast(a), _uncast(b)
    left, right = _constant(a), _constant(b)
    if left is ... or right is ...:  # how a stub says that there is some default
        return None
    if left is not UNKNOWN and right is not UNKNOWN:
        return left == right and isinstance(left, bool) == isinstance(right, bool)
    if left is not UNKNOWN or right is not UNKNOWN:
        known, other = (left, b) if right is UNKNOWN else (right, a)
        is_sentinel = (known is None or isinstance(known, bool)) and _is_an_object(other)
        is_other_shape = isinstance(other, (*_CONTAINERS, ast.Lambda)) and not isinstance(known, list | tuple | dict)
        return False if is_sentinel or is_other_shape else None
    return _same_shape(a, b)


def _constant(node: ast.expr) -> Value:
    """A snapshot has each constant worked out, but a claim may say `10**3`."""
    if not isinstance(node, ast.BinOp):
        return literal(node)
    from signote._internal.python.questions import constant

    return constant(node)


def _uncast(node: ast.expr) -> ast.expr:
    return (
        node.args[1]
        if isinstance(node, ast.Call) and dotted_name(node.func) == "typing.cast" and node.args[1:]
        else node
    )


def _is_an_object(node: ast.expr) -> bool:
    """A name is left standing only for something with an identity, and a class or a standard type makes one."""
    if isinstance(node, ast.Call):
        return last_name(node)[:1].isupper() or stdlib.find_class(dotted_name(node.func) or "") is not None
    return dotted_name(node) is not None


def _same_shape(a: ast.expr, b: ast.expr) -> bool | None:
    if ast.dump(a) == ast.dump(b):
        return True
    if (left := dotted_name(a)) and (right := dotted_name(b)):
        return _same_name(left, right)
    if isinstance(a, ast.Call) and isinstance(b, ast.Call) and _same_shape(a.func, b.func):
        first, second = _arguments(a), _arguments(b)
        return _all(_same_value(first[key], second[key]) for key in first) if first.keys() == second.keys() else None
    if isinstance(a, ast.List | ast.Tuple) and isinstance(b, ast.List | ast.Tuple):
        if any(isinstance(item, ast.Starred) for item in (*a.elts, *b.elts)):
            return None
        return len(a.elts) == len(b.elts) and _all(map(_same_value, a.elts, b.elts))
    return None


def _same_name(a: str, b: str) -> bool | None:
    if a.endswith("." + b) or b.endswith("." + a):
        return True
    shorter, longer = sorted((leaf(a).lower(), leaf(b).lower()), key=len)
    # A module's constants often have two names, as `re.I` and `re.IGNORECASE` do.
    is_abbreviated = longer.startswith(shorter) and stdlib.has_module(a)
    if shorter.startswith("_") or longer.startswith("_") or shorter == longer or is_abbreviated:
        return None
    return False if parent(a) == parent(b) or leaf(parent(a)) == leaf(parent(b)) else None


def _arguments(call: ast.Call) -> dict[int | str | None, ast.expr]:
    return {**dict(enumerate(call.args)), **{keyword.arg: keyword.value for keyword in call.keywords}}


def _all(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return False if False in found else None if None in found else True


class Type(NamedTuple):
    """One member of a union."""

    name: str
    arguments: tuple[frozenset["Type"], ...] = ()


def same_type(a: str, b: str, old: Api, new: Api) -> bool | None:
    """`a` is an annotation of the old API and `b` one of the new."""
    if a == b:
        return True
    left, right = parse_expression(a), parse_expression(b)
    if left is None or right is None:
        return None
    # An alias that both sides name is not looked into: if it changed, that is one change, not one for each use.
    shared = _names(left) & _names(right)
    answer = _same_union(members_of(left, old, shared), members_of(right, new, shared), new)
    has_generic_alias = _generics(left) & old.types.keys() - shared or _generics(right) & new.types.keys() - shared
    return None if answer is False and has_generic_alias else answer


def are_aliases(a: str, b: str, api: Api) -> bool:
    """Whether two last names can stand for one object: it was renamed, and kept its old name."""
    return bool(_named(api).get(a, set()) & _named(api).get(b, set()))


def _generics(node: ast.expr) -> set[str]:
    return {last_name(part) for part in ast.walk(node) if isinstance(part, ast.Subscript)}


def _names(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def members_of(node: ast.expr, api: Api, kept: set[str], depth: int = 0) -> frozenset[Type]:
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            members = members_of(left, api, kept, depth) | members_of(right, api, kept, depth)
            return members - {Type(name) for member in members for name in _ALSO_ACCEPTS.get(member.name, ())}
        case ast.Name(name) | ast.Subscript(ast.Name(name)) if name in api.types and name not in kept:
            meaning = parse_expression(api.types[name]) if depth < _MAX_DEPTH else None
            return members_of(meaning, api, kept, depth + 1) if meaning else frozenset({Type(UNNAMED_TYPE)})
        case ast.Subscript(ast.Name(name), bound) if name == TYPE_VARIABLE:
            return members_of(bound, api, kept, depth)
        case ast.Subscript(ast.Name("Literal"), inside):
            return frozenset(Type(ast.unparse(item)) for item in items_of(inside))
        case ast.Subscript(generic, inside):
            arguments = tuple(members_of(item, api, kept, depth) for item in items_of(inside))
            while ast.unparse(generic).endswith("Generator") and arguments[1:] and arguments[-1] == {Type("None")}:
                arguments = arguments[:-1]  # what a generator is sent and returns is None unless it is given
            says_nothing = all(argument <= {Type("Any"), Type("...")} for argument in arguments)
            if ast.unparse(generic) == "type" and not says_nothing:  # `type[A | B]` is `type[A] | type[B]`
                return frozenset(Type("type", (frozenset({one}),)) for one in arguments[0])
            return frozenset({Type(ast.unparse(generic), () if says_nothing else arguments)})
        case ast.List(items):
            return frozenset({Type("[]", tuple(members_of(item, api, kept, depth) for item in items))})
    return frozenset({Type(ast.unparse(node))})


def _same_union(a: frozenset[Type], b: frozenset[Type], new: Api) -> bool | None:
    def has_match(member: Type, union: frozenset[Type]) -> bool | None:
        answers = {_same_member(member, other, new) for other in union}
        return True if True in answers else None if None in answers else False

    return _all([*(has_match(member, b) for member in a - b), *(has_match(member, a) for member in b - a)])


def _same_member(a: Type, b: Type, new: Api) -> bool | None:
    if a.name != b.name and not are_aliases(a.name, b.name, new):
        is_unnamed = any(name in (UNNAMED_TYPE, "Self") or name.startswith("_") for name in (a.name, b.name))
        return None if is_unnamed and not {a.name, b.name} & BUILT_IN else False
    if len(a.arguments) != len(b.arguments):
        # Like a first annotation, a first type argument only says what was always meant.
        return False if a.arguments and b.arguments else None
    return _all(_same_union(left, right, new) for left, right in zip(a.arguments, b.arguments, strict=True))


@lru_cache(maxsize=4)
def _named(api: Api) -> dict[str, set[str]]:
    named: dict[str, set[str]] = {}
    for alias, target in api.aliases.items():
        for name in (leaf(alias), leaf(target)):
            named.setdefault(name, set()).add(target)
    return named

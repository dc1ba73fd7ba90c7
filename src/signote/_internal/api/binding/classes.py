"""Inheritance."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from signote._internal.api import stdlib
from signote._internal.api.binding.entities import Class, Entity, Foreign, Variable, short_name, unwrap
from signote._internal.api.binding.memory import remembered
from signote._internal.api.expressions import last_name, parse_expression

if TYPE_CHECKING:
    from signote._internal.api.binding.scope import Scope

Base = Class | Foreign

UNKNOWN_BASE = Foreign("unknown")
_TELLS_NOTHING = {"builtins.object", "typing.Generic", "typing.Protocol", "abc.ABC"}
_TUPLES = ("typing.NamedTuple", "collections.namedtuple")
_REALLY = {**dict.fromkeys(_TUPLES, Foreign("builtins.tuple")), "typing.TypedDict": Foreign("builtins.dict")}
_MAX_ALIASES = 10


@remembered()
def body(cls: Class) -> Scope:
    return cls.scope.inner(cls)


@remembered(in_a_cycle=[])
def declared_bases(cls: Class) -> list[Base]:
    nodes = filter(None, map(parse_expression, cls.outline.bases))
    return [base for node in nodes for base in _bases(node, cls.scope, cls.outline.place.at, 0)]


def mro(cls: Base) -> list[Base]:
    """The method resolution order, starting with the class itself."""
    if isinstance(cls, Class):
        return [cls, *_ancestors(cls)]
    listed = stdlib.find_class(cls.path)
    return [Foreign(path) for path in (listed, *stdlib.symbol(listed).bases)] if listed else [cls]


def member(cls: Class, name: str) -> Entity | None:
    """Members of the standard library's classes are not entities, and are not found."""
    owners = [base for base in mro(cls) if isinstance(base, Class)]
    owners.sort(key=lambda owner: is_for_typing(owner, name))
    return next(filter(None, (own_member(owner, name) for owner in owners)), None)


def is_for_typing(cls: Class, name: str) -> bool:
    """Whether a member is only declared under TYPE_CHECKING, so that an inherited one is what really runs."""
    return name in cls.outline.body.bindings and next(body(cls).live(name), None) is None


def own_member(cls: Class, name: str) -> Entity | None:
    # What is declared under TYPE_CHECKING in a class is there because something generates it at run time.
    return cls.scope.member(f"{cls.outline.name}.{name}") or body(cls).member(name, is_for_typing=True)


def own_names(cls: Class) -> list[str]:
    prefix = cls.outline.name + "."
    added = (name.removeprefix(prefix) for name in cls.scope.dotted_names if name.startswith(prefix))
    return [name for name in (*cls.outline.body.bindings, *added) if "." not in name]


def inherits(cls: Class, *short_names: str) -> bool:
    ancestors = mro(cls)
    declared = (base for ancestor in ancestors if isinstance(ancestor, Class) for base in declared_bases(ancestor))
    return any(short_name(base) in short_names for base in (*ancestors[1:], *declared))


def is_enum_member(variable: Variable) -> bool:
    owner = variable.scope.owner
    return owner is not None and inherits(owner, "enum.Enum")


def is_named_tuple(cls: Class) -> bool:
    return any(short_name(base) in _TUPLES for base in declared_bases(cls))


@remembered(in_a_cycle=[])
def _ancestors(cls: Class) -> list[Base]:
    bases = (
        _REALLY.get(short_name(base), base) for base in declared_bases(cls) if short_name(base) not in _TELLS_NOTHING
    )
    lines = list(map(mro, bases))
    return [base for base in _merge([*lines, [line[0] for line in lines]]) if base is not cls]


def _bases(node: ast.expr, scope: Scope, at: int, aliases_followed: int) -> list[Base]:
    if isinstance(node, ast.Subscript):
        return _bases(node.value, scope, at, aliases_followed)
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


def _merge(lines: list[list[Base]]) -> list[Base]:
    """C3 linearisation. Where bases contradict each other, as misread ones may, the first wins."""
    order: list[Base] = []
    while lines := [line for line in lines if line]:
        if len(lines) == 1:
            return order + lines[0]
        head = next((line[0] for line in lines if not any(line[0] in other[1:] for other in lines)), lines[0][0])
        order.append(head)
        lines = [[base for base in line if base != head] for line in lines]
    return order

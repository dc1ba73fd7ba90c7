"""What a name can stand for. Two names are aliases when they lead to the same entity."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Union

from signote._internal.api.outline import model

if TYPE_CHECKING:
    from signote._internal.api.binding.program import Module
    from signote._internal.api.binding.scope import Scope


@dataclass(frozen=True)
class Foreign:
    """Something that has no source here: it is compiled, made at run time, or another distribution's."""

    path: str


@dataclass(eq=False)
class Function:
    outline: model.FunctionOutline
    scope: Scope
    receiver: Literal["instance", "class", "none", "bound"] = "instance"
    """What it is given first when it is reached through an object. A bound one has that already."""
    overloads: tuple[model.FunctionOutline, ...] = ()
    """Only while no implementation has followed them."""
    is_async: bool = False
    is_deprecated: bool = False
    is_override: bool = False
    is_keyword_only: bool = False
    deprecated_parameters: frozenset[str] = frozenset()
    partial: tuple[ast.Call, Scope, int] | None = None
    """The call of `functools.partial` that made it, and where that stands."""


@dataclass(eq=False)
class Property:
    getter: Function | None
    scope: Scope
    place: model.Place
    is_writable: bool
    is_deprecated: bool = False


@dataclass(eq=False)
class Class:
    outline: model.ClassOutline
    scope: Scope
    """Where the class statement stands."""


@dataclass(eq=False)
class Variable:
    name: str
    outline: model.Assignment
    scope: Scope
    instance_of: Class | None = None
    is_certain: bool = True
    """False if a condition that source cannot settle may give it another value."""


@dataclass(frozen=True)
class Deprecated:
    """A name that warns and then gives an object, which under its other names is not deprecated."""

    target: Entity


Entity = Union[Foreign, "Module", Function, Property, Class, Variable, Deprecated]


def unwrap(entity: Entity | None) -> Entity | None:
    while isinstance(entity, Deprecated):
        entity = entity.target
    return entity


def as_module(entity: Entity | None) -> Module | None:
    entity = unwrap(entity)
    return None if isinstance(entity, Foreign | Function | Property | Class | Variable | Deprecated) else entity


def qualified_name(entity: Entity | None) -> str:
    """The path of the definition, which may well be private."""
    match entity := unwrap(entity):
        case Foreign(path):
            return path
        case Function() | Class():
            return f"{entity.scope.path}.{entity.outline.name}"
        case Variable():
            return f"{entity.scope.path}.{entity.name}"
    return ""


def short_name(entity: Entity | None) -> str:
    """The top package and the last name, which stay the same wherever a library moves a definition: `attr.field`."""
    path = qualified_name(entity)
    top = path.partition(".")[0]
    return f"{_SAME_LIBRARY.get(top, top)}.{path.rpartition('.')[2]}"


_SAME_LIBRARY = {"typing_extensions": "typing", "attrs": "attr", "pydantic_settings": "pydantic"}

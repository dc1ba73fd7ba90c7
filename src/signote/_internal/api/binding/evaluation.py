"""What a statement binds, and what an expression stands for."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from signote._internal.api.binding import calls, classes, decorators
from signote._internal.api.binding.entities import (
    Class,
    Entity,
    Foreign,
    Function,
    Property,
    Variable,
    as_module,
    unwrap,
)
from signote._internal.api.binding.memory import remembered
from signote._internal.api.expressions import parse_expression
from signote._internal.api.outline import model as outline

if TYPE_CHECKING:
    from signote._internal.api.binding.scope import Scope


def bound_by(binding: outline.Binding, name: str, scope: Scope) -> Entity | None:
    match binding:
        case outline.Import(_, module, None) if any(binding is star for star in scope.body.stars):
            return scope.program.imported(module, name)
        case outline.Import(_, module, imported):
            return scope.program.imported(module, imported)
        case outline.FunctionOutline():
            return decorators.decorated(binding, scope)
        case outline.ClassOutline():
            return Class(binding, scope)
        case outline.Assignment():
            return _assigned(binding, name, scope)
    return None


def evaluate(node: ast.expr, scope: Scope, at: int) -> Entity | None:
    match node:
        case ast.Name(name):
            return scope.lookup(name, at) or Foreign(f"builtins.{name}")
        case ast.Attribute(owner, name):
            return attribute(evaluate(owner, scope, at), name)
        case ast.Call():
            return calls.result(node, scope, at)
        case ast.IfExp(test, body, orelse):
            is_false = scope.condition(ast.unparse(test), at) is False
            return evaluate(orelse if is_false else body, scope, at)
    return None


def attribute(owner: Entity | None, name: str) -> Entity | None:
    match owner := unwrap(owner):
        case Foreign(path):
            return Foreign(f"{path}.{name}")
        case Class():
            member = classes.member(owner, name)
            return _bound(member) if isinstance(member, Function) and member.receiver == "class" else member
        case Variable(instance_of=Class() as cls):
            member = classes.member(cls, name)
            if isinstance(member, Function):
                return member if member.receiver == "none" else _bound(member)
            return None
        case Property(getter) if name == "fget":
            return getter
        case Function() if name in ("__func__", "__wrapped__"):
            return owner
    module = as_module(owner)
    return module.attribute(name) if module else None


@remembered()
def _bound(method: Function) -> Function:
    return replace(method, receiver="bound")


def _assigned(assignment: outline.Assignment, name: str, scope: Scope) -> Entity:
    node = parse_expression(assignment.value) if assignment.value and _may_name_something(assignment.value) else None
    at = assignment.place.at
    match entity := scope.resolve(node, at):
        case Variable():
            is_same = isinstance(node, ast.Name | ast.Attribute)
            return Variable(name, assignment, scope, entity.instance_of, entity.is_certain or not is_same)
        case None:
            return _redecorated(node, name, scope, at) or Variable(name, assignment, scope)
    return entity


def _redecorated(node: ast.expr | None, name: str, scope: Scope, at: int) -> Entity | None:
    """`Point = with_slots(Point)` leaves the class as it was."""
    while isinstance(node, ast.Call) and node.args:
        node = node.args[0]
    earlier = scope.member(name, at) if isinstance(node, ast.Name) and node.id == name else None
    return earlier if isinstance(earlier, Class) else None


def _may_name_something(value: str) -> bool:
    """Saves parsing a large table of data."""
    return value[0] not in "[{'\"0123456789"

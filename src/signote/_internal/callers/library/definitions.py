"""The syntax of the library's functions and classes, for the few questions that their outlines do not answer."""

import ast
from collections.abc import Iterable, Mapping
from typing import TypeVar

from signote._internal.api.binding.interpreter import Class, Function, Scope, unwrap
from signote._internal.api.binding.memory import remembered
from signote._internal.api.expressions import dotted_name, last_name
from signote._internal.api.outline.bodies import Def, statements
from signote._internal.api.outline.notices import raised_by
from signote._internal.api.outline.text import ModuleText

_Node = TypeVar("_Node", bound=ast.AST)
_MAX_STUMP = 5
"""A function with more statements than this does real work, so what it calls is not looked into."""


@remembered()
def syntax_of(scope: Scope) -> ast.Module:
    """The whole file that a scope is in."""
    if scope.outer or scope.file is None:
        return syntax_of(scope.outer) if scope.outer else ast.Module([], [])
    finder = scope.program.finder
    return ModuleText(finder.source.tree.read(finder.in_tree(scope.file)), scope.file).tree


def definition_of(function: Function | None) -> Def | None:
    """For a function that another one makes, the inner `def`."""
    if function is None:
        return None
    outline = function.outline
    statement = _by_line(function.scope.outer or function.scope).get(outline.place.line)
    inside = (node for node in (ast.walk(statement) if statement else ()) if isinstance(node, Def))
    return next((node for node in inside if node.name == outline.name), None)


def statement_of(cls: Class) -> ast.ClassDef | None:
    statement = _by_line(cls.scope.outer or cls.scope).get(cls.outline.place.line)
    return statement if isinstance(statement, ast.ClassDef) else None


def nodes_in(roots: Iterable[ast.AST | None], kind: type[_Node]) -> list[_Node]:
    return [node for root in roots if root for node in ast.walk(root) if isinstance(node, kind)]


def spells(root: ast.AST | None, text: str) -> bool:
    """Whether a string stands anywhere in some code."""
    return any(node.value == text for node in nodes_in([root], ast.Constant))


@remembered(in_a_cycle=False)
def always_raises(function: Function) -> bool:
    """By itself, or through a function that it calls first. A method's `NotImplementedError` is left to subclasses."""
    definition, scope = definition_of(function), function.scope
    for statement in definition.body if definition else ():
        match statement:
            case ast.Raise(error):
                return not (scope.owner and error and last_name(error) == "NotImplementedError")
            case ast.Expr(ast.Call(callee)) if (
                dotted_name(callee) and definition and len(definition.body) <= _MAX_STUMP
            ):
                if isinstance(called := unwrap((scope.outer or scope).resolve(callee)), Function) and always_raises(
                    called
                ):
                    return True
            case _ if any(isinstance(inner, ast.Return) for inner in statements([statement])):
                break
    return False


def has_warning(root: ast.AST | None) -> bool:
    """Whether some code may warn of a deprecation."""
    return any(map(raised_by, nodes_in([root], ast.Expr)))


@remembered()
def _by_line(scope: Scope) -> Mapping[int, ast.stmt]:
    found, pending = {}, list[ast.AST](syntax_of(scope).body)
    while pending:
        node = pending.pop()
        if isinstance(node, Def | ast.ClassDef):
            found[node.lineno] = node
        if not isinstance(node, Def | ast.expr):
            pending += ast.iter_child_nodes(node)
    return found

"""The syntax of the library's functions and classes, for the few questions that their outlines do not answer."""

import ast
import inspect
import io
import re
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from typing import NamedTuple, TypeVar

from signote._internal.python.expressions import dotted_name, last_name
from signote._internal.python.memory import remembered
from signote._internal.python.outline.bodies import Def, statements
from signote._internal.python.outline.notices import raised_by
from signote._internal.python.outline.text import ModuleText
from signote._internal.python.program import Class, Function, Scope, unwrap
from signote._internal.python_code import parse_python

_Node = TypeVar("_Node", bound=ast.AST)
_MAX_STUMP = 5
"""A function with more statements than this does real work, so what it calls is not looked into."""


@remembered()
def syntax_of(scope: Scope) -> ast.Module:
    """The whole file that a scope is in."""
    return syntax_of(scope.outer) if scope.outer else ModuleText(_code_of(scope), scope.file or "").tree


@remembered()
def lines_of(scope: Scope) -> list[str]:
    return lines_of(scope.outer) if scope.outer else io.StringIO(decode_source(_code_of(scope))).readlines()


def definition_of(function: Function | None) -> Def | None:
    """For a function that another one makes, the inner `def`."""
    return _definition(function) if function else None


class Store(NamedTuple):
    """Such as `self.name = value`."""

    owner: str | None
    name: str
    value: ast.expr | None
    """None if it is one part of what is unpacked, a loop's item or the like."""
    method: Def


def stores_in(method: Def) -> Iterator[Store]:
    """Where a method sets an attribute."""
    for statement in statements(method.body):
        match statement:
            case ast.Assign(targets, value):
                given: dict[ast.expr, ast.expr | None] = dict.fromkeys(targets, value)
            case ast.AnnAssign(target, _, value):
                given = {target: value}
            case ast.With(items) | ast.AsyncWith(items):
                given = dict.fromkeys(item.optional_vars for item in items if item.optional_vars)
            case ast.For(target) | ast.AsyncFor(target):
                given = {target: None}
            case _:
                continue
        for node in nodes_in(given, ast.Attribute):
            if isinstance(node.ctx, ast.Store):
                yield Store(dotted_name(node.value), node.attr, given.get(node), method)


def stores_of(name: str, cls: Class) -> list[Store]:
    """Where a class's methods set an attribute of this name, on `self` or on an instance that they make."""
    # The search in the text only spares parsing the class.
    is_spelled = re.compile(rf"\.{re.escape(name)}\b *(?:[:,]|=(?!=))").search("".join(lines_of(cls.scope)))
    methods = _methods(cls) if is_spelled else ()
    return [store for method in methods for store in stores_in(method) if store.name == name]


def nodes_in(roots: Iterable[ast.AST | None], kind: type[_Node]) -> list[_Node]:
    return [node for root in roots if root for node in ast.walk(root) if isinstance(node, kind)]


def spells(root: ast.AST | None, text: str) -> bool:
    """Whether a string stands anywhere in some code."""
    return any(node.value == text for node in nodes_in([root], ast.Constant))


@remembered(in_a_cycle=False)
def always_raises(function: Function) -> bool:
    """By itself, or through a function that it calls first. A method's `NotImplementedError` is left to subclasses."""
    definition, scope = definition_of(function), function.scope
    body = definition.body if definition else []
    for statement in body:
        match statement:
            case ast.Raise(error):
                return not (scope.owner and error and last_name(error) == "NotImplementedError")
            case ast.Expr(ast.Call(callee)) if dotted_name(callee) and len(body) <= _MAX_STUMP:
                called = unwrap((scope.outer or scope).resolve(callee))
                if isinstance(called, Function) and always_raises(called):
                    return True
            case _ if any(isinstance(inner, ast.Return) for inner in statements([statement])):
                break
    return False


def has_warning(root: ast.AST | None) -> bool:
    """Whether some code may warn of a deprecation."""
    return any(map(raised_by, nodes_in([root], ast.Expr)))


def _code_of(scope: Scope) -> bytes:
    finder = scope.program.finder
    return finder.source.tree.read(finder.in_tree(scope.file)) if scope.file else b""


@remembered()
def _definition(function: Function) -> Def | None:
    statement = _statement_at(function.scope, function.outline.place.line)
    inside = (node for node in (ast.walk(statement) if statement else ()) if isinstance(node, Def))
    return next((node for node in inside if node.name == function.outline.name), None)


@remembered()
def _methods(cls: Class) -> list[Def]:
    outer = [node for node in statements(syntax_of(cls.scope).body) if isinstance(node, ast.ClassDef)]
    inner = (node for holder in outer for node in statements(holder.body) if isinstance(node, ast.ClassDef))
    classes = (node for node in (*outer, *inner) if node.lineno == cls.outline.place.line)
    return [statement for node in classes for statement in statements(node.body) if isinstance(statement, Def)]


def _statement_at(scope: Scope, line: int) -> ast.stmt | None:
    """A `def`. Only its own lines are parsed, since a library's module can have ten thousand."""
    lines = lines_of(scope)[line - 1 :]
    if not lines or not lines[0].lstrip().startswith(("def ", "async ")):
        return None
    block = "".join(inspect.getblock(lines))
    try:
        tree = parse_python(f"if True:\n{block}" if block[0].isspace() else block)
    except SyntaxError:  # A stub may have newer syntax than this Python knows.
        return None
    return next(statement for statement in statements(tree.body) if not isinstance(statement, ast.If))

"""Unrolls a loop over a literal table that binds names, as `for name in ("a", "b"): globals()[name] = …` does."""

import ast
import copy
from collections.abc import Callable
from typing import cast

from signote._internal.api.constants import compute
from signote._internal.api.expressions import dotted_name
from signote._internal.api.outline.namespaces import is_namespace

Table = Callable[[str], ast.expr | None]
"""What was last assigned to a name."""

_MAX_ROWS = 2000


def unroll(loop: ast.For, table: Table) -> list[tuple[str, str]] | None:
    """Each name that the loop binds, with an expression for its value. None unless that is all that it does."""
    rows = _rows(loop.iter, table)
    if rows is None or len(rows) > _MAX_ROWS or loop.orelse:
        return None
    bound = []
    for row in rows:
        variables: dict[str, ast.expr] = {}
        if not _unpack(loop.target, row, variables):
            return None
        for statement in loop.body:
            if (effect := _effect(statement, variables)) is None:
                return None
            bound += effect
    return bound or None


def _rows(node: ast.expr | None, table: Table) -> list[ast.expr] | None:
    match node:
        case ast.Name(name):
            return _rows(table(name), lambda _name: None)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return None if any(isinstance(item, ast.Starred) for item in items) else items
        case ast.Dict(keys):
            return None if None in keys else list(filter(None, keys))
        case ast.Call(ast.Attribute(owner, "items"), []):
            owner = (table(owner.id) if isinstance(owner, ast.Name) else None) or owner
            if isinstance(owner, ast.Dict) and (known := _rows(owner, table)):
                return [ast.Tuple([key, value]) for key, value in zip(known, owner.values, strict=True)]
    words = compute(node) if node else None
    return (
        [ast.Constant(word) for word in words]
        if isinstance(words, list) and all(isinstance(w, str) for w in words)
        else None
    )


def _unpack(target: ast.expr, value: ast.expr, variables: dict[str, ast.expr]) -> bool:
    match target, value:
        case ast.Name(name), _:
            variables[name] = value
            return True
        case ast.Tuple(parts), ast.Tuple(items) | ast.List(items) if len(parts) == len(items):
            return all(_unpack(part, item, variables) for part, item in zip(parts, items, strict=True))
    return False


def _effect(statement: ast.stmt, variables: dict[str, ast.expr]) -> list[tuple[str, str]] | None:
    """What one statement binds in one round, or None if that cannot be told."""

    def filled(node: ast.expr) -> ast.expr:
        return cast(ast.expr, _Filler(variables).visit(copy.deepcopy(node)))

    def binding(prefix: str, key: ast.expr, value: ast.expr) -> list[tuple[str, str]] | None:
        name = compute(filled(key))
        return [(prefix + name, ast.unparse(filled(value)))] if isinstance(name, str) and name.isidentifier() else None

    match statement:
        case ast.Assign([ast.Subscript(owner, key)], value) if is_namespace(owner):
            return binding("", key, value)
        case ast.Expr(ast.Call(ast.Name("setattr"), [owner, key, value])) if is_namespace(owner):
            return binding("", key, value)
        case ast.Expr(ast.Call(ast.Name("setattr"), [owner, key, value])) if isinstance(cls := filled(owner), ast.Name):
            return binding(f"{cls.id}.", key, value)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), "append"), [name])):
            return [("__all__", f"[*__all__, {ast.unparse(filled(name))}]")]
        case ast.Assign([ast.Attribute(attr=attribute)]) if attribute.startswith("__"):  # such as a `__doc__`
            return []
        case ast.Assign([target], value):
            return [] if _unpack(target, filled(value), variables) else None
    return None


class _Filler(ast.NodeTransformer):
    """Puts in the loop's variables, and writes `globals()["a"]` as `a` and `getattr(m, "a")` as `m.a`."""

    def __init__(self, variables: dict[str, ast.expr]) -> None:
        self._variables = variables

    def visit(self, node: ast.AST) -> ast.AST:
        match node := self.generic_visit(node):
            case ast.Name(name) if name in self._variables:
                return self._variables[name]
            case ast.Subscript(owner, key) if is_namespace(owner) and (name := _identifier(key)):
                return ast.Name(name)
            case ast.Call(ast.Name("getattr"), [owner, key]) if dotted_name(owner) and (name := _identifier(key)):
                return ast.Attribute(owner, name)
        return node


def _identifier(node: ast.expr) -> str:
    name = compute(node)
    return name if isinstance(name, str) and name.isidentifier() else ""

"""Python expressions, which outlines and snapshots hold as text."""

import ast
import warnings
from contextlib import nullcontext
from functools import lru_cache


@lru_cache(maxsize=20_000)
def parse_expression(text: str) -> ast.expr | None:
    """The tree is shared between callers: build a new one rather than changing it."""
    if not text:
        return None
    if text.isidentifier() and text not in ("None", "True", "False"):
        return ast.Name(text)
    try:
        # An invalid escape in someone's regular expression is not our warning to give.
        with warnings.catch_warnings(action="ignore") if "\\" in text else nullcontext():
            # The brackets let the text span lines, or be `*Ts`.
            listed = ast.parse(f"[({text}\n)]" if not text.startswith("*") else f"[{text}]", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return listed.elts[0] if isinstance(listed, ast.List) and len(listed.elts) == 1 else None


def parse_callee(text: str) -> ast.expr | None:
    """What a decorator names, without parsing its arguments."""
    node = parse_expression(text.partition("(")[0]) or parse_expression(text)
    return node.func if isinstance(node, ast.Call) else node


def is_literal(text: str) -> bool:
    """Whether an expression starts as a list, a set, a string or a number does, or is a dict and no look-up in one."""
    return text[0] in "['\"0123456789" or (text[0] == "{" and text[-1] == "}")


def dotted_name(node: ast.expr) -> str | None:
    if isinstance(node, ast.Attribute):
        return (prefix := dotted_name(node.value)) and f"{prefix}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def last_name(node: ast.expr) -> str:
    """`warn` for `warnings.warn` and for `warnings.warn(...)`; empty where there is no name."""
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Call(inner) | ast.Subscript(inner):
            return last_name(inner)
    return ""


def items_of(node: ast.expr) -> list[ast.expr]:
    """What stands between a subscript's brackets."""
    return node.elts if isinstance(node, ast.Tuple) else [node]


def argument(call: ast.Call, position: int | None, name: str | None = None) -> ast.expr | None:
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((keyword.value for keyword in call.keywords if name and keyword.arg == name), None)


def names_in(expression: str | ast.expr | None) -> set[str]:
    """The names and attributes in an expression. A string counts only where it stands for a type."""
    match node := parse_expression(expression) if isinstance(expression, str) else expression:
        case None:
            return set()
        case ast.Name(name):
            return {name}
        case ast.Attribute(owner, name):
            return {name, *names_in(owner)}
        case ast.Constant(str(text)):
            return names_in(text.strip())
        case ast.Subscript(generic, inside) if last_name(generic) in ("Literal", "Annotated"):
            types = inside.elts[:1] if isinstance(inside, ast.Tuple) and last_name(generic) == "Annotated" else []
            return names_in(generic).union(*map(names_in, types))
    takes_types = isinstance(node, ast.Subscript | ast.Tuple | ast.List | ast.BinOp)
    parts = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
    return {name for part in parts if takes_types or not isinstance(part, ast.Constant) for name in names_in(part)}


def is_named(decorator: str, *names: str) -> bool:
    """Whether a decorator's last name is one of these, whatever its arguments."""
    callee = parse_callee(decorator)
    return callee is not None and last_name(callee) in names

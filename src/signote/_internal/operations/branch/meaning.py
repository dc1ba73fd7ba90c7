"""Whether an edit changes what a file means, or only how it reads."""

import ast
from importlib.util import decode_source
from typing import Any

from signote._internal.config.layout import PYTHON_SUFFIXES
from signote._internal.errors import SignoteError
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.tree import Tree

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def means_the_same(file: str, before: Tree, after: Tree) -> bool:
    """True if only comments, docstrings or formatting differ. A new, deleted or unreadable file has changed."""
    try:
        old, new = before.read(file), after.read(file)
        return old == new or (file.endswith(PYTHON_SUFFIXES) and _is_same_code(decode_source(old), decode_source(new)))
    except (SignoteError, LookupError, *UNPARSABLE):
        return False


def _is_same_code(old: str, new: str) -> bool:
    old_lines, new_lines = old.split("\n"), new.split("\n")

    def is_same(one: Any, other: Any) -> bool:
        if type(one) is not type(other):
            return False
        if isinstance(one, list):
            ones, others = ([item for item in items if not _does_nothing(item)] for items in (one, other))
            return len(ones) == len(others) and all(map(is_same, ones, others))
        if isinstance(one, _DEFINITIONS) and _as_typed(one, old_lines) == _as_typed(other, new_lines):
            return is_same(one.decorator_list, other.decorator_list)
        if isinstance(one, ast.AST):  # A constant's `kind` is the `u` before a string.
            return all(is_same(getattr(one, name), getattr(other, name)) for name in one._fields if name != "kind")
        return bool(one == other)

    return is_same(parse_python(old), parse_python(new))


def _as_typed(definition: ast.stmt, lines: list[str]) -> list[str]:
    """Its lines, less those of its decorators."""
    return lines[definition.lineno - 1 : definition.end_lineno]


def _does_nothing(node: object) -> bool:
    """Whether it is a docstring, `pass` or `...`."""
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))

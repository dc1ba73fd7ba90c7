"""Whether an edit changes what a file means, or only how it reads."""

import ast
import re
from importlib.util import decode_source
from typing import Any

from signote._internal.config.layout import PYTHON_SUFFIXES
from signote._internal.errors import SignoteError
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.tree import Tree
from signote._internal.versions import parse_version

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_VERSION = re.compile("(__)?version(_info|_tuple)?(__)?", re.IGNORECASE)
"""The names under which packages state their version, by convention."""


def means_the_same(file: str, before: Tree, after: Tree) -> bool:
    """True if only comments, docstrings, formatting or the version differ. A new or unreadable file has changed."""
    try:
        old, new = before.read(file), after.read(file)
        if file.endswith(PYTHON_SUFFIXES):
            return old == new or _is_same_code(decode_source(old), decode_source(new))
        return old == new or all(b"." in text and parse_version(text.decode()) for text in (old, new))
    except (SignoteError, LookupError, UnicodeError, *UNPARSABLE):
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
        if _states_version(one) and _states_version(other):
            return _targets(one) == _targets(other)
        if isinstance(one, ast.AST):  # A constant's `kind` is the `u` before a string.
            return all(is_same(getattr(one, name), getattr(other, name)) for name in one._fields if name != "kind")
        return bool(one == other)

    return is_same(parse_python(old), parse_python(new))


def _states_version(node: object) -> bool:
    """Whether it is a statement like `__version__ = "1.2"` or `VERSION = (1, 2)`, at the top of a module."""
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.col_offset or node.value is None:
        return False
    is_literal = all(isinstance(part, ast.Constant | ast.Tuple | ast.Load) for part in ast.walk(node.value))
    return is_literal and all(_VERSION.fullmatch(name) for name in _targets(node))


def _targets(node: ast.Assign | ast.AnnAssign) -> list[str]:
    return [ast.unparse(target) for target in (node.targets if isinstance(node, ast.Assign) else [node.target])]


def _as_typed(definition: ast.stmt, lines: list[str]) -> list[str]:
    """Its lines, less those of its decorators."""
    return lines[definition.lineno - 1 : definition.end_lineno]


def _does_nothing(node: object) -> bool:
    """Whether it is a docstring, `pass` or `...`."""
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))

"""Whether an edit changes what a file means, or only how it reads."""

import ast
from collections.abc import Iterator
from itertools import zip_longest

from signote._internal.config.layout import PYTHON_SUFFIXES
from signote._internal.errors import SignoteError
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.tree import Tree


def means_the_same(file: str, before: Tree, after: Tree) -> bool:
    """True if only comments, docstrings or formatting differ. A new, deleted or unreadable file has changed."""
    try:
        old, new = before.read(file), after.read(file)
        if old == new or not file.endswith(PYTHON_SUFFIXES):
            return old == new
        return all(one == other for one, other in zip_longest(_meaning(old), _meaning(new)))
    except (SignoteError, *UNPARSABLE):
        return False


def _meaning(code: bytes) -> Iterator[object]:
    """A module's syntax tree piece by piece, so that a comparison can stop at the first difference."""
    pending: list[object] = [parse_python(code)]
    while pending:
        part = pending.pop()
        if isinstance(part, ast.Constant):  # without the `u` before a string
            yield type(part.value), part.value
        elif isinstance(part, ast.AST):
            yield type(part)
            pending += [getattr(part, name) for name in part._fields]
        elif isinstance(part, list):
            yield len(items := [item for item in part if not _does_nothing(item)])
            pending += items
        else:
            yield (part,)


def _does_nothing(node: object) -> bool:
    """Whether it is a docstring, `pass` or `...`."""
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))

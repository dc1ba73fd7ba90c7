"""Whether an edit changes what a file means, or only how it reads."""

import ast
import warnings

from signote._internal.config.layout import PYTHON_SUFFIXES
from signote._internal.errors import SignoteError
from signote._internal.sources.tree import Tree


def means_the_same(file: str, before: Tree, after: Tree) -> bool:
    """True if only comments, docstrings or formatting differ. A new, deleted or unreadable file has changed."""
    try:
        old, new = before.read(file), after.read(file)
        return old == new or (file.endswith(PYTHON_SUFFIXES) and _meaning(old) == _meaning(new))
    except (SignoteError, SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _meaning(code: bytes) -> str:
    with warnings.catch_warnings(action="ignore"):
        return ast.dump(_WithoutProse().visit(ast.parse(code)))


class _WithoutProse(ast.NodeTransformer):
    """Drops what does nothing: docstrings, `pass` and `...`, and the `u` before a string."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Pass(self, _node: ast.Pass) -> None:
        return None

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Constant(node.value)

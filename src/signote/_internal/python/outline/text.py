"""Parses a module, and explains why it does not parse."""

import ast
import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from importlib.util import decode_source

from signote._internal.errors import SignoteError
from signote._internal.python.outline.dialects import PYTHON_2, dialect
from signote._internal.python_code import parse_python

_TYPE_PARAMETERS = re.compile(
    r"^([ \t]*(?:async def|def|class|type) +\w+)(\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*\])", re.MULTILINE
)
_TYPE_STATEMENT = re.compile(r"^([ \t]*)type +(\w+) *=", re.MULTILINE)


class ModuleText:
    """A module's source and its syntax tree."""

    def __init__(self, code: bytes, file: str) -> None:
        self.source = _decode(code, file)
        try:
            self.tree = self._parse(file)
        except SyntaxError as error:
            raise self._explain(error, file) from None
        except (ValueError, RecursionError, MemoryError) as error:
            reason = error if isinstance(error, ValueError) else "it is nested too deeply"
            raise SignoteError(f"the module does not parse: {reason}", "correct the file", file, 1) from None

    def of(self, node: ast.expr) -> str:
        """An expression as it was typed, which is several times as fast as `ast.unparse`. It has no comments."""
        if not hasattr(node, "lineno"):
            return ast.unparse(node)
        lines = self.lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1].encode()[: node.end_col_offset].decode()  # offsets count bytes
        lines[0] = lines[0].encode()[node.col_offset :].decode()
        return ast.unparse(node) if any("#" in line for line in lines[:-1]) else "\n".join(lines)

    def block(self, statements: Sequence[ast.stmt]) -> str:
        """Statements as they were typed, with their indentation."""
        if not statements:
            return ""
        first, last = statements[0], statements[-1]
        lines = self.lines[_first_line(first) - 1 : last.end_lineno]
        lines[-1] = lines[-1].encode()[: last.end_col_offset].decode()
        if (start := lines[0].encode())[: first.col_offset].strip():  # It follows a colon or a semicolon.
            lines[0] = start[first.col_offset :].decode()
        return "\n".join(lines)

    def search(self, statements: Sequence[ast.stmt], word: str) -> Iterator[ast.AST]:
        """The nodes that are in no statement without the word, in the order that finds one soonest."""
        lines = list(self._lines_with(word))
        pending: list[ast.AST] = [statement for statement in statements if _spans_any(statement, lines)]
        while pending:
            yield (node := pending.pop())
            pending += (
                one for one in ast.iter_child_nodes(node) if not isinstance(one, ast.stmt) or _spans_any(one, lines)
            )

    def _lines_with(self, word: str) -> Iterator[int]:
        source, line, end = self.source, 1, 0
        while (start := source.find(word, end)) >= 0:
            line, end = line + source.count("\n", end, start), start + len(word)
            if not source[end : end + 1].isalpha():
                yield line

    def _parse(self, file: str) -> ast.Module:
        self.lines = self.source.split("\n")
        try:
            return parse_python(self.source, file)
        except SyntaxError:
            if not file.endswith(".pyi") or (older := _without_type_parameters(self.source)) == self.source:
                raise
        self.source = older
        return self._parse(file)

    def _explain(self, error: SyntaxError, file: str) -> SignoteError:
        number = min(error.lineno or 1, len(self.lines))
        needed, running = dialect(self.source, number), sys.version_info[:2]
        if needed == PYTHON_2:
            message = f"the module does not parse: this looks like Python 2, which signote cannot read ({error.msg})"
            fix = "port or `exclude` the module, or start at a later release"
            return SignoteError(message, fix, file, number)
        if needed and needed > running:
            message = "this looks like syntax of Python {}.{}, which is newer than the Python {}.{} that runs signote"
            fix = "install signote under Python {}.{} or newer".format(*needed)
            return SignoteError(f"{message.format(*needed, *running)} ({error.msg})", fix, file, number)
        fix = "correct the syntax, or `exclude` the module; if it is written for a newer Python, run signote under that"
        return SignoteError(f"the module does not parse: {error.msg}", fix, file, number)


def _spans_any(statement: ast.stmt, lines: list[int]) -> bool:
    """Whether one of the sorted lines is the statement's."""
    following = bisect_left(lines, _first_line(statement))
    return following < len(lines) and lines[following] <= (statement.end_lineno or statement.lineno)


def _first_line(statement: ast.stmt) -> int:
    decorators = getattr(statement, "decorator_list", None)
    return int(decorators[0].lineno) if decorators else statement.lineno


def _without_type_parameters(stub: str) -> str:
    """Rewrites Python 3.12's generics, which a stub may use even in a package that supports 3.11."""
    stub = _TYPE_PARAMETERS.sub(lambda match: match[1] + "\\\n" * match[2].count("\n"), stub)
    return _TYPE_STATEMENT.sub(r"\1\2: TypeAlias =", stub)


def _decode(code: bytes, file: str) -> str:
    try:
        return decode_source(code)
    except (SyntaxError, LookupError, UnicodeError) as error:
        line = code.count(b"\n", 0, error.start) + 1 if isinstance(error, UnicodeDecodeError) else 1
        fix = "save it as UTF-8, or name its encoding in a `# coding:` line"
        raise SignoteError("Python cannot decode the module", fix, file, line) from None

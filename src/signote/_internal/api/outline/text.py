"""Parses a module, and explains why it does not parse."""

import ast
import re
import sys
import warnings
from importlib.util import decode_source

from signote._internal.errors import SignoteError

_NEWER_SYNTAX = {
    (3, 12): r"""^\s*(type \w+(\[.*\])? *=|(async +)?(def|class) +\w+\[)|\b[rR]?[fF][rR]?["']""",
    (3, 13): r"^\s*(type|(async +)?def|class) +\w+\[[^\]]*=",
    (3, 14): r"""^\s*except\*? +[\w.]+ *,.*:|\b[tT]["']""",
    (3, 15): r"^\s*lazy +(import|from) |[\[{(]\*.* for ",
}
_TYPE_PARAMETERS = re.compile(
    r"^([ \t]*(?:async def|def|class|type) +\w+)(\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*\])", re.MULTILINE
)
_TYPE_STATEMENT = re.compile(r"^([ \t]*)type +(\w+) *=", re.MULTILINE)


class ModuleText:
    """A module's source and its syntax tree."""

    def __init__(self, code: bytes, file: str) -> None:
        self.source = _decode(code, file)
        if file.endswith(".pyi"):
            self.source = _without_type_parameters(self.source)
        self.lines = self.source.split("\n")
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(self.source, file)
        except SyntaxError as error:
            raise self._explain(error, file) from None
        except (ValueError, RecursionError, MemoryError) as error:
            reason = error if isinstance(error, ValueError) else "it is nested too deeply"
            raise SignoteError(f"the module does not parse: {reason}", "correct the file", file, 1) from None

    def of(self, node: ast.expr) -> str:
        """An expression as it was typed. That is several times as fast as `ast.unparse`."""
        if not hasattr(node, "lineno"):
            return ast.unparse(node)
        lines = self.lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1].encode()[: node.end_col_offset].decode()  # offsets count bytes
        lines[0] = lines[0].encode()[node.col_offset :].decode()
        return "\n".join(lines)

    def within(self, node: ast.stmt) -> str:
        """A statement's lines: searching them is much cheaper than walking its tree."""
        return "\n".join(self.lines[node.lineno - 1 : node.end_lineno])

    def _explain(self, error: SyntaxError, file: str) -> SignoteError:
        number = min(error.lineno or 1, len(self.lines))
        matching = (version for version, form in _NEWER_SYNTAX.items() if re.search(form, self.lines[number - 1]))
        needed, running = max(matching, default=(0, 0)), sys.version_info[:2]
        if needed > running:
            message = "this looks like syntax of Python {}.{}, which is newer than the Python {}.{} that runs signote"
            fix = "install signote under Python {}.{} or newer".format(*needed)
            return SignoteError(f"{message.format(*needed, *running)} ({error.msg})", fix, file, number)
        fix = "correct the syntax, or `exclude` the module; if it is written for a newer Python, run signote under that"
        return SignoteError(f"the module does not parse: {error.msg}", fix, file, number)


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

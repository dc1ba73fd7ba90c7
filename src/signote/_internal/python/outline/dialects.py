"""Tells from a line that does not parse which Python it seems to be written for. This decides only the advice."""

import re

PYTHON_2 = (2, 7)
_NEWER_SYNTAX = {
    (3, 12): r"""^\s*(type \w+(\[.*\])? *=|(async +)?(def|class) +\w+\[)|\b[rR]?[fF][rR]?["']""",
    (3, 13): r"^\s*(type|(async +)?def|class) +\w+\[[^\]]*=",
    (3, 14): r"""^\s*except\*? +[\w.]+ *,.*:|\b[tT]["']""",
    (3, 15): r"^\s*lazy +(import|from) |[\[{(]\*.* for ",
}
_OLD_SYNTAX = re.compile(
    r"""(^|[:;])\s*(print|exec)( +(?!(if|in|is|or|and|not|for)\b)[\w"']|["'])"""
    r"""|`.+`|<>|\b[uU][rR]["']|(?<![\w.])(0+[1-9]\d*|(\d+|0[xX][\da-fA-F]+)[lL])(?![\w.])"""
    r"|^\s*raise +[\w.]+ *,|^\s*except *\(.*\) *, *\w+ *:|\blambda *\(|^\s*def +\w+ *\(([^=:()]*, *)?\(",
)
_TEXT_OR_COMMENT = re.compile(r"""#[^\n]*|('''|\"\"\")(?:\\.|[^\\])*?\1|(['"])(?:\\.|[^\\\n])*?\2""", re.DOTALL)


def dialect(source: str, number: int) -> tuple[int, int] | None:
    """The version of Python that the module's line of this number looks like."""
    code = _TEXT_OR_COMMENT.sub(_emptied, source)
    lines = code.split("\n")
    line = lines[number - 1]
    if _OLD_SYNTAX.search(line):
        return PYTHON_2
    # `except A, b:` binds `b` in Python 2, and catches it from 3.14 on.
    if caught := re.match(r"\s*except +[\w.]+ *, *(\w+) *:", line):
        is_class = caught[1][0].isupper() or re.search(rf"\b(import\b.*|class +)\b{caught[1]}\b", code)
        if not is_class or any(map(_OLD_SYNTAX.search, lines)):
            return PYTHON_2
    return max((version for version, form in _NEWER_SYNTAX.items() if re.search(form, line)), default=None)


def _emptied(found: re.Match[str]) -> str:
    return ("" if found[0].startswith("#") else '""') + "\n" * found[0].count("\n")

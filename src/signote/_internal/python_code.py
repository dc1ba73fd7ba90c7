"""Parsing other people's Python."""

import ast
import warnings

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
"""What Python raises for code that it cannot parse."""


def parse_python(code: str | bytes, file: str = "<unknown>") -> ast.Module:
    """A module's syntax tree. Warnings about it, as for an invalid escape, are not signote's to give."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(code, file)

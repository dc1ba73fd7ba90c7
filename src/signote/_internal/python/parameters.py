"""A parameter, as plain data."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

ParameterKind = Literal[
    "positional-only", "positional-or-keyword", "variadic-positional", "keyword-only", "variadic-keyword"
]
_NESTING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[(\[{}\])]""")
IGNORED = "_"
"""Among the parameters that a call accepts, the name of a `**kwargs` that no code looks at."""


class Parameter(Struct, frozen=True, array_like=True, gc=False):
    """`default` and `annotation` are Python expressions, in one spelling for each meaning where source tells it."""

    name: str
    kind: ParameterKind = "positional-or-keyword"
    default: str | None = None
    annotation: str | None = None
    is_deprecated: bool = False
    replacement: str | None = None
    removal: str | None = None

    @property
    def is_private(self) -> bool:
        """Whether it is no API: it starts with one underscore, and no call has to pass it."""
        return self.name.startswith("_") and not self.name.startswith("__") and self.default is not None

    @property
    def is_variadic(self) -> bool:
        return self.kind in ("variadic-positional", "variadic-keyword")

    @property
    def is_positional(self) -> bool:
        return self.kind in ("positional-only", "positional-or-keyword")

    @property
    def is_keyword(self) -> bool:
        return self.kind in ("positional-or-keyword", "keyword-only")

    @property
    def is_required(self) -> bool:
        return self.default is None and not self.is_variadic


def parse_parameters(text: str, deprecated: tuple[str, ...] = ()) -> Iterator[Parameter]:
    """Those that stand between the brackets of a signature which signote wrote."""
    parts = split_outside_brackets(text, ", ") if text else []
    kind: ParameterKind = "positional-only" if "/" in parts else "positional-or-keyword"
    for part in parts:
        if part == "/":
            kind = "positional-or-keyword"
        elif part != "*":
            yield _parameter(part.lstrip("/"), "positional-only" if part.startswith("/") else kind, deprecated)
        if part.startswith("*"):
            kind = "keyword-only"


@lru_cache(maxsize=200_000)
def _parameter(text: str, kind: ParameterKind, deprecated: tuple[str, ...]) -> Parameter:
    if text.startswith("*"):
        kind = "variadic-keyword" if text.startswith("**") else "variadic-positional"
    name = re.split("[:=]", text, maxsplit=1)[0]
    rest, name = text[len(name) :], name.lstrip("*")
    annotation, *default = split_outside_brackets(rest[2:], " = ") if rest.startswith(":") else ("", rest[1:])
    return Parameter(name, kind, "".join(default) or None, annotation or None, name in deprecated)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Like `str.split`, but not inside brackets or strings."""
    if separator not in text:
        return [text]
    if not _NESTING.search(text):
        return text.split(separator)
    parts, depth, position = [""], 0, 0
    for start, end in (*(match.span() for match in _NESTING.finditer(text)), (len(text), len(text))):
        first, *others = text[position:start].split(separator) if depth == 0 else [text[position:start]]
        parts[-1] += first
        parts += others
        parts[-1] += (token := text[start:end])
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        position = end
    return parts

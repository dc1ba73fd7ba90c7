"""A user's own Jinja template. It may come from a stranger's pull request, so it gets data and nothing else."""

import traceback
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from signote._internal.errors import SignoteError
from signote._internal.render.export.prose import literal, prose
from signote._internal.render.markup import without_references
from signote._internal.render.plain import printable

MAX_CHARACTERS = 64_000_000

_MAX_REPEATED = 100_000
_MARKUP_SUFFIXES = {".html", ".htm", ".xml"}
_JINJA_FILE = "<template>"


class _Sandbox(ImmutableSandboxedEnvironment):
    """Also stops the two operators with which a short template could fill the memory."""

    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [abs(side) if isinstance(side, int | float) else len(side) for side in (left, right)]
        if operator == "**" or sizes[0] * sizes[1] > _MAX_REPEATED:
            raise SecurityError(f"`{operator}` may not make anything this large")
        return super().call_binop(context, operator, left, right)


def render_template(source: str, file: str, data: Mapping[str, Any]) -> str:
    sandbox = _Sandbox(
        autoescape=not _MARKUP_SUFFIXES.isdisjoint(PurePath(file.lower()).suffixes),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # These two would give other bytes on each run.
    del sandbox.globals["lipsum"], sandbox.filters["random"]
    sandbox.filters["markdown"] = lambda text: without_references(prose(text or "").markdown)
    sandbox.filters["literal"] = lambda text: literal(text or "")

    pieces, size = [], 0
    try:
        for piece in sandbox.from_string(source).generate(data):
            pieces.append(piece)
            if (size := size + len(piece)) > MAX_CHARACTERS:
                raise SecurityError(f"it writes more than {MAX_CHARACTERS:,} characters")
    except Exception as error:  # A template can make any operation fail.
        fix = "correct it; `signote export --format json` shows all that a template can use"
        raise SignoteError(f"the template failed: {_reason(error)}", fix, file, _line(error)) from None
    return printable("".join(pieces))


def _reason(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def _line(error: Exception) -> int | None:
    if isinstance(error, TemplateSyntaxError):
        return error.lineno
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _JINJA_FILE]
    return lines[-1] if lines else None

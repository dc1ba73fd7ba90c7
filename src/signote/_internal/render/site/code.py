"""Names and signatures as HTML: highlighted, and marked where they may wrap."""

import re
from functools import cache, lru_cache

from markupsafe import Markup, escape
from pygments.lexers.python import PythonLexer
from pygments.token import Keyword, Name, Number, String, is_token_subtype

from signote._internal.api.signature import signature_parts
from signote._internal.api.symbol import Symbol

COLLAPSE_ABOVE = 8
"""A signature with more parameters shows only the first and the changed ones, until it is expanded."""

_COLOURS = ((String, "s"), (Number, "m"), (Keyword, "k"), (Name.Builtin, "k"))
_LONG_TEXT = re.compile(r">[^<]{9,}(?:<wbr)?|<(pre|select|figure)\b.*?</\1>|<span hidden>.*?</span>")
"""Text between two tags. The elements are matched only to pass over them."""
_TO_WRAP = re.compile(
    r"""
    (?<![\w.]) (?P<name> [\w.]{20,}+ )
    | [=\[] (?=(?:<i\ [^>]*>)?\w{8}) | = (?<=\w{16}=) (?!<wbr)  # next to a long word
    """,
    re.VERBOSE,
)
_WORD_START = re.compile(r"(?<=[^_]_)(?=[^_])|(?<=[a-z])(?=[A-Z])")
_PHONE_LINE = 26
_PHONE_BREAK = '<wbr class="sn-phone">'


@lru_cache(maxsize=1 << 16)
def signature_html(path: str, symbol: Symbol | None, marked: frozenset[str] = frozenset()) -> Markup | None:
    """None if it would say no more than the name. Each parameter is a span, or a mark if it is one of `marked`."""
    if symbol is None or symbol.kind == "module":
        return None
    head, parameters, tail = signature_parts(path, symbol)
    if not tail:
        return None if head.isidentifier() else Markup(_highlight(head))
    if symbol.parameters is None and not symbol.annotation:
        return None
    spans = []
    for number, (name, text) in enumerate(parameters, 1):
        tag, comma = "mark" if name and name in marked else "span", "," if number < len(parameters) else ""
        spans.append(f"<{tag}>{_highlight(text)}{comma}</{tag}>")
    return Markup(f"<b>{_breakable(str(escape(head[:-1])))}</b>({' '.join(spans)}{_highlight(tail)}")


def is_long(symbol: Symbol | None) -> bool:
    return symbol is not None and len(symbol.parameters or ()) > COLLAPSE_ABOVE


@lru_cache(maxsize=1 << 16)
def _highlight(code: str) -> str:
    runs: list[list[str]] = []
    for token, text in _lexer().get_tokens(code):
        colour = next((colour for family, colour in _COLOURS if is_token_subtype(token, family)), "")
        if runs and runs[-1][0] == colour:
            runs[-1][1] += text
        else:
            runs.append([colour, text])
    html = (f'<i class="{colour}">{escape(text)}</i>' if colour else escape(text) for colour, text in runs)
    return _breakable("".join(html))


@cache
def _lexer() -> PythonLexer:
    return PythonLexer(ensurenl=False)


def with_breaks(html: str) -> str:
    """Lets a name wrap after a dot, `=` or `[`. On a phone, a part that would fill the line also wraps at its words."""
    return _LONG_TEXT.sub(lambda found: _breakable(found[0]) if found[0][0] == ">" else found[0], html)


@lru_cache(maxsize=1 << 16)
def _breakable(text: str) -> str:
    return _TO_WRAP.sub(_with_breaks, text).replace("<wbr><wbr", "<wbr")


def _with_breaks(match: re.Match[str]) -> str:
    if not match["name"]:
        return f"{match[0]}<wbr>"
    parts = match["name"].split(".")
    return ".<wbr>".join(_WORD_START.sub(_PHONE_BREAK, part) if len(part) > _PHONE_LINE else part for part in parts)

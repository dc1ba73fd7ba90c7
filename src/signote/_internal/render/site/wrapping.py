"""Marks where long names may wrap, so that a browser need not break them in mid-word."""

import re

_TO_WRAP = re.compile(
    r"""
    <pre>.*?</pre> | <select.*?</select> | <span\ hidden>.*?</span>  # matched only to pass over them
    | (?: (?P<name> (?<![\w.]) [\w.]{20,}+ )
        | (?P<sign> [=\[] (?=(?:<i\ [^>]*>)?\w{8}) | = (?<=\w{16}=) (?!<wbr>) )  # next to a long word
      ) (?![^<>]*>)  # and not inside a tag
    """,
    re.VERBOSE,
)
_WORD_START = re.compile(r"(?<=[^_]_)(?=[^_])|(?<=[a-z])(?=[A-Z])")
_PHONE_LINE = 26
_PHONE_BREAK = '<wbr class="sn-phone">'


def with_breaks(html: str) -> str:
    """Lets a name wrap after a dot, `=` or `[`. On a phone, a part that would fill the line also wraps at its words."""
    return _TO_WRAP.sub(_with_breaks, html)


def _with_breaks(match: re.Match[str]) -> str:
    if not match["name"]:
        return f"{match[0]}<wbr>" if match["sign"] else match[0]
    parts = match["name"].split(".")
    return ".<wbr>".join(_WORD_START.sub(_PHONE_BREAK, part) if len(part) > _PHONE_LINE else part for part in parts)

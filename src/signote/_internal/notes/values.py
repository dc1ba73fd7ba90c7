"""One value of each shape, read from its node."""

import datetime
import re
import textwrap
from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

from packaging.version import Version

from signote._internal.api.kinds import KINDS
from signote._internal.errors import SignoteError
from signote._internal.notes.keys import Shape
from signote._internal.notes.model import FORMAT
from signote._internal.notes.nodes import Node
from signote._internal.notes.spelling import bare, keyword, parse_date
from signote._internal.notes.write import format_value
from signote._internal.suggestions import nearest
from signote._internal.versions import parse_version

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_NOTHING = ("", "~", "null", "none")
_TRACKER_ADDRESS = re.compile(r"https?://\S+/(?:issues?|pulls?|pull-requests|merge_requests)/(\d+)(?:[/?#]\S*)?")
_NUMBER = re.compile(r"(?:(?:gh|pr|issue)[- ]?)?[#!]?(\d+)", re.IGNORECASE)
_DOTTED = re.compile(r"[\w*?]+(?:\.[\w*?]+)*")
_BLOCK_MARKUP = re.compile(r"\n\s*\n|\n\s*(?:```|~~~)|(?:\n\s*(?:[-*+]|\d+\.) .*){2}")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\[a-z]{2,}(?:\\[a-z]{2}|[`.])")
_HASH = re.compile(r"\s*#")
_COMMENT = re.compile(r"(?:\s{2,}|\t|(?<=[.!?])\s)#+(?:\s|$)")


def read_text(key: str, node: Node, lines: list[str]) -> str:
    if node.text is None:
        kind = "a mapping" if node.is_mapping else "a list"
        cause = f"starts with `{node.style}`" if node.style else "holds `: `" if node.is_mapping else "starts with `- `"
        raise SignoteError(f"`{key}` {cause}, so YAML reads it as {kind}", _corrected(key, _dedented(node, lines)))
    if not node.style:
        _refuse_lost_text(key, node, lines)
    elif node.style == '"' and _WINDOWS_PATH.search(typed := node.as_typed(lines)):
        raise SignoteError("in double quotes, a backslash starts an escape", _corrected(key, typed[1:-1]))
    return node.text.lstrip("\n").rstrip()


def _refuse_lost_text(key: str, node: Node, lines: list[str]) -> None:
    """Without quotes, YAML drops an `&anchor` at the start and a `# comment` at the end, and joins the lines."""
    last, end = lines[node.end.line], node.end.column
    if len(last) > end and _HASH.match(last, end) and not (node.text and _COMMENT.match(last, end)):
        whole = (node.as_typed(lines) + last[end:]).strip()
        raise SignoteError(f"`{key}` is cut off at ` #`, where YAML starts a comment", _corrected(key, whole))
    if lines[node.start.line].startswith("&", node.start.column):
        typed = node.as_typed(lines)
        anchor = typed.split()[0]
        if not any(f"*{anchor[1:]}" in line for line in lines):
            raise SignoteError(f"YAML takes `{anchor}` for an anchor and drops it", _corrected(key, typed))
    if node.end.line > node.start.line and _BLOCK_MARKUP.search(node.as_typed(lines)):
        raise SignoteError(f"without `|`, YAML joins the lines of `{key}`", _corrected(key, _dedented(node, lines)))


def read_markdown(key: str, node: Node, lines: list[str]) -> str:
    is_bullet_list = node.items and not node.is_mapping and not node.style
    return _dedented(node, lines) if is_bullet_list and key != "summary" else read_text(key, node, lines)


def read_line(key: str, node: Node, lines: list[str]) -> str:
    return read_text(key, node, lines).strip()


def read_word(key: str, node: Node, _lines: list[str]) -> str:
    if node.text is None and len(node.items) == 1:
        node = node.items[0]
    if node.text is None:
        fix = "write one claim for each" if key in ("change", "symbol", "parameter", "to") else "keep one of them"
        raise SignoteError(f"`{key}` takes one value, not several", fix)
    return bare(node.text)


def read_change(key: str, node: Node, lines: list[str]) -> str:
    typed = read_word(key, node, lines)
    word = keyword(typed).replace("behaviour", "behavior").replace("param-", "parameter-")
    if word in KINDS:
        return word
    guess = "moved" if word == "renamed" else nearest(word, KINDS)
    fix = f"did you mean `change: {guess}`?" if guess else f"use one of {', '.join(KINDS)}"
    raise SignoteError(f"`{typed}` is not a kind of change", fix)


def read_symbol(key: str, node: Node, lines: list[str]) -> str:
    typed = read_word(key, node, lines)
    name = typed.partition("(")[0].rstrip() if typed.endswith(")") else typed.removesuffix("=")
    if not _DOTTED.fullmatch(name) and not all(part.isidentifier() for part in name.split(".")):
        fix = "write one claim for each" if "," in name else "write it as in Python, and quote it if it starts with `*`"
        raise SignoteError(f"`{key}` is `{typed}`, which is not one Python name", fix)
    return name


def read_expression(key: str, node: Node, lines: list[str]) -> str:
    if node.is_blank or (node.text is None and not node.style):
        raise SignoteError(f"`{key}` is not a Python expression", f"write it as in the source, like `{key}: None`")
    if node.text is not None and node.style not in ("'", '"'):
        return node.text.strip()
    return re.sub(r"^(?:[&!]\S+\s+)+", "", node.as_typed(lines))


def read_references(key: str, node: Node, lines: list[str]) -> tuple[str, ...]:
    items = _read_list(key, node, lines)
    return tuple(dict.fromkeys(items if "".join(items).isdecimal() else chain(*map(_references, items))))


def _references(text: str) -> list[str]:
    words = [text] if _NUMBER.fullmatch(text) else [word for word in text.split() if word not in ("and", "&")]
    return [found[1] if (found := _NUMBER.fullmatch(w) or _TRACKER_ADDRESS.fullmatch(w)) else w for w in words]


def read_names(key: str, node: Node, lines: list[str]) -> tuple[str, ...]:
    return tuple({name.removeprefix("@"): None for name in _read_list(key, node, lines) if name != "@"})


def _read_list(key: str, node: Node, lines: list[str]) -> list[str]:
    items: list[Any] = [item.text for item in node.items]
    if node.is_mapping or None in items:
        raise SignoteError(f"`{key}` is not a list of plain values", f"write it like `{key}: [one, another]`")
    if node.text is not None and node.text.lower() not in _NOTHING:
        items = re.split(r"[,;\n]", node.text)
    return list(filter(None, map(str.strip, items)))


def read_version(key: str, node: Node, lines: list[str]) -> Version | None:
    text = read_word(key, node, lines)
    if (version := parse_version(text)) is None and text.lower() not in _NOTHING:
        raise SignoteError(f"`{text}` is not a version", f"write it like `{key}: 1.2.0`")
    return version


def read_date(key: str, node: Node, lines: list[str]) -> datetime.date | None:
    text = read_word(key, node, lines)
    return None if text.lower() in _NOTHING else parse_date(text)


def read_flag(key: str, node: Node, lines: list[str]) -> bool:
    text = read_word(key, node, lines)
    if text.lower() not in _FLAGS:
        raise SignoteError(f"`{key}` is `{text}`, not true or false", f"write `{key}: true` or `{key}: false`")
    return _FLAGS[text.lower()]


def read_reason(key: str, node: Node, lines: list[str]) -> str | None:
    word = (node.text or "").lower()
    if word in _FLAGS or (node.text is not None and not node.style and word in _NOTHING):
        return "" if _FLAGS.get(word) else None
    return read_line(key, node, lines)


def read_format(key: str, node: Node, lines: list[str]) -> int:
    text = read_word(key, node, lines)
    if not (number := re.fullmatch(r"v?0*([1-9]\d{0,5})(?:\.0+)?", text)):
        raise SignoteError(f"`{text}` is not a format", f"write `{key}: {FORMAT}`")
    return int(number[1])


def _dedented(node: Node, lines: list[str]) -> str:
    first, _, rest = node.as_typed(lines).partition("\n")
    if lines[node.start.line][: node.start.column].strip():
        return f"{first}\n{textwrap.dedent(rest)}".strip()
    # A block ends where the next key starts, so it takes in the comments above that key.
    own = [line for line in rest.split("\n") if not line.startswith("#")]
    return textwrap.dedent("\n".join([" " * node.start.column + first, *own])).strip()


def _corrected(key: str, text: str) -> str:
    return show_correction(format_value(key, text))


def show_correction(yaml_text: str) -> str:
    lines = yaml_text.rstrip("\n").split("\n")
    shown = [line if len(line) <= 400 else line[:400] + "…" for line in lines[:8]]
    return "write it as\n" + "\n".join(shown) + ("\n  …" if len(lines) > 8 else "")


READERS: Mapping[Shape, Callable[[str, Node, list[str]], object]] = {
    "markdown": read_markdown,
    "text": read_line,
    "type": read_word,
    "claims": lambda _key, node, _lines: node,
    "references": read_references,
    "names": read_names,
    "change": read_change,
    "symbol": read_symbol,
    "parameter": read_symbol,
    "word": read_word,
    "expression": read_expression,
    "version": read_version,
    "date": read_date,
    "flag": read_flag,
    "reason": read_reason,
    "format": read_format,
}

"""Edits a piece of Markdown, as little as possible, so that nothing in it reaches past its end.

What could: raw HTML, a code fence left open, a heading that passes for a release, and the labels of links and
footnotes, which hold for the whole file.
"""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from signote._internal.notes.backticks import CODE_SPAN
from signote._internal.render.markdown import SPECIAL_NAME
from signote._internal.render.markup import commonmark

_FIRST_FREE_HEADING = 4
_INLINE = re.compile(
    rf"""(?P<kept> \\. | {CODE_SPAN} | <(?:https?://|mailto:|[\w.+-]+@)[^\s<>]+> | https?://[^\s<>`\[\]]+ )
       | (?P<script> (?<=\])\( (?=\s*<?(?:javascript|vbscript|data):) )
       | (?<=\])\( (?: <(?P<address>[^<>\n]+)> | [^\s()<`]* ) \)
       | (?P<tag> < (?=[a-z/!?]) )
       | (?<![\w`]) (?P<dunder> __[a-z][a-z0-9_]*__ ) (?![\w`])
       | \[ (?P<label> [^\[\]]+ ) \] (?:\[\]|(?![(\[]))""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_ENDS_ADDRESS = str.maketrans({" ": "%20", "(": "%28", ")": "%29"})
_FOOTNOTE = re.compile(r"^\[\^([\w-]+)\]: ", re.MULTILINE)

References = Mapping[str, Mapping[str, Any]]


@lru_cache(maxsize=100_000)  # A release body that is too long is rendered many times.
def contain(text: str) -> tuple[str, bool]:
    """The edited text, and whether it is a single paragraph."""
    text = _with_own_footnotes(text)
    found: dict[str, Any] = {}
    # The extra paragraph shows whether a fence is still open at the end.
    tokens = commonmark("inline").parse(text + "\n\nend", found)
    is_open = tokens[-1].type == "fence"
    blocks = tokens if is_open else tokens[:-3]
    lines = _without_tabs(text.split("\n"), blocks) + ([tokens[-1].markup] if is_open else [])

    edited = _edit(lines, blocks, found)
    if "<" in edited and _has_html(edited):
        # A code span that runs over lines or table cells hid a tag from the edit, but not from a renderer.
        code = {number for token in blocks if token.type in ("fence", "code_block") for number in _span(token)}
        edited = _edit(
            [line if n in code else line.replace("<", "&lt;") for n, line in enumerate(lines)], blocks, found
        )
    is_paragraph = [token.type for token in blocks] == ["paragraph_open", "inline", "paragraph_close"]
    return (edited.strip() if is_paragraph else edited), is_paragraph


def _edit(lines: Sequence[str], blocks: Sequence[Token], found: Mapping[str, Any]) -> str:
    references = {label: link for label, link in found.get("references", {}).items() if not label.startswith("^")}
    edited: list[str | None] = list(lines)

    def put(span: range, text: str) -> None:
        edited[span.start : span.stop] = [text, *[None] * (len(span) - 1)]

    for index, token in enumerate(blocks):
        if token.type in ("paragraph_open", "tr_open", "heading_open"):
            span = _span(token)
            text = "\n".join(lines[span.start : span.stop])
            if token.type == "heading_open":
                text = _lower_heading(text, token, blocks[index + 1].content)
            put(span, _INLINE.sub(lambda match: _replace(match, references), text))
    for definition in (*references.values(), *found.get("duplicate_refs", ())):
        span = range(*definition["map"])
        put(span, lines[span.start].partition("[")[0].rstrip())
    return "\n".join(line for line in edited if line is not None).strip("\n")


def _replace(match: re.Match[str], references: References) -> str:
    if match["tag"]:
        return "&lt;"
    if match["script"]:
        return "\\("
    if match["address"]:
        return _target(match["address"])
    if match["dunder"] and SPECIAL_NAME.fullmatch(match[0]):
        return f"`{match[0]}`"
    if not match["label"]:
        return match[0]
    label = _INLINE.sub(lambda inner: _replace(inner, references), match["label"])
    if not (reference := references.get(normalizeReference(match["label"]))):
        return match[0].replace(match["label"], label, 1)
    target = _target(reference["href"])
    follows_its_text = match.string[match.start() - 1 : match.start()] == "]"
    return target if follows_its_text else f"[{label}]{target}"


def _target(address: str) -> str:
    return f"({address.translate(_ENDS_ADDRESS)})"


def _lower_heading(source: str, heading: Token, title: str) -> str:
    marks = "#" * min(int(heading.tag[1]) + _FIRST_FREE_HEADING - 1, 6)
    if heading.markup.startswith("#"):
        return source.replace(heading.markup, marks, 1)
    first_line = source.partition("\n")[0]
    containers = first_line[: max(first_line.rfind(title.partition("\n")[0]), 0)]
    return f"{containers}{marks} {' '.join(title.split())}"


def _with_own_footnotes(text: str) -> str:
    labels, scope = set(_FOOTNOTE.findall(text)), f"{zlib.crc32(text.encode()):x}"
    return re.sub(r"\[\^([\w-]+)\]", lambda use: f"[^{use[1]}-{scope}]" if use[1] in labels else use[0], text)


def _without_tabs(lines: list[str], blocks: Sequence[Token]) -> list[str]:
    """A tab's width changes when its line is indented. Inside a fence that does no harm, and the tab may matter."""
    fenced = {number for token in blocks if token.type == "fence" and token.level == 0 for number in _span(token)}
    return [line if number in fenced else line.expandtabs(4) for number, line in enumerate(lines)]


def _has_html(text: str) -> bool:
    return any(token.type in ("html_block", "html_inline") for token in _walk(commonmark(html=True).parse(text)))


def _walk(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _walk(token.children or ())


def _span(token: Token) -> range:
    return range(*token.map or (0, 0))

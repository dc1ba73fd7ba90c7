"""A Markdown text as a row of blocks. Each keeps its source, so that nothing is lost in a round trip."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference

from signote._internal.notes.backticks import fence
from signote._internal.notes.importers.extensions import CODE, empty_lines, link, outside_code, without_extensions

_COMMENT = re.compile(rf"{CODE}|<!--(?s:(?!<!--).)*?-->|^<a (?:name|id)=[^>]*>\s*</a>", re.MULTILINE)
_REFERENCE = re.compile(rf"(?<![\\\]])\[(?P<text>[^\[\]]*)\](?:\[(?P<label>[^\[\]]*)\]|(?![(\[]))|{CODE}", re.MULTILINE)
_MARKER = re.compile(r" *(?:[-*+]|\d+[.)])(?: {1,4}(?! )| |$)")
# Headings that CommonMark does not see: underlined with other signs, right below a list, indented, or unspaced.
_LOOSE_HEADING = re.compile(
    rf"{CODE}|^(?P<title>\w.*(?=\n(?:[+^#]{{4}}|~{{5}}))|(?i:v|version |release )?\d+\.\d.*)\n"
    r"(?P<sign>[-=+^#~])(?P=sign){2,} *$|^(?P<hashes>##+(?=[\w\[])|#(?=v?\d+\.\d)| {1,3}##+(?= \[?v?\d+\.\d))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "item", "paragraph", "other"]
    text: str
    """Markdown, without a heading's signs or an item's bullet."""
    line: int
    level: int = 0


def read_blocks(text: str, first_line: int = 1) -> list[Block]:
    """Comments are left out, and links by reference are written in full, since their targets stay behind."""
    text = outside_code(_COMMENT, empty_lines, text.rstrip() + "\n")
    text = outside_code(_LOOSE_HEADING, _as_heading, without_extensions(text))
    text = re.sub(r"(?m)^( *)(?:[\u2022\u25cf] |[-*+\u2022\u25cf]\xa0)", r"\1- ", text)
    environment: dict[str, Any] = {}
    tokens = _parser().parse(text, environment)
    targets = {label: target["href"] for label, target in environment.get("references", {}).items()}
    return list(_blocks(tokens, text.split("\n"), first_line, targets))


def join_blocks(blocks: list[Block]) -> str:
    text = ""
    for before, block in zip([None, *blocks], blocks, strict=False):
        is_tight = before and before.kind == block.kind == "item" and "\n\n" not in before.text
        text += "\n" if is_tight else "\n\n"
        text += {"item": bullet(block.text), "heading": f"**{block.text}**"}.get(block.kind, block.text)
    return text.strip("\n")


def bullet(text: str, marker: str = "- ") -> str:
    return marker + textwrap.indent(text, " " * len(marker)).lstrip()


def plain(text: str) -> str:
    """One line, without emphasis, link targets and tags."""
    text = re.sub(r"!?\[([^\[\]]*)\]\([^)]*\)", r"\1", text)
    text = re.sub(r"</?(?:a|small|sub|sup|b|i|span|em|strong)\b[^>]*>|\{ ?[#:][^}]*\}|\{[\w:]+\}(?=`)", "", text)
    text = re.sub(r"(?<![\w`])(\*{1,3}|_|__(?=v?\d))([^*_\s][^*]*?)\1(?![\w`])", r"\2", text)
    return " ".join(re.sub(r"\\([^\w\s])", r"\1", text).split())


def _as_heading(found: re.Match[str]) -> str:
    if found["title"]:
        return f"{'#' if found['sign'] == '=' else '##'} {found['title']}\n"
    return f"{found['hashes'].lstrip()} "


@cache
def _parser() -> MarkdownIt:
    # Without HTML blocks, a `<details>` does not swallow the list that follows it.
    return MarkdownIt("commonmark").enable("table").disable(["inline", "html_block"])


def _blocks(tokens: list[Any], lines: list[str], first_line: int, targets: Mapping[str, str]) -> Iterator[Block]:
    for index, token in enumerate(tokens):
        is_item = token.type == "list_item_open" and token.level == 1
        if not token.map or not (is_item or token.level == 0) or token.type.endswith(("list_open", "hr")):
            continue
        start, end = token.map
        line, source = first_line + start, lines[start:end]
        if token.type == "heading_open":
            *above, title = tokens[index + 1].content.split("\n")
            if above:
                yield Block("paragraph", "\n".join(above), line)
            yield Block("heading", _with_targets(title, targets), line + len(above), int(token.tag[1]))
        elif is_item:
            yield Block("item", _with_targets(_without_bullet(source), targets), line)
        elif token.type == "fence" and token.content.count("\n") == len(source) - 1:
            # Nobody closed it, and it would swallow all the older releases.
            yield from read_blocks(token.content, line + 1)
        elif token.type == "code_block" and _MARKER.match(token.content):
            yield from read_blocks(_with_targets(textwrap.dedent(token.content), targets), line)
        elif token.type == "code_block":
            yield Block("other", fence(token.content.rstrip("\n")), line)
        elif token.type == "paragraph_open":
            yield Block("paragraph", _with_targets(textwrap.dedent("\n".join(source)).strip(), targets), line)
        else:
            yield Block("other", _with_targets("\n".join(source).rstrip(), targets), line)


def _without_bullet(source: list[str]) -> str:
    first, *rest = (re.sub(r"^[-*+ \t]*\t", lambda lead: lead[0].expandtabs(4), line) for line in source)
    width = marker.end() if (marker := _MARKER.match(first)) else 0
    return "\n".join([first[width:], *(re.sub(f"^ {{0,{width}}}", "", line) for line in rest)]).strip()


def _with_targets(text: str, targets: Mapping[str, str]) -> str:
    def in_full(found: re.Match[str]) -> str:
        target = targets.get(normalizeReference(found["label"] or found["text"] or ""))
        return link(found["text"], target) if target and not text.startswith(":", found.end()) else found[0]

    return _REFERENCE.sub(in_full, text) if targets else text

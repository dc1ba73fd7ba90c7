"""What a text shows its reader, without the layout that a formatter is free to change."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from signote._internal.render.markup import commonmark

# Prettier also formats code blocks in these languages.
_FORMATTED_CODE = re.compile(
    r"json[c5]?|ya?ml|[cm]?[jt]sx?|javascript|typescript|s?css|less|html|vue|graphql|markdown|md", re.IGNORECASE
)
_CODE_LAYOUT = re.compile(r"""[\s"';,()]|(?<![\d.])0(?=\.\d)""")
_INLINE_MARKUP = re.compile(r"[\\`*_\[<&]")
_RST_PARAGRAPH = re.compile(r"^ *(?:[-*+] +)*(\S.*(?:\n *(?![-*+] )\S.*)*)", re.MULTILINE)


class Statement(NamedTuple):
    """One paragraph, heading, cell or block of code."""

    line: int
    """Counted from 0."""
    text: str
    exact: str
    """With its depth in lists, and with the layout of code: a formatter may change that, but so may a person."""


@lru_cache(maxsize=4096)  # A release's notes are read for their seal, and again to compare them with the file's.
def statements(text: str, is_rst: bool = False) -> tuple[Statement, ...]:
    return tuple(sorted(_rst(text) if is_rst else _markdown(text), key=lambda statement: statement.line))


def meaning(text: str, is_rst: bool = False) -> str:
    """Equal for two texts that differ only in layout."""
    return "\n".join(statement.text for statement in statements(text, is_rst))


def without_layout(code: str) -> str:
    """JavaScript, CSS and the like, less the spaces, quotes and separators that a formatter adds or drops."""
    return _CODE_LAYOUT.sub("", code)


def _markdown(text: str) -> Iterator[Statement]:
    parser = commonmark(html=True)
    blocks: list[Any] = []
    found: dict[str, Any] = {}
    parser.block.parse(text + "\n", parser, found, blocks)
    for before, token in zip([None, *blocks], blocks, strict=False):
        line = token.map[0] if token.map else 0
        if token.type == "inline" and before:
            kind = f"<{before.tag}>" if before.type == "heading_open" else ""
            words = kind + _one_line(_inline(token.content, found))
            yield Statement(line, words, " " * (token.level - 1) + words)
        elif token.type in ("fence", "code_block"):
            language = token.info.strip()
            is_formatted = _FORMATTED_CODE.fullmatch(language.partition(" ")[0])
            tag, code = f"<pre {language}>", re.sub(r"(?m)[ \t]+$", "", token.content).strip("\n")
            yield Statement(
                line, tag + (without_layout(code) if is_formatted else code), " " * token.level + tag + code
            )
        elif token.type in ("html_block", "hr", "blockquote_open", "ordered_list_open"):
            words = f"<{token.tag}{token.attrs.get('start', '')}>{_one_line(token.content)}"
            yield Statement(line, words, words)
    for label, target in found.get("references", {}).items():
        words = f"[{label}]: {target['href']} {target['title']}"
        yield Statement(target["map"][0], words, words)


def _inline(source: str, found: dict[str, Any]) -> str:
    if not _INLINE_MARKUP.search(source) and "  \n" not in source:
        return source
    text, parser = "", commonmark(html=True)
    for token in parser.inline.parse(source, parser, found, []):
        if token.type in ("text", "text_special", "softbreak", "html_inline"):
            text += token.content if token.type != "softbreak" else " "
        elif token.markup != "autolink":
            text += f"<{token.type} {' '.join(map(str, token.attrs.values()))}>{token.content}"
            text += "</>" if token.content else ""
    return text


def _rst(text: str) -> Iterator[Statement]:
    line = position = 0
    for paragraph in _RST_PARAGRAPH.finditer(text):
        line, position = line + text.count("\n", position, paragraph.start()), paragraph.start()
        source = " " * (paragraph.start(1) - position) + re.sub(r"(?m)^([^\w\s])\1{2,}$", r"\1\1\1", paragraph[1])
        runs = groupby(source.split("\n"), lambda text: len(text) - len(text.lstrip()))
        exact = "\n".join(" " * margin + _one_line(" ".join(lines)) for margin, lines in runs)
        yield Statement(line, _one_line(source), exact)


def _one_line(text: str) -> str:
    return " ".join(text.split())

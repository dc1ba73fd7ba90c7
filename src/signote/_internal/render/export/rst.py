"""Markdown as reStructuredText. Whatever is text in the one stays text in the other."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from signote._internal.render.export.prose import join_items
from signote._internal.render.markup import commonmark, reference_at, with_links

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# An escaped space is nothing to a reader, but it parts markup from a word, and keeps a line from opening a block.
_NOTHING = "\\ "
_INDENT = "    "
# docutils refuses a document with a line of 10,000 characters.
_LONG_LINE = 1000
_MARKUP = re.compile(r"[\\*`|]|_(?![^\W_])|(?<=:):")
_SCRIPT = re.compile(r"(javascript|vbscript|data)(?=:\S)", re.IGNORECASE)
_OPENS_BLOCK = re.compile(
    r"[-+/>=\u2022\u2023\u2043]|:(?!\w+:`)|\.\.|\(?(?:\d+|[a-z]|[ivxlcdm]+|#)[.)](?: |$)|(\W)\1*$", re.IGNORECASE
)
_EMPHASIS = {"em": "*", "strong": "**"}

# A run of text, and whether it is inline markup, which has to stand apart from its neighbours.
_Piece = tuple[str, bool]


def to_rst(markdown: str, bullet: str = "- ") -> str:
    """A heading becomes a bold line, since a title would end the list that it is in."""
    from markdown_it.tree import SyntaxTreeNode

    # Links are inline by now, so what looks like a definition is a footnote, whose words must not be lost.
    tokens = commonmark("reference", alerts=True).parse(with_links(markdown))
    return _blocks(SyntaxTreeNode(tokens).children, bullet)


def _blocks(nodes: Sequence["SyntaxTreeNode"], bullet: str) -> str:
    return "\n\n".join(text for node in nodes if (text := _block(node, bullet)))


def _block(node: "SyntaxTreeNode", bullet: str) -> str:
    match node.type:
        case "bullet_list":
            return join_items([_item(bullet, _blocks(item.children, bullet)) for item in node.children])
        case "ordered_list":
            numbered = enumerate(node.children, int(node.attrs.get("start", 1)))
            return join_items([_item(f"{number}. ", _blocks(item.children, bullet)) for number, item in numbered])
        case "fence" | "code_block":
            code = "\n".join(node.content.splitlines()).strip("\n")
            return f"::\n\n{textwrap.indent(code, _INDENT)}" if code.strip() else ""
        case "blockquote":
            # The empty comment ends whatever came before, which would take the indented lines for its own.
            quoted = _blocks(node.children, bullet)
            return quoted and f"..\n\n{textwrap.indent(quoted, _INDENT)}"
        case "alert":
            body = _blocks(node.children[1:], bullet)
            return body and f".. {node.info.lower()}::\n\n{textwrap.indent(body, _INDENT)}"
        case "table":
            rows = (row for part in node.children for row in part.children)
            items = (_item("* ", join_items([_item("- ", _paragraph(cell)) for cell in row.children])) for row in rows)
            header = ":header-rows: 1\n" if node.children[1:] else ""  # A table may not be all header.
            return ".. list-table::\n" + textwrap.indent("\n".join((header, *items)), _INDENT)
        case "hr":
            return _NOTHING + "----"
    return _paragraph(node, "**" if node.type == "heading" else "")


def _item(marker: str, text: str) -> str:
    # A number with nothing after it is no item, so an empty comment stands in.
    return marker + textwrap.indent(text or "..", " " * len(marker)).lstrip()


def _paragraph(node: "SyntaxTreeNode", emphasis: str = "") -> str:
    text, follows_markup = "", False
    for piece, is_markup in _pieces(node, emphasis):
        if not piece:
            continue
        is_opened = not text or text[-1].isspace() or (text[-1] == "(" and piece.lstrip("*`")[:1] != ")")
        is_closed = piece[0].isspace() or piece[0] in ".,;!?)" or piece[:2].rstrip() == ":"
        if (is_markup and not is_opened) or (follows_markup and not is_closed):
            text += _NOTHING
        text, follows_markup = text + piece, is_markup
    lines = (
        line
        for whole in text.split("\n")
        for line in textwrap.wrap(whole.strip(), _LONG_LINE, break_long_words=False, break_on_hyphens=False)
    )
    return "\n".join(_NOTHING + line if _OPENS_BLOCK.match(line) else line for line in lines)


def _pieces(parent: "SyntaxTreeNode", emphasis: str) -> Iterator[_Piece]:
    """Inline markup does not nest here, so the innermost wins."""
    for node in parent.children:
        if node.type in ("softbreak", "hardbreak"):
            yield "\n", False
        elif node.type == "code_inline":
            yield _code(" ".join(node.content.split())), True
        elif node.type == "link" and (reference := reference_at(str(node.attrs["href"]))):
            title, target = (re.sub(r"[\\`<]", r"\\\g<0>", text) for text in (_words(node), reference.target))
            content = target if title == reference.label else f"{' '.join(title.split())} <{target}>"
            yield f":{reference.role}:`{content}`", True
        elif node.type in ("link", "image") and (address := node.attrs.get("href") or node.attrs.get("src")):
            label = re.sub("[<>]", r"\\\g<0>", _escape(" ".join(_words(node).split()) or str(address)))
            yield "`{} <{}>`__".format(label, re.sub("_$", "%5F", str(address))), True
        elif node.type.startswith("text"):
            yield from _text(re.sub(r"\s+", " ", node.content), emphasis)
        else:
            yield from _pieces(node, _EMPHASIS.get(node.type, emphasis))


def _text(text: str, emphasis: str) -> Iterator[_Piece]:
    if not emphasis or not (words := text.strip()):
        yield _escape(text), False
        return
    before, _, after = text.partition(words)
    yield from ((before, False), (emphasis + _escape(words) + emphasis, True), (after, False))


def _code(code: str) -> str:
    return f":literal:`{_escape(code)}`" if "`" in code else code and f"``{code}``"


def _words(parent: "SyntaxTreeNode") -> str:
    return "".join(_words(node) if node.children else node.content or " " for node in parent.children)


def _escape(text: str) -> str:
    # docutils makes a link of any address that stands in the text, whatever its scheme.
    return _SCRIPT.sub(lambda scheme: scheme[0] + _NOTHING, _MARKUP.sub(r"\\\g<0>", text))

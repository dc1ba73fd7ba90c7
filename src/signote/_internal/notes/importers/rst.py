"""reStructuredText, turned into Markdown. Sphinx's roles come out as MyST writes them."""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Any, NamedTuple

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from signote._internal.notes.backticks import code_span, fence
from signote._internal.notes.importers.entry_types import type_of_label
from signote._internal.notes.importers.extensions import admonition_label, link, quote
from signote._internal.notes.importers.markdown import Block, bullet, read_blocks

_TARGET = re.compile(r"^ *\.\. _`?([^`\n]+?)`?:\s+(\w+://\S+)", re.MULTILINE)
_EMBEDDED_TARGET = re.compile(r"`([^`<>]+?)\s+<(\w+://[^\s<>]+)>`_(?!_)")
_ANONYMOUS_TARGET = re.compile(r"^ *(?:\.\. __:|__)\s+(\S.*)", re.MULTILINE)
_SUBSTITUTION = re.compile(r"^\.\. \|([^|]+)\| replace:: (.*)", re.MULTILINE)
_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?::(.*)((?:\n +:[\w-]+:.*)*)((?s:.*))")
_MARKUP = re.compile(r"[*`\\]|<(?=[A-Za-z/!])(?!https?:)|(?<![^\W_])_+(?=\w+_\b)|(?<=\])\(|^#(?= )|^>", re.MULTILINE)
_OPTION = re.compile(r":([\w-]+): *(.*\S|)")
_MAX_PARAGRAPH = 8000
_NOT_TEXT = ("changelog_imports", "currentmodule", "module", "py:currentmodule", "toctree", "highlight", "index")

_ADORNMENT = re.compile(r"([=\-~^+*#\"'`_.:])\1{2,}\s*")
_BULLET = re.compile(r" *[-*+] +(?=\S)")


def read_rst(text: str) -> list[Block]:
    writer = _Writer(text)
    lines = text.split("\n")
    blocks: list[Block] = []
    styles: list[str] = []
    start = 0
    for title in (*sorted((*find_titles(lines), *_release_directives(lines)), key=attrgetter("start")), None):
        body = _align_lists(textwrap.dedent("\n".join(lines[start : title.start if title else None])).split("\n"))
        blocks += read_blocks(writer.convert("\n".join(body)), start + 1)
        if title:
            styles += [title.style] * (title.style not in styles)
            blocks.append(Block("heading", writer.title(title.text), title.start + 1, styles.index(title.style) + 1))
            start = title.end
    return blocks


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    # A changelog may be a stranger's: it must not pull in other files.
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5
    settings.syntax_highlight = "none"
    settings.line_length_limit = 10**7
    return settings


class _Writer:
    def __init__(self, whole: str) -> None:
        named = (*_EMBEDDED_TARGET.findall(whole), *_TARGET.findall(whole))
        self._targets = {nodes.fully_normalize_name(name): address for name, address in named}
        # Anonymous links and their targets pair up in order, across sections.
        self._anonymous = iter(_ANONYMOUS_TARGET.findall(whole))
        self._substitutions = dict(_SUBSTITUTION.findall(whole))

    def convert(self, text: str) -> str:
        if not text.strip():
            return ""
        if max(map(len, re.split(r"\n *(?:\n|\.\. )", text))) > _MAX_PARAGRAPH:
            return text  # docutils takes quadratic time over a paragraph, and most of the markup is Markdown too.
        document = utils.new_document("", _settings())
        # A new role would change how docutils reads every later document, so its definition becomes a comment.
        Parser().parse(re.sub(r"(?m)^( *\.\. (?:default-)?role)::", r"\1", text), document)
        return self._blocks(document)

    def title(self, text: str) -> str:
        return self.convert(text) if "`" in text or "|" in text or text.endswith("_") else text

    def _blocks(self, parent: nodes.Element) -> str:
        return "\n\n".join(text for node in parent.children if (text := self._block(node)).strip())

    def _block(self, node: Any) -> str:
        match node:
            case nodes.system_message():
                refused = node.next_node(nodes.literal_block)
                return self._refused(refused.astext()) if refused else ""
            case nodes.topic() if "contents" in node["classes"]:
                return ""
            case nodes.Invisible() | nodes.transition():
                return ""
            case nodes.literal_block() | nodes.doctest_block() | nodes.math_block():
                language = "pycon" if isinstance(node, nodes.doctest_block) else "".join(node["classes"][1:2])
                return fence(node.astext(), language)
            case nodes.bullet_list() | nodes.enumerated_list():
                marker = "- " if isinstance(node, nodes.bullet_list) else "1. "
                items = [
                    bullet(self._blocks(item), marker) for item in node.children if isinstance(item, nodes.Element)
                ]
                return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)
            case nodes.definition_list_item():
                *term, definition = map(self._block, node.children)
                return " : ".join(term) + ("\n\n" if definition.startswith("```") else "\n") + definition
            case nodes.field() if node[0].astext() in ("orphan", "tocdepth", "nosearch"):
                return ""
            case nodes.field():
                return ": ".join(map(self._block, node.children))
            case nodes.title() | nodes.rubric():
                return f"**{self._inline(node)}**"
            case nodes.Element() if isinstance(node, nodes.Admonition):
                label = "" if isinstance(node, nodes.admonition) else f"{admonition_label(node.tagname)} "
                return quote(label + self._blocks(node))
            case nodes.table():
                return self._table(node)
            case nodes.TextElement() | nodes.image():
                return self._span(node)
        return self._blocks(node)

    def _refused(self, source: str) -> str:
        """docutils knows none of Sphinx's directives, and hands back their source."""
        if not (directive := _DIRECTIVE.match(source)):
            return fence(source)
        name, argument, options, body = directive.groups()
        argument, body = argument.strip(), textwrap.dedent(body).strip("\n")
        if name in _NOT_TEXT:
            return ""
        if name in ("code", "code-block", "sourcecode", "doctest", "ipython", "testcode", "raw"):
            return fence(body, argument)
        if name == "change":
            return self._change(dict(_OPTION.findall(options)), body)
        if name == "changelog":
            return f"{dict(_OPTION.findall(options)).get('released', '')}\n\n{self.convert(body)}"
        if name in ("only", "container", "rst-class"):
            return self.convert(body)
        return quote(f"{admonition_label(name)} {self.convert(argument)}\n{self.convert(body)}".strip())

    def _change(self, options: dict[str, str], body: str) -> str:
        """A note of Sphinx's `changelog` extension, as others would write it: `#12: [bug, orm] Text`."""
        numbers = {role: options.pop(key, "") for role, key in (("issue", "tickets"), ("pr", "pullreq"))}
        references = ", ".join(f"{{{role}}}`{text}`" for role, text in numbers.items() if text)
        tags = options.pop("tags", "") or options.pop("tag", "")
        opening = f"{references}: " * bool(references) + f"[{tags}] " * bool(tags)
        rest = (f"{key.capitalize()}: {text}" for key, text in options.items() if text)
        return bullet("\n\n".join((opening + self.convert(body), *rest)))

    def _table(self, table: nodes.Element) -> str:
        rows = [
            [" ".join(self._block(cell).split()).replace("|", "\\|") for cell in row.children]
            for row in table.findall(nodes.row)
        ]
        width = max(map(len, rows), default=0)
        rows.insert(1, ["---"] * width)
        return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)

    def _inline(self, parent: nodes.Element) -> str:
        return "".join(map(self._span, parent.children))

    def _span(self, node: Any) -> str:
        match node:
            case nodes.Text():
                parts = re.split(r"(https?://\S+)", node.astext())
                parts[::2] = (_MARKUP.sub(lambda sign: "\\" + "\\".join(sign[0]), part) for part in parts[::2])
                return "".join(parts)
            case nodes.literal() | nodes.title_reference() | nodes.math():
                return code_span(node.astext().replace("\n", " "))
            case nodes.emphasis() | nodes.strong():
                stars = "**" if isinstance(node, nodes.strong) else "*"
                return stars + self._inline(node) + stars
            case nodes.reference():
                return self._reference(node)
            case nodes.problematic():
                role = re.fullmatch(r":([\w:.+-]+):(`.*`)", node.astext(), re.DOTALL)
                return f"{{{role[1]}}}{' '.join(role[2].split())}" if role else self._inline(node)
            case nodes.substitution_reference():
                name, text = node.astext(), self._substitutions.get(node.astext())
                is_first = re.match(rf"(?:\|[^|]+\|\s*)*{re.escape(node.rawsource)}", node.parent.rawsource)
                is_badge = type_of_label(name) or (is_first and (text is None or ":raw" in text))
                return f"[{name}]" if is_badge else str(text or name)
            case nodes.footnote_reference() | nodes.citation_reference():
                return f"[{node.astext()}]"
            case nodes.image():
                return "!" + link(node.get("alt", ""), node["uri"])
        return self._inline(node)

    def _reference(self, node: nodes.reference) -> str:
        target = node.get("refuri") or self._targets.get(node.get("refname", ""))
        if not target and node.get("anonymous"):
            target = next(self._anonymous, "").strip()
            if target.endswith("_") and "://" not in target:
                target = self._targets.get(nodes.fully_normalize_name(target.strip("`_")))
        if target and target.removeprefix("mailto:") == node.astext():
            return node.astext()
        if target:
            return link(self._inline(node), target)
        # A name like `class_` looks like a reference, and leads nowhere.
        return self._inline(node) if "`" in node.rawsource else node.rawsource


class Title(NamedTuple):
    text: str
    style: str
    start: int
    end: int


def find_titles(lines: list[str]) -> Iterator[Title]:
    """Found here and not by docutils, which drops those whose levels are not used consistently."""
    end = 0
    for index, (line, under) in enumerate(pairwise(lines)):
        if index < end or not line.strip() or _ADORNMENT.fullmatch(line) or not _ADORNMENT.fullmatch(under):
            continue
        is_overlined = index > end and lines[index - 1].strip() == under.strip()
        is_fence = under.rstrip() in ("```", "...") and len(line.strip()) > 3
        if is_overlined or not (line[0].isspace() or is_fence or _BULLET.match(line)):
            end = index + 2
            yield Title(line.strip(), under[0] * (1 + is_overlined), index - is_overlined, end)


def _release_directives(lines: list[str]) -> Iterator[Title]:
    """Sphinx's `changelog` extension opens a release with a directive where others have a title."""
    for index in (index for index, line in enumerate(lines) if re.fullmatch(r"\.\. +changelog:: *", line)):
        below = list(takewhile(lambda line: _OPTION.match(line.lstrip()), lines[index + 1 : index + 20]))
        options = dict(_OPTION.findall("\n".join(below)))
        if "version" in options:
            title = f"{options['version']} ({options.get('released') or 'unreleased'})"
            yield Title(title, "directive", index, index + 1 + len(below))


def _align_lists(lines: list[str]) -> Iterator[str]:
    """Puts an item's further lines under its text, and a blank line before each item. Code stays as it is."""
    column = code_margin = None
    for line in map(str.expandtabs, lines):
        margin = len(line) - len(line.lstrip())
        if not line.strip() or (code_margin is not None and margin > code_margin):
            column = None
            yield line
            continue
        if bullet := _BULLET.match(line):
            column = bullet.end()
            yield ""
        elif column and margin:
            line = " " * column + line.lstrip()
        else:
            column = None
        opens_code = line.rstrip().endswith("::") or line.lstrip().startswith(".. ")
        code_margin = (column or margin) if opens_code else None
        yield line

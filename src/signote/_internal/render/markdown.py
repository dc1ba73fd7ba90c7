"""Entry text as HTML: what GitHub makes of it, except that nothing in it can run, or load anything."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Protocol
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup
from mdit_py_plugins.gfm import gfm_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from signote._internal.render.markup import Reference, keep_deep_text, reference_at, with_alerts, with_links


class LinkTargets(Protocol):
    def of_code(self, code: str) -> str | None:
        """Where a span of code leads, if anywhere."""

    def of_file(self, path: str) -> str | None:
        """Where a file of the repository can be seen."""

    def of_reference(self, reference: Reference) -> str | None:
        """Where a cross-reference leads. None leaves that to the builder's autorefs."""

    def of_entry(self, slug: str) -> str | None:
        """Where the entry is that `#slug` names."""


_REPOSITORY_FILE = re.compile(r"(?!//|\w+:)(?:\.{0,2}/)*([^?#]*[^/.?#]\.(?!html?\b)\w+|[A-Z]+)([?#].*)?")
"""A name whose suffix is not a page's, or one like LICENSE. Leading dots and slashes mean the repository's top."""
_SAFE_ADDRESS = re.compile(r"(https?|mailto):|[^:]*([/?#]|\Z)", re.IGNORECASE)
SPECIAL_NAME = re.compile(
    r"__(a?(enter|exit|iter|next)|[ri]?(add|sub|mul|matmul|truediv|floordiv|mod|pow|and|or|xor)|[gl][te]|eq|ne"
    r"|(get|set|del)(attr|attribute|item|state)?|all|await|bool|bytes|call|class|contains|(deep)?copy|dict|dir|doc"
    r"|file|float|format|fspath|future|hash|index|init|int|len|main|module|name|new|path|qualname|reduce|repr"
    r"|reversed|slots|str|version|wrapped|array|[a-z]+(_[a-z]+)+)__"
)
_ONE_LINE = str.maketrans({"\n": "&#10;", "\t": "&#9;"})


def to_html(text: str, links: LinkTargets | None = None, scope: str = "") -> Markup:
    """`scope` tells the footnotes of this text from others on the same page."""
    env = {"links": links, "docId": re.sub(r"\W", "-", scope)}
    return _render(parse(text, env), env)


def split_title(text: str, links: LinkTargets | None = None, scope: str = "") -> tuple[Markup, Markup]:
    """The words of the opening paragraph, and the blocks after it. The first is empty if the text opens otherwise."""
    env = {"links": links, "docId": re.sub(r"\W", "-", scope)}
    tokens = parse(text, env)
    if tokens and tokens[0].type == "paragraph_open":
        return _render(tokens[1:2], env), _render(tokens[3:], env)
    return Markup(), _render(tokens, env)


def parse(text: str, env: EnvType) -> list[Token]:
    return _parser().parse(with_links(with_alerts(text)), env)


def repository_file(address: str) -> tuple[str, str] | None:
    """The file that a link names, if it does, and the query or fragment after it."""
    found = _REPOSITORY_FILE.fullmatch(address)
    return (unquote(found[1]), found[2] or "") if found else None


def _render(tokens: Sequence[Token], env: EnvType) -> Markup:
    parser = _parser()
    return Markup(parser.renderer.render(tokens, parser.options, env).strip().replace("\n", " "))


class _Renderer(RendererHTML):
    """Each public method renders the token of its name. Line ends in code become entities: the rest mean nothing."""

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        code, language = tokens[idx].content, next(iter(tokens[idx].info.split()), "text")
        try:
            html = highlight(code, get_lexer_by_name(language, stripnl=False), _formatter())
        except ClassNotFound:
            html = escapeHtml(code)
        return f'<div class="highlight"><pre><code tabindex="0">{html.translate(_ONE_LINE)}</code></pre></div>'

    code_block = fence

    def code_inline(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        code = f"<code>{escapeHtml(tokens[idx].content)}</code>"
        address = env["links"].of_code(tokens[idx].content) if env["links"] and not env.get("in_link") else None
        return f'<a href="{escapeHtml(address)}">{code}</a>' if address else code

    def link_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        written = str(tokens[idx].attrs["href"])
        if (address := _resolve(written, env["links"])) is not None:
            env["in_link"] = "</a>"
            tokens[idx].attrSet("href", address)
            return self.renderToken(tokens, idx, options, env)
        if reference := reference_at(written):
            env["in_link"] = "</autoref>"
            return f'<autoref identifier="{escapeHtml(reference.name)}" optional>'
        return ""

    def link_close(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return str(env.pop("in_link", ""))

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        """A link to the picture, since showing it would tell another host about every reader."""
        label = escapeHtml(self.renderInlineAsText(tokens[idx].children, options, env) or "image")
        address = _resolve(str(tokens[idx].attrs["src"]), env["links"])
        return f'<a href="{escapeHtml(address)}">{label}</a>' if address and not env.get("in_link") else label

    def list_item_open(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        return super().list_item_open(tokens, idx, options, env).replace("<input", '<input aria-label="Done"')


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_SAFE_ADDRESS.match(url.strip()) or reference_at(url))


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "xhtmlOut": False}, renderer_cls=_Renderer)
    parser.use(gfm_plugin).use(keep_deep_text)
    parser.inline.ruler.before("emphasis", "special_name", _keep_special_name)
    parser.core.ruler.push("lower_headings", _lower_headings)
    return parser


@cache
def _formatter() -> "HtmlFormatter[Any]":
    return HtmlFormatter(nowrap=True)


def _resolve(address: str, links: LinkTargets | None) -> str | None:
    """`docs/guide.md` and `#slug` would lead nowhere from a page. Where nothing better is known, they become text."""
    if links and address.startswith("#"):
        return links.of_entry(unquote(address[1:]))
    if reference := reference_at(address):
        return links.of_reference(reference) if links else None
    file = repository_file(address)
    if file is None or links is None:
        return address
    found = links.of_file(file[0])
    return found and found + file[1]


def _keep_special_name(state: StateInline, silent: bool) -> bool:
    """Whoever writes `__init__` without backticks does not mean a bold "init"."""
    name = SPECIAL_NAME.match(state.src, state.pos, state.posMax)
    if name:
        state.pending += "" if silent else name[0]
        state.pos = name.end()
    return name is not None


def _lower_headings(state: StateCore) -> None:
    """The page's own headings, down to the entry's title, stand above any in the text."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h5" if token.tag in ("h1", "h2") else "h6"

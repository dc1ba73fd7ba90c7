"""What notes borrow from a project's own documentation: cross-references and admonitions.

Both are rewritten as Markdown that GitHub knows, so each output has one kind of text to render. An admonition becomes
an alert. A cross-reference becomes a link to `ref:ROLE:TARGET`, which each output resolves as far as it can.
"""

import re
import textwrap
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, unquote

from signote._internal.notes.backticks import CODE_SPAN, code_span
from signote._internal.python.paths import leaf

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

_PYTHON_ROLES = "attr|class|const|data|exc|func|meth|mod|obj|type"
_ROLES = f"{_PYTHON_ROLES}|doc|envvar|option|ref|term"
_REFERENCE = re.compile(
    rf"""(?<![\w:]) (?: :(?:py:|std:)?(?P<role>{_ROLES}): | \{{(?:py:|std:)?(?P<myst>{_ROLES})\}} )
           `(?: (?P<title>[^`<]+?) \s* <(?P<titled>[^`<>]+)> | (?P<target>[^`]+) )`
       | (?<![\w\]!]) \[ (?P<text>[^\[\]]+) \] \[ (?P<name>[\w.-]*) \]
       | \\. | {CODE_SPAN}""",
    re.VERBOSE | re.DOTALL,
)
_ADDRESS = re.compile(rf"ref:({_ROLES}):(.+)")
_ALERTS = {
    "NOTE": "note info abstract example question quote seealso success",
    "TIP": "tip hint",
    "IMPORTANT": "important attention",
    "WARNING": "warning bug failure",
    "CAUTION": "caution danger error",
}
_ALERT_OF = {word: alert for alert, words in _ALERTS.items() for word in words.split()}
_ADMONITION = re.compile(
    r"""^(?P<indent>\ *) (?: (?:!!!|\?\?\?\+?)\ +(?P<kind>\w+) (?:\ +"(?P<title>.*)")? \ *$
                           | \.\.\ +(?P<directive>\w+)::\ *(?P<opening>.*) )
        (?P<body> (?: \n (?:\ *\n)* (?P=indent)\ +\S.* )* )""",
    re.VERBOSE | re.MULTILINE,
)
_MAX_DEPTH = 40


class Reference(NamedTuple):
    role: str
    """As Sphinx calls it."""
    target: str
    """As it was written, which may be `~pkg.send()`."""

    @property
    def name(self) -> str:
        return self.target.lstrip("~.").removesuffix("()")

    @property
    def label(self) -> str:
        """What it says if it has no title."""
        return leaf(self.target[1:]) if self.target.startswith("~") else self.target.lstrip(".")

    @property
    def is_python(self) -> bool:
        return self.role in _PYTHON_ROLES.split("|")


def reference_at(address: str) -> Reference | None:
    found = _ADDRESS.fullmatch(address)
    return Reference(found[1], " ".join(unquote(found[2]).split())) if found else None


def with_links(text: str) -> str:
    """With each cross-reference as a link."""
    return _with_references(text, lambda label, it: f"[{label}](ref:{it.role}:{quote(it.target)})")


def without_references(text: str) -> str:
    """With each cross-reference as plain code, or as its title."""
    return _with_references(text, lambda label, _: label)


def with_alerts(text: str) -> str:
    """With each admonition as an alert."""

    def alert(found: re.Match[str]) -> str:
        kind = _ALERT_OF.get((found["kind"] or found["directive"]).lower(), found["kind"] and "NOTE")
        if not kind or text.count("\n", 0, found.start()) in code:
            return found[0]
        title = f"**{found['title']}**\n\n" if found["title"] else ""
        body = with_alerts(f"{title}{found['opening'] or ''}{textwrap.dedent(found['body'])}".strip("\n"))
        return "\n" + textwrap.indent(f"[!{kind}]\n{body}", f"{found['indent']}> ", lambda _: True) + "\n"

    if not _ADMONITION.search(text):
        return text
    code, _ = _code_and_links(text)
    return _ADMONITION.sub(alert, text)


@cache
def commonmark(*without: str, **options: bool) -> "MarkdownIt":
    """A parser with tables, less the rules that are named. Most notes need none, so it is imported late."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False, **options}).enable("table").disable(without).use(keep_deep_text)


def keep_deep_text(parser: "MarkdownIt") -> None:
    """A plugin. The parser drops all that is nested beyond a limit: here that becomes paragraphs."""
    from markdown_it.rules_block import paragraph

    def too_deep(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
        return state.level >= _MAX_DEPTH and paragraph(state, start, end, silent)

    parser.options["maxNesting"] = _MAX_DEPTH + 5
    parser.block.ruler.before("table", "too_deep", too_deep)


def _with_references(text: str, write: Callable[[str, Reference], str]) -> str:
    def rewrite(found: re.Match[str]) -> str:
        if role := found["role"] or found["myst"]:
            written = found["titled"] or found["target"]
            reference, title = Reference(role, written.lstrip("!")), found["title"]
            is_text = title and not reference.is_python
            label = re.sub(r"[\\*_\[\]]", r"\\\g<0>", title) if is_text else code_span(title or reference.label)
            is_linked = reference.name and not written.startswith("!")
        elif label := found["text"]:
            name = found["name"] or label.strip("`")
            # `[a][b]` is more likely text, and a label that the text defines is an ordinary link.
            is_name = re.fullmatch(r"[^\W\d]\w*([.-]\w+)+", name) or (label == f"`{name}`" and name.isidentifier())
            if not is_name or (found["name"] or label).upper() in defined:
                return found[0]
            reference, is_linked = Reference("ref" if "-" in name else "obj", name), True
            label = code_span(label) if reference.is_python and "`" not in label else label
        if not label or text.count("\n", 0, found.start()) in code:
            return found[0]
        return write(label, reference) if is_linked else label

    if not re.search(r"\w[:}]`|\]\[", text):
        return text
    code, defined = _code_and_links(text)
    return _REFERENCE.sub(rewrite, text)


def _code_and_links(text: str) -> tuple[set[int], set[str]]:
    """The numbers of the lines that are code, and the labels of the links that the text defines."""
    found: dict[str, Any] = {}
    blocks = (token.map for token in commonmark("inline").parse(text, found) if token.type in ("fence", "code_block"))
    return {line for span in blocks if span for line in range(*span)}, set(found.get("references", ()))

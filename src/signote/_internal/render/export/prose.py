"""People's text, made ready to stand among other Markdown without changing how that is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from signote._internal.notes.backticks import CODE_SPAN, code_span
from signote._internal.render.markup import with_alerts
from signote._internal.render.plain import printable, printable_words

# Most summaries are lines of words like these, and need no parser.
_PLAIN_LINE = r"(?:[^\W\d_]|`(?!``))(?:[^\n<\[\]_]|_(?!_))*"
_is_plain = re.compile(rf"{_PLAIN_LINE}(?:\n{_PLAIN_LINE})*").fullmatch
_SPECIAL = re.compile(rf"(?P<code>{CODE_SPAN})|[\\`*<\[\]~&$]|(?<![^\W_])_|_(?![^\W_])|^[#>+=|-]|(?<=\d)[.)](?= |$)|#$")


@dataclass(frozen=True, slots=True)
class Prose:
    markdown: str
    is_paragraph: bool
    """It is just one paragraph, so other words can go before it or after it."""

    def after(self, label: str) -> str:
        return label + (" " if self.is_paragraph else "\n\n") + self.markdown


def prose(text: str) -> Prose:
    """Markdown that means what `text` means alone, and that ends where it ends. HTML in it becomes text."""
    text = printable(text).strip("\n").rstrip()
    if not text or _is_plain(text):
        return Prose(text, True)
    from signote._internal.render.export.containment import contain

    return Prose(*contain(with_alerts(text).strip("\n")))


def literal(text: str) -> str:
    """One line that reads exactly as `text` does, apart from code in backticks."""
    return _SPECIAL.sub(lambda match: match["code"] or _escape(match[0]), printable_words(text))


def code(text: str) -> str:
    return code_span(printable_words(text))


def link(label: str, url: str | None) -> str:
    return f"[{label}]({url})" if url else label


def join_items(items: Sequence[str]) -> str:
    """A list's items, with empty lines between them if one has an empty line of its own."""
    return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)


def _escape(character: str) -> str:
    # A backslash would not stop a backtick from closing a code span that an earlier text left open.
    return {"<": "&lt;", "`": "&#96;"}.get(character) or "\\" + character

"""A page as blocks, whichever its markup, less what it leaves to Sphinx or MkDocs to fill in."""

import re
from pathlib import PurePosixPath

from signote._internal.notes.importers.extensions import CODE, empty_lines, outside_code
from signote._internal.notes.importers.markdown import Block, read_blocks
from signote._internal.notes.model import Problem

_FRONT_MATTER = re.compile(r"\A---\n(?:(?:[\w-]+:| +\S).*\n)+---\n")
_MARKDOWN = re.compile(r"^#{1,6} \S|^ *```\w*\n(?!\n)|\]\(\w+://", re.MULTILINE)
_RST = re.compile(r"^\.\. |>`_|:\w+:`|::$|``\w|^[~^+*#\"]{4,}$", re.MULTILINE)

_FILLED_IN = r"contributors|(?:literal|md)?include|release-notes|towncrier-draft-entries|git_changelog|auto\w+"
_PLACEHOLDER = re.compile(
    rf"^(?P<sign>```+|:::+)\{{(?:{_FILLED_IN}|toctree|contents)\}}.*\n(?:.*\n){{0,300}}?(?P=sign) *$|{CODE}"
    rf"|^\.\. +(?:{_FILLED_IN})::.*(?:\n(?: *\n)* +\S.*)*"
    r"|^(?:\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}|--8<-- .*) *$",
    re.MULTILINE,
)


def read_markup(text: str, name: str) -> list[Block]:
    """By the file's suffix, or else by which of the two has left more of its marks in the text."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in (".md", ".markdown") or (suffix != ".rst" and len(_RST.findall(text)) <= len(_MARKDOWN.findall(text))):
        return read_blocks(_FRONT_MATTER.sub(empty_lines, text))
    from signote._internal.notes.importers.rst import read_rst

    return read_rst(text)


def take_placeholders(text: str, file: str) -> tuple[str, list[Problem]]:
    """The text with empty lines in their place, and a problem that names each."""
    problems = []

    def take(found: re.Match[str]) -> str:
        name = re.sub(r"(?<=::) .*", "", found[0].partition("\n")[0]).strip(" `")
        message = f"`{name}` is filled in when the documentation is built, and is left out"
        line = text.count("\n", 0, found.start()) + 1
        problems.append(Problem(file, line, message, "nothing, or write what it stood for into the release"))
        return empty_lines(found)

    return outside_code(_PLACEHOLDER, take, text), problems

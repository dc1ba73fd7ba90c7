"""What a page leaves to Sphinx or MkDocs to fill in, and so does not say itself."""

import re

from signote._internal.notes.importers.extensions import CODE
from signote._internal.notes.model import Problem

_FILLED_IN = r"contributors|(?:literal|md)?include|release-notes|towncrier-draft-entries|git_changelog|auto\w+"
_PLACEHOLDER = re.compile(
    rf"^(?P<sign>```+|:::+)\{{(?:{_FILLED_IN}|toctree|contents)\}}.*\n(?:.*\n){{0,300}}?(?P=sign) *$|{CODE}"
    rf"|^\.\. +(?:{_FILLED_IN})::.*(?:\n(?: *\n)* +\S.*)*"
    r"|^(?:\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}|--8<-- .*) *$",
    re.MULTILINE,
)


def take_placeholders(text: str, file: str) -> tuple[str, list[Problem]]:
    """The text with empty lines in their place, and a problem that names each."""
    problems = []

    def take(found: re.Match[str]) -> str:
        if found["code"]:
            return found["code"]
        name = re.sub(r"(?<=::) .*", "", found[0].partition("\n")[0]).strip(" `")
        message = f"`{name}` is filled in when the documentation is built, and is left out"
        line = text.count("\n", 0, found.start()) + 1
        problems.append(Problem(file, line, message, "nothing, or write what it stood for into the release"))
        return "\n" * found[0].count("\n")

    return _PLACEHOLDER.sub(take, text), problems

"""Keeps users' text from steering a terminal or a CI runner."""

import json
import re

# C0 and C1 controls, the separators that some readers take for line ends, bidirectional overrides, lone surrogates.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# GitHub obeys `::` after a line's indentation and `##[` anywhere; Azure and TeamCity have their own words before `[`.
_COMMAND = re.compile(r"^([^\S\n]*:)(?=:)|(##(?:vso|teamcity)?)(?=\[)", re.MULTILINE | re.IGNORECASE)


def printable(text: str) -> str:
    """Control characters other than newline and tab, and what would be a CI command, spelt out with a backslash."""
    visible = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
    return _COMMAND.sub(lambda match: match[0] + "\\", visible) if "::" in visible or "##" in visible else visible


def printable_line(text: str) -> str:
    return printable(text.replace("\n", "\\n"))


def printable_words(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(printable(text).split())


def printable_json(data: object, indent: int | None = 2) -> str:
    """In ASCII. A CI runner obeys `##[` even inside a string, so the second hash is written as an escape."""
    return json.dumps(data, indent=indent).replace("##", "#\\u0023") + "\n"

"""Tells the text that signote wrote from the text that people wrote, so that only the first is ever replaced.

Each part of an export ends with a seal: a comment with one checksum of what it shows and one of what it was made from.
With a seal for each release rather than one for the file, branches that touch different releases still merge.
"""

import re
import string
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from signote._internal.errors import SignoteError
from signote._internal.render.export.meaning import meaning

_HEADER = "signote: written by `signote export`. Edit the entries in the changelog folder, not this file."
_HEADER_START = ("<!-- signote: written by", ".. signote: written by")
_SEAL = re.compile(r"(?:<!--|\.\.) signote:(?P<words>[0-9a-f]{8})-(?P<basis>[0-9a-f]{8})(?: -->)?\s*")
_MARKER = re.compile(
    r"^(?:<!--[ \t]*signote:[ \t]*(start|end)[ \t]*-->|\.\.[ \t]+signote:[ \t]*(start|end))[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_LOOKALIKE = re.compile(r"\n(?=(?:<!--|\.\.)[ \t]*signote:)", re.IGNORECASE)
_LAYOUT = (string.whitespace + "*-+_\\").encode()


@dataclass(frozen=True)
class Passage:
    text: str
    basis: str = ""
    """What people wrote or set that the text follows from."""


@dataclass(frozen=True)
class FilePart:
    """A passage as a file has it, with the checksums of its seal if it has one."""

    text: str
    line: int
    """Counted from 0."""
    is_rst: bool
    words: str | None
    basis: str | None

    @property
    def is_intact(self) -> bool:
        return self.words is not None and self.words == _checksum_of_meaning(self.text, self.is_rst)

    @property
    def has_same_words(self) -> bool:
        """It matches a seal of signote 0.1.0, which covers the text without spaces, signs and escapes."""
        return self.words == _checksum(bare_words(self.text))


def header(is_rst: bool) -> str:
    return _comment(_HEADER, is_rst)


def markers(is_rst: bool) -> tuple[str, str]:
    return _comment("signote:start", is_rst), _comment("signote:end", is_rst)


def seal(passages: Iterable[Passage], is_rst: bool) -> str:
    """The passages as one text. A line of theirs that could pass for a seal or a marker is moved off the margin."""
    sealed = []
    for passage in passages:
        text = _LOOKALIKE.sub("\n ", "\n" + passage.text.rstrip("\n"))[1:]
        checksums = f"signote:{_checksum_of_meaning(text, is_rst)}-{_checksum((passage.basis or text).encode())}"
        sealed.append(f"{text}\n\n{_comment(checksums, is_rst)}\n")
    return "\n".join(sealed)


def split_at_markers(text: str, file: str) -> tuple[str, str, str] | None:
    """The text up to the start marker's end, the text between the markers, and the rest. None without markers."""
    found = list(_MARKER.finditer(text))
    if not found:
        return None
    if [(marker[1] or marker[2]).lower() for marker in found] != ["start", "end"]:
        line = text.count("\n", 0, found[-1].start()) + 1
        fix = "keep one {} line and, below it, one {}".format(*markers(is_rst=found[0][1] is None))
        raise SignoteError("the markers do not pair up", fix, file, line)
    start, end = found[0].end() + 1, found[1].start()
    return text[:start], text[start:end], text[end:]


def is_sealed(text: str) -> bool:
    return any(_SEAL.fullmatch(line) or line.startswith(_HEADER_START) for line in text.split("\n"))


def parts(text: str, is_rst: bool) -> list[FilePart]:
    """The text before each seal, and after the last."""
    lines = ["" if line.startswith(_HEADER_START) else line for line in text.split("\n")]
    found, start = [], 0
    for end, line in enumerate([*lines, None]):
        sealed = _SEAL.fullmatch(line) if line else None
        if sealed or line is None:
            body = "\n".join(lines[start:end])
            first = start + len(body) - len(body.lstrip("\n"))
            words, basis = (sealed["words"], sealed["basis"]) if sealed else (None, None)
            found.append(FilePart(body.strip("\n"), first, line.startswith("..") if line else is_rst, words, basis))
            start = end + 1
    return found


def bare_words(text: str) -> bytes:
    return text.encode().translate(None, _LAYOUT)


def _comment(text: str, is_rst: bool) -> str:
    return f".. {text}" if is_rst else f"<!-- {text} -->"


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def _checksum_of_meaning(text: str, is_rst: bool) -> str:
    # The newline keeps it from ever being the checksum of the bare words too.
    return _checksum(f"{meaning(text, is_rst)}\n".encode())

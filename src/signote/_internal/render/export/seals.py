"""Tells the text that signote wrote from the text that people wrote, so that only the first is ever replaced.

Each part of an export ends with a seal: a comment with one checksum of its words and one of what it was made from.
With a seal for each release rather than one for the file, branches that touch different releases still merge.
"""

import re
import string
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from signote._internal.errors import SignoteError

START = "<!-- signote:start -->"
END = "<!-- signote:end -->"
HEADER = "<!-- signote: written by `signote export`. Edit the entries in the changelog folder, not this file. -->"
MARKDOWN_COMMENT = "<!-- {} -->"
RST_COMMENT = ".. {}"

_HEADER_START = "<!-- signote: written by"
_SEAL = re.compile(r"(?:<!--|\.\.) signote:(?P<words>[0-9a-f]{8})-(?P<basis>[0-9a-f]{8})(?: -->)?\s*")
_MARKER = re.compile(r"^<!--[ \t]*signote:[ \t]*(start|end)[ \t]*-->[ \t]*$", re.MULTILINE | re.IGNORECASE)
_LOOKALIKE = re.compile(r"\n(?=(?:<!--|\.\.)[ \t]*signote:)", re.IGNORECASE)
_CONFLICT = re.compile(
    r"^<{7} [^\n]*\n(?P<ours>.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\n(?P<theirs>.*?)^>{7} [^\n]*\n", re.MULTILINE | re.DOTALL
)
# A formatter may change wrapping, bullets, emphasis and escapes. Other marks carry meaning, as in `>= 1.10`.
_LAYOUT = (string.whitespace + "*-+_\\").encode()


@dataclass(frozen=True)
class Passage:
    text: str
    basis: str = ""
    """What people wrote or set that the text follows from."""


def seal(passages: Iterable[Passage], comment: str = MARKDOWN_COMMENT) -> str:
    """The passages as one text. A line of theirs that could pass for a seal or a marker is moved off the margin."""
    sealed = []
    for passage in passages:
        text = _LOOKALIKE.sub("\n ", "\n" + passage.text.rstrip("\n"))[1:]
        checksums = f"signote:{_checksum(_words(text))}-{_checksum((passage.basis or text).encode())}"
        sealed.append(f"{text}\n\n{comment.format(checksums)}\n")
    return "\n".join(sealed)


def has_same_basis(old: str, new: str) -> bool:
    """Whether `old` is what signote once made of the same notes, though it may word them differently now."""
    olds, news = list(_blocks(old)), list(_blocks(new))
    return len(olds) == len(news) and all(
        text == new_text or (basis is not None and basis == new_basis)
        for (text, basis), (new_text, new_basis) in zip(olds, news, strict=True)
    )


def split_at_markers(text: str, file: str) -> tuple[str, str, str] | None:
    """The text up to the start marker's end, the text between the markers, and the rest. None without markers."""
    markers = list(_MARKER.finditer(text))
    if not markers:
        return None
    if [marker[1].lower() for marker in markers] != ["start", "end"]:
        line = text.count("\n", 0, markers[-1].start()) + 1
        raise SignoteError("the markers do not pair up", f"keep one {START} line and, below it, one {END}", file, line)
    start, end = markers[0].end() + 1, markers[1].start()
    return text[:start], text[start:end], text[end:]


def is_sealed(text: str) -> bool:
    return any(_SEAL.fullmatch(line) or line.startswith(_HEADER_START) for line in text.split("\n"))


def first_lost_line(old: str, new: str) -> int | None:
    """The number of the first line that may be a person's, and that replacing `old` by `new` would lose."""
    kept = {_gist(line) for line in new.split("\n")}
    lost = {line for line in _unsealed_lines(old) if _gist(line) not in kept}
    if lost and _CONFLICT.search(old):
        sides = (_CONFLICT.sub(rf"\g<{side}>", old) for side in ("ours", "theirs"))
        lost = {line for side in sides for line in _unsealed_lines(side) if _gist(line) not in kept}
    return next((number for number, line in enumerate(old.split("\n"), 1) if line in lost), None)


def _unsealed_lines(text: str) -> Iterator[str]:
    return (line for block, basis in _blocks(text) if basis is None for line in block.split("\n"))


def _blocks(text: str) -> Iterator[tuple[str, str | None]]:
    """The text before each seal and after the last, with the checksum of its basis if its words are as sealed."""
    lines: list[str] = []
    for line in text.split("\n"):
        if found := _SEAL.fullmatch(line):
            block, lines = "\n".join(lines).strip("\n"), []
            yield block, found["basis"] if found["words"] == _checksum(_words(block)) else None
        elif not line.startswith(_HEADER_START):
            lines.append(line)
    yield "\n".join(lines).strip("\n"), None


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def _gist(line: str) -> bytes:
    return _words(line) or line.strip().encode()


def _words(text: str) -> bytes:
    return text.encode().translate(None, _LAYOUT)

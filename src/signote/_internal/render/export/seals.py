"""Tells the text that signote wrote from the text that people wrote, so that only the first is ever replaced.

Each part of an export ends with a seal: a comment with one checksum of what it shows and one of what it was made from.
With a seal for each release rather than one for the file, branches that touch different releases still merge.
"""

import re
import string
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from signote._internal.errors import SignoteError
from signote._internal.render.export.meaning import Statement, meaning, statements

_HEADER = "signote: written by `signote export`. Edit the entries in the changelog folder, not this file."
_HEADER_START = ("<!-- signote: written by", ".. signote: written by")
_SEAL = re.compile(r"(?:<!--|\.\.) signote:(?P<words>[0-9a-f]{8})-(?P<basis>[0-9a-f]{8})(?: -->)?\s*")
_MARKER = re.compile(
    r"^(?:<!--[ \t]*signote:[ \t]*(start|end)[ \t]*-->|\.\.[ \t]+signote:[ \t]*(start|end))[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_LOOKALIKE = re.compile(r"\n(?=(?:<!--|\.\.)[ \t]*signote:)", re.IGNORECASE)
_LAYOUT = (string.whitespace + "*-+_\\").encode()

_CONFLICT = re.compile(
    r"^<{7} [^\n]*\n(?P<ours>.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\n(?P<theirs>.*?)^>{7} [^\n]*\n", re.MULTILINE | re.DOTALL
)


@dataclass(frozen=True)
class Passage:
    text: str
    basis: Callable[[], str] = str
    """What people wrote or set that the text follows from. Only a seal asks for it."""


@dataclass(frozen=True)
class _FilePart:
    """A passage as a file has it, with the checksums of its seal if it has one."""

    text: str
    line: int
    """Counted from 0."""
    is_rst: bool
    words: str | None
    basis: str | None

    @property
    def statements(self) -> tuple[Statement, ...]:
        return statements(self.text, self.is_rst)

    @property
    def is_intact(self) -> bool:
        return self.words == _checksum_of(self.statements)

    @property
    def matches_older_seal(self) -> bool:
        """Those of signote 0.2.0 do not cover indentation, and those of 0.1.0 neither spaces, signs nor escapes."""
        older = (f"{meaning(self.text, self.is_rst)}\n".encode(), _bare_words(self.text))
        return self.words in set(map(_checksum, older))


def header(is_rst: bool) -> str:
    return _comment(_HEADER, is_rst)


def markers(is_rst: bool) -> tuple[str, str]:
    return _comment("signote:start", is_rst), _comment("signote:end", is_rst)


def seal(passages: Iterable[Passage], is_rst: bool) -> str:
    """The passages as one text. A line of theirs that could pass for a seal or a marker is moved off the margin."""
    sealed = []
    for passage in passages:
        text = _LOOKALIKE.sub("\n ", "\n" + passage.text.rstrip("\n"))[1:]
        checksums = f"signote:{_checksum_of(statements(text, is_rst))}-{_checksum((passage.basis() or text).encode())}"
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


def _parts(text: str, is_rst: bool) -> list[_FilePart]:
    """The text before each seal, and after the last."""
    lines = ["" if line.startswith(_HEADER_START) else line for line in text.split("\n")]
    found, start = [], 0
    for end, line in enumerate([*lines, None]):
        sealed = _SEAL.fullmatch(line) if line else None
        if sealed or line is None:
            body = "\n".join(lines[start:end])
            first = start + len(body) - len(body.lstrip("\n"))
            words, basis = (sealed["words"], sealed["basis"]) if sealed else (None, None)
            found.append(_FilePart(body.strip("\n"), first, line.startswith("..") if line else is_rst, words, basis))
            start = end + 1
    return found


def _bare_words(text: str) -> bytes:
    return text.encode().translate(None, _LAYOUT)


def _comment(text: str, is_rst: bool) -> str:
    return f".. {text}" if is_rst else f"<!-- {text} -->"


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def _checksum_of(shown: Iterable[Statement]) -> str:
    # The last newline keeps it from ever being an older seal's too.
    return _checksum("".join(f"{statement.exact}\n" for statement in shown).encode() + b"\n")


def reads_the_same(old: str, new: str, is_rst: bool) -> bool:
    """Whether `old` is `new`, but for what a formatter does."""
    olds, news = _parts(old, is_rst), _parts(new, is_rst)
    return len(olds) == len(news) and all(
        one.basis == other.basis and _is_alike(one, other) for one, other in zip(olds, news, strict=True)
    )


def has_same_basis(old: str, new: str, is_rst: bool) -> bool:
    """Whether `old` is what signote once made of the same notes, though it may word them differently now."""
    olds, news = _parts(old, is_rst), _parts(new, is_rst)
    return len(olds) == len(news) and all(
        _is_alike(one, other) or (one.basis == other.basis and (one.is_intact or one.matches_older_seal))
        for one, other in zip(olds, news, strict=True)
    )


def with_layout_of(old: str, new: str, is_rst: bool) -> str:
    """`new`, with each unchanged release as `old` has it if a person or a formatter has indented it differently."""
    by_basis = {part.basis: part for part in _parts(old, is_rst) if part.basis}
    for part in _parts(new, is_rst):
        kept = by_basis.get(part.basis or "")
        if kept and kept.text != part.text and not kept.is_intact and _is_alike(kept, part):
            new = new.replace(part.text, kept.text, 1)
    return new


def first_lost_line(old: str, new: str, is_rst: bool) -> int | None:
    """The number of the first line that may be a person's, and that replacing `old` by `new` would lose."""
    news = _parts(new, is_rst)
    first = min(_lost_lines(old, news, is_rst), default=None)
    if first is None or not _CONFLICT.search(old):
        return None if first is None else first + 1
    sides = (_CONFLICT.sub(rf"\g<{side}>", old) for side in ("ours", "theirs"))
    lost = {side.split("\n")[line] for side in sides for line in _lost_lines(side, news, is_rst)}
    return next((number for number, line in enumerate(old.split("\n"), 1) if line in lost), None)


def _lost_lines(old: str, news: Sequence[_FilePart], is_rst: bool) -> Iterator[int]:
    by_basis = {part.basis: part for part in news}
    for part in _parts(old, is_rst):
        same = by_basis.get(part.basis) if part.basis else None
        if not part.text or (same and part.text == same.text) or part.is_intact:
            continue
        if not part.matches_older_seal:
            lost = _missing(part, _counterparts(part, news))
        elif same and not is_rst:
            # Such a seal is blind to signs, but the notes are the same, so a sign that differs is somebody's.
            written = {_bare_words(statement.text) for statement in same.statements}
            lost = [statement for statement in _missing(part, [same]) if _bare_words(statement.text) in written]
        else:
            continue
        yield from (part.line + statement.line for statement in lost)


def _counterparts(part: _FilePart, news: Sequence[_FilePart]) -> Sequence[_FilePart]:
    """The releases that it is about. A corrected line is not saved by another release that has the same line."""
    own = {statement.text for statement in part.statements}
    return [new for new in news if any(first.text in own for first in new.statements[:1])] or news


def _missing(part: _FilePart, others: Sequence[_FilePart]) -> list[Statement]:
    left = Counter(statement.exact for other in others for statement in other.statements)
    missing = []
    for statement in part.statements:
        left[statement.exact] -= 1
        if left[statement.exact] < 0:
            missing.append(statement)
    return missing


def _is_alike(one: _FilePart, other: _FilePart) -> bool:
    return one.text == other.text or meaning(one.text, one.is_rst) == meaning(other.text, other.is_rst)

"""Compares a file's text with the export that would replace it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from signote._internal.render.export.meaning import Statement, meaning, statements
from signote._internal.render.export.seals import FilePart, bare_words, parts

_CONFLICT = re.compile(
    r"^<{7} [^\n]*\n(?P<ours>.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\n(?P<theirs>.*?)^>{7} [^\n]*\n", re.MULTILINE | re.DOTALL
)


def reads_the_same(old: str, new: str, is_rst: bool) -> bool:
    """Whether `old` is `new`, but for what a formatter does."""
    olds, news = parts(old, is_rst), parts(new, is_rst)
    return len(olds) == len(news) and all(
        one.basis == other.basis and _is_alike(one, other) for one, other in zip(olds, news, strict=True)
    )


def has_same_basis(old: str, new: str, is_rst: bool) -> bool:
    """Whether `old` is what signote once made of the same notes, though it may word them differently now."""
    olds, news = parts(old, is_rst), parts(new, is_rst)
    return len(olds) == len(news) and all(
        _is_alike(one, other) or (one.basis == other.basis and (one.is_intact or one.has_same_words))
        for one, other in zip(olds, news, strict=True)
    )


def first_lost_line(old: str, new: str, is_rst: bool) -> int | None:
    """The number of the first line that may be a person's, and that replacing `old` by `new` would lose."""
    news = parts(new, is_rst)
    first = min(_lost_lines(old, news, is_rst), default=None)
    if first is None or not _CONFLICT.search(old):
        return None if first is None else first + 1
    sides = (_CONFLICT.sub(rf"\g<{side}>", old) for side in ("ours", "theirs"))
    lost = {side.split("\n")[line] for side in sides for line in _lost_lines(side, news, is_rst)}
    return next((number for number, line in enumerate(old.split("\n"), 1) if line in lost), None)


def _lost_lines(old: str, news: Sequence[FilePart], is_rst: bool) -> Iterator[int]:
    by_basis = {part.basis: part for part in news}
    for part in parts(old, is_rst):
        same = by_basis.get(part.basis) if part.basis else None
        if not part.text or (same and part.text == same.text) or part.is_intact:
            continue
        if not part.has_same_words:
            lost = _missing(part, _counterparts(part, news))
        elif same and not is_rst:
            # Such a seal is blind to signs, but the notes are the same, so a sign that differs is somebody's.
            written = {bare_words(statement.text) for statement in _read(same)}
            lost = [statement for statement in _missing(part, [same]) if bare_words(statement.text) in written]
        else:
            continue
        yield from (part.line + statement.line for statement in lost)


def _counterparts(part: FilePart, news: Sequence[FilePart]) -> Sequence[FilePart]:
    """The releases that it is about. A corrected line is not saved by another release that has the same line."""
    own = {statement.text for statement in _read(part)}
    return [new for new in news if any(first.text in own for first in _read(new)[:1])] or news


def _missing(part: FilePart, others: Sequence[FilePart]) -> list[Statement]:
    left = Counter(statement.text for other in others for statement in _read(other))
    missing = []
    for statement in _read(part):
        left[statement.text] -= 1
        if left[statement.text] < 0:
            missing.append(statement)
    return missing


def _read(part: FilePart) -> tuple[Statement, ...]:
    return statements(part.text, part.is_rst)


def _is_alike(one: FilePart, other: FilePart) -> bool:
    return one.text == other.text or meaning(one.text, one.is_rst) == meaning(other.text, other.is_rst)

"""A changelog in one file, cut into its releases, less what its template has left in it."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.importers.entry_types import is_highlights_heading, is_section_title, read_section_heading
from signote._internal.notes.importers.headings import (
    DATE,
    UNRELEASED_WORDS,
    ReleaseHeading,
    day_of,
    find_openings,
    is_day_first,
)
from signote._internal.notes.importers.markdown import Block, plain, read_blocks
from signote._internal.notes.importers.prose import reads_like_a_note
from signote._internal.notes.importers.sections import provenance, read_body, with_labels
from signote._internal.notes.importers.thanks import is_thanks_heading
from signote._internal.notes.model import UNRELEASED, Problem, Release
from signote._internal.notes.spelling import date_readings, parse_date

_DATE_LINE = re.compile(r"(?i)\W*+(?:(?:first )?released?(?: on|[ -]date)?|date|published(?: on)?)?\W*")
_BEFORE_DATE = re.compile(r"(?i)\b(?:released?(?: on|[ -]date)?|date:)\W*$|^\W*$")
_ELSEWHERE = re.compile(r"(?i)\d|\b(?:old|older|earlier|previous|prior|before|history|releases)\b")

_NOTHING_TO_TELL = re.compile(
    r"(?i)\W*(?:there (?:are|were|is|was) )?(?:no (?:\w+ ){0,3}(?:changes?|updates|features|fixes|deprecations|news)"
    r"|nothing(?: new| notable| else)?|none)(?: (?:to|in|for|at|this|since|yet|so|here)(?: [\w.]+){0,3})?\W*"
)
_ONLY_A_LINK = re.compile(r"\[[^\[\]]+\]\(\S+\)\.?")
_REPEATS = 3


@dataclass
class _ReleaseText:
    block: Block
    heading: ReleaseHeading
    body: list[Block] = field(default_factory=list)
    annexes: list[list[Block]] = field(default_factory=list)
    """What follows before the next release and is no part of this one, each from its heading on."""


def read_releases(blocks: list[Block], file: str, project: Project) -> Iterator[Release | Problem]:
    """Nothing if no heading names a release. A release may come more than once, and has a folder if it is not out."""
    openings = find_openings(blocks, project)
    if not openings:
        return
    if _has_text(preamble := blocks[: min(openings)]):
        message = f"the text at `{_shown(preamble[0])}` belongs to no release, and is left out"
        yield Problem(file, preamble[0].line, message, "nothing, if it is an introduction; else give it a version")
    parts = [_dated(part) for part in _parts(blocks, openings, project)]
    for part in (part for part in parts if part.heading.is_foreign):
        message = f"the releases of `{part.heading.lead}` are another package's, and are left out"
        yield Problem(file, part.block.line, message, "nothing, or import the file into that package's project too")
    parts = [part for part in parts if not part.heading.is_foreign]
    filler = _filler([part.body for part in parts])
    yield from (_left_out(block.text, file, block.line) for block in filler)
    parts = [replace(part, body=[block for block in part.body if block not in filler]) for part in parts]
    headings = [part.heading for part in parts]
    dates = [heading.date for heading in headings if heading.date]
    newest = max((h.version for h in headings if h.version and not h.is_unreleased), default=None)
    for part in parts:
        is_open = _is_open(part.heading, newest)
        yield from _release(part, UNRELEASED if is_open else "", dates, file, project)


def settle_unreleased(found: list[Release | Problem]) -> Iterator[Release | Problem]:
    """`1.1 (unreleased)` holds the unreleased notes, unless any page has a later release: then it never came out."""
    out = (item.version for item in found if isinstance(item, Release) and item.version and not item.folder)
    newest = max(out, default=None)
    for item in found:
        if isinstance(item, Problem) or not item.folder:
            yield item
        elif item.version is None or newest is None or item.version >= newest:
            yield replace(item, version=None, folder="")
        elif item.entries or item.highlights:
            yield replace(item, folder="")
            message = f"{item.name} is not marked as released, but later versions are; it is kept, without a date"
            line = item.entries[0].lines["summary"] if item.entries else 1
            yield Problem(item.file or "", line, message, "nothing, or move its entries and delete its folder")


def _release(
    part: _ReleaseText, folder: str, dates: list[str], file: str, project: Project
) -> Iterator[Release | Problem]:
    heading, date = part.heading, None
    try:
        date = parse_date(heading.date, partial(_likely, heading.date, dates)) if heading.date else None
    except SignoteError as error:
        yield Problem(file, part.block.line, error.message, f"in the release.yaml of {heading.version}, {error.fix}")
    annexes = list(filter(_has_text, part.annexes))
    yanked, comment = "" if heading.is_yanked else None, provenance(file, heading.source)
    release = Release(heading.version, folder, date=date, yanked=yanked, file=file, comment=comment)
    yield replace(release, highlights=None if folder else heading.rest or None)
    for blocks in (part.body, *annexes):
        notes, problems = read_body(blocks, file, project)
        yield replace(release, entries=notes.entries, highlights=notes.highlights, contributors=notes.contributors)
        yield from problems
    for title, *_ in annexes:
        message = f"`{_shown(title)}` names no release, so its notes are kept under that heading in {release.name}"
        yield Problem(file, title.line, message, "move or delete their entries if they belong elsewhere")


def _likely(date: str, dates: list[str], readings: list[datetime.date]) -> list[datetime.date]:
    """The reading in the order that the file keeps to or, if it has none, what falls between the nearest sure dates."""
    if (day_first := is_day_first(dates)) is not None:
        return [readings[day_first]]
    index = dates.index(date)
    sides = (map(date_readings, side) for side in (reversed(dates[:index]), dates[index + 1 :]))
    bounds = sorted(day for side in sides for day in next((days for days in side if len(days) == 1), ()))
    return [day for day in readings if len(bounds) == 2 and bounds[0] <= day <= bounds[1]]


def _has_text(blocks: list[Block]) -> bool:
    return any(block.kind != "heading" for block in blocks)


def _shown(block: Block) -> str:
    return plain(block.text[:1000]).replace("`", "")[:60]


def _is_open(heading: ReleaseHeading, newest: Version | None) -> bool:
    version = heading.version
    is_last_dev = version is not None and version.is_devrelease and (newest is None or version >= newest)
    return version is None or ((heading.is_unreleased or is_last_dev) and not heading.date)


def _parts(blocks: list[Block], openings: dict[int, ReleaseHeading], project: Project) -> list[_ReleaseText]:
    parts: list[_ReleaseText] = []
    for index, block in enumerate(blocks):
        if heading := openings.get(index):
            if parts and _is_series(parts[-1]) and block.level > parts[-1].block.level:
                parts.pop()
            parts.append(_ReleaseText(block, heading))
        elif parts:
            part = parts[-1]
            if _starts_annex(block, part, project):
                part.annexes.append([])
            (part.annexes[-1] if part.annexes else part.body).append(block)
    return parts


def _is_series(part: _ReleaseText) -> bool:
    """`2.0` may be no more than the heading above 2.0.0 and 2.0.1."""
    version = part.heading.version
    return version is not None and len(version.release) < 3 and not (part.heading.date or part.body or part.annexes)


def _starts_annex(block: Block, part: _ReleaseText, project: Project) -> bool:
    """People get the levels of their headings wrong, so one that names a kind of note stays in its release."""
    if block.kind != "heading" or block.level > part.block.level:
        return False
    if is_section_title(block.text) or is_highlights_heading(block.text) or is_thanks_heading(block.text):
        return False
    kind, area = read_section_heading(block.text, project.types)
    return bool(_ELSEWHERE.search(block.text)) or (block.level < part.block.level and bool(area or not kind))


def _dated(part: _ReleaseText) -> _ReleaseText:
    """The date, or the word `Unreleased`, may stand in the first lines below the heading."""
    if part.heading.date:
        return part
    for index, block in enumerate(part.body[:2]):
        line, _, below = block.text.partition("\n")
        if heading := _with_date_line(part.heading, plain(line[:300])):
            body = [*part.body[:index], *read_blocks(below, block.line + 1), *part.body[index + 1 :]]
            return replace(part, heading=heading, body=body)
        if block.kind != "paragraph":
            break
        text = plain(block.text[:300])
        if (date := DATE.search(text)) and _BEFORE_DATE.search(text[: date.start()]):
            return replace(part, heading=_with_date(part.heading, date))
    return part


def _with_date_line(heading: ReleaseHeading, line: str) -> ReleaseHeading | None:
    """None if the line says anything more."""
    found = DATE.search(line) or UNRELEASED_WORDS.search(line)
    if found is None or not _DATE_LINE.fullmatch(line.replace(found[0], "", 1)):
        return None
    return _with_date(heading, found) if found.re is DATE else replace(heading, is_unreleased=True)


def _with_date(heading: ReleaseHeading, date: re.Match[str]) -> ReleaseHeading:
    return replace(heading, date=day_of(date), source=f"{heading.source}, {date[0]}")


def _filler(releases: Sequence[list[Block]]) -> dict[Block, None]:
    """The lines that only say that a section is empty, or that stand in release after release and tell no change.

    A bullet such as `New translations` may well be true each time, so it also has to stand under several types.
    """
    places: dict[str, list[tuple[int, str, Block]]] = defaultdict(list)
    for number, blocks in enumerate(releases):
        for block, title, is_alone in _short_notes(with_labels(blocks)):
            text = plain(block.text).lstrip("*")
            if _NOTHING_TO_TELL.fullmatch(text) or not (text.endswith(":") or "@" in text or is_thanks_heading(title)):
                places[text].append((number, title if is_alone else "", block))
    filler: list[Block] = []
    for text, found in places.items():
        numbers, titles, first = {place[0] for place in found}, {place[1] for place in found} - {""}, found[0][2]
        is_routine = any(numbers.issuperset(range(number, number + _REPEATS)) for number in numbers)
        is_no_note = (
            first.kind == "paragraph" or sum(map(is_section_title, titles)) > 1 or _ONLY_A_LINK.fullmatch(first.text)
        )
        if (titles and _NOTHING_TO_TELL.fullmatch(text)) or (is_routine and is_no_note and not reads_like_a_note(text)):
            filler += (block for _, _, block in found)
    return dict.fromkeys(sorted(filler, key=lambda block: block.line))


def _short_notes(blocks: list[Block]) -> Iterator[tuple[Block, str, bool]]:
    """Those after a release's introduction, each with its heading and whether it is all that stands below that."""
    title, has_begun = "", False
    for index, block in enumerate(blocks):
        title = block.text if block.kind == "heading" else title
        has_begun = has_begun or block.kind in ("heading", "item")
        if has_begun and block.kind in ("item", "paragraph") and len(block.text) <= 200:
            around = blocks[max(index - 1, 0) : index + 2]
            yield block, title, all(other is block or other.kind == "heading" for other in around)


def without_spent_labels(release: Release) -> Iterator[Release | Problem]:
    """A label such as `Related issues:` is left over once the numbers below it have become the entry's `issues`."""
    entries = []
    for entry in release.entries:
        details, _, last = (entry.details or "").rpartition("\n\n")
        is_spent = bool(entry.issues or entry.prs) and re.fullmatch(r"[\w ,/()-]+:", plain(last))
        entries.append(replace(entry, details=details or None) if is_spent else entry)
        if is_spent:
            yield _left_out(last, entry.file, entry.lines["summary"])
    yield replace(release, entries=tuple(entries))


def _left_out(text: str, file: str, line: int) -> Problem:
    message = f"`{plain(text).replace('`', '')}` tells no change, and is left out"
    return Problem(file, line, message, "nothing, or write it into the entries that need it")

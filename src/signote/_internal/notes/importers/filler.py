"""What a changelog's template has left in it, and so is no change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from signote._internal.notes.importers.entry_types import is_section_title
from signote._internal.notes.importers.markdown import Block, plain
from signote._internal.notes.importers.prose import reads_like_a_note
from signote._internal.notes.importers.sections import with_labels
from signote._internal.notes.importers.thanks import is_thanks_heading
from signote._internal.notes.model import Problem, Release

_NOTHING_TO_TELL = re.compile(
    r"(?i)\W*(?:there (?:are|were|is|was) )?(?:no (?:\w+ ){0,3}(?:changes?|updates|features|fixes|deprecations|news)"
    r"|nothing(?: new| notable| else)?|none)(?: (?:to|in|for|at|this|since|yet|so|here)(?: [\w.]+){0,3})?\W*"
)
_ONLY_A_LINK = re.compile(r"\[[^\[\]]+\]\(\S+\)\.?")
_REPEATS = 3


def find_filler(releases: Sequence[list[Block]]) -> dict[Block, None]:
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
            yield left_out(last, entry.file, entry.lines["summary"])
    yield replace(release, entries=tuple(entries))


def left_out(text: str, file: str, line: int) -> Problem:
    message = f"`{plain(text).replace('`', '')}` tells no change, and is left out"
    return Problem(file, line, message, "nothing, or write it into the entries that need it")

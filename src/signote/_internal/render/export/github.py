"""The body of a GitHub release. Where it is too long, what breaks a reader's code is the last thing to go."""

import re
from bisect import bisect_left
from dataclasses import replace

from msgspec import structs

from signote._internal.config.model import Project
from signote._internal.render.export.formats import TENSORFLOW, opening, sections
from signote._internal.render.export.prose import code, prose
from signote._internal.render.export.release_notes import ReleaseNotes
from signote._internal.render.markup import commonmark

# GitHub takes 125,000 characters. The rest is room for a seal, and for a line that a workflow adds.
LIMIT = 124_000

# A break that was asked for, the first line of an alert, and display math. Before a footnote, a line has to end too.
_ENDS_LINE = re.compile(r"(?:  |(?<!\\)(?:\\\\)*\\|^\[!\w+\]|\$\$)$")
_STARTS_LINE = re.compile(r"\[\^[\w-]+\]:|\$\$")


def format_body(project: Project, notes: ReleaseNotes) -> str:
    whole = _format(project, notes)
    if _fits(whole):
        return whole

    def shortened(count: int) -> str:
        kept = _shorten(notes, count)
        return f"{_format(project, kept)}\n\n{_apology(project, notes, kept)}"

    counts = range(len(notes.entries) + len(notes.undocumented) + 2)
    too_many = bisect_left(counts, True, key=lambda count: not _fits(shortened(count)))
    return shortened(max(too_many - 1, 0))


def _shorten(notes: ReleaseNotes, count: int) -> ReleaseNotes:
    """The `count` most needed pieces: each break, then the migrations and highlights as one, then each other entry."""
    breaks = sum(entry.is_breaking for entry in notes.entries)
    undocumented = tuple(change for change in notes.undocumented if change.breaking)
    room = count - breaks - len(undocumented)
    entries = []
    for entry in notes.entries[: breaks + room - 1 if room > 0 else min(count, breaks)]:
        migration = entry.written.migration if room > 0 else None
        entries.append(structs.replace(entry, written=replace(entry.written, migration=migration, details=None)))
    release = notes.release if room > 0 else replace(notes.release, highlights=None)
    return ReleaseNotes(release, notes.previous, tuple(entries), undocumented[: max(count - breaks, 0)], ())


def _format(project: Project, notes: ReleaseNotes) -> str:
    notice = [prose(project.notice).markdown] if project.notice else []
    above = map(TENSORFLOW.text, (*notice, *opening(notes)))
    return _unwrap("\n\n".join((*above, *sections(project, notes, TENSORFLOW))))


def _apology(project: Project, whole: ReleaseNotes, kept: ReleaseNotes) -> str:
    missing = whole.entries[len(kept.entries) :]
    breaking = sum(entry.is_breaking for entry in missing)
    among = f" ({breaking} breaking)" if breaking else ""
    count = f" Entries left out: {len(missing)}{among}." if missing else ""
    place = code(project.export or whole.release.folder)
    return f"**These notes are shortened to fit.**{count} The full notes are in {place}."


def _fits(text: str) -> bool:
    # Counted as JavaScript counts, in which an emoji is two.
    return len(text.encode("utf-16-le")) <= 2 * LIMIT


def _unwrap(markdown: str) -> str:
    tokens = commonmark("inline", html=True).parse(markdown)
    lines = markdown.split("\n")
    for token in reversed(tokens):
        if token.type == "inline" and token.map:
            # These are the paragraph's lines without the signs of the lists and quotes around it.
            own = token.content.split("\n")
            for index in reversed(range(1, len(own))):
                number = token.map[0] + index
                if not _ENDS_LINE.search(own[index - 1]) and not _STARTS_LINE.match(own[index].lstrip()):
                    rest = lines.pop(number)
                    lines[number - 1] = f"{lines[number - 1].rstrip()} {rest[rest.find(own[index].strip()) :]}"
    return "\n".join(lines)

"""The body of a GitHub release. Where it is too long, what breaks a reader's code is the last thing to go."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from signote._internal.config.model import Project
from signote._internal.history.model import Note
from signote._internal.render.export.prose import code, prose
from signote._internal.render.export.release_notes import Outline
from signote._internal.render.export.tensorflow import opening, sections

# GitHub takes 125,000 characters. The rest is room for a seal, and for a line that a workflow adds.
LIMIT = 124_000


def format_body(project: Project, outline: Outline) -> str:
    whole = _format(project, outline)
    if _fits(whole):
        return whole

    def shortened(pieces: int) -> str:
        kept = _keep(outline, pieces)
        return f"{_format(project, kept)}\n\n{_apology(project, outline, kept)}"

    too_many = bisect_left(range(sum(_piece_counts(outline))), True, key=lambda pieces: not _fits(shortened(pieces)))
    return shortened(too_many - 1) if too_many else _apology(project, outline, _keep(outline, 0))


def _piece_counts(outline: Outline) -> tuple[int, ...]:
    """How many pieces there are of each kind that `_keep` names, the most needed kind first."""
    breaks = sum(note.is_breaking for note in outline.notes)
    silent_breaks = sum(change.breaking for change in outline.undocumented)
    return breaks, silent_breaks, breaks, 1, len(outline.notes) - breaks, 1, len(outline.notes)


def _keep(outline: Outline, pieces: int) -> Outline:
    counts = _piece_counts(outline)
    shares = (
        min(max(pieces - before, 0), count) for count, before in zip(counts, accumulate((0, *counts)), strict=False)
    )
    breaks, silent_breaks, migrations, highlights, others, closing, details = shares

    def thinned(index: int, note: Note) -> Note:
        migration = note.entry.migration if index < migrations or not note.is_breaking else None
        entry = replace(note.entry, migration=migration, details=note.entry.details if index < details else None)
        return replace(note, entry=entry)

    breaking_changes = tuple(change for change in outline.undocumented if change.breaking)
    return replace(
        outline,
        release=outline.release if highlights else replace(outline.release, highlights=None),
        notes=tuple(thinned(index, note) for index, note in enumerate(outline.notes[: breaks + others])),
        undocumented=outline.undocumented if closing else breaking_changes[:silent_breaks],
        contributors=outline.contributors if closing else (),
    )


def _format(project: Project, outline: Outline) -> str:
    notice = [prose(project.notice).markdown] if project.notice else []
    return "\n\n".join((*notice, *opening(outline), *sections(project, outline)))


def _apology(project: Project, whole: Outline, kept: Outline) -> str:
    missing = whole.notes[len(kept.notes) :]
    breaking = sum(note.is_breaking for note in missing)
    count = f" Entries left out: {len(missing)}{f' ({breaking} breaking)' if breaking else ''}." if missing else ""
    place = code(project.export or whole.release.folder)
    return f"**These notes are shortened to fit.**{count} The full notes are in {place}."


def _fits(text: str) -> bool:
    # Counted as JavaScript counts, in which an emoji is two.
    return len(text.encode("utf-16-le")) <= 2 * LIMIT

"""The body of a GitHub release. Where it is too long, what breaks a reader's code is the last thing to go."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.render.export.prose import code, prose
from signote._internal.render.export.release_notes import ReleaseNotes
from signote._internal.render.export.tensorflow import opening, sections

# GitHub takes 125,000 characters. The rest is room for a seal, and for a line that a workflow adds.
LIMIT = 124_000


def format_body(project: Project, notes: ReleaseNotes) -> str:
    whole = _format(project, notes)
    if _fits(whole):
        return whole

    def shortened(pieces: int) -> str:
        kept = _keep(notes, pieces)
        return f"{_format(project, kept)}\n\n{_apology(project, notes, kept)}"

    too_many = bisect_left(range(sum(_piece_counts(notes))), True, key=lambda pieces: not _fits(shortened(pieces)))
    return shortened(too_many - 1) if too_many else _apology(project, notes, _keep(notes, 0))


def _piece_counts(notes: ReleaseNotes) -> tuple[int, ...]:
    """How many pieces there are of each kind that `_keep` names, the most needed kind first."""
    breaks = sum(entry.is_breaking for entry in notes.entries)
    silent_breaks = sum(change.breaking for change in notes.undocumented)
    return breaks, silent_breaks, breaks, 1, len(notes.entries) - breaks, 1, len(notes.entries)


def _keep(notes: ReleaseNotes, pieces: int) -> ReleaseNotes:
    counts = _piece_counts(notes)
    shares = (
        min(max(pieces - before, 0), count) for count, before in zip(counts, accumulate((0, *counts)), strict=False)
    )
    breaks, silent_breaks, migrations, highlights, others, closing, details = shares

    def thinned(index: int, entry: CheckedEntry) -> CheckedEntry:
        migration = entry.written.migration if index < migrations or not entry.is_breaking else None
        written = replace(
            entry.written, migration=migration, details=entry.written.details if index < details else None
        )
        return replace(entry, written=written)

    breaking_changes = tuple(change for change in notes.undocumented if change.breaking)
    return replace(
        notes,
        release=notes.release if highlights else replace(notes.release, highlights=None),
        entries=tuple(thinned(index, entry) for index, entry in enumerate(notes.entries[: breaks + others])),
        undocumented=notes.undocumented if closing else breaking_changes[:silent_breaks],
        contributors=notes.contributors if closing else (),
    )


def _format(project: Project, notes: ReleaseNotes) -> str:
    notice = [prose(project.notice).markdown] if project.notice else []
    return "\n\n".join((*notice, *opening(notes), *sections(project, notes)))


def _apology(project: Project, whole: ReleaseNotes, kept: ReleaseNotes) -> str:
    missing = whole.entries[len(kept.entries) :]
    breaking = sum(entry.is_breaking for entry in missing)
    count = f" Entries left out: {len(missing)}{f' ({breaking} breaking)' if breaking else ''}." if missing else ""
    place = code(project.export or whole.release.folder)
    return f"**These notes are shortened to fit.**{count} The full notes are in {place}."


def _fits(text: str) -> bool:
    # Counted as JavaScript counts, in which an emoji is two.
    return len(text.encode("utf-16-le")) <= 2 * LIMIT

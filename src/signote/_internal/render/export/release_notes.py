"""What the notes of one release say, in the order in which they say it."""

from collections.abc import Iterable
from dataclasses import dataclass

from signote._internal.api.change import Change
from signote._internal.config.model import Project
from signote._internal.history.model import Chapter, Note
from signote._internal.notes.model import Release


@dataclass(frozen=True)
class Outline:
    release: Release
    previous: str | None
    """The release that the notes are told against."""
    notes: tuple[Note, ...]
    """Those that are published: breaking ones first, then by type, then by area."""
    undocumented: tuple[Change, ...]
    """API changes without a note, where the release is known to be incomplete."""
    contributors: tuple[str, ...]


def outline(project: Project, chapter: Chapter) -> Outline:
    told = chapter.told
    order = {type: position for position, type in enumerate(project.types)} | {"breaking": -1}

    def place(note: Note) -> tuple[int, str]:
        return order[section(note)], (note.entry.area or "").casefold()

    notes = tuple(sorted((note for note in told.notes if note.entry.is_published), key=place))
    releases = (chapter.release, *chapter.folded)
    previous = releases[-1].previous
    return Outline(
        release=chapter.release,
        previous=str(previous) if previous else None,
        notes=notes,
        undocumented=() if all(release.complete for release in releases) else told.undocumented,
        contributors=_distinct(name for note in notes for name in note.entry.authors),
    )


def section(note: Note) -> str:
    """The type that a note is listed under. A break of something that only a pre-release had is none to readers."""
    if note.is_breaking:
        return "breaking"
    return "other" if note.entry.type == "breaking" else note.entry.type


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name.removeprefix("@").casefold(), name)
    return tuple(spellings[key] for key in sorted(spellings))

"""What the notes of one release say, in the order in which they say it."""

from collections.abc import Iterable
from dataclasses import dataclass

from signote._internal.api.change import Change
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.notes.model import Release


@dataclass(frozen=True)
class ReleaseNotes:
    release: Release
    previous: str | None
    """The notes cover everything since this release."""
    entries: tuple[CheckedEntry, ...]
    """Those that are published: breaking ones first, then by type, then by area."""
    undocumented: tuple[Change, ...]
    """API changes without a note, where the release is known to be incomplete."""
    contributors: tuple[str, ...]


def release_notes(project: Project, release: CheckedRelease) -> ReleaseNotes:
    published = release.as_published
    order = {type: position for position, type in enumerate(project.types)} | {"breaking": -1}

    def place(entry: CheckedEntry) -> tuple[int, str]:
        return order[section(entry)], (entry.written.area or "").casefold()

    entries = tuple(sorted((entry for entry in published.entries if entry.written.is_published), key=place))
    releases = (release.written, *release.folded)
    previous = releases[-1].previous
    authors = [name for entry in entries for name in entry.written.authors]
    return ReleaseNotes(
        release=release.written,
        previous=str(previous) if previous else None,
        entries=entries,
        undocumented=() if all(written.complete for written in releases) else published.undocumented,
        contributors=_distinct([*authors, *(name for written in releases for name in written.contributors)]),
    )


def section(entry: CheckedEntry) -> str:
    """The type that an entry is listed under. A break of something that only a pre-release had is none to readers."""
    if entry.is_breaking:
        return "breaking"
    return "other" if entry.written.type == "breaking" else entry.written.type


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name.removeprefix("@").casefold(), name)
    return tuple(spellings[key] for key in sorted(spellings))

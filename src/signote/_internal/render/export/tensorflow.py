"""The shape of TensorFlow's RELEASE.md: a heading for each release, a section for each type, bullets by area."""

from collections.abc import Iterator
from itertools import groupby

from signote._internal.config.model import Project
from signote._internal.render.export.bullets import change_list, entry_list, person
from signote._internal.render.export.prose import literal, prose
from signote._internal.render.export.release_notes import ReleaseNotes, section

# Four wide, which is what Python-Markdown needs to see a nested list.
_MARKER = "*   "


def format_release(project: Project, notes: ReleaseNotes) -> str:
    release = notes.release
    heading = f"# Release {release.version}" if release.version else "# Unreleased"
    date = [f"Released {release.date}."] if release.date else []
    return "\n\n".join((heading, *date, *opening(notes), *sections(project, notes)))


def opening(notes: ReleaseNotes) -> Iterator[str]:
    release = notes.release
    if release.yanked is not None:
        yield prose(release.yanked).after("**This release was yanked.**").rstrip()
    if release.highlights:
        yield prose(release.highlights).markdown


def sections(project: Project, notes: ReleaseNotes) -> Iterator[str]:
    for type, entries in groupby(notes.entries, section):
        yield f"## {literal(project.types[type])}\n\n{entry_list(project, entries, _MARKER)}"
    if notes.undocumented:
        yield f"## API Changes Without a Note\n\n{change_list(project, notes.undocumented, _MARKER)}"
    if notes.contributors:
        yield "## Thanks to our Contributors\n\n" + ", ".join(person(project, name) for name in notes.contributors)

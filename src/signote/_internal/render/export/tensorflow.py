"""The shape of TensorFlow's RELEASE.md: a heading for each release, a section for each type, bullets by area."""

from collections.abc import Iterator
from itertools import groupby

from signote._internal.config.model import Project
from signote._internal.render.export.bullets import change_list, entry_list, person
from signote._internal.render.export.look import Look
from signote._internal.render.export.prose import prose
from signote._internal.render.export.release_notes import ReleaseNotes, section

# The bullet is four wide, which is what Python-Markdown needs to see a nested list.
MARKDOWN = Look("# Release {version}\n\nReleased {date}.", "## {title}", "*   ")
RST = Look("Release {version}\n===\n\nReleased {date}.", "{title}\n---", "- ", is_rst=True)


def format_release(project: Project, notes: ReleaseNotes, look: Look) -> str:
    heading = look.release_heading(project, notes)
    return "\n\n".join((heading, *map(look.text, opening(notes)), *sections(project, notes, look)))


def opening(notes: ReleaseNotes) -> Iterator[str]:
    release = notes.release
    if release.yanked is not None:
        yield prose(release.yanked).after("**This release was yanked.**").rstrip()
    if release.highlights:
        yield prose(release.highlights).markdown


def sections(project: Project, notes: ReleaseNotes, look: Look) -> Iterator[str]:
    for type, entries in groupby(notes.entries, section):
        yield look.titled(project.types[type], entry_list(project, entries, look.bullet))
    if notes.undocumented:
        yield look.titled("API Changes Without a Note", change_list(project, notes.undocumented, look.bullet))
    if notes.contributors:
        names = ", ".join(person(project, name) for name in notes.contributors)
        yield look.titled("Thanks to our Contributors", names)

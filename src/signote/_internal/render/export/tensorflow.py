"""The shape of TensorFlow's RELEASE.md: a heading for each release, a section for each type, bullets by area."""

from collections.abc import Iterator
from itertools import groupby

from signote._internal.config.model import Project
from signote._internal.render.export.bullets import change_list, note_list, person
from signote._internal.render.export.prose import literal, prose
from signote._internal.render.export.release_notes import Outline, section

# Four wide, which is what Python-Markdown needs to see a nested list.
_MARKER = "*   "


def format_release(project: Project, outline: Outline) -> str:
    release = outline.release
    heading = f"# Release {release.version}" if release.version else "# Unreleased"
    date = [f"Released {release.date}."] if release.date else []
    return "\n\n".join((heading, *date, *opening(outline), *sections(project, outline)))


def opening(outline: Outline) -> Iterator[str]:
    release = outline.release
    if release.yanked is not None:
        yield prose(release.yanked).after("**This release was yanked.**").rstrip()
    if release.highlights:
        yield prose(release.highlights).markdown


def sections(project: Project, outline: Outline) -> Iterator[str]:
    for type, notes in groupby(outline.notes, section):
        yield f"## {literal(project.types[type])}\n\n{note_list(project, notes, _MARKER)}"
    if outline.undocumented:
        yield f"## API Changes Without a Note\n\n{change_list(project, outline.undocumented, _MARKER)}"
    if outline.contributors:
        yield "## Thanks to our Contributors\n\n" + ", ".join(person(project, name) for name in outline.contributors)

"""A release's notes in the shape of TensorFlow's RELEASE.md, or of Keep a Changelog, whose six titles are fixed."""

from collections.abc import Iterator
from itertools import groupby

from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.render.export.bullets import change_list, entry_list, person
from signote._internal.render.export.look import Look
from signote._internal.render.export.prose import prose
from signote._internal.render.export.release_notes import ReleaseNotes, section
from signote._internal.render.links import comparison_url

# The bullet is four wide, which is what Python-Markdown needs to see a nested list.
TENSORFLOW = Look("# Release {version}\n\nReleased {date}.", "## {title}", "*   ")
TENSORFLOW_RST = Look("Release {version}\n===\n\nReleased {date}.", "{title}\n---", "- ", is_rst=True)

TITLE = "# Changelog"
RST_TITLE = "=========\nChangelog\n========="
KEEP_A_CHANGELOG = Look("## [{version}] - {date}", "### {title}", "- ")
KEEP_A_CHANGELOG_RST = Look("{version} - {date}\n---", "{title}\n~~~", "- ", is_rst=True)
SECTIONS = ("Added", "Changed", "Deprecated", "Removed", "Fixed", "Security")
_SECTION_OF_TYPE = {
    "feature": "Added",
    "breaking": "Changed",
    "performance": "Changed",
    "docs": "Changed",
    "other": "Changed",
    "deprecation": "Deprecated",
    "fix": "Fixed",
    "security": "Security",
}


def as_tensorflow(project: Project, notes: ReleaseNotes, look: Look) -> str:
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


def as_keep_a_changelog(project: Project, notes: ReleaseNotes, look: Look) -> str:
    release = notes.release
    heading = look.release_heading(project, notes)
    is_flagged = release.yanked is not None and "\n" not in heading
    blocks = [f"{heading} [YANKED]" if is_flagged else heading, *map(look.text, opening(notes))]

    sections: dict[str, list[CheckedEntry]] = {title: [] for title in SECTIONS}
    for entry in sorted(notes.entries, key=lambda one: (not one.is_breaking, (one.written.area or "").casefold())):
        sections.setdefault(_section(project, entry), []).append(entry)
    for title, entries in sections.items():
        if entries:
            blocks.append(look.titled(title, entry_list(project, entries, look.bullet, flag_breaks=True)))

    if notes.undocumented:
        blocks.append(look.titled("API changes without a note", change_list(project, notes.undocumented, look.bullet)))
    if notes.contributors:
        blocks.append(look.text(f"Thanks to {', '.join(person(project, name) for name in notes.contributors)}."))
    label = f"[{release.version or 'Unreleased'}]"
    has_label = label in heading and f"{label}(" not in heading and not look.is_rst
    if has_label and (url := comparison_url(project, notes.previous, release.version)):
        blocks.append(f"{label}: {url}")
    return "\n\n".join(blocks)


def _section(project: Project, entry: CheckedEntry) -> str:
    written = entry.written
    if written.claims and all(claim.kind.category == "removed" for claim in written.claims):
        return "Removed"
    return _SECTION_OF_TYPE.get(written.type) or project.types[written.type]

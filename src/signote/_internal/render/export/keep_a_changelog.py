"""The shape of Keep a Changelog, whose six section titles are fixed."""

from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.render.export.bullets import change_list, entry_list, person
from signote._internal.render.export.look import Look
from signote._internal.render.export.release_notes import ReleaseNotes
from signote._internal.render.export.tensorflow import opening
from signote._internal.render.links import comparison_url

TITLE = "# Changelog"
RST_TITLE = "=========\nChangelog\n========="
MARKDOWN = Look("## [{version}] - {date}", "### {title}", "- ")
RST = Look("{version} - {date}\n---", "{title}\n~~~", "- ", is_rst=True)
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


def format_release(project: Project, notes: ReleaseNotes, look: Look) -> str:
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

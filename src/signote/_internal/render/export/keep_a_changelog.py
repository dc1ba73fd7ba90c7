"""The shape of Keep a Changelog, whose six section titles are fixed."""

from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.render.export.bullets import change_list, entry_list, person
from signote._internal.render.export.prose import literal
from signote._internal.render.export.release_notes import ReleaseNotes
from signote._internal.render.export.tensorflow import opening
from signote._internal.render.links import comparison_url

TITLE = "# Changelog"

_MARKER = "- "
_SECTIONS = ("Added", "Changed", "Deprecated", "Removed", "Fixed", "Security")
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


def format_release(project: Project, notes: ReleaseNotes) -> str:
    release = notes.release
    name = str(release.version or "Unreleased")
    date = f" - {release.date}" if release.date else ""
    blocks = [f"## [{name}]{date}{'' if release.yanked is None else ' [YANKED]'}", *opening(notes)]

    sections: dict[str, list[CheckedEntry]] = {title: [] for title in _SECTIONS}
    for entry in sorted(notes.entries, key=lambda one: (not one.is_breaking, (one.written.area or "").casefold())):
        sections.setdefault(_section(project, entry), []).append(entry)
    for title, entries in sections.items():
        if entries:
            blocks.append(f"### {literal(title)}\n\n{entry_list(project, entries, _MARKER, flag_breaks=True)}")

    if notes.undocumented:
        blocks.append(f"### API changes without a note\n\n{change_list(project, notes.undocumented, _MARKER)}")
    if notes.contributors:
        blocks.append(f"Thanks to {', '.join(person(project, name) for name in notes.contributors)}.")
    if url := comparison_url(project, notes.previous, release.version):
        blocks.append(f"[{name}]: {url}")
    return "\n\n".join(blocks)


def _section(project: Project, entry: CheckedEntry) -> str:
    written = entry.written
    if written.claims and all(claim.kind.category == "removed" for claim in written.claims):
        return "Removed"
    return _SECTION_OF_TYPE.get(written.type) or project.types[written.type]

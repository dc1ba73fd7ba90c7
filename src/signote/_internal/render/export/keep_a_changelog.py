"""The shape of Keep a Changelog, whose six section titles are fixed."""

from signote._internal.config.model import Project
from signote._internal.history.model import Note
from signote._internal.render.export.bullets import change_list, note_list, person
from signote._internal.render.export.prose import literal
from signote._internal.render.export.release_notes import Outline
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


def format_release(project: Project, outline: Outline) -> str:
    release = outline.release
    name = str(release.version or "Unreleased")
    date = f" - {release.date}" if release.date else ""
    blocks = [f"## [{name}]{date}{'' if release.yanked is None else ' [YANKED]'}", *opening(outline)]

    sections: dict[str, list[Note]] = {title: [] for title in _SECTIONS}
    for note in sorted(outline.notes, key=lambda note: (not note.is_breaking, (note.entry.area or "").casefold())):
        sections.setdefault(_section(project, note), []).append(note)
    for title, notes in sections.items():
        if notes:
            blocks.append(f"### {literal(title)}\n\n{note_list(project, notes, _MARKER, flag_breaks=True)}")

    if outline.undocumented:
        blocks.append(f"### API changes without a note\n\n{change_list(project, outline.undocumented, _MARKER)}")
    if outline.contributors:
        blocks.append(f"Thanks to {', '.join(person(project, name) for name in outline.contributors)}.")
    if url := comparison_url(project, outline.previous, release.version):
        blocks.append(f"[{name}]: {url}")
    return "\n\n".join(blocks)


def _section(project: Project, note: Note) -> str:
    entry = note.entry
    if entry.claims and all(claim.change in ("removed", "parameter-removed") for claim in entry.claims):
        return "Removed"
    return _SECTION_OF_TYPE.get(entry.type) or project.types[entry.type]

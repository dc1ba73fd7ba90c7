"""An upgrade guide as text or JSON."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import indent
from typing import Any

import click

from signote._internal.api.change import Change
from signote._internal.api.phrases import describe
from signote._internal.config.model import Project
from signote._internal.history.model import Note
from signote._internal.history.upgrade.guide import Upgrade
from signote._internal.render import changes
from signote._internal.render.plain import printable, printable_json


def format_text(project: Project, upgrade: Upgrade) -> str:
    lines = [click.style(printable(f"{project.title} {upgrade.old.name} to {upgrade.new.name}"), bold=True), ""]
    checklist = list(_checklist(project, upgrade))
    lines += [click.style("Checklist", bold=True), *checklist, ""] if checklist else ["Nothing is known to break.", ""]
    if upgrade.notes:
        lines += [click.style("Other notes", bold=True), *(f"  {headline(note)}" for note in upgrade.notes), ""]
    if not upgrade.compares_apis:
        return "\n".join([*lines, "The API was not recorded for both releases, so this goes by the notes alone."])
    return "\n".join([*lines, changes.format_text([*map(_with_values, upgrade.changes)], project.abbreviate)])


def format_json(upgrade: Upgrade) -> str:
    data = {
        "old": upgrade.old.name,
        "new": upgrade.new.name,
        "changes": [changes.as_data(change) for change in upgrade.changes] if upgrade.compares_apis else None,
        "steps": [note_data(note) for note in upgrade.steps],
        "notes": [note_data(note) for note in upgrade.notes],
    }
    return printable_json(data)


def headline(note: Note) -> str:
    """The opening paragraph on one line, and where to find the rest."""
    opening = " ".join(note.entry.summary.strip().partition("\n\n")[0].split())
    return printable(f"{opening} ({note.release.name}, {note.entry.slug})")


def explain(project: Project, change: Change) -> str:
    return describe(change, project.abbreviate) + (f" ({change.detail})" if change.detail else "")


def note_data(note: Note) -> dict[str, Any]:
    entry = note.entry
    return {
        "version": note.release.name,
        "slug": entry.slug,
        "type": entry.type,
        "summary": entry.summary,
        "migration": entry.migration,
    }


def _checklist(project: Project, upgrade: Upgrade) -> Iterator[str]:
    for note in upgrade.steps:
        yield f"  [ ] {headline(note)}"
        if note.entry.migration:
            yield indent(printable(note.entry.migration.strip()), " " * 6)
    for change in upgrade.unexplained:
        yield printable(f"  [ ] {project.abbreviate(change.symbol)}: {explain(project, change)}")


def _with_values(change: Change) -> Change:
    """The guide leaves values to the signatures, and the terminal prints none for an attribute."""
    if change.change == "value-changed" and change.before and change.after:
        return replace(change, detail=f"`{change.before.value}` becomes `{change.after.value}`")
    return change

"""An upgrade guide as text or JSON."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import indent
from typing import Any

import click

from signote._internal.api.change import Change, becomes
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.upgrade.guide import Upgrade
from signote._internal.render import changes
from signote._internal.render.plain import printable, printable_json


def format_text(project: Project, upgrade: Upgrade) -> str:
    lines = [click.style(printable(f"{project.title} {upgrade.old.name} to {upgrade.new.name}"), bold=True), ""]
    checklist = list(_checklist(project, upgrade))
    lines += [click.style("Checklist", bold=True), *checklist, ""] if checklist else ["Nothing is known to break.", ""]
    if upgrade.other_entries:
        others = (f"  {headline(entry)}" for entry in upgrade.other_entries)
        lines += [click.style("Other notes", bold=True), *others, ""]
    if not upgrade.compares_apis:
        return "\n".join([*lines, "The API was not recorded for both releases, so this goes by the notes alone."])
    return "\n".join(
        [*lines, changes.format_text([*map(_with_values, upgrade.changes), *upgrade.hidden], project.abbreviate)]
    )


def format_json(upgrade: Upgrade) -> str:
    found = (*upgrade.changes, *upgrade.hidden)
    data = {
        "old": upgrade.old.name,
        "new": upgrade.new.name,
        **(changes.split_data(found) if upgrade.compares_apis else {"changes": None, "hidden": None}),
        "steps": [entry_data(entry) for entry in upgrade.steps],
        "notes": [entry_data(entry) for entry in upgrade.other_entries],
    }
    return printable_json(data)


def headline(entry: CheckedEntry) -> str:
    """The opening paragraph on one line, and where to find the rest."""
    opening = " ".join(entry.written.summary.strip().partition("\n\n")[0].split())
    return printable(f"{opening} ({entry.release.name}, {entry.written.slug})")


def explain(project: Project, change: Change) -> str:
    return change.describe(project.abbreviate) + (f" ({change.detail})" if change.detail else "")


def entry_data(entry: CheckedEntry) -> dict[str, Any]:
    written = entry.written
    return {
        "version": entry.release.name,
        "slug": written.slug,
        "type": written.type,
        "summary": written.summary,
        "migration": written.migration,
    }


def _checklist(project: Project, upgrade: Upgrade) -> Iterator[str]:
    for entry in upgrade.steps:
        yield f"  [ ] {headline(entry)}"
        if entry.written.migration:
            yield indent(printable(entry.written.migration.strip()), " " * 6)
    for change in upgrade.unexplained:
        yield printable(f"  [ ] {project.abbreviate(change.symbol)}: {explain(project, change)}")


def _with_values(change: Change) -> Change:
    """The guide leaves values to the signatures, and the terminal prints none for an attribute."""
    if change.change == "value-changed" and change.before and change.after:
        return replace(change, detail=becomes(change.before.value, change.after.value))
    return change

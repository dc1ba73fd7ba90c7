"""An upgrade guide as text or JSON."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from textwrap import indent
from typing import Any

import click

from signote._internal.api.change import Change, becomes
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.history.upgrade.checklist import Item, NetChange
from signote._internal.history.upgrade.guide import Upgrade
from signote._internal.render import changes
from signote._internal.render.changes import explain
from signote._internal.render.plain import printable, printable_json


def format_text(project: Project, upgrade: Upgrade) -> str:
    lines = [click.style(printable(f"{project.title} {upgrade.old.name} to {upgrade.new.name}"), bold=True), ""]
    if upgrade.new.written.yanked is not None:
        lines += [f"{upgrade.new.name} was yanked.", ""]
    for release in upgrade.cut_off:
        lines += [f"{release.name} could not be compared with the release before it, so this misses its changes.", ""]
    if upgrade.excluded:
        names = ", ".join(map(project.abbreviate, upgrade.excluded))
        lines += [printable(f"Not covered: {names}. Nothing is recorded about what changed there."), ""]
    checklist = [line for item in upgrade.checklist for line in _item_lines(project, upgrade, item)]
    nothing = f"Nothing is known to break{' in what is covered' if upgrade.excluded or upgrade.cut_off else ''}."
    lines += [click.style("Checklist", bold=True), *checklist, ""] if checklist else [nothing, ""]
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
        "checklist": [_item_data(item) for item in upgrade.checklist],
        "excluded": upgrade.excluded,
        "not_compared": [release.name for release in upgrade.cut_off],
    }
    return printable_json(data)


def headline(entry: CheckedEntry) -> str:
    """The opening paragraph on one line, and where to find the rest."""
    opening = " ".join(entry.written.summary.strip().partition("\n\n")[0].split())
    return printable(f"{opening} ({entry.release.name}, {entry.written.slug})")


def entry_data(entry: CheckedEntry) -> dict[str, Any]:
    written = entry.written
    return {
        "version": entry.release.name,
        "slug": written.slug,
        "type": written.type,
        "summary": written.summary,
        "migration": written.migration,
    }


def when(release: CheckedRelease) -> str:
    """When a change happened that this release is the first to show."""
    return release.name if release.old else f"{release.name} or earlier"


def _item_data(item: Item) -> dict[str, Any]:
    breaks = [changes.as_data(net.change) | {"releases": [it.name for it in net.releases]} for net in item.breaks]
    return {"note": item.entry and entry_data(item.entry), "breaks": breaks}


def _item_lines(project: Project, upgrade: Upgrade, item: Item) -> Iterator[str]:
    symbols = _symbol_lines(project, item.breaks)
    if item.entry is None:
        yield from (f"  [ ] {line}" for line in symbols)
        return
    yield f"  [ ] {headline(item.entry)}"
    lines = [printable(item.entry.written.migration.strip())] if item.entry.written.migration else []
    if item.elsewhere:
        paths = ", ".join(dict.fromkeys(project.abbreviate(net.change.symbol) for net in item.elsewhere))
        others = f"Other releases changed {paths} too, and this guide counts from {upgrade.old.name}."
        lines.append(printable(f"The note covers {item.entry.release.name} alone. {others}"))
    if item.elsewhere or any(net.change in upgrade.unexplained for net in item.breaks):
        lines += symbols
    yield from (indent(line, " " * 6) for line in lines)


def _symbol_lines(project: Project, breaks: Iterable[NetChange]) -> Iterator[str]:
    for path, group in groupby(breaks, lambda net: net.change.symbol):
        phrases = (f"{explain(_with_values(it.change), project.abbreviate)} in {_listed(it.releases)}" for it in group)
        yield printable(f"{project.abbreviate(path)}: {'; '.join(phrases)}")


def _listed(releases: Sequence[CheckedRelease]) -> str:
    first, *later = map(when, releases)
    return f"{len(releases)} releases, {first} to {later[-1]}" if later[1:] else " and ".join([first, *later])


def _with_values(change: Change) -> Change:
    """The guide leaves values to the signatures, and the terminal prints none for an attribute or on the checklist."""
    if change.change == "value-changed" and change.before and change.after:
        return replace(change, detail=becomes(change.before.value, change.after.value))
    if change.change == "default-changed" and change.caution and change.before and change.after and change.parameter:
        was, now = (symbol.parameter(change.parameter) for symbol in (change.before, change.after))
        return replace(change, detail=becomes(was.default, now.default)) if was and now else change
    return change

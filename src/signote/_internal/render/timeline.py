"""A symbol's history as text or JSON."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

import click

from signote._internal.api.change import Change
from signote._internal.api.signature import format_signature
from signote._internal.config.model import Project
from signote._internal.history.deprecations import Deprecation
from signote._internal.history.lineage import Event
from signote._internal.history.model import CheckedRelease
from signote._internal.history.timeline import Timeline
from signote._internal.render.changes import advice, as_data, explain, plan_of, split_data
from signote._internal.render.plain import printable, printable_json
from signote._internal.render.upgrade import entry_data, headline


def format_text(project: Project, timeline: Timeline) -> str:
    lines = [click.style(printable(project.abbreviate(timeline.path)), bold=True)]
    lines += [f"  {printable(fact)}" for fact in _facts(project, timeline)]
    for event in timeline.events:
        lines += ["", _heading(event.release)]
        lines += [f"  {headline(event.entry)}"] if event.entry else []
        lines += [f"  {printable(line)}" for line in _changes(project, timeline, event)]
    for release, events in groupby(timeline.member_events, attrgetter("release")):
        changes = sorted((it for event in events for it in event.changes), key=lambda it: not it.breaking)
        lines += ["", f"Members in {_heading(release)}"]
        lines += [f"  {printable(_change(project, timeline, change))}" for change in changes]
    return "\n".join(lines)


def format_json(timeline: Timeline) -> str:
    data = {
        "symbol": timeline.path,
        "kind": timeline.symbol and timeline.symbol.kind,
        "since": _name(timeline.since),
        "may_be_older": timeline.may_be_older,
        "removed": _name(timeline.gone_in),
        "hidden": _name(timeline.hidden_in),
        "names": [{"symbol": it.path, "since": _name(it.since), "removed": _name(it.gone_in)} for it in timeline.names],
        "deprecations": [
            {"parameter": it.parameter, "since": it.since.name, "replacement": it.replacement, "removal": it.removal}
            for it in timeline.deprecations
        ],
        "events": [_event_data(event) for event in timeline.events],
        "member_events": [_event_data(event) for event in timeline.member_events],
    }
    return printable_json(data)


def plan(project: Project, it: Deprecation) -> str:
    """What to use instead and until when, with code in backticks."""
    words = advice(it.replacement, it.removal, project.abbreviate)
    return "; ".join(words if it.replacement else ("no replacement is named", *words))


def _event_data(event: Event) -> dict[str, Any]:
    return {"version": event.release.name, "note": event.entry and entry_data(event.entry), **split_data(event.changes)}


def _heading(release: CheckedRelease) -> str:
    date = release.written.date
    return click.style(release.name, bold=True) + (f" ({date})" if date else "")


def _facts(project: Project, timeline: Timeline) -> Iterator[str]:
    if timeline.symbol:
        yield format_signature(timeline.path, timeline.symbol)
    if timeline.since:
        since = f"available since {timeline.since.name}{' or earlier' * timeline.may_be_older}"
        if timeline.gone_in:
            yield f"{since}, removed in {timeline.gone_in.name}"
        elif timeline.hidden_in:
            yield f"{since}, out of sight since {timeline.hidden_in.name}"
        else:
            yield since
        if not (timeline.is_in_view or timeline.gone_in or timeline.hidden_in):
            yield "its source does not show all of it, so it may have changed unseen"
    for it in timeline.deprecations:
        subject = f"parameter `{it.parameter}` " if it.parameter else ""
        yield f"{subject}deprecated in {it.since.name}{' or earlier' * it.may_be_older}: {plan(project, it)}"
    for name in timeline.names:
        if name.path != timeline.path:
            since = f", since {name.since.name}" if name.since and name.since is not timeline.since else ""
            gone = f", gone in {name.gone_in.name}" if name.gone_in else ""
            yield f"also {project.abbreviate(name.path)}{since}{gone}"


def _changes(project: Project, timeline: Timeline, event: Event) -> Iterator[str]:
    for change in event.changes:
        yield _change(project, timeline, change)
        for words in advice(*plan_of(change, event.claims.get(change)), project.abbreviate):
            yield f"    {words.replace('`', '')}"
    sides = as_data(event.changes[0])
    if sides["before"] != sides["after"]:
        yield from (f"    {side:7} {sides[side]}" for side in ("before", "after") if sides[side])


def _change(project: Project, timeline: Timeline, change: Change) -> str:
    name = "" if change.symbol == timeline.path else f"{project.abbreviate(change.symbol)}: "
    return f"{'breaking: ' * change.breaking}{name}{explain(change, project.abbreviate)}"


def _name(release: CheckedRelease | None) -> str | None:
    return release.name if release else None

"""A diff as text, Markdown or JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import click

from signote._internal.api.change import SECTIONS, Abbreviate, Change, section_of
from signote._internal.api.signature import focused_signature, format_signature
from signote._internal.render.export.prose import code, literal
from signote._internal.render.plain import printable, printable_json

_COLOURS = {"breaking": "red", "deprecated": "yellow", "added": "green", "changed": "cyan"}
_NOTHING = "No API changes."


def format_text(changes: Sequence[Change], abbreviate: Abbreviate = str) -> str:
    lines = []
    for section, symbols in _sections(changes):
        lines.append(click.style(section.title(), fg=_COLOURS[section], bold=True))
        for group in symbols:
            name = click.style(printable(abbreviate(group[0].symbol)), bold=True)
            lines.append(f"  {name}: {printable(_summary(group, abbreviate))}")
            lines += [f"      {label:7} {printable(text)}" for label, text in _signatures(group)]
        lines.append("")
    return "\n".join([*lines, _tally(changes)])


def format_markdown(changes: Sequence[Change], abbreviate: Abbreviate = str) -> str:
    lines = []
    for section, symbols in _sections(changes):
        lines += [f"## {section.title()}", ""]
        for group in symbols:
            lines.append(f"- {code(abbreviate(group[0].symbol))}: {literal(_summary(group, abbreviate))}")
            lines += [f"  - {label}: {code(text)}" for label, text in _signatures(group)]
        lines.append("")
    return "\n".join([*lines, _tally(changes)])


def format_json(changes: Sequence[Change]) -> str:
    return printable_json({"changes": list(map(as_data, changes))})


def as_data(change: Change) -> dict[str, Any]:
    fields = ("change", "symbol", "aliases", "parameter", "to", "breaking", "detail")
    return {name: getattr(change, name) for name in fields} | dict(_both_sides(change))


def _sections(changes: Sequence[Change]) -> Iterator[tuple[str, list[list[Change]]]]:
    """A symbol stands once, with all its changes, in the first section that any of them belongs to."""
    groups = [list(group) for _, group in groupby(changes, lambda change: change.symbol)]
    for section in SECTIONS:
        if symbols := [group for group in groups if section_of(group) == section]:
            yield section, symbols


def _summary(group: Sequence[Change], abbreviate: Abbreviate) -> str:
    def phrase(change: Change) -> str:
        symbol = change.after or change.before
        is_about_all = change.kind.about == "path" and not change.to and symbol is not None and not symbol.is_opaque
        text = f"{symbol.kind} {change.change}" if symbol and is_about_all else change.describe(abbreviate)
        is_last_to_say_so = change.detail and (change.change != "parameter-added" or last_with[change.detail] is change)
        return f"{text} ({change.detail})" if is_last_to_say_so else text

    last_with = {change.detail: change for change in group}
    return "; ".join(map(phrase, sorted(group, key=lambda change: not change.breaking)))


def _signatures(group: Sequence[Change]) -> list[tuple[str, str]]:
    """Those that say more than the summary does."""
    first = group[0]
    touched = {name for change in group for name in (change.parameter, change.to) if name}
    sides = [
        (label, focused_signature(first.symbol, symbol, touched))
        for label, symbol in (("before", first.before), ("after", first.after))
        if symbol and symbol.parameters is not None
    ]
    return [] if len(sides) == 2 and sides[0][1] == sides[1][1] else sides


def _both_sides(change: Change) -> Iterator[tuple[str, str | None]]:
    for label, symbol in (("before", change.before), ("after", change.after)):
        yield label, format_signature(change.symbol, symbol) if symbol else None


def _tally(changes: Sequence[Change]) -> str:
    if not changes:
        return _NOTHING
    counts = Counter(section_of([change]) for change in changes)
    parts = ", ".join(f"{counts[section]} {section}" for section in SECTIONS if counts[section])
    return f"{len(changes)} change{'s' * (len(changes) != 1)}: {parts}."

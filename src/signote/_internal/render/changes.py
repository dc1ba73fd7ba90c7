"""A diff as text, Markdown or JSON. Each function takes the changes together with what is hidden."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import click

from signote._internal.api.change import SECTIONS, Abbreviate, Change, replacements_of, section_of
from signote._internal.api.signature import focused_signature, format_signature
from signote._internal.history.checked import CheckedClaim
from signote._internal.render.export.prose import code, literal
from signote._internal.render.plain import printable, printable_json

_COLOURS = {"breaking": "red", "hidden": "magenta", "deprecated": "yellow", "added": "green", "changed": "cyan"}
_NOTHING = "No API changes."
_symbol = attrgetter("symbol")


def format_text(changes: Sequence[Change], abbreviate: Abbreviate = str) -> str:
    lines = []
    for section, symbols in _sections(changes):
        lines.append(click.style(section.title(), fg=_COLOURS[section], bold=True))
        for group in symbols:
            name = click.style(printable(abbreviate(group[0].symbol)), bold=True)
            lines.append(f"  {name}: {printable(_summary(group, abbreviate))}")
            lines += [f"      {label:7} {printable(text)}" for label, text in _signatures(group)]
            if names := _aliases(group, abbreviate):
                lines.append(f"      {'also':7} {printable(', '.join(names))}")
        lines.append("")
    return "\n".join([*lines, _tally(changes)])


def format_markdown(changes: Sequence[Change], abbreviate: Abbreviate = str) -> str:
    lines = []
    for section, symbols in _sections(changes):
        lines += [f"## {section.title()}", ""]
        for group in symbols:
            lines.append(f"- {code(abbreviate(group[0].symbol))}: {literal(_summary(group, abbreviate))}")
            lines += [f"  - {label}: {code(text)}" for label, text in _signatures(group)]
            if names := _aliases(group, abbreviate):
                lines.append(f"  - also: {', '.join(map(code, names))}")
        lines.append("")
    return "\n".join([*lines, _tally(changes)])


def format_json(changes: Sequence[Change]) -> str:
    return printable_json(split_data(changes))


def split_data(changes: Sequence[Change]) -> dict[str, Any]:
    return {
        "changes": [as_data(change) for change in changes if not change.is_hidden],
        "hidden": [change.symbol for change in changes if change.is_hidden],
    }


def as_data(change: Change) -> dict[str, Any]:
    fields = ("change", "symbol", "aliases", "parameter", "to", "breaking", "detail")
    names = replacements_of(change.marked)
    notice = {"replacement": next(iter(names), None), "replacements": names, "removal": change.notice[1]}
    return {name: getattr(change, name) for name in fields} | dict(_both_sides(change)) | notice


def explain(change: Change, abbreviate: Abbreviate) -> str:
    return change.describe(abbreviate) + (f" ({change.detail})" if change.detail else "")


def plan_of(change: Change, claim: CheckedClaim | None = None) -> tuple[str | None, str | None]:
    """What to use instead, and the version of removal: as the claim says, or else the source."""
    replacement, removal = change.notice
    removal = removal if change.change == "deprecated" else None
    if claim is None:
        return replacement, removal
    return claim.written.replacement or replacement, claim.written.removal or removal


def advice(replacement: str | None, removal: str | None, abbreviate: Abbreviate) -> Iterator[str]:
    """A plan in words, with code in backticks."""
    if replacement:
        yield f"use {in_backticks(replacement, abbreviate)}"
    if removal:
        yield f"to be removed in {removal}"


def in_backticks(replacement: str, abbreviate: Abbreviate) -> str:
    """A replacement is one name, or else words with names in backticks."""
    words = replacement if re.search("[` ]", replacement) else f"`{replacement}`"
    return re.sub("(?<=`)[\\w.]+(?=`)", lambda name: abbreviate(name[0]), words)


def _sections(changes: Sequence[Change]) -> Iterator[tuple[str, list[list[Change]]]]:
    """A symbol stands once, with all its changes, in the first section that any of them belongs to."""
    groups = [list(group) for _, group in groupby(sorted(changes, key=_symbol), _symbol)]
    for section in SECTIONS:
        if symbols := [group for group in groups if section_of(group) == section]:
            yield section, symbols


def _summary(group: Sequence[Change], abbreviate: Abbreviate) -> str:
    def phrase(change: Change) -> str:
        symbol = change.after or change.before
        is_about_all = change.kind.about == "path" and not change.to and symbol is not None and not symbol.is_opaque
        text = f"{symbol.kind} {change.change}" if symbol and is_about_all else change.describe(abbreviate)
        is_last_to_say_so = change.detail and (change.change != "parameter-added" or last_with[change.detail] is change)
        asides = [is_last_to_say_so and change.detail, *advice(*plan_of(change), abbreviate)]
        return f"{text} ({', '.join(aside for aside in asides if aside)})" if any(asides) else text

    last_with = {change.detail: change for change in group}
    return "; ".join(map(phrase, sorted(group, key=lambda change: not change.breaking)))


def _aliases(group: Sequence[Change], abbreviate: Abbreviate) -> list[str]:
    return list(dict.fromkeys(abbreviate(alias) for change in group for alias in change.aliases))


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
    counts = Counter(section_of([change]) for change in changes)
    hidden = counts.pop("hidden", 0)
    total = counts.total()
    parts = ", ".join(f"{counts[section]} {section}" for section in SECTIONS if counts[section])
    text = f"{total} change{'s' * (total != 1)}: {parts}." if total else _NOTHING
    return f"{text} {hidden} went out of sight, and could not be compared." if hidden else text

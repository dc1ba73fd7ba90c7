"""The upgrade guide: one page, and the compiled guide as tables in which its script looks up any pair of releases."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from signote._internal.api.change import Change
from signote._internal.history.upgrade.guide import GuideEntry, compile_guide
from signote._internal.history.upgrade.states import ChangedSymbol
from signote._internal.render.site.cards import Card, change_cards
from signote._internal.render.site.context import API_SECTIONS, Site
from signote._internal.render.site.templating import compact_json, fragment, page

_Value = TypeVar("_Value")
_StatePair = tuple[int, int]


def upgrade_files(site: Site) -> Iterator[tuple[str, str]]:
    guide = compile_guide(site.history)
    names = [release.name for release in guide.releases]
    new = site.latest.name if site.latest else None
    old = site.latest.as_published.previous if site.latest else None
    yield (
        "upgrade/index.md",
        page(
            "upgrade.html",
            f"{site.project.title} upgrade guide",
            site=site,
            names=names[::-1],
            old=old.name if old else next(iter(names), None),
            new=new if old else next(reversed(names), None),
            sections=API_SECTIONS,
        ),
    )
    data = {
        "releases": [
            {"name": it.name, "hasApi": it.new is not None, "date": it.written.date and str(it.written.date)}
            for it in guide.releases
        ],
        "previous": guide.previous,
        "symbols": [_symbol(site, symbol) for symbol in guide.symbols],
        "entries": [_entry(site, item) for item in guide.entries],
    }
    yield "data/upgrade.json", compact_json(data)


def _entry(site: Site, item: GuideEntry) -> dict[str, Any]:
    return {
        "release": item.release,
        "topics": sorted(item.topics),
        "identity": item.identity,
        "canBeUndone": item.can_be_undone,
        "isStep": item.is_step,
        "html": fragment("step" if item.is_step else "headline", site, item.entry),
    }


def _symbol(site: Site, symbol: ChangedSymbol) -> dict[str, Any]:
    """One changed symbol. `net` has a row for each old state, with the number of the outcome for each new one."""
    last_seen = {state: release for release, state in enumerate(symbol.state_in)}
    outcomes: dict[tuple[Change, ...], list[_StatePair]] = {(): []}
    numbers: dict[tuple[Change, ...], int] = {(): 0}
    rows = []
    for old in range(len(symbol.states)):
        first_seen, row = symbol.state_in.index(old), []
        for new in range(len(symbol.states)):
            net = symbol.net(old, new) if old != new and first_seen < last_seen[new] else ()
            outcomes.setdefault(net, []).append((old, new))
            row.append(numbers.setdefault(net, len(numbers)))
        rows.append(_runs(row))
    return {
        "stateIn": _runs(symbol.state_in),
        "net": rows,
        "outcomes": [
            [_card(site, symbol, card, pairs) for card in change_cards(site.project, None, net)]
            for net, pairs in outcomes.items()
        ],
    }


def _card(site: Site, symbol: ChangedSymbol, card: Card, pairs: list[_StatePair]) -> dict[str, Any]:
    """The signatures stand apart from the card, by state, so that none is stored once for each pair."""
    old, new = pairs[0]
    befores = {was: symbol.ends(card.path, was, now)[0] for was, now in dict(pairs).items()}
    afters = {now: symbol.ends(card.path, was, now)[1] for now, was in {now: was for was, now in pairs}.items()}
    lines = [replace(line, change=replace(line.change, before=befores[old], after=afters[new])) for line in card.lines]
    return {
        "symbol": card.path,
        "section": card.section,
        "topics": sorted({topic for change in card.changes for topic in symbol.lineage.topics(change)}),
        "breaks": [sorted(symbol.lineage.topics(change)) for change in card.changes if change.breaking],
        "html": fragment("net_card", site, replace(card, lines=lines)),
        "old": {state: html for state, side in befores.items() if (html := card.signature("old", side))},
        "new": {state: html for state, side in afters.items() if (html := card.signature("new", side))},
    }


def _runs(values: Iterable[_Value]) -> list[tuple[int, _Value]]:
    """Each value that differs from the one before it, with its position."""
    runs: list[tuple[int, _Value]] = []
    for position, value in enumerate(values):
        if not runs or runs[-1][1] != value:
            runs.append((position, value))
    return runs

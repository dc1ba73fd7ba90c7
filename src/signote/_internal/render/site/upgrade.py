"""The upgrade guide: one page, and the compiled guide as tables in which its script looks up any pair of releases."""

import shlex
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from signote._internal.api.change import Change
from signote._internal.api.model import Api
from signote._internal.history.model import CheckedRelease
from signote._internal.history.renames import reach
from signote._internal.history.upgrade.checklist import GuideEntry, entry_urgency, needs_checking, urgency
from signote._internal.history.upgrade.guide import Guide, compile_guide, excluded_in
from signote._internal.history.upgrade.states import ChangedSymbol, ChangeKey
from signote._internal.python.paths import is_pattern
from signote._internal.render.changes import plan_of
from signote._internal.render.site.areas import paths_in
from signote._internal.render.site.cards import Card, Line
from signote._internal.render.site.code import signature_html
from signote._internal.render.site.context import API_SECTIONS, Site
from signote._internal.render.site.pair_tables import Packer, Table, runs
from signote._internal.render.site.templating import compact_json, fragment, page, reused
from signote._internal.render.upgrade import when

_Fields = dict[str, Hashable]
_Pair = tuple[int, int]


def upgrade_page(site: Site) -> str:
    names = [release.name for release in site.releases]
    new = site.latest.name if site.latest else None
    old = site.latest.as_published.previous if site.latest else None
    return page(
        "upgrade.html",
        f"{site.project.title} upgrade guide",
        site=site,
        releases=[release.written for release in reversed(site.releases)],
        old=old.name if old else next(iter(names), None),
        new=new if old else next(reversed(names), None),
        sections=API_SECTIONS,
    )


def guide_data(site: Site) -> str:
    return compact_json(_GuideData(site, compile_guide(site.timelines.lineages)).as_json())


class _GuideData:
    """A card, and each line of it, is stored once for all pairs of states, with a table for each of its fields."""

    def __init__(self, site: Site, guide: Guide) -> None:
        self._site, self._guide, self._packer = site, guide, Packer()
        self._abbreviate = site.project.abbreviate
        apis = [release.new for release in guide.releases if release.new]
        self._aliases, self._heirs = site.timelines.lineages.names, _constructor_heirs(apis)
        self._names: dict[str, tuple[str, ...]] = {}
        self._areas = cache(site.areas.of_symbol)

    def as_json(self) -> dict[str, Any]:
        return {
            "releases": [self._release(release) for release in self._guide.releases],
            "previous": self._guide.previous,
            "symbols": [self._symbol(symbol) for symbol in self._guide.symbols],
            "entries": [self._entry(item) for item in self._guide.entries],
            "names": [self._packer.number(names) for names in dict.fromkeys(self._names.values())],
            "values": self._packer.values,
        }

    def _release(self, release: CheckedRelease) -> dict[str, Any]:
        written = release.written
        return {
            "name": release.name,
            "when": when(release),
            "hasApi": release.new is not None,
            "isCutOff": release.is_cut_off,
            "date": written.date and str(written.date),
            "isYanked": written.yanked is not None,
            "requirement": release.version and shlex.quote(f"{self._site.project.distribution}=={release.name}"),
            "excluded": self._packer.number(tuple(map(self._abbreviate, excluded_in(release)))),
        }

    def _entry(self, item: GuideEntry) -> dict[str, Any]:
        written, changes = item.entry.written, item.entry.shown_changes
        mentions = paths_in(self._site.project, item.entry)
        paths = {change.symbol for change in changes} | {path for path in mentions if path in self._aliases}
        return {
            "release": item.release,
            "slug": written.slug,
            "topics": sorted(item.topics),
            "identity": item.identity,
            "canBeUndone": item.can_be_undone,
            "isStep": item.is_step,
            "isGeneral": not changes or any(map(is_pattern, paths)),
            "urgency": entry_urgency(item.entry),
            "areas": self._site.areas.of_entry(item.entry),
            "names": [self._packer.number(self._names_of(path)) for path in sorted(paths)],
            "parameters": sorted({name for it in changes for name in (it.parameter, it.renamed_to) if name}),
            "html": fragment("step" if item.is_step else "headline", self._site, item.entry),
        }

    def _symbol(self, symbol: ChangedSymbol) -> dict[str, Any]:
        pairs = list(_pairs_of_states(symbol))
        signatures = (state.api.listed(path).parameters for state in symbol.states for path in state.listed.values())
        parameters = tuple(sorted({parameter.name for signature in signatures for parameter in signature or ()}))
        cards: defaultdict[Hashable, dict[_Pair, _Fields]] = defaultdict(dict)
        lines: defaultdict[Hashable, defaultdict[ChangeKey, dict[_Pair, _Fields]]] = defaultdict(
            lambda: defaultdict(dict)
        )
        for pair in pairs:
            on_card = defaultdict(list)
            for key, change in symbol.changes(*pair).items():
                on_card[key.path, key.path_number].append(change)
                lines[key.path, key.path_number][key][pair] = self._line(symbol, change)
            for card, changes in on_card.items():
                cards[card][pair] = self._card(changes, parameters)
        return {
            "stateIn": runs(enumerate(symbol.state_in)),
            "cards": [
                {**self._tables(cells, pairs), "lines": [self._tables(line, pairs) for line in lines[card].values()]}
                for card, cells in cards.items()
            ],
        }

    def _tables(self, cells: Mapping[_Pair, _Fields], pairs: Iterable[_Pair]) -> dict[str, Table]:
        """`holds` tells for which pairs there is such a card or line. A field that is always empty has no table."""
        tables = {"holds": self._packer.table({pair: pair in cells for pair in pairs})}
        for name in next(iter(cells.values())):
            column = {pair: fields[name] for pair, fields in cells.items()}
            if any(column.values()):
                tables[name] = self._packer.table(column)
        return tables

    def _card(self, changes: list[Change], parameters: tuple[str, ...]) -> _Fields:
        card = Card(changes[0].symbol, tuple(Line(change, "") for change in changes))
        return {
            "path": self._abbreviate(card.path),
            "link": reused("symbol", self._site, card.path),
            "names": self._names_of(card.path),
            "parameters": parameters,
            "areas": self._areas(card.path),
            "section": card.section,
            "isLong": card.is_long,
            "old": signature_html(card.path, card.before),
            "new": signature_html(card.new_path, card.after),
        }

    def _line(self, symbol: ChangedSymbol, change: Change) -> _Fields:
        """The script fills in `{to}`, and the `{position}` of `shifted`. Either would make a text for each pair."""
        shift, (replacement, removal) = change.shift, plan_of(change)
        shifted = shift and shift.name.lstrip("*")
        return {
            "text": (replace(change, to="{to}") if change.to else change).describe(),
            "to": self._abbreviate(change.moved_to) if change.moved_to else change.to,
            "detail": shift.describe("{position}") if shift else change.detail,
            "shifted": shifted,
            "marked": change.parameter or shifted,
            "replacement": replacement and reused("replacement", self._site, replacement),
            "removal": removal,
            "urgency": needs_checking(change) and urgency(change),
            "isBreaking": change.breaking,
            "caution": change.caution,
            "topics": tuple(sorted(symbol.lineage.topics(change))),
        }

    def _names_of(self, path: str) -> tuple[str, ...]:
        """All under which a reader's code may meet a change of this symbol."""
        if path not in self._names:
            paths = reach([path], lambda one: self._heirs.get(one, ()))
            names = {name for one in paths for name in self._aliases.get(one, [one])}
            self._names[path] = tuple(sorted(map(self._abbreviate, names)))
        return self._names[path]


def _pairs_of_states(symbol: ChangedSymbol) -> Iterator[_Pair]:
    """Those that some upgrade leads from and to, in order."""
    last_seen = {state: release for release, state in enumerate(symbol.state_in)}
    first_seen = [symbol.state_in.index(state) for state in range(len(symbol.states))]
    for old, new in product(range(len(symbol.states)), repeat=2):
        if old != new and first_seen[old] < last_seen[new]:
            yield old, new


def _constructor_heirs(apis: Iterable[Api]) -> dict[str, set[str]]:
    """For each class, those that have its constructor. A change to that is reported only once."""
    heirs = defaultdict(set)
    for api in apis:
        for path, symbol in api.symbols.items():
            if symbol.constructor_from:
                heirs[symbol.constructor_from].add(path)
    return heirs

"""The page of one release, and what the site's search knows of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.render.export.release_notes import release_notes, section
from signote._internal.render.site.areas import paths_in
from signote._internal.render.site.cards import Card, cards_without_note, entry_cards
from signote._internal.render.site.context import API_SECTIONS, Site
from signote._internal.render.site.overview import count_changes
from signote._internal.render.site.templating import page

_MOST_RESULTS = 5
_GROUP_ABOVE = 8
"""A shorter list of changes reads better without a heading for each module."""
_OVERWHELMING = 60
"""With more changes than this, as after a rewrite, an area is split by module, and even what breaks is folded."""


@dataclass(frozen=True)
class ShownEntry:
    entry: CheckedEntry
    anchor: str
    cards: list[Card]


@dataclass(frozen=True)
class Section:
    """Entries, or else changes that have none, by area."""

    key: str
    title: str
    items: dict[str, list[ShownEntry]] = field(default_factory=dict)
    cards: Mapping[str, list[Card]] = field(default_factory=dict)

    @property
    def anchor(self) -> str:
        """For the page's own contents. The heading's id will not do: it depends on the settings of the site."""
        return f"{'notes' if self.items else 'api'}:{self.key}"

    @property
    def shows_all(self) -> bool:
        return self.key == "breaking" and sum(map(len, self.cards.values())) <= _OVERWHELMING

    @property
    def card_lists(self) -> list[list[Card]]:
        return [*(item.cards for items in self.items.values() for item in items), *self.cards.values()]


def release_page(site: Site, release: CheckedRelease, sections: list[Section], *, is_copy: bool = False) -> str:
    published, shown = release.as_published, release_notes(site.project, release)
    areas = {area for part in sections for area in part.items}
    areas.update(area for part in sections for cards in part.cards.values() for card in cards for area in card.areas)
    position = site.releases.index(release) if release in site.releases else len(site.releases)
    return page(
        "release.html",
        f"{site.project.title} {release.name}" if release.version else f"{site.project.title}: unreleased",
        is_searched=not is_copy,
        site=site,
        # `latest/` will show another release one day, so its permalinks lead to the release's own page.
        home=site.release_url(release.name) if is_copy else "",
        release=published,
        folded=release.folded,
        notes=shown,
        counts=count_changes(published),
        sections=sections,
        types=[type for type in site.project.types if any(entry.written.type == type for entry in shown.entries)],
        areas=sorted(areas - {""}, key=str.casefold),
        older=site.releases[position - 1] if position else None,
        newer=next(iter(site.releases[position + 1 :]), None),
    )


def release_sections(site: Site, release: CheckedRelease) -> list[Section]:
    published, entries = release.as_published, release_notes(site.project, release).entries
    sections = [*_entry_sections(site, published, entries), *_api_sections(site, published)]
    sections.sort(key=lambda part: part.key != "breaking")
    _anchor_cards(site, sections)
    return sections


def _entry_sections(site: Site, release: CheckedRelease, entries: tuple[CheckedEntry, ...]) -> list[Section]:
    sections: dict[str, Section] = {}
    anchors: set[str] = set()
    for entry in entries:
        anchor = site.anchor(entry)
        while anchor in anchors:  # A final and its pre-releases may each have an entry of this name.
            anchor += f"-{entry.release.name}"
        anchors.add(anchor)
        key = section(entry)
        items = sections.setdefault(key, Section(key, site.project.types.get(key, key.capitalize()))).items
        shown = ShownEntry(entry, anchor, entry_cards(site, release, entry))
        items.setdefault(entry.written.area or "", []).append(shown)
    return list(sections.values())


def _api_sections(site: Site, release: CheckedRelease) -> Iterator[Section]:
    cards = cards_without_note(site, release)
    for key, title in API_SECTIONS.items():
        chosen = [replace(card, areas=site.areas.of_symbol(card.path)) for card in cards if card.section == key]
        sizes = Counter(card.areas[0] for card in chosen)
        groups: dict[str, list[Card]] = {}
        for card in chosen:
            area = site.areas.within_area(card.path) if sizes[card.areas[0]] > _OVERWHELMING else card.areas[0]
            groups.setdefault(area, []).append(card)
        is_grouped = len(chosen) > _GROUP_ABOVE and len(groups) > 1
        if chosen:
            yield Section(key, title, cards=dict(sorted(groups.items())) if is_grouped else {"": chosen})


def _anchor_cards(site: Site, sections: list[Section]) -> None:
    """Gives each card its symbol's name as its anchor. Further cards of the same symbol get a number as well."""
    seen = Counter(item.anchor for part in sections for items in part.items.values() for item in items)
    for part in sections:
        for cards in part.card_lists:
            for position, card in enumerate(cards):
                name = site.project.abbreviate(card.path)
                seen[name] += 1
                cards[position] = replace(card, anchor=f"{name}-{seen[name]}" if seen[name] > 1 else name)


def search_results(site: Site, sections: Mapping[CheckedRelease, list[Section]]) -> dict[str, list[tuple[str, ...]]]:
    """By a name in lower case: its spelling, and the release, anchor and words of each card and entry that has it."""
    ranked = []
    for release in reversed(site.releases):
        for part in sections[release]:
            for card in (card for cards in part.card_lists for card in cards):
                words = "; ".join(line.text for line in card.lines).replace("`", "")
                told = (release.name, card.anchor or "", f"Breaking: {words}" if card.section == "breaking" else words)
                # What breaks comes first, then a card that goes by this very name, then the newest.
                ranked += [((card.section != "breaking", path != card.path), path, told) for path in card.paths]
            for item in (item for items in part.items.values() for item in items):
                claimed = {path for card in item.cards for path in card.paths}
                if mentioned := sorted(set(paths_in(site.project, item.entry)) - claimed):
                    told = (release.name, item.anchor, site.title(item.entry, has_links=False)[0].striptags())
                    ranked += [((True, True), path, told) for path in mentioned]
    found: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
    for _, path, told in sorted(ranked, key=lambda result: result[0]):
        name = site.project.abbreviate(path)
        found[name.lower()].append((name, *told))
    return {name: results[:_MOST_RESULTS] for name, results in found.items()}

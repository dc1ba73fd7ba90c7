"""The page of one release."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter

from signote._internal.api.paths import parent
from signote._internal.history.model import Chapter, Note
from signote._internal.render.export.release_notes import outline, section
from signote._internal.render.site.cards import Card, change_cards, note_cards
from signote._internal.render.site.context import API_SECTIONS, Site
from signote._internal.render.site.overview import count_changes
from signote._internal.render.site.templating import page

_GROUP_ABOVE = 8
"""A shorter list of changes reads better without a heading for each module."""


@dataclass(frozen=True)
class Item:
    note: Note
    anchor: str
    cards: list[Card]


@dataclass(frozen=True)
class Section:
    """Entries, or else changes that have none, by area."""

    key: str
    title: str
    items: dict[str, list[Item]] = field(default_factory=dict)
    cards: Mapping[str, list[Card]] = field(default_factory=dict)


def release_page(site: Site, chapter: Chapter, *, is_copy: bool = False) -> str:
    told, shown = chapter.told, outline(site.project, chapter)
    sections = [*_note_sections(site, told, shown.notes), *_api_sections(site, told)]
    areas = {area for part in sections for area in part.items}
    areas.update(card.area for part in sections for cards in part.cards.values() for card in cards if card.area)
    position = site.chapters.index(chapter) if chapter in site.chapters else len(site.chapters)
    return page(
        "release.html",
        f"{site.project.title} {chapter.name}" if chapter.release.version else f"{site.project.title}: unreleased",
        is_searched=not is_copy,
        site=site,
        # `latest/` will show another release one day, so its permalinks lead to the release's own page.
        home=site.release_url(chapter.name) if is_copy else "",
        chapter=told,
        folded=chapter.folded,
        outline=shown,
        counts=count_changes(told),
        sections=sorted(sections, key=lambda part: part.key != "breaking"),
        types=[type for type in site.project.types if any(note.entry.type == type for note in shown.notes)],
        areas=sorted(areas - {""}, key=str.casefold),
        older=site.chapters[position - 1] if position else None,
        newer=next(iter(site.chapters[position + 1 :]), None),
    )


def _note_sections(site: Site, chapter: Chapter, notes: tuple[Note, ...]) -> list[Section]:
    sections: dict[str, Section] = {}
    anchors: set[str] = set()
    for note in notes:
        anchor = site.anchor(note)
        while anchor in anchors:  # A final and its pre-releases may each have an entry of this name.
            anchor += f"-{note.release.name}"
        anchors.add(anchor)
        key = section(note)
        items = sections.setdefault(key, Section(key, site.project.types.get(key, key.capitalize()))).items
        items.setdefault(note.entry.area or "", []).append(Item(note, anchor, note_cards(site.project, chapter, note)))
    return list(sections.values())


def _api_sections(site: Site, chapter: Chapter) -> Iterator[Section]:
    cards = change_cards(site.project, chapter, chapter.undocumented)
    for key, title in API_SECTIONS.items():
        chosen = [replace(card, area=_area(site, chapter, card)) for card in cards if card.category == key]
        is_grouped = len(chosen) > _GROUP_ABOVE and len({card.area for card in chosen}) > 1
        groups: dict[str, list[Card]] = {}
        for card in sorted(chosen, key=attrgetter("area")):
            groups.setdefault(card.area if card.area and is_grouped else "", []).append(card)
        if groups:
            yield Section(key, title, cards=groups)


def _area(site: Site, chapter: Chapter, card: Card) -> str:
    """The outermost module below the package that holds the symbol, or else the package."""
    package, path = site.project.package, card.path
    while parent(path).startswith(f"{package}."):
        path = parent(path)
    is_module = any((symbol := api.get(path)) and symbol.kind == "module" for api in chapter.comparison.apis)
    return site.project.abbreviate(path if is_module else package)

"""What search.js needs to answer a search for a symbol's full name."""

from collections import defaultdict

from signote._internal.render.site.context import Site
from signote._internal.render.site.release import release_sections


def changes_by_name(site: Site) -> dict[str, list[tuple[str, str | None, str]]]:
    """The release, anchor and words of each card, under each of its names."""
    named = [
        (path, card, release)
        for release in reversed(site.releases)
        for section in release_sections(site, release)
        for cards in section.card_lists
        for card in cards
        for path in card.paths
    ]
    found = defaultdict(list)
    # What breaks comes first, then a card that goes by this very name, then the newest.
    for path, card, release in sorted(named, key=lambda it: (it[1].section != "breaking", it[1].path != it[0])):
        words = "; ".join(line.text for line in card.lines).replace("`", "")
        told = f"Breaking: {words}" if card.section == "breaking" else words
        found[site.project.abbreviate(path)].append((release.name, card.anchor, told))
    return found

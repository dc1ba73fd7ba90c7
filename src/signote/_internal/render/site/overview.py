"""All releases at a glance: the first page, and the feed."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from signote._internal.api.change import SECTIONS
from signote._internal.history.model import CheckedRelease
from signote._internal.render.export.release_notes import ReleaseNotes, release_notes
from signote._internal.render.plain import printable
from signote._internal.render.site.cards import Card, cards_without_note, change_cards
from signote._internal.render.site.context import Site
from signote._internal.render.site.templating import page, render

_CHARTED_RELEASES = 32
_LENGTH = 20
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


@dataclass(frozen=True)
class Counts:
    release: CheckedRelease
    notes: int
    without_note: int
    """Symbols that changed or went out of sight, and have no note. With the notes, they are what the filters show."""
    breaking: int
    """Those of both that break callers."""
    added: int
    """Symbols, with a note or without. One that stays counts as changed, whatever it gains, loses or does."""
    changed: int
    removed: int

    @property
    def changes(self) -> int:
        return self.added + self.changed + self.removed

    @property
    def is_compared(self) -> bool:
        return self.release.old is not None and self.release.new is not None


def count_changes(release: CheckedRelease) -> Counts:
    entries = [entry for entry in release.entries if entry.written.is_published]
    without_note = {change.symbol for change in (*release.undocumented, *release.hidden)}
    breaking = sum(entry.is_breaking for entry in entries) + len({c.symbol for c in release.undocumented if c.breaking})
    claimed = (it for entry in entries for it in entry.shown_changes if not it.kind.is_in_signatures)
    symbols = {
        it.symbol: it.change for it in sorted((*claimed, *release.changes), key=lambda it: it.kind.about == "path")
    }
    added, removed = (list(symbols.values()).count(kind) for kind in ("added", "removed"))
    return Counts(release, len(entries), len(without_note), breaking, added, len(symbols) - added - removed, removed)


def overview_page(site: Site) -> str:
    rows = [count_changes(release.as_published) for release in site.history.releases]
    compared = [row for row in rows if row.is_compared]
    finals = [row for row in compared if row.release.version and not row.release.version.is_prerelease]
    charted = (finals or compared)[:_CHARTED_RELEASES][::-1]
    unreleased = site.history.unreleased
    return page(
        "overview.html",
        f"{site.project.title} changelog",
        site=site,
        latest=site.latest and count_changes(site.latest.as_published),
        headlines=release_notes(site.project, site.latest).entries if site.latest else (),
        news=_news(site, site.latest.as_published) if site.latest else [],
        unreleased=count_changes(unreleased) if unreleased in site.releases else None,
        charted=charted if len(charted) > 1 and any(row.changes for row in charted) else [],
        series=_by_series(rows),
        has_notes=any(row.notes for row in rows),
        has_apis=bool(compared),
    )


def projects_page(sites: Sequence[Site]) -> str:
    return page("projects.html", "Changelog", sites=sites, site=sites[0])


def _news(site: Site, release: CheckedRelease) -> list[Card]:
    """What to show of a release that nobody has written about: its additions first, the most prominent at the top."""
    cards = change_cards(site, None, release.undocumented)
    return sorted(cards, key=lambda card: ("__" in card.path, card.section != "added", len(card.path)))


def _by_series(rows: list[Counts]) -> dict[str, list[Counts]]:
    """By minor version where most have several releases, and otherwise by major."""
    versions = [(row.release.version, row) for row in rows]
    minors = {(version.major, version.minor) for version, _ in versions if version}
    series: dict[str, list[Counts]] = {}
    for version, row in versions:
        if version:
            name = f"{version.major}.{version.minor}" if len(rows) >= 2 * len(minors) else f"{version.major}.x"
            series.setdefault(name, []).append(row)
    return series


def atom_feed(site: Site) -> str:
    """Atom wants a time on every entry, so a release without a date is left out."""
    dated = [(release.written.date, release) for release in site.history.releases if release.written.date]
    newest = [release for _, release in sorted(dated, key=lambda pair: pair[0], reverse=True)[:_LENGTH]]
    # An id that does not hold the site's address stays the same when the site moves, so nobody is told twice.
    feed_id = uuid.uuid5(uuid.NAMESPACE_URL, f"signote:{site.project.distribution}")
    entries = [_entry(site, release, feed_id) for release in newest]
    return printable(render("feed.xml", site=site, id=feed_id.urn, entries=entries)).translate(_NOT_XML) + "\n"


def _entry(site: Site, release: CheckedRelease, feed_id: uuid.UUID) -> tuple[str, ReleaseNotes, Counts, list[Card]]:
    published = release.as_published
    cards = sorted(cards_without_note(site, published), key=lambda card: SECTIONS.index(card.section))
    return uuid.uuid5(feed_id, release.name).urn, release_notes(site.project, release), count_changes(published), cards

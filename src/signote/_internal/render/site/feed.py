"""The Atom feed of releases."""

import uuid

from signote._internal.history.model import CheckedRelease
from signote._internal.render.export.release_notes import ReleaseNotes, release_notes
from signote._internal.render.plain import printable
from signote._internal.render.site.cards import Card, cards_without_note
from signote._internal.render.site.context import Site
from signote._internal.render.site.overview import Counts, count_changes
from signote._internal.render.site.templating import render

_LENGTH = 20
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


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
    breaks = [card for card in cards_without_note(site.project, published) if card.section == "breaking"]
    return uuid.uuid5(feed_id, release.name).urn, release_notes(site.project, release), count_changes(published), breaks

"""The Atom feed of releases."""

import uuid

from signote._internal.render.export.release_notes import release_notes
from signote._internal.render.plain import printable
from signote._internal.render.site.context import Site
from signote._internal.render.site.overview import count_changes
from signote._internal.render.site.templating import render

_LENGTH = 20
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


def atom_feed(site: Site) -> str:
    """Atom wants a time on every entry, so a release without a date is left out."""
    dated = [(release.written.date, release) for release in site.history.releases if release.written.date]
    newest = [release for _, release in sorted(dated, key=lambda pair: pair[0], reverse=True)[:_LENGTH]]
    # An id that does not hold the site's address stays the same when the site moves, so nobody is told twice.
    feed_id = uuid.uuid5(uuid.NAMESPACE_URL, f"signote:{site.project.distribution}")
    entries = [
        (uuid.uuid5(feed_id, one.name).urn, release_notes(site.project, one), count_changes(one.as_published))
        for one in newest
    ]
    return printable(render("feed.xml", site=site, id=feed_id.urn, entries=entries)).translate(_NOT_XML) + "\n"

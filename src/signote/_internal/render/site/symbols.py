"""Symbol history: one page, an index of names, and the timelines in files small enough to fetch one at a time."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from signote._internal.api.change import SECTIONS
from signote._internal.history.timeline import Timeline
from signote._internal.render.site.cards import change_cards, event_cards
from signote._internal.render.site.context import Site
from signote._internal.render.site.signatures import signature_html
from signote._internal.render.site.templating import compact_json, fragment, page

_PER_FILE = 200
_EXAMPLES = 6


def symbol_files(site: Site) -> Iterator[tuple[str, str]]:
    paths = site.timelines.paths
    timelines = [site.timelines.get(path) for path in sorted(set(paths.values()))]
    numbers = {timeline.path: number for number, timeline in enumerate(timelines)}
    names = {site.project.abbreviate(name): numbers[paths[name]] for name in sorted(paths)}
    eventful = sorted((it for it in timelines if it.events), key=lambda it: len(it.events), reverse=True)[:_EXAMPLES]

    title = f"{site.project.title} symbol history"
    yield "symbols/index.md", page("symbols.html", title, site=site, eventful=eventful, count=len(names))
    yield "data/symbols.json", compact_json({"perFile": _PER_FILE, "names": names, "excluded": site.excluded})
    for start in range(0, len(timelines), _PER_FILE):
        html = [_timeline_html(site, timeline) for timeline in timelines[start : start + _PER_FILE]]
        yield f"data/symbols-{start // _PER_FILE}.json", compact_json(html)


def _timeline_html(site: Site, timeline: Timeline) -> str:
    events = [(event, event_cards(site.project, event)) for event in timeline.events]
    is_shown_below = any(card.after == timeline.symbol for _, cards in events[:1] for card in cards)
    signature = (
        None
        if is_shown_below or timeline.gone_in or timeline.hidden_in
        else signature_html(timeline.path, timeline.symbol)
    )
    members = []
    for release, own in groupby(timeline.member_events, attrgetter("release")):
        cards = change_cards(site.project, None, (change for event in own for change in event.changes))
        members.append((release, sorted(cards, key=lambda card: (SECTIONS.index(card.section), card.path))))
    return fragment("timeline", site, timeline, signature, events, members)

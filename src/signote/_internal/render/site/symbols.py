"""The pages about symbols: each one's history, in files small enough to fetch one at a time, and the deprecations."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from packaging.version import Version

from signote._internal.api.change import SECTIONS
from signote._internal.history.deprecations import Deprecation
from signote._internal.history.timeline import Timeline
from signote._internal.render.site.cards import change_cards, event_cards
from signote._internal.render.site.code import signature_html
from signote._internal.render.site.context import Site
from signote._internal.render.site.templating import compact_json, fragment, page
from signote._internal.versions import parse_version

_PER_FILE = 200
_EXAMPLES = 6
_BEFORE_A_TAG = re.compile(r"(?=<[a-z])")


def symbol_files(site: Site) -> Iterator[tuple[str, str]]:
    paths = site.timelines.paths
    timelines = [site.timelines.get(path) for path in sorted(set(paths.values()))]
    numbers = {timeline.path: number for number, timeline in enumerate(timelines)}
    names = {site.project.abbreviate(name): numbers[paths[name]] for name in sorted(paths)}
    eventful = sorted((it for it in timelines if it.events), key=lambda it: len(it.events), reverse=True)[:_EXAMPLES]

    title = f"{site.project.title} symbol history"
    yield "symbols/index.md", page("symbols.html", title, site=site, eventful=eventful, count=len(names))
    signatures = {symbol.parameters for _, api in site.timelines.lineages.recorded for symbol in api.symbols.values()}
    parameters = sorted({parameter.name for signature in signatures for parameter in signature or ()})
    index = {"perFile": _PER_FILE, "names": names, "parameters": parameters, "excluded": site.excluded}
    yield "data/symbols.json", compact_json(index)
    for start in range(0, len(timelines), _PER_FILE):
        html = [_timeline_html(site, timeline) for timeline in timelines[start : start + _PER_FILE]]
        yield f"data/symbols-{start // _PER_FILE}.json", compact_json(_without_repeats(html))


def _without_repeats(texts: Sequence[str]) -> dict[str, object]:
    """Each text as the numbers of its pieces. Sibling classes inherit the same changes, so most of it recurs."""
    numbers: dict[str, int] = {}
    timelines = [[numbers.setdefault(piece, len(numbers)) for piece in _BEFORE_A_TAG.split(text)] for text in texts]
    return {"pieces": list(numbers), "timelines": timelines}


def _timeline_html(site: Site, timeline: Timeline) -> str:
    events = [(event, event_cards(site, event)) for event in timeline.events]
    is_shown_below = any(card.after == timeline.symbol for _, cards in events[:1] for card in cards)
    signature = (
        None
        if is_shown_below or timeline.gone_in or timeline.hidden_in
        else signature_html(timeline.path, timeline.symbol)
    )
    members = []
    for release, own in groupby(timeline.member_events, attrgetter("release")):
        cards = change_cards(site, None, (change for event in own for change in event.changes))
        members.append((release, sorted(cards, key=lambda card: (SECTIONS.index(card.section), card.path))))
    return fragment("timeline", site, timeline, signature, events, members)


def deprecations_page(site: Site) -> str:
    position = {release: number for number, release in enumerate(site.releases)}
    deprecations = sorted(site.timelines.deprecations, key=lambda it: -position[it.since])
    groups: dict[Version | str | None, list[Deprecation]] = {}
    for deprecation in deprecations:
        # As a version where it is one, so that `3.0` and `3.0.0` are one group, and `10` comes after `9`.
        removal = parse_version(deprecation.removal or "") or deprecation.removal or None
        groups.setdefault(removal, []).append(deprecation)
    order = sorted(groups, key=lambda removal: (removal is None, isinstance(removal, str), removal))
    return page(
        "deprecations.html",
        f"{site.project.title} deprecations",
        site=site,
        groups=[(removal, groups[removal]) for removal in order],
    )

"""A card is one symbol with what happened to it, and its signature before and after. All pages are made of them."""

from collections.abc import Iterable

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from signote._internal.api.change import Change, section_of
from signote._internal.api.symbol import Symbol
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.lineage import Event
from signote._internal.history.model import CheckedRelease
from signote._internal.render.changes import plan_of
from signote._internal.render.links import reference_url, source_url
from signote._internal.render.site.code import is_long, signature_html
from signote._internal.render.site.context import Site


class Line(Struct, frozen=True):
    change: Change
    text: str
    claim: CheckedClaim | None = None

    @property
    def plan(self) -> tuple[str | None, str | None]:
        return plan_of(self.change, self.claim)


class Card(Struct, frozen=True):
    path: str
    lines: tuple[Line, ...]
    old: str | None = None
    """The releases that the two signatures are from."""
    new: str | None = None
    source: str | None = None
    reference: str | None = None
    areas: tuple[str, ...] = ()
    """Set on a card that stands by itself on a release's page, where the filters act on it."""
    anchor: str | None = None
    """Set on a release's page, where links and the site's search lead to it."""

    @property
    def changes(self) -> list[Change]:
        return [line.change for line in self.lines]

    @property
    def new_path(self) -> str:
        return next((change.moved_to for change in self.changes if change.moved_to), self.path)

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(path for change in self.changes for path in change.paths))

    @property
    def section(self) -> str:
        return section_of(self.changes)

    @property
    def before(self) -> Symbol | None:
        return next((change.before for change in self.changes if change.before), None)

    @property
    def after(self) -> Symbol | None:
        return next((change.after for change in self.changes if change.after), None)

    @property
    def is_long(self) -> bool:
        is_reordered = any(change.change == "parameter-reordered" for change in self.changes)
        return not is_reordered and (is_long(self.before) or is_long(self.after))

    @property
    def signatures(self) -> list[tuple[str, str | None, Markup]]:
        """The side ("old", "new", or "same" if they do not differ), the release and the text of each."""
        changes = self.changes
        shifted = (change.shift.name for change in changes if change.shift and not change.parameter)
        marked = frozenset(name for change in changes for name in (change.parameter, change.to) if name).union(shifted)
        before = signature_html(self.path, self.before, marked)
        after = signature_html(self.new_path, self.after, marked)
        if after and before == after:
            return [("same", self.new, after)]
        return [
            (side, name, html) for side, name, html in (("old", self.old, before), ("new", self.new, after)) if html
        ]


def entry_cards(site: Site, release: CheckedRelease, entry: CheckedEntry) -> list[Card]:
    return _cards(site, release, ((change, claim) for claim in entry.claims for change in claim.shown_changes))


def change_cards(site: Site, release: CheckedRelease | None, changes: Iterable[Change]) -> list[Card]:
    return _cards(site, release, ((change, None) for change in changes))


def cards_without_note(site: Site, release: CheckedRelease) -> list[Card]:
    return change_cards(site, release, (*release.undocumented, *release.hidden))


def event_cards(site: Site, event: Event) -> list[Card]:
    return _cards(site, event.release, ((change, event.claims.get(change)) for change in event.changes))


def _cards(
    site: Site, release: CheckedRelease | None, claimed: Iterable[tuple[Change, CheckedClaim | None]]
) -> list[Card]:
    by_path: dict[str, dict[Change, Line]] = {}
    for change, claim in claimed:
        line = Line(change, change.describe(site.project.abbreviate), claim)
        by_path.setdefault(change.symbol, {}).setdefault(change, line)
    cards = (Card(path, tuple(found.values())) for path, found in by_path.items())
    return [_placed(site, release, card) if release else card for card in cards]


def _placed(site: Site, release: CheckedRelease, card: Card) -> Card:
    project, version, after = site.project, release.version, card.after
    file = site.own_file(after.file) if after and after.file else None
    return replace(
        card,
        old=release.previous.name if release.previous else None,
        new=release.name,
        source=source_url(project, version, file) if file else None,
        reference=reference_url(project, version, card.new_path) if after else None,
    )

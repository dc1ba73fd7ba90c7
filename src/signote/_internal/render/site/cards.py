"""A card is one symbol with what happened to it, and its signature before and after. All pages are made of them."""

from collections.abc import Iterable

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from signote._internal.api.change import Change, section_of
from signote._internal.api.symbol import Symbol
from signote._internal.config.layout import module_name
from signote._internal.config.load import file_in_project
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.lineage import Event
from signote._internal.history.model import CheckedRelease
from signote._internal.python.paths import is_within
from signote._internal.render.changes import plan_of
from signote._internal.render.links import reference_url, source_url
from signote._internal.render.site.code import is_long, signature_html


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
        before, after = self.signature("old", self.before), self.signature("new", self.after)
        if after and before == after:
            return [("same", self.new, after)]
        return [
            (side, name, html) for side, name, html in (("old", self.old, before), ("new", self.new, after)) if html
        ]

    def signature(self, side: str, symbol: Symbol | None) -> Markup | None:
        marked = {name for change in self.changes for name in (change.parameter, change.to) if name}
        marked.update(change.shift.name for change in self.changes if change.shift and not change.parameter)
        return signature_html(self.new_path if side == "new" else self.path, symbol, marked)


def entry_cards(project: Project, release: CheckedRelease, entry: CheckedEntry) -> list[Card]:
    lines = (_line(project, change, claim) for claim in entry.claims for change in claim.shown_changes)
    return _cards(project, release, lines)


def change_cards(project: Project, release: CheckedRelease | None, changes: Iterable[Change]) -> list[Card]:
    return _cards(project, release, (_line(project, change) for change in changes))


def cards_without_note(project: Project, release: CheckedRelease) -> list[Card]:
    return change_cards(project, release, (*release.undocumented, *release.hidden))


def event_cards(project: Project, event: Event) -> list[Card]:
    return _cards(project, event.release, (_line(project, it, event.claims.get(it)) for it in event.changes))


def _line(project: Project, change: Change, claim: CheckedClaim | None = None) -> Line:
    return Line(change, change.describe(project.abbreviate), claim)


def _cards(project: Project, release: CheckedRelease | None, lines: Iterable[Line]) -> list[Card]:
    by_path: dict[str, dict[Change, Line]] = {}
    for line in lines:
        by_path.setdefault(line.change.symbol, {}).setdefault(line.change, line)
    cards = (Card(path, tuple(found.values())) for path, found in by_path.items())
    return [_placed(project, release, card) if release else card for card in cards]


def _placed(project: Project, release: CheckedRelease, card: Card) -> Card:
    version, after = release.version, card.after
    file = after.file if after else None
    if file and project.source is not None:
        file = file_in_project(project, file)
    elif file and project.reading.follow and not any(is_within(module_name(file), one) for one in project.packages):
        file = None  # It is in another distribution's repository.
    return replace(
        card,
        old=release.previous.name if release.previous else None,
        new=release.name,
        source=source_url(project, version, file) if file else None,
        reference=reference_url(project, version, card.new_path) if after else None,
    )

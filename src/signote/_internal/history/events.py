"""A release's API changes as readers see them: in the terms of their entry, where they have one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from signote._internal.api.change import Change
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.model import CheckedRelease, History


@dataclass(frozen=True)
class Event:
    release: CheckedRelease
    changes: tuple[Change, ...]
    entry: CheckedEntry | None = None
    claims: Mapping[Change, CheckedClaim] = field(default_factory=dict)
    """The entry's claim about each change."""


def oldest_first(history: History) -> list[CheckedRelease]:
    """All releases, then the unreleased changes if there are any."""
    unreleased = history.unreleased
    has_news = (
        any(entry.written.is_published for entry in unreleased.entries) or unreleased.changes or unreleased.hidden
    )
    return [*reversed(history.releases), *([unreleased] if has_news else [])]


def events(release: CheckedRelease) -> Iterator[Event]:
    """One for each published entry with claims, and one for what none of them covers: changes, and what is hidden."""
    covered: set[Change] = set()
    for entry in release.entries:
        claims = [claim for claim in entry.claims if not claim.verdict.is_refuted]
        if entry.written.is_published and claims:
            covered.update(change for claim in claims for change in claim.changes)
            shown = {change: claim for claim in claims for change in claim.shown_changes}
            yield Event(release, tuple(shown), entry, shown)
    if rest := tuple(change for change in (*release.changes, *release.comparison.hidden) if change not in covered):
        yield Event(release, rest)

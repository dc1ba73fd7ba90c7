"""A release's API changes as readers are told them: in the terms of their note, where they have one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from signote._internal.api.change import Change
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.model import CheckedRelease, History


@dataclass(frozen=True)
class Event:
    release: CheckedRelease
    changes: tuple[Change, ...]
    entry: CheckedEntry | None = None
    claims: Mapping[Change, CheckedClaim] = field(default_factory=dict)
    """The note's claim about each change."""


def oldest_first(history: History) -> list[CheckedRelease]:
    """All releases, then the unreleased changes if there are any."""
    unreleased = history.unreleased
    is_worth_telling = any(entry.written.is_published for entry in unreleased.entries) or unreleased.changes
    return [*reversed(history.releases), *([unreleased] if is_worth_telling else [])]


def events(project: Project, release: CheckedRelease) -> Iterator[Event]:
    """One for each published note with claims, and one for the changes that none of them covers."""
    covered: set[Change] = set()
    for entry in release.entries:
        claims = [claim for claim in entry.claims if claim.verdict != "refuted"]
        if entry.written.is_published and claims:
            covered.update(change for claim in claims for change in claim.changes)
            told = {change: claim for claim in claims for change in as_changes(project, claim)}
            yield Event(release, tuple(told), entry, told)
    if rest := tuple(change for change in release.changes if change not in covered):
        yield Event(release, rest)


def as_changes(project: Project, claim: CheckedClaim) -> tuple[Change, ...]:
    """The changes that a claim covers, or the claim itself where the diff saw something else, or nothing."""
    written = claim.written
    if any(change.change == written.change for change in claim.changes):
        return claim.changes
    to = project.expand(written.to) if written.to and written.change == "moved" else written.to
    parameter = written.parameter and written.parameter.lstrip("*")
    return (Change(written.change, claim.path, parameter, to, claim.breaking, before=claim.before, after=claim.after),)

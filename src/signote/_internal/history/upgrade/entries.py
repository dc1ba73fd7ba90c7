"""The published entries, each with what decides whether it concerns an upgrade."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.history.upgrade.lineage import Lineage


@dataclass(frozen=True)
class GuideEntry:
    entry: CheckedEntry
    release: int
    identity: int
    """Shared by an entry and its backports."""
    topics: frozenset[str]
    """What its claims changed, as `Lineage.topics` names it."""
    can_be_undone: bool
    """Whether signatures show all that it says. A change of behaviour, or a fix, is never known to be undone."""

    @property
    def is_step(self) -> bool:
        return self.entry.is_breaking or self.entry.written.is_marked_breaking


def guide_entries(releases: Sequence[CheckedRelease], lineages: Mapping[str, Lineage]) -> Iterator[GuideEntry]:
    identities: dict[tuple[str, str], int] = {}
    for position, release in enumerate(releases):
        for entry in release.entries:
            if entry.written.is_published:
                identity = identities.setdefault(entry.identity, len(identities))
                changes = [change for claim in entry.claims for change in claim.changes if change.symbol in lineages]
                topics = frozenset(topic for change in changes for topic in lineages[change.symbol].topics(change))
                can_be_undone = bool(topics) and all(claim.changes for claim in entry.claims)
                yield GuideEntry(entry, position, identity, topics, can_be_undone)

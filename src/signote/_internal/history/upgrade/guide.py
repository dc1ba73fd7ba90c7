"""Compiles the guide, and answers for one pair of releases.

Diffing the two snapshots would lose the renames that only the entries know, and the site cannot hold a diff for every
pair of releases. So the guide is compiled symbol by symbol:

    lineage   which paths are one symbol, through all its moves and renames
    states    the few states that this symbol has been in, and which release has which
    net       the changes between two of its states

What is left for a given pair, `Guide.between`, only looks things up. The site's upgrade.js repeats that one method.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from signote._internal.api.change import Change
from signote._internal.errors import SignoteError
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.events import oldest_first
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.upgrade.lineage import Lineage, trace_lineages
from signote._internal.history.upgrade.states import ChangedSymbol, follow_states


@dataclass(frozen=True)
class GuideEntry:
    """A published entry, with what decides whether it concerns an upgrade."""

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


@dataclass(frozen=True)
class Upgrade:
    old: CheckedRelease
    new: CheckedRelease
    changes: tuple[Change, ...]
    hidden: tuple[Change, ...]
    steps: tuple[CheckedEntry, ...]
    """The entries that ask something of the reader, oldest first."""
    unexplained: tuple[Change, ...]
    """The breaking changes that no step is about."""
    other_entries: tuple[CheckedEntry, ...]

    @property
    def compares_apis(self) -> bool:
        return self.old.new is not None and self.new.new is not None


@dataclass(frozen=True)
class Guide:
    releases: Sequence[CheckedRelease]
    """Oldest first. Throughout the guide, a release is its position here."""
    previous: Sequence[int | None]
    """The release that each was built on."""
    symbols: Sequence[ChangedSymbol]
    entries: Sequence[GuideEntry]

    def between(self, old: int, new: int) -> Upgrade:
        topics = {change: one.lineage.topics(change) for one in self.symbols for change in one.between(old, new)}
        changes = sorted(topics, key=lambda change: change.symbol)
        items = list(self._met(old, new))
        if self.releases[old].new and self.releases[new].new:
            changed = frozenset[str]().union(*topics.values())
            items = [item for item in items if not item.can_be_undone or item.topics & changed]
        explained = {topic for item in items if item.is_step for topic in item.topics}
        return Upgrade(
            self.releases[old],
            self.releases[new],
            changes=tuple(change for change in changes if not change.is_hidden),
            hidden=tuple(change for change in changes if change.is_hidden),
            steps=tuple(item.entry for item in items if item.is_step),
            unexplained=tuple(change for change in changes if change.breaking and not topics[change] & explained),
            other_entries=tuple(item.entry for item in items if not item.is_step),
        )

    def _met(self, old: int, new: int) -> Iterator[GuideEntry]:
        """The entries of the releases on the way, each once, less those that the old release has already."""
        in_old, in_new, arrival = self._built_on(old), self._built_on(new), self.releases[new].written.date
        known = {item.identity for item in self.entries if item.release in in_old}
        for item in self.entries:
            date = item.entry.release.date
            # A patch to an old series has a lower number, but is not on the way if it came out afterwards.
            came_later = item.release not in in_new and date and arrival and date > arrival
            if old < item.release <= new and not came_later and item.identity not in known:
                known.add(item.identity)
                yield item

    def _built_on(self, release: int | None) -> set[int]:
        line = set()
        while release is not None:
            line.add(release)
            release = self.previous[release]
        return line


def plan_upgrade(history: History, old: str, new: str) -> Upgrade:
    first, last = history.find(old), history.find(new)
    guide = compile_guide(history)
    names = [release.name for release in guide.releases]
    if not names:
        raise SignoteError("there is no release to upgrade from", "record releases with `signote snapshot`")
    # With nothing unreleased, "unreleased" is the newest release.
    start, end = (names.index(found.name) if found.name in names else len(names) - 1 for found in (first, last))
    if start > end:
        raise SignoteError(f"{first.name} is newer than {last.name}", f"run `signote upgrade {last.name} {first.name}`")
    return guide.between(start, end)


def compile_guide(history: History) -> Guide:
    releases, lineages = oldest_first(history), trace_lineages(history)
    positions = {release: position for position, release in enumerate(releases)}
    apis = [release.new for release in releases]
    return Guide(
        releases,
        previous=[positions[release.previous] if release.previous else None for release in releases],
        symbols=[follow_states(lineage, apis, history.unreleased.comparison.without_ignored) for lineage in lineages],
        entries=list(_entries(releases, {path: lineage for lineage in lineages for path in lineage.paths})),
    )


def _entries(releases: Sequence[CheckedRelease], lineages: Mapping[str, Lineage]) -> Iterator[GuideEntry]:
    identities: dict[tuple[str, str], int] = {}
    for position, release in enumerate(releases):
        for entry in release.entries:
            if entry.written.is_published:
                identity = identities.setdefault(entry.identity, len(identities))
                changes = [change for claim in entry.claims for change in claim.changes if change.symbol in lineages]
                topics = frozenset(topic for change in changes for topic in lineages[change.symbol].topics(change))
                can_be_undone = bool(topics) and all(claim.changes for claim in entry.claims)
                yield GuideEntry(entry, position, identity, topics, can_be_undone)

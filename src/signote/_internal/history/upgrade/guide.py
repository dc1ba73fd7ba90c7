"""Compiles the guide, and answers for one pair of releases.

Diffing the two snapshots would lose the renames that only the entries know, and the site cannot hold a diff for every
pair of releases. So the guide is compiled symbol by symbol:

    lineage   which paths are one symbol, through all its moves and renames
    states    the few states that this symbol has been in, and which release has which
    net       the changes between two of its states

What is left for a given pair, `Guide.between`, only looks things up. The site's upgrade-guide.js repeats it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from signote._internal.api.change import Change
from signote._internal.api.comparability import left_out
from signote._internal.errors import SignoteError
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.lineage import Lineages
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.upgrade.checklist import GuideEntry, Item, NetChange, guide_entries, make_checklist
from signote._internal.history.upgrade.states import ChangedSymbol, follow_states


@dataclass(frozen=True)
class Upgrade:
    old: CheckedRelease
    new: CheckedRelease
    net: tuple[NetChange, ...]
    """By symbol."""
    steps: tuple[CheckedEntry, ...]
    """The entries that ask something of the reader, oldest first."""
    unexplained: tuple[Change, ...]
    """The breaking changes that no step is about."""
    other_entries: tuple[CheckedEntry, ...]
    checklist: tuple[Item, ...]
    cut_off: tuple[CheckedRelease, ...]
    """The releases on the way that could not be compared with the one before them."""

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(net.change for net in self.net if not net.change.is_hidden)

    @property
    def hidden(self) -> tuple[Change, ...]:
        return tuple(net.change for net in self.net if net.change.is_hidden)

    @property
    def excluded(self) -> tuple[str, ...]:
        return excluded_in(self.old, self.new)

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
        net = sorted(self._net(old, new), key=lambda net: net.change.symbol)
        items = list(self._met(old, new))
        if self.releases[old].new and self.releases[new].new:
            changed = {topic for one in net for topic in one.topics}
            items = [item for item in items if not item.can_be_undone or item.topics & changed]
        steps = [item for item in items if item.is_step]
        explained = {topic for step in steps for topic in step.topics}
        return Upgrade(
            self.releases[old],
            self.releases[new],
            tuple(net),
            steps=tuple(step.entry for step in steps),
            unexplained=tuple(one.change for one in net if one.change.breaking and not one.topics & explained),
            other_entries=tuple(item.entry for item in items if not item.is_step),
            checklist=make_checklist(steps, net),
            cut_off=tuple(it for n in sorted(self._built_on(new)) if n > old and (it := self.releases[n]).is_cut_off),
        )

    def _net(self, old: int, new: int) -> Iterator[NetChange]:
        way = sorted(release for release in self._built_on(new) if release > old and self.releases[release].new)
        for symbol in self.symbols:
            for key, change in symbol.between(old, new).items():
                releases = tuple(self.releases[release] for release in symbol.happened_in(key, old, way))
                yield NetChange(change, symbol.lineage.topics(change), releases)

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


def excluded_in(*releases: CheckedRelease) -> tuple[str, ...]:
    """The paths that a guide to or from these releases does not cover: by today's settings, or by their snapshots'."""
    return left_out((release.new for release in releases if release.new), releases[0].history.project.reading.exclude)


def plan_upgrade(history: History, old: str, new: str) -> Upgrade:
    latest = history.latest
    first, last = (latest if latest and name.lower() == "latest" else history.find(name) for name in (old, new))
    guide = compile_guide(Lineages(history))
    names = [release.name for release in guide.releases]
    if not names:
        raise SignoteError("there is no release to upgrade from", "record releases with `signote snapshot`")
    # With nothing unreleased, "unreleased" is the newest release.
    start, end = (names.index(found.name) if found.name in names else len(names) - 1 for found in (first, last))
    if start > end:
        raise SignoteError(f"{first.name} is newer than {last.name}", f"run `signote upgrade {last.name} {first.name}`")
    return guide.between(start, end)


def compile_guide(traced: Lineages) -> Guide:
    history, releases, lineages = traced.history, traced.releases, list(traced.changed())
    positions = {release: position for position, release in enumerate(releases)}
    apis = [release.new for release in releases]
    return Guide(
        releases,
        previous=[positions[release.previous] if release.previous else None for release in releases],
        symbols=[follow_states(lineage, apis, history.unreleased.comparison.without_ignored) for lineage in lineages],
        entries=list(guide_entries(releases, {path: lineage for lineage in lineages for path in lineage.paths})),
    )

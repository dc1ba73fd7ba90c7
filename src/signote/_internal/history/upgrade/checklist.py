"""The checklist of an upgrade: the entries that may concern it, its items, and their order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from signote._internal.api.change import Change
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.lineage import Lineage
from signote._internal.history.model import CheckedRelease

_PATH_GONE, _PARAMETER_GONE, _OTHER_BREAK, _PARAMETERS_SHIFTED, _CAUTION = range(1, 6)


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
        return _is_marked(self.entry) or any(change.caution for change in self.entry.shown_changes)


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


@dataclass(frozen=True)
class NetChange:
    change: Change
    topics: frozenset[str]
    releases: tuple[CheckedRelease, ...]
    """Those in which it happened, oldest first. Two renames that add up to one have two."""


@dataclass(frozen=True)
class Item:
    """One thing to check: an entry, or a symbol that may break and that no such entry is about."""

    entry: CheckedEntry | None
    breaks: tuple[NetChange, ...]
    """A symbol's are all in one item: that of the last entry about it."""
    elsewhere: tuple[NetChange, ...] = ()
    """What broke in the entry's symbols in other releases. The entry's own figures take no account of it."""


def make_checklist(steps: Sequence[GuideEntry], changes: Iterable[NetChange]) -> tuple[Item, ...]:
    """The items, most urgent first. `changes` are sorted by symbol."""
    topics, breaks = {}, {}
    for path, group in groupby(changes, lambda net: net.change.symbol):
        own = list(group)
        if breaking := [net for net in own if needs_checking(net.change)]:
            topics[path], breaks[path] = {topic for net in own for topic in net.topics}, breaking
    about = [[path for path in breaks if topics[path] & step.topics] for step in steps]
    last_step = {path: step for step, paths in zip(steps, about, strict=True) for path in paths}

    ranked = []
    for step, paths in zip(steps, about, strict=True):
        found = [net for path in paths for net in breaks[path]]
        listed = tuple(net for net in found if last_step[net.change.symbol] is step)
        item = Item(step.entry, listed, tuple(net for net in found if _is_elsewhere(net, step)))
        ranked.append((min([entry_urgency(step.entry), *(urgency(net.change) for net in found)]), item))
    for path, found in breaks.items():
        if path not in last_step:
            ranked.append((urgency(*(net.change for net in found)), Item(None, tuple(found))))
    return tuple(item for _, item in sorted(ranked, key=lambda pair: pair[0]))


def needs_checking(change: Change) -> bool:
    return change.breaking or change.caution is not None


def urgency(*changes: Change) -> int:
    """The place on the checklist of the worst among them. The lowest comes first."""
    return min(map(_urgency, filter(needs_checking, changes)), default=_OTHER_BREAK)


def entry_urgency(entry: CheckedEntry) -> int:
    return urgency(*(it for it in entry.shown_changes if it.breaking)) if _is_marked(entry) else _CAUTION


def _is_marked(entry: CheckedEntry) -> bool:
    return entry.is_breaking or entry.written.is_marked_breaking


def _urgency(change: Change) -> int:
    if not change.breaking:
        return _CAUTION
    if change.kind.takes_path_away:
        return _PATH_GONE
    if change.kind.category == "removed" or change.renamed_to:
        return _PARAMETER_GONE
    return _PARAMETERS_SHIFTED if change.shift else _OTHER_BREAK


def _is_elsewhere(net: NetChange, step: GuideEntry) -> bool:
    if net.topics & step.topics:
        return len(net.releases) > 1
    return any(release.name != step.entry.release.name for release in net.releases)

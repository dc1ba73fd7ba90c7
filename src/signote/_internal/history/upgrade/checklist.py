"""The checklist of an upgrade: its items, and their order."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from signote._internal.api.change import Change
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.history.upgrade.entries import GuideEntry

_PATH_GONE, _PARAMETER_GONE, _OTHER_BREAK, _PARAMETERS_SHIFTED = range(1, 5)
_SHIFT = re.compile(r"`\**(?P<name>\w+)` moves from position \d+ to (?P<to>\d+)")


@dataclass(frozen=True)
class NetChange:
    change: Change
    topics: frozenset[str]
    releases: tuple[CheckedRelease, ...]
    """Those in which it happened, oldest first. Two renames that add up to one have two."""


@dataclass(frozen=True)
class Item:
    """One thing to check: an entry, or a symbol that breaks and that no such entry is about."""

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
        if breaking := [net for net in own if net.change.breaking]:
            topics[path], breaks[path] = {topic for net in own for topic in net.topics}, breaking
    about = [[path for path in breaks if topics[path] & step.topics] for step in steps]
    last_step = {path: step for step, paths in zip(steps, about, strict=True) for path in paths}

    ranked = []
    for step, paths in zip(steps, about, strict=True):
        found = [net for path in paths for net in breaks[path]]
        listed = tuple(net for net in found if last_step[net.change.symbol] is step)
        item = Item(step.entry, listed, tuple(net for net in found if _is_elsewhere(net, step)))
        ranked.append((min([urgency(*claimed_changes(step.entry)), *(urgency(net.change) for net in found)]), item))
    for path, found in breaks.items():
        if path not in last_step:
            ranked.append((urgency(*(net.change for net in found)), Item(None, tuple(found))))
    return tuple(item for _, item in sorted(ranked, key=lambda pair: pair[0]))


def urgency(*changes: Change) -> int:
    """The place on the checklist of the worst break among them. The lowest comes first."""
    return min((_urgency(change) for change in changes if change.breaking), default=_OTHER_BREAK)


def claimed_changes(entry: CheckedEntry) -> list[Change]:
    return [change for claim in entry.claims for change in claim.shown_changes]


def _urgency(change: Change) -> int:
    if change.kind.takes_path_away:
        return _PATH_GONE
    if change.kind.category == "removed" or change.renamed_to:
        return _PARAMETER_GONE
    return _PARAMETERS_SHIFTED if shift_in(change) else _OTHER_BREAK


def shift_in(change: Change) -> re.Match[str] | None:
    """Where its detail says that a parameter moves: the groups are `name`, and the position that it moves `to`."""
    return _SHIFT.match(change.detail or "")


def _is_elsewhere(net: NetChange, step: GuideEntry) -> bool:
    if net.topics & step.topics:
        return len(net.releases) > 1
    return any(release.name != step.entry.release.name for release in net.releases)

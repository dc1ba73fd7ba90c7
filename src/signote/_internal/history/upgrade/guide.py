"""What it takes to go from one release to a later one.

Diffing the two snapshots would lose the renames that only the notes tell, and the site cannot hold a diff for every
pair of releases. So the guide is compiled object by object:

    lineage   which paths are one object, through all its moves and renames
    track     the few states that this object has been in, and which release has which
    net       the changes between two of its states

What is left for a given pair, `Guide.between`, only looks things up. The site's upgrade.js repeats that one method.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from signote._internal.api.change import Change
from signote._internal.errors import SignoteError
from signote._internal.history.checked import entry_identity
from signote._internal.history.events import oldest_first
from signote._internal.history.model import Chapter, History, Note
from signote._internal.history.upgrade.lineage import Lineage, trace_lineages
from signote._internal.history.upgrade.states import Track, follow


@dataclass(frozen=True)
class Item:
    """A published note, with what decides whether it concerns an upgrade."""

    note: Note
    release: int
    identity: int
    """Shared by an entry and its backports."""
    topics: frozenset[str]
    """What its claims changed, as `Lineage.topics` names it."""
    can_be_undone: bool
    """Whether signatures show all that it says. A change of behaviour, or a fix, is never known to be undone."""

    @property
    def is_step(self) -> bool:
        return self.note.is_breaking or self.note.entry.is_marked_breaking


@dataclass(frozen=True)
class Upgrade:
    old: Chapter
    new: Chapter
    changes: tuple[Change, ...]
    steps: tuple[Note, ...]
    """The notes that ask something of the reader, oldest first."""
    unexplained: tuple[Change, ...]
    """The breaking changes that no step is about."""
    notes: tuple[Note, ...]
    """The other notes."""

    @property
    def compares_apis(self) -> bool:
        return self.old.new is not None and self.new.new is not None


@dataclass(frozen=True)
class Guide:
    chapters: Sequence[Chapter]
    """Oldest first. Throughout the guide, a release is its position here."""
    previous: Sequence[int | None]
    """The release that each was built on."""
    tracks: Sequence[Track]
    items: Sequence[Item]

    def between(self, old: int, new: int) -> Upgrade:
        topics = {change: track.lineage.topics(change) for track in self.tracks for change in track.between(old, new)}
        changes = sorted(topics, key=lambda change: change.symbol)
        items = list(self._met(old, new))
        if self.chapters[old].new and self.chapters[new].new:
            changed = frozenset[str]().union(*topics.values())
            items = [item for item in items if not item.can_be_undone or item.topics & changed]
        explained = {topic for item in items if item.is_step for topic in item.topics}
        return Upgrade(
            self.chapters[old],
            self.chapters[new],
            changes=tuple(changes),
            steps=tuple(item.note for item in items if item.is_step),
            unexplained=tuple(change for change in changes if change.breaking and not topics[change] & explained),
            notes=tuple(item.note for item in items if not item.is_step),
        )

    def _met(self, old: int, new: int) -> Iterator[Item]:
        """The notes of the releases on the way, each once, less those that the old release has already."""
        in_old, in_new, arrival = self._built_on(old), self._built_on(new), self.chapters[new].release.date
        known = {item.identity for item in self.items if item.release in in_old}
        for item in self.items:
            date = item.note.release.date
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
    names = [chapter.name for chapter in guide.chapters]
    if not names:
        raise SignoteError("there is no release to upgrade from", "record releases with `signote snapshot`")
    # With nothing unreleased, "unreleased" is the newest release.
    start, end = (names.index(found.name) if found.name in names else len(names) - 1 for found in (first, last))
    if start > end:
        raise SignoteError(f"{first.name} is newer than {last.name}", f"run `signote upgrade {last.name} {first.name}`")
    return guide.between(start, end)


def compile_guide(history: History) -> Guide:
    chapters, lineages = oldest_first(history), trace_lineages(history)
    positions = {chapter: position for position, chapter in enumerate(chapters)}
    apis = [chapter.new for chapter in chapters]
    return Guide(
        chapters,
        previous=[positions[chapter.previous] if chapter.previous else None for chapter in chapters],
        tracks=[follow(lineage, apis, history.unreleased.comparison.without_ignored) for lineage in lineages],
        items=list(_items(chapters, {path: lineage for lineage in lineages for path in lineage.paths})),
    )


def _items(chapters: Sequence[Chapter], lineages: Mapping[str, Lineage]) -> Iterator[Item]:
    identities: dict[tuple[str, str], int] = {}
    for position, chapter in enumerate(chapters):
        for note in chapter.notes:
            if note.entry.is_published:
                identity = identities.setdefault(entry_identity(note.entry), len(identities))
                changes = [change for judged in note.claims for change in judged.changes if change.symbol in lineages]
                topics = frozenset(topic for change in changes for topic in lineages[change.symbol].topics(change))
                can_be_undone = bool(topics) and all(judged.changes for judged in note.claims)
                yield Item(note, position, identity, topics, can_be_undone)

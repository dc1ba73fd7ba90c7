"""A project's releases with their APIs, changes and verdicts. Nothing is read, compared or judged until it is used."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from packaging.version import InvalidVersion, Version

from signote._internal.api.change import Change
from signote._internal.api.diff.apis import diff
from signote._internal.api.model import Api
from signote._internal.api.snapshot import Snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.checked import Judgement, Note, entry_identity
from signote._internal.history.comparison import Comparison
from signote._internal.history.coverage import ChangeIndex
from signote._internal.history.folding import fold
from signote._internal.history.snapshots import Snapshots
from signote._internal.history.verdicts.claims import judge
from signote._internal.history.working import WorkingCode
from signote._internal.notes.model import SNAPSHOT_FILE, UNRELEASED, Changelog, Claim, Entry, Release

__all__ = ["Chapter", "History", "Judgement", "Note"]


@dataclass(frozen=True, eq=False)
class Chapter:
    """One release, held against the one before it."""

    release: Release
    history: "History" = field(repr=False)
    steps: tuple["Chapter", ...] = ()
    """If pre-releases are folded in: this release's own chapter and theirs, newest first."""

    @property
    def name(self) -> str:
        return self.release.name

    @cached_property
    def previous(self) -> "Chapter | None":
        """The release that this one is compared with."""
        if self.steps:
            return self.steps[-1].previous
        version = self.release.previous
        chapter = self.history.by_version.get(version) if version else None
        if version and chapter is None:
            problems = self.history.changelog.problems
            raise SignoteError(
                f"`previous` names {version}, which is not in the changelog",
                f"correct it, or record that release with `signote snapshot {version}`",
                self.release.file,
                next((p.line for p in problems if p.file == self.release.file and str(version) in p.message), None),
            )
        return chapter

    @cached_property
    def snapshot(self) -> Snapshot | None:
        snapshot = self.history.snapshots.get(self.release)
        if snapshot is None and self.release.version and self.release.complete:
            raise SignoteError(
                f"the snapshot of {self.name} is missing",
                f"restore it, record it with `signote snapshot {self.name}`, or mark the release `complete: false`",
                f"{self.release.folder}/{SNAPSHOT_FILE}",
            )
        return snapshot

    @cached_property
    def new(self) -> Api | None:
        if self.release.version is None:
            return self.history.code.api if self.history.code else None
        return self.snapshot.api if self.snapshot else None

    @cached_property
    def old(self) -> Api | None:
        previous, code = self.previous, self.history.code
        if self.release.version is not None or code is None:
            return previous.new if previous else None
        if previous and previous.snapshot:
            return code.baseline(previous.snapshot, previous.name)
        if self.steps:
            return None
        if previous and self.release.complete:
            raise SignoteError(
                f"the baseline, {previous.name}, has no snapshot to compare the code with",
                f"record it with `signote snapshot {previous.name}`",
                f"{previous.release.folder}/{SNAPSHOT_FILE}",
            )
        return code.stand_in

    @cached_property
    def comparison(self) -> Comparison:
        old, new = self.old, self.new
        previous = (self.steps[-1] if self.steps else self).release.previous
        since = "the merge base" if self.has_stand_in else str(previous) if previous else None
        index = self.history.index(old, new) if old and new else None
        return Comparison(self.history.project, old, new, since, index)

    @property
    def has_stand_in(self) -> bool:
        """Whether `old` is the code at a branch's start, for want of a recorded release."""
        return self.old is not None and not (self.previous and self.previous.snapshot)

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.comparison.changes

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        if not self.steps:
            return tuple(map(self._note, self.release.entries))
        steps = [step.notes for step in self.steps]
        has_claims = any(note.claims for notes in steps for note in notes)
        notes = fold(steps, self.comparison if has_claims else Comparison(self.history.project, None, None, None))
        own = {step.name for step in self.steps}
        return tuple(replace(note, also_in=tuple(n for n in note.also_in if n not in own)) for note in notes)

    @cached_property
    def undocumented(self) -> tuple[Change, ...]:
        return self.untold_by(judgement for note in self.notes for judgement in note.claims)

    def untold_by(self, judgements: Iterable[Judgement]) -> tuple[Change, ...]:
        index = self.comparison.index
        told = (part for judgement in judgements for part in judgement.parts)
        return self.comparison.without_ignored(index.uncovered(told)) if index else ()

    @property
    def told(self) -> "Chapter":
        """As readers get it: a final with its pre-releases folded in, and any other release as it is."""
        version = self.release.version
        return self.since_final if version and not version.is_prerelease else self

    @property
    def folded(self) -> tuple[Release, ...]:
        """The pre-releases that `told` includes."""
        return tuple(step.release for step in self.told.steps[1:])

    @cached_property
    def since_final(self) -> "Chapter":
        """Everything since the last final, also where this is itself a pre-release or unreleased."""
        steps = [self]
        for chapter in () if self.release.imported or self.steps else self.ancestors():
            version = chapter.release.version
            if chapter.release.imported or not (version and version.is_prerelease):
                break
            steps.append(chapter)
        return Chapter(self.release, self.history, tuple(steps)) if len(steps) > 1 else self

    def ancestors(self) -> Iterator["Chapter"]:
        """The releases that this one was built on, newest first. A backport's release is not among them."""
        seen = {self}
        chapter = self.previous
        while chapter and chapter not in seen:
            seen.add(chapter)
            yield chapter
            chapter = chapter.previous

    def _note(self, entry: Entry) -> Note:
        claims = tuple(self._judge(claim, entry) for claim in entry.claims)
        return Note(entry, self.release, claims, self.history.also_in(entry, self))

    def _judge(self, claim: Claim, entry: Entry) -> Judgement:
        is_marked = entry.type == "breaking"
        judgement = judge(claim, self.comparison, is_marked_breaking=is_marked)
        if self.has_stand_in and not judgement.parts:
            # The claim may be about something that happened before the branch began.
            since = self.previous.name if self.previous else None
            return judge(claim, Comparison(self.history.project, None, self.new, since), is_marked_breaking=is_marked)
        return judgement


@dataclass(frozen=True, eq=False)
class History:
    project: Project
    changelog: Changelog
    snapshots: Snapshots
    code: WorkingCode | None = None
    """What the unreleased entries are held against."""
    indexes: dict[tuple[Api, Api], ChangeIndex] = field(default_factory=dict, repr=False)

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        """Newest first, without the unreleased one."""
        return tuple(Chapter(release, self) for release in self.changelog.releases)

    @cached_property
    def unreleased(self) -> Chapter:
        return Chapter(self.changelog.unreleased, self)

    @cached_property
    def by_version(self) -> Mapping[Version | None, Chapter]:
        return {chapter.release.version: chapter for chapter in self.chapters}

    def find(self, name: str) -> Chapter:
        """The chapter of `unreleased`, or of a version in any spelling."""
        if name.lower() == UNRELEASED:
            return self.unreleased
        try:
            return self.by_version[Version(name)]
        except (InvalidVersion, KeyError):
            names = [*(chapter.name for chapter in self.chapters), UNRELEASED]
            nearest = ", ".join(difflib.get_close_matches(name, names) or names[:3])
            raise SignoteError(f"{self.project.name} has no release {name}", f"the nearest: {nearest}") from None

    def index(self, old: Api, new: Api) -> ChangeIndex:
        if (old, new) not in self.indexes:
            self.indexes[old, new] = ChangeIndex(old, new, diff(old, new, self.project.reading.exclude))
        return self.indexes[old, new]

    def shipped_in(self, entry: Entry) -> list[Chapter]:
        """The releases that hold a copy of the entry, newest first."""
        return self._copies.get(entry_identity(entry), []) if self._copies else []

    def also_in(self, entry: Entry, chapter: Chapter) -> tuple[str, ...]:
        """The other releases that hold it. A pre-release goes by the name of the final that it became."""
        names = dict.fromkeys(
            self._finals.get(other, other).name for other in self.shipped_in(entry) if other != chapter
        )
        return tuple(name for name in names if name != self._finals.get(chapter, chapter).name)

    @cached_property
    def _copies(self) -> Mapping[tuple[str, str], list[Chapter]]:
        copies = defaultdict(list)
        for chapter in self.chapters:
            for entry in chapter.release.entries:
                copies[entry_identity(entry)].append(chapter)
        return copies

    @cached_property
    def _finals(self) -> Mapping[Chapter, Chapter]:
        return {step: chapter for chapter in self.chapters for step in chapter.told.steps}

"""A project's releases with their APIs, changes and verdicts. Nothing is read, compared or checked until it is used."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs
from packaging.version import Version

from signote._internal.api.change import Change
from signote._internal.api.comparability import is_comparable, lacks_packages
from signote._internal.api.diff.apis import diff
from signote._internal.api.model import REVISION, Api
from signote._internal.api.snapshot import Snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.checked import CheckedClaim, CheckedEntry, entry_identity
from signote._internal.history.comparison import ChangeIndex, Comparison
from signote._internal.history.folding import fold, with_highlights
from signote._internal.history.snapshots import Snapshots
from signote._internal.history.verdicts import check_claim
from signote._internal.notes.model import SNAPSHOT_FILE, UNRELEASED, Changelog, Claim, Entry, Release
from signote._internal.notes.read import read_changelog
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.tree import Source, Tree
from signote._internal.suggestions import similar
from signote._internal.versions import parse_version

if TYPE_CHECKING:
    from signote._internal.history.working import WorkingCode


@dataclass(frozen=True, eq=False)
class CheckedRelease:
    """One release, held against the one before it."""

    written: Release
    history: "History" = field(repr=False)
    made_of: tuple["CheckedRelease", ...] = ()
    """If pre-releases are folded in: this release by itself and each of them, newest first."""

    @cached_property
    def name(self) -> str:
        return self.written.name

    @property
    def version(self) -> Version | None:
        return self.written.version

    @cached_property
    def previous(self) -> "CheckedRelease | None":
        """The release that this one is compared with."""
        if self.made_of:
            return self.made_of[-1].previous
        version = self.written.previous
        release = self.history.by_version.get(version) if version else None
        if version and release is None:
            problems = self.history.changelog.problems
            raise SignoteError(
                f"`previous` names {version}, which is not in the changelog",
                f"correct it, or record that release with `signote snapshot {version}`",
                self.written.file,
                next((p.line for p in problems if p.file == self.written.file and str(version) in p.message), None),
            )
        return release

    @cached_property
    def snapshot(self) -> Snapshot | None:
        snapshot = self.history.snapshots.get(self.written)
        if snapshot is None and self.version and self.written.complete:
            raise SignoteError(
                f"the snapshot of {self.name} is missing",
                f"restore it, record it with `signote snapshot {self.name}`, or mark the release `complete: false`",
                f"{self.written.folder}/{SNAPSHOT_FILE}",
            )
        return snapshot

    @cached_property
    def new(self) -> Api | None:
        if self.version is None:
            return self.history.code.api_after(self.old) if self.history.code else None
        return self.snapshot.api if self.snapshot else None

    @cached_property
    def old(self) -> Api | None:
        previous, code = self.previous, self.history.code
        if self.version is not None or code is None:
            return self._as_recorded(previous.new) if previous and previous.new else None
        if previous and previous.snapshot:
            return code.baseline(previous.snapshot, previous.version) or (None if self.made_of else code.merge_base())
        if self.made_of:
            return None
        if previous and self.written.complete:
            raise SignoteError(
                f"the baseline, {previous.name}, has no snapshot to compare the code with",
                f"record it with `signote snapshot {previous.name}`",
                f"{previous.written.folder}/{SNAPSHOT_FILE}",
            )
        return code.merge_base()

    @cached_property
    def comparison(self) -> Comparison:
        old, new = self.old, self.new
        previous = (self.made_of[-1] if self.made_of else self).written.previous
        since = "the merge base" if self.is_against_merge_base else str(previous) if previous else None
        index = self.history.index(old, new) if old and new else None
        return Comparison(self.history.project, old, new, since, index)

    @property
    def is_against_merge_base(self) -> bool:
        """Whether `old` is the code at a branch's start, for want of a baseline that it can be compared with."""
        return self.old is not None and (self.is_cut_off or not (self.previous and self.previous.snapshot))

    @property
    def is_cut_off(self) -> bool:
        """Whether the release before it was read otherwise, and no reading of it is in reach that could be compared."""
        previous, code = self.previous, self.history.code
        if not (previous and previous.snapshot):
            return False
        if self.version is None and code:
            return code.baseline(previous.snapshot, previous.version) is None
        return self.new is not None and self.old is None

    @property
    def is_outdated(self) -> bool:
        """Whether it shipped under other rules than today's, so that what is found in it now is nobody's fault."""
        return self.snapshot is not None and (self.snapshot.api.revision != REVISION or self.is_cut_off)

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.comparison.changes

    @cached_property
    def entries(self) -> tuple[CheckedEntry, ...]:
        if not self.made_of:
            return tuple(map(self._check_entry, self.written.entries))
        has_claims = any(entry.claims for one in self.made_of for entry in one.entries)
        comparison = self.comparison if has_claims else Comparison(self.history.project, None, None, None)
        entries = fold([one.entries for one in self.made_of], comparison)
        own = {one.name for one in self.made_of}
        return tuple(
            structs.replace(entry, also_in=tuple(n for n in entry.also_in if n not in own)) for entry in entries
        )

    @cached_property
    def undocumented(self) -> tuple[Change, ...]:
        return self.comparison.uncovered(p for entry in self.entries for claim in entry.claims for p in claim.parts)

    @cached_property
    def hidden(self) -> tuple[Change, ...]:
        """What went out of sight, unless a claim with `unchecked` says what became of it."""
        return self.comparison.hidden_despite(claim.written for entry in self.entries for claim in entry.claims)

    @property
    def as_published(self) -> "CheckedRelease":
        """The release as readers get it: a final has its pre-releases folded in."""
        return self.since_final if self.version and not self.version.is_prerelease else self

    @property
    def folded(self) -> tuple[Release, ...]:
        """The pre-releases that `as_published` includes."""
        return tuple(one.written for one in self.as_published.made_of[1:])

    @cached_property
    def since_final(self) -> "CheckedRelease":
        """Everything since the last final, also where this is itself a pre-release or unreleased."""
        made_of = [self]
        for release in () if self.written.imported or self.made_of else self.ancestors():
            version = release.version
            if release.written.imported or not (version and version.is_prerelease):
                break
            made_of.append(release)
        if len(made_of) == 1:
            return self
        return CheckedRelease(with_highlights([one.written for one in made_of]), self.history, tuple(made_of))

    def ancestors(self) -> Iterator["CheckedRelease"]:
        """The releases that this one was built on, newest first. A backport's release is not among them."""
        seen = {self}
        release = self.previous
        while release and release not in seen:
            seen.add(release)
            yield release
            release = release.previous

    def _as_recorded(self, previous: Api) -> Api | None:
        """The previous release's API. If it was read again when this one was cut, that reading was kept."""
        if self.version is None or self.new is None:
            return previous
        if (is_alike := is_comparable(previous, self.new)) and not lacks_packages(previous, self.new):
            return previous
        kept = self.history.snapshots.get_previous((self.made_of[-1] if self.made_of else self).written)
        return kept.api if kept and is_comparable(kept.api, self.new) else previous if is_alike else None

    def _check_entry(self, entry: Entry) -> CheckedEntry:
        claims = tuple(self._check_claim(claim, entry) for claim in entry.claims)
        return CheckedEntry(entry, self.written, claims, self.history.also_in(entry, self))

    def _check_claim(self, written: Claim, entry: Entry) -> CheckedClaim:
        is_marked = entry.type == "breaking"
        claim = check_claim(written, self.comparison, is_marked_breaking=is_marked)
        if self.is_against_merge_base and not claim.parts:
            # The claim may be about something that happened before the branch began.
            since = self.previous.name if self.previous else None
            alone = Comparison(self.history.project, None, self.new, since)
            return check_claim(written, alone, is_marked_breaking=is_marked)
        return claim


@dataclass(frozen=True, eq=False)
class History:
    project: Project
    changelog: Changelog
    snapshots: Snapshots
    code: "WorkingCode | None" = None
    """What the unreleased entries are held against."""
    indexes: dict[tuple[Api, Api], ChangeIndex] = field(default_factory=dict, repr=False)

    @cached_property
    def releases(self) -> tuple[CheckedRelease, ...]:
        """Newest first, without the unreleased one."""
        return tuple(CheckedRelease(release, self) for release in self.changelog.releases)

    @cached_property
    def unreleased(self) -> CheckedRelease:
        return CheckedRelease(self.changelog.unreleased, self)

    @cached_property
    def by_version(self) -> Mapping[Version | None, CheckedRelease]:
        return {release.version: release for release in self.releases}

    @cached_property
    def oldest_first(self) -> list[CheckedRelease]:
        """All releases, then the unreleased changes if there are any."""
        coming = self.unreleased
        has_news = any(entry.written.is_published for entry in coming.entries) or coming.changes or coming.hidden
        return [*reversed(self.releases), *([coming] if has_news else [])]

    @cached_property
    def latest(self) -> CheckedRelease | None:
        """The release that an installer would pick."""
        standing = [release for release in self.releases if release.written.yanked is None]
        finals = [release for release in standing if release.version and not release.version.is_prerelease]
        return next(iter(finals or standing or self.releases), None)

    @cached_property
    def folded_into(self) -> Mapping[str, str]:
        """For each pre-release that a final has taken in, that final."""
        return {written.name: release.name for release in self.releases for written in release.folded}

    def get(self, name: str) -> CheckedRelease | None:
        """`unreleased`, or the release with this version in any spelling."""
        return self.unreleased if name.lower() == UNRELEASED else self.by_version.get(parse_version(name))

    def find(self, name: str) -> CheckedRelease:
        if release := self.get(name):
            return release
        names = [*(release.name for release in self.releases), UNRELEASED]
        nearest = ", ".join(similar(name, names) or names[:3])
        raise SignoteError(f"{self.project.name} has no release {name}", f"the nearest: {nearest}")

    def index(self, old: Api, new: Api) -> ChangeIndex:
        if (old, new) not in self.indexes:
            self.indexes[old, new] = ChangeIndex(old, new, diff(old, new, self.project.reading.exclude))
        return self.indexes[old, new]

    def shipped_in(self, entry: Entry) -> list[CheckedRelease]:
        """The releases that hold a copy of the entry, newest first."""
        return self._copies.get(entry_identity(entry), []) if self._copies else []

    def also_in(self, entry: Entry, release: CheckedRelease) -> tuple[str, ...]:
        """The other releases that hold it. A pre-release goes by the name of the final that it became."""
        if not (copies := self.shipped_in(entry)):
            return ()
        _own, *others = dict.fromkeys(self.folded_into.get(one.name, one.name) for one in (release, *copies))
        return tuple(others)

    @cached_property
    def _copies(self) -> Mapping[tuple[str, str], list[CheckedRelease]]:
        copies = defaultdict(list)
        for release in self.releases:
            for entry in release.written.entries:
                copies[entry_identity(entry)].append(release)
        return copies


def load_history(project: Project, *, source: Source | None = None, tree: Tree | None = None) -> History:
    """Opens a project's history, from `tree` or the disk. Unreleased entries are held against `source`."""
    tree = tree or DirectoryTree(project.root)
    changelog = read_changelog(project, tree)
    history = History(project, changelog, Snapshots(project, changelog, tree))
    if source is None:
        return history
    from signote._internal.history.working import read_code  # An export reads no code, so it does not wait for this.

    return replace(history, code=read_code(project, source))

"""A project as it is now and as it was at the merge base. The two share whatever the branch left alone."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.extract.read import extract
from signote._internal.api.paths import is_pattern
from signote._internal.api.snapshot import Snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.history.snapshots import Snapshots
from signote._internal.history.working import WorkingCode, read_code
from signote._internal.notes.model import Changelog, Release
from signote._internal.notes.read import read_changelog
from signote._internal.operations.branch.base import Branch
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.locate import source_at
from signote._internal.sources.preview import PreviewTree
from signote._internal.sources.tree import Source, Tree

_CODE_SUFFIXES = (".py", ".pyi", ".pyx", ".so", ".pyd")


@dataclass(frozen=True)
class BranchHistories:
    project: Project
    branch: Branch
    source: Source | None
    base_source: Source | None = None
    """Given only where the base's code is not to be read from git."""
    remarks: list[str] = field(default_factory=list)
    _snapshots: dict[str, Snapshot] = field(default_factory=dict)

    @cached_property
    def head(self) -> History:
        tree = DirectoryTree(self.project.root)
        changelog = read_changelog(self.project, tree)
        code = self._code
        if code and not changelog.has_baseline_snapshot and self._base_code:
            code = replace(code, merge_base_api=self._base_code.api)
        return History(self.project, changelog, Snapshots(self.project, changelog, tree, self._snapshots), code)

    @cached_property
    def base(self) -> History:
        """The merge base without its code, which is slow to read."""
        tree = self.branch.repository.tree(self.branch.merge_base, self.branch.folder)
        changelog = _base_changelog(self.project, tree, self.head.changelog, self.branch.files)
        snapshots = Snapshots(self.project, changelog, tree, self._snapshots)
        return History(self.project, changelog, snapshots, None, self.head.indexes)

    @cached_property
    def base_with_code(self) -> History | None:
        """The merge base, or None if its code cannot be read."""
        return replace(self.base, code=self._base_code) if self._base_code or self.source is None else None

    def unclaimed_on_branch(self) -> list[Change]:
        """The branch's changes that `check` lets pass: under an old entry's pattern, or in an incomplete cycle."""
        release = self.head.unreleased
        claims = [(entry.written, claim) for entry in release.entries for claim in entry.claims]
        binding = [claim for entry, claim in claims if not is_pattern(claim.path) or entry.file in self.branch.files]
        if release.new is None or (len(binding) == len(claims) and release.written.complete):
            return []
        reported = set(map(_key, release.undocumented if release.written.complete else ()))
        changes = [change for change in release.undocumented_by(binding) if _key(change) not in reported]
        if changes and not release.is_against_merge_base and release.old and self._base_code:
            earlier = set(map(_key, self.head.index(release.old, self._base_code.api).changes))
            return [change for change in changes if _key(change) not in earlier]
        return changes

    @cached_property
    def _code(self) -> WorkingCode | None:
        return read_code(self.project, self.source) if self.source else None

    @cached_property
    def _base_code(self) -> WorkingCode | None:
        if self._code is None or (self.base_source is None and self._is_code_untouched()):
            return self._code
        try:
            source = self.base_source or source_at(self.project, self.branch.merge_base)
            return replace(self._code, source=source, api=extract(source, self.project.reading))
        except SignoteError as error:
            reason = f"{error.location}: {error.message}" if error.location else error.message
            self.remarks.append(f"The base's code cannot be read, so all findings are shown: {reason}.")
            return None

    def _is_code_untouched(self) -> bool:
        is_working_tree = self.source is not None and not self.source.label
        folder = f"{self.project.source}/".lstrip("/")
        is_touched = any(file.startswith(folder) and file.endswith(_CODE_SUFFIXES) for file in self.branch.files)
        return is_working_tree and not is_touched


def _key(change: Change) -> tuple[str, str, str | None]:
    return change.change, change.symbol, change.parameter


def _base_changelog(project: Project, tree: Tree, head: Changelog, touched: frozenset[str]) -> Changelog:
    """The changelog in `tree`. Entries that are not `touched`, and have no problem, are taken from `head`."""
    faulty = {problem.file for problem in head.problems}
    entries = (entry for release in (head.unreleased, *head.releases) for entry in release.entries)
    same = {entry.file: entry for entry in entries if entry.file not in touched and entry.file not in faulty}
    changelog = read_changelog(project, PreviewTree(tree, dict.fromkeys(same), {}))

    def completed(release: Release) -> Release:
        files = (f"{release.folder}/{name}" for name in tree.list(release.folder))
        return replace(release, entries=(*release.entries, *(same[file] for file in files if file in same)))

    return Changelog(tuple(map(completed, changelog.releases)), completed(changelog.unreleased), changelog.problems)

"""A project as it is now and as it was at the merge base. The two share whatever the branch left alone."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from signote._internal.api.extract.read import extract
from signote._internal.api.snapshot import Snapshot
from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.history.snapshots import Snapshots
from signote._internal.history.working import WorkingCode, read_code
from signote._internal.notes.model import RELEASE_FILE, SNAPSHOT_FILE, Changelog, Entry, Release
from signote._internal.notes.read import read_changelog
from signote._internal.operations.branch.base import Branch
from signote._internal.operations.branch.meaning import means_the_same
from signote._internal.operations.branch.projects import is_adopted_at_base, project_at_base
from signote._internal.rules.branch import code_files
from signote._internal.sources.locate import as_recorded, source_at, working_source
from signote._internal.sources.native import native_sources
from signote._internal.sources.tree import PreviewTree, Source, Tree


@dataclass(frozen=True)
class BranchHistories:
    project: Project
    branch: Branch
    source: Source | None
    base_source: Source | None = None
    """Given only where the base's code is not to be read from git."""
    amend: Callable[[Changelog], Changelog] = lambda changelog: changelog
    """Changes the branch's changelog, to see what would be found without one of its edits."""
    remarks: list[str] = field(default_factory=list)
    _snapshots: dict[str, Snapshot] = field(default_factory=dict)

    @cached_property
    def head(self) -> History:
        tree = self.branch.own_tree
        changelog = self.amend(read_changelog(self.project, tree))
        code = self._code and replace(self._code, merge_base=lambda: self.base_code.api if self.base_code else None)
        return History(self.project, changelog, Snapshots(self.project, changelog, tree, self._snapshots), code)

    @cached_property
    def base(self) -> History:
        """The merge base without its code, which is slow to read. It has today's settings, but its own folders."""
        project, tree = replace(self.project, changelog=(self.base_project or self.project).changelog), self.branch.tree
        touched = self.branch.files.union(self.branch.edits.doubtful)
        changelog = _base_changelog(project, tree, self.head.changelog, touched)
        return History(
            project, changelog, Snapshots(project, changelog, tree, self._snapshots), None, self.head.indexes
        )

    @cached_property
    def base_with_code(self) -> History | None:
        """The merge base, or None if its code cannot be read."""
        return replace(self.base, code=self.base_code) if self.base_code or self.source is None else None

    @cached_property
    def base_project(self) -> Project | None:
        return project_at_base(self.project, self.branch)

    @cached_property
    def base_code(self) -> WorkingCode | None:
        if self._code is None:
            return None
        branch, source = self.branch, None
        try:
            source = self.base_source or source_at(self._as_laid_out_at_base(), branch.merge_base, branch.repository)
            return replace(self._code, source=source, api=extract(source, self.project.reading))
        except SignoteError as error:
            reason = f"{error.location}: {error.message}" if error.location else error.message
            if source and not self.head.changelog.has_baseline_snapshot and is_adopted_at_base(self.project, branch):
                fix = "name an earlier commit with `--base-source`, or record a release with `signote snapshot`"
                raise SignoteError(f"there is no baseline, and the merge base cannot be read: {reason}", fix) from None
            self.remarks.append(f"The base's code cannot be read, so all findings are shown: {reason}.")
            return None

    @cached_property
    def own_entries(self) -> frozenset[str]:
        """The files of the entries that the branch adds or edits. To move or to reformat one is neither."""
        touched = [entry for entry in _entries(self.head.changelog) if entry.file in self.branch.files]
        earlier = {entry.file: entry for entry in _entries(self.base.changelog)} if touched else {}
        known = {_wording(entry) for file, entry in earlier.items() if file in self.branch.files}
        # A follow-up may just add its number. `release` adds numbers too, but moves the file.
        return frozenset(e.file for e in touched if _wording(e) not in known or e.prs != earlier.get(e.file, e).prs)

    @cached_property
    def changed_code(self) -> list[str]:
        """The package's files whose meaning the branch changes."""
        native = native_sources(self.project, self.branch.files, (self.branch.tree, self.branch.own_tree))
        files = code_files(self.head, self.branch.files, native)
        return [file for file in files if not means_the_same(file, self.branch.tree, self.branch.own_tree)]

    @cached_property
    def is_rearranged(self) -> bool:
        """Whether the branch touches what says which releases there are, and what they are compared with."""
        folders = {self.project.changelog, (self.base_project or self.project).changelog}
        places = (file.rpartition("/") for file in self.branch.files)
        own = (name.lower() for folder, _, name in places if folder.rpartition("/")[0] in folders)
        return len(folders) > 1 or any(name == RELEASE_FILE or name.endswith(SNAPSHOT_FILE) for name in own)

    @cached_property
    def _code(self) -> WorkingCode | None:
        return read_code(self.project, self.source) if self.source else None

    def _as_laid_out_at_base(self) -> Project:
        """The project with the package's name and place from before the branch, which may have changed both."""
        earlier = self.base_project
        if (
            earlier
            and earlier.source is not None
            and layout.holds(self.branch.tree.list, earlier.source, earlier.package)
        ):
            roots = (*earlier.other_sources, *self.project.other_sources)
            return replace(as_recorded(self.project, earlier.packages), source=earlier.source, other_sources=roots)
        return self.project


def own_code(project: Project, branch: Branch) -> Source | None:
    """The package as the branch has it. A history-only project has none."""
    if project.source is None:
        return None
    if branch.pushed:
        return replace(source_at(project, branch.pushed, branch.repository), label="")
    return working_source(project)


def _entries(changelog: Changelog) -> Iterator[Entry]:
    return (entry for release in (changelog.unreleased, *changelog.releases) for entry in release.entries)


def _wording(entry: Entry) -> Hashable:
    texts = (" ".join((text or "").split()) for text in (entry.summary, entry.details, entry.migration))
    return entry.type, *texts, entry.claims


def _base_changelog(project: Project, tree: Tree, head: Changelog, touched: frozenset[str]) -> Changelog:
    """The changelog in `tree`. Entries that are not `touched`, and have no problem, are taken from `head`."""
    faulty = {problem.file for problem in head.problems}
    same = {entry.file: entry for entry in _entries(head) if entry.file not in touched and entry.file not in faulty}
    changelog = read_changelog(project, PreviewTree(tree, dict.fromkeys(same), {}))

    def completed(release: Release) -> Release:
        files = (f"{release.folder}/{name}" for name in tree.list(release.folder))
        return replace(release, entries=(*release.entries, *(same[file] for file in files if file in same)))

    return Changelog(tuple(map(completed, changelog.releases)), completed(changelog.unreleased), changelog.problems)

"""What the rules find on a branch, before anything is put down to its base."""

from collections.abc import Iterable, Iterator
from functools import partial

from signote._internal.history.model import CheckedRelease, History
from signote._internal.operations.branch.exemptions import is_exempt
from signote._internal.operations.branch.forge import is_pushing
from signote._internal.operations.branch.histories import BranchHistories
from signote._internal.operations.branch.meaning import means_the_same
from signote._internal.operations.branch.own_changes import unclaimed_on_branch
from signote._internal.rules.audit import file_findings, strict_findings
from signote._internal.rules.branch import late_entry, missing_entry, unread_code, untracked_entry
from signote._internal.rules.changes import undocumented
from signote._internal.rules.finding import Finding
from signote._internal.rules.sight import hidden
from signote._internal.rules.table import configured
from signote._internal.sources.directory import DirectoryTree


def checked(history: History, releases: Iterable[CheckedRelease]) -> list[Finding]:
    """What `check` finds in these releases, as grave as it is if the branch introduced it."""
    return [*file_findings(history), *(finding for release in releases for finding in strict_findings(release))]


def of_branch(histories: BranchHistories) -> list[Finding]:
    """What only lint can find."""
    return list(configured(_of_branch(histories), histories.project))


def _of_branch(histories: BranchHistories) -> Iterator[Finding]:
    head, branch = histories.head, histories.branch
    for change in unclaimed_on_branch(histories):
        yield hidden(change, head.unreleased) if change.is_hidden else undocumented(change, head.unreleased)
    if any(entry.file in branch.files for release in head.releases for entry in release.written.entries):
        yield from late_entry(head, histories.base, branch.files)
    is_reworded = partial(means_the_same, before=branch.tree, after=DirectoryTree(head.project.root))
    yield from (f for f in missing_entry(head, branch.files, is_reworded) if not is_exempt(branch, histories.project))
    yield from unread_code(head, branch.files)
    if head.unreleased.written.entries:
        untracked = branch.untracked(head.unreleased.written.folder, or_uncommitted=is_pushing())
        yield from untracked_entry(head, untracked, is_pushing=is_pushing())

"""What the rules find on a branch, before anything is put down to its base."""

from collections.abc import Iterable, Iterator

from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.verdicts.claims import check_claim
from signote._internal.operations.branch.exemptions import is_exempt
from signote._internal.operations.branch.histories import BranchHistories
from signote._internal.operations.branch.own_changes import unclaimed_on_branch, unmarked_on_branch
from signote._internal.rules.audit import file_findings, strict_findings
from signote._internal.rules.branch import late_entry, missing_entry, unread_code, untracked_entry
from signote._internal.rules.changes import undocumented
from signote._internal.rules.finding import Finding
from signote._internal.rules.sight import hidden
from signote._internal.rules.table import configured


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
    yield from unmarked_on_branch(histories)
    if any(entry.file in branch.files for release in head.releases for entry in release.written.entries):
        yield from late_entry(head, histories.base, branch.files)
    if not _has_entry(histories) and histories.changed_code and not is_exempt(branch, histories.project):
        yield missing_entry(histories.changed_code)
    yield from unread_code(head, branch.files)
    if head.unreleased.written.entries:
        yield from untracked_entry(head, branch.untracked(head.unreleased.written.folder))


def _has_entry(histories: BranchHistories) -> bool:
    """To make a release counts too. To delete an entry counts only along with taking back what it claims."""
    head, files = histories.head, histories.branch.files
    if histories.own_entries or any(problem.file in files for problem in head.changelog.problems):
        return True
    if not any(file.startswith(f"{histories.project.changelog}/") for file in files):
        return False
    baseline = head.unreleased.previous
    if baseline and baseline.written.complete and baseline.version not in histories.base.by_version:
        return True
    left = {entry.slug for release in (head.unreleased, *head.releases) for entry in release.written.entries}
    deleted = (entry for entry in histories.base.changelog.unreleased.entries if entry.slug not in left)
    claims = (check_claim(claim, head.unreleased.comparison) for entry in deleted for claim in entry.claims)
    return any(claim.verdict.is_refuted for claim in claims)

"""What the rules find on a branch, before anything is put down to its base, and what exempts it from an entry."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from signote._internal.config.model import Project
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.verdicts.claims import check_claim
from signote._internal.operations.branch.base import Branch
from signote._internal.operations.branch.histories import BranchHistories
from signote._internal.operations.branch.own_changes import unclaimed_on_branch, unmarked_on_branch
from signote._internal.rules.audit import file_findings, strict_findings
from signote._internal.rules.branch import late_entry, missing_entry, unread_code, untracked_entry
from signote._internal.rules.changes import undocumented
from signote._internal.rules.finding import Finding
from signote._internal.rules.sight import hidden
from signote._internal.rules.table import configured

_PRIVATE_ADDRESS = re.compile(r"(?:\d+[+-])?(.+)@users\.noreply\..+")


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
    if not _has_entry(histories) and histories.changed_code and not _is_exempt(branch, histories.project):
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


def _is_exempt(branch: Branch, project: Project) -> bool:
    exempt, request = project.exempt, branch.pull_request
    if is_left_to_pull_request(branch, project) or any(_is_listed(label, exempt.labels) for label in request.labels):
        return True
    if request.author and _is_listed(request.author, exempt.authors):
        return True
    authors = branch.authors() if exempt.authors else set()
    return bool(authors) and all(any(_is_listed(name, exempt.authors) for name in _names(*a)) for a in authors)


def is_left_to_pull_request(branch: Branch, project: Project) -> bool:
    """Whether this is a merge queue, which cannot see an exemption that the pull request may have had."""
    return branch.pull_request.is_queued and bool(project.exempt.labels or project.exempt.authors)


def _names(name: str, address: str) -> list[str]:
    """What a commit's author may be listed as. The private addresses of GitHub and GitLab hold the login."""
    return [name, address, *_PRIVATE_ADDRESS.findall(address)]


def _is_listed(name: str, patterns: Iterable[str]) -> bool:
    """Only `*` is special, since bots have names like `dependabot[bot]`."""
    return any(fnmatchcase(name.casefold(), re.sub(r"[\[?]", r"[\g<0>]", pattern.casefold())) for pattern in patterns)

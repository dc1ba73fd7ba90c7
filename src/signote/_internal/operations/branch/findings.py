"""What the rules find on a branch, before anything is put down to its base."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase

from packaging.version import Version

from signote._internal.api.change import Change
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.checked import CheckedClaim
from signote._internal.history.comparison import Comparison
from signote._internal.history.drafts import draft_claim
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.verdicts import check_claim
from signote._internal.history.working import WorkingCode
from signote._internal.operations.branch.base import Branch
from signote._internal.operations.branch.histories import BranchHistories
from signote._internal.rules.audit import file_findings, strict_findings
from signote._internal.rules.branch import late_entry, missing_entry, unread_code, untracked_entry
from signote._internal.rules.changes import hidden, undocumented
from signote._internal.rules.claims import unmarked_break
from signote._internal.rules.finding import Finding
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
        yield missing_entry(histories.changed_code, histories.project)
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


def unclaimed_on_branch(histories: BranchHistories) -> list[Change]:
    """What the branch itself changes or hides without a claim of its own, whatever else it does to the changelog.

    `check` can be made to pass by `complete: false`, by an earlier entry's claim, and by another baseline. None of that
    counts here: the baseline is the merge base's, and so is the code to tell old from new.
    """
    cycle, code = _cycle(histories), histories.head.code
    old, new, index = cycle.old, cycle.new, cycle.comparison.index
    if not (code and old and new and index):
        return []
    own = [claim for entry in cycle.entries if entry.written.file in histories.own_entries for claim in entry.claims]
    found = _unclaimed(cycle.comparison, own)
    has_gaps = index.diff.revealed or set(old.reading.exclude) - set(new.reading.exclude)
    if cycle.is_against_merge_base or not (found or has_gaps):
        return found
    if histories.base_code is None:
        return _unclaimed(cycle.comparison, [claim for entry in cycle.entries for claim in entry.claims])
    start = histories.base_code.api_after(old)
    earlier = histories.head.index(old, start).diff
    inherited = set(map(_essence, (*earlier.changes, *earlier.hidden)))
    fresh = [change for change in found if _essence(change) not in inherited]
    if not (inherited or has_gaps):
        return fresh
    # The rest came before the branch, or the baseline does not show it. Only the merge base tells what is new there.
    end = code.api_after(start)
    direct = Comparison(histories.project, start, end, "the merge base", histories.head.index(start, end))
    told = {_place(change) for change in (*fresh, *(change for claim in own for change in claim.changes))}
    again = _unclaimed(direct, [check_claim(claim.written, direct) for claim in own])
    claimable = (_claimable(change, cycle) for change in again if _place(change) not in told)
    return list(dict.fromkeys((*fresh, *filter(None, claimable))))


def unmarked_on_branch(histories: BranchHistories) -> list[Finding]:
    """The breaks that the branch claims and does not announce, even in a release that it adds and calls imported."""
    if not histories.is_rearranged:
        return []
    cycle = _cycle(histories)
    own = (entry for entry in cycle.entries if entry.written.file in histories.own_entries)
    real = {(entry.written.slug, claim.path) for entry in own for claim in entry.claims if claim.parts}
    return [finding for finding in unmarked_break(cycle) if (finding.entry, finding.symbol) in real]


def _cycle(histories: BranchHistories) -> CheckedRelease:
    """The unreleased changes as if the branch had neither made a release nor touched an earlier one."""
    head = histories.head
    if not histories.is_rearranged or head.code is None:
        return head.unreleased
    base = histories.base
    added = [release for release in head.unreleased.ancestors() if release.version not in base.by_version]
    entries = tuple(entry for release in (head.unreleased, *added) for entry in release.written.entries)
    # Where the merge base has no snapshot, one that the branch records from a tag will do. One that it cuts will not.
    usable = (r for r in head.unreleased.ancestors() if r not in added or not r.written.complete)
    recorded = next((release.version for release in usable), None)

    def since(history: History, baseline: Version | None, code: WorkingCode) -> CheckedRelease:
        unreleased = replace(head.unreleased.written, entries=entries, previous=baseline, complete=False)
        changelog = replace(history.changelog, unreleased=unreleased)
        return replace(history, changelog=changelog, code=code).unreleased

    for history, baseline in ((base, base.changelog.unreleased.previous), (head, recorded)):
        with suppress(SignoteError):  # The branch may be the one that mends a snapshot.
            if (cycle := since(history, baseline, head.code)).old and not cycle.is_against_merge_base:
                return cycle
    return since(base, None, head.code)


def _unclaimed(comparison: Comparison, claims: Sequence[CheckedClaim]) -> list[Change]:
    parts = (part for claim in claims for part in claim.parts)
    return [*comparison.uncovered(parts), *comparison.hidden_despite(claim.written for claim in claims)]


def _claimable(change: Change, cycle: CheckedRelease) -> Change | None:
    """A change since the merge base, as one that is true since the baseline too. None if it only takes one back."""
    comparison = cycle.comparison
    if change.is_hidden:
        return change
    claim = check_claim(draft_claim(change, comparison.project), comparison)
    if claim.verdict.is_refuted:
        return next((one for one in comparison.changes if _place(one) == _place(change)), None)
    if claim.is_on_new_symbol:
        # No caller has it yet. It needs a claim only where an earlier entry has told of it.
        is_untold = any(comparison.is_about(one, change.symbol) for one in cycle.undocumented)
        return None if is_untold else replace(change, breaking=False)
    return change


def _place(change: Change) -> tuple[str, str | None]:
    return change.symbol, change.renamed_to or change.parameter


def _essence(change: Change) -> Hashable:
    """Equal for one change in two commits."""
    return change.change, change.symbol, change.parameter, change.to, change.breaking

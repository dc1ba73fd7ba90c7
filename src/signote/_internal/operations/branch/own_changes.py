"""What a branch itself does to the API without a claim, whatever else it does to the changelog.

`check` can be made to pass by `complete: false`, by an earlier entry's pattern, and by another baseline.
None of that counts here: the baseline is the merge base's, and so is the code to tell old from new.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace

from packaging.version import Version

from signote._internal.api.change import Change
from signote._internal.api.model import Api
from signote._internal.api.paths import holders, is_excluded, is_pattern
from signote._internal.errors import SignoteError
from signote._internal.history.checked import CheckedClaim
from signote._internal.history.comparison import Comparison
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.verdicts.claims import check_claim
from signote._internal.history.working import WorkingCode
from signote._internal.operations.branch.histories import BranchHistories


def unclaimed_on_branch(histories: BranchHistories) -> list[Change]:
    """The changes, and what it hides."""
    cycle, code = _cycle(histories), histories.head.code
    old, new, index = cycle.old, cycle.new, cycle.comparison.index
    if not (code and old and new and index):
        return []
    claims = [
        claim
        for entry in cycle.entries
        for claim in entry.claims
        if not is_pattern(claim.path) or entry.written.file in histories.branch.files
    ]
    found = _unclaimed(cycle.comparison, claims)
    has_gaps = index.diff.revealed or set(old.reading.exclude) - set(new.reading.exclude)
    if cycle.is_against_merge_base or not (found or has_gaps) or histories.base_code is None:
        return found
    start = histories.base_code.api_after(old)
    earlier = histories.head.index(old, start).diff
    inherited = set(map(_essence, (*earlier.changes, *earlier.hidden)))
    found = [change for change in found if _essence(change) not in inherited]
    if has_gaps:
        unseen = {*earlier.revealed, *index.diff.revealed}
        direct = _since_merge_base(histories, start, code.api_after(start), claims)
        found += (change for change in direct if _is_in_gap(change, unseen, old))
    return found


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


def _since_merge_base(histories: BranchHistories, old: Api, new: Api, claims: Sequence[CheckedClaim]) -> list[Change]:
    comparison = Comparison(histories.project, old, new, "the merge base", histories.head.index(old, new))
    return _unclaimed(comparison, [check_claim(claim.written, comparison) for claim in claims])


def _unclaimed(comparison: Comparison, claims: Sequence[CheckedClaim]) -> list[Change]:
    parts = (part for claim in claims for part in claim.parts)
    return [*comparison.uncovered(parts), *comparison.hidden_despite(claim.written for claim in claims)]


def _is_in_gap(change: Change, unseen: set[str], baseline: Api) -> bool:
    """Whether it is to something that the baseline does not show, and so cannot be compared on."""
    if is_excluded(change.symbol, baseline.reading.exclude):
        return True
    return any(start in unseen for path in change.paths for start in (path, *holders(path)))


def _essence(change: Change) -> Hashable:
    """Equal for one change in two commits. The parameters that it shifts, and the paths that stay, depend on others."""
    detail = None if change.change in ("parameter-added", "added", "removed") or change.is_hidden else change.detail
    is_required = change.after and (new := change.after.parameter(change.parameter or "")) and new.is_required
    return change.change, change.symbol, change.parameter, change.to, change.breaking, detail, bool(is_required)

"""Reports what `check` finds here and does not find at the merge base, and what only the branch's own edits show."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.model import CheckedRelease, History, load_history
from signote._internal.operations.branch import findings as rules
from signote._internal.operations.branch.base import Branch
from signote._internal.operations.branch.histories import BranchHistories, own_code
from signote._internal.operations.branch.weakening import weakened_check
from signote._internal.operations.check import open_code, refuse_cut_off, remarks_on
from signote._internal.rules.audit import (
    Report,
    file_findings,
    make_report,
    readable_releases,
    release_findings,
    strict_findings,
)
from signote._internal.rules.finding import Finding
from signote._internal.sources.checkout import refuse_sparse
from signote._internal.sources.origins import warn_of_mixed_sources
from signote._internal.suggestions import some_of


def lint(project: Project, branch: Branch, *, source: str | None = None, base_source: str | None = None) -> Report:
    try:
        if not branch.pushed:
            refuse_sparse(project)
        base_code = open_code(project, base_source) if base_source else None
        code = own_code(project, branch) if source is None else open_code(project, source)
        if code:
            base_form = base_code.form if base_code else "source tree"
            warn_of_mixed_sources(base_source or "the merge base", base_form, code.label, code.form)
        return _compare(BranchHistories(project, branch, code, base_code))
    except SignoteError as obstacle:
        history = load_history(project, tree=branch.own_tree)
        findings = [finding for finding in file_findings(history) if finding.file in branch.files]
        return replace(make_report(history, (), findings), obstacles=(obstacle,))


def _compare(histories: BranchHistories) -> Report:
    head = histories.head
    refuse_cut_off(head.unreleased)
    releases = _touched(head, histories)
    findings = rules.checked(head, releases)
    # The base's code is the slow part, and is read only if there is something that it might account for.
    if findings and (base := histories.base_with_code):
        findings = _less_inherited(findings, base, histories)
    elif findings:
        releases = readable_releases(head)
        findings = [*file_findings(head), *(finding for one in releases for finding in release_findings(one))]
    known = {finding.identity for finding in findings}
    own = {finding.identity: finding for finding in rules.of_branch(histories) if finding.identity not in known}
    return make_report(head, releases, [*findings, *own.values(), *weakened_check(histories)], _remarks(histories))


def _touched(history: History, histories: BranchHistories) -> list[CheckedRelease]:
    """A release's findings follow from its own folder and from the snapshots, so the others need not be opened."""
    folders = {file.rpartition("/")[0] for file in histories.branch.files}
    return [
        release
        for release in readable_releases(history)
        if histories.is_rearranged or release is history.unreleased or release.written.folder in folders
    ]


def _less_inherited(findings: Sequence[Finding], base: History, histories: BranchHistories) -> list[Finding]:
    inherited = {finding.identity for finding in file_findings(base)}
    for release in _touched(base, histories):
        # A snapshot may be damaged or missing there: the branch may be the one that mends it.
        with suppress(SignoteError):
            inherited.update(finding.identity for finding in strict_findings(release))
    if _needs_checking(histories):
        inherited -= {finding.identity for finding in findings if finding.rule == "nothing-to-check"}
    return [finding for finding in findings if finding.identity not in inherited]


def _needs_checking(histories: BranchHistories) -> bool:
    """Whether the branch changes the code, or how it is checked. Then it is no excuse that the base went unchecked."""
    project, base = histories.project, histories.base_project
    is_set_alike = base is not None and (base.reading, base.rules) == (project.reading, project.rules)
    return bool(histories.changed_code or (histories.source and histories.source.label) or not is_set_alike)


def _remarks(histories: BranchHistories) -> Iterator[str]:
    branch = histories.branch
    if histories.head.unreleased.is_against_merge_base:
        reason = "The baseline is outdated" if histories.head.unreleased.is_cut_off else "No release has a snapshot yet"
        yield f"{reason}, so the API is compared with the merge base."
    else:
        yield from remarks_on(histories.head)
    if rules.is_left_to_pull_request(branch, histories.project):
        yield "A merge queue shows no labels and no author, so `missing-entry` is left to the pull request's run."
    if files := branch.edits.doubtful:
        yield f"No git filter is run, so these count as unchanged, by their size, until staged: {some_of(files)}."
    yield from histories.remarks
    if branch.files or (histories.source and histories.source.label):
        yield f"Compared with {branch.base}, from {branch.merge_base[:10]} on."
    else:
        yield f"No file differs from {branch.base}, so there is no branch to lint. `signote check` checks all there is."

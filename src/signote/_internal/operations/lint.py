"""Reports what `check` finds here and does not find at the merge base."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.model import CheckedRelease, History, load_history
from signote._internal.notes.model import RELEASE_FILE, SNAPSHOT_FILE
from signote._internal.operations.branch.base import Branch
from signote._internal.operations.branch.exemptions import is_exempt
from signote._internal.operations.branch.histories import BranchHistories
from signote._internal.operations.check import open_code, remarks_on, warn_of_mixed_sources
from signote._internal.rules.audit import file_findings, readable_releases, release_findings
from signote._internal.rules.branch import late_entry, missing_entry
from signote._internal.rules.changes import undocumented
from signote._internal.rules.finding import Finding
from signote._internal.rules.report import Report, make_report
from signote._internal.rules.table import configured


def lint(project: Project, branch: Branch, *, source: str | None = None, base_source: str | None = None) -> Report:
    try:
        base_code = open_code(project, base_source) if base_source else None
        code = open_code(project, source)
        if code and code.is_built != bool(base_code and base_code.is_built):
            warn_of_mixed_sources(base_source or "the merge base", code)
        return _compare(BranchHistories(project, branch, code, base_code))
    except SignoteError as obstacle:
        history = load_history(project)
        findings = [finding for finding in file_findings(history) if finding.file in branch.files]
        return replace(make_report(history, (), findings), obstacles=(obstacle,))


def _compare(histories: BranchHistories) -> Report:
    head, branch = histories.head, histories.branch
    releases = _touched(head, branch)
    findings = _findings(head, releases)
    # The base's code is the slow part, and is read only if there is something that it might account for.
    if findings and (base := histories.base_with_code):
        findings = _less_inherited(findings, base, branch)
    elif findings:
        releases = readable_releases(head)
        findings = _findings(head, releases)
    findings += configured(_branch_findings(histories), histories.project)
    if head.unreleased.is_against_merge_base:
        remarks = ["No release has a snapshot yet, so the API is compared with the merge base."]
    else:
        remarks = list(remarks_on(head))
    remarks += [*histories.remarks, f"Compared with {branch.base}, from {branch.merge_base[:10]} on."]
    return make_report(head, releases, findings, remarks)


def _touched(history: History, branch: Branch) -> list[CheckedRelease]:
    """A release's findings follow from its own folder and from the snapshots, so the others need not be opened."""
    places = [file.rpartition("/") for file in branch.files]
    folders = {folder for folder, _, _ in places}
    is_rearranged = any(
        name.lower() in (SNAPSHOT_FILE, RELEASE_FILE) and folder.rpartition("/")[0] == history.project.changelog
        for folder, _, name in places
    )
    return [
        release
        for release in readable_releases(history)
        if is_rearranged or release is history.unreleased or release.written.folder in folders
    ]


def _findings(history: History, releases: Sequence[CheckedRelease]) -> list[Finding]:
    return [*file_findings(history), *(finding for release in releases for finding in release_findings(release))]


def _less_inherited(findings: Sequence[Finding], base: History, branch: Branch) -> list[Finding]:
    inherited = {finding.identity for finding in file_findings(base)}
    for release in _touched(base, branch):
        # A snapshot may be damaged or missing there: the branch may be the one that mends it.
        with suppress(SignoteError):
            inherited.update(finding.identity for finding in release_findings(release))
    return [finding for finding in findings if finding.identity not in inherited]


def _branch_findings(histories: BranchHistories) -> Iterator[Finding]:
    head, branch = histories.head, histories.branch
    for change in histories.unclaimed_on_branch() if head.unreleased.written.complete else ():
        finding = undocumented(change, head.unreleased)
        yield replace(finding, message=f"{finding.message} (an earlier entry's pattern does not count)")
    if any(entry.file in branch.files for release in head.releases for entry in release.written.entries):
        yield from late_entry(head, histories.base, branch.files)
    yield from (finding for finding in missing_entry(head, branch.files) if not is_exempt(branch, histories.project))

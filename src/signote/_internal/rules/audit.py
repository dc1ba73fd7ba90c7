"""Runs the rules over a history, and reports what they find."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import get_args

from signote._internal.api.kinds import HIDDEN, KINDS
from signote._internal.config.load import setting_line
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.history.checked import VerdictName
from signote._internal.history.model import CheckedRelease, History
from signote._internal.rules import changes, claims, deprecation, entries, imports
from signote._internal.rules.finding import SEVERITIES, Finding, Severity
from signote._internal.rules.table import configured
from signote._internal.suggestions import offer

VERDICTS: tuple[VerdictName, ...] = get_args(VerdictName)

_RELEASE_RULES = (
    claims.unknown_symbol,
    claims.false_claim,
    claims.unmarked_break,
    claims.unverifiable_claim,
    changes.undocumented_change,
    imports.broken_import,
    changes.hidden_api,
    changes.outdated_snapshot,
    changes.nothing_to_check,
    entries.unknown_name,
    entries.already_shipped,
    deprecation.removed_without_deprecation,
    deprecation.overdue_removal,
)
# `signote import` has reported these, and notes that were published long ago are not there to be rewritten.
_AUDITED_ON_IMPORT = (claims.unmarked_break, entries.unknown_name)
_ONCE_SHIPPED: Mapping[str, Severity] = {"hidden-api": "note", "unverifiable-claim": "warning"}


@dataclass(frozen=True)
class Report:
    history: History = field(repr=False)
    findings: tuple[Finding, ...]
    claims: Mapping[VerdictName, int]
    remarks: tuple[str, ...] = ()
    """What was compared, where that is not obvious, and what could not be."""
    obstacles: tuple[SignoteError, ...] = ()
    """What kept a part from being checked. If there are any, the findings are not all that is wrong."""

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    @property
    def has_warnings(self) -> bool:
        return any(finding.severity == "warning" for finding in self.findings)


def make_report(
    history: History, releases: Iterable[CheckedRelease], findings: Iterable[Finding], remarks: Iterable[str] = ()
) -> Report:
    """With the gravest findings first, and the claims of `releases` counted."""
    counts = Counter(claim.verdict.name for release in releases for entry in release.entries for claim in entry.claims)
    ordered = sorted(findings, key=lambda finding: (SEVERITIES.index(finding.severity), finding.file, finding.line))
    advised = tuple(finding.advised() for finding in ordered)
    return Report(history, advised, {verdict: counts[verdict] for verdict in VERDICTS}, tuple(remarks))


def file_findings(history: History) -> Iterator[Finding]:
    """The findings in the files that could not be read as they were meant."""
    _validate_ignore(history.project)
    return configured(entries.invalid_entry(history.changelog), history.project)


def release_findings(release: CheckedRelease) -> Iterator[Finding]:
    """An upgrade of signote fails no shipped release, and nor does what source could not show of one."""
    for finding in strict_findings(release):
        ceiling = _ONCE_SHIPPED.get(finding.rule, "error") if release.version else "error"
        yield finding.at_most("note" if release.is_outdated else ceiling)


def strict_findings(release: CheckedRelease) -> Iterator[Finding]:
    """As grave as they are if a branch introduces them, whichever signote recorded the release."""
    snapshot = release.snapshot
    excused = snapshot.excused if snapshot else frozenset()
    is_imported = release.written.imported and release.version is not None
    rules = (rule for rule in _RELEASE_RULES if not (is_imported and rule in _AUDITED_ON_IMPORT))
    for finding in configured((f for rule in rules for f in rule(release)), release.history.project):
        if finding.severity != "note" and finding.identity in excused:
            message = f"{finding.message} (this came up only when the source was read anew)"
            yield replace(finding, severity="note", message=message)
        else:
            yield finding


def readable_releases(history: History) -> list[CheckedRelease]:
    """All but the releases whose release.yaml is at fault: what those are compared with is not known."""
    faulty = {problem.file for problem in history.changelog.problems}
    shipped = (c for c in history.releases if c.written.file and (c.written.file not in faulty or c.written.snapshot))
    return [history.unreleased, *shipped]


def _validate_ignore(project: Project) -> None:
    for ignore in project.ignore:
        if ignore.change not in (*KINDS, HIDDEN.name):
            fix = offer(ignore.change, (*KINDS, HIDDEN.name))
            message = f"`{ignore.change}` in `ignore` is not a kind of change"
            raise SignoteError(message, fix, PYPROJECT, setting_line(project, "ignore"))

"""What a check or a lint found in one project."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import get_args

from signote._internal.errors import SignoteError
from signote._internal.history.checked import VerdictName
from signote._internal.history.model import CheckedRelease, History
from signote._internal.rules.finding import SEVERITIES, Finding

VERDICTS: tuple[VerdictName, ...] = get_args(VerdictName)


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

"""What a command found, in the form that each format prints."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from posixpath import normpath

from signote._internal.render.plain import printable_line
from signote._internal.rules.finding import SEVERITIES, Finding
from signote._internal.rules.report import VERDICTS, Report


@dataclass(frozen=True)
class Printout:
    findings: Sequence[Finding]
    remarks: Sequence[str]
    summary: str

    @property
    def last_lines(self) -> list[str]:
        return [*dict.fromkeys(map(printable_line, self.remarks)), self.summary]

    def below(self, folder: str) -> "Printout":
        """With files named from the repository's root, from which `folder` leads to where they are named from now."""
        findings = [replace(finding, file=normpath(f"{folder}/{finding.file}")) for finding in self.findings]
        return replace(self, findings=findings) if folder else self


def printout_of(reports: Sequence[Report]) -> Printout:
    findings = [finding for report in reports for finding in report.findings]
    counts = Counter(finding.severity for finding in findings)
    found = ", ".join(f"{counts[name]} {name}{'s' * (counts[name] > 1)}" for name in SEVERITIES if counts[name])
    claims = ", ".join(f"{count} {verdict}" for verdict, count in claim_counts(reports).items() if count)
    summary = f"{found or 'No findings'}. {f'Claims: {claims}' if claims else 'No claims'}."
    return Printout(findings, [remark for report in reports for remark in report.remarks], summary)


def claim_counts(reports: Sequence[Report]) -> dict[str, int]:
    return {verdict: sum(report.claims[verdict] for report in reports) for verdict in VERDICTS}

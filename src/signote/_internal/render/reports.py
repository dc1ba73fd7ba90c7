"""Findings as a compiler would print them, as JSON, and in the formats of GitHub and GitLab; and the rules."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from posixpath import normpath
from textwrap import fill, indent

from click import style

from signote._internal.notes.backticks import fence
from signote._internal.render.plain import printable, printable_json, printable_line
from signote._internal.rules.audit import VERDICTS, Report
from signote._internal.rules.finding import SEVERITIES, Finding
from signote._internal.rules.table import RULES, Rule

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_LABEL_WIDTH = 8
_FIELDS = ("rule", "severity", "file", "line", "message", "fix", "before", "after")
_GITLAB_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}
STEP_SUMMARY_BYTES = 1024 * 1024
_PER_LEVEL = 10
_MAX_MESSAGE = 4096
_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
COMMENT_BYTES = 65_000
_MAX_BLOCK = 8_000
_ROOM_FOR_LAST_LINE = 100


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


def format_text(printout: Printout, *, colour: bool = False) -> str:
    blocks = [format_finding(finding, colour=colour) for finding in printout.findings]
    return "\n\n".join([*blocks, "\n".join(printout.last_lines)]) + "\n"


def format_finding(finding: Finding, *, colour: bool = False) -> str:
    place, tag = printable_line(f"{finding.file}:{finding.line}:"), f"{finding.severity}[{finding.rule}]"
    if colour:
        place, tag = style(place, bold=True), style(tag, fg=_COLOURS[finding.severity], bold=True)
    return "\n".join(
        [f"{place} {tag} {printable_line(finding.message)}", *(f"    {line}" for line in _details(finding))]
    )


def _details(finding: Finding) -> Iterator[str]:
    parts = {"code": finding.code, "before": finding.before, "after": finding.after, "fix": finding.fix}
    for label, text in parts.items():
        for number, line in enumerate(printable(text).split("\n") if text else ()):
            yield f"{'' if number else label:{_LABEL_WIDTH}}{line}".rstrip()


def format_json(reports: Sequence[Report]) -> str:
    printout = printout_of(reports)
    return printable_json(
        {
            "findings": [{name: getattr(finding, name) for name in _FIELDS} for finding in printout.findings],
            "claims": claim_counts(reports),
            "remarks": printout.remarks,
        }
    )


def format_gitlab(printout: Printout) -> str:
    issues = []
    seen: Counter[tuple[str, str]] = Counter()
    for finding in printout.findings:
        # GitLab shows one issue for each fingerprint, and takes a changed fingerprint for a new issue.
        key = (finding.file, finding.identity)
        seen[key] += 1
        issues.append(
            {
                "description": "\n".join(filter(None, (finding.message, finding.fix))),
                "check_name": finding.rule,
                "fingerprint": hashlib.sha256(json.dumps([*key, seen[key]]).encode()).hexdigest(),
                "severity": _GITLAB_SEVERITIES[finding.severity],
                "location": {"path": finding.file, "lines": {"begin": finding.line}},
            }
        )
    return printable_json(issues)


def format_github(printout: Printout) -> str:
    """GitHub shows ten annotations of each level, so the rest go to the log as text."""
    seen: Counter[str] = Counter()
    annotations, rest = [], []
    for finding in printout.findings:
        seen[finding.severity] += 1
        if seen[finding.severity] <= _PER_LEVEL:
            annotations.append(_annotation(finding))
        else:
            rest.append(format_finding(finding))
    return "\n".join([*annotations, *rest, *printout.last_lines]) + "\n"


def _annotation(finding: Finding) -> str:
    file = printable_line(finding.file).translate(_IN_PROPERTY)
    message = "\n".join([printable_line(finding.message), *_details(finding)]).translate(_IN_MESSAGE)
    if len(message) > _MAX_MESSAGE:
        message = message[: _MAX_MESSAGE - 1]
        half_escape = message.find("%", len(message) - 2)
        message = (message if half_escape < 0 else message[:half_escape]) + "…"
    return f"::{_LEVELS[finding.severity]} file={file},line={finding.line},title={finding.rule}::{message}"


def format_markdown(printout: Printout, limit: int = COMMENT_BYTES) -> str:
    """For a comment or a job's summary. Users' text stands in code blocks, where it can neither link nor mention."""
    blocks = [f"### signote\n\n{printout.summary}\n"]
    if remarks := printout.last_lines[:-1]:
        blocks.append(_fenced("\n".join(remarks)))
    findings = sorted(printout.findings, key=lambda finding: SEVERITIES.index(finding.severity))
    room = limit - _ROOM_FOR_LAST_LINE - len("\n".join(blocks).encode())
    for shown, finding in enumerate(findings):
        block = f"**{finding.severity}** `{finding.rule}`\n\n{_fenced(format_finding(finding))}"
        room -= len(block.encode()) + 1
        if room < 0:
            blocks.append(f"{len(findings) - shown} more did not fit here. The text format shows them all.\n")
            break
        blocks.append(block)
    return "\n".join(blocks)


def _fenced(text: str) -> str:
    text = text if len(text) <= _MAX_BLOCK else text[:_MAX_BLOCK] + "…"
    return fence(text, "text") + "\n"


def format_rule(rule: Rule) -> str:
    paragraphs = (f"Fires when {rule.summary}.", rule.explanation)
    prose = "\n\n".join(fill(text, 80, break_on_hyphens=False) for text in paragraphs)
    return f"{rule.id} ({rule.default} by default)\n\n{prose}\n\nExample:\n\n{indent(rule.example, '    ')}\n"


def format_rule_list() -> str:
    width = max(map(len, RULES))
    return "".join(f"{rule.id:{width}}  {rule.default:7}  {rule.summary}\n" for rule in RULES.values())

"""Findings as GitHub's workflow commands, which put them beside the lines of a pull request."""

from collections import Counter

from signote._internal.render.plain import printable_line
from signote._internal.render.reports.printout import Printout
from signote._internal.render.reports.text import details, format_finding
from signote._internal.rules.finding import Finding

STEP_SUMMARY_BYTES = 1024 * 1024
_PER_LEVEL = 10
_MAX_MESSAGE = 4096
_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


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
    message = "\n".join([printable_line(finding.message), *details(finding)]).translate(_IN_MESSAGE)
    if len(message) > _MAX_MESSAGE:
        message = message[: _MAX_MESSAGE - 1]
        half_escape = message.find("%", len(message) - 2)
        message = (message if half_escape < 0 else message[:half_escape]) + "…"
    return f"::{_LEVELS[finding.severity]} file={file},line={finding.line},title={finding.rule}::{message}"

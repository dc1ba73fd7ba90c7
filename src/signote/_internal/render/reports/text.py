"""Findings as a compiler would print them. The other formats build on these lines."""

from collections.abc import Iterator

from click import style

from signote._internal.render.plain import printable, printable_line
from signote._internal.render.reports.printout import Printout
from signote._internal.rules.finding import Finding

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_LABEL_WIDTH = 8


def format_text(printout: Printout, *, colour: bool = False) -> str:
    blocks = [format_finding(finding, colour=colour) for finding in printout.findings]
    return "\n\n".join([*blocks, "\n".join(printout.last_lines)]) + "\n"


def format_finding(finding: Finding, *, colour: bool = False) -> str:
    place, tag = printable_line(f"{finding.file}:{finding.line}:"), f"{finding.severity}[{finding.rule}]"
    if colour:
        place, tag = style(place, bold=True), style(tag, fg=_COLOURS[finding.severity], bold=True)
    return "\n".join(
        [f"{place} {tag} {printable_line(finding.message)}", *(f"    {line}" for line in details(finding))]
    )


def details(finding: Finding) -> Iterator[str]:
    parts = {"code": finding.code, "before": finding.before, "after": finding.after, "fix": finding.fix}
    for label, text in parts.items():
        for number, line in enumerate(printable(text).split("\n") if text else ()):
            yield f"{'' if number else label:{_LABEL_WIDTH}}{line}".rstrip()

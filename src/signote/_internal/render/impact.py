"""What `signote impact` found, as findings and as JSON."""

from collections import Counter
from collections.abc import Mapping

from signote._internal.callers.uses import LEVELS, Impact, Level, Use
from signote._internal.render.plain import printable_json
from signote._internal.render.reports import Printout
from signote._internal.rules.finding import Finding, Severity
from signote._internal.suggestions import counted

_SEVERITIES: Mapping[Level, Severity] = {"breaks": "error", "may-break": "warning", "deprecated": "note"}
_WORDINGS: Mapping[Level, tuple[str, str]] = {
    "breaks": ("breaks", "break"),
    "may-break": ("may break", "may break"),
    "deprecated": ("is deprecated", "are deprecated"),
}
_FIELDS = ("file", "line", "symbol", "change", "parameter", "level", "message", "fix", "before", "after")


def impact_printout(impact: Impact) -> Printout:
    counts = Counter(use.level for use in impact.uses)
    found = ", ".join(f"{counts[level]} {_WORDINGS[level][counts[level] > 1]}" for level in LEVELS if counts[level])
    summary = f"Checked {counted(impact.checked, 'use')} of {impact.package} in {counted(impact.files, 'file')}: "
    summary += f"{found or 'none breaks'}."
    if impact.unread:
        summary += f" {counted(len({problem.file for problem in impact.unread}), 'file')} could not be read."
    remarks = [f"not checked: {problem.location}: {problem.message}" for problem in impact.unread]
    return Printout(list(map(_finding, impact.uses)), [*remarks, *impact.remarks], summary)


def format_impact_json(impact: Impact) -> str:
    return printable_json(
        {
            "uses": [{name: getattr(use, name) for name in _FIELDS} for use in impact.uses],
            "checked": {"files": impact.files, "uses": impact.checked},
            "unread": [{"file": p.file, "line": p.line, "message": p.message} for p in impact.unread],
            "remarks": impact.remarks,
        }
    )


def _finding(use: Use) -> Finding:
    return Finding(
        use.level,
        _SEVERITIES[use.level],
        use.file,
        use.line,
        use.message,
        use.fix,
        use.before,
        use.after,
        change=use.change,
        symbol=use.symbol,
        parameter=use.parameter,
        code=use.code,
    )

"""Findings for a pull-request comment or a job's summary."""

from signote._internal.notes.backticks import fence
from signote._internal.render.reports.printout import Printout
from signote._internal.render.reports.text import format_finding
from signote._internal.rules.finding import SEVERITIES

COMMENT_BYTES = 65_000
_MAX_BLOCK = 8_000
_ROOM_FOR_LAST_LINE = 100


def format_markdown(printout: Printout, limit: int = COMMENT_BYTES) -> str:
    """At most `limit` bytes. Users' text stands in code blocks only, where it can neither link nor mention anyone."""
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

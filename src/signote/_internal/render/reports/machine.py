"""Findings as JSON: signote's own, and GitLab's code quality report."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence

from signote._internal.render.plain import printable_json
from signote._internal.render.reports.printout import Printout, claim_counts, printout_of
from signote._internal.rules.report import Report

_FIELDS = ("rule", "severity", "file", "line", "message", "fix", "before", "after")
_GITLAB_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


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

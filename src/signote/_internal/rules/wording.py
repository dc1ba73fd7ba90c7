"""The parts that findings about claims and changes are put together from."""

from dataclasses import replace

from signote._internal.api.change import Change
from signote._internal.api.signature import focused_signature
from signote._internal.api.symbol import Symbol
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.python.paths import is_excluded
from signote._internal.rules.finding import Finding, Severity
from signote._internal.rules.place import place_of


def headline(change: Change, project: Project) -> str:
    return f"{project.abbreviate(change.symbol)}: {change.describe(project.abbreviate)}"


def policy_ceiling(path: str, project: Project) -> Severity:
    """An experimental symbol promises nothing, so the version and deprecation rules only take note."""
    return "note" if is_excluded(path, project.experimental) else "error"


def about_claim(rule: str, entry: CheckedEntry, claim: CheckedClaim, message: str, fix: str | None) -> Finding:
    written = claim.written
    finding = Finding(rule, "error", entry.written.file, written.line, message, fix, entry=entry.written.slug)
    return _about(finding, replace(claim.as_change, parameter=written.parameter))


def about_change(rule: str, release: CheckedRelease, change: Change, message: str, fix: str | None) -> Finding:
    return _about(Finding(rule, "error", *place_of(change, release), message, fix), change)


def _about(finding: Finding, change: Change) -> Finding:
    return replace(
        finding,
        change=change.change,
        symbol=change.symbol,
        parameter=change.parameter,
        before=_signature(change.symbol, change.before, change),
        after=_signature(change.new_path, change.after, change),
    )


def _signature(path: str, symbol: Symbol | None, change: Change) -> str | None:
    return focused_signature(path, symbol, set(filter(None, (change.parameter, change.to)))) if symbol else None

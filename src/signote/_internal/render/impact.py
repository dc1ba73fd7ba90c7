"""What `signote impact` found, as findings and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from signote._internal.callers.findings import LEVELS, AffectedUse, Impact, Level, MovedLibrary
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
_FIELDS = ("file", "line", "symbol", "change", "parameter", "level", "message", "fix", "before", "after", "library")


def impact_printout(impact: Impact, *, is_grouped: bool) -> Printout:
    """If it `is_grouped`, each change is told once, with all of its places."""
    groups: dict[object, list[AffectedUse]] = {}
    for use in sorted(impact.uses, key=lambda use: use.library):
        groups.setdefault((use.library, use.level, use.subject, use.fix) if is_grouped else use, []).append(use)
    remarks = [f"not checked: {problem.location}: {problem.message}" for problem in impact.unread]
    lines = [*remarks, *impact.remarks, *(_by_library(impact) if impact.is_of_lock_files else ())]
    return Printout(list(map(_finding, groups.values())), lines, _summary(impact))


def format_impact_json(impact: Impact) -> str:
    return printable_json(
        {
            "uses": [{name: getattr(use, name) for name in _FIELDS} for use in impact.uses],
            "upgrades": [
                {"name": one.name, "old": one.old, "new": one.new, "checked": one.checked, "untyped": one.untyped}
                | {"problem": one.problem and one.problem.message}
                for one in impact.upgrades
            ],
            "checked": {"files": impact.files, "uses": sum(one.checked for one in impact.upgrades)},
            "unread": [{"file": p.file, "line": p.line, "message": p.message} for p in impact.unread],
            "remarks": impact.remarks,
        }
    )


def _summary(impact: Impact) -> str:
    if not impact.upgrades:
        return "No locked version has moved."
    used = sum(bool(one.checked) for one in impact.upgrades)
    subject = f"{used} librar{'y' if used == 1 else 'ies'}" if impact.is_of_lock_files else impact.upgrades[0].name
    checked = counted(sum(one.checked for one in impact.upgrades), "use")
    sentences = [f"Checked {checked} of {subject} in {counted(impact.files, 'file')}: {_verdict(impact.uses)}."]
    if untyped := sum(one.untyped for one in impact.upgrades):
        sentences.append(f"{counted(untyped, 'use')} could not be checked for want of a type.")
    if impact.unread:
        sentences.append(f"{counted(len({problem.file for problem in impact.unread}), 'file')} could not be read.")
    if failed := [one.name for one in impact.upgrades if one.problem]:
        sentences.append(f"Not checked: {', '.join(failed)}.")
    return " ".join(sentences)


def _by_library(impact: Impact) -> Iterator[str]:
    if idle := [one.name for one in impact.upgrades if not (one.checked or one.problem)]:
        yield f"nothing imports: {', '.join(dict.fromkeys(idle))}"
    for one in impact.upgrades:
        if one.problem:
            yield f"{_move(one)}: not checked: {one.problem.message}"
        elif one.checked:
            untyped = f", and {one.untyped} not for want of a type" if one.untyped else ""
            verdict = _verdict(use for use in impact.uses if use.library == one.name)
            yield f"{_move(one)}: {counted(one.checked, 'use')} checked{untyped}: {verdict}"


def _move(upgrade: MovedLibrary) -> str:
    return f"{upgrade.name} {upgrade.old or 'none'} -> {upgrade.new or 'none'}"


def _verdict(uses: Iterable[AffectedUse]) -> str:
    counts = Counter(use.level for use in uses)
    parts = (f"{counts[level]} {_WORDINGS[level][counts[level] > 1]}" for level in LEVELS if counts[level])
    return ", ".join(parts) or "none breaks"


def _finding(uses: Sequence[AffectedUse]) -> Finding:
    use, lines = uses[0], dict[str, list[str]]()
    for other in uses[1:]:
        lines.setdefault(other.file, []).append(str(other.line))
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
        code="\n".join([use.code, *(f"also {file}:{', '.join(numbers)}" for file, numbers in lines.items())]),
    )

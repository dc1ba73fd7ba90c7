"""`signote import`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from signote._internal.cli.options import project_option
from signote._internal.cli.terminal import out
from signote._internal.config.load import load_project
from signote._internal.config.model import Project
from signote._internal.notes.model import Problem
from signote._internal.operations.import_audit import Audit
from signote._internal.operations.importing import ImportPlan, import_notes
from signote._internal.render.plain import printable, printable_line
from signote._internal.render.reports import format_finding
from signote._internal.rules.finding import Finding
from signote._internal.suggestions import counted, some_of

# So many of one kind are named, unless the whole report is asked for.
_BRIEF = 20
_AUDIT_RULES = {
    "unknown-name": ("name that does not exist", "names that do not exist"),
    "undocumented-change": ("break that no note mentions", "breaks that no note mentions"),
    "unmarked-break": ("break that its note does not call one", "breaks that their notes do not call one"),
}
_EXAMPLES = """\b
Examples:
  signote import CHANGELOG.md --dry-run    preview the result
  signote import CHANGES.rst
  signote import newsfragments             towncrier; also changelog.d (scriv),
                                           releasenotes (reno), .changes (changie),
                                           .changeset (changesets)
"""


@click.command("import", epilog=_EXAMPLES)
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Print the report, and change nothing.")
@click.option("--full-report", is_flag=True, help="Print each finding with its place and fix, instead of a summary.")
@project_option
def command(path: Path, dry_run: bool, full_report: bool, project_name: str | None) -> None:
    """Turn a changelog, or another tool's fragments, into entries.

    PATH stays as it is, and a second run adds nothing. If a release has a snapshot, its notes get claims for the API
    changes that they name. The report then lists names that do not exist, and breaks that no note mentions.
    """
    project = load_project(Path.cwd(), project_name)
    result = import_notes(project, path, dry_run=dry_run)
    findings = [finding for audit in result.audits for finding in audit.findings]
    end = list(_end(result, dry_run))
    if full_report:
        blocks = [format_finding(finding, colour=True) for finding in (*map(_not_placed, result.unplaced), *findings)]
    else:
        audits = result.audits if result.releases or dry_run else ()
        blocks = [*_left_out(result.unplaced), *("\n".join(_summary(audit, project)) for audit in audits)]
        if findings:
            count = counted(len(findings), "finding")
            end.append(f"The audit has {count}. To see each with its fix, run this again with `--full-report`.")
    out("\n\n".join(filter(None, ["\n".join(_table(result)), *blocks, printable("\n".join(end))])))


def _not_placed(problem: Problem) -> Finding:
    return Finding("not-placed", "warning", problem.file, problem.line, problem.message, problem.fix)


def _left_out(problems: Sequence[Problem]) -> Iterator[str]:
    """Each reason once, with all the places that it holds for."""
    by_reason: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        by_reason.setdefault((problem.message, problem.fix), []).append(problem)
    for first, *others in by_reason.values():
        places = printable_line(some_of([f"{other.file}:{other.line}" for other in others], _BRIEF, ", "))
        yield format_finding(_not_placed(first), colour=True) + (f"\n    also    {places}" if others else "")


def _summary(audit: Audit, project: Project) -> Iterator[str]:
    if audit.findings:
        also = f", with the notes of {', '.join(audit.also_for)}" if audit.also_for else ""
        yield f"Audit of {audit.release}{also}:"
    for rule, (one, several) in _AUDIT_RULES.items():
        if findings := [finding for finding in audit.findings if finding.rule == rule]:
            names = some_of(list(dict.fromkeys(_subject(finding, project) for finding in findings)), _BRIEF, ", ")
            yield printable_line(f"    warning[{rule}] {counted(len(findings), one, several)}: {names}")


def _subject(finding: Finding, project: Project) -> str:
    if finding.change:
        return f"`{finding.symbol}{f'({finding.parameter})' if finding.parameter else ''}` ({finding.change})"
    return f"`{project.abbreviate(finding.symbol or '')}`" + (f" ({finding.when})" if finding.when else "")


def _table(result: ImportPlan) -> Iterator[str]:
    releases = [one for one in result.releases if one.release.version or one.entries or one.claims]
    width = max((len(imported.release.name) for imported in releases), default=0)
    for imported in reversed(releases):
        claims = f", {counted(imported.claims, 'claim')}" if imported.claims else ""
        entries = counted(imported.entries, "entry", "entries")
        yield f"{imported.release.name:{width}}  {imported.release.date or ''!s:10}  {entries}{claims}"


def _end(result: ImportPlan, dry_run: bool) -> Iterator[str]:
    entries = counted(sum(imported.entries for imported in result.releases), "entry", "entries")
    claims = counted(sum(imported.claims for imported in result.releases), "claim")
    if not result.releases:
        yield "Nothing new to import."
    else:
        yield f"Would add {entries} and {claims}. Nothing was changed." if dry_run else f"Added {entries} and {claims}."
    for imported in result.releases:
        release = imported.release
        if release.version is None and release.file in imported.files and not release.complete:
            yield f"{release.file} says `complete: false`, so API changes need no entry until the next release."
    if mismatch := result.mismatch:
        yield f"The notes and the tags are far apart, with {counted(mismatch.shared, 'release')} in common."
        for versions, what in (
            (mismatch.untagged, "with notes and no tag"),
            (mismatch.unnoted, "with a tag and no notes"),
        ):
            if versions:
                yield f"    {len(versions)} {what}: {some_of(list(map(str, versions)), 10, ', ')}"
        yield "    Check that each release was read as one, and that the `tag` setting fits your tags."
    if result.unaudited:
        releases = counted(len(result.unaudited), "release has", "releases have")
        command = f"signote snapshot --since {result.unaudited[-1]}" if result.has_snapshots else "signote init"
        yield f"{releases} no snapshot, and so no audit."
        yield f"`{command}` records each release whose code it can find and read. Import again if it records any."

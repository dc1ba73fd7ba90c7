"""`signote import`."""

from collections.abc import Iterator
from pathlib import Path

import click

from signote._internal.cli.options import project_option
from signote._internal.cli.terminal import out
from signote._internal.config.load import load_project
from signote._internal.operations.importing import ImportPlan, import_notes
from signote._internal.render.plain import printable
from signote._internal.render.reports.text import format_finding
from signote._internal.rules.finding import Finding

_EXAMPLES = """\b
Examples:
  signote import CHANGELOG.md --dry-run    see what would come of it
  signote import CHANGES.rst
  signote import newsfragments             towncrier; also changelog.d (scriv),
                                           releasenotes (reno), .changes (changie)
"""


@click.command("import", epilog=_EXAMPLES)
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Print the report, and change nothing.")
@project_option
def command(path: Path, dry_run: bool, project_name: str | None) -> None:
    """Bring in a changelog, or another tool's fragments.

    PATH stays as it is, and a second run adds nothing. Where releases have snapshots, notes get the claims that they
    make, and the report lists names that do not exist and breaking changes that no note mentions.
    """
    result = import_notes(load_project(Path.cwd(), project_name), path, dry_run=dry_run)
    unplaced = [Finding("not-placed", "warning", p.file, p.line, p.message, p.fix) for p in result.unplaced]
    findings = [format_finding(finding, colour=True) for finding in (*unplaced, *result.findings)]
    out("\n\n".join(filter(None, ["\n".join(_table(result)), *findings, printable("\n".join(_end(result, dry_run)))])))


def _table(result: ImportPlan) -> Iterator[str]:
    releases = [one for one in result.releases if one.release.version or one.entries or one.claims]
    width = max((len(imported.release.name) for imported in releases), default=0)
    for imported in reversed(releases):
        claims = f", {_count(imported.claims, 'claim', 'claims')}" if imported.claims else ""
        entries = _count(imported.entries, "entry", "entries")
        yield f"{imported.release.name:{width}}  {imported.release.date or ''!s:10}  {entries}{claims}"


def _end(result: ImportPlan, dry_run: bool) -> Iterator[str]:
    entries = _count(sum(imported.entries for imported in result.releases), "entry", "entries")
    claims = _count(sum(imported.claims for imported in result.releases), "claim", "claims")
    if not result.releases:
        yield "Nothing new to import."
    else:
        yield f"Would add {entries} and {claims}. Nothing was changed." if dry_run else f"Added {entries} and {claims}."
    for imported in result.releases:
        release = imported.release
        if release.version is None and release.file in imported.files and not release.complete:
            yield f"{release.file} says `complete: false`, so API changes need no entry until the next release."
    if result.unaudited:
        releases = _count(len(result.unaudited), "release has", "releases have")
        yield f"{releases} no snapshot. To audit their notes, run `signote init` and import again."


def _count(number: int, one: str, several: str) -> str:
    return f"{number} {one if number == 1 else several}"

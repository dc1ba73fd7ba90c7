"""`signote release`."""

import datetime
from collections.abc import Iterator
from pathlib import Path

import click
from packaging.version import Version

from signote._internal.cli.options import project_option, source_option
from signote._internal.cli.reporting import give_up
from signote._internal.cli.terminal import err, out
from signote._internal.config.load import load_project
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.spelling import bare, parse_date
from signote._internal.operations.release.cut import Resumed, release
from signote._internal.operations.release.plan import Plan, Refusal
from signote._internal.render.links import tag_name
from signote._internal.render.plain import printable
from signote._internal.render.reports.text import format_text
from signote._internal.versions import require_version

_EXAMPLES = """\b
Examples:
  signote release --dry-run      see the proposed version and the plan
  signote release                release that version
  signote release 2.0.0rc1       a candidate, which the final will fold in
  signote release 1.4.0 --source dist/acme-1.4.0-py3-none-any.whl
"""


@click.command(epilog=_EXAMPLES)
@click.argument("version", required=False)
@click.option("--date", metavar="D", help="The day of the release, like 2026-01-31.  [default: today]")
@click.option("--dry-run", is_flag=True, help="Print the plan, and change nothing.")
@source_option
@project_option
def command(version: str | None, date: str | None, dry_run: bool, source: str | None, project_name: str | None) -> None:
    """Turn the unreleased entries into a release.

    Checks them, moves them, records the API and writes the export. It neither commits, nor tags, nor edits the
    package's version. Without VERSION it takes the one that the changes call for.
    """
    project = load_project(Path.cwd(), project_name)
    chosen = None if version is None else require_version(bare(version))
    match release(project, chosen, _date(date), source=source, dry_run=dry_run):
        case Refusal(report) if report.obstacles:
            give_up([report])
        case Refusal(report):
            out(format_text([report]))
            err("Nothing was released.")
            raise SystemExit(1)
        case Resumed(finished):
            out(printable(f"Finished the release of {finished}, which was cut short.\n{_next(project, finished)}"))
        case Plan() as plan:
            if plan.report.findings:
                err(format_text([plan.report]))
            out(printable("\n".join(_plan_lines(project, plan, dry_run))))


def _date(text: str | None) -> datetime.date:
    try:
        return datetime.date.today() if text is None else parse_date(text)
    except SignoteError:
        raise SignoteError(f"cannot tell which day `{text}` is", "write it like 2026-01-31") from None


def _plan_lines(project: Project, plan: Plan, dry_run: bool) -> Iterator[str]:
    proposed = " (proposed)" if plan.is_proposed else ""
    after = f"after {plan.previous}" if plan.previous else "as the first baseline"
    yield f"{'Would release' if dry_run else 'Released'} {plan.version}{proposed} on {plan.date}, {after}:"
    yield from (f"  move   {origin} -> {plan.folder}/" for origin in plan.moves)
    yield from (f"  write  {file}" for file in (*plan.creates, *plan.updates))
    yield "Nothing was changed." if dry_run else _next(project, plan.version)


def _next(project: Project, version: Version) -> str:
    return f"Next: set the package's version to {version}, commit, and tag {tag_name(project, version)}."

"""`signote release`."""

import datetime
from collections.abc import Iterator
from pathlib import Path

import click
from packaging.version import Version

from signote._internal.cli.options import format_option, project_option, source_option
from signote._internal.cli.reporting import give_up
from signote._internal.cli.terminal import err, out
from signote._internal.config.load import load_project
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.spelling import bare, parse_date
from signote._internal.operations.release.plan import Plan, Refusal, Wanted
from signote._internal.operations.release.transaction import Resumed, release
from signote._internal.render.links import tag_name
from signote._internal.render.plain import printable, printable_json
from signote._internal.render.reports import format_text, printout_of
from signote._internal.rules.version import Bump
from signote._internal.versions import require_version

_STEPS: dict[str, Wanted] = {"alpha": "a", "beta": "b", "rc": "rc", **{bump.name.lower(): bump for bump in Bump}}
_EXAMPLES = """\b
Examples:
  signote release --dry-run      see the proposed version and the plan
  signote release                release that version
  signote release minor          or raise the last version: major, minor or patch
  signote release rc             the next candidate; the final's notes will include it
  signote release 1.4.0 --source dist/acme-1.4.0-py3-none-any.whl
"""


@click.command(epilog=_EXAMPLES)
@click.argument("version", required=False)
@click.option("--date", metavar="D", help="The day of the release, like 2026-01-31.  [default: today]")
@click.option("--dry-run", is_flag=True, help="Print the plan, and change nothing.")
@format_option("text", "json")
@source_option
@project_option
def command(
    version: str | None,
    date: str | None,
    dry_run: bool,
    output_format: str,
    source: str | None,
    project_name: str | None,
) -> None:
    """Turn the unreleased entries into a release.

    Checks the entries, moves them, records the API and writes the export. It neither commits nor tags. VERSION is a
    version, or one of major, minor, patch, alpha, beta and rc. Without it, signote takes the version that the changes
    call for.
    """
    project, is_json = load_project(Path.cwd(), project_name), output_format == "json"
    match release(project, _version(version), _date(date), source=source, dry_run=dry_run):
        case Refusal(report) if report.obstacles:
            give_up([report])
        case Refusal(report):
            (err if is_json else out)(format_text(printout_of([report])))
            err("Nothing was released.")
            raise SystemExit(1)
        case Resumed(finished) if is_json:
            out(_as_json(project, finished, dry_run))
        case Resumed(finished):
            out(printable(f"Finished the release of {finished}, which was cut short.\n{_next(project, finished)}"))
        case Plan() as plan:
            if plan.report.findings:
                err(format_text(printout_of([plan.report])))
            text = printable("\n".join(_plan_lines(project, plan, dry_run)))
            out(_as_json(project, plan.version, dry_run) if is_json else text)


def _version(text: str | None) -> Wanted:
    if text is None:
        return None
    step = bare(text).lower()
    return _STEPS[step] if step in _STEPS else require_version(bare(text))


def _as_json(project: Project, version: Version, dry_run: bool) -> str:
    return printable_json(
        {
            "version": str(version),
            "tag": tag_name(project, version),
            "prerelease": version.is_prerelease,
            "dry_run": dry_run,
        }
    )


def _date(text: str | None) -> datetime.date:
    try:
        return datetime.date.today() if text is None else parse_date(text)
    except SignoteError:
        raise SignoteError(f"cannot tell which day `{text}` is", "write it like 2026-01-31") from None


def _plan_lines(project: Project, plan: Plan, dry_run: bool) -> Iterator[str]:
    proposed = " (proposed)" if plan.is_proposed else ""
    after = f"after {plan.previous}" if plan.previous else "as the first baseline"
    yield f"{'Would release' if dry_run else 'Released'} {plan.version}{proposed} on {plan.date}, {after}:"
    for origin in plan.moves:
        numbered = plan.numbered.get(origin)
        yield f"  move   {origin} -> {plan.folder}/" + (f", with pull request {numbered.number}" if numbered else "")
    yield from (f"  write  {file}" for file in (*plan.creates, *plan.updates))
    yield from (f"  omit   {file} from the notes: its change was taken back" for file in plan.undone)
    yield "Nothing was changed." if dry_run else _next(project, plan.version)


def _next(project: Project, version: Version) -> str:
    first = "commit" if project.version_files else f"set the package's version to {version}, commit,"
    return f"Next: {first} and tag {tag_name(project, version)}."

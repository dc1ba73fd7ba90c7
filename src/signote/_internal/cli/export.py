"""`signote export`."""

from collections.abc import Sequence
from pathlib import Path

import click

from signote._internal.cli.options import project_option
from signote._internal.cli.terminal import out, report
from signote._internal.config.load import load_projects
from signote._internal.errors import SignoteError
from signote._internal.history.model import History, load_history
from signote._internal.operations.export import Update, export, plan_file, plan_own_file, release_name
from signote._internal.progress import warn
from signote._internal.render.export.prose import literal
from signote._internal.render.plain import printable

_EXAMPLES = """\b
Examples:
  signote export                         bring RELEASE.md up to date
  signote export --check                 exit 1 if it is not
  signote export --version unreleased    preview the next release's notes
  signote export --version 1.2.0 --format github --output body.md
"""


@click.command(epilog=_EXAMPLES)
@click.option("--version", metavar="V", help="Only this release, by its version or its tag, or `unreleased`.")
@click.option(
    "--output",
    metavar="FILE",
    help="The file to write, or `-` to print. By default, --version, --format and --template print.",
)
@click.option(
    "--format",
    "style",
    type=click.Choice(("tensorflow", "keep-a-changelog", "rst", "json", "github"), case_sensitive=False),
    help="The format of the notes, instead of the configured one.",
)
@click.option(
    "--template",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Jinja template to render, instead of a format.",
)
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if the file is out of date.")
@project_option
def command(
    version: str | None,
    output: str | None,
    style: str | None,
    template: Path | None,
    check: bool,
    project_name: str | None,
) -> None:
    """Write RELEASE.md, or print one release's notes."""
    if style and template:
        raise click.UsageError("give --format or --template, not both")
    is_printed = output == "-" or (output is None and bool(version is not None or style or template))
    if check and is_printed:
        raise click.UsageError("--check needs a file to compare with: name it with --output")

    histories = _having(version, [load_history(project) for project in load_projects(Path.cwd(), project_name)])
    if output is None and not is_printed:
        _settle(_own_files(histories, check), check)
        return
    file = None if is_printed else output
    documents = [export(history, version=version, style=style, template=template, output=file) for history in histories]
    if len(histories) > 1 and (not is_printed or any(document.is_json for document in documents)):
        names = ", ".join(history.project.name for history in histories)
        raise SignoteError("several projects cannot share one file", f"choose one with --project: {names}")
    if output is not None and not is_printed:
        _settle([plan_file(Path(output), output, documents[0])], check, advice="the same command without --check")
    elif len(documents) == 1:
        out(documents[0].as_output())
    else:
        titles = (literal(history.project.title) for history in histories)
        out("\n".join(f"# {title}\n\n{one.as_output()}" for title, one in zip(titles, documents, strict=True)))


def _having(version: str | None, histories: list[History]) -> list[History]:
    """The projects that have this release. If none has, the first will say so."""
    return [
        history for history in histories if version is None or history.get(release_name(history, version))
    ] or histories[:1]


def _own_files(histories: Sequence[History], check: bool) -> list[Update]:
    """Before a project's first release, a file that is not there is not out of date."""
    if not any(history.project.export for history in histories):
        warn("`export` is turned off in [tool.signote], so there is no file to keep up to date; `--output -` prints")
    updates = ((history, plan_own_file(history)) for history in histories)
    return [update for history, update in updates if update and (history.releases or update.path.exists() or not check)]


def _settle(updates: Sequence[Update], check: bool, advice: str = "`signote export`") -> None:
    if not check:
        for update in updates:
            update.insist()
    for update in updates:
        name = printable(update.name)
        if update.content is None:
            out(f"{name} is up to date.")
        elif not check:
            update.write()
            out(f"Wrote {name}.")
        elif update.objection:
            report(update.objection)
        elif update.is_stale:
            out(f"{name} is out of date: run {advice}.")
        else:
            warn(f"{name} has all the notes, but would be written differently today: run {advice}")
    if check and any(update.is_stale for update in updates):
        raise SystemExit(1)

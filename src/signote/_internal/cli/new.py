"""`signote new`."""

import sys
from pathlib import Path

import click

from signote._internal.cli.options import project_option, source_option
from signote._internal.cli.terminal import err, out
from signote._internal.config.load import load_project
from signote._internal.errors import SignoteError
from signote._internal.notes.model import Entry
from signote._internal.operations.new import Draft, draft, entry_type, write_entry
from signote._internal.progress import warn
from signote._internal.render.plain import printable_line
from signote._internal.rules.wording import headline
from signote._internal.sources.directory import from_here

_MAX_LISTED = 20
_EXAMPLES = """\b
Examples:
  signote new                        asks for the type and the summary
  signote new --type fix --summary "Sending no longer hangs."
  signote new --symbol pkg.Client    only the changes in that class
"""


@click.command(epilog=_EXAMPLES)
@click.option("--type", "type_", metavar="TYPE", help="The type of entry. By default the API changes decide.")
@click.option("--summary", metavar="TEXT", help="What changed, in Markdown. It also names the file.")
@click.option("--migration", metavar="TEXT", help="What users have to do, if the change breaks their code.")
@click.option("--area", metavar="TEXT", help="The part of the package.")
@click.option("--issue", "issues", metavar="N", multiple=True, help="An issue that it concerns. Repeatable.")
@click.option("--pr", "prs", metavar="N", multiple=True, help="Its pull request; `release` can find that. Repeatable.")
@click.option("--author", "authors", metavar="NAME", multiple=True, help="Whom to thank. Repeatable.")
@click.option("--symbol", "symbols", metavar="PATH", multiple=True, help="Claim only the changes in it. Repeatable.")
@click.option("--edit", is_flag=True, help="Open the entry in your editor.")
@source_option
@project_option
def command(
    type_: str | None,
    summary: str | None,
    migration: str | None,
    area: str | None,
    issues: tuple[str, ...],
    prs: tuple[str, ...],
    authors: tuple[str, ...],
    symbols: tuple[str, ...],
    edit: bool,
    source: str | None,
    project_name: str | None,
) -> None:
    """Write an entry for the API changes that have none yet."""
    project = load_project(Path.cwd(), project_name)
    type_ = entry_type(project, type_) if type_ else None
    summary, migration, area = ((text or "").strip() or None for text in (summary, migration, area))
    drafted = draft(project, source=source, symbols=symbols)
    if summary is None and sys.stdin.isatty() and sys.stderr.isatty() and not edit:
        _list_changes(drafted)
        types = click.Choice(list(project.types), case_sensitive=False)
        type_ = type_ or click.prompt("Type", drafted.proposed_type, type=types, err=True)
        proposal = drafted.proposed_summary
        is_taken = proposal and click.confirm(f"From the docstring: {printable_line(proposal)}\nUse it", err=True)
        summary = proposal if is_taken else _ask("Summary (leave it empty to use your editor)")
        edit = summary is None
        if summary and drafted.is_breaking and migration is None:
            migration = _ask("This breaks callers. What do they have to do")
    type_ = type_ or drafted.proposed_type
    typed = Entry("", type_, summary or "", None, migration, area, issues=issues, prs=prs, authors=authors)
    file, problems = write_entry(drafted, typed)
    path = project.root / file
    out(printable_line(from_here(path)))
    if edit:
        _edit(path)
        return
    for problem in problems:
        warn(f"{problem.message}, so `signote check` fails until you edit line {problem.line}")
    if drafted.is_breaking and type_ != "breaking" and (migration is None or type_ == "internal"):
        advice = "set `type: breaking`" if type_ == "internal" else "add a `migration`, or set `type: breaking`"
        warn(f"the change breaks callers: {advice}")


def _list_changes(drafted: Draft) -> None:
    for change in drafted.changes[:_MAX_LISTED]:
        err(f"  {printable_line(headline(change, drafted.history.project))}{' (breaking)' if change.breaking else ''}")
    if len(drafted.changes) > _MAX_LISTED:
        err(f"  and {len(drafted.changes) - _MAX_LISTED} more; --symbol picks some")


def _ask(question: str) -> str | None:
    return str(click.prompt(question, "", show_default=False, err=True)).strip() or None


def _edit(path: Path) -> None:
    try:
        click.edit(filename=str(path))
    except click.ClickException as error:
        raise SignoteError(
            f"the editor failed: {error.message}", "the entry is written: edit it, or set EDITOR"
        ) from None

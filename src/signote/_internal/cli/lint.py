"""`signote lint`."""

import click

from signote._internal.cli.options import project_option, source_option
from signote._internal.cli.reporting import chosen_projects, finish, report_format_option, strict_option
from signote._internal.operations.branch.base import find_branch
from signote._internal.operations.branch.projects import pushed_projects
from signote._internal.operations.branch.pull_request import pushed_commit
from signote._internal.operations.lint import lint

_EXAMPLES = """\b
Examples:
  signote lint                       this branch, uncommitted work included
  signote lint --base origin/2.x     a branch off a maintenance branch
  signote lint --format github       annotations and a step summary
  signote lint --source new.whl --base-source old.whl
"""


@click.command(epilog=_EXAMPLES)
@click.option("--base", metavar="REF", help="The branch that this one will be merged into. By default lint finds it.")
@strict_option
@report_format_option
@source_option
@click.option("--base-source", metavar="SOURCE", help="Read the base's API from here instead of from git.")
@project_option
def command(
    base: str | None,
    strict: bool,
    output_format: str,
    source: str | None,
    base_source: str | None,
    project_name: str | None,
) -> None:
    """Check a branch, and report only the problems it introduces."""
    projects = chosen_projects(project_name, source, base_source)
    branch = find_branch(projects[0].root, base, pushed_commit())
    if branch.pushed:
        projects = pushed_projects(branch, projects, is_chosen=project_name is not None)
    reports = [lint(project, branch, source=source, base_source=base_source) for project in projects]
    finish(reports, output_format, strict)

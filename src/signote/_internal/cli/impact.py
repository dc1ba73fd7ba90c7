"""`signote impact`."""

from pathlib import Path

import click

from signote._internal.cli.options import SOURCE_HELP, exclude_option, package_option, project_option
from signote._internal.cli.reporting import report_format_option, show
from signote._internal.cli.terminal import out
from signote._internal.errors import raise_together
from signote._internal.operations.compare import reader_in
from signote._internal.operations.impact import impact
from signote._internal.render.impact import format_impact_json, impact_printout

_EXAMPLES = """\b
Examples:
  signote impact httpx==0.27.2 httpx==0.28.0     the code in this folder
  signote impact httpx==0.27.2 httpx==0.28.0 --installed .venv
                                                 and the packages that it uses
  signote impact 1.4.0 . flask==3.0.0            what your branch does to flask
"""


@click.command(epilog=f"{SOURCE_HELP}\n{_EXAMPLES}")
@click.argument("old")
@click.argument("new")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--installed",
    metavar="ENV",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also check the packages in this virtual environment that depend on the library.",
)
@click.option("--skip", metavar="GLOB", multiple=True, help="Files or folders not to check.")
@package_option
@exclude_option
@report_format_option
@project_option
def command(
    old: str,
    new: str,
    paths: tuple[str, ...],
    installed: Path | None,
    skip: tuple[str, ...],
    package: str | None,
    exclude: tuple[str, ...],
    output_format: str,
    project_name: str | None,
) -> None:
    """Show the lines that an upgrade from the SOURCE OLD to the SOURCE NEW breaks.

    A PATH is a file, a folder, a wheel or name==version. By default it is the current folder.
    """
    reader = reader_in(Path.cwd(), project_name, package, exclude)
    found = impact(reader, old, new, paths, installed=installed, skip=skip)
    if output_format == "json":
        out(format_impact_json(found))
    else:
        show(impact_printout(found), output_format, Path.cwd())
    if found.breaks:
        raise SystemExit(1)
    if not found.is_whole:
        raise_together(found.unread, "the code to check")

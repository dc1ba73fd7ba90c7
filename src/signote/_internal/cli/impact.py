"""`signote impact`."""

from pathlib import Path

import click

from signote._internal.cli.options import SOURCE_HELP, exclude_option, package_option, project_option
from signote._internal.cli.reporting import report_format_option, show
from signote._internal.cli.terminal import out
from signote._internal.errors import raise_together
from signote._internal.operations.compare import reader_in
from signote._internal.operations.impact import impact
from signote._internal.operations.upgrade import impact_of_upgrade, pins_in, pins_since
from signote._internal.render.impact import format_impact_json, impact_printout
from signote._internal.sources.locks import is_lock_file

_EXAMPLES = """\b
Examples:
  signote impact --base main                     all that the branch's lock file moves
  signote impact old/uv.lock uv.lock src         the same for two lock files
  signote impact httpx==0.27.2 httpx==0.28.0     one library, in this folder
  signote impact httpx==0.27.2 httpx==0.28.0 --installed .venv
                                                 and in the packages that it uses
  signote impact 1.4.0 . flask==3.0.0            what your branch does to flask
"""


@click.command(epilog=f"{SOURCE_HELP}\n{_EXAMPLES}")
@click.argument("arguments", metavar="OLD NEW [PATH]...", nargs=-1)
@click.option("--base", metavar="REF", help="In place of OLD and NEW: the lock file at the merge base, and now.")
@click.option("--lock", metavar="FILE", multiple=True, help="With --base: the lock file, if its name is unusual.")
@click.option(
    "--installed",
    metavar="ENV",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also check the packages in this virtual environment that depend on the library.",
)
@click.option("--skip", metavar="GLOB", multiple=True, help="Files or folders not to check.")
@click.option("--strict", is_flag=True, help="Exit 1 if a line may break, too.")
@package_option
@exclude_option
@report_format_option
@project_option
def command(
    arguments: tuple[str, ...],
    base: str | None,
    lock: tuple[str, ...],
    installed: Path | None,
    skip: tuple[str, ...],
    strict: bool,
    packages: tuple[str, ...],
    exclude: tuple[str, ...],
    output_format: str,
    project_name: str | None,
) -> None:
    """Show the lines that an upgrade from OLD to NEW breaks. They are two SOURCEs, or two lock files.

    A PATH is a file, a folder, a wheel or name==version. By default it is the current folder.
    """
    if base is None and (len(arguments) < 2 or lock):
        raise click.UsageError("--lock needs --base." if lock else "Name OLD and NEW, or a branch with --base.")
    if base is not None or any(map(is_lock_file, arguments[:2])):
        if installed or packages:
            raise click.UsageError("--installed and --package are for one library. A lock file names them all.")
        pins = pins_in(*arguments[:2]) if base is None else pins_since(base, lock)
        found = impact_of_upgrade(pins, arguments[2:] if base is None else arguments, skip, exclude)
    else:
        reader = reader_in(Path.cwd(), project_name, packages, exclude)
        found = impact(reader, arguments[0], arguments[1], arguments[2:], installed=installed, skip=skip)
    if output_format == "json":
        out(format_impact_json(found))
    else:
        show(impact_printout(found, is_grouped=output_format in ("text", "markdown")), output_format, Path.cwd())
    if found.breaks or (strict and any(use.level == "may-break" for use in found.uses)):
        raise SystemExit(1)
    raise_together(found.problems, "the code to check")

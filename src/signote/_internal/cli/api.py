"""`signote api`."""

from pathlib import Path

import click

from signote._internal.cli.options import SOURCE_HELP, reading_options
from signote._internal.cli.terminal import out
from signote._internal.operations.compare import reader_in
from signote._internal.render.symbols import format_json, format_markdown, format_text

_EXAMPLES = """\b
Examples:
  signote api .                             the working tree
  signote api click==8.2.0 --format json    a release on the package index
"""


@click.command(epilog=f"{SOURCE_HELP}\n{_EXAMPLES}")
@click.argument("source")
@reading_options
def command(
    source: str, packages: tuple[str, ...], exclude: tuple[str, ...], output_format: str, project_name: str | None
) -> None:
    """Show the public API of SOURCE."""
    reader = reader_in(Path.cwd(), project_name, packages, exclude)
    api = reader.read(source)
    if output_format == "json":
        out(format_json(api))
    else:
        out((format_text if output_format == "text" else format_markdown)(api, reader.abbreviation(api)))

"""`signote diff`."""

from pathlib import Path

import click

from signote._internal.cli.options import SOURCE_HELP, reading_options
from signote._internal.cli.terminal import out
from signote._internal.operations.compare import compare, reader_in
from signote._internal.render.changes import format_json, format_markdown, format_text

_EXAMPLES = """\b
Examples:
  signote diff v1.0.0 .                        since a tag
  signote diff httpx==0.27.2 httpx==0.28.0     two releases on the package index
  signote diff 1.0.0 1.1.0 --format markdown   two recorded releases
"""


@click.command(epilog=f"{SOURCE_HELP}\n{_EXAMPLES}")
@click.argument("old")
@click.argument("new")
@reading_options
def command(
    old: str,
    new: str,
    packages: tuple[str, ...],
    exclude: tuple[str, ...],
    output_format: str,
    project_name: str | None,
) -> None:
    """Show the API changes from the SOURCE OLD to the SOURCE NEW."""
    reader = reader_in(Path.cwd(), project_name, packages, exclude)
    before, after = reader.read_pair(old, new)
    found = compare(before, after)
    changes = (*found.changes, *found.hidden)
    if output_format == "json":
        out(format_json(changes))
    else:
        out((format_text if output_format == "text" else format_markdown)(changes, reader.abbreviation(after)))

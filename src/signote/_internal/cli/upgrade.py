"""`signote upgrade`."""

from pathlib import Path

import click

from signote._internal.cli.options import format_option, project_option
from signote._internal.cli.terminal import out
from signote._internal.operations.lookup import upgrade_guide
from signote._internal.render.upgrade import format_json, format_text

_EXAMPLES = """\b
Examples:
  signote upgrade 1.2.0 2.0.0
  signote upgrade 2.0.0 unreleased --format json
"""


@click.command(epilog=_EXAMPLES)
@click.argument("old")
@click.argument("new")
@format_option("text", "json")
@project_option
def command(old: str, new: str, output_format: str, project_name: str | None) -> None:
    """Show the guide for upgrading from release OLD to release NEW.

    Whatever was undone on the way is left out.
    """
    project, upgrade = upgrade_guide(Path.cwd(), project_name, old, new)
    out(format_json(upgrade) if output_format == "json" else format_text(project, upgrade))

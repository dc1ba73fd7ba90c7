"""`signote history`."""

from pathlib import Path

import click

from signote._internal.cli.options import format_option, project_option
from signote._internal.cli.terminal import out
from signote._internal.operations.lookup import symbol_history
from signote._internal.render.timeline import format_json, format_text

_EXAMPLES = """\b
Examples:
  signote history pkg.Client.send     by any public path, past or present
  signote history Client.send         or by the last parts of its path
  signote history pkg.Client          a class or a module, with its members' changes
"""


@click.command(epilog=_EXAMPLES)
@click.argument("symbol")
@format_option("text", "json")
@project_option
def command(symbol: str, output_format: str, project_name: str | None) -> None:
    """Show when SYMBOL was added, changed and removed."""
    project, timeline = symbol_history(Path.cwd(), project_name, symbol)
    out(format_json(timeline) if output_format == "json" else format_text(project, timeline))

"""`signote explain`."""

import click

from signote._internal.cli.terminal import out
from signote._internal.render.reports import format_rule, format_rule_list
from signote._internal.rules.table import RULES, find_rule

_EXAMPLES = """\b
Examples:
  signote explain                   list the rules
  signote explain unmarked-break    explain one
"""


def _complete(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in RULES if name.startswith(typed)]


@click.command(epilog=_EXAMPLES)
@click.argument("rule", required=False, shell_complete=_complete)
def command(rule: str | None) -> None:
    """Explain a rule, with an example."""
    out(format_rule_list() if rule is None else format_rule(find_rule(rule)))

"""Finds the command that was asked for, runs it, and turns an error into a message and an exit code."""

import atexit
import gc
import importlib
import keyword
import os
import sys
from typing import Any

import click

from signote._internal import progress
from signote._internal.cli.terminal import TerminalWatcher, err, report
from signote._internal.errors import SignoteError

COMMANDS = {
    "Every day": ("new", "check", "lint", "release"),
    "Publish": ("export", "build", "serve", "pages"),
    "Look up": ("api", "diff", "history", "upgrade", "impact", "explain"),
    "Set up": ("init", "snapshot", "import", "schema", "cache"),
}
COULD_NOT_RUN = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141

_EXAMPLES = """\b
Examples:
  signote init                      adopt signote in this repository
  signote new                       draft an entry for what you changed
  signote lint                      check this branch, as CI does
  signote diff v1.0.0 .             show the API changes since a tag

Exit codes: 0 fine, 1 findings, 2 could not run.
"""


class _Commands(click.Group):
    """Imports a command's module only to run it, so that no command waits for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for names in COMMANDS.values() for name in names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = importlib.import_module(f"{__package__}.{module}").command
        command.name = cmd_name
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[str | None, Any, list[str]]:
        if args[0] not in self.list_commands(ctx) and not args[0].startswith("-") and not ctx.resilient_parsing:
            from signote._internal.suggestions import did_you_mean

            advice = did_you_mean(args[0], self.list_commands(ctx)) or "`signote --help` lists them"
            ctx.fail(f"there is no command {args[0]!r}; {advice}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in COMMANDS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(title):
                formatter.write_dl([(f"{name:8}", found.get_short_help_str(100)) for name, found in commands if found])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.watched_by(TerminalWatcher()):
                return super().invoke(ctx)
        except SignoteError as error:
            report(error)
            ctx.exit(COULD_NOT_RUN)
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            # Python flushes standard output once more on its way out, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except OSError as error:
            file = str(error.filename) if error.filename else None
            report(SignoteError(error.strerror or str(error), "check the path, permissions and free space", file))
            ctx.exit(COULD_NOT_RUN)


@click.group("signote", cls=_Commands, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="signote", message="%(prog)s %(version)s")
def group() -> None:
    """Release notes that are checked against your library's real API."""


def main() -> None:
    gc.set_threshold(1_000_000)  # Nearly all that a command makes lives until its end, so collecting often is wasted.
    atexit.register(gc.freeze)  # So is collecting on the way out.
    try:
        group.main(prog_name="signote")
    except Exception:
        # Python's own exit code, 1, would pass for a finding.
        import traceback

        err(traceback.format_exc() + "This is a bug in signote. Please report it with the lines above.")
        sys.exit(COULD_NOT_RUN)

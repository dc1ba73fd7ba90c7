"""`signote snapshot`."""

from pathlib import Path

import click

from signote._internal.cli.options import project_option
from signote._internal.cli.terminal import out
from signote._internal.config.load import load_project
from signote._internal.errors import SignoteError
from signote._internal.operations.snapshot.past_releases import TagsOrIndex, open_past_releases
from signote._internal.operations.snapshot.record import Outcome, choose, record
from signote._internal.progress import warn
from signote._internal.render.plain import printable
from signote._internal.sources.address import OutageError
from signote._internal.suggestions import counted
from signote._internal.versions import require_version

_EXAMPLES = """\b
Examples:
  signote snapshot                           record the missing releases
  signote snapshot --since 2.0               only 2.0 and later
  signote snapshot 1.4.0 1.5.0 --from index  these two, from their wheels
  signote snapshot --refresh                 after an upgrade of signote
"""

since_option = click.option("--since", metavar="VERSION", help="Only this release and later ones.")


@click.command(epilog=_EXAMPLES)
@click.argument("versions", nargs=-1, metavar="[VERSION]...")
@since_option
@click.option(
    "--from",
    "place",
    type=click.Choice(["tags", "index"], case_sensitive=False),
    help="Where the releases are.  [default: tags; index for a history-only project]",
)
@click.option("--refresh", is_flag=True, help="Read recorded releases again, with today's signote and settings.")
@project_option
def command(
    versions: tuple[str, ...], since: str | None, place: TagsOrIndex | None, refresh: bool, project_name: str | None
) -> None:
    """Record past releases from tags or a package index.

    Each gets a folder with its date and a snapshot of its API, marked `complete: false`, so it needs no entries.
    Releases that have a snapshot are left alone, unless you give --refresh.
    """
    project = load_project(Path.cwd(), project_name)
    named, oldest = [require_version(text) for text in versions], require_version(since) if since else None
    if refresh:
        from signote._internal.operations.snapshot.record import refresh as read_again

        if (outcome := read_again(project, named, oldest, place)) == Outcome():
            raise SignoteError(f"{project.name} has no snapshot to refresh", "record releases with `signote snapshot`")
    else:
        past = open_past_releases(project, place)
        if not (chosen := choose(project, past, named, oldest)):
            fix = "check `--since`, and `tag` under [tool.signote]; run `git fetch --tags`; or try `--from index`"
            raise SignoteError(f"found no release of {project.name} to record", fix)
        outcome = record(project, past, chosen)
    _print_outcome(outcome, "Refreshed" if refresh else "Recorded")
    had_outage = any(isinstance(error, OutageError) for error in outcome.skipped.values())
    if had_outage or outcome.skipped.keys() & named or (outcome.skipped and not outcome.written and not outcome.kept):
        raise SystemExit(2)


def _print_outcome(outcome: Outcome, verb: str) -> None:
    for version, error in outcome.skipped.items():
        warn(f"skipped {version}: {error}")
    for release in outcome.written:
        out(printable(f"{verb} {release.name} in {release.folder}"))
    if count := len(outcome.kept):
        out(f"{counted(count, 'release is', 'releases are')} up to date.")

"""`signote init`."""

from collections.abc import Iterator
from pathlib import Path

import click

from signote._internal.cli.snapshot import print_outcome, since_option
from signote._internal.cli.terminal import out
from signote._internal.config.shapes import DISTRIBUTION, IMPORT_NAME
from signote._internal.errors import SignoteError
from signote._internal.operations.init import Adoption, init
from signote._internal.render.plain import printable
from signote._internal.versions import require_version

_EXAMPLES = """\b
Examples:
  signote init                 in your repository
  signote init --since 2.0     leave out the releases before 2.0
  signote init --distribution httpx --since 0.24.0
                               in an empty folder, for a published package
"""


@click.command(epilog=_EXAMPLES)
@since_option
@click.option("--package", metavar="NAME", help="The name that is imported, if signote cannot tell.")
@click.option("--distribution", metavar="NAME", help="Take the releases of this name from the package index.")
def command(since: str | None, package: str | None, distribution: str | None) -> None:
    """Set signote up, and record past releases.

    Finds the package, the tag pattern and the repository's address, and adds to pyproject.toml what differs from the
    defaults. It overwrites nothing, and can be run again.
    """
    for flag, value, shape in (("--package", package, IMPORT_NAME), ("--distribution", distribution, DISTRIBUTION)):
        try:
            if value is not None:
                shape.read(value)
        except SignoteError as error:
            raise SignoteError(f"{flag} {error.message}") from None
    oldest = require_version(since) if since else None
    adoptions = init(Path.cwd(), package=package, distribution=distribution, since=oldest)
    for adoption in adoptions:
        out(printable("\n".join(_findings(adoption))))
        print_outcome(adoption.outcome, "Recorded")
        if adoption.outcome.skipped and adoption.baseline is None and adoption.project.source is None:
            raise SystemExit(2)
        if not adoption.is_cycle_complete:
            out(
                f"The API may have changed since {adoption.baseline}, so the current cycle is marked `complete: false`."
                "\nUntil the next release, or until you delete that line, an API change needs no claim."
            )
        flag = f" --project {adoption.project.name}" if len(adoptions) > 1 else ""
        steps = {f"signote {step}{flag}": purpose for step, purpose in _next_steps(adoption)}
        width = max(map(len, steps))
        out(printable("\nNext:\n" + "".join(f"  {step:{width}}  {purpose}\n" for step, purpose in steps.items())))


def _findings(adoption: Adoption) -> Iterator[str]:
    project = adoption.project
    if project.source is None:
        yield f"Package     {project.package}, from the distribution {project.distribution} on the index"
    else:
        yield f"Package     {project.package}, in {project.source or '.'}/"
        yield f"Tags        {project.tag}"
    if project.repository:
        yield f"Repository  {project.repository}"
    yield f"Changelog   {project.changelog}/"
    if adoption.has_new_settings:
        yield "Added settings to pyproject.toml"


def _next_steps(adoption: Adoption) -> Iterator[tuple[str, str]]:
    if adoption.old_notes:
        yield f"import {adoption.old_notes}", "bring your old notes in"
    if adoption.project.source is None:
        yield "build", "write the site"
    else:
        if adoption.baseline is None:
            yield "release VERSION", "record today's API as the first baseline"
        yield "new", "draft an entry for a change"
        yield "lint", "check a branch; run this in CI too"
    yield "serve", "read the notes in a browser"

"""`signote init`."""

import math
from collections.abc import Iterator
from pathlib import Path

import click

from signote._internal.cli.snapshot import since_option
from signote._internal.cli.terminal import out
from signote._internal.config.shapes import DISTRIBUTION, IMPORT_NAME
from signote._internal.errors import SignoteError
from signote._internal.operations.init import Adoption, init
from signote._internal.progress import warn
from signote._internal.render.plain import printable
from signote._internal.suggestions import some_of
from signote._internal.versions import require_version

_PROPOSAL = """
The code uses `@{0}("...")`, which seems to declare its public names. If the API is what that decorator declares,
add this under [tool.signote], and run `signote snapshot --refresh`:

  export-decorators = ["{0}"]"""
_EXAMPLES = """\b
Examples:
  signote init --minimal       record the latest release, and keep your changelog
  signote init                 record all releases
  signote init --since 2.0     leave out the releases before 2.0
  signote init --distribution httpx --since 0.24.0
                               in an empty folder, for a published package
"""


@click.command(epilog=_EXAMPLES)
@click.option("--minimal", is_flag=True, help="Record only the latest release, and keep the changelog you have.")
@since_option
@click.option("--package", metavar="NAME", help="The name that is imported, if signote cannot tell.")
@click.option("--distribution", metavar="NAME", help="Take the releases of this name from the package index.")
def command(minimal: bool, since: str | None, package: str | None, distribution: str | None) -> None:
    """Set signote up, and record past releases.

    Finds the package, the tag pattern and the repository's address, and adds a setting to pyproject.toml wherever
    the default is wrong. It overwrites nothing, and can be run again.
    """
    for flag, value, shape in (("--package", package, IMPORT_NAME), ("--distribution", distribution, DISTRIBUTION)):
        try:
            if value is not None:
                shape.read(value)
        except SignoteError as error:
            raise SignoteError(f"{flag} {error.message}") from None
    if minimal and since:
        raise SignoteError("`--minimal` records only the latest release", "leave out `--since` or `--minimal`")
    oldest = require_version(since) if since else None
    adoptions = init(Path.cwd(), package=package, distribution=distribution, since=oldest, is_minimal=minimal)
    for adoption in adoptions:
        out(printable("\n".join(_overview(adoption))))
        _print_releases(adoption)
        if adoption.outcome.skipped and adoption.baseline is None and adoption.project.source is None:
            raise SystemExit(2)
        if not adoption.is_cycle_complete:
            out(
                f"The API may have changed since {adoption.baseline}, so the current cycle is marked `complete: false`."
                "\nWhat has changed so far needs no claim. `signote lint` still asks each branch for its own changes."
            )
        if (own := adoption.own_changelog) and (moved := adoption.moved_notes):
            for problem in moved.unplaced:
                warn(f"{problem.file}:{problem.line}: {problem.message}")
            out(printable(f"The unreleased notes of {own.file} are now in {adoption.project.changelog}/unreleased/."))
            if moved.unplaced:
                out(
                    "They are still there too, since not all could be placed. Check the entries, then delete the notes."
                )
        if adoption.export_decorator:
            out(printable(_PROPOSAL.format(adoption.export_decorator)))
        flag = f" --project {adoption.project.name}" if len(adoptions) > 1 else ""
        steps = {f"signote {step}{flag}": purpose for step, purpose in _next_steps(adoption)}
        width = max(map(len, steps))
        out(printable("\nNext:\n" + "".join(f"  {step:{width}}  {purpose}\n" for step, purpose in steps.items())))


def _overview(adoption: Adoption) -> Iterator[str]:
    project = adoption.project
    if project.source is None:
        yield f"Package     {project.package}, from the distribution {project.distribution} on the index"
    else:
        yield f"Package     {project.package}, in {project.source or '.'}/"
        yield f"Tags        {project.tag}"
    if project.repository:
        yield f"Repository  {project.repository}"
    yield f"Changelog   {project.changelog}/"
    if adoption.own_changelog:
        yield f"Notes       {adoption.own_changelog.file}, where later releases go between two markers"
    if project.versioning not in ("semver", "none"):
        yield f"Versions    {project.versioning}, by the calendar"
    if adoption.new_settings:
        yield f"Added settings to pyproject.toml: {', '.join(adoption.new_settings)}"


def _print_releases(adoption: Adoption) -> None:
    """A few lines, however long the history is."""
    outcome = adoption.outcome
    if outcome.skipped:
        (first, error), *others = outcome.skipped.items()
        more = f", and {len(others)} more that cannot be read, up to {others[-1][0]}" if others else ""
        warn(f"skipped {first} ({error.message}){more}; `signote snapshot VERSION` says more")
    if names := [release.name for release in outcome.written]:
        out(
            f"Recorded {names[0]}."
            if len(names) == 1
            else f"Recorded {len(names)} releases, {names[0]} to {names[-1]}."
        )
    if outcome.kept:
        out(f"Recorded already: {some_of([release.name for release in outcome.kept])}.")
    if sizes := adoption.sizes:
        files = "1 file" if len(sizes) == 1 else f"{len(sizes):,} files"
        out(printable(f"Wrote {files} into {adoption.project.changelog}/, {math.ceil(sum(sizes) / 1000):,} kB in all."))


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

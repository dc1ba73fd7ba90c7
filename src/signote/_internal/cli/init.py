"""`signote init`."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from signote._internal.cli.snapshot import since_option
from signote._internal.cli.terminal import out
from signote._internal.config.model import Project
from signote._internal.config.shapes import DISTRIBUTION, IMPORT_NAME
from signote._internal.errors import SignoteError
from signote._internal.operations.init import Adoption, init
from signote._internal.operations.own_packages import Neighbour, unwatched
from signote._internal.progress import warn
from signote._internal.render.plain import printable
from signote._internal.suggestions import counted, some_of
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
@click.option("--package", "packages", metavar="NAME", multiple=True, help="A name that is imported. Can be repeated.")
@click.option("--distribution", metavar="NAME", help="Take the releases of this name from the package index.")
def command(minimal: bool, since: str | None, packages: tuple[str, ...], distribution: str | None) -> None:
    """Set signote up, and record past releases.

    Finds the package, the tag pattern and the repository's address, and adds a setting to pyproject.toml wherever
    the default is wrong. It overwrites nothing, and can be run again.
    """
    named = (("--package", package, IMPORT_NAME) for package in packages)
    for flag, value, shape in (*named, ("--distribution", distribution, DISTRIBUTION)):
        try:
            if value is not None:
                shape.read(value)
        except SignoteError as error:
            raise SignoteError(f"{flag} {error.message}") from None
    if minimal and since:
        raise SignoteError("`--minimal` records only the latest release", "leave out `--since` or `--minimal`")
    oldest = require_version(since) if since else None
    adoptions = init(Path.cwd(), packages=packages, distribution=distribution, since=oldest, is_minimal=minimal)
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
        if adoption is adoptions[-1] and (left := unwatched([one.project for one in adoptions])):
            out(printable("\n".join(_others(left, adoption.project if len(adoptions) == 1 else None))))
        flag = f" --project {adoption.project.name}" if len(adoptions) > 1 else ""
        steps = {f"signote {step}{flag}": purpose for step, purpose in _next_steps(adoption)}
        width = max(map(len, steps))
        out(printable("\nNext:\n" + "".join(f"  {step:{width}}  {purpose}\n" for step, purpose in steps.items())))


def _overview(adoption: Adoption) -> Iterator[str]:
    project = adoption.project
    if project.source is None:
        yield f"Package     {', '.join(project.packages)}, from the distribution {project.distribution} on the index"
    else:
        folders = ", ".join(f"{root or '.'}/" for root in project.sources)
        yield f"Package     {', '.join(project.packages)}, in {folders}"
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


def _others(left: Sequence[Neighbour], project: Project | None) -> Iterator[str]:
    yield "\nThese distributions are also in the repository. They are read only where your API leads into them:\n"
    yield from (f"  {one.name}: {', '.join(one.packages)}, in {one.root or '.'}/" for one in left)
    yield "\nOne that has versions of its own needs a [tool.signote.projects.NAME] table."
    if project:
        names = [*project.packages, *(name for one in left for name in one.packages)]
        yield "To watch those that you release together, list them under [tool.signote]:\n"
        yield f"  package = {json.dumps(names, ensure_ascii=False)}"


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
        files = counted(len(sizes), "file")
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

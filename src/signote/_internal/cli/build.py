"""`signote build`."""

from pathlib import Path

import click

from signote._internal.cli.options import project_option, source_option
from signote._internal.cli.pages import changelog_only_option, checked_histories
from signote._internal.cli.reporting import chosen_projects
from signote._internal.cli.terminal import out
from signote._internal.render.plain import printable_line
from signote._internal.suggestions import some_of

_EXAMPLES = """\b
Examples:
  signote build                        with the project's mkdocs.yml or zensical.toml, or without
  signote build --site-dir public      into another folder
  signote build --builder zensical     needs the `zensical` extra
  signote build --changelog-only       without the project's documentation and its plugins
"""
_KEPT_NAMED = 5


@click.command(epilog=_EXAMPLES)
@click.option("--site-dir", type=click.Path(path_type=Path), metavar="DIR", help="Where to put it.  [default: site]")
@click.option(
    "--builder",
    type=click.Choice(("mkdocs", "zensical"), case_sensitive=False),
    help="The tool that turns the pages into HTML.  [default: mkdocs, unless there is only a zensical.toml]",
)
@click.option(
    "--strict/--no-strict", default=None, help="Stop on the builder's warnings.  [default: on, but off with --project]"
)
@changelog_only_option
@source_option
@project_option
def command(
    site_dir: Path | None,
    builder: str | None,
    strict: bool | None,
    changelog_only: bool,
    source: str | None,
    project_name: str | None,
) -> None:
    """Check the changelog, and build the site."""
    from signote._internal.operations.site.build import build_site
    from signote._internal.operations.site.settings import open_settings

    with open_settings(chosen_projects(project_name), builder, changelog_only=changelog_only) as settings:
        histories = checked_histories(project_name or settings.option("project"), source or settings.option("source"))
        # The documentation may link to the projects that are left out.
        is_strict = project_name is None if strict is None else strict
        site = build_site(histories, settings, site_dir, strict=is_strict)
    out(printable_line(f"Built the site in {site.folder}"))
    if site.kept:
        out(printable_line(f"Kept what no build is known to have written: {some_of(site.kept, _KEPT_NAMED, ', ')}"))

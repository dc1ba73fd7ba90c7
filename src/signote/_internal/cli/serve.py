"""`signote serve`."""

import click

from signote._internal.cli.options import project_option, source_option
from signote._internal.cli.pages import changelog_only_option, checked_histories
from signote._internal.cli.reporting import chosen_projects
from signote._internal.cli.terminal import err
from signote._internal.render.plain import printable

_EXAMPLES = """\b
Examples:
  signote serve
  signote serve --dev-addr localhost:9000
"""


@click.command(epilog=_EXAMPLES)
@click.option("-a", "--dev-addr", "address", metavar="HOST:PORT", help="Where to listen.  [default: 127.0.0.1:8000]")
@changelog_only_option
@source_option
@project_option
def command(address: str | None, changelog_only: bool, source: str | None, project_name: str | None) -> None:
    """Preview the site, and rebuild it when an entry changes."""
    from signote._internal.operations.site.mkdocs import serve_with_mkdocs
    from signote._internal.operations.site.settings import has_only_zensical_toml, open_settings

    projects = chosen_projects(project_name)
    if not changelog_only and has_only_zensical_toml(projects[0].root):
        err("The preview shows the changelog alone, since it runs MkDocs, which cannot read zensical.toml.")
        changelog_only = True
    with open_settings(projects, changelog_only=changelog_only) as settings:
        checked_histories(project_name or settings.option("project"), source or settings.option("source"))
        serve_with_mkdocs(
            settings, lambda line: err(printable(line)), address=address, project=project_name, source=source
        )

"""`signote pages`."""

from dataclasses import replace
from pathlib import Path

import click

from signote._internal.cli.options import project_option, source_option
from signote._internal.cli.reporting import chosen_projects, finish
from signote._internal.cli.terminal import err, out
from signote._internal.history.model import History
from signote._internal.operations.check import check
from signote._internal.render.plain import printable_line

_EXAMPLES = """\b
Examples:
  signote pages docs/changelog     then build with Zensical, or with MkDocs and no plugin
"""

changelog_only_option = click.option(
    "--changelog-only", is_flag=True, help="Ignore the project's own documentation and its settings."
)


@click.command(epilog=_EXAMPLES)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--directory-urls/--no-directory-urls",
    default=None,
    help="Link to folders, or to their index.html.  [default: as mkdocs.yml or zensical.toml says]",
)
@source_option
@project_option
def command(folder: Path, directory_urls: bool | None, source: str | None, project_name: str | None) -> None:
    """Write the site's pages into a folder of your documentation.

    Pages of an earlier run are replaced or removed. No other file is touched.
    """
    from signote._internal.operations.site.pages import make_pages, write_pages
    from signote._internal.operations.site.settings import host_of

    histories = checked_histories(project_name, source)
    host = host_of(histories[0].project.root, folder)
    pages = make_pages(histories, host if directory_urls is None else replace(host, directory_urls=directory_urls))
    files = {path.removeprefix(pages.prefix): text for path, text in pages.files.items()}
    write_pages(files, folder)
    out(printable_line(f"Wrote {sum(path.endswith('.md') for path in files)} pages to {folder}"))


def checked_histories(project_name: str | None, source: str | None) -> list[History]:
    """Nothing false is published: on errors this prints the findings and exits."""
    from signote._internal.operations.site.publishing import for_readers

    reports = [check(project, source=source) for project in chosen_projects(project_name, source)]
    if any(report.has_errors for report in reports):
        finish(reports, "text", strict=False)
    return [for_readers(report.history, err) for report in reports]

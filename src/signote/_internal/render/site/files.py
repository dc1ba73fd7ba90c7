"""The site as files: Markdown pages, and the data, styles and scripts that go with them.

No page needs a plugin, a Markdown extension or a line in mkdocs.yml, so any builder makes the same site of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from urllib.parse import quote

from signote._internal.history.model import History
from signote._internal.render.export.data import format_json
from signote._internal.render.site.context import Documentation, Site
from signote._internal.render.site.overview import atom_feed, overview_page, projects_page
from signote._internal.render.site.release import changes_by_name, release_page
from signote._internal.render.site.symbols import deprecations_page, symbol_files
from signote._internal.render.site.templating import compact_json
from signote._internal.render.site.upgrade import upgrade_files


def render_site(
    histories: Sequence[History],
    *,
    has_folders: bool = False,
    url: str | None = None,
    is_alone: bool = False,
    documentation: Documentation | None = None,
) -> dict[str, str]:
    """Each file's text by its path. `has_folders` gives each project a folder, as several of them need.

    `url` is where the files will be published, with a final slash. `is_alone` says that the site has no other pages.
    """
    has_folders = has_folders or len(histories) > 1
    options = {"is_alone": is_alone, "has_folder": has_folders, "documentation": documentation or Documentation()}
    sites = [Site.of(history, **options) for history in histories]
    if not has_folders:
        return dict(_project_files(sites[0], url))
    pages = {"index.md": projects_page([replace(site, root=f"{quote(site.project.name)}/") for site in sites])}
    for site in sites:
        name = site.project.name
        pages.update((f"{name}/{path}", text) for path, text in _project_files(site, url and f"{url}{quote(name)}/"))
    return pages


def _project_files(site: Site, url: str | None) -> Iterator[tuple[str, str]]:
    history, newest_first = site.history, site.releases[::-1]
    yield "index.md", overview_page(replace(site, root="./"))
    for release in (history.unreleased, *history.releases):
        yield f"{release.name}/index.md", release_page(site, release)
    yield "latest/index.md", release_page(site, site.latest or history.unreleased, is_copy=True)
    yield from upgrade_files(site)
    yield from symbol_files(site)
    yield "deprecations/index.md", deprecations_page(site)
    yield "feed.xml", atom_feed(replace(site, root=url or "./"))
    yield "changes.json", format_json(history.project, newest_first)
    yield "data/releases.json", compact_json([release.name for release in newest_first])
    yield "data/search.json", compact_json(changes_by_name(site))
    yield "assets/signote.css", "\n".join(text for _, text in _bundled("styles", ".css"))
    yield from ((f"assets/{name}", text) for name, text in _bundled("scripts", ".js"))


def _bundled(folder: str, suffix: str) -> list[tuple[str, str]]:
    found = (file for file in (files(__package__) / folder).iterdir() if file.name.endswith(suffix))
    return sorted((file.name, file.read_text(encoding="utf-8")) for file in found)

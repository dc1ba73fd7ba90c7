"""The site as files: Markdown pages, and the data, styles and scripts that go with them.

No page needs a plugin, a Markdown extension or a line in mkdocs.yml, so any builder makes the same site of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files
from urllib.parse import quote

from signote._internal.history.model import CheckedRelease, History
from signote._internal.python.outline.workers import beside
from signote._internal.render.export.data import format_json
from signote._internal.render.site.context import Documentation, Site
from signote._internal.render.site.overview import atom_feed, overview_page, projects_page
from signote._internal.render.site.release import Section, release_page, release_sections, search_results
from signote._internal.render.site.symbols import deprecations_page, symbol_files
from signote._internal.render.site.templating import compact_json
from signote._internal.render.site.upgrade import guide_data, upgrade_page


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
    pages, search = dict(_scripts("names.js", "page.js", "search.js")), []
    if has_folders:
        pages["index.md"] = projects_page([replace(site, root=f"{quote(site.project.name)}/") for site in sites])
    for site in sites:
        project, folder = site.project, f"{site.project.name}/" if has_folders else ""
        with beside(partial(_data_files, site)) as data_files:
            sections = {it: release_sections(site, it) for it in (site.history.unreleased, *site.history.releases)}
            own = dict(_project_files(site, sections, url and url + quote(folder))) | data_files()
        pages.update((folder + path, text) for path, text in own.items())
        names = {"package": project.package, "alias": project.alias or project.package}
        address = {"folder": quote(folder), "file": site.documentation.index}
        search.append({**address, **names, "names": search_results(site, sections)})
    return pages | {"data/search.json": compact_json(search)}


def _project_files(
    site: Site, sections: Mapping[CheckedRelease, list[Section]], url: str | None
) -> Iterator[tuple[str, str]]:
    latest = site.latest or site.history.unreleased
    yield "index.md", overview_page(replace(site, root="./"))
    yield from ((f"{it.name}/index.md", release_page(site, it, parts)) for it, parts in sections.items())
    yield "latest/index.md", release_page(site, latest, sections[latest], is_copy=True)
    yield "upgrade/index.md", upgrade_page(site)
    yield from symbol_files(site)
    yield "deprecations/index.md", deprecations_page(site)
    yield "feed.xml", atom_feed(replace(site, root=url or "./"))
    yield "assets/signote.css", "\n".join(text for _, text in _bundled("styles", ".css"))
    yield from _scripts()


def _data_files(site: Site) -> dict[str, str]:
    """These take about as long as all the others, since the guide compares each pair of a symbol's states."""
    newest_first = site.releases[::-1]
    return {
        "changes.json": format_json(site.project, newest_first),
        "data/releases.json": compact_json([release.name for release in newest_first]),
        "data/upgrade.json": guide_data(site),
    }


def _scripts(*chosen: str) -> Iterator[tuple[str, str]]:
    return ((f"assets/{name}", text) for name, text in _bundled("scripts", ".js") if name in chosen or not chosen)


def _bundled(folder: str, suffix: str) -> list[tuple[str, str]]:
    found = (file for file in (files(__package__) / folder).iterdir() if file.name.endswith(suffix))
    return sorted((file.name, file.read_text(encoding="utf-8")) for file in found)

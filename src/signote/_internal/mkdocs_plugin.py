"""`plugins: [signote]` adds the changelog's pages to an MkDocs site."""

import copy
import html
import posixpath
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from signote._internal.config.load import load_projects
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.files import write_atomically
from signote._internal.history.model import History
from signote._internal.operations.site import navigation
from signote._internal.operations.site.pages import DEFAULT_FOLDER, Host, Pages, make_pages
from signote._internal.operations.site.publishing import checked_for_readers
from signote._internal.operations.site.settings import PLUGIN
from signote._internal.render.plain import printable

_BLOCK = re.compile(r'^<div class="sn[ "].*', re.MULTILINE)
_STAND_IN = '<div class="signote-block"></div>'
_ID = re.compile(r' id="([^"]+)"')
_LABEL_TARGET = re.compile(r'<a id="([^"]+)"></a> *<h\d [^>]*?id="([^"]+)"|<h\d id="([^"]+@[^"]+)"')
_UNSEARCHED = re.compile(
    r"<(?:(figure|footer|small)\b[^>]* data-search-exclude>.*?</\1|/?(?:a|b|div|i|span|wbr)\b[^>]*)>"
)
"""What leaves no trace in Material's index: excluded elements that hold none of their own kind, and tags for layout."""
_log = get_plugin_logger(PLUGIN)


class Options(base.Config):  # type: ignore[no-untyped-call]
    dir = config_options.Type(str, default=DEFAULT_FOLDER)
    root = config_options.Type(str, default=".")
    project = config_options.Optional(config_options.Type(str))
    source = config_options.Optional(config_options.Type(str))


class SignotePlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    checked: Sequence[History] = ()
    """Set by `signote build`, which has run the check already."""

    _pages: Pages
    _sources: tempfile.TemporaryDirectory[str]
    """Holds the files, since other plugins expect to find each page on disk."""
    _named_in_nav: set[Any]
    _blocks: list[str]
    """Those of the page that is being converted."""

    def _add_pages(self, files: Files, /, *, config: MkDocsConfig) -> None:
        try:
            histories = self.checked or checked_for_readers(self._projects(config), self.config.source, _log.info)
            docs_dir, has_autorefs = Path(config.docs_dir), "autorefs" in config.plugins
            host = Host(docs_dir, self.config.dir, config.site_url, config.use_directory_urls, has_autorefs)
            pages = make_pages(histories, host)
            superseded = pages.superseded_in(docs_dir)
            self._pages, self._sources = pages, tempfile.TemporaryDirectory(prefix="signote-")
            for path, text in pages.files.items():
                write_atomically(Path(self._sources.name, path), text)
        except SignoteError as error:
            raise PluginError(printable(str(error))) from None
        for file in [file for file in files if file.src_uri in superseded]:
            files.remove(file)
        for path in pages.overviews:
            files.append(self._file(path, config, InclusionLevel.INCLUDED))
        for path in pages.inner_pages:
            files.append(self._file(path, config, InclusionLevel.NOT_IN_NAV))
        # The script is for Material's search box. A browser runs no module from disk.
        if config.theme.name == "material" and "material/offline" not in config.plugins:
            script = config_options.ExtraScriptValue(f"{quote(pages.prefix)}assets/search.js")
            script.type = "module"
            config.extra_javascript.append(script)
        self._named_in_nav = set(navigation.targets(config.nav))

    @event_priority(-99)
    def _offer_for_translation(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """mkdocs-static-i18n runs next. It drops each page from outside `docs_dir`, and makes the others anew."""
        if "i18n" in config.plugins:
            for page in self._among(files):
                page.abs_src_path = str(Path(config.docs_dir, page.src_uri))

    @event_priority(-101)
    def _finish_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Runs after the plugins that move pages or write the `nav`."""
        pages = self._pages
        for page in self._among(files):
            page.abs_src_path, page.generated_by = str(Path(self._sources.name, page.src_uri)), PLUGIN
            if config.nav is not None:
                page.inclusion = InclusionLevel.NOT_IN_NAV
        if overview := files.src_uris.get(pages.overviews[0]):
            # The pages look for these beside themselves, so each language needs them.
            for path in (path for path in pages.files if not path.endswith(".md")):
                file = self._file(path, config, InclusionLevel.INCLUDED)
                file.dest_uri = posixpath.join(posixpath.dirname(overview.dest_uri), path.removeprefix(pages.prefix))
                files.append(file)
        if config.nav is not None:
            # The wildcards of literate-nav take in every release, whatever its `inclusion`.
            unasked = set(pages.inner_pages) - self._named_in_nav - set(navigation.titled_targets(config.nav))
            config.nav = navigation.without(config.nav, pages.left_out | unasked)

    on_files = CombinedEvent(_add_pages, _offer_for_translation, _finish_files)

    @event_priority(-101)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """Adds a last item if the navigation, whichever plugin made it, does not lead to the pages."""
        overview = files.src_uris.get(self._pages.overviews[0])
        if not overview or not overview.page or self._is_linked(nav.items):
            return
        page = overview.page
        page.title, page.parent, page.next_page = navigation.TITLE, None, None
        others = [other for other in nav.pages if other is not page]
        page.previous_page = others[-1] if others else None
        if page.previous_page:
            page.previous_page.next_page = page
        nav.items.append(page)
        nav.pages = [*others, page]

    @event_priority(-100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Keeps the blocks of HTML from Markdown, which would take longer to leave them alone than all else takes."""
        if page.file.src_uri not in self._pages.files:
            return markdown
        self._blocks = _BLOCK.findall(markdown)
        return _BLOCK.sub(_STAND_IN, markdown)

    @event_priority(100)
    def on_page_content(self, content: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if page.file.src_uri not in self._pages.files:
            return content
        blocks = iter(self._blocks)
        content = re.sub(_STAND_IN, lambda _: next(blocks), content)
        page.present_anchor_ids = {*(page.present_anchor_ids or ()), *map(html.unescape, _ID.findall(content))}
        # Unlike Zensical's, this autorefs does not look in HTML for the anchors that the labels lead to.
        autorefs: Any = config.plugins.get("autorefs")
        for name, anchor, own in _LABEL_TARGET.findall(content) if autorefs else ():
            autorefs.register_anchor(page, html.unescape(name or own), html.unescape(anchor or own))
        return content

    @event_priority(1)
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        """Material's search runs next, and parses tag by tag. It gets a copy of the page with a fifth of the tags."""
        search = config.plugins.get("material/search")
        if search and page.file.src_uri in self._pages.files:
            brief = copy.copy(page)
            brief.content = _BLOCK.sub(lambda block: _UNSEARCHED.sub("", block[0]), page.content or "")
            search.on_page_context(context, page=brief, config=config, nav=nav)
            page.meta = {**page.meta, "search": {"exclude": True}}

    @event_priority(-99)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._sources.cleanup()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> LiveReloadServer:
        for project in self._projects(config):
            tops = (f"{root or '.'}/{name.partition('.')[0]}" for root in project.sources for name in project.packages)
            code = [top + end for top in tops for end in ("", ".py", ".pyi")]
            for name in (PYPROJECT, project.changelog, *code):
                if (project.root / name).exists():
                    server.watch(str(project.root / name))
        return server

    def _is_linked(self, items: Iterable[StructureItem]) -> bool:
        return any(
            (isinstance(item, Page) and item.file.src_uri in self._pages.files)
            or (isinstance(item, Section) and self._is_linked(item.children))
            for item in items
        )

    def _file(self, path: str, config: MkDocsConfig, inclusion: InclusionLevel) -> File:
        return File.generated(config, path, abs_src_path=str(Path(self._sources.name, path)), inclusion=inclusion)

    def _among(self, files: Files) -> list[File]:
        return [file for file in files if file.is_documentation_page() and file.src_uri in self._pages.files]

    def _projects(self, config: MkDocsConfig) -> tuple[Project, ...]:
        return load_projects(Path(config.config_file_path).parent / self.config.root, self.config.project)

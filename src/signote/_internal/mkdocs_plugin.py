"""`plugins: [signote]` adds the changelog's pages to an MkDocs site."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel

from signote._internal.config.load import load_projects
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.operations.check import check
from signote._internal.operations.site.content import DEFAULT_FOLDER, make_content
from signote._internal.render.plain import printable
from signote._internal.render.reports.text import format_text


class Options(base.Config):  # type: ignore[no-untyped-call]
    dir = config_options.Type(str, default=DEFAULT_FOLDER)
    root = config_options.Type(str, default=".")
    project = config_options.Optional(config_options.Type(str))
    source = config_options.Optional(config_options.Type(str))


class SignotePlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    checked: Sequence[History] = ()
    """Set by `signote build`, which has run the check already."""

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        try:
            content = make_content(self.checked or self._check(config), self.config.dir, config.site_url)
            superseded = content.superseded_in(Path(config.docs_dir))
        except SignoteError as error:
            raise PluginError(printable(str(error))) from None
        for file in [file for file in files if file.src_uri in superseded]:
            files.remove(file)
        for path, text in content.files.items():
            is_listed = config.nav is None and path in content.overviews
            inclusion = InclusionLevel.INCLUDED if is_listed else InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, path, content=text, inclusion=inclusion))
        if config.nav is not None:
            config.nav = content.linked_from(config.nav)
        return files

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> LiveReloadServer:
        for project in self._projects(config):
            top = f"{project.source or '.'}/{project.package.partition('.')[0]}"
            code = () if project.source is None else (top, f"{top}.py", f"{top}.pyi")
            for name in (PYPROJECT, project.changelog, *code):
                if (project.root / name).exists():
                    server.watch(str(project.root / name))
        return server

    def _projects(self, config: MkDocsConfig) -> tuple[Project, ...]:
        return load_projects(Path(config.config_file_path).parent / self.config.root, self.config.project)

    def _check(self, config: MkDocsConfig) -> list[History]:
        reports = [check(project, source=self.config.source) for project in self._projects(config)]
        if any(report.has_errors for report in reports):
            raise PluginError(f"the changelog does not pass `signote check`:\n{format_text(reports)}")
        return [report.history for report in reports]

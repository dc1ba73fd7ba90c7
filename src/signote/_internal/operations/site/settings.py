"""The mkdocs.yml to build with: the project's own, or else signote's."""

import html
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.operations.site.content import DEFAULT_FOLDER
from signote._internal.render.plain import printable_line

PLUGIN = "signote"


@dataclass(frozen=True)
class MkDocsSettings:
    file: Path
    values: Mapping[str, Any]

    @property
    def docs_dir(self) -> Path:
        return self.file.parent / str(self.values.get("docs_dir") or "docs")

    @property
    def site_dir(self) -> str:
        return str(self.values.get("site_dir") or "site")

    @property
    def folder(self) -> str:
        """Where the changelog's pages go in the site."""
        return str(self._options.get("dir", DEFAULT_FOLDER))

    def option(self, name: str) -> str | None:
        value = self._options.get(name)
        return None if value is None else str(value)

    def plugins_with(self, **options: str | None) -> list[dict[str, Any]]:
        """The `plugins` setting with signote's in it, whether or not the file lists it."""
        given = {name: value for name, value in options.items() if value is not None}
        others = ({name: value} for name, value in self._plugins if name != PLUGIN)
        return _Reusable([*others, {PLUGIN: {**self._options, **given}}])

    @property
    def _options(self) -> Mapping[str, Any]:
        options = dict(self._plugins).get(PLUGIN)
        return options if isinstance(options, dict) else {}

    @property
    def _plugins(self) -> list[tuple[str, Any]]:
        plugins = self.values.get("plugins")
        listed = ["search"] if plugins is None else plugins if isinstance(plugins, list) else [plugins]
        pairs = (pair for item in listed for pair in (item.items() if isinstance(item, dict) else [(item, None)]))
        return [(str(name), options or {}) for name, options in pairs]


class _Reusable(list[dict[str, Any]]):
    """MkDocs empties the items as it reads them, and its server reads them again for each build."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(deepcopy(self[:]))


@contextmanager
def open_settings(projects: Sequence[Project]) -> Iterator[MkDocsSettings]:
    # Material otherwise prints a notice about MkDocs 2, which signote does not allow to be installed anyway.
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    root = projects[0].root
    for name in ("mkdocs.yml", "mkdocs.yaml"):
        if (root / name).is_file():
            yield _read(root / name)
            return
    values = yaml.safe_load((files(__package__) / "mkdocs.yml").read_text(encoding="utf-8"))
    # The theme puts the name into the page as it is.
    values["site_name"] = html.escape(printable_line(", ".join(project.title for project in projects)))
    values["plugins"].append({PLUGIN: {"dir": ".", "root": str(root)}})
    with tempfile.TemporaryDirectory(prefix="signote-") as folder:
        Path(folder, "docs").mkdir()
        Path(folder, "mkdocs.yml").write_text(yaml.safe_dump(values), encoding="utf-8")
        yield MkDocsSettings(Path(folder, "mkdocs.yml"), values)


def _read(file: Path) -> MkDocsSettings:
    try:
        with file.open("rb") as stream:
            values = yaml_load(stream, get_yaml_loader(config=MkDocsConfig(config_file_path=str(file))))
    except (MkDocsException, TypeError) as error:
        raise SignoteError(str(error), "correct the file", file.name) from None
    if not isinstance(values, dict):
        raise SignoteError("the file holds no settings", "start it with `site_name: NAME`", file.name)
    return MkDocsSettings(file, values)

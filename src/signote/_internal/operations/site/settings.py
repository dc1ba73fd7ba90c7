"""The settings to build with: the project's mkdocs.yml or zensical.toml, or else signote's own."""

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

import tomli
import tomlkit
import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from signote._internal import progress
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode, is_inside
from signote._internal.operations.site.pages import DEFAULT_FOLDER, Host
from signote._internal.render.plain import printable_line

PLUGIN = "signote"
ZENSICAL_TOML = "zensical.toml"
CHANGELOG_ONLY = "pass `--changelog-only` to leave out the project's documentation"
_MKDOCS_FILES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")
"""ProperDocs is a fork of MkDocs, with the same settings."""
_FILES = {"mkdocs": _MKDOCS_FILES, "zensical": (ZENSICAL_TOML, *_MKDOCS_FILES)}
"""What each builder reads, in the order in which it looks."""


@dataclass(frozen=True)
class SiteSettings:
    file: Path
    values: Mapping[str, Any]
    builder: str

    @property
    def docs_dir(self) -> Path:
        return self.file.parent / str(self.values.get("docs_dir") or "docs")

    @property
    def site_dir(self) -> str:
        return str(self.values.get("site_dir") or "site")

    @property
    def host(self) -> Host:
        return Host(
            self.docs_dir,
            str(self._options.get("dir", DEFAULT_FOLDER)),
            self.values.get("site_url"),
            self.values.get("use_directory_urls") is not False and self.plugin("offline") is None,
            any(self.plugin(name) is not None for name in ("autorefs", "mkdocstrings")),
        )

    def plugin(self, name: str) -> Mapping[str, Any] | None:
        """The options of another plugin, or None if that is not in use."""
        found = (options for listed, options in self.plugins if listed.removeprefix("material/") == name)
        return next((options for options in found if isinstance(options, dict) and options.get("enabled", True)), None)

    def option(self, name: str) -> str | None:
        value = self._options.get(name)
        return None if value is None else str(value)

    def plugins_with(self, **options: str | None) -> list[dict[str, Any]]:
        """The `plugins` setting with signote's in it, whether the file lists it, disables it or neither."""
        given = {name: value for name, value in options.items() if value is not None}
        others = ({name: value} for name, value in self.plugins if name != PLUGIN)
        return _Reusable([*others, {PLUGIN: {**self._options, **given, "enabled": True}}])

    @property
    def _options(self) -> Mapping[str, Any]:
        options = dict(self.plugins).get(PLUGIN)
        return options if isinstance(options, dict) else {}

    @property
    def plugins(self) -> list[tuple[str, Any]]:
        plugins = self.values.get("plugins")
        listed = ["search"] if plugins is None else plugins if isinstance(plugins, list) else [plugins]
        pairs = (pair for item in listed for pair in (item.items() if isinstance(item, dict) else [(item, None)]))
        return [(str(name), options or {}) for name, options in pairs]


class _Reusable(list[dict[str, Any]]):
    """MkDocs empties the items as it reads them, and its server reads them again for each build."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(deepcopy(self[:]))


class _InertLoader(yaml.SafeLoader):
    """Leaves a tag such as `!!python/name:` as a node, where MkDocs would import what it names."""


class _InertDumper(yaml.SafeDumper):
    """Writes such a node back as it was."""


_InertLoader.add_multi_constructor("", lambda _loader, _tag, node: node)
_InertDumper.add_multi_representer(yaml.Node, lambda _dumper, node: node)


def format_settings(values: Mapping[str, Any], like: Path) -> str:
    """Settings that were read for Zensical, in the format of the file that they came from."""
    if like.name == ZENSICAL_TOML:
        return tomlkit.dumps({"project": values})
    return yaml.dump(values, Dumper=_InertDumper, sort_keys=False)


def _find(root: Path, builder: str) -> Path | None:
    return next((root / name for name in _FILES[builder] if (root / name).is_file()), None)


def has_only_zensical_toml(root: Path) -> bool:
    return (root / ZENSICAL_TOML).is_file() and _find(root, "mkdocs") is None


def host_of(root: Path, folder: Path) -> Host:
    """For pages that are written to a folder, to suit each builder that the project has settings for. Runs no code."""
    try:
        hosts = [_read(file, "zensical").host for builder in _FILES if (file := _find(root, builder))]
    except SignoteError as error:
        progress.warn(f"{error.location} cannot be read, so the pages link to folders: {error.message}")
        return Host()
    docs_dir = next((it.docs_dir.resolve() for it in hosts if it.docs_dir and is_inside(folder, it.docs_dir)), None)
    inside = "/".join(folder.resolve().relative_to(docs_dir).parts) if docs_dir else None
    return Host(docs_dir, inside, None, all(it.directory_urls for it in hosts), any(it.has_autorefs for it in hosts))


@contextmanager
def open_settings(
    projects: Sequence[Project], builder: str | None = None, *, changelog_only: bool = False
) -> Iterator[SiteSettings]:
    """Without a `builder`, it is the one that the project has settings for."""
    # Material otherwise prints a notice about MkDocs 2, which signote does not allow to be installed anyway.
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    root = projects[0].root
    is_for_zensical = has_only_zensical_toml(root)
    builder = builder or ("zensical" if is_for_zensical and not changelog_only else "mkdocs")
    if not changelog_only:
        if file := _find(root, builder):
            yield _read(file, builder)
            return
        if is_for_zensical:
            raise SignoteError(
                "MkDocs cannot read this file", f"build with Zensical, or {CHANGELOG_ONLY}", ZENSICAL_TOML
            )
    values = yaml.safe_load((files(__package__) / "mkdocs.yml").read_text(encoding="utf-8"))
    # The theme puts the name into the page as it is.
    values["site_name"] = html.escape(printable_line(", ".join(project.title for project in projects)))
    values["plugins"].append({PLUGIN: {"dir": ".", "root": str(root)}})
    with tempfile.TemporaryDirectory(prefix="signote-") as folder:
        Path(folder, "docs").mkdir()
        Path(folder, "mkdocs.yml").write_text(yaml.safe_dump(values), encoding="utf-8")
        yield SiteSettings(Path(folder, "mkdocs.yml"), values, builder)


def _read(file: Path, builder: str) -> SiteSettings:
    try:
        values = _read_toml(file) if file.name == ZENSICAL_TOML else _read_yaml(file, builder)
    except (MkDocsException, TypeError, tomli.TOMLDecodeError) as error:
        raise SignoteError(str(error), f"correct the file, or {CHANGELOG_ONLY}", file.name) from None
    if not isinstance(values, dict):
        raise SignoteError("the file holds no settings", "start it with `site_name`", file.name)
    return SiteSettings(file, values, builder)


def _read_toml(file: Path) -> object:
    values = tomli.loads(decode(file.read_bytes(), file.name))
    return values.get("project", values)


def _read_yaml(file: Path, builder: str) -> object:
    """MkDocs is handed the plugins' options, which may be Python objects. Zensical reads them itself."""
    config = MkDocsConfig(config_file_path=str(file))
    loader = get_yaml_loader(config=config) if builder == "mkdocs" else get_yaml_loader(_InertLoader)
    with file.open("rb") as stream:
        return yaml_load(stream, loader)

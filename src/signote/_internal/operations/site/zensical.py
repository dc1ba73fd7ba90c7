"""Runs Zensical, which cannot load signote's plugin, on a copy of the documentation that holds the pages as files."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from signote._internal.errors import SignoteError
from signote._internal.files import checkout_root, write_atomically
from signote._internal.history.model import History
from signote._internal.operations.site.folder import MANIFEST, workspace
from signote._internal.operations.site.navigation import linked, write_nav_files
from signote._internal.operations.site.pages import Pages, make_pages
from signote._internal.operations.site.settings import CHANGELOG_ONLY, SiteSettings, format_settings
from signote._internal.sources.git import Repository

_STAGE = ".signote-zensical"
_GIT_PLUGINS = ("git-authors", "git-revision-date-localized")
_EDIT_URIS = {"github.com": "edit/master", "gitlab.com": "edit/master", "bitbucket.org": "src/default"}
"""Zensical's defaults, to which it adds `docs_dir`."""


def build_with_zensical(histories: Sequence[History], settings: SiteSettings, site_dir: Path, strict: bool) -> None:
    if find_spec("zensical") is None:
        raise SignoteError("Zensical is not installed", "install signote with its `zensical` extra")
    if not settings.docs_dir.is_dir():
        raise SignoteError(
            f"there is no folder {settings.docs_dir}", "create it, or set `docs_dir`", settings.file.name
        )
    pages = make_pages(histories, settings.host)
    superseded = pages.superseded_in(settings.docs_dir)
    uses_git = any(settings.plugin(name) is not None for name in _GIT_PLUGINS)
    repository = Repository.find(settings.docs_dir) if uses_git else None
    # Zensical wants both folders below its settings, which have to stay where their relative paths lead.
    home = settings.file.parent
    with workspace(home / _STAGE) as stage:
        tree = stage / "tree"
        docs = _copy_docs(settings, tree, repository.root if repository else checkout_root(home) or home)
        for path in superseded:
            (docs / path).unlink(missing_ok=True)
        for path, text in pages.files.items():
            write_atomically(docs / path, text)
        write_nav_files(settings, pages, docs)
        folders = {"docs_dir": docs.relative_to(home).as_posix(), "site_dir": f"{_STAGE}/site"}
        file = home / f"{_STAGE}{settings.file.suffix}"
        try:
            write_atomically(file, format_settings(_with_pages(settings, pages) | folders, like=settings.file))
            _run(file, strict, _as_working_tree(tree, repository) if repository else {})
        finally:
            file.unlink(missing_ok=True)
        shutil.move(stage / "site", site_dir)


def _copy_docs(settings: SiteSettings, tree: Path, top: Path) -> Path:
    """Copies the documentation to its place in `tree`, which stands for `top`. Links lead to the files around it."""
    source = settings.docs_dir.resolve()
    top = Path(os.path.commonpath([source, top.resolve()]))
    output = (settings.file.parent / settings.site_dir).resolve()

    def is_left_out(path: Path) -> bool:
        is_site = path == output or (path / MANIFEST).is_file()
        return is_site or path.name.startswith(_STAGE) or (path.name.startswith(".") and path.is_dir())

    docs = tree / source.relative_to(top)
    shutil.copytree(source, docs, ignore=lambda folder, names: [it for it in names if is_left_out(Path(folder, it))])
    for folder in (source, *source.parents):
        for path in folder.iterdir() if folder.is_relative_to(top) else ():
            if path.name not in (_STAGE, ".git", ".mailmap") and (folder != source or path.name.startswith(".")):
                with suppress(OSError):  # It is there already, or Windows allows no links.
                    (tree / path.relative_to(top)).symlink_to(path)
    return docs


def _with_pages(settings: SiteSettings, pages: Pages) -> dict[str, Any]:
    """The project's settings, as they have to be for the copy."""
    values = dict(settings.values)
    hidden = (f"/{path}" for path in pages.inner_pages)
    values["not_in_nav"] = "\n".join([str(values.get("not_in_nav") or ""), *hidden])
    if isinstance(values.get("nav"), list):
        values["nav"] = linked(values["nav"], pages)
    edit_uri = _EDIT_URIS.get(urlsplit(str(values.get("repo_url"))).netloc.lower())
    if edit_uri and values.get("edit_uri") is None:
        values["edit_uri"] = f"{edit_uri}/{Path(values.get('docs_dir') or 'docs').as_posix()}"
    if "plugins" in values:
        values["plugins"] = [{name: _sparing_pages(name, options, pages)} for name, options in settings.plugins]
    return values


def _sparing_pages(plugin: str, options: Any, pages: Pages) -> Any:
    """The options of a plugin. Those that ask git would warn that the changelog's pages have no history."""
    if plugin not in _GIT_PLUGINS or not isinstance(options, dict):
        return options
    return {**options, "exclude": [*(options.get("exclude") or ()), f"{pages.prefix}*"]}


def _as_working_tree(tree: Path, repository: Repository) -> dict[str, str]:
    """The variables with which git finds the dates and authors of the copied files."""
    with suppress(FileNotFoundError):
        shutil.copy(repository.root / ".mailmap", tree)
    return {"GIT_DIR": repository.run("rev-parse", "--absolute-git-dir"), "GIT_WORK_TREE": str(tree)}


def _run(file: Path, strict: bool, variables: Mapping[str, str]) -> None:
    # Without -P, a folder of the project that is named like a library would be imported in its place.
    command = [sys.executable, "-P", "-m", "zensical", "build", "--config-file", str(file)]
    if strict:
        command.append("--strict")
    done = subprocess.run(
        command,
        cwd=file.parent,
        env={**os.environ, **variables},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        output = re.sub(r"\x1b\[[\d;]*m", "", done.stdout + done.stderr).partition("Traceback (most recent call last)")
        said = "\n".join([output[0].strip(), *output[2].strip().splitlines()[-1:]]).strip()
        fix = "correct what it reports" + (", pass `--no-strict`" if strict else "") + f", or {CHANGELOG_ONLY}"
        raise SignoteError(f"Zensical stopped:\n{said}", fix)

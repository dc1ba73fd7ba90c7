"""Builds the site beside the old one, and replaces that only once the new one is whole."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mkdocs.utils import clean_directory

from signote._internal import progress
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.operations.site.mkdocs import build_with_mkdocs
from signote._internal.operations.site.settings import MkDocsSettings
from signote._internal.operations.site.zensical import build_with_zensical

BUILDERS = {"mkdocs": build_with_mkdocs, "zensical": build_with_zensical}
_MARK = "sitemap.xml"
"""Both builders write one, whatever the theme."""


def build_site(
    histories: Sequence[History], settings: MkDocsSettings, site_dir: Path | None, *, builder: str, strict: bool
) -> Path:
    """Returns the folder that the site is in."""
    root = histories[0].project.root
    site_dir = (site_dir or root / settings.site_dir).resolve()
    _refuse_to_erase(site_dir, root, settings.docs_dir.resolve())
    with tempfile.TemporaryDirectory(prefix="signote-") as draft, progress.task("Building the site"):
        BUILDERS[builder](histories, settings, Path(draft, "site"), strict)
        clean_directory(str(site_dir))
        shutil.copytree(Path(draft, "site"), site_dir, dirs_exist_ok=True)
    return site_dir


def _refuse_to_erase(site_dir: Path, root: Path, docs_dir: Path) -> None:
    """A build empties its folder, except for hidden files."""
    fix = "name a new or an empty folder with `--site-dir`"
    if root.is_relative_to(site_dir) or docs_dir.is_relative_to(site_dir) or site_dir.is_relative_to(docs_dir):
        raise SignoteError("the site cannot be built in a folder of its own sources", fix, str(site_dir))
    if site_dir.is_file():
        raise SignoteError("this is a file", fix, str(site_dir))
    names = [path.name for path in site_dir.iterdir() if not path.name.startswith(".")] if site_dir.exists() else []
    if names and _MARK not in names:
        raise SignoteError(
            "the folder holds something other than a built site, which would be erased", fix, str(site_dir)
        )

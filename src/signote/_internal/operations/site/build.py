"""Builds the site beside the old one, and replaces that only once the new one is whole."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from signote._internal import progress
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.operations.site.folder import (
    ANOTHER_FOLDER,
    files_in,
    is_for_the_host,
    put_in_place,
    refuse_unless_a_site,
    replaceable_files,
    workspace,
)
from signote._internal.operations.site.mkdocs import build_with_mkdocs
from signote._internal.operations.site.settings import SiteSettings
from signote._internal.operations.site.zensical import build_with_zensical

BUILDERS = {"mkdocs": build_with_mkdocs, "zensical": build_with_zensical}


@dataclass(frozen=True)
class BuiltSite:
    folder: Path
    kept: Sequence[str]
    """The files in the folder that no build is known to have written, other than those for the host."""


def build_site(
    histories: Sequence[History], settings: SiteSettings, site_dir: Path | None, *, strict: bool
) -> BuiltSite:
    root = histories[0].project.root
    site_dir = Path(os.path.realpath(site_dir or root / settings.site_dir))
    _refuse_unfit_folder(site_dir, root, settings.docs_dir.resolve())
    is_confined = site_dir.exists() and not os.access(site_dir.parent, os.W_OK)
    home = site_dir if is_confined else site_dir.parent
    with progress.task("Building the site"), workspace(home / f".{site_dir.name}.signote") as work:
        refuse_unless_a_site(site_dir)
        draft = work / "site"
        BUILDERS[settings.builder](histories, settings, draft, strict)
        replaceable = replaceable_files(site_dir, draft)
        kept = sorted(files_in(site_dir) - replaceable)
        put_in_place(draft, site_dir, replaceable)
    return BuiltSite(site_dir, [path for path in kept if not is_for_the_host(path)])


def _refuse_unfit_folder(site_dir: Path, root: Path, docs_dir: Path) -> None:
    fix = ANOTHER_FOLDER
    is_among_pages = site_dir.is_relative_to(docs_dir) and docs_dir != root
    if root.is_relative_to(site_dir) or docs_dir.is_relative_to(site_dir) or is_among_pages:
        raise SignoteError("the site cannot be built in a folder of its own sources", fix, str(site_dir))
    if os.path.lexists(site_dir) and not site_dir.is_dir():
        raise SignoteError("this is a file", fix, str(site_dir))

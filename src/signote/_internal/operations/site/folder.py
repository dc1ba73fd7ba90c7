"""The site's folder: which of its files a build wrote, and how a new site takes their place. All others stay."""

import ctypes
import errno
import os
import re
import shutil
import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock

from signote._internal.errors import SignoteError
from signote._internal.files import remove_drafts
from signote._internal.operations.site.manifest import (
    Manifest,
    manifest_of,
    read_manifest,
    remove_file,
    still_as_listed,
    write_manifest,
)

MANIFEST = "signote-files.json"
"""Not hidden, so that a builder that empties the folder takes it along."""

ANOTHER_FOLDER = "name a new or an empty folder with `--site-dir`"

_BUILT_PAGE = re.compile(
    rb'<meta name="?generator"? content="?(mkdocs|zensical)-\d'
    rb'|built with <a href="?https://www\.mkdocs\.org/',
    re.IGNORECASE,
)
_BUILT_ASSET = re.compile(
    r"sitemap\.xml\.gz|search(/search_index)?\.js(on)?"
    r"|assets/(javascripts|stylesheets)/(LICENSE|lunr/.*|.*\.[0-9a-f]{8}\.min\.(js|css)(\.map)?)"
)
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


def files_in(folder: Path) -> set[str]:
    """A symbolic link counts as a file, wherever it leads."""
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in found}


def is_for_the_host(path: str) -> bool:
    """Whether a file is of the kind that waits in a folder for a site to be published from it."""
    return path.startswith(".") or path == "CNAME"


def refuse_unless_a_site(site_dir: Path) -> None:
    paths = [path for path in files_in(site_dir) if not is_for_the_host(path)]
    if paths and MANIFEST not in paths and not _has_built_site(site_dir):
        raise SignoteError(
            "the folder holds something other than a site that signote, MkDocs or Zensical built",
            ANOTHER_FOLDER,
            str(site_dir),
        )


def replaceable_files(site_dir: Path, draft: Path) -> set[str]:
    """The files of the old site that give way to the draft. Raises if any other file is in the draft's way."""
    old, new = files_in(site_dir), files_in(draft)
    listed = read_manifest(site_dir / MANIFEST)
    built = old & (still_as_listed(site_dir, listed | manifest_of(draft, old & new)) | {MANIFEST})
    if not listed and "sitemap.xml" in old:
        built.update(_recognised(site_dir, old, draft))

    new_folders = {folder for path in new for folder in _folders(path)}
    if taken := sorted(path for path in old - built if path in new_folders or new & {path, *_folders(path)}):
        more = f", nor {len(taken) - 1} more that are in the way" if taken[1:] else ""
        raise SignoteError(
            f"the new site needs this file's place, but no build wrote it as it is now{more}",
            f"move it away or delete it, or {ANOTHER_FOLDER}",
            str(site_dir / taken[0]),
        )
    return built


def _has_built_site(site_dir: Path) -> bool:
    if not (site_dir / "sitemap.xml").is_file():
        return False
    # In any theme, MkDocs packs the sitemap and dates it to midnight. The date is in bytes 4 to 8 of a gzip file.
    packed = site_dir / "sitemap.xml.gz"
    seconds = int.from_bytes(packed.read_bytes()[4:8], "little") if packed.is_file() else 0
    is_from_mkdocs = seconds > 0 and seconds % (24 * 60 * 60) == 0
    return is_from_mkdocs or any(_is_built_page(site_dir / path) for path in ("index.html", "404.html"))


def _recognised(site_dir: Path, paths: Set[str], draft: Path) -> Iterator[str]:
    """What plain MkDocs or Zensical wrote."""
    for path in paths:
        # A folder with a sitemap of its own is another site, such as a copy of an older version's.
        if not _is_plain(site_dir / path) or any(f"{folder}/sitemap.xml" in paths for folder in _folders(path)):
            continue
        # A builder writes the same paths each time. But if its page bears a mark, one without was written by hand.
        is_written_again = (draft / path).is_file() and not _is_built_page(draft / path)
        if is_written_again or _BUILT_ASSET.fullmatch(path) or _is_built_page(site_dir / path):
            yield path


def _is_built_page(file: Path) -> bool:
    return file.suffix == ".html" and _is_plain(file) and _BUILT_PAGE.search(file.read_bytes()) is not None


def _folders(path: str) -> list[str]:
    return [str(folder) for folder in PurePosixPath(path).parents[:-1]]


def _is_plain(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()


def put_in_place(draft: Path, site_dir: Path, replaceable: Set[str]) -> None:
    """Of the old site's files, only those that are `replaceable` go."""
    new = manifest_of(draft, files_in(draft))
    write_manifest(draft / MANIFEST, new)
    if not site_dir.exists():
        draft.rename(site_dir)
        return
    try:
        _link_others(site_dir, draft, replaceable)
        _exchange(draft, site_dir)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        # A mount point cannot be moved, and not every system can exchange folders.
        _update(site_dir, draft, new, replaceable)
    else:
        # The new site is in place. But a shell, a server or a container may hold on to the old folder, which also has
        # the owner and the permissions. So that is brought up to date out of sight, and put back.
        _update(draft, site_dir, new, replaceable)
        _exchange(draft, site_dir)


def _link_others(site_dir: Path, draft: Path, replaceable: Set[str]) -> None:
    """Gives the draft all that is to stay, empty folders included: git needs its own."""
    for path in sorted(site_dir.rglob("*")):
        name = path.relative_to(site_dir).as_posix()
        if name in replaceable:
            continue
        if path.is_symlink() or not path.is_dir():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            os.link(path, draft / name, follow_symlinks=False)
        elif not any(path.iterdir()):
            (draft / name).mkdir(parents=True, exist_ok=True)


def _exchange(one: Path, other: Path) -> None:
    """Two folders trade places in one step, for which Python has no function."""
    rename = getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None) if sys.platform == "linux" else None
    if rename is None:
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))
    if rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(other))


def _update(folder: Path, source: Path, new: Manifest, replaceable: Set[str]) -> None:
    """Replaces one file after another, but only once all of them are on the folder's disk."""
    paths = {path for path, _ in new}
    with workspace(folder / ".signote-new") as ready:
        for path in paths:
            (ready / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source / path, ready / path)
        # Both sites are listed while files are replaced, so that an interrupted build leaves none unclaimed.
        write_manifest(folder / MANIFEST, new | manifest_of(folder, replaceable))
        for path in replaceable - paths - {MANIFEST}:
            remove_file(folder, path)
        for path in paths:
            if (folder / path).is_dir():  # One that held a file has stopped the build before.
                shutil.rmtree(folder / path)
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (ready / path).replace(folder / path)
        write_manifest(folder / MANIFEST, new)
        remove_drafts(folder / MANIFEST)


@contextmanager
def workspace(folder: Path) -> Iterator[Path]:
    """An empty folder that is removed afterwards. Builds take turns in it, and clear away what a killed one left."""
    lock = folder.with_name(f"{folder.name}.lock")
    with FileLock(lock):
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # On Windows, filelock deletes the file itself.
                lock.unlink()

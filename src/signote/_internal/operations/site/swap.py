"""Puts a new site in the place of the old one."""

import ctypes
import errno
import os
import shutil
import sys
from collections.abc import Set
from pathlib import Path

from signote._internal.files import remove_drafts
from signote._internal.operations.site.ownership import MANIFEST, checksums, files_in, write_manifest
from signote._internal.operations.site.pages import remove_file
from signote._internal.operations.site.workspace import workspace

_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


def put_in_place(draft: Path, site_dir: Path, replaceable: Set[str]) -> None:
    """Of the old site's files, only those that are `replaceable` go."""
    new = checksums(draft, files_in(draft))
    write_manifest(draft, new)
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


def _update(folder: Path, source: Path, new: Set[tuple[str, str]], replaceable: Set[str]) -> None:
    """Replaces one file after another, but only once all of them are on the folder's disk."""
    paths = {path for path, _ in new}
    with workspace(folder / ".signote-new") as ready:
        for path in paths:
            (ready / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source / path, ready / path)
        # Both sites are listed while files are replaced, so that an interrupted build leaves none unclaimed.
        write_manifest(folder, new | checksums(folder, replaceable))
        for path in replaceable - paths - {MANIFEST}:
            remove_file(folder, path)
        for path in paths:
            if (folder / path).is_dir():  # One that held a file has stopped the build before.
                shutil.rmtree(folder / path)
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (ready / path).replace(folder / path)
        write_manifest(folder, new)
        remove_drafts(folder / MANIFEST)

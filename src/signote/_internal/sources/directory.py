"""Files on disk."""

import hashlib
import os
import stat
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from signote._internal.config.layout import up_from
from signote._internal.errors import SignoteError
from signote._internal.files import leads_outside, resolve_inside
from signote._internal.sources.limits import MAX_FILE_BYTES, too_large

_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def object_id(data: bytes, kind: str = "blob", algorithm: str = "sha1") -> str:
    """The name that git gives this content."""
    return hashlib.new(algorithm, f"{kind} {len(data)}\0".encode() + data, usedforsecurity=False).hexdigest()


def from_here(path: Path) -> str:
    """A path as the user would type it in the current folder."""
    try:
        return os.path.relpath(path)
    except ValueError:  # On Windows, no relative path leads to another drive.
        return str(path)


class DirectoryTree:
    """Follows a symbolic link as long as it stays inside. One that leads out is listed as a file, and is refused."""

    def __init__(self, root: Path, hidden: Iterable[str] = ()) -> None:
        self.hidden = frozenset(hidden)
        """Files and folders that it does not list."""
        self._hidden_starts = tuple(f"{path}/" for path in self.hidden)
        self._root = Path(os.path.realpath(root))
        self._folders: dict[str, Path | None] = {}

    def list(self, folder: str) -> Mapping[str, bool]:
        place = self._folder(folder)
        if place is None or (start := self._start_of(place)).startswith(self._hidden_starts):
            return {}
        try:
            with os.scandir(place) as entries:
                found = [
                    (entry.name, self._leads_to_folder(entry, folder) if entry.is_symlink() else entry.is_dir())
                    for entry in entries
                    if start + entry.name not in self.hidden
                ]
            return {name: is_folder for name, is_folder in sorted(found) if is_folder is not None}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise SignoteError(f"cannot list the folder: {error.strerror}", "check its permissions", folder) from None

    def read(self, path: str) -> bytes:
        folder, _, name = path.rpartition("/")
        place = self._folder(folder)
        if place is None:
            raise leads_outside(path)
        # Strings and descriptors, because pathlib and `open` would each take as long as the reading of a small file.
        file = f"{place}{os.sep}{name}"
        try:
            status = os.lstat(file)
            if stat.S_ISLNK(status.st_mode):
                if (target := resolve_inside(file, self._root)) is None:
                    raise leads_outside(path)
                status = target.stat()
            if not stat.S_ISREG(status.st_mode):
                raise SignoteError("this is not an ordinary file", "replace it with one, or remove it", path)
            if status.st_size > MAX_FILE_BYTES:
                raise too_large(path)
            descriptor = os.open(file, _READ_BYTES)
            try:
                return b"".join(iter(partial(os.read, descriptor, status.st_size + 1), b""))
            finally:
                os.close(descriptor)
        except OSError as error:
            raise SignoteError(
                f"cannot read the file: {error.strerror}", "check that it exists, and its permissions", path
            ) from None

    def fingerprint(self, path: str) -> str:
        return object_id(self.read(path))

    def _folder(self, folder: str) -> Path | None:
        """Where a folder really is, or None if that is outside."""
        if folder not in self._folders:
            above, _, name = folder.rpartition("/")
            parent = self._folder(above) if above else None
            # From a folder that is inside, only a link or `..` leads out. Windows also has junctions.
            if parent and os.name == "posix" and name.isidentifier() and not (place := parent / name).is_symlink():
                self._folders[folder] = place
            else:
                self._folders[folder] = resolve_inside(self._root / folder, self._root)
        return self._folders[folder]

    def _start_of(self, place: Path) -> str:
        """How the paths in a real folder start."""
        return f"{place}/"[len(str(self._root)) :].replace(os.sep, "/").lstrip("/")

    def _leads_to_folder(self, link: os.DirEntry[str], folder: str) -> bool | None:
        """None if it would uncover what is hidden."""
        if (target := resolve_inside(link.path, self._root)) is None:
            return False
        if self._start_of(target).startswith(self._hidden_starts):
            return None
        # A link back to a folder on the way here would make the tree endless.
        return target.is_dir() and target not in map(self._folder, up_from(folder))

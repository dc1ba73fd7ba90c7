"""Reads the Python files out of a zip or a tar. Nothing is written to disk, and nothing is built."""

import lzma
import posixpath
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

from signote._internal.config.layout import PYTHON_SUFFIXES, STUBS
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.sources import limits
from signote._internal.sources.archive import METADATA, Archive, Member, cached_archive, keep_archive
from signote._internal.sources.limits import MIB

Span = tuple[int, int]
"""The first byte, and the one after the last."""
Prefetch = Callable[[Sequence[Span]], None]

_READ = (*PYTHON_SUFFIXES, PYPROJECT, *METADATA)
_LISTED = (".so", ".pyd", ".pyx")
# All that the standard library's readers raise over bytes that are not what they should be.
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, OSError, ValueError, OverflowError, RuntimeError),
)


def open_archive(path: Path) -> Archive:
    try:
        status = path.stat()
        key = f"{path.resolve()} {status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
        if archive := cached_archive(key):
            return archive
        with path.open("rb") as stream:
            archive = unpack(path.name, stream)
    except OSError as error:
        raise SignoteError(f"cannot read the archive: {error.strerror}", "check the path", str(path)) from None
    if status.st_size > MIB:
        keep_archive(key, archive)
    return archive


def is_zip(filename: str) -> bool:
    return filename.lower().endswith((".whl", ".zip"))


def unpack(filename: str, stream: IO[bytes], prefetch: Prefetch | None = None) -> Archive:
    """`prefetch` is told which parts of a zip will be read."""
    contents = _Contents(filename)
    try:
        if is_zip(filename):
            _read_zip(stream, contents, prefetch)
        else:
            _read_tar(stream, contents)
    except _DAMAGE as error:
        reason = str(error).partition("\n")[0].rstrip(":")[:120] or "it ends too early"
        raise SignoteError(f"the archive is damaged ({reason})", "download or build it again", filename) from None
    archive = Archive(filename, contents.finish())
    relocate = _as_installed if archive.is_wheel else _without_top_folder
    return Archive(filename, relocate(archive.members))


class _Contents:
    """Admits an archive's files one by one, as long as their paths are safe and the limits hold."""

    def __init__(self, filename: str) -> None:
        self._filename = filename
        self._files = self._bytes = self._source_bytes = 0
        self._links: dict[str, str] = {}
        self.members: dict[str, Member] = {}

    def admit(self, name: str, size: int) -> str | None:
        """The file's path, if its content is wanted."""
        path = self._path(name)
        self._files += 1
        self._bytes += size
        self._source_bytes += size if path.endswith(_READ) else 0
        if self._files > limits.MAX_ARCHIVE_FILES:
            raise self._refusal(f"holds more than the limit of {limits.MAX_ARCHIVE_FILES:,} files")
        if self._bytes > limits.MAX_ARCHIVE_BYTES:
            raise self._refusal(f"unpacks to more than the limit of {limits.MAX_ARCHIVE_BYTES // MIB} MiB")
        if self._source_bytes > limits.MAX_SOURCE_BYTES:
            raise self._refusal(f"holds more than the limit of {limits.MAX_SOURCE_BYTES // MIB} MiB of Python")
        if path.endswith(_READ + _LISTED):
            self.members[path] = Member(size)
        return path if path.endswith(_READ) and size <= limits.MAX_FILE_BYTES else None

    def link(self, name: str, target: str, is_symbolic: bool = True) -> None:
        path = self._path(name)
        self.members.pop(path, None)
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path) if is_symbolic else "", target))
        if not _escapes(target):
            self._links[path] = target
        elif path.endswith(_READ):
            raise self._refusal(f"holds a link that leads outside it: {path}")

    def finish(self) -> dict[str, Member]:
        """With each link replaced by a copy of the file or the folder that it leads to."""
        files, paths = dict(self.members), sorted(self.members)
        for link, target in self._links.items():
            target = self._links.get(target, target)
            below = slice(bisect_left(paths, target + "/"), bisect_left(paths, target + "0"))  # `0` follows `/`.
            copies = [target] if target in files else paths[below]
            for path in () if link.startswith(target + "/") else copies:
                if copy := self.admit(link + path.removeprefix(target), files[path].size):
                    self.members[copy] = files[path]
        return self.members

    def _path(self, name: str) -> str:
        path = name.encode(errors="replace").decode().replace("\\", "/")
        if _escapes(path):
            raise self._refusal(f"holds a path that leads outside it: {path[:200]}")
        return posixpath.normpath(path)

    def _refusal(self, reason: str) -> SignoteError:
        return SignoteError(f"the archive {reason}", "get a sound copy, or build it again", self._filename)


def _read_zip(stream: IO[bytes], contents: _Contents, prefetch: Prefetch | None) -> None:
    with zipfile.ZipFile(stream) as archive:
        files = sorted(archive.infolist(), key=lambda file: file.header_offset)
        ends = [*(file.header_offset for file in files[1:]), archive.start_dir]
        wanted = [
            (path, file, end)
            for file, end in zip(files, ends, strict=False)
            if not file.is_dir() and (path := contents.admit(file.filename, file.file_size))
        ]
        if prefetch:
            prefetch([(file.header_offset, end) for _, file, end in wanted])
        for path, file, _ in wanted:
            # zipfile cannot bound what the other methods unpack to, and no build tool uses them.
            if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("unusual compression")
            with archive.open(file) as member:
                data = member.read(file.file_size + 1)
            if stat.S_ISLNK(file.external_attr >> 16):
                contents.link(path, data.decode())
            else:
                contents.members[path] = Member.of(data)


def _read_tar(stream: IO[bytes], contents: _Contents) -> None:
    with tarfile.open(fileobj=stream) as archive:
        for file in archive:
            path = contents.admit(file.name, file.size)
            if file.issym() or file.islnk():
                contents.link(file.name, file.linkname, file.issym())
            elif path and (member := archive.extractfile(file)):
                contents.members[path] = Member.of(member.read())
            elif path:
                del contents.members[path]
        # tarfile takes a damaged header for the end. The checksum that tells is behind the last block.
        if archive.fileobj and archive.fileobj.read(MIB).strip(b"\0"):
            raise tarfile.ReadError("invalid header")


def _escapes(path: str) -> bool:
    return bool(re.match("/|[A-Za-z]:/", path)) or ".." in path.split("/")


def _as_installed(members: dict[str, Member]) -> dict[str, Member]:
    return {re.sub(r"^[^/]+\.data/(purelib|platlib)/", "", path): member for path, member in members.items()}


def _without_top_folder(members: dict[str, Member]) -> dict[str, Member]:
    """An sdist keeps everything in `name-version/`."""
    top, *others = {path.partition("/")[0] for path in members} or {""}
    if others or top in members or top.removesuffix(STUBS).isidentifier():
        return members
    return {path.partition("/")[2]: member for path, member in members.items()}

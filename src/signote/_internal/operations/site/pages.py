"""Writes the site's files into a folder that may also hold other people's."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.files import is_inside, write_atomically

MANIFEST = ".signote-pages"
"""A checksum and a path for each file that signote wrote. Only a file that still matches is replaced or removed."""


def write_pages(files: Mapping[str, str], folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SignoteError("this is a file", "name a folder for the pages", str(folder))
    before = _read_manifest(folder)
    after = {(_checksum(text.encode()), path) for path, text in files.items()}
    present = {path: _checksum_of(folder, path) for _, path in before | after}
    if foreign := sorted(path for path in files if present[path] and (present[path], path) not in before | after):
        more = f", nor {len(foreign) - 1} more that are in the way" if foreign[1:] else ""
        raise SignoteError(
            f"signote did not write this file as it is now{more}",
            "move it away, or give the pages a folder of their own",
            str(folder / foreign[0]),
        )
    # Both generations are listed while files are replaced, so that an interrupted run leaves none unclaimed.
    _write_manifest(folder, before | after)
    for checksum, path in after:
        if present[path] != checksum:
            write_atomically(folder / path, files[path])
    for checksum, path in before:
        if path not in files and present[path] == checksum:
            _remove(folder, path)
    _write_manifest(folder, after)


def written_by_signote(folder: Path) -> set[str]:
    return {path for checksum, path in _read_manifest(folder) if _checksum_of(folder, path) == checksum}


def _read_manifest(folder: Path) -> set[tuple[str, str]]:
    manifest = folder / MANIFEST
    lines = manifest.read_text(encoding="utf-8", errors="replace").splitlines() if manifest.is_file() else []
    return {(checksum, path) for checksum, _, path in (line.partition(" ") for line in lines) if path.isprintable()}


def _write_manifest(folder: Path, entries: Iterable[tuple[str, str]]) -> None:
    lines = (f"{checksum} {path}\n" for checksum, path in sorted(entries, key=lambda entry: entry[::-1]))
    write_atomically(folder / MANIFEST, "".join(lines))


def _checksum_of(folder: Path, path: str) -> str | None:
    """None if there is nothing. What is no plain file inside the folder gets a value that matches no checksum."""
    file = folder / path
    if file.is_symlink() or file.is_dir() or not is_inside(file, folder):
        return "not ours"
    return _checksum(file.read_bytes()) if file.exists() else None


def _checksum(data: bytes) -> str:
    # Pages that are committed may come back from git with other line ends.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _remove(folder: Path, path: str) -> None:
    (folder / path).unlink()
    with suppress(OSError):
        for above in Path(path).parents[:-1]:
            (folder / above).rmdir()

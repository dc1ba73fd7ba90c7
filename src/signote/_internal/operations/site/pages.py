"""Writes the site's files into a folder that may also hold other people's."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.files import is_inside, write_atomically
from signote._internal.render.export.meaning import meaning, without_layout

MANIFEST = ".signote-pages"
"""Checksums and paths of the files that signote wrote. Only a file that still matches one is replaced or removed."""

_FRONT_MATTER = re.compile(r"---\n.*?\n---\n", re.DOTALL)


def write_pages(files: Mapping[str, str], folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SignoteError("this is a file", "name a folder for the pages", str(folder))
    before = _read_manifest(folder)
    after = {(checksum, path) for path, text in files.items() for checksum in _checksums(text.encode(), path)}
    listed = before | after
    taken = (path for path in files if os.path.lexists(folder / path) or not is_inside(folder / path, folder))
    if foreign := sorted(path for path in taken if not _is_listed(folder, path, listed)):
        more = f", nor {len(foreign) - 1} more that are in the way" if foreign[1:] else ""
        raise SignoteError(
            f"signote did not write this file as it is now{more}",
            "move it away, or give the pages a folder of their own",
            str(folder / foreign[0]),
        )
    # Both generations are listed while files are replaced, so that an interrupted run leaves none unclaimed.
    _write_manifest(folder, listed)
    for path, text in files.items():
        if _content(folder, path) != text.encode():
            write_atomically(folder / path, text)
    for path in {path for _, path in before} - files.keys():
        if _is_listed(folder, path, before):
            remove_file(folder, path)
    _write_manifest(folder, after)


def written_by_signote(folder: Path) -> set[str]:
    listed = _read_manifest(folder)
    return {path for path in {path for _, path in listed} if _is_listed(folder, path, listed)}


def _read_manifest(folder: Path) -> set[tuple[str, str]]:
    manifest = folder / MANIFEST
    lines = manifest.read_text(encoding="utf-8", errors="replace").splitlines() if manifest.is_file() else []
    return {(checksum, path) for checksum, _, path in (line.partition(" ") for line in lines) if path.isprintable()}


def _write_manifest(folder: Path, entries: Iterable[tuple[str, str]]) -> None:
    lines = (f"{checksum} {path}\n" for checksum, path in sorted(entries, key=lambda entry: entry[::-1]))
    write_atomically(folder / MANIFEST, "".join(lines))


def _is_listed(folder: Path, path: str, listed: set[tuple[str, str]]) -> bool:
    content = _content(folder, path)
    return content is not None and any((checksum, path) in listed for checksum in _checksums(content, path))


def _content(folder: Path, path: str) -> bytes | None:
    """None for what is no plain file inside the folder."""
    file = folder / path
    if file.is_symlink() or not file.is_file() or not is_inside(file, folder):
        return None
    # Pages that are committed may come back from git with other line ends.
    return file.read_bytes().replace(b"\r\n", b"\n")


def _checksums(content: bytes, path: str) -> Iterator[str]:
    """That of the bytes, and then that of what a formatter leaves alone."""
    yield hashlib.sha256(content).hexdigest()[:16]
    yield hashlib.sha256(_unformatted(content.decode(errors="replace"), path).encode()).hexdigest()[:16]


def _unformatted(text: str, path: str) -> str:
    if path.endswith(".md"):
        head = found[0] if (found := _FRONT_MATTER.match(text)) else ""
        return without_layout(head) + meaning(text[len(head) :])
    if path.endswith(".json"):
        with suppress(ValueError, RecursionError):
            return json.dumps(json.loads(text))
    if path.endswith(".css"):
        return without_layout(text).lower()
    return without_layout(text) if path.endswith(".js") else text


def remove_file(folder: Path, path: str) -> None:
    """Removes a file, and the folders that this leaves empty."""
    (folder / path).unlink()
    with suppress(OSError):
        for above in Path(path).parents[:-1]:
            (folder / above).rmdir()

"""The list of the files that signote wrote into a folder. Only one that is still as listed is replaced or removed."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from pathlib import Path

from signote._internal.files import is_inside, write_atomically
from signote._internal.render.export.meaning import meaning, without_layout

Manifest = Set[tuple[str, str]]
"""Paths, each with one or more checksums."""

_FRONT_MATTER = re.compile(r"---\n.*?\n---\n", re.DOTALL)


def read_manifest(file: Path) -> Manifest:
    text = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
    try:
        return {(str(path), str(checksum)) for path, checksum in json.loads(text)}
    except (ValueError, TypeError):  # Up to 0.2.0, the pages' list had a line for each checksum.
        return {(path, checksum) for checksum, path in re.findall(r"(?m)^(\w+) (.+)$", text)}


def write_manifest(file: Path, manifest: Manifest) -> None:
    write_atomically(file, json.dumps(sorted(manifest), indent=0) + "\n")


def manifest_of(folder: Path, paths: Iterable[str]) -> Manifest:
    contents = ((path, _content(folder, path)) for path in paths)
    return {(path, next(checksums(path, content))) for path, content in contents if content is not None}


def still_as_listed(folder: Path, manifest: Manifest) -> set[str]:
    contents = ((path, _content(folder, path)) for path in {path for path, _ in manifest})
    return {
        path
        for path, content in contents
        if content is not None and any((path, checksum) in manifest for checksum in checksums(path, content))
    }


def checksums(path: str, content: bytes) -> Iterator[str]:
    """That of the bytes, and then that of what a formatter leaves alone."""
    yield hashlib.sha256(content).hexdigest()[:16]
    yield hashlib.sha256(_unformatted(content.decode(errors="replace"), path).encode()).hexdigest()[:16]


def remove_file(folder: Path, path: str) -> None:
    """Removes a file, and the folders that this leaves empty."""
    (folder / path).unlink()
    with suppress(OSError):
        for above in Path(path).parents[:-1]:
            (folder / above).rmdir()


def _content(folder: Path, path: str) -> bytes | None:
    """None for what is no plain file inside the folder."""
    file = folder / path
    if not file.is_file() or file.is_symlink() or not is_inside(file, folder):
        return None
    # Files that are committed may come back from git with other line ends.
    return file.read_bytes().replace(b"\r\n", b"\n")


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

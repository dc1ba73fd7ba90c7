"""Writes a release's version into the files that `version-files` names, and changes no other byte of them."""

import re
from contextlib import suppress

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.config.pyproject import parse_pyproject
from signote._internal.errors import SignoteError
from signote._internal.files import decode, project_file, remove_drafts, write_atomically
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.tree import Tree

_VERSION = rb"v?(?P<version>\d[\w.!+-]*)"
_ASSIGNED = re.compile(
    rb"""^[^#\n]*?(?<![\w.-])["']?(?P<name>__version__|version|VERSION|release)["']?[ \t]*"""
    rb"""(?::[ \t]*[\w.\[\]]+[ \t]*=|[=:])(?:[ \t]*\w+[ \t]*=)*[ \t]*["']?""" + _VERSION,
    re.MULTILINE,
)
_ALONE = re.compile(rb"(?:\xef\xbb\xbf)?\s*" + _VERSION + rb"\s*")
_TABLES = (("project",), ("tool", "poetry"), ("package",))
_FIX = 'write it once, as in `__version__ = "1.2.0"`, or take the file out of `version-files`'


def with_version(project: Project, file: str, version: Version, tree: Tree | None = None) -> bytes:
    """The file's new content. Raises SignoteError unless it is plain where the version stands."""
    data = (tree or DirectoryTree(project.root)).read(file)
    for place in reversed(_places(data, file)):
        data = data[: place.start("version")] + str(version).encode() + data[place.end("version") :]
    return data


def write_version(project: Project, file: str, version: Version) -> None:
    path = project_file(project.root, file).resolve()
    remove_drafts(path)
    write_atomically(path, with_version(project, file, version))


def _places(data: bytes, file: str) -> list[re.Match[bytes]]:
    if alone := _ALONE.fullmatch(data):
        return [alone]
    by_line = {data.count(b"\n", 0, found.start()) + 1: found for found in _ASSIGNED.finditer(data)}
    if file.endswith(".toml"):
        own = _own_lines(data, file)
        by_line = {line: found for line, found in by_line.items() if line in own}
    by_line = {line: found for line, found in by_line.items() if found["name"] == b"__version__"} or by_line
    if not by_line:
        raise SignoteError("the file has no version that `release` could replace", _FIX, file, 1)
    if len({found["version"] for found in by_line.values()}) > 1:
        message = f"lines {' and '.join(map(str, by_line))} hold different versions, and only one can be the package's"
        raise SignoteError(message, _FIX, file, min(by_line))
    return list(by_line.values())


def _own_lines(data: bytes, file: str) -> set[int | None]:
    """Where a manifest has its own version, and not a dependency's."""
    with suppress(SignoteError):
        manifest = parse_pyproject(decode(data, file))
        return {manifest.line(keys) for table in _TABLES if (keys := manifest.find(*table, "version"))}
    return set()

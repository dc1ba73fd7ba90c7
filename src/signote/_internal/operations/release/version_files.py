"""Writes a release's version into the files that `version-files` names, and changes no other byte of them."""

import re
from contextlib import suppress

from packaging.utils import canonicalize_name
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
_LOCKED = re.compile(rb'(?m)^name = "(?P<name>[\w.-]+)"\s+version = "' + _VERSION + rb'"(?!\s+source = \W*registry)')
_TUPLE = re.compile(
    rb"(?<![^\r\n])[ \t]*(?:\w+ *= *)*(?P<name>_*(?i:version_(?:info|tuple))_*|VERSION|__version__)"
    rb" *(?::[^=\n]+)?= *(?:\w+ *= *)*"
    rb"""(?P<call>[\w.]*)[(\[]\s*(?P<version>(?:\w+=)?["']?\d[^()\[\]]*?),?\s*[)\]]"""
)
_ITEMS = re.compile(
    r"""(?P<numbers>(?P<quote>["']?)\d+(?P=quote)(?:(?P<gap>,\s*)(?P=quote)\d+(?P=quote))+)"""
    r"""(?:,\s*["'](?:(?P<level>final|alpha|beta|rc|candidate)["'],\s*\d+|[a-z]+\d*["']))?"""
)
_LEVELS = {"": "final", "a": "alpha", "b": "beta", "rc": "candidate"}
_TABLES = (("project",), ("tool", "poetry"), ("package",))
_FIX = 'write it once, as in `__version__ = "1.2.0"`, or take the file out of `version-files`'


def with_version(project: Project, file: str, version: Version, tree: Tree | None = None) -> bytes:
    """The file's new content. Raises SignoteError unless it is plain where the version stands."""
    data = (tree or DirectoryTree(project.root)).read(file)
    strings = _strings(data, file, project)
    # `VERSION = (2, 1)` beside the package's version may be a protocol's.
    numbers = {found["version"] for found in strings}
    tuples = [
        found
        for found in _TUPLE.finditer(data)
        if found["name"] != b"VERSION" or not strings or b".".join(re.findall(rb"\d+", found["version"])) in numbers
    ]
    if not (strings or tuples):
        raise SignoteError("the file has no version that `release` could replace", _FIX, file, 1)
    for place in sorted((*strings, *tuples), key=lambda place: -place.start()):
        text = _as_tuple(version, place, file) if place.re is _TUPLE else str(version)
        data = data[: place.start("version")] + text.encode() + data[place.end("version") :]
    return data


def write_version(project: Project, file: str, version: Version) -> None:
    path = project_file(project.root, file).resolve()
    remove_drafts(path)
    write_atomically(path, with_version(project, file, version))


def _as_tuple(version: Version, place: re.Match[bytes], file: str) -> str:
    """Its items in the form that the tuple has: `1, 2, 0`, then `"rc1"` or, as in `sys.version_info`, `"final", 0`."""
    old = place["version"].decode(errors="replace")
    form = _ITEMS.fullmatch(old)
    phase, serial = version.pre or ("", 0)
    suffix = str(version.public).removeprefix(version.base_version).lstrip(".")
    has_room = form and (suffix == f"{phase}{serial}" if form["level"] else not place["call"])
    if not form or (suffix and not has_room):
        message = f"`release` cannot write {version} in the form of `{place['name'].decode()}`"
        fix = "compute it from `__version__`, or write it as `(1, 2, 0)`"
        raise SignoteError(message, fix, file, place.string.count(b"\n", 0, place.start()) + 1)
    mark = '"' if "'" not in old else "'"
    count = len(re.findall(r"\d+", form["numbers"]))
    numbers = (*version.release, *[0] * (count - len(version.release)))
    items = [f"{form['quote']}{number}{form['quote']}" for number in numbers]
    if form["level"]:
        # Code that reads the tuple knows one word or the other.
        level = "rc" if phase == "rc" and b"candidate" not in place.string else _LEVELS[phase]
        items += [mark + level + mark, str(serial)]
    elif suffix:
        items.append(mark + suffix + mark)
    return (form["gap"] or ", ").join(items)


def _strings(data: bytes, file: str, project: Project) -> list[re.Match[bytes]]:
    if file.endswith(".lock"):
        name = canonicalize_name(project.distribution)
        return [one for one in _LOCKED.finditer(data) if canonicalize_name(one["name"].decode()) == name]
    if alone := _ALONE.fullmatch(data):
        return [alone]
    by_line = {data.count(b"\n", 0, found.start()) + 1: found for found in _ASSIGNED.finditer(data)}
    if file.endswith(".toml"):
        own = _own_lines(data, file)
        by_line = {line: found for line, found in by_line.items() if line in own}
    by_line = {line: found for line, found in by_line.items() if found["name"] == b"__version__"} or by_line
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

"""reno's notes: lists of reStructuredText under section keys. The release is the first tag that holds the file."""

import datetime
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from packaging.version import Version

from signote._internal import progress
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.importers.markdown import join_blocks
from signote._internal.notes.importers.markup import read_markup
from signote._internal.notes.importers.roles import without_roles
from signote._internal.notes.importers.sections import Placement, make_entry
from signote._internal.notes.model import Entry, Release
from signote._internal.notes.nodes import Node
from signote._internal.sources.git import Repository
from signote._internal.sources.tags import version_tags

Shipped = Mapping[str, tuple[Version, datetime.date]]

_ID = re.compile(r"-([0-9a-f]{16})\.ya?ml$")
_SECTIONS = {
    "features": Placement("feature"),
    "issues": Placement("known-issue"),
    "upgrade": Placement("breaking"),
    "deprecations": Placement("deprecation"),
    "critical": Placement("other", "Critical issues"),
    "security": Placement("security"),
    "fixes": Placement("fix"),
    "other": Placement("other"),
}


def is_reno(name: str, keys: Mapping[str, Node]) -> bool:
    return bool(_ID.search(name)) or any(key == "prelude" or key in _SECTIONS for key in keys)


def read_reno(keys: Mapping[str, Node], lines: list[str], file: str, shipped: Shipped, project: Project) -> Release:
    version, date = shipped.get(_identity(file), (None, None))
    entries: list[Entry] = []
    highlights = None
    for key, value in keys.items():
        for text in _texts(value, lines):
            blocks = read_markup(text, "note.rst")
            if key == "prelude" and version:
                highlights = without_roles(join_blocks(blocks)) or None
            else:
                entries += make_entry(blocks, _placement(key, project), file, project)
    return Release(version, "", tuple(entries), date, highlights=highlights)


def find_shipped(folder: Path, project: Project) -> Shipped:
    """For each note, the first release that holds it."""
    repository = Repository.find(folder)
    if repository is None:
        progress.warn(
            "only git knows which release a note of reno is in: outside a repository, all count as unreleased"
        )
        return {}
    if repository.is_shallow():
        fix = "run `git fetch --unshallow --tags`, and import again"
        raise SignoteError("a shallow clone does not show which release this note is in", fix)
    place = folder.resolve().relative_to(repository.root.resolve()).as_posix()
    shipped: dict[str, tuple[Version, datetime.date]] = {}
    for version, tag in version_tags(repository, project.tag).items():
        names = repository.try_run("ls-tree", "-rz", "--name-only", "--full-tree", tag.ref, "--", place)
        for name in (names or "").split("\0"):
            shipped.setdefault(_identity(name), (version, tag.date))
    return shipped


def _identity(file: str) -> str:
    """A note may be renamed, as long as it keeps the digits at the end of its name."""
    return found[1] if (found := _ID.search(file)) else PurePosixPath(file).name


def _texts(value: Node, lines: list[str]) -> Iterator[str]:
    for node in value.items if value.text is None and not value.is_mapping else [value]:
        # A note with `: ` in it has become a mapping.
        yield node.as_typed(lines).strip() if node.text is None else node.text


def _placement(key: str, project: Project) -> Placement:
    """A project's own sections are often named like `features_parser`."""
    kind, _, area = key.partition("_")
    if kind in _SECTIONS:
        return Placement(_SECTIONS[kind].type, area.replace("_", " ") or _SECTIONS[kind].area)
    return Placement() if key == "prelude" else Placement().under(key.replace("_", " "), project)

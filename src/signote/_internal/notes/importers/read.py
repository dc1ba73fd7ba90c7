"""Finds out what kind of notes a path holds, and reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

import yaml

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode, is_inside
from signote._internal.notes.importers.changelog import read_releases
from signote._internal.notes.importers.changie import read_changie
from signote._internal.notes.importers.gather import gather
from signote._internal.notes.importers.markup import read_markup
from signote._internal.notes.importers.openings import read_headless
from signote._internal.notes.importers.reno import Shipped, find_shipped, is_reno, read_reno
from signote._internal.notes.importers.sections import read_entries
from signote._internal.notes.importers.towncrier import Towncrier, find_towncrier
from signote._internal.notes.model import RELEASE_FILE, Problem, Release
from signote._internal.notes.nodes import compose
from signote._internal.notes.read import is_clutter
from signote._internal.notes.write import slugify
from signote._internal.notes.yaml_file import CONTROL
from signote._internal.sources.directory import DirectoryTree

_SETTINGS = re.compile(
    r"(?i)config\.ya?ml|scriv\.ini|.*\.(?:j2|jinja2?|tpl\.md)|_?template\.\w+|readme\..*|reno\.cache"
)
_TEXT_SUFFIXES = (".md", ".markdown", ".rst", ".txt")


@dataclass(frozen=True)
class OldNotes:
    releases: tuple[Release, ...]
    """Oldest first, and the unreleased one last. They have no folders yet."""
    unplaced: tuple[Problem, ...]


def read_old_notes(path: Path, project: Project) -> OldNotes:
    """`path` is a changelog, a fragment, or a folder of either."""
    if not path.exists():
        raise SignoteError("there is no such file or folder", "name a changelog, or a folder of fragments", str(path))
    if is_inside(project.root, path):
        raise SignoteError(
            "this folder holds the whole project", "name the changelog, or the folder of fragments", str(path)
        )
    found = list(_Importer(path, project).read())
    releases = gather([item for item in found if isinstance(item, Release)])
    unplaced = tuple(item for item in found if isinstance(item, Problem))
    if unplaced and not releases:
        first, more = unplaced[0], f" (and {len(unplaced) - 1} more)" * (len(unplaced) > 1)
        raise SignoteError(f"nothing can be imported: {first.message}{more}", first.fix, first.file, first.line)
    return OldNotes(releases, unplaced)


class _Importer:
    def __init__(self, path: Path, project: Project) -> None:
        self._path = path.resolve()
        self._folder = self._path if path.is_dir() else self._path.parent
        self._tree = DirectoryTree(self._folder)
        self._project = project

    def read(self) -> Iterator[Release | Problem]:
        if self._path != self._folder:
            yield from self._file(self._path.name, is_alone=True)
            return
        for name in self._names(""):
            try:
                yield from self._file(name, is_alone=False)
            except SignoteError as error:
                yield Problem(self._shown(name), error.line or 1, error.message, error.fix or "")

    def _names(self, folder: str) -> Iterator[str]:
        listing = self._tree.list(folder)
        for name, is_folder in listing.items() if RELEASE_FILE not in listing else ():
            path = f"{folder}/{name}".removeprefix("/")
            if not (is_clutter(name) or _SETTINGS.fullmatch(name) or self._towncrier.ignores(name)):
                yield from self._names(path) if is_folder else [path]

    def _file(self, name: str, *, is_alone: bool) -> Iterator[Release | Problem]:
        file, path, project = self._shown(name), PurePosixPath(name), self._project
        text = decode(self._tree.read(name), file)
        text = CONTROL.sub("", re.sub(r"\x1b\[[\d;]*m", "", text)).replace("\u2028", " ").replace("\u2029", " ")
        try:
            if path.suffix.lower() in (".yaml", ".yml"):
                yield from self._yaml(text, file)
            elif not (is_alone and path.name[0].isalpha()) and (fragment := self._towncrier.split(path.name, project)):
                yield _fragment(Release(None, "", tuple(self._towncrier.read(text, file, *fragment, project))), file)
            elif is_alone or (path.suffix.lower() in _TEXT_SUFFIXES and not re.match(r"\d+\.[a-z]+\.", path.name)):
                yield from self._document(text, file, is_alone=is_alone)
            else:
                fix = "name it `<issue>.<type>.md`, with a type from towncrier's settings"
                raise SignoteError("this is no fragment of a known kind, and is left out", fix, file)
        except RecursionError:
            raise SignoteError("the text is nested too deeply", "flatten its lists and quotations", file) from None

    def _document(self, text: str, file: str, *, is_alone: bool) -> Iterator[Release | Problem]:
        blocks = read_markup(text, file)
        found = list(read_releases(blocks, file, self._project))
        if is_alone and not any(isinstance(item, Release) and item.version for item in found):
            found = list(read_releases(read_headless(text), file, self._project)) or found
        if found:
            yield from found
        elif is_alone and self._folder.name != "changelog.d":
            raise SignoteError(
                "no heading names a release", "open each with a heading like `## 1.2.0 (2026-01-31)`", file
            )
        else:
            # This is all that a fragment of scriv is: the body of a release.
            yield _fragment(Release(None, "", tuple(read_entries(blocks, file, self._project))), file)

    def _yaml(self, text: str, file: str) -> Iterator[Release | Problem]:
        lines = (text + "\n").split("\n")
        try:
            root = compose(text + "\n")
            pairs = root.pairs() if root and root.is_mapping else []
            keys = {(key.text or "").lower(): value for key, value in pairs}
            if len(keys) < len(pairs):
                raise SignoteError("a key is given twice", "merge the two, and import again", file)
            if "body" in keys:
                yield _fragment(Release(None, "", tuple(read_changie(keys, lines, file, self._project))), file)
            elif keys and is_reno(file, keys):
                yield _fragment(read_reno(keys, lines, file, self._shipped, self._project), file)
            elif root:
                raise SignoteError("this is a note of neither reno nor changie", "write it as an entry", file)
        except yaml.YAMLError as error:
            line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
            message = f"this is not YAML: {getattr(error, 'problem', error)}"
            raise SignoteError(message, "correct it, and import again", file, line) from None
        except SignoteError as error:
            raise SignoteError(error.message, error.fix, file, error.line) from None

    @cached_property
    def _towncrier(self) -> Towncrier:
        return find_towncrier(self._folder)

    @cached_property
    def _shipped(self) -> Shipped:
        return find_shipped(self._folder, self._project)

    def _shown(self, name: str) -> str:
        path, root = self._folder / name, self._project.root.resolve()
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _fragment(release: Release, file: str) -> Release:
    """Its entries are named after the file, so that they are known again however they are edited."""
    name = re.sub(r"(?:-[0-9a-f]{16})?\.(?:ya?ml|md|markdown|rst|txt)$", "", PurePosixPath(file).name)
    return replace(release, entries=tuple(replace(entry, slug=slugify(name)) for entry in release.entries))

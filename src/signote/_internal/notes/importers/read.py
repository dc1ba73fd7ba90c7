"""Finds out what kind of notes a path holds, and reads them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

import yaml
from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode, is_inside
from signote._internal.notes.importers.changelog import read_releases, settle_unreleased, without_spent_labels
from signote._internal.notes.importers.entry_types import is_section_title
from signote._internal.notes.importers.fragments import (
    Towncrier,
    find_towncrier,
    read_changeset,
    read_changie,
    steps_in,
)
from signote._internal.notes.importers.headings import read_headless
from signote._internal.notes.importers.markdown import Block
from signote._internal.notes.importers.markup import read_markup, take_placeholders
from signote._internal.notes.importers.merge import gather
from signote._internal.notes.importers.reno import Reno, Shipped, find_reno, find_shipped
from signote._internal.notes.importers.sections import provenance, read_body
from signote._internal.notes.model import RELEASE_FILE, Problem, Release
from signote._internal.notes.nodes import compose
from signote._internal.notes.parse import CONTROL
from signote._internal.notes.read import is_clutter
from signote._internal.notes.write import slugify
from signote._internal.sources.directory import DirectoryTree
from signote._internal.versions import parse_version

_SETTINGS = re.compile(
    r"(?i)(?:config|reno)\.ya?ml|scriv\.ini|.*\.(?:j2|jinja2?|tpl\.md)|_?template\.\w+|readme\..*|reno\.cache"
    r"|(?:config|pre)\.json"
)
_RENO_PAGE = re.compile(r"^\.\. +release-notes::", re.MULTILINE)

_TEXT_SUFFIXES = (".md", ".markdown", ".rst", ".txt")

_VERSION = re.compile(r"(?i)(?:(?:release|version|changes|changelog|whatsnew|notes)[-_]?)?(v?\d+\.\d.*?)(?:[-_]notes)?")
_NEXT = re.compile(r"(?i)unreleased|next|upcoming|dev|development|latest|main|master")
_CHANGELOG = re.compile(r"(?i)change|history|news|release|older|archive")
_SCRIV_NAME = re.compile(r"\d{8}_\d{4,6}")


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
    found: list[Release | Problem] = []
    for item in settle_unreleased(list(_Importer(path, project).read())):
        found += without_spent_labels(item) if isinstance(item, Release) else [item]
    releases = gather([item for item in found if isinstance(item, Release)])
    unplaced = tuple(item for item in found if isinstance(item, Problem))
    if unplaced and not releases:
        first, more = unplaced[0], f" (and {len(unplaced) - 1} more)" if len(unplaced) > 1 else ""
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
        for name in self._all_names:
            try:
                yield from self._file(name, is_alone=False)
            except SignoteError as error:
                if error.file and PurePosixPath(error.file).name != PurePosixPath(name).name:
                    raise  # Without a tool's settings, what it hides would be published.
                yield Problem(self._shown(name), error.line or 1, error.message, error.fix or "")

    def _names(self, folder: str) -> Iterator[str]:
        listing = self._tree.list(folder)
        if RELEASE_FILE in listing:  # one of signote's own folders
            return
        for name, is_folder in listing.items():
            path = f"{folder}/{name}".removeprefix("/")
            is_orphan = self._towncrier.orphan_prefix == name[0] and self._towncrier.split(name, self._project)
            is_ignored = _SETTINGS.fullmatch(name) or self._towncrier.ignores(name)
            if not (is_ignored or is_clutter(name[1:] if is_orphan else name)):
                yield from self._names(path) if is_folder else [path]

    def _file(self, name: str, *, is_alone: bool) -> Iterator[Release | Problem]:
        file, path, project = self._shown(name), PurePosixPath(name), self._project
        text = decode(self._tree.read(name), file)
        text = CONTROL.sub("", re.sub(r"\x1b\[[\d;]*m", "", text)).replace("\u2028", " ").replace("\u2029", " ")
        try:
            if path.suffix.lower() in (".yaml", ".yml"):
                yield from self._yaml(text, name)
            elif (steps := steps_in(text)) is not None:
                entries = read_changeset(text, file, steps, len(self._changeset_packages) > 1, project)
                yield from self._fragment([Release(None, "", tuple(entries))], file)
            elif not (is_alone and path.name[0].isalpha()) and (fragment := self._towncrier.split(path.name, project)):
                yield from self._fragment(self._towncrier.read(text, file, *fragment, project), file)
            elif is_alone or (path.suffix.lower() in _TEXT_SUFFIXES and not re.match(r"\d+\.[a-z]+\.", path.name)):
                yield from self._document(text, file, is_alone=is_alone)
            elif self._towncrier.is_configured:
                fix = "name it `<issue>.<type>.md`, with a type from towncrier's settings"
                raise SignoteError("towncrier would not show this file, so it is left out", fix, file)
            else:
                raise _unknown_format(file)
        except RecursionError:
            raise SignoteError("the text is nested too deeply", "flatten its lists and quotations", file) from None

    def _document(self, text: str, file: str, *, is_alone: bool) -> Iterator[Release | Problem]:
        project, named = self._project, _version_of_page(file)
        if _RENO_PAGE.search(text) and not is_alone:
            raise SignoteError("this page only shows reno's notes, and is left out", "nothing", file)
        text, placeholders = take_placeholders(text, file)
        blocks = read_markup(text, file)
        found = list(read_releases(blocks, file, project))
        if is_alone and not any(isinstance(item, Release) and item.version and not item.folder for item in found):
            found = list(read_releases(read_headless(text), file, project)) or found
        if found and (is_alone or named or self._is_changelog(file, found)):
            yield from found
        elif named:
            release, problems = read_body(blocks, file, project)
            yield replace(release, version=named, comment=provenance(file))
            yield from problems
        elif _is_named_as_fragment(file) or (not (is_alone or self._paged) and _reads_like_a_fragment(blocks)):
            # This is all that a fragment of scriv is: the body of a release.
            release, problems = read_body(blocks, file, project, is_fragment=True)
            yield from self._fragment((release, *problems), file)
        elif is_alone:
            fix = "if it is a changelog, open each release with a heading like `## 1.2.0 (2026-01-31)`"
            raise SignoteError("signote does not know this format: no heading names a release", fix, file)
        else:
            fix = "nothing, unless it holds notes: then open it with a heading like `## 1.2.0` or `## Unreleased`"
            raise SignoteError("this page is not the notes of a release, and is left out", fix, file)
        yield from placeholders

    def _is_changelog(self, file: str, found: list[Release | Problem]) -> bool:
        """Among pages that are named as notes, an index, a guide or a policy may have versions as headings too."""
        releases = [item for item in found if isinstance(item, Release)]
        is_dated = any(release.date for release in releases) or all(release.folder for release in releases)
        has_notes = any(release.entries for release in releases)
        has_named_pages = self._paged or any(map(_is_named_as_changelog, self._all_names))
        return not has_named_pages or _is_named_as_changelog(file) or (is_dated and has_notes)

    def _fragment(self, found: Iterable[Release | Problem], file: str) -> Iterator[Release | Problem]:
        version = _version_of_folder(file)
        if version in self._paged:
            yield Problem(file, 1, "this fragment is already in the page of its release, and is left out", "nothing")
            return
        for item in found:
            yield _named(replace(item, version=version), file) if isinstance(item, Release) else item

    def _yaml(self, text: str, name: str) -> Iterator[Release | Problem]:
        file, project, reno = self._shown(name), self._project, self._reno
        lines = (text + "\n").split("\n")
        try:
            root = compose(text + "\n")
            pairs = root.pairs() if root and root.is_mapping else []
            keys = {(key.text or "").lower(): value for key, value in pairs}
            if len(keys) < len(pairs):
                raise SignoteError("a key is given twice", "merge the two, and import again", file)
            if "body" in keys:
                if self._is_put_away(name):
                    raise SignoteError("this fragment is not among the unreleased ones, and is left out", "nothing")
                yield from self._fragment([Release(None, "", tuple(read_changie(keys, lines, file, project)))], file)
            elif keys and reno.is_note(file, keys):
                if reno.notes and self._path.is_dir() and not is_inside(self._folder / name, reno.notes):
                    raise SignoteError("this is outside reno's folder of notes, and is left out", "nothing")
                for item in reno.read(keys, lines, file, self._shipped, project):
                    yield _named(item, file) if isinstance(item, Release) else item
            elif root:
                raise _unknown_format(file)
        except yaml.YAMLError as error:
            line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
            message = f"this is not YAML: {getattr(error, 'problem', error)}"
            raise SignoteError(message, "correct it, and import again", file, line) from None
        except SignoteError as error:
            raise SignoteError(error.message, error.fix, file, error.line) from None

    def _is_put_away(self, name: str) -> bool:
        """changie can move released fragments to any folder beside `unreleased`."""
        folders = PurePosixPath(name).parts[:-1]
        is_elsewhere = bool(folders) and "unreleased" not in folders and _version_of_folder(name) is None
        return is_elsewhere and bool(self._tree.list("").get("unreleased"))

    @cached_property
    def _all_names(self) -> list[str]:
        return list(self._names("")) if self._path == self._folder else []

    @cached_property
    def _paged(self) -> set[Version]:
        """The releases that have a page of their own."""
        return {version for name in self._all_names if (version := _version_of_page(name))}

    @cached_property
    def _changeset_packages(self) -> set[str]:
        pages = (name for name in self._all_names if name.endswith(".md"))
        return {package for name in pages for package in steps_in(decode(self._tree.read(name), name, "replace")) or ()}

    @cached_property
    def _reno(self) -> Reno:
        return find_reno(self._folder, self._project)

    @cached_property
    def _towncrier(self) -> Towncrier:
        return find_towncrier(self._folder)

    @cached_property
    def _shipped(self) -> Shipped:
        return find_shipped(self._folder, self._reno, self._project)

    def _shown(self, name: str) -> str:
        path, root = self._folder / name, self._project.root.resolve()
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _unknown_format(file: str) -> SignoteError:
    return SignoteError("signote does not know this file's format", "write its notes as entries: `signote new`", file)


def _named(release: Release, file: str) -> Release:
    """Its entries are named after the file, so that they are known again however they are edited."""
    name = re.sub(r"(?:-[0-9a-f]{16})?\.(?:ya?ml|md|markdown|rst|txt)$", "", PurePosixPath(file).name)
    return replace(release, entries=tuple(replace(entry, slug=slugify(name)) for entry in release.entries))


def _version_of_page(name: str) -> Version | None:
    """The release that a page such as `v1.2.0.md` or `1.2.0-notes.rst` is named after."""
    path = PurePosixPath(name)
    found = _VERSION.fullmatch(path.stem) if path.suffix.lower() in _TEXT_SUFFIXES else None
    return parse_version(found[1]) if found else None


def _version_of_folder(file: str) -> Version | None:
    """The release of a fragment that is kept in a folder such as `v1.2.0/`."""
    name = PurePosixPath(file).parent.name
    return parse_version(name) if "." in name else None


def _is_named_as_changelog(name: str) -> bool:
    stem = PurePosixPath(name).stem
    return bool(_CHANGELOG.search(stem) or _NEXT.fullmatch(stem))


def _is_named_as_fragment(file: str) -> bool:
    path = PurePosixPath(file)
    is_next = _NEXT.fullmatch(path.stem) or path.parent.name.lower() == "unreleased"
    return bool(is_next or _SCRIV_NAME.match(path.name)) or "changelog.d" in path.parts


def _reads_like_a_fragment(blocks: list[Block]) -> bool:
    """Bullets, under no other headings than those of categories."""
    text = next((block for block in blocks if block.kind != "heading"), None)
    titles = (block.text for block in blocks if block.kind == "heading")
    return (text is None or text.kind == "item") and all(map(is_section_title, titles))

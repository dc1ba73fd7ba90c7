"""A project's changelog, from its folders."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.model import (
    FORMAT,
    PREVIOUS_SNAPSHOT_FILE,
    RELEASE_FILE,
    SNAPSHOT_FILE,
    UNRELEASED,
    Changelog,
    Problem,
    Release,
)
from signote._internal.notes.parse import parse_entries, parse_release
from signote._internal.notes.spelling import bare
from signote._internal.notes.write import unique_slug
from signote._internal.sources.tree import Tree
from signote._internal.suggestions import nearest
from signote._internal.versions import parse_version

_TIDY_NAME = re.compile(r"([a-z0-9][a-z0-9_-]*)\.yaml")
_NOT_CONTENT = re.compile(
    r"[.~].*|#.*#|.*~|.*\.(?:bak|backup|orig|rej|save|swp|swo|tmp|old)|readme(?:\.(?:md|rst|txt))?|thumbs\.db|desktop\.ini",
    re.IGNORECASE | re.DOTALL,
)


def read_changelog(project: Project, tree: Tree) -> Changelog:
    """`tree` is topped at the project's root. What is wrong with a file or folder becomes a problem."""
    return _ChangelogReader(project, tree).changelog()


def is_clutter(name: str) -> bool:
    """Hidden files, READMEs, and what editors and file managers leave behind."""
    return _NOT_CONTENT.fullmatch(name) is not None


def _slug_of(name: str) -> str | None:
    """The same on every file system, whatever it does to letter case and accents."""
    if tidy := _TIDY_NAME.fullmatch(name):
        return tidy[1]
    stem, _, suffix = unicodedata.normalize("NFC", name).lower().rpartition(".")
    return re.sub(r"[^\w.-]+", "-", stem).strip("-.") or "entry" if stem and suffix in ("yaml", "yml") else None


class _ChangelogReader:
    def __init__(self, project: Project, tree: Tree) -> None:
        self._project = project
        self._tree = tree
        self._types = tuple(project.types)
        self._problems: list[Problem] = []
        self._previous_lines: dict[str, int] = {}

    def changelog(self) -> Changelog:
        found = {version: self._release(version, folder) for version, folder in self._folders().items()}
        versions = sorted((version for version in found if version), reverse=True)
        releases = tuple(self._linked(found[version], versions) for version in versions)
        unreleased = self._linked(found.get(None) or Release(None, self._path(UNRELEASED)), versions)
        self._report_unlinked(releases)
        if versions and unreleased.previous is None:
            unreleased = replace(unreleased, previous=versions[0])
        return Changelog(releases, unreleased, tuple(sorted(self._problems, key=lambda p: (p.file, p.line))))

    def _folders(self) -> dict[Version | None, str]:
        folders: dict[Version | None, str] = {}
        # Of two folders for one version, the one that signote would have written comes first.
        listing = self._list(self._project.changelog)
        if not listing:
            self._report_blocked_way()
        for name in sorted(listing, key=lambda name: (name[:1] in "vVU", -len(name), name)):
            path, version = self._path(name), parse_version(bare(name))
            if is_clutter(name) or self._is_configured(path):
                continue
            if not listing[name]:
                self._report_stray_file(path, version is not None or name.lower() == UNRELEASED)
            elif version is None and name.lower() != UNRELEASED:
                self._report_stray_folder(path, name)
            elif version in folders:
                self._report(path, f"this is the same release as {folders[version]}", "merge the two folders")
            else:
                folders[version] = path
        return folders

    def _release(self, version: Version | None, folder: str) -> Release:
        release = Release(version, folder)
        texts: dict[str, tuple[bytes, str, str]] = {}
        files: dict[str, str] = {}
        listing = self._list(folder)
        for name in sorted(listing):
            path, slug = f"{folder}/{name}", _slug_of(name)
            if slug is None or listing[name] or name[0] in ".~":
                if name.lower() == SNAPSHOT_FILE and version and not listing[name]:
                    release = replace(release, snapshot=path)
                elif name.lower() == PREVIOUS_SNAPSHOT_FILE and version and not listing[name]:
                    release = replace(release, previous_snapshot=path)
                elif not is_clutter(name) and not self._is_configured(path):
                    self._report_stray_in_release(path, listing[name])
                continue
            if slug in files:
                self._report(path, f"this has the same slug, `{slug}`, as {files[slug]}", "rename one of the two")
                if slug == "release":
                    continue
                slug = unique_slug(slug, {*files, *filter(None, map(_slug_of, listing))})
            files[slug] = path
            if (data := self._read(path)) is None:
                continue
            if slug == "release":
                release, lines, problems = parse_release(data, path, release)
                if release.previous or problems:
                    self._previous_lines[folder] = lines.get("previous", 1)
                self._problems += problems
            else:
                texts[slug] = data, path, slug
        if version and "release" not in files:
            fix = f"create it, like\nformat: {FORMAT}\ndate: 2026-01-31\nprevious: the release before"
            self._report(f"{folder}/{RELEASE_FILE}", f"release {version} has no {RELEASE_FILE}", fix)
        parsed = parse_entries([texts[slug] for slug in sorted(texts)], self._types) if texts else []
        self._problems += (problem for _, problems in parsed for problem in problems)
        return replace(release, entries=tuple(entry for entry, _ in parsed if entry))

    def _linked(self, release: Release, versions: list[Version]) -> Release:
        """Every `previous` leads to an older release, so none can loop."""
        previous = release.previous
        if previous is None:
            return release
        is_older = release.version is None or previous < release.version
        if is_older and previous in versions:
            return replace(release, previous=versions[versions.index(previous)])
        before = next((v for v in versions if release.version is None or v < release.version), None)
        fix = f"write `previous: {before}`" if before else "delete the line"
        if is_older:
            message, fix = "has no folder here", f"{fix}, or record that release with `signote snapshot`"
        else:
            message = f"is not older than {release.name}, so the history would loop"
        line = self._previous_lines[release.folder]
        self._report(release.file or release.folder, f"`previous` is {previous}, which {message}", fix, line)
        return release if is_older else replace(release, previous=None)

    def _report_unlinked(self, releases: tuple[Release, ...]) -> None:
        """Without `previous`, a release would pass for the first one, and never be compared."""
        cut = [release for release in releases if release.complete and release.snapshot]
        for release, older in pairwise(cut):
            # An old series may have had its own first release later.
            is_after = release.date and older.date and release.date >= older.date
            if release.file and is_after and release.folder not in self._previous_lines:
                message = f"`previous` is missing, though {release.name} is not the first release"
                self._report(release.file, message, f"add `previous: {older.name}`")

    def _report_blocked_way(self) -> None:
        folder = ""
        for name in self._project.changelog.split("/"):
            is_folder, folder = self._list(folder).get(name), f"{folder}/{name}".removeprefix("/")
            if is_folder is False:
                fix = "put the changelog's folder itself here, or name another with `changelog` in [tool.signote]"
                self._report(folder, "this is a file or a link that leads outside the project, not a folder", fix)
            if not is_folder:
                return

    def _report_stray_file(self, path: str, is_named_as_release: bool) -> None:
        if is_named_as_release:
            self._report(path, "this is a file or a link, not a folder", "put the release's folder itself here")
        elif _slug_of(path.rpartition("/")[2]):
            self._report(path, "this entry is in no release", f"move it to {self._path(UNRELEASED)}/")
        else:
            self._report(
                path, "this file is not part of the changelog", "move it away; `signote import` reads old notes"
            )

    def _report_stray_folder(self, path: str, name: str) -> None:
        if self._list(path).get(UNRELEASED):
            return  # Another project's changelog.
        guess = nearest(name.lower(), [UNRELEASED])
        fix = f"rename it to `{guess}`" if guess else f"name it like `1.2.0` or `{UNRELEASED}`, or move it away"
        self._report(path, f"the folder `{name}` is not named after a version", fix)

    def _report_stray_in_release(self, path: str, is_folder: bool) -> None:
        if is_folder:
            self._report(path, "a release holds no folders", "move its entries up, and group them with `area`")
        else:
            self._report(path, "this file is not an entry", "write it as YAML in a `.yaml` file, or move it away")

    def _is_configured(self, path: str) -> bool:
        own = (self._project.export, self._project.export_template)
        return any(file and (file == path or file.startswith(path + "/")) for file in own)

    def _path(self, name: str) -> str:
        return f"{self._project.changelog}/{name}".removeprefix("/")

    def _list(self, folder: str) -> Mapping[str, bool]:
        try:
            return self._tree.list(folder)
        except SignoteError as error:
            self._report(folder, error.message, error.fix or "check the folder")
            return {}

    def _read(self, file: str) -> bytes | None:
        try:
            return self._tree.read(file)
        except SignoteError as error:
            self._report(file, error.message, error.fix or "check the file")
            return None

    def _report(self, file: str, message: str, fix: str, line: int = 1) -> None:
        self._problems.append(Problem(file, line, message, fix))

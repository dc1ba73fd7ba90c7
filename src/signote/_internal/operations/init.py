"""Adopting signote: find out what the defaults would get wrong, write that down, and record the past."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from signote._internal.api.extract.read import find_export_decorator
from signote._internal.config.hosting import web_address
from signote._internal.config.load import projects_of
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, Setting, read_pyproject, save, with_settings
from signote._internal.errors import SignoteError
from signote._internal.files import encode_like, project_file, write_atomically
from signote._internal.history.model import load_history
from signote._internal.notes.model import UNRELEASED, Changelog
from signote._internal.operations.importing import ImportPlan
from signote._internal.operations.own_changelog import OwnChangelog, find_own_changelog
from signote._internal.operations.own_packages import TABLE, project_root, with_package
from signote._internal.operations.snapshot.past_releases import PastReleases, open_past_releases
from signote._internal.operations.snapshot.record import Outcome, choose, record, start_cycle
from signote._internal.progress import warn
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import working_source
from signote._internal.sources.tags import guess_tag_pattern, is_skipped, unread_tags, version_tags
from signote._internal.suggestions import some_of
from signote._internal.versions import find_scheme

_SITE = "site"
_OLD_NOTES = re.compile(
    r"(change(s|log)|history|news|releases?([-_]notes)?)\.(md|rst|txt)|changelog\.d|newsfragments|releasenotes|\.changes",
    re.IGNORECASE,
)

_OTHER_CHANGELOG = "release-notes"
_MAX_WHOLE_SNAPSHOTS = 5


@dataclass(frozen=True)
class Adoption:
    project: Project
    new_settings: tuple[str, ...]
    outcome: Outcome
    baseline: Version | None
    is_cycle_complete: bool
    old_notes: str | None
    """A file or folder that `signote import` could bring in."""
    export_decorator: str | None
    """One that seems to declare the API, though no setting says so."""
    own_changelog: OwnChangelog | None
    """The project's own file, if later releases are going to be written into it."""
    moved_notes: ImportPlan | None
    """What became of that file's unreleased notes."""
    sizes: tuple[int, ...]
    """Those of the new files in the changelog's folder, in bytes."""


@dataclass(frozen=True)
class _Request:
    """Which releases the user asks for."""

    distribution: str | None
    since: Version | None
    is_minimal: bool


@dataclass(frozen=True)
class _Start:
    """The releases that one project starts with, and the file that its export continues."""

    past: PastReleases | None = None
    versions: Sequence[Version] = ()
    own_changelog: OwnChangelog | None = None


def init(
    folder: Path, *, packages: Sequence[str], distribution: str | None, since: Version | None, is_minimal: bool = False
) -> list[Adoption]:
    """Sets up each project. Nothing is written before every project's package and releases are found."""
    root = folder.resolve() if distribution else project_root(folder.resolve())
    before = read_pyproject(root) if (root / PYPROJECT).exists() else Pyproject("", {})
    pyproject = with_package(root, before, packages, distribution)
    repository, request = Repository.find(root), _Request(distribution, since, is_minimal)
    starts = []
    for project in projects_of(root, pyproject):
        pyproject, start = _prepare(pyproject, project, repository, request)
        starts.append(start)

    projects = projects_of(root, pyproject)
    if repository and len(projects) == 1 and not (distribution or since or is_minimal):
        _warn_of_unread_tags(projects[0], repository)
    if pyproject != before:
        save(root, pyproject)
    if repository and not is_minimal:
        _ignore_site(root)
    return [
        _adopt(project, start, _new_keys(before, pyproject, project))
        for project, start in zip(projects, starts, strict=True)
    ]


def _prepare(
    pyproject: Pyproject, project: Project, repository: Repository | None, request: _Request
) -> tuple[Pyproject, _Start]:
    """One project's settings and releases. Each step needs the settings that the one before it found."""
    is_alone = _table(pyproject, project) == TABLE
    pyproject, project = _with_defaults(pyproject, project, _settings_of_repository(project, repository, is_alone))
    changelog = load_history(project).changelog
    # A project that has recorded releases keeps its behaviour.
    is_new = not any(release.snapshot for release in changelog.releases)
    if repository and is_new:
        pyproject, project = _with_defaults(pyproject, project, _settings_of_tags(project, repository))
    start = _releases(project, changelog, repository, request)
    if request.is_minimal:
        start = _minimal(start, project, changelog, pyproject)
    settings = _settings_of_releases(project, start.past, start.versions) if start.past and is_new else {}
    if start.own_changelog:
        settings |= start.own_changelog.settings
    return _with_defaults(pyproject, project, settings)[0], start


def _table(pyproject: Pyproject, project: Project) -> tuple[str, ...]:
    own = (*TABLE, "projects", project.name)
    return own if pyproject.find(*own) else TABLE


def _new_keys(before: Pyproject, after: Pyproject, project: Project) -> tuple[str, ...]:
    old, new = (pyproject.get(*_table(pyproject, project)) or () for pyproject in (before, after))
    return tuple(key for key in new if key not in old)


def _with_defaults(
    pyproject: Pyproject, project: Project, settings: Mapping[str, Setting]
) -> tuple[Pyproject, Project]:
    """Both, with the settings added. What is set already, for this project or for all, stays."""
    unset = {key: value for key, value in settings.items() if not pyproject.find(*TABLE, key)}
    pyproject = with_settings(pyproject, _table(pyproject, project), unset)
    return pyproject, next(same for same in projects_of(project.root, pyproject) if same.name == project.name)


def _releases(project: Project, changelog: Changelog, repository: Repository | None, request: _Request) -> _Start:
    """Where the releases to record are, and which."""
    since, is_published = request.since, request.distribution is not None or project.source is None
    if is_published and not (request.distribution or since) and changelog.releases:
        return _Start()  # Whoever set it up has chosen its releases.
    past = open_past_releases(project, "index" if is_published else "tags") if is_published or repository else None
    versions = choose(project, past, (), since) if past else []
    if not versions and (since or is_published):
        where = "on the index" if is_published else f"with a tag like {project.tag}"
        raise SignoteError(
            f"{project.name} has no release{f' since {since}' if since else ''} {where}",
            "check the name and `--since`" if is_published else "run `git fetch --tags`, or leave out `--since`",
        )
    return _Start(past, versions)


def _minimal(start: _Start, project: Project, changelog: Changelog, pyproject: Pyproject) -> _Start:
    """Only the release that the working tree builds on, and the changelog that the project has."""
    past = start.past
    latest = past.previous(None, {version: past.find(version).date for version in start.versions}) if past else None
    is_chosen = project.export != "RELEASE.md" or pyproject.find(*TABLE, "export") is not None
    is_in_use = any(release.entries for release in changelog.releases)
    own = find_own_changelog(project, latest)
    if own and (is_in_use or (is_chosen and own.file != project.export)):
        own = None
    return _Start(past, [latest] if latest else [], own)


def _ignore_site(root: Path) -> None:
    """Has git ignore what `signote build` writes, unless it does already, or the folder holds something else."""
    if (root / _SITE).exists() or Repository(root).try_run("check-ignore", f"{_SITE}/") is not None:
        return
    path = project_file(root, ".gitignore")
    saved = path.read_bytes() if path.exists() else b""
    gap = "" if saved.endswith(b"\n") or not saved else "\n"
    write_atomically(path, saved + encode_like(f"{gap}/{_SITE}/\n", saved.removeprefix(codecs.BOM_UTF8)))


def _warn_of_unread_tags(project: Project, repository: Repository) -> None:
    if project.source is None:
        return
    if names := [
        tag.name for tag in unread_tags(repository, project.tag) if not is_skipped(tag.name, project.skip_tags)
    ]:
        warn(f"skipped the tags that are not {project.tag} with a PEP 440 version: {some_of(names[::-1], 5, ', ')}")


def _adopt(project: Project, start: _Start, new_settings: tuple[str, ...]) -> Adoption:
    old_files = _sizes(project)
    outcome = record(project, start.past, start.versions) if start.past else Outcome()
    history = load_history(project)
    if project.source is not None and history.changelog.unreleased.file is None:
        start_cycle(history, history.changelog.unreleased.previous)
    moved = None
    if start.own_changelog:
        start.own_changelog.add_markers()
        moved = start.own_changelog.move_unreleased_notes(project)
    changelog = load_history(project).changelog
    has_notes = project.source is None or start.own_changelog or any(release.entries for release in changelog.releases)
    names = () if has_notes else DirectoryTree(project.root).list("")
    return Adoption(
        project,
        new_settings,
        outcome,
        changelog.unreleased.previous,
        changelog.unreleased.complete,
        old_notes=next(filter(_OLD_NOTES.fullmatch, names), None),
        export_decorator=_export_decorator(project),
        own_changelog=start.own_changelog,
        moved_notes=moved,
        sizes=tuple(size for file, size in _sizes(project).items() if file not in old_files),
    )


def _sizes(project: Project) -> dict[Path, int]:
    return {file: file.stat().st_size for file in (project.root / project.changelog).rglob("*") if file.is_file()}


def _export_decorator(project: Project) -> str | None:
    if project.source is None or project.reading.export_decorators:
        return None
    return find_export_decorator(working_source(project))


def _settings_of_repository(project: Project, repository: Repository | None, is_alone: bool) -> dict[str, Setting]:
    """Where the changelog can go, how releases are tagged, and the repository's address."""
    settings: dict[str, Setting] = {}
    if is_alone and _holds_other_notes(project):
        settings["changelog"] = _OTHER_CHANGELOG
    if repository is None or project.source is None:
        return settings
    tag = guess_tag_pattern(repository, (project.name, project.distribution, project.package), is_alone)
    if tag and tag != project.tag:
        settings["tag"] = tag
    if project.repository is None and (address := _home(repository)):
        settings["repository"] = address
    return settings


def _settings_of_tags(project: Project, repository: Repository) -> dict[str, Setting]:
    """Skips pre-releases above the last final, and a year older than it. They would head the notes for ever."""
    tags = version_tags(repository, project.tag) if project.source is not None else {}
    last = max((version for version in tags if not version.is_prerelease), default=None)
    if last is None:
        return {}
    abandoned = [
        tag.name for version, tag in tags.items() if version > last and (tags[last].date - tag.date).days > 365
    ]
    return {"skip-tags": abandoned} if abandoned else {}


def _settings_of_releases(project: Project, past: PastReleases, to_record: Sequence[Version]) -> dict[str, Setting]:
    """How to store the snapshots, and what a version number means."""
    settings: dict[str, Setting] = {}
    if len(to_record) > _MAX_WHOLE_SNAPSHOTS:
        settings["snapshots"] = "delta"
    if project.source is not None:
        dates = {version: date for version in past.versions if (date := past.find(version).date)}
        if scheme := find_scheme(dates):
            settings["versioning"] = scheme
    return settings


def _holds_other_notes(project: Project) -> bool:
    """Whether another tool's fragments lie in the changelog's folder."""
    changelog = load_history(project).changelog
    is_in_use = changelog.releases or UNRELEASED in DirectoryTree(project.root).list(project.changelog)
    return bool(changelog.problems) and not is_in_use


def _home(repository: Repository) -> str | None:
    for remote in ("upstream", "origin"):  # In a fork, `upstream` is the project's home.
        if (url := repository.try_run("config", f"remote.{remote}.url")) and (address := web_address(url)):
            return address
    return None

"""Adopting signote: find out what the defaults would get wrong, write that down, and record the past."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from signote._internal.api.extract.read import find_export_decorator
from signote._internal.calendar_versions import find_scheme
from signote._internal.config import layout
from signote._internal.config.hosting import web_address
from signote._internal.config.load import find_root, projects_of
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, Setting, read_pyproject, save, with_settings
from signote._internal.config.shipped import shipped_beside
from signote._internal.errors import SignoteError
from signote._internal.files import encode_like, project_file, write_atomically
from signote._internal.history.model import load_history
from signote._internal.notes.model import UNRELEASED, Changelog
from signote._internal.operations.importing import ImportPlan
from signote._internal.operations.own_changelog import OwnChangelog, find_own_changelog
from signote._internal.operations.snapshot.past_releases import PastReleases, open_past_releases
from signote._internal.operations.snapshot.record import Outcome, choose, record, start_cycle
from signote._internal.progress import warn
from signote._internal.python.paths import is_within
from signote._internal.sources import workspace
from signote._internal.sources.checkout import ignored_in
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import release_source, working_source
from signote._internal.sources.promises import distribution_in
from signote._internal.sources.published import open_index, published_archive
from signote._internal.sources.tags import guess_tag_pattern, is_skipped, unread_tags, version_tags

TABLE = ("tool", "signote")

_SITE = "site"
_OLD_NOTES = re.compile(
    r"(change(s|log)|history|news|releases?([-_]notes)?)\.(md|rst|txt)|changelog\.d|newsfragments|releasenotes|\.changes",
    re.IGNORECASE,
)

_OTHER_CHANGELOG = "release-notes"
_MAX_WHOLE_SNAPSHOTS = 5


@dataclass(frozen=True)
class Neighbour:
    """A distribution in the repository."""

    name: str
    root: str
    packages: tuple[str, ...]


def neighbours(root: Path) -> Iterator[Neighbour]:
    tree = DirectoryTree(root, ignored_in(root))
    for folder, source in workspace.distributions(tree):
        name = distribution_in(tree, folder)
        names = [layout.module_name(path) for path in layout.installed(tree.list, source)]
        first = layout.guess_package(tree.list, name, (source,))
        first = first if first in names else next((one for one in names if "._" not in f".{one}"), None)
        if first:
            others = shipped_beside(tree.list, [source], first, workspace.pyproject_in(tree))
            yield Neighbour(name or folder, source, (first, *others))


def project_root(start: Path) -> Path:
    """Without a pyproject.toml, the nearest folder with an older kind of packaging, or else the repository's root."""
    if root := find_root(start):
        return root
    repository = Repository.find(start)
    top = repository.root if repository else start
    inside = (folder for folder in (start, *start.parents) if folder.is_relative_to(top))
    return next((folder for folder in inside if any((folder / name).exists() for name in layout.SETUP_FILES)), top)


def with_package(root: Path, pyproject: Pyproject, packages: Sequence[str], distribution: str | None) -> Pyproject:
    """Adds the settings that lead to the packages. `packages` and `distribution` are what the user named."""
    if pyproject.find(*TABLE, "projects"):
        if packages or distribution:
            fix = "add a [tool.signote.projects.NAME] table for the package, and run `signote init` again"
            raise SignoteError("this repository has several projects", fix, PYPROJECT)
        return pyproject
    if distribution and not packages and not pyproject.find(*TABLE, "package"):
        packages = _published_packages(distribution)
    settings = _named(pyproject, packages, distribution)
    is_new = pyproject.find(*TABLE) is None
    if (
        is_new
        and not (distribution or pyproject.distribution)
        and (declared := distribution_in(DirectoryTree(root), ""))
    ):
        settings["distribution"] = declared
    (project,) = projects_of(root, with_settings(pyproject, TABLE, settings))
    if project.source is not None and (missing := _missing(project)):
        if distribution and _is_same_name(distribution, pyproject.distribution or distribution):
            settings["source"] = False
        elif project.takes_all and (found := [name for one in neighbours(root) if one.root for name in one.packages]):
            settings["package"] = _one_or_more(found)  # A workspace in which no distribution is the main one.
        else:
            raise _not_found(root, missing if packages else None)
    if not pyproject.distribution:
        settings.setdefault("package", _one_or_more(project.packages))
    return with_settings(pyproject, TABLE, settings)


def _missing(project: Project) -> str | None:
    list_folder = DirectoryTree(project.root).list
    held = (name for root in project.sources for name in project.packages if layout.holds(list_folder, root, name))
    return min({*project.packages}.difference(held), default=None)


def _one_or_more(names: Sequence[str]) -> Setting:
    return names[0] if len(names) == 1 else list(dict.fromkeys(names))


def _named(pyproject: Pyproject, packages: Sequence[str], distribution: str | None) -> dict[str, Setting]:
    """The user's names as settings. Raises SignoteError if one is set to something else already."""
    settings: dict[str, Setting] = {}
    if distribution and distribution != pyproject.distribution:
        settings["distribution"] = distribution
    if packages:
        settings["package"] = _one_or_more(packages)
    for key, value in settings.items():
        known, named = (
            ", ".join(map(str, v)) if isinstance(v, list) else v for v in (pyproject.get(*TABLE, key), value)
        )
        if known and not _is_same_name(str(known), str(named)):
            raise SignoteError(f"`{key}` is already `{known}` here", "edit it there, or use an empty folder", PYPROJECT)
    return settings


def _not_found(root: Path, package: str | None) -> SignoteError:
    message = f"cannot find `{package}` in {root}" if package else f"cannot tell which package to read in {root}"
    if seen := layout.candidates(DirectoryTree(root).list):
        message += "; there is " + ", ".join(f"`{name}`" for name in seen)
    fix = "name yours with `--package NAME`, or run `signote init --distribution NAME` in an empty folder"
    return SignoteError(message, fix)


def _is_same_name(one: str, other: str) -> bool:
    return layout.import_name(one) == layout.import_name(other)


def _published_packages(distribution: str) -> tuple[str, ...]:
    """As the newest release that can be read has it."""
    index = open_index(distribution)
    failure = SignoteError(f"`{distribution}` has no wheel and no sdist", "check the name")
    for version in sorted(index.uploads, key=lambda version: (not version.is_prerelease, version), reverse=True)[:3]:
        try:
            archive = published_archive(distribution, version, index=index)
            return release_source(archive, f"{distribution}=={version}", None).packages
        except SignoteError as error:
            failure = error
    raise failure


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


def unwatched(projects: Sequence[Project]) -> list[Neighbour]:
    """The repository's distributions that no project watches."""
    watched = {package for project in projects for package in project.packages}
    found = neighbours(projects[0].root) if any(project.source is not None for project in projects) else ()
    return [one for one in found if not any(is_within(name, own) for name in one.packages for own in watched)]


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
        shown = ", ".join(names[-5:]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
        warn(f"skipped the tags that are not {project.tag} with a PEP 440 version: {shown}")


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

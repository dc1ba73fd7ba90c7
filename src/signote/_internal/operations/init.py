"""Adopting signote: find out what the defaults would get wrong, write that down, and record the past."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from signote._internal.api.extract.read import find_export_decorator
from signote._internal.config import layout
from signote._internal.config.edit import Setting, save, with_settings
from signote._internal.config.load import find_root, projects_of
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, read_pyproject
from signote._internal.config.setup_files import SETUP_FILES, declared_distribution
from signote._internal.errors import SignoteError
from signote._internal.files import encode_like, project_file, write_atomically
from signote._internal.history.model import load_history
from signote._internal.operations import conventions
from signote._internal.operations.own_changelog import OwnChangelog, find_own_changelog
from signote._internal.operations.snapshot.past_releases import PastReleases, open_past_releases
from signote._internal.operations.snapshot.record import Outcome, choose, record, start_cycle
from signote._internal.progress import warn
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import archive_source, working_source
from signote._internal.sources.published import open_index, published_archive
from signote._internal.sources.tags import is_skipped, unread_tags

_TABLE = ("tool", "signote")
_SITE = "site"
_OLD_NOTES = re.compile(
    r"(change(s|log)|history|news|releases?([-_]notes)?)\.(md|rst|txt)|changelog\.d|newsfragments|releasenotes|\.changes",
    re.IGNORECASE,
)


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
    sizes: tuple[int, ...]
    """Those of the new files in the changelog's folder, in bytes."""


@dataclass(frozen=True)
class _Start:
    past: PastReleases | None = None
    versions: Sequence[Version] = ()
    own_changelog: OwnChangelog | None = None


def init(
    start: Path, *, package: str | None, distribution: str | None, since: Version | None, is_minimal: bool = False
) -> list[Adoption]:
    """Nothing is written before every project's package and releases are found."""
    root = start.resolve() if distribution else find_root(start) or _root_without_pyproject(start.resolve())
    before = read_pyproject(root) if (root / PYPROJECT).exists() else Pyproject("", {})
    pyproject = _with_package(root, before, package, distribution)
    repository = Repository.find(root)
    for project in projects_of(root, pyproject):
        is_alone = _table(pyproject, project) == _TABLE
        pyproject = _with_defaults(pyproject, project, dict(conventions.of_repository(project, repository, is_alone)))
    for project in projects_of(root, pyproject):
        if repository and project.source is not None and (names := conventions.abandoned_tags(project, repository)):
            pyproject = _with_defaults(pyproject, project, {"skip-tags": names})

    projects, plans = projects_of(root, pyproject), []
    if (
        repository
        and len(projects) == 1
        and projects[0].source is not None
        and not (distribution or since or is_minimal)
    ):
        _warn_of_unread_tags(projects[0], repository)
    for project in projects:
        plan = _releases(project, repository, distribution, since)
        plan = _minimal(plan, project, pyproject) if is_minimal else plan
        found = dict(conventions.of_releases(project, plan.past, plan.versions)) if plan.past else {}
        pyproject = _with_defaults(
            pyproject, project, found | (plan.own_changelog.settings if plan.own_changelog else {})
        )
        plans.append(plan)
    if pyproject != before:
        save(root, pyproject)
    if repository and not is_minimal:
        _ignore_site(root)
    return [
        _adopt(project, plan, tuple(key for key in _keys(pyproject, project) if key not in _keys(before, project)))
        for project, plan in zip(projects_of(root, pyproject), plans, strict=True)
    ]


def _table(pyproject: Pyproject, project: Project) -> tuple[str, ...]:
    own = (*_TABLE, "projects", project.name)
    return own if pyproject.find(*own) else _TABLE


def _keys(pyproject: Pyproject, project: Project) -> list[str]:
    return list(pyproject.get(*_table(pyproject, project)) or ())


def _with_defaults(pyproject: Pyproject, project: Project, settings: Mapping[str, Setting]) -> Pyproject:
    """What is set already, for this project or for all, stays."""
    unset = {key: value for key, value in settings.items() if not pyproject.find(*_TABLE, key)}
    return with_settings(pyproject, _table(pyproject, project), unset)


def _releases(
    project: Project, repository: Repository | None, distribution: str | None, since: Version | None
) -> _Start:
    """Where the releases to record are, and which."""
    is_published = distribution is not None or project.source is None
    if is_published and not (distribution or since) and load_history(project).changelog.releases:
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


def _minimal(plan: _Start, project: Project, pyproject: Pyproject) -> _Start:
    """Only the release that the working tree builds on, and the changelog that the project has."""
    dates = {version: plan.past.find(version).date for version in plan.versions} if plan.past else {}
    latest = plan.past.previous(None, dates) if plan.past else None
    is_chosen = project.export != "RELEASE.md" or pyproject.find(*_TABLE, "export") is not None
    is_in_use = any(release.entries for release in load_history(project).changelog.releases)
    own = find_own_changelog(project.root, latest)
    if own and (is_in_use or (is_chosen and own.file != project.export)):
        own = None
    return _Start(plan.past, [latest] if latest else [], own)


def _ignore_site(root: Path) -> None:
    """Has git ignore what `signote build` writes, unless it does already, or the folder holds something else."""
    if (root / _SITE).exists() or Repository(root).try_run("check-ignore", f"{_SITE}/") is not None:
        return
    path = project_file(root, ".gitignore")
    saved = path.read_bytes() if path.exists() else b""
    gap = "" if saved.endswith(b"\n") or not saved else "\n"
    write_atomically(path, saved + encode_like(f"{gap}/{_SITE}/\n", saved.removeprefix(codecs.BOM_UTF8)))


def _root_without_pyproject(start: Path) -> Path:
    """The nearest folder with an older kind of packaging, or else the repository's root."""
    repository = Repository.find(start)
    top = repository.root if repository else start
    inside = (folder for folder in (start, *start.parents) if folder.is_relative_to(top))
    return next((folder for folder in inside if any((folder / name).exists() for name in SETUP_FILES)), top)


def _with_package(root: Path, pyproject: Pyproject, package: str | None, distribution: str | None) -> Pyproject:
    if pyproject.find(*_TABLE, "projects"):
        if package or distribution:
            fix = "add a [tool.signote.projects.NAME] table for the package, and run `signote init` again"
            raise SignoteError("this repository has several projects", fix, PYPROJECT)
        return pyproject
    settings: dict[str, str | bool] = {}
    if distribution:
        package = package or pyproject.get_text(*_TABLE, "package") or _published_package(distribution)
        if distribution != pyproject.distribution:
            settings["distribution"] = distribution
    if package:
        settings["package"] = package
    for key, value in settings.items():
        if (known := pyproject.get_text(*_TABLE, key)) and not _is_same_name(known, str(value)):
            raise SignoteError(f"`{key}` is already `{known}` here", "edit it there, or use an empty folder", PYPROJECT)

    is_new = pyproject.find(*_TABLE) is None
    if is_new and not (distribution or pyproject.distribution) and (declared := declared_distribution(root)):
        settings["distribution"] = declared
    (project,) = projects_of(root, with_settings(pyproject, _TABLE, settings))
    tree = DirectoryTree(root)
    if project.source is not None and not layout.holds(tree.list, project.source, project.package):
        if distribution and _is_same_name(distribution, pyproject.distribution or distribution):
            settings["source"] = False
        else:
            seen = ", ".join(f"`{name}`" for name in layout.candidates(tree.list))
            raise SignoteError(
                f"cannot {f'find `{package}`' if package else 'tell which package to read'} in {root}"
                + (f"; there is {seen}" if seen else ""),
                "name yours with `--package NAME`, or run `signote init --distribution NAME` in an empty folder",
            )
    if not pyproject.distribution:
        settings.setdefault("package", project.package)
    return with_settings(pyproject, _TABLE, settings)


def _is_same_name(one: str, other: str) -> bool:
    return layout.import_name(one) == layout.import_name(other)


def _published_package(distribution: str) -> str:
    """As the newest release that can be read has it."""
    index = open_index(distribution)
    failure = SignoteError(f"`{distribution}` has no wheel and no sdist", "check the name")
    for version in sorted(index.uploads, key=lambda version: (not version.is_prerelease, version), reverse=True)[:3]:
        try:
            archive = published_archive(distribution, version, index=index)
            return archive_source(archive, f"{distribution}=={version}", None).package
        except SignoteError as error:
            failure = error
    raise failure


def _warn_of_unread_tags(project: Project, repository: Repository) -> None:
    if names := [name for name in unread_tags(repository, project.tag) if not is_skipped(name, project.skip_tags)]:
        shown = ", ".join(names[-5:]) + f" and {len(names) - 5} more" * (len(names) > 5)
        warn(f"skipped the tags that are not {project.tag} with a PEP 440 version: {shown}")


def _adopt(project: Project, plan: _Start, new_settings: tuple[str, ...]) -> Adoption:
    there = _sizes(project)
    outcome = record(project, plan.past, plan.versions) if plan.past else Outcome()
    history = load_history(project)
    if project.source is not None and history.changelog.unreleased.file is None:
        start_cycle(history, history.changelog.unreleased.previous)
    if plan.own_changelog:
        plan.own_changelog.add_markers()
    changelog = load_history(project).changelog
    has_notes = project.source is None or plan.own_changelog or any(release.entries for release in changelog.releases)
    names = () if has_notes else DirectoryTree(project.root).list("")
    return Adoption(
        project,
        new_settings,
        outcome,
        changelog.unreleased.previous,
        changelog.unreleased.complete,
        old_notes=next(filter(_OLD_NOTES.fullmatch, names), None),
        export_decorator=_export_decorator(project),
        own_changelog=plan.own_changelog,
        sizes=tuple(size for file, size in _sizes(project).items() if file not in there),
    )


def _sizes(project: Project) -> dict[Path, int]:
    return {file: file.stat().st_size for file in (project.root / project.changelog).rglob("*") if file.is_file()}


def _export_decorator(project: Project) -> str | None:
    if project.source is None or project.reading.export_decorators:
        return None
    return find_export_decorator(working_source(project))

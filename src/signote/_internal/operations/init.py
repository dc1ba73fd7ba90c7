"""Adopting signote: find out what the defaults would get wrong, write that down, and record the past."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from signote._internal.config import layout
from signote._internal.config.edit import save, with_settings
from signote._internal.config.hosting import web_address
from signote._internal.config.load import find_root, projects_of
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, read_pyproject
from signote._internal.errors import SignoteError
from signote._internal.history.model import load_history
from signote._internal.notes.model import UNRELEASED
from signote._internal.operations.snapshot.past_releases import PastReleases, open_past_releases
from signote._internal.operations.snapshot.record import Outcome, choose, record, start_cycle
from signote._internal.progress import warn
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import archive_source
from signote._internal.sources.published import open_index, published_archive
from signote._internal.sources.tags import guess_tag_pattern, unread_tags

_TABLE = ("tool", "signote")
_OTHER_CHANGELOG = "release-notes"
_OLD_NOTES = re.compile(
    r"(change(s|log)|history|news|releases?([-_]notes)?)\.(md|rst|txt)|changelog\.d|newsfragments|releasenotes|\.changes",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Adoption:
    project: Project
    has_new_settings: bool
    outcome: Outcome
    baseline: Version | None
    is_cycle_complete: bool
    old_notes: str | None
    """A file or folder that `signote import` could bring in."""


def init(start: Path, *, package: str | None, distribution: str | None, since: Version | None) -> list[Adoption]:
    """Nothing is written before every project's package and releases are found."""
    root = start.resolve() if distribution else find_root(start) or _root_without_pyproject(start.resolve())
    before = read_pyproject(root) if (root / PYPROJECT).exists() else Pyproject("", {})
    pyproject = _with_package(root, before, package, distribution)
    repository = Repository.find(root)
    for project in projects_of(root, pyproject):
        own = (*_TABLE, "projects", project.name)
        table = own if pyproject.find(*own) else _TABLE
        found = dict(_conventions(project, repository, is_alone=table == _TABLE))
        pyproject = with_settings(pyproject, table, {k: v for k, v in found.items() if not pyproject.find(*_TABLE, k)})

    projects = projects_of(root, pyproject)
    if repository and len(projects) == 1 and projects[0].source is not None and not (distribution or since):
        _warn_of_unread_tags(projects[0], repository)
    plans = [(project, *_releases(project, repository, distribution, since)) for project in projects]
    if pyproject != before:
        save(root, pyproject)
    return [_adopt(project, past, versions, pyproject != before) for project, past, versions in plans]


def _releases(
    project: Project, repository: Repository | None, distribution: str | None, since: Version | None
) -> tuple[PastReleases | None, list[Version]]:
    """Where the releases to record are, and which."""
    is_published = distribution is not None or project.source is None
    if is_published and not (distribution or since) and load_history(project).changelog.releases:
        return None, []  # Whoever set it up has chosen its releases.
    past = open_past_releases(project, "index" if is_published else "tags") if is_published or repository else None
    versions = choose(project, past, (), since) if past else []
    if not versions and (since or is_published):
        where = "on the index" if is_published else f"with a tag like {project.tag}"
        raise SignoteError(
            f"{project.name} has no release{f' since {since}' if since else ''} {where}",
            "check the name and `--since`" if is_published else "run `git fetch --tags`, or leave out `--since`",
        )
    return past, versions


def _root_without_pyproject(start: Path) -> Path:
    """The nearest folder with an older kind of packaging, or else the repository's root."""
    repository = Repository.find(start)
    top = repository.root if repository else start
    inside = (folder for folder in (start, *start.parents) if folder.is_relative_to(top))
    return next((folder for folder in inside if (folder / "setup.py").exists() or (folder / "setup.cfg").exists()), top)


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


def _conventions(project: Project, repository: Repository | None, is_alone: bool) -> Iterator[tuple[str, str]]:
    changelog = load_history(project).changelog
    is_in_use = changelog.releases or UNRELEASED in DirectoryTree(project.root).list(project.changelog)
    if is_alone and changelog.problems and not is_in_use:
        yield "changelog", _OTHER_CHANGELOG  # Another tool's fragments lie in the usual folder.
    if repository is None or project.source is None:
        return
    tag = guess_tag_pattern(repository, (project.name, project.distribution, project.package), is_alone)
    if tag and tag != project.tag:
        yield "tag", tag
    # In a fork, `upstream` is the project's home.
    remotes = (repository.try_run("config", f"remote.{name}.url") for name in ("upstream", "origin"))
    if project.repository is None and (address := next(filter(None, map(web_address, filter(None, remotes))), None)):
        yield "repository", address


def _warn_of_unread_tags(project: Project, repository: Repository) -> None:
    if names := unread_tags(repository, project.tag):
        shown = ", ".join(names[-5:]) + f" and {len(names) - 5} more" * (len(names) > 5)
        warn(f"skipped the tags that are not {project.tag} with a PEP 440 version: {shown}")


def _adopt(project: Project, past: PastReleases | None, versions: list[Version], has_new_settings: bool) -> Adoption:
    outcome = record(project, past, versions) if past else Outcome()
    history = load_history(project)
    if project.source is not None and history.changelog.unreleased.file is None:
        start_cycle(history, history.changelog.unreleased.previous)
    changelog = load_history(project).changelog
    has_notes = project.source is None or any(release.entries for release in changelog.releases)
    names = () if has_notes else DirectoryTree(project.root).list("")
    old_notes = next(filter(_OLD_NOTES.fullmatch, names), None)
    unreleased = changelog.unreleased
    return Adoption(project, has_new_settings, outcome, unreleased.previous, unreleased.complete, old_notes)

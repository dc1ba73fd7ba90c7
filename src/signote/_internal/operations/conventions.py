"""The settings that `init` writes, because the defaults would get this project wrong."""

from collections.abc import Sequence

from packaging.version import Version

from signote._internal.calendar_versions import find_scheme
from signote._internal.config.edit import Setting
from signote._internal.config.hosting import web_address
from signote._internal.config.model import Project
from signote._internal.history.model import load_history
from signote._internal.notes.model import UNRELEASED
from signote._internal.operations.snapshot.past_releases import PastReleases
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.tags import guess_tag_pattern, version_tags

_OTHER_CHANGELOG = "release-notes"
_MAX_WHOLE_SNAPSHOTS = 5


def of_repository(project: Project, repository: Repository | None, is_alone: bool) -> dict[str, Setting]:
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


def of_tags(project: Project, repository: Repository) -> dict[str, Setting]:
    """Skips pre-releases above the last final, and a year older than it. They would head the notes for ever."""
    tags = version_tags(repository, project.tag) if project.source is not None else {}
    last = max((version for version in tags if not version.is_prerelease), default=None)
    if last is None:
        return {}
    abandoned = [
        tag.name for version, tag in tags.items() if version > last and (tags[last].date - tag.date).days > 365
    ]
    return {"skip-tags": abandoned} if abandoned else {}


def of_releases(project: Project, past: PastReleases, to_record: Sequence[Version]) -> dict[str, Setting]:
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

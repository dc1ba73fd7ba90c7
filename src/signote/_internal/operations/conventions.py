"""The settings that `init` writes, because the defaults would get this project wrong."""

from collections.abc import Iterator, Sequence

from packaging.version import Version

from signote._internal.calendar_versions import find_scheme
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


def of_repository(project: Project, repository: Repository | None, is_alone: bool) -> Iterator[tuple[str, str]]:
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


def abandoned_tags(project: Project, repository: Repository) -> list[str]:
    """Pre-releases above the last final, and a year older than it. They would head the notes for ever."""
    tags = version_tags(repository, project.tag)
    last = max((version for version in tags if not version.is_prerelease), default=None)
    if last is None or _is_adopted(project):
        return []
    return [tag.name for version, tag in tags.items() if version > last and (tags[last].date - tag.date).days > 365]


def _is_adopted(project: Project) -> bool:
    """A project that has recorded releases keeps its behaviour."""
    return any(release.snapshot for release in load_history(project).changelog.releases)


def of_releases(project: Project, past: PastReleases, to_record: Sequence[Version]) -> Iterator[tuple[str, str]]:
    if _is_adopted(project):
        return
    if len(to_record) > _MAX_WHOLE_SNAPSHOTS:
        yield "snapshots", "delta"
    if project.source is not None:
        dates = {version: date for version in past.versions() if (date := past.find(version).date)}
        if scheme := find_scheme(dates):
            yield "versioning", scheme

"""Where past releases come from: a repository's tags, or a package index."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.progress import warn
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import release_source, source_at
from signote._internal.sources.published import open_index, published_archive
from signote._internal.sources.tags import is_skipped, version_tags
from signote._internal.sources.tree import Source

TagsOrIndex = Literal["tags", "index"]
Dates = Mapping[Version, datetime.date | None]


@dataclass(frozen=True)
class PastRelease:
    version: Version
    """As the tag or the index spells it: 1.2.0, where 1.2 was asked for."""
    date: datetime.date | None
    yanked: str | None = None


def _earlier(version: Version | None, dates: Dates) -> list[Version]:
    """The lower versions, best first. A patch for an old series that came out later is no predecessor."""
    day = dates.get(version) if version else None
    lower = sorted((other for other in dates if version is None or other < version), reverse=True)
    return sorted(lower, key=lambda other: day is not None and (dates[other] or day) > day)


class _OnIndex:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._index = open_index(project.distribution, project.root)

    @property
    def versions(self) -> list[Version]:
        """Those that are recorded without being named, oldest first."""
        return [version for version in self._index.uploads if not version.is_prerelease] or list(self._index.uploads)

    def find(self, version: Version) -> PastRelease:
        upload = self._index.upload(version)
        return PastRelease(next(same for same in self._index.uploads if same == version), upload.date, upload.yanked)

    def open(self, version: Version) -> Source:
        name = self._project.distribution
        archive = published_archive(name, version, index=self._index)
        return release_source(archive, f"{name}=={version}", self._project)

    def previous(self, version: Version | None, dates: Dates) -> Version | None:
        """Which of the dated releases one was built on. None stands for the working tree."""
        return next(iter(_earlier(version, dates)), None)


class _Tagged:
    def __init__(self, project: Project) -> None:
        repository = Repository.find(project.root)
        if repository is None:
            raise SignoteError("there are no tags, since this is not a git repository", "try `--from index`")
        self._project = project
        self._repository = repository
        self._tags = version_tags(repository, project.tag)
        self._skipped = {version for version, tag in self._tags.items() if is_skipped(tag.name, project.skip_tags)}

    @cached_property
    def versions(self) -> list[Version]:
        if self._repository.is_shallow():
            warn("this clone is shallow, so releases may be missing: run `git fetch --unshallow --tags`")
        return [version for version in self._tags if not version.is_devrelease and version not in self._skipped]

    def find(self, version: Version) -> PastRelease:
        if version not in self._tags:
            raise SignoteError(
                f"there is no tag {self._project.tag.replace('{version}', str(version))}",
                "run `git fetch --tags`, correct `tag` under [tool.signote], or try `--from index`",
            )
        return PastRelease(next(same for same in self._tags if same == version), self._tags[version].date)

    def open(self, version: Version) -> Source:
        tag = self._tags[self.find(version).version]
        return replace(source_at(self._project, tag.ref, self._repository), label=tag.name)

    def previous(self, version: Version | None, dates: Dates) -> Version | None:
        earlier = [other for other in _earlier(version, dates) if other not in self._skipped]
        if version and version not in self._tags:
            return next(iter(earlier), None)
        ref = self._tags[version].ref if version else "HEAD"
        ancestor = self._nearest(self._tagged(earlier, f"--merged={ref}"))
        for other in earlier:
            if ancestor is None:
                return other
            if other <= ancestor:
                break
            # A pre-release on a side branch may have been given up, unless this is a later one of that version.
            is_live = not other.is_prerelease or (version is not None and version.release == other.release)
            if is_live and self._is_newer_line(other, ancestor, ref):
                return other
        return ancestor

    def _tagged(self, versions: list[Version], test: str) -> list[Version]:
        """Those whose tags pass one of git's tests."""
        refs = set(
            (self._repository.try_run("for-each-ref", "--format=%(refname)", test, "refs/tags") or "").split("\n")
        )
        return [version for version in versions if version in self._tags and self._tags[version].ref in refs]

    def _nearest(self, ancestors: list[Version]) -> Version | None:
        """The highest that no other descends from, so 0.5.0 if that was made after 1.0.0b0."""
        if not ancestors:
            return None
        highest = self._tags[max(ancestors)]
        later = [
            v for v in self._tagged(ancestors, f"--contains={highest.ref}") if self._tags[v].commit != highest.commit
        ]
        return self._nearest(later) or max(ancestors)

    def _is_newer_line(self, other: Version, ancestor: Version, ref: str) -> bool:
        """Whether a release on a side branch left this line after the ancestor did, and is not just a patch for it."""
        if other not in self._tags:
            return True
        fork = self._repository.try_run("merge-base", self._tags[other].ref, ref)
        return bool(fork and self._repository.try_run("rev-list", "-1", fork, f"^{self._tags[ancestor].ref}"))


PastReleases = _OnIndex | _Tagged


def open_past_releases(project: Project, place: TagsOrIndex | None) -> PastReleases:
    return _OnIndex(project) if place == "index" or (place is None and project.source is None) else _Tagged(project)

"""The code that unreleased entries are held against, and the earlier API that it can be compared with."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from packaging.version import Version

from signote._internal.api.comparability import is_comparable, lacks_packages
from signote._internal.api.extract.read import as_successor, extract
from signote._internal.api.model import REVISION, Api
from signote._internal.api.snapshot import Snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.notes.model import SNAPSHOT_FILE
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import as_recorded, lacks_neighbours, reopen, source_at
from signote._internal.sources.tags import version_tags
from signote._internal.sources.tree import Source


@dataclass(frozen=True, eq=False)
class WorkingCode:
    project: Project
    source: Source
    api: Api
    merge_base: Callable[[], Api | None] = lambda: None
    """What lint compares with for want of a baseline."""
    reread: dict[str, Api | None] = field(default_factory=dict, repr=False)
    """Outdated baselines by their digest, so that two versions of the code can share them."""
    reopened: dict[tuple[str, Version | None], Source | None] = field(default_factory=dict, repr=False)
    """The code of baselines by their origin, which they share too."""

    def code_of(self, snapshot: Snapshot, version: Version | None) -> Source | None:
        if (key := (snapshot.origin, version)) not in self.reopened:
            self.reopened[key] = source_of(snapshot, version, self.project)
        return self.reopened[key]

    def api_after(self, old: Api | None) -> Api:
        """Its API as the successor of an older one."""
        if old not in self._successors:
            self._successors[old] = as_successor(self.api, old)
        return self._successors[old]

    def baseline(self, snapshot: Snapshot, version: Version | None) -> Api | None:
        """The snapshot's API or, if that was read by other rules than today's, its code read again, if in reach."""
        is_alike = is_comparable(snapshot.api, self.api)
        if is_alike and not lacks_packages(snapshot.api, self.api):
            return snapshot.api
        if snapshot.digest not in self.reread:
            self.reread[snapshot.digest] = read_again(snapshot, version, self.project)
        again = self.reread[snapshot.digest]
        return snapshot.api if is_alike and not (again and lacks_packages(snapshot.api, again)) else again

    @cached_property
    def _successors(self) -> dict[Api | None, Api]:
        return {}


def read_again(snapshot: Snapshot, version: Version | None, project: Project) -> Api | None:
    """A release's API by today's rules, from its snapshot's origin or else its tag. None if both are out of reach."""
    with suppress(SignoteError):
        if source := source_of(snapshot, version, project):
            return as_successor(extract(source, project.reading), snapshot.api)
    return None


def source_of(snapshot: Snapshot, version: Version | None, project: Project) -> Source | None:
    """The code of a release, if it is in reach."""
    project = as_recorded(project, snapshot.api.packages)
    with suppress(SignoteError):
        source = reopen(snapshot.origin, project)
        if source and snapshot.api.revision != REVISION and lacks_neighbours(source, project):
            source = None
        if version and not snapshot.api.is_built and (repository := Repository.find(project.root)):
            tag = version_tags(repository, project.tag).get(version)
            with suppress(SignoteError):
                tagged = source_at(project, tag.ref, repository) if tag else None
                # An origin has only the code, and a tag has pyproject.toml too.
                is_same = tagged and {*snapshot.origin.split()} <= {*tagged.origin().split()}
                source = tagged if source is None or is_same else source
        return source
    return None


def out_of_reach(name: str, project: Project) -> SignoteError:
    """Why a release's snapshot cannot be compared, if `read_again` has failed too."""
    tag = project.tag.replace("{version}", name)
    return SignoteError(
        f"{name} was read by another revision of signote or with other settings, and its code is out of reach",
        f"run `git fetch --depth 1 origin tag {tag}`, or `signote snapshot --refresh` in a full clone",
        f"{project.changelog}/{name}/{SNAPSHOT_FILE}",
    )


def read_code(project: Project, source: Source) -> WorkingCode:
    return WorkingCode(project, source, extract(source, project.reading))

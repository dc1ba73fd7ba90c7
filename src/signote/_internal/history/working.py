"""The code that unreleased entries are held against, and the earlier API that it can be compared with."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from packaging.version import Version

from signote._internal.api.comparability import is_comparable
from signote._internal.api.extract.read import as_successor, extract
from signote._internal.api.model import Api
from signote._internal.api.snapshot import Snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import reopen, source_at
from signote._internal.sources.tags import version_tags
from signote._internal.sources.tree import Source


@dataclass(frozen=True, eq=False)
class WorkingCode:
    project: Project
    source: Source
    api: Api
    merge_base_api: Api | None = None
    """What to compare with where no release has a snapshot: in lint, the merge base."""
    reread: dict[str, Api] = field(default_factory=dict, repr=False)
    """Outdated baselines by their digest, so that two versions of the code can share them."""

    def api_after(self, old: Api | None) -> Api:
        """Its API as the successor of an older one."""
        if old not in self._successors:
            self._successors[old] = as_successor(self.api, old)
        return self._successors[old]

    def baseline(self, snapshot: Snapshot, version: Version | None) -> Api:
        """The snapshot's API or, if that was read by other rules than today's, its code read again."""
        if is_comparable(snapshot.api, self.api):
            return snapshot.api
        if snapshot.digest not in self.reread:
            self.reread[snapshot.digest] = read_again(snapshot, version, self.project) or snapshot.api
        return self.reread[snapshot.digest]

    @cached_property
    def _successors(self) -> dict[Api | None, Api]:
        return {}


def read_again(snapshot: Snapshot, version: Version | None, project: Project) -> Api | None:
    """A release's API by today's rules, from its snapshot's origin or else its tag. None if both are out of reach."""
    project = replace(project, package=snapshot.api.package)
    with suppress(SignoteError):
        source = reopen(snapshot.origin, project)
        if source is None and version and not snapshot.api.is_built and (repository := Repository.find(project.root)):
            tag = version_tags(repository, project.tag).get(version)
            source = source_at(project, tag.ref) if tag else None
        if source:
            return as_successor(extract(source, project.reading), snapshot.api)
    return None


def read_code(project: Project, source: Source) -> WorkingCode:
    return WorkingCode(project, source, extract(source, project.reading))

"""The code that unreleased entries are held against, and the earlier API that it can be compared with."""

from dataclasses import dataclass, field

from signote._internal import progress
from signote._internal.api.comparability import is_comparable
from signote._internal.api.extract.read import extract
from signote._internal.api.model import Api
from signote._internal.api.snapshot import Snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.sources.locate import reopen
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

    def baseline(self, snapshot: Snapshot, name: str) -> Api:
        """The snapshot's API or, if that was read by other rules than today's, its origin read again."""
        if is_comparable(snapshot.api, self.api):
            return snapshot.api
        if snapshot.digest not in self.reread:
            self.reread[snapshot.digest] = self._read_again(snapshot, name)
        return self.reread[snapshot.digest]

    def _read_again(self, snapshot: Snapshot, name: str) -> Api:
        try:
            if source := reopen(snapshot.origin, self.project):
                return extract(source, self.project.reading)
            obstacle = "its origin is out of reach"
        except SignoteError as error:
            obstacle = f"its origin cannot be read ({error.message})"
        progress.warn(
            f"the snapshot of {name} is from another revision of signote or other settings, and {obstacle}, "
            "so only what both readings agree on is compared; run `signote snapshot --refresh`"
        )
        return snapshot.api


def read_code(project: Project, source: Source) -> WorkingCode:
    return WorkingCode(project, source, extract(source, project.reading))

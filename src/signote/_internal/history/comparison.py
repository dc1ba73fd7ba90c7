"""The two APIs that a release's claims are about."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.comparability import left_out
from signote._internal.api.model import Api
from signote._internal.api.paths import is_excluded
from signote._internal.config.model import Project
from signote._internal.history.coverage import ChangeIndex


@dataclass(frozen=True, eq=False)
class Comparison:
    project: Project
    old: Api | None
    new: Api | None
    since: str | None
    """What to call the earlier side. None if nothing came before; `old` alone is None if it was not recorded."""
    index: ChangeIndex | None = None
    """None unless both APIs are there."""

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return self.without_ignored(self.index.changes) if self.index else ()

    def without_ignored(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        return tuple(c for c in changes if not self.is_ignored(c.change, c.symbol, *c.aliases))

    def is_ignored(self, change: str, *paths: str) -> bool:
        return any(
            change == ignore.change and fnmatchcase(path, ignore.symbol)
            for ignore in self.project.ignore
            for path in paths
        )

    def is_excluded(self, path: str) -> bool:
        """Whether today's settings, or those that either API was read with, leave the path out."""
        return is_excluded(path, self._exclusions)

    @cached_property
    def apis(self) -> tuple[Api, ...]:
        return tuple(api for api in (self.new, self.old) if api)

    @cached_property
    def paths(self) -> list[str]:
        """The listed paths and the aliases of both APIs, sorted."""
        return sorted({path for api in self.apis for path in (*api.symbols, *api.aliases)})

    @cached_property
    def _exclusions(self) -> tuple[str, ...]:
        return left_out(self.apis, self.project.reading.exclude)

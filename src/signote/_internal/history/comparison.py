"""The two APIs that a release's claims are about."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from signote._internal.api.change import Change
from signote._internal.api.comparability import left_out
from signote._internal.api.kinds import HIDDEN
from signote._internal.api.model import Api
from signote._internal.config.model import Project
from signote._internal.history.coverage import ChangeIndex, Part
from signote._internal.notes.model import Claim
from signote._internal.python.paths import is_excluded, is_pattern, is_within


@dataclass(frozen=True, eq=False)
class Comparison:
    project: Project
    old: Api | None
    new: Api | None
    since: str | None
    """What to call the earlier side. None if nothing came before; `old` alone is None if it cannot be compared."""
    index: ChangeIndex | None = None
    """None unless both APIs are there."""

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return self.without_ignored(self.index.diff.changes) if self.index else ()

    @cached_property
    def hidden(self) -> tuple[Change, ...]:
        return self.without_ignored(self.index.diff.hidden) if self.index else ()

    def uncovered(self, parts: Iterable[Part]) -> tuple[Change, ...]:
        """The changes that these parts leave without a claim."""
        return self.without_ignored(self.index.uncovered(parts)) if self.index else ()

    def hidden_despite(self, claims: Iterable[Claim]) -> tuple[Change, ...]:
        """What is hidden, less what the claims with `unchecked` are about."""
        vouched = [self.project.expand(c.symbol) for c in claims if c.unchecked is not None] if self.hidden else []

        def is_settled(change: Change, claimed: str) -> bool:
            if is_pattern(claimed):
                return any(fnmatchcase(path, claimed) for path in change.paths)
            return self.is_about(change, claimed.removesuffix(".__init__"))

        return tuple(change for change in self.hidden if not any(is_settled(change, path) for path in vouched))

    def why_hidden(self, path: str) -> str | None:
        """Why the new API no longer shows the symbol, or its signature, if the old one did."""
        hidden = self.index.diff.hidden if self.index else ()
        return next((change.detail for change in hidden if self.is_about(change, path)), None)

    def is_about(self, change: Change, path: str) -> bool:
        """Whether a change is to the symbol at a path, by any of its names, or takes what holds it out of sight."""
        names = {path, *filter(None, (api.resolve(path) for api in self.apis))}
        has_no_members = change.after is None or change.after.is_opaque or change.before is None
        return any(name == own or (has_no_members and is_within(name, own)) for own in change.paths for name in names)

    def without_ignored(self, changes: Iterable[Change]) -> tuple[Change, ...]:
        return tuple(c for c in changes if not self.is_ignored(c.change, c.symbol, *c.aliases))

    def is_ignored(self, change: str, *paths: str) -> bool:
        """What is hidden may have been removed, so a row for a removal covers that too."""
        kinds = (change, "removed", "parameter-removed") if change == HIDDEN.name else (change,)
        return any(
            ignore.change in kinds and fnmatchcase(path, ignore.symbol)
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

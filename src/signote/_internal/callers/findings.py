"""The lines of callers' code that an upgrade affects."""

from dataclasses import dataclass
from typing import Literal

from signote._internal.api.kinds import KindName
from signote._internal.errors import SignoteError

Level = Literal["breaks", "may-break", "deprecated"]
LEVELS: tuple[Level, ...] = ("breaks", "may-break", "deprecated")


@dataclass(frozen=True)
class AffectedUse:
    level: Level
    change: KindName
    symbol: str
    """The path by which the code reaches it."""
    message: str
    parameter: str | None = None
    fix: str | None = None
    before: str | None = None
    after: str | None = None
    library: str = ""
    file: str = ""
    line: int = 0
    code: str = ""

    @property
    def subject(self) -> tuple[KindName, str, str | None]:
        return self.change, self.symbol, self.parameter


@dataclass(frozen=True)
class MovedLibrary:
    """One library that moves. A version is None where it is not known, or where the lock file lacks the library."""

    name: str
    old: str | None
    new: str | None
    checked: int = 0
    """How many times the code names something of the library's."""
    untyped: int = 0
    """How often it takes a member that has changed from an object whose type is unknown, with nothing reported."""
    problem: SignoteError | None = None
    """Why it could not be checked."""


@dataclass(frozen=True)
class Impact:
    upgrades: tuple[MovedLibrary, ...]
    uses: tuple[AffectedUse, ...]
    """The gravest first."""
    files: int
    unread: tuple[SignoteError, ...]
    """The files that could not be checked."""
    problems: tuple[SignoteError, ...]
    """Why the check is not whole: one of those files is the user's own, or a library could not be read."""
    remarks: tuple[str, ...] = ()
    is_of_lock_files: bool = False

    @property
    def is_whole(self) -> bool:
        return not self.problems

    @property
    def breaks(self) -> bool:
        return any(use.level == "breaks" for use in self.uses)

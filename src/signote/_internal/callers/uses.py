"""The places in callers' code that an upgrade affects."""

from dataclasses import dataclass
from typing import Literal

from signote._internal.api.kinds import KindName
from signote._internal.errors import SignoteError

Level = Literal["breaks", "may-break", "deprecated"]
LEVELS: tuple[Level, ...] = ("breaks", "may-break", "deprecated")


@dataclass(frozen=True)
class Use:
    level: Level
    change: KindName
    symbol: str
    """The path by which the code reaches it."""
    message: str
    parameter: str | None = None
    fix: str | None = None
    before: str | None = None
    after: str | None = None
    raises: str | None = None
    """The error that the line would raise, which a handler may catch."""
    notice: str | None = None
    """What the library's source says of the deprecation or the removal."""
    is_guess: bool = False
    """It goes by the member's name, since the object's type is unknown."""
    file: str = ""
    line: int = 0
    code: str = ""

    @property
    def subject(self) -> tuple[KindName, str, str | None]:
        return self.change, self.symbol, self.parameter


@dataclass(frozen=True)
class Impact:
    package: str
    uses: tuple[Use, ...]
    """The gravest first."""
    files: int
    checked: int
    """How many times the code names something of the library's."""
    unread: tuple[SignoteError, ...]
    """The files that could not be checked."""
    is_whole: bool
    """None of those is the user's own."""
    remarks: tuple[str, ...] = ()

    @property
    def breaks(self) -> bool:
        return any(use.level == "breaks" for use in self.uses)

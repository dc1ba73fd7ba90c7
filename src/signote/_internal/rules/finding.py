"""One thing that is wrong, where it is, and what to do about it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    file: str
    """From the project's root, with forward slashes."""
    line: int
    message: str
    fix: str | None = None
    before: str | None = None
    after: str | None = None
    entry: str | None = None
    """The entry's slug."""
    change: str | None = None
    symbol: str | None = None
    parameter: str | None = None
    is_firm: bool = False
    """It keeps its severity, unless its rule is off."""
    code: str | None = None
    """The line itself."""
    when: str | None = None
    """For a name that this release lacks: "came in 1.2.0", or "was removed in 1.0.0"."""
    advise: "Callable[[Finding], Finding] | None" = field(default=None, compare=False, repr=False)
    """Adds the advice that is slow to work out. Lint drops most findings before it comes to that."""

    @property
    def identity(self) -> str:
        """Equal for the same finding in two commits, whatever its line, its wording or its entry's folder."""
        return "|".join(part or "" for part in (self.rule, self.entry, self.change, self.symbol, self.parameter))

    def advised(self) -> "Finding":
        return replace(self.advise(self), advise=None) if self.advise else self

    def at_most(self, ceiling: Severity) -> "Finding":
        return replace(self, severity=max(self.severity, ceiling, key=SEVERITIES.index))

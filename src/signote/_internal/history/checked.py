"""Claims and entries once they have been held against two APIs."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from signote._internal.api.change import Change
from signote._internal.api.symbol import Symbol
from signote._internal.history.coverage import Part, changes_of
from signote._internal.notes.model import Claim, Entry, Release

Verdict = Literal["verified", "refuted", "unverifiable"]


class Ruling(NamedTuple):
    verdict: Verdict
    reason: str | None = None


_GRAVITY = ("verified", "unverifiable", "refuted")
VERIFIED = Ruling("verified")


def refuted(reason: str) -> Ruling:
    return Ruling("refuted", reason)


def unverifiable(reason: str) -> Ruling:
    return Ruling("unverifiable", reason)


def worst(*rulings: Ruling) -> Ruling:
    return max(rulings, key=lambda ruling: _GRAVITY.index(ruling.verdict))


@dataclass(frozen=True)
class CheckedClaim:
    written: Claim
    path: str
    """The claim's symbol, starting with the package's import name."""
    verdict: Verdict
    reason: str | None = None
    """Why it is not verified, as a sentence without a full stop and with code in backticks."""
    before: Symbol | None = None
    after: Symbol | None = None
    parts: tuple[Part, ...] = ()
    breaking: bool = False
    is_unknown: bool = False
    """Refuted because neither API has the symbol."""
    is_waived: bool = False
    """Unverifiable because `exclude` or `ignore` says not to look."""
    is_on_new_symbol: bool = False
    """It changes a symbol that the earlier API did not have, so no caller can have been affected."""

    @property
    def changes(self) -> tuple[Change, ...]:
        """The changes that the claim tells, in whole or in half."""
        return changes_of(self.parts)


@dataclass(frozen=True)
class CheckedEntry:
    """An entry with a verdict for each of its claims."""

    written: Entry
    release: Release
    """The folder that it is in. Where pre-releases are folded in, that may be a pre-release's."""
    claims: tuple[CheckedClaim, ...] = ()
    also_in: tuple[str, ...] = ()

    @property
    def identity(self) -> tuple[str, str]:
        return entry_identity(self.written)

    @property
    def is_breaking(self) -> bool:
        if self.claims and all(claim.is_on_new_symbol for claim in self.claims):
            return False
        return self.written.type == "breaking" or any(claim.breaking for claim in self.claims)


def entry_identity(entry: Entry) -> tuple[str, str]:
    """Equal for the copies of one entry in several releases, however their lines are wrapped."""
    return entry.slug, " ".join(entry.summary.split())


def subject(name: str, parameter: str | None) -> str:
    return f"`{parameter}` of {name}" if parameter else name

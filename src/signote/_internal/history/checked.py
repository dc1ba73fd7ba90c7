"""Claims and entries once they have been held against two APIs."""

from typing import Literal, NamedTuple

from msgspec import Struct

from signote._internal.api.change import Change
from signote._internal.api.symbol import Symbol
from signote._internal.history.comparison import Part, changes_of
from signote._internal.notes.model import Claim, Entry, Release

VerdictName = Literal["verified", "refuted", "unverifiable"]


class Verdict(NamedTuple):
    name: VerdictName
    reason: str | None = None
    """Why the claim is not verified, as a sentence without a full stop and with code in backticks."""

    @property
    def is_verified(self) -> bool:
        return self.name == "verified"

    @property
    def is_refuted(self) -> bool:
        return self.name == "refuted"


VERIFIED = Verdict("verified")


class CheckedClaim(Struct, frozen=True):
    written: Claim
    path: str
    """The claim's symbol, starting with the package's import name."""
    moved_to: str | None
    verdict: Verdict = VERIFIED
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
    def as_change(self) -> Change:
        """The change that it states, with names as the diff writes them."""
        written = self.written
        parameter, to = _unstarred(written.parameter), self.moved_to or _unstarred(written.to)
        return Change(written.change, self.path, parameter, to, self.breaking, before=self.before, after=self.after)

    @property
    def changes(self) -> tuple[Change, ...]:
        """The changes in the diff that it covers, in whole or in half."""
        return changes_of(self.parts)

    @property
    def shown_changes(self) -> tuple[Change, ...]:
        """What readers see: the changes that it covers, or the claim itself where the diff saw something else."""
        is_same_kind = any(change.change == self.written.change for change in self.changes)
        return self.changes if is_same_kind else (self.as_change,)


class CheckedEntry(Struct, frozen=True):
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
    def shown_changes(self) -> list[Change]:
        return [change for claim in self.claims for change in claim.shown_changes]

    @property
    def is_breaking(self) -> bool:
        is_marked = self.written.type == "breaking"
        if not self.claims:
            return is_marked
        return any(claim.breaking or (is_marked and not claim.is_on_new_symbol) for claim in self.claims)


def entry_identity(entry: Entry) -> tuple[str, str]:
    """Equal for the copies of one entry in several releases, however their lines are wrapped."""
    return entry.slug, " ".join(entry.summary.split())


def subject(name: str, parameter: str | None) -> str:
    return f"`{parameter}` of {name}" if parameter else name


def _unstarred(parameter: str | None) -> str | None:
    return (parameter or "").lstrip("*") or None

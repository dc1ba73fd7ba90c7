"""Folds the entries of pre-releases into the release that they led to."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from signote._internal.api.comparability import is_comparable
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.comparison import Comparison
from signote._internal.history.renames import moves_in, parameter_renames_in
from signote._internal.history.verdicts import check_claim
from signote._internal.notes.model import Claim, Release

# An entry of another type tells more than its claims do: a fix has shipped, even if its new parameter has gone again.
_ABOUT_THE_API = ("feature", "breaking", "deprecation", "other", "internal")


class _ClaimedRenames:
    """The moves and renames that the entries of one release claim."""

    def __init__(self, entries: Sequence[CheckedEntry]) -> None:
        claims = (claim for entry in entries for claim in entry.claims)
        self._changes = [change for claim in claims for change in (*claim.changes, claim.as_change) if change.to]
        self._moves = moves_in(self._changes)

    def follow(self, path: str, parameter: str | None) -> tuple[str, str | None]:
        """What it made of a symbol's path, and of the name of one of its parameters."""
        path = self._moves.new_name(path)
        own = (change for change in self._changes if self._moves.new_name(change.symbol) == path)
        return path, parameter and parameter_renames_in(own).new_name(parameter)


def fold(releases: Sequence[Sequence[CheckedEntry]], comparison: Comparison) -> tuple[CheckedEntry, ...]:
    """The entries of all releases (given newest first), checked over the whole way, less those that cancelled out."""
    later: list[_ClaimedRenames] = []
    seen: set[tuple[str, str]] = set()
    folded: list[CheckedEntry] = []
    for entries in releases:
        kept = []
        for entry in entries:
            claims = tuple(filter(None, (_check_again(claim, entry, later, comparison) for claim in entry.claims)))
            is_undone = entry.claims and not claims and entry.written.type in _ABOUT_THE_API
            if not is_undone and entry.identity not in seen:
                seen.add(entry.identity)
                kept.append(structs.replace(entry, claims=claims))
        folded[:0] = kept
        later.insert(0, _ClaimedRenames(entries))
    return tuple(folded)


def with_highlights(releases: Sequence[Release]) -> Release:
    """The first of the releases (given newest first), with the highlights of the others below its own."""
    final, *earlier = releases
    paragraphs = final.highlights or ""
    for release in reversed(earlier):
        if release.highlights and release.highlights.strip() not in paragraphs:
            paragraphs = f"{paragraphs.rstrip()}\n\n{release.highlights}".lstrip("\n")
    return replace(final, highlights=paragraphs or None)


def _check_again(
    claim: CheckedClaim, entry: CheckedEntry, later: Sequence[_ClaimedRenames], comparison: Comparison
) -> CheckedClaim | None:
    """The claim, held against the two ends. None if a later release took its change back."""
    old, new, is_marked = comparison.old, comparison.new, entry.written.type == "breaking"
    if claim.verdict.is_refuted or new is None:
        return claim
    written = _under_last_names(claim, later, comparison.project)
    again = check_claim(written, comparison, is_marked_breaking=is_marked)
    has_got_worse = not again.verdict.is_verified and again.verdict.name != claim.verdict.name
    if has_got_worse and (written.default or written.value):
        # A later release may have changed the default again, which does not undo the change.
        again = check_claim(replace(written, default=None, value=None), comparison, is_marked_breaking=is_marked)
    is_whole_way_known = is_comparable(old, new) if old else comparison.since is None
    is_lost = claim.verdict.is_verified and not again.verdict.is_verified and is_whole_way_known
    return None if again.verdict.is_refuted or (is_lost and not again.parts) else again


def _under_last_names(claim: CheckedClaim, later: Sequence[_ClaimedRenames], project: Project) -> Claim:
    """What was added and then renamed was added under its last name, and two renames are one."""
    written, change = claim.written, claim.as_change
    path, parameter = change.new_path, change.renamed_to or change.parameter
    for release in later:
        path, parameter = release.follow(path, parameter)
    if change.moved_to:
        return replace(written, to=project.abbreviate(path))
    if change.renamed_to:
        written = replace(written, to=parameter)
    elif parameter != change.parameter and change.kind.category != "removed":
        written = replace(written, parameter=parameter)
    if path != claim.path and change.change != "removed":
        written = replace(written, symbol=project.abbreviate(path))
    return written

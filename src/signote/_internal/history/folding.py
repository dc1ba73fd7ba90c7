"""Tells the entries of pre-releases again, as part of the release that they led to."""

from collections.abc import Sequence
from dataclasses import replace

from signote._internal.api.diff.apis import is_comparable
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.comparison import Comparison
from signote._internal.history.patterns import holders
from signote._internal.history.verdicts.claims import judge
from signote._internal.notes.model import Claim


class _Renames:
    """What later steps made of the names that an earlier one used."""

    def __init__(self) -> None:
        self._paths: dict[str, str] = {}
        self._parameters: dict[tuple[str, str], str] = {}

    def path(self, path: str) -> str:
        owner = next((start for start in (path, *holders(path)) if start in self._paths), None)
        return self._paths[owner] + path[len(owner) :] if owner else path

    def parameter(self, path: str, name: str) -> str:
        return self._parameters.get((self.path(path), name), name)

    def go_back_over(self, entries: Sequence[CheckedEntry], comparison: Comparison) -> None:
        paths, parameters = {}, {}
        for claim in (claim for entry in entries for claim in entry.claims):
            written, path = claim.written, claim.path
            events = [(c.change, c.symbol, c.parameter, c.to) for c in claim.changes]
            for change, symbol, parameter, to in (*events, (written.change, path, written.parameter, written.to)):
                if change == "moved" and to:
                    paths[symbol] = self.path(comparison.project.expand(to))
                elif change == "parameter-renamed" and parameter and to:
                    parameters[self.path(symbol), parameter] = self.parameter(symbol, to)
        self._paths |= paths
        self._parameters |= parameters


def fold(steps: Sequence[Sequence[CheckedEntry]], comparison: Comparison) -> tuple[CheckedEntry, ...]:
    """The notes of all steps (newest first), judged over the whole way, less those whose claims all cancelled out."""
    renames = _Renames()
    seen: set[tuple[str, str]] = set()
    folded: list[list[CheckedEntry]] = []
    for entries in steps:
        folded.append([])
        for entry in entries:
            retold = (_retell(claim, entry, renames, comparison) for claim in entry.claims)
            claims = tuple(claim for claim in retold if claim)
            if (claims or not entry.claims) and entry.identity not in seen:
                seen.add(entry.identity)
                folded[-1].append(replace(entry, claims=claims))
        renames.go_back_over(entries, comparison)
    return tuple(entry for entries in reversed(folded) for entry in entries)


def _retell(claim: CheckedClaim, entry: CheckedEntry, renames: _Renames, comparison: Comparison) -> CheckedClaim | None:
    if claim.verdict == "refuted" or comparison.new is None:
        return claim
    is_marked = entry.written.type == "breaking"
    written = _under_final_names(claim, renames, comparison)
    retold = judge(written, comparison, is_marked_breaking=is_marked)
    if retold.verdict != "verified" and (written.default or written.value):
        # A later step may have changed the default again, which does not undo the change.
        unstarred = judge(replace(written, default=None, value=None), comparison, is_marked_breaking=is_marked)
        retold = retold if retold.verdict == claim.verdict else unstarred
    is_whole_way_known = is_comparable(comparison.old, comparison.new) if comparison.old else comparison.since is None
    is_lost = retold.verdict != "verified" and claim.verdict == "verified" and is_whole_way_known
    return None if retold.verdict == "refuted" or (is_lost and not retold.parts) else retold


def _under_final_names(claim: CheckedClaim, renames: _Renames, comparison: Comparison) -> Claim:
    """What was added and then renamed was added under its last name, and two renames are one."""
    written, path, project = claim.written, claim.path, comparison.project
    if written.change == "moved" and written.to:
        return replace(written, to=project.abbreviate(renames.path(project.expand(written.to))))
    if written.change == "parameter-renamed" and written.to:
        written = replace(written, to=renames.parameter(path, written.to))
    elif written.parameter and written.change != "parameter-removed":
        written = replace(written, parameter=renames.parameter(path, written.parameter))
    if written.change != "removed" and (moved := renames.path(path)) != path:
        written = replace(written, symbol=project.abbreviate(moved))
    return written

"""Gives a claim its verdict: from the diff where that says the same, and otherwise from the two APIs."""

from dataclasses import replace

from signote._internal.api.diff.apis import find_change
from signote._internal.api.diff.promises import PROMISES
from signote._internal.api.kinds import KindName
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import may_exist
from signote._internal.history.checked import VERIFIED, CheckedClaim, Verdict, refuted, unverifiable, worst
from signote._internal.history.comparison import Comparison
from signote._internal.history.coverage import ChangeIndex
from signote._internal.history.verdicts.patterns import check_pattern
from signote._internal.history.verdicts.statements import (
    check_difference,
    check_outcome,
    check_value,
    no_earlier_api,
    refutation,
)
from signote._internal.notes.model import Claim
from signote._internal.python.paths import holders, is_pattern, leaf, matching, parent


def check_claim(written: Claim, comparison: Comparison, *, is_marked_breaking: bool = False) -> CheckedClaim:
    """The claim with its verdict. `is_marked_breaking` is the entry's word, which decides for a change of behaviour."""
    old, new, expand = comparison.old, comparison.new, comparison.project.expand
    path, is_about_path = expand(written.symbol), written.kind.about == "path"
    if leaf(path) in ("__init__", "__new__") and not is_about_path:
        path = parent(path)
    claim = CheckedClaim(written, path, expand(written.to) if written.to and is_about_path else None)
    if new is None:
        verdict = unverifiable("there is no API to hold the claim against")
        claim = replace(claim, verdict=verdict, before=old.get(path) if old else None)
    elif is_pattern(path):
        claim = check_pattern(claim, comparison)
    else:
        claim = _check_path(claim, comparison, new)
    if is_marked_breaking and not written.kind.is_in_signatures and not claim.is_on_new_symbol:
        claim = replace(claim, breaking=True)
    return _apply_settings(claim, comparison)


def _apply_settings(claim: CheckedClaim, comparison: Comparison) -> CheckedClaim:
    """What `unchecked`, `exclude` and `ignore` make of the verdict."""
    written, name = claim.written, comparison.project.abbreviate(claim.path)
    are_changes_ignored = bool(claim.parts) and not comparison.without_ignored(claim.changes)
    is_ignored = are_changes_ignored or comparison.is_ignored(written.change, claim.path)
    if is_ignored:
        claim = replace(claim, breaking=False)
    if written.unchecked is not None and not claim.verdict.is_refuted:
        return replace(claim, verdict=unverifiable(f"unchecked: {written.unchecked}"), is_unknown=False)
    if claim.verdict.is_verified and claim.parts:
        return claim
    if _is_excluded(claim, comparison):
        reason = f"{name} is excluded from the API"
    elif is_ignored and not claim.verdict.is_verified:
        reason = f"`{written.change}` on {name} is ignored in the configuration"
    else:
        return claim
    return replace(claim, verdict=unverifiable(reason), breaking=False, is_unknown=False, is_waived=True)


def _is_excluded(claim: CheckedClaim, comparison: Comparison) -> bool:
    paths = [claim.path, claim.moved_to]
    if not claim.verdict.is_verified:
        paths += (api.resolve(claim.path) for api in comparison.apis)
    if claim.verdict.is_refuted and is_pattern(claim.path):
        paths += matching(claim.path, comparison.paths)
    return any(comparison.is_excluded(path) for path in paths if path)


def _check_path(claim: CheckedClaim, comparison: Comparison, new: Api) -> CheckedClaim:
    """A claim about one symbol."""
    path, kind, old, index = claim.path, claim.written.kind, comparison.old, comparison.index
    parts, is_in_diff = index.covered_by(claim.as_change) if index else ((), False)
    before, after = old.get(path) if old else None, new.get(claim.moved_to or path)
    if after is None and index and kind.about != "path":
        after = new.get(index.moves.new_name(path))
    is_absent = before is None and new.get(path) is None
    is_new = old is not None and before is None and not (is_absent or is_in_diff or kind.name == "added")
    claim = replace(claim, before=before, after=after, parts=() if is_new else parts)

    if is_absent:
        verdict = _check_absent(claim, comparison, new)
    elif is_in_diff:
        verdict = VERIFIED
    elif kind.about == "distribution":
        verdict = _check_promise(claim, comparison, new)
    elif new.get(path) is None and (doubt := _check_hidden(claim, comparison)):
        verdict = worst(doubt, _check_arrival(claim.moved_to, comparison, new))
    elif kind.takes_path_away:
        verdict = _check_departure(claim, comparison, new)
    elif after is None:
        verdict = refuted(f"{comparison.project.abbreviate(path)} no longer exists")
    else:
        verdict = _check_statement(claim, after, comparison)
    claim = replace(claim, is_unknown=is_absent and verdict.is_refuted)
    # One with `unchecked` keeps its place in the notes, which an earlier signote may have published.
    if verdict.is_refuted and claim.written.unchecked is None:
        return replace(claim, verdict=verdict, parts=())
    # A wrong default refutes the claim, which still covers its change.
    verdict = worst(verdict, check_value(claim, comparison))
    breaking = not is_new and _is_breaking(claim, verdict, comparison, new)
    return replace(claim, verdict=verdict, breaking=breaking, is_on_new_symbol=is_new)


def _check_absent(claim: CheckedClaim, comparison: Comparison, new: Api) -> Verdict:
    """A claim about a path that neither API has."""
    path, name = claim.path, comparison.project.abbreviate(claim.path)
    if comparison.old is None and claim.written.kind.takes_path_away and new.owns(path):
        return worst(no_earlier_api(comparison), _check_arrival(claim.moved_to, comparison, new))
    for api in comparison.apis:
        if may_exist(api, path):
            holder = comparison.project.abbreviate(api.nearest(path) or "")
            return unverifiable(f"{name} is not in the source, but {holder} may have members that source does not show")
    also = f", and was not in {comparison.since}" if comparison.old else ""
    return refuted(f"{name} is not in the public API{also}")


def _check_promise(claim: CheckedClaim, comparison: Comparison, new: Api) -> Verdict:
    """A claim about an extra, a command or the Pythons, where the diff does not say the same."""
    if claim.path not in new.packages:
        return refuted(f"the symbol of such a claim is the package, {comparison.project.abbreviate(new.package)}")
    if comparison.old is None:
        return no_earlier_api(comparison)
    field = PROMISES[claim.written.change]
    if any(getattr(symbol, field, None) is None for symbol in (claim.before, claim.after)):
        return unverifiable("the metadata of one of the two releases does not tell")
    return refutation(claim, comparison)


def _check_hidden(claim: CheckedClaim, comparison: Comparison) -> Verdict | None:
    """A claim about a symbol that has gone out of sight, if it is one."""
    reason = None if claim.written.change == "added" else comparison.why_hidden(claim.path)
    name = comparison.project.abbreviate(claim.path)
    return unverifiable(f"source does not show whether {name} still exists: {reason}") if reason else None


def _check_departure(claim: CheckedClaim, comparison: Comparison, new: Api) -> Verdict:
    """A removal or a move that the diff does not have at this path."""
    if new.get(claim.path):
        return refutation(claim, comparison)
    arrival = _check_arrival(claim.moved_to, comparison, new)
    if may_exist(new, claim.path) and not _is_reported("removed", claim.path, comparison.index):
        name = comparison.project.abbreviate(claim.path)
        return worst(unverifiable(f"{name} may still exist, in a place that source does not show"), arrival)
    return arrival


def _check_arrival(to: str | None, comparison: Comparison, new: Api) -> Verdict:
    if to is None or new.get(to):
        return VERIFIED
    name = comparison.project.abbreviate(to)
    if may_exist(new, to) or ("." in to and not new.owns(to)):
        return unverifiable(f"the package's source does not show whether {name} exists")
    return refuted(f"{name}, where it is said to have moved, is not in the public API")


def _check_statement(claim: CheckedClaim, after: Symbol, comparison: Comparison) -> Verdict:
    """A claim about a symbol that the new API has, where the diff does not say the same."""
    path, kind, old = claim.path, claim.written.change, comparison.old
    outcome = check_outcome(claim, after, comparison)
    if outcome.is_refuted or not claim.written.kind.is_in_signatures:
        return outcome
    if old is None:
        return outcome if comparison.since is None else worst(outcome, no_earlier_api(comparison))
    if claim.before is None:
        # The diff reports a new override only on the base class that the member is new in too.
        holder = comparison.new.get(parent(path)) if comparison.new else None
        paths = (path, *(f"{base}.{leaf(path)}" for base in (holder.bases if holder else ())))
        if may_exist(old, path) and not any(_is_reported("added", one, comparison.index) for one in paths):
            name = comparison.project.abbreviate(path)
            reason = f"{name} may have been in {comparison.since}, in a place that source does not show"
            return worst(outcome, unverifiable(reason))
        return outcome
    if kind == "added":
        return refutation(claim, comparison)
    difference = check_difference(claim, claim.before, comparison)
    # Where the outcome is hidden, only a parameter that was there all along can refute the claim.
    was_there = kind == "parameter-added" and difference.is_refuted
    return difference if outcome.is_verified or was_there else outcome


def _is_breaking(claim: CheckedClaim, verdict: Verdict, comparison: Comparison, new: Api) -> bool:
    kind, old = claim.written.kind, comparison.old
    if claim.parts:
        return any(part.breaking for part in claim.parts)
    if comparison.since is None:
        return False
    if not verdict.is_verified or kind.about == "path":
        return kind.breaks
    change = find_change(claim.as_change, old, new) if old and new.get(claim.path) else None
    return change is not None and change.breaking


def _is_reported(kind: KindName, path: str, index: ChangeIndex | None) -> bool:
    """Whether the diff adds or removes the symbol, or something that holds it."""
    return index is not None and any(index.find(kind, start) for start in (path, *holders(path)))

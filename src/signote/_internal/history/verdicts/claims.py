"""Gives a claim its verdict. A claim is a statement about two APIs; the diff is only the quickest way to settle it."""

from dataclasses import replace

from signote._internal.api.change import ChangeKind
from signote._internal.api.diff.apis import compare, is_comparable
from signote._internal.api.model import Api
from signote._internal.api.paths import is_within, leaf, parent
from signote._internal.history.checked import VERIFIED, CheckedClaim, Ruling, refuted, unverifiable, worst
from signote._internal.history.comparison import Comparison, may_exist, nearest_holder
from signote._internal.history.coverage import ChangeIndex, Part, unstarred
from signote._internal.history.patterns import holders, is_pattern, matching
from signote._internal.history.verdicts.statements import (
    Statement,
    judge_difference,
    judge_outcome,
    judge_value,
    no_earlier_api,
)
from signote._internal.history.verdicts.wildcards import judge_pattern
from signote._internal.notes.model import Claim

_ALWAYS_BREAKING = frozenset(
    {"removed", "moved", "kind-changed", "async-changed", "base-removed"}
    | {"parameter-removed", "parameter-required", "parameter-renamed", "parameter-reordered"}
)


def judge(written: Claim, comparison: Comparison, *, is_marked_breaking: bool = False) -> CheckedClaim:
    """`is_marked_breaking` is the entry's word, which is all there is to go by for a change of behaviour."""
    path = _claimed_path(written, comparison)
    if comparison.new is None:
        reason = "there is no API to hold the claim against"
        claim = CheckedClaim(
            written, path, "unverifiable", reason, comparison.old.get(path) if comparison.old else None
        )
    elif is_pattern(path):
        claim = judge_pattern(written, path, comparison)
    else:
        claim = _judge_path(written, path, comparison, comparison.new)
    if claim.verdict == "refuted" and _is_read_otherwise(written, comparison):
        claim = _give_benefit_of_doubt(claim, comparison)
    if written.change == "behavior-changed" and is_marked_breaking and not claim.is_on_new_symbol:
        claim = replace(claim, breaking=True)
    return _apply_settings(claim, comparison)


def _claimed_path(claim: Claim, comparison: Comparison) -> str:
    path = comparison.project.expand(claim.symbol)
    is_constructor = leaf(path) in ("__init__", "__new__") and claim.change not in ("added", "removed", "moved")
    return parent(path) if is_constructor else path


def _is_read_otherwise(claim: Claim, comparison: Comparison) -> bool:
    if comparison.old is None or comparison.new is None or is_comparable(comparison.old, comparison.new):
        return False
    return comparison.old.revision != comparison.new.revision or claim.change == "deprecated"


def _give_benefit_of_doubt(claim: CheckedClaim, comparison: Comparison) -> CheckedClaim:
    """The earlier API was read by other rules, so only the later one can refute anything."""
    alone = judge(claim.written, replace(comparison, old=None, index=None))
    if alone.verdict == "refuted":
        return claim
    reason = f"{comparison.since} was read by another revision of signote or with other settings"
    return replace(claim, verdict="unverifiable", reason=reason, is_unknown=False)


def _apply_settings(claim: CheckedClaim, comparison: Comparison) -> CheckedClaim:
    written, path = claim.written, claim.path
    name = comparison.project.abbreviate(path)
    is_ignored = comparison.is_ignored(written.change, path) or bool(
        claim.parts and not comparison.without_ignored(claim.changes)
    )
    if is_ignored:
        claim = replace(claim, breaking=False)
    if written.unchecked is not None:
        return replace(claim, verdict="unverifiable", reason=f"unchecked: {written.unchecked}", is_unknown=False)
    if claim.verdict == "verified" and claim.parts:
        return claim
    if _is_excluded(claim, comparison):
        reason = f"{name} is excluded from the API"
    elif is_ignored and claim.verdict != "verified":
        reason = f"`{written.change}` on {name} is ignored in the configuration"
    else:
        return claim
    return replace(claim, verdict="unverifiable", reason=reason, breaking=False, is_unknown=False, is_waived=True)


def _is_excluded(claim: CheckedClaim, comparison: Comparison) -> bool:
    written, path = claim.written, claim.path
    paths = [path, *filter(None, (api.resolve(path) for api in comparison.apis if claim.verdict != "verified"))]
    if written.change == "moved" and written.to:
        paths.append(comparison.project.expand(written.to))
    if is_pattern(path) and claim.verdict == "refuted":
        paths += matching(path, comparison.paths)
    return any(map(comparison.is_excluded, paths))


def _judge_path(claim: Claim, path: str, comparison: Comparison, new: Api) -> CheckedClaim:
    to = comparison.project.expand(claim.to or "") if claim.change == "moved" else None
    parts, is_in_diff = _parts(claim, path, to, comparison.index) if comparison.index else ((), False)
    before, after = comparison.old.get(path) if comparison.old else None, new.get(to or path)
    if after is None and comparison.index and claim.change not in ("added", "removed", "moved"):
        after = new.get(comparison.index.destination(path) or "")
    is_new = before is None and comparison.old is not None and not is_in_diff and claim.change != "added"
    is_unknown = False

    if before is None and new.get(path) is None:
        ruling = _judge_absent(claim, path, comparison, new)
        is_unknown, is_new = ruling.verdict == "refuted", False
    elif claim.change in ("removed", "moved"):
        ruling = VERIFIED if is_in_diff else _judge_departure(path, to, comparison, new)
    elif after is None:
        ruling = VERIFIED if is_in_diff else refuted(f"{comparison.project.abbreviate(path)} no longer exists")
    else:
        statement = Statement(claim, path, after, comparison)
        ruling = VERIFIED if is_in_diff else _judge_statement(statement)
    if ruling.verdict == "refuted" and claim.unchecked is None:
        return CheckedClaim(claim, path, *ruling, before, after, is_unknown=is_unknown)
    parts = () if is_new else parts
    if after is not None:
        # A wrong default refutes the claim, but it is still the one that tells this change.
        ruling = worst(ruling, judge_value(Statement(claim, path, after, comparison), parts))
    breaking = not is_new and _is_breaking(claim, path, comparison, parts, ruling)
    return CheckedClaim(claim, path, *ruling, before, after, parts, breaking, is_on_new_symbol=is_new)


def _parts(claim: Claim, path: str, to: str | None, index: ChangeIndex) -> tuple[tuple[Part, ...], bool]:
    """What the claim tells if it is true, and whether the diff says the same of the same symbol."""
    parameter = unstarred(claim.parameter)
    halves: list[tuple[ChangeKind, str, str | None]] = [(claim.change, path, parameter)]
    if to is not None:
        halves = [("removed", path, None), ("added", to, None)]
    elif claim.change == "parameter-renamed":
        halves = [("parameter-removed", path, parameter), ("parameter-added", path, unstarred(claim.to))]
    direct = [index.find(*half) for half in halves]
    found = (parts or index.find_related(*half) for half, parts in zip(halves, direct, strict=True))
    return tuple(part for parts in found for part in parts), all(direct)


def _judge_absent(claim: Claim, path: str, comparison: Comparison, new: Api) -> Ruling:
    name = comparison.project.abbreviate(path)
    if comparison.old is None and claim.change in ("removed", "moved") and is_within(path, new.package):
        to = comparison.project.expand(claim.to) if claim.to else None
        return worst(no_earlier_api(comparison), _judge_arrival(to, comparison, new))
    for api in comparison.apis:
        if may_exist(api, path):
            holder = comparison.project.abbreviate(nearest_holder(api, path) or "")
            return unverifiable(f"{name} is not in the source, but {holder} may have members that source does not show")
    return refuted(
        f"{name} is not in the public API" + (f", and was not in {comparison.since}" if comparison.old else "")
    )


def _judge_departure(path: str, to: str | None, comparison: Comparison, new: Api) -> Ruling:
    name = comparison.project.abbreviate(path)
    if new.get(path):
        return refuted(f"{name} still exists")
    arrival = _judge_arrival(to, comparison, new)
    if may_exist(new, path) and not _is_reported("removed", path, comparison.index):
        return worst(unverifiable(f"{name} may still exist, in a place that source does not show"), arrival)
    return arrival


def _judge_arrival(to: str | None, comparison: Comparison, new: Api) -> Ruling:
    if to is None or new.get(to):
        return VERIFIED
    name = comparison.project.abbreviate(to)
    if may_exist(new, to) or ("." in to and not is_within(to, new.package)):
        return unverifiable(f"the package's source does not show whether {name} exists")
    return refuted(f"{name}, where it is said to have moved, is not in the public API")


def _judge_statement(statement: Statement) -> Ruling:
    claim, path, comparison = statement.claim, statement.path, statement.pair
    outcome = judge_outcome(statement)
    before = comparison.old.get(path) if comparison.old else None
    if outcome.verdict == "refuted" or claim.change == "behavior-changed":
        return outcome
    if comparison.old is None:
        return outcome if comparison.since is None else worst(outcome, no_earlier_api(comparison))
    if before is None:
        if may_exist(comparison.old, path) and not _is_reported("added", path, comparison.index):
            reason = f"{statement.name} may have been in {comparison.since}, in a place that source does not show"
            return worst(outcome, unverifiable(reason))
        return outcome
    if claim.change == "added":
        return refuted(f"{statement.name} was already in {comparison.since}")
    difference = judge_difference(statement, before)
    # Where the outcome is hidden, only a parameter that was there all along can refute the claim.
    was_there = claim.change == "parameter-added" and difference.verdict == "refuted"
    return difference if outcome == VERIFIED or was_there else outcome


def _is_breaking(claim: Claim, path: str, comparison: Comparison, parts: tuple[Part, ...], ruling: Ruling) -> bool:
    if parts:
        return any(part.breaking for part in parts)
    if comparison.since is None:
        return False
    if ruling.verdict != "verified" or claim.change in ("removed", "moved"):
        return claim.change in _ALWAYS_BREAKING
    if comparison.old and comparison.new and comparison.old.get(path) and comparison.new.get(path):
        told = (claim.change, unstarred(claim.parameter))
        return any(
            c.breaking and (c.change, c.parameter) == told for c in compare(comparison.old, comparison.new, path)
        )
    return False


def _is_reported(kind: ChangeKind, path: str, index: ChangeIndex | None) -> bool:
    """Whether the diff adds or removes the symbol, or something that holds it."""
    return index is not None and any(index.find(kind, start) for start in (path, *holders(path)))

"""Gives a claim its verdict. A claim is a statement about two APIs; the diff is only the quickest way to settle it."""

from dataclasses import replace

from signote._internal.api.change import ChangeKind
from signote._internal.api.diff.apis import compare, is_comparable
from signote._internal.api.model import Api
from signote._internal.api.paths import is_within, leaf, parent
from signote._internal.history.checked import VERIFIED, Judgement, Ruling, refuted, unverifiable, worst
from signote._internal.history.comparison import Comparison, may_exist, nearest_holder
from signote._internal.history.coverage import ChangeIndex, Part, bare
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


def judge(claim: Claim, pair: Comparison, *, is_marked_breaking: bool = False) -> Judgement:
    """`is_marked_breaking` is the entry's word, which is all there is to go by for a change of behaviour."""
    path = _claimed_path(claim, pair)
    if pair.new is None:
        reason = "there is no API to hold the claim against"
        judgement = Judgement(claim, path, "unverifiable", reason, pair.old.get(path) if pair.old else None)
    elif is_pattern(path):
        judgement = judge_pattern(claim, path, pair)
    else:
        judgement = _judge_path(claim, path, pair, pair.new)
    if judgement.verdict == "refuted" and _is_read_otherwise(claim, pair):
        judgement = _give_benefit_of_doubt(judgement, pair)
    if claim.change == "behavior-changed" and is_marked_breaking and not judgement.is_on_new_symbol:
        judgement = replace(judgement, breaking=True)
    return _apply_settings(judgement, pair)


def _claimed_path(claim: Claim, pair: Comparison) -> str:
    path = pair.project.expand(claim.symbol)
    is_constructor = leaf(path) in ("__init__", "__new__") and claim.change not in ("added", "removed", "moved")
    return parent(path) if is_constructor else path


def _is_read_otherwise(claim: Claim, pair: Comparison) -> bool:
    if pair.old is None or pair.new is None or is_comparable(pair.old, pair.new):
        return False
    return pair.old.revision != pair.new.revision or claim.change == "deprecated"


def _give_benefit_of_doubt(judgement: Judgement, pair: Comparison) -> Judgement:
    """The earlier API was read by other rules, so only the later one can refute anything."""
    alone = judge(judgement.claim, replace(pair, old=None, index=None))
    if alone.verdict == "refuted":
        return judgement
    reason = f"{pair.since} was read by another revision of signote or with other settings"
    return replace(judgement, verdict="unverifiable", reason=reason, is_unknown=False)


def _apply_settings(judgement: Judgement, pair: Comparison) -> Judgement:
    claim, path = judgement.claim, judgement.path
    name = pair.project.abbreviate(path)
    is_ignored = pair.is_ignored(claim.change, path) or bool(
        judgement.parts and not pair.without_ignored(judgement.changes)
    )
    if is_ignored:
        judgement = replace(judgement, breaking=False)
    if claim.unchecked is not None:
        return replace(judgement, verdict="unverifiable", reason=f"unchecked: {claim.unchecked}", is_unknown=False)
    if judgement.verdict == "verified" and judgement.parts:
        return judgement
    if _is_excluded(judgement, pair):
        reason = f"{name} is excluded from the API"
    elif is_ignored and judgement.verdict != "verified":
        reason = f"`{claim.change}` on {name} is ignored in the configuration"
    else:
        return judgement
    return replace(judgement, verdict="unverifiable", reason=reason, breaking=False, is_unknown=False, is_waived=True)


def _is_excluded(judgement: Judgement, pair: Comparison) -> bool:
    claim, path = judgement.claim, judgement.path
    paths = [path, *filter(None, (api.resolve(path) for api in pair.apis if judgement.verdict != "verified"))]
    if claim.change == "moved" and claim.to:
        paths.append(pair.project.expand(claim.to))
    if is_pattern(path) and judgement.verdict == "refuted":
        paths += matching(path, pair.paths)
    return any(map(pair.is_excluded, paths))


def _judge_path(claim: Claim, path: str, pair: Comparison, new: Api) -> Judgement:
    to = pair.project.expand(claim.to or "") if claim.change == "moved" else None
    parts, is_in_diff = _parts(claim, path, to, pair.index) if pair.index else ((), False)
    before, after = pair.old.get(path) if pair.old else None, new.get(to or path)
    if after is None and pair.index and claim.change not in ("added", "removed", "moved"):
        after = new.get(pair.index.destination(path) or "")
    is_new = before is None and pair.old is not None and not is_in_diff and claim.change != "added"
    is_unknown = False

    if before is None and new.get(path) is None:
        ruling = _judge_absent(claim, path, pair, new)
        is_unknown, is_new = ruling.verdict == "refuted", False
    elif claim.change in ("removed", "moved"):
        ruling = VERIFIED if is_in_diff else _judge_departure(path, to, pair, new)
    elif after is None:
        ruling = VERIFIED if is_in_diff else refuted(f"{pair.project.abbreviate(path)} no longer exists")
    else:
        statement = Statement(claim, path, after, pair)
        ruling = VERIFIED if is_in_diff else _judge_statement(statement)
    if ruling.verdict == "refuted" and claim.unchecked is None:
        return Judgement(claim, path, *ruling, before, after, is_unknown=is_unknown)
    parts = () if is_new else parts
    if after is not None:
        # A wrong default refutes the claim, but it is still the one that tells this change.
        ruling = worst(ruling, judge_value(Statement(claim, path, after, pair), parts))
    breaking = not is_new and _is_breaking(claim, path, pair, parts, ruling)
    return Judgement(claim, path, *ruling, before, after, parts, breaking, is_on_new_symbol=is_new)


def _parts(claim: Claim, path: str, to: str | None, index: ChangeIndex) -> tuple[tuple[Part, ...], bool]:
    """What the claim tells if it is true, and whether the diff says the same of the same symbol."""
    parameter = bare(claim.parameter)
    halves: list[tuple[ChangeKind, str, str | None]] = [(claim.change, path, parameter)]
    if to is not None:
        halves = [("removed", path, None), ("added", to, None)]
    elif claim.change == "parameter-renamed":
        halves = [("parameter-removed", path, parameter), ("parameter-added", path, bare(claim.to))]
    direct = [index.find(*half) for half in halves]
    found = (parts or index.find_related(*half) for half, parts in zip(halves, direct, strict=True))
    return tuple(part for parts in found for part in parts), all(direct)


def _judge_absent(claim: Claim, path: str, pair: Comparison, new: Api) -> Ruling:
    name = pair.project.abbreviate(path)
    if pair.old is None and claim.change in ("removed", "moved") and is_within(path, new.package):
        to = pair.project.expand(claim.to) if claim.to else None
        return worst(no_earlier_api(pair), _judge_arrival(to, pair, new))
    for api in pair.apis:
        if may_exist(api, path):
            holder = pair.project.abbreviate(nearest_holder(api, path) or "")
            return unverifiable(f"{name} is not in the source, but {holder} may have members that source does not show")
    return refuted(f"{name} is not in the public API" + (f", and was not in {pair.since}" if pair.old else ""))


def _judge_departure(path: str, to: str | None, pair: Comparison, new: Api) -> Ruling:
    name = pair.project.abbreviate(path)
    if new.get(path):
        return refuted(f"{name} still exists")
    arrival = _judge_arrival(to, pair, new)
    if may_exist(new, path) and not _is_reported("removed", path, pair.index):
        return worst(unverifiable(f"{name} may still exist, in a place that source does not show"), arrival)
    return arrival


def _judge_arrival(to: str | None, pair: Comparison, new: Api) -> Ruling:
    if to is None or new.get(to):
        return VERIFIED
    name = pair.project.abbreviate(to)
    if may_exist(new, to) or ("." in to and not is_within(to, new.package)):
        return unverifiable(f"the package's source does not show whether {name} exists")
    return refuted(f"{name}, where it is said to have moved, is not in the public API")


def _judge_statement(statement: Statement) -> Ruling:
    claim, path, pair = statement.claim, statement.path, statement.pair
    outcome = judge_outcome(statement)
    before = pair.old.get(path) if pair.old else None
    if outcome.verdict == "refuted" or claim.change == "behavior-changed":
        return outcome
    if pair.old is None:
        return outcome if pair.since is None else worst(outcome, no_earlier_api(pair))
    if before is None:
        if may_exist(pair.old, path) and not _is_reported("added", path, pair.index):
            reason = f"{statement.name} may have been in {pair.since}, in a place that source does not show"
            return worst(outcome, unverifiable(reason))
        return outcome
    if claim.change == "added":
        return refuted(f"{statement.name} was already in {pair.since}")
    difference = judge_difference(statement, before)
    # Where the outcome is hidden, only a parameter that was there all along can refute the claim.
    was_there = claim.change == "parameter-added" and difference.verdict == "refuted"
    return difference if outcome == VERIFIED or was_there else outcome


def _is_breaking(claim: Claim, path: str, pair: Comparison, parts: tuple[Part, ...], ruling: Ruling) -> bool:
    if parts:
        return any(part.breaking for part in parts)
    if pair.since is None:
        return False
    if ruling.verdict != "verified" or claim.change in ("removed", "moved"):
        return claim.change in _ALWAYS_BREAKING
    if pair.old and pair.new and pair.old.get(path) and pair.new.get(path):
        told = (claim.change, bare(claim.parameter))
        return any(c.breaking and (c.change, c.parameter) == told for c in compare(pair.old, pair.new, path))
    return False


def _is_reported(kind: ChangeKind, path: str, index: ChangeIndex | None) -> bool:
    """Whether the diff adds or removes the symbol, or something that holds it."""
    return index is not None and any(index.find(kind, start) for start in (path, *holders(path)))

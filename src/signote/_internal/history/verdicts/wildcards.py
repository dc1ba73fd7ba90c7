"""Judges a claim whose symbol is a pattern. It tells the changes that it matches, and has to match one."""

from signote._internal.api.paths import leaf
from signote._internal.history.checked import VERIFIED, CheckedClaim, worst
from signote._internal.history.comparison import Comparison
from signote._internal.history.coverage import ChangeIndex, Part, unstarred
from signote._internal.history.patterns import is_pattern, matching
from signote._internal.history.verdicts.statements import Statement, judge_value, no_earlier_api
from signote._internal.notes.model import Claim


def judge_pattern(claim: Claim, pattern: str, comparison: Comparison) -> CheckedClaim:
    name = comparison.project.abbreviate(pattern)
    if comparison.index is None or claim.change == "behavior-changed":
        exists = any(comparison.new and comparison.new.get(path) for path in matching(pattern, comparison.paths))
        if claim.change in ("removed", "moved"):
            return CheckedClaim(claim, pattern, *no_earlier_api(comparison))
        if not exists:
            return CheckedClaim(claim, pattern, "refuted", f"{name} matches no symbol")
        is_settled = claim.change == "behavior-changed" or (claim.change == "added" and comparison.since is None)
        return CheckedClaim(claim, pattern, *(VERIFIED if is_settled else no_earlier_api(comparison)))
    parts = _matched_parts(claim, pattern, comparison, comparison.index)
    if not parts:
        about = f" of `{claim.parameter}`" if claim.parameter else ""
        return CheckedClaim(claim, pattern, "refuted", f"{name} matches no `{claim.change}` change{about}")
    rulings = [
        judge_value(Statement(claim, part.path, part.change.after, comparison), (part,))
        for part in parts
        if part.change.after
    ]
    breaking = any(part.breaking and not comparison.is_ignored(part.change.change, *part.paths) for part in parts)
    return CheckedClaim(claim, pattern, *worst(VERIFIED, *rulings), parts=parts, breaking=breaking)


def _matched_parts(claim: Claim, pattern: str, comparison: Comparison, index: ChangeIndex) -> tuple[Part, ...]:
    if claim.change not in ("moved", "parameter-renamed"):
        return index.match(claim.change, pattern, unstarred(claim.parameter))
    if claim.change == "parameter-renamed":
        gone = index.match("parameter-removed", pattern, unstarred(claim.parameter))
        come = index.match("parameter-added", pattern, unstarred(claim.to))
        both = {part.path for part in gone} & {part.path for part in come}
        return tuple(part for part in (*gone, *come) if part.path in both)
    to = comparison.project.expand(claim.to or "*")
    gone = index.match("removed", pattern)
    come = index.match("added", to if is_pattern(to) else f"{to}.*")
    numbers = {part.number for part in gone} & {part.number for part in come}
    names = {leaf(part.path) for part in gone} & {leaf(part.path) for part in come}
    return tuple(part for part in (*gone, *come) if part.number in numbers or leaf(part.path) in names)

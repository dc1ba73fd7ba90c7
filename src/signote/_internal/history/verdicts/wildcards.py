"""Judges a claim whose symbol is a pattern. It tells the changes that it matches, and has to match one."""

from signote._internal.api.paths import leaf
from signote._internal.history.checked import VERIFIED, Judgement, worst
from signote._internal.history.comparison import Comparison
from signote._internal.history.coverage import ChangeIndex, Part, bare
from signote._internal.history.patterns import is_pattern, matching
from signote._internal.history.verdicts.statements import Statement, judge_value, no_earlier_api
from signote._internal.notes.model import Claim


def judge_pattern(claim: Claim, pattern: str, pair: Comparison) -> Judgement:
    name = pair.project.abbreviate(pattern)
    if pair.index is None or claim.change == "behavior-changed":
        exists = any(pair.new and pair.new.get(path) for path in matching(pattern, pair.paths))
        if claim.change in ("removed", "moved"):
            return Judgement(claim, pattern, *no_earlier_api(pair))
        if not exists:
            return Judgement(claim, pattern, "refuted", f"{name} matches no symbol")
        is_settled = claim.change == "behavior-changed" or (claim.change == "added" and pair.since is None)
        return Judgement(claim, pattern, *(VERIFIED if is_settled else no_earlier_api(pair)))
    parts = _matched_parts(claim, pattern, pair, pair.index)
    if not parts:
        about = f" of `{claim.parameter}`" if claim.parameter else ""
        return Judgement(claim, pattern, "refuted", f"{name} matches no `{claim.change}` change{about}")
    rulings = [
        judge_value(Statement(claim, part.path, part.change.after, pair), (part,))
        for part in parts
        if part.change.after
    ]
    breaking = any(part.breaking and not pair.is_ignored(part.change.change, *part.paths) for part in parts)
    return Judgement(claim, pattern, *worst(VERIFIED, *rulings), parts=parts, breaking=breaking)


def _matched_parts(claim: Claim, pattern: str, pair: Comparison, index: ChangeIndex) -> tuple[Part, ...]:
    if claim.change not in ("moved", "parameter-renamed"):
        return index.match(claim.change, pattern, bare(claim.parameter))
    if claim.change == "parameter-renamed":
        gone = index.match("parameter-removed", pattern, bare(claim.parameter))
        come = index.match("parameter-added", pattern, bare(claim.to))
        both = {part.path for part in gone} & {part.path for part in come}
        return tuple(part for part in (*gone, *come) if part.path in both)
    to = pair.project.expand(claim.to or "*")
    gone = index.match("removed", pattern)
    come = index.match("added", to if is_pattern(to) else f"{to}.*")
    numbers = {part.number for part in gone} & {part.number for part in come}
    names = {leaf(part.path) for part in gone} & {leaf(part.path) for part in come}
    return tuple(part for part in (*gone, *come) if part.number in numbers or leaf(part.path) in names)

"""Checks a claim whose symbol is a pattern. It covers the changes that it matches, and has to match one."""

from dataclasses import replace

from signote._internal.api.change import Change
from signote._internal.history.checked import VERIFIED, CheckedClaim, Verdict, refuted, worst
from signote._internal.history.comparison import Comparison
from signote._internal.history.coverage import ChangeIndex, Part
from signote._internal.history.verdicts.statements import check_value, no_earlier_api
from signote._internal.python.paths import is_pattern, leaf, matching


def check_pattern(claim: CheckedClaim, comparison: Comparison) -> CheckedClaim:
    written, name = claim.written, comparison.project.abbreviate(claim.path)
    if comparison.index is None or not written.kind.is_in_signatures:
        return replace(claim, verdict=_without_diff(claim, name, comparison))
    parts = _matched_parts(claim.as_change, comparison.index)
    if not parts:
        about = f" of `{written.parameter}`" if written.parameter else ""
        return replace(claim, verdict=refuted(f"{name} matches no `{written.change}` change{about}"))
    matches = (replace(claim, path=part.path, after=part.change.after, parts=(part,)) for part in parts)
    verdict = worst(*(check_value(match, comparison) for match in matches))
    breaking = any(part.breaking and not comparison.is_ignored(part.change.change, *part.paths) for part in parts)
    return replace(claim, verdict=verdict, parts=parts, breaking=breaking)


def _without_diff(claim: CheckedClaim, name: str, comparison: Comparison) -> Verdict:
    """All that the new API alone can tell is whether the pattern matches a symbol."""
    kind = claim.written.kind
    if kind.takes_path_away:
        return no_earlier_api(comparison)
    if not any(comparison.new and comparison.new.get(path) for path in matching(claim.path, comparison.paths)):
        return refuted(f"{name} matches no symbol")
    is_settled = not kind.is_in_signatures or (kind.name == "added" and comparison.since is None)
    return VERIFIED if is_settled else no_earlier_api(comparison)


def _matched_parts(claimed: Change, index: ChangeIndex) -> tuple[Part, ...]:
    """The parts that the pattern matches. Of a move or a rename, those whose other half matches too."""
    if not claimed.kind.halves:
        return index.match(claimed.change, claimed.symbol, claimed.parameter)
    if claimed.moved_to and not is_pattern(claimed.moved_to):
        claimed = replace(claimed, to=f"{claimed.moved_to}.*")
    gone, come = (index.match(*half) for half in claimed.halves)
    if not claimed.moved_to:
        paths = {part.path for part in gone} & {part.path for part in come}
        return tuple(part for part in (*gone, *come) if part.path in paths)
    numbers = {part.number for part in gone} & {part.number for part in come}
    names = {leaf(part.path) for part in gone} & {leaf(part.path) for part in come}
    return tuple(part for part in (*gone, *come) if part.number in numbers or leaf(part.path) in names)

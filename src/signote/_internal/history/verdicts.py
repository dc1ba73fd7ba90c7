"""Gives a claim its verdict: from the diff where that says the same, and otherwise from the two APIs."""

import dataclasses
import re
from collections.abc import Iterator

from msgspec.structs import replace

from signote._internal.api.change import Change
from signote._internal.api.diff.apis import find_change, has_happened
from signote._internal.api.diff.promises import PROMISES
from signote._internal.api.kinds import KindName
from signote._internal.api.meaning import same_value
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import may_exist
from signote._internal.history.checked import VERIFIED, CheckedClaim, Verdict, subject
from signote._internal.history.comparison import ChangeIndex, Comparison, Part
from signote._internal.notes.model import Claim
from signote._internal.python.paths import holders, is_pattern, leaf, matching, parent

_NAME = re.compile(r"[^\W\d]\w*(\.\w+)*")


def check_claim(written: Claim, comparison: Comparison, *, is_marked_breaking: bool = False) -> CheckedClaim:
    """The claim with its verdict. `is_marked_breaking` is the entry's word, which decides for a change of behaviour."""
    old, new, expand = comparison.old, comparison.new, comparison.project.expand
    path, is_about_path = expand(written.symbol), written.kind.about == "path"
    if leaf(path) in ("__init__", "__new__") and not is_about_path:
        path = parent(path)
    claim = CheckedClaim(written, path, expand(written.to) if written.to and is_about_path else None)
    if new is None:
        verdict = _unverifiable("there is no API to hold the claim against")
        claim = replace(claim, verdict=verdict, before=old.get(path) if old else None)
    elif is_pattern(path):
        claim = _check_pattern(claim, comparison)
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
        return replace(claim, verdict=_unverifiable(f"unchecked: {written.unchecked}"), is_unknown=False)
    if claim.verdict.is_verified and claim.parts:
        return claim
    if _is_excluded(claim, comparison):
        reason = f"{name} is excluded from the API"
    elif is_ignored and not claim.verdict.is_verified:
        reason = f"`{written.change}` on {name} is ignored in the configuration"
    else:
        return claim
    return replace(claim, verdict=_unverifiable(reason), breaking=False, is_unknown=False, is_waived=True)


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
        verdict = _worst(doubt, _check_arrival(claim.moved_to, comparison, new))
    elif kind.takes_path_away:
        verdict = _check_departure(claim, comparison, new)
    elif after is None:
        verdict = _refuted(f"{comparison.project.abbreviate(path)} no longer exists")
    else:
        verdict = _check_statement(claim, after, comparison)
    claim = replace(claim, is_unknown=is_absent and verdict.is_refuted)
    # One with `unchecked` keeps its place in the notes, which an earlier signote may have published.
    if verdict.is_refuted and claim.written.unchecked is None:
        return replace(claim, verdict=verdict, parts=())
    # A wrong default refutes the claim, which still covers its change.
    verdict = _worst(verdict, _check_value(claim, comparison))
    breaking = not is_new and _is_breaking(claim, verdict, comparison, new)
    return replace(claim, verdict=verdict, breaking=breaking, is_on_new_symbol=is_new)


def _check_absent(claim: CheckedClaim, comparison: Comparison, new: Api) -> Verdict:
    """A claim about a path that neither API has."""
    path, name = claim.path, comparison.project.abbreviate(claim.path)
    if comparison.old is None and claim.written.kind.takes_path_away and new.owns(path):
        return _worst(_no_earlier_api(comparison), _check_arrival(claim.moved_to, comparison, new))
    for api in comparison.apis:
        if may_exist(api, path):
            holder = comparison.project.abbreviate(api.nearest(path) or "")
            return _unverifiable(
                f"{name} is not in the source, but {holder} may have members that source does not show"
            )
    also = f", and was not in {comparison.since}" if comparison.old else ""
    return _refuted(f"{name} is not in the public API{also}")


def _check_promise(claim: CheckedClaim, comparison: Comparison, new: Api) -> Verdict:
    """A claim about an extra, a command or the Pythons, where the diff does not say the same."""
    if claim.path not in new.packages:
        return _refuted(f"the symbol of such a claim is the package, {comparison.project.abbreviate(new.package)}")
    if comparison.old is None:
        return _no_earlier_api(comparison)
    field = PROMISES[claim.written.change]
    if any(getattr(symbol, field, None) is None for symbol in (claim.before, claim.after)):
        return _unverifiable("the metadata of one of the two releases does not tell")
    return _refutation(claim, comparison)


def _check_hidden(claim: CheckedClaim, comparison: Comparison) -> Verdict | None:
    """A claim about a symbol that has gone out of sight, if it is one."""
    reason = None if claim.written.change == "added" else comparison.why_hidden(claim.path)
    name = comparison.project.abbreviate(claim.path)
    return _unverifiable(f"source does not show whether {name} still exists: {reason}") if reason else None


def _check_departure(claim: CheckedClaim, comparison: Comparison, new: Api) -> Verdict:
    """A removal or a move that the diff does not have at this path."""
    if new.get(claim.path):
        return _refutation(claim, comparison)
    arrival = _check_arrival(claim.moved_to, comparison, new)
    if may_exist(new, claim.path) and not _is_reported("removed", claim.path, comparison.index):
        name = comparison.project.abbreviate(claim.path)
        return _worst(_unverifiable(f"{name} may still exist, in a place that source does not show"), arrival)
    return arrival


def _check_arrival(to: str | None, comparison: Comparison, new: Api) -> Verdict:
    if to is None or new.get(to):
        return VERIFIED
    name = comparison.project.abbreviate(to)
    if may_exist(new, to) or ("." in to and not new.owns(to)):
        return _unverifiable(f"the package's source does not show whether {name} exists")
    return _refuted(f"{name}, where it is said to have moved, is not in the public API")


def _check_statement(claim: CheckedClaim, after: Symbol, comparison: Comparison) -> Verdict:
    """A claim about a symbol that the new API has, where the diff does not say the same."""
    path, kind, old = claim.path, claim.written.change, comparison.old
    outcome = _check_outcome(claim, after, comparison)
    if outcome.is_refuted or not claim.written.kind.is_in_signatures:
        return outcome
    if old is None:
        return outcome if comparison.since is None else _worst(outcome, _no_earlier_api(comparison))
    if claim.before is None:
        # The diff reports a new override only on the base class that the member is new in too.
        holder = comparison.new.get(parent(path)) if comparison.new else None
        paths = (path, *(f"{base}.{leaf(path)}" for base in (holder.bases if holder else ())))
        if may_exist(old, path) and not any(_is_reported("added", one, comparison.index) for one in paths):
            name = comparison.project.abbreviate(path)
            reason = f"{name} may have been in {comparison.since}, in a place that source does not show"
            return _worst(outcome, _unverifiable(reason))
        return outcome
    if kind == "added":
        return _refutation(claim, comparison)
    difference = _check_difference(claim, claim.before, comparison)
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


def _check_pattern(claim: CheckedClaim, comparison: Comparison) -> CheckedClaim:
    """A claim whose symbol is a pattern covers the changes that it matches, and has to match one."""
    written, name = claim.written, comparison.project.abbreviate(claim.path)
    if comparison.index is None or not written.kind.is_in_signatures:
        return replace(claim, verdict=_without_diff(claim, name, comparison))
    parts = _matched_parts(claim.as_change, comparison.index)
    if not parts:
        about = f" of `{written.parameter}`" if written.parameter else ""
        return replace(claim, verdict=_refuted(f"{name} matches no `{written.change}` change{about}"))
    matches = (replace(claim, path=part.path, after=part.change.after, parts=(part,)) for part in parts)
    verdict = _worst(*(_check_value(match, comparison) for match in matches))
    breaking = any(part.breaking and not comparison.is_ignored(part.change.change, *part.paths) for part in parts)
    return replace(claim, verdict=verdict, parts=parts, breaking=breaking)


def _without_diff(claim: CheckedClaim, name: str, comparison: Comparison) -> Verdict:
    """All that the new API alone can tell is whether the pattern matches a symbol."""
    kind = claim.written.kind
    if kind.takes_path_away:
        return _no_earlier_api(comparison)
    if not any(comparison.new and comparison.new.get(path) for path in matching(claim.path, comparison.paths)):
        return _refuted(f"{name} matches no symbol")
    is_settled = not kind.is_in_signatures or (kind.name == "added" and comparison.since is None)
    return VERIFIED if is_settled else _no_earlier_api(comparison)


def _matched_parts(claimed: Change, index: ChangeIndex) -> tuple[Part, ...]:
    """The parts that the pattern matches. Of a move or a rename, those whose other half matches too."""
    if not claimed.kind.halves:
        return index.match(claimed.change, claimed.symbol, claimed.parameter)
    if claimed.moved_to and not is_pattern(claimed.moved_to):
        claimed = dataclasses.replace(claimed, to=f"{claimed.moved_to}.*")
    gone, come = (index.match(*half) for half in claimed.halves)
    if not claimed.moved_to:
        paths = {part.path for part in gone} & {part.path for part in come}
        return tuple(part for part in (*gone, *come) if part.path in paths)
    numbers = {part.number for part in gone} & {part.number for part in come}
    names = {leaf(part.path) for part in gone} & {leaf(part.path) for part in come}
    return tuple(part for part in (*gone, *come) if part.number in numbers or leaf(part.path) in names)


def _check_outcome(claim: CheckedClaim, after: Symbol, comparison: Comparison) -> Verdict:
    """Whether the symbol is as the claim would leave it. This is all that a new symbol can be held to."""
    written, name = claim.written, comparison.project.abbreviate(claim.path)
    if claim.as_change.is_about_parameters and after.parameters is None:
        # An attribute may hold a callable, unless it is plainly a literal.
        may_be_callable = after.kind == "attribute" and (after.value is None or after.value.endswith(")"))
        if after.kind in ("class", "function") or after.is_opaque or may_be_callable:
            return _unverifiable(f"source does not show the parameters of {name}")
        return _refuted(f"{name} takes no parameters: its kind is {after.kind}")
    if _hides_parameters(claim, after):
        return _unverifiable(f"{name} takes `(*args, **kwargs)`, so source does not show its parameters")
    marked = after.parameter(written.parameter) if written.parameter else after
    if written.change == "deprecated" and marked and not marked.is_deprecated:
        return _unverifiable(f"nothing in the source marks {subject(name, written.parameter)} as deprecated")
    if written.parameter:
        return _parameter_outcome(claim, after, name, written.parameter)
    if written.change == "value-changed" and after.kind not in ("attribute", "property") and not after.is_opaque:
        return _refuted(f"{name} has no value: its kind is {after.kind}")
    if after.is_opaque and written.kind.is_in_signatures and written.kind.category not in ("added", "deprecated"):
        return _unverifiable(f"source does not show what {name} is")
    return VERIFIED


def _check_difference(claim: CheckedClaim, before: Symbol, comparison: Comparison) -> Verdict:
    """Whether the symbol was otherwise in the old API, in the way that the claim says."""
    written, name = claim.written, comparison.project.abbreviate(claim.path)
    old, new, kind = comparison.old, comparison.new, written.kind
    is_unknown = claim.as_change.is_about_parameters and before.parameters is None
    if before.is_opaque or is_unknown or _hides_parameters(claim, before):
        return _unverifiable(f"source does not show what {name} was in {comparison.since}")
    if written.parameter and not before.parameter(written.parameter):
        if kind.category in ("added", "deprecated"):
            return VERIFIED
        return _lacking(before, f"{name} had no parameter `{written.parameter}` in {comparison.since}")
    match old and new and has_happened(claim.as_change, old, new):
        case True:
            return VERIFIED
        case False:
            return _refutation(claim, comparison)
    what = f"the {kind.expression} of {subject(name, written.parameter)}"
    return _unverifiable(f"source does not tell whether {what} changed")


def _refutation(claim: CheckedClaim, comparison: Comparison) -> Verdict:
    """Says that the two APIs do not differ in the way that the claim names."""
    written, after, name = claim.written, claim.after, comparison.project.abbreviate(claim.path)
    return _refuted(
        written.kind.refutation.format(
            claim=written,
            name=name,
            subject=subject(name, written.parameter),
            since=comparison.since,
            expression=written.kind.expression,
            now=after.parameter(written.parameter) if after and written.parameter else after,
            async_or_not="async" if after and after.is_async else "not async",
        )
    )


def _no_earlier_api(comparison: Comparison) -> Verdict:
    earlier = comparison.since or "the code before the first release"
    return _unverifiable(f"{earlier} has no snapshot to hold the claim against")


def _hides_parameters(claim: CheckedClaim, symbol: Symbol) -> bool:
    """Whether the claim is about parameters that a bare `(*args, **kwargs)` may or may not take."""
    if not claim.as_change.is_about_parameters:
        return False
    return symbol.takes_anything and symbol.parameter(claim.written.parameter or "") is None


def _parameter_outcome(claim: CheckedClaim, after: Symbol, name: str, typed: str) -> Verdict:
    written = claim.written
    if written.kind.category == "removed" or written.to:
        if after.parameter(typed):
            return _refuted(f"{name} still has the parameter `{typed}`")
        if written.to is None:
            return VERIFIED
        typed = written.to
    parameter = after.parameter(typed)
    if parameter is None:
        return _lacking(after, f"{name} has no parameter `{typed}`")
    if written.change == "parameter-required" and not parameter.is_required:
        return _refuted(f"{subject(name, typed)} is optional")
    if written.change == "default-changed" and parameter.default is None:
        return _refuted(f"{subject(name, typed)} has no default")
    return VERIFIED


def _lacking(symbol: Symbol, reason: str) -> Verdict:
    """The verdict on a parameter that a signature does not spell out."""
    rest = next((p for p in symbol.parameters or () if p.kind == "variadic-keyword"), None)
    return _unverifiable(f"{reason}, unless through `**{rest.name}`") if rest else _refuted(reason)


def _check_value(claim: CheckedClaim, comparison: Comparison) -> Verdict:
    """Whether the `default` or the `value` that the claim gives, if it gives one, is the real one."""
    written, path, name = claim.written, claim.path, comparison.project.abbreviate(claim.path)
    if claim.after is None:
        return VERIFIED
    # A claim about a field finds the constructor's parameter through the change that it covers.
    covered = (part.change.after.parameter(part.parameter or "") for part in claim.parts if part.change.after)
    parameter = claim.after.parameter(written.parameter or "") or next(filter(None, covered), None)
    if written.default is not None and parameter is not None:
        what, claimed, actual = f"the default of {subject(name, written.parameter)}", written.default, parameter.default
        if actual is None:
            return _refuted(f"{subject(name, written.parameter)} has no default")
    elif written.value is not None:
        what, claimed = f"the value of {name}", written.value
        actual = claim.after.value or (parameter.default if parameter else None)
        if actual is None:
            return _unverifiable(f"source does not show {what}")
    else:
        return VERIFIED
    match _is_value(claimed, actual, path, comparison):
        case True:
            return VERIFIED
        case False:
            is_quoted = claimed.startswith(("'", '"')) and _is_value(claimed[1:-1], actual, path, comparison)
            hint = ": as in Python, quotes make it a string" if is_quoted else ""
            return _refuted(f"{what} is `{actual}`, not `{claimed}`{hint}")
    return _unverifiable(f"{what} is `{actual}`, and source does not tell whether that is `{claimed}`")


def _is_value(claimed: str, actual: str, path: str, comparison: Comparison) -> bool | None:
    """Whether the two mean the same. `path` is the symbol from which names in `claimed` are looked up."""
    answers = {same_value(spelling, actual) for spelling in _spellings(claimed, actual, path, comparison)}
    is_bare_word = answers == {None} and repr(claimed) == actual  # `utf-8` can only have meant `'utf-8'`
    if True in answers or is_bare_word:
        return True
    return False if False in answers else None


def _spellings(typed: str, actual: str, path: str, comparison: Comparison) -> Iterator[str]:
    """How an API may write what was typed: a constant as its value, and any other name without its module."""
    yield typed
    if _NAME.fullmatch(typed) and comparison.new:
        if typed.endswith("." + actual):
            yield actual
        candidates = [comparison.project.expand(typed), *(f"{scope}.{typed}" for scope in (path, *holders(path)))]
        constant = next(filter(None, map(comparison.new.get, candidates)), None)
        if constant and constant.value is not None:
            yield constant.value


def _refuted(reason: str) -> Verdict:
    return Verdict("refuted", reason)


def _unverifiable(reason: str) -> Verdict:
    return Verdict("unverifiable", reason)


def _worst(*verdicts: Verdict) -> Verdict:
    return max(verdicts, key=lambda verdict: ("verified", "unverifiable", "refuted").index(verdict.name))

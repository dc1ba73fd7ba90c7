"""Puts into words whether one symbol bears a claim out: as it is now, by how it changed, and by its values."""

import re
from collections.abc import Iterator

from signote._internal.api.diff.apis import has_happened
from signote._internal.api.meaning import same_value
from signote._internal.api.symbol import Symbol
from signote._internal.history.checked import VERIFIED, CheckedClaim, Verdict, refuted, subject, unverifiable
from signote._internal.history.comparison import Comparison
from signote._internal.python.paths import holders

_NAME = re.compile(r"[^\W\d]\w*(\.\w+)*")


def check_outcome(claim: CheckedClaim, after: Symbol, comparison: Comparison) -> Verdict:
    """Whether the symbol is as the claim would leave it. This is all that a new symbol can be held to."""
    written, name = claim.written, comparison.project.abbreviate(claim.path)
    if claim.as_change.is_about_parameters and after.parameters is None:
        # An attribute may hold a callable, unless it is plainly a literal.
        may_be_callable = after.kind == "attribute" and (after.value is None or after.value.endswith(")"))
        if after.kind in ("class", "function") or after.is_opaque or may_be_callable:
            return unverifiable(f"source does not show the parameters of {name}")
        return refuted(f"{name} takes no parameters: its kind is {after.kind}")
    if _hides_parameters(claim, after):
        return unverifiable(f"{name} takes `(*args, **kwargs)`, so source does not show its parameters")
    marked = after.parameter(written.parameter) if written.parameter else after
    if written.change == "deprecated" and marked and not marked.is_deprecated:
        return unverifiable(f"nothing in the source marks {subject(name, written.parameter)} as deprecated")
    if written.parameter:
        return _parameter_outcome(claim, after, name, written.parameter)
    if written.change == "value-changed" and after.kind not in ("attribute", "property") and not after.is_opaque:
        return refuted(f"{name} has no value: its kind is {after.kind}")
    if after.is_opaque and written.kind.is_in_signatures and written.kind.category not in ("added", "deprecated"):
        return unverifiable(f"source does not show what {name} is")
    return VERIFIED


def check_difference(claim: CheckedClaim, before: Symbol, comparison: Comparison) -> Verdict:
    """Whether the symbol was otherwise in the old API, in the way that the claim says."""
    written, name = claim.written, comparison.project.abbreviate(claim.path)
    old, new, kind = comparison.old, comparison.new, written.kind
    is_unknown = claim.as_change.is_about_parameters and before.parameters is None
    if before.is_opaque or is_unknown or _hides_parameters(claim, before):
        return unverifiable(f"source does not show what {name} was in {comparison.since}")
    if written.parameter and not before.parameter(written.parameter):
        if kind.category in ("added", "deprecated"):
            return VERIFIED
        return _lacking(before, f"{name} had no parameter `{written.parameter}` in {comparison.since}")
    match old and new and has_happened(claim.as_change, old, new):
        case True:
            return VERIFIED
        case False:
            return refutation(claim, comparison)
    what = f"the {kind.expression} of {subject(name, written.parameter)}"
    return unverifiable(f"source does not tell whether {what} changed")


def refutation(claim: CheckedClaim, comparison: Comparison) -> Verdict:
    """Says that the two APIs do not differ in the way that the claim names."""
    written, after, name = claim.written, claim.after, comparison.project.abbreviate(claim.path)
    return refuted(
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


def no_earlier_api(comparison: Comparison) -> Verdict:
    earlier = comparison.since or "the code before the first release"
    return unverifiable(f"{earlier} has no snapshot to hold the claim against")


def _hides_parameters(claim: CheckedClaim, symbol: Symbol) -> bool:
    """Whether the claim is about parameters that a bare `(*args, **kwargs)` may or may not take."""
    if not claim.as_change.is_about_parameters:
        return False
    return symbol.takes_anything and symbol.parameter(claim.written.parameter or "") is None


def _parameter_outcome(claim: CheckedClaim, after: Symbol, name: str, typed: str) -> Verdict:
    written = claim.written
    if written.kind.category == "removed" or written.to:
        if after.parameter(typed):
            return refuted(f"{name} still has the parameter `{typed}`")
        if written.to is None:
            return VERIFIED
        typed = written.to
    parameter = after.parameter(typed)
    if parameter is None:
        return _lacking(after, f"{name} has no parameter `{typed}`")
    if written.change == "parameter-required" and not parameter.is_required:
        return refuted(f"{subject(name, typed)} is optional")
    if written.change == "default-changed" and parameter.default is None:
        return refuted(f"{subject(name, typed)} has no default")
    return VERIFIED


def _lacking(symbol: Symbol, reason: str) -> Verdict:
    """The verdict on a parameter that a signature does not spell out."""
    rest = next((p for p in symbol.parameters or () if p.kind == "variadic-keyword"), None)
    return unverifiable(f"{reason}, unless through `**{rest.name}`") if rest else refuted(reason)


def check_value(claim: CheckedClaim, comparison: Comparison) -> Verdict:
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
            return refuted(f"{subject(name, written.parameter)} has no default")
    elif written.value is not None:
        what, claimed = f"the value of {name}", written.value
        actual = claim.after.value or (parameter.default if parameter else None)
        if actual is None:
            return unverifiable(f"source does not show {what}")
    else:
        return VERIFIED
    match _is_value(claimed, actual, path, comparison):
        case True:
            return VERIFIED
        case False:
            is_quoted = claimed.startswith(("'", '"')) and _is_value(claimed[1:-1], actual, path, comparison)
            hint = ": as in Python, quotes make it a string" if is_quoted else ""
            return refuted(f"{what} is `{actual}`, not `{claimed}`{hint}")
    return unverifiable(f"{what} is `{actual}`, and source does not tell whether that is `{claimed}`")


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

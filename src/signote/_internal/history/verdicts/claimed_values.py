"""Holds a claim's `default` or `value`, as a person typed it, against the one that was read from source."""

import re
from collections.abc import Iterator

from signote._internal.api.meaning import same_value
from signote._internal.history.checked import VERIFIED, CheckedClaim, Verdict, refuted, subject, unverifiable
from signote._internal.history.comparison import Comparison
from signote._internal.python.paths import holders

_NAME = re.compile(r"[^\W\d]\w*(\.\w+)*")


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

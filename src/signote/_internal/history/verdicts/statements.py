"""What a claim says about one symbol's signature, and whether the signatures bear it out."""

from collections.abc import Iterable
from dataclasses import dataclass

from signote._internal.api.meaning import same_type, same_value
from signote._internal.api.symbol import Symbol
from signote._internal.history.checked import VERIFIED, Ruling, refuted, subject, unverifiable
from signote._internal.history.comparison import Comparison
from signote._internal.history.coverage import Part
from signote._internal.history.verdicts.claimed_values import is_value
from signote._internal.notes.model import Claim


@dataclass(frozen=True)
class Statement:
    """A claim about a symbol that the later API has."""

    claim: Claim
    path: str
    after: Symbol
    pair: Comparison

    @property
    def name(self) -> str:
        return self.pair.project.abbreviate(self.path)

    @property
    def subject(self) -> str:
        return subject(self.name, self.claim.parameter)

    @property
    def is_about_parameters(self) -> bool:
        return self.claim.parameter is not None or self.claim.change == "parameter-reordered"


def judge_outcome(statement: Statement) -> Ruling:
    """Whether the later API is as the claim would leave it. This is all that a new symbol can be held to."""
    claim, after = statement.claim, statement.after
    if statement.is_about_parameters and after.parameters is None:
        if after.kind in ("class", "function") or after.is_opaque or _may_be_callable(after):
            return unverifiable(f"source does not show the parameters of {statement.name}")
        return refuted(f"{statement.name} takes no parameters: its kind is {after.kind}")
    if claim.parameter is not None:
        return _parameter_outcome(statement, claim.parameter)
    if claim.change == "deprecated" and not after.is_deprecated:
        return _unmarked(statement)
    if claim.change == "value-changed" and after.kind not in ("attribute", "property") and not after.is_opaque:
        return refuted(f"{statement.name} has no value: its kind is {after.kind}")
    if after.is_opaque and claim.change not in ("added", "behavior-changed", "deprecated"):
        return unverifiable(f"source does not show what {statement.name} is")
    return VERIFIED


def judge_value(statement: Statement, parts: Iterable[Part]) -> Ruling:
    """Whether the `default` or the `value` that the claim gives, if it gives one, is the real one."""
    claim = statement.claim
    # A claim about a field finds the constructor's parameter through the change that it tells.
    told = (part.change.after.parameter(part.parameter or "") for part in parts if part.change.after)
    parameter = statement.after.parameter(claim.parameter or "") or next(filter(None, told), None)
    if claim.default is not None and parameter is not None:
        what, claimed, actual = f"the default of {statement.subject}", claim.default, parameter.default
        if actual is None:
            return refuted(f"{statement.subject} has no default")
    elif claim.value is not None:
        what, claimed = f"the value of {statement.name}", claim.value
        actual = statement.after.value or (parameter.default if parameter else None)
        if actual is None:
            return unverifiable(f"source does not show {what}")
    else:
        return VERIFIED
    match is_value(claimed, actual, statement.path, statement.pair):
        case True:
            return VERIFIED
        case False:
            is_quoted = claimed.startswith(("'", '"')) and is_value(
                claimed[1:-1], actual, statement.path, statement.pair
            )
            hint = ": as in Python, quotes make it a string" if is_quoted else ""
            return refuted(f"{what} is `{actual}`, not `{claimed}`{hint}")
    return unverifiable(f"{what} is `{actual}`, and source does not tell whether that is `{claimed}`")


def judge_difference(statement: Statement, before: Symbol) -> Ruling:
    """Whether the earlier API was otherwise, in the way that the claim says."""
    claim, after = statement.claim, statement.after
    if claim.change == "behavior-changed":
        return VERIFIED
    if before.is_opaque or (statement.is_about_parameters and before.parameters is None):
        return unverifiable(f"source does not show what {statement.name} was in {statement.pair.since}")
    if claim.parameter is not None:
        return _parameter_difference(statement, before, claim.parameter)
    match claim.change:
        case "deprecated":
            return _unless(before.is_deprecated, f"{statement.name} was already deprecated in {statement.pair.since}")
        case "kind-changed":
            is_same = (before.kind, before.is_read_only) == (after.kind, after.is_read_only)
            return _unless(is_same, f"the kind of {statement.name} did not change: it is {after.kind}")
        case "async-changed":
            state = "async" if after.is_async else "not async"
            return _unless(before.is_async == after.is_async, f"{statement.name} was {state} before, too")
        case "base-removed":
            return _unless(set(before.bases) <= set(after.bases), f"{statement.name} lost no base class")
        case "parameter-reordered":
            was, now = _positions(before), _positions(after)
            is_same = all(was[name] == now[name] for name in was.keys() & now.keys())
            return _unless(is_same, f"no parameter of {statement.name} changed its position")
        case "type-changed":
            return _type_difference(statement, before.annotation, after.annotation)
        case "value-changed":
            is_shown = before.value is not None and after.value is not None
            sameness = same_value(before.value or "", after.value or "") if is_shown else None
            return _differs(sameness, f"the value of {statement.name}")
    return unverifiable(f"the claim does not say which parameter of {statement.name} it is about")


def no_earlier_api(comparison: Comparison) -> Ruling:
    return unverifiable(
        f"{comparison.since or 'the code before the first release'} has no snapshot to hold the claim against"
    )


def _parameter_outcome(statement: Statement, name: str) -> Ruling:
    claim, after = statement.claim, statement.after
    if claim.change in ("parameter-removed", "parameter-renamed"):
        if after.parameter(name):
            return refuted(f"{statement.name} still has the parameter `{name}`")
        if claim.change == "parameter-removed":
            return VERIFIED
        name = claim.to or ""
    parameter = after.parameter(name)
    if parameter is None:
        return _lacking(after, f"{statement.name} has no parameter `{name}`")
    if claim.change == "parameter-required" and not parameter.is_required:
        return refuted(f"{statement.subject} is optional")
    if claim.change == "default-changed" and parameter.default is None:
        return refuted(f"{statement.subject} has no default")
    if claim.change == "deprecated" and not parameter.is_deprecated:
        return _unmarked(statement)
    return VERIFIED


def _parameter_difference(statement: Statement, before: Symbol, name: str) -> Ruling:
    claim, since = statement.claim, statement.pair.since
    was, now = before.parameter(name), statement.after.parameter(name)
    if claim.change == "parameter-added":
        return _unless(was is not None, f"{statement.name} already had the parameter `{name}` in {since}")
    if claim.change == "deprecated":
        return _unless(bool(was and was.is_deprecated), f"{statement.subject} was already deprecated in {since}")
    if was is None:
        return _lacking(before, f"{statement.name} had no parameter `{name}` in {since}")
    if claim.change == "parameter-renamed":
        had_both = before.parameter(claim.to or "") is not None
        return _unless(had_both, f"{statement.name} already had the parameter `{claim.to}` in {since}")
    if now is None:
        return VERIFIED
    match claim.change:
        case "parameter-required":
            return _unless(was.is_required, f"{statement.subject} was already required in {since}")
        case "parameter-kind-changed":
            return _unless(was.kind == now.kind, f"{statement.subject} was already {now.kind} in {since}")
        case "default-changed":
            sameness = was.default is not None and same_value(was.default, now.default or "")
            return _differs(sameness, f"the default of {statement.subject}")
    return _type_difference(statement, was.annotation, now.annotation)


def _type_difference(statement: Statement, was: str | None, now: str | None) -> Ruling:
    old, new = statement.pair.old, statement.pair.new
    sameness = same_type(was, now, old, new) if was and now and old and new else None
    return _differs(sameness, f"the type of {statement.subject}")


def _differs(sameness: bool | None, what: str) -> Ruling:
    if sameness is None:
        return unverifiable(f"source does not tell whether {what} changed")
    return _unless(sameness, f"{what} did not change")


def _lacking(symbol: Symbol, reason: str) -> Ruling:
    rest = next((p for p in symbol.parameters or () if p.kind == "variadic-keyword"), None)
    return unverifiable(f"{reason}, unless through `**{rest.name}`") if rest else refuted(reason)


def _unmarked(statement: Statement) -> Ruling:
    return unverifiable(f"nothing in the source marks {statement.subject} as deprecated")


def _unless(is_false: bool, reason: str) -> Ruling:
    return refuted(reason) if is_false else VERIFIED


def _may_be_callable(symbol: Symbol) -> bool:
    """An attribute may hold a callable, unless it is plainly a literal."""
    return symbol.kind == "attribute" and (symbol.value is None or symbol.value.endswith(")"))


def _positions(symbol: Symbol) -> dict[str, int]:
    return {p.name: position for position, p in enumerate(symbol.parameters or ()) if p.is_positional}

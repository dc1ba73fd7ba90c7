"""Compares what two callables take. A signature is shown as it is declared, and judged by what a call accepts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from signote._internal.api.change import Change
from signote._internal.api.diff.parameters import compare_parameters, has_star
from signote._internal.api.dunders import is_operator
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.python.parameters import IGNORED, Parameter
from signote._internal.python.paths import leaf, parent


def compare_signatures(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    def compare(olds: Sequence[Parameter], news: Sequence[Parameter]) -> list[Change]:
        olds, news = _as_passed(path, olds, news)
        return list(compare_parameters(path, olds, news, old, new, is_same_def=_is_same_def(path, old, new)))

    # While its arguments are still followed, a name that they no longer reach is gone.
    lost = [] if _implied(after) else _out_of_sight(before, after)
    olds, news = _judged(before, after, lost), _judged(after, before, _out_of_sight(after, before))
    news, renamed = _without_shims(olds, news)
    judged = [_refined(change, before, after) for change in compare(olds, news)]
    judged = [change for change in judged if not (change.is_harmless and keeps_overloads(before, after))]
    judged += [Change("parameter-added", path, name) for name in renamed]
    judged = [change for change in judged if not _is_now_declared(change, before, after)]
    yield from judged
    if names := ", ".join(f"`{p.name}`" for p in lost if not p.is_private):
        yield Change.hidden(path, f"source no longer shows whether it takes {names}")
    if before.accepts is not None or after.accepts is not None:
        decisive = (change for change in judged if change.change not in ("default-changed", "type-changed"))
        told = {name for change in decisive for name in (change.parameter, change.to)}
        for change in compare(before.parameters or (), after.parameters or ()):
            if change.parameter not in told and (respelled := _respelled(change, before, after)):
                yield respelled


def _is_now_declared(change: Change, before: Symbol, after: Symbol) -> bool:
    """Whether a keyword of `**kwargs` became a parameter. That is told as a new parameter."""
    is_widened = change.change == "parameter-kind-changed" and not change.breaking
    return (
        is_widened
        and before.parameter(change.parameter or "") in _implied(before)
        and after.parameter(change.parameter or "") not in _implied(after)
    )


def keeps_overloads(before: Symbol, after: Symbol) -> bool:
    """Whether it has a new overload beside one for each type that it returned."""
    results = before.results or [(before.annotation or "").replace(" ", "")]
    return before.results != after.results and set(results) <= set(after.results)


def compare_with_builtin(path: str, before: Symbol, after: Symbol, old: Api) -> Iterator[Change]:
    """What the first constructor of an exception or a dict asks for. An exception's message is no new demand."""
    inherited = [old.listed(base) for base in before.bases if base in old.symbols]
    if before.is_open or any(base.parameters is not None for base in inherited):
        return
    required = [parameter for parameter in after.accepted if parameter.is_required]
    is_exception = "builtins.BaseException" in before.bases
    is_message = is_exception and len(required) == 1 and required[0].is_positional
    if (is_exception or "builtins.dict" in before.bases) and not is_message:
        yield from (Change("parameter-added", path, p.name, breaking=True, detail="it is required") for p in required)


def _takes_unseen(symbol: Symbol, parameter: Parameter) -> bool:
    """Whether a symbol that does not name a parameter may hand it to something that takes it."""
    kinds = {p.kind for p in symbol.accepted if p.name != IGNORED}
    by_name = parameter.is_keyword and "variadic-keyword" in kinds and parameter.name not in symbol.refuses
    return by_name or (parameter.kind == "positional-only" and "variadic-positional" in kinds)


def _implied(symbol: Symbol) -> Sequence[Parameter]:
    return symbol.all_parameters[len(symbol.parameters or ()) :]


def _out_of_sight(one: Symbol, other: Symbol) -> list[Parameter]:
    """What one accepts without declaring it, and the other may or may not."""
    return [p for p in _implied(one) if other.parameter(p.name) is None and _takes_unseen(other, p)]


def _judged(symbol: Symbol, other: Symbol, unseen: list[Parameter]) -> list[Parameter]:
    """What it accepts. That more is known of a `**kwargs` which both declare, or less, is no change."""
    own, others = ({p.kind: p for p in one.parameters or () if p.is_variadic} for one in (symbol, other))
    still_open = {p.kind for p in other.accepted}
    kept = (p for p in symbol.accepted if p not in unseen and (p.kind not in others or p.kind in still_open))
    return [own.get(p.kind, p) for p in kept]


def _without_shims(olds: list[Parameter], news: list[Parameter]) -> tuple[list[Parameter], list[str]]:
    """Where an old keyword is mapped to a new parameter, that one under its old name. Also gives the new names."""
    was = {p.name for p in olds}
    named = {p.name for p in news} - was
    shims = {p.replacement: p for p in news if p.name in was and p.kind == "keyword-only" and p.replacement in named}
    kept = [
        structs.replace(p, name=shims[p.name].name, is_deprecated=shims[p.name].is_deprecated) if p.name in shims else p
        for p in news
        if p not in shims.values()
    ]
    return kept, sorted(filter(None, shims))


def _respelled(change: Change, before: Symbol, after: Symbol) -> Change | None:
    """A change to what it declares, where a call takes what it took."""
    ends = (before.parameter(change.parameter or ""), after.parameter(change.parameter or ""))
    is_variadic = any(p and p.is_variadic for p in ends)
    if change.change not in ("parameter-added", "parameter-removed"):
        return change if is_variadic and not change.breaking else None
    is_taken = change.change == "parameter-removed" and not is_variadic
    detail = "it is still taken, through `**kwargs`" if is_taken else None
    return replace(change, breaking=False, detail=detail, shift=None)


def _refined(change: Change, before: Symbol, after: Symbol) -> Change:
    parameter = before.parameter(change.parameter or "")
    if change.change == "parameter-removed" and parameter and _goes_to_new_star(parameter, before, after):
        return replace(change, breaking=False, detail="it is passed on through `*args`")
    if change.change == "parameter-added" and not change.breaking and _grows(before, after):
        return replace(change, breaking=True, detail="the tuple no longer unpacks into as many names")
    if change.change == "parameter-added" and not change.breaking and change.parameter in after.passed:
        return replace(change, breaking=True, detail="its class now passes it, so an override has to take it")
    return change


def _goes_to_new_star(parameter: Parameter, before: Symbol, after: Symbol) -> bool:
    has_new_star = has_star(after.accepted) and not has_star(before.accepted)
    position = [p.name for p in before.all_parameters].index(parameter.name)
    is_last = sum(p.is_positional for p in after.accepted) <= position
    return parameter.kind == "positional-only" and has_new_star and is_last


def _grows(before: Symbol, after: Symbol) -> bool:
    """Whether a named tuple has more fields than it had."""
    is_named_tuple = after.is_named_tuple and "builtins.tuple" in before.bases
    return is_named_tuple and len(after.parameters or ()) > len(before.parameters or ())


def _as_passed(path: str, *signatures: Sequence[Parameter]) -> list[Sequence[Parameter]]:
    """The parameters as a caller meets them. An operator's are passed by position, so `*args` takes them all."""
    if not is_operator(leaf(path)):
        return list(signatures)
    if any(map(has_star, signatures)):
        return [(), ()]
    return [[structs.replace(p, kind="positional-only") if p.is_positional else p for p in s] for s in signatures]


def _is_same_def(path: str, old: Api, new: Api) -> bool:
    """False where an override has come or gone, since two definitions need not order their parameters alike."""
    owner, name = parent(path), leaf(path)
    return len({name in api.own_members(api.resolve(owner) or "") for api in (old, new)}) == 1

"""Compares one symbol with its successor."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from signote._internal.api.change import Change, becomes
from signote._internal.api.diff.bases import lost_bases, unseen_bases
from signote._internal.api.diff.differences import symbols_differ
from signote._internal.api.diff.parameters import compare_parameters
from signote._internal.api.dunders import is_operator
from signote._internal.api.model import Api
from signote._internal.api.paths import leaf, parent
from signote._internal.api.subtypes import is_subtype
from signote._internal.api.symbol import Parameter, Symbol


def compare_symbols(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    """The differences that a caller can notice, and whether a part of it has gone out of sight."""
    if before == after:
        return
    if symbols_differ("deprecated", before, after, old, new):
        yield Change.of("deprecated", path)
    if reason := _why_hidden(path, before, after, old, new):
        yield Change.hidden(path, reason)
    if before.is_opaque or after.is_opaque:
        if before.kind == after.kind == "attribute":
            yield from _expression_changes(path, before, after, old, new)
        return
    if detail := _kind_change(before, after):
        yield Change.of("kind-changed", path, detail=detail)
        return
    if before.is_static and not after.is_static and after.kind == "function" and _is_member(path, new):
        yield Change.of("kind-changed", path, detail="it now needs an instance")
    elif after.is_abstract and not before.is_abstract:
        yield Change.of("kind-changed", path, detail="it is now abstract, so subclasses have to define it")
    if symbols_differ("async-changed", before, after, old, new):
        yield Change.of("async-changed", path, detail=_async_detail(before, after))
    if lost := lost_bases(before, after, old, new):
        yield Change.of("base-removed", path, detail=f"it no longer inherits from {_listed(lost)}")
    if None not in (before.parameters, after.parameters) and not (hides(before, after) or hides(after, before)):
        yield from _parameter_changes(path, before, after, old, new)
    yield from _expression_changes(path, before, after, old, new)


def _why_hidden(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> str | None:
    """Why the successor does not show what the symbol did. A value that is now computed still shows its name."""
    if before.instance_of and old.symbols[before.instance_of].kind != "class" and after.instance_of is None:
        is_told = after.kind in ("module", "class") or symbols_differ("type-changed", before, after, old, new)
        return None if is_told else "source no longer shows its class, and so its members"
    if before.is_opaque:
        return None
    if after.is_opaque:
        if after.is_missing:
            return "it now comes from a module that only a build makes"
        if is_operator(leaf(path)):  # Python decides what it is given.
            return None
        if after.file is None:
            return "it is now compiled, made at run time or another distribution's"
        return None if before.kind in ("attribute", "property") else "source no longer shows what it is"
    if _kind_change(before, after):
        return None
    says_nothing = before.parameters is None or (before.parameters and all(p.is_variadic for p in before.parameters))
    if after.parameters is None and not says_nothing:
        return "source no longer shows its parameters"
    if hides(after, before) and not is_operator(leaf(path)):
        return "it now takes `(*args, **kwargs)`"
    if bases := unseen_bases(before, after, old, new):
        return f"source does not show whether it still inherits from {_listed(bases)}"
    return None


def hides(one: Symbol, other: Symbol) -> bool:
    """Whether one takes a bare `(*args, **kwargs)`, which does not tell if it takes what the other spells out."""
    return one.takes_anything and not all(parameter.is_variadic for parameter in other.parameters or ())


def _listed(bases: list[str]) -> str:
    return ", ".join(f"`{base.removeprefix('builtins.')}`" for base in bases)


def _is_member(path: str, api: Api) -> bool:
    owner = api.get(parent(path))
    return owner is not None and owner.kind == "class"


def _as_passed(path: str, *symbols: Symbol) -> list[Sequence[Parameter]]:
    """The parameters as a caller meets them. An operator's are passed by position, so `*args` takes them all."""
    signatures: list[Sequence[Parameter]] = [symbol.parameters or () for symbol in symbols]
    if not is_operator(leaf(path)):
        return signatures
    if any(p.kind == "variadic-positional" for signature in signatures for p in signature):
        return [(), ()]
    return [[structs.replace(p, kind="positional-only") if p.is_positional else p for p in s] for s in signatures]


def _parameter_changes(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    olds, news = _as_passed(path, before, after)
    for change in compare_parameters(path, olds, news, old, new, is_same_def=_is_same_def(path, old, new)):
        if change.change == "parameter-removed" and (whither := _passes_on(path, change, before, after, new)):
            change = replace(change, breaking=False, detail=f"it is passed on {whither}")
        elif change.change == "parameter-added" and not change.breaking and _grows(before, after):
            change = replace(change, breaking=True, detail="the tuple no longer unpacks into as many names")
        yield change


def _async_detail(before: Symbol, after: Symbol) -> str:
    if before.is_async != after.is_async:
        return "it is now async" if after.is_async else "it is no longer async"
    return "it is now an asynchronous generator" if after.is_async_generator else "it is now a coroutine"


def _is_same_def(path: str, old: Api, new: Api) -> bool:
    """False where an override has come or gone, since two definitions need not order their parameters alike."""
    owner, name = parent(path), leaf(path)
    return len({name in api.own_members(api.resolve(owner) or "") for api in (old, new)}) == 1


def _grows(before: Symbol, after: Symbol) -> bool:
    """Whether a named tuple has more fields than it had."""
    is_named_tuple = after.is_named_tuple and "builtins.tuple" in before.bases
    return is_named_tuple and len(after.parameters or ()) > len(before.parameters or ())


def _passes_on(path: str, removal: Change, before: Symbol, after: Symbol, new: Api) -> str | None:
    """Where a parameter goes, if `*args` and `**kwargs` still take it in each way that it could be passed."""
    parameter = before.parameter(removal.parameter or "")
    kinds = {p.kind for p in after.parameters or ()}
    if parameter is None or parameter.is_variadic or (parameter.is_positional and "variadic-positional" not in kinds):
        return None
    owner, tail = (after, "") if after.kind == "class" else (new.get(parent(path)), f".{leaf(path)}")
    overridden = (new.get(base + tail) for base in (owner.bases if owner else ()))
    if "variadic-keyword" in kinds and any(symbol and symbol.parameter(parameter.name) for symbol in overridden):
        return "to the base class"
    if parameter.name in after.passes_on:
        return "through `**kwargs`"
    is_new_star = not any(p.kind == "variadic-positional" for p in before.parameters or ())
    is_last = sum(p.is_positional for p in after.parameters or ()) <= (before.parameters or ()).index(parameter)
    takes_it = parameter.kind == "positional-only" and is_new_star and is_last
    return "through `*args`" if takes_it else None


def _type_change(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Change:
    if before.type_parameters and after.type_parameters:
        was, now = (", ".join(symbol.type_parameters).replace("=", "=...") for symbol in (before, after))
        fits = _takes_as_many(before, after)
        return Change("type-changed", path, breaking=not fits, detail=becomes(f"[{was}]", f"[{now}]"), is_harmless=fits)
    is_only_read = after.kind == "function" or before.is_read_only
    is_harmless = is_only_read and is_subtype(after.annotation, before.annotation, new, old)
    return Change("type-changed", path, detail=becomes(before.annotation, after.annotation), is_harmless=is_harmless)


def _takes_as_many(before: Symbol, after: Symbol) -> bool:
    """Whether a generic class takes each number of type arguments that it took."""
    (least, most), (now_least, now_most) = (
        (
            sum(v.isidentifier() for v in s.type_parameters),
            math.inf if "*" in "".join(s.type_parameters) else len(s.type_parameters),
        )
        for s in (before, after)
    )
    return now_least <= least and most <= now_most


def _expression_changes(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    if symbols_differ("type-changed", before, after, old, new):
        yield _type_change(path, before, after, old, new)
    if symbols_differ("value-changed", before, after, old, new):
        yield Change.of("value-changed", path, detail=becomes(before.value, after.value))


def _kind_change(before: Symbol, after: Symbol) -> str | None:
    if {before.kind, after.kind} <= {"attribute", "property"}:
        return "it can no longer be set" if after.is_read_only and not before.is_read_only else None
    is_now_callable = after.kind == "function" and after.instance_of is not None and before.kind == "attribute"
    if before.kind == after.kind or is_now_callable or (before.kind, after.kind) == ("function", "class"):
        return None
    return f"the {before.kind} is now {'an' if after.kind == 'attribute' else 'a'} {after.kind}"

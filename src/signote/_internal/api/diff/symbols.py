"""Compares one symbol with its successor."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from signote._internal.api.change import Change, becomes
from signote._internal.api.diff.differences import symbols_differ
from signote._internal.api.diff.parameters import compare_parameters
from signote._internal.api.dunders import is_operator
from signote._internal.api.model import Api
from signote._internal.api.paths import is_excluded, is_within, leaf, parent
from signote._internal.api.symbol import Parameter, Symbol

# `isinstance` accepts any class that has their methods, and a lost method is a change of its own.
_STRUCTURAL = re.compile(
    r"collections\.abc\.((Async)?(Iterable|Iterator)|Awaitable|Callable|Collection|Container|Hashable|Reversible|Sized)"
    r"|contextlib\.Abstract\w+|os\.PathLike"
)


def compare_symbols(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    """The differences that a caller can notice."""
    if before == after:
        return
    if symbols_differ("deprecated", before, after, old, new):
        yield Change.of("deprecated", path)
    if before.is_opaque or after.is_opaque:
        if before.kind == after.kind == "attribute":
            yield from _expression_changes(path, before, after, old, new)
        return
    if detail := _kind_change(before, after):
        yield Change.of("kind-changed", path, detail=detail)
        return
    if before.is_static and not after.is_static and after.kind == "function" and _is_member(path, new):
        yield Change.of("kind-changed", path, detail="it now needs an instance")
    if symbols_differ("async-changed", before, after, old, new):
        yield Change.of("async-changed", path, detail="it is now async" if after.is_async else "it is no longer async")
    if lost := lost_bases(before, after, old, new):
        names = ", ".join(f"`{base.removeprefix('builtins.')}`" for base in lost)
        yield Change.of("base-removed", path, detail=f"it no longer inherits from {names}")
    if before.parameters is not None and after.parameters is not None:
        olds, news = _as_passed(path, before, after)
        for change in compare_parameters(path, olds, news, old, new):
            if change.change == "parameter-removed" and _passes_on(path, change, before, after, new):
                change = replace(change, breaking=False, detail="it is passed on to the base class")
            yield change
    yield from _expression_changes(path, before, after, old, new)


def lost_bases(before: Symbol, after: Symbol, old: Api, new: Api) -> list[str]:
    if new.foreign_bases(after) - old.foreign_bases(before):  # the newcomer may inherit from any of them
        return [base for base in before.bases if is_within(base, old.package) and _is_lost(base, after, new)]
    return [base for base in before.bases if _is_lost(base, after, new)]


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


def _passes_on(path: str, removal: Change, before: Symbol, after: Symbol, new: Api) -> bool:
    """Whether an override takes the parameter among its `*args` and `**kwargs`, for a base that still has it."""
    parameter = before.parameter(removal.parameter or "")
    kinds = {p.kind for p in after.parameters or ()}
    if parameter is None or "variadic-keyword" not in kinds:
        return False
    if parameter.is_positional and "variadic-positional" not in kinds:
        return False
    owner, tail = (after, "") if after.kind == "class" else (new.get(parent(path)), f".{leaf(path)}")
    overridden = (new.get(base + tail) for base in (owner.bases if owner else ()))
    return any(symbol and symbol.parameter(parameter.name) for symbol in overridden)


def _expression_changes(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    if symbols_differ("type-changed", before, after, old, new):
        yield Change.of("type-changed", path, detail=becomes(before.annotation, after.annotation))
    if symbols_differ("value-changed", before, after, old, new):
        yield Change.of("value-changed", path, detail=becomes(before.value, after.value))


def _kind_change(before: Symbol, after: Symbol) -> str | None:
    if {before.kind, after.kind} <= {"attribute", "property"}:
        return "it can no longer be set" if after.is_read_only and not before.is_read_only else None
    if before.kind == after.kind or (before.kind, after.kind) == ("function", "class"):  # every call still works
        return None
    return f"the {before.kind} is now {'an' if after.kind == 'attribute' else 'a'} {after.kind}"


def _is_lost(base: str, after: Symbol, new: Api) -> bool:
    # Names are compared because a base may have moved, or be imported by another of its paths.
    if any(leaf(kept) == leaf(base) for kept in after.bases):
        return False
    if not is_within(base, new.package):
        return not _STRUCTURAL.fullmatch(base)
    # A base that left the API is reported as removed, and nobody can test for it any more.
    successor = new.resolve(base)
    is_itself = successor is not None and new.listed(successor) is after
    return successor not in (None, *after.bases) and not is_itself and not is_excluded(base, new.reading.exclude)

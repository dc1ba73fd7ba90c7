"""Compares one symbol with its successor."""

import math
from collections.abc import Iterator
from dataclasses import replace

from signote._internal.api.change import Change, becomes
from signote._internal.api.diff.bases import lost_bases, unseen_bases
from signote._internal.api.diff.differences import symbols_differ
from signote._internal.api.diff.promises import compare_promises
from signote._internal.api.diff.signatures import compare_signatures, compare_with_builtin, keeps_overloads
from signote._internal.api.dunders import is_operator
from signote._internal.api.meaning import TYPE_ALIAS
from signote._internal.api.model import Api
from signote._internal.api.subtypes import is_subtype, no_longer_gives, no_longer_takes
from signote._internal.api.symbol import VERSION, Symbol
from signote._internal.api.targets import targets_for, where
from signote._internal.python.paths import leaf, parent


def compare_symbols(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    """The differences that a caller can notice, and whether a part of it has gone out of sight."""
    if before == after:
        return
    if before.variants or after.variants:
        yield from compare_on_targets(path, before, after, old, new)
    else:
        yield from _compare(path, before, after, old, new)


def compare_on_targets(path: str, before: Symbol, after: Symbol | None, old: Api, new: Api) -> Iterator[Change]:
    """Each change once, with the platforms and Pythons that it holds for. One that is no longer supported has none."""
    supported = targets_for(new.listed(new.package).requires_python)
    targets = [target for target in targets_for(old.listed(old.package).requires_python) if target in supported]
    found: dict[tuple[object, ...], tuple[Change, list[str]]] = {}
    for target in targets:
        if (was := before.on(target)) is None:
            continue
        now = after and after.on(target)
        for change in _compare(path, was, now, old, new) if now else [Change.of("removed", path)]:
            # What breaks nothing is told as the symbol is shown.
            if change.breaking or (was is before and now is after):
                key = (change.change, change.parameter, change.to, change.breaking)
                found.setdefault(key, (change, []))[1].append(target)
    for change, some in found.values():
        said = where(some, targets) if change.breaking else None
        yield replace(change, detail="; ".join(filter(None, (change.detail, said))) or None)


def _compare(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    yield from compare_promises(path, before, after)
    if detail := _why_unusable(before, after):
        yield Change.of("removed", path, detail=detail)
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
    if details := list(_restrictions(path, before, after, new)):
        yield Change.of("kind-changed", path, detail="; ".join(details))
    if symbols_differ("async-changed", before, after, old, new):
        yield Change.of("async-changed", path, detail=_async_detail(before, after))
    if lost := lost_bases(before, after, old, new):
        yield Change.of("base-removed", path, detail=f"it no longer inherits from {_listed(lost)}")
    if None not in (before.parameters, after.parameters) and not (hides(before, after) or hides(after, before)):
        yield from compare_signatures(path, before, after, old, new)
    elif before.kind == "class" and before.parameters is None:
        yield from compare_with_builtin(path, before, after, old)
    yield from _expression_changes(path, before, after, old, new)


def _why_unusable(before: Symbol, after: Symbol) -> str | None:
    """Why a name that is still there is as good as gone."""
    was_meant_to_raise = before.only_raises is not False or before.annotation == "Never" or before.is_abstract
    if after.only_raises and after.kind != "class" and not (was_meant_to_raise or before.is_opaque):
        return "it now only raises an error"
    had_value = before.kind != "attribute" or not before.is_open or (before.is_opaque and not after.is_opaque)
    return "only its annotation is left" if after.is_unbound and had_value and not before.is_unbound else None


def _restrictions(path: str, before: Symbol, after: Symbol, new: Api) -> Iterator[str]:
    """What callers and subclasses can no longer do with it, although it is still a function, a class or a module."""
    if before.is_static and not after.is_static and after.kind == "function" and _is_member(path, new):
        yield "it now needs an instance"
    if after.is_abstract and not before.is_abstract:
        yield "it is now abstract, so subclasses have to define it"
    if before.gives == "manager" and after.gives in ("collection", "generator"):
        yield "it is no longer a context manager"
    elif before.gives and after.gives not in (None, "collection", before.gives):
        yield f"it is now a {'generator' if after.gives == 'generator' else 'context manager'}"
    if before.is_imported and after.is_imported is False and _offers_something(path, new):
        yield f"`import {parent(path)}` no longer binds it"
    if before.kind == "class":
        if after.is_final and before.is_final is False:
            yield "it is now final"
        if after.is_slotted and before.is_slotted is False:
            yield "it now has `__slots__`, so its instances take no other attributes"
    if after.only_raises and after.kind == "class" and not before.only_raises:
        yield "its constructor now only raises an error"


def _why_hidden(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> str | None:
    """Why the successor does not show what the symbol did. A value that is now computed still shows its name."""
    if after.is_conditional and not before.is_conditional and leaf(path) != VERSION:
        return "it is now defined only under a test that source cannot settle"
    if before.instance_of and old.symbols[before.instance_of].kind != "class" and after.instance_of is None:
        is_told = (
            not old.members(before.instance_of)
            or after.kind in ("module", "class")
            or symbols_differ("type-changed", before, after, old, new)
        )
        return None if is_told else "source no longer shows its class, and so its members"
    if before.is_opaque:
        is_namespace = before.kind == after.kind == "module" and after.file is None and not after.is_opaque
        return "its compiled code is gone, and only a folder of its name is left" if is_namespace else None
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


def _offers_something(module: str, api: Api) -> bool:
    return any(api.listed(path).kind != "module" for path in api.public_members(api.resolve(module) or "").values())


def _is_member(path: str, api: Api) -> bool:
    owner = api.get(parent(path))
    return owner is not None and owner.kind == "class"


def _async_detail(before: Symbol, after: Symbol) -> str:
    if before.is_async != after.is_async:
        return "it is now async" if after.is_async else "it is no longer async"
    return "it is now an asynchronous generator" if after.is_async_generator else "it is now a coroutine"


def _type_change(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Change:
    if before.type_parameters and after.type_parameters:
        was, now = (", ".join(symbol.type_parameters).replace("=", "=...") for symbol in (before, after))
        fits = _takes_as_many(before, after)
        return Change("type-changed", path, breaking=not fits, detail=becomes(f"[{was}]", f"[{now}]"), is_harmless=fits)
    is_only_read = after.kind == "function" or before.is_read_only
    is_harmless = is_only_read and is_subtype(after.annotation, before.annotation, new, old)
    breaks = no_longer_gives(before.annotation, after.annotation, old, new)
    detail = becomes(before.annotation, after.annotation)
    return Change("type-changed", path, breaking=breaks, detail=detail, is_harmless=is_harmless)


def _takes_as_many(before: Symbol, after: Symbol) -> bool:
    """Whether a generic class takes each number of type arguments that it took."""
    (least, most), (now_least, now_most) = _counts(before.type_parameters), _counts(after.type_parameters)
    return now_least <= least and most <= now_most


def _counts(variables: tuple[str, ...]) -> tuple[int, float]:
    """How few and how many type arguments they take. A `ParamSpec` takes any number if it stands alone."""
    names = [variable.removeprefix("**") for variable in variables] if variables[1:] else variables
    return sum(map(str.isidentifier, names)), math.inf if "*" in "".join(names) else len(names)


def _expression_changes(path: str, before: Symbol, after: Symbol, old: Api, new: Api) -> Iterator[Change]:
    if symbols_differ("type-changed", before, after, old, new) and not keeps_overloads(before, after):
        yield _type_change(path, before, after, old, new)
    if symbols_differ("value-changed", before, after, old, new):
        owner = new.get(parent(path))
        is_member = owner is not None and "enum.Enum" in owner.bases
        is_narrowed = after.annotation == TYPE_ALIAS and (after.value or "").startswith("Literal[")
        breaks = is_member or (is_narrowed and no_longer_takes(before.value, after.value, old, new))
        yield Change("value-changed", path, breaking=breaks, detail=becomes(before.value, after.value))


def _kind_change(before: Symbol, after: Symbol) -> str | None:
    if {before.kind, after.kind} <= {"attribute", "property"}:
        return "it can no longer be set" if after.is_read_only and not before.is_read_only else None
    is_now_callable = after.kind == "function" and after.instance_of is not None and before.kind == "attribute"
    if before.kind == after.kind or is_now_callable or (before.kind, after.kind) == ("function", "class"):
        return None
    return f"the {before.kind} is now {'an' if after.kind == 'attribute' else 'a'} {after.kind}"

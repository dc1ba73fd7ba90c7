"""Compares two parameter lists."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from signote._internal.api.change import Change, becomes
from signote._internal.api.diff.differences import parameters_differ
from signote._internal.api.meaning import are_aliases
from signote._internal.api.model import Api
from signote._internal.api.signature import starred_name
from signote._internal.api.symbol import Parameter

Parameters = Sequence[Parameter]
Matches = dict[int, int]
"""For each old parameter that is still there, its old and its new index."""


def compare_parameters(path: str, olds: Parameters, news: Parameters, old: Api, new: Api) -> Iterator[Change]:
    if olds == news or _hides(olds, news) or _hides(news, olds):
        return
    matches = _match(olds, news, old, new)
    for index, before in enumerate(olds):
        if index in matches:
            yield from _compare(path, before, news[matches[index]], old, new)
        else:
            yield Change.of("parameter-removed", path, before.name)
    placed = {i: j for i, j in matches.items() if _has_position(olds[i]) and _has_position(news[j])}
    for index, added in enumerate(news):
        if index not in matches.values():
            shifts = [(i, j) for i, j in placed.items() if j > index and j > i and added.is_positional]
            detail = "it is required" if added.is_required else None
            if shifts:
                detail = _shift_detail(shifts, news)
            yield Change("parameter-added", path, added.name, breaking=detail is not None, detail=detail)
    if shifts := _reordering(olds, news, matches, placed):
        yield Change.of("parameter-reordered", path, detail=_shift_detail(shifts, news))


def _hides(one: Parameters, other: Parameters) -> bool:
    """Whether one is a bare `(*args, **kwargs)`, which does not tell if it takes what the other spells out."""
    return len(one) == 2 and all(p.is_variadic for p in one) and not all(p.is_variadic for p in other)


def _match(olds: Parameters, news: Parameters, old: Api, new: Api) -> Matches:
    indexes = {_identity(parameter): index for index, parameter in enumerate(news)}
    matches = {i: indexes[_identity(parameter)] for i, parameter in enumerate(olds) if _identity(parameter) in indexes}
    for i, before in enumerate(olds):
        if i in matches:
            continue
        after_neighbour = matches.get(i - 1, -1) + 1 if i == 0 or i - 1 in matches else i
        for j in (i, after_neighbour):
            if j < len(news) and j not in matches.values() and _is_renamed(before, news[j], old, new):
                matches[i] = j
                break
    return dict(sorted(matches.items()))


def _identity(parameter: Parameter) -> str:
    return parameter.kind if parameter.is_variadic else parameter.name


def _is_renamed(before: Parameter, after: Parameter, old: Api, new: Api) -> bool:
    """Whether two parameters in the same place look like one."""
    if before.is_variadic or after.is_variadic or before.is_positional != after.is_positional:
        return False
    if before.kind == "positional-only":
        return True
    if before.is_required != after.is_required or _default_differs(before, after, old, new):
        return False
    return before.is_required or not _type_differs(before, after, old, new)


def _compare(path: str, before: Parameter, after: Parameter, old: Api, new: Api) -> Iterator[Change]:
    name = before.name
    if name != after.name and before.is_keyword and after.is_keyword:
        yield Change.of("parameter-renamed", path, name, after.name)
    if parameters_differ("parameter-kind-changed", before, after, old, new):
        is_lost = (before.is_positional and not after.is_positional) or (before.is_keyword and not after.is_keyword)
        yield Change("parameter-kind-changed", path, name, breaking=is_lost, detail=f"it is now {after.kind}")
    if parameters_differ("parameter-required", before, after, old, new):
        yield Change.of("parameter-required", path, name)
    if _default_differs(before, after, old, new):
        detail = becomes(before.default, after.default) if before.default else f"it now defaults to `{after.default}`"
        yield Change.of("default-changed", path, name, detail=detail)
    if _type_differs(before, after, old, new):
        yield Change.of("type-changed", path, name, detail=becomes(before.annotation, after.annotation))
    if parameters_differ("deprecated", before, after, old, new):
        yield Change.of("deprecated", path, name)


def _default_differs(before: Parameter, after: Parameter, old: Api, new: Api) -> bool:
    """Whether a caller gets another default, and not the same one under a new name."""
    differs = parameters_differ("default-changed", before, after, old, new)
    return bool(differs) and not are_aliases(before.default or "", after.default or "", new)


def _type_differs(before: Parameter, after: Parameter, old: Api, new: Api) -> bool:
    """Whether it takes another type. `x: int = None` is only the old way to write `x: int | None = None`."""
    if before.annotation and after.annotation and before.default == after.default == "None":
        before, after = (replace(p, annotation=f"{p.annotation} | None") for p in (before, after))
    return bool(parameters_differ("type-changed", before, after, old, new))


def _has_position(parameter: Parameter) -> bool:
    return parameter.is_positional or parameter.kind == "variadic-positional"


def _reordering(olds: Parameters, news: Parameters, matches: Matches, placed: Matches) -> list[tuple[int, int]]:
    """The shifts, unless an added, a removed or a now keyword-only parameter explains them."""
    moved = [(i, j) for i, j in placed.items() if i != j]
    if list(placed.values()) != sorted(placed.values()):
        return moved
    newly_positional = [j for i, j in matches.items() if news[j].is_positional and not olds[i].is_positional]
    return [(i, j) for i, j in moved if any(index < j for index in newly_positional)]


def _shift_detail(shifts: list[tuple[int, int]], news: Parameters) -> str:
    (i, j), others = shifts[0], len(shifts) - 1
    rest = {0: "", 1: ", and 1 more moves too"}.get(others, f", and {others} more move too")
    return f"`{starred_name(news[j])}` moves from position {i + 1} to {j + 1}{rest}"

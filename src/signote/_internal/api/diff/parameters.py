"""Compares two parameter lists."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from signote._internal.api.change import Change, Shift, becomes
from signote._internal.api.diff.differences import parameters_differ
from signote._internal.api.meaning import are_aliases
from signote._internal.api.model import Api
from signote._internal.api.signature import starred_name
from signote._internal.api.subtypes import is_subtype, no_longer_takes
from signote._internal.python.parameters import Parameter
from signote._internal.suggestions import similar

Parameters = Sequence[Parameter]
Matches = dict[int, int]
"""For each old parameter that is still there, its old and its new index."""

_COMMON_DEFAULTS = ("None", "True", "False", "...", "''", "()", "[]", "{}")
_FILLERS = {"allow", "enable", "is", "no", "to", "use", "with"}


def compare_parameters(
    path: str, olds: Parameters, news: Parameters, old: Api, new: Api, *, is_same_def: bool = True
) -> Iterator[Change]:
    """`is_same_def` is false if one overrides the other. Then no optional parameter passes for renamed."""
    if olds == news:
        return
    matches = _match(olds, news, old, new, is_same_def)
    # Only the position of a parameter that callers may pass by position matters.
    placed = {
        i: j
        for i, j in matches.items()
        if _has_position(olds[i]) and _has_position(news[j])
        if not olds[i].is_private and olds[i].name not in new.reading.keyword_parameters
    }
    has_new_star = has_star(news) and not has_star(olds)
    for index, before in enumerate(olds):
        if index not in matches:
            if not before.is_private or any(i > index and i != j for i, j in placed.items() if before.is_positional):
                yield Change.of("parameter-removed", path, before.name)
        elif not (before.is_private and news[matches[index]].is_private):
            yield from _compare(path, before, news[matches[index]], old, new, has_new_star)
    for index, added in enumerate(news):
        if index not in matches.values():
            shifts = [(i, j) for i, j in placed.items() if j > index and j > i and added.is_positional]
            shift = _first_shift(shifts, news)
            detail = shift.describe() if shift else "it is required" if added.is_required else None
            if detail or not added.is_private:
                yield Change("parameter-added", path, added.name, breaking=bool(detail), detail=detail, shift=shift)
    if shift := _first_shift(_reordering(olds, news, matches, placed), news):
        yield Change("parameter-reordered", path, breaking=True, detail=shift.describe(), shift=shift)


def has_star(parameters: Parameters) -> bool:
    return any(parameter.kind == "variadic-positional" for parameter in parameters)


def _match(olds: Parameters, news: Parameters, old: Api, new: Api, is_same_def: bool) -> Matches:
    indexes = {_identity(parameter): index for index, parameter in enumerate(news)}
    matches = {i: indexes[_identity(parameter)] for i, parameter in enumerate(olds) if _identity(parameter) in indexes}
    for i, before in enumerate(olds):
        if i in matches:
            continue
        after_neighbour = matches.get(i - 1, -1) + 1 if i == 0 or i - 1 in matches else i
        for j in (i, after_neighbour):
            is_free = j < len(news) and j not in matches.values()
            is_possible = is_free and _may_be_one(before, news[j], old, new)
            if is_possible and _has_evidence(before, news[j], is_same_def):
                matches[i] = j
                break
    return dict(sorted(matches.items()))


def _has_evidence(before: Parameter, after: Parameter, is_same_def: bool) -> bool:
    """Whether more than their place speaks for a rename. Two switches in one place are as often unrelated."""
    if before.kind == "positional-only" or (before.is_private and after.is_private) or before.replacement == after.name:
        return True
    if before.is_private or after.is_private:
        return False
    keeps_its_default = before.default == after.default and before.default not in _COMMON_DEFAULTS
    return before.is_required or (is_same_def and (keeps_its_default or _are_alike(before.name, after.name)))


def _are_alike(a: str, b: str) -> bool:
    """One name holds the other, or they differ only a little: `dumper` and `dumps`, `min_items` and `min_length`."""
    words, others = (name.lower().strip("_").split("_") for name in (a, b))
    shared = set(words) & set(others) - _FILLERS
    return 2 * len(shared) >= max(len(words), len(others)) or bool(similar(a, [b], cutoff=0.7))


def _identity(parameter: Parameter) -> str:
    return parameter.kind if parameter.is_variadic else parameter.name


def _may_be_one(before: Parameter, after: Parameter, old: Api, new: Api) -> bool:
    """Whether nothing speaks against two parameters in the same place being one."""
    if before.is_variadic or after.is_variadic or before.is_positional != after.is_positional:
        return False
    if before.kind == "positional-only":
        return True
    if before.is_required != after.is_required or _default_differs(before, after, old, new):
        return False
    return before.is_required or not _type_differs(before, after, old, new)


def _compare(
    path: str, before: Parameter, after: Parameter, old: Api, new: Api, has_new_star: bool
) -> Iterator[Change]:
    name = before.name
    if name != after.name and before.is_keyword and after.is_keyword:
        yield Change.of("parameter-renamed", path, name, after.name)
    if parameters_differ("parameter-kind-changed", before, after, old, new):
        has_way_round = (has_new_star and not after.is_required) or name in new.reading.keyword_parameters
        loses_position = before.is_positional and not after.is_positional and not has_way_round
        is_lost = loses_position or (before.is_keyword and not after.is_keyword)
        yield Change("parameter-kind-changed", path, name, breaking=is_lost, detail=f"it is now {after.kind}")
    if parameters_differ("parameter-required", before, after, old, new):
        yield Change.of("parameter-required", path, name)
    if _default_differs(before, after, old, new):
        detail = becomes(before.default, after.default) if before.default else f"it now defaults to `{after.default}`"
        yield Change.of("default-changed", path, name, detail=detail)
    if _type_differs(before, after, old, new):
        is_wider = is_subtype(before.annotation, after.annotation, old, new)
        # `*keys: list` is a common slip for the type of each key.
        is_slip = before.is_variadic and (before.annotation or "").partition("[")[0] in ("dict", "list", "tuple")
        breaks = not is_slip and no_longer_takes(before.annotation, after.annotation, old, new)
        detail = becomes(before.annotation, after.annotation)
        yield Change("type-changed", path, name, breaking=breaks, detail=detail, is_harmless=is_wider)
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


def _first_shift(shifts: list[tuple[int, int]], news: Parameters) -> Shift | None:
    return next((Shift(starred_name(news[j]), i + 1, j + 1, len(shifts) - 1) for i, j in shifts), None)

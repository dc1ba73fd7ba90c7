"""The changes between two APIs, as their callers would meet them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import Struct

from signote._internal.api.change import Change
from signote._internal.api.comparability import left_out
from signote._internal.api.diff.differences import parameters_differ, symbols_differ
from signote._internal.api.diff.echoes import without_field_echoes, without_inherited_echoes, without_new_overrides
from signote._internal.api.diff.moves import find_moves
from signote._internal.api.diff.other_paths import with_other_path
from signote._internal.api.diff.pairing import Pair, Pairing
from signote._internal.api.diff.symbols import compare_on_targets, compare_symbols, hides
from signote._internal.api.model import Api
from signote._internal.api.symbol import VERSION, Symbol
from signote._internal.python.paths import is_excluded, leaf


class Diff(Struct, frozen=True):
    """Each part is sorted by symbol."""

    changes: tuple[Change, ...] = ()
    hidden: tuple[Change, ...] = ()
    """What the old API showed, and the new one may still have without showing it."""
    revealed: tuple[str, ...] = ()
    """The paths that the new API shows, and the old one may have had without showing them."""


def diff(old: Api, new: Api, exclude: tuple[str, ...] = ()) -> Diff:
    """Each change once, between two APIs that were read alike. A moved symbol is compared with its new self."""
    exclude = left_out((old, new), exclude)
    pairing = Pairing(old, new, exclude)
    is_renamed = old.package not in new.packages and new.package not in old.packages
    roots = [(old.package, new.package)] if is_renamed else []
    roots += [(name, name) for name in dict.fromkeys((*old.packages[is_renamed:], *new.packages[is_renamed:]))]
    pairs = [pair for root in roots if not is_excluded(root[0], exclude) for pair in pairing.walk(*root)]
    found = find_moves(list(_compare(pairs, old, new, exclude)), old, new)
    moves = [(c.symbol, c.moved_to) for c in found if c.moved_to]
    found += _compare((pair for move in moves for pair in pairing.walk(*move)), old, new, exclude)
    if is_renamed:
        renamed = Change.of("moved", old.package, to=new.package)
        found.append(replace(renamed, before=old.get(old.package), after=new.get(new.package)))
    found = without_inherited_echoes(without_field_echoes(found), old, new)
    found = [with_other_path(change, old, new, exclude) for change in without_new_overrides(found, new)]
    found.sort(key=lambda change: change.symbol)
    return Diff(
        changes=tuple(change for change in found if not change.is_hidden),
        hidden=tuple(change for change in found if change.is_hidden),
        revealed=tuple(sorted(pair.path for pair in pairs if _is_revealed(pair, old, new))),
    )


def find_change(claimed: Change, old: Api, new: Api) -> Change | None:
    """The same change between the claim's two symbols, even if `diff` reports it elsewhere, as on a base class."""
    if claimed.before is None or claimed.after is None:
        return None
    changes = compare_symbols(claimed.symbol, claimed.before, claimed.after, old, new)
    return next((change for change in changes if change.halves == claimed.halves), None)


def has_happened(claimed: Change, old: Api, new: Api) -> bool | None:
    """Whether the claim's two symbols differ as it says, noticeably or not. None if source does not tell."""
    before, after = claimed.before, claimed.after
    if before is None or after is None:
        return None
    if find_change(claimed, old, new):
        return True
    if claimed.parameter is None:
        return symbols_differ(claimed.change, before, after, old, new)
    was, now = before.parameter(claimed.parameter), after.parameter(claimed.parameter)
    if claimed.renamed_to:
        return now is None and before.parameter(claimed.renamed_to) is None
    if claimed.kind.category == "added":
        return was is None and now is not None
    if claimed.kind.category == "removed":
        return was is not None and now is None
    return parameters_differ(claimed.change, was, now, old, new) if was and now else None


def _compare(pairs: Iterable[Pair], old: Api, new: Api, exclude: tuple[str, ...]) -> Iterator[Change]:
    for pair in pairs:
        if found := _changes(pair, old, new):
            before, after = _ends(pair, old, new)
            aliases = pair.aliases(old, new, exclude)
            for change in found:
                yield replace(
                    change, aliases=aliases, before=before, after=None if change.change == "removed" else after
                )


def _changes(pair: Pair, old: Api, new: Api) -> list[Change]:
    (before, after), path, unseen = _ends(pair, old, new), pair.path, pair.fate.unseen
    if before is None:
        if after and after.is_abstract and not unseen:
            return [Change("added", path, breaking=True, detail="it is abstract, so subclasses have to define it")]
        return [] if unseen or leaf(path) == VERSION else [Change.of("added", path)]
    if after is None and before.variants and not unseen:
        return list(compare_on_targets(path, before, None, old, new))
    if after is None:
        return [Change.hidden(path, unseen) if unseen else Change.of("removed", path)]
    found = list(compare_symbols(path, before, after, old, new))
    if pair.fate.old in old.symbols and pair.fate.new in new.symbols:
        return found
    # Between a standard-library method and its override, only a real break is news: hardly anyone names the parameter
    # in `items.append(item=1)`.
    is_own = pair.fate.old in old.symbols
    return [c for c in found if (c.is_hidden and is_own) or (c.breaking and c.change != "parameter-kind-changed")]


def _is_revealed(pair: Pair, old: Api, new: Api) -> bool:
    before, after = _ends(pair, old, new)
    if before is None or after is None:
        return after is not None and pair.fate.unseen is not None
    has_parameters_now = before.parameters is None and after.parameters is not None
    has_members_now = new.shows_members(pair.fate.new or "") and not old.shows_members(pair.fate.old or "")
    return (before.is_opaque and not after.is_opaque) or has_parameters_now or has_members_now or hides(before, after)


def _ends(pair: Pair, old: Api, new: Api) -> tuple[Symbol | None, Symbol | None]:
    before, after, _ = pair.fate
    return old.listed(before) if before else None, new.listed(after) if after else None

"""The changes between two APIs, as their callers would meet them."""

from collections.abc import Iterator
from dataclasses import replace

from signote._internal.api.change import Change
from signote._internal.api.comparability import comparable_kinds, left_out
from signote._internal.api.diff.differences import parameters_differ, symbols_differ
from signote._internal.api.diff.echoes import without_field_echoes, without_inherited_echoes
from signote._internal.api.diff.moves import find_moves
from signote._internal.api.diff.pairing import Pair, pair_up
from signote._internal.api.diff.symbols import compare_symbols
from signote._internal.api.model import Api


def diff(old: Api, new: Api, exclude: tuple[str, ...] = ()) -> tuple[Change, ...]:
    """Each change once, sorted by symbol. What the two cannot be compared on is left out."""
    exclude, kinds = left_out((old, new), exclude), comparable_kinds(old, new)
    changes = [change for pair in pair_up(old, new, exclude) for change in _changes(pair, old, new, exclude)]
    changes = without_inherited_echoes(without_field_echoes(find_moves(changes, old, new)), old, new)
    return tuple(sorted((change for change in changes if change.change in kinds), key=lambda change: change.symbol))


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


def _changes(pair: Pair, old: Api, new: Api, exclude: tuple[str, ...]) -> Iterator[Change]:
    before = old.listed(pair.old) if pair.old else None
    after = new.listed(pair.new) if pair.new else None
    if before and after:
        found = list(compare_symbols(pair.path, before, after, old, new))
        if pair.old not in old.symbols or pair.new not in new.symbols:
            # Between a standard-library method and its override, only a real break is news: hardly anyone names
            # the parameter in `items.append(item=1)`.
            found = [change for change in found if change.breaking and change.change != "parameter-kind-changed"]
    else:
        found = [Change.of("added" if after else "removed", pair.path)]
    if found:
        aliases = pair.aliases(old, new, exclude)
        yield from (replace(change, aliases=aliases, before=before, after=after) for change in found)

"""The changes between two APIs, as their callers would meet them."""

from collections.abc import Iterator
from dataclasses import replace

from signote._internal.api.change import Change, ChangeKind
from signote._internal.api.diff.echoes import without_field_echoes, without_inherited_echoes
from signote._internal.api.diff.moves import find_moves
from signote._internal.api.diff.pairing import Pair, pair_up
from signote._internal.api.diff.symbols import compare_symbols
from signote._internal.api.model import Api
from signote._internal.config.model import Reading

_DECIDES: dict[str, ChangeKind] = {
    "deprecation_decorators": "deprecated",
    "parameter_deprecation_decorators": "deprecated",
    "keyword_only_decorators": "parameter-kind-changed",
}


def diff(old: Api, new: Api, exclude: tuple[str, ...] = ()) -> tuple[Change, ...]:
    """Each change once, sorted by symbol. What either API was read without is left out of both."""
    exclude = tuple(sorted({*exclude, *old.reading.exclude, *new.reading.exclude}))
    changes = [change for pair in pair_up(old, new, exclude) for change in _changes(pair, old, new, exclude)]
    changes = without_inherited_echoes(without_field_echoes(find_moves(changes, old, new)), old, new)
    return tuple(sorted(_agreed(changes, old, new), key=lambda change: change.symbol))


def compare(old: Api, new: Api, path: str) -> tuple[Change, ...]:
    """The changes to the one symbol that both APIs have at this path."""
    before, after = old.get(path), new.get(path)
    return tuple(compare_symbols(path, before, after, old, new)) if before and after else ()


def is_comparable(old: Api, new: Api) -> bool:
    """Whether both were read in the same way. If not, `diff` keeps to what does not depend on the reading."""
    return old.revision == new.revision and not _unsettled(old.reading, new.reading)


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
        found = [Change("added" if after else "removed", pair.path, breaking=not after, before=before, after=after)]
    if found:
        aliases = pair.aliases(old, new, exclude)
        yield from (replace(change, aliases=aliases) for change in found)


def _agreed(changes: list[Change], old: Api, new: Api) -> list[Change]:
    if old.revision != new.revision:
        # Revisions differ in which names they find and how they spell values, but a `def` says what it says.
        changes = [change for change in changes if change.change.startswith("parameter-")]
    unsettled = _unsettled(old.reading, new.reading)
    return [change for change in changes if change.change not in unsettled]


def _unsettled(old: Reading, new: Reading) -> set[ChangeKind]:
    """The kinds of change that different settings could have made up."""
    return {kind for setting, kind in _DECIDES.items() if set(getattr(old, setting)) != set(getattr(new, setting))}

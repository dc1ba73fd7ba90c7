"""One changed symbol in every release: a few states, however many releases there are."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from msgspec import structs

from signote._internal.api.change import Change
from signote._internal.api.kinds import KindName
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.unseen import may_remain
from signote._internal.history.lineage import Lineage
from signote._internal.history.upgrade.net import State, destination, net_changes
from signote._internal.python.paths import is_excluded, parent

WithoutIgnored = Callable[[Iterable[Change]], tuple[Change, ...]]

_LITERAL = re.compile(r"-?\d+|'[^'\\]*'")


class ChangeKey(NamedTuple):
    """Tells that net changes between different pairs of states are the same one, whatever was renamed meanwhile."""

    path: str
    path_number: int
    """Tells apart two paths that moves connect, where a pair of states has both."""
    kind: KindName
    parameter: str
    parameter_number: int


@dataclass(frozen=True)
class _SplitState:
    """A state taken apart into its literal defaults and values, and all the rest.

    A constant that changes in every release has as many states as there are releases. Comparing every pair would take
    quadratic time and space; but they all have the same `rest`, so one comparison serves for all.
    """

    rest: int
    literals: tuple[str | None, ...]


@dataclass(frozen=True)
class ChangedSymbol:
    """The states that a symbol has been in, each known by its position in `states`."""

    lineage: Lineage
    states: tuple[State, ...]
    state_in: tuple[int | None, ...]
    """For each release. None if it has no snapshot, or lacks the class or module around the object."""
    _split: tuple[_SplitState, ...]
    _without_ignored: WithoutIgnored
    _compared: dict[Hashable, Mapping[ChangeKey, Change]] = field(default_factory=dict)

    def between(self, old_release: int, new_release: int) -> dict[ChangeKey, Change]:
        states = self._states(old_release, new_release)
        return self.changes(*states) if states else {}

    def happened_in(self, key: ChangeKey, old_release: int, way: Sequence[int]) -> list[int]:
        """The release from which on a change holds, and the later ones that made it again. `way` ends at the target."""

        def holds(start: int, end: int) -> bool:
            states = self._states(start, end)
            return states is not None and key in self._net(*states)

        since = list(takewhile(lambda release: holds(old_release, release), reversed(way)))[::-1]
        return [since[0], *(release for before, release in pairwise(since) if holds(before, release))]

    def changes(self, old: int, new: int) -> dict[ChangeKey, Change]:
        """The changes between two states, each with what was at its path and what that is now, wherever it moved."""
        was, now, changes = self.states[old], self.states[new], {}
        for key, change in self._net(old, new).items():
            to = destination(self.lineage, change.symbol, was, now)
            changes[key] = replace(change, before=was.api.get(change.symbol), after=now.api.get(to) if to else None)
        return changes

    def _states(self, old_release: int, new_release: int) -> tuple[int, int] | None:
        old, new = self.state_in[old_release], self.state_in[new_release]
        return None if old is None or new is None or old == new else (old, new)

    def _net(self, old: int, new: int) -> Mapping[ChangeKey, Change]:
        """These changes quote no signature or value, so that many pairs can share them."""
        was, now = self._split[old], self._split[new]
        key = (was.rest, tuple(map(operator.eq, was.literals, now.literals))) if was.rest == now.rest else (old, new)
        if key not in self._compared:
            changes = net_changes(self.lineage, self.states[old], self.states[new])
            self._compared[key] = _by_key(self._without_ignored(map(_without_values, changes)), self.lineage)
        return self._compared[key]


def follow_states(lineage: Lineage, apis: Sequence[Api | None], without_ignored: WithoutIgnored) -> ChangedSymbol:
    states: list[State] = []
    split: list[_SplitState] = []
    state_numbers: dict[Hashable, int] = {}
    rest_numbers: dict[Hashable, int] = {}

    def state_in(api: Api) -> int | None:
        listed = {path: found for path in lineage.paths if (found := api.resolve(path))}
        if not listed and not any(_would_show(api, path) for path in lineage.paths):
            return None
        symbols = [api.listed(path) for path in listed.values()]
        may_be_there = not listed and any(may_remain(api, path) for path in lineage.paths)
        context = (may_be_there, *listed.items(), *_type_aliases(api, symbols))
        number = state_numbers.setdefault((context, *symbols), len(states))
        if number == len(states):
            rest = rest_numbers.setdefault((context, *map(_without_literals, symbols)), len(rest_numbers))
            literals = [s.value for s in symbols] + [p.default for s in symbols for p in s.parameters or ()]
            states.append(State(api, listed))
            split.append(_SplitState(rest, tuple(literals)))
        return number

    numbers = tuple(state_in(api) if api else None for api in apis)
    return ChangedSymbol(lineage, tuple(states), numbers, tuple(split), without_ignored)


def _by_key(changes: Iterable[Change], lineage: Lineage) -> dict[ChangeKey, Change]:
    keyed: dict[ChangeKey, Change] = {}
    numbers: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for change in changes:
        path = lineage.main_path(change.symbol)
        number = numbers[path].setdefault(change.symbol, len(numbers[path]))
        keys = (ChangeKey(path, number, change.change, lineage.main_parameter(change), n) for n in count())
        keyed[next(key for key in keys if key not in keyed)] = change
    return keyed


def _would_show(api: Api, path: str) -> bool:
    owner = parent(path)
    return (not owner or api.resolve(owner) is not None) and not is_excluded(path, api.reading.exclude)


def _type_aliases(api: Api, symbols: list[Symbol]) -> Iterator[tuple[str, str]]:
    """The type aliases that the symbols mention. A new meaning changes a signature whose text stays."""
    if not api.types:
        return
    pending = [s.annotation for s in symbols] + [p.annotation for s in symbols for p in s.parameters or ()]
    seen = set()
    while pending:
        for name in re.findall(r"[\w.]+", pending.pop() or ""):
            if name in api.types and name not in seen:
                seen.add(name)
                pending.append(api.types[name])
                yield name, api.types[name]


def _without_values(change: Change) -> Change:
    return replace(change, detail=None) if change.kind.expression else change


def _without_literals(symbol: Symbol) -> Symbol:
    def blank(value: str | None) -> str | None:
        return "0" if value and _LITERAL.fullmatch(value) else value

    parameters = symbol.parameters and tuple(structs.replace(p, default=blank(p.default)) for p in symbol.parameters)
    return structs.replace(symbol, parameters=parameters, value=blank(symbol.value))

"""Tables with a value for each pair of a symbol's states, packed so that their size grows with the states alone.

What is in one table nearly always depends on the old state or on the new one, not on both. So either the rows are
alike or each has one value, and a table is its few different rows with their repeats left out. upgrade-guide.js reads
them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

_Value = TypeVar("_Value")
Runs = list[int | _Value]
Table = int | list[Runs[int]]
"""The number of its only value. Or which row each old state has, followed by the rows, which go by the new state."""


class Packer:
    """Packs tables, which name a value by its place in `values`."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[type, Hashable], int] = {}  # Without the type, True would pass for 1.

    @property
    def values(self) -> list[Hashable]:
        return [value for _, value in self._numbers]

    def number(self, value: Hashable) -> int:
        return self._numbers.setdefault((type(value), value), len(self._numbers))

    def table(self, cells: Mapping[tuple[int, int], Hashable]) -> Table:
        """`cells` are in order. A pair that is not among them is never looked up, so it may get any value."""
        if len(distinct := set(cells.values())) == 1:
            return self.number(*distinct)
        by_old: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for (old, new), value in cells.items():
            by_old[old][new] = self.number(value)
        rows: list[dict[int, int]] = []
        row_of = {old: _merge(row, rows) for old, row in by_old.items()}
        return [runs(row_of.items()), *(runs(sorted(row.items())) for row in rows)]


def runs(values: Iterable[tuple[int, _Value]]) -> Runs[_Value]:
    """The first value, and then the position and the value of each that differs from the one before it."""
    found: Runs[_Value] = []
    for position, value in values:
        if not found:
            found.append(value)
        elif value != found[-1]:
            found += position, value
    return found


def _merge(row: dict[int, int], rows: list[dict[int, int]]) -> int:
    """Puts a row into one that agrees with it, or else at the end, and tells which."""
    for number in reversed(range(len(rows))):
        if all(rows[number].get(new, value) == value for new, value in row.items()):
            rows[number].update(row)
            return number
    rows.append(row)
    return len(rows) - 1

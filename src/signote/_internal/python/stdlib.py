"""The standard library's classes, pinned so that an API does not depend on the Python that reads it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from signote._internal.python.parameters import Parameter, parse_parameters
from signote._internal.python.paths import leaf, parent

PYTHON = (3, 13)
"""The version that the table is made from."""


def has_module(name: str) -> bool:
    return name.partition(".")[0] in _records()


def find_class(path: str) -> str | None:
    """The path that a class is listed under: `typing.Mapping` is `collections.abc.Mapping`."""
    record = _records().get(path, "")
    return path if record.startswith("class") else record.removeprefix("-> ") if record.startswith("-> ") else None


def record(path: str) -> str:
    """A class or a member, written as in a snapshot."""
    return _records()[path]


def bases(cls: str) -> list[str]:
    """The ancestors of a listed class, in method resolution order."""
    return record(cls).partition("bases ")[2].partition(";")[0].split()


def has_constructor(cls: str) -> bool:
    """Whether a listed class decides how its subclasses are called, as a mixin does not."""
    return "  # open" not in record(cls)


def parameters(path: str) -> tuple[Parameter, ...] | None:
    """Those of a listed method, less `self`, or of a class's constructor. None if they are not known."""
    listed = record(path).partition("  # ")[0].partition("(")[2]
    return tuple(parse_parameters(listed[:-1])) if listed else None


@cache
def members(path: str) -> Mapping[str, str]:
    """A class's own members, each with its path."""
    lines = _lines()
    below = lines[bisect_left(lines, f"{path}.") : bisect_left(lines, f"{path}/")]  # "/" is the character after "."
    return {leaf(member): member for member in _members(below) if parent(member) == path}


def has_member(name: str) -> bool:
    """Whether any class has a member of this name."""
    return name in _member_names()


@cache
def _member_names() -> frozenset[str]:
    return frozenset(map(leaf, _members(_lines())))


def _members(lines: Iterable[str]) -> Iterator[str]:
    rows = (line.partition(" ") for line in lines)
    return (path for path, _, record in rows if record.startswith(("function", "attribute", "property")))


@cache
def _records() -> Mapping[str, str]:
    return dict(line.split(" ", 1) for line in _lines())


@cache
def _lines() -> list[str]:
    """Each is a path and its record. They are sorted."""
    _title, *lines = Path(__file__).with_name("stdlib.txt").read_text(encoding="utf-8").splitlines()
    return lines

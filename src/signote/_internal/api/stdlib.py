"""The standard library's classes and facts, pinned so that an API does not depend on the Python that reads it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from signote._internal.api.paths import leaf, parent
from signote._internal.api.record import parse_record
from signote._internal.api.symbol import Symbol

PYTHON = (3, 13)
"""The version that the table is made from, and that conditions on `sys.version_info` are read under."""
PLATFORM = {
    "sys.version_info": (*PYTHON, 0, "final", 0),
    "sys.version_info.major": PYTHON[0],
    "sys.version_info.minor": PYTHON[1],
    "sys.hexversion": PYTHON[0] << 24 | PYTHON[1] << 16 | 0xF0,
    "sys.implementation.name": "cpython",
    "sys.platform": "linux",
    "os.name": "posix",
    "platform.system()": "Linux",
    "platform.python_implementation()": "CPython",
    "six.PY2": False,
    "six.PY3": True,
}
"""What a condition finds: CPython on Linux. A default of `sys.platform` is shown as just that."""


def has_module(name: str) -> bool:
    return name.partition(".")[0] in _records()


def find_class(path: str) -> str | None:
    """The path that a class is listed under: `typing.Mapping` is `collections.abc.Mapping`."""
    record = _records().get(path, "")
    return path if record.startswith("class") else record.removeprefix("-> ") if record.startswith("-> ") else None


def symbol(path: str) -> Symbol:
    return parse_record(_records()[path])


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

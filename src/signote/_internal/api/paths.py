"""Dotted paths."""

import fnmatch
import re
from collections.abc import Callable, Iterator
from functools import cache


def parent(path: str) -> str:
    return path.rpartition(".")[0]


def leaf(path: str) -> str:
    return path.rpartition(".")[2]


def holders(path: str) -> Iterator[str]:
    """The modules and classes that a path goes through, innermost first."""
    while path := parent(path):
        yield path


def rank(path: str) -> tuple[int, int, str]:
    """Sorts the shortest path first."""
    return path.count("."), len(path), path


def is_within(path: str, prefix: str) -> bool:
    return path == prefix or path.startswith(prefix + ".")


def is_excluded(path: str, patterns: tuple[str, ...]) -> bool:
    """Whether one of the dotted prefixes or globs matches the path or something that holds it."""
    return bool(patterns) and _matcher(patterns)(path) is not None


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], object]:
    return re.compile("|".join(fnmatch.translate(p + tail) for p in patterns for tail in ("", ".*"))).match

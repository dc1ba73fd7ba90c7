"""Dotted paths, and patterns for them. A `*` stands for any text, dots included."""

import fnmatch
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache


def parent(path: str) -> str:
    return path.rpartition(".")[0]


def leaf(path: str) -> str:
    return path.rpartition(".")[2]


def short_path(path: str) -> str:
    """The top package and the last name, which stay the same wherever a library moves a definition: `attr.field`."""
    return f"{path.partition('.')[0]}.{leaf(path)}"


def holders(path: str) -> Iterator[str]:
    """The modules and classes that a path goes through, innermost first."""
    while path := parent(path):
        yield path


def rank(path: str) -> tuple[int, int, str]:
    """Sorts the shortest path first."""
    return path.count("."), len(path), path


def is_within(path: str, prefix: str) -> bool:
    return path == prefix or path.startswith(prefix + ".")


def rebased(path: str, old: str, new: str) -> str:
    """The path with `new` in place of its start `old`. One that starts otherwise stays as it is."""
    return new + path.removeprefix(old) if is_within(path, old) else path


def is_excluded(path: str, patterns: tuple[str, ...]) -> bool:
    """Whether one of the dotted prefixes or globs matches the path or something that holds it."""
    return bool(patterns) and _matcher(patterns)(path) is not None


def leads_to(path: str, patterns: tuple[str, ...]) -> bool:
    """Whether a path is on the way to one of the patterns."""
    return any(pattern.startswith(f"{path}.") for pattern in patterns)


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], object]:
    return re.compile("|".join(fnmatch.translate(p + tail) for p in patterns for tail in ("", ".*"))).match


def is_pattern(path: str) -> bool:
    return "*" in path


def matching(pattern: str, paths: Sequence[str]) -> Iterator[str]:
    """The matches among sorted paths. Only those that share the pattern's fixed start are looked at."""
    start = pattern.partition("*")[0]
    for position in range(bisect_left(paths, start), len(paths)):
        if not paths[position].startswith(start):
            return
        if fnmatch.fnmatchcase(paths[position], pattern):
            yield paths[position]

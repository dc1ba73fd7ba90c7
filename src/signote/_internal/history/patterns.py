"""Paths with a `*`, which stands for any text, dots included."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase


def is_pattern(path: str) -> bool:
    return "*" in path


def matching(pattern: str, paths: Sequence[str]) -> Iterator[str]:
    """The matches among sorted paths. Only those that share the pattern's fixed start are looked at."""
    start = pattern.partition("*")[0]
    for position in range(bisect_left(paths, start), len(paths)):
        if not paths[position].startswith(start):
            return
        if fnmatchcase(paths[position], pattern):
            yield paths[position]

"""Names to put into a message: the one that was meant, or a few out of many."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

_MAX_NAMED = 8
_MAX_COMPARED = 8
"""difflib is slow, so of many names it sees only those that share the most runs of letters with what was typed."""
_MANY = 30
_MAX_COUNTED = 1000


def similar(typed: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to three names that resemble what was typed, in any letter case. The best comes first."""
    import difflib

    names = {name.lower(): name for name in _shortlist(typed, tuple(known))}
    return [names[match] for match in difflib.get_close_matches(typed[:100].lower(), names, cutoff=cutoff)]


def nearest(typed: str, known: Collection[str], cutoff: float = 0.6) -> str | None:
    """The most similar name, or else one that starts with what was typed."""
    known = _shortlist(typed, tuple(known))
    longer = (name for name in known if len(typed) > 3 and name.startswith(typed))
    return next(iter(similar(typed, known, cutoff) or longer), None)


def did_you_mean(typed: str, known: Collection[str]) -> str | None:
    guess = nearest(typed, known)
    return f"did you mean `{guess}`?" if guess else None


def offer(typed: str, choices: Collection[str]) -> str:
    """The fix for a word that is none of a few choices."""
    return did_you_mean(typed, choices) or f"use one of {', '.join(choices)}"


def some_of(items: Sequence[str], most: int = _MAX_NAMED, separator: str = "; ") -> str:
    """The first few, for a message that has to stay on one line."""
    rest = [f"and {len(items) - most} more"] if len(items) > most else []
    return separator.join([*items[:most], *rest])


def _shortlist(typed: str, known: tuple[str, ...]) -> Sequence[str]:
    if len(known) <= _MANY:
        return known
    holders, runs = _names_by_run(known), _runs(typed[:100])
    shared: Counter[str] = Counter()
    counted = 0
    # The rarest runs tell the most, and cost the least to count.
    for run in sorted(runs & holders.keys(), key=lambda run: (len(holders[run]), run)):
        shared.update(holders[run][:_MAX_COUNTED])
        if (counted := counted + len(holders[run])) > _MAX_COUNTED:
            break
    likely = (name for name, _ in shared.most_common(_MANY))
    return sorted(likely, key=lambda name: -len(runs & _runs(name)) / (len(runs) + len(_runs(name))))[:_MAX_COMPARED]


@lru_cache(maxsize=256)
def _names_by_run(known: tuple[str, ...]) -> dict[str, list[str]]:
    holders = defaultdict(list)
    for name in sorted(known, key=lambda name: (len(name), name)):
        for run in _runs(name):
            holders[run].append(name)
    return holders


@lru_cache(maxsize=8192)
def _runs(name: str) -> frozenset[str]:
    """Letters in a row, with a space at each end. Long runs tell apart names that have the same words."""
    text = f" {name.lower()} "
    return frozenset(text[start : start + size] for size in (1, 2, 4, 10) for start in range(len(text) - size + 1))


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 file`, `2,000 files`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"

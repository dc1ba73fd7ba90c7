"""Guessing what was meant."""

from collections.abc import Iterable


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(typed[:100], list(known), n=1, cutoff=cutoff)), None)


def did_you_mean(typed: str, known: Iterable[str]) -> str | None:
    guess = nearest(typed, known)
    return f"did you mean `{guess}`?" if guess else None

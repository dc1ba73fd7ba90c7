"""Guesses which name was meant."""

from collections.abc import Collection, Iterable


def similar(typed: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to three names that resemble what was typed, in any letter case. The best comes first."""
    import difflib

    names = {name.lower(): name for name in known}
    return [names[match] for match in difflib.get_close_matches(typed[:100].lower(), names, cutoff=cutoff)]


def nearest(typed: str, known: Collection[str], cutoff: float = 0.6) -> str | None:
    """The most similar name, or else one that starts with what was typed."""
    longer = (name for name in known if len(typed) > 3 and name.startswith(typed))
    return next(iter(similar(typed, known, cutoff) or longer), None)


def did_you_mean(typed: str, known: Collection[str]) -> str | None:
    guess = nearest(typed, known)
    return f"did you mean `{guess}`?" if guess else None


def offer(typed: str, choices: Collection[str]) -> str:
    """The fix for a word that is none of a few choices."""
    return did_you_mean(typed, choices) or f"use one of {', '.join(choices)}"

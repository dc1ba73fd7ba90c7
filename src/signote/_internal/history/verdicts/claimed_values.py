"""Holds a default or a value, as a person typed it, against the one that was read from source."""

import re
from collections.abc import Iterator

from signote._internal.api.meaning import same_value
from signote._internal.history.comparison import Comparison
from signote._internal.history.patterns import holders

_NAME = re.compile(r"[^\W\d]\w*(\.\w+)*")


def is_value(claimed: str, actual: str, path: str, comparison: Comparison) -> bool | None:
    """None where source does not tell. `path` is the symbol from which names in `claimed` are looked up."""
    if claimed == actual:
        return True
    spellings = _spellings(claimed, actual, path, comparison)
    answers = {spelling == actual or same_value(spelling, actual) for spelling in spellings}
    is_bare_word = answers == {None} and repr(claimed) == actual  # `utf-8` can only have meant `'utf-8'`
    if True in answers or is_bare_word:
        return True
    return False if False in answers else None


def _spellings(typed: str, actual: str, path: str, comparison: Comparison) -> Iterator[str]:
    """Extraction folds a constant into its value, and writes any other name without its module."""
    yield typed
    if _NAME.fullmatch(typed) and comparison.new:
        if typed.endswith("." + actual):
            yield actual
        candidates = [comparison.project.expand(typed), *(f"{scope}.{typed}" for scope in (path, *holders(path)))]
        constant = next(filter(None, map(comparison.new.get, candidates)), None)
        if constant and constant.value is not None:
            yield constant.value

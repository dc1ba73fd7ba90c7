"""The ways in which people spell one word or date."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress

from signote._internal.errors import SignoteError

_TYPE_SPELLINGS = {
    "breaking": ("breaking-change", "breaking-changes", "break"),
    "deprecation": ("deprecated", "deprecate", "deprecations"),
    "feature": ("feat", "features", "new-feature", "enhancement", "improvement", "added"),
    "fix": ("bugfix", "bug-fix", "bugfixes", "bug-fixes", "bug", "fixed", "fixes", "hotfix"),
    "performance": ("perf",),
    "docs": ("doc", "documentation"),
    "known-issue": ("known-issues", "known-caveat", "known-caveats"),
    "other": ("misc", "miscellaneous"),
}
TYPE_SYNONYMS = {spelling: name for name, spellings in _TYPE_SPELLINGS.items() for spelling in spellings}

_DECORATION = " \t\n\u00a0\u200b\ufeff`'\"\u2018\u2019\u201c\u201d"
_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/. ]) ?(\d{1,2})\2 ?(\d{1,4})\b")


def bare(text: str) -> str:
    """Without the backticks, typographic quotes and invisible spaces that come along when a name is pasted."""
    return text.strip(_DECORATION)


def keyword(text: str) -> str:
    """`Parameter_Added`, `parameter added` and `parameterAdded` all become `parameter-added`."""
    word = bare(unicodedata.normalize("NFKC", text)).rstrip(".")
    return re.sub(r"[\s_\u2010-\u2015-]+|(?<=[a-z])(?=[A-Z][a-z])", "-", word).lower()


def find_type(text: str, types: Collection[str]) -> str | None:
    word = keyword(text)
    own = {keyword(name): name for name in types}
    return own.get(word) or own.get(TYPE_SYNONYMS.get(word, ""))


def parse_date(text: str, choose: Callable[[list[datetime.date]], list[datetime.date]] = list) -> datetime.date:
    """Any spelling of a whole date. `01/02/2024` is refused, unless `choose` keeps just one of its two readings."""
    if not (readings := date_readings(text)):
        raise SignoteError(f"`{text}` is not a date with a year, a month and a day", "write it like `2026-01-31`")
    if len(readings) > 1 and len(readings := choose(readings) or readings) > 1:
        choices = " or ".join(f"`date: {reading}`" for reading in readings)
        raise SignoteError(f"`{text}` can be read with the day or the month first", f"write {choices}")
    return readings[0]


def date_readings(text: str) -> list[datetime.date]:
    """The days that the text can mean: with the month first, then with the day first."""
    with suppress(ValueError):
        return [datetime.date.fromisoformat(text)]
    from dateutil import parser

    text = bare(text)
    numbers = _NUMERIC_DATE.match(text)
    if len(text) > 60 or not re.search(r"\d{4}", text):
        return []
    orders = (False, True) if numbers and len(numbers[1]) < 4 else (False,)
    readings = []
    for day_first in orders:
        try:
            # dateutil fills in what is missing from a default, so two defaults show whether anything was.
            days = {
                parser.parse(text, default=datetime.datetime(*default), dayfirst=day_first, ignoretz=True).date()
                for default in ((2000, 1, 1), (2004, 3, 3))
            }
        except (ValueError, OverflowError, ArithmeticError):
            continue
        if len(days) == 1 and (day := days.pop()) not in readings:
            readings.append(day)
    return readings

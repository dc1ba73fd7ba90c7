"""Dates in a pattern such as `Do MMMM, YYYY`, and the pattern that an example is in."""

import datetime
import re

ISO = "YYYY-MM-DD"

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FIELD = re.compile(r"YYYY|M{1,4}|Do|DD?|dddd?")
_PART = re.compile(r"\d+(?:st|nd|rd|th)?|[a-z]+", re.IGNORECASE)


def format_date(date: datetime.date, pattern: str) -> str:
    """The names are English whatever the locale, so the bytes are fixed."""
    month, weekday = _MONTHS[date.month - 1], _DAYS[date.weekday()]
    ordinal = "th" if 11 <= date.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(date.day % 10, "th")
    fields = {
        "YYYY": date.year,
        "MMMM": month,
        "MMM": month[:3],
        "MM": f"{date.month:02}",
        "M": date.month,
        "Do": f"{date.day}{ordinal}",
        "DD": f"{date.day:02}",
        "D": date.day,
        "dddd": weekday,
        "ddd": weekday[:3],
    }
    return _FIELD.sub(lambda field: str(fields[field[0]]), pattern)


def pattern_of(example: str, is_day_first: bool) -> str:
    """The pattern in which a date is written. `is_day_first` settles `01/02/2020`."""
    if example.isdecimal():
        return "YYYYMMDD"
    has_name = any(word[:3].title() == month[:3] for word in _PART.findall(example) for month in _MONTHS)
    is_month_first = re.match(r"\d{4}", example) or not is_day_first
    numbers = iter(["D"] if has_name else ["MM", "DD"] if is_month_first else ["DD", "MM"])

    def field(found: re.Match[str]) -> str:
        part = found[0]
        if part.isdecimal():
            return "YYYY" if len(part) == 4 else next(numbers, "").ljust(2 if part[0] == "0" else 0, "D")
        if part[0].isdecimal():
            return "Do"
        if any(day.startswith(part.title()) for day in _DAYS):
            return "ddd" if len(part) == 3 else "dddd"
        if part.title() in _MONTHS:
            return "MMMM"
        return part if part == "of" else "MMM"

    return _PART.sub(field, re.sub(r"[T ]\d\d:\d\d\S*", "", example))

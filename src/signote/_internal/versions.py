"""Versions as PEP 440 writes them, and those that follow the calendar by a scheme such as `YY.MINOR.MICRO`."""

import datetime
from collections.abc import Mapping
from itertools import takewhile

from packaging.version import Version

from signote._internal.errors import SignoteError

_MAX_LENGTH = 100
_RECENT = 6
"""So many releases show whether the numbers after the year are months and days."""


def parse_version(text: str) -> Version | None:
    try:
        return Version(text) if len(text) <= _MAX_LENGTH else None
    except ValueError:
        return None


def require_version(text: str) -> Version:
    if (version := parse_version(text)) is None:
        raise SignoteError(f"`{text}` is not a version", "write it as pip would: 1.2.0, 2.0.0rc1, 1.2.0.post1")
    return version


def find_scheme(dates: Mapping[Version, datetime.date]) -> str | None:
    """The scheme of the latest releases, if their first number is the year in which they began."""
    finals = sorted((version for version in dates if not version.is_prerelease), reverse=True)
    began = {version.major: dates[version].year for version in finals}
    years = list(takewhile(lambda major: major in (began[major], began[major] % 100), began))
    # One such number is a coincidence if the project has counted up to it.
    if not years or (len(years) == 1 and years[0] - 1 in began):
        return None
    recent = [version for version in finals if version.major in years][:_RECENT]
    parts = ["YYYY" if years[0] > 99 else "YY"]
    if _mostly([(version.minor, version.micro) == (dates[version].month, dates[version].day) for version in recent]):
        return f"{parts[0]}.MM.DD"
    firsts = {version.release[:2]: version for version in recent}.values()
    is_monthly = _mostly([v.minor == dates[v].month for v in firsts]) and any(v.minor > 1 for v in firsts)
    parts.append("MM" if is_monthly else "MINOR")
    return ".".join(parts + ["MICRO"] * all(len(version.release) > 2 for version in recent))


def next_version(scheme: str, last: Version, day: datetime.date, *, is_patch: bool) -> Version:
    """A new year, month or day starts afresh. Within one, a patch raises the last number, and a feature `MINOR`."""
    parts = scheme.split(".")
    calendar = {"YYYY": day.year, "YY": day.year % 100, "MM": day.month, "DD": day.day}
    period = tuple(calendar[part] for part in parts if part in calendar)
    was = (*last.release, 0, 0, 0)
    if period > was[: len(period)]:
        numbers = [calendar.get(part, int(part == "MINOR")) for part in parts]
    elif "MINOR" in parts and not is_patch:
        numbers = [was[0], was[1] + 1, 0][: len(parts)]
    else:
        fixed = len([part for part in parts if part != "MICRO"])
        numbers = [*was[:fixed], was[fixed] + 1]
    return Version(f"{last.epoch}!{'.'.join(map(str, numbers))}")


def _mostly(facts: list[bool]) -> bool:
    """A release may slip into the next day or month."""
    return 3 * sum(facts) >= 2 * len(facts)

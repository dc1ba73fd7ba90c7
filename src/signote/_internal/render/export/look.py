"""How an export is set down: its markup, its headings with their dates, and its bullet."""

import datetime
import re
from dataclasses import dataclass
from string import Formatter

from signote._internal.config.model import Project
from signote._internal.render.export.prose import literal
from signote._internal.render.export.release_notes import ReleaseNotes
from signote._internal.render.export.rst import to_rst
from signote._internal.render.links import tag_name
from signote._internal.render.markup import without_references
from signote._internal.render.plain import printable

_RULE = re.compile(r"([^\w\s])\1{2,}")
_DATE = re.compile(r"\n+.*\{date[^{}]*\}\.?$|[ ,:/\u2013\u2014-]*(?:\([^()]*\{date[^{}]*\}\)|\{date[^{}]*\})")

ISO = "YYYY-MM-DD"

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FIELD = re.compile(r"YYYY|M{1,4}|Do|DD?|dddd?")
_PART = re.compile(r"\d+(?:st|nd|rd|th)?|[a-z]+", re.IGNORECASE)


@dataclass(frozen=True)
class Look:
    """`heading` and `section` are templates in the markup of the file."""

    heading: str
    section: str
    bullet: str
    is_rst: bool = False

    def release_heading(self, project: Project, notes: ReleaseNotes) -> str:
        release = notes.release
        template = self.heading if release.date else _DATE.sub("", self.heading)
        if release.version is None:
            template = re.sub(r"(?i)(?:release |version |v)(?=\{version\})", "", template)
        version = str(release.version or "Unreleased")
        tag = tag_name(project, version) if release.version else version
        values = {"version": version, "tag": tag, "previous": notes.previous or version}
        text = ""
        for words, name, pattern, _ in Formatter().parse(template):
            date = release.date if name == "date" else None
            text += words + (_format_date(date, pattern or ISO) if date else values.get(name or "", ""))
        return _with_full_rules(printable(text))

    def titled(self, title: str, markdown: str) -> str:
        heading = _with_full_rules(printable(self.section.format(title=self.text(literal(title)))))
        return f"{heading}\n\n{self.text(markdown)}"

    def text(self, markdown: str) -> str:
        return to_rst(markdown, self.bullet) if self.is_rst else without_references(markdown)


def _with_full_rules(heading: str) -> str:
    """Makes the lines above and below a title as long as the title."""
    lines = heading.split("\n")
    if not any(map(_RULE.fullmatch, lines)):
        return heading
    from docutils.utils import column_width

    width = max(column_width(next(line for line in lines if not _RULE.fullmatch(line))), 3)
    return "\n".join(line[0] * width if _RULE.fullmatch(line) else line for line in lines)


def _format_date(date: datetime.date, pattern: str) -> str:
    """In a pattern such as `Do MMMM, YYYY`. The names are English whatever the locale, so the bytes are fixed."""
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

"""How an export is set down: its markup, its headings with their dates, and its bullet."""

import re
from dataclasses import dataclass
from string import Formatter

from signote._internal.config.model import Project
from signote._internal.render.dates import ISO, format_date
from signote._internal.render.export.prose import literal
from signote._internal.render.export.release_notes import ReleaseNotes
from signote._internal.render.export.rst import to_rst
from signote._internal.render.links import tag_name
from signote._internal.render.markup import without_references
from signote._internal.render.plain import printable

_RULE = re.compile(r"([^\w\s])\1{2,}")
_DATE = re.compile(r"\n+.*\{date[^{}]*\}\.?$|[ ,:/\u2013\u2014-]*(?:\([^()]*\{date[^{}]*\}\)|\{date[^{}]*\})")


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
            text += words + (format_date(date, pattern or ISO) if date else values.get(name or "", ""))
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

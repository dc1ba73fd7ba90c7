"""Reads from a hand-kept changelog where its releases start, and how it writes headings and bullets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin
from packaging.version import Version

from signote._internal.notes.importers.dates import DATE, is_day_first
from signote._internal.notes.importers.headings import UNRELEASED_WORDS, ReleaseHeading, read_release_heading
from signote._internal.notes.importers.rst_source import find_titles
from signote._internal.render.export.date_patterns import ISO, pattern_of
from signote._internal.render.export.keep_a_changelog import SECTIONS
from signote._internal.versions import parse_version

_MARKDOWN = re.compile(r"^#{1,6} \S|^ *```|\]\(\w+://|^<!--", re.MULTILINE)
_RST = re.compile(r"^\.\. |>`_|:\w+:`|::$|(?<!`)``\w|^[-=~^+*#\"]{4,}$", re.MULTILINE)
_BARE_HEADING = re.compile(r"(?:#+|\*\*|\[)?(?:(?:version|release) |v)?\d+\.\d.{0,60}", re.IGNORECASE)
_ANCHOR = re.compile(r"\.\. _[^:]+:\s*|<a (?:name|id)=[^>]*>\s*(?:</a>)?\s*|\([\w.-]+\)=\s*")
_BULLET = re.compile(r" {0,2}([-*+]) {1,3}(?![*-] [*-])\S")
_NUMBER = re.compile(r"\d+(?:\.\d+)*(?:[-._]?(?:alpha|beta|rc|post|dev|a|b)[-.]?\d*(?![a-z]))*", re.IGNORECASE)
_DATE_LINE = re.compile(r"[\W_]*(?:(?:released?|date|on)\b[\W_]*)*", re.IGNORECASE)
_PLAIN = "{}"


@dataclass(frozen=True)
class FileHeading:
    text: str
    frame: str
    """How it is marked, with `{}` for its text: `## {}`, or `{}` over `---`."""
    start: int
    end: int
    level: int


@dataclass(frozen=True)
class ChangelogOutline:
    lines: Sequence[str]
    is_rst: bool
    headings: Sequence[FileHeading]
    releases: Sequence[tuple[FileHeading, ReleaseHeading]]
    """Those that are out, from the top."""

    @property
    def newest(self) -> Version | None:
        return max((release.version for _, release in self.releases if release.version), default=None)

    @property
    def has_unreleased_section(self) -> bool:
        """Whether a heading above the releases, or the line under it, calls its notes unreleased."""
        top = len(self.lines) if self.top_of_releases is None else self.top_of_releases
        starts = ("\n".join(self.lines[one.start : one.end + 2]) for one in self.headings if one.start < top)
        return any(UNRELEASED_WORDS.search(start) for start in starts)

    @property
    def top_of_releases(self) -> int | None:
        """The first line that belongs to a release, which may be an anchor above its heading."""
        if not self.releases:
            return None
        top = self.releases[0][0].start
        for number in reversed(range(top)):
            if _ANCHOR.fullmatch(self.lines[number]):
                top = number
            elif self.lines[number].strip():
                break
        return top


def read_outline(text: str, file: str) -> ChangelogOutline:
    suffix, lines = PurePosixPath(file).suffix.lower(), text.split("\n")
    is_rst = suffix == ".rst" or (
        suffix not in (".md", ".markdown") and len(_RST.findall(text)) > len(_MARKDOWN.findall(text))
    )
    headings = list(_rst_headings(lines) if is_rst else _markdown_headings(text))
    releases = _releases(headings, lines) or _releases(list(_bare_headings(lines)), lines)
    return ChangelogOutline(lines, is_rst, headings, releases)


def style_settings(outline: ChangelogOutline, file: str) -> dict[str, str]:
    """The settings with which the export looks like the releases in the file."""
    top = outline.top_of_releases or 0
    if outline.releases:
        # A heading with a code name or a remark is a poor model for the next.
        model, release = min(outline.releases[:5], key=lambda one: bool(one[1].rest or one[1].is_yanked))
        frame, level, heading = model.frame, model.level, _heading_template(outline, model, release)
    else:
        level = 2 if outline.headings else 1
        frame = _frame_at(outline, level, ())
        heading = frame.format("{version} ({date})" if outline.is_rst else "[{version}] - {date}")
    section = "**{}**" if frame == _PLAIN else _frame_at(outline, level + 1, (frame,))

    titles = [one.text.strip("*: ").title() for one in outline.headings if one.level == level + 1 and one.start > top]
    has_own_titles = 2 * sum(title in SECTIONS for title in titles[:20]) < len(titles[:20])
    style = "tensorflow" if has_own_titles else "keep-a-changelog"
    bullets = Counter([found[1] for line in outline.lines[top:] if (found := _BULLET.match(line))][:30])
    return {
        "export-style": "rst" if outline.is_rst and not file.lower().endswith(".rst") else style,
        "export-heading": heading,
        "export-section": section.format("{title}"),
        "export-bullet": bullets.most_common(1)[0][0] if bullets else "-",
    }


def _markdown_headings(text: str) -> Iterator[FileHeading]:
    tokens = MarkdownIt("commonmark").use(front_matter_plugin).disable("inline").parse(text)
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            frame = f"{token.markup} {{}}" if "#" in token.markup else "{}\n" + token.markup * 3
            title = tokens[index + 1].content.rpartition("\n")[2]
            end = token.map[1]
            yield FileHeading(title, frame, end - 1 - frame.count("\n"), end, int(token.tag[1]))


def _rst_headings(lines: list[str]) -> Iterator[FileHeading]:
    levels: dict[str, int] = {}
    for title in find_titles(lines):
        rule = title.style[0] * 3
        frame = f"{rule}\n{{}}\n{rule}" if len(title.style) > 1 else f"{{}}\n{rule}"
        yield FileHeading(title.text, frame, title.start, title.end, levels.setdefault(frame, len(levels) + 1))


def _bare_headings(lines: list[str]) -> Iterator[FileHeading]:
    """For a file that gives each release a line of its own, but no markup."""
    for number, line in enumerate(lines):
        if _BARE_HEADING.fullmatch(line) and not (number and lines[number - 1].strip()):
            yield FileHeading(line.strip(), _PLAIN, number, number + 1, 0)


def _releases(headings: Sequence[FileHeading], lines: list[str]) -> list[tuple[FileHeading, ReleaseHeading]]:
    named = [(one, release) for one in headings if (release := read_release_heading(one.text)) and release.version]
    usual = Counter((release.lead, one.level) for one, release in reversed(named)).most_common(1)

    def is_out(heading: FileHeading, release: ReleaseHeading) -> bool:
        (lead, level), _ = usual[0]
        # `Python 3.8 is dropped` has a version too, but it does not look like the other releases.
        is_other_topic = (
            release.lead not in ("", lead) and not release.date and (release.rest or heading.level != level)
        )
        return not (is_other_topic or release.is_unreleased or _says_unreleased(_first_line(heading, lines)))

    return [one for one in named if is_out(*one)]


def _first_line(heading: FileHeading, lines: Sequence[str]) -> str:
    return next((line.strip() for line in lines[heading.end : heading.end + 3] if line.strip()), "")


def _says_unreleased(line: str) -> bool:
    return bool(UNRELEASED_WORDS.search(line)) and len(line.split()) < 5 and not _BULLET.match(line)


def _frame_at(outline: ChangelogOutline, level: int, taken: Sequence[str]) -> str:
    """In reStructuredText the first use of an underline gives it its level, so the file's own must come first."""
    frames = Counter(heading.frame for heading in outline.headings if heading.level == level)
    if frames:
        return frames.most_common(1)[0][0]
    if not outline.is_rst:
        return "#" * level + " {}" if level <= 6 else "**{}**"
    used = {*taken, *(heading.frame for heading in outline.headings)}
    free = (frame for sign in "=-~^\"'+*#"[min(level, 3) - 1 :] if (frame := "{}\n" + sign * 3) not in used)
    return next(free, "**{}**")


def _heading_template(outline: ChangelogOutline, model: FileHeading, release: ReleaseHeading) -> str:
    dates = [one.date for _, one in outline.releases if one.date]
    below = next((one.version for heading, one in outline.releases if heading.start > model.start), None)
    names = {one: name for one, name in ((below, "{previous}"), (release.version, "{version}")) if one}

    def version(found: re.Match[str]) -> str:
        number = parse_version(found[0]) if "." in found[0] else None
        return names.get(number, found[0]) if number else found[0]

    def date(found: re.Match[str]) -> str:
        pattern = pattern_of(found[0], "." in found[0] if (vote := is_day_first(dates)) is None else vote)
        return "{date}" if pattern == ISO else f"{{date:{pattern}}}"

    # An id of its own, or a target that is defined elsewhere, holds for that release only.
    text = re.sub(r"\s*\{[ :]*#[^}]*\}|<a (?:name|id)=[^>]*>\s*</a>\s*|(?<=\])\[[^\]]*\]", "", model.text)
    text = re.sub(r"`([^`<]+)`__?|(?<=\d)__?(?= |$)", r"\1", text) if outline.is_rst else text
    text = _NUMBER.sub(version, _literally(text))
    if "{version}" not in text:
        text = _NUMBER.sub("{version}", text, count=1)
    text = DATE.sub(date, text)
    if (release.rest or release.is_yanked) and (kept := re.match(r".*\{(?:version|date[^}]*)\}[^\s:,]*", text)):
        text = kept[0] + ")" * (kept[0].count("(") - kept[0].count(")"))
    template = model.frame.format(text)

    line = _first_line(model, outline.lines)
    if not release.date and DATE.search(line) and _DATE_LINE.fullmatch(DATE.sub("", line)):
        template += "\n\n" + DATE.sub(date, _literally(line))
    return template


def _literally(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")

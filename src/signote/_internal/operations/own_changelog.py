"""The changelog that a project keeps by hand: where it is, how it is written, and where later releases go."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin
from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.files import decode, resolve_inside, splice, write_atomically
from signote._internal.notes.importers.headings import (
    DATE,
    UNRELEASED_WORDS,
    ReleaseHeading,
    find_openings,
    is_day_first,
)
from signote._internal.notes.importers.markdown import Block
from signote._internal.notes.importers.read import OldNotes, read_old_notes
from signote._internal.notes.importers.rst import find_titles
from signote._internal.notes.model import Problem
from signote._internal.operations.importing import ImportPlan, add_notes
from signote._internal.render.dates import ISO, pattern_of
from signote._internal.render.export import seals
from signote._internal.render.export.formats import SECTIONS
from signote._internal.versions import parse_version

_FOLDERS = ("", "docs", "doc", "docs/source", "doc/source")
_NAMES = ("changelog", "changes", "history", "news", "releasenotes", "whatsnew")
# Such a page is as often about how to make a release.
_DOUBTFUL_NAMES = ("releases", "release")
_SUFFIXES = (".md", ".markdown", ".rst", ".txt", "")

_MARKDOWN = re.compile(r"^#{1,6} \S|^ *```|\]\(\w+://|^<!--", re.MULTILINE)
_RST = re.compile(r"^\.\. |>`_|:\w+:`|::$|(?<!`)``\w|^[-=~^+*#\"]{4,}$", re.MULTILINE)
_BARE_HEADING = re.compile(r"(?:#+|\*\*|\[)?(?:(?:version|release) |v)?\d+\.\d.{0,60}", re.IGNORECASE)
_ANCHOR = re.compile(r"\.\. _[^:]+:\s*|<a (?:name|id)=[^>]*>\s*(?:</a>)?\s*|\([\w.-]+\)=\s*")
_BULLET = re.compile(r" {0,2}([-*+]) {1,3}(?![*-] [*-])\S")
_NUMBER = re.compile(r"\d+(?:\.\d+)*(?:[-._]?(?:alpha|beta|rc|post|dev|a|b)[-.]?\d*(?![a-z]))*", re.IGNORECASE)
_DATE_LINE = re.compile(r"[\W_]*(?:(?:released?|date|on)\b[\W_]*)*", re.IGNORECASE)
_NOT_A_NOTE = re.compile(
    r"<!--(?s:.*?)-->|^\[[^\]\n]+\]: .*|^\.\.(?! [\w:-]+::| __:)(?: .*)?(?:\n +\S.*)*$", re.MULTILINE
)
"""Comments, and the targets of links, which the rest of the file may need."""
_PLAIN = "{}"


@dataclass(frozen=True)
class OwnChangelog:
    file: str
    """Relative to the project's root."""
    settings: dict[str, str | bool]
    """The keys of [tool.signote] with which the export continues the file."""
    path: Path
    outline: "ChangelogOutline"

    def add_markers(self) -> None:
        """Puts them above the newest release, unless the file has them."""
        saved = self.path.read_bytes()
        text = decode(saved, self.file)
        if seals.split_at_markers(text, self.file):
            return
        outline = self.outline
        markers = "\n\n".join(seals.markers(outline.is_rst)) + "\n"
        line = outline.top_of_releases
        if line is None:
            line, above = len(outline.lines), text
        else:
            markers, above = markers + "\n", "".join(f"{one}\n" for one in outline.lines[:line])
        gap = "" if not above or above.endswith("\n\n") else "\n" if above.endswith("\n") else "\n\n"
        write_atomically(self.path, splice(saved, line, line, gap + markers))

    def move_unreleased_notes(self, project: Project) -> ImportPlan | None:
        """Makes them entries, and takes them out of the file, where they would stay unreleased for ever.

        Unless all of them can be placed, the file keeps them too. Call this once the markers stand below the notes.
        """
        if (heading := self.outline.unreleased) is None:
            return None
        saved = self.path.read_bytes()
        above = (seals.split_at_markers(decode(saved, self.file), self.file) or [""])[0].split("\n")[:-2]
        old = read_old_notes(self.path, project)
        notes = tuple(one for one in old.releases if one.version is None and (one.entries or one.highlights))
        if not notes or heading.start >= len(above):
            return None
        doubts = [problem for problem in old.unplaced if heading.end < problem.line <= len(above)]
        for other in self.outline.headings:
            if heading.start < other.start < len(above) and other.level <= heading.level:
                doubts.append(
                    Problem(self.file, other.start + 1, f"`{other.text}` may not be about the next release", "")
                )
        plan = add_notes(project, OldNotes(notes, tuple(doubts)))
        if not plan.unplaced:
            kept = "".join(f"{found}\n\n" for found in _NOT_A_NOTE.findall("\n".join(above[heading.end :])))
            write_atomically(self.path, splice(saved, heading.start, len(above), kept))
        return plan


def find_own_changelog(project: Project, latest: Version | None) -> OwnChangelog | None:
    """A file that lists releases goes before one that only points to it, and then the root before `docs/`."""
    found: list[tuple[str, Path, ChangelogOutline]] = []
    for file, path in _candidates(project.root):
        text = decode(path.read_bytes(), file, errors="replace")
        is_exported = seals.is_sealed(text) and not seals.split_at_markers(text, file)
        outline = _read_outline(text, file, project)
        if not is_exported and (outline.releases or _name(path.name) not in _DOUBTFUL_NAMES):
            found.append((file, path, outline))
    if not found:
        return None
    file, path, outline = min(found, key=lambda one: not one[2].releases)
    # What would stop the export is said now, while nothing is written.
    seals.split_at_markers(decode(path.read_bytes(), file), file)

    settings: dict[str, str | bool] = {"export": file, **_style_settings(outline, file)}
    if last := latest or outline.newest:
        settings["export-after"] = str(last)
    return OwnChangelog(file, settings | {"export-undocumented": False}, path, outline)


def _candidates(root: Path) -> list[tuple[str, Path]]:
    """Each file's name from the root, and where it really is."""
    names = (*_NAMES, *_DOUBTFUL_NAMES)
    ranked = [
        ((_name(file.name) in _DOUBTFUL_NAMES, depth, names.index(_name(file.name)), file.name), file, real)
        for depth, folder in enumerate(_FOLDERS)
        for file in (root / folder).glob("*")
        if _name(file.name) in names and file.suffix.lower() in _SUFFIXES
        if (real := resolve_inside(file, root)) and real.is_file()
    ]
    return [(real.relative_to(root.resolve()).as_posix(), real) for _, _, real in sorted(ranked)]


def _name(file: str) -> str:
    return re.sub("[-_ ]", "", Path(file).stem.lower())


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
    unreleased: FileHeading | None
    """The heading above them that opens the unreleased notes."""

    @property
    def newest(self) -> Version | None:
        return max((release.version for _, release in self.releases if release.version), default=None)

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


def _read_outline(text: str, file: str, project: Project) -> ChangelogOutline:
    suffix, lines = PurePosixPath(file).suffix.lower(), text.split("\n")
    is_rst = suffix == ".rst" or (
        suffix not in (".md", ".markdown") and len(_RST.findall(text)) > len(_MARKDOWN.findall(text))
    )
    headings = list(_rst_headings(lines) if is_rst else _markdown_headings(text))
    releases, unreleased = list[tuple[FileHeading, ReleaseHeading]](), []
    for row in (headings, list(_bare_headings(lines))):
        blocks = [Block("heading", one.text, one.start, one.level) for one in row if not releases]
        for index, release in find_openings(blocks, project).items():
            if release.is_foreign:
                continue
            if release.version and not (release.is_unreleased or _says_unreleased(_first_line(row[index], lines))):
                releases.append((row[index], release))
            elif not releases:
                unreleased.append(row[index])
    return ChangelogOutline(lines, is_rst, headings, releases, next(iter(unreleased), None))


def _style_settings(outline: ChangelogOutline, file: str) -> dict[str, str]:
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

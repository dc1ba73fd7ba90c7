"""Where the releases of a changelog begin, and what their headings say of them."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.notes.importers.entry_types import is_section_title
from signote._internal.notes.importers.markdown import Block, plain, read_blocks
from signote._internal.versions import parse_version

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_SPELLINGS = (
    rf"{_YEAR}(?P<sign>[-/.\u2010-\u2013])\d\d?(?P=sign)\d\d?",  # 2026-01-31
    rf"\d\d?(?P<mark>[-/.])\d\d?(?P=mark){_YEAR}",  # 31.01.2026
    rf"{_DAY}\.?[ /-](?:of )?{_MONTH},?[ /-]{_YEAR}",  # 31st of January 2026
    rf"{_MONTH},?[ -]{_DAY}(?:,? |[,-])(?:\d\d:\d\d:\d\d )?{_YEAR}",  # January 31, 2026
    rf"{_YEAR},?[ /-]{_MONTH}[ /-]{_DAY}",  # 2026 Jan 31
    rf"{_YEAR}[01]\d[0-3]\d",  # 20260131
)
DATE = re.compile(
    r"(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?(?<![\w.])"
    rf"(?P<day>{'|'.join(_SPELLINGS)})(?:[T ]\d\d:\d\d\S*)?(?!\.?\d)",
    re.IGNORECASE,
)

_VERSION = re.compile(
    r"(?:(?<![\w.#])(?:v\.?|r|version|release)?|(?<=[a-z]_))(?P<number>(?:\d+!)?\d+(?:\.\d+)*"
    r"(?:[-._ ]?(?:alpha|beta|rc|release candidate|preview|pre(?!-rel)|(?<! )[abc])(?:[-._ ]?\d+(?![-/\d]))?)?"
    r"(?:[-._]?post[-.]?\d*|[rp]\d+|-\d\d?(?![-\d]))?(?:[-._]?dev[-.]?\d*)?(?:\+[a-z\d.]+)?)"
    r"(?:[.-]?final)?(?![\w]|\.[\w*])",
    re.IGNORECASE,
)
# `Changes from 1.1 to 1.2` tells of the second.
_FORMER_VERSION = re.compile(r"(?i)^(?:(?:changes )?(?:from|between) \S+ (?:to|and)|\S+ (?:->|=>|\u2192)) (?=v?\d)")
_RANGE = re.compile(
    r"(?i)(?<![\w.])v?(?P<major>\d+)\.\d[\w.]*(?: (?:to|through|thru) (?=v?\d+\.\d)"
    r"|(?: ?[-\u2013] ?| ?\.\.\.? ?)(?=v?(?P=major)\.\d[\w.]*(?: \(|$)))"
)
_BEFORE_A_VERSION = re.compile(r"(?i)\b(?:before|pre|prior to|(?:older|earlier) than)[ -]$")
UNRELEASED_WORDS = re.compile(
    r"\b(?:unreleased|not (?:yet )?released|(?:in|under)[ -](?:development|progress)|upcoming|to be released|tb[ad]"
    r"|pending|wip)\b|\b[\dxy]{4}-(?:\d\d|xx|mm|\?\?)-(?:xx|dd|\?\?)",
    re.IGNORECASE,
)
_NEXT = re.compile(
    r"\W*(?:dev|development|develop|next|master|main|head|trunk|git|future|latest|current|vnext)"
    r"(?: (?:release|version|changes|branch))?\W*",
    re.IGNORECASE,
)
_KIND_OF_RELEASE = re.compile(r"\b(?:patch|stable|beta|alpha|candidate|final|first|initial|major|minor|maintenance)\b")
_STOCK_WORDS = re.compile(r"\b(?:version|ver|released?|notes|changes|changelog|in|for|what|s|new)\b")


def day_of(found: re.Match[str]) -> str:
    """What `DATE` found, with plain dashes. Three letters tell a month, however the rest of it is spelled."""
    day = re.sub("[\u2010-\u2013]", "-", found["day"])
    return re.sub(rf"(?i)\b{_MONTH}", lambda month: month[0][:3], day)


def is_day_first(dates: list[str]) -> bool | None:
    """`25/01/2020` elsewhere in the file settles what `01/02/2020` means."""
    numbers = (re.match(r"(\d\d?)[-/.](\d\d?)[-/.]", date) for date in dates)
    votes = {int(found[1]) > 12 for found in numbers if found and max(int(found[1]), int(found[2])) > 12}
    return votes.pop() if len(votes) == 1 else None


@dataclass(frozen=True)
class ReleaseHeading:
    version: Version | None
    """None if it opens the unreleased notes and names no version."""
    source: str
    lead: str = ""
    """The words before the version, other than `Version` and the like: the project's name, or a sentence."""
    date: str | None = None
    rest: str = ""
    is_unreleased: bool = False
    is_yanked: bool = False
    is_foreign: bool = False
    """It is a release of another package, which shares the file."""


def read_release_heading(heading: str) -> ReleaseHeading | None:
    text = plain(heading[:1000]).replace("`", "")[:300]
    named = _FORMER_VERSION.sub("", text)
    if (start := _RANGE.search(named)) and not DATE.match(named, start.end()):
        named = named[: start.start()] + named[start.end() :]
    # A calendar version looks like a date, so a date is only taken out where that leaves a version.
    for date in (*sorted(DATE.finditer(named), key=lambda date: date["sign"] == "."), None):
        undated = named[: date.start()] + " " + named[date.end() :] if date else named
        if found := next(filter(_is_version, _VERSION.finditer(undated)), None):
            return _heading(text, found, day_of(date) if date else None)
    is_next = _NEXT.fullmatch(text) or (UNRELEASED_WORDS.search(text) and len(text.split()) < 7)
    is_section = re.search(r"deprecat|remov|breaking", text, re.IGNORECASE)
    return ReleaseHeading(None, text, is_unreleased=True) if is_next and not is_section else None


def _heading(source: str, found: re.Match[str], date: str | None) -> ReleaseHeading | None:
    number = re.sub(r"(?<=\d)p(?=\d)", ".post", found["number"].lower())
    version = parse_version(number.replace("release candidate", "rc").replace(" ", ""))
    if version is None:
        return None
    before, after = found.string[: found.start()], found.string[found.end() :]
    lead = " ".join(re.findall(r"\w+", _STOCK_WORDS.sub("", before.lower().rstrip("_"))))
    rest = _without_stock_words(after)
    return ReleaseHeading(
        version,
        source,
        "" if UNRELEASED_WORDS.fullmatch(lead) else lead,
        date,
        rest,
        is_unreleased=bool(UNRELEASED_WORDS.search(found.string) or _NEXT.fullmatch(rest)),
        is_yanked="yanked" in after.lower(),
    )


def _without_stock_words(text: str) -> str:
    """What follows the version, less `yanked`, `released on`, and the brackets and dashes that the date has left."""
    text = re.sub(r"(?i)\byanked\b(?=\W*$)", "", text)
    text = re.sub(r"(?i)\b(?:released?(?: on|[ -]date| notes)?|changelog)\b:?(?=\W*$)", "", text)
    text = re.sub(r"[(\[][\s,;:-]*[)\]]", "", text).strip(" -\u2013\u2014:,/|]")
    text = text[1:-1].strip(" ,;-") if re.fullmatch(r"\([^()]*\)", text) else text
    return text if re.search(r"\w", text) else ""


def _is_version(found: re.Match[str]) -> bool:
    before, after = found.string[: found.start()], found.string[found.end() :]
    if _BEFORE_A_VERSION.search(before):
        return False
    if "." in found["number"]:
        return not re.match(r"-[a-z]", after, re.IGNORECASE) or bool(re.match(r"-(?:unrel|stable)", after))
    if found[0][0] in "vV" or re.search(r"(?i)\b(?:version|release) $", before):
        return after[:1] not in ("-", "/")
    # A number alone can be a release, or a year that groups releases.
    return len(before.split()) <= 1 and not re.search(r"\w", after) and bool(re.fullmatch(r"\d{1,3}", found[0]))


def find_openings(blocks: list[Block], project: Project) -> dict[int, ReleaseHeading]:
    """The blocks that open a release, by their index."""
    headings = _release_headings(blocks, project)
    if not any(heading.version for heading in headings.values()):
        return headings
    # Over the years, somebody forgets to make the line a heading.
    for index, block in enumerate(blocks):
        heading = read_release_heading(block.text) if block.kind == "paragraph" and "\n" not in block.text else None
        if heading and heading.version and heading.date and not (heading.lead or heading.rest):
            headings[index] = heading
    return headings


def _release_headings(blocks: list[Block], project: Project) -> dict[int, ReleaseHeading]:
    """`Python 3.8 support` has a version too, so a heading has to look like the others that name one."""
    found = {
        index: heading
        for index, block in enumerate(blocks)
        if block.kind == "heading" and (heading := read_release_heading(block.text))
    }
    names = {" ".join(re.findall(r"\w+", name.lower())) for name in (project.distribution, project.package, "")}
    styles = Counter((blocks[index].level, heading.lead) for index, heading in found.items() if heading.version)
    top = min((level for level, _ in styles), default=0)
    usual = max(styles, key=lambda style: (style[1] in names or style[0] == top, styles[style]), default=(0, ""))
    headings: dict[int, ReleaseHeading] = {}
    last = None
    for index, heading in found.items():
        level = blocks[index].level
        is_repeated = last is not None and heading.version and heading.version == headings[last].version
        is_inner = (last is not None and level > blocks[last].level) or is_section_title(blocks[index].text)
        is_bare = re.fullmatch(r"(?i)(?:version |release )?\S+", heading.source)
        if is_repeated and is_inner and not (heading.date or is_bare or heading.is_unreleased):
            continue  # `What's new in 5.1` is a section of the release that is open.
        is_plain = heading.lead in names or heading.lead == usual[1]
        is_number = heading.version is not None and len(heading.version.release) == 1
        if heading.version is None:
            is_release = not styles or level <= usual[0] or not headings
        elif heading.lead == "python" and heading.lead not in names and not heading.date:
            is_release = False
        elif is_number and not heading.date:
            is_release = is_plain and level == usual[0]
        elif level > usual[0]:
            is_release = bool(heading.date) or (is_plain and (heading.is_unreleased or not heading.rest))
        else:
            is_release = is_plain or bool(heading.date) or (len(heading.lead.split()) == 1 and not heading.rest)
        if is_release:
            headings[index], last = heading, index
    leads = {heading.lead for heading in headings.values()}
    own = {"", *(leads & names - {""} or [usual[1]])}
    foreign = {lead for lead in leads - own if _is_another_package(lead, own, headings.values())}
    deepest = max((blocks[index].level for index, heading in headings.items() if heading.lead in own), default=0)
    return {
        index: replace(heading, is_foreign=heading.lead in foreign and heading.version is not None)
        for index, heading in found.items()
        if (blocks[index].level <= deepest if heading.lead in foreign else index in headings)
    }


def _is_another_package(lead: str, own: set[str], headings: Iterable[ReleaseHeading]) -> bool:
    """`Hotfix 1.2.1` and a former name count along with the project's releases. Another package counts by itself."""
    if is_section_title(lead) or _KIND_OF_RELEASE.search(lead):
        return False
    row = [(one.version, one.lead == lead) for one in headings if one.version and one.lead in (lead, *own)]
    ours = [version for version, is_theirs in row if not is_theirs]
    if ours and ours[0] < ours[-1]:
        row.reverse()
    is_named = any(own) and not lead.endswith(tuple(filter(None, own)))
    for index, (version, is_theirs) in enumerate(row):
        newer = next((other for other, theirs in reversed(row[:index]) if not theirs), None)
        older = next((other for other, theirs in row[index:] if not theirs), None)
        if is_theirs and ((newer and version >= newer) or (older and (is_named or version <= older))):
            return True
    return False


def read_headless(text: str) -> list[Block]:
    """For a text whose releases open with a plain line or a bullet, such as `1.2.0 (2020-01-31):`."""
    lines = text.split("\n")
    starts = [index for index, line in enumerate(lines) if _opens_release(line)]
    blocks = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        blocks.append(Block("heading", lines[start].lstrip("-*+= ").rstrip("*=: "), start + 1, 1))
        body = read_blocks(textwrap.dedent("\n".join(lines[start + 1 : end])), start + 2)
        blocks += [replace(block, level=block.level + 1) for block in body]
    return blocks


def _opens_release(line: str) -> bool:
    # A role, as in :release:`1.2.0`, is a Sphinx extension's, which has its own rules for what is in a release.
    is_plain = line[:1].strip() and len(line) < 100 and ":`" not in line
    heading = read_release_heading(line.lstrip("-*+= ")) if is_plain else None
    if heading is None or heading.version is None:
        return heading is not None and len(line.split()) < 3
    return len(heading.lead.split()) <= 1 if heading.date else not heading.lead and len(heading.rest.split()) < 4

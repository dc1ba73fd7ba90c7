"""Which release a heading names, and what it says of it."""

import re
from dataclasses import dataclass

from packaging.version import Version

from signote._internal.notes.importers.dates import DATE, day_of
from signote._internal.notes.importers.markdown import plain
from signote._internal.versions import parse_version

_VERSION = re.compile(
    r"(?:(?<![\w.#])(?:v\.?|r|version|release)?|(?<=[a-z]_))(?P<number>(?:\d+!)?\d+(?:\.\d+)*"
    r"(?:[-._ ]?(?:alpha|beta|rc|release candidate|preview|pre(?!-rel)|(?<! )[abc])(?:[-._ ]?\d+(?![-/\d]))?)?"
    r"(?:[-._]?post[-.]?\d*|r\d+|-\d\d?(?![-\d]))?(?:[-._]?dev[-.]?\d*)?(?:\+[a-z\d.]+)?)"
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
_STOCK_WORDS = re.compile(r"\b(?:version|ver|released?|notes|changes|changelog|in|for|what|s|new)\b")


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
    version = parse_version(found["number"].lower().replace("release candidate", "rc").replace(" ", ""))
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

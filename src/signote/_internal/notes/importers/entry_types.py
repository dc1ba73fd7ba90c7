"""What type a note has, going by the headings above it and by its own first words."""

import re
from collections.abc import Mapping

from signote._internal.notes.importers.markdown import plain
from signote._internal.notes.spelling import find_type, keyword

_KINDS = {
    "breaking": r"breaking|incompatib\w+|backwards?",
    "security": r"security|vulnerabilit\w+",
    "deprecation": r"deprecat\w+",
    "removal": r"remov\w+|dropped",
    "known-issue": r"known|caveats?|limitations",
    "performance": r"performance|perf|optimi[sz]ations?|speed|efficiency",
    "docs": r"docs?|documentation",
    "feature": r"feat|features?|usecase|added|additions?|enhancements?"
    r"|(?:new|improved|improvements?)(?!.*(?:fix|contribut))",
    "fix": r"(?:bug|hot)?fix(?:e[sd])?|bugs?",
    "other": r"misc|miscellan\w+|others?|change[sd]|general",
}
_KIND_WORD = re.compile("|".join(_KINDS.values()) + "|new|improved|improvements?")
_FILLER = {"and", "major", "minor", "notable", "important", "issues", "notes", "change", "what", "s", "updates", "non"}
_CHORES = re.compile(r"refactor\w*|maintenance|clean-?ups?|internals?|updates|tweaks|chores|upgrades|more")
_OWN_VERSION = re.compile(r"(?i)(?: -| in| for) (?:[\w-]+ )?v?\d+(?:\.\w+)+$| in this (?:release|version)$")
_OF_ANOTHER_PRODUCT = re.compile(r"(?i)(?<!new)(?<!changes) (?:in|for) (?!version|release)[\w-]+ v?\d")
# How to upgrade is a warning to callers. `Upgrades` are of dependencies, and `Migrations` is a part of a package.
_HOW_TO_UPGRADE = re.compile(
    r"(?:upgrade|upgrading|migration|migrating)(?: (?:notes?|guides?|instructions|steps|warnings?|considerations))?"
    r"|(?:upgrading|migrating|migration) (?:from|to) .*|(?:how to|before you|notes on) (?:upgrad|migrat)\w+.*"
)
_EXPIRED = re.compile(
    r"\b(?:expired|enforced|finali[sz]ed|executed|completed|remov\w+(?! and| or))\b[\w ]*\bdeprecat"
    r"|\bdeprecat\w+ (?:(?!and |or |for |to |will )\w+ )?(?:removed|removals?|expired|enforced)\b"
)
_ANNOUNCED = re.compile(
    r"\b(?:upcoming|future|planned|pending|scheduled|to be|will be)\b.*\b(?:breaking|incompat|remov)"
)
_BREAKS = re.compile(r"\b(?:breaking|incompatible)(?: api)? changes\b")
_NOT_A_KIND = re.compile(r"`[^`]*`|:\w+:|\b(?:non|not?)[- ]?breaking|backwards?[ -]compatible")
_HIGHLIGHTS = re.compile(
    r"(?i)\W*(?:(?:release|key|main|major) )?(?:highlights?|summary|overview|introduction|tl;?dr|prelude)"
    r"(?: (?:of|in|for) (?:th(?:e|is) (?:release|version)|(?:\S+ )?v?\d\S*))?\W*"
)
_REMOVED = re.compile(r"^(?:remov|dropp?)(?:e[ds]?)?\b|\b(?:been|was|were|now) (?:removed|dropped)\b")
_OPENINGS = {
    "breaking": r"(?:breaking(?: changes?)?|backwards?[- ]incompatible(?: changes?)?)\W*[:\]!.)]",
    "security": r"security(?: fix)?\W*[:\]]|cve-\d",
    "deprecation": r"deprecat(?:e[sd]?|ion\W*:)|[^.]{0,120}\b(?:is|are|been) (?:now )?deprecated\b",
    "fix": r"(?:bug ?)?fix(?:e[sd])?\b|bug\W*[:\]]",
    "feature": r"(?:add(?:ed|s)?|new|introduced?|implement(?:ed)?)\b|feat(?:ure)?\W*[:(\]]",
    "docs": r"doc(?:s|umentation)?\W*[:(\]]|document(?:ed)?\b",
}
_PICTURE = r"!\[(?P<alt>[^\[\]]*)\]\((?P<source>[^)\s]*)[^)]*\)"
_LABEL = re.compile(
    rf"(?:(?P<link>\[)?{_PICTURE}(?(link)\]\([^)]*\))"
    r"|(?P<sign>\*\*|`|)\\?\[(?P<words>[\w ,/.-]{1,80})\\?\](?P=sign)(?![(\[])|\|(?P<name>\w+)\|):?(?:\s+(?:- +)?|\Z)"
)
_GRAVE = ("breaking", "security", "deprecation")


def read_section_heading(heading: str, types: Mapping[str, str]) -> tuple[str | None, str | None]:
    """The type of the notes under it, and the heading itself as their area if it says more than the type does."""
    text = _title(heading)
    if own := next((name for name, title in types.items() if keyword(text) in (keyword(title), keyword(name))), None):
        # What stood in a changelog was published, whatever it was called.
        return ("other", text) if own == "internal" else (own, None)
    prose = _prose(text)
    kind = _kind(prose)
    is_mixed = _is_mixed(prose)
    if is_mixed and kind not in ("breaking", "security"):
        kind = "other"
    says_more = is_mixed or not kind or "`" in text or not _has_only_stock_words(prose)
    return (find_type(kind, types) if kind else None), (text or None if says_more else None)


def is_section_title(heading: str) -> bool:
    """Whether it names kinds of notes and nothing else, so that it cannot be the title of one note."""
    prose = _prose(_title(heading))
    is_stock = _has_only_stock_words(_CHORES.sub("", prose).replace("expired", ""))
    return "`" not in heading and _kind(prose) is not None and is_stock


def is_highlights_heading(heading: str) -> bool:
    return _HIGHLIGHTS.fullmatch(plain(heading)) is not None


def _title(heading: str) -> str:
    """`Features removed in 5.1` only repeats its release's version. `Fixes for Python 3.12` says more."""
    text = plain(heading).strip(" :")
    shorter = _OWN_VERSION.sub("", text)
    return shorter if _kind(_prose(shorter)) and not _OF_ANOTHER_PRODUCT.search(text) else text


def _prose(text: str) -> str:
    return " ".join(re.sub(r"[^\w&,/+.-]", " ", _NOT_A_KIND.sub(" ", text.lower())).split())


def _kind(prose: str) -> str | None:
    is_short = len(re.findall(r"\w[\w.]*", prose)) <= 5
    if _ANNOUNCED.search(prose):
        return "deprecation"
    if _BREAKS.search(prose) or _HOW_TO_UPGRADE.fullmatch(prose) or _EXPIRED.search(prose):
        return "breaking"
    kinds = (kind for kind, pattern in _KINDS.items() if is_short and re.search(rf"\b(?:{pattern})\b", prose))
    kind = next(kinds, None)
    if kind == "feature" and re.search(r"\b(?:maintenance|internal|refactor\w*)\b.*improve", prose):
        return "other"
    return "breaking" if kind == "removal" else kind


def _is_mixed(prose: str) -> bool:
    """`Bug fixes and other changes` is, and `Parser and lexer fixes` is not."""
    parts = re.split(r" and | ?[&,/+] ?", prose)
    kinds = {_kind(part) or ("other" if _CHORES.search(part) else None) for part in parts} - {None}
    return len(kinds) > 1 and ("fix" in kinds or {"breaking", "other"} <= kinds or {"breaking", "feature"} <= kinds)


def _has_only_stock_words(prose: str) -> bool:
    return all(word in _FILLER or _KIND_WORD.fullmatch(word) for word in re.findall(r"\w+", prose))


def type_of_label(label: str) -> str | None:
    """That of `Fix` or `MajorFeature`, and none for a label that says anything more."""
    words = keyword(label).replace("-", " ")
    kind = _kind(words) if is_section_title(words) else None
    return None if kind == "other" else kind


def take_stated_type(summary: str, section: str | None) -> tuple[str, str | None]:
    """The text without the label or badge that states its type, as in `[bug, orm] Text`, and that type."""
    labels, end = [], 0
    for found in _LABEL.finditer(summary):
        is_last = found.end() == len(summary) and summary[found.start() - 1].isspace()
        if found.start() == end and found.end() < len(summary):
            end = found.end()
        elif found.start() == end or not is_last:
            continue
        in_address = filter(type_of_label, re.findall(r"[^\W_]+", (found["source"] or "").rpartition("/")[2]))
        text = (
            found["words"] or found["name"] or (found["alt"] if type_of_label(found["alt"]) else next(in_address, ""))
        )
        words = re.split(r" ?, ?", text)
        labels += [(kind, found, [w for w in words if w != word]) for word in words if (kind := type_of_label(word))]
    if not labels:
        return summary, None
    kind, found, others = min(labels, key=lambda label: label[0] not in _GRAVE)
    # Under `Breaking changes`, a fix is still a break. Under `Fixed`, `[docs]` only says where.
    if section not in (None, "other", kind) and (section in _GRAVE[:2] or kind in ("docs", "performance")):
        return summary, None
    kept = f"[{', '.join(others)}] " if others else ""
    return (summary[: found.start()] + kept + summary[found.end() :]).rstrip(), kind


def guess_type(summary: str, section: str | None) -> str:
    """From a note's first words, where its section leaves the type open."""
    opening = re.sub(r"`[^`]+`", "code", plain(summary[:300]).lower()).lstrip("[(")
    if re.match(_OPENINGS["breaking"], opening):
        return "breaking"
    if section == "deprecation" and _REMOVED.search(opening):
        return "breaking"
    if section not in (None, "other"):
        return section
    if stated := re.match(r"([\w ]{3,20})(?:\([^()]*\))?(!?):", opening):
        section = ("breaking" if stated[2] else type_of_label(stated[1])) or section
    opening = re.sub(r"^[\w ,]+\] ", "", opening)
    guesses = (name for name, pattern in _OPENINGS.items() if re.match(pattern, opening))
    return section or next(guesses, "other")

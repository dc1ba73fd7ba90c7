"""What type a note has, going by the headings above it and by its own first words."""

import re
from collections.abc import Mapping

from signote._internal.notes.importers.markdown import plain
from signote._internal.notes.spelling import find_type, keyword

_KINDS = {
    "breaking": r"breaking|incompatib\w+|incompatible|backwards?|upgrad\w+|migrat\w+",
    "security": r"security|vulnerabilit\w+",
    "deprecation": r"deprecat\w+",
    "removal": r"remov\w+",
    "known-issue": r"known|caveats?|limitations",
    "performance": r"performance|perf|optimi[sz]ations?|speed",
    "docs": r"docs?|documentation",
    "feature": r"feat|features?|added|additions?|enhancements?|(?:new|improved|improvements?)(?!.*(?:fix|contribut))",
    "fix": r"(?:bug|hot)?fix(?:e[sd])?|bugs?",
    "other": r"misc|miscellan\w+|others?|change[sd]|general",
}
_KIND_WORD = re.compile("|".join(_KINDS.values()) + "|new|improved|improvements?")
_FILLER = {"and", "major", "minor", "notable", "important", "issues", "notes", "change", "what", "s", "updates", "non"}
_REMOVED = re.compile(r"^(?:remov|dropp?)(?:e[ds]?)?\b|\b(?:been|was|were|now) (?:removed|dropped)\b")
_OPENINGS = {
    "breaking": r"(?:breaking(?: changes?)?|backwards?[- ]incompatible(?: changes?)?)\W*[:\]!.)]",
    "security": r"security(?: fix)?\W*[:\]]|cve-\d",
    "deprecation": r"deprecat(?:e[sd]?|ion\W*:)|[^.]{0,120}\b(?:is|are|been) (?:now )?deprecated\b",
    "fix": r"(?:bug ?)?fix(?:e[sd])?\b|bug\W*[:\]]",
    "feature": r"(?:add(?:ed|s)?|new|introduced?|implement(?:ed)?)\b|feat(?:ure)?\W*[:(\]]",
    "docs": r"doc(?:s|umentation)?\W*[:(\]]|document(?:ed)?\b",
}


def read_section_heading(heading: str, types: Mapping[str, str]) -> tuple[str | None, str | None]:
    """The type of the notes under it, and the heading itself as their area if it says more than the type does."""
    text = re.sub(r" - v?\d+(?:\.\w+)+$", "", plain(heading).strip(" :"))
    if own := next((name for name, title in types.items() if keyword(text) in (keyword(title), keyword(name))), None):
        # What stood in a changelog was published, whatever it was called.
        return ("other", text) if own == "internal" else (own, None)
    prose = re.sub(r"`[^`]*`|:\w+:|non-?breaking|backwards?[ -]compatible", " ", text.lower())
    words = re.findall(r"\w+", prose)
    is_short = len(words) <= 5
    kind = next(
        (kind for kind, pattern in _KINDS.items() if is_short and re.search(rf"\b(?:{pattern})\b", prose)), None
    )
    says_more = not kind or "`" in text or any(w not in _FILLER and not _KIND_WORD.fullmatch(w) for w in words)
    kind = "breaking" if kind == "removal" else kind
    return (find_type(kind, types) if kind else None), (text or None if says_more else None)


def guess_type(summary: str, section: str | None) -> str:
    """From a note's first words, where its section leaves the type open."""
    opening = plain(summary[:300]).lower().lstrip("[(")
    if re.match(_OPENINGS["breaking"], opening):
        return "breaking"
    if section == "deprecation" and _REMOVED.search(opening):
        return "breaking"
    if section not in (None, "other"):
        return section
    guesses = (name for name, pattern in _OPENINGS.items() if re.match(pattern, opening))
    return section or next(guesses, "other")

"""Which of a release's notes tells which of its API changes, going by the names in their text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from signote._internal.api.change import Change
from signote._internal.api.model import Api
from signote._internal.config.model import Project
from signote._internal.notes.model import Entry
from signote._internal.python.paths import leaf, parent

_NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_LOOKS_LIKE_CODE = re.compile(r"\w[._]\w|[a-z][A-Z]|[A-Z]{2}[a-z]")


@dataclass(frozen=True)
class _Mentions:
    entry: Entry
    prose: str
    words: frozenset[str]
    names: frozenset[str]
    """What is written as code or looks like it, and the paths under which the APIs list those."""
    parents: frozenset[str]
    """`pkg.A` for `pkg.A.b`."""
    is_about_a_callable: bool


def match_changes(
    entries: Sequence[Entry], changes: Sequence[Change], apis: Sequence[Api], project: Project
) -> dict[str, list[Change]]:
    """For each slug, the changes that no other note tells more clearly."""
    changed = {leaf(change.symbol) for change in changes if change.parameter}
    notes = [_read(entry, changed, apis, project) for entry in entries]
    namesakes = Counter(map(leaf, {path for api in apis for path in api.symbols}))
    matched: dict[str, list[Change]] = {}
    for change in changes:
        spellings = _spellings(change, namesakes)
        scores = [_score(note, change, spellings) for note in notes]
        best = max(scores, default=0)
        for note, score in zip(notes, scores, strict=True):
            if score == best > 0:
                matched.setdefault(note.entry.slug, []).append(change)
    return matched


def _read(entry: Entry, changed: set[str], apis: Sequence[Api], project: Project) -> _Mentions:
    """`changed` has the last names of the callables whose parameters changed."""
    # Examples use much that did not change.
    text = re.sub(
        r"(?s)```.*?```|\]\([^)]*\)|https?://\S+", " ", f"{entry.summary}\n{entry.details or ''}".replace("\\_", "_")
    )
    words = set(_NAME.findall(text))
    code = " ".join([*re.findall(r"`([^`]+)`", text), *re.findall(r"([\w.]+)[(=]", text), entry.area or ""])
    names = {*_NAME.findall(code), *filter(_LOOKS_LIKE_CODE.search, words)}
    names |= {f"{entry.area}.{name}" for name in names if entry.area}
    names |= {re.sub(r"\.__(?:init|new)__$", "", project.expand(name)) for name in names}
    full = {*names, *(f"{project.package}.{name}" for name in names)}
    names |= {listed for name in full for api in apis if (listed := api.resolve(name))}
    parents = {name[: dot.start()] for name in names for dot in re.finditer(r"\.", name)}
    symbols = (symbol for name in full for api in apis if (symbol := api.get(name)))
    has_callable = bool(names & changed) or any(symbol.parameters is not None for symbol in symbols)
    return _Mentions(entry, text.lower(), frozenset(words | names), frozenset(names), frozenset(parents), has_callable)


def _spellings(change: Change, namesakes: Counter[str]) -> set[str]:
    """Its paths and their ends. The last name alone will do if nothing else has it, or a parameter goes with it."""
    ends = {path.split(".", cut)[-1] for path in change.paths for cut in range(path.count(".") + 1)}
    return {end for end in ends if "." in end or namesakes[end] <= 1 or change.parameter}


def _score(note: _Mentions, change: Change, spellings: set[str]) -> int:
    """0 if the note does not tell the change."""
    is_named = bool(
        spellings & note.names
        or {leaf(change.symbol), leaf(parent(change.symbol))} <= note.names
        or (change.change == "added" and spellings & note.parents)
    )
    has_verb = bool(change.kind.verbs and re.search(rf"\b(?:{change.kind.verbs})", note.prose))
    parameters = {change.parameter, change.to} - {None}
    if not change.parameter:
        return 4 + has_verb if is_named else 0
    if is_named and parameters & note.words:
        return 4 + has_verb
    if parameters & note.names and has_verb and not note.is_about_a_callable:
        return 3
    # Half a mention must not hide a break that nobody wrote down.
    if change.breaking:
        return int(is_named and has_verb and note.entry.type == "breaking")
    return 2 if parameters & note.names and "_" in change.parameter else int(is_named)

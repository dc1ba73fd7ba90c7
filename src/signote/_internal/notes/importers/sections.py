"""What stands under a release's heading: highlights, thanks, and an entry for each note that tells a change."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from pathlib import PurePosixPath

from signote._internal.config.model import Project
from signote._internal.notes.importers.entry_types import (
    guess_type,
    is_highlights_heading,
    is_section_title,
    read_section_heading,
    take_stated_type,
)
from signote._internal.notes.importers.markdown import Block, join_blocks, plain, read_blocks
from signote._internal.notes.importers.prose import (
    VERB,
    group_notes,
    introduces_list,
    introduction_length,
    is_essay,
    tells_a_change,
)
from signote._internal.notes.importers.roles import with_references, without_roles
from signote._internal.notes.importers.thanks import is_thanks_heading, newcomer, read_thanks, with_thanks_heading
from signote._internal.notes.model import Entry, Problem, Release

_ANNOUNCES_A_SUMMARY = re.compile(r"(?i)highlight|(?:for example|such as|in short):$")
_CLOSING = re.compile(r"(?i)\W*(?:(?:see the )?(?:full|complete) (?:change ?log|diff|list)|(?:many |special )?thank)")

_LABEL_LEVEL = 10
_MAX_AREA_DEPTH = 3
_SIGNS = r"[\s!-/:-@\[-`{-~\u2013\u2014\u2026]*+"
_NOTHING = re.compile(rf"(?i){_SIGNS}(?:n/?a|none|nothing(?: yet)?|tb[ad]|todo)?{_SIGNS}|<[A-Z][A-Z `]{{9}}[^>]*>")
_EMPHASISED = re.compile(r"(\*\*?|__?)(?!\s)[^*\n]{1,70}\1(?: \([\w -]+\))?:?")
_REMOVALS = re.compile(r"(?i)\W*(?:features )?(?:remov(?:ed|als?)|dropped)(?: features)?(?: in \S+)?")
_NAMES_A_SECTION = re.compile(r"(?i)(?::|\b(?:changes|fixes|features|improvements|updates))\W*$")
_LEAD_IN = re.compile(r"(?i)\b(?:the following|changes (?:are|include)|what.s changed)\b|^(?:full )?change ?log$")
_MONTH_OF_RELEASE = re.compile(r"[A-Z][a-z]+,? (?:19|20)\d\d")
_SAYS_REMOVED = re.compile(r"(?i)remov|drop|delet|no longer|gone")


def read_body(
    blocks: list[Block], file: str, project: Project, *, is_fragment: bool = False
) -> tuple[Release, list[Problem]]:
    """The release has no version yet. A fragment has no introduction: its prose is a note."""
    blocks = with_labels(with_thanks_heading(blocks))
    length = 0 if is_fragment else _introduction_length(blocks)
    highlights, notes = blocks[:length], list[Block]()
    closing: list[Block] = []
    names: list[str] = []
    problems = []
    for first, *section in _sections(blocks[length:]):
        if first.kind == "heading" and is_highlights_heading(first.text):
            highlights += section
        elif first.kind == "heading" and is_thanks_heading(first.text):
            thanked, kept, lead_ins = read_thanks(section)
            names += thanked
            closing += [first, *kept] if kept else []
            message = "the sentence that announces the contributors is left out; their names are kept"
            problems += [Problem(file, block.line, message, "nothing") for block in lead_ins]
        elif name := newcomer(first):
            names.append(name)
        else:
            notes.append(first)
    while len(notes) > 1 and notes[-1].kind == "paragraph" and _CLOSING.match(notes[-1].text):
        closing.insert(0, notes.pop())
    found = list(_read_notes(notes, file, project))
    explanations = [item for item in found if isinstance(item, Block)]
    release = Release(
        None,
        "",
        tuple(item for item in found if isinstance(item, Entry)),
        highlights=without_roles(join_blocks([*highlights, *explanations, *closing])) or None,
        contributors=tuple(dict.fromkeys(names)),
    )
    return release, problems


def _introduction_length(blocks: list[Block]) -> int:
    first_heading = next((index for index, block in enumerate(blocks) if block.kind == "heading"), len(blocks))
    end = next((index for index, block in enumerate(blocks[:first_heading]) if block.kind == "item"), first_heading)
    if end == len(blocks):
        return next((index for index, block in enumerate(blocks) if tells_a_change(block)), end)
    if end == first_heading or not end:
        return end
    lead = blocks[end - 1]
    # Where the notes have sections, a list that the introduction announces is a part of the introduction.
    is_summary = introduces_list(lead) or _ANNOUNCES_A_SUMMARY.search(lead.text[-200:])
    if is_summary and first_heading < len(blocks) and not tells_a_change(lead):
        return first_heading
    return end - 1 if introduces_list(lead) else end


def _sections(blocks: list[Block]) -> Iterator[list[Block]]:
    """The heading of highlights or of thanks with all that is under it, and each other block by itself."""
    section: list[Block] = []
    for block in blocks:
        is_opening = block.kind == "heading" and (is_highlights_heading(block.text) or is_thanks_heading(block.text))
        if section and block.kind == "heading" and (is_opening or _ends(section[0], block)):
            yield section
            section = []
        if section:
            section.append(replace(block, text=plain(block.text)) if block.kind == "heading" else block)
        elif is_opening:
            section = [block]
        else:
            yield [block]
    if section:
        yield section


def _ends(opening: Block, heading: Block) -> bool:
    return heading.level <= opening.level or is_section_title(heading.text)


@dataclass(frozen=True)
class Placement:
    """What the headings above a note say about it."""

    type: str | None = None
    area: str | None = None
    headings: tuple[str, ...] = ()

    def under(self, heading: str, project: Project) -> "Placement":
        kind, area = read_section_heading(without_roles(heading), project.types)
        if self._has_topic(kind):
            area = area or plain(heading).strip(" :")
        # `What's new` may stand over sections of any kind.
        is_own_kind = self.type == "feature" and is_section_title(heading) and not self._has_topic(kind)
        if self.type not in (None, "other") and (area or kind in (None, "other")) and not (is_own_kind and area):
            kind = self.type
        if area is None or area.lower() in (project.package, project.distribution) or _LEAD_IN.search(area):
            area = self.area
        elif name := re.fullmatch(r"`([^`]+)`|(\w+(?:\.\w+)+)", area):
            area = name[1] or name[2]
        elif self.area:
            area = f"{self.area} / {area}"
        return Placement(kind or self.type, area, (*self.headings, plain(heading).strip(" :")))

    def _has_topic(self, kind: str | None) -> bool:
        """`Security` below `Breaking changes` or `Minor features` only says where the break or the feature is."""
        if self.type == "breaking":
            return kind not in (None, "other", "breaking", "deprecation")
        is_under_features = self.type == "feature" and any("features" in title.lower() for title in self.headings)
        return is_under_features and kind in ("security", "performance", "docs")


def provenance(file: str, *headings: str) -> str:
    """What a maintainer needs in order to review a type or a date, which are guesses from these words."""
    name = PurePosixPath(file).name
    return f"Imported from {name}: {' > '.join(headings)}" if any(headings) else f"Imported from {name}"


def _read_notes(blocks: list[Block], file: str, project: Project) -> Iterator[Entry | Block]:
    """The entries, and the blocks that explain a whole section and so belong to no entry.

    The entries have no slugs yet, and their `file` and `lines` point into the source.
    """
    above = [(0, Placement())]
    for (heading, body), (following, _) in pairwise([*_by_heading(blocks), (None, [])]):
        if heading:
            while above[-1][0] >= heading.level:
                above.pop()
            outer = above[-1][1]
            placement = outer.under(heading.text, project)
            above.append((heading.level, placement))
            if placement.area != outer.area and _is_title_of_a_note(heading, body, following, outer):
                title = replace(heading, kind="paragraph")
                yield from make_entry([title, *body], replace(placement, area=outer.area), file, project)
                continue
            has_subsections = following is not None and heading.level < following.level
            if length := introduction_length(body, is_before_notes=has_subsections):
                yield from (replace(heading, text=plain(heading.text).strip(" :")), *body[:length])
                body = body[length:]
        for note in group_notes(body):
            yield from _entries(note, above[-1][1], file, project, _MAX_AREA_DEPTH)


def _is_title_of_a_note(heading: Block, body: list[Block], following: Block | None, outer: Placement) -> bool:
    """A heading over an essay is one, and so is a whole sentence over nothing at all."""
    if is_section_title(heading.text):
        return False
    if not body:
        is_sentence = len(heading.text.split()) > 3 and not _NAMES_A_SECTION.search(heading.text)
        return is_sentence and (following is None or following.level <= heading.level)
    return is_essay(body, is_subsection=bool(outer.headings))


def make_entry(blocks: list[Block], placement: Placement, file: str, project: Project) -> Iterator[Entry]:
    """One entry of all the blocks, or none if they only say that there is nothing to say."""
    if not blocks or _NOTHING.fullmatch(join_blocks(blocks)):
        return
    cut = 1 if blocks[0].kind in ("paragraph", "heading") else len(blocks)
    summary, details = join_blocks(blocks[:cut]), join_blocks(blocks[cut:])
    area = placement.area
    if any(map(_REMOVALS.fullmatch, placement.headings)) and not _SAYS_REMOVED.search(summary):
        # `Python 3.8 support.` under `Breaking Changes` would say the opposite of what it said under `Removed`.
        area = area or "Removed"
    entry = Entry("", "other", summary, details, area=area, file=file, lines={"summary": blocks[0].line})
    entry = with_references(entry, project.links)
    summary, stated = take_stated_type(entry.summary, placement.type)
    type = guess_type(summary, stated or placement.type)
    yield replace(entry, type=type, summary=summary, comment=provenance(file, *placement.headings))


def hide(entries: list[Entry], reason: str) -> tuple[list[Entry], Problem]:
    """Keeps what another tool did not publish as entries that signote does not publish either."""
    message = f"{reason}, so it becomes an `internal` entry, which is never published"
    problem = Problem(entries[0].file, entries[0].lines["summary"], message, "nothing, or give it a type to publish it")
    return [replace(entry, type="internal") for entry in entries], problem


def _entries(note: list[Block], placement: Placement, file: str, project: Project, depth: int) -> Iterator[Entry]:
    first, *rest = note
    if first.kind == "item":
        inner = read_blocks(first.text, first.line)
        has_nested_list = len(inner) > 1 and inner[1].kind == "item" and inner[0].kind == "paragraph"
        if depth and has_nested_list and _names_an_area(inner[0].text):
            for nested in group_notes([*inner[1:], *rest]):
                yield from _entries(nested, placement.under(inner[0].text, project), file, project, depth - 1)
            return
        note = [*inner, *rest]
    yield from make_entry(note, placement, file, project)


def _names_an_area(text: str, max_words: int = 4) -> bool:
    if "](" in text or text.startswith("["):
        return False  # An area holds no link and no label.
    name = plain(text).rstrip(": ")
    words = re.sub(r"`[^`]+`", "code", name).split()
    is_sentence = name.endswith((".", "!")) or VERB.match(name) or re.search(r"[.:] |\d{3}|://", " ".join(words))
    return 0 < len(words) <= max_words and (not is_sentence or read_section_heading(name, {})[1] is None)


def with_labels(blocks: list[Block]) -> list[Block]:
    """The paragraphs that serve as headings become headings, below all others."""
    return [
        replace(block, kind="heading", level=_LABEL_LEVEL) if following and _is_label(block, following) else block
        for block, following in zip_longest(blocks, blocks[1:])
    ]


def _is_label(block: Block, following: Block) -> bool:
    """`**Bugfixes**` on a line of its own is a heading, and so is `Bugfixes:` above a list."""
    if block.kind != "paragraph" or following.kind == "heading":
        return False
    text = plain(block.text)
    if text.endswith(":") and (is_highlights_heading(text) or is_thanks_heading(text)):
        return True
    is_brief = text.endswith(":") or (len(text.split()) <= 5 and not text.endswith((".", "!")))
    is_emphasised = _EMPHASISED.fullmatch(block.text) is not None and "](" not in block.text
    is_area = following.kind == "item" and _names_an_area(block.text, 4 if text.endswith(":") else 7)
    return ((is_emphasised and is_brief) or is_area) and not _MONTH_OF_RELEASE.fullmatch(text)


def _by_heading(blocks: list[Block]) -> list[tuple[Block | None, list[Block]]]:
    groups: list[tuple[Block | None, list[Block]]] = [(None, [])]
    for block in blocks:
        if block.kind == "heading":
            groups.append((block, []))
        else:
            groups[-1][1].append(block)
    return groups

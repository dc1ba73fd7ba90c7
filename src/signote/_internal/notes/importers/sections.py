"""The notes of one release: each bullet, and each stretch of prose, becomes an entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from pathlib import PurePosixPath

from signote._internal.config.model import Project
from signote._internal.notes.importers.entry_types import guess_type, read_section_heading
from signote._internal.notes.importers.markdown import Block, join_blocks, plain, read_blocks
from signote._internal.notes.importers.roles import with_references, without_roles
from signote._internal.notes.model import Entry

_LABEL_LEVEL = 10
_MAX_AREA_DEPTH = 3
_NOTHING = re.compile(r"\W*+(?:n/?a|none|nothing(?: yet)?|tb[ad]|todo)?\W*|<[A-Z][A-Z `]{9}[^>]*>", re.IGNORECASE)
_EMPHASISED = re.compile(r"(\*\*?|__?)(?!\s)[^*\n]{1,70}\1(?: \([\w -]+\))?:?")
_EXAMPLE = re.compile(r"(?i)(?:for example|for instance|example|e\.g\.|before|after)\b.{0,40}:$")
_REMOVALS = re.compile(r"(?i)\W*remov(?:ed|als?)")
_SAYS_REMOVED = re.compile(r"(?i)remov|drop|delet|no longer|gone")
_VERB = re.compile(r"(?i)(?:add|remov|fix|deprecat|renam|drop|chang|updat|improv|mov|support|allow|mak|us)\w{0,3} ")


@dataclass(frozen=True)
class Placement:
    """What the headings above a note say about it."""

    type: str | None = None
    area: str | None = None
    headings: tuple[str, ...] = ()

    def under(self, heading: str, project: Project) -> "Placement":
        kind, area = read_section_heading(without_roles(heading), project.types)
        if self.type not in (None, "other") and (area or kind in (None, "other")):
            kind = self.type
        if area is None or area.lower() in (project.package, project.distribution) or _is_lead_in(area):
            area = self.area
        elif name := re.fullmatch(r"`([^`]+)`|(\w+(?:\.\w+)+)", area):
            area = name[1] or name[2]
        elif self.area:
            area = f"{self.area} / {area}"
        return Placement(kind or self.type, area, (*self.headings, plain(heading).strip(" :")))


def provenance(file: str, *headings: str) -> str:
    """What a maintainer needs in order to review a type or a date, which are guesses from these words."""
    name = PurePosixPath(file).name
    return f"Imported from {name}: {' > '.join(headings)}" if any(headings) else f"Imported from {name}"


def split_introduction(blocks: list[Block]) -> tuple[str | None, list[Block]]:
    """The prose that stands before a release's notes, and the rest."""
    blocks = _with_labels(blocks)
    end = next((index for index, block in enumerate(blocks) if block.kind in ("heading", "item")), 0)
    if end and blocks[end].kind == "item" and _introduces_list(blocks[end - 1]):
        end -= 1
    return without_roles(join_blocks(blocks[:end])) or None, blocks[end:]


def read_entries(blocks: list[Block], file: str, project: Project) -> Iterator[Entry]:
    """The entries have no slugs yet, and their `file` and `lines` point into the source."""
    above = [(0, Placement())]
    groups = _by_heading(_with_labels(blocks))
    for (heading, body), (following, _) in pairwise([*groups, (None, [])]):
        if heading:
            while above[-1][0] >= heading.level:
                above.pop()
            outer = above[-1][1]
            placement = outer.under(heading.text, project)
            above.append((heading.level, placement))
            if placement.area != outer.area and _is_title_of_a_note(heading, body, following):
                title = replace(heading, kind="paragraph")
                yield from make_entry([title, *body], replace(placement, area=outer.area), file, project)
                continue
        for note in _notes(body):
            yield from _entries(note, above[-1][1], file, project, _MAX_AREA_DEPTH)


def _is_title_of_a_note(heading: Block, body: list[Block], following: Block | None) -> bool:
    """A heading over nothing but prose is one, and so is a whole sentence over nothing at all."""
    if body:
        return all(block.kind != "item" for block in body)
    return len(heading.text.split()) > 3 and (following is None or following.level <= heading.level)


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
    yield replace(entry, type=guess_type(entry.summary, placement.type), comment=provenance(file, *placement.headings))


def _entries(note: list[Block], placement: Placement, file: str, project: Project, depth: int) -> Iterator[Entry]:
    first, *rest = note
    if first.kind == "item":
        inner = read_blocks(first.text, first.line)
        has_nested_list = len(inner) > 1 and inner[1].kind == "item" and inner[0].kind == "paragraph"
        if depth and has_nested_list and _names_an_area(inner[0].text):
            for nested in _notes([*inner[1:], *rest]):
                yield from _entries(nested, placement.under(inner[0].text, project), file, project, depth - 1)
            return
        note = [*inner, *rest]
    yield from make_entry(note, placement, file, project)


def _notes(body: list[Block]) -> list[list[Block]]:
    """Code belongs to the note before it, and a list to the sentence that announces it."""
    notes: list[list[Block]] = []
    for block in body:
        last = notes[-1] if notes else None
        if last is None:
            continues = False
        elif block.kind == "item":
            continues = last[0].kind != "item" and (last[-1].kind == "item" or _introduces_list(last[-1]))
        else:
            is_example = "other" in (block.kind, last[-1].kind) or _EXAMPLE.match(block.text)
            continues = bool(is_example) or last[-1].text.endswith(":")
        if last and continues:
            last.append(block)
        else:
            notes.append([block])
    return notes


def _introduces_list(block: Block) -> bool:
    is_general = re.search(r"(?i)\b(?:changes|release|version|highlights|fixes|features)\b", block.text[-80:])
    return block.kind == "paragraph" and block.text.endswith(":") and not is_general


def _is_lead_in(text: str) -> bool:
    return re.search(r"(?i)\b(?:the following|changes (?:are|include)|what.s changed)\b", text) is not None


def _names_an_area(text: str) -> bool:
    name = plain(text).rstrip(": ")
    words = re.sub(r"`[^`]+`", "code", name).split()
    is_sentence = name.endswith((".", "!")) or _VERB.match(name) or re.search(r"[.:] |\d{3}|://", " ".join(words))
    return 0 < len(words) <= 4 and (not is_sentence or read_section_heading(name, {})[1] is None)


def _with_labels(blocks: list[Block]) -> list[Block]:
    return [
        replace(block, kind="heading", level=_LABEL_LEVEL) if following and _is_label(block, following) else block
        for block, following in zip_longest(blocks, blocks[1:])
    ]


def _is_label(block: Block, following: Block) -> bool:
    """`**Bugfixes**` on a line of its own is a heading, and so is `Bugfixes:` above a list."""
    if block.kind != "paragraph" or following.kind == "heading":
        return False
    text = plain(block.text)
    is_brief = text.endswith(":") or (len(text.split()) <= 5 and not text.endswith((".", "!")))
    is_emphasised = _EMPHASISED.fullmatch(block.text) is not None
    return (is_emphasised and is_brief) or (following.kind == "item" and _names_an_area(block.text))


def _by_heading(blocks: list[Block]) -> list[tuple[Block | None, list[Block]]]:
    groups: list[tuple[Block | None, list[Block]]] = [(None, [])]
    for block in blocks:
        if block.kind == "heading":
            groups.append((block, []))
        else:
            groups[-1][1].append(block)
    return groups

"""What stands under a release's heading, sorted into highlights, notes and thanks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from signote._internal.config.model import Project
from signote._internal.notes.importers.entry_types import is_highlights_heading, is_section_title
from signote._internal.notes.importers.markdown import Block, join_blocks, plain
from signote._internal.notes.importers.prose import introduces_list, tells_a_change
from signote._internal.notes.importers.roles import without_roles
from signote._internal.notes.importers.sections import read_notes, with_labels
from signote._internal.notes.importers.thanks import is_thanks_heading, read_thanks
from signote._internal.notes.model import Entry, Problem, Release

_ANNOUNCES_A_SUMMARY = re.compile(r"(?i)highlight|(?:for example|such as|in short):$")
_CLOSING = re.compile(r"(?i)\W*(?:(?:see the )?(?:full|complete) (?:change ?log|diff|list)|(?:many |special )?thank)")


def read_body(
    blocks: list[Block], file: str, project: Project, *, is_fragment: bool = False
) -> tuple[Release, list[Problem]]:
    """The release has no version yet. A fragment has no introduction: its prose is a note."""
    blocks = with_labels(blocks)
    length = 0 if is_fragment else _introduction_length(blocks)
    highlights, notes = blocks[:length], list[Block]()
    closing: list[Block] = []
    names: list[str] = []
    problems = []
    for first, *section in _sections(blocks[length:]):
        if first.kind == "heading" and is_highlights_heading(first.text):
            highlights += section
        elif first.kind == "heading" and is_thanks_heading(first.text):
            thanks = read_thanks(section)
            names += thanks.names
            closing += [first, *thanks.kept] if thanks.kept else []
            message = "the sentence that announces the contributors is left out; their names are kept"
            problems += [Problem(file, block.line, message, "nothing") for block in thanks.left_out]
        else:
            notes.append(first)
    while len(notes) > 1 and notes[-1].kind == "paragraph" and _CLOSING.match(notes[-1].text):
        closing.insert(0, notes.pop())
    found = list(read_notes(notes, file, project))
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

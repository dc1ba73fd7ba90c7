"""Tells a paragraph that is a note from one that explains, and finds the blocks that make one note."""

import re
from itertools import pairwise

from signote._internal.notes.importers.markdown import Block, plain

VERB = re.compile(r"(?i)(?:add|remov|fix|deprecat|renam|drop|chang|updat|improv|mov|support|allow|mak|us)\w{0,3} ")
_OPENS_A_CHANGE = re.compile(
    r"(?i)\W*(?:(?:add|fix|allow|correct|implement|revert|prevent|bump|avoid)(?:e?s|ed)?|drop(?:s|ped)?"
    r"|(?:remov|deprecat|renam|updat|improv|introduc|replac|resolv|restor|upgrad)e[sd]?|changed?|bug ?fix|new)\b"
    r"(?! (?:in|are|include)\b)"
)
_SAYS_A_CHANGE = re.compile(r"(?i)\b(?:now|no longer|removed|deprecated|renamed|added|fixed|changed)\b")
_REFERS_BACK = re.compile(r"(?i)(?:this|these|that|it|they|if|to|so|but|note|see|previously|instead|as|because)\b")
_ENDS_IN_A_REFERENCE = re.compile(r"[^\W\d]{3}.*(?:#\d+|\{\w+\}`\d+`)\W*$")
_EXAMPLE = re.compile(r"(?i)(?:for example|for instance|example|e\.g\.|before|after)\b.{0,40}:$")
_GENERAL = re.compile(r"(?i)\b(?:changes|release|version|highlights|fixes|features)\b")


def tells_a_change(block: Block) -> bool:
    """Whether a paragraph reads like a bullet that lacks its sign."""
    return block.kind == "paragraph" and reads_like_a_note(block.text)


def reads_like_a_note(markdown: str) -> bool:
    text = plain(markdown[:2000])
    if _OPENS_A_CHANGE.match(text):
        return True
    sentence = text.partition(". ")[0]
    is_about_code = "`" in sentence and _SAYS_A_CHANGE.search(sentence)
    return not _REFERS_BACK.match(text) and bool(is_about_code or _ENDS_IN_A_REFERENCE.search(text[-200:]))


def introduces_list(block: Block) -> bool:
    """Whether the list after it is a part of its sentence, and not a list of notes."""
    return block.kind == "paragraph" and block.text.endswith(":") and not _GENERAL.search(block.text[-80:])


def is_essay(body: list[Block], *, is_subsection: bool) -> bool:
    """Whether a section is prose about one thing, whose lists are parts of that prose."""
    if body[0].kind == "item":
        return False
    leads = [before for before, block in pairwise(body) if block.kind == "item" and before.kind != "item"]
    if all(map(introduces_list, leads)):
        return True
    announces_notes = body[1].kind == "item" and len(leads) == 1 and _GENERAL.search(body[0].text)
    return is_subsection and not announces_notes


def introduction_length(blocks: list[Block], *, is_before_notes: bool) -> int:
    """How many blocks explain the notes that follow them: a list or, if `is_before_notes`, the next section."""
    without_list = len(blocks) if is_before_notes else 0
    end = next((index for index, block in enumerate(blocks) if block.kind == "item"), without_list)
    if 0 < end < len(blocks) and introduces_list(blocks[end - 1]):
        end -= 1
    return next((index for index, block in enumerate(blocks[:end]) if tells_a_change(block)), end)


def group_notes(body: list[Block]) -> list[list[Block]]:
    """Code and explanations belong to the note before them, and a list to the sentence that announces it."""
    notes: list[list[Block]] = []
    for index, block in enumerate(body):
        if notes and _continues(notes[-1], block, body[index + 1 : index + 2]):
            notes[-1].append(block)
        else:
            notes.append([block])
    return notes


def _continues(note: list[Block], block: Block, following: list[Block]) -> bool:
    last = note[-1]
    if block.kind == "item":
        return introduces_list(last) or (last.kind == "item" and len(note) > 1)
    if block.kind == "other" or last.text.endswith(":") or _EXAMPLE.match(block.text):
        return True
    has_own_list = introduces_list(block) and any(other.kind == "item" for other in following)
    return not (tells_a_change(block) or (has_own_list and note[0].kind == "item"))

"""The people whom a release thanks."""

import re
from itertools import takewhile

from signote._internal.notes.importers.markdown import Block, plain
from signote._internal.notes.importers.prose import reads_like_a_note
from signote._internal.notes.importers.roles import without_roles

_HEADING = re.compile(
    r"(?i)(?:(?:many|special|big) )?(?:thanks|thank you|shout ?outs?|kudos)(?: to)?(?: all)?(?: of)?(?: our| the)?"
    r"(?: contributors)?|(?:(?!for |to )\w+ ){0,3}(?:contributors?|authors|committers)(?: shout ?outs?| list| thanks)?"
    r"(?: (?:to|in|for|of|since) (?:(?:this|the) (?:release|version)|.*\d.*))?|credits|acknowledge?ments?|people"
)
# Signs for a first contribution, and counts of commits.
_MARKS = re.compile(r"^\d+ +|(?: *(?:[+*]|\(\d+\)|\(new(?: contributor)?\)|<[^<>]*@[^<>]*>))+$")
_FIRST_CONTRIBUTION = re.compile(r"@?(?P<name>\S+(?: \S+){0,2}?) (?:made|for making) \w+ first contribution\b.*")
_PROSE = re.compile(
    r"(?<= )(?:for|to|the|who|and|with|this|from|all|our|as|is|was|by|people|contribut\w+|every\w+)(?![-\w])"
    r"|^(?:[Tt]hanks?|None|N/A)\b|[`!?]|://|: "
)
_ANNOUNCES_PEOPLE = re.compile(r"(?i)\b(?:authors|contributors|people|folks)\b")
_PERSON = re.compile(r"[^\s`]+|[^\W_a-z]\S*(?: \S+){0,2} [^\W_a-z]\S*")
_LEAD_IN = re.compile(r"(?i)\b(?:contribut\w+|following|people)\b|:$")


def is_thanks_heading(heading: str) -> bool:
    return _HEADING.fullmatch(" ".join(re.findall(r"[^\W_]+", plain(heading)))) is not None


def with_thanks_heading(blocks: list[Block]) -> list[Block]:
    """Moves a list of people that only a sentence announces to the end, under a heading of its own."""
    for start, lead in enumerate(blocks):
        if lead.kind == "paragraph" and _ANNOUNCES_PEOPLE.search(plain(lead.text[-300:])):
            items = list(takewhile(lambda block: block.kind == "item", blocks[start + 1 :]))
            people = [
                item for item in items if _PERSON.fullmatch(plain(item.text)) and not reads_like_a_note(item.text)
            ]
            if 10 * len(people) > 7 * len(items):
                end = start + 1 + len(items)
                return [*blocks[:start], *blocks[end:], Block("heading", "Contributors", lead.line, 1), lead, *items]
    return blocks


def newcomer(block: Block) -> str | None:
    """The person in a line that welcomes one. It is no change, under whichever heading it stands."""
    found = _FIRST_CONTRIBUTION.fullmatch(plain(without_roles(block.text))) if "first" in block.text else None
    return found["name"] if found else None


def read_thanks(blocks: list[Block]) -> tuple[list[str], list[Block], list[Block]]:
    """The names, the blocks that say more than a name, and the sentences that only announce the names."""
    read = [(block, _names(block)) for block in blocks if block.kind != "heading"]
    names = [name for _, found in read for name in found]
    others = [block for block, found in read if not found]
    lead_ins = [block for block in others if names and _is_lead_in(block)]
    return names, [block for block in others if block not in lead_ins], lead_ins


def _is_lead_in(block: Block) -> bool:
    return block.kind == "paragraph" and bool(_LEAD_IN.search(block.text)) and not re.search(r"@|\]\(", block.text)


def _names(block: Block) -> list[str]:
    """Empty unless the block is nothing but names."""
    text = newcomer(block) or plain(without_roles(block.text))
    if block.kind == "other" or text.endswith(":"):
        return []
    parts = re.split(r",? (?:and|&) |[,;] (?![JS]r\b)", text.removesuffix(".") if "," in text else text)
    names = [name for part in parts if (name := _MARKS.sub("", part.strip(" ,")).lstrip("!@"))]
    sentences = sum(len(name.split()) > 6 or bool(_PROSE.search(name)) for name in names)
    # In a long row of people, one has always signed with something odd.
    return names if sentences <= len(names) // 10 else []

"""Where the releases of a changelog begin."""

import re
import textwrap
from collections import Counter
from dataclasses import replace

from signote._internal.config.model import Project
from signote._internal.notes.importers.entry_types import is_section_title
from signote._internal.notes.importers.headings import ReleaseHeading, read_release_heading
from signote._internal.notes.importers.markdown import Block, read_blocks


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
        if is_repeated and is_inner and not heading.date:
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
            is_release = bool(heading.date) or (is_plain and not heading.rest)
        else:
            is_release = is_plain or bool(heading.date) or (len(heading.lead.split()) == 1 and not heading.rest)
        if is_release:
            headings[index], last = heading, index
    return headings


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
    heading = read_release_heading(line.lstrip("-*+= ")) if line[:1].strip() and len(line) < 100 else None
    if heading is None or heading.version is None:
        return heading is not None and len(line.split()) < 3
    return len(heading.lead.split()) <= 1 if heading.date else not heading.lead and len(heading.rest.split()) < 4

"""Most entries are a type, a line of text and a number or two. One pattern reads those without a parser."""

import re
from collections.abc import Collection

from signote._internal.notes.model import Entry
from signote._internal.notes.nodes import MAX_BYTES
from signote._internal.notes.yaml_file import is_placeholder

# ASCII without `#` and `:`, from a letter to a visible sign: nothing in it can mean anything else to YAML.
_TEXT = rb"[A-Z][ -\"$-9;-~]*(?<! )"
_NUMBERS = rb"\[(\d+(?:, \d+)*)\]"
_SIMPLE = re.compile(
    rb"type: ([a-z-]+)\nsummary: (%s)\n(?:issues: %s\n)?(?:prs: %s\n)?" % (_TEXT, _NUMBERS, _NUMBERS),
)


def parse_simple_entry(data: bytes, file: str, slug: str, types: Collection[str]) -> Entry | None:
    """What `parse_entry` would return, or None if it takes more than a glance to be sure of that."""
    if len(data) > MAX_BYTES or (found := _SIMPLE.fullmatch(data)) is None:
        return None
    kind, summary, issues, prs = found.groups()
    kind, summary = kind.decode(), summary.decode()
    if kind not in types or is_placeholder(summary):
        return None
    lines = {"type": 1, "summary": 2}
    if issues:
        lines["issues"] = 3
    if prs:
        lines["prs"] = len(lines) + 1
    return Entry(slug, kind, summary, issues=_numbers(issues), prs=_numbers(prs), file=file, lines=lines)


def _numbers(typed: bytes | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(typed.decode().split(", "))) if typed else ()

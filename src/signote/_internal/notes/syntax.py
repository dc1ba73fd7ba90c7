"""Explains the mistakes that people commonly make in YAML, and shows how the line should read."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from signote._internal.notes.keys import CLAIM, ENTRY, RELEASE, Key
from signote._internal.notes.nodes import try_compose
from signote._internal.notes.spelling import bare, keyword
from signote._internal.notes.values import show_correction
from signote._internal.notes.write import format_expression, format_value

_KEYS = {**ENTRY.by_key, **CLAIM.by_key, **RELEASE.by_key}
_KEY_LINE = re.compile(r"(?P<lead> *(?:- +)?)(?P<key>[A-Za-z_][A-Za-z_-]*) *:(?P<value>.*)")
_BLOCK_SIGN = re.compile(r"\s*[|>][-+\d]{0,2}(?:\s+#.*)?\s*")


@dataclass(frozen=True)
class Mistake:
    line: int
    message: str
    fix: str
    repair: tuple[str, ...] = ()
    """What to put in place of as many lines, so that the rest of the file can be read."""


def diagnose(lines: list[str], error: yaml.YAMLError | None) -> Mistake | None:
    """The first mistake of a known kind, or else what the parser said."""
    for number, line in enumerate(lines, 1):
        if line.startswith(("<<<<<<<", ">>>>>>>")):
            return Mistake(number, "a merge conflict is not resolved", "keep one side, and delete the markers")
    if (mistake := next(_mistakes(lines), None)) or error is None:
        return mistake
    mark = getattr(error, "problem_mark", None)
    number = min(mark.line + 1 if mark else 1, max(len(lines) - 1, 1))
    fix = "check the brackets, quotes and indentation here and just above; text is safest in a block, after `key: |`"
    return Mistake(number, f"this is not YAML: {getattr(error, 'problem', None) or error}", fix)


def _mistakes(lines: list[str]) -> Iterator[Mistake]:
    index = 0
    columns: dict[bool, int] = {}  # The keys of the file start in one column, and those of its claims in another.
    while index < len(lines):
        line, end = lines[index], index + 1
        found = _KEY_LINE.fullmatch(line)
        if space := re.match(r" *([\t\u00a0])\s*[^\s#]", line):
            what = "a tab" if space[1] == "\t" else "a no-break space"
            spaced = (re.sub(r"^\s+", lambda lead: " " * len(lead[0].expandtabs(2)), one) for one in lines[index:])
            yield _replace(index, f"YAML is indented with spaces, and this is {what}", *spaced)
        elif found and (key := _KEYS.get(keyword(found["key"]))):
            lead, value = found["lead"], found["value"]
            if value[:1].strip():
                yield _replace(index, "a key needs `: ` after it", f"{lead}{found['key']}: {value}")
            if len(lead) != (column := columns.setdefault(key in CLAIM.keys, len(lead))):
                aligned = lead.lstrip().rjust(column) + line[len(lead) :]
                yield _replace(index, f"`{found['key']}` is not in line with the keys above it", aligned)
            if key.shape != "claims":
                end = _end_of_value(lines, index, found)
                yield from _unquoted_text(index, found, key, lines[index + 1 : end])
        elif index and not found and line[:1].strip() and not line.startswith(("#", "-", "...", "%", "]", "}")):
            yield _replace(index, "this line is not a key, and is not indented as part of a text", "  " + line)
        index = end


def _end_of_value(lines: list[str], index: int, found: re.Match[str]) -> int:
    """The index after the last line that belongs to the key on this one."""
    end = index + 1
    for number, line in enumerate(lines[end:], end):
        below = None if _BLOCK_SIGN.fullmatch(found["value"]) else _KEY_LINE.fullmatch(line)
        if line.strip():
            if len(line) - len(line.lstrip(" ")) <= len(found["lead"]) or (below and below["key"] in _KEYS):
                break
            end = number + 1
    return end


def _unquoted_text(index: int, found: re.Match[str], key: Key, below: list[str]) -> Iterator[Mistake]:
    """A value that YAML refuses as it stands, and would take as text."""
    lead, name, first = found["lead"], found["key"], found["value"]
    if key.shape in ("references", "names") or _BLOCK_SIGN.fullmatch(first):
        return
    if try_compose("\n".join([f"{' ' * len(lead)}{name}:{first}", *below])):
        return
    text = "\n".join([first, textwrap.dedent("\n".join(below))]).strip()
    is_prose = key.shape in ("markdown", "text", "reason")
    is_quoted = len(text) > 1 and text[0] == text[-1] in "'\"" and not re.match(r"(['\"])[^'\"]*\1\s", text)
    meant = text[1:-1] if is_quoted else text if is_prose else bare(text)
    repair = "{}: '{}'".format(name, meant.replace("'", "''").replace("\n", " "))
    corrected = format_value(name, meant) if is_prose or meant[:1].isalnum() else repair
    if key.shape == "expression":
        corrected, repair = format_expression(name, text), ""  # In quotes it would be a string, and the claim false.
    shown = lead + textwrap.indent(corrected, " " * len(lead)).lstrip()
    yield Mistake(index + 1, f"`{name}` {_cause(text)}", show_correction(shown), (lead + repair, *[""] * len(below)))


def _cause(text: str) -> str:
    sign = text[:1]
    if sign == '"' and "\\" in text:
        return "is in double quotes, where a backslash starts an escape"
    if text.startswith((*"`'\"[]{}@*&!%|>,", "- ", "? ")):
        name = {"`": "a backtick", "'": "a quote", '"': "a quote"}.get(sign, f"`{sign}`")
        return f"starts with {name}, which has a meaning of its own in YAML"
    if " #" in text and ": " not in text:
        return "is cut off at ` #`, where YAML starts a comment"
    return "holds a colon, which YAML takes for the end of a key"


def _replace(index: int, message: str, *corrected: str) -> Mistake:
    return Mistake(index + 1, message, show_correction(corrected[0]), corrected)

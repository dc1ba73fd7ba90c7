"""Finds what a person meant where the YAML parser gave up, and how the line should read."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from signote._internal.notes.keys import CLAIM, ENTRY, RELEASE, Key
from signote._internal.notes.nodes import MAX_DEPTH, MisreadError, compose, too_deep
from signote._internal.notes.spelling import bare, keyword
from signote._internal.notes.values import show_correction
from signote._internal.notes.write import format_expression, format_value

_FIELDS = {**ENTRY.by_key, **CLAIM.by_key, **RELEASE.by_key}
_KEY_LINE = re.compile(r"(?P<lead>\s*(?:-\s*)?)(?P<key>[A-Za-z_-]+) *(?P<colon>[:=\uff1a])(?P<value>.*)")
_TOO_DEEP = re.compile(rf"(?:[\[{{](?:\w+:)? ?){{{MAX_DEPTH + 1}}}")
_BLOCK_SIGN = re.compile(r"[|>][-+\d]{0,2}(?:\s+#.*)?")


@dataclass(frozen=True)
class Mistake:
    line: int
    message: str
    fix: str
    repair: tuple[str, ...] = ()
    """What to put in place of as many lines, so that the rest of the file can be read."""


def diagnose(lines: list[str], error: yaml.YAMLError | None) -> Mistake | None:
    """The first mistake of a known kind, or else what the parser said."""
    if mistake := next(_beyond_repair(lines), None) or next(_mistakes(lines), None):
        return mistake
    if error is None:
        return None
    mark = getattr(error, "problem_mark", None)
    line = min(mark.line + 1 if mark else 1, max(len(lines) - 1, 1))
    fix = "check the brackets, quotes and indentation here and just above; text is safest in a block, after `key: |`"
    return Mistake(line, f"this is not YAML: {getattr(error, 'problem', None) or error}", fix)


def _beyond_repair(lines: list[str]) -> Iterator[Mistake]:
    for number, line in enumerate(lines, 1):
        # The C parser looks far enough ahead to give up on these before it has reported the first bracket.
        if _TOO_DEEP.search(line):
            error = too_deep(number)
            yield Mistake(number, error.message, error.fix)
        if line.startswith(("<<<<<<<", ">>>>>>>")):
            yield Mistake(number, "a merge conflict is not resolved", "keep one side, and delete the markers")


def _mistakes(lines: list[str]) -> Iterator[Mistake]:
    index = 0
    columns: dict[bool, int] = {}
    while index < len(lines):
        line, end = lines[index], index + 1
        found = _KEY_LINE.fullmatch(line)
        field = _FIELDS.get(keyword(found["key"])) if found else None
        if re.match(r" *(?:- *)?[\t\u00a0]\s*[^\s#]", line):
            yield _indented_without_spaces(lines, index)
        elif found and field:
            if found["colon"] != ":" or found["value"][:1].strip(" \t") or found["lead"].endswith("-"):
                lead = found["lead"] + " " * found["lead"].endswith("-")
                corrected = f"{lead}{found['key']}: {found['value'].strip()}"
                yield _replace(index, "a key needs `: ` after it, and a list item `- ` before it", corrected)
            yield from _misaligned(index, found, field, columns)
            if field.shape != "claims":
                end = _end_of_value(lines, index, len(found["lead"]))
                yield from _bad_value(index, found, field, lines[index + 1 : end])
        elif index and not found and line[:1].strip() and not line.startswith(("#", "-", "...", "%", "]", "}")):
            yield _replace(index, "this line is not a key, and is not indented as part of a text", "  " + line)
        index = end


def _indented_without_spaces(lines: list[str], index: int) -> Mistake:
    kind = "a tab" if "\t" in lines[index] else "a no-break space"
    spaced = [
        re.sub(r"^[-\s]+", lambda lead: lead[0].replace("-\t", "- ").replace("\t", "  ").replace("\u00a0", " "), line)
        for line in lines[index:]
    ]
    return Mistake(
        index + 1, f"YAML is indented with spaces, and this is {kind}", show_correction(spaced[0]), (*spaced,)
    )


def _misaligned(index: int, found: re.Match[str], field: Key, columns: dict[bool, int]) -> Iterator[Mistake]:
    """The keys of the file start in one column, and those of its claims in another."""
    in_claim, lead = field in CLAIM.fields, found["lead"]
    column = columns.setdefault(in_claim, len(lead))
    if len(lead) != column:
        aligned = ("- " if "-" in lead else "").rjust(column) + found.string[len(lead) :]
        yield _replace(index, f"`{found['key']}` is not in line with the keys above it", aligned)


def _end_of_value(lines: list[str], index: int, column: int) -> int:
    found = _KEY_LINE.fullmatch(lines[index])
    is_block = bool(found and _BLOCK_SIGN.fullmatch(found["value"].strip()))
    end = index + 1
    for number in range(index + 1, len(lines)):
        line = lines[number]
        if line.strip():
            key = None if is_block else _KEY_LINE.fullmatch(line)
            if len(line) - len(line.lstrip(" ")) <= column or (key and key["key"] in _FIELDS):
                break
            end = number + 1
    return end


def _bad_value(index: int, found: re.Match[str], field: Key, below: list[str]) -> Iterator[Mistake]:
    lead, key, first = found["lead"], found["key"], found["value"].strip()
    try:
        compose("\n".join([f"{' ' * len(lead)}{key}:{found['value']}", *below]))
        return
    except (yaml.YAMLError, MisreadError):
        is_block = _BLOCK_SIGN.fullmatch(first)
    text = f"{'' if is_block else first}\n{textwrap.dedent(chr(10).join(below))}".strip()
    corrected, one_line = _corrections(key, field, text)
    shown = lead + textwrap.indent(corrected, " " * len(lead)).lstrip()
    cause = "is indented unevenly" if is_block else _cause(text)
    yield Mistake(index + 1, f"`{key}` {cause}", show_correction(shown), (lead + one_line, *[""] * len(below)))


def _corrections(key: str, field: Key, text: str) -> tuple[str, str]:
    """What to show, and one line that stands in for it while the rest of the file is read."""
    if field.shape in ("references", "names"):
        items = [word for item in re.split(r"[,\n]", text) if (word := item.strip("-[]#@'\" "))]
        line = f"{key}: [{', '.join(map(_single_quoted, items))}]"
        return line, line
    if field.shape == "expression":
        return format_expression(key, text), ""  # In quotes it would be a string, and the claim a false one.
    if field.shape in ("markdown", "text", "reason"):
        is_wrapped = len(text) > 1 and text[0] == text[-1] in "'\"" and not re.match(r"(['\"])[^'\"]*\1\s", text)
        text = text[1:-1] if is_wrapped else text
        return format_value(key, text), f"{key}: {_single_quoted(text)}"
    word = bare(text)
    line = f"{key}: {word if word[:1].isalnum() and ': ' not in word else _single_quoted(word)}"
    return line, f"{key}: {_single_quoted(word)}"


def _cause(text: str) -> str:
    sign = text[:1]
    if sign == '"' and "\\" in text:
        return "is in double quotes, where a backslash starts an escape"
    if sign in ("'", '"'):
        return "starts with a quote, so YAML expects it to end at the next one"
    if sign in ("[", "{"):
        return f"starts with `{sign}`, so YAML expects a {'list' if sign == '[' else 'mapping'} that ends with it"
    if sign and (sign in "`@*&!%|>,]}" or text[:2] in ("- ", "? ")):
        return f"starts with {'a backtick' if sign == '`' else f'`{sign}`'}, which has a meaning of its own in YAML"
    if " #" in text and ": " not in text:
        return "is cut off at ` #`, where YAML starts a comment"
    return "holds a colon, which YAML takes for the end of a key"


def _single_quoted(text: str) -> str:
    return text if text.isalnum() else "'" + text.replace("'", "''").replace("\n", " ") + "'"


def _replace(index: int, message: str, corrected: str) -> Mistake:
    return Mistake(index + 1, message, show_correction(corrected), (corrected,))

"""Tells whether an edit of a module did no more than move lines and change its functions."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct, msgpack, structs

from signote._internal.python.outline.model import Body, FunctionOutline, Outline, Place


@dataclass(frozen=True)
class Edit:
    lines: dict[int, set[int]]
    """The lines that the statements of each old line are on now."""
    functions: set[str]
    """The `key` of each function that has other parameters or another return annotation, and `body_key` of each
    that has another body."""


def body_key(function: FunctionOutline) -> str:
    return f"{function.key} body"


def find_edit(old: Outline, new: Outline) -> Edit | None:
    """None if they differ in anything else. It takes both apart, so neither is of use afterwards."""
    (old_lines, old_signatures), (new_lines, new_signatures) = _take_out(old), _take_out(new)
    if msgpack.encode(old) != msgpack.encode(new):  # Unlike `==`, this minds the order of names.
        return None
    lines = {1: {1}}  # What has no statement of its own is put on the first line.
    for before, after in zip(old_lines, new_lines, strict=True):
        lines.setdefault(before, set()).add(after)
    pairs = zip(old_signatures, new_signatures, strict=True)
    return Edit(lines, {before[0] for before, after in pairs if before != after})


def _take_out(outline: Outline) -> tuple[list[int], list[tuple[str, object]]]:
    """Removes and returns its line numbers, and the signatures and bodies of its functions."""
    lines = []
    signatures: list[tuple[str, object]] = []
    for part in _parts(outline):
        if isinstance(part, Place):
            lines.append(part.line)
            part.line = 0
        elif isinstance(part, Body):
            for function in (b for bindings in part.bindings.values() for b in bindings):
                if isinstance(function, FunctionOutline):
                    signatures += [
                        (function.key, (function.parameters, function.returns)),
                        (body_key(function), function.body),
                    ]
                    function.parameters, function.returns, function.body = (), None, ""
    return lines, signatures


def _parts(outline: Outline) -> Iterator[object]:
    pending: list[object] = [outline]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, Struct):
            pending += filter(None, structs.astuple(part))
        elif isinstance(part, dict | list | tuple):
            pending += part.values() if isinstance(part, dict) else part

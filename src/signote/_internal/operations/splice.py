"""Replaces some lines of a text file, and no other byte of it."""

import codecs
import io
import json

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def splice(saved: bytes, start: int, stop: int, text: str) -> bytes:
    """`text`, with the line ends of the first line, in place of the lines from `start` up to `stop`, counted from 0."""
    mark = next(filter(saved.startswith, _MARKS), b"")
    encoding = _MARKS.get(mark) or json.detect_encoding(saved)
    lines = io.StringIO(saved[len(mark) :].decode(encoding), newline="").readlines()
    lines[start:stop] = [text.replace("\n", "\r\n") if lines and lines[0].endswith("\r\n") else text]
    return mark + "".join(lines).encode(encoding)

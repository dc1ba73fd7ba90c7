"""Entries and releases as YAML that is pleasant to edit and reads back equal."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import count

from signote._internal.notes.keys import CLAIM, ENTRY
from signote._internal.notes.model import FORMAT, Claim, Entry, Release
from signote._internal.notes.nodes import try_compose

_WIDTH = 120
_SLUG_LENGTH = 48
_NEEDS_ESCAPE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_UNPRINTABLE = re.compile(f"[{_NEEDS_ESCAPE}]")
_ESCAPED = re.compile(f'[{_NEEDS_ESCAPE}\t\n"\\\\]')
_PLAIN = re.compile(r"(?!null$|.*(?:: | #|\t))[\w(/](?:.*[^\s:])?")
_PLAIN_ITEM = re.compile(r"\w[\w./ -]*(?<! )")
_RESERVED_SLUGS = {
    "release",
    "readme",
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)),
}


def format_entry(entry: Entry) -> str:
    parts = [_comment(entry.comment)]
    for key in ENTRY.keys:
        if key.shape == "claims":
            parts.append(format_claims(entry.claims))
        elif isinstance(value := getattr(entry, key.name), str):
            parts.append(format_value(key.name, value))
        elif value:
            parts.append(_list(key.name, value))
    return "".join(parts)


def format_claims(claims: Iterable[Claim]) -> str:
    """The `api:` block, or nothing if there are no claims."""
    parts = []
    for claim in claims:
        values = {key.name: getattr(claim, key.name, None) for key in CLAIM.keys}
        values |= {"parameter": None} | {claim.kind.parameter_key: claim.parameter}
        keys = "".join(
            (format_expression if key.shape == "expression" else format_value)(key.name, value)
            for key in CLAIM.keys
            if (value := values[key.name]) is not None
        )
        parts.append("  - " + _indent(keys, 4).lstrip())
    return "api:\n" + "".join(parts) if parts else ""


def format_release(release: Release) -> str:
    values = {
        "format": FORMAT,
        "date": release.date,
        "previous": release.previous,
        "complete": None if release.complete else "false",
        "imported": "true" if release.imported else None,
        "yanked": "true" if release.yanked == "" else release.yanked,
        "highlights": release.highlights,
    }
    keys = (format_value(key, str(value)) for key, value in values.items() if value is not None)
    contributors = _list("contributors", release.contributors) if release.contributors else ""
    return _comment(release.comment) + "".join(keys) + contributors


def format_value(key: str, text: str) -> str:
    """`key: text` in the plainest style that keeps the text."""
    if not text.strip() or _UNPRINTABLE.search(text):
        return f"{key}: {_quote(text)}\n"
    if _PLAIN.fullmatch(text) and (len(key) + len(text) < _WIDTH - 1 or " " not in text):
        return f"{key}: {text}\n"
    return _block(key, text)


def format_expression(key: str, expression: str) -> str:
    """As in Python wherever YAML lets it stand so: quotes are part of an expression."""
    line = f"{key}: {expression}\n"
    if _UNPRINTABLE.search(expression):
        # They can only be inside a string literal, where an escape means the same.
        return format_expression(key, _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], expression))
    mapping = try_compose(line) if "\n" not in expression and not expression.startswith(tuple("&!|>")) else None
    is_kept = mapping and len(mapping.items) == 2 and mapping.items[1].as_typed(line.split("\n")) == expression
    return line if is_kept else _block(key, expression)


def _list(key: str, values: Iterable[str]) -> str:
    """On one line if it fits."""
    items = [item if _PLAIN_ITEM.fullmatch(item) else _quote(item) for item in values]
    line = f"{key}: [{', '.join(items)}]\n"
    return line if len(line) <= _WIDTH else f"{key}:\n" + "".join(f"  - {item}\n" for item in items)


def _comment(text: str | None) -> str:
    return f"# {' '.join(_UNPRINTABLE.sub(' ', text).split())}\n" if text else ""


def _block(key: str, text: str) -> str:
    # YAML takes a block's indentation from its first line, unless it is told.
    return f"{key}: |{'2' if text[:1].isspace() else ''}\n{_indent(text, 2)}\n"


def _indent(text: str, width: int) -> str:
    return "\n".join(" " * width + line if line else line for line in text.split("\n"))


def _quote(text: str) -> str:
    named = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}
    # Half a surrogate pair is what Python makes of a stray byte in an argument. YAML has no way to write it.
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    return '"' + _ESCAPED.sub(lambda found: named.get(found[0]) or f"\\u{ord(found[0]):04x}", text) + '"'


def slugify(text: str) -> str:
    """A short file name from the first words of a text."""
    prose = re.sub(r"\]\([^)\s]*\)|https?://\S+|(?<=\w)['\u2019](?=\w)", "", text[:1000])
    letters = "".join(c for c in unicodedata.normalize("NFKD", prose) if not unicodedata.combining(c)).casefold()
    slug = "-".join(re.findall(r"[a-z0-9]+", letters))
    if len(slug) > _SLUG_LENGTH:
        slug = slug[: _SLUG_LENGTH + 1].rpartition("-")[0] or slug[:_SLUG_LENGTH]
    return f"{slug}-entry" if slug in _RESERVED_SLUGS else slug or "entry"


def unique_slug(text: str, taken: Container[str]) -> str:
    slug = slugify(text)
    return next(name for number in count(1) if (name := f"{slug}-{number}" if number > 1 else slug) not in taken)

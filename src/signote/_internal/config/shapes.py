"""The shapes of value that settings take. Each reads what people type, or says what to type instead."""

import posixpath
import re
import string
import unicodedata
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from packaging.version import Version

from signote._internal.config.hosting import web_address
from signote._internal.config.pyproject import normalize_key
from signote._internal.errors import SignoteError
from signote._internal.suggestions import offer
from signote._internal.versions import require_version


class Value(Struct, frozen=True):
    """`read` raises SignoteError. An error without a fix gets the option's example."""

    read: Callable[[Any], Any]


class Named(Struct, frozen=True):
    """A table whose keys the user chooses."""

    values: "OptionShape"


class Table(Struct, frozen=True):
    options: tuple["Option", ...]


class Rows(Struct, frozen=True):
    """A list of tables, each with all of these keys that are not optional."""

    row: Table


OptionShape = Value | Named | Table | Rows


class Option(Struct, frozen=True):
    key: str
    shape: OptionShape
    example: str
    """A value, in TOML."""
    meaning: str
    default: str = "none"
    is_shared: bool = True
    """Whether several projects can have the same value."""
    is_optional: bool = False
    """For a key of a row."""


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise SignoteError("must be text in quotes")
    if not value.strip():
        raise SignoteError("is empty")
    return value.strip()


def _line(value: Any) -> str:
    if re.search(r"[\x00-\x1f\x7f-\x9f]", text := _text(value)):
        raise SignoteError("must be one line, without control characters")
    return text


def _path(value: Any) -> str:
    path = posixpath.normpath(_line(value).replace("\\", "/"))
    if re.match(r"/|~|[A-Za-z]:|\.\.(/|$)", path):
        raise SignoteError("leads outside the project", "give a path from the folder of pyproject.toml, and inside it")
    if ".git" in path.lower().split("/"):
        raise SignoteError("leads into git's own folder")
    return "" if path == "." else path


def _path_below(value: Any) -> str:
    if not (path := _path(value)):
        raise SignoteError("cannot be the project's root")
    return path


def _address(value: Any) -> str:
    if address := web_address(_line(value)):
        return address
    raise SignoteError("is not a repository's address")


def _matching(pattern: str, what: str) -> Value:
    def read(value: Any) -> str:
        if not re.fullmatch(pattern, text := _line(value)):
            raise SignoteError(f"must be {what}, which `{text}` is not")
        return text

    return Value(read)


def _name(pattern: str, what: str) -> Value:
    """`f()` is `f`, and full-width letters are the plain ones, as they are to Python."""
    return Value(
        lambda value: _matching(pattern, what).read(unicodedata.normalize("NFKC", _text(value)).removesuffix("()"))
    )


def one_of(*choices: str, **synonyms: str) -> Value:
    spellings = {name.replace("-", ""): name for name in choices} | synonyms

    def read(value: Any) -> str:
        typed = normalize_key(str(value))
        if choice := spellings.get(typed.replace("-", "")):
            return choice
        raise SignoteError(f"cannot be `{value}`", offer(typed, choices))

    return Value(read)


def _versioning(value: Any) -> str:
    scheme = str(value).strip().upper()
    if "." in scheme and re.fullmatch(r"(YY|YYYY)(\.(MM(\.DD)?|MINOR))?(\.MICRO)?", scheme):
        return scheme
    if re.match(r"[0Y]Y|CAL", scheme):
        raise SignoteError(f"cannot be `{value}`", 'name the parts, as in "YY.MINOR.MICRO" or "YYYY.MM.DD"')
    choice: str = one_of("semver", "none", false="none").read(value)
    return choice


def _switch(value: Any) -> bool:
    if (word := str(value).strip().lower()) not in ("true", "false"):
        raise SignoteError("must be `true` or `false`")
    return word == "true"


def _version(value: Any) -> Version:
    return require_version(_line(value))


def list_of(item: Value) -> Value:
    return Value(lambda value: tuple(map(item.read, value if isinstance(value, list) else [value])))


def one_or_more(item: Value) -> Value:
    def read(value: Any) -> tuple[Any, ...]:
        if value == []:
            raise SignoteError("is empty")
        return tuple(dict.fromkeys(list_of(item).read(value)))

    return Value(read)


def or_false(shape: Value) -> Value:
    return Value(lambda value: None if str(value).strip().lower() == "false" else shape.read(value))


def template(base: Value, *fields: str, patterned: str = "") -> Value:
    """The field `patterned` may have a pattern after a colon."""

    def read(value: Any) -> str:
        text: str = base.read(value)
        try:
            parts = string.Formatter().parse(text)
            used = [(name, how or (name != patterned and spec)) for _, name, spec, how in parts if name is not None]
        except ValueError:
            raise SignoteError("has a brace without its partner") from None
        allowed = ", ".join(f"{{{field}}}" for field in fields)
        if any(name not in fields or extra for name, extra in used):
            raise SignoteError("has a placeholder that signote does not know", f"use {allowed}")
        if not used:
            raise SignoteError(f"needs a placeholder: {allowed}")
        return text

    return Value(read)


TEXT = Value(_text)
LINE = Value(_line)
KEYWORD = Value(lambda value: normalize_key(_line(value)))
FOLDER = Value(lambda value: "" if value == "" else _path(value))
PATH = Value(_path_below)
ADDRESS = Value(_address)
IMPORT_NAME = _name(r"[^\W\d]\w*(\.[^\W\d]\w*)*", "a name that Python can import")
DISTRIBUTION = _name(r"[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?", "a name that pip can install")
PATTERN = _name(r"[\w*?\[\]!-]+(\.[\w*?\[\]!-]+)*", "a dotted path or glob")
VERSIONING = Value(_versioning)
VERSION = Value(_version)
SWITCH = Value(_switch)
BULLET = _matching(r"[-*+]", "`-`, `*` or `+`")
LINK = _matching(r"(?i:https?://\S+|[^\s:]+)", "an http(s) or a relative address")
TAG = _matching(r"(?!-)[^\s~^:?*\[\\]+", "a name that git allows for a tag")

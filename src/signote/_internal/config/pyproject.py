"""pyproject.toml as data: the line on which a key stands, and more keys beside what is written."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct

from signote._internal.errors import SignoteError
from signote._internal.files import decode, encode_like, write_atomically

PYPROJECT = "pyproject.toml"
Keys = tuple[str | int, ...]

Setting = str | bool | list[str]


class Pyproject(Struct, frozen=True):
    text: str
    data: dict[str, Any]

    def find(self, *keys: str) -> Keys | None:
        """The keys as they are spelled in the file, if they are there in any spelling."""
        typed: Keys = ()
        for key in keys:
            table = _follow(self.data, typed)
            names = table if isinstance(table, dict) else ()
            match = next((name for name in names if normalize_key(name) == normalize_key(key)), None)
            if match is None:
                return None
            typed += (match,)
        return typed

    def get(self, *keys: str) -> Any:
        typed = self.find(*keys)
        return _follow(self.data, typed) if typed else None

    def get_table(self, *keys: str) -> dict[str, Any]:
        return found if isinstance(found := self.get(*keys), dict) else {}

    def get_list(self, *keys: str) -> list[Any]:
        return found if isinstance(found := self.get(*keys), list) else []

    def get_text(self, *keys: str) -> str | None:
        value = self.get(*keys)
        return value.strip() or None if isinstance(value, str) else None

    @property
    def distribution(self) -> str | None:
        return self.get_text("project", "name") or self.get_text("tool", "poetry", "name")

    def line(self, keys: Keys) -> int | None:
        """tomli keeps no positions, but a key's line is the first whose change makes the key disappear or move."""
        name = next((key for key in reversed(keys) if isinstance(key, str)), None)
        if not name:
            return None
        lines, value = self.text.split("\n"), _follow(self.data, keys)
        for index, line in enumerate(lines):
            if name in line and not line.lstrip().startswith("#"):
                changed = "\n".join([*lines[:index], line.replace(name, name + "-"), *lines[index + 1 :]])
                try:
                    if _follow(tomli.loads(changed), keys) != value:
                        return index + 1
                except tomli.TOMLDecodeError:
                    continue
        return self.line(keys[:-1])


@cache
def normalize_key(name: str) -> str:
    """One spelling for `export-style`, `Export_Style` and `export style`."""
    return re.sub(r"[\s_-]+", "-", name.strip()).lower()


def read_pyproject(folder: Path) -> Pyproject:
    try:
        return parse_pyproject(decode((folder / PYPROJECT).read_bytes(), PYPROJECT))
    except OSError as error:
        raise SignoteError(f"cannot read the file: {error.strerror}", "check its permissions", PYPROJECT) from None


@lru_cache(maxsize=64)  # The settings, the packages and the promises all come from it, at two commits.
def parse_pyproject(text: str) -> Pyproject:
    try:
        return Pyproject(text, tomli.loads(text))
    except RecursionError:
        raise SignoteError("the file is nested too deeply", "flatten its lists and tables", PYPROJECT) from None
    except ValueError as error:
        reason, _, place = str(error).partition(" (at ")
        lines = text.rstrip("\n").split("\n")
        number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", place)) else len(lines)
        fix = _syntax_fix(reason, lines[number - 1])
        raise SignoteError(
            f"this is not valid TOML: {reason[:1].lower()}{reason[1:]}", fix, PYPROJECT, number
        ) from None


def _syntax_fix(reason: str, line: str) -> str:
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return 'use straight quotes: "'
    if re.search("[\u00a0\u200b\ufeff]", line):
        return "the line holds a non-breaking or an invisible space: type it again"
    if line.lstrip().startswith("```"):
        return "delete this line, which belongs to the Markdown that the settings were copied from"
    if "overwrite" in reason or "twice" in reason:
        return "this key or table is already set further up: keep one of the two"
    if "\\" in line:
        return "write paths with forward slashes"
    if found := re.fullmatch(r"\s*([\w.-]+)\s*[=:]\s*([^\"'\[{#]+?)\s*", line):
        key, value = found.groups()
        return (
            f"write `{key} = {value.lower()}`" if value.lower() in ("true", "false") else f'write `{key} = "{value}"`'
        )
    return 'a setting is written `key = "text"` or `key = ["one", "two"]`; look for a missing quote, comma or bracket'


def _follow(data: Any, keys: Keys) -> Any:
    try:
        for key in keys:
            data = data[key]
    except (LookupError, TypeError):
        return None
    return data


def with_settings(pyproject: Pyproject, table: tuple[str, ...], settings: Mapping[str, Setting]) -> Pyproject:
    """A key that the table has already keeps its value, and all that is there stays as it was written."""
    import tomlkit

    new = {key: value for key, value in settings.items() if pyproject.find(*table, key) is None}
    if not new:
        return pyproject
    keys = pyproject.find(*table)
    if keys is None:
        # At the very end, where it parts no comment from the table that it speaks of.
        gap = "\n" * (2 - min(2, len(pyproject.text) - len(pyproject.text.rstrip("\n")))) if pyproject.text else ""
        with suppress(SignoteError):
            return parse_pyproject(f"{pyproject.text}{gap}[{'.'.join(table)}]\n{tomlkit.dumps(new)}")
    document = tomlkit.parse(pyproject.text)
    target: Any = document
    for key in keys or table:
        target = target.setdefault(key, tomlkit.inline_table())
    target.update(new)
    return parse_pyproject(tomlkit.dumps(document))


def save(folder: Path, pyproject: Pyproject) -> None:
    path = folder / PYPROJECT
    write_atomically(path, encode_like(pyproject.text, path.read_bytes() if path.exists() else b""))

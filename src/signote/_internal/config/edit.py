"""Adds settings to pyproject.toml, and leaves all that is there as it was written."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from signote._internal.config.pyproject import PYPROJECT, Pyproject, parse_pyproject
from signote._internal.errors import SignoteError
from signote._internal.files import encode_like, write_atomically

Setting = str | bool | list[str]


def with_settings(pyproject: Pyproject, table: tuple[str, ...], settings: Mapping[str, Setting]) -> Pyproject:
    """A key that the table has already keeps its value."""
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

"""Holds `[tool.signote]` against the table of options, and gathers every problem with its line."""

import re
from collections.abc import Iterator
from typing import Any

from signote._internal.config.options import SETTINGS
from signote._internal.config.pyproject import PYPROJECT, Keys, Pyproject, normalize_key
from signote._internal.config.shapes import Named, Option, OptionShape, Rows, Table, Value
from signote._internal.errors import SignoteError, raise_together
from signote._internal.suggestions import offer, similar

Settings = dict[str, Any]


def read_settings(pyproject: Pyproject) -> Settings:
    """The settings that are given, under the keys and in the types that the options name."""
    keys = pyproject.find("tool", "signote")
    if keys is None:
        _refuse_misplaced_table(pyproject)
        return {}
    reader = _SettingsReader(pyproject)
    whole = Option("signote", SETTINGS, '{ package = "acme" }', "")
    settings: Settings = reader.read(pyproject.get("tool", "signote"), SETTINGS, whole, keys)
    raise_together(reader.problems, "the settings")
    return settings


def _refuse_misplaced_table(pyproject: Pyproject) -> None:
    misspelt = similar("signote", pyproject.get_table("tool"), cutoff=0.85)
    if keys := ("tool", misspelt[0]) if misspelt else pyproject.find("signote") or pyproject.find("tools", "signote"):
        message = f"signote does not read `[{'.'.join(map(str, keys))}]`"
        raise SignoteError(message, "name the table `[tool.signote]`", PYPROJECT, pyproject.line(keys))


class _SettingsReader:
    def __init__(self, pyproject: Pyproject) -> None:
        self._pyproject = pyproject
        self.problems: list[SignoteError] = []

    def read(self, value: Any, shape: OptionShape, option: Option, keys: Keys) -> Any:
        try:
            match shape:
                case Value():
                    return shape.read(value)
                case Rows():
                    rows = enumerate(value) if isinstance(value, list) else [(None, value)]
                    return [self._row(row, shape.row, keys if at is None else (*keys, at)) for at, row in rows]
                case Table():
                    return self._table(value, shape, keys)
                case Named():
                    return dict(self._named(value, shape, option, keys))
        except SignoteError as error:
            fix = error.fix or f"for example: {option.key} = {option.example}"
            self._complain(keys, f"`{keys[-1]}` {error.message}", fix)
            return None

    def _table(self, value: Any, table: Table, keys: Keys) -> Settings:
        options = {option.key: option for option in table.options}
        # With the dashes gone, `exportStyle` is found too.
        spellings = {key.replace("-", ""): option for key, option in options.items()}
        settings = {}
        for typed, item in self._items(value, keys):
            if option := spellings.get(normalize_key(typed).replace("-", "")):
                settings[option.key] = self.read(item, option.shape, option, (*keys, typed))
            else:
                fix = _place_for(normalize_key(typed), options)
                self._complain((*keys, typed), f"there is no setting `{typed}` here", fix)
        return settings

    def _row(self, value: Any, row: Table, keys: Keys) -> Settings:
        settings = self._table(value, row, keys)
        for option in row.options:
            if option.key not in settings and not option.is_optional:
                where = (*keys, next(iter(value))) if value else keys
                self._complain(
                    where, f"`{option.key}` is missing", f"add it, for example: {option.key} = {option.example}"
                )
        return settings

    def _named(self, value: Any, shape: Named, option: Option, keys: Keys) -> Iterator[tuple[str, Any]]:
        for typed, item in self._items(value, keys):
            # A project's name is also a folder's, so it keeps its spelling.
            name = typed if isinstance(shape.values, Table) else normalize_key(typed)
            if not re.fullmatch(r"\w([\w.-]*\w)?", name):
                self._complain((*keys, typed), f"`{typed}` cannot be a name", "use letters, digits and dashes")
            yield name, self.read(item, shape.values, option, (*keys, typed))

    def _items(self, value: Any, keys: Keys) -> Iterator[tuple[str, Any]]:
        if not isinstance(value, dict):
            raise SignoteError("must be a table" if isinstance(keys[-1], str) else "must hold tables")
        seen: dict[str, str] = {}
        for typed, item in value.items():
            if (first := seen.setdefault(normalize_key(typed).replace("-", ""), typed)) != typed:
                self._complain((*keys, typed), f"`{typed}` repeats `{first}`", "keep one of the two")
            yield typed, item

    def _complain(self, keys: Keys, message: str, fix: str) -> None:
        self.problems.append(SignoteError(message, fix, PYPROJECT, self._pyproject.line(keys)))


def _place_for(key: str, options: dict[str, Option]) -> str:
    for option in options.values():
        if isinstance(option.shape, Table) and any(inner.key == key for inner in option.shape.options):
            return f"did you mean `{option.key}.{key}`?"
    if any(option.key == key for option in SETTINGS.options):
        return "move it up, to right below `[tool.signote]`"
    return offer(key, options)

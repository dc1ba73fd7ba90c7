"""towncrier's fragments: one note a file, named `<issue>.<type>[.<n>][.md|.rst]`."""

import fnmatch
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.notes.importers.entry_types import read_section_heading
from signote._internal.notes.importers.markdown import Block, read_blocks
from signote._internal.notes.importers.markup import read_markup
from signote._internal.notes.importers.sections import Placement, make_entry
from signote._internal.notes.model import Entry
from signote._internal.notes.spelling import find_type

_DEFAULT_TYPES = {
    "feature": "Features",
    "bugfix": "Bugfixes",
    "doc": "Documentation",
    "removal": "Deprecations and Removals",
    "misc": "Misc",
}


@dataclass(frozen=True)
class Towncrier:
    """The settings that say what a fragment's name and folder mean."""

    types: Mapping[str, str] = field(default_factory=dict)
    sections: Mapping[str, str] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()

    def ignores(self, name: str) -> bool:
        return any(fnmatch.fnmatch(name.lower(), pattern.lower()) for pattern in self.ignored)

    def split(self, name: str, project: Project) -> tuple[str, str] | None:
        """A fragment's issue and type. The type is the rightmost part that is one."""
        parts = name.split(".")
        for index in range(len(parts) - 1, 0, -1):
            if (kind := parts[index].lower()) in self.types or kind in _DEFAULT_TYPES or find_type(kind, project.types):
                return ".".join(parts[:index]).strip(), kind
        return None

    def read(self, text: str, file: str, issue: str, kind: str, project: Project) -> Iterator[Entry]:
        title = self.types.get(kind) or _DEFAULT_TYPES.get(kind, kind)
        by_title, area = read_section_heading(title, project.types)
        by_name = find_type(kind, project.types)
        placement = Placement(by_name or by_title or "other", None if by_name else area)
        if folder := self.sections.get(PurePosixPath(file).parent.name):
            placement = replace(placement, area=folder)
        issues = () if issue.startswith("+") or not issue else (re.sub(r"^0+(?=\d+$)", "", issue).replace(" ", "-"),)
        blocks = read_markup(text, file)
        if issues and not blocks:  # towncrier lists an empty fragment by its issue alone.
            blocks = [Block("paragraph", f"{title}.", 1)]
        is_list = all(block.kind == "item" for block in blocks)
        notes = [read_blocks(block.text, block.line) for block in blocks] if is_list else [blocks]
        for entry in (entry for note in notes for entry in make_entry(note, placement, file, project)):
            yield replace(entry, issues=tuple(dict.fromkeys((*issues, *entry.issues))))


def find_towncrier(folder: Path) -> Towncrier:
    """From the nearest towncrier.toml or pyproject.toml that has its settings."""
    for file in (place / name for place in (folder, *folder.parents) for name in ("towncrier.toml", "pyproject.toml")):
        try:
            document = tomllib.loads(decode(file.read_bytes(), str(file))) if file.is_file() else {}
            if table := document.get("tool", {}).get("towncrier"):
                return _settings(table)
        except (OSError, tomllib.TOMLDecodeError, AttributeError, TypeError) as error:
            raise SignoteError(f"cannot read towncrier's settings: {error}", "correct them", str(file)) from None
    return Towncrier()


def _settings(table: Mapping[str, Any]) -> Towncrier:
    types = {name: row.get("name", name.capitalize()) for name, row in table.get("fragment", {}).items()}
    types |= {row.get("directory") or row.get("name", ""): row.get("name", "") for row in table.get("type", ())}
    return Towncrier(
        {str(name).lower(): str(title or name) for name, title in types.items()},
        {PurePosixPath(row.get("path", "")).name: str(row.get("name", "")) for row in table.get("section", ())},
        (PurePosixPath(table.get("template") or "").name, *map(str, table.get("ignore", ()))),
    )

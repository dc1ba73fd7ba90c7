"""Fragments that hold one note a file: those of towncrier, changie and changesets."""

import fnmatch
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

import tomli
from packaging.utils import canonicalize_name

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.notes.importers.entry_types import guess_type, is_highlights_heading, read_section_heading
from signote._internal.notes.importers.extensions import empty_lines
from signote._internal.notes.importers.markdown import Block, join_blocks, read_blocks
from signote._internal.notes.importers.markup import read_markup
from signote._internal.notes.importers.roles import without_roles
from signote._internal.notes.importers.sections import Placement, hide, make_entry
from signote._internal.notes.model import Entry, Problem, Release
from signote._internal.notes.nodes import Node
from signote._internal.notes.spelling import find_type, keyword
from signote._internal.notes.values import read_names, read_references

_DEFAULT_TYPES = {
    "feature": "Features",
    "bugfix": "Bugfixes",
    "doc": "Documentation",
    "removal": "Deprecations and Removals",
    "misc": "Misc",
}

_CUSTOM_KEYS = {
    "issues": ("issue", "issues", "issue-number", "ticket"),
    "prs": ("pr", "prs", "pull-request", "pr-number", "mr"),
    "authors": ("author", "authors", "contributor", "github"),
}

_TYPES = {"major": "breaking", "minor": "feature", "patch": "fix", "none": "other"}
_STEP = rf"""["']?([\w@/.-]+)["']? *: *["']?({"|".join(_TYPES)})["']?"""
_FRONT_MATTER = re.compile(rf"\s*--- *\n(?: *(?:{_STEP})? *\n)*--- *$", re.MULTILINE)


@dataclass(frozen=True)
class Towncrier:
    """The settings that say what a fragment's name and folder mean."""

    types: Mapping[str, str] = field(default_factory=dict)
    sections: Mapping[str, str] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    hidden: frozenset[str] = frozenset({"misc"})
    """The types with `showcontent = false`."""
    orphan_prefix: str = "+"
    suffix: str = ""
    """That of the news file, whose markup the fragments are in."""
    is_configured: bool = False

    def ignores(self, name: str) -> bool:
        return any(fnmatch.fnmatch(name.lower(), pattern.lower()) for pattern in self.ignored)

    def split(self, name: str, project: Project) -> tuple[str, str] | None:
        """A fragment's issue and type. The type is the rightmost part that is one."""
        parts = name.split(".")
        kinds = {index: parts[index].lower() for index in range(len(parts) - 1, 0, -1)}
        own = (index for index, kind in kinds.items() if kind in (self.types or _DEFAULT_TYPES))
        known = (index for index, kind in kinds.items() if kind in _DEFAULT_TYPES or find_type(kind, project.types))
        index = next(own, None) or next(known, None)
        return (".".join(parts[:index]).strip(), kinds[index]) if index else None

    def read(self, text: str, file: str, issue: str, kind: str, project: Project) -> Iterator[Release | Problem]:
        title = self.types.get(kind) or _DEFAULT_TYPES.get(kind, kind)
        placement = self._placement(title, kind, file, project)
        is_orphan = not issue or (self.orphan_prefix and issue.startswith(self.orphan_prefix))
        issues = () if is_orphan else (re.sub(r"^0+(?=\d+$)", "", issue).replace(" ", "-"),)
        blocks = read_markup(text, file if file.endswith((".md", ".rst")) else file + self.suffix)
        if is_highlights_heading(title) and kind not in self.hidden:
            yield Release(None, "", highlights=without_roles(join_blocks(blocks)) or None)
            return
        is_list = all(block.kind == "item" for block in blocks)
        notes = [read_blocks(block.text, block.line) for block in blocks] if is_list else [blocks]
        entries: list[Entry] = [entry for note in notes for entry in make_entry(note, placement, file, project)]
        if entries and kind in self.hidden:
            entries, problem = hide(entries, f"towncrier does not show the text of `{kind}` fragments")
            yield problem
        if issues and (not blocks or kind in self.hidden):  # towncrier lists these by their issue alone.
            entries += make_entry([Block("paragraph", f"{title}.", 1)], placement, file, project)
        yield Release(None, "", tuple(replace(e, issues=tuple(dict.fromkeys((*issues, *e.issues)))) for e in entries))

    def _placement(self, title: str, kind: str, file: str, project: Project) -> Placement:
        by_title, area = read_section_heading(title, project.types)
        # What towncrier shows is published, even if its type is called `internal`.
        by_name = None if kind == "internal" else find_type(kind, project.types)
        area = self.sections.get(PurePosixPath(file).parent.name) or (None if by_name else area)
        return Placement(by_name or by_title or "other", area)


def find_towncrier(folder: Path) -> Towncrier:
    """From the nearest towncrier.toml or pyproject.toml that has its settings."""
    for file in (place / name for place in (folder, *folder.parents) for name in ("towncrier.toml", "pyproject.toml")):
        try:
            document = tomli.loads(decode(file.read_bytes(), str(file))) if file.is_file() else {}
            if table := document.get("tool", {}).get("towncrier"):
                return _settings(table)
        except (OSError, tomli.TOMLDecodeError, AttributeError, TypeError) as error:
            raise SignoteError(f"cannot read towncrier's settings: {error}", "correct them", str(file)) from None
    return Towncrier()


def _settings(table: Mapping[str, Any]) -> Towncrier:
    rows = {name: {"name": name.capitalize(), **row} for name, row in table.get("fragment", {}).items()}
    rows |= {row.get("directory") or row.get("name", ""): row for row in table.get("type", ())}
    rows = {str(name).lower(): row for name, row in rows.items()}
    hidden = frozenset(name for name, row in rows.items() if not row.get("showcontent", True))
    return Towncrier(
        {name: str(row.get("name") or name) for name, row in rows.items()},
        {PurePosixPath(row.get("path", "")).name: str(row.get("name", "")) for row in table.get("section", ())},
        (PurePosixPath(table.get("template") or "").name, *map(str, table.get("ignore", ()))),
        hidden if "misc" in rows else hidden | {"misc"},
        str(table.get("orphan_prefix", "+")),
        PurePosixPath(table.get("filename", "")).suffix,
        is_configured=True,
    )


def read_changie(keys: Mapping[str, Node], lines: list[str], file: str, project: Project) -> Iterator[Entry]:
    kind, component = (keys[key].text if key in keys else None for key in ("kind", "component"))
    placement = Placement(area=component or None).under(kind or "", project)
    blocks = read_blocks(keys["body"].text or "")
    lists: dict[str, tuple[str, ...]] = dict.fromkeys(_CUSTOM_KEYS, ())
    custom = keys.get("custom")
    for key, value in custom.pairs() if custom and custom.is_mapping else ():
        name = next((name for name, spellings in _CUSTOM_KEYS.items() if keyword(key.text or "") in spellings), None)
        if name:
            lists[name] += (read_names if name == "authors" else read_references)(name, value, lines)
        elif value.text:
            blocks.append(Block("paragraph", f"{key.text}: {value.text}", key.line))
    for entry in make_entry(blocks, placement, file, project):
        yield replace(
            entry,
            issues=tuple(dict.fromkeys(lists["issues"] + entry.issues)),
            prs=tuple(dict.fromkeys(lists["prs"] + entry.prs)),
            authors=lists["authors"],
        )


def steps_in(text: str) -> dict[str, str] | None:
    """For each package, `major`, `minor` or `patch`. None if the text is no changeset."""
    found = _FRONT_MATTER.match(text)
    return dict(re.findall(_STEP, found[0])) if found else None


def read_changeset(
    text: str, file: str, steps: Mapping[str, str], is_shared: bool, project: Project
) -> Iterator[Entry]:
    """`is_shared` says that the folder has the notes of several packages."""
    names = {canonicalize_name(name) for name in (project.name, project.distribution, project.package)}
    own = [name for name in steps if canonicalize_name(name) in names]
    own = own or [name for name in steps if not is_shared or canonicalize_name(name.rpartition("/")[2]) in names]
    if steps and not own:
        raise SignoteError(f"this changeset is not for {project.distribution}, and is left out", "nothing", file)
    step = steps[own[0]] if own else "none"
    blocks = read_markup(_FRONT_MATTER.sub(empty_lines, text, count=1), file)
    for entry in make_entry(blocks, Placement("breaking" if step == "major" else "other"), file, project):
        yield replace(entry, type=guess_type(entry.summary, _TYPES[step])) if entry.type == "other" else entry

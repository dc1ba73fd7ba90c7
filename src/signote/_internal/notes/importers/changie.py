"""changie's fragments: one note a YAML file, with `kind`, `body` and `custom`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from signote._internal.config.model import Project
from signote._internal.notes.importers.markdown import Block, read_blocks
from signote._internal.notes.importers.sections import Placement, make_entry
from signote._internal.notes.model import Entry
from signote._internal.notes.nodes import Node
from signote._internal.notes.spelling import keyword
from signote._internal.notes.values import read_names, read_references

_CUSTOM_KEYS = {
    "issues": ("issue", "issues", "issue-number", "ticket"),
    "prs": ("pr", "prs", "pull-request", "pr-number", "mr"),
    "authors": ("author", "authors", "contributor", "github"),
}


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

"""The keys of an entry, a claim and a release.yaml, and their JSON Schema. The reader and the writer follow these."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from signote._internal.api.kinds import KINDS
from signote._internal.notes.model import FORMAT

Shape = Literal[
    "markdown",
    "text",
    "type",
    "claims",
    "references",
    "names",
    "change",
    "symbol",
    "parameter",
    "word",
    "expression",
    "version",
    "date",
    "flag",
    "reason",
    "format",
]

_TEXT = {"type": "string", "minLength": 1}
# An editor's YAML parser makes a number of `2.10` and of `123`.
_TEXT_OR_NUMBER = {"type": ["string", "number"]}


class Key(Struct, frozen=True):
    name: str
    shape: Shape
    description: str
    is_required: bool = False
    spellings: tuple[str, ...] = ()
    """Other keys that can only mean this one."""


@dataclass(frozen=True)
class Form:
    """The keys of one kind of mapping, in the order in which they are written."""

    title: str
    example: str
    keys: tuple[Key, ...]

    @cached_property
    def by_key(self) -> Mapping[str, Key]:
        return {name: key for key in self.keys for name in (key.name, *key.spellings)}

    @cached_property
    def required(self) -> tuple[str, ...]:
        return tuple(key.name for key in self.keys if key.is_required)


ENTRY = Form(
    "an entry",
    "type: fix\nsummary: What changed, for someone who uses the package.",
    (
        Key("type", "type", "The kind of change. It decides the section that the entry is shown in.", True),
        Key("area", "text", "The part of the package. Entries of one area are shown together."),
        Key("summary", "markdown", "What changed, in a sentence or two.", True),
        Key("details", "markdown", "Reasons and examples.", spellings=("detail",)),
        Key("migration", "markdown", "What users have to do. A breaking change needs this, or `type: breaking`."),
        Key("api", "claims", "What the change did to the public API.", spellings=("claims",)),
        Key("issues", "references", "The issues that it concerns.", spellings=("issue",)),
        Key("prs", "references", "Its pull requests.", spellings=("pr", "pull-request", "pull-requests")),
        Key("authors", "names", "Whom to thank, by handle or by name.", spellings=("author",)),
    ),
)

CLAIM = Form(
    "a claim",
    "- change: added\n  symbol: package.name",
    (
        Key("change", "change", "What happened.", True),
        Key("symbol", "symbol", "What changed: any of its public paths, or a pattern with `*`.", True),
        Key("parameter", "parameter", "The parameter; for a rename, its old name.", spellings=("param",)),
        Key("extra", "word", "The extra that is gone."),
        Key("command", "word", "The command that is gone."),
        Key("python", "version", "The oldest Python that is now allowed."),
        Key("to", "symbol", "The new path, or the parameter's new name."),
        Key("default", "expression", "The parameter's new default."),
        Key("value", "expression", "The attribute's new value."),
        Key("replacement", "text", "What to use instead."),
        Key("removal", "version", "The release that is going to remove it."),
        Key("unchecked", "text", "Why the source cannot show this. An unverifiable claim then passes."),
    ),
)

RELEASE = Form(
    "a release.yaml",
    "format: 1\ndate: 2026-01-31\nprevious: 1.2.0",
    (
        Key("format", "format", "The version of the changelog's file format."),
        Key("date", "date", "The day of the release. Required, unless the release is not complete."),
        Key("previous", "version", "The release that this one is compared with. The first has none."),
        Key("complete", "flag", "`false` if its API changes need no entries, as in releases before signote."),
        Key("imported", "flag", "`true` if the notes were imported. They then omit its pre-releases' entries."),
        Key("yanked", "reason", "`true`, or the reason why the release was withdrawn."),
        Key("highlights", "markdown", "Text that is shown above the entries."),
        Key("contributors", "names", "Whom to thank besides the authors of the entries."),
    ),
)

COMMON_CLAIM_KEYS = ("change", "symbol", "unchecked")
"""Which others a claim has depends on its kind of change."""


def format_schema(form: Form, types: Collection[str]) -> str:
    """For editors. It describes a file as signote writes it; the reader forgives more."""
    title = f"signote: {form.title}"
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "title": title, **_mapping(form, types)}
    return json.dumps(schema, indent=2) + "\n"


def _mapping(form: Form, types: Collection[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {key.name: {"description": key.description, **_value(key.shape, types)} for key in form.keys},
        "required": list(form.required),
        "additionalProperties": False,
    }


def _value(shape: Shape, types: Collection[str]) -> dict[str, Any]:
    match shape:
        case "type":
            return {"enum": list(types)}
        case "change":
            return {"enum": list(KINDS)}
        case "claims":
            return {"type": "array", "items": {**_mapping(CLAIM, types), "allOf": _keys_by_change()}}
        case "references" | "names":
            return {"anyOf": [{"type": "array", "items": _TEXT_OR_NUMBER}, _TEXT_OR_NUMBER]}
        case "expression":
            return {}
        case "version":
            return _TEXT_OR_NUMBER
        case "flag":
            return {"type": "boolean"}
        case "reason":
            return {"type": ["boolean", "string"]}
        case "format":
            return {"const": FORMAT}
    return _TEXT


def _keys_by_change() -> list[dict[str, Any]]:
    changes: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
    for kind in KINDS.values():
        changes.setdefault((kind.needs, kind.may_have), []).append(kind.name)
    return [
        {
            "if": {"properties": {"change": {"enum": names}}},
            "then": {"required": list(needed), "propertyNames": {"enum": [*COMMON_CLAIM_KEYS, *needed, *optional]}},
        }
        for (needed, optional), names in changes.items()
    ]

"""JSON Schemas for editors. They describe files as signote writes them; the reader forgives more."""

import json
from collections.abc import Collection
from typing import Any

from signote._internal.api.kinds import KINDS
from signote._internal.notes.keys import CLAIM, COMMON_CLAIM_KEYS, Form, Shape
from signote._internal.notes.model import FORMAT

_TEXT = {"type": "string", "minLength": 1}
# An editor's YAML parser makes a number of `2.10` and of `123`.
_TEXT_OR_NUMBER = {"type": ["string", "number"]}


def format_schema(form: Form, types: Collection[str]) -> str:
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

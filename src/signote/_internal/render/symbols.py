"""An API as text, Markdown or JSON."""

import json
from collections.abc import Iterator
from typing import Any

import click

from signote._internal.api.change import Abbreviate
from signote._internal.api.model import Api
from signote._internal.api.signature import format_signature
from signote._internal.api.symbol import Symbol
from signote._internal.python.paths import leaf
from signote._internal.render.export.prose import code
from signote._internal.render.plain import printable, printable_json


def format_text(api: Api, abbreviate: Abbreviate = str) -> str:
    lines = []
    for module in _modules(api):
        lines.append(click.style(printable(abbreviate(module)), bold=True))
        for depth, declaration, remark in _members(api, module, abbreviate):
            comment = click.style(f"  # {remark}", dim=True) if remark else ""
            lines.append("  " * depth + printable(declaration) + comment)
        lines.append("")
    return "\n".join([*lines, f"{len(api.symbols)} symbols, and {len(api.aliases)} further names for them."])


def format_markdown(api: Api, abbreviate: Abbreviate = str) -> str:
    lines = []
    for module in _modules(api):
        lines += [f"## {code(abbreviate(module))}", ""]
        for depth, declaration, remark in _members(api, module, abbreviate):
            lines.append(f"{'  ' * (depth - 1)}- {code(declaration)}" + (f" ({remark})" if remark else ""))
        lines.append("")
    return "\n".join(lines)


def format_json(api: Api) -> str:
    """One line a symbol: a large API has a hundred thousand paths."""
    rows = (
        f"    {json.dumps(path)}: {printable_json(_fields(symbol), indent=None).rstrip()}"
        for path, symbol in api.walk()
    )
    return '{\n  "symbols": {\n' + ",\n".join(rows) + "\n  }\n}"


def _fields(symbol: Symbol) -> dict[str, Any]:
    parameters = symbol.parameters and [
        {"name": p.name, "kind": p.kind, "default": p.default, "annotation": p.annotation} for p in symbol.parameters
    ]
    return {
        "kind": symbol.kind,
        "parameters": parameters,
        "annotation": symbol.annotation,
        "value": symbol.value,
        "async": symbol.is_async,
        "deprecated": symbol.is_deprecated,
    }


def _modules(api: Api) -> list[str]:
    return sorted(path for path, symbol in api.symbols.items() if symbol.kind == "module")


def _members(api: Api, owner: str, abbreviate: Abbreviate, depth: int = 1) -> Iterator[tuple[int, str, str]]:
    """Each member's depth, declaration and remark. Inherited members stand with their base."""
    for name, listed in sorted(api.own_members(owner).items()):
        symbol = api.listed(listed)
        if name in api.listed(owner).incidental:
            continue
        if listed != f"{owner}.{name}":
            yield depth, f"{name} = {abbreviate(listed)}", "alias"
        elif symbol.kind != "module":
            prefix = {"class": "class ", "property": "property "}.get(symbol.kind, "")
            remarks = (
                symbol.is_deprecated and "deprecated",
                symbol.is_read_only and "read-only",
                symbol.bases and f"inherits {', '.join(map(leaf, symbol.bases))}",
            )
            yield depth, prefix + format_signature(listed, symbol), "; ".join(remark for remark in remarks if remark)
            yield from _members(api, listed, abbreviate, depth + 1)

"""A symbol as one line of text, without its path:

class(url, *, retries=3)  # bases pkg.Base; in pkg/_client.py
function(data: bytes) -> int  # async
attribute: int = 8
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, get_args

from msgspec.structs import replace

from signote._internal.api.signature import parameter_parts
from signote._internal.api.symbol import Parameter, ParameterKind, Symbol, SymbolKind

_REMARKS = "  # "
_FLAGS = {
    "async": "is_async",
    "static": "is_static",
    "deprecated": "is_deprecated",
    "read-only": "is_read_only",
    "open": "is_open",
    "opaque": "is_opaque",
    "override": "is_override",
    "missing": "is_missing",
    "generated": "is_generated",
    "abstract": "is_abstract",
    "generator": "is_async_generator",
    "named-tuple": "is_named_tuple",
}
_FACTS = {"use": "replacement", "until": "removal"}
_KIND = re.compile("|".join(get_args(SymbolKind)))
_NESTING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[(\[{}\])]""")


def format_record(symbol: Symbol, file_above: str | None = None) -> str:
    """The symbol's file is left out if it is `file_above`, that of the module or class that holds it."""
    text: str = symbol.kind
    if symbol.parameters is not None:
        text += f"({', '.join(part for _, part in parameter_parts(symbol.parameters))})"
    if symbol.annotation:
        text += f" -> {symbol.annotation}" if symbol.kind == "function" else f": {symbol.annotation}"
    if symbol.value:
        text += f" = {symbol.value}"
    lists = {
        "deprecates": [parameter.name for parameter in symbol.parameters or () if parameter.is_deprecated],
        "bases": symbol.bases,
        "constructor": [symbol.constructor_from] if symbol.constructor_from else [],
        "also": symbol.incidental,
        **{word: _facts(symbol, fact) for word, fact in _FACTS.items()},
        "hashable": {False: ["no"], None: ["?"]}.get(symbol.is_hashable, []),
        "generic": symbol.type_parameters,
        "instance": [symbol.instance_of] if symbol.instance_of else [],
        "passes": symbol.passes_on,
        "in": [symbol.file or "-"] if symbol.file != file_above else [],
    }
    remarks = [word for word, flag in _FLAGS.items() if getattr(symbol, flag)]
    remarks += [" ".join([word, *items]) for word, items in lists.items() if items]
    if not remarks and _REMARKS in text:  # remarks start at the last such mark, which must not be one in a string
        remarks = ["-"]
    return text + _REMARKS + "; ".join(remarks) if remarks else text


@lru_cache(maxsize=200_000)
def parse_record(record: str, file_above: str | None = None) -> Symbol:
    """Raises ValueError, but skips unknown remarks. Cached, so that releases share the symbols they have in common."""
    text, _, tail = record.rpartition(_REMARKS) if _REMARKS in record else (record, "", "")
    remarks = {word: items for word, *items in (remark.split(" ") for remark in tail.split("; "))}
    if not (kind := _KIND.match(text)):
        raise ValueError(f"`{record[:40]}` is not a symbol")
    text = text[kind.end() :]
    fields: dict[str, Any] = {_FLAGS[word]: True for word in remarks if word in _FLAGS}
    if kind[0] in ("function", "class"):
        listed, *returns = _split(text, " -> ")
        fields["parameters"] = (
            tuple(_parameters(listed[1:-1], tuple(remarks.get("deprecates", ())))) if listed else None
        )
        fields["annotation"] = returns[0] if returns else None
    elif text:
        annotation, *value = _split(text, " = ")
        fields.update(annotation=annotation.removeprefix(": ") or None, value=value[0] if value else None)
    for word in remarks.keys() & _FACTS:
        fact, told = _FACTS[word], dict(item.rpartition("=")[::2] for item in remarks[word])
        fields[fact] = told.pop("", None)
        if told:
            fields["parameters"] = tuple(replace(p, **{fact: told.get(p.name)}) for p in fields.get("parameters") or ())
    file = " ".join(remarks["in"]) if "in" in remarks else file_above
    return Symbol(
        kind[0],  # type: ignore[arg-type]
        bases=tuple(remarks.get("bases", ())),
        constructor_from=" ".join(remarks.get("constructor", ())) or None,
        incidental=tuple(remarks.get("also", ())),
        is_hashable={"no": False, "?": None}.get("".join(remarks.get("hashable", ())), True),
        type_parameters=tuple(remarks.get("generic", ())),
        instance_of=" ".join(remarks.get("instance", ())) or None,
        passes_on=tuple(remarks.get("passes", ())),
        file=None if file == "-" else file,
        **fields,
    )


def _facts(symbol: Symbol, fact: str) -> list[str]:
    """What is known of its own deprecation, and then of each parameter's as `name=fact`."""
    own = [getattr(symbol, fact)] if getattr(symbol, fact) else []
    return own + [f"{p.name}={getattr(p, fact)}" for p in symbol.parameters or () if getattr(p, fact)]


def _parameters(text: str, deprecated: tuple[str, ...]) -> Iterator[Parameter]:
    parts = _split(text, ", ") if text else []
    kind: ParameterKind = "positional-only" if "/" in parts else "positional-or-keyword"
    for part in parts:
        if part == "/":
            kind = "positional-or-keyword"
        elif part != "*":
            yield _parameter(part, kind, deprecated)
        if part.startswith("*"):
            kind = "keyword-only"


@lru_cache(maxsize=200_000)
def _parameter(text: str, kind: ParameterKind, deprecated: tuple[str, ...]) -> Parameter:
    if text.startswith("*"):
        kind = "variadic-keyword" if text.startswith("**") else "variadic-positional"
    name = re.split("[:=]", text, maxsplit=1)[0]
    rest, name = text[len(name) :], name.lstrip("*")
    annotation, *default = _split(rest[2:], " = ") if rest.startswith(":") else ("", rest[1:])
    return Parameter(name, kind, "".join(default) or None, annotation or None, name in deprecated)


def _split(text: str, separator: str) -> list[str]:
    """Like `str.split`, but not inside brackets or strings."""
    if separator not in text:
        return [text]
    if not _NESTING.search(text):
        return text.split(separator)
    parts, depth, position = [""], 0, 0
    for start, end in (*(match.span() for match in _NESTING.finditer(text)), (len(text), len(text))):
        first, *others = text[position:start].split(separator) if depth == 0 else [text[position:start]]
        parts[-1] += first
        parts += others
        parts[-1] += (token := text[start:end])
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        position = end
    return parts

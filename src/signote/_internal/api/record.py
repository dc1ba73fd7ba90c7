"""A symbol as one line of text, without its path:

class(url, *, retries=3)  # bases pkg.Base; in pkg/_client.py
function(data: bytes) -> int  # async
function(data, **options) accepts (data, *, retries=3)
attribute: int = 8

After a tab follows what it is on other platforms and Pythons: `Windows,3.10 function(data, mode)`, or `macOS -`.
"""

import re
from functools import lru_cache
from typing import Any, get_args

from msgspec.structs import replace

from signote._internal.api.signature import parameter_parts
from signote._internal.api.symbol import Gives, Symbol, SymbolKind
from signote._internal.python.parameters import Parameter, parse_parameters, split_outside_brackets

_REMARKS = "  # "
_ACCEPTS = " accepts "
_FLAGS = {
    "async": "is_async",
    "static": "is_static",
    "deprecated": "is_deprecated",
    "experimental": "is_experimental",
    "read-only": "is_read_only",
    "open": "is_open",
    "opaque": "is_opaque",
    "override": "is_override",
    "missing": "is_missing",
    "generated": "is_generated",
    "abstract": "is_abstract",
    "generator": "is_async_generator",
    "named-tuple": "is_named_tuple",
    "only-passes": "only_passes",
    "unbound": "is_unbound",
    "conditional": "is_conditional",
    "protocol": "is_protocol",
}
_LISTS = {
    "bases": "bases",
    "also": "incidental",
    "generic": "type_parameters",
    "refuses": "refuses",
    "results": "results",
    "passed": "passed",
    "extras": "extras",
    "commands": "commands",
}
_ANSWERS = {
    "hashable": ("is_hashable", True),
    "raises": ("only_raises", False),
    "final": ("is_final", False),
    "slots": ("is_slotted", False),
    "imported": ("is_imported", None),
}
"""Each with the answer that goes without saying."""
_WORDS = {True: "yes", False: "no", None: "?"}
_PROMISES = ("extras", "commands")
_ABSENT = "-"
_FACTS = {"use": "replacement", "until": "removal"}
_KIND = re.compile("|".join(get_args(SymbolKind)))


def format_record(symbol: Symbol, file_above: str | None = None) -> str:
    """The symbol's file is left out if it is `file_above`, that of the module or class that holds it."""
    targets: dict[Symbol | None, list[str]] = {}
    for target, variant in symbol.variants:
        targets.setdefault(variant, []).append(target)
    variants = (f"{','.join(names)} {_format(one, file_above) if one else _ABSENT}" for one, names in targets.items())
    return "\t".join([_format(symbol, file_above), *variants])


def _format(symbol: Symbol, file_above: str | None) -> str:
    text: str = symbol.kind
    for before, parameters in ("", symbol.parameters), (_ACCEPTS, symbol.accepts):
        if parameters is not None:
            text += f"{before}({', '.join(part for _, part in parameter_parts(parameters))})"
    if symbol.annotation:
        text += f" -> {symbol.annotation}" if symbol.kind == "function" else f": {symbol.annotation}"
    if symbol.value:
        text += f" = {symbol.value}"
    lists = {
        "deprecates": [parameter.name for parameter in symbol.all_parameters if parameter.is_deprecated],
        "bases": symbol.bases,
        "constructor": [symbol.constructor_from] if symbol.constructor_from else [],
        "also": symbol.incidental,
        **{word: _facts(symbol, fact) for word, fact in _FACTS.items()},
        **{
            word: [_WORDS[getattr(symbol, name)]]
            for word, (name, usual) in _ANSWERS.items()
            if getattr(symbol, name) is not usual
        },
        "generic": symbol.type_parameters,
        "instance": [symbol.instance_of] if symbol.instance_of else [],
        "refuses": symbol.refuses,
        "gives": [symbol.gives] if symbol.gives else [],
        "results": symbol.results,
        "passed": symbol.passed,
        "python": [symbol.requires_python] if symbol.requires_python else [],
        "to": [symbol.passes_to] if symbol.passes_to else [],
        "in": [symbol.file or "-"] if symbol.file != file_above else [],
    }
    remarks = [word for word, flag in _FLAGS.items() if getattr(symbol, flag)]
    remarks += [" ".join([word, *items]) for word, items in lists.items() if items]
    remarks += [" ".join([word, *getattr(symbol, word)]) for word in _PROMISES if getattr(symbol, word) is not None]
    if not remarks and _REMARKS in text:  # remarks start at the last such mark, which must not be one in a string
        remarks = ["-"]
    return text + _REMARKS + "; ".join(remarks) if remarks else text


@lru_cache(maxsize=200_000)
def parse_record(record: str, file_above: str | None = None) -> Symbol:
    """Raises ValueError, but skips unknown remarks. Cached, so that releases share the symbols they have in common."""
    record, *others = record.split("\t")
    if others:
        parts = ((names.split(","), text) for names, _, text in (other.partition(" ") for other in others))
        variants = {
            n: None if text == _ABSENT else parse_record(text, file_above) for names, text in parts for n in names
        }
        return replace(parse_record(record, file_above), variants=tuple(sorted(variants.items())))
    text, _, tail = record.rpartition(_REMARKS) if _REMARKS in record else (record, "", "")
    remarks = {word: items for word, *items in (remark.split(" ") for remark in tail.split("; "))}
    if not (kind := _KIND.match(text)):
        raise ValueError(f"`{record[:40]}` is not a symbol")
    text = text[kind.end() :]
    fields: dict[str, Any] = {_FLAGS[word]: True for word in remarks if word in _FLAGS}
    fields |= {_LISTS[word]: tuple(items) for word, items in remarks.items() if word in _LISTS}
    for word in remarks.keys() & _ANSWERS:
        fields[_ANSWERS[word][0]] = {"yes": True, "no": False}.get("".join(remarks[word]))
    if kind[0] in ("function", "class"):
        listed, *returns = split_outside_brackets(text, " -> ")
        for field, one in zip(("parameters", "accepts"), split_outside_brackets(listed, _ACCEPTS), strict=False):
            fields[field] = tuple(parse_parameters(one[1:-1], tuple(remarks.get("deprecates", ())))) if one else None
        if "passes" in remarks:  # how revision 2 names keywords that `**kwargs` takes
            *named, rest = fields["parameters"]
            fields["accepts"] = (*named, *(Parameter(name, "keyword-only", "...") for name in remarks["passes"]), rest)
        fields["annotation"] = returns[0] if returns else None
    elif text:
        annotation, *value = split_outside_brackets(text, " = ")
        fields.update(annotation=annotation.removeprefix(": ") or None, value=value[0] if value else None)
    file = " ".join(remarks["in"]) if "in" in remarks else file_above
    symbol = Symbol(
        kind[0],  # type: ignore[arg-type]
        constructor_from=" ".join(remarks.get("constructor", ())) or None,
        instance_of=" ".join(remarks.get("instance", ())) or None,
        gives=next((one for one in get_args(Gives) if [one] == remarks.get("gives")), None),
        requires_python="".join(remarks.get("python", ())) or None,
        passes_to=" ".join(remarks.get("to", ())) or None,
        file=None if file == "-" else file,
        **fields,
    )
    for word in remarks.keys() & _FACTS:
        symbol = _with_facts(symbol, _FACTS[word], dict(item.rpartition("=")[::2] for item in remarks[word]))
    return symbol


def _with_facts(symbol: Symbol, fact: str, told: dict[str, str]) -> Symbol:
    return replace(symbol, **{fact: told.get("")}).with_parameters(lambda p: replace(p, **{fact: told.get(p.name)}))


def _facts(symbol: Symbol, fact: str) -> list[str]:
    """What is known of its own deprecation, and then of each parameter's as `name=fact`."""
    own = [getattr(symbol, fact)] if getattr(symbol, fact) else []
    return own + [f"{p.name}={getattr(p, fact)}" for p in symbol.all_parameters if getattr(p, fact)]

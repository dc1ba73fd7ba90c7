"""Follows the keys of a dict that may be spread into a call, and what a collection's methods give."""

from dataclasses import replace

from signote._internal.callers.values import (
    Argument,
    Call,
    Holder,
    Keywords,
    Plain,
    Value,
    item_of,
    join,
    row_of,
    text_of,
)

_READING_METHODS = ("copy", "get", "items", "keys", "values")


def with_key(table: Keywords, key: str | None, value: Value) -> Keywords:
    item = join([table.item, value]) if table.names else value
    return (
        replace(table, names={**table.names, key: True}, item=item)
        if key
        else replace(table, item=item, is_intact=False)
    )


def without_key(table: Keywords, key: str | None) -> Keywords:
    if key is None:
        return handed_away(table)
    names = {name: is_certain for name, is_certain in table.names.items() if name != key}
    return replace(table, names=names, taken=None if table.taken is None else table.taken | {key})


def merged(table: Keywords, other: Value) -> Keywords:
    if not isinstance(other, Keywords):
        return replace(table, item=None, is_intact=False)
    taken = other.taken if table.taken is None else table.taken
    return Keywords({**table.names, **other.names}, None, taken, table.is_intact and other.is_intact)


def handed_away(table: Keywords) -> Keywords:
    """Other code has it, and may take any key out."""
    return replace(table, names=dict.fromkeys(table.names, False), is_intact=False)


def after_method(table: Keywords, method: str, call: Call) -> Keywords:
    first = call.positional[0].value if call.positional else None
    match method:
        case "pop":
            return without_key(table, text_of(first))
        case "setdefault":
            return with_key(table, text_of(first), None)
        case "update":
            added = Keywords(dict.fromkeys(call.keywords, True))
            return merged(merged(table, first) if call.positional else table, added)
    return table if method in _READING_METHODS else handed_away(table)


def method_result(holder: Holder | Keywords, method: str) -> Value:
    item = item_of(holder, "collection", "mapping")
    match method:
        case "copy":
            return holder
        case "get" | "pop" | "popleft" | "setdefault":
            return item
        case "values":
            return Holder("collection", item)
        case "items":
            return Holder("collection", row_of([None, item]))
    return Plain() if method == "keys" else None


def as_arguments(table: Value, line: int) -> dict[str, Argument]:
    names = table.names if isinstance(table, Keywords) else {}
    return {name: Argument(line, None, is_certain) for name, is_certain in names.items()}

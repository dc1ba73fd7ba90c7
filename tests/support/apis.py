"""APIs and their changes, in forms that are short to write in a test."""

from signote._internal.api.diff.apis import diff
from signote._internal.api.extract.read import as_successor
from signote._internal.api.snapshot import format_snapshot, parse_snapshot


def changes(old, new, exclude=()):
    """Sorted, each as `change symbol(parameter) -> to breaking`, less the parts that do not apply.

    What went out of sight is there too, as `hidden symbol`.
    """
    difference = diff(old, as_successor(new, old), exclude)
    return sorted(
        f"{found.change} {found.symbol}"
        + f"({found.parameter})" * bool(found.parameter)
        + f" -> {found.to}" * bool(found.to)
        + " breaking" * found.breaking
        for found in (*difference.changes, *difference.hidden)
    )


def content(api):
    """All that a snapshot has to keep."""
    return api.package, api.symbols, api.aliases, api.types, api.reading, api.revision


def parse(text, base=None):
    return parse_snapshot(text, "api.txt", lambda _name: base)


def read_back(api):
    return parse(format_snapshot(api, "somewhere")).api

"""APIs and their changes, in forms that are short to write in a test."""

from signote._internal.api.diff.apis import diff
from signote._internal.api.snapshot import format_snapshot, parse_snapshot


def changes(old, new, exclude=()):
    """Sorted, each as `change symbol(parameter) -> to breaking`, less the parts that do not apply."""
    return sorted(
        f"{found.change} {found.symbol}"
        + f"({found.parameter})" * bool(found.parameter)
        + f" -> {found.to}" * bool(found.to)
        + " breaking" * found.breaking
        for found in diff(old, new, exclude)
    )


def content(api):
    """All that a snapshot has to keep."""
    return api.package, api.symbols, api.aliases, api.types, api.reading, api.revision


def parse(text, base=None):
    return parse_snapshot(text, "api.txt", lambda _name: base)


def read_back(api):
    return parse(format_snapshot(api, "somewhere")).api

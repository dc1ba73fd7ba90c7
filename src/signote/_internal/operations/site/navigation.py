"""Reads and prunes a `nav` setting: lists and mappings that end in paths."""

from collections.abc import Iterator, Set
from typing import Any

TITLE = "Changelog"
"""That of the item which a navigation gains if it does not lead to the pages."""


def targets(item: Any) -> Iterator[Any]:
    if isinstance(item, list | dict):
        for value in item.values() if isinstance(item, dict) else item:
            yield from targets(value)
    else:
        yield item


def titled_targets(item: Any) -> Iterator[str]:
    if isinstance(item, list):
        for value in item:
            yield from titled_targets(value)
    elif isinstance(item, dict):
        for title, value in item.items():
            yield from [value] if title and isinstance(value, str) else titled_targets(value)


def without(item: Any, paths: Set[str]) -> Any:
    """The same navigation without these pages, and without the sections that held nothing else."""
    if not paths:
        return item
    if isinstance(item, list):
        return [kept for value in item if (kept := without(value, paths))]
    if isinstance(item, dict):
        return {title: kept for title, value in item.items() if (kept := without(value, paths))}
    return None if item in paths else item

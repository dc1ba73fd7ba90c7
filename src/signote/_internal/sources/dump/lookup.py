"""Follows paths and base classes through a dump."""

import ast
import sys
from collections.abc import Iterator, Mapping

from signote._internal.sources.dump.model import Dumped, parse_dumped

_TAKE_CLASS_KEYWORDS = ("typing.TypedDict", "typing_extensions.TypedDict", "msgspec.Struct")
"""Their constructors depend on `total=` or `kw_only=` in the class statement, which a dump leaves out."""


def along(packages: Mapping[str, Dumped], path: str) -> list[Dumped]:
    """What each name of a path stands for, as far as the dump has it."""
    found, members = [], packages
    for name in path.split("."):
        if name not in members:
            break
        found.append(members[name])
        members = members[name].members
    return found


def find_dumped(packages: Mapping[str, Dumped], path: str) -> Dumped | None:
    found = along(packages, path)
    return found[-1] if len(found) > path.count(".") else None


def hides_constructor(packages: Mapping[str, Dumped], cls: Dumped, path: str) -> bool:
    """Whether a class may take its fields as parameters, in a way that the dump does not show."""
    if _has_constructor(cls):
        return False
    ancestors = dict(_ancestors(packages, path, set()))
    if not cls.is_inspected:
        return any(base in ancestors for base in _TAKE_CLASS_KEYWORDS)
    if "__signature__" in cls.members:
        return True
    outside = (base.partition(".")[0] for base, found in ancestors.items() if found is None)
    is_inherited = any(found and _has_constructor(found) for found in ancestors.values())
    return not is_inherited and not sys.stdlib_module_names.issuperset(outside)


def _has_constructor(cls: Dumped) -> bool:
    return "__init__" in cls.members or "__new__" in cls.members


def _ancestors(packages: Mapping[str, Dumped], path: str, seen: set[str]) -> Iterator[tuple[str, Dumped | None]]:
    """A path and all that it leads to through aliases and bases, each with what the dump has there."""
    if path not in seen:
        seen.add(path)
        yield path, (found := find_dumped(packages, path))
        if found:
            for base in [found.target_path] if found.kind == "alias" else _bases(packages, found, path):
                yield from _ancestors(packages, base, seen)


def _bases(packages: Mapping[str, Dumped], cls: Dumped, path: str) -> Iterator[str]:
    if cls.is_inspected:
        yield from map(str, cls.bases)
        return
    modules = [found for found in along(packages, path) if found.kind == "module"]
    for node in filter(None, map(parse_dumped, cls.bases)):
        first, *rest = ast.unparse(node.value if isinstance(node, ast.Subscript) else node).split(".")
        imported = modules[-1].imports.get(first)
        yield ".".join([imported, *rest] if imported else [*path.split(".")[: len(modules)], first, *rest])

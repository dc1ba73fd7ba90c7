"""The area that a symbol is filed under when no entry gives it one."""

from collections.abc import Iterable

from signote._internal.api.model import Api
from signote._internal.api.paths import parent
from signote._internal.config.model import Project


def area_of(project: Project, apis: Iterable[Api], path: str) -> str:
    """The outermost module below the package that holds the symbol, or else the package."""
    while parent(path).startswith(f"{project.package}."):
        path = parent(path)
    is_module = any((symbol := api.get(path)) and symbol.kind == "module" for api in apis)
    return project.abbreviate(path if is_module else project.package)

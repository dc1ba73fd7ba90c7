"""Which decorator a setting means."""

import ast

from signote._internal.api.binding.interpreter import Entity, qualified_name
from signote._internal.api.expressions import dotted_name


def is_configured(callee: ast.expr, decorator: Entity | None, names: tuple[str, ...]) -> bool:
    """Whether a setting names a decorator, by the end of its path or of how it is written."""
    spellings = (f".{qualified_name(decorator)}", f".{dotted_name(callee)}") if names else ()
    return any(spelling.endswith(f".{name}") for spelling in spellings for name in names)

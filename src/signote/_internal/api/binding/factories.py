"""Classes that are made by a call, such as `namedtuple("Point", "x y")`."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from signote._internal.api.binding.entities import Class
from signote._internal.api.expressions import argument, parse_expression
from signote._internal.api.outline import model as outline

if TYPE_CHECKING:
    from signote._internal.api.binding.scope import Scope

_ENUMS = ("enum.Enum", "enum.IntEnum", "enum.StrEnum", "enum.Flag", "enum.IntFlag")
FACTORIES = ("collections.namedtuple", "typing.NamedTuple", "typing.TypedDict", *_ENUMS)


def made_class(call: ast.Call, factory: str, scope: Scope, place: outline.Place) -> Class | None:
    """The class statement that says the same as the call."""
    name = scope.constant(argument(call, 0, "typename"), place.at)
    fields = _fields(call, factory, scope, place.at)
    if not isinstance(name, str) or fields is None:
        return None
    early = outline.Place(place.at - 1, place.line)
    body = outline.Body({key: [outline.Assignment(early, *texts)] for key, texts in fields.items()}, [])
    keywords = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords if keyword.arg == "total"}
    return Class(outline.ClassOutline(place, name, (ast.unparse(call.func),), keywords, (), body, {}), scope)


def _later_defaults(call: ast.Call, scope: Scope, at: int) -> ast.expr | None:
    """`Point.__new__.__defaults__ = (0,)`, from before `namedtuple` took any."""
    name = scope.constant(argument(call, 0, "typename"), at)
    binding = next(scope.live(f"{name}.__new__.__defaults__"), None)
    return parse_expression(binding.value or "") if isinstance(binding, outline.Assignment) else None


def _fields(call: ast.Call, factory: str, scope: Scope, at: int) -> dict[str, tuple[str | None, str | None]] | None:
    """Each field with its value and its annotation."""
    listed = argument(call, 1, "field_names")
    pairs = None
    if isinstance(listed, ast.Dict):
        pairs = list(zip(listed.keys, listed.values, strict=True))
    elif isinstance(listed, ast.List | ast.Tuple) and all(isinstance(item, ast.Tuple) for item in listed.elts):
        pairs = [(item.elts[0], item.elts[-1]) for item in listed.elts if isinstance(item, ast.Tuple) and item.elts]
    if pairs is not None:
        texts = {str(scope.constant(key, at)): ast.unparse(value) for key, value in pairs}
        found = {key: (text, None) if factory in _ENUMS else (None, text) for key, text in texts.items()}
        return {key: field for key, field in found.items() if key.isidentifier()}
    names = scope.constant(listed, at)
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    if not isinstance(names, list | tuple) or not all(isinstance(key, str) and key.isidentifier() for key in names):
        return None
    if factory in _ENUMS:
        return dict.fromkeys(names, ("auto()", None))
    given = argument(call, None, "defaults") or _later_defaults(call, scope, at)
    values = scope.constant(given, at)
    if isinstance(given, ast.List | ast.Tuple):
        defaults = list(map(ast.unparse, given.elts))
    else:
        defaults = list(map(repr, values)) if isinstance(values, list | tuple) else []
    padded = [*[None] * (len(names) - len(defaults)), *defaults]
    return {key: (default, None) for key, default in zip(names, padded, strict=False)}

"""What an annotation says of a value, in callers' code and in the library alike."""

import ast
from collections.abc import Callable, Mapping

from signote._internal.callers.values import (
    GONE,
    Holder,
    HolderKind,
    Instance,
    Outside,
    Plain,
    Value,
    instance_of,
    join,
    row_of,
)
from signote._internal.python import stdlib
from signote._internal.python.expressions import items_of, last_name, parse_expression

_TRANSPARENT = ("Annotated", "ClassVar", "Final", "Mapped", "Optional", "Required")
_HOLDERS: Mapping[tuple[str, ...], tuple[HolderKind, int]] = {
    ("Generator", "Iterable", "Iterator", "Sequence", "Collection", "List", "Set", "list", "set"): ("collection", 0),
    ("Dict", "Mapping", "dict"): ("mapping", -1),
    ("Awaitable", "Coroutine", "Future", "Task"): ("awaitable", -1),
    ("ContextManager",): ("context", 0),
    ("Callable",): ("callable", -1),
}
"""How the names of generic types end, with their kind and the place of the type argument that says what it gives."""


def annotated(node: ast.expr | None, resolve: Callable[[ast.expr], Value]) -> Value:
    """`resolve` says what a name in the annotation stands for: a class, or for `Self` and an alias the value itself."""
    match node:
        case ast.Constant(str(text)):
            return annotated(parse_expression(text.strip()), resolve)
        case ast.Constant(None):
            return Plain(None)
        case ast.BinOp(left, ast.BitOr(), right):
            return join([annotated(left, resolve), annotated(right, resolve)])
        case ast.Subscript(generic, inside):
            return _generic(generic, items_of(inside), resolve)
        case ast.Name() | ast.Attribute():
            named = resolve(node)
            if isinstance(named, Outside):
                return None if _admits_anything(named.path) else Plain()
            return named if isinstance(named, Instance | Holder | Plain) or named is GONE else instance_of(named)
    return None


def _generic(generic: ast.expr, arguments: list[ast.expr], resolve: Callable[[ast.expr], Value]) -> Value:
    name = last_name(generic)
    if not arguments or name == "Literal":
        return Plain()
    if name in _TRANSPARENT or name == "Union":
        return join(annotated(argument, resolve) for argument in (arguments if name == "Union" else arguments[:1]))
    if name in ("tuple", "Tuple"):
        items = [annotated(argument, resolve) for argument in arguments]
        is_open = isinstance(last := arguments[-1], ast.Constant) and last.value is ...
        return Holder("collection", items[0]) if is_open else row_of(items)
    if name in ("type", "Type"):
        return inner.cls if isinstance(inner := annotated(arguments[0], resolve), Instance) else None
    for endings, (kind, place) in _HOLDERS.items():
        if name.endswith(endings) and not instance_of(resolve(generic)):
            return Holder(kind, annotated(arguments[place], resolve))
    return annotated(generic, resolve)


def _admits_anything(path: str) -> bool:
    """Whether the library's objects may well be of this type, such as `Any` or `Iterable`."""
    is_abstract = path.startswith(("typing", "collections.abc.")) and path.rpartition(".")[2] not in ("Dict", "List")
    return is_abstract or path == "builtins.object" or (path.startswith("builtins.") and not stdlib.find_class(path))

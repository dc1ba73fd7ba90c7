"""Rewrites each way of binding, changing or deleting a variable as `name = expression` or `del name`."""

import ast
from collections.abc import Iterator

from signote._internal.api.expressions import dotted_name
from signote._internal.api.outline.namespaces import is_namespace
from signote._internal.api.outline.text import ModuleText

UNKNOWN_VALUE = "(yield)"
"""An expression that says nothing about its value."""

_MUTATIONS = {
    "append": "[*{name}, {0}]",
    "extend": "[*{name}, *({0})]",
    "insert": "[*{name}, {1}]",
    "remove": "[each for each in {name} if each != ({0})]",
    "add": "{{*{name}, {0}}}",
    "update": "{name} | ({0})",
    "sort": "sorted({name})",
    **dict.fromkeys(("clear", "discard", "pop", "reverse", "setdefault"), UNKNOWN_VALUE),
}


def assignments(statement: ast.stmt, text: ModuleText) -> Iterator[tuple[str, str | None, str | None]]:
    """Each name with its value and its annotation."""
    match statement:
        case ast.Assign(targets, value):
            for target in targets:
                yield from ((name, expression, None) for name, expression in _unpack(target, value, text))
        case ast.AnnAssign(ast.Name(name), annotation, value):
            yield name, text.of(value) if value else None, text.of(annotation)
        case ast.AugAssign(ast.Name(name), op, value):
            yield name, ast.unparse(ast.BinOp(ast.Name(name), op, ast.Name(f"({text.of(value)})"))), None
        case ast.stmt() if type(statement).__name__ == "TypeAlias":  # the class is new in Python 3.12
            yield vars(statement)["name"].id, text.of(vars(statement)["value"]), "TypeAlias"
        case ast.Expr(ast.Call(ast.Name("setattr"), [ast.Name(owner), ast.Constant(str(name)), value])):
            yield f"{owner}.{name}", text.of(value), None


def mutation(statement: ast.stmt, text: ModuleText) -> tuple[str, str] | None:
    """The name and the new value of a list, a set or a dict that the statement changes in place."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method), arguments)) if method in _MUTATIONS:
            return name, _MUTATIONS[method].format(*map(text.of, arguments), *[UNKNOWN_VALUE] * 2, name=name)
        case ast.Delete([ast.Subscript(ast.Name(name))]):
            return name, UNKNOWN_VALUE
        case ast.Assign([ast.Subscript(ast.Name(name), key)], value):
            return name, f"{{**{name}, ({text.of(key)}): ({text.of(value)})}}"
    return None


def deletions(node: ast.AST) -> Iterator[str]:
    """The names that a statement deletes. An attribute is given with its owner, as `Client.send`."""
    match node:
        case ast.Delete(targets) | ast.Tuple(targets) | ast.List(targets):
            yield from (name for target in targets for name in deletions(target))
        case ast.Name() | ast.Attribute() if dotted := dotted_name(node):
            yield dotted
        case ast.Expr(ast.Call(ast.Name("delattr"), [ast.Name(owner), ast.Constant(str(name))])):
            yield f"{owner}.{name}"
        case ast.Subscript(holder, ast.Constant(str(name))) | ast.Expr(
            ast.Call(ast.Attribute(holder, "pop"), [ast.Constant(str(name)), *_])
        ) if is_namespace(holder):
            yield name


def _unpack(target: ast.expr, value: ast.expr | str, text: ModuleText) -> Iterator[tuple[str, str]]:
    source = value if isinstance(value, str) else text.of(value)
    if name := dotted_name(target):
        yield name, source
    elif isinstance(target, ast.Tuple | ast.List):
        items = value.elts if isinstance(value, ast.Tuple | ast.List) else []
        is_starred = any(isinstance(item, ast.Starred) for item in (*target.elts, *items))
        for index, part in enumerate(target.elts):
            if is_starred:
                yield from _unpack(part.value if isinstance(part, ast.Starred) else part, UNKNOWN_VALUE, text)
            else:
                yield from _unpack(part, items[index] if index < len(items) else f"({source})[{index}]", text)

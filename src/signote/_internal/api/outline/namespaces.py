"""Finds the code that reaches into a namespace as a whole, and so may bind names that no statement shows."""

import ast
from collections.abc import Container, Iterator

from signote._internal.api.expressions import dotted_name, last_name
from signote._internal.api.outline.bodies import Def
from signote._internal.api.outline.text import ModuleText

_WORDS = ("globals", "locals", "vars", "exec", "modules", "__path__")
_READING_METHODS = ("copy", "get", "items", "keys", "values")
_READING_FUNCTIONS = ("dir", "eval", "frozenset", "getattr", "hasattr", "len", "list", "set", "sorted", "tuple")
_ADDING_METHODS = ("add", "append", "extend", "insert")


def makes_names(text: ModuleText, followed: Container[ast.stmt]) -> bool:
    """Whether a module may bind names by running `exec`, by writing to `globals()` or by extending its path.

    `followed` are the statements whose names are known.
    """
    for statement in text.mentioning(text.tree.body, *_WORDS):
        # What a module's `__getattr__` stores is the name that it was asked for.
        is_getattr = isinstance(statement, Def) and statement.name == "__getattr__"
        match statement:
            case ast.Assign([ast.Name(alias)], value) if is_namespace(value):
                users = (node for node in text.walk(text.tree.body, alias) if node is not statement)
                if any(not _only_reads(user) for user in users if alias in map(_name, ast.iter_child_nodes(user))):
                    return True
            case _ if not is_getattr and statement not in followed and any(_writes(statement, text, is_top=True)):
                return True
    return False


def fills_namespace(statement: ast.stmt) -> bool:
    """Whether the statement is `globals()[…] = …` or `globals().update(…)`, or replaces the module."""
    match statement:
        case ast.Assign([ast.Subscript(owner) as target]):
            return is_namespace(owner) or is_namespace(target)
        case ast.Expr(ast.Call(ast.Attribute(owner, "update"))):
            return is_namespace(owner)
    return False


def handed_names(statement: ast.stmt) -> list[str]:
    """The keys of the tables in `helper(globals(), {…})` or `helper(__name__, {…})`, which may install them."""
    call = statement.value if isinstance(statement, ast.Expr | ast.Assign) else None
    if not isinstance(call, ast.Call):
        return []
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    if not any(is_namespace(node) or _name(node) == "__name__" for node in given):
        return []
    keys = (key for node in given if isinstance(node, ast.Dict) for key in node.keys)
    return [
        key.value
        for key in keys
        if isinstance(key, ast.Constant) and isinstance(key.value, str) and key.value.isidentifier()
    ]


def replaces_module(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and any(
        isinstance(t, ast.Subscript) and is_namespace(t) for t in statement.targets
    )


def is_namespace(node: ast.AST, *, is_top: bool = True) -> bool:
    """Whether an expression is the module's own namespace, or the module. In a function, `locals()` is not."""
    match node:
        case ast.Call(ast.Name(name), []):
            return name == "globals" or (is_top and name in ("locals", "vars"))
        case ast.Subscript(owner, ast.Name("__name__")) | ast.Call(ast.Attribute(owner, "get"), [ast.Name("__name__")]):
            return last_name(owner) == "modules"
        case ast.Attribute(owner, "__dict__"):
            return is_namespace(owner, is_top=is_top)
    return False


def fills_all(function: Def, text: ModuleText) -> bool:
    """Whether a function adds to `__all__`, or gets hold of it in order to."""
    return any(map(_touches_all, text.search(function.body, "__all__")))


def sets_any_attribute(method: Def, text: ModuleText) -> bool:
    """Whether a method sets attributes on `self` whose names it does not spell out."""
    for node in text.search(method.body, "setattr", "__dict__", "vars"):
        match node:
            case ast.Attribute(ast.Name("self"), "__dict__") | ast.Call(ast.Name("vars"), [ast.Name("self")]):
                return True
            case ast.Call(setter, [ast.Name("self"), name, _]) if last_name(setter).strip("_") == "setattr":
                if not isinstance(name, ast.Constant):
                    return True
    return False


def _writes(node: ast.AST, text: ModuleText, *, is_top: bool) -> Iterator[bool]:
    """For each part of a node, whether it binds unseen names. Looking into the namespace binds none."""
    match node:
        case ast.Call(ast.Name("exec"), [_]) | ast.Name("__path__", ast.Store()):
            yield is_top
        case ast.Attribute(ast.Name("__path__"), method):
            yield method in _ADDING_METHODS
    yield is_namespace(node, is_top=is_top)
    is_top = is_top and not isinstance(node, Def | ast.Lambda | ast.ClassDef)
    for child in text.children(node, *_WORDS):
        if not (is_namespace(child) and _only_reads(node)):
            yield from _writes(child, text, is_top=is_top)


def _name(node: ast.AST) -> str | None:
    return node.id if isinstance(node, ast.Name) else None


def _only_reads(user: ast.AST) -> bool:
    match user:
        case ast.Subscript(ctx=ast.Load()) | ast.Compare() | ast.comprehension() | ast.For():
            return True
        case ast.Attribute(attr=method):
            return method in _READING_METHODS
        case ast.Call(callee):
            return dotted_name(callee) in _READING_FUNCTIONS
    return False


def _touches_all(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(owner, method) if method in _ADDING_METHODS:
            return last_name(owner) == "__all__"
        case ast.Assign([target], value) | ast.AugAssign(target, _, value):
            return any(
                isinstance(side, ast.Name | ast.Attribute) and last_name(side) == "__all__" for side in (target, value)
            )
        case ast.Subscript(_, ast.Constant("__all__")):
            return True
        case ast.Call(callee, arguments) if last_name(callee) in ("get", "getattr", "setattr", "setdefault"):
            return any(isinstance(given, ast.Constant) and given.value == "__all__" for given in arguments)
    return False

"""Reads what a function does with its `**kwargs`."""

import ast
from collections.abc import Sequence

from signote._internal.api.expressions import dotted_name
from signote._internal.api.outline.bodies import Def, first_parameter
from signote._internal.api.outline.model import Forwarding
from signote._internal.api.outline.text import ModuleText


def read_forwarding(function: Def, text: ModuleText) -> tuple[tuple[Forwarding, ...], tuple[str, ...]]:
    """The calls that it hands them to, and the keywords that it takes out of them by name."""
    star, rest = function.args.vararg, function.args.kwarg
    if rest is None:
        return (), ()
    names = [rest.arg, *([star.arg] if star else [])]
    nodes = list(text.walk(function.body, *names))
    is_only_use = [node.id for node in nodes if isinstance(node, ast.Name) and node.id in names] == names[::-1]
    calls, taken = [], set()
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), "get" | "pop"), [ast.Constant(str(key)), *_]) if (
                name == rest.arg
            ):
                taken.add(key)
            case ast.Subscript(ast.Name(name), ast.Constant(str(key)), ast.Load()) if name == rest.arg:
                taken.add(key)
            case ast.Call(callee, arguments, keywords) if any(
                not k.arg and dotted_name(k.value) == rest.arg for k in keywords
            ):
                given = tuple(keyword.arg for keyword in keywords if keyword.arg)
                is_whole = is_only_use and len(keywords) == 1 and _are_the_stars(arguments, function)
                calls += [Forwarding(name, given, is_whole) for name in [_callee(callee, function)] if name]
    return tuple(calls), tuple(sorted(taken))


def _are_the_stars(arguments: Sequence[ast.expr], function: Def) -> bool:
    match arguments:
        case [ast.Starred(ast.Name(name))] if function.args.vararg:
            return name == function.args.vararg.arg
    return False


def _callee(node: ast.expr, function: Def) -> str | None:
    match node:
        case ast.Attribute(ast.Call(ast.Name("super")), method):
            return f"super.{method}"
    first, dot, rest = (dotted_name(node) or "").partition(".")
    if first == first_parameter(function) and first in ("self", "cls"):
        return f"self{dot}{rest}"
    arguments = function.args
    is_argument = any(first == a.arg for a in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs))
    return None if is_argument or not first else first + dot + rest

"""How a library calls the callers' code: their overrides, their marked methods, and the functions that they pass."""

import ast
from collections.abc import Iterable, Iterator

from signote._internal.api.extract.symbols import signature
from signote._internal.callers.uses import OwnFunction
from signote._internal.python.annotations import members
from signote._internal.python.calls import parse_block
from signote._internal.python.expressions import dotted_name, items_of, last_name, parse_expression
from signote._internal.python.outline.model import Body, ClassOutline, FunctionOutline
from signote._internal.python.program import Class, Function
from signote._internal.python.values import Value
from signote._internal.suggestions import counted


def refusals(function: OwnFunction, calls: Iterable[ast.Call], *, is_bound: bool) -> list[str | None]:
    """For each call, the first thing in it that the function does not take."""
    own, found = function.arguments, list[str | None]()
    names = {None, *(argument.arg for argument in (*own.args, *own.kwonlyargs))}
    for call in calls:
        count = sum(not isinstance(given, ast.Starred) for given in call.args)
        is_over = not own.vararg and count > len(own.posonlyargs) + len(own.args) - is_bound
        unknown = (f"`{one.arg}`" for one in call.keywords if one.arg not in names and not own.kwarg)
        found.append(counted(count, "argument") if is_over else next(unknown, None))
    return found


def calls_on_self(method: Value, name: str) -> list[ast.Call]:
    """Those in the module that defines a method."""
    return _calls(_functions(method.scope.module.outline.body), f"self.{name}") if isinstance(method, Function) else []


def calls_of_hooks(cls: Value) -> Iterator[ast.Call]:
    """How a class and its bases call methods that they find on `self` by a computed name."""

    def is_hook(node: ast.expr) -> bool:
        match node:
            case ast.Call(ast.Name("getattr"), [ast.Name("self"), name, *_]):
                return not isinstance(name, ast.Constant)
        return False

    modules = {base.scope.module: None for base in getattr(cls, "mro", ()) if isinstance(base, Class)}
    for function in (one for module in modules for one in _functions(module.outline.body)):
        nodes = nodes_of(function, "getattr")
        hooks = {dotted_name(n.targets[0]) or "" for n in nodes if isinstance(n, ast.Assign) and is_hook(n.value)}
        yield from (n for n in nodes if isinstance(n, ast.Call) and (is_hook(n.func) or dotted_name(n.func) in hooks))


def calls_of_argument(callee: Value, name: str) -> list[ast.Call]:
    """How it calls what is passed for a parameter, by the annotation or else by its code."""
    if (function := declaring(callee)) is None:
        return []
    stated = next((one.annotation for one in function.outline.parameters if one.name == name), None)
    types = [one for one in members(parse_expression(stated or "")) if last_name(one) == "Callable"]
    match types:
        case [ast.Subscript(_, inside)] if isinstance(first := items_of(inside)[0], ast.List):
            return [ast.Call(types[0], first.elts, [])]
    assignments = (node for node in nodes_of(function.outline, name) if isinstance(node, ast.Assign))
    kept = [dotted_name(node.targets[0]) or "" for node in assignments if dotted_name(node.value) == name]
    others = list(_functions(function.scope.module.outline.body))
    return _calls([function.outline], name) + [call for path in kept if "." in path for call in _calls(others, path)]


def declaring(callee: Value) -> Function | None:
    """The function whose parameters a call of it fills."""
    found = signature(getattr(callee, "unbound", None) or callee, False)
    return found.function if found else None


def nodes_of(function: FunctionOutline, word: str = "") -> list[ast.AST]:
    """Those of its body. One that lacks the word is not parsed."""
    text = parse_block(function.body) if word in function.body else None
    return list(ast.walk(text.tree)) if text else []


def _calls(functions: Iterable[FunctionOutline], path: str) -> list[ast.Call]:
    nodes = (node for function in functions for node in nodes_of(function, path))
    return [node for node in nodes if isinstance(node, ast.Call) and dotted_name(node.func) == path]


def _functions(body: Body) -> Iterator[FunctionOutline]:
    for one in (one for named in body.bindings.values() for one in named):
        if isinstance(one, ClassOutline):
            yield from _functions(one.body)
        elif isinstance(one, FunctionOutline):
            yield one

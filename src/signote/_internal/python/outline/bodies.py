"""What the syntax of a body shows at a glance."""

import ast
import re
from collections.abc import Iterable, Iterator

from signote._internal.python.expressions import dotted_name, last_name, names_in
from signote._internal.python.outline.model import ANY_ATTRIBUTE

Def = ast.FunctionDef | ast.AsyncFunctionDef
_DISPLAYS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp, ast.JoinedStr)
_COLLECTORS = ("dict", "frozenset", "list", "set", "sorted", "tuple")
_INVITATION = re.compile(r"\b(?:overrid|overwrit|reimplement|re-implement|subclass)", re.IGNORECASE)


def statements(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """All statements at any depth, but none of an inner function or class."""
    for statement in body:
        yield statement
        match statement:
            case ast.If() | ast.For() | ast.While() | ast.AsyncFor():
                yield from statements((*statement.body, *statement.orelse))
            case ast.With() | ast.AsyncWith():
                yield from statements(statement.body)
            case ast.Try(inner, handlers, orelse, final) | ast.TryStar(inner, handlers, orelse, final):
                yield from statements((*inner, *(s for handler in handlers for s in handler.body), *orelse, *final))
            case ast.Match(_, cases):
                yield from statements(s for case in cases for s in case.body)


def global_names(body: Iterable[ast.stmt]) -> Iterator[str]:
    return (name for statement in statements(body) if isinstance(statement, ast.Global) for name in statement.names)


def uses(node: ast.AST, name: str) -> bool:
    """Whether a node is the name, or has it in an annotation that is written as a string."""
    match node:
        case ast.Name(found):
            return found == name
        case (
            ast.arg(annotation=hint)
            | ast.AnnAssign(annotation=hint)
            | ast.FunctionDef(returns=hint)
            | ast.AsyncFunctionDef(returns=hint)
        ):
            return hint is not None and name in names_in(hint)
    return False


def calls_super(method: Def) -> bool:
    owners = (node.value for node in ast.walk(method) if isinstance(node, ast.Attribute) and node.attr == method.name)
    return any(isinstance(owner, ast.Call) and dotted_name(owner.func) == "super" for owner in owners)


def first_parameter(function: Def) -> str | None:
    return next((parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)), None)


def is_local(name: str, function: Def) -> bool:
    """Whether it is one of the function's parameters, or a statement assigns to it."""
    arguments = function.args
    if any(one.arg == name for one in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)):
        return True
    return bool(_assigned_to(name, statements(function.body)))


def _assigned_to(name: str, body: Iterable[ast.stmt]) -> list[ast.expr | None]:
    found: list[ast.expr | None] = []
    for statement in body:
        match statement:
            case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), _, value) if target == name:
                found.append(value)
    return found


def yields(nodes: Iterable[ast.AST]) -> bool:
    """Whether one of the nodes has a `yield` that is not an inner function's."""
    own = (node for node in nodes if not isinstance(node, Def | ast.Lambda | ast.ClassDef))
    return any(isinstance(node, ast.Yield | ast.YieldFrom) or yields(ast.iter_child_nodes(node)) for node in own)


def defaults(arguments: ast.arguments) -> dict[str, ast.expr]:
    positional = zip(reversed([*arguments.posonlyargs, *arguments.args]), reversed(arguments.defaults), strict=False)
    pairs = (*positional, *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True))
    return {parameter.arg: default for parameter, default in pairs if default}


def may_leave(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Return | ast.Break | ast.Continue)


def only_raises(node: Def) -> bool:
    return isinstance(node.body[-1], ast.Raise) and all(isinstance(s, ast.Expr) for s in node.body[:-1])


def last_call(body: list[ast.stmt]) -> str | None:
    """What may keep every call from doing anything: a `raise`, or a call of a name, after no real work."""
    match body:
        case [*before, ast.Raise()] if all(map(_only_prepares, before)):
            return "raise"
        case [*before, ast.Expr(ast.Call(ast.Name(name)))] if all(map(_only_prepares, before)):
            return name
    return None


def _only_prepares(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return all(isinstance(one, ast.Raise) or _only_prepares(one) for one in (*statement.body, *statement.orelse))
    is_warning = isinstance(statement, ast.Expr) and last_name(statement.value) in ("warn", "warning", "error")
    return is_warning or isinstance(statement, ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom | ast.Delete)


def returns_collection(body: list[ast.stmt], around: tuple[ast.stmt, ...] = ()) -> bool:
    """Whether it ends by returning a list, a tuple, a set, a dict or a string that it has made."""
    match body[-1]:
        case ast.Return(ast.Name(name)):
            body = [*around, *body]
            values = _assigned_to(name, body)  # Those in inner blocks are looked for only if need be.
            return any(map(_is_collection, values)) and all(map(_is_collection, _assigned_to(name, statements(body))))
        case ast.Return(value):
            return _is_collection(value)
        case ast.With(_, inner) | ast.Try(inner) | ast.If(_, inner):
            return returns_collection(inner, (*around, *body[:-1]))
    return False


def _is_collection(node: ast.expr | None) -> bool:
    return isinstance(node, _DISPLAYS) or (isinstance(node, ast.Call) and dotted_name(node.func) in _COLLECTORS)


def is_for_subclasses(method: Def) -> bool:
    match method.body:
        case [*_, ast.Raise(ast.expr() as error)] if last_name(error) == "NotImplementedError":
            return True
        case [ast.Expr(ast.Constant(str(docstring))), *_]:
            return _INVITATION.search(docstring) is not None
    return False


def calls_on(this: str, method: str, body: Iterable[ast.stmt]) -> list[ast.Call]:
    """The calls of `this.method` in a body."""
    calls = (node for statement in body for node in ast.walk(statement) if isinstance(node, ast.Call))
    return [call for call in calls if dotted_name(call.func) == f"{this}.{method}"]


def stores(method: Def) -> Iterator[tuple[str, ast.stmt]]:
    """The attributes that a method sets on `self`, which in `__new__` is any name but its first parameter."""
    this = first_parameter(method) or "self"
    for statement in statements(method.body):
        for owner, name in _attributes_set(statement):
            if (owner == this) != (method.name == "__new__"):
                yield name, statement


def called_on_self(methods: list[Def], starts: Iterable[str]) -> set[str]:
    """The methods that these call as statements, directly or through each other."""
    by_name, found = {method.name: method for method in methods}, set(starts)
    pending = list(found)
    while pending:
        for statement in statements(method.body) if (method := by_name.get(pending.pop())) else ():
            match statement:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name("self"), name))) if name not in found:
                    found.add(name)
                    pending.append(name)
                case ast.Expr(ast.Call(ast.Name(name), [ast.Name("self"), *_])) if name.startswith("_"):
                    found.add(ANY_ATTRIBUTE)
    return found


def _attributes_set(node: ast.AST) -> Iterator[tuple[str, str]]:
    match node:
        case ast.Attribute(ast.Name(owner), name):
            yield owner, ANY_ATTRIBUTE if name == "__dict__" else name
        case ast.Assign(targets) | ast.Tuple(targets) | ast.List(targets):
            yield from (found for target in targets for found in _attributes_set(target))
        case ast.AnnAssign(target) | ast.For(target) | ast.AsyncFor(target):
            yield from _attributes_set(target)
        case ast.With(items) | ast.AsyncWith(items):
            yield from (found for item in items if item.optional_vars for found in _attributes_set(item.optional_vars))
        case ast.Expr(ast.Call(setter, [ast.Name(owner), name, _])) if last_name(setter).strip("_") == "setattr":
            yield owner, str(name.value) if isinstance(name, ast.Constant) else ANY_ATTRIBUTE
        case ast.Subscript(holder) | ast.Expr(ast.Call(ast.Attribute(holder, "update" | "setdefault"))):
            match holder:
                case ast.Attribute(ast.Name(owner), "__dict__") | ast.Call(ast.Name("vars"), [ast.Name(owner)]):
                    yield owner, ANY_ATTRIBUTE

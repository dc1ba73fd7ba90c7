"""The few things that a function's body says about its API."""

import ast
import copy
from collections.abc import Iterable, Iterator
from typing import cast

from signote._internal.api.expressions import argument, dotted_name, last_name, names_in

Def = ast.FunctionDef | ast.AsyncFunctionDef

FIELD_DECORATORS = ("dataclass", "define", "frozen", "mutable", "attrs")
_DATA = (ast.Constant, ast.JoinedStr, ast.Dict, ast.List, ast.Set, ast.Tuple, ast.Compare, ast.BinOp)
_COMPREHENSIONS = (ast.ListComp, ast.DictComp, ast.SetComp)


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


def calls_super(nodes: Iterable[ast.AST], method: str) -> bool:
    owners = (node.value for node in nodes if isinstance(node, ast.Attribute) and node.attr == method)
    return any(isinstance(owner, ast.Call) and dotted_name(owner.func) == "super" for owner in owners)


def as_def(name: str, function: ast.Lambda) -> ast.FunctionDef:
    definition = ast.parse("def _(): pass").body[0]
    vars(definition).update(
        name=name, args=function.args, body=[ast.copy_location(ast.Return(function.body), function)]
    )
    return cast(ast.FunctionDef, ast.copy_location(definition, function))


def returns_data(node: Def) -> bool:
    match node.body[-1]:
        case ast.Return(ast.Call(ast.Name(name))):
            return any(parameter.arg == name for parameter in node.args.args)
        case ast.Return(value):
            return isinstance(value, (*_DATA, *_COMPREHENSIONS))
    return False


def returned_call(node: Def) -> str | None:
    """What the last statement calls to make the function's result."""
    result = _result(node.body[-1], node)
    return dotted_name(result.func) if isinstance(result, ast.Call) else None


def returns_function(node: Def) -> bool:
    """Whether it plainly returns an inner function, or one that it has bound to an object."""
    inner = {statement.name for statement in statements(node.body) if isinstance(statement, Def)}
    for statement in statements(node.body):
        match _result(statement, node):
            case ast.Lambda() | ast.Call(ast.Name("partial" | "MethodType")):
                return True
            case ast.Call(ast.Attribute(attr="partial" | "MethodType")):
                return True
            case ast.Call(ast.Attribute(owner, "__get__")) if dotted_name(owner):
                return True
            case ast.Name(name) | ast.Call(ast.Call(), [ast.Name(name)]) if name in inner:
                return True
    return False


def _result(statement: ast.stmt, function: Def) -> ast.expr | None:
    """What a `return` gives, through a variable and through `cast`."""
    result = statement.value if isinstance(statement, ast.Return) else None
    if isinstance(result, ast.Name):
        assigned = (s for s in reversed(function.body) if isinstance(s, ast.Assign))
        result = next((s.value for s in assigned if result.id in map(dotted_name, s.targets)), result)
    return argument(result, 1) if isinstance(result, ast.Call) and last_name(result.func) == "cast" else result


def returned_functions(node: Def) -> list[Def]:
    """The inner function that it returns, or the tuple of them."""
    inner = {statement.name: statement for statement in node.body if isinstance(statement, Def)}
    for statement in statements(node.body) if inner else ():  # One that a condition may replace is not known.
        if isinstance(statement, Def) and statement not in node.body:
            inner.pop(statement.name, None)
    result = node.body[-1].value if inner and isinstance(node.body[-1], ast.Return) else None
    if isinstance(result, ast.Call) and last_name(result.func) == "cast":
        result = argument(result, 1)
    match result:
        case ast.Call(callee, [ast.Name(name), *_]) if name in inner and last_name(callee) in (
            "update_wrapper",
            "wraps",
        ):
            wrapper = copy.copy(inner[name])
            wrapper.decorator_list = [ast.Name("wraps")]
            return [wrapper]
    names = list(map(dotted_name, result.elts if isinstance(result, ast.Tuple) else [result] if result else []))
    return [inner[name] for name in names if name in inner] if set(names) <= inner.keys() else []


def uses_first_parameter(inner: Def, outer: Def) -> bool:
    first = first_parameter(outer)
    return any(isinstance(node, ast.Name) and node.id == first for part in inner.body for node in ast.walk(part))


def first_parameter(function: Def) -> str | None:
    return next((parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)), None)


def yields(nodes: Iterable[ast.AST]) -> bool:
    """Whether one of the nodes has a `yield` that is not an inner function's."""
    own = (node for node in nodes if not isinstance(node, Def | ast.Lambda | ast.ClassDef))
    return any(isinstance(node, ast.Yield) or yields(ast.iter_child_nodes(node)) for node in own)


def is_selective(node: Def) -> bool:
    results = (s.value for s in statements(node.body) if isinstance(s, ast.Return) and s.value)
    calls = (part for result in results for part in ast.walk(result) if isinstance(part, ast.Call))
    return isinstance(node.body[-1], ast.Raise) and next(calls, None) is None


def only_serves(node: Def) -> str | None:
    match next((statement for statement in node.body if not isinstance(statement, ast.Expr)), None):
        case ast.If(ast.Compare(ast.Name(name), [ast.NotIn()], [names]), [*_, ast.Raise()]):
            return ast.unparse(names) if name == first_parameter(node) else None
    return None


def only_raises(node: Def) -> bool:
    return isinstance(node.body[-1], ast.Raise) and all(isinstance(s, ast.Expr) for s in node.body[:-1])


def rewrites_signature(nodes: Iterable[ast.AST]) -> bool:
    """Whether they set a `__signature__`, other than a copy or one in which only the kinds of parameters differ."""
    calls, values = [], []
    for node in nodes:
        match node:
            case ast.Assign([ast.Attribute(attr="__signature__")], value):
                values.append(value)
            case ast.Call(ast.Name("setattr"), [_, ast.Constant("__signature__"), value]):
                values.append(value)
            case ast.Call():
                calls.append(node)
    names = {last_name(call.func) for call in calls}
    keywords = {keyword.arg for call in calls if last_name(call.func) == "replace" for keyword in call.keywords}
    is_rebuilt = "Parameter" in names or "Signature" in names or ("parameters" in keywords and "kind" not in keywords)
    return bool(values) and is_rebuilt


def field_decorator(nodes: Iterable[ast.AST], cls: str | None) -> str | None:
    """`dataclass(frozen=True)` for `dataclass(cls, frozen=True)` and for `dataclass(frozen=True)(cls)`."""
    for node in nodes:
        match node:
            case ast.Call(callee, [ast.Name(name)], keywords) if name == cls and last_name(callee) in FIELD_DECORATORS:
                return ast.unparse(callee if isinstance(callee, ast.Call) else ast.Call(callee, [], keywords))
    return None


def instance_assignments(method: Def) -> Iterator[tuple[str, ast.Assign | ast.AnnAssign | ast.Expr]]:
    """The public attributes that a method sets on `self`, which in `__new__` is any name but its first parameter."""
    this = first_parameter(method) or "self"
    for statement in statements(method.body):
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr):
            names = (
                name for owner, name in _attributes_set(statement) if (owner == this) != (method.name == "__new__")
            )
            yield from ((name, statement) for name in names if name.isidentifier() and not name.startswith("_"))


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
    return found


def _attributes_set(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    match statement:
        case ast.Expr(ast.Call(setter, [ast.Name(owner), ast.Constant(str(name)), _])):
            if "setattr" in last_name(setter):
                yield owner, name
        case ast.Assign() | ast.AnnAssign():
            for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
                for part in target.elts if isinstance(target, ast.Tuple) else [target]:
                    if isinstance(part, ast.Attribute) and isinstance(part.value, ast.Name):
                        yield part.value.id, part.attr

"""The few things that a function's body says about its API."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from typing import cast

from signote._internal.api.expressions import argument, dotted_name, last_name

Def = ast.FunctionDef | ast.AsyncFunctionDef

DEPRECATION = "DeprecationWarning"
_DIRECTIVE = re.compile(r"^\.\. deprecated *:: *\S*(.*(?:\n(?: +.*)?$)*)", re.MULTILINE)
_ABOUT_A_PART = re.compile(r"\b(parameter|argument|keyword|kwarg|attribute|option|passing|default)s?\b", re.IGNORECASE)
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


def documented_warning(node: Def | ast.ClassDef | ast.Module, name: str) -> str | None:
    """Sphinx's `deprecated` directive counts, unless it stands under a parameter or speaks of one."""
    docstring = ast.get_docstring(node, clean=False) or ""
    if ".. deprecated" not in docstring:
        return None
    notices = (match[1].strip().partition(". ")[0] for match in _DIRECTIVE.finditer(inspect.cleandoc(docstring)))
    return DEPRECATION if any(_is_about_whole(notice, name.rpartition(".")[2]) for notice in notices) else None


def _is_about_whole(notice: str, name: str) -> bool:
    subject = re.split(r"\b(?:[Uu]se|Call|See|in favou?r of|replaced)\b", notice)[0]
    quoted = re.match(r"(?:The )?(?::\w+:)?[`*]+~?([\w.]+)", subject)
    if quoted and name in quoted[1].split("."):
        return True
    return not _ABOUT_A_PART.search(subject) and not (quoted and re.search("deprecated|removed|ignored", subject))


def unconditional_warning(body: list[ast.stmt]) -> str | None:
    for statement in body:
        if category := warning_category(statement):
            return category
        if isinstance(statement, ast.If | ast.Try) and any(isinstance(s, ast.Return) for s in statements([statement])):
            break
    return None


def warning_category(statement: ast.stmt) -> str | None:
    """The category, if the statement raises a warning that may be about a deprecation."""
    if not (isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call)):
        return None
    name = last_name(call.func).lower().strip("_")
    if (
        "warn" in name
        and "deprecat" in name
        and not re.search("maybe|check|_if|ignore|filter|suppress|silence|enable|assert", name)
    ):
        return DEPRECATION
    if name != "warn" and re.search("warn|deprecat|legacy|obsolete", name):
        return dotted_name(call.func)
    if name != "warn" or (message := argument(call, 0, "message")) is None:
        return None
    category = argument(call, 1, "category") or (message.func if isinstance(message, ast.Call) else None)
    texts = [part.value for part in ast.walk(message) if isinstance(part, ast.Constant)]
    says_so = re.search("deprecat|remov|renamed", str(texts), re.IGNORECASE) is not None
    if category is None or last_name(category) == "format":
        return DEPRECATION if "deprecated" in str(texts) and "log" not in (dotted_name(call.func) or "") else None
    # A FutureWarning often announces new behaviour, not a removal.
    return None if last_name(category) == "FutureWarning" and texts and not says_so else dotted_name(category)


def global_names(node: Def) -> Iterator[str]:
    return (
        name for statement in statements(node.body) if isinstance(statement, ast.Global) for name in statement.names
    )


def as_def(name: str, function: ast.Lambda) -> ast.FunctionDef:
    definition = ast.parse("def _(): pass").body[0]
    vars(definition).update(name=name, args=function.args, body=[ast.Return(function.body)])
    return cast(ast.FunctionDef, ast.copy_location(definition, function))


def returns_data(node: Def) -> bool:
    match node.body[-1]:
        case ast.Return(ast.Call(ast.Name(name))):
            return any(parameter.arg == name for parameter in node.args.args)
        case ast.Return(value):
            return isinstance(value, (*_DATA, *_COMPREHENSIONS))
    return False


def returned_function(node: Def) -> Def | None:
    match node.body[-1]:
        case ast.Return(ast.Name(name)):
            return next((s for s in reversed(node.body) if isinstance(s, Def) and s.name == name), None)
    return None


def instance_assignments(method: Def) -> Iterator[tuple[str, ast.Assign | ast.AnnAssign | ast.Expr]]:
    """The public attributes that a method sets on `self`, which in `__new__` is any name but its first parameter."""
    first = [*method.args.posonlyargs, *method.args.args][:1]
    this = first[0].arg if first else "self"
    for statement in statements(method.body):
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr):
            names = (
                name for owner, name in _attributes_set(statement) if (owner == this) != (method.name == "__new__")
            )
            yield from ((name, statement) for name in names if name.isidentifier() and not name.startswith("_"))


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

"""What a function's body says beyond its signature: what a call gives, and what its own class passes to it."""

import ast
from collections.abc import Iterator

from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.symbol import Gives
from signote._internal.python import stdlib
from signote._internal.python.binding import formals
from signote._internal.python.calls import parse_block, statements_of
from signote._internal.python.expressions import is_named, parse_callee
from signote._internal.python.outline.bodies import calls_on
from signote._internal.python.outline.edits import body_key, name_key
from signote._internal.python.outline.model import FunctionOutline
from signote._internal.python.parameters import Parameter
from signote._internal.python.paths import parent
from signote._internal.python.program import Class, Function, short_name
from signote._internal.python.questions import always_raises


def gives(function: Function) -> Gives | None:
    """None behind a decorator from outside the standard library, which may do anything with the result."""
    outline = function.outline
    if outline.is_async or function.context_manager:
        return None if outline.is_async else "manager"
    if not (outline.is_generator or outline.returns_collection):
        return None
    decorators = (function.scope.resolve(parse_callee(text), outline.place.at) for text in outline.decorators)
    if function.front is not None or not all(stdlib.has_module(short_name(one)) for one in decorators):
        return None
    return "generator" if outline.is_generator else "collection"


def only_raises(function: Function) -> bool | None:
    """None for one that ends in an error although a call may work, as that of a subclass's method does."""
    outline = function.outline
    if outline.last_call is None or outline.is_generator:
        return False
    if outline.last_call != "raise":
        callee = function.scope.free.resolve(outline.last_call)
        if not isinstance(callee, Function) or callee.outline.last_call != "raise":
            return False
    return always_raises(function.scope.program, function) or None


def cannot_be_made(cls: Class) -> bool:
    return any(isinstance(one := cls.member(name), Function) and only_raises(one) for name in ("__new__", "__init__"))


def overload_results(function: Function, normalizer: Normalizer) -> tuple[str, ...]:
    bindings = function.scope.bindings.get(function.outline.name, ())
    outlines = [one for one in bindings if isinstance(one, FunctionOutline)] if len(bindings) > 1 else []
    overloads = [one for one in outlines if any(is_named(text, "overload") for text in one.decorators)]
    normalizer.consulted.update(one.key for one in overloads)
    found = (normalizer.annotation(one.returns, function.scope) for one in overloads)
    return tuple(sorted({text.replace(" ", "") for text in found if text}))


def passed_to(method: Function, normalizer: Normalizer) -> tuple[str, ...]:
    """The optional parameters that an override has to take, since a method of the same class always passes them."""
    owner = method.scope.owner
    if owner is None or not (method.outline.is_for_subclasses or method.is_abstract):
        return ()
    parameters = [one.parameter for one in formals(method)][method.receiver != "none" :]
    optional = {parameter.name for parameter in parameters if parameter.default is not None}
    found: set[str] = set()
    for caller in _methods(owner) if optional else ():
        normalizer.consulted.update((caller.key, body_key(caller), name_key(parent(caller.key))))
        text = parse_block(caller.body) if caller.parameters and method.outline.name in caller.body else None
        if text and caller is not method.outline:
            calls = calls_on(caller.parameters[0].name, method.outline.name, statements_of(text))
            # A second call without the argument is there for overrides that do not take it.
            found |= optional.intersection(*(_given(call, parameters) for call in calls)) if calls else set()
    return tuple(sorted(found))


def _methods(cls: Class) -> Iterator[FunctionOutline]:
    bodies = (base.outline.body for base in cls.own_mro)
    return (
        one for body in bodies for named in body.bindings.values() for one in named if isinstance(one, FunctionOutline)
    )


def _given(call: ast.Call, parameters: list[Parameter]) -> set[str | None]:
    count = sum(not isinstance(argument, ast.Starred) for argument in call.args)
    return {*(one.name for one in parameters[:count] if one.is_positional), *(one.arg for one in call.keywords)}

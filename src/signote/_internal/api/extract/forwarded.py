"""Follows `*args` and `**kwargs` to what a function hands them to."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from signote._internal.api.binding.interpreter import Class, Function, unwrap
from signote._internal.api.expressions import last_name, parse_expression
from signote._internal.api.extract import fields
from signote._internal.api.extract.constructors import constructor
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.parameters import parameters_of
from signote._internal.api.outline.model import Forwarding
from signote._internal.api.symbol import Parameter

_MAX_DEPTH = 5

_Target = tuple[tuple[Parameter, ...], Function | None]
"""The parameters of what is called, and the function that has them."""


def forwarded_parameters(function: Function, normalizer: Normalizer, depth: int = 0) -> tuple[Parameter, ...] | None:
    """For a function that takes `(*args, **kwargs)` and only hands them on: what it can be called with."""
    whole = (call for call in function.outline.forwardings if call.is_whole and depth < _MAX_DEPTH)
    for parameters, inner in (target for call in whole for target in targets_of(function, call, normalizer)):
        if {parameter.is_variadic for parameter in parameters} != {True}:
            return parameters
        if inner and len(parameters) == 2:
            return forwarded_parameters(inner, normalizer, depth + 1)
    return None


def takes_keyword(function: Function, name: str, normalizer: Normalizer, depth: int = 0) -> bool:
    """Whether its `**kwargs` provably takes a keyword: by name, by a typed dict, or by handing it to a parameter."""
    if name in function.outline.taken_keywords or name in _unpacked(function):
        return True
    calls = (call for call in function.outline.forwardings if name not in call.given and depth < _MAX_DEPTH)
    for parameters, inner in (target for call in calls for target in targets_of(function, call, normalizer)):
        if any(parameter.name == name and parameter.is_keyword for parameter in parameters):
            return True
        if inner and takes_keyword(inner, name, normalizer, depth + 1):
            return True
    return False


def _unpacked(function: Function) -> list[str]:
    """The keys of `Options`, for `**kwargs: Unpack[Options]`."""
    rest = next((p.annotation for p in function.outline.parameters if p.kind == "variadic-keyword"), None)
    node = parse_expression((rest or "").strip("'\""))
    if isinstance(node, ast.Subscript) and last_name(node) == "Unpack":
        options = function.scope.resolve(ast.unparse(node.slice).strip("'\""))
        return [field.name for field in fields.fields(options)] if isinstance(options, Class) else []
    return []


def targets_of(function: Function, call: Forwarding, normalizer: Normalizer) -> Iterator[_Target]:
    """What one of its calls leads to, if source shows that."""
    start, _, name = call.callee.partition(".")
    owner, is_method = function.scope.owner, start in ("self", "super")
    if not is_method:
        target = unwrap((function.scope.outer or function.scope).resolve(call.callee))
    elif owner and start == "super":
        known = takewhile(lambda base: isinstance(base, Class), owner.mro[1:])
        target = next(filter(None, (base.own_member(name) for base in known if isinstance(base, Class))), None)
    else:
        target = (owner.member(name) if name else owner if function.receiver == "class" else None) if owner else None
    if isinstance(target, Class):
        made = constructor(target, normalizer)
        yield from [(made.parameters, made.method)] if made.parameters is not None else ()
    elif isinstance(target, Function):
        drops_first = target.receiver == "bound" or (is_method and target.receiver != "none")
        if (parameters := parameters_of(target, normalizer, drops_first=drops_first)) is not None:
            yield parameters, target

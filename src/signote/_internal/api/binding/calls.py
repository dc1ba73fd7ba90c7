"""What a call at the top of a module or a class gives, where an idiom makes that plain."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from signote._internal.api.binding import classes, decorators, factories
from signote._internal.api.binding.entities import Class, Deprecated, Entity, Function, Property, Variable, short_name
from signote._internal.api.expressions import argument, last_name
from signote._internal.api.outline import model as outline

if TYPE_CHECKING:
    from signote._internal.api.binding.scope import Scope

_WRAPPERS = ("builtins.staticmethod", "builtins.classmethod", "builtins.property")


def result(call: ast.Call, scope: Scope, at: int) -> Entity | None:
    callee = scope.resolve(call.func, at) if not isinstance(call.func, ast.Call) else None
    name, place = short_name(callee), outline.Place(at, scope.line(at))
    if name in factories.FACTORIES:
        return factories.made_class(call, name, scope, place)
    if name == "typing.cast":
        return scope.resolve(argument(call, 1), at)
    first = scope.resolve(argument(call, 0, "fget"), at)
    if name == "builtins.property":
        is_writable = (setter := argument(call, 1, "fset")) is not None and not isinstance(setter, ast.Constant)
        return Property(first if isinstance(first, Function) else None, scope, place, is_writable)
    if isinstance(first, Function) and name in ("functools.partial", "functools.partialmethod"):
        applied = replace(first, partial=(call, scope, at))
        keeps_receiver = name == "functools.partialmethod" or first.receiver == "bound"
        return None if first.partial else applied if keeps_receiver else replace(applied, receiver="none")
    if isinstance(first, Function | Property) and _is_wrapper(call, callee):
        wrapped = decorators.apply(_innermost(call), call.func, first, scope, place)
        return replace(wrapped) if wrapped is first else wrapped
    if isinstance(first, Class) and _deprecates(call, scope, at):
        return Deprecated(first)
    if isinstance(first, Class) and isinstance(call.func, ast.Call):  # a class decorator, applied by hand
        return first
    return _instance_or_product(callee, scope, place)


def _is_wrapper(call: ast.Call, callee: Entity | None) -> bool:
    """Whether a call that is given a function first returns one that is called in the same way."""
    if isinstance(callee, Function):
        return not callee.outline.returns_data
    if isinstance(callee, Class):
        return any(classes.member(callee, name) for name in ("__call__", "__get__"))
    name = short_name(callee)
    is_plain = name.startswith(("builtins.", "collections.", "inspect.", "threading.", "dataclasses.", "attr."))
    return name in _WRAPPERS or not (is_plain or last_name(call.func)[:1].isupper())


def _innermost(call: ast.Call) -> ast.expr:
    """`deprecated` in both `deprecated(f)` and `deprecated("why")(f)`."""
    return call.func.func if isinstance(call.func, ast.Call) else call.func


def _deprecates(call: ast.Call, scope: Scope, at: int) -> bool:
    callee = _innermost(call)
    return decorators.marks_deprecated(callee, scope.resolve(callee, at), scope)


def _instance_or_product(callee: Entity | None, scope: Scope, place: outline.Place) -> Entity | None:
    if isinstance(callee, Class):
        return Variable("", outline.Assignment(place, None), scope, instance_of=callee)
    if isinstance(callee, Function) and (product := callee.outline.product):
        # With `wraps`, the inner function's own parameters say nothing about the one that it stands for.
        is_disguised = any("wraps" in decorator for decorator in product.decorators)
        return None if is_disguised else decorators.decorated(product, callee.scope)
    return None

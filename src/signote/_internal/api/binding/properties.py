"""Which decorators make a property. Where a decorator's source is here, what it returns decides."""

import ast
from dataclasses import replace
from typing import Literal

from signote._internal.api.binding.interpreter import Class, Entity, Function, Property, Scope, short_name, unwrap
from signote._internal.api.expressions import last_name, parse_callee
from signote._internal.api.outline.model import Place
from signote._internal.api.paths import leaf

Access = Literal["read-only", "writable"]

_STANDARD: dict[str, Access] = {
    "builtins.property": "read-only",
    "abc.abstractproperty": "read-only",
    "enum.property": "read-only",
    "types.DynamicClassAttribute": "read-only",
    "functools.cached_property": "writable",
}
_RECIPES = (
    *("cached_property", "cachedproperty", "under_cached_property", "lazy_property", "lazyproperty"),
    *("memoized_property", "reify", "class_property", "classproperty", "hybrid_property", "declared_attr"),
)
"""The names under which libraries share one recipe for a property. They count only where its source is not here."""
_MAX_DEPTH = 5


def made_by(
    callee: ast.expr, target: Function, scope: Scope, place: Place, *, has_arguments: bool
) -> Function | Property:
    """The property that a decorator makes of a function, or else the function."""
    decorator = unwrap(scope.resolve(callee, place.at))
    if has_arguments and isinstance(decorator, Function) and decorator.outline.product:
        decorator = Function(decorator.outline.product, decorator.scope)
    access = _access(decorator, last_name(callee))
    if access:
        target = replace(target, is_abstract=True) if short_name(decorator) == "abc.abstractproperty" else target
        return Property(target, scope, place, access == "writable", target.deprecation)
    return target


def with_accessor(callee: ast.expr, target: Function | Property, scope: Scope, place: Place) -> Property | None:
    """What `@size.setter` and its kin give. They show that `size` is a property, whichever decorator made it."""
    if not isinstance(callee, ast.Attribute):
        return None
    known = scope.resolve(callee.value, place.at)
    if isinstance(known, Function) and known.outline.decorators and callee.attr in ("setter", "deleter"):
        start = known.outline.place if known.scope.file == scope.file else place
        known = Property(known, scope, start, False, known.deprecation)
    if not isinstance(known, Property):
        return None
    if callee.attr == "getter" and isinstance(target, Function):
        return replace(known, getter=target, scope=scope, place=place)
    return replace(known, is_writable=True) if callee.attr == "setter" else known


def _access(decorator: Entity | None, name: str, depth: int = 0) -> Access | None:
    """How the property that a decorator makes can be used. None if it makes none."""
    match decorator := unwrap(decorator):
        case Class():
            return _of_descriptor(decorator)
        case Function():
            return _of_result(decorator, depth) if depth < _MAX_DEPTH else None
    return _STANDARD.get(short_name(decorator)) or ("writable" if name in _RECIPES else None)


def _of_descriptor(cls: Class) -> Access | None:
    inherited = (_access(base, leaf(base.path)) for base in cls.mro if not isinstance(base, Class))
    if access := next(filter(None, inherited), None):
        return "writable" if cls.member("__set__") else access
    getter = cls.member("__get__")
    is_method = cls.inherits("builtins.classmethod", "builtins.staticmethod")
    if is_method or not isinstance(getter, Function) or getter.outline.returns_function:
        return None
    # A class that can be called as well wraps a function, unless the call is how it gets its getter.
    return None if cls.member("__call__") and not cls.member("__set__") else "writable"


def _of_result(decorator: Function, depth: int) -> Access | None:
    """Follows a decorator to what it returns: `property(getter)`, an inner `@property`, or another decorator."""
    outline, scope = decorator.outline, decorator.scope
    makers = outline.product.decorators if outline.product else [outline.returned_call]
    for callee in filter(None, map(parse_callee, filter(None, makers))):
        if access := _access(scope.resolve(callee), last_name(callee), depth + 1):
            return access
    return None

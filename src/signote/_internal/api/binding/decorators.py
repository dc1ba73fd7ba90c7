"""What decorators make of a function. One that is not known here is taken to keep the signature, as `wraps` does."""

import ast
import re
from dataclasses import replace

from signote._internal.api.binding.interpreter import (
    Class,
    Entity,
    Foreign,
    Function,
    Property,
    Scope,
    qualified_name,
    short_name,
)
from signote._internal.api.expressions import dotted_name, last_name, parse_callee, parse_expression
from signote._internal.api.outline.model import FunctionOutline, Place

_WARNING = re.compile("Deprecat|FutureWarning|RemovedIn")
_PROPERTY = re.compile("property|readonly|^reify$|_attribute$|^declared_attr$", re.IGNORECASE)
_READ_ONLY = ("builtins.property", "abc.abstractproperty", "enum.property", "types.DynamicClassAttribute")


def decorated(definition: FunctionOutline, scope: Scope) -> Entity:
    """What a `def` binds, once all its decorators are applied."""
    is_deprecated = is_deprecation(definition.warning, scope)
    entity: Function | Property = Function(
        definition, scope, is_async=definition.is_async, is_deprecated=is_deprecated, is_override=definition.calls_super
    )
    for text in reversed(definition.decorators):
        if callee := parse_callee(text):
            if _replaces_function(callee, scope, definition.place.at):
                return Foreign(f"{scope.path}.{definition.name}")
            entity = apply(callee, text, entity, scope, definition.place)
    return entity


def apply(
    callee: ast.expr, whole: str | ast.expr, target: Function | Property, scope: Scope, place: Place
) -> Function | Property:
    """What one decorator makes of its target. `whole` is all after the `@`, and `callee` that without arguments."""
    if isinstance(callee, ast.Attribute) and isinstance(known := scope.resolve(callee.value, place.at), Property):
        if callee.attr == "getter" and isinstance(target, Function):
            return replace(known, getter=target, scope=scope, place=place)
        return replace(known, is_writable=True) if callee.attr == "setter" else known
    decorator = scope.resolve(callee, place.at)
    if marks_deprecated(callee, decorator, scope):
        return replace(target, is_deprecated=True)
    if isinstance(target, Property):
        return target
    if _is_named(callee, decorator, scope.program.reading.keyword_only_decorators):
        return replace(target, is_keyword_only=True)
    if _is_named(callee, decorator, scope.program.reading.parameter_deprecation_decorators):
        return replace(target, deprecated_parameters=target.deprecated_parameters | _strings_given(whole))
    if _makes_property(callee, decorator):
        is_writable = short_name(decorator) not in _READ_ONLY and "readonly" not in last_name(callee)
        return Property(target, scope, place, is_writable, target.is_deprecated)
    return _apply_builtin(short_name(decorator), target, scope, place)


def marks_deprecated(callee: ast.expr, decorator: Entity | None, scope: Scope) -> bool:
    """Whether a decorator deprecates what it decorates."""
    # PEP 702's decorator is often imported through a project's compatibility module, so its name is enough.
    if _is_named(callee, decorator, ("deprecated", *scope.program.reading.deprecation_decorators)):
        return True
    if not isinstance(decorator, Function) or (wrapper := decorator.outline.product) is None:
        return False
    return is_deprecation((wrapper.product or wrapper).warning, decorator.scope)


def _strings_given(decorator: str | ast.expr) -> frozenset[str]:
    """The strings among a decorator's arguments. Those that name no parameter, such as a date, do no harm."""
    node = parse_expression(decorator) if isinstance(decorator, str) else decorator
    if not isinstance(node, ast.Call):
        return frozenset()
    arguments = [*node.args, *(keyword.value for keyword in node.keywords if "new" not in (keyword.arg or ""))]
    parts = (part for argument in arguments for part in ast.walk(argument))
    return frozenset(part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str))


def is_deprecation(category: str | None, scope: Scope) -> bool:
    """Whether a category of warning, or a helper that raises one, is about a deprecation."""
    if category is None:
        return False
    match scope.resolve(category):
        case Function() as helper:
            return helper.is_deprecated
        case Class() as cls:
            return any(_WARNING.search(qualified_name(base)) for base in cls.mro)
    return _WARNING.search(category) is not None


def _replaces_function(callee: ast.expr, scope: Scope, at: int) -> bool:
    """Whether it makes a command or a fixture. Only a framework calls those, so their parameters are no API."""
    return last_name(callee) in ("command", "group", "fixture") and isinstance(scope.resolve(callee, at), Foreign)


def _is_named(callee: ast.expr, decorator: Entity | None, names: tuple[str, ...]) -> bool:
    if not names:
        return False
    spellings = (f".{qualified_name(decorator)}", f".{dotted_name(callee)}")
    return any(spelling.endswith(f".{name}") for spelling in spellings for name in names)


def _makes_property(callee: ast.expr, decorator: Entity | None) -> bool:
    if _PROPERTY.search(last_name(callee)) or short_name(decorator) in _READ_ONLY:
        return True
    if not isinstance(decorator, Class) or "method" in decorator.outline.name.lower():
        return False
    is_descriptor = decorator.member("__get__") is not None and decorator.member("__call__") is None
    return is_descriptor or any(_PROPERTY.search(short_name(base)) for base in decorator.mro)


def _apply_builtin(name: str, function: Function, scope: Scope, place: Place) -> Function:
    match name:
        case "builtins.staticmethod" | "abc.abstractstaticmethod":
            return replace(function, receiver="none")
        case "builtins.classmethod" | "abc.abstractclassmethod":
            return replace(function, receiver="class")
        case "typing.override":
            return replace(function, is_override=True)
        case "typing.overload":
            earlier = scope.member(function.outline.name, place.at, is_for_typing=True)
            overloads = earlier.overloads if isinstance(earlier, Function) else ()
            # One deprecated overload does not deprecate the function.
            is_deprecated = function.is_deprecated and (not isinstance(earlier, Function) or earlier.is_deprecated)
            return replace(function, overloads=(*overloads, function.outline), is_deprecated=is_deprecated)
    return function

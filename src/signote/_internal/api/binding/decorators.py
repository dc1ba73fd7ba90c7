"""What decorators make of a function. Another distribution's is taken to keep the signature, as `wraps` does."""

import ast
from dataclasses import replace

from signote._internal.api.binding import deprecations, properties
from signote._internal.api.binding.interpreter import (
    Entity,
    Foreign,
    Function,
    Property,
    Scope,
    short_name,
)
from signote._internal.api.binding.settings import is_configured
from signote._internal.api.expressions import is_named, last_name, parse_callee, parse_expression
from signote._internal.api.outline.model import FunctionOutline, Place


def decorated(definition: FunctionOutline, scope: Scope) -> Entity:
    """What a `def` binds, once all its decorators are applied."""
    entity: Function | Property = Function(
        definition,
        scope,
        is_async=definition.is_async,
        deprecation=deprecations.announced(scope, definition.warning, definition.documented),
        parameter_deprecations=deprecations.of_parameters(
            scope, definition.parameter_warnings, definition.documented_parameters
        ),
        is_override=definition.calls_super,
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
    if accessed := properties.with_accessor(callee, target, scope, place):
        return accessed
    decorator, reading = scope.resolve(callee, place.at), scope.program.reading
    if deprecations.marks_deprecated(callee, decorator, scope):
        return replace(target, deprecation=deprecations.message_in(whole, scope) + (target.deprecation or ""))
    if isinstance(target, Property):
        return target
    if is_configured(callee, decorator, reading.keyword_only_decorators):
        return replace(target, is_keyword_only=True)
    if is_configured(callee, decorator, reading.parameter_deprecation_decorators):
        named = dict.fromkeys(_strings_given(whole), deprecations.message_in(whole, scope))
        return replace(target, parameter_deprecations={**target.parameter_deprecations, **named})
    made = properties.made_by(callee, target, scope, place, has_arguments=_has_arguments(whole))
    if isinstance(made, Property):
        return made
    if isinstance(decorator, Function):
        return _wrapped(made, decorator, _has_arguments(whole))
    return _apply_builtin(short_name(decorator), made, scope, place)


def _wrapped(function: Function, decorator: Function, has_arguments: bool) -> Function:
    """What one of the package's own decorators makes of a function, going by the wrapper that it returns."""
    outer, depth = decorator.outline, 0
    while outer.product and outer.product.product:
        outer, depth = outer.product, depth + 1
    if (wrapper := outer.product) and wrapper.is_wrapper:
        kinds = {parameter.kind for parameter in wrapper.parameters if not parameter.is_private}
        has_own_keywords = {"keyword-only", "variadic-keyword"} <= kinds
        is_disguised = (
            any(is_named(text, "wraps") for text in wrapper.decorators) or decorator.outline.rewrites_signature
        )
        is_plain = not is_disguised and not wrapper.decorators and not any(p.is_variadic for p in wrapper.parameters)
        if has_own_keywords or (is_plain and depth == has_arguments):
            return replace(function, wrappers=(*function.wrappers, Function(wrapper, decorator.scope)))
    return replace(function, has_unknown_signature=True) if decorator.outline.rewrites_signature else function


def _has_arguments(decorator: str | ast.expr) -> bool:
    return decorator.endswith(")") if isinstance(decorator, str) else isinstance(decorator, ast.Call)


def _strings_given(decorator: str | ast.expr) -> frozenset[str]:
    """The strings among a decorator's arguments. Those that name no parameter, such as a date, do no harm."""
    node = parse_expression(decorator) if isinstance(decorator, str) else decorator
    if not isinstance(node, ast.Call):
        return frozenset()
    arguments = [*node.args, *(keyword.value for keyword in node.keywords if "new" not in (keyword.arg or ""))]
    parts = (part for argument in arguments for part in ast.walk(argument))
    return frozenset(part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str))


def _replaces_function(callee: ast.expr, scope: Scope, at: int) -> bool:
    """Whether it makes a command or a fixture. Only a framework calls those, so their parameters are no API."""
    return last_name(callee) in ("command", "group", "fixture") and isinstance(scope.resolve(callee, at), Foreign)


def _apply_builtin(name: str, function: Function, scope: Scope, place: Place) -> Function:
    match name:
        case "builtins.staticmethod" | "abc.abstractstaticmethod":
            return replace(function, receiver="none", is_abstract=function.is_abstract or name.startswith("abc"))
        case "builtins.classmethod" | "abc.abstractclassmethod":
            return replace(function, receiver="class", is_abstract=function.is_abstract or name.startswith("abc"))
        case "abc.abstractmethod":
            return replace(function, is_abstract=True)
        case "contextlib.contextmanager":
            return replace(function, context_manager="AbstractContextManager")
        case "contextlib.asynccontextmanager":
            return replace(function, context_manager="AbstractAsyncContextManager")
        case "typing.override":
            return replace(function, is_override=True)
        case "typing.overload":
            earlier = scope.member(function.outline.name, place.at, is_for_typing=True)
            overloads = earlier.overloads if isinstance(earlier, Function) else ()
            # One deprecated overload does not deprecate the function.
            deprecation = (
                None if isinstance(earlier, Function) and earlier.deprecation is None else function.deprecation
            )
            return replace(function, overloads=(*overloads, function.outline), deprecation=deprecation)
    return function

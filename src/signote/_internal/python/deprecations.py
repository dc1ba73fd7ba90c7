"""Which warnings and decorators deprecate, and with which message. None stands for "not deprecated"."""

import ast
import re
from collections.abc import Mapping

from signote._internal.python.expressions import dotted_name, parse_callee, parse_expression
from signote._internal.python.outline.messages import message_of
from signote._internal.python.outline.model import Notice
from signote._internal.python.program import Class, Entity, Function, Scope, qualified_name

_WARNING = re.compile("Deprecat|FutureWarning|RemovedIn")


def announced(scope: Scope, *notices: Notice | None) -> str | None:
    """The messages of those notices that are about a deprecation."""
    messages = [
        _text(notice.message, scope) for notice in notices if notice and _is_deprecation(notice.category, scope)
    ]
    return ". ".join(messages) if messages else None


def of_parameters(scope: Scope, *notices: Mapping[str, Notice] | None) -> dict[str, str]:
    names = sorted({name for by_name in notices for name in by_name or ()})
    messages = {name: announced(scope, *(by_name.get(name) for by_name in notices if by_name)) for name in names}
    return {name: message for name, message in messages.items() if message is not None}


def of_class(cls: Class) -> str | None:
    scope, at = cls.scope, cls.outline.place.at
    messages = [
        message_in(text, scope)
        for text in cls.outline.decorators
        if (callee := parse_callee(text)) and is_marker(callee, scope.resolve(callee, at), scope)
    ]
    constructors = (cls.own_member(name) for name in ("__new__", "__init__"))
    others = (announced(scope, cls.outline.warning), *(f.deprecation for f in constructors if isinstance(f, Function)))
    messages += (message for message in others if message is not None)
    return ". ".join(messages) if messages else None


def is_marker(callee: ast.expr, decorator: Entity | None, scope: Scope) -> bool:
    # PEP 702's decorator is often imported through a project's compatibility module, so its name is enough.
    return is_configured(callee, decorator, ("deprecated", *scope.program.reading.deprecation_decorators))


def is_configured(callee: ast.expr, decorator: Entity | None, names: tuple[str, ...]) -> bool:
    """Whether a setting names a decorator, by the end of its path or of how it is written."""
    spellings = (f".{qualified_name(decorator)}", f".{dotted_name(callee)}") if names else ()
    return any(spelling.endswith(f".{name}") for spelling in spellings for name in names)


def message_in(decorator: str | ast.expr, scope: Scope) -> str:
    call = parse_expression(decorator) if isinstance(decorator, str) else decorator
    return f"{_text(message_of(call), scope)}. " if isinstance(call, ast.Call) else ""


def _text(message: str, scope: Scope) -> str:
    text = scope.constant(message)
    return text if isinstance(text, str) else ""


def _is_deprecation(category: str, scope: Scope) -> bool:
    """Whether a category of warning, or a helper that raises one, is about a deprecation."""
    match scope.resolve(category):
        case Function() as helper:
            return helper.deprecation is not None
        case Class() as cls:
            return any(_WARNING.search(qualified_name(base)) for base in cls.mro)
    return _WARNING.search(category) is not None

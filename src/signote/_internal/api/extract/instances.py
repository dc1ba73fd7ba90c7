"""The class that callers reach through an instance, or through an attribute's or a property's annotation."""

import ast

from signote._internal.api.binding.interpreter import Class, Entity, Function, Property, Scope, Variable, unwrap
from signote._internal.api.expressions import items_of, last_name, parse_expression
from signote._internal.api.extract.normalize import is_type_alias


def class_of(entity: Entity) -> Class | None:
    """The package's own class that it is an instance of."""
    match target := unwrap(entity):
        case Variable() if target.instance_of and target.scope.owner is None:
            return target.instance_of
        case Variable(outline=made, scope=scope) if made.annotation and not is_type_alias(target):
            cls = _annotated(parse_expression(made.annotation), scope)
        case Property(Function(outline=getter, scope=scope)) if getter.returns:
            cls = _annotated(parse_expression(getter.returns), scope)
        case _:
            return None
    # A descriptor gives something else, and a typed dict's fields are keys.
    return None if cls is None or cls.member("__get__") or cls.inherits("typing.TypedDict") else cls


def call_of(entity: Entity) -> Function | None:
    """The `__call__` of a module's instance."""
    variable = unwrap(entity)
    cls = variable.instance_of if isinstance(variable, Variable) and variable.scope.owner is None else None
    method = cls.member("__call__") if cls else None
    return method if isinstance(method, Function) else None


def _annotated(node: ast.expr | None, scope: Scope) -> Class | None:
    match node:
        case ast.Constant(str(text)):
            return _annotated(parse_expression(text.strip()), scope)
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)) | ast.BinOp(ast.Constant(None), ast.BitOr(), inner):
            return _annotated(inner, scope)
        case ast.Subscript(generic, inside):
            is_wrapper = last_name(generic) in ("Annotated", "ClassVar", "Final", "Optional")
            return _annotated(items_of(inside)[0] if is_wrapper else generic, scope)
        case ast.Name() | ast.Attribute():
            found = (unwrap(place.resolve(node)) for place in (scope, scope.outer) if place)
            return next((entity for entity in found if isinstance(entity, Class)), None)
    return None

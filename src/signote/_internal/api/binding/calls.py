"""What a call at the top of a module or a class gives: a wrapped function, a property, an instance or a new class."""

import ast
from dataclasses import replace

from signote._internal.api.binding import decorators, deprecations
from signote._internal.api.binding.interpreter import (
    NAMED_TUPLES,
    Class,
    Deprecated,
    Entity,
    Function,
    Property,
    Scope,
    Variable,
    short_name,
)
from signote._internal.api.expressions import argument, is_named, last_name, parse_expression
from signote._internal.api.outline.model import Assignment, Body, ClassOutline, FunctionOutline, Place

_WRAPPERS = ("builtins.staticmethod", "builtins.classmethod", "builtins.property")
_ENUMS = ("enum.Enum", "enum.IntEnum", "enum.StrEnum", "enum.Flag", "enum.IntFlag")
_CLASS_FACTORIES = (*NAMED_TUPLES, "typing.TypedDict", *_ENUMS)


def call_result(node: ast.Call | ast.Subscript, scope: Scope, at: int) -> Entity | None:
    """What a call gives, or one item of that. None if no idiom makes it plain."""
    match node:
        case ast.Call():
            return _result(node, scope, at)
        case ast.Subscript(ast.Call(callee), ast.Constant(int(index))):
            factory = scope.resolve(callee, at)
            if isinstance(factory, Function) and len(factory.outline.products) > max(index, 1):
                return _product(factory.outline.products[index], factory)
    return None


def _result(call: ast.Call, scope: Scope, at: int) -> Entity | None:
    callee = None if isinstance(call.func, ast.Call) else scope.resolve(call.func, at)
    name, place = short_name(callee), Place(at, scope.lines.get(at, 1))
    if name in _CLASS_FACTORIES:
        return _made_class(call, name, scope, place)
    if name == "typing.cast":
        return scope.resolve(argument(call, 1), at)
    first = scope.resolve(argument(call, 0, "fget"), at)
    if name == "builtins.property":
        is_writable = (setter := argument(call, 1, "fset")) is not None and not isinstance(setter, ast.Constant)
        return Property(first if isinstance(first, Function) else None, scope, place, is_writable)
    if isinstance(first, Function) and name in ("functools.partial", "functools.partialmethod"):
        if first.partial:
            return None
        keeps_receiver = name == "functools.partialmethod" or first.receiver == "bound"
        return replace(first, partial=(call, scope, at), receiver=first.receiver if keeps_receiver else "none")
    decorator = call.func.func if isinstance(call.func, ast.Call) else call.func  # `d` in `d(f)` and `d("why")(f)`
    if isinstance(first, Function | Property) and _is_wrapper(call, callee):
        wrapped = decorators.apply(decorator, call.func, first, scope, place)
        return replace(wrapped) if wrapped is first else wrapped
    if isinstance(first, Class) and deprecations.marks_deprecated(decorator, scope.resolve(decorator, at), scope):
        return Deprecated(first, deprecations.message_in(call.func, scope))
    if isinstance(first, Class) and isinstance(call.func, ast.Call):  # a class decorator, applied by hand
        return first
    if isinstance(callee, Class):
        return Variable("", Assignment(place, None), scope, instance_of=callee)
    if isinstance(callee, Function) and (product := callee.outline.product):
        return _product(product, callee)
    return None


def _product(inner: FunctionOutline, factory: Function) -> Entity | None:
    # With `wraps`, the inner function's own parameters say nothing about the one that it stands for.
    is_disguised = any(is_named(text, "wraps") for text in inner.decorators) or factory.outline.rewrites_signature
    return None if is_disguised else decorators.decorated(inner, factory.scope)


def _is_wrapper(call: ast.Call, callee: Entity | None) -> bool:
    """Whether a call that is given a function first returns one that is called in the same way."""
    if isinstance(callee, Function):
        return not callee.outline.returns_data
    if isinstance(callee, Class):
        return any(callee.member(name) for name in ("__call__", "__get__"))
    name = short_name(callee)
    is_plain = name.startswith(("builtins.", "collections.", "inspect.", "threading.", "dataclasses.", "attr."))
    return name in _WRAPPERS or not (is_plain or last_name(call.func)[:1].isupper())


def _made_class(call: ast.Call, factory: str, scope: Scope, place: Place) -> Class | None:
    """The class statement that says the same as a call such as `namedtuple("Point", "x y")`."""
    name = scope.constant(argument(call, 0, "typename"), place.at)
    fields = _fields(call, factory, name, scope, place.at) if isinstance(name, str) else None
    if fields is None:
        return None
    early = Place(place.at - 1, place.line)
    body = Body({key: [Assignment(early, *texts)] for key, texts in fields.items()}, [])
    keywords = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords if keyword.arg == "total"}
    return Class(ClassOutline(place, name, (ast.unparse(call.func),), keywords, (), body, {}), scope)


def _fields(
    call: ast.Call, factory: str, name: str, scope: Scope, at: int
) -> dict[str, tuple[str | None, str | None]] | None:
    """Each field of such a class, with its value and its annotation."""
    listed = argument(call, 1, "field_names")
    pairs = None
    if isinstance(listed, ast.Dict):
        pairs = list(zip(listed.keys, listed.values, strict=True))
    elif isinstance(listed, ast.List | ast.Tuple) and all(isinstance(item, ast.Tuple) for item in listed.elts):
        pairs = [(item.elts[0], item.elts[-1]) for item in listed.elts if isinstance(item, ast.Tuple) and item.elts]
    if pairs is not None:
        texts = {str(scope.constant(key, at)): ast.unparse(value) for key, value in pairs}
        return {
            key: (text, None) if factory in _ENUMS else (None, text)
            for key, text in texts.items()
            if key.isidentifier()
        }
    keys = scope.constant(listed, at)
    if isinstance(keys, str):
        keys = keys.replace(",", " ").split()
    if not isinstance(keys, list | tuple) or not all(isinstance(key, str) and key.isidentifier() for key in keys):
        return None
    if factory in _ENUMS:
        return dict.fromkeys(keys, ("auto()", None))
    defaults = _defaults(call, name, scope, at)
    padded = [*[None] * (len(keys) - len(defaults)), *defaults]
    return {key: (default, None) for key, default in zip(keys, padded, strict=False)}


def _defaults(call: ast.Call, name: str, scope: Scope, at: int) -> list[str]:
    """A named tuple's defaults: from the call, or from a later `Point.__new__.__defaults__ = (0,)`."""
    given = argument(call, None, "defaults")
    if given is None and isinstance(later := next(scope.live(f"{name}.__new__.__defaults__"), None), Assignment):
        given = parse_expression(later.value or "")
    if isinstance(given, ast.List | ast.Tuple):
        return list(map(ast.unparse, given.elts))
    values = scope.constant(given, at)
    return list(map(repr, values)) if isinstance(values, list | tuple) else []

"""Classes that are declared by their fields: dataclasses, attrs, pydantic, named tuples and typed dicts."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from keyword import iskeyword
from typing import Literal

from signote._internal.api import stdlib
from signote._internal.api.binding.interpreter import (
    END,
    NAMED_TUPLES,
    Class,
    Function,
    Scope,
    Variable,
    qualified_name,
    short_name,
)
from signote._internal.api.binding.memory import remembered
from signote._internal.api.constants import UNKNOWN
from signote._internal.api.expressions import argument, is_named, last_name, names_in, parse_callee, parse_expression
from signote._internal.api.outline.model import Assignment, FunctionOutline

Library = Literal["dataclass", "attrs", "pydantic", "tuple", "dict"]

_DATACLASSES = ("dataclasses.dataclass", "pydantic.dataclass")
_CLASSIC_ATTRS = ("attr.s", "attr.attrs", "attr.attributes")
_ATTRS = (*_CLASSIC_ATTRS, "attr.define", "attr.mutable", "attr.frozen", "attr.dataclass")
_MODELS = ("pydantic.BaseModel", "pydantic.BaseSettings", "pydantic.GenericModel")
_CLASS_VARIABLE = re.compile(r"""['"]?(\w+\.)?ClassVar\b""")
_SPECIFIERS = ("field", "Field", "ib", "attrib", "attr")


@dataclass(frozen=True)
class Style:
    library: Library
    options: dict[str, object]
    """The keywords of the decorator or the class statement."""


@dataclass(frozen=True)
class Field:
    name: str
    parameter: str | None
    """Its name in the constructor, if it is there."""
    default: str | None
    annotation: str | None
    is_keyword_only: bool
    scope: Scope
    at: int


@remembered()
def style(cls: Class) -> Style | None:
    return _decorated_style(cls) or _inherited_style(cls)


@remembered(in_a_cycle=[])
def fields(cls: Class) -> list[Field]:
    """With inherited ones, in the constructor's order."""
    found: dict[str, Field] = {}
    for base in reversed(cls.mro):
        if isinstance(base, Class) and (declared := style(base)):
            for field in _own_fields(base, declared):
                if declared.library == "attrs":  # unlike dataclasses, attrs moves a redefined field to the end
                    found.pop(field.name, None)
                found[field.name] = field
    return sorted(found.values(), key=lambda field: field.is_keyword_only)


def is_field(cls: Class, name: str) -> bool:
    return style(cls) is not None and any(field.name == name for field in fields(cls))


def may_have_fields(cls: Class) -> bool:
    """Whether a decorator that is not known here could be making a constructor from the class's annotations."""
    bindings = (binding for bindings in cls.outline.body.bindings.values() for binding in bindings)
    is_annotated = any(isinstance(binding, Assignment) and binding.annotation for binding in bindings)
    return is_annotated and has_unknown_decorator(cls)


def has_unknown_decorator(cls: Class) -> bool:
    """Whether it has one from outside the standard library, which may add methods."""
    decorators = (cls.scope.resolve(parse_callee(text), cls.outline.place.at) for text in cls.outline.decorators)
    return not all(stdlib.has_module(short_name(decorator)) for decorator in decorators)


def compares_fields(style: Style) -> bool:
    return style.options.get("eq", style.options.get("cmp")) is not False


def hashes_fields(cls: Class, style: Style) -> bool | None:
    """Whether a class that compares its fields hashes them too."""
    if style.library == "pydantic" and not style.options.get("frozen"):  # Its configuration may freeze it.
        return None
    asked = [style.options.get(key) for key in ("frozen", "unsafe_hash", "hash")]
    is_frozen_above = style.library == "attrs" and any(is_frozen(base) for base in cls.mro if isinstance(base, Class))
    return True if True in asked or is_frozen_above else None if UNKNOWN in asked else False


def is_frozen(cls: Class) -> bool:
    found = style(cls)
    return found is not None and (found.library == "tuple" or found.options.get("frozen") is True)


def is_ordered(cls: Class) -> bool:
    found = style(cls)
    is_total = any(is_named(decorator, "total_ordering") for decorator in cls.outline.decorators)
    return is_total or (found is not None and found.options.get("order") is True)


def is_bookkeeping(cls: Class, name: str, annotation: str) -> bool:
    """Whether a name only tells the library how to build the class."""
    return annotation in ("InitVar", "KW_ONLY") or (name == "model_config" and style(cls) is not None)


def _specifier(value: str | None) -> ast.Call | None:
    """The call, if the value is `field(...)` or one of its kin."""
    node = parse_expression(value) if value and value.endswith(")") else None
    return node if isinstance(node, ast.Call) and last_name(node) in _SPECIFIERS else None


def _decorated_style(cls: Class) -> Style | None:
    nodes = filter(None, map(parse_expression, cls.outline.decorators))
    return next(filter(None, (_style_of(node, cls.scope, cls.outline.place.at) for node in nodes)), None)


def _style_of(node: ast.expr, scope: Scope, at: int) -> Style | None:
    """The style that one decorator gives."""
    decorator = scope.resolve(node.func if isinstance(node, ast.Call) else node, at)
    keywords = node.keywords if isinstance(node, ast.Call) else []
    options = {keyword.arg or "": scope.constant(keyword.value, at) for keyword in keywords}
    options |= spread if isinstance(spread := options.pop("", None), dict) else {}
    if (name := short_name(decorator)) in _ATTRS:
        defaults = {"frozen": name == "attr.frozen", "auto_attribs": False if name in _CLASSIC_ATTRS else None}
        return Style("attrs", {**defaults, **options})
    if name in _DATACLASSES or (isinstance(decorator, Function) and _transforms(decorator.outline)):
        return Style("dataclass", options)
    if isinstance(decorator, Function | Variable) and (inner := _applied_by(decorator)):
        options = inner.options | options
        is_known = UNKNOWN not in (options.get("init"), options.get("kw_only"))
        return Style(inner.library, options) if is_known else None
    return None


@remembered()
def _applied_by(decorator: Function | Variable) -> Style | None:
    """The style of the decorator that one of the package's own applies, or of which it is a `partial`."""
    if isinstance(decorator, Function):
        outline = decorator.outline
        node = parse_expression(outline.field_decorator or (outline.product and outline.product.field_decorator) or "")
    else:
        node = parse_expression(decorator.outline.value or "")
        if isinstance(node, ast.Call) and last_name(node) == "partial" and node.args:
            node = ast.Call(node.args[0], [], node.keywords)
    return _style_of(node, decorator.scope, END) if isinstance(node, ast.Call) else None


def _inherited_style(cls: Class) -> Style | None:
    options = {name: cls.scope.constant(value, cls.outline.place.at) for name, value in cls.outline.keywords.items()}
    if any(short_name(base) in NAMED_TUPLES for base in cls.bases):
        return Style("tuple", options)
    if cls.inherits("typing.TypedDict"):
        return Style("dict", {**options, "kw_only": True})
    if cls.inherits(*_MODELS):
        return Style("pydantic", {**options, "kw_only": True})
    if any(qualified_name(base) == "msgspec.Struct" for base in cls.mro):
        return Style("dataclass", options)
    return None


def _transforms(decorator: FunctionOutline) -> bool:
    return any(is_named(text, "dataclass_transform", "__dataclass_transform__") for text in decorator.decorators)


def _own_fields(cls: Class, style: Style) -> Iterator[Field]:
    scope = cls.body
    declared = [
        (name, first)
        for name, (first, *_) in scope.body.bindings.items()
        if isinstance(first, Assignment) and scope.fate(first.place) != "never runs"
    ]
    by_annotation = style.options.get("auto_attribs")
    if by_annotation is None:
        by_annotation = style.library != "attrs" or all(b.annotation for _, b in declared if _specifier(b.value))
    is_keyword_only = style.options.get("kw_only") is True
    for name, binding in declared:
        annotation = binding.annotation or ""
        if annotation.endswith("KW_ONLY"):
            is_keyword_only = True
            continue
        is_declared = (annotation or _is_untyped_tuple(cls)) if by_annotation else _specifier(binding.value)
        is_private = name.startswith("_" if style.library == "pydantic" else "__")
        if is_declared and not (is_private or name == "model_config" or _CLASS_VARIABLE.match(annotation)):
            yield _field(name, binding, style, is_keyword_only, scope)


def _is_untyped_tuple(cls: Class) -> bool:
    return any(short_name(base) == "collections.namedtuple" for base in cls.bases)


def _field(name: str, binding: Assignment, style: Style, is_keyword_only: bool, scope: Scope) -> Field:
    at, annotation, default = binding.place.at, binding.annotation, binding.value
    parameter = name.lstrip("_") if style.library == "attrs" else name
    call = _specifier(default) or _annotated_specifier(annotation)
    if style.library == "dict":
        is_total = style.options.get("total") is not False or "Required" in names_in(annotation)
        default = None if is_total and "NotRequired" not in names_in(annotation) else "..."
    elif call:
        options = {keyword.arg: scope.constant(keyword.value, at) for keyword in call.keywords}
        default = _default(call) if _specifier(default) or default is None else default
        default = default or ("..." if _has_default_method(name, scope) else None)
        is_keyword_only = options["kw_only"] is True if "kw_only" in options else is_keyword_only
        alias = options.get("alias")
        parameter = alias if isinstance(alias, str) and alias.isidentifier() and not iskeyword(alias) else parameter
        if options.get("init") is False:
            return Field(name, None, default, annotation, is_keyword_only, scope, at)
    if default and last_name(node := parse_expression(default) or ast.Name("")) == "Factory":
        default = _called(argument(node, 0, "factory")) if isinstance(node, ast.Call) else default
    return Field(name, parameter, default, annotation, is_keyword_only, scope, at)


def _annotated_specifier(annotation: str | None) -> ast.Call | None:
    """pydantic's `x: Annotated[int, Field(default=1)]`."""
    match parse_expression(annotation) if annotation and "Field" in annotation else None:
        case ast.Subscript(_, ast.Tuple([_, *extras])):
            return next((e for e in extras if isinstance(e, ast.Call) and last_name(e) == "Field"), None)
    return None


def _default(call: ast.Call) -> str | None:
    given = argument(call, 0, "default")
    if given is not None and ast.unparse(given) != "..." and last_name(given) not in ("MISSING", "NOTHING"):
        return ast.unparse(given)
    factory = argument(call, None, "default_factory") or argument(call, None, "factory")
    return _called(factory) if factory else None


def _called(factory: ast.expr | None) -> str:
    if factory is None:
        return "..."
    return ast.unparse(factory.body if isinstance(factory, ast.Lambda) else ast.Call(factory, [], []))


def _has_default_method(name: str, scope: Scope) -> bool:
    methods = (b for bindings in scope.body.bindings.values() for b in bindings if isinstance(b, FunctionOutline))
    return any(f"{name}.default" in method.decorators for method in methods)

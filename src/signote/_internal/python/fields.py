"""Classes that are declared by their fields: dataclasses, attrs, pydantic, named tuples and typed dicts."""

import ast
import re
from collections.abc import Iterator
from keyword import iskeyword
from typing import Any, Literal

from msgspec import Struct

from signote._internal.python import stdlib
from signote._internal.python.expressions import argument, is_named, last_name, names_in, parse_callee, parse_expression
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import Assignment, Body, ClassOutline, FunctionOutline, Place
from signote._internal.python.parameters import Parameter, ParameterKind
from signote._internal.python.program import NAMED_TUPLES, Class, Formal, Function, Scope, qualified_name, short_name
from signote._internal.python.run import Frame
from signote._internal.python.values import any_holds, truth

Library = Literal["dataclass", "attrs", "pydantic", "tuple", "dict"]

TRANSFORMS = ("dataclass_transform", "__dataclass_transform__")
_ENUMS = ("enum.Enum", "enum.IntEnum", "enum.StrEnum", "enum.Flag", "enum.IntFlag")
FACTORIES = (*NAMED_TUPLES, "typing.TypedDict", *_ENUMS)
_MODELS = ("pydantic.BaseModel", "pydantic.BaseSettings", "pydantic_settings.BaseSettings", "pydantic.GenericModel")
_CLASS_VARIABLE = re.compile(r"""['"]?(\w+\.)?ClassVar\b""")
_SPECIFIERS = ("field", "Field", "ib", "attrib", "attr")


class Style(Struct, frozen=True):
    library: Library
    options: dict[Any, object]
    """The keywords of the decorator or the class statement."""


class Field(Struct, frozen=True):
    name: str
    parameter: str | None
    """Its name in the constructor, if it is there."""
    default: str | None
    annotation: str | None
    is_keyword_only: bool
    scope: Scope
    at: int


def style(cls: Class) -> Style | None:
    cls.body.prepare()
    return cls.notes.get("style") or _inherited_style(cls)


@remembered(in_a_cycle=[])
def fields(cls: Class) -> list[Field]:
    """With inherited ones, in the constructor's order."""
    found: dict[str, Field] = {}
    for base in reversed(cls.own_mro):
        if declared := style(base):
            for field in _own_fields(base, declared):
                if declared.library == "attrs":  # unlike dataclasses, attrs moves a redefined field to the end
                    found.pop(field.name, None)
                found[field.name] = field
    return sorted(found.values(), key=lambda field: field.is_keyword_only)


def constructor(cls: Class, name: str) -> Function | None:
    """The `__init__` that is made from its fields or, for a named tuple, the `__new__`."""
    made = style(cls)
    is_made = made is not None and made.options.get("init") is not False
    return _constructor(cls) if made and is_made and (name == "__new__") == (made.library == "tuple") else None


@remembered()
def _constructor(cls: Class) -> Function:
    taken = [field for field in fields(cls) if field.parameter]
    formals = [Formal(Parameter("__self", "positional-only"))]
    for field in taken:
        kind: ParameterKind = "keyword-only" if field.is_keyword_only else "positional-or-keyword"
        parameter = Parameter(field.parameter or "", kind, field.default, field.annotation)
        formals.append(Formal(parameter, field.scope, field.at))
    body = "".join(f"__self.{field.name} = {field.parameter}\n" for field in taken)
    if cls.inherits(*NAMED_TUPLES):
        body = f"__self = object.__new__(__self)\n{body}return __self"
    elif cls.member("__post_init__"):
        body += "__self.__post_init__(*(yield))"
    # It is the class's that declares the first of the fields.
    first = next(filter(style, reversed(cls.own_mro)))
    return Function(FunctionOutline(cls.outline.place, "__init__", (), body=body), first.body, generated=tuple(formals))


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
    is_frozen_above = style.library == "attrs" and any(map(is_frozen, cls.own_mro))
    return is_frozen_above or any_holds(map(truth, asked))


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


@remembered()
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


def made_class(call: ast.Call, factory: str, frame: Frame, place: Place) -> Class | None:
    """The class statement that says the same as a call such as `namedtuple("Point", "x y")`."""
    scope = frame if frame.function or frame.variables else frame.home
    name = scope.constant(argument(call, 0, "typename"), place.at)
    fields = _listed(call, factory, name, scope, place.at) if isinstance(name, str) else None
    if fields is None:
        return None
    early = Place(place.at - 1, place.line)
    body = Body({key: [Assignment(early, *texts)] for key, texts in fields.items()}, [])
    keywords = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords if keyword.arg == "total"}
    return Class(ClassOutline(place, name, (ast.unparse(call.func),), keywords, (), body, {}), scope)


def _listed(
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
    defaults = _tuple_defaults(call, name, scope, at)
    padded = [*[None] * (len(keys) - len(defaults)), *defaults]
    return {key: (default, None) for key, default in zip(keys, padded, strict=False)}


def _tuple_defaults(call: ast.Call, name: str, scope: Scope, at: int) -> list[str]:
    """A named tuple's defaults: from the call, or from a later `Point.__new__.__defaults__ = (0,)`."""
    given = argument(call, None, "defaults")
    if given is None and isinstance(later := next(scope.live(f"{name}.__new__.__defaults__"), None), Assignment):
        given = parse_expression(later.value or "")
    if isinstance(given, ast.List | ast.Tuple):
        return list(map(ast.unparse, given.elts))
    values = scope.constant(given, at)
    return list(map(repr, values)) if isinstance(values, list | tuple) else []

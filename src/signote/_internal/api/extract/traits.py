"""What Python itself makes of a class: whether it is abstract, hashable or generic, and what `auto()` counts."""

import ast
from collections.abc import Iterator
from operator import attrgetter

from signote._internal.api import stdlib
from signote._internal.api.binding.interpreter import Class, Entity, Foreign, Scope, Variable, short_name, unwrap
from signote._internal.api.binding.memory import remembered
from signote._internal.api.constants import UNKNOWN, compute
from signote._internal.api.expressions import argument, items_of, last_name, names_in, parse_callee, parse_expression
from signote._internal.api.extract import fields
from signote._internal.api.outline.model import Assignment

TYPE_VARIABLES = ("typing.TypeVar", "typing.ParamSpec", "typing.TypeVarTuple")
_UNHASHABLE = (
    *("builtins.bytearray", "builtins.dict", "builtins.list", "builtins.set", "collections.deque"),
    *("collections.UserList", "collections.abc.Mapping", "collections.abc.Set", "types.SimpleNamespace"),
)


@remembered(in_a_cycle=False)
def enforces_abstract(cls: Class) -> bool:
    """Whether `@abstractmethod` keeps a subclass from being made, which takes a metaclass."""
    if "metaclass" in cls.outline.keywords or cls.inherits("abc.ABC", "typing.Protocol"):
        return True
    return any(
        enforces_abstract(b) if isinstance(b, Class) else not b.path.startswith(("builtins.", "typing."))
        for b in cls.bases
    )


def is_hashable(cls: Class) -> bool | None:
    """Python takes `__hash__` from the first class that defines it, and a class with only `__eq__` sets it to None."""
    for base in cls.mro:
        if isinstance(base, Foreign):
            if base.path in _UNHASHABLE or stdlib.find_class(base.path) is None:
                return False if base.path in _UNHASHABLE else None
        elif (method := base.own_member("__hash__")) is not None or "__hash__" in base.outline.body.bindings:
            return not (isinstance(method, Variable) and method.outline.value == "None")
        elif (style := fields.style(base)) and style.library != "tuple" and fields.compares_fields(style):
            return fields.hashes_fields(base, style)
        elif "__eq__" in base.outline.body.bindings and not base.only_declares("__eq__"):
            return None if fields.has_unknown_decorator(base) else False
    return True


def type_parameters(cls: Class) -> tuple[str, ...]:
    """A stub has none, since an older Python reads a stub without the newer way to write them."""
    if cls.scope.file is None or cls.scope.file.endswith(".pyi"):
        return ()
    return cls.outline.type_parameters or tuple(dict.fromkeys(_variables(cls)))


@remembered(in_a_cycle={})
def type_arguments(cls: Class) -> dict[Class, dict[str, tuple[str, Scope]]]:
    """For each generic base, what the class statements on the way give for its type parameters, and where."""
    found: dict[Class, dict[str, tuple[str, Scope]]] = {}
    for node in filter(None, map(parse_expression, reversed(cls.outline.bases))):
        base = unwrap(cls.scope.resolve(node.value if isinstance(node, ast.Subscript) else node, cls.outline.place.at))
        if isinstance(base, Class):
            given = map(ast.unparse, items_of(node.slice)) if isinstance(node, ast.Subscript) else ()
            own = {
                name.rstrip("="): (text, cls.scope) for name, text in zip(type_parameters(base), given, strict=False)
            }
            for ancestor, bound in type_arguments(base).items():
                found[ancestor] = {name: own.get(value[0], value) for name, value in bound.items()}
            found[base] = own
    return found


def type_variable(entity: Entity | None) -> ast.Call | None:
    """The call that makes it, if it is one."""
    value = entity.outline.value or "" if isinstance(entity, Variable) else ""
    if (
        isinstance(entity, Variable)
        and value.endswith(")")
        and short_name(entity.scope.resolve(parse_callee(value))) in TYPE_VARIABLES
    ):
        call = parse_expression(value)
        return call if isinstance(call, ast.Call) else None
    return None


@remembered(in_a_cycle={})
def automatic_values(cls: Class) -> dict[str, int]:
    """What `auto()` gives in an `IntEnum` or a flag, where callers can see the number."""
    is_flag = cls.inherits("enum.Flag")
    if not (is_flag or (cls.inherits("enum.Enum") and cls.inherits("builtins.int"))) or cls.member(
        "_generate_next_value_"
    ):
        return {}
    values: dict[str, int] = {}
    counted = {}
    for name, (first, *_) in cls.outline.body.bindings.items():
        node = (
            parse_expression(first.value or "") if isinstance(first, Assignment) and not name.startswith("_") else None
        )
        if isinstance(node, ast.Call) and last_name(node) == "auto":
            highest = max(values.values(), default=0)
            values[name] = counted[name] = 1 << highest.bit_length() if is_flag else highest + 1
        elif node is not None:
            value = compute(
                node,
                lambda part: values.get(
                    last_name(part), cls.body.constant(part) if isinstance(part, ast.Name) else UNKNOWN
                ),
            )
            if not isinstance(value, int):
                break
            values[name] = value
    return counted


def _variables(cls: Class) -> Iterator[str]:
    subscripts = [node for node in map(parse_expression, cls.outline.bases) if isinstance(node, ast.Subscript)]
    declaring = [node for node in subscripts if last_name(node) in ("Generic", "Protocol")]
    for node in declaring:
        for item in items_of(node.slice):
            is_variadic = isinstance(item, ast.Starred | ast.Subscript)
            yield f"*{max(names_in(item) - {'Unpack'}, default='')}" if is_variadic else _spelled(item, cls)
    for node in () if declaring else subscripts:
        names = sorted(
            (part for part in ast.walk(node.slice) if isinstance(part, ast.Name)),
            key=attrgetter("lineno", "col_offset"),
        )
        yield from (_spelled(name, cls) for name in names if type_variable(cls.scope.resolve(name)))


def _spelled(variable: ast.expr, cls: Class) -> str:
    call = type_variable(cls.scope.resolve(variable))
    return last_name(variable) + ("=" if call and argument(call, None, "default") else "")

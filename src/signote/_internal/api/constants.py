"""Works out the value of an expression that is made of plain data, without running any of it."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

UNKNOWN: Any = object()
Lookup = Callable[[ast.expr], Any]
"""Gives the value of a name, an attribute or a call, or UNKNOWN."""

_MAX_SIZE = 100_000
_OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: lambda a, b: type(a) is type(b) and a == b,
    ast.IsNot: lambda a, b: type(a) is not type(b) or a != b,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    function.__name__: function for function in (bool, dict, float, frozenset, int, len, list, set, sorted, tuple)
}
_METHODS = {"copy", "endswith", "items", "keys", "lower", "split", "startswith", "strip", "union", "upper", "values"}


class _UnknownError(Exception):
    pass


def compute(node: ast.expr, lookup: Lookup = lambda _node: UNKNOWN) -> Any:
    """The expression's value, or UNKNOWN."""
    try:
        return _Calculator(lookup, {}).value(node)
    except (_UnknownError, ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return UNKNOWN


def format_constant(value: Any) -> str:
    """Like `repr`, but the same in every process, and always an expression."""
    match value:
        case list():
            return f"[{', '.join(map(format_constant, value))}]"
        case tuple():
            return f"({', '.join(map(format_constant, value))}{',' if len(value) == 1 else ''})"
        case dict():
            return f"{{{', '.join(f'{format_constant(k)}: {format_constant(v)}' for k, v in value.items())}}}"
        case set() if value:
            return f"{{{', '.join(sorted(map(format_constant, value)))}}}"
        case frozenset() if value:
            return f"frozenset({format_constant(set(value))})"
        case float() if repr(value) in ("inf", "-inf", "nan"):
            return f"float('{value}')"
        case int() if value.bit_length() > 1000:  # Python refuses to write very long numbers in decimal
            return hex(value)
    return "..." if value is ... else repr(value)


class _Calculator:
    def __init__(self, lookup: Lookup, variables: Mapping[str, Any]) -> None:
        self.lookup = lookup
        self.variables = variables

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self.variables:
                return self.variables[name]
            case ast.List() | ast.Tuple() | ast.Set() | ast.Dict() | ast.ListComp() | ast.GeneratorExp():
                return self.container(node)
            case ast.UnaryOp() | ast.BinOp() | ast.BoolOp() | ast.Compare():
                return self.operation(node)
            case ast.IfExp(test, body, orelse):
                return self.value(body if self.value(test) else orelse)
            case ast.Subscript(owner, index):
                return self.value(owner)[self.value(index)]
            case ast.Slice(lower, upper, step):
                return slice(*(part and self.value(part) for part in (lower, upper, step)))
            case ast.JoinedStr(parts):
                return _bounded("".join(map(self.value, parts)))
            case ast.FormattedValue(inner, -1, None) if isinstance(value := self.value(inner), str | int):
                return str(value)
        if (value := self.lookup(node)) is not UNKNOWN:
            return value
        if isinstance(node, ast.Call):
            return self.call(node)
        raise _UnknownError

    def container(self, node: ast.expr) -> Any:
        match node:
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                build: Any = {ast.List: list, ast.Tuple: tuple, ast.Set: set}[type(node)]
                return _bounded(build(self.spread(items)))
            case ast.Dict(keys, values):
                table: dict[Any, Any] = {}
                for key, value in zip(keys, values, strict=True):
                    table.update({self.value(key): self.value(value)} if key else self.value(value))
                return _bounded(table)
            case ast.ListComp(item, [ast.comprehension(ast.Name(name), source, tests)]) | ast.GeneratorExp(
                item, [ast.comprehension(ast.Name(name), source, tests)]
            ) if not self.variables:
                rounds = (_Calculator(self.lookup, {name: each}) for each in _ordered(self.value(source)))
                return _bounded([inner.value(item) for inner in rounds if all(map(inner.value, tests))])
        raise _UnknownError

    def spread(self, items: list[ast.expr]) -> Iterator[Any]:
        for item in items:
            yield from _ordered(self.value(item.value)) if isinstance(item, ast.Starred) else [self.value(item)]

    def operation(self, node: ast.expr) -> Any:
        match node:
            case ast.UnaryOp(op, operand):
                return _OPERATORS[type(op)](self.value(operand))
            case ast.BinOp(left, op, right):
                return _arithmetic(op, self.value(left), self.value(right))
            case ast.Compare(first, ops, others):
                values = [self.value(operand) for operand in (first, *others)]
                return all(_OPERATORS[type(op)](a, b) for op, a, b in zip(ops, values, values[1:], strict=False))
            case ast.BoolOp(op, operands):
                # One known operand may settle a condition: `unknown and False`.
                values = [compute(operand, self.known) for operand in operands]
                deciding = [v for v in values if v is not UNKNOWN and bool(v) == isinstance(op, ast.Or)]
                if deciding and (isinstance(deciding[0], bool) or values[0] is not UNKNOWN):
                    return deciding[0]
                if not any(value is UNKNOWN for value in values):
                    return values[-1]
        raise _UnknownError

    def known(self, node: ast.expr) -> Any:
        is_variable = isinstance(node, ast.Name) and node.id in self.variables
        return self.value(node) if is_variable else self.lookup(node)

    def call(self, node: ast.Call) -> Any:
        match node.func:
            case ast.Name(name) if name in _FUNCTIONS:
                function = _FUNCTIONS[name]
            case ast.Attribute(owner, name) if name in _METHODS:
                function = getattr(self.value(owner), name)
            case _:
                raise _UnknownError
        arguments = [_ordered(value) for value in self.spread(node.args)]
        keywords = {keyword.arg: self.value(keyword.value) for keyword in node.keywords}
        result = function(*arguments, **keywords)  # type: ignore[arg-type]
        return list(result) if name in ("items", "keys", "values") else result


def _ordered(value: Any) -> Any:
    """A set's order differs from one process to the next."""
    return sorted(value, key=format_constant) if isinstance(value, set | frozenset) else value


def _arithmetic(op: ast.operator, left: Any, right: Any) -> Any:
    """Refuses what would take long or fill the memory, such as `9**9**9`."""
    match op:
        case ast.Pow() | ast.LShift() if abs(right) > 1024 or abs(left) > 2**64:
            raise _UnknownError
        case ast.Mult() if _size(left) * _size(right) > _MAX_SIZE and not _are_numbers(left, right):
            raise _UnknownError
        case ast.Mod() if not _are_numbers(left, right):
            raise _UnknownError
    return _bounded(_OPERATORS[type(op)](left, right))


def _are_numbers(*values: Any) -> bool:
    return all(isinstance(value, int | float | complex) for value in values)


def _size(value: Any) -> int:
    return abs(value) if isinstance(value, int) else len(value) if hasattr(value, "__len__") else 1


def _bounded(value: Any) -> Any:
    """Counts nested items too: ten lists that each hold the one before ten times are small only in source."""
    pending, weight = [value], 0
    while pending and weight <= _MAX_SIZE:
        match item := pending.pop():
            case str() | bytes():
                weight += 1 + len(item) // 10
            case int():
                weight += 1 + item.bit_length()
            case dict():
                pending += item.items()
            case list() | tuple() | set() | frozenset():
                weight += 1
                pending += item
            case _:
                weight += 1
    if weight > _MAX_SIZE:
        raise _UnknownError
    return value

"""Works out the tests by which callers' code tells one release from another, as they come out with the new one."""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Any

from packaging.version import Version

from signote._internal.callers.uses import Varying
from signote._internal.callers.values import Fact, Paired, Placeholder, Plain, Untyped, Value
from signote._internal.python.paths import leaf
from signote._internal.python.values import UNKNOWN


class Runs(IntEnum):
    """Whether some code runs with the new release."""

    NEVER = 0
    """Nor with any other."""
    NO = 1
    IF_THERE = 2
    """Only after the code has asked an object what it has."""
    PERHAPS = 3
    """It depends on a test of the version that could not be worked out."""
    YES = 4


PYTHONS: Mapping[str, Plain] = {
    "sys.version_info": Plain(Varying(((3, 6), (3, 99)))),
    "six.PY2": Plain(Varying((False,))),
    "six.PY3": Plain(Varying((True,))),
}
"""A test of these is settled if it comes out the same under every Python 3."""

_OPERATORS: Mapping[type[ast.AST], Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.Add: lambda a, b: a + b if isinstance(a, int) or len(a) + len(b) < 1000 else UNKNOWN,
    ast.Mult: lambda a, b: a * b if abs(a) + abs(b) < 10**9 else UNKNOWN,
    ast.Slice: slice,
    ast.Subscript: operator.getitem,
    ast.Tuple: lambda *items: items,
    ast.List: lambda *items: list(items),
    ast.Set: lambda *items: items,
}
_FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    **{f"builtins.{function.__name__}": function for function in (bool, float, int, len, list, str, tuple)},
    **{
        f"operator.{function.__name__}": function
        for function in map(_OPERATORS.__getitem__, (ast.Eq, ast.Lt, ast.LtE, ast.Gt, ast.GtE))
    },
}
_METHODS = ("endswith", "isdigit", "lower", "partition", "rsplit", "split", "startswith", "strip")
_VERSION_PARSERS = ("LooseVersion", "StrictVersion", "Version", "parse", "parse_version")
_VERSION_PARTS = ("base_version", "major", "micro", "minor", "public", "release")


def is_about_version(name: str) -> bool:
    """Whether it has that word, which `conversion` does not."""
    return re.search(r"(?<![a-z])version|Version|(?<![A-Z])VERSION", name) is not None


def comes_out(test: Value, holds: bool) -> Runs:
    """For the code that runs if a test holds, or if it does not."""
    match as_truth(test):
        case Plain(Varying(outcomes)) if all(one is not UNKNOWN and bool(one) != holds for one in outcomes):
            return Runs.NEVER
        case Fact(value, is_probe) if value is UNKNOWN:
            return Runs.IF_THERE if is_probe else Runs.PERHAPS
        case Fact(value) if not isinstance(value, Varying) and bool(value) != holds:
            return Runs.NO
    return Runs.YES


def as_truth(value: Value) -> Value:
    """A test of one of the library's functions or modules is a test that it is there."""
    if isinstance(value, Placeholder):
        value.is_tested = True
        return Fact(None)
    if isinstance(value, Untyped) and value.is_probe:
        return Fact(is_probe=True) if value.is_probe() else None
    if isinstance(value, Paired) and not value.is_instance and value.old is not value.new:
        return Fact(True)
    return value


def fold(function: Callable[..., Any] | None, operands: Sequence[Value]) -> Fact | Plain | None:
    """What a function makes of constants. It is a fact if any of them is."""
    facts = [operand for operand in operands if isinstance(operand, Fact)]
    if not facts and not all(isinstance(operand, Plain) for operand in operands):
        return None
    given = [operand.value if isinstance(operand, Fact | Plain) else UNKNOWN for operand in operands]
    if rounds := [len(one.values) for one in given if isinstance(one, Varying)]:
        rows = ([one.values[i] if isinstance(one, Varying) else one for one in given] for i in range(min(rounds)))
        value = Varying(tuple(_applied(function, row) for row in rows))
    else:
        value = _applied(function, given)
    return Fact(value, any(fact.is_probe for fact in facts)) if facts else Plain(value)


def operate(op: type[ast.AST], operands: Sequence[Value]) -> Fact | Plain | None:
    if op is ast.Not or (op in (ast.Is, ast.IsNot, ast.Eq, ast.NotEq) and operands[1] == Plain(None)):
        operands = [as_truth(operands[0]), *operands[1:]]
    return fold(_OPERATORS.get(op), operands)


def decide(is_or: bool, operands: Sequence[Value]) -> Value:
    """`a or b`, `a and b`. Where the facts do not settle it, it is an ordinary test."""
    truths = list(map(as_truth, operands))
    outcomes = [comes_out(one, not is_or) for one in truths]
    if (least := min(outcomes)) < Runs.YES:
        return truths[outcomes.index(least)]
    return truths[-1] if all(comes_out(one, is_or) <= Runs.NO for one in truths) else None


def attribute(data: Fact | Plain, name: str) -> Fact | Plain | None:
    """Such as `version.major`. A distribution stands for its version."""
    if data == PYTHONS["sys.version_info"] and name == "major":
        return Plain(Varying((3,)))
    if isinstance(data, Fact) and name in ("parsed_version", "version") and isinstance(data.value, str):
        return data if name == "version" else fold(Version, [data])
    if name in _VERSION_PARTS:
        return fold(operator.attrgetter(name), [data])
    return fold(None, [data]) if isinstance(data, Fact) and (data.is_probe or is_about_version(name)) else None


def method_result(data: Fact | Plain, name: str, arguments: Sequence[Value]) -> Fact | Plain | None:
    result = fold(getattr(str, name) if name in _METHODS else None, [data, *arguments])
    return None if result == Plain() else result


def result(path: str, arguments: Sequence[Value]) -> Fact | Plain | None:
    """What a function makes of versions and other facts, if it is one that is known to do no more."""
    if leaf(path) in _VERSION_PARSERS and is_about_version(path):
        return fold(Version, arguments)
    is_pure = path.partition(".")[0] in ("builtins", "operator", "re") or is_about_version(leaf(path))
    return (
        fold(_FUNCTIONS.get(path), arguments) if is_pure and any(isinstance(one, Fact) for one in arguments) else None
    )


def each(sequence: Fact) -> Fact:
    return Fact(
        Varying(tuple(sequence.value)) if isinstance(sequence.value, list | tuple) else UNKNOWN, sequence.is_probe
    )


def collected(item: Fact, tests: Sequence[Value] = ()) -> Fact:
    """The list that a comprehension makes of a fact's parts."""
    kept = fold(lambda one, *passes: [one] * all(passes), [item, *tests])
    rounds: Sequence[Any] = kept.value.values if kept and isinstance(kept.value, Varying) else [UNKNOWN]
    return Fact(UNKNOWN if UNKNOWN in rounds else [one for part in rounds for one in part], item.is_probe)


def _applied(function: Callable[..., Any] | None, given: Sequence[Any]) -> Any:
    if function is None or any(one is UNKNOWN for one in given):
        return UNKNOWN
    try:
        return function(*given)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return UNKNOWN

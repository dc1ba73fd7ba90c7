"""Works out the tests by which callers' code tells one release from another, as they come out with the new one."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from signote._internal.callers.values import GONE, Fact, Offered, Outside, Plain, Value, join, text_of
from signote._internal.python.expressions import dotted_name, names_in
from signote._internal.python.paths import leaf
from signote._internal.python.values import UNKNOWN, compute
from signote._internal.versions import parse_version

Runs = bool | None
"""Whether a branch can run with the new release. None if it depends on the release, in a way that is not worked out."""

_Datum = TypeVar("_Datum", bound=Fact | Plain)
_VERSION_PARSERS = ("LooseVersion", "StrictVersion", "Version", "parse", "parse_version")
_VERSION_PARTS = ("base_version", "major", "micro", "minor", "public", "release")
_SIGNATURE_PARTS = ("args", "co_varnames", "kwonlyargs", "parameters")
_PURE_MODULES = ("builtins", "distutils", "operator", "packaging", "pkg_resources", "re", "semver")


def is_about_version(name: str) -> bool:
    """Whether it has that word, which `conversion` does not."""
    return re.search(r"(?<![a-z])version|Version|(?<![A-Z])VERSION", name) is not None


def branches(test: Value) -> tuple[Runs, Runs]:
    """For the code that runs if a test holds, and for the code that runs if not."""
    if not isinstance(fact := as_truth(test), Fact):
        return True, True
    return (None, None) if fact.value is UNKNOWN else (bool(fact.value), not fact.value)


def in_any_python(test: ast.expr) -> Fact | None:
    """A test that comes out the same under every Python 3, such as `sys.version_info < (3,)` or `False`."""
    if not isinstance(test, ast.Constant) and names_in(test).isdisjoint(("version_info", "six")):
        return None
    first, second = (compute(test, partial(_of_python, minor)) for minor in (6, 99))
    return Fact(bool(first)) if first is not UNKNOWN and first == second else None


def _of_python(minor: int, node: ast.expr) -> Any:
    known = {"sys.version_info": (3, minor), "sys.version_info.major": 3, "six.PY2": False, "six.PY3": True}
    return known.get(dotted_name(node) or "", UNKNOWN)


def as_truth(value: Value) -> Value:
    """A test of one of the library's functions or modules is a test that it is there."""
    return Fact(True) if isinstance(value, Offered) else Fact() if value is GONE else value


def chosen_by_release(values: Sequence[Value]) -> Value:
    """One of these, as a test of the release decides. A flag that is set in this way is a fact too."""
    flags = [value.value for value in values if isinstance(value, Plain) and isinstance(value.value, int | None)]
    return join(map(Fact, flags) if len(flags) == len(values) else values)


def fold(make: Callable[..., ast.expr], operands: Sequence[Value]) -> Fact | None:
    """The value of the expression that `make` builds from the operands, if any of them is a fact."""
    if not any(isinstance(operand, Fact) for operand in operands):
        return None
    return Fact(compute(make(*map(_literal, operands))))


def fold_all(operator: ast.boolop, operands: Sequence[Value]) -> Fact | None:
    """`a and b`, `a or b`. Where the facts do not settle it, it is an ordinary test."""
    facts = [operand for operand in map(as_truth, operands) if isinstance(operand, Fact)]
    deciding = (
        fact for fact in facts if fact.value is not UNKNOWN and bool(fact.value) == isinstance(operator, ast.Or)
    )
    unsettled = (fact for fact in facts if fact.value is UNKNOWN)
    return next(deciding, None) or next(unsettled, None) or (facts[-1] if len(facts) == len(operands) else None)


def fact_attribute(fact: Fact, name: str) -> Fact | None:
    """Such as `version.major`. A distribution stands for its version."""
    if name in ("parsed_version", "version") and isinstance(fact.value, str):
        return fact if name == "version" else _parsed(fact)
    if name in _VERSION_PARTS:
        return Fact(getattr(fact.value, name, UNKNOWN))
    return Fact() if name in _SIGNATURE_PARTS or is_about_version(name) else None


def fact_call(path: str, arguments: Sequence[Value]) -> Value:
    """What a function from outside makes of versions and other facts."""
    match leaf(path), arguments:
        case name, [Fact() | Plain() as version] if name in _VERSION_PARSERS and is_about_version(path):
            return _parsed(version)
        case "map", [Outside("builtins.int"), Fact(list() as parts)] if all(str(part).isdigit() for part in parts):
            return Fact(list(map(int, parts)))
        case name, _ if path.partition(".")[0] in _PURE_MODULES or is_about_version(name):
            return fold(lambda *nodes: ast.Call(ast.Name(name), list(nodes), []), arguments)
    return None


def _parsed(version: _Datum) -> _Datum:
    return type(version)(parse_version(text_of(version) or "") or UNKNOWN)


def _literal(value: Value) -> ast.expr:
    is_known = isinstance(value, Fact | Plain) and value.value is not UNKNOWN
    return ast.Constant(value.value) if is_known and isinstance(value, Fact | Plain) else ast.Name("unknown")

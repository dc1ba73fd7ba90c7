"""The values of constants and of conditions."""

from __future__ import annotations

import ast
from functools import partial
from typing import TYPE_CHECKING, Any

from signote._internal.api import stdlib
from signote._internal.api.binding import classes
from signote._internal.api.binding.entities import Class, Foreign, Function, Variable, unwrap
from signote._internal.api.binding.memory import remembered
from signote._internal.api.constants import UNKNOWN, compute
from signote._internal.api.expressions import parse_expression
from signote._internal.api.paths import leaf

if TYPE_CHECKING:
    from signote._internal.api.binding.scope import Scope

# Conditions are read as on CPython on Linux. Values are not: a default of `sys.platform` is shown as just that.
_MACHINE = {
    "sys.version_info": (*stdlib.PYTHON, 0, "final", 0),
    "sys.version_info.major": stdlib.PYTHON[0],
    "sys.version_info.minor": stdlib.PYTHON[1],
    "sys.hexversion": stdlib.PYTHON[0] << 24 | stdlib.PYTHON[1] << 16 | 0xF0,
    "sys.implementation.name": "cpython",
    "sys.platform": "linux",
    "os.name": "posix",
    "platform.system()": "Linux",
    "platform.python_implementation()": "CPython",
    "six.PY2": False,
    "six.PY3": True,
}
_VERSION_NAMES = {"version", "version_info", "version_tuple", "full_version", "short_version", "release"}
_VERSION_MODULES = {"version", "about"}


def constant(node: ast.expr, scope: Scope, at: int) -> Any:
    return compute(node, partial(_look_up, scope, at, False))


def condition(test: str, scope: Scope, at: int) -> bool | None:
    node = parse_expression(test)
    value = UNKNOWN if node is None else compute(node, partial(_look_up, scope, at, True))
    return None if value is UNKNOWN else bool(value)


@remembered(in_a_cycle=UNKNOWN)
def value_of(variable: Variable) -> Any:
    return _value(variable, is_condition=False)


@remembered(in_a_cycle=UNKNOWN)
def _value_in_condition(variable: Variable) -> Any:
    return _value(variable, is_condition=True)


def _value(variable: Variable, is_condition: bool) -> Any:
    assignment = variable.outline
    if not variable.is_certain or assignment.value is None or _changes_with_each_release(variable):
        return UNKNOWN
    node = parse_expression(assignment.value)
    return compute(node, partial(_look_up, variable.scope, assignment.place.at, is_condition)) if node else UNKNOWN


def _changes_with_each_release(variable: Variable) -> bool:
    is_in_version_module = leaf(variable.scope.path).strip("_") in _VERSION_MODULES and not variable.name.isupper()
    return is_in_version_module or (variable.scope.outer is None and variable.name.strip("_").lower() in _VERSION_NAMES)


def _look_up(scope: Scope, at: int, is_condition: bool, node: ast.expr) -> Any:
    match node:
        case ast.Name("__name__"):
            return scope.module.name
        case ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
            return False
        case ast.Attribute(owner, "__name__") if isinstance(named := scope.resolve(owner, at), Function | Class):
            return named.outline.name
        case ast.Call(function, [], []) if is_condition and isinstance(called := scope.resolve(function, at), Foreign):
            return _MACHINE.get(f"{called.path}()", UNKNOWN)
        case ast.Name() | ast.Attribute():
            match unwrap(scope.resolve(node, at)):
                case Foreign(path) if is_condition:
                    return _MACHINE.get(path, UNKNOWN)
                case Variable() as variable if isinstance(node, ast.Name) or not classes.is_enum_member(variable):
                    return _value_in_condition(variable) if is_condition else value_of(variable)
    return UNKNOWN

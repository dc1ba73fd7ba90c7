"""`__all__`, and the names that a star import brings."""

import ast
from dataclasses import dataclass
from typing import Any

from signote._internal.api.binding import lazy
from signote._internal.api.binding.interpreter import END, Entity, Function, Module, Scope, unwrap
from signote._internal.api.binding.memory import remembered
from signote._internal.api.constants import UNKNOWN, compute
from signote._internal.api.expressions import last_name, parse_callee, parse_expression
from signote._internal.api.outline.model import Assignment, Binding, ClassOutline, Deletion, FunctionOutline, Import

_NOT_SHOWN = "?"
"""Stands in a list of exports for those that source does not show."""


@dataclass(frozen=True)
class Exports:
    names: frozenset[str]
    is_whole: bool
    """No other name is in it at run time."""
    is_decisive: bool
    """No other name is meant to be public. A stub's `__all__` can say so where the code's is computed."""


@remembered()
def declared(module: Module) -> Exports | None:
    """A module's `__all__`, or None if it has none."""
    names = _read(module.scope)
    is_whole = names is not None and _NOT_SHOWN not in names
    asks_stub = not is_whole and (names is not None or module.is_open) and not lazy.is_attached(module)
    in_stub = _read(module.stub) if asks_stub and module.stub else None
    if names is None and in_stub is None:
        return None
    listed = frozenset([*(names or ()), *(in_stub or ())])
    return Exports(listed - {_NOT_SHOWN}, is_whole, is_decisive=is_whole or in_stub is not None)


@remembered(in_a_cycle=set())
def star_names(start: Module) -> set[str]:
    """What `from module import *` brings. Star imports may form cycles, so they are followed without recursion."""
    names: set[str] = set()
    seen, pending = {start}, [start]
    while pending:
        module = pending.pop()
        if exports := declared(module):
            names |= exports.names
            if exports.is_whole:
                continue
            names |= module.lazy.keys()
        scope = module.scope
        names |= {name for name in _bound(scope) | _imported_submodules(module) if not name.startswith("_")}
        stars = (star for star in scope.body.stars if scope.fate(star.place) in ("runs", "may run"))
        sources = {source for star in stars if (source := module.program.module(star.module))} - seen
        seen |= sources
        pending += sorted(sources, key=lambda source: source.name)
    return names


def _bound(scope: Scope, at: int = END) -> set[str]:
    """The names that a scope's own statements have bound."""

    def is_bound(bindings: list[Binding]) -> bool:
        ran = [b for b in bindings if b.place.at < at and scope.fate(b.place) in ("runs", "may run")]
        return bool(ran) and not isinstance(ran[-1], Deletion)

    return {name for name, bindings in scope.body.bindings.items() if "." not in name and is_bound(bindings)}


def _imported_submodules(module: Module) -> set[str]:
    """The submodules that a package imports from, which also binds their names in it."""
    body, prefix = module.scope.body, module.name + "."
    imports = [*body.stars, *(b for bindings in body.bindings.values() for b in bindings)]
    sources = (b.module for b in imports if isinstance(b, Import) and b.module.startswith(prefix))
    return {source.removeprefix(prefix).partition(".")[0] for source in sources}


def _read(scope: Scope) -> list[str] | None:
    """The names that a scope puts into `__all__`, or None if it has none."""
    names: list[str] | None = None
    for binding in scope.body.bindings.get("__all__", ()):
        fate = scope.fate(binding.place)
        if fate not in ("runs", "may run"):
            continue
        match binding:
            case Assignment(place, str(value)):
                found = _AllReader(scope, place.at, names or []).of(parse_expression(value))
            case Import(_, module, "__all__"):
                found = _of_module(scope.program.module(module))
            case _:
                continue
        names = found if fate == "runs" else list({*found, *(names or ())})
    return None if names is None else [*names, *_added_by_decorators(scope, set(names))]


def _added_by_decorators(scope: Scope, known: set[str]) -> list[str]:
    def is_exporter(decorator: str, at: int) -> bool:
        node = parse_callee(decorator)
        entity = scope.resolve(node, at)
        return entity.outline.fills_all if isinstance(entity, Function) else bool(node and last_name(node) == "public")

    return [
        name
        for name, (*_, binding) in scope.body.bindings.items()
        if name not in known and isinstance(binding, FunctionOutline | ClassOutline)
        if any(is_exporter(decorator, binding.place.at) for decorator in binding.decorators)
    ]


def _of_module(entity: Entity | None) -> list[str]:
    """The names in another module's `__all__`."""
    exports = declared(module) if isinstance(module := unwrap(entity), Module) else None
    if exports is None:
        return [_NOT_SHOWN]
    return sorted(exports.names) if exports.is_whole else [*sorted(exports.names), _NOT_SHOWN]


@dataclass(frozen=True)
class _AllReader:
    """Reads one expression for `__all__` piece by piece, so that a piece that is unknown does not hide the others."""

    scope: Scope
    at: int
    so_far: list[str]

    def of(self, node: ast.expr | None) -> list[str]:
        match node:
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return [name for item in items for name in self.item(item)]
            case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
                return self.of(left) + self.of(right)
            case ast.Call(ast.Name("list" | "tuple" | "set" | "sorted"), [inner]):
                return self.of(inner)
        value = UNKNOWN if node is None else compute(node, self.look_up)
        if isinstance(value, list | tuple | set | frozenset | dict):
            return [name for name in value if isinstance(name, str)]
        return [_NOT_SHOWN]

    def item(self, node: ast.expr) -> list[str]:
        if isinstance(node, ast.Starred):
            return self.of(node.value)
        value = compute(node, self.look_up)
        return [value if isinstance(value, str) else _NOT_SHOWN]

    def look_up(self, node: ast.expr) -> Any:
        match node:
            case ast.Name("__all__"):
                return self.so_far
            case ast.Attribute(owner, "__all__"):
                return _of_module(self.scope.resolve(owner, self.at))
            case ast.Call(ast.Name("dir" | "globals" | "locals" | "vars"), []):
                return dict.fromkeys(sorted(self.own_names()))
            case ast.Name() | ast.Attribute():
                value = self.scope.constant(node, self.at)
                return (lazy.table(self.scope, node) or UNKNOWN) if value is UNKNOWN else value
        return UNKNOWN

    def own_names(self) -> set[str]:
        """`dir()`, less what comes from other distributions: `sys` gets into such a list by accident."""
        scope, program = self.scope, self.scope.program
        sources = (program.module(star.module) for star in scope.body.stars if star.place.at < self.at)
        starred = {name for source in sources if source for name in star_names(source)}
        lasts = {name: scope.body.bindings[name][-1] for name in _bound(scope, self.at)}
        bound = {name for name, b in lasts.items() if not isinstance(b, Import) or program.is_own(b.module)}
        return bound | starred

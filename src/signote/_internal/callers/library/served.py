"""Follows a `__getattr__` for one name, to tell whether it serves that name or refuses it.

Libraries keep old names alive there, and also bury them there with a last message. Both look alike from outside.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from signote._internal.callers.library.definitions import definition_of
from signote._internal.python import deprecations, lazy
from signote._internal.python.expressions import dotted_name, items_of, names_in, parse_expression
from signote._internal.python.outline.bodies import statements
from signote._internal.python.outline.messages import message_of
from signote._internal.python.outline.model import Assignment
from signote._internal.python.outline.notices import raised_by
from signote._internal.python.program import END, Entity, Function, Scope, Variable, unwrap
from signote._internal.python.values import UNKNOWN, compute

_MAX_DEPTH = 3
_MAX_PATHS = 100
_SOMETHING = object()
"""Stands for a table's value that is not plain data."""


@dataclass(frozen=True)
class Answer:
    is_served: bool
    is_by_name: bool
    """A test picked this name out. Otherwise it is what any name would get."""
    message: str | None = None
    """That of the warning or of the error."""


def ask(scope: Scope, getter: Entity | None, name: str) -> Answer | None:
    """What the `__getattr__` of a module's or a class's scope does. None if that depends on more than the name."""
    if not isinstance(getter := unwrap(getter), Function):
        return None
    arguments = [name] if scope.owner is None else [UNKNOWN, name]
    answers = _Path(scope, {}).call(getter, _closure(scope, "__getattr__"), arguments)
    # Where one way singles the name out, those that lead through a table which source does not show are not taken.
    first, *others = [answer for answer in answers if answer and answer.is_by_name] or answers
    return first if first and all(other and other.is_served == first.is_served for other in others) else None


def _closure(scope: Scope, name: str) -> dict[str, Any]:
    """The arguments of the factory that made a function, as in `__getattr__ = make(__name__)`."""
    binding = next(scope.live(name), None)
    call = parse_expression(binding.value or "") if isinstance(binding, Assignment) else None
    if isinstance(call, ast.Call) and isinstance(factory := unwrap(scope.resolve(call.func)), Function):
        names = (parameter.name for parameter in factory.outline.parameters)
        return dict(zip(names, map(scope.constant, call.args), strict=False))
    return {}


@dataclass(frozen=True)
class _Path:
    """One way through a function, as far as it has come."""

    scope: Scope
    variables: dict[str, Any]
    is_by_name: bool = False
    warning: str | None = None
    depth: int = 0

    def call(self, function: Function, known: dict[str, Any], arguments: Sequence[Any]) -> list[Answer | None]:
        """How each way through the function ends. None stands for one that cannot be followed."""
        definition = definition_of(function)
        if definition is None or self.depth > _MAX_DEPTH:
            return [None]
        names = [parameter.name for parameter in function.outline.parameters]
        variables = dict.fromkeys(names, UNKNOWN) | dict(zip(names, arguments, strict=False)) | known
        scope = function.scope.outer or function.scope
        ends = replace(self, scope=scope, variables=variables, depth=self.depth + 1).follow(definition.body)
        answers = list(islice(ends, _MAX_PATHS))
        return answers if len(answers) < _MAX_PATHS else [None]

    def follow(self, block: Sequence[ast.stmt]) -> Iterator[Answer | None]:
        path = self
        for index, statement in enumerate(block):
            rest = block[index + 1 :]
            match statement:
                case ast.If(test, body, orelse):
                    yield from path.branch(test, [*body, *rest], [*orelse, *rest])
                    return
                case ast.Return(result):
                    yield from path.result(result)
                    return
                case ast.Raise(error):
                    yield Answer(False, path.is_by_name, path.message(error))
                    return
                case ast.Try(body, handlers, orelse):
                    for way in ([*body, *orelse], *(handler.body for handler in handlers)):
                        yield from path.follow([*way, *rest])
                    return
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                    path = replace(path, variables=path.variables | {name: path.value(value)})
                case ast.Expr() if notice := raised_by(statement, block):
                    path = replace(path, warning=deprecations.announced(path.scope, notice))
                case _ if any(isinstance(inner, ast.Return) for inner in statements([statement])):
                    break
        yield Answer(True, True) if path.is_by_name else None

    def branch(self, test: ast.expr, body: list[ast.stmt], orelse: list[ast.stmt]) -> Iterator[Answer | None]:
        holds = self.value(test)
        if holds is UNKNOWN:
            yield from chain(self.follow(body), self.follow(orelse))
            return
        # `if name not in TABLE: raise` picks out the names that get past it.
        is_reversed = any(isinstance(node, ast.NotIn | ast.NotEq | ast.Is | ast.Not) for node in ast.walk(test))
        is_picked = bool(holds) != is_reversed and not names_in(test).isdisjoint(self.variables)
        path = replace(self, is_by_name=self.is_by_name or is_picked)
        yield from path.follow(body if holds else orelse)

    def result(self, node: ast.expr | None) -> list[Answer | None]:
        if isinstance(node, ast.Call) and (name := dotted_name(node.func)):
            helper, arguments = unwrap(self.scope.resolve(name)), list(map(self.value, node.args))
            if isinstance(helper, Function) and not self.is_by_name:
                keywords = {keyword.arg: self.value(keyword.value) for keyword in node.keywords if keyword.arg}
                return self.call(helper, _closure(self.scope, name) | keywords, arguments)
        return [Answer(True, self.is_by_name, self.warning)]

    def message(self, error: ast.expr | None) -> str:
        if not isinstance(error, ast.Call) or not error.args:
            return ""
        text = self.value(error.args[0])
        return text if isinstance(text, str) else str(self.scope.constant(message_of(error)))

    def value(self, node: ast.expr) -> Any:
        return compute(node, self._look_up)

    def _look_up(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(name) if name in self.variables:
                return self.variables[name]
            case ast.Call(ast.Attribute(owner, "get"), [key]) if isinstance(table := self.value(owner), dict):
                return table.get(name) if isinstance(name := self.value(key), str) else UNKNOWN
            case ast.Name() | ast.Attribute():
                value = self.scope.constant(node, END)
                if value is UNKNOWN and (names := _keys(self.scope, node)):
                    return dict.fromkeys(names, _SOMETHING)
                return UNKNOWN if isinstance(value, dict | list | set) and not value else value  # It is filled later.
        return UNKNOWN


def _keys(scope: Scope, table: ast.expr) -> list[Any]:
    """Of a dict whose values are not plain data: a display, or `{name: … for name, … in ROWS}`."""
    match _display(scope, table):
        case ast.DictComp(ast.Name(key), _, [ast.comprehension(target, source, [])]):
            rows = _display(scope, source)
            if key == dotted_name(items_of(target)[0]) and isinstance(rows, ast.List | ast.Tuple):
                return [scope.constant(items_of(row)[0]) for row in rows.elts]
        case ast.Dict():
            return list(lazy.table(scope, table))
    return []


def _display(scope: Scope, node: ast.expr) -> ast.expr | None:
    """What a variable was given, even if its name has been deleted since."""
    found = scope.resolve(node)
    if isinstance(found, Variable):
        return parse_expression(found.outline.value or "")
    bindings = scope.body.bindings.get(dotted_name(node) or "", ())
    return next((parse_expression(b.value or "") for b in bindings if isinstance(b, Assignment)), node)

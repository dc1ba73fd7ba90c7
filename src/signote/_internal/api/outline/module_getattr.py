"""Reads which names a module's `__getattr__` answers to."""

import ast
from collections.abc import Iterator

from signote._internal.api.expressions import dotted_name
from signote._internal.api.outline.bodies import Def, statements, warning_category
from signote._internal.api.outline.declarations import Declarations
from signote._internal.api.outline.model import Assignment, GetattrNames, Import, Place


def read_getattr(function: Def, place: Place, declarations: Declarations) -> tuple[list[GetattrNames], bool]:
    """The names that it answers to, and whether it passes any other on, as `return getattr(_impl, name)` does."""
    key = [*function.args.posonlyargs, *function.args.args][0].arg
    branches = list(_branches(function, key))
    in_branches = {statement for _, body in branches for statement in statements(body)}
    common = [statement for statement in statements(function.body) if statement not in in_branches]
    tables = {table for statement in common for table in _tables(statement, key)}
    found = []
    for names, body in branches:
        inside = list(statements(body))
        if not isinstance(body[-1], ast.Raise) and any(isinstance(s, ast.Return | ast.Assign) for s in inside):
            result = _result([*inside, *common], place, declarations)
            found.append(GetattrNames(names, result, _warning([*inside, *function.body])))
    for table in sorted(tables - {names for names, _ in branches}):
        found.append(GetattrNames(table, None, _warning([s for s in common if s in function.body or not branches])))
    return found, not tables and any(isinstance(statement, ast.Return) for statement in common)


def _branches(function: Def, key: str) -> Iterator[tuple[str, list[ast.stmt]]]:
    """Each block that runs only for certain names, after an expression for those names."""
    for statement in statements(function.body):
        match statement:
            case ast.If(test, body):
                yield from ((names, body) for names in _tested(test, key))
            case ast.Match(ast.Name(subject), cases) if subject == key:
                for case in cases:
                    values = [part.value for part in ast.walk(case.pattern) if isinstance(part, ast.MatchValue)]
                    yield ast.unparse(ast.List(values)), case.body


def _tested(test: ast.expr, key: str) -> Iterator[str]:
    match test:
        case ast.Compare(ast.Name(name), [ast.Eq()], [value]) if name == key:
            yield ast.unparse(ast.List([value]))
        case ast.Compare(ast.Name(name), [ast.In()], [names]) if name == key:
            yield ast.unparse(names)
        case ast.BoolOp(ast.Or(), operands):
            yield from (names for operand in operands for names in _tested(operand, key))


def _tables(statement: ast.stmt, key: str) -> Iterator[str]:
    """What a statement looks the name up in: `TABLE[name]`, `TABLE.get(name)`, `name not in TABLE`."""
    expressions = (child for child in ast.iter_child_nodes(statement) if isinstance(child, ast.expr))
    for node in (node for expression in expressions for node in ast.walk(expression)):
        match node:
            case (
                ast.Subscript(table, ast.Name(name))
                | ast.Call(ast.Attribute(table, "get"), [ast.Name(name), *_])
                | ast.Compare(ast.Name(name), [ast.NotIn()], [table])
            ) if name == key and (dotted_name(table) or isinstance(table, ast.Tuple | ast.Set | ast.List | ast.Dict)):
                yield ast.unparse(table)
            case ast.Compare(ast.Name(name), [ast.NotEq()], [ast.Constant(value)]) if name == key:
                yield repr([value])


def _result(body: list[ast.stmt], place: Place, declarations: Declarations) -> Import | Assignment | None:
    returned = next((s.value for s in body if isinstance(s, ast.Return) and s.value), None)
    if returned is None or (name := dotted_name(returned)) is None:
        return None
    for statement in body:
        match statement:
            case ast.ImportFrom():
                for module, alias in declarations.imported(statement):
                    if name == (alias.asname or alias.name):
                        return Import(place, module, alias.name)
            case ast.Import(aliases) if found := [a.name for a in aliases if name == (a.asname or a.name)]:
                return Import(place, found[0])
    return Assignment(place, name)


def _warning(body: list[ast.stmt]) -> str | None:
    return next(filter(None, map(warning_category, body)), None)

"""Reads which names a module's `__getattr__` answers to."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from signote._internal.api.expressions import dotted_name, parse_expression
from signote._internal.api.outline.bodies import Def, first_parameter, statements
from signote._internal.api.outline.declarations import Declarations
from signote._internal.api.outline.model import Assignment, GetattrNames, Import, Notice, OtherNames, Place
from signote._internal.api.outline.notices import raised_by
from signote._internal.api.symbol import ANY_NAME


@dataclass(frozen=True)
class GetattrOutline:
    names: tuple[GetattrNames, ...] = ()
    others: OtherNames = "none"
    patterns: tuple[str, ...] = ()


def read_getattr(function: Def, place: Place, declarations: Declarations) -> GetattrOutline:
    """The names that it answers to, and which others it may serve: any, if it ends `return getattr(_impl, name)`."""
    key = first_parameter(function) or ""
    patterns = {statement: pattern for statement in function.body if (pattern := _pattern(statement, key))}
    body = [statement for statement in function.body if statement not in patterns]
    local = {dotted_name(s.targets[0]): ast.unparse(s.value) for s in body if isinstance(s, ast.Assign)}
    branches = list(_branches(body, key))
    in_branches = {statement for _, block in branches for statement in statements(block)}
    common = [statement for statement in statements(body) if statement not in in_branches]
    tables = {table for statement in common for table in _tables(statement, key)}
    strings = _strings(body)
    found = []
    for names, block in branches:
        inside = list(statements(block))
        if not isinstance(block[-1], ast.Raise) and any(isinstance(s, ast.Return | ast.Assign) for s in inside):
            result = _result([*inside, *common], key, place, declarations)
            found.append(GetattrNames(local.get(names, names), _warning([*inside, *body]), *result, _strings(block)))
    warning = _warning([statement for statement in common if statement in body or not branches])
    shared = GetattrNames(ANY_NAME, warning, *_result(common, key, place, declarations), strings)
    # Among several names, one `return` tells what each is only if it looks the name up in something.
    by_name = shared if shared.attribute == ANY_NAME else replace(shared, result=None, attribute=None)
    for table in sorted(tables - {names for names, _ in branches}):
        is_one_name = isinstance(listed := parse_expression(table), ast.List) and len(listed.elts) == 1
        found.append(replace(shared if is_one_name else by_name, names=local.get(table, table)))
    returns = sum(isinstance(statement, ast.Return) for statement in common)
    others: OtherNames = "some" if returns > 1 else "none"  # One `return` serves the tables.
    if returns and not tables:
        others = "any"
        found.append(by_name)
    return GetattrOutline(tuple(found), others, tuple(patterns.values()))


def _pattern(statement: ast.stmt, key: str) -> str | None:
    """`MODE_*` for `if name.startswith("MODE_"):` with a `return` under it."""
    match statement:
        case ast.If(ast.Call(ast.Attribute(ast.Name(name), test), [ast.Constant(str(part))]), block, []):
            if name == key and part.isidentifier() and any(isinstance(s, ast.Return) for s in statements(block)):
                return {"startswith": f"{part}*", "endswith": f"*{part}"}.get(test)
    return None


def _strings(block: list[ast.stmt]) -> tuple[str, ...]:
    """Those that could name a module."""
    texts = (node.value for statement in block for node in ast.walk(statement) if isinstance(node, ast.Constant))
    return tuple(
        dict.fromkeys(text for text in texts if isinstance(text, str) and text.replace(".", "").isidentifier())
    )


def _branches(block: list[ast.stmt], key: str) -> Iterator[tuple[str, list[ast.stmt]]]:
    """Each block that runs only for certain names, after an expression for those names."""
    for statement in statements(block):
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


def _result(
    body: list[ast.stmt], key: str, place: Place, declarations: Declarations
) -> tuple[Import | Assignment | None, str | None]:
    """What the first `return` names, and which attribute of that it takes."""
    match next((s.value for s in body if isinstance(s, ast.Return) and s.value), None):
        case ast.Call(ast.Name("getattr"), [owner, ast.Name(asked)]) if asked == key and (name := dotted_name(owner)):
            return _bound(name, body, place, declarations), ANY_NAME
        case ast.Attribute(ast.Name(name), attribute) if isinstance(
            found := _bound(name, body, place, declarations), Import
        ):
            return found, attribute
        case ast.Name() | ast.Attribute() as returned if name := dotted_name(returned):
            return _bound(name, body, place, declarations), None
        case ast.Constant() as constant:
            return Assignment(place, ast.unparse(constant)), None
    return None, None


def _bound(name: str, body: list[ast.stmt], place: Place, declarations: Declarations) -> Import | Assignment:
    """The import in the function that binds a name, or else a reference to the module's own."""
    for statement in body:
        match statement:
            case ast.ImportFrom():
                for module, alias in declarations.imported(statement):
                    if name == (alias.asname or alias.name):
                        return Import(place, module, alias.name)
            case ast.Import(aliases) if found := [a.name for a in aliases if name == (a.asname or a.name)]:
                return Import(place, found[0])
    return Assignment(place, name)


def _warning(body: list[ast.stmt]) -> Notice | None:
    return next(filter(None, (raised_by(statement, body) for statement in body)), None)

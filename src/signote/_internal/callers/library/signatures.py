"""What a function or a class takes, and what becomes of an argument that its signature does not name."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from signote._internal.api.extract.constructors import constructor
from signote._internal.api.extract.forwarded import takes_keyword, targets_of
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.symbols import symbol_of
from signote._internal.api.symbol import Symbol
from signote._internal.callers.library.definitions import definition_of, has_warning, nodes_in, spells
from signote._internal.python.expressions import dotted_name, names_in, parse_callee, parse_expression
from signote._internal.python.outline.bodies import Def
from signote._internal.python.parameters import Parameter
from signote._internal.python.program import Class, Entity, Function, qualified_name, unwrap

Reception = Literal["named", "read", "warns", "refused", "unknown"]
"""What becomes of a keyword argument: a parameter is `named` so, or code reads it out of `**kwargs`, or worse."""

_MAX_DEPTH = 5
_READING_METHODS = ("get", "pop", "setdefault")


@dataclass(frozen=True)
class Signature:
    symbol: Symbol
    function: Function | None
    """The one whose code gets the arguments. A class that is declared by its fields has none."""
    normalizer: Normalizer

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.symbol.parameters or ()

    def at(self, position: int) -> Parameter | None:
        """The parameter that a positional argument goes to."""
        if position < len(self.parameters) and self.parameters[position].is_positional:
            return self.parameters[position]
        return next((p for p in self.parameters if p.kind == "variadic-positional"), None)

    def reception(self, keyword: str) -> Reception:
        return _reception(keyword, self.parameters, self.function, self.normalizer, 0)

    @cached_property
    def reshapers(self) -> set[str]:
        """The library's own decorators around it that do more with `*args` than pass them on."""
        return {qualified_name(found) for _, found in _decorators(self.function) if _reshapes(found)}

    def sorts_extras(self, parameter: str) -> bool:
        """Whether its `*args` are there only to hand what is still passed by position to a keyword-only parameter."""
        definition = definition_of(self.function)
        stored = (node.id for node in nodes_in([definition], ast.Name) if isinstance(node.ctx, ast.Store))
        return parameter in stored or spells(definition, parameter) or has_warning(definition)


def signature_of(entity: Entity | None, is_bound: bool, normalizer: Normalizer) -> Signature | None:
    """None where source does not tell. `is_bound` says whether it is reached through an instance."""
    match target := unwrap(entity):
        case Function():
            symbol, function = symbol_of(target, is_bound or target.receiver == "class", normalizer), target
            return None if symbol.parameters is None else Signature(symbol, function, normalizer)
        case Class() if (made := constructor(target, normalizer)).parameters is not None:
            symbol = replace(symbol_of(target, False, normalizer), parameters=made.parameters)
            return Signature(symbol, made.method, normalizer)
    return None


def _reception(
    keyword: str, parameters: Sequence[Parameter], function: Function | None, normalizer: Normalizer, depth: int
) -> Reception:
    if named := next((p for p in parameters if p.name == keyword and p.is_keyword), None):
        return "warns" if named.is_deprecated else "named"
    for decorator, found in _decorators(function):
        if _translates(decorator, found, keyword):
            return "warns" if has_warning(definition_of(found)) else "read"
    if not any(parameter.kind == "variadic-keyword" for parameter in parameters):
        return "refused"
    definition = definition_of(function)
    if function is None or definition is None or definition.args.kwarg is None or depth > _MAX_DEPTH:
        return "unknown"
    rest = definition.args.kwarg.arg
    if spells(definition, keyword):
        return _reaction(definition, keyword) or "read"
    if not _only_passes_on(definition, rest):
        return "named" if takes_keyword(function, keyword, normalizer) else "unknown"
    if _refuses_leftovers(definition, rest):
        return "refused"
    receptions = set()
    for call in function.outline.forwardings:
        targets = targets_of(function, call, normalizer)
        receptions |= {_reception(keyword, *target, normalizer, depth + 1) for target in targets} or {"unknown"}
    # A call that the outline could not name may take it.
    if len(function.outline.forwardings) < len(_splats(definition, rest)):
        receptions.add("unknown")
    order: tuple[Reception, ...] = ("warns", "named", "read", "unknown", "refused")
    return next((reception for reception in order if reception in receptions), "unknown")


def _reaction(definition: Def, keyword: str) -> Reception | None:
    """What a function does under a test that a keyword is among its `**kwargs`."""
    aliases = {
        dotted_name(statement.targets[0])
        for statement in definition.body
        if isinstance(statement, ast.Assign) and _is_lookup(statement.value, keyword)
    }
    for statement in definition.body:
        if isinstance(statement, ast.If):
            match statement.test:
                case ast.Compare(given, [ast.IsNot()], [_]) | ast.Compare(given, [ast.In()], [_]) | given:
                    is_key = isinstance(given, ast.Constant) and given.value == keyword
                    if is_key or _is_lookup(given, keyword) or dotted_name(given) in aliases - {None}:
                        if isinstance(statement.body[-1], ast.Raise):
                            return "refused"
                        if has_warning(statement):
                            return "warns"
    return None


def _is_lookup(node: ast.expr, keyword: str) -> bool:
    match node:
        case ast.Call(ast.Attribute(_, "get" | "pop"), [ast.Constant(key), *_]):
            return key == keyword
    return False


def _only_passes_on(definition: Def, rest: str) -> bool:
    """Whether it leaves its `**kwargs` as they are, but for the keys that it spells out."""
    harmless = _splats(definition, rest)
    for node in ast.walk(definition):
        match node:
            case ast.Call(ast.Attribute(owner, method), [ast.Constant(), *_]) if method in _READING_METHODS:
                harmless.append(owner)
            case ast.Subscript(owner, ast.Constant()) | ast.Compare(ast.Constant(), _, [owner]):
                harmless.append(owner)
            case ast.If(_, [*_, ast.Raise()]) if rest in names_in(node.test):
                harmless += nodes_in([node], ast.Name)
    return all(node in harmless for node in nodes_in([definition], ast.Name) if node.id == rest)


def _refuses_leftovers(definition: Def, rest: str) -> bool:
    """Whether it has `if kwargs: raise …`."""
    tests = (s.test for s in definition.body if isinstance(s, ast.If) and isinstance(s.body[-1], ast.Raise))
    return rest in map(dotted_name, tests)


def _splats(definition: Def, rest: str) -> list[ast.AST]:
    return [k.value for k in nodes_in([definition], ast.keyword) if not k.arg and dotted_name(k.value) == rest]


def _decorators(function: Function | None) -> Iterator[tuple[ast.expr | None, Function | None]]:
    """Each decorator as it is written, with its function if that is the library's own."""
    if function is None:
        return
    for text in function.outline.decorators:
        found = unwrap(function.scope.resolve(parse_callee(text), function.outline.place.at))
        yield parse_expression(text), found if isinstance(found, Function) else None


def _translates(decorator: ast.expr | None, found: Function | None, keyword: str) -> bool:
    """Whether a decorator knows a keyword that the function lacks, as in `@renamed("old", "new")` or `(old="new")`."""
    is_given = spells(decorator, keyword) or any(node.arg == keyword for node in nodes_in([decorator], ast.keyword))
    return is_given or spells(definition_of(found), keyword)


def _reshapes(decorator: Function | None) -> bool:
    code = [definition_of(decorator)]
    stars = {arguments.vararg.arg for arguments in nodes_in(code, ast.arguments) if arguments.vararg}
    passed = [node.value for node in nodes_in(code, ast.Starred)]
    return any(node.id in stars and node not in passed for node in nodes_in(code, ast.Name))

"""A callable's parameters and result, as a symbol shows them."""

import ast
from collections.abc import Iterable

from msgspec.structs import replace

from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.symbol import Symbol
from signote._internal.python.annotations import typed_twin
from signote._internal.python.binding import formals, joined_type
from signote._internal.python.expressions import items_of, last_name, parse_expression
from signote._internal.python.parameters import IGNORED, Parameter
from signote._internal.python.program import Formal, Function
from signote._internal.python.signatures import Signature


def with_signature(symbol: Symbol, signature: Signature | None, normalizer: Normalizer) -> Symbol:
    if signature is None:
        return symbol
    normalizer.consulted |= signature.read
    shown = _spelled(signature.shown, normalizer)
    if signature.accepted is signature.shown:
        return replace(symbol, parameters=shown, is_async=signature.is_async)
    # One that is accepted is written as it is shown, if it is.
    known = {p.kind if p.is_variadic else p.name: p for p in shown}
    accepted = tuple(
        known.get(p.kind if p.is_variadic and p.name != IGNORED else p.name, p)
        for p in _spelled(signature.accepted, normalizer)
    )
    return replace(
        symbol,
        parameters=shown,
        accepts=None if set(accepted) == set(shown) else accepted,
        refuses=signature.refused,
        is_async=signature.is_async,
    )


def return_type(function: Function, normalizer: Normalizer) -> str | None:
    normalizer.consult(function)
    definitions = function.overloads or [function.outline]
    own = joined_type([normalizer.annotation(definition.returns, function.scope) for definition in definitions])
    if own is None and (twin := typed_twin(function)):
        return return_type(twin, normalizer)
    node = parse_expression(own) if own and function.context_manager else None
    if isinstance(node, ast.Subscript) and last_name(node).endswith(("Iterator", "Iterable", "Generator")):
        return f"{function.context_manager}[{ast.unparse(items_of(node.slice)[0])}]"
    return own


def _spelled(found: Iterable[Formal], normalizer: Normalizer) -> tuple[Parameter, ...]:
    return tuple(_parameter(formal, normalizer) for formal in found)


def _parameter(formal: Formal, normalizer: Normalizer) -> Parameter:
    parameter, scope = formal.parameter, formal.scope
    default, annotation = parameter.default, parameter.annotation
    if scope:
        default = default if formal.is_spelled else normalizer.value(default, scope, formal.at)
        annotation = normalizer.annotation(annotation, scope)
    if annotation is None and formal.function and (twin := typed_twin(formal.function)):
        normalizer.consult(twin)
        typed = (one.parameter.annotation for one in formals(twin) if one.parameter.name == parameter.name)
        annotation = normalizer.annotation(next(typed, None), twin.scope)
    return replace(parameter, default=default, annotation=annotation, is_deprecated=formal.deprecation is not None)

"""A function's parameters, as its callers see them."""

import ast
from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from signote._internal.api.binding.interpreter import Function, Scope, qualified_name
from signote._internal.api.expressions import items_of, last_name, parse_expression
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.outline.model import FunctionOutline
from signote._internal.api.symbol import Parameter, ParameterKind

_MAX_JOINED = 2
"""The union of many overloads' types says little, and changes whenever one of them is refined."""


def parameters_of(function: Function, normalizer: Normalizer, *, drops_first: bool) -> tuple[Parameter, ...] | None:
    normalizer.consult(function)
    if function.has_unknown_signature:
        return None
    signatures = [
        list(_spelled(definition, function, normalizer, drops_first))
        for definition in function.overloads or [function.outline]
    ]
    parameters = _merged(signatures) if len(signatures) > 1 else signatures[0]
    if twin := typed_twin(function):
        types = {p.name: p.annotation for p in parameters_of(twin, normalizer, drops_first=drops_first) or ()}
        parameters = [replace(p, annotation=p.annotation or types.get(p.name)) for p in parameters]
    for wrapper in function.wrappers:
        parameters = _wrapped(parameters, list(_spelled(wrapper.outline, wrapper, normalizer, drops_first)))
    return tuple(_partially_applied(parameters, *function.partial, normalizer) if function.partial else parameters)


def return_type(function: Function, normalizer: Normalizer) -> str | None:
    normalizer.consult(function)
    definitions = function.overloads or [function.outline]
    own = _joined([normalizer.annotation(definition.returns, function.scope) for definition in definitions])
    if own is None and (twin := typed_twin(function)):
        return return_type(twin, normalizer)
    node = parse_expression(own) if own and function.context_manager else None
    if isinstance(node, ast.Subscript) and last_name(node).endswith(("Iterator", "Iterable", "Generator")):
        return f"{function.context_manager}[{ast.unparse(items_of(node.slice)[0])}]"
    return own


def _wrapped(inner: list[Parameter], wrapper: list[Parameter]) -> list[Parameter]:
    """A wrapper that passes on `**kwargs` adds its own keywords. One that spells out its parameters has just those."""
    if not any(parameter.is_variadic for parameter in wrapper):
        return wrapper
    known = {parameter.name for parameter in inner}
    added = [p for p in wrapper if p.kind == "keyword-only" and p.name not in known]
    return sorted([*inner, *added], key=lambda parameter: parameter.kind == "variadic-keyword")


def typed_twin(function: Function) -> Function | None:
    """The same function in the stub that lies beside its module. The code decides all but the types."""
    module = function.scope.module
    if not module.location.stub or function.scope.file == module.location.stub or module.stub is None:
        return None
    twin = module.stub.resolve(qualified_name(function).removeprefix(module.name + "."))
    return twin if isinstance(twin, Function) and twin.scope.file == module.location.stub else None


def _joined(annotations: Sequence[str | None]) -> str | None:
    """One type for all overloads."""
    distinct = dict.fromkeys(filter(None, annotations))
    return " | ".join(distinct) if all(annotations) and len(distinct) <= _MAX_JOINED else None


def _spelled(
    definition: FunctionOutline, function: Function, normalizer: Normalizer, drops_first: bool
) -> Iterator[Parameter]:
    declared, scope = definition.parameters, function.scope
    if drops_first and declared and declared[0].is_positional:
        declared = declared[1:]
    # `__name` is how a positional-only parameter was written before there was a `/`.
    unnamed = [index for index, p in enumerate(declared) if p.name.startswith("__") and not p.name.endswith("__")]
    last_unnamed = max(unnamed, default=-1)
    for index, parameter in enumerate(declared):
        kind = parameter.kind
        if parameter.is_positional and (index <= last_unnamed or function.is_keyword_only):
            kind = "keyword-only" if function.is_keyword_only else "positional-only"
        yield Parameter(
            parameter.name,
            kind,
            normalizer.value(parameter.default, scope, definition.place.at),
            normalizer.annotation(parameter.annotation, scope),
            parameter.name in function.parameter_deprecations,
        )


def _merged(signatures: list[list[Parameter]]) -> list[Parameter]:
    """One signature that accepts what any of the overloads does."""
    longest = max(signatures, key=lambda signature: sum(parameter.is_positional for parameter in signature))
    variants: dict[str, list[Parameter]] = {}
    for signature in (longest, *(signature for signature in signatures if signature is not longest)):
        for index, parameter in enumerate(signature):
            name = longest[index].name if parameter.kind == "positional-only" else parameter.name
            variants.setdefault(parameter.kind if parameter.is_variadic else name, []).append(parameter)
    merged = []
    for first, *others in variants.values():
        is_optional = len(others) + 1 < len(signatures) and not first.is_variadic
        default = next((p.default for p in (first, *others) if p.default), "..." if is_optional else None)
        if is_optional and first.kind == "positional-only" and "variadic-positional" in variants:
            continue
        kind = "keyword-only" if first.is_positional and first not in longest else first.kind
        annotation = _joined([parameter.annotation for parameter in (first, *others)])
        merged.append(replace(first, kind=kind, default=default, annotation=annotation))
    return sorted(merged, key=lambda parameter: get_args(ParameterKind).index(parameter.kind))


def _partially_applied(
    parameters: list[Parameter], call: ast.Call, scope: Scope, at: int, normalizer: Normalizer
) -> list[Parameter]:
    given = sum(parameter.is_positional for parameter in parameters[: len(call.args) - 1])
    keywords = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}
    remaining, is_after_keyword = [], False
    for parameter in parameters[given:]:
        if parameter.is_keyword and parameter.name in keywords:
            is_after_keyword = is_after_keyword or parameter.is_positional
            parameter = replace(parameter, default=normalizer.value(keywords[parameter.name], scope, at))
        if not (is_after_keyword and parameter.kind == "variadic-positional"):
            is_shut_off = is_after_keyword and parameter.is_positional
            remaining.append(replace(parameter, kind="keyword-only") if is_shut_off else parameter)
    return remaining

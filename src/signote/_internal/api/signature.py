"""A symbol, written as Python would declare it."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from signote._internal.api.symbol import Symbol
from signote._internal.python.parameters import Parameter
from signote._internal.python.paths import leaf

_WIDTH = 100
_STARS = {"variadic-positional": "*", "variadic-keyword": "**"}


def format_signature(path: str, symbol: Symbol) -> str:
    """One line, under the path's last name: `random(seed=None, name=None)`, `LIMIT: int = 8`."""
    head, parameters, tail = signature_parts(path, symbol)
    return head + ", ".join(text for _, text in parameters) + tail


def focused_signature(path: str, symbol: Symbol, focus: Collection[str]) -> str:
    """If it would be long, only the parameters in `focus` keep their types and defaults."""
    text = format_signature(path, symbol)
    if len(text) <= _WIDTH or not focus or symbol.parameters is None:
        return text
    brief = (p if p.name in focus else Parameter(p.name, p.kind, default=p.default and "…") for p in symbol.parameters)
    return format_signature(path, replace(symbol, parameters=tuple(brief)))


def signature_parts(path: str, symbol: Symbol) -> tuple[str, list[tuple[str | None, str]], str]:
    """The text before the parameters, the name and text of each (`/` and `*` have no name), and the text after."""
    name = leaf(path)
    if symbol.kind == "module":
        return f"module {name}", [], ""
    if symbol.kind in ("attribute", "property"):
        annotation = f": {symbol.annotation}" if symbol.annotation else ""
        return name + annotation + (f" = {symbol.value}" if symbol.value else ""), [], ""
    parameters: list[tuple[str | None, str]]
    parameters = [(None, "...")] if symbol.parameters is None else list(parameter_parts(symbol.parameters))
    returns = f" -> {symbol.annotation}" if symbol.annotation else ""
    if symbol.type_parameters:
        name += f"[{', '.join(variable.replace('=', '=...') for variable in symbol.type_parameters)}]"
    return f"{'async ' if symbol.is_async else ''}{name}(", parameters, f"){returns}"


def parameter_parts(parameters: Sequence[Parameter]) -> Iterator[tuple[str | None, str]]:
    # A `*args` that is handed on takes by position only what may follow a parameter that has a name. That is `/name`.
    leading = next((index for index, p in enumerate(parameters) if p.kind != "positional-only"), len(parameters))
    previous = None
    for index, parameter in enumerate(parameters):
        if parameter.kind == "keyword-only" and previous not in ("keyword-only", "variadic-positional"):
            yield None, "*"
        yield (
            parameter.name,
            "/" * (index > leading and parameter.kind == "positional-only") + format_parameter(parameter),
        )
        if index + 1 == leading:
            yield None, "/"
        previous = parameter.kind


def starred_name(parameter: Parameter) -> str:
    return _STARS.get(parameter.kind, "") + parameter.name


def format_parameter(parameter: Parameter) -> str:
    text = starred_name(parameter)
    if parameter.annotation:
        text += f": {parameter.annotation}"
    if parameter.default is not None:
        text += f" = {parameter.default}" if parameter.annotation else f"={parameter.default}"
    return text

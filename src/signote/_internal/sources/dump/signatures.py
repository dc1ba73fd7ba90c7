"""The parameters of a dumped function, where the dump knows them."""

import ast
import inspect
import keyword
import re
from collections.abc import Sequence

from signote._internal.sources.dump.model import Dumped, DumpedParameter, parse_dumped

_KINDS: dict[str | None, inspect._ParameterKind] = {
    "positional-only": inspect.Parameter.POSITIONAL_ONLY,
    "positional or keyword": inspect.Parameter.POSITIONAL_OR_KEYWORD,
    "variadic positional": inspect.Parameter.VAR_POSITIONAL,
    "keyword-only": inspect.Parameter.KEYWORD_ONLY,
    "variadic keyword": inspect.Parameter.VAR_KEYWORD,
}
_SLOTS = ("__new__", "__init__", "__call__")
"""Python shows `(*args, **kwargs)` for these in every compiled class, whatever they take."""


def is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def receiver_of(function: Dumped, holder: Dumped) -> str | None:
    """The built-in decorator that an inspected method needs. One that was read from source still has its own."""
    if holder.kind != "class" or not function.is_inspected:
        return None
    if "classmethod" in function.labels:
        return "classmethod"
    return "staticmethod" if function.labels & {"staticmethod", "builtin"} else None


def arguments_of(function: Dumped, holder: Dumped) -> ast.arguments | None:
    """None if the dump does not know them, or if no `def` could have them."""
    parameters = function.parameters
    if parameters is None or (function.is_inspected and _is_unknown(function, holder)):
        return None
    names = [parameter.name for parameter in parameters]
    # An inspected class method is bound, and so lacks its first parameter, unless griffe had a wrapper to look behind.
    if receiver_of(function, holder) == "classmethod" and names[:1] != ["cls"]:
        parameters = (DumpedParameter("_" + max(["cls", *names], key=len), "positional-only"), *parameters)
    return _arguments(parameters) if _is_valid(parameters) else None


def _is_unknown(function: Dumped, holder: Dumped) -> bool:
    """griffe writes an empty list both for no parameters and for a signature that it could not get."""
    if function.parameters:
        takes_anything = all(_is_variadic(p) or p.name in ("self", "type") for p in function.parameters)
        return function.is_native and function.name in _SLOTS and takes_anything
    lacks_self = holder.kind == "class" and receiver_of(function, holder) is None
    # A compiled callable that is neither a function nor a method, such as a ufunc, has its signature in its docstring.
    shows_some = function.docstring and re.match(rf"{re.escape(function.name)}\([^)]", str(function.docstring.value))
    return function.is_native or holder.is_compiled or lacks_self or bool(shows_some)


def _is_variadic(parameter: DumpedParameter) -> bool:
    return parameter.kind in ("variadic positional", "variadic keyword")


def _has_default(parameter: DumpedParameter) -> bool:
    return parameter.default is not None and not _is_variadic(parameter)


def _is_valid(parameters: Sequence[DumpedParameter]) -> bool:
    empty = inspect.Parameter.empty
    try:
        inspect.Signature(
            [inspect.Parameter(p.name, _KINDS[p.kind], default=... if _has_default(p) else empty) for p in parameters]
        )
    except (ValueError, LookupError):
        return False
    return all(is_name(parameter.name) for parameter in parameters)


def _arguments(parameters: Sequence[DumpedParameter]) -> ast.arguments:
    found = ast.arguments(posonlyargs=[], args=[], kwonlyargs=[], kw_defaults=[], defaults=[])
    for parameter in parameters:
        argument = ast.arg(parameter.name, parse_dumped(parameter.annotation))
        default = (parse_dumped(parameter.default) or ast.Constant(...)) if _has_default(parameter) else None
        match parameter.kind:
            case "variadic positional":
                found.vararg = argument
            case "variadic keyword":
                found.kwarg = argument
            case "keyword-only":
                found.kwonlyargs.append(argument)
                found.kw_defaults.append(default)
            case kind:
                (found.posonlyargs if kind == "positional-only" else found.args).append(argument)
                found.defaults += [default] if default else []
    return found

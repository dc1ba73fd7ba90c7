"""Puts the replacements and the version of removal that a deprecation's message names into the API."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.python.memory import remembered
from signote._internal.python.outline.messages import removal_in, replacements_in
from signote._internal.python.parameters import Parameter
from signote._internal.python.paths import holders, leaf

Messages = Mapping[str | None, str]
"""A symbol's own, and one for each deprecated parameter."""


def with_notices(path: str, symbol: Symbol, messages: Messages, api: Api) -> Symbol:
    """The symbol at a path. Several replacements are joined by commas."""
    parameters = {parameter.name: parameter for parameter in symbol.parameters or ()}

    def noted(parameter: Parameter) -> Parameter:
        message = messages.get(parameter.name, "") if parameter.is_deprecated else ""
        replacement = parameter.replacement or _replacement(message, path, api, parameters)
        return replace(parameter, replacement=replacement, removal=removal_in(message))

    own = messages.get(None, "")
    return replace(
        symbol.with_parameters(noted),
        replacement=_replacement(own, path, api, {}),
        removal=removal_in(own),
    )


def mentioned(messages: Messages) -> Iterator[str]:
    """The names on whose presence in the API the replacements depend."""
    return (part for message in messages.values() for name in replacements_in(message) for part in name.split("."))


def _replacement(message: str, path: str, api: Api, parameters: Mapping[str, Parameter]) -> str | None:
    """A name that the API lacks stays as it is written if it has a dot, as one in another package has."""
    names = []
    for name in replacements_in(message):
        if name in parameters:
            names += [] if parameters[name].is_deprecated else [name]
        elif found := [one for one in _readings(name, path, api) if api.resolve(one)]:
            names += [one for one in found if api.resolve(one) != path][:1]
        elif "." in name:
            names.append(name)
    return ",".join(dict.fromkeys(names)) or None


def _readings(name: str, path: str, api: Api) -> Iterator[str]:
    """What a name may mean: a whole path, one that starts with the package's usual short name, or a part of one."""
    first, dot, rest = name.partition(".")
    yield name
    if dot and re.match(".*".join(first), api.package):  # as `np` is short for `numpy`
        yield f"{api.package}.{rest}"
    if first.startswith("_") and rest[:1].isupper():  # a public class, by the private module that defines it
        yield from _readings(rest, path, api)
    yield from (f"{holder}.{name}" for holder in holders(path))
    if (dot or name[0].isupper()) and len(owners := _owners(api).get(first, [])) == 1:
        yield owners[0] + dot + rest


@remembered()
def _owners(api: Api) -> dict[str, list[str]]:
    """The paths of the classes and modules, by their last names."""
    found: dict[str, list[str]] = {}
    for path, symbol in api.symbols.items():
        if symbol.kind in ("class", "module"):
            found.setdefault(leaf(path), []).append(path)
    return found

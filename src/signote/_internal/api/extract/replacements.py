"""Puts the replacement and the version of removal that a deprecation's message names into the API."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from signote._internal.api.messages import removal_in, replacements_in
from signote._internal.api.model import Api
from signote._internal.api.paths import holders, leaf
from signote._internal.api.symbol import Parameter, Symbol

Messages = Mapping[str | None, str]
"""A symbol's own, and one for each deprecated parameter."""


def with_notices(path: str, messages: Messages, api: Api) -> Symbol:
    """The symbol at a path. A name counts as a replacement only if the API has it."""
    symbol = api.symbols[path]

    def noted(parameter: Parameter) -> Parameter:
        message = messages.get(parameter.name, "") if parameter.is_deprecated else ""
        others = {p.name for p in symbol.parameters or () if not p.is_deprecated}
        sibling = next((name for name in replacements_in(message) if name in others), None)
        return replace(parameter, replacement=sibling or _replacement(message, path, api), removal=removal_in(message))

    own = messages.get(None, "")
    parameters = symbol.parameters and tuple(map(noted, symbol.parameters))
    return replace(symbol, parameters=parameters, replacement=_replacement(own, path, api), removal=removal_in(own))


def _replacement(message: str, path: str, api: Api) -> str | None:
    paths = (found for name in replacements_in(message) for found in _readings(name, path, api))
    return next((found for found in paths if api.resolve(found) not in (None, path)), None)


def _readings(name: str, path: str, api: Api) -> Iterator[str]:
    """What a name may mean: a whole path, one that starts with the package's usual short name, or a part of one."""
    first, dot, rest = name.partition(".")
    yield name
    if dot and re.match(".*".join(first), api.package):  # as `np` is short for `numpy`
        yield f"{api.package}.{rest}"
    yield from (f"{holder}.{name}" for holder in holders(path))
    if dot or name[0].isupper():
        owners = [
            one for one, symbol in api.symbols.items() if leaf(one) == first and symbol.kind in ("class", "module")
        ]
        yield from (owner + dot + rest for owner in owners if len(owners) == 1)

"""Reads a package's public API out of its source."""

import gc
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

import msgspec

from signote._internal.api.model import Api
from signote._internal.api.outline.store import toolchain
from signote._internal.api.symbol import Symbol
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError, raise_together
from signote._internal.sources.cache import Cache
from signote._internal.sources.tree import Source

_Parts = tuple[dict[str, Symbol], dict[str, str], dict[str, str], dict[str, int]]
_RECURSION_LIMIT = 4000
"""Each step in a chain of imports or base classes takes some ten frames."""
_EVERYTHING = Reading()


def extract(source: Source, reading: Reading = _EVERYTHING) -> Api:
    """The API of a source. Raises SignoteError if the package is missing, or a module that it needs does not parse."""
    cache = Cache("apis")
    key = f"{toolchain()} {source.package} {source.identity} {reading}"
    with _room_to_work():
        if source.identity and (data := cache.get(key)):
            return Api(source.package, *msgspec.msgpack.decode(data, type=_Parts), reading=reading)
        api = _read(source, reading)
    if source.identity:
        cache.put(key, msgspec.msgpack.encode((api.symbols, api.aliases, api.types, api.lines)))
    return api


def _read(source: Source, reading: Reading) -> Api:
    from signote._internal.api.binding import calls, decorators, exports, lazy
    from signote._internal.api.binding.interpreter import Idioms, Program
    from signote._internal.api.extract.listing import list_api

    where = source.label or "the working tree"
    idioms = Idioms(decorators.decorated, calls.call_result, exports.star_names, lazy.lazy_names)
    program = Program(source, reading, idioms)
    root = program.module(source.package)
    if root is None:
        fix = "name the package with `--package`, or with `package` and `source` under [tool.signote]"
        raise SignoteError(f"{where} has no package `{source.package}`", fix)
    try:
        with closing(program.outlines):
            api = list_api(root)
    except RecursionError:
        raise SignoteError(f"names in {where} refer to each other too deeply", "`exclude` those modules") from None
    raise_together(program.problems, where)
    return api


@contextmanager
def _room_to_work() -> Iterator[None]:
    """Allows deep recursion, and pauses the garbage collector, which would double the time and find nothing."""
    was_enabled, limit = gc.isenabled(), sys.getrecursionlimit()
    gc.disable()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if was_enabled:
            gc.enable()

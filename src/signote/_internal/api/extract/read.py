"""Reads a package's public API out of its source."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

import msgspec

from signote._internal.api.cached import cached_api, decode_api, encode_api, is_cached
from signote._internal.api.extract.reuse import reuse
from signote._internal.api.extract.trail import ApiPart, Trail
from signote._internal.api.model import Api
from signote._internal.api.symbol import ANY_NAME, SERVES, SOME_NAMES
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError, raise_together
from signote._internal.python.paths import is_excluded, rebased
from signote._internal.python.toolchain import toolchain
from signote._internal.sources.cache import Cache
from signote._internal.sources.promises import promises_by_package, read_promises
from signote._internal.sources.tree import Source, empty_submodule
from signote._internal.sources.watched import Seen, is_latest

if TYPE_CHECKING:
    from signote._internal.python.program import Module

_RECURSION_LIMIT = 4000
"""Each step in a chain of imports or base classes takes some ten frames."""
_EVERYTHING = Reading()


def extract(source: Source, reading: Reading = _EVERYTHING, kept: tuple[str, ...] = ()) -> Api:
    """The API of a source. Raises SignoteError if the package is missing, or a module that it needs does not parse."""
    read = partial(_read, source, reading, kept)
    with room_to_work():
        api = cached_api(_key(source, reading, kept), read) if source.identity else read()
    symbols = dict(api.symbols)
    for package, promises in promises_by_package(source).items():
        commands = None if promises.commands is None else tuple(sorted(promises.commands))
        if package in symbols:
            symbols[package] = msgspec.structs.replace(
                symbols[package], extras=promises.extras, commands=commands, requires_python=promises.python
            )
    return replace(api, symbols=symbols, is_built=source.is_built, source=source)


def extract_both(first: tuple[Source, Reading], second: tuple[Source, Reading]) -> tuple[Api, Api]:
    """The APIs of two sources. Commits and archives that the cache has yet to get are read side by side."""
    if any(not source.identity or is_cached(_key(source, reading)) for source, reading in (first, second)):
        return extract(*first), extract(*second)
    from signote._internal.python.outline.workers import beside

    read_second = cache(partial(extract, *second))
    with beside(lambda: bool(read_second())) as wait:  # Another process hands the API over through the cache.
        api = extract(*first)
        wait()
    return api, read_second()


def as_successor(api: Api, old: Api | None) -> Api:
    """The API as it follows an older one, whose names count for as long as they work.

    That is a symbol which has moved and is imported back or passed on by `__getattr__`, and an attribute which the
    constructor now has a method set. Neither is API by itself, so the code is read once more in the rare case that
    there may be one. So it is if only more modules can tell whether `import pkg` still binds a submodule.
    """
    kept = tuple(_now_incidental(old, api)) if old else ()
    return extract(api.source, api.reading, kept) if kept and api.source else api


def _now_incidental(old: Api, new: Api) -> Iterator[str]:
    for path, before in old.symbols.items():
        if before.is_imported and (now := new.symbols.get(path)) and now.kind == "module" and now.is_imported is None:
            yield path
        if before.kind in ("attribute", "property") or (not before.incidental and before == new.symbols.get(path)):
            continue
        if (listed := new.resolve(path if new.owns(path) else rebased(path, old.package, new.package))) is None:
            continue
        after, names = new.listed(listed), set()
        if after.incidental:
            gone = old.public_members(path).keys() - new.public_members(listed).keys()
            names = (
                gone
                if after.kind == "module" and {ANY_NAME, SOME_NAMES, SERVES} & {*after.incidental}
                else gone.intersection(after.incidental)
            )
        paths = (f"{listed}.{name}" for name in sorted(names))
        yield from (kept for kept in paths if not is_excluded(kept, new.reading.exclude))


def find_export_decorator(source: Source) -> str | None:
    """A decorator that seems to declare the package's API, for the `export-decorators` setting."""
    from signote._internal.api.extract.declared import likely_export_decorator

    with room_to_work(), open_package(source, _EVERYTHING) as root:
        return likely_export_decorator(root)


def _read(source: Source, reading: Reading, kept: tuple[str, ...]) -> Api:
    """From the last reading of a working tree or a wheel if that can be reused, and else in full."""
    readings = Cache("readings")
    key = f"{toolchain()} {source.form} {_key(replace(source, identity=None), reading, kept)}"
    list_api = partial(_list, reading, frozenset(kept), read_promises(source).python)
    found = last_trail = seen = None
    if data := readings.get(key):
        encoded, last_seen, last_trail = msgspec.msgpack.decode(data, type=tuple[bytes, Seen, Trail])
        if seen := last_seen.again(source):
            found = reuse(decode_api(encoded), last_trail, last_seen.edited(seen), seen.watch(source), list_api)
    if found is None:
        seen = Seen(source.ignored())
        found = list_api(seen.watch(source) if is_latest(source) else source)
    api, trail = found
    if is_latest(source) and trail is not last_trail:
        with suppress(UnicodeEncodeError):  # A file's name need not be text.
            readings.put(key, msgspec.msgpack.encode((encode_api(api), seen, trail)))
    return api


def _list(
    reading: Reading, kept: frozenset[str], requires_python: str | None, source: Source, part: ApiPart | None = None
) -> tuple[Api, Trail]:
    from signote._internal.api.extract.imports import with_imported
    from signote._internal.api.extract.listing import list_api
    from signote._internal.api.extract.variants import with_variants

    with open_package(source, reading) as root:
        api, trail = list_api(root, kept, part)
        if part is None:
            api = replace(
                api, symbols={**api.symbols, **with_imported(api.symbols, root.program, is_thorough=bool(kept))}
            )
            api = with_variants(api, trail, root.program, requires_python)
    empty = (empty_submodule(folder, source) for folder in root.program.finders[0].empty_submodules)
    raise_together([*root.program.problems, *empty], _where(source))
    return api, trail


def _key(source: Source, reading: Reading, kept: tuple[str, ...] = ()) -> str:
    followed = [_key(one, _EVERYTHING) for one in source.followed]
    layout = f"{source.packages} {source.root} {source.elsewhere} {source.mounts}"
    return f"{layout} {source.identity} {followed} {reading} {kept} {read_promises(source).python}"


@contextmanager
def open_package(source: Source, reading: Reading) -> Iterator["Module"]:
    """The top module of a source, from which any name can be resolved. Use it with `room_to_work`."""
    from signote._internal.python.questions import open_program

    where = _where(source)
    try:
        with open_program([source], reading) as program:
            roots = [program.module(package) for package in source.packages]
            if roots[0] is None or None in roots:
                fix = "name the package with `--package`, or with `package` and `source` under [tool.signote]"
                raise SignoteError(f"{where} has no package `{source.packages[roots.index(None)]}`", fix)
            yield roots[0]
    except RecursionError:
        raise SignoteError(f"names in {where} refer to each other too deeply", "`exclude` those modules") from None


def _where(source: Source) -> str:
    return source.label or "the working tree"


@contextmanager
def room_to_work() -> Iterator[None]:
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

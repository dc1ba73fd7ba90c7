"""Finds what must fail when the package is imported, or when one of its commands is run."""

from contextlib import suppress

from msgspec import Struct, msgpack, structs

from signote._internal.api.extract.read import open_package, room_to_work
from signote._internal.api.extract.reuse import harmless_edits
from signote._internal.api.model import BrokenImport
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError
from signote._internal.python.toolchain import toolchain
from signote._internal.sources.cache import Cache
from signote._internal.sources.promises import Promises, promises_by_package
from signote._internal.sources.tree import Source
from signote._internal.sources.watched import Seen, is_latest


class _Search(Struct):
    """The last one that was made in full, with all that it looked at."""

    found: list[BrokenImport]
    seen: Seen
    modules: dict[str, str]
    evaluated: set[str]


def broken_imports(source: Source, reading: Reading) -> list[BrokenImport]:
    """In the modules that are neither tests nor excluded, and in all that those import."""
    described = list(promises_by_package(source).values())
    key = f"{toolchain()} {source.packages} {source.root} {source.elsewhere} {reading} {described}"
    cache, own_key = Cache("imports"), f"{key} {source.identity}"
    if source.identity and (data := cache.get(own_key)):
        return msgpack.decode(data, type=list[BrokenImport])
    found = _after_edits(msgpack.decode(data, type=_Search), source) if (data := cache.get(key)) else None
    search = None
    if found is None:
        search = _search(source, reading, described)
        found = search.found
    with suppress(UnicodeEncodeError):  # A file's name need not be text.
        if source.identity:
            cache.put(own_key, msgpack.encode(found))
        if search and is_latest(source):
            cache.put(key, msgpack.encode(search))
    return found


def _search(source: Source, reading: Reading, described: list[Promises]) -> _Search:
    from signote._internal.api.extract.imports import find_broken  # A warm run does without the evaluator.

    seen = Seen(source.ignored())
    with room_to_work(), open_package(seen.watch(source), reading) as root:
        return _Search(find_broken(root, described), seen, root.finder.outlines.modules, root.program.evaluated)


def _after_edits(search: _Search, source: Source) -> list[BrokenImport] | None:
    """Its findings on the lines where they are now. None if the edits since have touched something that it read."""
    with suppress(SignoteError):
        if (now := search.seen.again(source)) is None:
            return None
        edits = harmless_edits(search.seen.edited(now), search.modules, search.evaluated, source)
        if edits is None:
            return None
        found = []
        for one in search.found:
            edit = edits.get(source.installed(one.file) or one.file)
            if len(lines := edit.lines.get(one.line, set()) if edit else {one.line}) != 1:
                return None
            found.append(structs.replace(one, line=min(lines)))
        return found
    return None

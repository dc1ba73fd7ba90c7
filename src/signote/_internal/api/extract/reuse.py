"""Gets a package's API from its last reading, if the edits since then allow that.

They do where no file has come or gone, and where all that each edit touched went into nothing but the symbols which the
trail names for it. Only those are listed again. The symbols that hold them come along, and must be as they were. In any
other case the package is read in full.
"""

from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import replace

from msgspec import structs

from signote._internal.api.extract.trail import ApiPart, Below, Trail, mentions
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.errors import SignoteError
from signote._internal.python.outline.edits import Edit, find_edit, name_key
from signote._internal.python.outline.store import OutlineStore
from signote._internal.python.paths import holders
from signote._internal.sources.tree import Source

Lister = Callable[[Source, ApiPart], tuple[Api, Trail]]
_OF_THE_WHOLE = ("incidental", "is_imported", "variants")
"""What the listing of a part does not tell of a symbol."""


def reuse(
    api: Api, trail: Trail, edited: Mapping[str, str], source: Source, list_part: Lister
) -> tuple[Api, Trail] | None:
    """The API of `source` and its trail, from earlier ones. The trail is the same if nothing had to be listed."""
    with suppress(SignoteError):  # A full reading will tell it, along with all other problems.
        if any(_has_other_exports(file, api, trail, source) for file in edited):
            return None
        if (edits := harmless_edits(edited, trail.modules, trail.evaluated, source)) is None:
            return None
        changed = {path for edit in edits.values() for key in edit.functions for path in trail.users.get(key, ())}
        names = {name for edit in edits.values() for name in edit.names}
        renewed = {f"{path}.{name}" for scope, name in names for path in trail.users.get(name_key(scope), ())}
        whole = frozenset(changed).union(*map(holders, changed | renewed))
        declaring = [
            trail.modules[f] for f, paths in trail.declared.items() if f in edited or not whole.isdisjoint(paths)
        ]
        if not whole and not (names and declaring):
            lines = _moved_lines(api.symbols, api.lines, edits)
            return None if lines is None else (replace(api, lines=lines), trail)
        part = Below(frozenset(renewed), whole, api.reading.exclude)
        listed, taken = list_part(source, ApiPart(part, declaring, api, trail.classes))
        is_mentioned = any(name_key("", name) in taken.evaluated for _, name in names)
        if not is_mentioned and (merged := _merged(api, listed, part, changed, edits)):
            outdated = (changed | renewed).union(api.symbols.keys() - merged.symbols.keys())
            needed = {fact for fact, path in trail.facts.items() if path in outdated}
            if needed <= taken.facts.keys() <= trail.facts.keys():
                return merged, trail.with_part(taken, merged.symbols)
    return None


def harmless_edits(
    edited: Mapping[str, str], modules: Mapping[str, str], evaluated: set[str], source: Source
) -> dict[str, Edit] | None:
    """What was done to each module that was read, by its installed path. None if any of it was `evaluated`."""
    edits = {}
    with closing(OutlineStore(source)) as outlines:
        for file in edited.keys() & modules.keys():
            old = outlines.recall(modules[file], file, edited[file])
            edit = find_edit(modules[file], old, outlines.get(modules[file], file)) if old else None
            if edit is None or not evaluated.isdisjoint(edit.keys):
                return None
            edits[source.installed(file) or file] = edit
    return edits


def _has_other_exports(file: str, api: Api, trail: Trail, source: Source) -> bool:
    return mentions(source.tree.read(file), api.reading.export_decorators) != (file in trail.declared)


def _merged(api: Api, listed: Api, part: Below, changed: set[str], edits: Mapping[str, Edit]) -> Api | None:
    """The API with a part that was listed again. None if that has to do with names which may lie outside it."""
    starts = tuple(f"{path}." for path in part.paths)

    def is_renewed(path: str) -> bool:
        return f"{path}.".startswith(starts)

    added = {path for path, one in listed.symbols.items() if listed.lines[path] in _new_lines(one, edits)}
    kept = listed.symbols.keys() - added
    symbols = {path: one for path, one in api.symbols.items() if path in kept or not is_renewed(path)}
    if (lines := _moved_lines(symbols, api.lines, edits)) is None:
        return None
    for path, symbol in listed.symbols.items():
        if was := symbols.get(path):
            own = (name for name in symbol.incidental if is_renewed(f"{path}.{name}"))
            incidental = sorted((*own, *(name for name in was.incidental if not is_renewed(f"{path}.{name}"))))
            symbol = structs.replace(symbol, **{field: getattr(was, field) for field in _OF_THE_WHOLE})
            is_same = (symbol.kind, symbol.file, listed.lines[path]) == (was.kind, was.file, lines[path])
            if not is_same or (symbol != was and path not in changed):
                return None
            symbol = structs.replace(symbol, incidental=tuple(incidental))
        elif not (is_renewed(path) and path in added):
            return None
        symbols[path], lines[path] = symbol, listed.lines[path]
    aliases = {path: target for path, target in api.aliases.items() if not is_renewed(path)}
    aliases |= {path: target for path, target in listed.aliases.items() if is_renewed(path)}
    if not (symbols.keys() >= {*aliases.values()} and listed.symbols.keys() >= changed & symbols.keys()):
        return None
    return replace(api, symbols=dict(sorted(symbols.items())), aliases=aliases, lines=lines)


def _new_lines(symbol: Symbol, edits: Mapping[str, Edit]) -> set[int]:
    return edits.get(symbol.file or "", Edit()).new_lines


def _moved_lines(
    symbols: Mapping[str, Symbol], lines: Mapping[str, int], edits: Mapping[str, Edit]
) -> dict[str, int] | None:
    """Where each symbol starts now. None if that is in doubt, as when one line of two statements has become two."""
    moved = {}
    for path, symbol in symbols.items():
        moved[path] = lines[path]
        if (edit := edits.get(symbol.file or "")) and symbol.kind != "module":
            if len(found := edit.lines.get(lines[path], set())) != 1:
                return None
            (moved[path],) = found
    return moved

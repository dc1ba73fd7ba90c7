"""Gets a package's API from its last full reading, if the edits since then allow that.

They do where no file has come or gone, and outlines differ only in line numbers and in functions that the evaluator
called, if at all, only for a signature. The symbols that such a function went into are listed twice more, from the old
outlines and from the new. If the first
gives the signatures of the full reading, and the second differs from it in signatures alone, those are put in.

In any other case the package is read in full. A result is never the start for the next one, so no error can add up.
"""

from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import replace

from msgspec import structs

from signote._internal.api.extract.trail import ApiPart, Trail, mentions
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.errors import SignoteError
from signote._internal.python.outline.edits import Edit, find_edit
from signote._internal.python.outline.store import OutlineStore
from signote._internal.python.paths import holders
from signote._internal.sources.tree import Source
from signote._internal.sources.watched import Seen

Lister = Callable[[Source, ApiPart], tuple[Api, Trail]]


def reuse(api: Api, seen: Seen, trail: Trail, source: Source, list_part: Lister) -> Api | None:
    """The API of `source`, from that of a full reading, what that saw, and its trail."""
    with suppress(SignoteError):  # A full reading will tell it, along with all other problems.
        edits = _edits(api, seen, trail, source)
        if edits is None or (lines := _moved_lines(api, edits)) is None:
            return None
        if any(not trail.evaluated.isdisjoint(edit.functions) for edit in edits.values()):
            return None
        paths = {path for edit in edits.values() for key in edit.functions for path in trail.users.get(key, ())}
        if not paths:
            return replace(api, lines=lines)
        part = _part(paths, trail)
        (old, old_trail), (new, new_trail) = list_part(seen.recalled(source), part), list_part(source, part)
        if old_trail.facts <= new_trail.facts <= trail.facts:
            symbols = {path: _revised(api.symbols[path], old.get(path), new.get(path)) for path in paths}
            if len(revised := {path: symbol for path, symbol in symbols.items() if symbol}) == len(paths):
                return replace(api, symbols={**api.symbols, **revised}, lines=lines)
    return None


def _edits(api: Api, seen: Seen, trail: Trail, source: Source) -> dict[str, Edit] | None:
    """What was done to each module, by its file from the source's root."""
    if (files := seen.edited(source)) is None:
        return None
    edits = {}
    with closing(OutlineStore(seen.recalled(source))) as old, closing(OutlineStore(source)) as new:
        for file in files:
            if mentions(source.tree.read(file), api.reading.export_decorators) != (file in trail.declared):
                return None
            if module := trail.modules.get(file):
                if (edit := find_edit(old.get(module, file), new.get(module, file))) is None:
                    return None
                edits[source.installed(file) or file] = edit
    return edits


def _moved_lines(api: Api, edits: Mapping[str, Edit]) -> dict[str, int] | None:
    """Where each symbol starts now. None if that is in doubt, as when one line of two statements has become two."""
    lines = dict(api.lines)
    for path, symbol in api.symbols.items():
        if (edit := edits.get(symbol.file or "")) and symbol.kind != "module":
            if len(found := edit.lines.get(lines[path], set())) != 1:
                return None
            (lines[path],) = found
    return lines


def _part(paths: set[str], trail: Trail) -> ApiPart:
    whole = frozenset(paths).union(*map(holders, paths))
    return ApiPart(
        whole, [trail.modules[file] for file, names in trail.declared.items() if not whole.isdisjoint(names)]
    )


def _revised(listed: Symbol, old: Symbol | None, new: Symbol | None) -> Symbol | None:
    """The symbol of the full reading with its new signature, if two listings of a part show that to be all there is."""
    if old is None or new is None or _signed(listed, old) != listed or _signed(old, new) != new:
        return None
    # What replaces a deprecated parameter may lie outside the part.
    was, now = ([p for p in symbol.all_parameters if p.is_deprecated] for symbol in (old, new))
    return _signed(listed, new) if was == now else None


def _signed(symbol: Symbol, like: Symbol) -> Symbol:
    return structs.replace(
        symbol, parameters=like.parameters, accepts=like.accepts, refuses=like.refuses, annotation=like.annotation
    )

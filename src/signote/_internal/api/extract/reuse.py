"""Gets a package's API from its last full reading, if the edits since then allow that.

They do where no file has come or gone, and each edit has only moved lines, changed functions or added definitions that
went into nothing but the symbols which the trail names for them. Those symbols are listed twice more, from the old
outlines and from the new. If the first gives the signatures of the full reading, and the second differs from it only in
signatures and in new members, those are put in.

In any other case the package is read in full. A result is never the start for the next one, so no error can add up.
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
from signote._internal.python.parameters import Parameter
from signote._internal.python.paths import holders, leaf, parent
from signote._internal.sources.tree import Source
from signote._internal.sources.watched import Seen

Lister = Callable[[Source, ApiPart], tuple[Api, Trail]]


def reuse(api: Api, seen: Seen, trail: Trail, source: Source, list_part: Lister) -> Api | None:
    """The API of `source`, from that of a full reading, what that saw, and its trail."""
    with suppress(SignoteError):  # A full reading will tell it, along with all other problems.
        files = seen.edited(source)
        if files is None or any(_has_other_exports(file, api, trail, source) for file in files):
            return None
        edits = harmless_edits({file: trail.modules.get(file) for file in files}, trail.evaluated, seen, source)
        if edits is None or (lines := _moved_lines(api, edits)) is None:
            return None
        changed = {path for edit in edits.values() for key in edit.keys for path in trail.users.get(key, ())}
        added = {
            f"{path}.{name}"
            for edit in edits.values()
            for scope, name in edit.added
            for path in trail.users.get(name_key(scope), ())
        }
        whole = frozenset(changed).union(*map(holders, changed))
        declaring = [
            trail.modules[f] for f, paths in trail.declared.items() if f in files or not whole.isdisjoint(paths)
        ]
        if not changed and not any(edit.added and declaring for edit in edits.values()):
            return replace(api, lines=lines)
        part = ApiPart(Below(frozenset(added), whole, api.reading.exclude), declaring)
        (old, old_trail), (new, new_trail) = list_part(seen.recalled(source), part), list_part(source, part)
        revised = {path: _revised(api.symbols[path], old.get(path), new.get(path)) for path in changed}
        if old_trail.facts <= new_trail.facts <= trail.facts and all(revised.values()):
            symbols = {**api.symbols, **{path: symbol for path, symbol in revised.items() if symbol}}
            return _with_added(replace(api, symbols=symbols, lines=lines), added, old, new, trail)
    return None


def harmless_edits(
    modules: Mapping[str, str | None], evaluated: set[str], seen: Seen, source: Source
) -> dict[str, Edit] | None:
    """What was done to each module, by its installed path. None if any of it was `evaluated`."""
    edits = {}
    with closing(OutlineStore(seen.recalled(source))) as old, closing(OutlineStore(source)) as new:
        for file, module in modules.items():
            if module:
                edit = find_edit(module, old.get(module, file), new.get(module, file))
                if edit is None or not evaluated.isdisjoint(edit.keys):
                    return None
                edits[source.installed(file) or file] = edit
    return edits


def _has_other_exports(file: str, api: Api, trail: Trail, source: Source) -> bool:
    return mentions(source.tree.read(file), api.reading.export_decorators) != (file in trail.declared)


def _with_added(api: Api, added: set[str], old: Api, new: Api, trail: Trail) -> Api | None:
    """None where a new name takes the place of another, or has to do with names that may lie outside the part."""
    symbols = {path: symbol for path, symbol in new.symbols.items() if path not in old.symbols}
    aliases = {path: target for path, target in new.aliases.items() if path not in old.aliases}
    if (
        any(api.resolve(path) or leaf(path) in api.symbols[parent(path)].incidental for path in added)
        or any(one.is_deprecated or _deprecated(one) for one in symbols.values())
        or any(name_key("", leaf(path)) in trail.evaluated for path in symbols)
        or not symbols.keys() >= {*aliases.values()}
    ):
        return None
    lines = {**api.lines, **{path: new.lines[path] for path in symbols}}
    every = dict(sorted({**api.symbols, **symbols}.items())) if symbols else api.symbols
    return replace(api, symbols=every, aliases={**api.aliases, **aliases}, lines=lines)


def _moved_lines(api: Api, edits: Mapping[str, Edit]) -> dict[str, int] | None:
    """Where each symbol starts now. None if that is in doubt, as when one line of two statements has become two."""
    lines = dict(api.lines)
    for path, symbol in api.symbols.items():
        if (edit := edits.get(symbol.file or "")) and symbol.kind != "module":
            if len(found := edit.lines.get(lines[path], set())) != 1:
                return None
            (lines[path],) = found
    return lines


def _revised(listed: Symbol, old: Symbol | None, new: Symbol | None) -> Symbol | None:
    """The symbol of the full reading with its new signature, if two listings of a part show that to be all there is."""
    if old is None or new is None or _signed(listed, old) != listed or _signed(old, new) != new:
        return None
    return _signed(listed, new) if _deprecated(old) == _deprecated(new) else None


def _deprecated(symbol: Symbol) -> list[Parameter]:
    """What replaces such a parameter may lie outside the part."""
    return [parameter for parameter in symbol.all_parameters if parameter.is_deprecated]


def _signed(symbol: Symbol, like: Symbol) -> Symbol:
    return structs.replace(
        symbol, parameters=like.parameters, accepts=like.accepts, refuses=like.refuses, annotation=like.annotation
    )

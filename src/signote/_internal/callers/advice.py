"""Words a fault with what the diff, the notes and the library's messages know: its public path, and what to do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from signote._internal.api.change import Change, replacements_of
from signote._internal.api.diff.other_paths import shared_paths
from signote._internal.api.signature import focused_signature
from signote._internal.api.symbol import Symbol
from signote._internal.callers.findings import LEVELS, AffectedUse
from signote._internal.callers.judge import Placed
from signote._internal.callers.releases import Library
from signote._internal.callers.values import IT, Fault, Paired
from signote._internal.python.outline.messages import replacements_in
from signote._internal.python.paths import holders, is_within, leaf, parent
from signote._internal.python.program import Class, Function, Module, qualified_name

Migration = tuple[Change, str]
"""A change that an entry claims, with that entry's `migration`."""


def advised(faults: Iterable[Placed], migrations: Sequence[Migration] = ()) -> Iterator[AffectedUse]:
    """One report for each thing on a line, at its gravest."""
    by_library: dict[Library, list[Placed]] = defaultdict(list)
    for placed in faults:
        by_library[placed.library].append(placed)
    for library, own in by_library.items():
        adviser = _Adviser(library, {name for placed in own for name in _names_in(placed.fault)}, migrations)
        uses = [(placed, use) for placed in own if (use := adviser.use(placed))]
        uses.sort(key=lambda pair: -LEVELS.index(pair[1].level))
        yield from {(use.file, use.line, placed.cell, use.subject): use for placed, use in uses}.values()


def _names_in(fault: Fault) -> Iterator[str]:
    """Those that its report may need. `name.*` stands for all members of what may have moved."""
    pair: Paired | None = fault.about
    yield f"{leaf(fault.about.name)}.*" if fault.change == "removed" else ""
    yield from (part for name in replacements_in(fault.notice or "") for part in name.split("."))
    while pair:
        yield from f"{pair.name}.{qualified_name(pair.cls.either)}".split(".")
        pair = pair.owner


class _Adviser:
    def __init__(self, library: Library, names: set[str], migrations: Sequence[Migration]) -> None:
        self.library, self.migrations = library, migrations
        self.old, self.new, changes = library.read(names)
        self._changes: dict[str, list[Change]] = defaultdict(list)
        for change in changes:
            for path in (change.symbol, *change.aliases):
                self._changes[path].append(change)
        self._paths = [
            {(s.file, api.lines.get(path)): path for path, s in api.symbols.items() if s.kind in ("class", "function")}
            for api in (self.old, self.new)
        ]

    def use(self, placed: Placed) -> AffectedUse | None:
        fault = placed.fault
        path = self._path(fault.about, is_name=fault.is_name)
        if fault.change == "removed" and self.new.reading.export_decorators and self.new.resolve(path):
            return None  # A build makes the path.
        changes = self._changes_at(path)
        # The diff knows which blind spots are new. One that the old release had too does not explain a loss.
        is_unsure = fault.is_unseen and not any(change.kind.takes_path_away for change in changes)
        if is_unsure and not placed.wants_doubts:
            return None
        said = f"{IT} may have been removed" if is_unsure else fault.message
        message = ", ".join(filter(None, (said, fault.where, fault.doubt)))
        is_gone = fault.change == "removed" and isinstance(fault.about.old, Module)  # Its package may have the name.
        listed = self.old.get(path), None if is_gone else self.new.get(path)
        symbols = fault.signatures if any(fault.signatures) else listed
        before, after = (_signature(path, symbol, fault.focus) for symbol in symbols)
        message = message.replace(IT, path) + (f" (cell {placed.cell})" if placed.cell else "")
        level = fault.doubted().level if is_unsure else fault.level
        use = AffectedUse(level, fault.change, path, message, fault.parameter, fault.fix, before, after)
        for change in changes:  # A removal may be a move or a rename.
            if change.to and change.halves[0][0] == use.change and change.parameter == use.parameter:
                after = _signature(change.to, self.new.get(change.to)) if change.moved_to else after
                fix = f"write `{change.to}=`" if change.renamed_to else self._use([change.to], use)
                use = replace(use, change=change.change, after=after, fix=use.fix or fix)
        fix = self._migration(use) or use.fix or next(self._fixes(use, fault.notice or ""))
        return replace(use, fix=fix, library=self.library.name, file=placed.file, line=placed.line, code=placed.code)

    def _path(self, pair: Paired, *, is_name: bool = False) -> str:
        """As the code writes it. What is reached through another package, or through a call, is known by its own."""
        written, target = f"{self._path(pair.owner)}.{pair.name}" if pair.owner else pair.name, pair.cls.either
        is_written = is_name or not isinstance(target, Class | Module) or self.old.resolve(written)
        if is_written and is_within(written, self.library.package):
            return written
        if not isinstance(target, Class | Function):
            return target.name if isinstance(target, Module) else written
        paths = self._paths[target is not pair.cls.old]
        return paths.get((target.scope.file, target.outline.place.line)) or qualified_name(target)

    def _changes_at(self, path: str) -> Sequence[Change]:
        """The changes to a symbol, by any of its paths."""
        return self._changes.get(path) or self._changes.get(self.old.resolve(path) or self.new.resolve(path) or "", ())

    def _migration(self, use: AffectedUse) -> str | None:
        """The one about this very parameter, or else about the symbol, or else about the removal of what holds it."""
        own = {use.symbol, *(path for change in self._changes_at(use.symbol) for path in change.paths)}
        about = [(change, text) for change, text in self.migrations if not own.isdisjoint(change.paths)]
        exact = [text for change, text in about if change.parameter == use.parameter]
        whole = [text for c, text in about if c.parameter is None and c.breaking == (use.level != "deprecated")]
        around = [text for c, text in self.migrations if c.kind.takes_path_away and {*c.paths} & {*holders(use.symbol)}]
        return "\n".join(dict.fromkeys(text.strip() for text in exact or whole or around)) or None

    def _fixes(self, use: AffectedUse, notice: str) -> Iterator[str]:
        """The best first."""
        for api in (self.new, self.old):
            symbol = api.get(use.symbol)
            if named := replacements_of(symbol.parameter(use.parameter) if symbol and use.parameter else symbol):
                yield self._use(named, use)
        if named := [name for name in self._said(notice, use) if name != (use.parameter or leaf(use.symbol))]:
            yield self._use(named, use)
        if use.change == "removed" and not self.new.resolve(use.symbol):
            yield from (f"use `{path}`" for path in shared_paths(use.symbol, self.old, self.new))
        if notice.strip(". "):
            yield f"the library says: {' '.join(notice.split())}"
        yield "the source names no replacement; see the library's release notes"

    def _said(self, notice: str, use: AffectedUse) -> Iterator[str]:
        """A plain word may be no name, so it counts only as a parameter's."""
        symbol = self.new.get(use.symbol)
        for name in replacements_in(notice):
            if use.parameter and symbol and symbol.parameter(leaf(name)):
                yield leaf(name)
            elif not name.isalpha() or not name.islower():
                yield name

    def _use(self, replacements: Sequence[str], use: AffectedUse) -> str:
        """A method that many classes share is listed under one of them. The caller wants that of its own class."""

        def nearest(replacement: str) -> str:
            own = f"{parent(use.symbol)}.{leaf(replacement)}"
            owners = (self.new.get(parent(path)) for path in (own, replacement))
            is_shared = all(owner and owner.kind == "class" for owner in owners) and self.new.resolve(own)
            return own if is_shared and own != use.symbol else replacement

        return "use " + " or ".join(f"`{name}`" for name in dict.fromkeys(map(nearest, replacements)))


def _signature(path: str, symbol: Symbol | None, focus: Sequence[str] = ()) -> str | None:
    return focused_signature(path, symbol, focus) if symbol else None

"""The areas that a symbol or an entry is filed under. A filter by area must hide nothing that belongs to it."""

import re
from collections import defaultdict
from itertools import chain

from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.lineage import Lineages
from signote._internal.python.paths import holders, is_within, parent

_NAME_IN_TEXT = re.compile(r"`~?(\w+(?:\.\w+)+)")


class Areas:
    """A symbol's are its top-level module, and those of the entries about the nearest module that has any."""

    def __init__(self, lineages: Lineages) -> None:
        self._project, self._known = lineages.history.project, lineages.paths
        symbols = (api.symbols.items() for _, api in lineages.recorded)
        self._modules = {path for path, symbol in chain.from_iterable(symbols) if symbol.kind == "module"}
        self._noted: defaultdict[str, set[str]] = defaultdict(set)
        for entry in (entry for release in lineages.releases for entry in release.entries):
            for path in self._subjects(entry) if entry.written.is_published else ():
                self._noted[self._modules_around(path)[0]].update(filter(None, [entry.written.area]))

    def of_symbol(self, path: str) -> tuple[str, ...]:
        """Its module comes first."""
        modules = self._modules_around(path)
        noted = next(filter(None, map(self._noted.get, modules)), ())
        return tuple(dict.fromkeys((self._project.abbreviate(modules[-1]), *sorted(noted))))

    def within_area(self, path: str) -> str:
        """The module right below its top-level one, or else that one."""
        return self._project.abbreviate(self._modules_around(parent(path))[-2:][0])

    def of_entry(self, entry: CheckedEntry) -> tuple[str, ...]:
        """Its own and its symbols' modules. One that has no area of its own is in all of theirs."""
        own = entry.written.area
        areas = (area for path in self._subjects(entry) for area in self.of_symbol(path)[: 1 if own else None])
        return tuple(dict.fromkeys(filter(None, (own, *areas))))

    def _subjects(self, entry: CheckedEntry) -> list[str]:
        mentioned = (path for path in paths_in(self._project, entry) if path in self._known)
        return [change.symbol for change in entry.shown_changes] or list(mentioned)

    def _modules_around(self, path: str) -> list[str]:
        """Innermost first. The package itself counts only for what is in no other."""
        package = next((one for one in self._project.others if is_within(path, one)), self._project.package)
        return [it for it in (path, *holders(path)) if it in self._modules and len(it) > len(package)] or [package]


def paths_in(project: Project, entry: CheckedEntry) -> list[str]:
    """The dotted names that its text has in backticks, without the project's alias."""
    written = entry.written
    return list(map(project.expand, _NAME_IN_TEXT.findall(f"{written.summary} {written.details} {written.migration}")))

"""A package's public API as plain data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

from msgspec import Struct

from signote._internal.api.record import parse_record
from signote._internal.api.symbol import Symbol
from signote._internal.config.model import Reading
from signote._internal.python import stdlib
from signote._internal.python.paths import holders, is_excluded, is_within, leaf, parent, rank
from signote._internal.sources.tree import Source

REVISION = 3
"""Raise this whenever the same source would be read as another API: readings of two revisions are not compared."""
_IMPLICIT = Symbol("function")
_MAX_PATHS = 1000
"""Aliases of modules multiply: thirty modules that each have two names for the next make a billion paths."""


@dataclass(frozen=True, eq=False)
class Api:
    """Each public object once, under its shortest path. Other paths to it are found through aliases and bases."""

    package: str
    symbols: Mapping[str, Symbol]
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Further names in a module or class of `symbols`, each with the path of what it stands for."""
    types: Mapping[str, str] = field(default_factory=dict)
    """The type aliases that annotations mention, each with its meaning."""
    lines: Mapping[str, int] = field(default_factory=dict)
    """Where each symbol starts in its `file`. Snapshots do not keep this."""
    reading: Reading = field(default_factory=Reading)
    revision: int = REVISION
    others: tuple[str, ...] = ()
    """Its further packages."""
    is_built: bool = False
    """It was read from a wheel, and so may hold what no source tree does."""
    source: Source | None = field(default=None, repr=False)
    """The code, if it was read just now and not from a snapshot."""

    @property
    def packages(self) -> tuple[str, ...]:
        return self.package, *self.others

    def owns(self, path: str) -> bool:
        return any(is_within(path, package) for package in self.packages)

    def resolve(self, path: str) -> str | None:
        """The path under which the object that `path` leads to is listed."""
        if path in self.symbols:
            return path
        owner = self.resolve(parent(path)) if path not in self.packages and self.owns(path) else None
        if owner is None:
            return self.aliases.get(path) if path in self.others else None
        name = leaf(path)
        return self.members(owner).get(name) or (f"{owner}.{name}" if name in self.implicit_members(owner) else None)

    def get(self, path: str) -> Symbol | None:
        """The symbol at any public path: an alias and an inherited member will do."""
        listed = self.resolve(path)
        return self.listed(listed) if listed else None

    def listed(self, path: str) -> Symbol:
        """The symbol at a path that `resolve` or `members` gave."""
        return self.symbols.get(path) or (
            _IMPLICIT if parent(path) in self.symbols else parse_record(stdlib.record(path))
        )

    def implicit_members(self, path: str) -> list[str]:
        """The methods that a class has without defining them: for being hashable, and for being generic."""
        symbol = self.listed(path)
        is_hashable = symbol.kind == "class" and symbol.is_hashable is not False
        return [*(["__hash__"] if is_hashable else []), *(["__class_getitem__"] if symbol.type_parameters else [])]

    def shows_members(self, path: str) -> bool:
        """Whether it is an instance whose class is not public, so that callers reach its members only through it."""
        holder = self.listed(path).instance_of
        return holder is not None and self.symbols[holder].kind != "class"

    def own_members(self, path: str) -> Mapping[str, str]:
        return self._children.get(path, {})

    def members(self, path: str) -> Mapping[str, str]:
        """The names in a listed module or class, inherited ones too, each with the path that it is listed under."""
        symbol = self.symbols.get(path)
        if symbol and symbol.instance_of not in (None, path):
            return self.members(symbol.instance_of or "")
        if symbol is None or not symbol.bases:
            return self.own_members(path)
        if (found := self._inherited.get(path)) is None:
            found = self._inherited[path] = {}
            for owner in reversed((path, *symbol.bases)):
                found.update(self.own_members(owner) if owner in self.symbols else stdlib.members(owner))
        return found

    def public_members(self, path: str) -> Mapping[str, str]:
        """Less the incidental ones, whose signatures are watched though their coming and going is not."""
        members, incidental = self.members(path), self.listed(path).incidental
        return {name: listed for name, listed in members.items() if name not in incidental} if incidental else members

    def paths(self, listed: str) -> list[str]:
        """Every path to a listed symbol that does not go through inheritance, shortest first."""
        return sorted(islice(self._paths(listed, ()), _MAX_PATHS), key=rank)

    def walk(self) -> Iterator[tuple[str, Symbol]]:
        """Every public path, aliases and inherited members included."""
        pending: list[tuple[str, str, tuple[str, ...]]] = [
            (package, self.aliases.get(package, package), ()) for package in reversed(self.packages)
        ]
        while pending:
            path, listed, above = pending.pop()
            yield path, (symbol := self.listed(listed))
            if (holder := symbol.instance_of) is None and symbol.kind not in ("module", "class"):
                continue
            # Inside an instance, another instance's members are only given where they are listed.
            is_nested = holder not in (None, path) and any(map(self.shows_members, above))
            if listed not in above and (holder is None or (self.shows_members(listed) and not is_nested)):
                members = sorted(self.public_members(listed).items(), reverse=True)
                pending += [
                    (f"{path}.{name}", target, (*above, listed))
                    for name, target in members
                    if not is_excluded(f"{path}.{name}", self.reading.exclude)
                ]

    def nearest(self, path: str) -> str | None:
        """The longest start of a path that leads to a symbol."""
        return next((start for start in (path, *holders(path)) if self.resolve(start)), None)

    def is_deprecated(self, path: str, parameter: str | None) -> bool | None:
        """Whether source marks a symbol, or one of its parameters, as deprecated. None if there is no such thing."""
        symbol = self.get(path)
        found = symbol.parameter(parameter) if symbol and parameter else symbol
        return found.is_deprecated if found else None

    def foreign_bases(self, symbol: Symbol) -> set[str]:
        """The names of a class's bases whose members source does not show."""
        return {leaf(base) for base in symbol.bases if base not in self.symbols and not stdlib.find_class(base)}

    @cached_property
    def files(self) -> frozenset[str]:
        """Those that its symbols are defined in."""
        return frozenset(symbol.file for symbol in self.symbols.values() if symbol.file)

    def _paths(self, listed: str, below: tuple[str, ...]) -> Iterator[str]:
        if listed in self.packages:
            yield from (name for name in (listed, *self._other_names.get(listed, ())) if name in self.packages)
        elif listed in self.symbols and listed not in below:
            for name in (listed, *self._other_names.get(listed, ())):
                yield from (f"{owner}.{leaf(name)}" for owner in self._paths(parent(name), (*below, listed)))

    @cached_property
    def _children(self) -> Mapping[str, Mapping[str, str]]:
        children: dict[str, dict[str, str]] = {}
        for path in self.symbols:
            owner, _, name = path.rpartition(".")
            children.setdefault(owner, {})[name] = path
        for path, target in self.aliases.items():
            owner, _, name = path.rpartition(".")
            children.setdefault(owner, {})[name] = target
        return children

    @cached_property
    def _other_names(self) -> Mapping[str, list[str]]:
        names: dict[str, list[str]] = {}
        for path, target in self.aliases.items():
            names.setdefault(target, []).append(path)
        return names

    @cached_property
    def _inherited(self) -> dict[str, dict[str, str]]:
        return {}


class BrokenImport(Struct, frozen=True):
    """What must fail when the package is imported, or when one of its commands is run."""

    how: Literal["import", "__all__", "command"]
    by: str
    """The module, or the command."""
    path: str
    """What is not there."""
    may_be_generated: bool
    """It would be a module of its own, or come from one that has no file."""
    file: str
    """From the top of the tree."""
    line: int

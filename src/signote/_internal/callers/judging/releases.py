"""The library's two releases, side by side."""

import ast
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from signote._internal.api.change import Change
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.model import Api
from signote._internal.callers.library.names import find_attribute
from signote._internal.callers.library.signatures import Signature, signature_of
from signote._internal.callers.values import Offered
from signote._internal.python.expressions import dotted_name, parse_expression
from signote._internal.python.program import Class, Entity, Module, Scope, Variable, unwrap
from signote._internal.python.values import UNKNOWN, Foreign, compute


@dataclass(eq=False)
class Library:
    """One release: its public API, and the code behind that."""

    api: Api
    root: Module
    version: str | None
    """As far as its name tells: `pkg==1.2`, or a recorded release."""
    normalizer: Normalizer = field(default_factory=Normalizer)
    _attributes: dict[tuple[Entity | None, str], Entity | None] = field(default_factory=dict)
    _signatures: dict[tuple[Entity | None, bool], Signature | None] = field(default_factory=dict)

    def attribute(self, owner: Entity | None, name: str) -> Entity | None:
        if (owner, name) not in self._attributes:
            self._attributes[owner, name] = find_attribute(owner, name)
        return self._attributes[owner, name]

    def signature(self, entity: Entity | None, *, is_bound: bool) -> Signature | None:
        if (entity, is_bound) not in self._signatures:
            self._signatures[entity, is_bound] = signature_of(entity, is_bound, self.normalizer)
        return self._signatures[entity, is_bound]

    def path_of(self, cls: Class) -> str:
        """Its public path, or else where it is defined."""
        return self._class_paths.get((cls.scope.file, cls.outline.place.line)) or cls.body.path

    def find_class(self, path: str) -> Class | None:
        found: Entity | None = self.root
        for name in path.removeprefix(f"{self.root.name}.").split("."):
            found = unwrap(self.attribute(found, name))
        return found if isinstance(found, Class) else None

    @property
    def installed_version(self) -> Any:
        return self.stated_version(self.attribute(self.root, "__version__"), "__version__")

    def stated_version(self, entity: Entity | None, name: str) -> Any:
        """The value of a variable such as `__version__`, or UNKNOWN."""
        value = _assigned(variable, 0) if isinstance(variable := unwrap(entity), Variable) else UNKNOWN
        return self.version if name == "__version__" and self.version else value

    @cached_property
    def _class_paths(self) -> Mapping[tuple[str | None, int | None], str]:
        classes = (path for path, symbol in self.api.symbols.items() if symbol.kind == "class")
        return {(self.api.symbols[path].file, self.api.lines.get(path)): path for path in classes}


@dataclass(eq=False)
class Releases:
    old: Library
    new: Library
    changes: Sequence[Change]
    distributions: Collection[str]
    """The names that the library may be installed under, in canonical form."""

    @property
    def package(self) -> str:
        return self.old.api.package

    def changes_at(self, path: str) -> Sequence[Change]:
        """The changes to a symbol, by any of its paths."""
        listed = self.old.api.resolve(path) or self.new.api.resolve(path)
        return self._by_path.get(path) or self._by_path.get(listed or "", ())

    def pair(self, cls: Class) -> Offered:
        """A class of either release, with what the other has in its place."""
        is_old = cls.scope.program is self.old.root.program
        own, other = (self.old, self.new) if is_old else (self.new, self.old)
        if cls.scope.file != cls.scope.module.file:  # A stub's annotation leads to the stub's class, not the code's.
            cls = own.find_class(cls.body.path) or cls
        path = own.path_of(cls)
        moves = (change.moved_to for change in self.changes_at(path) if change.moved_to and is_old)
        twin = next(filter(None, map(other.find_class, (path, cls.body.path, *filter(None, moves)))), None)
        return Offered(cls, twin or Foreign(path), path) if is_old else Offered(twin, cls, path)

    @cached_property
    def _by_path(self) -> Mapping[str, list[Change]]:
        found = defaultdict(list)
        for change in self.changes:
            for path in (change.symbol, *change.aliases):
                found[path].append(change)
        return found


def _assigned(variable: Variable, depth: int) -> Any:
    """`Variable.value` leaves versions out, since an API must not change with each release. Here they are the point."""

    def look_up(node: ast.expr) -> Any:
        scope: Scope = variable.scope
        found = unwrap(scope.resolve(node, variable.outline.place.at)) if dotted_name(node) and depth < 5 else None
        return _assigned(found, depth + 1) if isinstance(found, Variable) else UNKNOWN

    node = parse_expression(variable.outline.value or "") if variable.is_certain else None
    return UNKNOWN if node is None else compute(node, look_up)

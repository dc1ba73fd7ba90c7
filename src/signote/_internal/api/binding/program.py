"""A source's modules, each read when a name first leads into it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from signote._internal.api.binding.entities import Class, Entity, Foreign, Function, Variable
from signote._internal.api.binding.finder import Finder, Location
from signote._internal.api.binding.lazy import lazy_names
from signote._internal.api.binding.scope import Scope
from signote._internal.api.outline.model import Body, Import, Outline
from signote._internal.api.outline.store import OutlineStore
from signote._internal.api.paths import parent
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError
from signote._internal.sources.tree import Source

if TYPE_CHECKING:
    from signote._internal.api.binding.lazy import Loader


class Program:
    def __init__(self, source: Source, reading: Reading) -> None:
        self.package = source.package
        self.reading = reading
        self.finder = Finder(source)
        self.outlines = OutlineStore(source)
        self.problems: list[SignoteError] = []
        """The modules that could not be read. Work goes on without them, so that all are reported at once."""
        self._modules: dict[str, Module | None] = {}

    def module(self, name: str) -> Module | None:
        if name not in self._modules:
            above = self.module(parent(name)) if "." in name else None
            is_possible = "." not in name or (above is not None and above.location.folder is not None)
            location = self.finder.find(name) if is_possible else None
            self._modules[name] = Module(self, name, location) if location else None
        return self._modules[name]

    def imported(self, module: str, name: str | None = None) -> Entity | None:
        """What `import module` or `from module import name` gives."""
        found = self.module(module)
        if name is None:
            return found or Foreign(module)
        return found.attribute(name) if found else Foreign(f"{module}.{name}")

    def expect(self, name: str) -> None:
        """Have a module read in the background, where that is possible."""
        if (module := self.module(name)) and module.file:
            self.outlines.expect(name, self.finder.in_tree(module.file))

    def is_own(self, path: str) -> bool:
        """Whether a module belongs to the distribution, even if it is only there after a build."""
        depth = self.package.count(".") + 1 if path.partition(".")[0] == self.package.partition(".")[0] else 1
        return self.module(".".join(path.split(".")[:depth])) is not None


@dataclass(eq=False)
class Module:
    program: Program
    name: str
    location: Location

    @property
    def file(self) -> str | None:
        return self.location.code or self.location.stub

    @property
    def is_opaque(self) -> bool:
        return self.location.is_compiled and not self.location.stub

    @cached_property
    def outline(self) -> Outline:
        return self._read(self.file) if self.file else Outline(Body({}, []))

    @cached_property
    def scope(self) -> Scope:
        return Scope(self, self.outline.body, self.name, self.file)

    @cached_property
    def stub(self) -> Scope | None:
        """The stub that lies beside the code. Where there is no code, the stub is `scope`."""
        code, stub = self.location.code, self.location.stub
        return Scope(self, self._read(stub).body, self.name, stub) if code and stub else None

    @cached_property
    def is_open(self) -> bool:
        """Whether it may have names that its statements do not bind."""
        has_getattr = "__getattr__" in self.outline.body.bindings
        return self.is_opaque or has_getattr or self.outline.makes_names or self.scope.has_opaque_star

    @property
    def lazy(self) -> Mapping[str, Loader]:
        return lazy_names(self)

    def submodule(self, name: str) -> Module | None:
        return self.program.module(f"{self.name}.{name}") if self.location.folder else None

    def attribute(self, name: str) -> Entity | None:
        found = self.scope.member(name)
        bindings = self.scope.body.bindings.get(name, ())
        if isinstance(found, Module) and all(isinstance(b, Import) and b.module == self.name for b in bindings):
            found = self.submodule(name) or found  # importing a submodule overwrites what a star brought along
        if found is None:
            found = self.lazy[name]() if name in self.lazy else None
        if found is None:
            found = self.submodule(name)
        if self.location.stub and self.stub and (isinstance(found, Foreign | Variable) or (not found and self.is_open)):
            declared = self.stub.member(name)
            # The code decides, unless it shows no more than that the name exists.
            found = declared if found is None or isinstance(declared, Function | Class) else found
        if found is None:
            found = self.scope.member(name, is_for_typing=True)
        return found or (Foreign(f"{self.name}.{name}") if self.is_open else None)

    def _read(self, file: str) -> Outline:
        try:
            return self.program.outlines.get(self.name, self.program.finder.in_tree(file))
        except SignoteError as error:
            self.program.problems.append(error)
            return Outline(Body({}, []))

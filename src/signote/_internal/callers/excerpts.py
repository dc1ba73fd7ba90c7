"""Lists as much of two releases' APIs as a report needs. All of them would take several times as long."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from signote._internal.api.change import Change
from signote._internal.api.diff.apis import diff
from signote._internal.api.extract.listing import list_api
from signote._internal.api.extract.read import open_package
from signote._internal.api.extract.trail import ApiPart
from signote._internal.api.model import Api
from signote._internal.config.model import Reading
from signote._internal.python.paths import is_excluded, leaf, parent
from signote._internal.python.program import Program
from signote._internal.sources.tree import Source


def read_excerpts(sides: Sequence[tuple[Source, Reading]], names: Container[str]) -> tuple[Api, Api, Sequence[Change]]:
    """Every public module, and in them whatever has one of the names. `name.*` stands for all its members."""
    old, new = (_read(source, reading, names) for source, reading in sides)
    return old, new, diff(old, new).changes


def _read(source: Source, reading: Reading, names: Container[str]) -> Api:
    with open_package(source, reading) as root:
        return list_api(root, (), ApiPart(_Wanted(root.program, names), []))[0]


@dataclass(frozen=True)
class _Wanted:
    program: Program
    names: Container[str]

    def __contains__(self, key: object) -> bool:
        if is_excluded(path := str(key), self.program.reading.exclude):
            return False
        if leaf(path) in self.names or f"{leaf(parent(path))}.*" in self.names or self.program.module(path):
            return True
        bindings = module.outline.body.bindings if (module := self.program.module(parent(path))) else {}
        return any(getattr(one, "name", None) in self.names for one in bindings.get(leaf(path), ()))  # `import a as b`

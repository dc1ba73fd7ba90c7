"""The callers' own modules. Each is found by its file or by a name that imports it, and is read when it is needed."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from packaging.version import Version

from signote._internal.api.targets import oldest_python
from signote._internal.callers.scripts import Script, read_script
from signote._internal.callers.uses import OwnModule
from signote._internal.config import layout
from signote._internal.errors import SignoteError
from signote._internal.python import stdlib
from signote._internal.python.finder import Finder
from signote._internal.sources.dependents import Dependent
from signote._internal.sources.tree import Source

_IMPORT = re.compile(r"from +(\w+)[\w.]* +(?=import)|import(?:_module| +)(\([^)]*|(?:.*\\\n)*.*)")
_LAZY_ANNOTATIONS = Version("3.14")
"""From this Python on, annotations are evaluated only on demand."""


class Modules:
    def __init__(self, dependent: Dependent, walk: Callable[[OwnModule, Sequence[ast.stmt]], None]) -> None:
        self._walk = walk
        self.scripts: dict[OwnModule, Script] = {}
        self._dependent = dependent
        self._by_path: dict[str, OwnModule] = {}
        self._by_name: dict[tuple[str, str], OwnModule | None] = {}
        self._is_package: dict[str, bool] = {"": False}

    def provides(self, package: str) -> bool:
        """Whether the code has a package of this name where Python would find it first."""
        is_on_path = not {*self._roots.get(package, ())}.isdisjoint(layout.USUAL_ROOTS)
        return is_on_path or package in self._dependent.packages

    def _read(self, module: OwnModule, file: str) -> None:
        script = self.scripts[module] = read_script(self._dependent, file)
        module.requires_python = self._dependent.requires_python(file)
        module.postpones_annotations = (oldest_python(module.requires_python) or Version("3")) >= _LAZY_ANNOTATIONS
        body, script.body = script.body, []  # Each part of the tree is freed once it is walked.
        self._walk(module, body)

    def words(self, module: OwnModule) -> set[str]:
        """The packages and the names that it imports. Searching the text only spares walking modules."""
        with suppress(SignoteError):
            code = self._dependent.read(module.file or "").decode("latin-1")
            return {word for parts in _IMPORT.findall(code) for word in re.findall(r"\w+|\*", " ".join(parts))}
        return {"*"}

    def imported(self, path: str, importer: OwnModule, level: int) -> list[OwnModule | None]:
        """The module at each step of an import, which ends with None if one is missing. Empty if it is not its own."""
        names = path.split(".") if path else []
        first = self._package_above(importer, level) if level else self._find(names.pop(0), importer)
        found: list[OwnModule | None] = [first] if first else []
        for name in names if found else ():
            found.append(found[-1] and self.submodule(found[-1], name))
        return found

    def at(self, path: str) -> OwnModule:
        """The module of a file, or of a folder without an `__init__.py`."""
        if path not in self._by_path:
            is_file = path.endswith(".py") or path in self._files
            folder = _above(path) if f"/{path}".endswith("/__init__.py") else None if is_file else path
            root = self._root(_above(folder or path))
            name = (folder or path).removeprefix(root).strip("/").removesuffix(".py").replace("/", ".")
            module = self._by_path[path] = OwnModule(
                name=name, root=root, file=path if is_file else None, folder=folder
            )
            module.walk = partial(self._read, module, path) if is_file else None
        return self._by_path[path]

    def _find(self, name: str, importer: OwnModule) -> OwnModule | None:
        """A top-level module: beside the importer's own package, in a folder above that, or in another root."""
        if (importer.root, name) not in self._by_name:
            roots = () if stdlib.has_module(name) else (*_upwards(importer.root), *self._roots.get(name, ()))
            found = (self._in_folder(root, name) for root in roots)
            self._by_name[importer.root, name] = next(filter(None, found), None)
        return self._by_name[importer.root, name]

    def submodule(self, package: OwnModule, name: str) -> OwnModule | None:
        return None if package.folder is None else self._in_folder(package.folder, name)

    def conftests(self, module: OwnModule) -> Iterator[OwnModule]:
        """The nearest first."""
        found = (self._in_folder(folder, "conftest") for folder in _upwards(_above(module.file or "")))
        return filter(None, found)

    def _package_above(self, module: OwnModule, levels: int) -> OwnModule | None:
        """What the dots of a relative import stand for."""
        folders = list(_upwards(_above(module.file or "")))
        if levels > len(folders):
            return None
        folder = folders[levels - 1]
        return self.at(layout.join(folder, "__init__.py") if self._has_init(folder) else folder)

    def _in_folder(self, folder: str, name: str) -> OwnModule | None:
        location = self._finder.in_folder(folder, name)
        path = location and (location.code or location.folder)
        return self.at(path) if path else None

    def _root(self, folder: str) -> str:
        return next(above for above in _upwards(folder) if not self._has_init(above))

    def _has_init(self, folder: str) -> bool:
        if folder not in self._is_package:
            self._is_package[folder] = "__init__.py" in self._dependent.tree.list(folder)
        return self._is_package[folder]

    @cached_property
    def _finder(self) -> Finder:
        return Finder(Source(self._dependent.tree, "", "", "", str))

    @cached_property
    def _files(self) -> frozenset[str]:
        return frozenset(self._dependent.files)

    @cached_property
    def _roots(self) -> dict[str, list[str]]:
        """Where each top-level package is, as `src` for `src/app/__init__.py`."""
        found: dict[str, list[str]] = {}
        for module in map(self.at, self._dependent.files):
            if module.folder and "." not in module.name:
                found.setdefault(module.name, []).append(module.root)
        return found


def _above(path: str) -> str:
    return path.rpartition("/")[0]


def _upwards(folder: str) -> Iterator[str]:
    yield folder
    while folder:
        yield (folder := _above(folder))

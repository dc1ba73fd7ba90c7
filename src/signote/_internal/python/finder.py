"""Finds modules among a source's files, as the import system would."""

import re
from collections.abc import Mapping

from msgspec import Struct

from signote._internal.config import layout
from signote._internal.python import stdlib
from signote._internal.python.outline.store import OutlineStore
from signote._internal.python.paths import is_within
from signote._internal.sources.tree import Source

_COMPILED = re.compile(r"(\w+)\.(?:(?:cp|pypy|abi)[\w-]+\.so|(?:[\w-]+\.)?pyd|pyx)|(?!lib)(\w+)\.so")


class Location(Struct, frozen=True):
    """A module's files, from the source's root. One with no code, stub or folder is compiled."""

    code: str | None = None
    stub: str | None = None
    folder: str | None = None
    is_compiled: bool = False


class Finder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.outlines = OutlineStore(source)
        self.empty_submodules: list[str] = []
        """The git submodules in which a module was looked for, and whose files are not here."""
        self._listings: dict[str, Mapping[str, bool]] = {}

    def find(self, module: str) -> Location | None:
        top = module.partition(".")[0]
        package = next((package for package in self.source.packages if is_within(package, top)), None)
        is_sibling = package is None
        if is_sibling and stdlib.has_module(top):
            return None
        code, stubs = layout.package_paths(module)
        path = stubs if self._is_stubs_only(package or top) else code
        location = self.in_folder(*path.rpartition("/")[::2])
        # Beside the package, a folder with no `__init__.py` is more likely documentation than a namespace.
        if location and is_sibling and module == top and not (location.code or location.stub or location.is_compiled):
            return None
        return location

    def submodules(self, folder: str) -> list[str]:
        names = {name if is_folder else _module_name(name) for name, is_folder in self._list(folder).items()}
        return sorted(name for name in names if name.isidentifier() and name != "__init__")

    def has_any_file(self, folder: str, name: str) -> bool:
        """Whether there is anything that a build could make the module from, such as `name.c` or `name.py.in`."""
        if self._list(folder).get(name):
            return bool(self._list(f"{folder}/{name}").keys() - {"__pycache__"})
        return any(file.partition(".")[0] == name for file in self._list(folder))

    def in_tree(self, file: str) -> str:
        return self.source.in_tree(file)

    def _is_stubs_only(self, package: str) -> bool:
        has_stubs = package.partition(".")[0] + layout.STUBS in self._list("")
        return has_stubs and layout.STUBS in (layout.package_path(self._list, "", package) or "")

    def in_folder(self, folder: str, name: str) -> Location | None:
        """The module of this name in one folder: a package before a file, and that before a namespace."""
        inner = f"{folder}/{name}".lstrip("/")
        is_folder = self._list(folder).get(name, False)
        if is_folder and not self._list(inner) and self.source.is_submodule(self.in_tree(inner)):
            self.empty_submodules.append(self.in_tree(inner))
        package = self._files(inner, "__init__") if is_folder else None
        if package:
            return Location(package.code, package.stub, inner, package.is_compiled)
        return self._files(folder, name) or (Location(folder=inner) if is_folder and self._has_code(inner) else None)

    def _files(self, folder: str, name: str) -> Location | None:
        listing, stem = self._list(folder), f"{folder}/{name}".lstrip("/")
        code, stub = (stem + suffix if listing.get(name + suffix) is False else None for suffix in (".py", ".pyi"))
        is_compiled = not code and any(f.startswith(name + ".") and _COMPILED.fullmatch(f) for f in listing)
        return Location(code, stub, None, is_compiled) if code or stub or is_compiled else None

    def _has_code(self, folder: str) -> bool:
        return any(
            name.isidentifier() and self._has_code(f"{folder}/{name}")
            if is_folder
            else _module_name(name).isidentifier()
            for name, is_folder in self._list(folder).items()
        )

    def _list(self, folder: str) -> Mapping[str, bool]:
        if folder not in self._listings:
            self._listings[folder] = self.source.list(folder)
        return self._listings[folder]


def _module_name(file: str) -> str:
    if file.endswith((".py", ".pyi")):
        return file.rpartition(".")[0]
    return file.partition(".")[0] if _COMPILED.fullmatch(file) else ""

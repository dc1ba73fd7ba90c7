"""Imports a package, and records what the interpreter sees of it: `probe.py FOLDER PACKAGE ASKED.json RESULT.json`.

It runs in a process of its own, with only the standard library and FOLDER on its path. It shares no code with signote,
so that a mistake cannot be on both sides. The result has every public path, and every path that was asked about.
"""

import ast
import functools
import importlib.util
import inspect
import json
import operator
import pkgutil
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType, MethodType, ModuleType
from typing import Any

Record = dict[str, Any]

PROTOCOLS = "call enter exit aenter aexit await iter next aiter anext len reversed int float bytes fspath get set"
OPERATORS = {f"__{name}__" for name in PROTOCOLS.split()} | {
    f"__{side}{name.strip('_')}__"
    for name in operator.__all__
    if name not in ("eq", "ne", "length_hint")  # Without these, a caller's code still runs.
    for side in ("", "r")
}
CACHED_FUNCTION = type(functools.cache(len))
ABSENT, UNKNOWN = object(), object()


def is_a(value: object, *types: type) -> bool:
    """Like `isinstance`, but a lazy proxy is not asked for its `__class__`, which would set it up."""
    return issubclass(type(value), types)


def may_import(name: str) -> bool:
    """Whether a submodule is public. `test` is left out too, because some libraries ship their test suite in it."""
    is_test = name in ("test", "tests", "conftest") or name.startswith("test_") or name.endswith("_test")
    return name.isidentifier() and not name.startswith("_") and not is_test


@functools.cache
def load(path: str) -> Any:
    """The module, ABSENT, or UNKNOWN if it does not import here, as when it needs an extra or another system."""
    try:
        return importlib.import_module(path)
    except (Exception, SystemExit) as error:
        return ABSENT if isinstance(error, ModuleNotFoundError) and error.name == path else UNKNOWN


def public_modules(path: str) -> Iterator[str]:
    yield path
    for found in pkgutil.iter_modules(getattr(load(path), "__path__", ())):
        if may_import(found.name):
            yield from public_modules(f"{path}.{found.name}")


def attribute(owner: Any, name: str) -> Any:
    """What the owner has under a name. A class's methods are bound, so that `self` and `cls` are not parameters."""
    if not is_a(owner, type):
        try:
            return getattr(owner, name, ABSENT)
        except Exception:
            return UNKNOWN
    value: Any = next((vars(base)[name] for base in owner.__mro__ if name in vars(base)), ABSENT)
    if is_a(value, staticmethod):
        return value.__func__
    if is_a(value, classmethod) and callable(value.__func__):
        return MethodType(value.__func__, owner)
    if is_a(value, functools.partialmethod) and callable(value.func):
        return functools.partial(MethodType(value.func, owner), *value.args, **value.keywords)
    return MethodType(value, owner) if is_a(value, FunctionType, CACHED_FUNCTION) else value


def underlying(value: Any) -> FunctionType | None:
    """The Python function inside methods, partials and decorators."""
    if is_a(value, MethodType):
        return underlying(value.__func__)
    if is_a(value, functools.partial):
        return underlying(value.func)
    if is_a(value, FunctionType, CACHED_FUNCTION) and hasattr(value, "__wrapped__"):
        return underlying(value.__wrapped__)
    return value if is_a(value, FunctionType) else None


def parameters(value: Any) -> list[tuple[str, str, bool]] | None:
    """The name and kind of each parameter, and whether it is required."""
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    if [each.kind.name for each in found] == ["VAR_POSITIONAL", "VAR_KEYWORD"]:
        return None
    return [(p.name, p.kind.name, p.default is p.empty and not p.kind.name.startswith("VAR")) for p in found]


def module_level(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
            yield from module_level(child)


@functools.cache
def unoffered_imports(module: ModuleType) -> set[str]:
    """The names that a module without `__all__` imports and does not offer. Only its source tells these apart."""
    file = getattr(module, "__file__", None) or ""
    tree = ast.parse(Path(file).read_bytes() if file.endswith(".py") else "")
    nodes = list(module_level(tree))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)}
    defined |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    names = set()
    for name, source in imported_names(module, nodes):
        if name in defined and getattr(attribute(module, name), "__module__", None) != source:
            continue
        is_own = source.partition(".")[0] == module.__name__.partition(".")[0]
        is_borrowed = "." in module.__name__ and name in used and not f"{source}.".startswith(f"{module.__name__}.")
        if not (hasattr(module, "__path__") and is_own and not is_borrowed):
            names.add(name)
    return names


def imported_names(module: ModuleType, nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, except by `y as y`, with the module that it is from."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.asname or alias.name.partition(".")[0], alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = importlib.util.resolve_name("." * node.level + (node.module or ""), module.__package__)
            for alias in node.names:
                if alias.name == "*" and source in sys.modules:
                    starred = getattr(sys.modules[source], "__all__", dir(sys.modules[source]))
                    yield from ((name, source) for name in starred)
                elif alias.asname != alias.name:
                    yield alias.asname or alias.name, source


def standing_in(owner: Any, name: str) -> str:
    """Whether a name that exists is public, by the table "What is public" of the manual."""
    if is_a(owner, type):
        return "public" if not name.startswith("_") or name in OPERATORS else "reachable"
    if not is_a(owner, ModuleType):
        return "reachable"
    if f"{owner.__name__}.{name}" in sys.modules and may_import(name):
        return "public"
    if "__all__" in vars(owner):
        is_from_getattr = name not in vars(owner) and not name.startswith("_")
        return "public" if name in owner.__all__ or is_from_getattr else "unlisted"
    return "reachable" if name.startswith("_") or name in unoffered_imports(owner) else "public"


class Probe:
    def __init__(self, folder: Path, package: str) -> None:
        self.folder, self.package = folder, package

    def walk(self, path: str, owner: Any) -> Iterator[str]:
        """The public paths in a module or a class."""
        for name in sorted({*dir(owner), *vars(owner).get("__all__", ())}):
            value = attribute(owner, name)
            if name.isidentifier() and standing_in(owner, name) == "public":
                yield f"{path}.{name}"
                if self.is_own_class(value, owner):
                    yield from self.walk(f"{path}.{name}", value)

    def look_up(self, path: str) -> Record:
        here, *names = path.split(".")
        owner, value, standing = None, load(here), "public"
        for name in names:
            owner, here = value, f"{here}.{name}"
            value = attribute(owner, name)
            if value is ABSENT and is_a(owner, ModuleType) and hasattr(owner, "__path__") and may_import(name):
                value = load(here)
            # What lies behind a property or an instance may only be there once the library is in use.
            if value is UNKNOWN or (value is ABSENT and not is_a(owner, type, ModuleType)):
                return {"standing": "unknown"}
            if value is ABSENT:
                return {"standing": "absent"}
            if standing == "public":
                standing = standing_in(owner, name)
        return {"standing": standing, **self.describe(value, owner, path)}

    def describe(self, value: Any, owner: Any, path: str) -> Record:
        if is_a(value, ModuleType) and value is sys.modules.get(path):
            return {"kind": "module", "identity": id(value)}
        if self.is_own_class(value, owner):
            return {"kind": "class", "identity": id(value), **self.constructor(value)}
        if (function := underlying(value)) and self.file_of(function):
            return {"kind": "function", "identity": id(function), **self.signature(value, function)}
        return {}

    def constructor(self, cls: type) -> Record:
        """The nearest `__new__` or `__init__` that names its parameters, if it is the library's."""
        owners = {name: next(base for base in cls.__mro__ if name in vars(base)) for name in ("__new__", "__init__")}
        if set(owners.values()) == {object}:
            return {"parameters": [], "signature_identity": id(cls)}
        for name in sorted(owners, key=lambda name: cls.__mro__.index(owners[name])):
            function = underlying(method := getattr(cls, name))
            if function and self.is_own_class(owners[name]) and parameters(MethodType(method, cls)) is not None:
                is_from_fields = function.__code__.co_filename.startswith("<")
                if is_from_fields or self.file_of(function):
                    return self.signature(MethodType(method, cls), function)
        return {}

    def signature(self, value: Any, function: FunctionType) -> Record:
        place = {"file": self.file_of(function), "line": function.__code__.co_firstlineno}
        return {"parameters": parameters(value), "signature_identity": id(function), **place}

    def file_of(self, function: FunctionType) -> str | None:
        file = Path(function.__code__.co_filename)
        is_own = file.is_relative_to(self.folder / self.package) or file == self.folder / f"{self.package}.py"
        return file.relative_to(self.folder).as_posix() if is_own else None

    def is_own_class(self, value: Any, owner: Any = None) -> bool:
        """A class that another class merely holds in an attribute is a value, and does not count."""
        if not is_a(value, type) or str(value.__module__).partition(".")[0] != self.package:
            return False
        outer = value.__qualname__.rpartition(".")[0]
        return not is_a(owner, type) or any(base.__qualname__ == outer for base in owner.__mro__)


def main(folder: str, package: str, asked: str, result: str) -> None:
    warnings.simplefilter("ignore")
    sys.path.insert(0, folder)
    importlib.import_module(package)
    probe = Probe(Path(folder), package)
    # Everything is imported before anything is walked, since one module may add to another.
    modules = list(public_modules(package))
    paths = {*modules, *json.loads(Path(asked).read_text())}
    for path in modules:
        if is_a(load(path), ModuleType) and probe.look_up(path).get("kind") == "module":
            paths.update(probe.walk(path, load(path)))
    Path(result).write_text(json.dumps({path: probe.look_up(path) for path in sorted(paths)}))


if __name__ == "__main__":
    main(*sys.argv[1:])

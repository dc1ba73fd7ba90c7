"""Writes a snapshot's API as code, for a recorded release whose own code is out of reach, as in a shallow clone.

A snapshot has only the public names. So each module and class gets a way of having more, and the diff decides which
names are gone.
"""

from collections import Counter
from collections.abc import Iterator
from textwrap import indent

from msgspec.structs import replace

from signote._internal.api.model import Api
from signote._internal.api.signature import format_signature
from signote._internal.api.symbol import Symbol
from signote._internal.python.parameters import Parameter
from signote._internal.python.paths import leaf
from signote._internal.sources.archive import Archive, ArchiveTree, Member
from signote._internal.sources.tree import Source

_TYPES = "_recorded_types"
_OPEN_CLASS = "def __getattr__(self, name): return unrecorded(name)"


def source_of_snapshot(api: Api, label: str) -> Source:
    classes = [path for path, symbol in api.symbols.items() if symbol.kind == "class"]
    counts = Counter(map(leaf, classes))
    # Annotations name a class without its module, so every module gets them all.
    imports = f"import {', '.join(api.packages)}"
    types = "\n".join([imports, *(f"{leaf(path)} = {path}" for path in classes if counts[leaf(path)] == 1)])
    files = {f"{_TYPES}.py": types}
    for path in (path for path, symbol in api.symbols.items() if symbol.kind == "module"):
        head = f"{imports}\nfrom unrecorded import *\nif TYPE_CHECKING:\n    from {_TYPES} import *"
        files[f"{path.replace('.', '/')}/__init__.py"] = "\n".join([head, *_members(path, api, is_class=False)])
    archive = Archive(label, {file: Member.of(text.encode()) for file, text in files.items()})
    return Source(ArchiveTree(archive), "", api.package, label, str, others=api.others)


def _members(path: str, api: Api, *, is_class: bool) -> Iterator[str]:
    for name, listed in api.own_members(path).items():
        symbol = api.listed(listed)
        if listed != f"{path}.{name}":
            yield f"{name} = {listed}"
        elif symbol.kind != "module":
            yield from ["@deprecated('')"] if symbol.is_deprecated and symbol.kind in ("class", "function") else []
            yield from _definition(listed, symbol, api, is_member=is_class)


def _definition(path: str, symbol: Symbol, api: Api, *, is_member: bool) -> Iterator[str]:
    if symbol.kind == "class":
        yield f"class {leaf(path)}({', '.join(base for base in symbol.bases if api.owns(base))}):"
        constructor = _definition("__init__", Symbol("function", symbol.parameters), api, is_member=True)
        yield indent("\n".join([_OPEN_CLASS, *constructor, *_members(path, api, is_class=True)]), "    ")
    elif symbol.kind == "function" and symbol.parameters is not None:
        this = [Parameter("__self", "positional-only")] if is_member and not symbol.is_static else []
        yield from ["@staticmethod"] if is_member and symbol.is_static else []
        signature = format_signature(path, replace(symbol, parameters=(*this, *symbol.parameters), is_async=False))
        yield f"{'async ' if symbol.is_async else ''}def {signature}: ..."
    else:
        is_typed = symbol.annotation and symbol.kind != "function"
        yield f"{leaf(path)}: {symbol.annotation}" if is_typed else f"{leaf(path)} = unrecorded()"

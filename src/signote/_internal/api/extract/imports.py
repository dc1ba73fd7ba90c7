"""The imports that run when a module is imported, and the submodules that they bind."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from signote._internal.api.symbol import Symbol
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import Import
from signote._internal.python.paths import holders, leaf, parent
from signote._internal.python.program import Module, Program

_LOADERS = ("importlib", "pkgutil")


def imports_of(module: Module) -> Iterator[Import]:
    """Those at its top level that run, or may."""
    body = module.outline.body
    found = (*body.stars, *(one for named in body.bindings.values() for one in named if isinstance(one, Import)))
    own = (one for one in found if module.program.is_own(one.module))
    return (one for one in own if module.scope.fate(one.place) in ("runs", "may run"))


def with_imported(symbols: Mapping[str, Symbol], program: Program, *, is_thorough: bool) -> dict[str, Symbol]:
    """The submodules, each with whether importing its package binds it.

    Unless it `is_thorough`, no further module is read for that, and the answer may be None.
    """
    read = {name for finder in program.finders for name in finder.outlines.modules.values()}
    found, loaded = {}, {}
    for path, symbol in symbols.items():
        is_submodule = symbol.kind == "module" and parent(path) in symbols and path not in program.mounts
        module = program.find(path) if is_submodule else None
        if module is None or module.file != symbol.file or (package := program.find(parent(path))) is None:
            continue
        if package not in loaded:
            loaded[package] = _loaded_with(package, None if is_thorough else read)
        modules, is_whole = loaded[package]
        is_bound = module in modules or leaf(path) in package.served.names or next(package.scope.live(leaf(path)), None)
        may_load = package.is_open or any(_is_loader(named[-1]) for named in package.outline.body.bindings.values())
        found[path] = replace(symbol, is_imported=True if is_bound else False if is_whole and not may_load else None)
    return found


def _is_loader(binding: object) -> bool:
    return isinstance(binding, Import) and (binding.loads or binding.module) in _LOADERS and binding.name != "metadata"


def _loaded_with(package: Module, read: set[str] | None) -> tuple[set[Module], bool]:
    """The modules that importing it imports, and whether those are all."""
    pending = list(filter(None, map(package.program.find, (package.name, *holders(package.name)))))
    found, is_whole = set(pending), True
    while pending:
        module = pending.pop()
        if read is None or module.name in read or not module.file:
            more = imported_by(module) - found
            found |= more
            pending += more
        else:
            is_whole = False
    return found, is_whole


@remembered(in_a_cycle=set())
def imported_by(module: Module) -> set[Module]:
    program, paths = module.program, set()
    for one in imports_of(module):
        paths |= {one.loads or one.module, *([f"{one.module}.{one.name}"] if one.name else ())}
        if one in module.outline.body.stars and (source := program.find(one.module)) and source.location.folder:
            paths |= {f"{one.module}.{name}" for name in program.evaluator.star_names(source)}
    return set(filter(None, map(program.find, paths.union(*map(holders, paths)))))

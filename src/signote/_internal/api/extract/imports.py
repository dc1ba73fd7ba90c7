"""The imports that run when a module is imported: the submodules that they bind, and those that must fail."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from signote._internal.api.extract.public import is_test_module
from signote._internal.api.extract.traits import is_unbound
from signote._internal.api.model import BrokenImport
from signote._internal.api.symbol import Symbol
from signote._internal.config.layout import STUBS
from signote._internal.python import exports
from signote._internal.python.memory import remembered
from signote._internal.python.outline.edits import import_key
from signote._internal.python.outline.model import Assignment, Deletion, Import
from signote._internal.python.paths import holders, is_excluded, leaf, parent
from signote._internal.python.program import Module, Program, Variable
from signote._internal.python.questions import look_up
from signote._internal.sources.promises import Promises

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
    _record_imports(program, _LOADERS)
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


def _record_imports(program: Program, others: Iterable[str] = ()) -> None:
    """Notes that the answer depends on each import of the program's own code, and of these other modules."""
    tops = (name.removesuffix(STUBS) for finder in program.finders for name in finder.source.list(""))
    program.evaluated.update(map(import_key, (*tops, *others)))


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


def find_broken(root: Module, promises: Iterable[Promises]) -> list[BrokenImport]:
    _record_imports(root.program)
    found = [broken for module in _modules(root) for broken in _in_module(module)]
    return found + [broken for one in promises for broken in _in_commands(one, root.program)]


def _modules(root: Module) -> list[Module]:
    program, own = root.program, []
    tops = list(filter(None, map(program.find, root.finder.source.packages)))
    pending = list(tops)
    while pending:
        own.append(module := pending.pop())
        # A folder without `__init__.py` may as well hold data or templates.
        is_package = module.location.folder and (module.file or module in tops)
        names = module.finder.submodules(module.location.folder or "") if is_package else ()
        paths = (f"{module.name}.{name}" for name in names if not (name.startswith("test_") or is_test_module(name)))
        pending += filter(
            None, (program.find(path) for path in paths if not is_excluded(path, program.reading.exclude))
        )
    for module in own:
        if module.file:
            module.finder.outlines.expect(module.name, module.finder.in_tree(module.file), is_certain=True)
    found = set(own)
    while own:
        own += (more := imported_by(own.pop()) - found)
        found |= more
    return sorted((one for one in found if one.location.code and one.finder is root.finder), key=lambda one: one.name)


def _in_module(module: Module) -> Iterator[BrokenImport]:
    program, scope, file = module.program, module.scope, module.finder.in_tree(module.file or "")
    for one in imports_of(module):
        is_sure = not one.is_tried and scope.fate(one.place) == "runs"
        if is_sure and (lack := _lacking(program, one.loads or one.module, one.name, module)):
            yield BrokenImport("import", module.name, *lack, file, one.place.line)
    declared = exports.declared(module) if "__all__" in module.outline.body.bindings else None
    for name in sorted(declared.names) if declared else ():
        if lack := _lacking(program, module.name, name):
            yield BrokenImport("__all__", module.name, *lack, file, scope.bindings["__all__"][0].place.line)


def _in_commands(promises: Promises, program: Program) -> Iterator[BrokenImport]:
    for command, target in (promises.commands or {}).items():
        module, _, name = target.partition("[")[0].replace(" ", "").partition(":")
        if module and program.is_own(module) and (lack := _lacking(program, module, name.partition(".")[0] or None)):
            yield BrokenImport("command", command, *lack, promises.file or "", 1)


def _lacking(program: Program, path: str, name: str | None, importer: Module | None = None) -> tuple[str, bool] | None:
    """What `from path import name` does not find, and whether a build could still supply it."""
    if (module := program.module(path)) is None:
        return (path, True) if program.is_missing(path) and not _is_ignored(path, program) else None
    if name is None or not _lacks(module, name, is_own_import=module is importer):
        return None
    path = f"{path}.{name}"
    if module.location.folder and (not program.is_missing(path) or _is_ignored(path, program)):
        return None
    return path, module.location.folder is not None


def _lacks(module: Module, name: str, *, is_own_import: bool) -> bool:
    """Whether it has no such name on any target. One that it imports in vain is reported there, and only there."""
    module.scope.record(name)
    bindings = module.outline.body.bindings.get(name, [])
    if is_own_import:  # `from . import name` in an `__init__`
        return len(bindings) == 1 and not (module.serves or module.scope.body.stars or module.makes_names)
    last = bindings[-1] if bindings else None
    is_bare = isinstance(last, Assignment) and last.value is None
    if last and not (is_bare or isinstance(last, Deletion) or module.scope.fate(last.place) == "typing only"):
        return False
    file = module.finder.in_tree(module.file or "")
    if any(file in (problem.file or "") for problem in module.program.problems):
        return False
    if (
        any(star.place.guards for star in module.outline.body.stars)
        or module.location.stub
        or next(module.scope.live(name), None) not in (None, last)
    ):
        return False
    answer = look_up(module.program, module, name)
    return answer.outcome in ("absent", "refused") or (
        isinstance(answer.declaration, Variable) and is_unbound(answer.declaration)
    )


def _is_ignored(path: str, program: Program) -> bool:
    """Whether git ignores a file or a folder that could be the module, or a package around it."""
    stems = {one.replace(".", "/") for one in (path, *holders(path))}
    return any(file.rstrip("/").partition(".")[0] in stems for file in program.finders[0].source.ignored())

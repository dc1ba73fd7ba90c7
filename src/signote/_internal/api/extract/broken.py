"""Finds what must fail when the package is imported, or when one of its commands is run."""

from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Literal

import msgspec
from msgspec import Struct

from signote._internal.api.extract.imports import imported_by, imports_of
from signote._internal.api.extract.public import is_test_module
from signote._internal.api.extract.read import open_package, room_to_work
from signote._internal.api.extract.traits import is_unbound
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError
from signote._internal.python import exports
from signote._internal.python.outline.edits import find_edit
from signote._internal.python.outline.model import Assignment, Deletion
from signote._internal.python.outline.store import OutlineStore
from signote._internal.python.paths import holders, is_excluded
from signote._internal.python.program import Module, Program, Variable
from signote._internal.python.questions import look_up
from signote._internal.python.toolchain import toolchain
from signote._internal.sources.cache import Cache
from signote._internal.sources.promises import Promises, promises_by_package
from signote._internal.sources.tree import Source
from signote._internal.sources.watched import Seen, watch


class BrokenImport(Struct, frozen=True):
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


class _Search(Struct):
    """One that was made in full, with all that it looked at."""

    found: list[BrokenImport]
    seen: Seen
    modules: dict[str, str]
    evaluated: set[str]


def broken_imports(source: Source, reading: Reading) -> list[BrokenImport]:
    """In the modules that are neither tests nor excluded, and in all that those import."""
    described = promises_by_package(source).values()
    layout = f"{source.packages} {source.root} {source.elsewhere}"
    cache, key = Cache("imports"), f"{toolchain()} {layout} {source.identity} {reading} {list(described)}"
    if data := cache.get(key):
        search = msgspec.msgpack.decode(data, type=_Search)
        if source.identity or _still_holds(search, source):
            return search.found
    watched, seen = watch(source)
    with room_to_work(), open_package(watched, reading) as root:
        program = root.program
        found = [broken for module in _modules(root) for broken in _in_module(module)]
        found += [broken for promises in described for broken in _in_commands(promises, program)]
    with suppress(UnicodeEncodeError):  # A file's name need not be text.
        search = _Search(found, seen, root.finder.outlines.modules, program.evaluated)
        cache.put(key, msgspec.msgpack.encode(search))
    return found


def _still_holds(search: _Search, source: Source) -> bool:
    """Whether the edits since have changed only functions that it did not follow, in files without a finding."""
    with suppress(SignoteError):
        if (files := search.seen.edited(source)) is None or any(one.file in files for one in search.found):
            return False
        with closing(OutlineStore(search.seen.recalled(source))) as old, closing(OutlineStore(source)) as new:
            edits = (find_edit(old.get(search.modules[f], f), new.get(search.modules[f], f)) for f in files)
            return all(edit and search.evaluated.isdisjoint(edit.functions) for edit in edits)
    return False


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

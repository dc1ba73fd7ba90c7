"""Judges the importing of a library's module, and the reading or the setting of one of its names."""

from dataclasses import replace
from typing import NamedTuple

from signote._internal.callers.facts import is_about_version
from signote._internal.callers.findings import AffectedUse, Level
from signote._internal.callers.releases import Library, Lookup, Releases, deprecation_of, starred_names
from signote._internal.callers.values import Fact, Gone, Paired, Untyped, Value
from signote._internal.python.paths import holders, is_within, leaf, parent
from signote._internal.python.program import Class, Function, Module, Property, Variable
from signote._internal.python.values import UNKNOWN, Foreign, Instance, is_constant

_THERE = ("found", "warns")


class Reached(NamedTuple):
    value: Value
    finding: AffectedUse | None = None
    member: Paired | None = None
    """The library's name that was asked for."""


def import_module(path: str, library: Library, releases: Releases) -> Reached:
    """What `import path` gives. Each package on the way is imported first."""
    reached = Reached(None)
    for step in reversed([path, *(above for above in holders(path) if is_within(above, library.package))]):
        member = releases.imported(step)
        # No new distribution has the package, though several may share a folder of that name.
        is_lost = library.is_locked and library.versions[1] is None and member.new.outcome != "found"
        if is_lost and not library.is_dropped:
            return _lost(
                AffectedUse("breaks", "removed", step, f"{step} was removed", raises="ModuleNotFoundError"), member
            )
        if is_lost:
            message = f"{library.name} is no longer in the lock file"
            fix = f"add {library.name} to your dependencies"
            return _lost(
                AffectedUse("may-break", "removed", step, message, None, fix, raises="ModuleNotFoundError"), member
            )
        if level := _loss(member, releases):
            return _lost(_removal(member, level, releases, "ModuleNotFoundError"), member)
        if member.new.outcome == "absent":
            return Reached(Gone(), None, member.pair)
        value = member.pair if isinstance(member.pair.new, Module) else None
        reached = Reached(value, _deprecation(member, releases) or reached.finding, member.pair)
    return reached


def read(owner: Paired, name: str, purpose: str, releases: Releases) -> Reached:
    """What `owner.name` gives."""
    if name == "__init__" and owner.is_instance:
        return Reached(replace(owner.cls, is_exact=True), None, owner.cls)
    member = releases.member(owner, name)
    pair, old, new = member
    if level := _loss(member, releases):
        return _lost(_lost_member(owner, member, level, releases), member)
    if new.outcome in ("absent", "refused"):
        if isinstance(owner.either, Module):
            return Reached(Gone(), None, pair)
        return Reached(Untyped(name) if owner.is_instance and not owner.is_exact else None)  # It may be a subclass's.
    if (
        isinstance(owner.new, Module)
        and is_about_version(name)
        and not isinstance(new.value, Module | Class | Function)
    ):
        library = releases.library_at(owner.new.name)
        stated = library.versions[1] if library and name == "__version__" else None
        return Reached(Fact(stated or (new.value if is_constant(new.value) else UNKNOWN)), None, pair)
    if finding := _other_kind(member, purpose, releases) or _unbound(member, releases):
        return _lost(finding, member)
    value = releases.paired(old.value, new.value, owner, name)
    return Reached(value, _deprecation(member, releases), pair if new.outcome in _THERE else None)


def read_starred(module: Paired, name: str, is_bound_otherwise: bool, releases: Releases) -> Reached | None:
    """None if `from module import *` does not bring the name. One that it no longer brings uncovers what was there."""
    if name in starred_names(module.new):
        return read(module, name, "import", releases)
    if is_bound_otherwise or name not in starred_names(module.old):
        return None
    member = releases.member(module, name)
    _, path = releases.blame(module)
    message = f"`from {path} import *` no longer brings `{name}`"
    fix = f"import it by name: `from {path} import {name}`" if member.new.outcome in _THERE else None
    symbol = releases.blame(member.pair, is_name=True)[1]
    return _lost(AffectedUse("breaks", "removed", symbol, message, fix=fix, raises="NameError"), member)


def assignment(owner: Paired, name: str, releases: Releases) -> AffectedUse | None:
    """What becomes of `owner.name = …`."""
    member = releases.member(owner, name)
    was, now = member.old.declaration, member.new.declaration
    if member.old.outcome not in _THERE or isinstance(was, Module | Class | Function | Foreign):
        return None
    if _loss(member, releases):
        path = releases.blame(member.pair, is_name=True)[1]
        return AffectedUse("may-break", "removed", path, f"{path} was removed, so setting it may have no effect")
    if owner.is_instance and isinstance(now, Property | Variable) and releases.library_of(member.pair):
        library, path = releases.blame(member.pair, is_name=True)
        before, after = library.old.get(path), library.new.get(path)
        if before and after and after.is_read_only and not before.is_read_only:
            return AffectedUse("breaks", "kind-changed", path, f"{path} can no longer be set", raises="AttributeError")
    return None


def unimported(module: Paired, releases: Releases) -> AffectedUse | None:
    """For a submodule that the code reads from its package, and never imports."""
    if module.owner is None or (library := releases.library_of(module)) is None:
        return None
    before, after = (api.get(module.new.name) for api in (library.old, library.new))
    if not (before and after and before.is_imported and after.is_imported is False):
        return None
    path = module.new.name
    message, fix = f"importing {parent(path)} no longer imports {path}", f"add `import {path}`"
    return AffectedUse("may-break", "kind-changed", path, message, fix=fix, raises="AttributeError")


def inheritance(base: Paired, releases: Releases) -> AffectedUse | None:
    """What becomes of `class Own(base)`."""
    old, new = releases.symbol(base.old, is_old=True), releases.symbol(base.new, is_old=False)
    if old and new and new.is_final and old.is_final is False:
        path = releases.blame(base)[1]
        return AffectedUse("may-break", "kind-changed", path, f"{path} is now final", fix="hold an instance instead")
    return deprecation(base, releases)


def deprecation(pair: Paired, releases: Releases) -> AffectedUse | None:
    """If calling it, or inheriting from it, warns with the new release alone."""
    is_in_both = isinstance(pair.old, Class | Function) and isinstance(pair.new, Class | Function)
    notice = deprecation_of(pair.new) if is_in_both and deprecation_of(pair.old) is None else None
    return None if notice is None else _deprecated(releases.blame(pair)[1], notice)


def _deprecation(member: Lookup, releases: Releases) -> AffectedUse | None:
    """If merely reading it warns with the new release alone."""
    old, new = (
        (answer.message or "")
        if answer.outcome == "warns"
        else deprecation_of(answer.declaration)
        if isinstance(answer.declaration, Property | Module)
        else None
        for answer in (member.old, member.new)
    )
    if new is None or old is not None or member.old.outcome != "found" or deprecation_of(member.old.value) is not None:
        return None
    return _deprecated(releases.blame(member.pair, is_name=True)[1], new)


def _deprecated(path: str, notice: str) -> AffectedUse:
    return AffectedUse("deprecated", "deprecated", path, f"{path} is deprecated", notice=notice)


def _lost(finding: AffectedUse, member: Lookup) -> Reached:
    return Reached(Gone(finding, member.pair), finding, member.pair)


def _loss(member: Lookup, releases: Releases) -> Level | None:
    """How sure it is that a name which was there is not any more."""
    pair, old, new = member
    if old.outcome in ("absent", "refused") or new.outcome in _THERE or old.outcome == new.outcome:
        return None
    if pair.owner and not isinstance(pair.owner.cls.new, Module | Class):
        return None
    if old.outcome == "unknown" and pair.owner and not isinstance(pair.owner.old, Module):
        return None  # Only for a module does the callers' code show that it had the name.
    library, path = releases.blame(pair, is_name=True)
    if library.new.reading.export_decorators and library.new.resolve(path):
        return None  # A build makes the path.
    # The diff knows which blind spots are new. One that the old release had too does not explain a loss.
    is_removed = any(change.kind.takes_path_away for change in library.changes_at(path))
    return "breaks" if new.outcome != "unknown" or is_removed else "may-break"


def _removal(member: Lookup, level: Level, releases: Releases, error: str = "AttributeError") -> AffectedUse:
    path = releases.blame(member.pair, is_name=True)[1]
    message = f"{path} {'was removed' if level == 'breaks' else 'may have been removed'}"
    return AffectedUse(level, "removed", path, message, raises=error, notice=member.new.message or member.old.message)


def _lost_member(owner: Paired, member: Lookup, level: Level, releases: Releases) -> AffectedUse:
    finding, cls = _removal(member, level, releases), owner.cls.new
    if member.new.outcome == "refused" or not isinstance(cls, Class):
        return finding
    library, now = releases.blame(Paired(UNKNOWN, cls))
    if owner.is_instance and not (owner.is_exact and not cls.member("__new__")):
        heirs = (path for path, symbol in library.new.symbols.items() if now in symbol.bases)
        if any(member.pair.name in library.new.members(heir) for heir in heirs):
            finding = _removal(member, "may-break", releases)  # The object may be of that subclass.
    if library.new.resolve(finding.symbol) and (was := releases.blame(owner)[1]) != now:
        message = f"this was a {was} and is now a {now}, which has no `{member.pair.name}`"
        return replace(finding, change="type-changed", message=message)
    return finding


def _other_kind(member: Lookup, purpose: str, releases: Releases) -> AffectedUse | None:
    """A method that became a property, or the reverse."""
    old, new = member.old.declaration, member.new.declaration
    if purpose == "call" and isinstance(old, Function) and _is_data(new, member.new.value):
        message, fix = "is no longer a function", "leave out the brackets"
    elif purpose == "read" and _is_data(old, member.old.value) and isinstance(new, Function):
        message, fix = "is now a function", f"call it: `{leaf(member.pair.name)}()`"
    else:
        return None
    library, path = releases.blame(member.pair, is_name=True)
    if not any(change.change == "kind-changed" for change in library.changes_at(path)):
        return None
    error = "TypeError" if purpose == "call" else None
    return AffectedUse("breaks", "kind-changed", path, f"{path} {message}", fix=fix, raises=error)


def _unbound(member: Lookup, releases: Releases) -> AffectedUse | None:
    """An attribute of which only the annotation is left."""
    old, new = (isinstance(d := one.declaration, Variable) and d.outline.value is None for one in member[1:])
    if old or not new or not releases.library_of(member.pair):
        return None
    library, path = releases.blame(member.pair, is_name=True)
    is_removed = any(change.change == "removed" for change in library.changes_at(path))
    return _removal(member, "breaks", releases) if is_removed else None


def _is_data(declaration: object, value: object) -> bool:
    cls = value.cls if isinstance(value, Instance) else None
    is_callable = cls.member("__call__") if isinstance(cls, Class) else cls == Foreign("collections.abc.Callable")
    return isinstance(declaration, Property | Variable) and not is_callable and not isinstance(value, Function | Class)

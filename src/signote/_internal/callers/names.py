"""Judges the importing of a library's module, and the reading or the setting of one of its names."""

import builtins
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from msgspec import structs

from signote._internal.api.extract import behaviour, traits
from signote._internal.api.extract.imports import with_imported
from signote._internal.api.extract.symbols import messages_of
from signote._internal.api.kinds import KindName
from signote._internal.api.symbol import Symbol
from signote._internal.callers.facts import is_about_version
from signote._internal.callers.releases import Library, Lookup, Releases
from signote._internal.callers.values import IT, CallArguments, Fact, Fault, Gone, Later, Paired, Reached, Spoiled
from signote._internal.python import fields
from signote._internal.python.calls import constructors
from signote._internal.python.deprecations import announced
from signote._internal.python.exports import star_names
from signote._internal.python.expressions import is_named
from signote._internal.python.paths import holders, is_within, parent
from signote._internal.python.program import Class, Function, Module, Property, Variable
from signote._internal.python.values import COLLECTIONS, SCALARS, UNKNOWN, UNSEEN, Foreign, Instance, Value, is_constant

THERE = ("found", "warns")
_ERRORS = {"module": "ModuleNotFoundError", "import": "ImportError", "syntax": "TypeError"}
"""What a missing name raises, by what it is read for, if that is no `AttributeError`."""


def import_module(path: str, library: Library, releases: Releases) -> Reached:
    """What `import path` gives. Each package on the way is imported first."""
    reached = Reached(UNKNOWN)
    for step in reversed([path, *(above for above in holders(path) if is_within(above, library.package))]):
        member = releases.imported(step)
        # No new distribution has the package, though several may share a folder of that name.
        if library.is_locked and library.versions[1] is None and member.new.outcome != "found":
            fault = structs.replace(_removal(member, "module"), is_unseen=False)
            message, fix = f"{library.name} is no longer in the lock file", f"add {library.name} to your dependencies"
            return _lost(structs.replace(fault.doubted(), message=message, fix=fix) if library.is_dropped else fault)
        if _is_lost(member):
            return _lost(_removal(member, "module"))
        if member.new.outcome == "absent":
            return Reached(Gone(raises=_ERRORS["module"]), None, member.pair)
        value = member.pair if isinstance(member.pair.new, Module) else UNKNOWN
        reached = Reached(value, _warning(member) or reached.fault, member.pair)
    return reached


def read(owner: Paired, name: str, purpose: str, releases: Releases) -> Reached:
    """What `owner.name` gives."""
    if name == "__init__" and owner.is_instance:
        return Reached(replace(owner.cls, is_exact=True), None, owner.cls)
    pair, old, new = member = releases.member(owner, name)
    if _is_lost(member):
        return _lost(_in_its_class(_removal(member, purpose), owner, member, releases))
    if new.outcome in ("absent", "refused"):
        if isinstance(owner.either, Module):
            return Reached(Gone(raises=_ERRORS.get(purpose, "AttributeError")), None, pair)
        return Reached(UNSEEN if owner.is_instance and not owner.is_exact else UNKNOWN)  # It may be a subclass's.
    if owner.is_instance and _is_only_a_base(pair):
        return Reached(UNKNOWN, _warning(member), pair)
    is_data = not isinstance(new.value, Module | Class | Function)
    if is_data and isinstance(owner.new, Module) and is_about_version(name):
        library = releases.library_at(owner.new.name)
        stated = library.versions[1] if library and name == "__version__" else None
        return Reached(Fact(stated or (new.value if is_constant(new.value) else UNKNOWN)), None, pair)
    if fault := _other_kind(member, purpose, releases):
        return _lost(fault)
    value = releases.paired(old.value, new.value, owner, name)
    return Reached(value, _warning(member), pair if new.outcome in THERE else None)


def starred(module: Paired, bound: Collection[str], releases: Releases) -> dict[str, Later]:
    """What `from module import *` binds. A name that it no longer brings uncovers what was there."""

    def lost(name: str) -> Reached:
        member, path = releases.member(module, name), module.either.name
        message = f"`from {path} import *` no longer brings `{name}`"
        fix = f"import it by name: `from {path} import {name}`" if member.new.outcome in THERE else None
        return _lost(Fault("breaks", "removed", member.pair, message, fix=fix, raises="NameError", is_name=True))

    old, new = (star_names(side) if isinstance(side, Module) else set() for side in (module.old, module.new))
    gone = {name: Later(partial(lost, name)) for name in old - new if name not in bound and not hasattr(builtins, name)}
    return gone | {name: Later(partial(read, module, name, "import", releases)) for name in new}


def result(callee: Paired, arguments: CallArguments, releases: Releases) -> Value:
    if callee.is_class:
        return releases.instance(callee, is_exact=True)
    if is_about_version(callee.name) and not (arguments.positional or arguments.keywords):
        return Fact() if callee.owner and isinstance(callee.owner.either, Module) else UNKNOWN
    lacks: tuple[str, ...]
    match [behaviour.gives(side) if isinstance(side, Function) else None for side in (callee.old, callee.new)]:
        case "collection", "generator":
            what, fix, lacks = "is now a generator", "put the call in `list(…)`", ("__len__", "__getitem__")
        case "manager", "collection" | "generator":
            what, fix, lacks = "is no longer a context manager", "leave out `with`", ("__enter__",)
        case _:
            return releases.result(callee, arguments)
    return Spoiled(Fault("breaks", "kind-changed", callee, f"{IT} {what}", fix=fix, raises="TypeError"), lacks)


def assignment(owner: Paired, name: str, releases: Releases) -> Fault | None:
    """What becomes of `owner.name = …`."""
    pair, old, new = member = releases.member(owner, name)
    if old.outcome not in THERE or isinstance(old.declaration, Module | Class | Function | Foreign):
        return None
    if _is_lost(member):
        return Fault("may-break", "removed", pair, f"{IT} was removed, so setting it may have no effect", is_name=True)
    is_data = owner.is_instance and isinstance(new.declaration, Property | Variable)
    if is_data and _has(member, "kind-changed", releases):
        message = f"{IT} can no longer be set"
        return Fault("breaks", "kind-changed", pair, message, raises="AttributeError", is_name=True)
    return None


def unpacking(row: Paired, count: int) -> Fault | None:
    """For a named tuple."""
    sides = row.cls.old, row.cls.new
    was, now = (len(fields.fields(s)) if isinstance(s, Class) and s.inherits("builtins.tuple") else 0 for s in sides)
    if not (row.is_instance and now and was == count != now):
        return None
    message, fix = f"{IT} has {now} fields now, and this unpacks {count}", "take its fields by name"
    kind: KindName = "parameter-added" if now > count else "parameter-removed"
    return Fault("breaks", kind, row, message, fix=fix, raises="ValueError")


def unimported(module: Paired) -> Fault | None:
    """For a submodule that the code reads from its package, and never imports."""
    path = module.new.name

    def is_imported(side: Value) -> bool | None:
        if not isinstance(side, Module) or side.name != path:
            return None
        symbols = {parent(path): Symbol("module"), path: Symbol("module", file=side.file)}
        return with_imported(symbols, side.program, is_thorough=True).get(path, symbols[path]).is_imported

    if module.owner is None or is_imported(module.new) is not False or not is_imported(module.old):
        return None
    message, fix = f"importing {parent(path)} no longer imports {path}", f"add `import {path}`"
    return Fault("may-break", "kind-changed", module, message, fix=fix, raises="AttributeError", is_name=True)


def inheritance(base: Paired) -> Fault | None:
    """What becomes of `class Own(base)`."""
    is_in_both = isinstance(base.old, Class) and isinstance(base.new, Class)
    if is_in_both and traits.is_final(base.new) and traits.is_final(base.old) is False:
        return Fault("may-break", "kind-changed", base, f"{IT} is now final", fix="hold an instance instead")
    return deprecation(base)


def deprecation(pair: Paired) -> Fault | None:
    """If calling it, or inheriting from it, warns with the new release alone."""
    is_in_both = isinstance(pair.old, Class | Function) and isinstance(pair.new, Class | Function)
    notice = _notice(pair.new) if is_in_both and _notice(pair.old) is None else None
    return None if notice is None else Fault("deprecated", "deprecated", pair, f"{IT} is deprecated", notice=notice)


def _warning(member: Lookup) -> Fault | None:
    """If merely reading it warns with the new release alone."""
    old, new = (
        (answer.message or "")
        if answer.outcome == "warns"
        else _notice(answer.declaration if isinstance(answer.declaration, Property | Module) else None)
        for answer in (member.old, member.new)
    )
    if new is None or old is not None or member.old.outcome != "found" or _notice(member.old.value) is not None:
        return None
    return Fault("deprecated", "deprecated", member.pair, f"{IT} is deprecated", notice=new, is_name=True)


def _notice(entity: Value) -> str | None:
    """The message, if using it warns. A note in a docstring does not."""
    if not isinstance(entity, Module | Class | Function | Property):
        return None
    function = entity.getter if isinstance(entity, Property) else entity
    noted = None
    if isinstance(function, Function) and not any(is_named(one, "deprecated") for one in function.outline.decorators):
        noted = announced(function.scope, function.outline.documented)
    return None if (message := messages_of(entity).get(None)) == noted else message


def _is_only_a_base(held: Paired) -> bool:
    """Whether a class that an object holds is now known by no more than a base, which has no constructor."""
    old, new = held.old, held.new
    is_other = isinstance(old, Class) and isinstance(new, Class) and old.outline.name != new.outline.name
    return is_other and isinstance(new, Class) and not constructors(new)


def _lost(fault: Fault) -> Reached:
    return Reached(Gone(fault), fault, fault.about)


def _is_lost(member: Lookup) -> bool:
    """Whether a name that was there is not any more, or is out of sight."""
    pair, old, new = member
    if old.outcome in ("absent", "refused") or new.outcome in THERE or old.outcome == new.outcome:
        return False
    if pair.owner and not isinstance(pair.owner.cls.new, Module | Class):
        return False
    # Only for a module does the callers' code show that it had the name.
    return old.outcome != "unknown" or pair.owner is None or isinstance(pair.owner.old, Module)


def _removal(member: Lookup, purpose: str) -> Fault:
    pair, old, new = member
    notice = new.message or old.message or (messages_of(old.declaration).get(None) if old.declaration else None)
    fault = Fault("breaks", "removed", pair, f"{IT} was removed", notice=notice, is_name=True)
    fault = structs.replace(fault, raises=_ERRORS.get(purpose, "AttributeError"), is_unseen=new.outcome == "unknown")
    was_made = isinstance(old.declaration, Variable) and old.declaration.given is not None
    if fault.is_unseen and was_made:  # The code that made it may still do so.
        return structs.replace(fault.doubted(), message=f"{IT} may have been removed")
    return fault


def _in_its_class(fault: Fault, owner: Paired, member: Lookup, releases: Releases) -> Fault:
    """The object may be of a subclass that still has the member, or its own class may be another one now."""
    name, was, cls = member.pair.name, owner.cls.old, owner.cls.new
    if member.new.outcome == "refused" or not isinstance(cls, Class):
        return fault
    library = releases.library_at(cls.scope.module.name)
    may_be_heir = owner.is_instance and not (owner.is_exact and not cls.member("__new__"))
    if library and may_be_heir and any(cls in heir.mro for heir in releases.members(library).in_new(name)):
        fault = fault.doubted("unless this object is of a subclass that has it")
    if isinstance(was, Class) and (twin := releases.twin(was, is_old=False)) and twin is not cls and twin.member(name):
        message = f"this was a `{was.outline.name}` and is now a `{cls.outline.name}`, which has no `{name}`"
        return structs.replace(fault, change="type-changed", message=message, is_unseen=False)
    return fault


def _other_kind(member: Lookup, purpose: str, releases: Releases) -> Fault | None:
    """A method that became a property or the reverse, and an attribute of which only the annotation is left."""
    pair, old, new = member.pair, member.old.declaration, member.new.declaration
    if isinstance(new, Variable) and new.outline.value is None and traits.is_unbound(new):
        return _removal(member, purpose) if _has(member, "removed", releases) else None
    if purpose == "call" and isinstance(old, Function) and _is_data(new, member.new.value):
        message, fix, error = "is no longer a function", "leave out the brackets", "TypeError"
    elif purpose == "read" and _is_data(old, member.old.value) and isinstance(new, Function):
        message, fix, error = "is now a function", f"call it: `{pair.name}()`", None
    else:
        return None
    fault = Fault("breaks", "kind-changed", pair, f"{IT} {message}", fix=fix, raises=error, is_name=True)
    return fault if _has(member, "kind-changed", releases) else None


def _has(member: Lookup, kind: str, releases: Releases) -> bool:
    return any(change.change == kind for change in releases.changes(member))


def _is_data(declaration: object, value: Value) -> bool:
    """A variable whose value is not known may well hold a function."""
    cls = getattr(value, "cls", None)
    is_callable = cls.member("__call__") if isinstance(cls, Class) else cls == Foreign("collections.abc.Callable")
    is_known = isinstance(value, (Instance, dict, *SCALARS, *COLLECTIONS)) and value is not ...
    may_be_data = is_known if isinstance(declaration, Variable) else isinstance(declaration, Property)
    return may_be_data and not is_callable and not isinstance(value, Function | Class)

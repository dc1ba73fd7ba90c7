"""Judges the reading of one name from the library, and the setting of one."""

from dataclasses import replace
from typing import NamedTuple

from signote._internal.api.extract.symbols import messages_of
from signote._internal.callers.facts import is_about_version
from signote._internal.callers.judging.releases import Releases
from signote._internal.callers.judging.results import content_of
from signote._internal.callers.library.definitions import definition_of, has_warning
from signote._internal.callers.library.names import UNSEEN, answer_of, find_module
from signote._internal.callers.uses import Level, Use
from signote._internal.callers.values import GONE, Fact, Instance, Offered, Value
from signote._internal.python.deprecations import announced
from signote._internal.python.exports import star_names
from signote._internal.python.paths import leaf
from signote._internal.python.program import Class, Deprecated, Entity, Function, Module, Property, Variable, unwrap
from signote._internal.python.values import Foreign


class Reached(NamedTuple):
    value: Value
    use: Use | None = None


def library_module(path: str, releases: Releases) -> Reached:
    """What `import path` gives."""
    module = Offered(find_module(releases.old.root.program, path), find_module(releases.new.root.program, path), path)
    if level := _loss(module, releases):
        return Reached(GONE, _removal(module, level, "ModuleNotFoundError"))
    return Reached(module if module.new else GONE, deprecation(module))


def find_member(owner: Offered, name: str, receiver: Value, releases: Releases) -> Offered:
    old, new = releases.old.attribute(owner.old, name), releases.new.attribute(owner.new, name)
    return Offered(old, new, f"{owner.path}.{name}", receiver)


def library_member(
    owner: Offered, name: str, receiver: Value, releases: Releases, *, is_called: bool | None
) -> Reached:
    """What `owner.name` gives. `receiver` is the instance or the class, if the owner is a class.

    `is_called` is None where the name only has to be there, as for an import.
    """
    if name == "__init__" and isinstance(receiver, Instance):
        return Reached(replace(owner, receiver=receiver))
    member = find_member(owner, name, receiver, releases)
    old, new = unwrap(member.old), unwrap(member.new)
    if level := _loss(member, releases):
        return Reached(GONE, _lost_member(owner, member, level, releases))
    if new is None:
        return Reached(None if receiver else GONE)
    if isinstance(unwrap(owner.new), Module) and is_about_version(name) and isinstance(new, Variable | Foreign):
        return Reached(Fact(releases.new.stated_version(new, name)))
    if use := _other_kind(member, releases, is_called):
        return Reached(GONE, use)
    use = deprecation(member) if isinstance(member.new, Deprecated | Property | Module) else None
    if isinstance(old, Module | Class) and not releases.old.api.resolve(member.path):
        # It is reached through another module's import, and the diff knows it by its own path.
        return Reached(replace(member, path=old.name if isinstance(old, Module) else releases.old.path_of(old)), use)
    if any(isinstance(entity, Module | Class | Function) for entity in (old, new)):
        return Reached(member, use)
    return Reached(content_of(member, releases), use)


def lost_to_star(module: Offered, name: str, releases: Releases) -> Use | None:
    """For a name that `from module import *` brought."""
    if not isinstance(new := unwrap(module.new), Module) or name in star_names(new):
        return None
    message = f"`from {module.path} import *` no longer brings `{name}`"
    fix = f"import it by name: `from {module.path} import {name}`" if releases.new.attribute(new, name) else None
    return Use("breaks", "removed", f"{module.path}.{name}", message, fix=fix, raises="NameError")


def assignment(member: Offered, releases: Releases) -> Use | None:
    """What becomes of `owner.name = …`."""
    if not isinstance(unwrap(member.old), Variable | Property):
        return None
    if _loss(member, releases):
        return Use("may-break", "removed", member.path, f"{member.path} was removed, so setting it may have no effect")
    before, after = (side.api.get(member.path) for side in (releases.old, releases.new))
    if isinstance(member.receiver, Instance) and before and after and after.is_read_only and not before.is_read_only:
        return Use(
            "breaks", "kind-changed", member.path, f"{member.path} can no longer be set", raises="AttributeError"
        )
    return None


def deprecation(named: Offered) -> Use | None:
    """If it warns with the new release alone."""
    if named.old is None or named.new is None or None in messages_of(named.old):
        return None
    if (notice := messages_of(named.new).get(None)) is None or _is_only_documented(named.new, notice):
        return None
    return Use("deprecated", "deprecated", named.path, f"{named.path} is deprecated", notice=notice)


def _is_only_documented(entity: Entity, notice: str) -> bool:
    function = entity.getter if isinstance(entity, Property) else entity
    if not isinstance(function, Function):
        return False
    return announced(function.scope, function.outline.documented) == notice and not has_warning(definition_of(function))


def _loss(named: Offered, releases: Releases) -> Level | None:
    """How sure it is that a name which was there is not any more."""
    if named.old is None or (named.new and named.new is not UNSEEN):
        return None
    if releases.new.api.reading.export_decorators and releases.new.api.resolve(named.path):
        return None  # A build makes the path.
    if named.old is UNSEEN:
        return None if named.new or named.receiver else "breaks"  # The caller's code shows that the module had it.
    # The diff knows which blind spots are new. One that the old release had too does not explain a loss.
    is_removed = any(change.kind.takes_path_away for change in releases.changes_at(named.path))
    return "breaks" if named.new is None or is_removed else "may-break"


def _removal(named: Offered, level: Level, error: str = "AttributeError") -> Use:
    verb = "was removed" if level == "breaks" else "may have been removed"
    return Use(level, "removed", named.path, f"{named.path} {verb}", raises=error)


def _lost_member(owner: Offered, member: Offered, level: Level, releases: Releases) -> Use:
    name, cls = leaf(member.path), unwrap(owner.new)
    if (answer := answer_of(cls, name)) and answer.is_by_name and not answer.is_served:
        return replace(_removal(member, "breaks"), notice=answer.message)
    use = _removal(member, "may-break" if _is_in_subclass(owner, member, releases) else level)
    if isinstance(cls, Class) and releases.new.api.resolve(member.path):
        message = f"this was a {owner.path} and is now a {releases.new.path_of(cls)}, which has no `{name}`"
        return replace(use, change="type-changed", message=message)
    return use


def _is_in_subclass(owner: Offered, member: Offered, releases: Releases) -> bool:
    """Whether the object may be of one of the library's subclasses, and that one has the member."""
    receiver, api, cls = member.receiver, releases.new.api, unwrap(owner.new)
    if not (isinstance(receiver, Instance) and receiver.cls == owner and isinstance(cls, Class)):
        return False
    if receiver.is_exact and not cls.member("__new__"):
        return False
    base = releases.new.path_of(cls)
    heirs = (path for path, symbol in api.symbols.items() if base in symbol.bases)
    return any(leaf(member.path) in api.members(heir) for heir in heirs)


def _other_kind(member: Offered, releases: Releases, is_called: bool | None) -> Use | None:
    """A method that became a property, or the reverse."""
    old, new = unwrap(member.old), unwrap(member.new)
    if is_called and isinstance(old, Function) and _is_data(new):
        message, fix = "is no longer a function", "leave out the brackets"
    elif is_called is False and _is_data(old) and isinstance(new, Function):
        message, fix = "is now a function", f"call it: `{leaf(member.path)}()`"
    else:
        return None
    if not any(change.change == "kind-changed" for change in releases.changes_at(member.path)):
        return None
    error = "TypeError" if is_called else None
    return Use("breaks", "kind-changed", member.path, f"{member.path} {message}", fix=fix, raises=error)


def _is_data(entity: Entity | None) -> bool:
    if isinstance(entity, Property):
        return "Callable" not in ((entity.getter and entity.getter.outline.returns) or "")
    return isinstance(entity, Variable)

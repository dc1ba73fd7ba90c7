"""The public members of classes."""

from collections.abc import Iterator, Mapping

from signote._internal.api import stdlib
from signote._internal.api.binding.interpreter import Class, Entity, Foreign, Function, Module, Variable
from signote._internal.api.binding.memory import remembered
from signote._internal.api.dunders import is_public_member
from signote._internal.api.expressions import last_name, parse_expression
from signote._internal.api.extract.fields import is_bookkeeping, is_ordered
from signote._internal.api.outline.model import Assignment
from signote._internal.api.symbol import ANY_NAME, NO_FILE, SOME_NAMES

_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")


def all_members(cls: Class) -> dict[str, Entity]:
    """In method resolution order, less those of the standard library. An inherited one is its base's very entity."""
    found: dict[str, Entity] = {}
    order = cls.mro
    # `self.name = …` yields to whatever a class declares: it may well be going through a property's setter.
    for base in order:
        if isinstance(base, Class):
            found.update(_assigned_in(base))
    for base in reversed(order):
        if isinstance(base, Class):
            declared = _declared_in(base)
            inherited = {name: found[name] for name in declared.keys() & found if base.only_declares(name)}
            found.update({**declared, **inherited})
        else:
            for name in stdlib.members(base.path).keys() & found.keys():
                del found[name]
    return found


def private_members(cls: Class) -> dict[str, Entity]:
    """Those with an underscore, for `include` to choose from."""
    names = {name for base in cls.mro if isinstance(base, Class) for name in base.outline.body.bindings}
    found = ((name, cls.member(name)) for name in names if name.startswith("_") and name.isidentifier())
    return {name: member for name, member in found if member}


def nested_classes(cls: Class) -> Iterator[tuple[str, Entity]]:
    return ((name, member) for name, member in _declared_in(cls).items() if isinstance(member, Class))


def helper_members(cls: Class) -> dict[str, Entity]:
    """The attributes that are set by a method which the constructor calls."""
    return {
        name: made
        for base in reversed(cls.mro)
        if isinstance(base, Class)
        for name, made in _set_by_helpers(base).items()
    }


def incidental_members(cls: Class) -> set[str]:
    names = {name for base in cls.mro if isinstance(base, Class) for name in base.outline.late_attributes}
    if any(isinstance(base, Foreign) and base.is_missing for c in cls.mro if isinstance(c, Class) for base in c.bases):
        names.add(NO_FILE)
    if getter := cls.member(ANY_NAME) or cls.member("__getattr__"):
        names.add(SOME_NAMES if isinstance(getter, Function) and getter.outline.is_selective else ANY_NAME)
    return names


@remembered()
def _declared_in(cls: Class) -> Mapping[str, Entity]:
    prefix = cls.outline.name + "."
    added = (name.removeprefix(prefix) for name in cls.scope.dotted_names if name.startswith(prefix))
    found = ((name, _declared(cls, name)) for name in (*cls.outline.body.bindings, *added) if is_public_member(name))
    generated = {name: Foreign(f"{cls.body.path}.{name}") for name in _ORDERINGS if is_ordered(cls)}
    return generated | {name: member for name, member in found if member}


@remembered()
def _assigned_in(cls: Class) -> Mapping[str, Entity]:
    scope = cls.body
    slots = scope.constant("__slots__") if "__slots__" in scope.body.bindings else ()
    names = [name for name in slots if is_public_member(str(name))] if isinstance(slots, list | tuple) else []
    attributes = dict.fromkeys(map(str, names), Assignment(cls.outline.place, None)) | cls.outline.attributes
    return {name: Variable(name, made, scope) for name, made in attributes.items()}


@remembered()
def _set_by_helpers(cls: Class) -> Mapping[str, Entity]:
    made = Assignment(cls.outline.place, None)
    return {name: Variable(name, made, cls.body) for name in cls.outline.helper_attributes}


def _declared(cls: Class, name: str) -> Entity | None:
    member, scope = cls.own_member(name), cls.body
    if isinstance(member, Variable):
        is_switched_off = name.startswith("__") and member.outline.value == "None"
        annotation = parse_expression(member.outline.annotation or "None")
        return None if is_switched_off or (annotation and is_bookkeeping(cls, name, last_name(annotation))) else member
    binding = next(scope.live(name), None)
    is_nested = isinstance(member, Class) and member.scope is scope
    if isinstance(binding, Assignment) and isinstance(member, Class | Module | Foreign) and not is_nested:
        # `error_class = ValueError` is a setting, not another path to that class.
        return Variable(name, binding, scope)
    return None if isinstance(member, Module) else member

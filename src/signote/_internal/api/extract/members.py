"""The public members of classes."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace

from signote._internal.api.dunders import is_public_member
from signote._internal.api.symbol import ANY_NAME, NO_FILE, SOME_NAMES
from signote._internal.python import stdlib
from signote._internal.python.attributes import computed_attributes, member_names
from signote._internal.python.expressions import last_name, parse_expression
from signote._internal.python.fields import is_bookkeeping, is_ordered
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import ANY_ATTRIBUTE, CONSTRUCTORS, UNKNOWN_VALUE, Assignment
from signote._internal.python.program import (
    UNKNOWN_BASE,
    Class,
    Deprecated,
    Entity,
    Function,
    Module,
    Property,
    Served,
    Variable,
)
from signote._internal.python.questions import look_up, served
from signote._internal.python.run import Frame
from signote._internal.python.values import Foreign, Instance, Value

_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")
OTHER_NAMES = {"none": set(), "some": {SOME_NAMES}, "any": {ANY_NAME}}
"""What stands among the incidental names for those that a `__getattr__` serves without knowing them."""


def all_members(cls: Class) -> dict[str, Entity]:
    """In method resolution order, less those of the standard library. An inherited one is its base's very entity."""
    order = cls.mro
    found = dict(_served_by(server)) if (server := _server(cls)) else {}
    # `self.name = …` yields to whatever a class declares: it may well be going through a property's setter.
    for base in order:
        if isinstance(base, Class):
            found.update(_methods_from_helpers(base) | _assigned_in(base))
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
    names = {name for base in cls.own_mro for name in base.body.bindings}
    found = ((name, cls.member(name)) for name in names if name.startswith("_") and name.isidentifier())
    return {name: member for name, member in found if member}


def nested_classes(cls: Class) -> Iterator[tuple[str, Entity]]:
    return ((name, member) for name, member in _declared_in(cls).items() if isinstance(member, Class))


def helper_members(cls: Class) -> dict[str, Entity]:
    """The attributes that are set by a method which the constructor calls."""
    return {name: made for base in reversed(cls.own_mro) for name, made in _set_by_helpers(base).items()}


def incidental_members(cls: Class) -> set[str]:
    own = cls.own_mro
    names = {name for base in own for name in _late_attributes(base)}
    if any(isinstance(base, Foreign) and base.is_missing for one in own for base in one.bases):
        names.add(NO_FILE)
    if UNKNOWN_BASE in cls.mro:
        names.add(ANY_NAME)
    for base in own:
        if base.body.has_unseen_names or not set(base.outline.setters.get(ANY_ATTRIBUTE, ())).isdisjoint(CONSTRUCTORS):
            names.add(ANY_NAME)
    return names | OTHER_NAMES[_served(server).others if (server := _server(cls)) else "none"]


def is_open(cls: Class) -> bool:
    """Whether it may have members that source does not show."""
    return cls.has_unseen_base or ((server := _server(cls)) is not None and _served(server).others != "none")


def _late_attributes(cls: Class) -> list[str]:
    names = cls.outline.setters.keys() - cls.outline.attributes.keys()
    return sorted(name for name in names if name.isidentifier() and not name.startswith("_"))


@remembered()
def _declared_in(cls: Class) -> Mapping[str, Entity]:
    found = ((name, _declared(cls, name)) for name in list(cls.body.bindings) if is_public_member(name))
    generated = {name: Foreign(f"{cls.body.path}.{name}") for name in _ORDERINGS if is_ordered(cls)}
    return generated | {name: member for name, member in found if member}


@remembered()
def _assigned_in(cls: Class) -> dict[str, Entity]:
    scope = cls.body
    slots = scope.constant("__slots__") if "__slots__" in scope.bindings else ()
    names = [name for name in slots if is_public_member(str(name))] if isinstance(slots, list | tuple) else []
    attributes = dict.fromkeys(map(str, names), Assignment(cls.outline.place, None)) | cls.outline.attributes
    computed = (name for name in computed_attributes(cls) if name.isidentifier() and not name.startswith("_"))
    attributes |= dict.fromkeys(computed, Assignment(cls.outline.place, UNKNOWN_VALUE))
    return {name: _of_instances(cls, name, made) for name, made in attributes.items()}


@remembered()
def _set_by_helpers(cls: Class) -> Mapping[str, Entity]:
    outline = cls.outline
    helpers = {name for base in cls.own_mro for name in base.outline.helpers}
    names = (name for name in _late_attributes(cls) if not helpers.isdisjoint(outline.setters[name]))
    return {name: Variable(name, Assignment(outline.place, None), cls.body) for name in names}


@remembered()
def _methods_from_helpers(cls: Class) -> dict[str, Entity]:
    """Of what the constructor's helpers set, only a method is API."""
    found = ((name, _method_of_instances(cls, name)) for name in _set_by_helpers(cls) if not cls.member(name))
    return {name: method for name, method in found if method}


def _server(cls: Class) -> Class | None:
    """The class whose `__getattr__` it has. If that is a proxy for anything, its constructor may tell for what."""
    hook = "__getattr__" if cls.member("__getattr__") else "__getattribute__"
    server = next((base for base in cls.own_mro if base.own_member(hook)), None)
    is_proxy = server and _served(server).others == "any" and not _served_by(server)
    maker = next((base for base in cls.own_mro if base.own_member("__init__")), None) if is_proxy else None
    return maker if maker and server in maker.mro else server


@remembered(in_a_cycle=Served())
def _served(cls: Class) -> Served:
    return served(cls.scope.program, Instance(cls))


@remembered()
def _served_by(cls: Class) -> Mapping[str, Entity]:
    names = (name for name in sorted(_served(cls).names.difference(member_names(cls))) if not name.startswith("_"))
    answers = {name: look_up(cls.scope.program, Instance(cls), name) for name in names}
    found: dict[str, Entity] = {}
    for name, answer in answers.items():
        if answer.outcome in ("found", "warns"):
            member = _as_method(cls, answer.value) or Variable(name, Assignment(cls.outline.place, None), cls.body)
            found[name] = Deprecated(member, answer.message or "") if answer.outcome == "warns" else member
    return found


def _of_instances(cls: Class, name: str, made: Assignment) -> Entity:
    """What a constructor sets on `self`."""
    method = _method_of_instances(cls, name) if made.value and not cls.member(name) else None
    return method or Variable(name, made, cls.body)


def _method_of_instances(cls: Class, name: str) -> Function | None:
    return _as_method(cls, look_up(cls.scope.program, Instance(cls), name).value)


def only_call(cls: Class) -> Function | None:
    """The `__call__` of a class that has no other public member, and so makes functions in all but name."""
    call = cls.member("__call__")
    is_alone = call and not cls.has_unseen_base and list(filter(is_public_member, member_names(cls))) == ["__call__"]
    return call if is_alone and isinstance(call, Function) else None


def _may_give_method(getter: Function, cls: Class) -> bool:
    """Whether all that a property does is to return a method of its class, or what may be one of a part's."""
    match parse_expression(getter.outline.returned or ""):
        case ast.Attribute(ast.Name("self"), name):
            return isinstance(cls.member(name), Function)
    return getter.outline.returned is not None or isinstance(getter.scope, Frame)


def _as_method(cls: Class, value: Value) -> Function | None:
    if isinstance(value, Instance) and isinstance(value.cls, Class) and (call := only_call(value.cls)):
        return replace(call.bound(value), receiver="attribute")
    if not isinstance(found := cls.scope.program.evaluator.entity(value), Function):
        return None
    is_method = found.unbound is not None and found.unbound.receiver == "instance" and found.scope.owner is not None
    return found.unbound if is_method else replace(found, receiver="attribute")


def _declared(cls: Class, name: str) -> Entity | None:
    member, scope = cls.own_member(name), cls.body
    if isinstance(member, Variable):
        is_switched_off = name.startswith("__") and member.outline.value == "None"
        annotation = parse_expression(member.outline.annotation or "None")
        if is_switched_off or (annotation and is_bookkeeping(cls, name, last_name(annotation))):
            return None
        maker = None if member.outline.annotation else member.instance_of
        is_replaced = member.outline.value == "None" and getattr(cls.outline.attributes.get(name), "value", None)
        may_be_method = is_replaced or (maker and (maker.member("__get__") or only_call(maker)))
        return (_method_of_instances(cls, name) if may_be_method else None) or member
    if isinstance(member, Property) and member.getter and not member.is_writable:
        return (_method_of_instances(cls, name) if _may_give_method(member.getter, cls) else None) or member
    binding = next(scope.live(name), None)
    is_nested = isinstance(member, Class) and member.scope is scope
    if isinstance(binding, Assignment) and isinstance(member, Class | Module | Foreign) and not is_nested:
        # `error_class = ValueError` is a setting, not another path to that class.
        return Variable(name, binding, scope)
    return None if isinstance(member, Module) else member

"""Callers' own classes: their members, and what they owe to a base class of the library's."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

from signote._internal.api.extract.members import all_members, private_members
from signote._internal.api.extract.traits import enforces_abstract
from signote._internal.api.signature import focused_signature
from signote._internal.callers.facts import chosen_by_release
from signote._internal.callers.judging.members import Reached, find_member, library_member
from signote._internal.callers.judging.releases import Releases
from signote._internal.callers.judging.results import is_descriptor
from signote._internal.callers.library.definitions import nodes_in, syntax_of
from signote._internal.callers.uses import Use
from signote._internal.callers.values import (
    Holder,
    Instance,
    Later,
    Method,
    Offered,
    Outside,
    OwnClass,
    OwnFunction,
    Value,
    join,
)
from signote._internal.python import stdlib
from signote._internal.python.memory import remembered
from signote._internal.python.paths import leaf
from signote._internal.python.program import Class, Entity, Function, Property, unwrap

_EMPTY_BASES = ("ABC", "Generic", "Protocol", "object")


def own_member(
    lineage: Sequence[Value], name: str, receiver: Value, releases: Releases, *, is_called: bool | None
) -> Reached:
    """What the first of these classes that has the name gives."""
    loss = None
    for base in lineage:
        if isinstance(base, OwnClass):
            if name in base.namespace.names or (name in base.namespace.setters and isinstance(receiver, Instance)):
                return Reached(_own_value(lineage, base, name, receiver))
        elif isinstance(base, Offered):
            member = find_member(base, name, receiver, releases)
            if member.old or member.new:
                reached = library_member(base, name, receiver, releases, is_called=is_called)
                if not (reached.use and reached.use.change == "removed"):
                    return reached
                loss = loss or reached
        elif not _surely_lacks(base, name):
            return Reached(loss.value, replace(loss.use, level="may-break")) if loss and loss.use else Reached(None)
    serves_more = any(isinstance(base, OwnClass) and "__getattr__" in base.namespace.names for base in lineage)
    return Reached(None) if loss is None or serves_more else loss


def result_of_own(function: OwnFunction) -> Value:
    if isinstance(declared := function.returns.value, Instance | Holder):
        return declared
    summary = function.summary()
    if summary.muted_results:
        return chosen_by_release(summary.results or summary.muted_results)
    return join(summary.results) or declared


def unimplemented(lineage: Sequence[Value]) -> Iterator[Use]:
    """The abstract methods that none of these classes defines, if there were none with the old release."""
    bases = [base for base in lineage if isinstance(base, Offered) and base.old]

    def left(base: Offered, cls: Entity | None) -> list[str]:
        others = [other for other in lineage if other is not base]
        return [name for name in sorted(_abstract(cls)) if all(_leaves_abstract(other, name) for other in others)]

    if not any(left(base, base.old) for base in bases):
        for path in (f"{base.path}.{name}" for base in bases for name in left(base, base.new)):
            message = f"{path} is now abstract, so a class without it cannot be instantiated"
            yield Use("breaks", "added", path, message, fix=f"define `{leaf(path)}`", raises="TypeError")


def left_abstract(cls: OwnClass) -> Iterator[Use]:
    """For a class that only code elsewhere instantiates, as a framework does with a plugin."""
    if not cls.is_put_to_use:
        yield from (replace(use, level="may-break", line=cls.node.lineno) for use in unimplemented(cls.lineage))


def overrides(cls: OwnClass, releases: Releases) -> Iterator[Use]:
    """The methods that the library called, and now calls in another way or not at all."""
    bases = [base for base in cls.lineage if isinstance(base, Offered)]
    for name, own in cls.namespace.names.items() if bases else ():
        members = (find_member(base, name, None, releases) for base in bases)
        member = next((member for member in members if member.old and not name.startswith("__")), None)
        if isinstance(own, OwnFunction) and member and (use := _override(own, member, releases)):
            yield replace(use, line=own.node.lineno)


def _override(own: OwnFunction, member: Offered, releases: Releases) -> Use | None:
    path, old, new = member.path, unwrap(member.old), unwrap(member.new)
    if not isinstance(old, Function) or not all(_takes(own, call) for call in _calls_of(old)):
        return None
    if new is None and (_calls_of(old) or old.is_abstract):
        return Use("may-break", "removed", path, f"{path} was removed, so the library no longer calls this override")
    before, after = (side.signature(f, is_bound=True) for side, f in ((releases.old, old), (releases.new, new)))
    if isinstance(new, Function) and before and after and not all(_takes(own, call) for call in _calls_of(new)):
        added = [p.name for p in after.parameters if not before.symbol.parameter(p.name)]
        if added:
            message = f"the library now passes `{added[0]}` to {path}, which this override does not take"
            was, now = (focused_signature(path, side.symbol, added) for side in (before, after))
            fix = f"add `{added[0]}` to the override"
            return Use("may-break", "parameter-added", path, message, added[0], fix, was, now)
    return None


@remembered()
def _calls_of(method: Function) -> list[ast.Call]:
    """The calls of a method on `self`, in the module that defines it."""
    calls = nodes_in([syntax_of(method.scope)], ast.Call)
    wanted = f"self.{method.outline.name}"
    return [
        call for call in calls if getattr(call.func, "attr", "") == leaf(wanted) and ast.unparse(call.func) == wanted
    ]


def _takes(own: OwnFunction, call: ast.Call) -> bool:
    arguments = own.node.args
    places = len(arguments.posonlyargs) + len(arguments.args) - (own.kind != "function")
    names = {None, *(argument.arg for argument in (*arguments.args, *arguments.kwonlyargs))}
    takes_keywords = arguments.kwarg is not None or all(keyword.arg in names for keyword in call.keywords)
    return takes_keywords and (arguments.vararg is not None or len(call.args) <= places)


def _own_value(lineage: Sequence[Value], cls: OwnClass, name: str, receiver: Value) -> Value:
    value = cls.namespace.names.get(name)
    if isinstance(value, Later):
        return value.value
    if isinstance(value, OwnFunction):
        if value.kind == "property":
            return result_of_own(value) if isinstance(receiver, Instance) else None
        is_bound = value.kind == "classmethod" or (value.kind != "function" and isinstance(receiver, Instance))
        return Method(value, receiver) if is_bound else value
    own = [base for base in lineage if isinstance(base, OwnClass)]
    values = [assigned for base in own for assigned in base.namespace.set_elsewhere(name)]
    if name in cls.namespace.names:
        # A function of the library's would be bound, and the metaclass of a model swaps each field for its value.
        is_function = isinstance(value, Offered) and not value.is_class
        is_field = isinstance(value, Instance) and any(isinstance(base, Offered) for base in lineage)
        values.append(None if is_function or is_field or is_descriptor(value) else value)
    return join(values)


def _surely_lacks(base: Value, name: str) -> bool:
    """Whether a base that is neither the callers' nor the library's is known not to have a member."""
    if not isinstance(base, Outside):
        return False
    listed = stdlib.find_class(base.path)
    owners = (listed, *stdlib.symbol(listed).bases) if listed else ()
    return leaf(base.path) in _EMPTY_BASES or (bool(owners) and all(name not in stdlib.members(o) for o in owners))


def _leaves_abstract(base: Value, name: str) -> bool:
    if isinstance(base, OwnClass):
        return name not in base.namespace.names
    if isinstance(base, Offered) and isinstance(cls := unwrap(base.new), Class):
        return name in _abstract(cls) or cls.member(name) is None
    return _surely_lacks(base, name)


def _abstract(entity: Entity | None) -> set[str]:
    return _abstract_members(cls) if isinstance(cls := unwrap(entity), Class) else set()


@remembered()
def _abstract_members(cls: Class) -> set[str]:
    members = {**private_members(cls), **all_members(cls)} if enforces_abstract(cls) else {}
    methods = {name: member.getter if isinstance(member, Property) else member for name, member in members.items()}
    return {name for name, method in methods.items() if isinstance(method, Function) and method.is_abstract}

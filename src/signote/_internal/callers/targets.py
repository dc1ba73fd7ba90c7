"""Asks for a name again on the other platforms, and on the oldest Python, if a test of those decides what it is."""

from collections.abc import Collection
from dataclasses import replace

from msgspec import structs

from signote._internal.api.targets import USUAL, where
from signote._internal.callers import names
from signote._internal.callers.releases import Releases
from signote._internal.callers.values import Fault, Gone, Paired, Reached
from signote._internal.python.expressions import parse_expression
from signote._internal.python.program import Class, Function, Module, Scope
from signote._internal.python.values import UNKNOWN, UNSEEN, Value


def read(owner: Paired, name: str, purpose: str, releases: Releases) -> Reached:
    """What `owner.name` gives on the first target that has it. A fault of only some targets says which."""
    usual, (_, old, new) = names.read(owner, name, purpose, releases), releases.member(owner, name)
    sides = (owner.cls.old, old.declaration), (owner.cls.new, new.declaration)
    if not any(_may_vary(holder, name, declaration) for holder, declaration in sides):
        return usual
    found = {USUAL: usual} | {
        target: names.read(same, name, purpose, other)
        for target, other in releases.elsewhere.items()
        if (same := other.counterpart(owner))
    }
    found = {target: one for target, one in found.items() if _was_there(one)} or {USUAL: usual}
    working = {target: one for target, one in found.items() if not isinstance(one.value, Gone)} or found
    first, *_ = working.values()
    if isinstance(first.value, Paired):
        variants = tuple((target, one.value) for target, one in working.items() if isinstance(one.value, Paired))
        first = first._replace(value=replace(first.value, variants=variants))
    faults = {target: one.fault for target, one in found.items() if one.fault}
    return first._replace(fault=next((on_some(fault, faults, found) for fault in faults.values()), None))


def on_some(fault: Fault, failing: Collection[str], every: Collection[str]) -> Fault:
    return structs.replace(fault, where=where(failing, every)) if len(failing) < len(every) else fault


def _was_there(reached: Reached) -> bool:
    is_absent = isinstance(reached.value, Gone) or (reached.value in (UNKNOWN, UNSEEN) and reached.member is None)
    return reached.fault is not None or not is_absent


def _may_vary(holder: Value, name: str, declaration: Value) -> bool:
    scopes = [holder.scope] if isinstance(holder, Module) else [getattr(holder, "body", None)]
    scopes += [declaration.scope] if isinstance(declaration, Class | Function) else []
    for scope in (one for one in scopes if isinstance(one, Scope)):
        for binding in (*scope.body.bindings.get(name, ()), *scope.body.stars):
            tests = ((parse_expression(guard.test or ""), guard.at) for guard in binding.place.guards)
            if any(test and not scope.compute(test, at).is_plain for test, at in tests):
                return True
    return False

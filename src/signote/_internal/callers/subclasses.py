"""What the callers' own classes owe to a base class of a library's."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from signote._internal.api.extract.traits import enforces_abstract
from signote._internal.callers import names
from signote._internal.callers.callbacks import calls_of_hooks, calls_on_self, refusals
from signote._internal.callers.objects import surely_lacks
from signote._internal.callers.releases import Releases, packages_of
from signote._internal.callers.uses import OwnClass, OwnFunction
from signote._internal.callers.values import IT, Fault, Paired
from signote._internal.python.program import Class, Function, Property, unwrap
from signote._internal.python.values import ABSENT, Value


def unimplemented(lineage: Sequence[Value]) -> Iterator[Fault]:
    """The abstract methods that none of these classes defines, if there were none with the old release."""
    bases = [base for base in lineage if isinstance(base, Paired) and isinstance(base.old, Class)]

    def left(base: Paired, cls: Value) -> list[str]:
        others = [other for other in lineage if other is not base]
        return [name for name in sorted(_abstract(cls)) if all(_leaves_abstract(other, name) for other in others)]

    missing = [(base, name) for base in bases for name in left(base, base.new)]
    for base, name in missing if missing and not any(left(base, base.old) for base in bases) else ():
        method, message = Paired(ABSENT, ABSENT, base, name), f"{IT} is now abstract"
        message += ", so a class without it cannot be instantiated"
        yield Fault("breaks", "added", method, message, fix=f"define `{name}`", raises="TypeError", is_name=True)


def judge_class(cls: OwnClass, releases: Releases) -> Iterator[Fault]:
    """Its bases, and the methods that the library called and now calls in another way or not at all."""
    for base, line in cls.bases:
        if isinstance(base, Paired) and (fault := names.inheritance(base)):
            yield replace(fault, line=line)
    bases = [base for base in cls.lineage if isinstance(base, Paired)]
    for name, own in cls.names.items() if bases else ():
        if isinstance(own, OwnFunction) and own.kind != "property" and not name.startswith("__"):
            inherited = (releases.member(releases.instance(base), name).pair for base in bases)
            method = next((one for one in inherited if one.old is not ABSENT), None)
            yield from _override(own, method, releases) if method and isinstance(method.old, Function) else ()
            for decorator in own.decorators.values() if own.kind == "method" else ():
                library = releases.blame(decorator) if isinstance(decorator, Paired) else None
                base = next((one for one in bases if library and library.package in packages_of(one)), None)
                yield from _hook(own, decorator, base) if base else ()


def _hook(own: OwnFunction, decorator: Paired, base: Paired) -> Iterator[Fault]:
    """A method that a library's decorator marks, and that fits none of the ways in which its base now calls hooks."""
    was, now = (refusals(own, calls_of_hooks(side), is_bound=True) for side in (base.old, base.new))
    if None in was and now and None not in now:
        message = f"`{base.new.outline.name}` now calls its hooks with {now[-1]}, which this {IT} method does not take"
        fix = f"let `{own.name}` take `**kwargs`, and any other new argument"
        yield Fault("may-break", "parameter-added", decorator, message, fix=fix, line=own.line)


def _override(own: OwnFunction, method: Paired, releases: Releases) -> Iterator[Fault]:
    sides, is_bound = (method.old, method.new), own.kind != "function"
    was, now = (refusals(own, calls_on_self(side, method.name), is_bound=is_bound) for side in sides)
    if method.new is ABSENT and not any(was) and (was or method.old.is_abstract):
        message = f"{IT} was removed, so the library no longer calls this override"
        yield Fault("may-break", "removed", method, message, is_name=True, line=own.line)
    before, after = both = releases.signatures(method) if any(now) and not any(was) else (None, None)
    if before and after and (added := tuple(p.name for p in after.parameters or () if not before.parameter(p.name))):
        message = f"the library now passes `{added[0]}` to {IT}, which this override does not take"
        fix = f"add `{added[0]}` to the override"
        yield Fault(
            "may-break", "parameter-added", method, message, added[0], fix, signatures=both, focus=added, line=own.line
        )


def _abstract(cls: Value) -> set[str]:
    if not isinstance(cls, Class) or not enforces_abstract(cls):
        return set()
    every = ((name, unwrap(cls.member(name))) for base in cls.own_mro for name in base.body.names())
    methods = ((name, member.getter if isinstance(member, Property) else member) for name, member in every)
    return {name for name, method in methods if isinstance(method, Function) and method.is_abstract}


def _leaves_abstract(base: Value, name: str) -> bool:
    if isinstance(base, OwnClass):
        return name not in base.names
    if isinstance(base, Paired) and isinstance(base.new, Class):
        return name in _abstract(base.new) or base.new.member(name) is None
    return surely_lacks(base, name)

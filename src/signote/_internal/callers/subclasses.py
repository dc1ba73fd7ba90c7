"""What the callers' own classes owe to a base class of a library's."""

from collections.abc import Iterator, Sequence

from signote._internal.api.signature import focused_signature
from signote._internal.callers.calls import refuses
from signote._internal.callers.findings import AffectedUse
from signote._internal.callers.releases import Releases, abstract_members
from signote._internal.callers.resolve import surely_lacks
from signote._internal.callers.uses import OwnClass, OwnFunction
from signote._internal.callers.values import Paired, Value
from signote._internal.python import program
from signote._internal.python.values import ABSENT


def unimplemented(lineage: Sequence[Value], releases: Releases) -> Iterator[tuple[Paired, AffectedUse]]:
    """The abstract methods that none of these classes defines, if there were none with the old release."""
    bases = [base for base in lineage if isinstance(base, Paired) and isinstance(base.old, program.Class)]

    def left(base: Paired, cls: object) -> list[str]:
        others = [other for other in lineage if other is not base]
        return [name for name in sorted(abstract_members(cls)) if all(_leaves_abstract(o, name) for o in others)]

    if not any(left(base, base.old) for base in bases):
        for base, name in [(one, name) for one in bases for name in left(one, one.new)]:
            path = f"{releases.blame(base)[1]}.{name}"
            message = f"{path} is now abstract, so a class without it cannot be instantiated"
            yield base, AffectedUse("breaks", "added", path, message, fix=f"define `{name}`", raises="TypeError")


def overrides(cls: OwnClass, lineage: Sequence[Value], releases: Releases) -> Iterator[tuple[Paired, AffectedUse]]:
    """The methods that the library called, and now calls in another way or not at all."""
    bases = [releases.instance(base) for base in lineage if isinstance(base, Paired)]
    for name, own in cls.scope.names.items() if bases else ():
        if isinstance(own, OwnFunction) and own.kind != "property" and not name.startswith("__"):
            members = (releases.member(base, name).pair for base in bases)
            method = next((one for one in members if one.old is not ABSENT), None)
            if method and isinstance(method.old, program.Function) and (finding := _override(own, method, releases)):
                yield method, finding


def hook(own: OwnFunction, decorator: Paired, base: Paired, releases: Releases) -> AffectedUse | None:
    """A method that a library's decorator marks, and that fits none of the ways in which its base now calls hooks."""
    was, now = ([refuses(own, passed, is_bound=True) for passed in calls] for calls in releases.calls_of_hooks(base))
    if None not in was or not now or None in now:
        return None
    path, fix = releases.blame(decorator)[1], f"let `{own.name}` take `**kwargs`, and any other new argument"
    message = f"{releases.blame(base)[1]} now calls its hooks with {now[-1]}, which this {path} method does not take"
    return AffectedUse("may-break", "parameter-added", path, message, fix=fix, line=own.node.lineno)


def _override(own: OwnFunction, method: Paired, releases: Releases) -> AffectedUse | None:
    was, now = (
        [refuses(own, passed, is_bound=own.kind != "function") for passed in calls]
        for calls in releases.calls_on_self(method)
    )
    if any(was):
        return None
    if method.new is ABSENT and (was or method.old.is_abstract):
        path = releases.blame(method, is_name=True)[1]
        message = f"{path} was removed, so the library no longer calls this override"
        return AffectedUse("may-break", "removed", path, message, line=own.node.lineno)
    if not any(now):
        return None
    before, after = releases.symbol(method.old, is_old=True), releases.symbol(method.new, is_old=False)
    added = [one.name for one in after.parameters or () if not before.parameter(one.name)] if before and after else []
    if not (before and after and added):
        return None
    path, fix = releases.blame(method)[1], f"add `{added[0]}` to the override"
    message = f"the library now passes `{added[0]}` to {path}, which this override does not take"
    old, new = (focused_signature(path, symbol, added) for symbol in (before, after))
    return AffectedUse("may-break", "parameter-added", path, message, added[0], fix, old, new, line=own.node.lineno)


def _leaves_abstract(base: Value, name: str) -> bool:
    if isinstance(base, OwnClass):
        return name not in base.scope.names
    if isinstance(base, Paired) and isinstance(base.new, program.Class):
        return name in abstract_members(base.new) or base.new.member(name) is None
    return surely_lacks(base, name)

"""What may be said of `thing.name` where the type of `thing` is not known: something, if the name is distinctive."""

import re
from collections.abc import Collection

from signote._internal.callers import names
from signote._internal.callers.calls import judge_call
from signote._internal.callers.releases import Library, Releases
from signote._internal.callers.values import MAY_BE_OTHER, CallArguments, Fault, Paired
from signote._internal.python import stdlib
from signote._internal.python.program import Class, Function
from signote._internal.python.values import UNKNOWN, Instance

_EVERYDAY_TYPES = (bytes, dict, float, int, list, set, str, tuple, type)
_DISTINCTIVE = re.compile(r".{7}|.+[_A-Z]")
"""A long name, or one of several words."""


def owners_of_changed(name: str, library: Library, releases: Releases) -> list[Paired]:
    """An instance of each public class in which a member of this name has a breaking change."""
    if any(hasattr(kind, name) for kind in _EVERYDAY_TYPES):
        return []
    public = (cls for cls in releases.members(library).differing(name) if not cls.outline.name.startswith("_"))
    owners = (releases.paired(Instance(cls), UNKNOWN) for cls in public)
    members = ((owner, releases.member(owner, name)) for owner in owners if isinstance(owner.new, Instance))
    return [
        owner
        for owner, member in members
        if member.new.outcome not in names.THERE or any(change.breaking for change in releases.changes(member))
    ]


def guess(
    name: str,
    arguments: CallArguments | None,
    owners: Collection[Paired],
    in_sight: Collection[Class],
    library: Library,
    releases: Releases,
) -> Fault | None:
    """`in_sight` has the old release's classes that the module uses."""
    namesakes = releases.members(library).in_new(name)
    reached = [(owner, names.read(owner, name, "call", releases)) for owner in owners]
    for owner, (_, fault, *_) in () if namesakes else reached:
        is_in_sight = any(owner.cls.old in cls.mro for cls in in_sight)
        if fault and fault.change == "removed" and (is_in_sight or _is_distinctive(name)):
            return fault.doubted(MAY_BE_OTHER)
    if arguments is None or not (arguments.keywords or _is_distinctive(name)):
        return None
    # A call is reported only if no class of the new release has a method of that name which would take it.
    successors = [method for cls in namesakes if isinstance(method := cls.member(name), Function)]
    taken = {parameter.name for method in successors for parameter in method.outline.parameters}
    methods = (one.value for _, one in reached if isinstance(one.value, Paired) and isinstance(one.value.old, Function))
    faults = [one for method in methods for one in judge_call(method, arguments, releases) if one.level == "breaks"]
    failing = [getattr(fault.about.new, "outline", None) for fault in faults]
    for fault in faults:
        if fault.parameter and fault.parameter in arguments.keywords:  # The two names are distinctive together.
            was = fault.signatures[0]
            is_telling = fault.parameter not in taken and was is not None and was.parameter(fault.parameter) is not None
        else:
            is_telling = _is_distinctive(name) and all(method.outline in failing for method in successors)
        if is_telling:
            return fault.doubted(MAY_BE_OTHER)
    return None


def _is_distinctive(name: str) -> bool:
    return _DISTINCTIVE.match(name) is not None and not stdlib.has_member(name)

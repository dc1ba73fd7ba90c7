"""What may be said of `thing.name` where the type of `thing` is not known: something, if the name is distinctive."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from signote._internal.callers import names
from signote._internal.callers.calls import judge_call
from signote._internal.callers.findings import AffectedUse
from signote._internal.callers.releases import Library, Releases
from signote._internal.callers.resolve import doubted
from signote._internal.callers.values import CallArguments, Paired
from signote._internal.python import stdlib
from signote._internal.python.program import Class, Function

_EVERYDAY_TYPES = (bytes, dict, float, int, list, set, str, tuple, type)
_DISTINCTIVE = re.compile(r".{7}|.+[_A-Z]")
"""A long name, or one of several words."""


def guess(
    name: str, arguments: CallArguments | None, in_sight: Collection[Paired], library: Library, releases: Releases
) -> AffectedUse | None:
    """`in_sight` has the library's classes that the module uses."""
    if is_everyday(name):
        return None
    namesakes, reached = library.members_named[1].get(name, ()), list(_in_each_owner(name, library, releases))
    for owner, (_, finding, _) in () if namesakes else reached:
        if finding and finding.change == "removed" and (_is_distinctive(name) or owner in in_sight):
            return replace(doubted(finding), is_guess=True)
    if arguments is None:
        return None
    # A call is reported only if no class of the new release has a method of that name which would take it.
    lost = {word for word in arguments.keywords if not any(library.new.symbols[p].parameter(word) for p in namesakes)}
    methods = (one.value for _, one in reached if isinstance(one.value, Paired) and isinstance(one.value.old, Function))
    findings = [f for method in methods for f in judge_call(method, arguments, releases) if f.level == "breaks"]
    for finding in findings:
        if finding.parameter and finding.parameter in arguments.keywords:  # The two names are distinctive together.
            was = library.old.get(finding.symbol)
            is_telling = finding.parameter in lost and was is not None and was.parameter(finding.parameter) is not None
        else:
            is_telling = _is_distinctive(name) and {*namesakes} <= {library.new.resolve(f.symbol) for f in findings}
        if is_telling:
            return replace(doubted(finding), is_guess=True)
    return None


def is_everyday(name: str) -> bool:
    return any(hasattr(kind, name) for kind in _EVERYDAY_TYPES)


def _in_each_owner(name: str, library: Library, releases: Releases) -> Iterator[tuple[Paired, names.Reached]]:
    for path in library.owners_of_changed.get(name, ()):
        if isinstance(cls := releases.find(path, is_old=True), Class):
            owner = releases.instance_in_both(cls)
            yield owner.cls, names.read(owner, name, "call", releases)


@cache
def _is_distinctive(name: str) -> bool:
    return _DISTINCTIVE.match(name) is not None and not stdlib.has_member(name)

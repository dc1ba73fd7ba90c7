"""What may be said of `thing.name` where the type of `thing` is not known: something, if the name is distinctive."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property

from signote._internal.api.model import Api
from signote._internal.callers.judging.calls import judge_call
from signote._internal.callers.judging.members import Reached, library_member
from signote._internal.callers.judging.releases import Releases
from signote._internal.callers.uses import Use
from signote._internal.callers.values import Call, Guess, Instance, Offered
from signote._internal.python import stdlib
from signote._internal.python.paths import leaf, parent
from signote._internal.python.program import Function, unwrap

_EVERYDAY_TYPES = (bytes, dict, float, int, list, set, str, tuple, type)
_DISTINCTIVE = re.compile(r".{7}|.+[_A-Z]")
"""A long name, or one of several words."""


class Guesses:
    def __init__(self, releases: Releases) -> None:
        self._releases = releases
        self._in_each_owner = cache(self._look_up)

    def has_changed(self, name: str) -> bool:
        """Whether only one release has a member of this name, so that asking an object for it tells them apart."""
        return (name in self._before) != (name in self._remaining) and not stdlib.has_member(name)

    def member(self, name: str, in_sight: Collection[Offered]) -> Reached:
        """A lost member is reported only if no class of the new release has one of that name.

        Its name also has to be distinctive, or its class `in_sight`, which means that the module uses it.
        """
        if name not in self._owners:
            return Reached(None)
        reached = self._in_each_owner(name)
        for owner, (value, use) in reached.items():
            is_telling = name not in self._remaining and (_is_distinctive(name) or owner in in_sight)
            if use and use.change == "removed" and is_telling and not _is_everyday(name):
                return Reached(value, _as_guess(use))
        found = (value for value, _ in reached.values() if isinstance(value, Offered))
        methods = tuple(method for method in found if isinstance(unwrap(method.old), Function))
        return Reached(Guess(methods) if methods else None)

    def judge(self, guess: Guess, call: Call) -> Iterator[Use]:
        """A call is reported only if no class of the new release has a method of that name which would take it."""
        old, new = self._releases.old.api, self._releases.new.api
        name = leaf(guess.methods[0].path)
        namesakes = self._remaining.get(name, ())
        # The method's name and a keyword are distinctive together.
        lost = {keyword for keyword in call.keywords if not any(new.symbols[p].parameter(keyword) for p in namesakes)}
        if _is_everyday(name) or not (lost or _is_distinctive(name)):
            return
        uses = [use for one in guess.methods for use in judge_call(one, call, self._releases) if use.level == "breaks"]
        for use in uses:
            if use.parameter and use.parameter in call.keywords:
                was = old.get(use.symbol)
                is_telling = use.parameter in lost and was is not None and was.parameter(use.parameter) is not None
            else:
                is_telling = _is_distinctive(name) and {*namesakes} <= {new.resolve(other.symbol) for other in uses}
            if is_telling:
                yield _as_guess(use)
                return

    def _look_up(self, name: str) -> dict[Offered, Reached]:
        owners = self._owners[name]
        return {owner: library_member(owner, name, Instance(owner), self._releases, is_called=True) for owner in owners}

    @cached_property
    def _owners(self) -> Mapping[str, list[Offered]]:
        """For each name, the classes in which a member of that name has a breaking change."""
        found: dict[str, list[Offered]] = defaultdict(list)
        old = self._releases.old
        for path in dict.fromkeys(change.symbol for change in self._releases.changes if change.breaking):
            holder = old.api.get(parent(path))
            if holder and holder.kind == "class" and (cls := old.find_class(parent(path))):
                found[leaf(path)].append(self._releases.pair(cls))
        return found

    @cached_property
    def _before(self) -> Mapping[str, list[str]]:
        return _members_by_name(self._releases.old.api)

    @cached_property
    def _remaining(self) -> Mapping[str, list[str]]:
        return _members_by_name(self._releases.new.api)


def _members_by_name(api: Api) -> dict[str, list[str]]:
    """Those of all its classes."""
    found: dict[str, list[str]] = {}
    for path in api.symbols:
        if (holder := api.symbols.get(parent(path))) and holder.kind == "class":
            found.setdefault(leaf(path), []).append(path)
    return found


def _as_guess(use: Use) -> Use:
    message = f"{use.message}, and this object may be of that class"
    return replace(use, level="may-break", message=message, is_guess=True)


def _is_everyday(name: str) -> bool:
    return any(hasattr(kind, name) for kind in _EVERYDAY_TYPES)


@cache
def _is_distinctive(name: str) -> bool:
    return _DISTINCTIVE.match(name) is not None and not stdlib.has_member(name)

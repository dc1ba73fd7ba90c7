"""Tells whether callers' code copes with a fault: by a test, by a handler, or by never getting there."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from signote._internal.callers.uses import CATCH_ALL, LineGuard, OwnFunction, OwnModule, Runs, Use
from signote._internal.callers.values import Fact, Fault, Placeholder, Reached

_Owner = OwnModule | OwnFunction
_UNSETTLED = "and signote cannot tell whether the test of the version keeps this line from running"


class Guards:
    def __init__(self, tells_releases_apart: Callable[[str], bool], *, is_whole: bool) -> None:
        """If the code `is_whole`, nothing else calls its private functions."""
        self.references: dict[_Owner, list[LineGuard]] = defaultdict(list)
        """Where each module is imported, and where each function is used."""
        self._tells_releases_apart, self._is_whole = tells_releases_apart, is_whole
        self._entries: dict[tuple[_Owner, str | None, str | None], Runs] = {}
        self._failing: set[tuple[Fact, bool]] = set()

    def note_breaks(self, uses: Iterable[Use]) -> None:
        """Code that breaks on both sides of a test does so however that comes out."""
        self._failing.update(doubt for use in uses for doubt in use.guard.doubts)

    def unguarded(self, use: Use, fault: Fault) -> Fault | None:
        runs, guard = self._reach(use.guard, fault), use.guard
        if runs < Runs.PERHAPS or (runs == Runs.PERHAPS and fault.level != "breaks"):
            return None
        other_sides = {(test, not holds) for test, holds in guard.doubts if test.basis == "version"}
        if runs == Runs.PERHAPS and not (other_sides and other_sides <= self._failing):
            return fault.doubted(_UNSETTLED)
        if fault.raises and any(CATCH_ALL & attempt.errors for attempt in guard.attempts):
            return fault.doubted(f"and a handler will swallow the {fault.raises}")
        match use.what:
            case Reached(Placeholder(is_tested=True)):
                return fault.doubted("though another line tests for that")
        return fault

    def _reach(self, guard: LineGuard, fault: Fault) -> Runs:
        """Whether an error gets out from here. It does not from a module that only a version test imports."""
        if guard.runs < Runs.YES or any(attempt.catches(fault.raises) for attempt in guard.attempts):
            return min(guard.runs, Runs.NO)
        outcomes, owner = [self._entered(guard.owner, fault)], guard.owner
        while isinstance(owner, OwnFunction):
            outcomes.append(self._entered(owner := owner.guard.owner, replace(fault, raises=None)))
        return min([*outcomes, *(self._under(test, fault) for test, _ in guard.doubts)])

    def _under(self, test: Fact, fault: Fault) -> Runs:
        """For a test that could not be worked out. Code that asks what is there, or where it runs, is taken to cope."""
        if test.basis == "version":
            return Runs.PERHAPS
        if test.basis == "target":
            return Runs.NO if fault.where else Runs.YES
        return Runs.YES if test.asked and not self._tells_releases_apart(test.asked) else Runs.NO

    def _entered(self, owner: _Owner, fault: Fault) -> Runs:
        if (key := (owner, fault.raises, fault.where)) not in self._entries:
            self._entries[key] = Runs.YES
            # A handler around a public function's use, or one for any error, is not there for what happens inside.
            inner = fault if isinstance(owner, OwnModule) or owner.is_private else replace(fault, raises=None)
            guards = (guard for guard in self.references.get(owner, ()) if guard.owner is not owner and guard.runs)
            narrow = (replace(one, attempts=tuple(a._replace(is_probe=False) for a in one.attempts)) for one in guards)
            is_hidden = isinstance(owner, OwnFunction) and owner.is_private and not (owner.cls or owner.decorators)
            if_unused = Runs.NO if is_hidden and self._is_whole else Runs.YES
            self._entries[key] = max((self._reach(guard, inner) for guard in narrow), default=if_unused)
        return self._entries[key]

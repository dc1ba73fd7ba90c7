"""Asks each use of one dependent's code of the two releases, and leaves out what the code copes with."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from signote._internal.callers import names
from signote._internal.callers.forwarding import faults_of
from signote._internal.callers.guards import Guards
from signote._internal.callers.guesses import guess, owners_of_changed
from signote._internal.callers.modules import Modules
from signote._internal.callers.objects import Objects
from signote._internal.callers.releases import Library, Releases
from signote._internal.callers.subclasses import judge_class, unimplemented
from signote._internal.callers.uses import (
    Called,
    LineGuard,
    Object,
    OwnClass,
    OwnFunction,
    OwnModule,
    Runs,
    Stored,
    Untyped,
    Use,
)
from signote._internal.callers.values import Fault, Paired, Reached
from signote._internal.callers.walk import walk
from signote._internal.config import layout
from signote._internal.errors import SignoteError
from signote._internal.python import stdlib
from signote._internal.python.paths import holders, is_within, leaf
from signote._internal.python.program import Class, Module
from signote._internal.sources.dependents import Dependent


class Placed(NamedTuple):
    fault: Fault
    library: Library
    file: str
    line: int
    code: str
    cell: int | None
    wants_doubts: bool


@dataclass(frozen=True)
class Judged:
    name: str
    is_published: bool
    files: int
    checked: Counter[str]
    """By the name of each library, as is `untyped`."""
    untyped: Counter[str]
    guarded: int
    """How many lines would break, were it not for the code around them."""
    problems: tuple[SignoteError, ...]
    """The files and the cells that could not be checked."""


def judge(dependent: Dependent, releases: Releases) -> tuple[Judged, list[Placed]]:
    return _Judge(dependent, releases).run()


class _Judge:
    def __init__(self, dependent: Dependent, releases: Releases) -> None:
        self.dependent, self.releases = dependent, releases
        self.modules = Modules(dependent, lambda module, body: walk(self.objects, module, body))
        self.objects: Objects = Objects(releases, self.modules)
        self.wants_doubts = not dependent.packages
        """A locked package's authors have tested it, and its users cannot look into a doubt."""
        self.checked, self.untyped = Counter[Library](), Counter[str]()
        self.guards = Guards(self._tells_releases_apart, is_whole=bool(dependent.packages))
        self._put_to_use: set[OwnClass] = set()
        """The classes that the code itself instantiates, or inherits from."""
        self._defined: set[str] = set()
        """The names of the code's own methods and attributes."""
        self._patched: set[tuple[Paired, str, OwnModule | None]] = set()
        """The libraries' names that the code sets itself. One that is set on an instance counts only in its file."""
        self._imported: set[str] = set()
        """The libraries' modules that the code imports anywhere."""
        self._in_sight: dict[OwnModule, set[Class]] = defaultdict(set)
        self._owners_of_changed = cache(owners_of_changed)

    def run(self) -> tuple[Judged, list[Placed]]:
        listed = [module for module in map(self.modules.at, self.dependent.files) if not self._is_a_library(module)]
        near = self._near_libraries(listed) if self.dependent.packages else listed
        uses = {module: self._uses_in(module) for module in near}
        if len(near) < len(listed) and any(any(faults_of(use, self.objects)) for own in uses.values() for use in own):
            uses = {module: self._uses_in(module) for module in listed}  # Any other may hold a guard.
        for module, own in uses.items():
            for use in own:
                self._survey(use, module)
        found = [(module, use, fault) for module, own in uses.items() for use in own for fault in self._at(use, module)]
        self.guards.note_breaks(use for _, use, fault in found if fault.level == "breaks")
        reported = [(module, one) for module, use, fault in found if (one := self.guards.unguarded(use, fault))]
        breaking = {(module, one.line) for module, use, one in found if one.level == "breaks" and use.guard.runs}
        scripts = [self.modules.scripts[module] for module in uses]
        judged = Judged(
            self.dependent.name,
            self.dependent.is_published,
            sum(bool(script.lines or not script.problems) for script in scripts),
            Counter(library.name for library in self.checked.elements()),
            self.untyped,
            len(breaking - {(module, fault.line) for module, fault in reported}),
            tuple(problem for script in scripts for problem in script.problems),
        )
        return judged, [
            self._placed(one, module) for module, one in reported if one.level == "breaks" or self.wants_doubts
        ]

    def _near_libraries(self, listed: list[OwnModule]) -> list[OwnModule]:
        """Those of a locked package's modules that name a library which has moved, or their own code that uses one."""
        moved = [one for one in self.releases.libraries.values() if one.has_moved]
        wanted = {one.package.partition(".")[0] for one in moved if one.package not in self.dependent.packages}
        near, words = list[OwnModule](), {module: self.modules.words(module) for module in listed}
        while more := [module for module in words if not wanted.isdisjoint(words[module])]:
            for module in more:
                del words[module]
                near.append(module)
                owners = {use.guard.owner for use in self._uses_in(module) if self._library_of(use)}
                found = {(one.cls or one).name for one in owners if isinstance(one, OwnFunction)}
                own = ((name, self.objects.library_owner(value)) for name, value in module.names.items())
                found |= {name for name, value in own if value and self.releases.blame(value)}
                wanted |= found and {*found, leaf(module.name), "*"}
        return near

    def _library_of(self, use: Use) -> Library | None:
        member = use.what.member if isinstance(use.what, Reached) else None
        return self.releases.blame(member) if member else None

    def _is_a_library(self, module: OwnModule) -> bool:
        """Its own repository may be scanned. A file that only has its name, as `plugins/redis.py` has, is a caller."""
        inside = (module.file or "").removeprefix(module.root).lstrip("/")
        library = self.releases.library_at(module.name)
        is_there = "/" in inside or module.root in layout.USUAL_ROOTS
        return library is not None and not library.is_locked and is_there

    def _uses_in(self, module: OwnModule) -> list[Use]:
        try:
            self.objects.walk(module)
            for function in module.functions:  # Walking one adds those that it defines.
                self.objects.walk(function)
        except RecursionError:
            problem = SignoteError("the code is nested too deeply", "leave it out with `--skip`", self._file(module))
            self.modules.scripts[module].problems.append(problem)
        return [use for code in (module, *module.functions) for use in code.uses]

    def _survey(self, use: Use, module: OwnModule) -> None:
        """Notes what the judgement of other uses depends on."""
        match use.what:
            case Reached(value, _, Paired() as member, purpose):
                self.checked.update(filter(None, [self._library_of(use)]))
                if isinstance(member.new, Module) and (member.owner is None or purpose == "import"):
                    self._imported.update((member.new.name, *holders(member.new.name)))
                seen = (one.cls.old for one in (value, member.owner) if isinstance(one, Paired))
                self._in_sight[module].update(one for one in seen if isinstance(one, Class))
            case OwnModule(name=name) as other:  # A package that holds the importer has been imported anyway.
                self.guards.references[other] += [] if is_within(module.name, name) else [use.guard]
            case OwnFunction() as function:
                self.guards.references[function].append(use.guard)
            case OwnClass() as cls:
                self._defined.update(cls.names)
                self._put_to_use.update(base for base in cls.lineage[1:] if isinstance(base, OwnClass))
            case Called(OwnClass() as cls):
                self._put_to_use.add(cls)
            case Stored(owner, name):
                if isinstance(owner, Object | OwnClass) or (target := self.objects.library_owner(owner)) is None:
                    self._defined.add(name)
                elif use.guard.runs > Runs.NO:
                    self._patched.add((target.cls, name, module if target.is_instance else None))

    def _at(self, use: Use, module: OwnModule) -> Iterator[Fault]:
        """What is wrong with a use, whatever guards it."""
        faults: list[Fault | None] = [*faults_of(use, self.objects)]
        match use.what:
            case Stored(Paired() as owner, name):
                faults.append(names.assignment(owner, name, self.releases))
            case Reached(_, Fault(change="removed"), Paired(owner=Paired() as owner, name=name)):
                is_supplied = not self._patched.isdisjoint([(owner.cls, name, None), (owner.cls, name, module)])
                faults = [] if is_supplied else faults
            case Reached(_, _, Paired(new=Module(name=name)) as member) if name not in self._imported:
                faults.append(names.unimported(member) if self.wants_doubts and self._library_of(use) else None)
            case OwnClass() as cls if self.wants_doubts:
                faults += judge_class(cls, self.releases)
                if cls not in self._put_to_use:  # Code elsewhere may instantiate it, as a framework does with a plugin.
                    faults += (fault.doubted() for fault in unimplemented(cls.lineage))
            case Untyped(name) as untyped if self.wants_doubts and name not in self._defined:
                faults += self._guesses(untyped, use.guard, module)
        return (replace(fault, line=fault.line or use.line) for fault in faults if fault)

    def _guesses(self, untyped: Untyped, guard: LineGuard, module: OwnModule) -> Iterator[Fault | None]:
        for library in self.checked:
            if owners := self._owners_of_changed(untyped.name, library, self.releases):
                fault = guess(*untyped, owners, self._in_sight[module], library, self.releases)
                self.untyped[library.name] += fault is None
                yield None if guard.is_fallback else fault

    def _tells_releases_apart(self, name: str) -> bool:
        members = map(self.releases.members, self.checked)
        return not stdlib.has_member(name) and any(one.tells_releases_apart(name) for one in members)

    def _file(self, module: OwnModule) -> str:
        return self.dependent.shown(module.file or "")

    def _placed(self, fault: Fault, module: OwnModule) -> Placed:
        homes = [*self.releases.homes(fault.about, is_name=fault.is_name), *self.releases.libraries.values()]
        library = self.releases.blame(fault.about, is_name=fault.is_name) or homes[0]
        script = self.modules.scripts[module]
        cell, line = script.places[fault.line - 1] if script.places else (None, fault.line)
        code = script.lines[fault.line - 1].strip()
        return Placed(fault, library, self._file(module), line, code, cell, self.wants_doubts)

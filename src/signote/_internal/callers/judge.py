"""Asks each use of one dependent's code of the two releases, and leaves out what the code copes with."""

import ast
import gc
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from signote._internal.api.kinds import KindName
from signote._internal.callers import names, standard
from signote._internal.callers.calls import judge_call, judge_result
from signote._internal.callers.facts import Runs
from signote._internal.callers.findings import LEVELS, AffectedUse
from signote._internal.callers.guesses import guess, is_everyday
from signote._internal.callers.modules import Modules
from signote._internal.callers.releases import Releases, field_count, packages_of
from signote._internal.callers.resolve import CATCH_ALL, Resolver, doubted
from signote._internal.callers.subclasses import hook, overrides, unimplemented
from signote._internal.callers.uses import (
    Attribute,
    Call,
    Caught,
    Element,
    Imported,
    LineGuard,
    OwnClass,
    OwnFunction,
    OwnModule,
    Store,
    Term,
    Test,
    Unpacking,
    Use,
)
from signote._internal.callers.values import (
    CallArguments,
    Method,
    Object,
    OwnPartial,
    Paired,
    PassedValue,
    Placeholder,
    Several,
    Untyped,
    Value,
)
from signote._internal.config import layout
from signote._internal.errors import SignoteError
from signote._internal.python.paths import holders, is_within
from signote._internal.python.program import Module
from signote._internal.python.values import Instance
from signote._internal.sources.dependents import Dependent

_MAX_PASSED = 20
_ELSEWHERE = PassedValue(line=-1)
_Owner = OwnModule | OwnFunction


@dataclass(frozen=True)
class Judged:
    dependent: Dependent
    findings: tuple[AffectedUse, ...]
    """Each has its library's import name for `library`."""
    files: int
    checked: Counter[str]
    untyped: Counter[str]
    guarded: int
    """How many lines would break, were it not for the code around them."""
    problems: tuple[SignoteError, ...]
    """The files and the cells that could not be checked."""


def judge(dependent: Dependent, releases: Releases) -> Judged:
    return _Judge(dependent, releases).run()


class _Judge:
    def __init__(self, dependent: Dependent, releases: Releases) -> None:
        self.dependent, self.releases, self.modules = dependent, releases, Modules(dependent)
        self.resolver = Resolver(releases, self.modules, standard.result_of, self._error_of)
        self.checked, self.untyped = Counter[str](), Counter[str]()
        self._findings: dict[Term, list[AffectedUse]] = {}
        self._references: dict[_Owner, list[LineGuard]] = defaultdict(list)
        """Where each module is imported, and where each function is used."""
        self._put_to_use: set[Value] = set()
        """The classes that the code itself instantiates, or inherits from."""
        self._defined: set[str] = set()
        """The names of the code's own methods and attributes."""
        self._patched: set[tuple[Paired, str, OwnModule | None]] = set()
        """The libraries' names that the code sets itself. One that is set on an instance counts only in its file."""
        self._imported: set[str] = set()
        """The libraries' modules that the code imports anywhere."""
        self._in_sight: dict[OwnModule, set[Paired]] = defaultdict(set)

    def run(self) -> Judged:
        listed = (self.modules.at(file) for file in self.dependent.files)
        wanted = [self.modules.walked(module) for module in listed if not self._is_a_library(module)]
        uses: dict[OwnModule, list[Use]] = {}
        for module in wanted:
            uses[module] = list(self._with_implied(module.uses))
            for use in uses[module]:
                self._survey_libraries(use.term, module)
                self._survey(use, module)
            gc.collect(0)  # The collector is paused, and each question to the evaluator leaves cycles behind.
        found: list[tuple[OwnModule, Use, AffectedUse]] = []
        for module in wanted:
            found += [(module, use, one) for use in uses[module] for one in self._at(use, module)]
            gc.collect(0)
        if any(isinstance(self._subject(use.term), Placeholder) for _, use, _ in found):
            for use in (use for module in wanted for use in uses[module]):
                self.resolver.runs(use.guard)  # That notes which of them are tested.
        reported = self._unguarded(found)
        # One report for each thing on a line, at its gravest.
        reported.sort(key=lambda pair: -LEVELS.index(pair[1].level))
        distinct = {(module, one.line, one.subject): self._placed(one, module) for module, one in reported}
        breaking = {(m, f.line) for m, use, f in found if f.level == "breaks" and self.resolver.runs(use.guard)}
        scripts = [self.modules.scripts[module] for module in wanted]
        return Judged(
            self.dependent,
            tuple(distinct.values()),
            sum(bool(script.body or not script.problems) for script in scripts),
            self.checked,
            self.untyped,
            len(breaking - {(module, finding.line) for module, finding in reported}),
            tuple(problem for script in scripts for problem in script.problems),
        )

    def _is_a_library(self, module: OwnModule) -> bool:
        """Its own repository may be scanned. A file that only has its name, as `plugins/redis.py` has, is a caller."""
        inside = (module.file or "").removeprefix(module.root).lstrip("/")
        library = self.releases.library_at(module.name)
        is_there = "/" in inside or module.root in layout.USUAL_ROOTS
        return library is not None and not library.is_locked and is_there

    def _with_implied(self, uses: Iterable[Use]) -> Iterator[Use]:
        for use in uses:
            self.resolver.value(use.term)
            yield use
            implied = self.resolver.implied.get(use.term, ())
            yield from self._with_implied(Use(term, use.guard, line) for term, line in implied) if implied else ()

    def _survey_libraries(self, term: Term, module: OwnModule) -> None:
        """Notes what the code has of the libraries'."""
        resolver, value = self.resolver, self.resolver.value(term)
        member = reached.member if (reached := resolver.reached.get(term)) else None
        if member and (library := self.releases.library_of(member)):
            self.checked[library.package] += 1
        is_import = isinstance(term, Imported) or (isinstance(term, Attribute) and term.purpose == "import")
        if is_import and isinstance(value, Paired) and isinstance(value.new, Module):
            self._imported.update((value.new.name, *holders(value.new.name)))
        for seen in (value, member and member.owner):
            if isinstance(seen, Paired) and (seen.is_class or seen.is_instance):
                self._in_sight[module].add(seen.cls)

    def _survey(self, use: Use, module: OwnModule) -> None:
        """Notes what the code does itself, which the judgement of other uses depends on."""
        resolver, term, value = self.resolver, use.term, self.resolver.value(use.term)
        match term:
            case Imported():  # A package that holds the importer has been imported anyway.
                for step in filter(None, self.modules.imported(term) if isinstance(value, OwnModule) else ()):
                    self._references[step] += [] if is_within(module.name, step.name) else [use.guard]
            case OwnClass():
                self._defined.update(term.scope.names)
                self._put_to_use.update(base for base in resolver.lineage(term)[1:] if isinstance(base, OwnClass))
            case Call() if isinstance(value, Object):
                self._put_to_use.add(value.cls)
            case Store(owner, name):
                held = resolver.value(owner)
                if isinstance(held, Object | OwnClass) or (target := resolver.library_owner(held)) is None:
                    self._defined.add(name)
                elif resolver.runs(use.guard) > Runs.NO:
                    self._patched.add((target.cls, name, module if target.is_instance else None))
            case OwnFunction() | Attribute():
                if isinstance(value, OwnModule) or (isinstance(value, OwnFunction) and value.kind == "function"):
                    self._references[value].append(use.guard)
                elif isinstance(value, Method) and _is_private(value.function):
                    self._references[value.function].append(use.guard)

    def _at(self, use: Use, module: OwnModule) -> Iterator[AffectedUse]:
        """What is wrong with a use, whatever guards it."""
        term, resolver = use.term, self.resolver
        findings = [*self._of(term)]
        if isinstance(term, OwnClass):
            findings += self._of_class(term)
        elif isinstance(term, Attribute) and term.purpose != "call" and isinstance(resolver.value(term), Untyped):
            findings += self._guesses(term.name, None, use, module)
        elif (
            isinstance(term, Call)
            and isinstance(term.callee, Attribute)
            and isinstance(resolver.value(term.callee), Untyped)
        ):
            findings += self._guesses(term.callee.name, term, use, module) if term.callee.purpose == "call" else ()
        member = reached.member if (reached := resolver.reached.get(term)) else None
        if member and isinstance(member.new, Module) and member.new.name not in self._imported:
            finding = None if self.dependent.packages else names.unimported(member, self.releases)
            findings += [self._of_library(member, finding, is_name=True)] if finding else []
        owner, name = (member.owner.cls, member.name) if member and member.owner else (None, "")
        is_supplied = owner and not self._patched.isdisjoint([(owner, name, None), (owner, name, module)])
        kept = (one for one in findings if not (is_supplied and one.change == "removed"))
        return (replace(finding, line=finding.line or use.line) for finding in kept)

    def _error_of(self, use: Use) -> str | None:
        """What it surely raises with the new release."""
        for one in self._with_implied([use]):
            if finding := next((f for f in self._of(one.term) if f.level == "breaks" and f.raises), None):
                return finding.raises
            if isinstance(one.term, Imported | Attribute) and self.resolver.is_missing(one.term):
                is_import = isinstance(one.term, Imported) or one.term.purpose == "import"
                return (
                    "ModuleNotFoundError"
                    if isinstance(one.term, Imported)
                    else "ImportError"
                    if is_import
                    else "AttributeError"
                )
        return None

    def _of(self, term: Term) -> list[AffectedUse]:
        if term not in self._findings:
            self._findings[term] = []
            self._findings[term] = list(self._work_out(term))
        return self._findings[term]

    def _work_out(self, term: Term) -> Iterator[AffectedUse]:
        resolver = self.resolver
        if (reached := resolver.reached.get(term)) and reached.finding and reached.member:
            yield self._of_library(reached.member, reached.finding, is_name=True)
        if isinstance(placeholder := self._subject(term), Placeholder):
            lost, left = placeholder.finding, "unbound" if placeholder.is_unbound else "None"
            error = (
                "NameError" if placeholder.is_unbound else "TypeError" if isinstance(term, Call) else "AttributeError"
            )
            message = f"{lost.message}, and the handler of that error leaves this name {left}"
            yield self._of_library(placeholder.member, replace(lost, message=message, raises=error), is_name=True)
        match term:
            case Call(callee) if isinstance(value := resolver.value(callee), _CALLABLE):
                yield from self._call(value, resolver.arguments(term), set())
            case Store(owner, name) if isinstance(held := resolver.value(owner), Paired):
                if finding := names.assignment(held, name, self.releases):
                    yield self._of_library(self.releases.member(held, name).pair, finding, is_name=True)
            case Element(Call(callee), protocol) if isinstance(function := resolver.value(callee), Paired):
                if finding := judge_result(function, protocol, self.releases):
                    yield self._of_library(function, finding)
            case Unpacking(unpacked, count) if isinstance(row := resolver.value(unpacked), Paired) and row.is_instance:
                was, now = field_count(row.cls.old), field_count(row.cls.new)
                if now and was == count != now:
                    path, fix = self.releases.blame(row)[1], "take its fields by name"
                    kind: KindName = "parameter-added" if now > count else "parameter-removed"
                    message = f"{path} has {now} fields now, and this unpacks {count}"
                    yield self._of_library(
                        row, AffectedUse("breaks", kind, path, message, fix=fix, raises="ValueError")
                    )

    def _subject(self, term: Term) -> Value:
        """What a call or an attribute is of."""
        if isinstance(term, Attribute) and term.purpose != "import":
            return self.resolver.value(term.owner)
        return self.resolver.value(term.callee) if isinstance(term, Call) else None

    def _of_library(self, pair: Paired, finding: AffectedUse, *, is_name: bool = False) -> AffectedUse:
        return replace(finding, library=self.releases.blame(pair, is_name=is_name)[0].package)

    def _of_class(self, cls: OwnClass) -> Iterator[AffectedUse]:
        lineage = self.resolver.lineage(cls)
        for base, written in zip(map(self.resolver.value, cls.bases), cls.node.bases, strict=True):
            if isinstance(base, Paired) and (finding := names.inheritance(base, self.releases)):
                yield self._of_library(base, replace(finding, line=written.lineno))
        yield from (self._of_library(*found) for found in overrides(cls, lineage, self.releases))
        yield from self._hooks(cls, [base for base in lineage if isinstance(base, Paired)])
        if cls not in self._put_to_use:  # Code elsewhere may instantiate it, as a framework does with a plugin.
            left = unimplemented(lineage, self.releases)
            yield from (self._of_library(base, replace(finding, level="may-break")) for base, finding in left)

    def _hooks(self, cls: OwnClass, bases: Sequence[Paired]) -> Iterator[AffectedUse]:
        methods = (one for one in cls.scope.names.values() if isinstance(one, OwnFunction) and one.kind == "method")
        for own, term in [(one, each) for one in methods for each in one.decorators] if bases else ():
            decorator = self.resolver.value(term.callee if isinstance(term, Call) else term)
            if isinstance(decorator, Paired) and (library := self.releases.library_of(decorator)):
                base = next((one for one in bases if library.package in packages_of(one)), None)
                if base and (finding := hook(own, decorator, base, self.releases)):
                    yield self._of_library(decorator, finding)

    def _guesses(self, name: str, call: Call | None, use: Use, module: OwnModule) -> Iterator[AffectedUse]:
        if self.dependent.packages:  # Its authors have tested it, and its users cannot look into a doubt.
            return
        for library in (one for one in self.releases.libraries.values() if self.checked[one.package]):
            if name in library.owners_of_changed and not is_everyday(name) and name not in self._defined:
                arguments = self.resolver.arguments(call) if call else None
                finding = guess(name, arguments, self._in_sight[module], library, self.releases)
                if finding is None:
                    self.untyped[library.package] += 1
                elif not any(
                    isinstance(c, Caught) and self.resolver.is_fallback(c.attempt, c.handler)
                    for c in _conditions(use.guard)
                ):
                    yield replace(finding, library=library.package)

    # Calls, which are followed through the callers' own functions, classes and partials to a library

    def _call(self, callee: Value, arguments: CallArguments, passed: set[OwnFunction]) -> Iterator[AffectedUse]:
        """`passed` has the functions that the arguments went through, since these may call each other."""
        resolver = self.resolver
        match callee:
            case Object() | Paired(old=Instance(), new=Instance()):
                method, finding, member = resolver.attribute(callee, "__call__", "syntax")
                yield from [self._of_library(member, finding, is_name=True)] if finding and member else ()
                yield from self._call(method, arguments, passed) if method != callee else ()
            case Paired():
                yield from (self._of_library(callee, one) for one in judge_call(callee, arguments, self.releases))
                if callee.is_class and not callee.is_exact:
                    yield from (self._of_library(*found) for found in unimplemented([callee], self.releases))
            case OwnClass():
                yield from (
                    self._of_library(*found) for found in unimplemented(resolver.lineage(callee), self.releases)
                )
                yield from self._call(self._constructor(callee), arguments, passed)
            case Method(function) | (OwnFunction() as function):
                yield from self._through(function, arguments, int(callee is not function), passed)
            case OwnPartial(inner, first):
                is_whole = not (first.has_more_positional or first.has_more_keywords)
                yield from self._added(inner, first, arguments, is_whole, passed)
            case Several(options):
                found = [list(self._call(one, arguments, passed)) for one in options]
                is_sure = all(any(finding.level == "breaks" for finding in findings) for findings in found)
                yield from (one if is_sure else doubted(one) for one in next(filter(None, found), ()))

    def _constructor(self, cls: OwnClass) -> Value:
        """The `__init__` that a class defines or inherits. None if a decorator or its fields may make another."""
        lineage = self.resolver.lineage(cls)
        method = self.resolver.own_member(lineage, "__init__", Object(cls), "call").value
        if not isinstance(method, Paired):
            return method
        nodes = [base.node for base in lineage if isinstance(base, OwnClass)]
        has_fields = any(isinstance(statement, ast.AnnAssign) for node in nodes for statement in node.body)
        is_generated = has_fields and (any(node.decorator_list for node in nodes) or self.releases.has_fields(method))
        return None if is_generated else method

    def _through(
        self, function: OwnFunction, given: CallArguments, bound: int, passed: set[OwnFunction]
    ) -> Iterator[AffectedUse]:
        """What becomes of the arguments that a function takes through `*args` and `**kwargs`, and hands on."""
        own, resolver = function.node.args, self.resolver
        if not (own.vararg or own.kwarg) or function in passed or len(passed) > _MAX_PASSED:
            return
        passed.add(function)
        named = {argument.arg for argument in (*own.args, *own.kwonlyargs)}
        spare = given.positional[max(len(own.posonlyargs) + len(own.args) - bound, 0) :]
        for use in function.forwards:
            if (
                not isinstance(use.term, Call)
                or resolver.runs(use.guard) < Runs.YES
                or self._is_caught(use.guard, "TypeError")
            ):
                continue
            inner = resolver.arguments(use.term)
            rest = inner.passes_kwargs
            keywords = {
                name: replace(one, is_certain=one.is_certain and rest.is_intact)
                for name, one in given.keywords.items()
                if rest and name not in named and name not in (rest.taken or ())
            }
            more = replace(given, positional=spare if inner.passes_args else (), keywords=keywords)
            first = replace(inner, has_more_positional=inner.has_more_positional and not inner.passes_args)
            is_whole = (rest.is_intact if rest else not inner.has_more_keywords) and not first.has_more_positional
            if rest or inner.passes_args:
                yield from self._added(resolver.value(use.term.callee), first, more, is_whole, passed)

    def _added(
        self, callee: Value, first: CallArguments, more: CallArguments, is_whole: bool, passed: set[OwnFunction]
    ) -> Iterator[AffectedUse]:
        """What is wrong with more arguments for a call. Its `first` ones are judged where they are written."""
        positional = (*[_ELSEWHERE] * len(first.positional), *(() if first.has_more_positional else more.positional))
        keywords = {**dict.fromkeys(first.keywords, _ELSEWHERE), **more.keywords}
        is_open = not is_whole or more.has_more_keywords
        whole = CallArguments(more.line, positional, keywords, not is_whole or more.has_more_positional, is_open)
        for one in self._call(callee, whole, passed):
            if (
                one.change.startswith("parameter") or (one.level == "deprecated" and one.parameter)
            ) and one.line != _ELSEWHERE.line:
                yield one

    # Guards

    def _unguarded(self, found: Sequence[tuple[OwnModule, Use, AffectedUse]]) -> list[tuple[OwnModule, AffectedUse]]:
        resolver, reported = self.resolver, []
        failing = {test for _, use, one in found if one.level == "breaks" for test in self._doubts(use.guard)}
        for module, use, finding in found:
            runs = self._reach(use.guard, finding.raises, {})
            if runs < Runs.PERHAPS:
                continue
            doubts, reason = self._doubts(use.guard), None
            if runs == Runs.PERHAPS and not (doubts and all((test, not holds) in failing for test, holds in doubts)):
                reason = "and signote cannot tell whether the test of the version keeps this line from running"
            elif finding.raises and any(CATCH_ALL & resolver.errors(attempt) for attempt in use.guard.attempts):
                reason = f"and a handler will swallow the {finding.raises}"
            elif isinstance(placeholder := self._subject(use.term), Placeholder) and placeholder.is_tested:
                reason = "though another line tests for that"
            if reason and finding.level == "breaks":
                reported.append((module, replace(finding, level="may-break", message=f"{finding.message}, {reason}")))
            elif runs == Runs.YES or finding.level == "breaks":
                reported.append((module, finding))
        return reported

    def _doubts(self, guard: LineGuard) -> list[tuple[Term, bool]]:
        """The tests of a version on the way that could not be worked out."""
        tests = (step.condition for step in _steps(guard) if self.resolver.holds(step) == Runs.PERHAPS)
        return (
            [(test.term, test.holds) for test in tests if isinstance(test, Test)]
            if self.resolver.runs(guard) == Runs.PERHAPS
            else []
        )

    def _is_caught(self, guard: LineGuard, error: str | None) -> bool:
        return any(self.resolver.catches(attempt, error) for attempt in guard.attempts)

    def _reach(self, guard: LineGuard, error: str | None, seen: dict[tuple[_Owner, str | None], Runs]) -> Runs:
        """Whether an error gets out from here. It does not from a module that only a version test imports."""
        runs = Runs.NO if self._is_caught(guard, error) else self.resolver.runs(guard)
        owners = dict.fromkeys(step.owner for step in _steps(guard)) if runs >= Runs.PERHAPS else ()
        return min([runs, *(self._entered(one, error if one is guard.owner else None, seen) for one in owners)])

    def _entered(self, owner: _Owner, error: str | None, seen: dict[tuple[_Owner, str | None], Runs]) -> Runs:
        if (owner, error) not in seen:
            seen[owner, error] = Runs.YES
            guards = [g for g in self._references.get(owner, ()) if g.owner is not owner and self.resolver.runs(g)]
            # A handler around a public function's use, or one for any error, is not there for what happens inside.
            is_inner = isinstance(owner, OwnModule) or _is_private(owner)
            outcomes = (self._reach(self._without_catch_all(g), error if is_inner else None, seen) for g in guards)
            seen[owner, error] = max(outcomes, default=Runs.NO if self._is_unused(owner) else Runs.YES)
        return seen[owner, error]

    def _is_unused(self, owner: _Owner) -> bool:
        """For what nothing refers to: whether it is a locked package's private function, which then never runs."""
        is_private = isinstance(owner, OwnFunction) and _is_private(owner) and not (owner.cls or owner.decorators)
        return is_private and bool(self.dependent.packages)

    def _without_catch_all(self, guard: LineGuard) -> LineGuard:
        return LineGuard(guard, None, guard.owner, tuple(replace(one, is_probe=False) for one in guard.attempts))

    def _placed(self, finding: AffectedUse, module: OwnModule) -> AffectedUse:
        script = self.modules.scripts[module]
        placed = replace(
            finding, file=self.dependent.shown(module.file or ""), code=script.lines[finding.line - 1].strip()
        )
        if not script.places:
            return placed
        cell, line = script.places[finding.line - 1]
        return replace(placed, line=line, message=f"{finding.message} (cell {cell})")


_CALLABLE = Paired | Object | OwnClass | Method | OwnFunction | OwnPartial | Several


def _steps(guard: LineGuard | None) -> Iterator[LineGuard]:
    while guard:
        yield guard
        guard = guard.outer


def _conditions(guard: LineGuard) -> Iterator[object]:
    return (step.condition for step in _steps(guard))


def _is_private(function: OwnFunction) -> bool:
    return function.name.startswith("_") and not function.name.endswith("__")

"""The libraries before and after an upgrade. Every question to the evaluator is asked here, of both."""

from collections.abc import Callable, Collection, Container, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from signote._internal.api.change import Change
from signote._internal.api.diff.symbols import compare_symbols
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.symbols import symbol_of, symbol_of_callable
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.targets import USUAL, targets_for
from signote._internal.callers.members import Members
from signote._internal.callers.values import PLAIN, CallArguments, Paired, merged, plain
from signote._internal.config.model import Reading
from signote._internal.python import questions, stdlib
from signote._internal.python.annotations import of_annotation, typed_twin
from signote._internal.python.paths import holders
from signote._internal.python.program import Class, Function, Module, Program, qualified_name
from signote._internal.python.questions import Answer
from signote._internal.python.target import Target
from signote._internal.python.values import (
    ABSENT,
    MORE,
    SCALARS,
    UNKNOWN,
    Absent,
    Foreign,
    Instance,
    Partial,
    Unknown,
    Value,
    alternatives,
    is_maybe,
    maybe,
)
from signote._internal.sources.tree import Source

ReadApis = Callable[[Container[str]], tuple[Api, Api, Sequence[Change]]]
_Answer = TypeVar("_Answer")
_NO_API = Api("", {})
_MAX_ITEMS = 20


@dataclass(eq=False)
class Library:
    """One import package."""

    name: str
    package: str
    versions: tuple[str | None, str | None]
    read: ReadApis
    """Its two APIs and their diff, at least for the paths that these names end. Only a report needs them."""
    distributions: Collection[str] = ()
    """The names that it may be installed under, in canonical form."""
    has_moved: bool = True
    is_locked: bool = False
    """It comes from a lock file, so the code that is checked is not its own repository."""
    is_dropped: bool = False


class Lookup(NamedTuple):
    """What an import or a name leads to."""

    pair: Paired
    old: Answer
    new: Answer


class Releases:
    def __init__(self, old: Program, new: Program, libraries: Sequence[Library]) -> None:
        self.elsewhere: dict[str, Releases] = {}
        """The same two on other targets."""
        self.old, self.new = old, new
        self.libraries = {library.package: library for library in libraries}
        self.namespaces = {above for package in self.libraries for above in holders(package)}
        self.library_at = cache(self._library_at)
        self.members = cache(lambda library: Members(old, new, library.package))
        self._normalizers = Normalizer(), Normalizer()
        self._answers: dict[tuple[Any, ...], tuple[Any, Any]] = {}
        self._instance = cache(Instance)

    def _library_at(self, path: str) -> Library | None:
        return next((self.libraries[start] for start in (path, *holders(path)) if start in self.libraries), None)

    def imported(self, path: str) -> Lookup:
        old, new = (questions.import_module(program, path) for program in (self.old, self.new))
        return Lookup(Paired(_value(old), _value(new), None, path), old, new)

    def member(self, owner: Paired, name: str) -> Lookup:
        old, new = self._look_up(self.old, owner.old, name), self._look_up(self.new, owner.new, name)
        return Lookup(Paired(_value(old), _value(new), owner, name), old, new)

    def find(self, path: str, *, is_old: bool) -> Value:
        program, (top, *names) = self.old if is_old else self.new, path.split(".")
        found = questions.import_module(program, top).value
        for name in names:
            found = self._look_up(program, found, name).value
        return found

    def counterpart(self, owner: Paired) -> Paired | None:
        """What stands here for another target's module, class or instance."""
        was, now = (
            one.name if isinstance(one, Module) else qualified_name(one) for one in (owner.cls.old, owner.cls.new)
        )
        old, new = self.find(was, is_old=True), self.find(now, is_old=False)
        same = Paired(old, new, owner.owner, owner.name)
        is_found = isinstance(old, Module | Class) and isinstance(new, Module | Class)
        return None if not is_found else self.instance(same, is_exact=owner.is_exact) if owner.is_instance else same

    def instance(self, cls: Paired, *, is_exact: bool = False) -> Paired:
        old, new = (self._instance(side) if isinstance(side, Class) else UNKNOWN for side in (cls.old, cls.new))
        return Paired(old, new, cls.owner, cls.name, is_exact)

    def result(self, callee: Paired, arguments: CallArguments) -> Value:
        return self.paired(self._result(self.old, callee.old, arguments), self._result(self.new, callee.new, arguments))

    def parameter_type(self, method: Paired, position: int) -> Value:
        """Any object of the type that a bound method states for one of its parameters."""
        found = []
        for side in (method.old, method.new):
            function = (typed_twin(side) or side) if isinstance(side, Function) else None
            stated = function.outline.parameters[position : position + 1] if function else ()
            is_plain = function and stated and stated[0].is_positional
            found.append(of_annotation(stated[0].annotation, function.scope) if function and is_plain else UNKNOWN)
        return self.paired(found[0], found[1])

    def signatures(self, callee: Paired) -> tuple[Symbol | None, Symbol | None]:
        """What a call accepts in each release. None where source does not tell."""

        def signature(side: Value, normalizer: Normalizer) -> Symbol | None:
            # A method takes the same from each instance of a class.
            is_method = isinstance(side, Function) and isinstance(side.bound_to, Instance)
            key = (side.unbound, side.bound_to.cls) if is_method else (id(side),)
            return self._remembered(key, partial(symbol_of_callable, side, normalizer), None)

        return signature(callee.old, self._normalizers[0]), signature(callee.new, self._normalizers[1])

    def changes(self, member: Lookup) -> list[Change]:
        """What the diff says of a name that both releases declare."""
        is_member = member.pair.owner is not None and not isinstance(member.pair.owner.either, Module)
        sides = zip((member.old.declaration, member.new.declaration), self._normalizers, strict=True)
        found = [symbol_of(one, is_member, normalizer) for one, normalizer in sides if one]
        return differences(*found) if len(found) == 2 else []

    def paired(self, old: Value, new: Value, owner: Paired | None = None, name: str = "") -> Value:
        """One value for what the releases give. Where only one of them tells, the other is taken to give the same."""
        before, after = ([v for v in alternatives(side) if v is not None and v is not ABSENT] for side in (old, new))
        if len(before) == len(after) == 1:
            return self._paired(before[0], after[0], owner, name)
        if not any(map(_tells, before)):
            return merged(self._paired(UNKNOWN, one, owner, name) for one in after) if after else None
        twins = {qualified_name(getattr(one, "cls", None)): one for one in after}
        return merged(
            self._paired(one, twins.get(qualified_name(one.cls), UNKNOWN) if isinstance(one, Instance) else UNKNOWN)
            for one in before
        )

    def _paired(self, old: Value, new: Value, owner: Paired | None = None, name: str = "") -> Value:
        match old if _tells(old) else new:
            case Instance(Class()) if not isinstance(new, Function | Class):
                return self._instances(old, new)
            case Instance(Foreign(path) as cls, [_, *_] as given) if stdlib.has_module(path):
                return Instance(cls, self._parts(given, *(getattr(side, "arguments", None) for side in (old, new))))
            case Instance(Foreign(path)):
                return UNKNOWN if path.startswith(("typing.", "collections.abc.")) else PLAIN
            case tuple() | list() as told if len(told) <= _MAX_ITEMS:
                return type(told)(self._parts(told, old, new))
            case Class() as cls if not (isinstance(old, Class) and isinstance(new, Class)) and owner is None:
                return self._instances(*(self._instance(cls) if side is cls else UNKNOWN for side in (old, new))).cls
            case Module() | Class() | Function() | Instance() | Partial():
                return Paired(old, new, owner, name)
            case Foreign(path) as told:
                return told if stdlib.has_module(path) and old == new else UNKNOWN
            case told:
                return PLAIN if _tells(told) else UNKNOWN

    def _parts(self, told: Sequence[Value], *sides: Value) -> tuple[Value, ...]:
        old, new = (s if isinstance(s, tuple | list) and len(s) == len(told) else [UNKNOWN] * len(told) for s in sides)
        parts = map(self.paired, old, new)
        return tuple(maybe(part) if is_maybe(one) else part for one, part in zip(told, parts, strict=True))

    def _instances(self, old: Value, new: Value) -> Paired:
        was, now = (s.cls if isinstance(s, Instance) and isinstance(s.cls, Class) else None for s in (old, new))
        if was and was.scope.file != was.scope.module.file:  # A stub's annotation leads to the stub's class.
            old = self._instance(was := self.twin(was, is_old=True) or was)
        if now and now.scope.file != now.scope.module.file:
            new = self._instance(now := self.twin(now, is_old=False) or now)
        if was and (now is None or qualified_name(now) != qualified_name(was)):
            twin = self.twin(was, is_old=False)
            # An annotation that only got vaguer says nothing of the object.
            new = self._instance(twin) if twin and (now is None or now in twin.mro) else new if now else UNKNOWN
        elif now and was is None:
            old = self._instance(twin) if (twin := self.twin(now, is_old=True)) else UNKNOWN
        return Paired(old, new)

    def twin(self, cls: Class, *, is_old: bool) -> Class | None:
        """What a release has in the place of a class: where it is defined, or in a package that offers it."""
        paths = (f"{package}.{cls.outline.name}" for package in holders(cls.scope.module.name))
        offered = (path for path in paths if self.find(path, is_old=cls.scope.program is self.old) is cls)
        found = (self.find(path, is_old=is_old) for each in ([qualified_name(cls)], offered) for path in each)
        return next((one for one in found if isinstance(one, Class)), None)

    def homes(self, pair: Paired, *, is_name: bool) -> Iterator[Library]:
        """The libraries that may have changed it. A module answers for the names that it has."""
        is_modules = is_name and pair.owner and isinstance(pair.owner.either, Module)
        yield from self.homes(pair.owner, is_name=False) if pair.owner and is_modules else ()
        yield from filter(None, map(self.library_at, [*modules_of(pair), *([] if pair.owner else [pair.name])]))
        yield from self.homes(pair.owner, is_name=False) if pair.owner else ()

    def blame(self, pair: Paired, *, is_name: bool = True) -> Library | None:
        """Of those that have moved, the one that it belongs to."""
        return next((library for library in self.homes(pair, is_name=is_name) if library.has_moved), None)

    def _look_up(self, program: Program, owner: Value, name: str) -> Answer:
        if owner is ABSENT:
            return Answer("absent")
        is_any = isinstance(owner, Instance) and not (owner.arguments or owner.attributes)
        owner = self._instance(owner.cls) if is_any else owner
        return self._remembered((id(owner), name), partial(questions.look_up, program, owner, name), Answer("unknown"))

    def _result(self, program: Program, callee: Value, arguments: CallArguments) -> Value:
        def passed(value: Value) -> Value:
            if isinstance(value, Paired) and (side := value.old if program is self.old else value.new) is not ABSENT:
                return side
            return plain(value) if isinstance(plain(value), SCALARS) else UNKNOWN

        positional = (*map(passed, arguments.values), *[MORE] * arguments.has_more_positional)
        keywords: dict[Any, Any] = {name: passed(one.value) for name, one in arguments.keywords.items()}
        keywords |= {UNKNOWN: UNKNOWN} if arguments.has_more_keywords else {}
        key = (id(callee), *map(_identity, positional), *((name, _identity(one)) for name, one in keywords.items()))
        ask = partial(questions.result_of, program, callee, positional, keywords)
        return UNKNOWN if callee is ABSENT else self._remembered((program, *key), ask, UNKNOWN)

    def _remembered(self, key: tuple[object, ...], ask: Callable[[], _Answer], unknown: _Answer) -> _Answer:
        """The question is kept too, since the key has the `id` of what it holds."""
        if key not in self._answers:
            try:
                self._answers[key] = ask, ask()
            except RecursionError:  # It is past the budget, like any question that takes too long.
                self._answers[key] = ask, unknown
        return cast(_Answer, self._answers[key][1])


@contextmanager
def open_releases(
    sides: Sequence[tuple[Sequence[Source], Reading]], libraries: Sequence[Library], requires_python: str | None
) -> Iterator[Releases]:
    targets = list(targets_for(requires_python).items())
    platforms = [(name, target) for name, target in targets if target.python == Target().python]
    with ExitStack() as stack:
        found = {}
        for name, target in targets[: len(platforms) + 1]:  # The oldest Python comes next.
            old, new = (stack.enter_context(questions.open_program(*side, target)) for side in sides)
            found[name] = Releases(old, new, libraries)
        releases = found.pop(USUAL)
        releases.elsewhere = found
        yield releases


def differences(before: Symbol, after: Symbol) -> list[Change]:
    return list(compare_symbols("", before, after, _NO_API, _NO_API))


def modules_of(pair: Paired) -> list[str]:
    """Those that define it, or a class and its bases."""
    target = pair.cls.either
    own = (one for one in (target.mro if isinstance(target, Class) else [target]) if isinstance(one, Class | Function))
    return [target.name] if isinstance(target, Module) else [one.scope.module.name for one in own]


def packages_of(value: Value) -> set[str]:
    paths = modules_of(value) if isinstance(value, Paired) else [value.path] if isinstance(value, Foreign) else []
    return {path.partition(".")[0] for path in paths}


def _value(answer: Answer) -> Value:
    return ABSENT if answer.outcome in ("absent", "refused") else answer.value


def _tells(value: Value) -> bool:
    return not isinstance(value, Unknown | Absent) and (type(value) is not Foreign or stdlib.has_module(value.path))


def _identity(value: Value) -> object:
    return repr(value) if isinstance(value, SCALARS) else id(value)

"""The libraries before and after an upgrade. Every question to the evaluator is asked here, of both."""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, TypeVar, cast

from signote._internal.api.change import Change
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.symbols import messages_of, symbol_of_callable
from signote._internal.api.extract.traits import enforces_abstract
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.callers.values import (
    CallArguments,
    Container,
    ContainerKind,
    Paired,
    Plain,
    Value,
    join,
    row_of,
)
from signote._internal.python import fields, questions, stdlib, values
from signote._internal.python.annotations import annotated, members, of_annotation, typed_twin
from signote._internal.python.exports import star_names
from signote._internal.python.expressions import dotted_name, items_of, last_name
from signote._internal.python.outline.text import ModuleText
from signote._internal.python.paths import holders, is_within, leaf, parent
from signote._internal.python.program import Class, Function, Module, Program, Property, qualified_name, unwrap
from signote._internal.python.questions import Answer
from signote._internal.python.run import Warned
from signote._internal.python.signatures import signature_of
from signote._internal.python.values import ABSENT, MORE, UNKNOWN, Foreign, Given, Instance

_Answer = TypeVar("_Answer")
_CONTAINERS: Mapping[tuple[str, ...], tuple[ContainerKind, int]] = {
    ("Generator", "Iterable", "Iterator", "Sequence", "Collection", "Set", "deque", "list", "set", "tuple"): (
        "collection",
        0,
    ),
    ("Dict", "Mapping", "dict"): ("mapping", -1),
    ("Awaitable", "Coroutine", "Future", "Task"): ("awaitable", -1),
    ("ContextManager",): ("context", 0),
    ("Callable",): ("callable", -1),
}
"""How the standard library's generic types end, with the place of the type argument that says what each gives."""


@dataclass(eq=False)
class Library:
    """One import package. Its APIs are only read when something is to be said about it."""

    name: str
    package: str
    versions: tuple[str | None, str | None]
    read: Callable[[], tuple[Api, Api, Sequence[Change]]]
    distributions: Collection[str] = ()
    """The names that it may be installed under, in canonical form."""
    has_moved: bool = True
    is_locked: bool = False
    """It comes from a lock file, so the code that is checked is not its own repository."""
    is_dropped: bool = False

    @cached_property
    def _read(self) -> tuple[Api, Api, Sequence[Change]]:
        return self.read()

    @property
    def old(self) -> Api:
        return self._read[0]

    @property
    def new(self) -> Api:
        return self._read[1]

    @property
    def changes(self) -> Sequence[Change]:
        return self._read[2]

    def changes_at(self, path: str) -> Sequence[Change]:
        """The changes to a symbol, by any of its paths."""
        listed = self.old.resolve(path) or self.new.resolve(path)
        return self._by_path.get(path) or self._by_path.get(listed or "", ())

    def public_path(self, definition: Class | Function, *, is_old: bool) -> str:
        """Or else where it is defined."""
        place = definition.scope.file, definition.outline.place.line
        return self._paths[not is_old].get(place) or qualified_name(definition)

    def tells_releases_apart(self, name: str) -> bool:
        """Whether only one release has a class with a member of this name."""
        return (name in self.members_named[0]) != (name in self.members_named[1])

    @cached_property
    def members_named(self) -> list[dict[str, list[str]]]:
        """For each release: the members of all its classes, by their names."""
        found: list[dict[str, list[str]]] = [{}, {}]
        for api, named in zip((self.old, self.new), found, strict=True):
            for path in api.symbols:
                if (holder := api.symbols.get(parent(path))) and holder.kind == "class":
                    named.setdefault(leaf(path), []).append(path)
        return found

    @cached_property
    def owners_of_changed(self) -> Mapping[str, list[str]]:
        """For each name, the classes in which a member of that name has a breaking change."""
        found: dict[str, list[str]] = {}
        for path in dict.fromkeys(change.symbol for change in self.changes if change.breaking):
            if (holder := self.old.get(parent(path))) and holder.kind == "class":
                found.setdefault(leaf(path), []).append(parent(path))
        return found

    @cached_property
    def _paths(self) -> list[dict[tuple[str | None, int | None], str]]:
        return [
            {(s.file, api.lines.get(path)): path for path, s in api.symbols.items() if s.kind in ("class", "function")}
            for api in (self.old, self.new)
        ]

    @cached_property
    def _by_path(self) -> Mapping[str, list[Change]]:
        found = defaultdict(list)
        for change in self.changes:
            for path in (change.symbol, *change.aliases):
                found[path].append(change)
        return found


class Lookup(NamedTuple):
    """What an import or a name leads to."""

    pair: Paired
    old: Answer
    new: Answer


class Passed(NamedTuple):
    """The arguments with which a library calls a function that callers supply."""

    positional: int
    keywords: tuple[str, ...] = ()


class Releases:
    def __init__(self, old: Program, new: Program, libraries: Sequence[Library]) -> None:
        self.old, self.new = old, new
        self.libraries = {library.package: library for library in libraries}
        self.namespaces = {above for package in self.libraries for above in holders(package)}
        self._normalizers = {old: Normalizer(), new: Normalizer()}
        self._answers: dict[tuple[Any, ...], tuple[Any, Any]] = {}
        self._borrowed: dict[str, Value] = {}
        self._instance = cache(Instance)
        self._nodes = cache(_nodes)

    def library_at(self, path: str) -> Library | None:
        return next((self.libraries[start] for start in (path, *holders(path)) if start in self.libraries), None)

    def imported(self, path: str) -> Lookup:
        old, new = (questions.import_module(program, path) for program in (self.old, self.new))
        return Lookup(Paired(_value(old), _value(new), None, path), old, new)

    def member(self, owner: Paired, name: str) -> Lookup:
        old, new = self._look_up(self.old, owner.old, name), self._look_up(self.new, owner.new, name)
        return Lookup(Paired(_value(old), _value(new), owner, name), old, new)

    def instance(self, cls: Paired, *, is_exact: bool = False) -> Paired:
        old, new = (self._instance(side) if isinstance(side, Class) else UNKNOWN for side in (cls.old, cls.new))
        return replace(cls, old=old, new=new, is_exact=is_exact)

    def result(self, callee: Paired, arguments: CallArguments) -> Value:
        return self.paired(self._result(self.old, callee.old, arguments), self._result(self.new, callee.new, arguments))

    def paired(self, old: values.Value, new: values.Value, owner: Paired | None = None, name: str = "") -> Value:
        """One value for what the releases give. Where only one of them tells, the other is taken to give the same."""
        before, after = (
            [one for one in values.alternatives(side) if one is not None and one is not ABSENT] for side in (old, new)
        )
        if len(before) == len(after) == 1:
            return self._paired(before[0], after[0], owner, name)
        if not any(map(_tells, before)):
            return join(self._paired(UNKNOWN, one, owner, name) for one in after) if after else Plain(None)
        twins = {qualified_name(getattr(one, "cls", None)): one for one in after}
        return join(
            self._paired(one, twins.get(qualified_name(one.cls), UNKNOWN) if isinstance(one, Instance) else UNKNOWN)
            for one in before
        )

    def annotated(self, node: ast.expr, type_of: Callable[[ast.expr], Value]) -> Value:
        """Any object of a type in callers' code. `type_of` gives a name's Foreign class, or else any object of it."""

        def resolve(name: ast.expr) -> values.Value:
            if isinstance(found := type_of(name), Foreign):
                return Foreign(found.path.replace("typing_extensions.", "typing."))
            self._borrowed[path := f"<{id(found)}>"] = found  # To the evaluator it is a class without source.
            return Foreign(path)

        outer, self._borrowed = self._borrowed, {}
        try:
            return self.paired(stated := annotated(node, resolve), stated)
        finally:
            self._borrowed = outer

    def symbol(self, callee: values.Value, *, is_old: bool) -> Symbol | None:
        """None where source does not tell what a call accepts."""
        normalizer = self._normalizers[self.old if is_old else self.new]
        # A method takes the same from each instance of a class.
        is_method = isinstance(callee, Function) and isinstance(callee.bound_to, Instance)
        key = (callee.unbound, callee.bound_to.cls) if is_method else (id(callee),)
        return self._remembered(key, partial(symbol_of_callable, callee, normalizer), None)

    def gives_data(self, callee: values.Value) -> bool:
        """Whether its result in the new release is surely not awaitable."""
        result = self._result(self.new, callee, CallArguments(0, has_more_positional=True, has_more_keywords=True))
        kinds = (one.cls if isinstance(one, Instance) else one for one in values.alternatives(result))
        return all(
            isinstance(one, (*values.SCALARS, *values.COLLECTIONS, dict))
            or (isinstance(one, Foreign) and one.path.startswith("builtins."))
            or (isinstance(one, Class) and not one.has_unseen_base and not one.member("__await__"))
            for one in kinds
        )

    def has_fields(self, cls: Paired) -> bool:
        """Whether a subclass's annotations make its constructor."""
        return isinstance(cls.new, Class) and fields.may_have_fields(cls.new)

    def keeps_extras(self, callee: values.Value) -> bool:
        """Whether what goes to its `*args` in the new release surely goes to no other parameter."""
        function = signature.function if (signature := signature_of(self.new, callee)) else None
        nodes = list(ast.walk(definition)) if function and (definition := self._definition(function)) else []
        stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        is_plain = function is not None and getattr(callee, "front", None) is None and function.outline.warning is None
        return is_plain and stored.isdisjoint(node.arg for node in nodes if isinstance(node, ast.arg))

    def notice(self, callee: Paired, keyword: str) -> str | None:
        """What either release says to a caller who passes a keyword."""
        for program, side in (self.new, callee.new), (self.old, callee.old):
            signature = signature_of(program, side)
            marked = [
                one.deprecation for one in (signature.accepted if signature else ()) if one.parameter.name == keyword
            ]
            run = program.evaluator.start(is_lazy=True)
            run.attempt(partial(run.call, side, values.Arguments((MORE,), {keyword: Given(is_passed=True)})))
            warned = (one.message for one in run.events if isinstance(one, Warned) and keyword in one.message)
            if message := next(filter(None, (*marked, *warned)), None):
                return message
        return None

    def calls_on_self(self, method: Paired) -> Iterator[list[Passed]]:
        """For each release: how the module that defines a method calls it on `self`."""
        for side in method.old, method.new:
            calls = self._nodes(side.scope.module, side.scope.file)[1] if isinstance(side, Function) else {}
            yield [_passed(call) for call in calls.get(f"self.{method.name}", ())]

    def calls_of_hooks(self, cls: Paired) -> Iterator[list[Passed]]:
        """For each release: how a class and its bases call methods that they find on `self` by a computed name."""
        for side in cls.old, cls.new:
            scopes = {base.scope.file: base.scope for base in getattr(side, "mro", ()) if isinstance(base, Class)}
            functions = (one for file, scope in scopes.items() for one in self._nodes(scope.module, file)[0].values())
            yield [_passed(call) for function in functions for call in _calls_of_hooks(function)]

    def calls_of_argument(self, callee: Paired, parameter: str) -> Iterator[list[Passed]]:
        """For each release: how it calls what is passed for a parameter, by its annotation or else by its code."""
        for program, side in (self.old, callee.old), (self.new, callee.new):
            function = signature.function if (signature := signature_of(program, side)) else None
            if function is None or (definition := self._definition(function)) is None:
                yield []
                continue
            nodes = list(ast.walk(definition))
            stated = (node.annotation for node in nodes if isinstance(node, ast.arg) and node.arg == parameter)
            types = [
                one.slice
                for one in members(next(stated, None))
                if isinstance(one, ast.Subscript) and last_name(one) == "Callable"
            ]
            listed = [first.elts for one in types if isinstance(first := items_of(one)[0], ast.List)]
            kept = (
                dotted_name(n.targets[0])
                for n in nodes
                if isinstance(n, ast.Assign) and dotted_name(n.value) == parameter
            )
            elsewhere = self._nodes(function.scope.module, function.scope.file)[1]
            calls = [node for node in nodes if isinstance(node, ast.Call) and dotted_name(node.func) == parameter]
            calls += [call for name in kept if name and "." in name for call in elsewhere.get(name, ())]
            yield [Passed(len(listed[0]))] if len(listed) == len(types) == 1 else list(map(_passed, calls))

    def instance_in_both(self, cls: Class) -> Paired:
        return self._instances(self._instance(cls), UNKNOWN)

    def _definition(self, function: Function) -> ast.AST | None:
        return self._nodes(function.scope.module, function.scope.file)[0].get(function.outline.place.line)

    def parameter_type(self, method: Paired, position: int) -> Value:
        """Any object of the type that a bound method states for one of its parameters."""
        found = []
        for side in (method.old, method.new):
            function = (typed_twin(side) or side) if isinstance(side, Function) else None
            stated = function.outline.parameters[position : position + 1] if function else ()
            is_plain = function and stated and stated[0].is_positional
            found.append(of_annotation(stated[0].annotation, function.scope) if function and is_plain else UNKNOWN)
        return self.paired(found[0], found[1])

    def find(self, path: str, *, is_old: bool) -> values.Value:
        program, (top, *names) = self.old if is_old else self.new, path.split(".")
        found = questions.import_module(program, top).value
        for name in names:
            found = self._look_up(program, found, name).value
        return found

    def blame(self, pair: Paired, *, is_name: bool = False) -> tuple[Library, str]:
        """The library that changed it, and its path there. A module answers for the names that it has."""
        homes = list(self._homes(pair, is_name))
        library = next(
            (one for one in homes if one.has_moved), homes[0] if homes else next(iter(self.libraries.values()))
        )
        path, target = self._path(pair, is_name), pair.cls.either
        if not is_within(path, library.package) and isinstance(target, Class | Function):
            path = self._public_path(target)
        return library, path

    def library_of(self, pair: Paired) -> Library | None:
        """Of those that have moved, the one that a name belongs to."""
        return next((library for library in self._homes(pair, is_name=True) if library.has_moved), None)

    def _homes(self, pair: Paired, is_name: bool) -> Iterator[Library]:
        target = pair.cls.either
        own = [*target.mro] if isinstance(target, Class) else [target]
        paths = [one.name if isinstance(one, Module) else qualified_name(one) for one in own if _is_defined(one)]
        found = list(filter(None, map(self.library_at, paths if pair.owner else [*paths, pair.name])))
        around = list(self._homes(pair.owner, is_name=False)) if pair.owner else []
        is_modules = is_name and pair.owner and isinstance(pair.owner.either, Module)
        return iter([*around, *found] if is_modules else [*found, *around])

    def _path(self, pair: Paired, is_name: bool = False) -> str:
        """As the code writes it. What is reached through another module's import is known by its own."""
        written, target = f"{self._path(pair.owner)}.{pair.name}" if pair.owner else pair.name, pair.cls.either
        library = self.library_at(written)
        if (is_name and written) or (library and library.has_moved and library.old.resolve(written)):
            return written
        if isinstance(target, Class):
            return self._public_path(target)
        return target.name if isinstance(target, Module) else written

    def _public_path(self, definition: Class | Function) -> str:
        library, is_old = self.library_at(definition.scope.module.name), definition.scope.program is self.old
        is_read = library and library.has_moved
        return library.public_path(definition, is_old=is_old) if library and is_read else qualified_name(definition)

    def _paired(self, old: values.Value, new: values.Value, owner: Paired | None = None, name: str = "") -> Value:
        match old if _tells(old) else new:
            case Instance(Foreign(path)) if path in self._borrowed:
                return self._borrowed[path]
            case Foreign(path) if path in self._borrowed:
                return getattr(self._borrowed[path], "cls", None)
            case Instance(Class()) if not isinstance(new, Function | Class):
                return self._instances(old, new)
            case Instance(Foreign(path)) as told:
                rows = (
                    row for endings, row in _CONTAINERS.items() if stdlib.has_module(path) and path.endswith(endings)
                )
                if (row := next(rows, None)) is None or not told.arguments:
                    return None if path.startswith(("typing.", "collections.abc.")) else Plain()
                given = (
                    s.arguments[row[1]] if isinstance(s, Instance) and s.arguments else UNKNOWN for s in (old, new)
                )
                return Container(row[0], self.paired(next(given), next(given)))
            case tuple() | list() as told if len(told) <= 20:
                sides = (
                    s if isinstance(s, tuple | list) and len(s) == len(told) else [UNKNOWN] * len(told)
                    for s in (old, new)
                )
                items = [self.paired(*both) for both in zip(*sides, strict=True)]
                is_counted = isinstance(told, tuple) and not any(map(values.is_maybe, told))
                return row_of(items) if is_counted else Container("collection", join(items))
            case Class() as cls if not (isinstance(old, Class) and isinstance(new, Class)) and owner is None:
                return self._instances(*(self._instance(cls) if side is cls else UNKNOWN for side in (old, new))).cls
            case Module() | Class() | Function() | Instance() | values.Partial():
                return Paired(old, new, owner, name)
            case Foreign(path):
                return Foreign(path) if stdlib.has_module(path) and old == new else None
            case told:
                return Plain() if _tells(told) else None

    def _instances(self, old: values.Value, new: values.Value) -> Paired:
        was, now = (
            side.cls if isinstance(side, Instance) and isinstance(side.cls, Class) else None for side in (old, new)
        )
        if was and was.scope.file != was.scope.module.file:  # A stub's annotation leads to the stub's class.
            old = self._instance(was := self._twin(was, is_old=True) or was)
        if now and now.scope.file != now.scope.module.file:
            new = self._instance(now := self._twin(now, is_old=False) or now)
        if was and (now is None or qualified_name(now) != qualified_name(was)):
            twin = self._twin(was, is_old=False)
            # An annotation that only got vaguer says nothing of the object.
            new = self._instance(twin) if twin and (now is None or now in twin.mro) else new if now else UNKNOWN
        elif now and was is None:
            old = self._instance(twin) if (twin := self._twin(now, is_old=True)) else UNKNOWN
        return Paired(old, new)

    def _twin(self, cls: Class, *, is_old: bool) -> Class | None:
        """What a release has in the place of a class."""
        found = self.find(qualified_name(cls), is_old=is_old)
        if not isinstance(found, Class) and (library := self.library_at(cls.scope.module.name)) and library.has_moved:
            path = self._public_path(cls)
            moves = (change.moved_to for change in library.changes_at(path) if change.moved_to and not is_old)
            candidates = (self.find(one, is_old=is_old) for one in (path, *moves))
            found = next((one for one in candidates if isinstance(one, Class)), None)
        return found if isinstance(found, Class) else None

    def _look_up(self, program: Program, owner: values.Value, name: str) -> Answer:
        if owner is ABSENT:
            return Answer("absent")
        is_any = isinstance(owner, Instance) and not (owner.arguments or owner.attributes)
        owner = self._instance(owner.cls) if is_any else owner
        return self._remembered((id(owner), name), partial(questions.look_up, program, owner, name), Answer("unknown"))

    def _result(self, program: Program, callee: values.Value, arguments: CallArguments) -> values.Value:
        def passed(value: Value) -> values.Value:
            if isinstance(value, Paired) and (side := value.old if program is self.old else value.new) is not ABSENT:
                return side
            return value.value if isinstance(value, Plain) and isinstance(value.value, values.SCALARS) else UNKNOWN

        positional = (*(passed(one.value) for one in arguments.positional), *[MORE] * arguments.has_more_positional)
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


def deprecation_of(entity: values.Value) -> str | None:
    """The message, if using it warns. A note in a docstring does not."""
    function = entity.getter if isinstance(entity, Property) else entity
    if (
        not isinstance(entity, Module | Class | Function | Property)
        or (message := messages_of(entity).get(None)) is None
    ):
        return None
    outline = function.outline if isinstance(function, Function) else None
    return None if outline and outline.documented and not (outline.warning or outline.decorators) else message


def starred_names(module: values.Value) -> Collection[str]:
    return star_names(module) if isinstance(module, Module) else ()


def packages_of(pair: Paired) -> set[str]:
    """The top-level packages that a function, or a class and its bases, come from."""
    target = pair.either
    return {qualified_name(one).partition(".")[0] for one in (target.mro if isinstance(target, Class) else [target])}


def abstract_members(cls: values.Value) -> set[str]:
    if not isinstance(cls, Class) or not enforces_abstract(cls):
        return set()
    members = (
        (name, unwrap(cls.member(name))) for base in cls.mro if isinstance(base, Class) for name in base.body.names()
    )
    methods = ((name, member.getter if isinstance(member, Property) else member) for name, member in members)
    return {name for name, method in methods if isinstance(method, Function) and method.is_abstract}


def field_count(cls: values.Value) -> int | None:
    """For a named tuple."""
    return len(fields.fields(cls)) or None if isinstance(cls, Class) and cls.inherits("builtins.tuple") else None


def _nodes(module: Module, file: str | None) -> tuple[dict[int, ast.AST], dict[str | None, list[ast.Call]]]:
    """A file's functions by their lines, and its calls by the names that they call."""
    functions: dict[int, ast.AST] = {}
    calls: dict[str | None, list[ast.Call]] = {}
    code = module.finder.source.tree.read(module.finder.in_tree(file)) if file else b""
    for node in ast.walk(ModuleText(code, file or "").tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            functions[node.lineno] = node
        elif isinstance(node, ast.Call):
            calls.setdefault(dotted_name(node.func), []).append(node)
    return functions, calls


def _calls_of_hooks(function: ast.AST) -> Iterator[ast.Call]:
    def is_hook(node: ast.expr) -> bool:
        match node:
            case ast.Call(ast.Name("getattr"), [ast.Name("self"), name, *_]):
                return not isinstance(name, ast.Constant)
        return False

    nodes = list(ast.walk(function))
    hooks = {dotted_name(n.targets[0]) or "" for n in nodes if isinstance(n, ast.Assign) and is_hook(n.value)}
    return (n for n in nodes if isinstance(n, ast.Call) and (is_hook(n.func) or dotted_name(n.func) in hooks))


def _passed(call: ast.Call) -> Passed:
    count = sum(not isinstance(given, ast.Starred) for given in call.args)
    return Passed(count, tuple(keyword.arg for keyword in call.keywords if keyword.arg))


def _value(answer: Answer) -> values.Value:
    return ABSENT if answer.outcome in ("absent", "refused") else answer.value


def _tells(value: values.Value) -> bool:
    return not isinstance(value, values.Unknown | values.Absent) and (
        type(value) is not Foreign or stdlib.has_module(value.path)
    )


def _is_defined(value: values.Value) -> bool:
    return isinstance(value, Module | Class | Function)


def _identity(value: values.Value) -> object:
    return repr(value) if isinstance(value, values.SCALARS) else id(value)

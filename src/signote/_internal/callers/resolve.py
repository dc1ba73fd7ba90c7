"""Works out what each term of callers' code stands for, and whether each guard lets code run with the new release."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from signote._internal.callers import facts, names
from signote._internal.callers.facts import Runs
from signote._internal.callers.findings import AffectedUse
from signote._internal.callers.modules import Modules
from signote._internal.callers.names import Reached
from signote._internal.callers.releases import Library, Releases, packages_of
from signote._internal.callers.uses import (
    Annotation,
    Attempt,
    Attribute,
    Call,
    Caught,
    Choice,
    Comprehension,
    Constant,
    Decorated,
    Dictionary,
    Element,
    Handler,
    Imported,
    Inspected,
    InstanceOf,
    LineGuard,
    Operation,
    OwnClass,
    OwnFunction,
    OwnModule,
    OwnParameter,
    OwnScope,
    Starred,
    Survived,
    Term,
    Test,
    Use,
    Way,
    dotted,
)
from signote._internal.callers.values import (
    Alias,
    CallArguments,
    Container,
    Fact,
    Gone,
    Keywords,
    Method,
    NameListing,
    Object,
    OwnArgs,
    OwnPartial,
    OwnSuper,
    Paired,
    PassedValue,
    Placeholder,
    Plain,
    Several,
    Untyped,
    Value,
    alternatives,
    item_of,
    join,
    row_of,
    text_of,
)
from signote._internal.python import program, stdlib, values
from signote._internal.python.expressions import dotted_name
from signote._internal.python.paths import leaf
from signote._internal.python.values import Foreign

CATCH_ALL = frozenset(("BaseException", "Exception"))
_MAX_DEPTH = 120
_EMPTY_BASES = ("ABC", "Generic", "Protocol", "object")
_COPING_ERRORS = {"AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError"}
_ERRORS = {"import": "ImportError", "syntax": "TypeError"}
_READERS_OF_ANNOTATIONS = {"pydantic", "pydantic_settings"}
"""Their classes and decorators evaluate annotations even where Python does not."""
_FIXTURES = {"mocker": Foreign("unittest.mock"), "monkeypatch": Foreign("pytest.MonkeyPatch")}


class Resolver:
    """Each answer is worked out once, when it is first needed. One that depends on itself is unknown."""

    def __init__(
        self,
        releases: Releases,
        modules: Modules,
        model: Callable[["Resolver", Call, str], Value],
        error_of: Callable[[Use], str | None],
    ) -> None:
        """`model` knows the standard library's functions, and `error_of` what a use raises with the new release."""
        self.releases = releases
        self.modules = modules
        self.reached: dict[Term, Reached] = {}
        """For each term that names something of a library's."""
        self.implied: dict[Term, list[tuple[Term, int]]] = {}
        """What a call such as `getattr(x, "name")` does besides, each with its line."""
        self.seen: set[Library] = set()
        """The libraries that have moved, and that the code has imported so far."""
        self._model = model
        self._error_of = error_of
        self._values: dict[Term, Value] = {}
        self._holds: dict[LineGuard, Runs] = {}
        self._runs: dict[LineGuard | None, Runs] = {None: Runs.YES}
        self._lineages: dict[OwnClass, list[Value]] = {}
        self._placeholders: dict[Attempt, list[Placeholder]] = {}
        self._flagged: set[Attempt] = set()
        self._depth = 0

    def value(self, term: Term) -> Value:
        if term in self._values or term is None or self._depth > _MAX_DEPTH:
            return self._values.get(term)
        self._values[term] = None
        self._depth += 1
        try:
            found = self._values[term] = self._work_out(term)
        finally:
            self._depth -= 1
        return found

    def imply(self, call: Call, term: Term, line: int) -> Value:
        self.implied.setdefault(call, []).append((term, line))
        return self.value(term)

    def is_missing(self, term: Term) -> bool:
        """Whether it asks a library for a name that neither release has."""
        reached = self.reached.get(term)
        return reached is not None and isinstance(reached.value, Gone) and reached.finding is None

    def _work_out(self, term: Term) -> Value:  # noqa: C901 - one case for each kind of term
        match term:
            case Attribute(owner, name, purpose):
                return self._note(term, self.attribute(self.value(owner), name, purpose))
            case Constant(constant):
                return Plain(constant)
            case Call():
                return self._call(term)
            case Imported():
                return self._note(term, self._import(term))
            case OwnParameter():
                return self._parameter(term)
            case Element():
                reached = [self._item(term, one) for one in alternatives(self.value(term.owner))]
                return self._note(term, _either(reached))
            case Choice():
                return self._choice(term)
            case Operation(ast.Tuple | ast.List | ast.Set):
                return self._display(term)
            case Operation():
                return self._operation(term.operator, [self.value(operand) for operand in term.operands])
            case Dictionary():
                return self._table(term)
            case Annotation():
                return self._declared(term)
            case InstanceOf(classes):
                return self.instance_of(self.value(classes))
            case Starred():
                return self._note(term, self._starred(term))
            case Comprehension(item, tests, is_mapping):
                if isinstance(value := self.value(item), Fact) and not is_mapping:
                    return facts.collected(value, [self.value(test) for test in tests])
                return Container("mapping" if is_mapping else "collection", value)
            case Decorated(target, call):  # It is taken to stay as it is, unless it is known to become an instance.
                made = self.value(call) if isinstance(self.value(call.callee), Paired | Container) else None
                return made if isinstance(made, Paired) and made.is_instance else self.value(target)
        return term if isinstance(term, OwnClass | OwnFunction) else None

    def _note(self, term: Term, reached: Reached) -> Value:
        if reached.member or reached.finding:
            self.reached[term] = reached
        return reached.value

    # Names

    def _import(self, term: Imported) -> Reached:
        top, library = term.path.partition(".")[0], None if term.level else self.releases.library_at(term.path)
        # A file that only has a library's name, as `plugins/redis.py` has, is not what an import means.
        is_taken = library or (not term.level and top in self.releases.namespaces)
        if not is_taken or (library and library.is_locked and self.modules.provides(library.package)):
            if found := self.modules.imported(term):
                return Reached(found[-1])
        elif library:
            self.seen.update([library] * library.has_moved)
            return names.import_module(term.path, library, self.releases)
        return Reached(None if term.level else Foreign(term.path))

    def attribute(self, owner: Value, name: str, purpose: str = "read") -> Reached:
        reached = self._attribute(owner, name, purpose)
        if reached.finding and reached.finding.raises == "AttributeError" and purpose in _ERRORS:
            return reached._replace(finding=replace(reached.finding, raises=_ERRORS[purpose]))
        return reached

    def _attribute(self, owner: Value, name: str, purpose: str) -> Reached:
        match owner:
            case Paired() if name in ("__all__", "__dict__", "__code__"):
                return Reached(NameListing(owner) if name == "__dict__" else Fact(is_probe=True))
            case Paired() if isinstance(owner.either, program.Module | program.Class | values.Instance):
                return names.read(owner, name, purpose, self.releases)
            case OwnModule():
                scope = owner.scope
                is_bound = name in scope.names or name in scope.shared or scope.stars
                value = self.value(scope.look_up(name)) if is_bound else None
                return Reached(value or self.modules.submodule(owner, name))
            case Foreign(path):
                if library := self.releases.libraries.get(f"{path}.{name}"):  # in a namespace package
                    return names.import_module(library.package, library, self.releases)
                return Reached(facts.PYTHONS.get(f"{path}.{name}") or Foreign(f"{path}.{name}"))
            case Object(cls) | (OwnClass() as cls):
                return self.own_member(self.lineage(cls), name, owner, purpose)
            case OwnSuper(cls, receiver):
                return self.own_member(self.lineage(cls)[1:], name, receiver, purpose)
            case Fact() | Plain():
                return Reached(facts.attribute(owner, name))
            case Several(options):
                return _either([self._attribute(one, name, purpose) for one in options])
            case Gone():
                return Reached(owner)
            case None | Untyped() if name in ("__version__", "VERSION"):
                return Reached(Fact())
            case None | Untyped() | OwnFunction():  # A decorator may have made anything of a function.
                return Reached(Untyped(name))
        return Reached(None)

    def _starred(self, term: Starred) -> Reached:
        module, otherwise = self.value(term.module), term.otherwise
        if isinstance(module, OwnModule) and not term.name.startswith("_"):
            is_brought = term.name in module.scope.names or module.scope.stars
            if is_brought and (value := self.value(module.scope.look_up(term.name))):
                return Reached(value)
        value = self.value(otherwise)
        is_bound = value is not None or not isinstance(otherwise, Starred | None)
        reached = names.read_starred(module, term.name, is_bound, self.releases) if isinstance(module, Paired) else None
        return reached or self.reached.get(otherwise if isinstance(otherwise, Starred) else None) or Reached(value)

    # The callers' own classes and functions

    def lineage(self, cls: OwnClass) -> list[Value]:
        """Itself and its bases, in the order in which a member is looked for. A shared base comes after its heirs."""
        if cls not in self._lineages:
            self._lineages[cls] = [cls]
            bases = (
                base if isinstance(base, OwnClass | Foreign) or is_library_class(base) else None
                for base in map(self.value, cls.bases)
            )
            lines = [
                above for base in bases for above in (self.lineage(base) if isinstance(base, OwnClass) else [base])
            ]
            self._lineages[cls] = [
                cls,
                *(base for i, base in enumerate(lines) if base is None or base not in lines[i + 1 :]),
            ]
        return self._lineages[cls]

    def own_member(self, lineage: Sequence[Value], name: str, receiver: Value, purpose: str = "read") -> Reached:
        """What the first of these classes that has the name gives."""
        loss, is_instance = None, not isinstance(receiver, OwnClass)
        for base in lineage:
            if isinstance(base, OwnClass):
                if name in base.scope.names or (name in base.stores and is_instance):
                    return Reached(self._own_value(lineage, base, name, is_instance))
            elif isinstance(base, Paired):
                owner = self.releases.instance(base, is_exact=True) if is_instance else base
                member = self.releases.member(owner, name)
                if name == "__init__" or (member.old.outcome, member.new.outcome) != ("absent", "absent"):
                    reached = names.read(owner, name, purpose, self.releases)
                    if not (reached.finding and reached.finding.change == "removed"):
                        is_itself = reached.value == owner
                        return reached._replace(value=receiver) if is_itself else reached
                    loss = loss or reached
            elif not surely_lacks(base, name):
                return (
                    loss._replace(finding=replace(loss.finding, level="may-break"))
                    if loss and loss.finding
                    else Reached(None)
                )
        serves_more = any(isinstance(base, OwnClass) and "__getattr__" in base.scope.names for base in lineage)
        return Reached(None) if loss is None or serves_more else loss

    def library_owner(self, value: Value) -> Paired | None:
        """The library's object in which an attribute of this value is looked for."""
        if not isinstance(cls := value.cls if isinstance(value, Object) else value, OwnClass):
            return value if isinstance(value, Paired) else None
        base = next((base for base in self.lineage(cls) if isinstance(base, Paired)), None)
        return self.releases.instance(base) if base and isinstance(value, Object) else base

    def _own_value(self, lineage: Sequence[Value], cls: OwnClass, name: str, is_instance: bool) -> Value:
        term = cls.scope.names.get(name)
        value = self.value(term)
        if isinstance(value, OwnFunction):
            if value.kind == "property":
                return self._result(value) if is_instance else None
            is_static = value.kind == "function" and value.cls is not None
            return Method(value) if value.kind == "classmethod" or (is_instance and not is_static) else value
        if isinstance(term, Annotation):
            return None if self._is_descriptor(value) else value
        options = [
            self.value(base.stores[name]) for base in lineage if isinstance(base, OwnClass) and name in base.stores
        ]
        if name in cls.scope.names:
            # A library's function would be bound, and the metaclass of a model swaps each field for its value.
            is_function = isinstance(value, Paired) and isinstance(value.either, program.Function)
            is_object = isinstance(value, Object) or (isinstance(value, Paired) and value.is_instance)
            is_field = is_object and any(not isinstance(base, OwnClass | Foreign) for base in lineage)
            options.append(None if is_function or is_field or self._is_descriptor(value) else value)
        return join(options)

    def _is_descriptor(self, value: Value) -> bool:
        if isinstance(value, Object) and any(
            "__get__" in b.scope.names for b in self.lineage(value.cls) if isinstance(b, OwnClass)
        ):
            return True
        owner = self.library_owner(value)
        return bool(owner and owner.is_instance and self.releases.member(owner, "__get__").new.declaration)

    def _parameter(self, term: OwnParameter) -> Value:
        function, arguments = term.function, term.function.node.args
        position = [*function.parameters].index(term.name)
        if arguments.vararg and term.name == arguments.vararg.arg:
            return OwnArgs()
        if arguments.kwarg and term.name == arguments.kwarg.arg:
            return Keywords(taken=frozenset())
        if function.cls and function.kind != "function" and position == 0:
            return function.cls if function.kind == "classmethod" else Object(function.cls)
        is_given_fixtures = function.name.startswith("test") or _is_decorated(function, "fixture")
        found = (self._fixture(function, term.name) if is_given_fixtures else None) or self.value(term.annotation)
        if found or term.annotation.node or not function.cls or function.name.startswith("__"):
            return found
        match self.own_member(self.lineage(function.cls)[1:], function.name, Object(function.cls), "patch").value:
            case Method(overridden):  # An override takes what its base class says that it does.
                return self.value(overridden.parameters.get(term.name))
            case Paired() as overridden if position < len(arguments.posonlyargs) + len(arguments.args):
                return self.releases.parameter_type(overridden, position)
        return None

    def _fixture(self, function: OwnFunction, name: str) -> Value:
        """What pytest gives to a parameter: the result of the fixture of that name, here or in a conftest.py."""
        for module in (function.module, *self.modules.conftests(function.module)):
            found = self.value(module.scope.names.get(name))
            if isinstance(found, OwnFunction) and found is not function and _is_decorated(found, "fixture"):
                return item_of(self._result(found), "collection") if found.yields.ways else self._result(found)
        return _FIXTURES.get(name)

    def _result(self, function: OwnFunction) -> Value:
        declared = self.value(function.returns)
        if isinstance(declared, Paired | Object | Container | Several):
            return declared
        if function.yields.ways:
            return Container("collection", self.value(function.yields))
        return self.value(function.results) or declared

    # Calls

    def arguments(self, call: Call) -> CallArguments:
        positional: list[PassedValue] = []
        keywords: dict[str, PassedValue] = {}
        spread: list[Value] = []
        tables: list[Value] = []
        for argument in call.arguments:
            value = self.value(argument.term)
            if argument.keyword:
                keywords[argument.keyword] = PassedValue(argument.line, value)
            elif argument.stars == 2:
                tables.append(value)
                known = value.names if isinstance(value, Keywords) else {}
                keywords |= {name: PassedValue(argument.line, None, is_certain) for name, is_certain in known.items()}
            elif argument.stars and not spread and (row := _row(value)) is not None:
                positional += [PassedValue(argument.line)] * len(row)
            elif argument.stars or spread:
                spread.append(value)
            else:
                positional.append(PassedValue(argument.line, value))
        rest = next((table for table in tables if isinstance(table, Keywords) and table.taken is not None), None)
        rest = rest and (rest if len(tables) == 1 else replace(rest, is_intact=False))
        passes_args = spread == [OwnArgs()]
        return CallArguments(
            call.line, tuple(positional), keywords, bool(spread), bool(tables), passes_args, rest, call.is_awaited
        )

    def _call(self, call: Call) -> Value:
        if isinstance(call.callee, Attribute):
            owner, method = self.value(call.callee.owner), call.callee.name
            if isinstance(owner, Fact | Plain):
                return facts.method_result(owner, method, [self.value(given.term) for given in call.arguments])
            if isinstance(owner, Container | Keywords):
                return _method_result(owner, method)
        if isinstance(callee := self.value(call.callee), Foreign):
            return self._model(self, call, callee.path)
        arguments = self.arguments(call)
        given = [one.value for one in arguments.positional]
        if isinstance(callee, Paired) and (fact := facts.result(program.qualified_name(callee.either), given)):
            return fact
        result = join(self._result_of(one, arguments) for one in alternatives(callee))
        # A function that is given a version, and whose result is not known, most likely compares it.
        is_test = isinstance(callee, OwnFunction | Untyped | None) and result in (None, Plain())
        return (
            (facts.fold(None, given) if any(isinstance(one, Fact) for one in given) else result) if is_test else result
        )

    def _result_of(self, callee: Value, arguments: CallArguments) -> Value:
        match callee:
            case Paired(is_class=True):
                return self.releases.instance(callee, is_exact=True)
            case Paired(name=name) if facts.is_about_version(name) and not (arguments.positional or arguments.keywords):
                return Fact() if callee.owner and isinstance(callee.owner.either, program.Module) else None
            case Paired():
                return self.releases.result(callee, arguments)
            case OwnClass():
                return Object(callee)
            case Method(function) | (OwnFunction() as function):
                result = self._result(function)
                if _is_decorated(function, "contextmanager"):
                    return Container("context", item_of(result, "collection"))
                is_coroutine = isinstance(function.node, ast.AsyncFunctionDef) and not function.yields.ways
                return Container("awaitable", result) if is_coroutine else result
            case OwnPartial(inner):
                return self._result_of(inner, replace(arguments, has_more_positional=True, has_more_keywords=True))
        return callee if isinstance(callee, Gone) else item_of(callee, "callable")

    # Containers, operators and annotations

    def _item(self, term: Element, owner: Value) -> Reached:
        protocol, key = term.protocol, self.value(term.key)
        match owner:
            case Gone():
                return Reached(owner)
            case Fact() if term.key is None and protocol == "__iter__":
                return Reached(facts.each(owner))
            case Fact() | Plain() if term.key:
                found = facts.operate(ast.Subscript, [owner, key])
                return Reached(None if found == Plain() else found)
            case OwnClass() | Paired(is_class=True) if term.alias:
                return Reached(None if isinstance(key, Plain) and text_of(key) else owner)  # A generic class.
            case Foreign() | Alias() | None if term.alias and (term.owner is None or _is_generic(owner)):
                return Reached(Alias(self.value(term.alias)))
            case Object() | Paired(is_instance=True) if protocol != "__await__":
                method = self.attribute(owner, protocol, "syntax")
                given = (PassedValue(0, key),) * (protocol == "__getitem__")
                made = self._result_of(method.value, CallArguments(0, given))
                if protocol in ("__iter__", "__aiter__", "__aenter__") and not isinstance(made, Gone):
                    made = item_of(made, "awaitable" if protocol == "__aenter__" else "collection")
                is_itself = isinstance(owner, Object) and made is not None and made == self.library_owner(owner)
                return method._replace(value=owner if is_itself else made)
            case Plain() if protocol == "__enter__":
                return Reached(Plain())
            case Container("collection") if isinstance(term.key, Operation) and term.key.operator is ast.Slice:
                return Reached(replace(owner, row=None))
            case Container(row=tuple(row)) if isinstance(key, Plain) and key.value in range(len(row)):
                return Reached(row[int(key.value)])
        match protocol:
            case "__getitem__":
                return Reached(item_of(owner, "collection", "mapping"))
            case "__enter__" | "__aenter__":
                return Reached(item_of(owner, "context"))
        return Reached(item_of(owner, "awaitable" if protocol == "__await__" else "collection"))

    def _display(self, term: Operation) -> Value:
        items: list[Value] = []
        is_counted = term.operator is ast.Tuple  # A list may grow.
        for operand in term.operands:
            if isinstance(operand, Operation) and operand.operator is ast.Starred:
                spread = self.value(operand.operands[0])
                row = spread.row if isinstance(spread, Container) else None
                items, is_counted = [*items, *(row or [item_of(spread, "collection")])], is_counted and bool(row)
            else:
                items.append(self.value(operand))
        is_data = is_counted and all(isinstance(item, Plain) for item in items) and Plain() not in items
        if is_data or any(isinstance(item, Fact) for item in items):
            return facts.operate(term.operator, items)
        return row_of(items) if is_counted else Container("collection", join(items), is_list=term.operator is ast.List)

    def _operation(self, operator: type[ast.AST], operands: Sequence[Value]) -> Value:
        match operator, operands:
            case ast.Or, _:
                decided = facts.decide(True, operands)
                possible = [one for one in operands if facts.comes_out(one, True) > Runs.NO]
                sure = next(
                    (i for i, one in enumerate(possible) if facts.comes_out(one, False) <= Runs.NO), len(possible)
                )
                options = possible[: sure + 1]
                return (
                    join(options)
                    if decided is None or isinstance(options[-1] if options else None, Paired)
                    else decided
                )
            case ast.And, _:
                return facts.decide(False, operands)
            case ast.In | ast.NotIn, [name, NameListing(owner)] if text := text_of(name):
                found = self.has(owner, text)
                return facts.operate(ast.Not, [found]) if operator is ast.NotIn else found
            case ast.Add, [Container(row=tuple(first)), Container(row=tuple(second))]:
                return row_of([*first, *second])
            case ast.BitOr, _ if all(
                isinstance(o, OwnClass | Alias) or is_library_class(o) or o == Plain(None) for o in operands
            ):
                return Alias(join(map(self.instance_of, operands)))
        is_comparison = issubclass(operator, ast.cmpop)
        return facts.operate(operator, operands) or (Plain() if is_comparison else None)

    def has(self, value: Value, name: str) -> Fact | None:
        """What `hasattr` gives, if that may depend on the release."""
        if (owner := self.library_owner(value)) is None:
            return None
        member = self.releases.member(owner, name)
        if member.new.outcome in ("found", "warns"):
            return Fact(True)
        if value is owner and (not owner.is_instance or member.old.outcome in ("found", "warns")):
            return Fact(is_probe=True) if member.new.outcome == "unknown" else Fact(False)
        return None

    def _table(self, term: Dictionary) -> Value:
        table = self.value(term.before) if term.before else Keywords()
        if not isinstance(table, Keywords):
            return table
        first, second = (*(self.value(given.term) for given in term.arguments[:2]), None, None)[:2]
        key = text_of(first)
        match term.change:
            case "new":
                return table
            case "setdefault":
                return _with_key(table, key, second)
            case "pop" if key:
                names = {name: is_certain for name, is_certain in table.names.items() if name != key}
                return replace(table, names=names, taken=None if table.taken is None else table.taken | {key})
            case "update":
                for given in term.arguments:
                    value = self.value(given.term)
                    table = _merged(table, value) if given.keyword is None else _with_key(table, given.keyword, value)
                return table
        return replace(table, names=dict.fromkeys(table.names, False), is_intact=False)

    def instance_of(self, cls: Value) -> Value:
        match cls:
            case OwnClass():
                return Object(cls)
            case Paired(is_class=True):
                return self.releases.instance(cls)
            case Alias(instance):
                return instance
            case Container(row=tuple(options)) | Several(options):
                return join(map(self.instance_of, options))
            case Foreign():
                return self.releases.annotated(ast.Name(""), lambda _: cls)
        return cls if isinstance(cls, Gone) or cls == Plain(None) else None

    def _declared(self, term: Annotation) -> Value:
        """What a variable holds, by its value or by its annotation, whichever tells more."""

        value = self.value(term.assigned)
        if (
            term.node is None
            or isinstance(value, Fact | OwnClass | Alias)
            or (isinstance(value, Paired) and not value.is_instance)
        ):
            return value
        declared = self.releases.annotated(term.node, partial(self._type_of, term.scope))
        if isinstance(value, Keywords):
            return replace(value, item=item_of(declared, "mapping") or value.item)
        is_vague = declared in (None, Plain()) or (
            isinstance(value, Container) and any(isinstance(one, Foreign) for one in value.row or ())
        )
        return value or declared if is_vague else declared

    def _type_of(self, scope: OwnScope, node: ast.expr) -> Value:
        first, *rest = (dotted_name(node) or "").split(".")
        value = self.value(scope.look_up(first))
        for name in rest:
            value = self.attribute(value, name).value
        return value if isinstance(value, Foreign) else self.instance_of(value)

    # Guards

    def _choice(self, term: Choice) -> Value:
        """What the ways that the new release may take give. A flag that the release decides is a fact."""
        outcomes = [self._taken(way) for way in term.ways]
        possible = [way for way, runs in zip(term.ways, outcomes, strict=True) if runs > Runs.NO]
        options: list[Value] = []
        for way in possible or term.ways:
            options.append(self.value(way.term))
            if len(options) == 1:  # A loop's later round starts from what the first way gives.
                self._values[term] = options[0]
        if all(runs in (Runs.NEVER, Runs.YES) for runs in outcomes):
            return join(options) if term.ways else Plain(None)
        lost = (
            [one for way in term.ways if isinstance(one := self.value(way.term), Gone) and one.finding]
            if term.attempt
            else []
        )
        if (
            term.attempt
            and lost
            and lost[0].finding
            and lost[0].member
            and options in ([Plain(None)], lost[:1])
            and possible
        ):
            placeholder = Placeholder(
                lost[0].finding, lost[0].member, options != [Plain(None)], term.attempt in self._flagged
            )
            self._placeholders.setdefault(term.attempt, []).append(placeholder)
            return placeholder
        flags = [one.value for one in options if isinstance(one, Plain) and isinstance(one.value, int | None)]
        if len(flags) < len(options):
            return join(options)
        if term.attempt:
            self._flagged.add(term.attempt)
            for placeholder in self._placeholders.get(term.attempt, ()):
                placeholder.is_tested = True
        return join(Fact(flag, Runs.IF_THERE in outcomes) for flag in flags)

    def runs(self, guard: LineGuard) -> Runs:
        chain = []
        step: LineGuard | None = guard
        while step and step not in self._runs:
            chain.append(step)
            step = step.outer
        for step in reversed(chain):
            outer = self._runs[step.outer]
            self._runs[step] = min(outer, self.holds(step)) if outer > Runs.NEVER else outer
        return self._runs[guard]

    def holds(self, guard: LineGuard) -> Runs:
        """By its own condition alone."""
        if guard.condition is None or guard in self._holds:
            return self._holds.get(guard, Runs.YES)
        self._holds[guard] = Runs.YES
        match guard.condition:
            case Test(term, holds):
                runs = facts.comes_out(self.value(term), holds)
            case Choice(ways):
                ends = [(self._taken(replace(way, end=way.entry)), self._taken(way, after_entry=True)) for way in ways]
                goes_on = all(end == Runs.YES for entry, end in ends if entry > Runs.NO)
                runs = Runs.YES if goes_on else max(map(min, ends))
                runs = Runs.NO if runs == Runs.NEVER and any(entry == Runs.NO for entry, _ in ends) else runs
            case Survived(attempt, uses):
                runs = Runs.NO if any(self._fails_into(attempt, use) for use in uses) else Runs.YES
            case Caught(attempt, handler):
                runs = Runs.NO if self.is_fallback(attempt, handler) and self._has_worked(attempt) else Runs.YES
            case Inspected(definition):
                runs = Runs.YES if self._is_inspected(definition) else Runs.NEVER
        self._holds[guard] = runs
        return runs

    def errors(self, attempt: Attempt) -> set[str]:
        """Those that its handlers cope with."""
        return {
            name for handler in attempt.handlers if not self._gives_up(handler) for name in self._names(handler.errors)
        }

    def catches(self, attempt: Attempt, error: str | None) -> bool:
        """A long `try` that catches any error is not there for this one."""
        fitting = {
            error,
            "ImportError" if error == "ModuleNotFoundError" else error,
            *(CATCH_ALL if attempt.is_probe else ()),
        }
        return error is not None and not fitting.isdisjoint(self.errors(attempt))

    def is_fallback(self, attempt: Attempt, handler: Handler) -> bool:
        """Whether a handler only runs if a library lacks what the `try` asks of it."""
        if not all(
            isinstance(self.value(use.term), Paired | Gone) for use in attempt.uses if isinstance(use.term, Imported)
        ):
            return False
        return attempt.only_imports or (attempt.is_probe and {*self._names(handler.errors)} <= _COPING_ERRORS)

    def _taken(self, way: Way, *, after_entry: bool = False) -> Runs:
        runs, step = Runs.YES, way.end
        while step and step is not way.entry and runs > Runs.NEVER:
            runs, step = min(runs, self.holds(step)), step.outer
        return runs if after_entry or way.entry is None else min(runs, self.holds(way.entry))

    def _fails_into(self, attempt: Attempt, use: Use) -> bool:
        error, attempts = self._error_of(use), use.guard.attempts
        if error is None or attempt not in attempts or self.runs(use.guard) < Runs.YES:
            return False
        return next((one for one in reversed(attempts) if self.catches(one, error)), None) is attempt

    def _has_worked(self, attempt: Attempt) -> bool:
        uses = [use for use in attempt.uses if self.runs(use.guard) == Runs.YES]
        return not any(map(self._error_of, uses)) and any(use.term in self.reached for use in uses)

    def _gives_up(self, handler: Handler) -> bool:
        callee = self.value(handler.last.callee) if isinstance(handler.last, Call) else None
        function = callee.function if isinstance(callee, Method) else callee
        return handler.gives_up or (isinstance(function, OwnFunction) and function.never_returns)

    def _names(self, errors: Term) -> Iterator[str]:
        """Those of the error classes that a term stands for, alone or in tuples."""
        pending = [self.value(errors)]
        while pending:
            match pending.pop():
                case Foreign(path):
                    yield leaf(path)
                case Container(item=item, row=row):
                    pending += row or [item]
                case _:
                    yield ""

    def _is_inspected(self, definition: OwnClass | OwnFunction) -> bool:
        decorators = [self.value(one.callee if isinstance(one, Call) else one) for one in definition.decorators]
        for one in (*decorators, *(self.lineage(definition) if isinstance(definition, OwnClass) else ())):
            homes = (
                packages_of(one)
                if isinstance(one, Paired)
                else {one.path.partition(".")[0]}
                if isinstance(one, Foreign)
                else ()
            )
            if not _READERS_OF_ANNOTATIONS.isdisjoint(homes):
                return True
        return False


def is_library_class(value: Value) -> bool:
    return isinstance(value, Paired) and value.is_class


def surely_lacks(base: Value, name: str) -> bool:
    """Whether a base that is neither the callers' nor a library's is known not to have a member."""
    if not isinstance(base, Foreign):
        return False
    is_listed = stdlib.find_class(base.path) is not None
    return leaf(base.path) in _EMPTY_BASES or (is_listed and all(name not in stdlib.members(b.path) for b in base.mro))


def doubted(finding: AffectedUse) -> AffectedUse:
    """For an object that may also be of another type."""
    message = f"{finding.message}, and this object may be of that class"
    return replace(finding, level="may-break", message=message) if finding.level == "breaks" else finding


def _either(options: Sequence[Reached]) -> Reached:
    """For an object that may be any of several. It only surely fails if each of them does."""
    if len(options) == 1:
        return options[0]
    first = next((one for one in options if one.finding), next((one for one in options if one.member), options[0]))
    is_sure = all(one.finding and one.finding.level == "breaks" for one in options)
    finding = first.finding if is_sure or first.finding is None else doubted(first.finding)
    return Reached(join(one.value for one in options), finding, first.member)


def _is_decorated(function: OwnFunction, ending: str) -> bool:
    return any(dotted(decorator).endswith(ending) for decorator in function.decorators)


def _is_generic(value: Value) -> bool:
    is_standard = isinstance(value, Foreign) and (value.path.startswith("typing") or stdlib.find_class(value.path))
    return isinstance(value, Alias) or bool(is_standard)


def _row(value: Value) -> Sequence[object] | None:
    """The items that `*value` spreads."""
    row = value.value if isinstance(value, Plain) else value.row if isinstance(value, Container) else None
    return row if isinstance(row, tuple) else None


def _with_key(table: Keywords, key: str | None, value: Value) -> Keywords:
    item = join([table.item, value]) if table.names or not table.is_intact else value
    return (
        replace(table, names={**table.names, key: True}, item=item)
        if key
        else replace(table, item=item, is_intact=False)
    )


def _merged(table: Keywords, other: Value) -> Keywords:
    if not isinstance(other, Keywords):
        return replace(table, item=None, is_intact=False)
    taken = other.taken if table.taken is None else table.taken
    return Keywords({**table.names, **other.names}, None, taken, table.is_intact and other.is_intact)


def _method_result(container: Container | Keywords, method: str) -> Value:
    item = item_of(container, "collection", "mapping")
    match method:
        case "copy":
            return container
        case "get" | "pop" | "popleft" | "setdefault":
            return item
        case "values":
            return Container("collection", item)
        case "items":
            return Container("collection", row_of([None, item]))
    return Plain() if method == "keys" else None

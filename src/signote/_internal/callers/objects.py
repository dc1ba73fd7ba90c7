"""What a name, a member, a call and an annotation give in callers' code, whose own objects stand beside a library's."""

import ast
import builtins
from collections.abc import Sequence

from signote._internal.callers import facts, names, targets
from signote._internal.callers.modules import Modules
from signote._internal.callers.releases import Releases
from signote._internal.callers.uses import (
    Alias,
    LineGuard,
    Method,
    Object,
    OwnClass,
    OwnCode,
    OwnFunction,
    OwnModule,
    OwnPartial,
    OwnScope,
)
from signote._internal.callers.values import (
    CallArguments,
    Fact,
    Gone,
    Later,
    NameListing,
    Paired,
    Passed,
    Reached,
    Spoiled,
    either,
    forced,
    merged,
    options,
)
from signote._internal.python import stdlib
from signote._internal.python.annotations import COROUTINE, annotated
from signote._internal.python.expressions import dotted_name
from signote._internal.python.paths import leaf
from signote._internal.python.program import Class, Function, Module
from signote._internal.python.values import ABSENT, UNKNOWN, UNSEEN, Foreign, Instance, Unknown, Value

_BUILTINS = {name: Foreign(f"builtins.{name}") for name in dir(builtins)}
_MAX_DEPTH = 40
_EMPTY_BASES = ("ABC", "Generic", "Protocol", "object")
_FIXTURES = {"mocker": Foreign("unittest.mock"), "monkeypatch": Foreign("pytest.MonkeyPatch")}


class Objects:
    """UNSEEN stands for a member of an object whose type is unknown."""

    def __init__(self, releases: Releases, modules: Modules) -> None:
        self.releases = releases
        self.modules = modules
        self._depth = 0

    def walk(self, code: OwnCode) -> None:
        """Code that is being walked, or that is needed at too great a depth, tells only what it has so far."""
        if code.walk and self._depth < _MAX_DEPTH:
            walk, code.walk = code.walk, None
            self._depth += 1
            try:
                walk()
            finally:
                self._depth -= 1

    def look_up(self, name: str, scope: OwnScope | None) -> Value:
        while scope:
            if name in scope.setters:
                return merged([scope.names.get(name), *(self._outcome(one, name) for one in scope.setters[name])])
            if name in scope.names:
                return scope.names[name]
            scope = scope.outer
        return _BUILTINS.get(name, UNKNOWN)

    def attribute(self, owner: Value, name: str, purpose: str = "read") -> Reached:
        return either([self._attribute(one, name, purpose) for one in options(owner)])

    def _attribute(self, owner: Value, name: str, purpose: str) -> Reached:
        match owner:
            case Paired() if name in ("__all__", "__dict__", "__code__"):
                return Reached(NameListing(owner) if name == "__dict__" else Fact(basis="probe"))
            case Paired():
                is_followed = isinstance(owner.either, Module | Class | Instance)
                return targets.read(owner, name, purpose, self.releases) if is_followed else Reached(UNKNOWN)
            case OwnModule():
                self.walk(owner)
                value = forced(self.look_up(name, owner)) if name in owner.names or name in owner.setters else UNKNOWN
                return Reached(self.modules.submodule(owner, name) or value if value is UNKNOWN else value)
            case Foreign(path):
                if library := self.releases.libraries.get(f"{path}.{name}"):  # in a namespace package
                    return names.import_module(library.package, library, self.releases)
                return Reached(Foreign(f"{path}.{name}"))
            case Object(cls, receiver) if receiver is not ABSENT:
                return self.own_member(cls.lineage[1:], name, receiver, purpose)
            case Object(cls) | (OwnClass() as cls):
                return self.own_member(cls.lineage, name, owner, purpose)
            case Fact(asked=None):
                return Reached(facts.attribute(owner, name))
            case Gone():
                return Reached(owner)
            case Unknown():  # A decorator may have made anything of one of the callers' functions, too.
                return Reached(Fact() if name in ("__version__", "VERSION") else UNSEEN)
        return Reached(UNKNOWN)

    def has(self, value: Value, name: str) -> Fact:
        """What `hasattr` gives."""
        if owner := self.library_owner(value):
            _, old, new = self.releases.member(owner, name)
            fault = targets.read(owner, name, "patch", self.releases).fault
            if fault and fault.where:
                return Fact(basis="target")
            if new.outcome in names.THERE:
                return Fact(True)
            if value is owner and (not owner.is_instance or old.outcome in names.THERE):
                return Fact(basis="probe") if new.outcome == "unknown" else Fact(False)
        return Fact(basis="probe", asked=name)

    def own_member(self, lineage: Sequence[Value], name: str, receiver: Value, purpose: str = "read") -> Reached:
        """What the first of these classes that has the name gives."""
        loss, is_instance = None, not isinstance(receiver, OwnClass)
        for base in lineage:
            if isinstance(base, OwnClass):
                if name in base.names or (is_instance and f".{name}" in base.setters):
                    return Reached(self._own_value(lineage, base, name, is_instance))
            elif isinstance(base, Paired):
                owner = self.releases.instance(base, is_exact=True) if is_instance else base
                member = self.releases.member(owner, name)
                if name == "__init__" or (member.old.outcome, member.new.outcome) != ("absent", "absent"):
                    reached = names.read(owner, name, purpose, self.releases)
                    if not (reached.fault and reached.fault.change == "removed"):
                        return reached._replace(value=receiver) if reached.value == owner else reached
                    loss = loss or reached
            elif not surely_lacks(base, name):
                return loss._replace(fault=loss.fault.doubted()) if loss and loss.fault else Reached(UNKNOWN)
        serves_more = any(isinstance(base, OwnClass) and "__getattr__" in base.names for base in lineage)
        return Reached(UNKNOWN) if loss is None or serves_more else loss

    def library_owner(self, value: Value) -> Paired | None:
        """The library's object in which an attribute of this value is looked for."""
        if not isinstance(cls := value.cls if isinstance(value, Object) else value, OwnClass):
            return value if isinstance(value, Paired) else None
        base = next((base for base in cls.lineage if isinstance(base, Paired)), None)
        return self.releases.instance(base) if base and isinstance(value, Object) else base

    def _own_value(self, lineage: Sequence[Value], cls: OwnClass, name: str, is_instance: bool) -> Value:
        value = forced(cls.names.get(name))
        if isinstance(value, OwnFunction):
            if value.kind == "property":
                return self._result(value) if is_instance else UNKNOWN
            is_static = value.kind == "function" and value.cls is not None
            return Method(value) if value.kind == "classmethod" or (is_instance and not is_static) else value
        if name in cls.fields:
            return UNKNOWN if self._is_descriptor(value) else value
        # A library's function would be bound, and the metaclass of a model swaps each field for its value.
        is_function = isinstance(value, Paired) and isinstance(value.either, Function)
        is_object = isinstance(value, Object) or (isinstance(value, Paired) and value.is_instance)
        is_field = is_object and any(not isinstance(base, OwnClass | Foreign) for base in lineage)
        setters = (one for base in lineage if isinstance(base, OwnClass) for one in base.setters.get(f".{name}", ()))
        stored = [self._outcome(method, f".{name}") for method in setters]
        return merged([*stored, UNKNOWN if is_function or is_field or self._is_descriptor(value) else value])

    def _is_descriptor(self, value: Value) -> bool:
        lineage = value.cls.lineage if isinstance(value, Object) else ()
        if any(isinstance(base, OwnClass) and "__get__" in base.names for base in lineage):
            return True
        owner = self.library_owner(value)
        return bool(owner and owner.is_instance and self.releases.member(owner, "__get__").new.declaration)

    def parameter(self, function: OwnFunction, parameter: ast.arg, position: int | None) -> Value:
        """What a function's body may take for granted."""
        name, cls = parameter.arg, function.cls
        if cls and function.kind != "function" and position == 0:
            return cls if function.kind == "classmethod" else Object(cls)
        is_given_fixtures = function.name.startswith("test") or "fixture" in function.decorators
        found = self._fixture(function, name) if is_given_fixtures else UNKNOWN
        if found is not UNKNOWN or parameter.annotation or not cls or function.name.startswith("__"):
            return self.declared(parameter.annotation, function.outer) if found is UNKNOWN else found
        match self.own_member(cls.lineage[1:], function.name, Object(cls), "patch").value:
            case Method(overridden):  # An override takes what its base class says that it does.
                namesakes = ((index, one) for index, one in enumerate(overridden.arguments.args) if one.arg == name)
                return next((self.parameter(overridden, one, index) for index, one in namesakes), UNKNOWN)
            case Paired() as overridden if position is not None:
                return self.releases.parameter_type(overridden, position)
        return UNKNOWN

    def _fixture(self, function: OwnFunction, name: str) -> Value:
        """What pytest gives to a parameter: the result of the fixture of that name, here or in a conftest.py."""
        for module in (function.module, *self.modules.conftests(function.module)):
            self.walk(module)
            found = forced(module.names.get(name))
            if isinstance(found, OwnFunction) and found is not function and "fixture" in found.decorators:
                result = self._result(found)
                return self.element(result, "__iter__").value if "yield" in found.outcomes else result
        return _FIXTURES.get(name, UNKNOWN)

    def result_of(self, callee: Value, arguments: CallArguments) -> Value:
        return merged(self._result_of(one, arguments) for one in options(callee))

    def _result_of(self, callee: Value, arguments: CallArguments) -> Value:
        match callee:
            case Paired():
                return names.result(callee, arguments, self.releases)
            case OwnClass():
                return Object(callee)
            case Method(function) | (OwnFunction() as function):
                result = self._result(function)
                if function.decorators.keys() & {"contextmanager", "asynccontextmanager"}:
                    return holding(self.element(result, "__iter__").value, "contextlib.AbstractContextManager")
                is_coroutine = function.is_async and "yield" not in function.outcomes
                return holding(result, COROUTINE.path) if is_coroutine else result
            case OwnPartial(inner):
                return self.result_of(inner, CallArguments(0, has_more_positional=True, has_more_keywords=True))
            case Instance(Foreign("collections.abc.Callable"), [*_, result]):
                return result
        return callee if isinstance(callee, Gone) else UNKNOWN

    def _result(self, function: OwnFunction) -> Value:
        self.walk(function)
        if tells_of_a_type(declared := self.declared(function.returns, function.outer)):
            return declared
        if "yield" in function.outcomes:
            return holding(self._outcome(function, "yield"))
        return declared if (result := self._outcome(function, "return")) in (UNKNOWN, None) else result

    def _outcome(self, function: OwnFunction, name: str) -> Value:
        self.walk(function)
        return LineGuard(function).chosen(function.outcomes[name]) if name in function.outcomes else None

    def element(self, owner: Value, protocol: str, key: Value = UNKNOWN) -> Reached:
        """What a subscript, a loop, `with`, `await` or `len` takes from an object."""
        return either([self._element(one, protocol, key) for one in options(owner)])

    def _element(self, owner: Value, protocol: str, key: Value) -> Reached:
        match owner:
            case Spoiled(fault, lacks) if protocol in lacks:
                return Reached(UNKNOWN, fault)
            case Object() | Paired(is_instance=True) if protocol != "__await__":
                method = self.attribute(owner, protocol, "syntax")
                made = self.result_of(method.value, CallArguments(0, (Passed(0, key),) * (protocol == "__getitem__")))
                if protocol in ("__iter__", "__aiter__", "__aenter__") and not isinstance(made, Gone):
                    # It is no further object's turn, since an iterator may well give itself again.
                    data = (one for one in options(made) if not isinstance(one, Unknown))
                    made = merged(facts.element(one, protocol, UNKNOWN) for one in data)
                is_itself = isinstance(owner, Object) and isinstance(made, Paired) and made == self.library_owner(owner)
                return method._replace(value=owner if is_itself else made)
            case Unknown() if not isinstance(owner, Fact):
                return Reached(owner if isinstance(owner, Gone) else UNKNOWN)
        return Reached(facts.element(owner, protocol, key))

    def instance_of(self, cls: Value) -> Value:
        """Any object for which `isinstance` holds."""
        match cls:
            case OwnClass():
                return Object(cls)
            case Paired(is_class=True):
                return self.releases.instance(cls)
            case Alias(node, scope) if self._depth < _MAX_DEPTH:
                self._depth += _MAX_DEPTH // 4  # An alias may name itself.
                try:
                    return self.declared(node, scope)
                finally:
                    self._depth -= _MAX_DEPTH // 4
            case tuple():
                return merged(map(self.instance_of, cls))
            case Foreign():
                return annotated(facts.A, lambda _: cls)
        return cls if isinstance(cls, Gone) else UNKNOWN

    def declared(self, annotation: ast.expr | None, scope: OwnScope) -> Value:
        """Any object of the type that an annotation states."""

        def resolve(node: ast.expr) -> Value:
            first, *rest = (dotted_name(node) or "").split(".")
            value = forced(self.look_up(first, scope))
            for name in rest:
                value = self.attribute(value, name).value
            is_standard = isinstance(value, Foreign) and stdlib.has_module(value.path)
            return value if is_standard else self.instance_of(value)

        return annotated(annotation, resolve) if annotation else UNKNOWN

    def annotated(self, value: Value, annotation: ast.expr, scope: OwnScope) -> Value:
        """What a variable holds, by its value or by its annotation, whichever tells more."""

        def work_out() -> Reached:
            declared = self.declared(annotation, scope)
            if isinstance(value, dict):
                item = self.element(declared, "__getitem__").value
                return Reached(value | {UNKNOWN: item} if tells_of_a_type(item) else value)
            return Reached(declared if tells_of_a_type(declared) or value in (UNKNOWN, None) else value)

        is_definition = isinstance(value, OwnClass | Alias) or (isinstance(value, Paired) and not value.is_instance)
        return value if is_definition or isinstance(value, Fact) else Later(work_out)


def holding(item: Value, path: str = "collections.abc.Iterator") -> Instance:
    return Instance(Foreign(path), (item,))


def tells_of_a_type(value: Value) -> bool:
    """Whether it is or holds an object of a library's, or of the callers'."""
    for one in options(value):
        parts = one.arguments if isinstance(one, Instance) else one if isinstance(one, tuple) else ()
        if isinstance(one, Paired | Object | OwnClass) or any(map(tells_of_a_type, parts)):
            return True
    return False


def surely_lacks(base: Value, name: str) -> bool:
    """Whether a base that is neither the callers' nor a library's is known not to have a member."""
    if not isinstance(base, Foreign):
        return False
    is_listed = stdlib.find_class(base.path) is not None
    return leaf(base.path) in _EMPTY_BASES or (is_listed and all(name not in stdlib.members(b.path) for b in base.mro))

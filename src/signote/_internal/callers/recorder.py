"""Notes what a line does with its values, under the guard at which the walk stands."""

from msgspec import structs

from signote._internal.callers import facts, names
from signote._internal.callers.objects import Objects, tells_of_a_type
from signote._internal.callers.uses import (
    Called,
    LineGuard,
    Method,
    OwnClass,
    OwnFunction,
    OwnModule,
    OwnScope,
    Stored,
    Untyped,
    Use,
)
from signote._internal.callers.values import CallArguments, Fact, Paired, Placeholder, Reached
from signote._internal.python.paths import leaf
from signote._internal.python.program import Module, qualified_name
from signote._internal.python.target import Target
from signote._internal.python.values import ABSENT, UNKNOWN, UNSEEN, Foreign, Value, alternatives

_OF_TARGETS = Target().facts.keys()


class Recorder:
    def __init__(self, objects: Objects, scope: OwnScope, guard: LineGuard) -> None:
        self.objects, self.scope, self.guard = objects, scope, guard
        self.function = guard.owner if isinstance(guard.owner, OwnFunction) else None
        self.module = guard.owner.module if isinstance(guard.owner, OwnFunction) else guard.owner
        self.uses = guard.owner.uses

    def use(self, what: Value, line: int) -> None:
        self.uses.append(Use(what, self.guard, line))

    def note(self, reached: Reached, line: int) -> Value:
        value = reached.value
        if reached.member or reached.fault:
            self.use(reached, line)
        elif isinstance(value, OwnFunction) and value.kind == "function":
            self.use(value, line)
        elif isinstance(value, Method) and value.function.is_private:
            self.use(value.function, line)
        return value

    def imported(self, path: str, line: int, level: int = 0) -> Value:
        releases, modules = self.objects.releases, self.objects.modules
        library = None if level else releases.library_at(path)
        # A file that only has a library's name, as `plugins/redis.py` has, is not what an import means.
        is_taken = library or (not level and path.partition(".")[0] in releases.namespaces)
        if not is_taken or (library and library.is_locked and modules.provides(library.package)):
            if steps := modules.imported(path, self.module, level):
                self.uses += [Use(step, self.guard, line) for step in steps if step]
                return steps[-1] or UNKNOWN
        elif library:
            return self.note(names.import_module(path, library, releases), line)
        return UNKNOWN if level else Foreign(path)

    def read(self, owner: Value, name: str, line: int, purpose: str = "read") -> Value:
        """UNSEEN if it is to be called, and the owner's type is unknown."""
        if isinstance(owner, Placeholder):
            return self._misuse(owner, "AttributeError", line)
        home = owner.new.name if isinstance(owner, Paired) and isinstance(owner.new, Module) else None
        if (path := f"{owner.path if isinstance(owner, Foreign) else home}.{name}") in _OF_TARGETS:
            return facts.of_targets(path, self.module.requires_python)
        reached = self.objects.attribute(owner, name, purpose)
        value = self.note(reached._replace(purpose=purpose), line)
        if isinstance(value, OwnModule):
            self.use(value, line)
        if reached.member or not any(one is UNSEEN for one in alternatives(value)):
            return value
        if purpose == "read":
            self.use(Untyped(name, None), line)
        return UNSEEN if purpose == "call" else UNKNOWN

    def store(self, owner: Value, name: str, line: int) -> None:
        self.use(Stored(owner, name), line)

    def element(self, owner: Value, protocol: str, line: int, key: Value = UNKNOWN) -> Value:
        return self.note(self.objects.element(owner, protocol, key), line)

    def call(self, callee: Value, arguments: CallArguments, *, is_used: bool = True) -> Value:
        if isinstance(callee, Placeholder):
            return self._misuse(callee, "TypeError", arguments.line)
        if callee is not UNKNOWN:
            self.use(Called(callee, arguments), arguments.line)
        if not is_used:
            return UNKNOWN
        if (path := _path_of(callee)) and (version := facts.parsed_by(path, arguments.values)) is not ABSENT:
            return version
        result = self.objects.result_of(callee, arguments)
        # A function that is given a version, and whose result is not known, most likely compares it.
        may_compare = callee is UNKNOWN or isinstance(callee, OwnFunction) or facts.is_about_version(leaf(path))
        has_version = any(isinstance(one, Fact) and one.basis == "version" for one in arguments.values)
        is_vague = not (isinstance(result, Fact) or tells_of_a_type(result))
        return Fact() if may_compare and has_version and is_vague else result

    def _misuse(self, placeholder: Placeholder, error: str, line: int) -> Value:
        fault, left = placeholder.fault, "unbound" if placeholder.is_unbound else "None"
        message = f"{fault.message}, and the handler of that error leaves this name {left}"
        fault = structs.replace(fault, message=message, raises="NameError" if placeholder.is_unbound else error)
        self.use(Reached(placeholder, fault), line)
        return UNKNOWN


def _path_of(callee: Value) -> str:
    """The callers' code may have its own copy of a class for versions."""
    if isinstance(callee, OwnClass | OwnFunction) and callee.outer:
        return f"{callee.outer.name}.{callee.name}"
    return qualified_name(callee.either) if isinstance(callee, Paired) else ""

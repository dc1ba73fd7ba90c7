"""Where the reading of callers' code stands, and what a name, an attribute, an import and a call give there."""

import builtins
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from signote._internal.callers.facts import fact_attribute
from signote._internal.callers.judging.calls import call_result, judge_call
from signote._internal.callers.judging.guesses import Guesses
from signote._internal.callers.judging.members import Reached, library_member, library_module, lost_to_star
from signote._internal.callers.judging.releases import Releases
from signote._internal.callers.judging.subclasses import own_member
from signote._internal.callers.uses import Use
from signote._internal.callers.values import (
    GONE,
    Call,
    Fact,
    Guess,
    Instance,
    Later,
    Method,
    Namespace,
    Offered,
    Outside,
    OwnClass,
    OwnFunction,
    OwnModule,
    Partial,
    Plain,
    Starred,
    Summary,
    Super,
    Value,
    join,
)
from signote._internal.callers.walking.guards import CATCH_ALL, Cover, Ledger
from signote._internal.callers.walking.modules import OwnModules
from signote._internal.python.paths import holders, is_within

Exit = Literal["returned", "raised", "refused", "failed"]
"""How a block was left. A module's own `raise` is `raised`, and a function's is `refused`. It `failed` if the new
release raises an error there that a handler is waiting for."""


_LISTINGS = ("__all__", "__code__", "__dict__")
"""Where code can look for a name that only some releases have."""


@dataclass
class Scan:
    """What all the code of one dependent shares."""

    releases: Releases
    guesses: Guesses
    modules: OwnModules
    start: Callable[[OwnModule], None]
    """Reads a module's top level, unless that was done."""
    ledger: Ledger = field(default_factory=Ledger)
    pending: deque[tuple[OwnModule, Callable[[], None]]] = field(default_factory=deque)
    """What waits: first functions, until the names around them are bound, and then what needs all code to be read."""
    in_sight: dict[OwnModule, set[Offered]] = field(default_factory=dict)
    """The library's classes that each module uses."""
    depth: int = 0
    """How many functions are being read ahead of their turn."""


@dataclass
class Cursor:
    scan: Scan
    module: OwnModule
    namespace: Namespace
    cover: Cover
    summary: Summary = field(default_factory=Summary)
    is_rehearsal: bool = False
    """It only wants to know a value. The same code is read again, in its turn, for what is wrong with it."""
    method_of: OwnClass | None = None
    this: str | None = None
    """The name of `self`."""
    global_names: frozenset[str] = frozenset()
    exit: Exit | None = None
    successes: int = 0
    """How often the library was asked for something. With `failures`, it tells how a `try` comes out."""
    failures: int = 0

    @property
    def is_muted(self) -> bool:
        return self.cover.is_muted or self.exit not in (None, "raised")

    @contextmanager
    def under(self, cover: Cover) -> Iterator[None]:
        before, self.cover = self.cover, cover
        yield
        self.cover = before

    def muted(self, is_muted: bool = True) -> AbstractContextManager[None]:
        return self.under(replace(self.cover, is_muted=True) if is_muted else self.cover)

    def report(self, use: Use, line: int = 0) -> None:
        if not self.is_rehearsal:
            placed = replace(use, file=self.module.file or "", line=use.line or line)
            self.scan.ledger.found.append((placed, replace(self.cover, is_muted=self.is_muted)))
        if use.level == "breaks":
            self._fail(use.raises)

    def report_all(self, uses: Iterable[Use]) -> None:
        for use in uses:
            self.report(use)

    def patch(self, path: str, owner: Value) -> None:
        """Records that the code sets one of the library's names."""
        if not self.is_muted:
            self.scan.ledger.patched.add((path, self.module.file if isinstance(owner, Instance) else None))

    def look_up(self, name: str, line: int) -> Value:
        namespace: Namespace | None = self.namespace
        while namespace:
            if name in namespace.setters and namespace is self.module.namespace:
                return self._global(namespace, name, line)
            if name in namespace.names:
                return self._use(namespace.names[name], name, line)
            namespace = namespace.outer
        return Outside(f"builtins.{name}") if hasattr(builtins, name) else None

    def attribute(
        self, owner: Value, name: str, line: int, *, is_called: bool | None = False, error: str = "AttributeError"
    ) -> Value:
        match owner:
            case OwnModule():
                self.scan.start(owner)
                if name in owner.namespace.names:
                    return self._global(owner.namespace, name, line)
                return self._enter(self.scan.modules.submodule(owner, name))
            case Outside(path):
                if f"{path}.{name}" == self.scan.releases.package:
                    return self.imported(f"{path}.{name}", line)
                return Outside(f"{path}.{name}")
            case Fact():
                return fact_attribute(owner, name)
            case Offered() if name in _LISTINGS:
                return Fact()
            case Offered() | Instance() | OwnClass() | Super():
                return self._take(self._member(owner, name, is_called), line, error)
            case None if name in ("__version__", "VERSION"):
                return Fact()
            case None | Guess() | OwnFunction():  # A decorator may have made anything of a function.
                return self._take(self._guess(name), line, error)
        return GONE if owner is GONE else None

    def imported(self, path: str, line: int) -> Value:
        """What `import path as name` binds."""
        package = self.scan.releases.package
        if is_within(path, package):
            value = None
            for step in reversed([path, *(above for above in holders(path) if is_within(above, package))]):
                if (value := self._take(library_module(step, self.scan.releases), line, "ModuleNotFoundError")) is GONE:
                    break
            return value
        top, *rest = path.split(".")
        own = None if is_within(package, top) else self.scan.modules.find(top, self.module)
        return self.descend(own, rest) if own else Outside(path)

    def descend(self, package: OwnModule | None, names: list[str]) -> Value:
        """Imports one of the callers' packages, and then each of these below it."""
        for name in names:
            package = self._enter(package) and package and self.scan.modules.submodule(package, name)
        return self._enter(package)

    def call(self, callee: Value, call: Call) -> Value:
        if isinstance(callee, Instance):
            callee = self.attribute(callee, "__call__", call.line, is_called=True, error="TypeError")
        if callee is None or isinstance(callee, Outside):
            return None
        scan = self.scan
        if isinstance(callee, OwnClass):
            callee.is_put_to_use = True
        if (call.passes_args or call.passes_kwargs) and not (self.is_muted or self.cover.catches("TypeError")):
            self.summary.forwards.append(Partial(callee, call))
        if isinstance(callee, Guess):
            self.report_all(scan.guesses.judge(callee, call))
        else:
            self.report_all(judge_call(callee, call, scan.releases))
        return self._note(call_result(callee, call, scan.releases))

    def _member(self, owner: Offered | Instance | OwnClass | Super, name: str, is_called: bool | None) -> Reached:
        releases = self.scan.releases
        match owner:
            case Instance(Offered() as cls):
                reached = library_member(cls, name, owner, releases, is_called=is_called)
                # What the class never had may be a subclass's.
                is_foreign_to_it = not owner.is_exact and releases.old.attribute(cls.old, name) is None
                return self._guess(name) if is_foreign_to_it and reached.value is None else reached
            case Offered():
                return library_member(owner, name, owner if owner.is_class else None, releases, is_called=is_called)
            case Instance(OwnClass() as cls) | (OwnClass() as cls):
                return own_member(cls.lineage, name, owner, releases, is_called=is_called)
            case Super(cls, receiver):
                return own_member(cls.lineage[1:], name, receiver, releases, is_called=is_called)
        return Reached(None)

    def _guess(self, name: str) -> Reached:
        return self.scan.guesses.member(name, self.scan.in_sight.get(self.module, ()))

    def _take(self, reached: Reached, line: int, error: str) -> Value:
        value, use = reached
        if value is GONE or use or isinstance(value, Offered | Fact):
            self.successes += 1
            self.scan.ledger.checked += not self.is_rehearsal
        if use:
            self.report(replace(use, raises=error) if use.raises == "AttributeError" else use, line)
        elif value is GONE:
            self._fail(error)
        return self._note(value)

    def _global(self, namespace: Namespace, name: str, line: int) -> Value:
        """What a module's variable gives, which its functions may set too."""
        return join([self._use(namespace.names.get(name, Plain(None)), name, line), *namespace.set_elsewhere(name)])

    def _use(self, value: Value, name: str, line: int) -> Value:
        """What a name that is bound gives."""
        match value:
            case Later():
                return self._note(value.value)
            case Starred(module):
                if use := lost_to_star(module, name, self.scan.releases):
                    return self._take(Reached(GONE, use), line, "NameError")
                return self.attribute(module, name, line)
        return self._note(value)

    def _note(self, value: Value) -> Value:
        """Records that the code here leads to a function of its own, or to a class of the library's."""
        match value:
            case _ if self.is_rehearsal:
                pass
            case Instance(Offered() as cls) | (Offered(is_class=True) as cls):
                self.scan.in_sight.setdefault(self.module, set()).add(cls)
            case OwnFunction(kind="function") as function:
                self._refer(function)
            case Method(function) if function.node.name.startswith("_") and not function.node.name.endswith("__"):
                self._refer(function)
        return value

    def _enter(self, module: OwnModule | None) -> OwnModule | None:
        if module and not self.cover.is_for_typing:
            self.scan.start(module)
            if not self.is_rehearsal:
                self._refer(module)
        return module

    def _refer(self, owner: OwnModule | OwnFunction) -> None:
        # A handler around the use of a function is there for that use, and others may use the function without one.
        is_private = isinstance(owner, OwnModule) or owner.node.name.startswith("_")
        caught = self.cover.caught.difference(CATCH_ALL) if is_private else frozenset()
        self.scan.ledger.references[owner].add(Cover(self.cover.owner, self.is_muted, caught=caught))

    def _fail(self, error: str | None) -> None:
        if not self.is_muted:
            self.failures += 1
            if self.cover.catches(error):
                self.exit = "failed"

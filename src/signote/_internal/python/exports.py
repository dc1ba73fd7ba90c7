"""`__all__`, and the names that a star import brings."""

from collections.abc import Iterable

from msgspec import Struct

from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import Binding, Deletion, Import
from signote._internal.python.program import Module, Scope, Variable
from signote._internal.python.values import ABSENT, COLLECTIONS, UNKNOWN, Value, alternatives


class Exports(Struct, frozen=True):
    names: frozenset[str]
    is_whole: bool
    """No other name is in it at run time."""
    is_decisive: bool
    """No other name is meant to be public. A stub's `__all__` can say so where the code's is computed."""


def declared(module: Module) -> Exports | None:
    """A module's `__all__`, or None if it has none."""
    return _declared(module.scope)


@remembered()
def _declared(scope: Scope) -> Exports | None:
    module, names = scope.module, _read(scope)
    needs_stub = module.is_open if names is None else not _is_whole(names)
    in_stub = _read(module.stub) if needs_stub and module.stub else None
    if names is None and in_stub is None:
        return None
    listed = frozenset(name for name in (*(names or ()), *(in_stub or ())) if isinstance(name, str))
    return Exports(listed, _is_whole(names), is_decisive=_is_whole(names) or _is_whole(in_stub))


def _is_whole(names: list[Value] | None) -> bool:
    return names is not None and all(isinstance(name, str) for name in names)


def _read(scope: Scope) -> list[Value] | None:
    """All that may be in a scope's `__all__`, or None if it has none."""
    if "__all__" not in scope.bindings or next(scope.live("__all__"), None) is None:
        return None
    if not isinstance(variable := scope.member("__all__"), Variable):
        return [UNKNOWN]
    for home in (scope, variable.scope):  # A decorator may add to it.
        home.apply_decorators()
    lists = (
        one if isinstance(one, (*COLLECTIONS, dict)) else [UNKNOWN] for one in alternatives(variable.computed.value)
    )
    return [name for listed in lists for item in listed for name in alternatives(item) if name is not ABSENT]


def offered(module: Module) -> Iterable[str]:
    """The names that it is there for: those in `__all__`, or else all but what a plain module imports."""
    if exports := declared(module):
        return sorted(exports.names)
    scope = module.scope
    return (
        name for name in scope.own_names() if module.location.folder or not isinstance(next(scope.live(name)), Import)
    )


def star_names(module: Module) -> set[str]:
    """What `from module import *` brings."""
    return _star_names(module.scope)


@remembered(in_a_cycle=set())
def _star_names(start: Scope) -> set[str]:
    """Star imports may form cycles, so they are followed without recursion."""
    names: set[str] = set()
    seen, pending = {start.module}, [start.module]
    while pending:
        module = pending.pop().actual
        if exports := declared(module):
            names |= exports.names
            if exports.is_whole:
                continue
            names |= module.served.names
        scope = module.scope
        scope.record()
        names |= {name for name in _bound(scope) | _imported_submodules(module) if not name.startswith("_")}
        stars = (star for star in scope.body.stars if scope.fate(star.place) in ("runs", "may run"))
        sources = {source for star in stars if (source := module.program.module(star.module))} - seen
        seen |= sources
        pending += sorted(sources, key=lambda source: source.name)
    return names


def _bound(scope: Scope) -> set[str]:
    """The names that a scope's own statements have bound."""

    def is_bound(bindings: list[Binding]) -> bool:
        ran = [b for b in bindings if scope.fate(b.place) in ("runs", "may run")]
        return bool(ran) and not isinstance(ran[-1], Deletion)

    return {name for name, bindings in list(scope.bindings.items()) if "." not in name and is_bound(bindings)}


def _imported_submodules(module: Module) -> set[str]:
    """The submodules that a package imports from, which also binds their names in it."""
    body, prefix = module.scope.body, module.name + "."
    imports = [*body.stars, *(b for bindings in body.bindings.values() for b in bindings)]
    sources = (b.module for b in imports if isinstance(b, Import) and b.module.startswith(prefix))
    return {source.removeprefix(prefix).partition(".")[0] for source in sources}

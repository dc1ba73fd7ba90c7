"""What the standard library's and the test tools' functions do with a library's names. Each is known by its path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from packaging.utils import canonicalize_name

from signote._internal.callers import facts
from signote._internal.callers.resolve import Resolver
from signote._internal.callers.uses import Argument, Attribute, Call, Element, Imported, OwnClass, Store, Term
from signote._internal.callers.values import (
    CallArguments,
    Container,
    Fact,
    Gone,
    Keywords,
    NameListing,
    Object,
    OwnPartial,
    OwnSuper,
    Paired,
    Plain,
    Untyped,
    Value,
    item_of,
    row_of,
    text_of,
)
from signote._internal.python import stdlib
from signote._internal.python.paths import leaf, parent
from signote._internal.python.values import UNKNOWN, Foreign

_NOTHING = Argument(None, 0)


def result_of(resolver: Resolver, call: Call, path: str) -> Value:
    """What calling a function or a class that is neither a library's nor the callers' gives."""
    name = path.partition("mock.")[2] if "mock." in path else f"{path.partition('.')[0]}.{leaf(path)}"
    if model := _MODELS.get(name):
        return model(_KnownCall(resolver, call))
    if fact := facts.result(path, [resolver.value(given.term) for given in call.arguments]):
        return fact
    return Plain() if stdlib.find_class(path) not in (None, "builtins.type") or leaf(path)[:1].isupper() else None


@dataclass(frozen=True)
class _KnownCall:
    resolver: Resolver
    call: Call

    def argument(self, position: int, keyword: str = "") -> Argument:
        positional = [given for given in self.call.arguments if not given.keyword]
        named = (given for given in self.call.arguments if given.keyword == keyword)
        return positional[position] if position < len(positional) else next(named, _NOTHING)

    def value(self, position: int, keyword: str = "") -> Value:
        return self.resolver.value(self.argument(position, keyword).term)

    def name(self, position: int, keyword: str = "") -> str | None:
        """The string, if it is a name or a dotted one."""
        text = text_of(self.value(position, keyword)) or ""
        return text if all(part.isidentifier() for part in text.split(".")) else None

    def item(self, position: int = 0) -> Value:
        return self.resolver.value(Element(self.argument(position).term, "__iter__"))

    def does(self, term: Term, line: int = 0) -> Value:
        return self.resolver.imply(self.call, term, line or self.call.line)

    def module(self, path: str) -> Imported:
        return Imported(path, self.call.scope.module)

    @property
    def may_create(self) -> bool:
        return any(given.keyword in ("create", "raising") for given in self.call.arguments)


def _has(asked: _KnownCall) -> Value:
    name = asked.name(1)
    if name is None or (found := asked.resolver.has(asked.value(0), name)):
        return found if name else None
    seen = asked.resolver.seen
    return Untyped(name, lambda: not stdlib.has_member(name) and any(one.tells_releases_apart(name) for one in seen))


def _get(asked: _KnownCall) -> Value:
    if (name := asked.name(1)) is None:
        return None
    term, default = Attribute(asked.argument(0).term, name, "patch"), asked.value(2)
    match Fact(True) if asked.argument(2) is _NOTHING else _has(asked):
        case Fact(True):
            return asked.does(term, asked.argument(1).line)
        case Fact(False):
            return Fact(default.value, is_probe=True) if isinstance(default, Plain) else default
        case unsettled:
            return unsettled


def _set(asked: _KnownCall) -> Value:
    return asked.does(Store(asked.argument(0).term, name)) if (name := asked.name(1)) else None


def _patch(asked: _KnownCall) -> Value:
    """`patch("pkg.module.name")` imports as much of the path as it can, and takes the rest as attributes."""
    if (path := asked.name(0, "target")) and "." in path:
        top, *names = (parent(path) if asked.may_create else path).split(".")
        term: Term = asked.module(top)
        for name in names:
            if asked.resolver.value(term):
                asked.does(term := Attribute(term, name, "patch"), asked.argument(0, "target").line)
    return Plain()


def _patch_object(asked: _KnownCall) -> Value:
    if asked.value(0, "target") and (name := asked.name(1, "attribute")) and not asked.may_create:
        asked.does(Attribute(asked.argument(0, "target").term, name, "patch"), asked.argument(1, "attribute").line)
    return Plain()


def _partial(asked: _KnownCall) -> Value:
    first = replace(asked.call, callee=asked.argument(0).term, arguments=asked.call.arguments[1:], is_awaited=None)
    more = (Argument(None, first.line, stars=1), Argument(None, first.line, stars=2))
    asked.does(replace(first, arguments=(*first.arguments, *more)))
    return OwnPartial(callee, asked.resolver.arguments(first)) if (callee := asked.value(0)) else None


def _in_thread(asked: _KnownCall) -> Value:
    call = replace(asked.call, callee=asked.argument(0).term, arguments=asked.call.arguments[1:], is_awaited=False)
    return Container("awaitable", asked.does(call))


def _length(asked: _KnownCall) -> Value:
    asked.does(Element(asked.argument(0).term, "__len__"))
    return facts.result("builtins.len", [asked.value(0)]) or Plain()


def _super(asked: _KnownCall) -> Value:
    function = asked.call.scope.function
    if asked.call.arguments:
        cls, receiver = asked.value(0), asked.value(1)
    else:
        cls, receiver = function and function.cls, asked.resolver.value(function and function.receiver)
    return OwnSuper(cls, receiver or Object(cls)) if isinstance(cls, OwnClass) else Plain()


def _import(asked: _KnownCall) -> Value:
    path = asked.name(0, "name")
    return asked.does(asked.module(path), asked.argument(0, "name").line) if path else None


def _import_or_skip(asked: _KnownCall) -> Value:
    return asked.resolver.value(asked.module(path)) if (path := asked.name(0, "modname")) else None


def _find_spec(asked: _KnownCall) -> Value:
    path = asked.name(0, "name")
    found = asked.resolver.value(asked.module(path)) if path else None
    return Fact(isinstance(found, Paired) or None) if isinstance(found, Paired | Gone) else None


def _installed_version(asked: _KnownCall) -> Value:
    if (name := text_of(asked.value(0, "distribution_name"))) is None:
        return Fact()
    releases = asked.resolver.releases
    for library in releases.libraries.values():
        if canonicalize_name(name) in library.distributions:
            stated = library.versions[1] or releases.find(f"{library.package}.__version__", is_old=False)
            return Fact(stated if isinstance(stated, str) else UNKNOWN)
    return Plain()


def _signature(asked: _KnownCall) -> Value:
    return Fact(is_probe=True) if asked.resolver.library_owner(asked.value(0)) else None


def _same(asked: _KnownCall) -> Value:
    return value if isinstance(value := asked.value(0), Paired | Object | Keywords | Container) else None


def _type(asked: _KnownCall) -> Value:
    value = asked.value(0)
    return value.cls if isinstance(value, Object) or (isinstance(value, Paired) and value.is_instance) else None


def _collection(asked: _KnownCall, path: str = "builtins.list") -> Value:
    return facts.result(path, [asked.value(0)]) or Container("collection", asked.item())


def _map(asked: _KnownCall) -> Value:
    function, item = asked.value(0), asked.item(1)
    made = facts.result(function.path, [item]) if isinstance(function, Foreign) else None
    return facts.collected(made) if isinstance(made, Fact) else None


_MODELS: Mapping[str, Callable[[_KnownCall], Value]] = {
    "builtins.hasattr": _has,
    "builtins.getattr": _get,
    "builtins.setattr": _set,
    "builtins.super": _super,
    "builtins.type": _type,
    "builtins.next": _KnownCall.item,
    "builtins.map": _map,
    "builtins.len": _length,
    "builtins.open": lambda _asked: Plain(),
    **dict.fromkeys(("builtins.iter", "builtins.list", "builtins.reversed", "builtins.sorted"), _collection),
    "builtins.tuple": lambda asked: _collection(asked, "builtins.tuple"),
    "builtins.enumerate": lambda asked: Container("collection", row_of([Plain(), asked.item()])),
    "builtins.zip": lambda asked: Container("collection", row_of([*map(asked.item, range(len(asked.call.arguments)))])),
    "builtins.staticmethod": lambda asked: OwnPartial(asked.value(0), CallArguments(asked.call.line)),
    **dict.fromkeys(("builtins.dir", "builtins.vars"), lambda asked: NameListing(asked.value(0))),
    **dict.fromkeys(("inspect.signature", "inspect.getfullargspec", "inspect.iscoroutinefunction"), _signature),
    **dict.fromkeys(("copy.copy", "copy.deepcopy", "dataclasses.replace"), _same),
    "typing.cast": lambda asked: asked.resolver.instance_of(asked.value(0)) or asked.value(1),
    "contextlib.closing": lambda asked: Container("context", asked.value(0)),
    "asyncio.run": lambda asked: item_of(asked.value(0), "awaitable"),
    "asyncio.to_thread": _in_thread,
    "functools.partial": _partial,
    "patch": _patch,
    "patch.object": _patch_object,
    **dict.fromkeys(
        ("pytest.setattr", "pytest.delattr"),
        lambda asked: (_patch if text_of(asked.value(0)) else _patch_object)(asked),
    ),
    "importlib.import_module": _import,
    "pytest.importorskip": _import_or_skip,
    "importlib.find_spec": _find_spec,
    **dict.fromkeys(
        ("importlib.version", "importlib_metadata.version", "importlib.distribution", "pkg_resources.get_distribution"),
        _installed_version,
    ),
}

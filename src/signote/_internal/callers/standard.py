"""What the standard library's and the test tools' functions do with a library's names. Each is known by its path."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import structs
from packaging.utils import canonicalize_name

from signote._internal.callers import facts
from signote._internal.callers.objects import holding
from signote._internal.callers.recorder import Recorder
from signote._internal.callers.uses import Object, OwnClass, OwnPartial
from signote._internal.callers.values import PLAIN, CallArguments, Fact, Gone, NameListing, Paired, forced, plain
from signote._internal.python import stdlib
from signote._internal.python.annotations import COROUTINE
from signote._internal.python.paths import leaf, parent
from signote._internal.python.values import ABSENT, UNKNOWN, Foreign, Unknown, Value, maybe, present


def result_of(path: str, at: Recorder, given: CallArguments) -> Value:
    """What calling a function or a class that is neither a library's nor the callers' gives."""
    name = path.partition("mock.")[2] if "mock." in path else f"{path.partition('.')[0]}.{leaf(path)}"
    if model := _MODELS.get(name):
        return present(model(at, given), UNKNOWN)
    is_class = stdlib.find_class(path) not in (None, "builtins.type") or leaf(path)[:1].isupper()
    return present(facts.result(path, given.values), PLAIN if is_class else UNKNOWN)


def _name(given: CallArguments, position: int, keyword: str = "") -> str | None:
    """The string, if it is a name or a dotted one."""
    text = plain(given.get(position, keyword).value)
    return text if isinstance(text, str) and all(part.isidentifier() for part in text.split(".")) else None


def _has(at: Recorder, given: CallArguments) -> Value:
    return at.objects.has(given.get(0).value, name) if (name := _name(given, 1)) else UNKNOWN


def _get(at: Recorder, given: CallArguments) -> Value:
    name, default = _name(given, 1), given.get(2).value
    match Fact(True) if default is ABSENT else _has(at, given):
        case Fact(True) if name:
            return at.read(given.get(0).value, name, given.get(1).line, "patch")
        case Fact(False):
            return default if isinstance(default, Unknown) else Fact(default, "probe")
        case unsettled:
            return unsettled if name else UNKNOWN


def _set(at: Recorder, given: CallArguments) -> None:
    if name := _name(given, 1):
        at.store(given.get(0).value, name, given.line)


def _patch(at: Recorder, given: CallArguments) -> Value:
    """`patch("pkg.module.name")` imports as much of the path as it can, and takes the rest as attributes."""
    may_create = not given.keywords.keys().isdisjoint(("create", "raising"))
    line, target, _ = given.get(0, "target")
    if (path := _name(given, 0, "target")) and "." in path:
        top, *names = (parent(path) if may_create else path).split(".")
        target = at.imported(top, line)
        for name in names:
            target = at.read(target, name, line, "patch")
    elif (attribute := _name(given, 1, "attribute")) and not may_create:
        at.read(target, attribute, given.get(1, "attribute").line, "patch")
    return PLAIN


def _partial(at: Recorder, given: CallArguments) -> Value:
    callee, first = given.get(0).value, structs.replace(given, positional=given.positional[1:], is_awaited=None)
    at.call(callee, structs.replace(first, has_more_positional=True, has_more_keywords=True), is_used=False)
    return OwnPartial(callee, first)


def in_thread(at: Recorder, given: CallArguments) -> Value:
    """Calls the first argument with the others."""
    return at.call(given.get(0).value, structs.replace(given, positional=given.positional[1:], is_awaited=False))


def _cached(_at: Recorder, given: CallArguments) -> Value:
    return function if isinstance(function := given.get(0).value, Paired) else Foreign("functools.cache")


def _length(at: Recorder, given: CallArguments) -> Value:
    if isinstance(sized := given.get(0).value, Unknown):
        at.element(sized, "__len__", given.line)
    return present(facts.result("builtins.len", given.values), PLAIN)


def _iterating(name: str, at: Recorder, given: CallArguments) -> Value:
    """The evaluator has these, and is given a list for each object that only the callers' code knows."""
    if facts.has_facts(*given.values):
        return facts.result(f"builtins.{name}", given.values)
    items = [at.objects.element(one, "__iter__").value for one in given.values]
    if name in ("enumerate", "zip"):
        return holding((PLAIN, *items[:1]) if name == "enumerate" else tuple(items))
    return (list if name in ("list", "sorted") else tuple)(map(maybe, items[:1]))


def _super(at: Recorder, given: CallArguments) -> Value:
    own = at.function and at.function.cls, at.function and next(iter(at.function.names.values()), None)
    cls, receiver = (*given.values, UNKNOWN)[:2] if given.positional else own
    receiver = forced(receiver)
    if not isinstance(cls, OwnClass):
        return PLAIN
    return Object(cls, receiver if isinstance(receiver, Object | OwnClass) else Object(cls))


def _import(at: Recorder, given: CallArguments) -> Value:
    return at.imported(path, given.get(0, "name").line) if (path := _name(given, 0, "name")) else UNKNOWN


def _try_import(at: Recorder, given: CallArguments) -> Value:
    """An import whose failure is no fault."""
    start, module = len(at.uses), _import(at, given)
    del at.uses[start:]
    return module


def _find_spec(at: Recorder, given: CallArguments) -> Value:
    found = _try_import(at, given)
    return Fact(isinstance(found, Paired) or None) if isinstance(found, Paired | Gone) else UNKNOWN


def _installed_version(at: Recorder, given: CallArguments) -> Value:
    if not isinstance(name := given.get(0, "distribution_name").value, str):
        return Fact()
    releases = at.objects.releases
    for library in releases.libraries.values():
        if canonicalize_name(name) in library.distributions:
            stated = library.versions[1] or releases.find(f"{library.package}.__version__", is_old=False)
            return Fact(stated if isinstance(stated, str) else UNKNOWN)
    return PLAIN


def _signature(at: Recorder, given: CallArguments) -> Value:
    return Fact(basis="probe") if at.objects.library_owner(given.get(0).value) else UNKNOWN


def _type(_at: Recorder, given: CallArguments) -> Value:
    value = given.get(0).value
    return value.cls if isinstance(value, Object) or (isinstance(value, Paired) and value.is_instance) else UNKNOWN


def _cast(at: Recorder, given: CallArguments) -> Value:
    stated = at.objects.instance_of(given.get(0).value)
    return given.get(1).value if stated is UNKNOWN else stated


_MODELS: Mapping[str, Callable[[Recorder, CallArguments], Value]] = {
    "builtins.hasattr": _has,
    "builtins.getattr": _get,
    "builtins.setattr": _set,
    "builtins.super": _super,
    "builtins.type": _type,
    "builtins.len": _length,
    "builtins.next": lambda at, given: at.objects.element(given.get(0).value, "__iter__").value,
    "builtins.open": lambda _at, _given: PLAIN,
    **{
        f"builtins.{name}": partial(_iterating, name)
        for name in ("enumerate", "iter", "list", "reversed", "sorted", "tuple", "zip")
    },
    "builtins.staticmethod": lambda _, given: OwnPartial(given.get(0).value, CallArguments(given.line)),
    **dict.fromkeys(("builtins.dir", "builtins.vars"), lambda _, given: NameListing(given.get(0).value)),
    **dict.fromkeys(("inspect.signature", "inspect.getfullargspec", "inspect.iscoroutinefunction"), _signature),
    **dict.fromkeys(("copy.copy", "copy.deepcopy", "dataclasses.replace"), lambda _, given: given.get(0).value),
    "typing.cast": _cast,
    "contextlib.closing": lambda _, given: holding(given.get(0).value, "contextlib.AbstractContextManager"),
    "asyncio.run": lambda at, given: at.objects.element(given.get(0).value, "__await__").value,
    "asyncio.to_thread": lambda at, given: holding(in_thread(at, given), COROUTINE.path),
    **dict.fromkeys(("functools.cache", "functools.lru_cache"), _cached),
    "functools.partial": _partial,
    **dict.fromkeys(("patch", "patch.object", "pytest.setattr", "pytest.delattr"), _patch),
    "importlib.import_module": _import,
    "pytest.importorskip": _try_import,
    "importlib.find_spec": _find_spec,
    **dict.fromkeys(
        ("importlib.version", "importlib_metadata.version", "importlib.distribution", "pkg_resources.get_distribution"),
        _installed_version,
    ),
}

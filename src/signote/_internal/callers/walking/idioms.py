"""What the standard library's and the test tools' functions do with the library's names. Each is known by its path."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from packaging.utils import canonicalize_name

from signote._internal.callers.facts import fact_call
from signote._internal.callers.judging.members import find_member, library_module
from signote._internal.callers.judging.subclasses import result_of_own
from signote._internal.callers.library.names import UNSEEN
from signote._internal.callers.values import (
    GONE,
    Argument,
    Call,
    Fact,
    Holder,
    Instance,
    Keywords,
    Offered,
    Outside,
    OwnClass,
    OwnFunction,
    Partial,
    Plain,
    Super,
    Value,
    instance_of,
    item_of,
    row_of,
    text_of,
)
from signote._internal.callers.walking.cursor import Cursor
from signote._internal.python import stdlib
from signote._internal.python.outline.bodies import yields
from signote._internal.python.paths import is_within, leaf, parent, short_path
from signote._internal.python.values import UNKNOWN

_FIXTURES: Mapping[str, Value] = {"mocker": Outside("unittest.mock"), "monkeypatch": Outside("pytest.MonkeyPatch")}
_NOTHING = Argument(0)


def outside_call(cursor: Cursor, path: str, call: Call) -> Value:
    """What calling a function or a class that is neither the library's nor the callers' gives."""
    name = path.partition("mock.")[2] if "mock." in path else short_path(path)
    if idiom := _IDIOMS.get(name):
        return idiom(cursor, call)
    if fact := fact_call(path, [argument.value for argument in call.positional]):
        return fact
    return Plain() if stdlib.find_class(path) not in (None, "builtins.type") or leaf(path)[0].isupper() else None


def fixture(cursor: Cursor, name: str) -> Value:
    """What pytest gives to a test's parameter: the result of the fixture of that name, here or in a conftest.py."""
    for module in (cursor.module, *cursor.scan.modules.conftests(cursor.module)):
        cursor.scan.start(module)
        if isinstance(function := module.namespace.names.get(name), OwnFunction) and function.is_decorated("fixture"):
            result = result_of_own(function)
            return item_of(result, "collection") if yields(function.node.body) else result
    return _FIXTURES.get(name)


def library_owner(value: Value) -> Offered | None:
    """The library's module or class in which an attribute of this value is looked for."""
    cls = value.cls if isinstance(value, Instance) else value
    if isinstance(cls, OwnClass):
        return next((base for base in cls.lineage if isinstance(base, Offered)), None)
    return cls if isinstance(cls, Offered) else None


def _given(call: Call, position: int, name: str = "") -> Argument:
    return call.positional[position] if position < len(call.positional) else call.keywords.get(name, _NOTHING)


def _name_in(value: Value) -> str | None:
    """The string, if it is a name or a dotted one."""
    text = text_of(value) or ""
    return text if all(part.isidentifier() for part in text.split(".")) else None


def _has(cursor: Cursor, call: Call) -> Value:
    value, name = _given(call, 0).value, _name_in(_given(call, 1).value)
    if (owner := library_owner(value)) and name:
        member = find_member(owner, name, None, cursor.scan.releases)
        if member.new and member.new is not UNSEEN:
            return Fact(True)
        is_whole = isinstance(value, Offered) or (isinstance(value, Instance) and value.cls == owner)
        if isinstance(value, Offered) or (is_whole and member.old):
            return Fact(False if member.new is None else UNKNOWN)
    return Fact() if name and cursor.scan.guesses.has_changed(name) else None


def _get(cursor: Cursor, call: Call) -> Value:
    value, name = _given(call, 0).value, _name_in(_given(call, 1).value)
    if name is None:
        return None
    if len(call.positional) < 3:
        return cursor.attribute(value, name, _given(call, 1).line)
    default = call.positional[2].value
    match _has(cursor, call):
        case Fact(True):
            return cursor.attribute(value, name, call.line)
        case Fact(False):
            return Fact(default.value) if isinstance(default, Plain) else default
        case Fact() as unsettled:
            return unsettled
    return None


def _set(cursor: Cursor, call: Call) -> Value:
    if (owner := library_owner(_given(call, 0).value)) and (name := _name_in(_given(call, 1).value)):
        cursor.patch(f"{owner.path}.{name}", _given(call, 0).value)
    return None


def _patch(cursor: Cursor, call: Call) -> Value:
    """`patch("pkg.module.name")` imports as much of the path as it can, and takes the rest as attributes."""
    target = _given(call, 0, "target")
    if (path := _name_in(target.value)) and "." in path:
        top, *names = (parent(path) if _may_create(call) else path).split(".")
        value = cursor.imported(top, target.line)
        for name in names:
            value = None if value is None else cursor.attribute(value, name, target.line, is_called=None)
    return Plain()


def _patch_object(cursor: Cursor, call: Call) -> Value:
    owner, name = _given(call, 0, "target").value, _given(call, 1, "attribute")
    if owner and (text := _name_in(name.value)) and not _may_create(call):
        cursor.attribute(owner, text, name.line, is_called=None)
    return Plain()


def _monkeypatch(cursor: Cursor, call: Call) -> Value:
    return (_patch if text_of(_given(call, 0).value) else _patch_object)(cursor, call)


def _may_create(call: Call) -> bool:
    return "create" in call.keywords or "raising" in call.keywords


def _partial(cursor: Cursor, call: Call) -> Value:
    callee, first = _given(call, 0).value, replace(call, positional=call.positional[1:], is_awaited=None)
    cursor.call(callee, replace(first, has_more_positional=True, has_more_keywords=True))
    return Partial(callee, first) if callee else None


def _call_first(cursor: Cursor, call: Call) -> Value:
    return cursor.call(_given(call, 0).value, replace(call, positional=call.positional[1:], is_awaited=False))


def _length(cursor: Cursor, call: Call) -> Value:
    if isinstance(value := _given(call, 0).value, Instance):
        cursor.attribute(value, "__len__", call.line, is_called=True, error="TypeError")
    return fact_call("builtins.len", [value]) or Plain()


def _rows(items: list[Value]) -> Value:
    return Holder("collection", row_of(items))


def _super(cursor: Cursor, call: Call) -> Value:
    cls = _given(call, 0).value if call.positional else cursor.method_of
    receiver = _given(call, 1).value if call.positional else cursor.namespace.names.get(cursor.this or "")
    return Super(cls, receiver or Instance(cls)) if isinstance(cls, OwnClass) else Plain()


def _import(cursor: Cursor, call: Call) -> Value:
    name = _given(call, 0, "name")
    path = _name_in(name.value)
    return cursor.imported(path, name.line) if path else None


def _import_or_skip(cursor: Cursor, call: Call) -> Value:
    with cursor.muted():
        return _import(cursor, call)


def _find_spec(cursor: Cursor, call: Call) -> Value:
    path = _name_in(_given(call, 0, "name").value) or ""
    if not is_within(path, cursor.scan.releases.package):
        return None
    return Fact(None if library_module(path, cursor.scan.releases).value is GONE else True)


def _installed_version(cursor: Cursor, call: Call) -> Value:
    name, releases = text_of(_given(call, 0).value), cursor.scan.releases
    if name and canonicalize_name(name) not in releases.distributions:
        return Plain()
    return Fact(releases.new.installed_version) if name else Fact()


def _inspect(_cursor: Cursor, call: Call) -> Value:
    return Fact() if library_owner(_given(call, 0).value) else None


def _same(_cursor: Cursor, call: Call) -> Value:
    value = _given(call, 0).value
    return value if isinstance(value, Instance | Keywords | Holder) else None


def _dict(_cursor: Cursor, call: Call) -> Value:
    base = _given(call, 0).value
    start = base if isinstance(base, Keywords) else call.passes_kwargs or Keywords()
    return replace(start, names={**start.names, **{name: given.is_certain for name, given in call.keywords.items()}})


def _collection(_cursor: Cursor, call: Call) -> Value:
    value = _given(call, 0).value
    return fact_call("builtins.tuple", [value]) or Holder("collection", item_of(value, "collection"))


_IDIOMS: Mapping[str, Callable[[Cursor, Call], Value]] = {
    "builtins.hasattr": _has,
    "builtins.getattr": _get,
    "builtins.setattr": _set,
    "builtins.super": _super,
    "builtins.dict": _dict,
    "builtins.next": lambda _cursor, call: item_of(_given(call, 0).value, "collection"),
    "builtins.type": lambda _cursor, call: value.cls if isinstance(value := _given(call, 0).value, Instance) else None,
    **dict.fromkeys(("builtins.iter", "builtins.reversed", "builtins.sorted", "builtins.tuple"), _collection),
    "builtins.enumerate": lambda _cursor, call: _rows([Plain(), item_of(_given(call, 0).value, "collection")]),
    "builtins.zip": lambda _cursor, call: _rows([item_of(given.value, "collection") for given in call.positional]),
    "builtins.staticmethod": lambda _cursor, call: Partial(_given(call, 0).value, Call(call.line)),
    "asyncio.to_thread": lambda cursor, call: Holder("awaitable", _call_first(cursor, call)),
    "builtins.len": _length,
    "builtins.open": lambda _cursor, _call: Plain(),
    "typing.cast": lambda _cursor, call: instance_of(_given(call, 0).value) or _given(call, 1).value,
    **dict.fromkeys(("copy.copy", "copy.deepcopy", "dataclasses.replace"), _same),
    "contextlib.closing": lambda _cursor, call: Holder("context", _given(call, 0).value),
    "asyncio.run": lambda _cursor, call: item_of(_given(call, 0).value, "awaitable"),
    "functools.partial": _partial,
    "patch": _patch,
    "patch.object": _patch_object,
    **dict.fromkeys(("pytest.setattr", "pytest.delattr"), _monkeypatch),
    "importlib.import_module": _import,
    "pytest.importorskip": _import_or_skip,
    "importlib.find_spec": _find_spec,
    **dict.fromkeys(
        ("importlib.version", "importlib_metadata.version", "importlib.distribution", "pkg_resources.get_distribution"),
        _installed_version,
    ),
    **dict.fromkeys(
        ("builtins.dir", "builtins.vars", "inspect.signature", "inspect.getfullargspec", "inspect.iscoroutinefunction"),
        _inspect,
    ),
}

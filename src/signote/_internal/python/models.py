"""What the functions do that have no source in reach: one table, from a function's name to its model."""

import ast
import builtins
import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from importlib.util import resolve_name
from itertools import takewhile

from signote._internal.python import fields, stdlib
from signote._internal.python.attributes import SIMPLE_NAMESPACE, member_names, of_instance, set_attribute
from signote._internal.python.binding import bind, formals
from signote._internal.python.calls import COPY, instantiate, is_followed, parse_block, statements_of
from signote._internal.python.containers import (
    MODULE_INFO,
    call_method,
    collect,
    converted,
    entries,
    error,
    is_mapping,
    items,
    natively,
    peek,
    subscript,
    update,
    value_of,
)
from signote._internal.python.expressions import last_name, parse_expression
from signote._internal.python.outline.model import Body, ClassOutline
from signote._internal.python.paths import leaf
from signote._internal.python.program import Class, Function, Module, Property, Variable, short_name
from signote._internal.python.run import Frame, Namespace, Raised, Run, Super
from signote._internal.python.values import (
    ABSENT,
    AWAITED,
    COLLECTIONS,
    MORE,
    OTHER_NAME,
    SCALARS,
    UNKNOWN,
    UNSEEN,
    Arguments,
    AtLeast,
    DefaultDict,
    Deferred,
    Foreign,
    Given,
    Instance,
    OneOf,
    Partial,
    Unknown,
    Value,
    agreed,
    alternatives,
    any_holds,
    is_constant,
    is_maybe,
    join,
    keys_of,
    maybe,
    present,
    truth,
)

Model = Callable[[Run, Arguments], Value]
DESCRIBED = Foreign("builtins.described")


def model_of(callee: Value) -> Model | None:
    """A library's own function has its model too, so that attrs and pydantic are read as their users are."""
    if isinstance(callee, Function):
        return MODELS.get(short_name(callee)) if callee.scope.module.name.startswith(_MODELLED) else None
    if not isinstance(callee, Foreign):
        return None
    if callee.path.startswith("builtins.method."):
        return lambda run, arguments: call_method(run, leaf(callee.path), arguments)
    return MODELS.get(callee.path if callee.path.startswith(("builtins.", "types.")) else short_name(callee))


def as_value(answer: bool | None) -> Value:
    return UNKNOWN if answer is None else answer


def import_module(run: Run, name: Value, package: Value = None) -> Value:
    if isinstance(name, OneOf):
        return run.each(name, lambda one: import_module(run, one, package))
    if isinstance(name, Deferred) or isinstance(package, Deferred):
        return run.once_known((name, package), import_module)
    if not isinstance(name, str) or (name.startswith(".") and not isinstance(package, str)):
        run.hazards += 1
        run.lose(name)
        return UNKNOWN
    try:
        module = run.program.imported(resolve_name(name, package if isinstance(package, str) else None))
    except ImportError:
        raise error("ImportError") from None
    run.hazards += not isinstance(module, Module)
    return module


def _import(run: Run, arguments: Arguments) -> Value:
    name, around, level = arguments.get(0, "name"), arguments.get(1, "globals"), arguments.get(4, "level", 0)
    if not (isinstance(name, str) and isinstance(level, int) and 0 <= level < 100):
        return import_module(run, name if level == 0 else UNKNOWN)
    path = name if truth(arguments.get(3, "fromlist", ())) else name.partition(".")[0]
    return import_module(run, "." * level + path, isinstance(around, Namespace) and around.scope.module.package)


def is_subclass(cls: Value, other: Value) -> bool | None:
    if isinstance(other, tuple):
        return any_holds(is_subclass(cls, one) for one in other)
    if not isinstance(cls, Class | Foreign) or not isinstance(other, Class | Foreign):
        return None
    wanted = other.mro[0]
    if wanted in cls.mro or wanted == Foreign("builtins.object"):
        return True
    paths = [base.path for base in (*cls.mro, wanted) if isinstance(base, Foreign)]
    is_abstract = short_name(wanted).startswith(("collections.", "numbers.", "os.", "typing."))
    is_plain = not is_abstract and all(stdlib.find_class(path) or path.startswith("types.") for path in paths)
    return False if is_plain else None


def type_of(value: Value) -> Value:
    match value:
        case Instance():
            return value.cls
        case Function(receiver="class" | "none", unbound=None, front=None):
            return Foreign("builtins.classmethod" if value.receiver == "class" else "builtins.staticmethod")
        case Function():
            return Foreign("types.MethodType" if value.unbound else "types.FunctionType")
        case Class() | Module() | Property():
            return Foreign({Class: "builtins.type", Module: "types.ModuleType"}.get(type(value), "builtins.property"))
        case None:
            return Foreign("types.NoneType")
    return Foreign(f"builtins.{type(value).__name__}") if isinstance(value, (*SCALARS, *COLLECTIONS, dict)) else UNKNOWN


def _isinstance(_run: Run, arguments: Arguments) -> Value:
    def answer(value: Value) -> bool | None:
        found = is_subclass(type_of(value), arguments.get(1))
        return None if isinstance(value, Instance) and not value.is_exact and not found else found

    return as_value(agreed(map(answer, alternatives(arguments.get(0)))))


def _is_a(*paths: str) -> Model:
    return lambda run, arguments: _isinstance(run, Arguments((arguments.get(0), tuple(map(Foreign, paths)))))


def _is_function(test: Callable[[Function], bool]) -> Model:
    return lambda _, arguments: test(one) if isinstance(one := arguments.get(0), Function) else UNKNOWN


def _callable(_run: Run, arguments: Arguments) -> Value:
    value = arguments.get(0)
    is_data = isinstance(value, (*SCALARS, *COLLECTIONS, dict, Module))
    return True if isinstance(value, Function | Class | Partial) else False if is_data else UNKNOWN


def _getattr(run: Run, arguments: Arguments) -> Value:
    default, hazards = arguments.get(2), run.hazards
    try:
        found = run.attribute(arguments.get(0), arguments.get(1))
    except Raised:
        if default is ABSENT:
            raise
        return default
    return join((found, default)) if default is not ABSENT and run.hazards > hazards else found


def _getattribute(run: Run, arguments: Arguments) -> Value:
    owner, name = run.force(arguments.get(0)), arguments.get(1)
    if isinstance(owner, Instance) and (isinstance(name, str) or name is OTHER_NAME):
        return of_instance(run, owner, name, is_strict=not str(name).startswith("_"), is_served=False)
    return _getattr(run, arguments)


def _hasattr(run: Run, arguments: Arguments) -> Value:
    missing = Foreign("missing")
    found = alternatives(_getattr(run, Arguments((*arguments.positional[:2], missing))))
    is_unseen = (
        one is UNSEEN or isinstance(one, Deferred) or (isinstance(one, Foreign) and one != missing) for one in found
    )
    return UNKNOWN if any(is_unseen) else as_value(agreed(one is not missing for one in found))


def _vars(run: Run, arguments: Arguments) -> Value:
    if arguments.positional:
        return run.attribute(arguments.get(0), "__dict__")
    if (frame := run.frames[-1]).function is None:
        return Namespace(frame.home)
    run.lose(*frame.variables.values())
    return run.own(dict(frame.variables))


def _dir(run: Run, arguments: Arguments) -> Value:
    owner = arguments.get(0)
    cls = owner.cls if isinstance(owner, Instance) else owner
    if isinstance(cls, Class):
        return run.own([*member_names(cls), *[MORE] * cls.has_unseen_base])
    if isinstance(owner, Module) and "__dir__" in owner.scope.bindings:
        return run.own([MORE])
    return run.own(items(run, _vars(run, arguments) if owner is ABSENT or isinstance(owner, Module) else UNKNOWN))


def _exec(run: Run, arguments: Arguments) -> None:
    code, namespaces = arguments.get(0), arguments.positional[1:] or (_vars(run, Arguments()),)
    if not isinstance(code, str) or (text := parse_block(code)) is None:
        run.lose(*namespaces, may_change=True)
        return
    around, first = run.frames[-1], namespaces[0]
    frame = Frame(first.scope if isinstance(first, Namespace) else around, around.at, text)
    given = {key: one for key, one in first.items() if isinstance(key, str)} if isinstance(first, dict) else {}
    frame.variables = dict(given)
    run.execute(statements_of(text), frame)
    if is_mapping(namespaces[-1]):
        update(run, namespaces[-1], {name: one for name, one in frame.variables.items() if given.get(name) is not one})


def _eval(run: Run, arguments: Arguments) -> Value:
    node = parse_expression(code) if isinstance(code := arguments.get(0), str) and len(arguments.values) == 1 else None
    if node is None:
        return UNKNOWN
    return run.evaluate(node, Frame(run.frames[-1], run.frames[-1].at, None))


def _super(run: Run, arguments: Arguments) -> Value:
    frame = next((one for one in reversed(run.frames) if one.function), None)
    cls = run.force(arguments.get(0, default=frame and frame.function and frame.function.scope.owner))
    if not isinstance(cls, Class):
        return UNKNOWN
    return Super(cls, arguments.get(1, default=next(iter(frame.variables.values()), UNKNOWN) if frame else UNKNOWN))


def _type(run: Run, arguments: Arguments) -> Value:
    name, bases, members = (arguments.get(position) for position in range(3))
    if bases is ABSENT:
        return type_of(name)
    if not (isinstance(name, str) and name.isidentifier() and run.frames):
        return UNKNOWN
    frame = Frame(run.frames[-1], run.frames[-1].at, None)
    frame.variables = {f"base{index}": present(base) for index, base in enumerate(items(run, bases))}
    named = tuple(frame.variables)
    keywords = {"metaclass": "metaclass"} if "metaclass" in arguments.keywords else {}
    frame.variables |= {key: arguments.keywords[key] for key in keywords}
    cls = Class(ClassOutline(run.place, name, named, keywords, (), Body({}), {}), frame)
    update(run, Namespace(run.own(cls.body)), members)
    return cls


def _new_class(run: Run, arguments: Arguments) -> Value:
    members, fill = run.own(dict[Value, Value]()), arguments.get(3, "exec_body", None)
    if fill is not None:
        run.call(fill, Arguments((members,)))
    given = arguments.get(0, "name"), arguments.get(1, "bases", ()), members
    return _type(run, Arguments(given, entries(run, arguments.get(2, "kwds", None) or {})))


def _new(run: Run, arguments: Arguments) -> Value:
    cls = arguments.get(0)
    return Instance(cls, is_exact=True, attributes=run.own({})) if isinstance(cls, Class) else UNKNOWN


def _new_type(run: Run, arguments: Arguments) -> Value:
    """A metaclass is followed only as far as it adds to the class that the statement shows, or wraps its methods."""
    if not isinstance(cls := run.subject, Class):
        return UNKNOWN
    for name, one in list(entries(run, arguments.get(3)).items()):
        run.binds_unknown |= name is UNKNOWN and one is UNKNOWN
        if isinstance(name, str) and one is not ABSENT and (name not in cls.body.bindings or isinstance(one, Function)):
            run.bind(cls.body, name, present(one))
    return cls


def _call_type(run: Run, arguments: Arguments) -> Value:
    cls, rest = arguments.get(0), replace(arguments, positional=arguments.positional[1:])
    return instantiate(run, cls, rest) if isinstance(cls, Class) else run.call(UNKNOWN, rest)


def _init(run: Run, arguments: Arguments) -> None:
    if is_followed(arguments):
        bind(run, None, (), replace(arguments, positional=arguments.positional[1:]))


def _collection(kind: type) -> Model:
    return lambda run, arguments: collect(run, kind, items(run, arguments.get(0, default=())))


def _sorted(run: Run, arguments: Arguments) -> Value:
    listed = items(run, arguments.get(0))
    if is_constant(listed) and not arguments.keywords:
        return natively(run, sorted, listed)
    run.is_plain = False  # The items are right, and their order is not.
    return run.own(listed)


def _chain(run: Run, arguments: Arguments) -> Value:
    return run.own([item for one in arguments.positional for item in items(run, one)])


def _alike(model: Model) -> Model:
    """A model that gives a list or a dict for an object that only behaves as one, and so is no value to show."""

    def alike(run: Run, arguments: Arguments) -> Value:
        run.is_plain = False
        return model(run, arguments)

    return alike


def _dict(run: Run, arguments: Arguments) -> Value:
    return update(run, update(run, run.own({}), arguments.get(0, default={})), arguments.keywords)


def _defaultdict(run: Run, arguments: Arguments) -> Value:
    made = run.own(DefaultDict())
    made.factory, first = arguments.get(0, default=None), arguments.get(1, default={})
    return UNKNOWN if is_followed(arguments) else update(run, update(run, made, first), arguments.keywords)


def _fromkeys(run: Run, arguments: Arguments) -> Value:
    rows = (((present(key), arguments.get(1, default=None)), key) for key in items(run, arguments.get(0)))
    return update(run, run.own({}), [maybe(row) if is_maybe(key) else row for row, key in rows])


def _len(_run: Run, arguments: Arguments) -> Value:
    listed = keys_of(value) if isinstance(value := arguments.get(0), dict) else value
    if not isinstance(listed, (str, bytes, *COLLECTIONS)):
        return UNKNOWN
    unsure = sum(map(is_maybe, listed))
    return AtLeast(len(listed) - unsure) if unsure else len(listed)


def _zip(run: Run, arguments: Arguments) -> Value:
    columns = [items(run, one) for one in arguments.positional]
    rows = list(zip(*(takewhile(lambda item: not is_maybe(item), column) for column in columns), strict=False))
    rests = [column[len(rows) :] for column in columns]
    run.lose(*arguments.positional)
    return run.own([*rows, maybe(tuple(join(map(present, rest)) for rest in rests))] if rests and all(rests) else rows)


def _enumerate(run: Run, arguments: Arguments) -> Value:
    listed, start = items(run, arguments.get(0)), arguments.get(1, "start", 0)
    numbers = list(range(start, start + len(listed))) if isinstance(start, int) else UNKNOWN
    return _zip(run, Arguments((numbers, listed)))


def _map(run: Run, arguments: Arguments) -> Value:
    rows = _zip(run, Arguments(arguments.positional[1:]))
    made = (run.call(arguments.get(0), Arguments(present(row))) for row in rows)
    found = [maybe(one) if is_maybe(row) else one for one, row in zip(made, rows, strict=True)]
    return run.own(converted(arguments.get(1), found) if len(arguments.positional) == 2 else found)


def _filter(run: Run, arguments: Arguments) -> Value:
    test, listed = arguments.get(0), items(run, arguments.get(1))
    answers = (truth(run.call(test or Foreign("builtins.bool"), Arguments((present(item),)))) for item in listed)
    return run.own(
        [one if holds else maybe(one) for one, holds in zip(listed, answers, strict=True) if holds is not False]
    )


def _next(run: Run, arguments: Arguments) -> Value:
    """The first item. That holds only for an iterator that is made in the call."""
    if not (arguments.call and any(isinstance(one, ast.GeneratorExp | ast.Call) for one in arguments.call.args[:1])):
        return UNKNOWN
    found = arguments.get(1)
    for item in reversed(items(run, arguments.get(0))):
        found = present(item, found)
    return present(found, UNKNOWN)


def _reduce(run: Run, arguments: Arguments) -> Value:
    listed = [*arguments.positional[2:], *items(run, arguments.get(1))]
    if not listed or any(map(is_maybe, listed)):
        return UNKNOWN
    return reduce(lambda *pair: run.call(arguments.get(0), Arguments(pair)), listed)


def _copy(run: Run, arguments: Arguments) -> Value:
    if isinstance(original := arguments.get(0), (dict, *COLLECTIONS)):
        return call_method(run, "copy", Arguments((original,)))
    if isinstance(original, OneOf):
        return run.each(original, lambda one: _copy(run, Arguments((one,))))
    if isinstance(original, Instance):
        return Instance(original.cls, original.arguments)
    return original if isinstance(original, Function | Class | Given) else UNKNOWN


def _attrgetter(run: Run, arguments: Arguments) -> Value:
    path = arguments.get(0) if len(arguments.values) == 1 and run.frames else None
    if not (isinstance(path, str) and all(map(str.isidentifier, path.split(".")))):
        return UNKNOWN
    getter = _eval(run, Arguments((f"lambda obj, /: obj.{path}",)))
    return replace(getter, receiver="none") if isinstance(getter, Function) else UNKNOWN


def _resolve_name(run: Run, arguments: Arguments) -> Value:
    module, colon, path = name.partition(":") if isinstance(name := arguments.get(0), str) else ("", "", "")
    return reduce(run.attribute, filter(None, path.split(".")), import_module(run, module)) if colon else UNKNOWN


def _getmembers(run: Run, arguments: Arguments) -> Value:
    owner, test = arguments.get(0), arguments.get(1, "predicate", None)
    rows = []
    for name in _dir(run, Arguments((owner,))):
        value = run.attempt(partial(run.attribute, owner, present(name)))
        if (holds := test is None or truth(run.call(test, Arguments((value,))))) is not False:
            rows.append((name, value) if holds and not is_maybe(name) else maybe((present(name), value)))
    return run.own(rows)


def _iter_modules(run: Run, arguments: Arguments) -> Value:
    module, call = run.frames[-1].module, arguments.call
    if not (module.location.folder and call and list(map(last_name, call.args)) == ["__path__"]):
        return UNKNOWN
    names = module.finder.submodules(module.location.folder)
    return run.own(
        [Instance(MODULE_INFO, attributes={"module_finder": UNKNOWN, "name": one, "ispkg": UNKNOWN}) for one in names]
    )


def _any_or_all(deciding: bool, run: Run, arguments: Arguments) -> Value:
    answers = {None if is_maybe(item) else truth(item) for item in items(run, arguments.get(0))}
    return deciding if deciding in answers else UNKNOWN if None in answers else not deciding


def _range(*limits: int) -> list[int]:
    if len(counted := range(*limits)) > 1000:
        raise ValueError
    return list(counted)


def _native(function: Callable[..., Value]) -> Model:
    return lambda run, arguments: UNKNOWN if arguments.keywords else natively(run, function, *arguments.positional)


def _function_with(**changes: Value) -> Model:
    return lambda _, arguments: join(
        replace(one, **changes) if isinstance(one, Function) else one for one in alternatives(arguments.get(0))
    )


def _property(run: Run, arguments: Arguments, *, is_writable: bool = False, is_abstract: bool = False) -> Value:
    getter, scope = run.program.evaluator.entity(arguments.get(0, "fget")), run.scope or run.frames[-1]
    getter = replace(getter, is_abstract=is_abstract or getter.is_abstract) if isinstance(getter, Function) else None
    is_writable = is_writable or arguments.get(1, "fset", None) is not None
    return Property(getter, scope, run.place, is_writable, getter.deprecation if getter else None)


def _accessor(name: str, _run: Run, arguments: Arguments) -> Value:
    known, function = arguments.get(0), arguments.get(1)
    if name == "getter" and isinstance(function, Function):
        return replace(known, getter=function, scope=function.scope, place=function.outline.place)
    return replace(known, is_writable=True) if name == "setter" else known


def _update_wrapper(run: Run, arguments: Arguments) -> Value:
    wrapper, wrapped = arguments.get(0, "wrapper"), arguments.get(1, "wrapped")
    set_attribute(run, wrapper, "__wrapped__", wrapped)
    if isinstance(wrapped, Function | Class):
        set_attribute(run, wrapper, "__name__", run.attribute(wrapped, "__name__"))
    return wrapper


def _signature(_run: Run, arguments: Arguments) -> Value:
    """It has the names of the parameters, if no wrapper has a say in them."""
    function = arguments.get(0)
    if not isinstance(function, Function) or function.front or function.attributes or function.unbound:
        return Instance(COPY)
    return Instance(COPY, attributes={"parameters": {one.parameter.name: UNKNOWN for one in formals(function)}})


def _partial(run: Run, arguments: Arguments, *, is_method: bool = False) -> Value:
    callee, rest = arguments.get(0), Arguments(arguments.positional[1:], arguments.keywords)
    run.lose(rest.positional, rest.keywords)
    is_object = isinstance(cls := type_of(callee), Class) and cls.member("__call__")
    return Partial(of_instance(run, callee, "__call__") if is_object else callee, rest, is_method)


def _method(_run: Run, arguments: Arguments) -> Value:
    function, receiver = arguments.get(0), arguments.get(1)
    if receiver is None:
        return function
    return function.bound(receiver) if isinstance(function, Function) else Partial(function, Arguments((receiver,)))


def _call_described(run: Run, arguments: Arguments) -> Value:
    """Calls what a descriptor, which is the first argument, gives for the second."""
    receiver, others = (subscript(run, arguments.positional, key) for key in (1, slice(2, None)))
    receiver = replace(receiver, is_passed=True) if isinstance(receiver, Given) else receiver  # It is not None.
    rest = replace(arguments, positional=tuple(items(run, others)))
    getter = run.attribute(arguments.get(0), "__get__")
    return run.call(run.call(getter, Arguments((receiver, type_of(receiver)))), rest)


def _calling_frame(run: Run, arguments: Arguments) -> Value:
    depth = arguments.get(0, default=0)
    if not isinstance(depth, int) or not 0 <= depth < len(run.frames):
        return UNKNOWN
    back = _calling_frame(run, Arguments((depth + 1,)))
    return Instance(
        Foreign("frame"), attributes={"f_globals": Namespace(run.frames[~depth].module.scope), "f_back": back}
    )


def _fields(library: fields.Library, name: str, **defaults: Value) -> Model:
    """A decorator that makes a constructor of a class's fields."""

    def model(run: Run, arguments: Arguments) -> Value:
        cls = arguments.get(0, "maybe_cls", None)
        if cls is None:
            return Partial(Foreign(name), Arguments((), arguments.keywords))
        if isinstance(cls, Class) and run.may_change(cls.body):
            options = defaults | {key: run.force(value) for key, value in arguments.keywords.items()}
            if not any(isinstance(options.get(key), Unknown | OneOf) for key in ("init", "kw_only")):
                cls.notes["style"] = fields.Style(library, options)
        return cls

    return model


def _auto(run: Run, _arguments: Arguments) -> Value:
    """What `auto()` counts in an `IntEnum` or a flag, where callers can see the number."""
    cls = run.scope and run.scope.owner
    if (
        not cls
        or not (cls.inherits("enum.Flag") or cls.inherits("builtins.int"))
        or cls.member("_generate_next_value_")
    ):
        return UNKNOWN
    earlier = (cls.body.member(name, run.place.at) for name in cls.body.bindings if not name.startswith("_"))
    values = [one.constant for one in earlier if isinstance(one, Variable)]
    if not all(isinstance(value, int) for value in values):
        return UNKNOWN
    return 1 << max(values, default=0).bit_length() if cls.inherits("enum.Flag") else max(values, default=0) + 1


def _made_class(name: str, run: Run, arguments: Arguments) -> Value:
    return (arguments.call and fields.made_class(arguments.call, name, run.frames[-1], run.place)) or UNKNOWN


def _attach(run: Run, arguments: Arguments) -> Value:
    """lazy_loader's `attach(__name__, submodules, submod_attrs)`."""
    package = arguments.get(0)
    homes = {name: (name, None) for name in items(run, arguments.get(1, "submodules", None) or ())}
    for module, names in entries(run, arguments.get(2, "submod_attrs", None) or {}).items():
        homes |= {name: (module, name) for name in items(run, names)}

    def load(module: Value, name: Value, run: Run) -> Value:
        found = import_module(run, f"{package}.{module}" if is_constant((package, module)) else UNKNOWN)
        return found if name is None else run.attribute(found, name)

    return _served_from({key if isinstance(key, str) else UNKNOWN: partial(load, *home) for key, home in homes.items()})


def _attach_stub(run: Run, _arguments: Arguments) -> Value:
    if (stub := run.frames[-1].module.stub) is None:
        return UNKNOWN
    return _served_from(
        {name: partial(lambda name, run: value_of(run, stub.member(name)), name) for name in stub.names()}
    )


def _served_from(loaders: dict[Value, Callable[[Run], Value]]) -> Value:
    table = {name: Deferred(load) for name, load in loaders.items()}
    names = [name if isinstance(name, str) else MORE for name in table]
    return Partial(Foreign("operator.getitem"), Arguments((table,))), UNKNOWN, names


def _public(run: Run, arguments: Arguments) -> Value:
    """atpublic's decorator."""
    thing, run.exports = arguments.get(0), True
    if isinstance(thing, Function | Class) and isinstance(listed := peek(run, Namespace(thing.scope), "__all__"), list):
        call_method(run, "append", Arguments((listed, thing.outline.name)))
    return thing


def _first(position: int) -> Model:
    return lambda _, arguments: present(arguments.get(position), UNKNOWN)


def _object_with(**methods: str) -> Model:
    """For an object whose methods do what these functions do."""
    made = Instance(Foreign("builtins.object"), attributes={name: Foreign(path) for name, path in methods.items()})
    return lambda _run, _arguments: made


_CLASSIC_ATTRS = {"auto_attribs": False, "slots": False}
MODELS: dict[str, Model] = {
    # Plain data
    **{f"builtins.{kind.__name__}": _collection(kind) for kind in COLLECTIONS},
    **{f"builtins.{name}": _native(getattr(builtins, name)) for name in ("float", "int", "str", "min", "max", "abs")},
    **dict.fromkeys(("collections.OrderedDict", "types.MappingProxyType"), _alike(_dict)),
    "builtins.dict": _dict,
    "builtins.dict.fromkeys": _fromkeys,
    "builtins.all": partial(_any_or_all, False),
    "builtins.any": partial(_any_or_all, True),
    "builtins.bool": lambda _, arguments: as_value(truth(arguments.get(0, default=False))),
    "builtins.enumerate": _alike(_enumerate),
    "builtins.filter": _alike(_filter),
    "builtins.iter": _alike(lambda run, arguments: UNKNOWN if arguments.positional[1:] else _chain(run, arguments)),
    "builtins.len": _len,
    "builtins.map": _alike(_map),
    "builtins.next": _next,
    "builtins.range": _alike(_native(_range)),
    "builtins.reversed": _alike(lambda run, arguments: _chain(run, arguments)[::-1]),
    "builtins.sorted": _sorted,
    "builtins.zip": _alike(_zip),
    **dict.fromkeys(("copy.copy", "copy.deepcopy"), _copy),
    "collections.ChainMap": _alike(
        lambda run, given: reduce(partial(update, run), given.positional[::-1], run.own({}))
    ),
    "collections.defaultdict": _alike(_defaultdict),
    "functools.reduce": _reduce,
    "itertools.chain": _alike(_chain),
    "itertools.from_iterable": _alike(lambda run, given: _chain(run, Arguments(tuple(items(run, given.get(0)))))),
    "textwrap.dedent": _native(textwrap.dedent),
    "operator.getitem": lambda run, arguments: subscript(run, arguments.get(0), arguments.get(1)),
    # Attributes and namespaces
    **dict.fromkeys(("builtins.locals", "builtins.vars"), _vars),
    **dict.fromkeys(
        ("builtins.setattr", "builtins.delattr", "builtins.object.__setattr__"),
        lambda run, arguments: set_attribute(run, *(arguments.get(position) for position in range(3))),
    ),
    **dict.fromkeys(("sys._getframe", "inspect.currentframe"), _calling_frame),
    "builtins.__import__": _import,
    "builtins.compile": _alike(_first(0)),
    "builtins.dir": _dir,
    "builtins.eval": _eval,
    "builtins.exec": _exec,
    "builtins.getattr": _getattr,
    "builtins.globals": lambda run, _: Namespace(run.frames[-1].module.scope),
    "builtins.hasattr": _hasattr,
    "builtins.object.__getattribute__": _getattribute,
    "importlib.import_module": lambda run, given: import_module(run, given.get(0, "name"), given.get(1, "package")),
    "inspect.getmembers": _getmembers,
    "operator.attrgetter": _attrgetter,
    "pkgutil.iter_modules": _iter_modules,
    "pkgutil.resolve_name": _resolve_name,
    "lazy_loader.attach": _attach,
    "lazy_loader.attach_stub": _attach_stub,
    "public.public": _public,
    # Classes
    **{name: partial(_made_class, name) for name in fields.FACTORIES},
    **{name: _fields("dataclass", name) for name in ("dataclasses.dataclass", "pydantic.dataclass")},
    **{f"attr.{name}": _fields("attrs", "attr.s", **_CLASSIC_ATTRS) for name in ("s", "attrs", "attributes")},
    **{
        name: _fields("attrs", name, slots=True)
        for name in ("attr.define", "attrs.define", "attr.mutable", "attrs.mutable")
    },
    **{name: _fields("attrs", name, frozen=True, slots=True) for name in ("attr.frozen", "attrs.frozen")},
    "attr.dataclass": _fields("attrs", "attr.dataclass"),
    "builtins.callable": _callable,
    "builtins.isinstance": _isinstance,
    "builtins.issubclass": lambda _, arguments: as_value(is_subclass(arguments.get(0), arguments.get(1))),
    "builtins.object.__init__": _init,
    "builtins.object.__new__": _new,
    "builtins.super": _super,
    **dict.fromkeys(("builtins.type", "abc.ABCMeta"), _type),
    "builtins.type.__call__": _call_type,
    **dict.fromkeys(("builtins.type.__new__", "abc.__new__"), _new_type),
    "enum.auto": _auto,
    "inspect.isclass": _is_a("builtins.type"),
    "types.new_class": _new_class,
    "typing.cast": _first(1),
    "weakref.proxy": _first(0),
    # Functions
    **dict.fromkeys(("builtins.property", "enum.property", "types.DynamicClassAttribute"), _property),
    **{f"builtins.property.{name}": partial(_accessor, name) for name in ("getter", "setter", "deleter")},
    **dict.fromkeys(
        ("asyncio.iscoroutinefunction", "inspect.iscoroutinefunction"),
        _is_function(lambda one: one.outline.is_async and not one.outline.is_generator),
    ),
    "abc.abstractclassmethod": _function_with(receiver="class", is_abstract=True),
    "abc.abstractmethod": _function_with(is_abstract=True),
    "abc.abstractproperty": partial(_property, is_abstract=True),
    "abc.abstractstaticmethod": _function_with(receiver="none", is_abstract=True),
    "asyncio.run": lambda _run, _arguments: AWAITED,
    "asyncio.run_coroutine_threadsafe": _object_with(result="asyncio.run"),
    "asyncio.Runner": _object_with(run="asyncio.run"),
    "builtins.classmethod": _function_with(receiver="class"),
    "builtins.staticmethod": _function_with(receiver="none"),
    "contextlib.asynccontextmanager": _function_with(context_manager="AbstractAsyncContextManager"),
    **{
        f"contextlib.{name}": lambda _, given: Instance(Foreign("contextlib.AbstractContextManager"), given.values)
        for name in ("aclosing", "closing", "nullcontext")
    },
    "contextlib.contextmanager": _function_with(context_manager="AbstractContextManager"),
    "functools.cached_property": partial(_property, is_writable=True),
    "functools.partial": _partial,
    "functools.partialmethod": partial(_partial, is_method=True),
    "functools.update_wrapper": _update_wrapper,
    "functools.wraps": lambda _, given: Partial(
        Foreign("functools.update_wrapper"), Arguments((), {"wrapped": given.get(0)})
    ),
    "inspect.isasyncgenfunction": _is_function(lambda one: one.outline.is_async and one.outline.is_generator),
    "inspect.isfunction": _is_a("types.FunctionType"),
    "inspect.isgeneratorfunction": _is_function(lambda one: one.outline.is_generator and not one.outline.is_async),
    "inspect.signature": _signature,
    "logging.getLogger": _object_with(**{name: f"logging.Logger.{name}" for name in ("debug", "info", "log")}),
    "types.SimpleNamespace": lambda run, given: Instance(SIMPLE_NAMESPACE, (), True, _dict(run, given)),
    "types.MethodType": _method,
    DESCRIBED.path: _call_described,
    **dict.fromkeys(
        ("threading.local", "types.ModuleType"), lambda run, _: Instance(SIMPLE_NAMESPACE, (), True, run.own({}))
    ),
    "types.ModuleType.__init__": lambda run, given: set_attribute(run, given.get(0), "__name__", given.get(1, "name")),
    "typing.override": _function_with(is_override=True),
}
_MODELLED = tuple({name.partition(".")[0] for name in MODELS})

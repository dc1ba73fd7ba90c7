"""Which code a call runs, and what that gives."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from signote._internal.errors import SignoteError
from signote._internal.python import stdlib
from signote._internal.python.annotations import COROUTINE, declared_result, of_annotation
from signote._internal.python.attributes import constructor, fact, of_instance
from signote._internal.python.binding import bind, certainty, formals, is_bare
from signote._internal.python.containers import error, items, update
from signote._internal.python.expressions import last_name
from signote._internal.python.outline.edits import body_key
from signote._internal.python.outline.model import FunctionOutline
from signote._internal.python.outline.text import ModuleText
from signote._internal.python.paths import leaf, parent
from signote._internal.python.program import END, Class, Formal, Function, Property
from signote._internal.python.run import MAX_DEPTH, Frame, Lost, OverBudgetError, Reception, Run, is_tracked
from signote._internal.python.values import (
    ABSENT,
    MORE,
    REST,
    UNKNOWN,
    Arguments,
    Deferred,
    Foreign,
    Instance,
    OneOf,
    Partial,
    Value,
    alternatives,
    join,
    present,
)

_MAX_GENERATIONS = 2


def call(run: Run, callee: Value, arguments: Arguments) -> Value:
    match callee:
        case OneOf():
            return run.each(callee, lambda one: run.call(one, arguments))
        case Deferred() if is_followed(arguments):
            return run.call(run.force(callee), arguments)
        case Deferred():
            return run.later(lambda run: run.call(run.force(callee), arguments))
        case Partial(inner, first, is_method):
            front, back = arguments.positional[:is_method], arguments.positional[is_method:]
            keywords = update(run, run.own(dict(first.keywords)), arguments.keywords)
            return run.call(inner, Arguments((*front, *first.positional, *back), keywords, arguments.call))
        case Function() if is_followed(arguments) or _is_needed(run, callee, arguments):
            return _call_function(run, callee, arguments)
        case Function():
            return run.later(lambda run: _call_function(run, callee, arguments))
        case Class():
            return _call_class(run, callee, arguments)
        case Instance(cls=Class() as cls) if cls.member("__call__"):
            return run.call(of_instance(run, callee, "__call__"), arguments)
        case Instance(arguments=[_, result]) if not is_followed(arguments):  # `Callable[..., result]`
            return result
        case None:
            raise error("TypeError")
    return _call_foreign(run, callee, arguments)


def is_followed(arguments: Arguments) -> bool:
    """Whether a call gets arguments of the caller's whose fate is in question."""
    values = arguments.values
    return is_tracked(arguments.keywords) or any(is_tracked(one) or getattr(one, "is_passed", False) for one in values)


def _is_needed(run: Run, function: Function, arguments: Arguments) -> bool:
    """Whether it is given the instance that is being made, or has the caller's arguments in its receiver or closure."""
    receiver = arguments.get(0) if function.bound_to is ABSENT else function.bound_to
    if run.subject is not ABSENT and (receiver is run.subject or arguments.get(0) is run.subject):
        return True
    if run.keeper is not ABSENT and receiver is run.keeper and (text := parse_block(function.outline.body)):
        spread = (node.value for node in ast.walk(text.tree) if isinstance(node, ast.keyword) and node.arg is None)
        return any(isinstance(one, ast.Attribute) and is_tracked(receiver.attributes.get(one.attr)) for one in spread)
    closure = function.scope
    return isinstance(closure, Frame) and closure in run.frames and any(map(is_tracked, closure.variables.values()))


def _call_foreign(run: Run, callee: Value, arguments: Arguments) -> Value:
    path = callee.path if isinstance(callee, Foreign) else ""
    if f"{path}()" in run.program.target.facts:
        return fact(run, Foreign(f"{path}()"))
    run.hazards += 1
    if run.is_lazy and not path.endswith("__") and _is_applied(run, arguments):
        return UNKNOWN
    is_standard = stdlib.has_module(path) and (parent(path) != "builtins" or hasattr(builtins, leaf(path)))
    cls = stdlib.find_class(path)
    owner = stdlib.find_class(parent(path)) if leaf(path) in ("__init__", "__new__") else None
    listed = stdlib.parameters(cls or owner or "") if (cls or owner) and is_followed(arguments) else None
    if listed is not None:
        given = replace(arguments, positional=arguments.positional[0 if cls else 1 :])
        run.lose(*bind(run, None, tuple(map(Formal, listed)), given).values())
    else:
        run.lose(arguments.positional, arguments.keywords)
        # A wrapper is taken to pass on its keywords, whoever else gets to see them.
        function = run.frames[-1].function if run.frames and run.is_lazy else None
        run.lose(*arguments.values, may_change=not (is_standard or (function and isinstance(function.scope, Frame))))
    first = arguments.get(0)
    if cls or (owner and leaf(path) == "__new__" and isinstance(first, Class)):
        return Instance(Foreign(cls) if cls else first, is_exact=True, attributes=run.own({}))
    if not is_standard:
        _note_handed_names(run, arguments)
    # Another distribution's decorator is taken to keep the signature.
    is_decorator = path.startswith(("functools.", "typing.")) or not (is_standard or leaf(path)[:1].isupper())
    is_made = (
        not path and len(arguments.values) == 1 and (not arguments.call or isinstance(arguments.call.func, ast.Call))
    )
    is_variable = not path and isinstance(getattr(arguments.call, "func", None), ast.Name)
    run.has_guessed |= is_variable and isinstance(first, Function)
    is_alone = not any(isinstance(other, Function) for other in arguments.positional[1:])
    if isinstance(first, Function | Property | Partial) and is_alone and (is_made or (path and is_decorator)):
        return replace(first)
    if isinstance(first, Deferred) and is_made:
        return run.later(lambda run: _call_foreign(run, callee, replace(arguments, positional=(run.force(first),))))
    return first if isinstance(first, Class) and is_made else UNKNOWN


def _is_applied(run: Run, arguments: Arguments) -> bool:
    """Unknown code such as `submit` calls a function that it is given along with all of the caller's arguments."""
    for one in arguments.values:
        is_closure = isinstance(one, Function) and not formals(one) and _is_needed(run, one, Arguments())
        if is_closure or (isinstance(one, Partial) and is_followed(one.arguments)):
            run.call(one, Arguments())
            return True
    for place, one in enumerate(arguments.positional[:2] if REST in arguments.keywords else ()):
        rest = Arguments(arguments.positional[place + 1 :], arguments.keywords)
        callee = run.attempt(partial(run.force, one))
        is_callable = isinstance(callee, Instance) and isinstance(callee.cls, Class) and callee.cls.member("__call__")
        if isinstance(callee, Function | Partial) or (is_callable and callee is not run.receiver and callee.is_exact):
            run.call(callee, rest)
            return True
    return False


def _note_handed_names(run: Run, arguments: Arguments) -> None:
    """A helper that is given the module's name and a table, as in `install(__name__, {…})`, may bind its keys."""
    if run.scope and any(isinstance(one, str) and one == run.scope.path for one in arguments.values):
        for name in (key for one in arguments.values if isinstance(one, dict) for key in one):
            if isinstance(name, str) and name.isidentifier() and name not in run.scope.bindings:
                run.bind(run.scope, name, Foreign(f"{run.scope.path}.{name}"))


def _call_function(run: Run, function: Function, arguments: Arguments) -> Value:
    if function.unbound:
        return _call_function(run, function.unbound, arguments.after(function.bound_to))
    if function.front is not None and function.inner and is_followed(arguments):
        inner = wrapped_object(function.front) or function.inner
        wrapped, bare = (partial(run.call, callee, arguments) for callee in (function.front, inner))
        return _through(run, wrapped, bare, function.inner)
    if function.front is not None and not (function.inner and run.is_lazy):
        return run.call(function.front, arguments)
    run.evaluated.add(function.outline.key)
    variables = bind(run, function, formals(function), arguments)
    is_needed = any(is_tracked(one) or getattr(one, "is_passed", False) for one in variables.values())
    is_needed = is_needed or _is_needed(run, function, arguments)

    def result(run: Run) -> Value:
        declared = declared_result(function, arguments) if run.is_lazy and not is_needed else UNKNOWN
        found = enter(run, function, variables) if declared is UNKNOWN else declared
        found = declared_result(function, arguments) if found is UNKNOWN and not run.is_lazy else found
        if function.context_manager:
            return Instance(Foreign(f"contextlib.{function.context_manager}"), (join(map(present, items(run, found))),))
        return found

    found = result(run) if is_needed or not is_followed(arguments) else run.later(result)
    return Instance(COROUTINE, (found,)) if function.outline.is_async and not function.outline.is_generator else found


def _through(run: Run, wrapped: Callable[[], Value], bare: Callable[[], Value], target: Function | None) -> Value:
    """Calls a wrapper. If the caller's arguments cannot be followed through it, it is taken to pass them on."""
    start = len(run.events)
    result = run.attempt(wrapped) if run.is_tracing else wrapped()
    receptions = [event for event in run.events[start:] if isinstance(event, Reception)]
    arrivals = (one for one in receptions if target is None or (one.function or target).outline is target.outline)
    is_stub = target is not None and is_bare(target)  # It has nothing to add to what any other function shows.
    is_closed = any(one.is_clear and one.most is not None and (is_stub or one.names is not None) for one in receptions)
    if not run.is_tracing or is_closed or any(one.is_clear for one in list(arrivals)[target is None :]):
        return result
    first = receptions[0] if receptions else None
    if first and first.most is not None and not any(isinstance(event, Lost) for event in run.events[start:]):
        return result
    named = (first.keywords if first else {}).items()
    own = {name: one for name, one in named if one.parameter.kind == "keyword-only" and not name.startswith("_")}
    if first and first.function and rewrites_signature(first.function) and not own:
        return result
    run.events[start:] = (
        [replace(first, positional={}, keywords=own, most=None, names=None, is_whole=False)] if first else []
    )
    return bare()


COPY = Foreign("inspect.signature")
"""The class of a signature that is a function's own."""


def wrapped_object(wrapper: Value) -> Instance | None:
    """The callable object that a wrapper says that it wraps."""
    found = wrapper.attributes.get("__wrapped__") if isinstance(wrapper, Function) else None
    return found if isinstance(found, Instance) else None


def rewrites_signature(wrapper: Function) -> bool:
    """Whether it was given a `__signature__` other than that of what it wraps."""
    given = alternatives(wrapper.attributes.get("__signature__", ABSENT))
    return not any(one is ABSENT or getattr(one, "cls", None) == COPY for one in given)


def enter(run: Run, function: Function, variables: dict[str, Value]) -> Value:
    """Runs a function's body, and gives what it returns or yields."""
    outline, scope = function.outline, function.scope
    run.evaluated.add(body_key(outline))
    is_left_open = outline.only_raises and scope.owner is not None and _raises_not_implemented(outline)
    is_declaration = is_left_open or function.is_abstract or function.overloads or (scope.file or "").endswith(".pyi")
    is_too_deep = len(run.frames) > MAX_DEPTH or sum(one.function is function for one in run.frames) > 1
    if is_declaration or is_too_deep or (text := parse_block(outline.body)) is None:
        run.lose(*variables.values())
        return UNKNOWN
    is_alongside = run.scope is not None and run.scope.file == scope.file
    frame = Frame(scope.free, run.place.at if is_alongside else END, text, function)
    frame.variables, frame.level, frame.certainty = variables, run.level, certainty(run)
    start, changed, run.is_plain = len(run.exits), len(run.changed), False
    reserve = run.steps // 5  # The caller can go on if this call takes too long.
    run.steps -= reserve
    run.frames.append(frame)

    def run_body() -> None:
        run.execute(statements_of(text), frame)
        frame.results.append(None)

    try:
        run.until(frame, run_body, ast.Return, ast.Break, ast.Continue)
    except OverBudgetError:
        run.give_up(changed)
        if "globals" in outline.body and any(map(_updates_globals, ast.walk(text.tree))):
            run.bind(scope.module.scope, UNKNOWN, UNKNOWN)  # The rest of it may have bound any name.
        frame.results, frame.yielded = [*frame.results, UNKNOWN], [*frame.yielded, MORE]
    finally:
        run.steps = max(run.steps, 0) + reserve
        run.frames.pop()
        del run.exits[start:]
    return run.own(frame.yielded) if outline.is_generator else join(frame.results)


def _updates_globals(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "update" and last_name(node.value) == "globals"


def _raises_not_implemented(outline: FunctionOutline) -> bool:
    text = parse_block(outline.body)
    raised = getattr(statements_of(text)[-1], "exc", None) if text else None
    return raised is not None and last_name(raised) == "NotImplementedError"


@lru_cache(maxsize=4096)
def parse_block(code: str) -> ModuleText | None:
    """Statements that were cut out of a module, with the indentation that they had there."""
    try:
        return ModuleText(f"if 1:\n{code}".encode() if code.startswith((" ", "\t")) else code.encode(), "")
    except SignoteError:
        return None


def statements_of(text: ModuleText) -> list[ast.stmt]:
    is_indented = text.source.startswith("if 1:\n")
    return first.body if is_indented and isinstance(first := text.tree.body[0], ast.If) else text.tree.body


def _call_class(run: Run, cls: Class, arguments: Arguments) -> Value:
    method = cls.metaclass.member("__call__") if cls.metaclass and is_followed(arguments) else None
    if isinstance(method, Function):
        return _through(
            run, lambda: run.call(method.bound(cls), arguments), lambda: instantiate(run, cls, arguments), None
        )
    if cls.inherits("builtins.type") and not is_followed(arguments):
        made = Arguments(arguments.positional, {"metaclass": cls})
        return run.call(Foreign("builtins.type"), made) if len(made.positional) == 3 else UNKNOWN
    if cls.inherits("functools.partial") and not any(map(cls.member, ("__new__", "__call__", "__get__"))):
        return run.call(Foreign("functools.partial"), arguments)
    return instantiate(run, cls, arguments)


def instantiate(run: Run, cls: Class, arguments: Arguments) -> Value:
    """What `type.__call__` does."""
    instance = Instance(cls, is_exact=True, attributes=run.own({}))

    def initialize() -> None:
        instance.initialize = None
        inner = run.aside(is_lazy=True)
        inner.subject, inner.generation = instance, run.generation + 1
        inner.steps *= 2
        inner.own(instance.attributes)
        if inner.attempt(lambda: _initialize(inner, instance, arguments)) is UNKNOWN:
            instance.attributes[UNKNOWN] = UNKNOWN
        run.made.update(inner.made | {id(instance.attributes): run.made[id(instance.attributes)]})

    new = None if run.is_lazy or is_followed(arguments) else constructor(cls.mro, "__new__")
    if isinstance(new, Function) and isinstance(arguments.get(0, default=None), Function | None):
        # A class that serves as a decorator may give something else than an instance.
        made = run.attempt(lambda: run.call(new, arguments.after(cls)))
        if all(isinstance(one, Function | Partial) for one in alternatives(made)):
            return made
    if is_followed(arguments) or run.is_effect:
        _initialize(run, instance, arguments)
    elif run.generation > _MAX_GENERATIONS:
        instance.attributes[UNKNOWN] = UNKNOWN
    else:
        instance.initialize = initialize
        run.hazards += 1
    return instance


def constructors(cls: Class) -> list[tuple[str, Value]]:
    """Its `__new__` and its `__init__`, as far as they have a say in a call. The one that has most comes first."""
    found = [(name, constructor(cls.mro, name)) for name in ("__new__", "__init__")]
    own = [(name, method) for name, method in found if isinstance(method, Function) or method is UNKNOWN]

    def rank(item: tuple[str, Value]) -> tuple[int, ...]:
        if not isinstance(method := item[1], Function):
            return ()
        owner, variadics = method.scope.owner, sum(one.parameter.is_variadic for one in formals(method))
        return is_bare(method), variadics, cls.mro.index(owner) if owner in cls.mro else 0

    is_settled = any(name == "__init__" or not isinstance(one, Function) or not is_bare(one) for name, one in own)
    return sorted(own, key=rank) + ([] if is_settled or found[1][1] is None else found[1:])


def _initialize(run: Run, instance: Instance, arguments: Arguments) -> None:
    methods = constructors(instance.cls)
    if not methods and is_followed(arguments):
        bind(run, None, (), arguments)
    for name, method in methods:
        given = replace(arguments, keywords=dict(arguments.keywords))
        made = run.call(method, given.after(instance if name == "__init__" else instance.cls))
        made = run.force(made) if name == "__new__" and not is_followed(arguments) else made
        for one in alternatives(made) if name == "__new__" else ():
            if isinstance(one, Instance) and not one.initialize:
                instance.attributes.update(one.attributes)


def enter_with_any(run: Run, method: Function, instance: Value) -> Value:
    """Runs a method with any arguments that its annotations allow."""
    run.evaluated.add(method.outline.key)
    variables: dict[str, Value] = {
        one.name: Deferred(lambda _, text=one.annotation: of_annotation(text, method.scope))  # type: ignore[misc]
        if not one.is_variadic
        else UNKNOWN
        for one in method.outline.parameters
    }
    return enter(run, method, variables | dict(zip(variables, [instance], strict=False)))

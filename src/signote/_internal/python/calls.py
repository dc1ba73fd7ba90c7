"""What a call does: how its arguments are bound, which code runs, and what that gives."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import get_args

from msgspec import structs

from signote._internal.errors import SignoteError
from signote._internal.python import fields, stdlib
from signote._internal.python.annotations import COROUTINE, declared_result, members, of_annotation
from signote._internal.python.attributes import constructor, fact, of_instance
from signote._internal.python.containers import error, items, update
from signote._internal.python.expressions import last_name, parse_expression
from signote._internal.python.memory import remembered
from signote._internal.python.outline.edits import body_key
from signote._internal.python.outline.model import FunctionOutline
from signote._internal.python.outline.text import ModuleText
from signote._internal.python.parameters import Parameter, ParameterKind
from signote._internal.python.paths import leaf, parent
from signote._internal.python.program import END, Class, Formal, Function, Property, unwrap
from signote._internal.python.run import (
    MAX_DEPTH,
    MAX_SURE_STEPS,
    Asked,
    Certainty,
    Frame,
    Lost,
    OverBudgetError,
    Reception,
    Run,
    is_tracked,
)
from signote._internal.python.values import (
    ABSENT,
    MORE,
    REST,
    SIFTED,
    UNKNOWN,
    Arguments,
    Deferred,
    Foreign,
    Given,
    Instance,
    OneOf,
    Partial,
    Rest,
    Value,
    alternatives,
    is_maybe,
    join,
    present,
)

_MAX_GENERATIONS = 2
_MAX_JOINED = 2
"""The union of many overloads' types says little, and changes whenever one of them is refined."""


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
    """Whether it is given the instance that is being made, or has the caller's arguments in its closure."""
    if run.subject is not ABSENT and (function.bound_to is run.subject or arguments.get(0) is run.subject):
        return True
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
        run.lose(*arguments.values, may_change=not is_standard)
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
    if isinstance(first, Function | Property) and is_alone and (is_made or (path and is_decorator)):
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
    is_closed = any(one.is_clear and one.most is not None and one.names is not None for one in receptions)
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


COPY = Instance(Foreign("inspect.Signature"))
"""What `inspect.signature` gives."""


def wrapped_object(wrapper: Value) -> Instance | None:
    """The callable object that a wrapper says that it wraps."""
    found = wrapper.attributes.get("__wrapped__") if isinstance(wrapper, Function) else None
    return found if isinstance(found, Instance) else None


def rewrites_signature(wrapper: Function) -> bool:
    """Whether it was given a `__signature__` other than that of what it wraps."""
    return not any(one is COPY or one is ABSENT for one in alternatives(wrapper.attributes.get("__signature__", COPY)))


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
        if any(map(_updates_globals, ast.walk(text.tree))):  # The rest of it may have bound any name.
            run.bind(scope.module.scope, UNKNOWN, UNKNOWN)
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


def certainty(run: Run, *, is_whole: bool = True) -> Certainty:
    """Whether every call reaches the point where the run is. `is_whole` is false if a part of the arguments does."""
    if not run.frames:
        return Certainty.USUAL if run.level else Certainty.SURE
    frame = run.frames[-1]
    if run.level == frame.level or frame.function is None:
        return frame.certainty
    function = frame.function
    is_wrapper = isinstance(function.scope, Frame) or function.outline.name == "__call__" or is_bare(function)
    is_wrapper = is_wrapper and (is_whole or sum(one.parameter.is_variadic for one in formals(function)) < 2)
    return min(frame.certainty, Certainty.USUAL if is_wrapper else Certainty.MAYBE)


def is_bare(function: Function) -> bool:
    """Whether it takes just `(*args, **kwargs)`, after any receiver."""
    named = [formal for formal in formals(function) if not formal.parameter.is_variadic]
    is_method = bool(named) and (function.scope.owner is not None or named[0].parameter.name in ("self", "cls"))
    return len(formals(function)) - len(named) == 2 and len(named) == is_method


def _call_class(run: Run, cls: Class, arguments: Arguments) -> Value:
    method = cls.metaclass.member("__call__") if cls.metaclass and is_followed(arguments) else None
    if isinstance(method, Function):
        return _through(
            run, lambda: run.call(method.bound(cls), arguments), lambda: instantiate(run, cls, arguments), None
        )
    if cls.inherits("builtins.type") and not is_followed(arguments):
        made = Arguments(arguments.positional, {"metaclass": cls})
        return run.call(Foreign("builtins.type"), made) if len(made.positional) == 3 else UNKNOWN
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


def bind(run: Run, function: Function | None, declared: tuple[Formal, ...], arguments: Arguments) -> dict[str, Value]:
    """The value of each parameter. Raises a TypeError as Python would, and notes what the caller's fill."""
    binder = _Binder(run, function, arguments)
    variables = {formal.parameter.name: binder.value_for(formal) for formal in declared}
    binder.finish(declared)
    return variables


class _Binder:
    def __init__(self, run: Run, function: Function | None, arguments: Arguments) -> None:
        given = arguments.positional
        sure = next((index for index, one in enumerate(given) if is_maybe(one)), len(given))
        self.run, self.function, self.arguments = run, function, arguments
        self.sure, self.tail = list(given[:sure]), given[sure:]
        self.keywords = dict(arguments.keywords)
        self.has_rest = len(self.tail) == 1 and isinstance(self.tail[0], Rest)
        self.position: int = self.tail[0].start if self.has_rest else 0
        self.is_flowing = self.has_rest
        """The caller's next positional argument would get here."""
        self.has_lost_keywords = UNKNOWN in self.keywords and REST not in self.keywords
        """The caller's keywords may be among those that it gets."""
        self.takes: set[str] = set()
        self.by_position: dict[int, Formal] = {}
        self.by_keyword: dict[str, Formal] = {}

    def value_for(self, formal: Formal) -> Value:
        parameter = formal.parameter
        if parameter.kind == "variadic-positional":
            tail = self.tail if not self.has_rest else (Rest(self.position),) * self.is_flowing
            self.takes |= {parameter.kind} if self.is_flowing or not self.has_rest else set()
            taken, self.sure = (*self.sure, *tail), []
            return taken
        if parameter.kind == "variadic-keyword":
            self.takes.add(parameter.kind)
            self.run.events += map(Asked, _unpacked(formal) if REST in self.keywords else ())
            return self.run.own(self.keywords)
        is_free = parameter.is_keyword and REST in self.keywords and is_maybe(self.keywords.get(parameter.name, REST))
        entry = self.keywords.pop(parameter.name, ABSENT) if parameter.is_keyword else ABSENT
        if parameter.is_keyword and REST in self.keywords:
            self.keywords[parameter.name] = ABSENT
        if REST in self.keywords:
            self.run.note_name(entry, parameter.name)
        is_given = entry is not ABSENT and not is_maybe(entry)
        if parameter.is_positional and self.sure:
            if is_given:
                raise error("TypeError")
            if isinstance(value := self.sure.pop(0), Given) and value.position is not None and value.keyword is None:
                self.by_position[value.position] = formal
            return value
        if is_given:
            self.is_flowing &= not parameter.is_positional
            return entry
        return self.left_to_caller(formal, entry, is_free)

    def left_to_caller(self, formal: Formal, entry: Value, is_free: bool) -> Value:
        """A parameter for which the call itself has no argument, or only may have."""
        parameter = formal.parameter
        may_come = UNKNOWN in self.keywords or (parameter.is_positional and bool(self.tail) and not self.has_rest)
        is_supplied = any(one is not ABSENT and not isinstance(one, Given) for one in alternatives(entry))
        if parameter.is_required and (may_come or is_supplied):
            formal = formal._replace(parameter=structs.replace(parameter, default="..."))
        if is_free or (parameter.is_keyword and self.is_flowing and self.has_lost_keywords):
            self.by_keyword[parameter.name] = formal
        if parameter.is_positional and self.is_flowing:
            self.by_position[self.position] = formal
            self.position += 1
            return Given(self.position - 1, parameter.name)
        if (is_free and not parameter.is_private) or may_come:  # `_name=name` is how a closure keeps a value.
            return Given(keyword=parameter.name) if is_free else UNKNOWN
        if parameter.is_required and entry is ABSENT:
            raise error("TypeError")
        return present(entry, _default(formal) if parameter.default else ABSENT)

    def finish(self, declared: tuple[Formal, ...]) -> None:
        given, is_closed = self.arguments, "variadic-keyword" not in self.takes
        extra = (one for key, one in self.keywords.items() if key is not REST and key is not UNKNOWN)
        if self.sure or (is_closed and any(one is not ABSENT and not is_maybe(one) for one in extra)):
            raise error("TypeError")
        has_keywords = REST in given.keywords
        if has_keywords or any(isinstance(one, Rest) for one in self.tail):
            is_closed &= SIFTED not in alternatives(given.keywords.get(REST))
            names = frozenset(key for key in (*given.keywords, *self.by_keyword) if isinstance(key, str))
            reception = Reception(
                self.function,
                declared,
                certainty(self.run, is_whole=self.has_rest and has_keywords),
                self.by_position,
                self.by_keyword,
                most=self.position if self.has_rest and "variadic-positional" not in self.takes else None,
                names=names if has_keywords and is_closed and UNKNOWN not in given.keywords else None,
                supplied=frozenset(
                    key for key, one in given.keywords.items() if one is not ABSENT and not isinstance(one, Given)
                ),
                has_both=self.has_rest and has_keywords,
                is_clear=(self.has_rest or not self.tail) and UNKNOWN not in given.keywords,
                is_whole=given.positional == (REST,) and len(given.keywords) == has_keywords == 1,
            )
            if reception.certainty and reception.most is not None and reception.names is not None:
                self.run.steps = min(
                    self.run.steps, 2 * MAX_SURE_STEPS
                )  # They have arrived, so little is left to learn.
            self.run.events += [reception, *[Lost()] * (not reception.is_clear)]


def _default(formal: Formal) -> Value:
    name, function, scope = formal.parameter.name, formal.function, formal.scope
    if function and name in function.defaults:
        return function.defaults[name]
    node = parse_expression(formal.parameter.default or "")
    return Deferred(lambda _: scope.compute(node, formal.at).value) if node and scope else UNKNOWN


def _unpacked(formal: Formal) -> list[str]:
    """The keys of `Options`, for `**kwargs: Unpack[Options]`."""
    node = next(members(parse_expression(formal.parameter.annotation or "")), None)
    if isinstance(node, ast.Subscript) and last_name(node) == "Unpack" and formal.scope:
        options = unwrap(formal.scope.resolve(next(members(node.slice))))
        return [field.name for field in fields.fields(options)] if isinstance(options, Class) else []
    return []


@remembered()
def formals(function: Function) -> tuple[Formal, ...]:
    """The parameters that its `def` declares, with any receiver. Overloads are merged."""
    if function.generated is not None:
        return function.generated
    signatures = [_declared(outline, function) for outline in function.overloads or [function.outline]]
    parameters = _merged(signatures) if len(signatures) > 1 else signatures[0]
    at, messages = function.outline.place.at, function.parameter_deprecations
    return tuple(Formal(one, function.scope, at, function, messages.get(one.name)) for one in parameters)


def _declared(outline: FunctionOutline, function: Function) -> list[Parameter]:
    # `__name` is how a positional-only parameter was written before there was a `/`.
    found = list(outline.parameters)
    unnamed = [index for index, p in enumerate(found) if p.name.startswith("__") and not p.name.endswith("__")]
    for index, parameter in enumerate(found if unnamed or function.is_keyword_only else ()):
        is_receiver = index == 0 and function.scope.owner is not None and function.receiver != "none"
        if parameter.is_positional and function.is_keyword_only and not is_receiver:
            found[index] = structs.replace(parameter, kind="keyword-only")
        elif parameter.is_positional and index <= max(unnamed, default=-1):
            found[index] = structs.replace(parameter, kind="positional-only")
    return found


def _merged(signatures: list[list[Parameter]]) -> list[Parameter]:
    """One signature that accepts what any of the overloads does."""
    longest = max(signatures, key=lambda signature: sum(parameter.is_positional for parameter in signature))
    variants: dict[str, list[Parameter]] = {}
    for signature in (longest, *(signature for signature in signatures if signature is not longest)):
        for index, parameter in enumerate(signature):
            name = longest[index].name if parameter.kind == "positional-only" else parameter.name
            variants.setdefault(parameter.kind if parameter.is_variadic else name, []).append(parameter)
    merged = []
    for first, *others in variants.values():
        is_optional = len(others) + 1 < len(signatures) and not first.is_variadic
        default = next((p.default for p in (first, *others) if p.default), "..." if is_optional else None)
        if is_optional and first.kind == "positional-only" and "variadic-positional" in variants:
            continue
        kind = "keyword-only" if first.is_positional and first not in longest else first.kind
        annotation = joined_type([parameter.annotation for parameter in (first, *others)])
        merged.append(structs.replace(first, kind=kind, default=default, annotation=annotation))
    return sorted(merged, key=lambda parameter: get_args(ParameterKind).index(parameter.kind))


def joined_type(annotations: list[str | None]) -> str | None:
    """One type for all overloads."""
    distinct = dict.fromkeys(filter(None, annotations))
    return " | ".join(distinct) if all(annotations) and len(distinct) <= _MAX_JOINED else None

"""What decorators make of a function or a class.

A decorator is ordinary code, and is called. What it returns becomes the `front` of the function, which keeps its name,
its place and its annotations. Most decorators change nothing that a caller sees, and a library uses them thousands of
times, so each is first tried on a stand-in, with any arguments. If that comes through unchanged, so does everything.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, cast

from signote._internal.python import deprecations, fields
from signote._internal.python.annotations import COROUTINE
from signote._internal.python.attributes import of_instance
from signote._internal.python.calls import rewrites_signature, wrapped_object
from signote._internal.python.containers import entries, value_of
from signote._internal.python.expressions import is_named, last_name, parse_callee, parse_expression
from signote._internal.python.finder import Location
from signote._internal.python.memory import remembered
from signote._internal.python.models import DESCRIBED, MODELS, model_of
from signote._internal.python.outline.edits import body_key
from signote._internal.python.outline.model import Body, ClassOutline, FunctionOutline, Place
from signote._internal.python.parameters import Parameter
from signote._internal.python.program import (
    Class,
    Deprecated,
    Entity,
    Function,
    Module,
    Property,
    Scope,
    Variable,
    short_name,
    unwrap,
)
from signote._internal.python.run import MAX_DEPTH, Event, Frame, Lost, Namespace, Reception, Run
from signote._internal.python.signatures import trace
from signote._internal.python.values import (
    MORE,
    UNKNOWN,
    Arguments,
    Definition,
    Foreign,
    Instance,
    OneOf,
    Partial,
    Unknown,
    Value,
    alternatives,
)

Outcome = Literal["keeps", "registers", "replaces", "gives data", "depends"]
"""One that `registers` keeps its target as it is, and changes some other object."""
_PROPERTY_RECIPES = ("cached_property", "cachedproperty", "class_property", "classproperty", "lazy_property", "reify")
"""The names under which libraries share one recipe for a property. They count only where its source is not here."""
_METHOD = "stand_in"
_ANY_ARGUMENTS = Arguments((MORE,), {UNKNOWN: UNKNOWN})
_ANY_PARAMETERS = (Parameter("args", "variadic-positional"), Parameter("kwargs", "variadic-keyword"))


def plain_function(run: Run, outline: FunctionOutline, scope: Scope) -> Function:
    return Function(
        outline,
        scope,
        deprecation=deprecations.announced(scope, outline.warning, outline.documented),
        parameter_deprecations=deprecations.of_parameters(
            scope, outline.parameter_warnings, outline.documented_parameters
        ),
        is_override=outline.calls_super,
        attributes=run.own({}),
    )


def decorated(run: Run, function: Function, frame: Frame) -> Entity:
    """What a `def` binds, once all its decorators are applied."""
    made: Function | Property = function
    for text in reversed(function.outline.decorators):
        if callee := parse_callee(text):
            # Only a framework calls a command or a fixture, so their parameters are no API.
            if last_name(callee) in ("command", "group", "fixture") and isinstance(frame.resolve(callee), Foreign):
                return Foreign(f"{function.scope.path}.{function.outline.name}")
            result = apply(run, callee, text, made, frame)
            made = result if isinstance(result, Function | Property) else made
    return made


@remembered(in_a_cycle={UNKNOWN: UNKNOWN})
def marks(method: Function) -> dict[Value, Value]:
    """The attributes that its decorators set. Those that do no more are left out until a class's hook asks."""
    run, frame = method.scope.program.evaluator.start(), Frame(method.scope, method.outline.place.at, None)
    run.frames.append(frame)
    made, found = plain_function(run, method.outline, method.scope), dict[Value, Value]()
    for text in reversed(method.outline.decorators):
        made = run.attempt(partial(_call, run, parse_expression(text), made, frame))
        found |= made.attributes if isinstance(made, Function) else {UNKNOWN: UNKNOWN}
    return found | ({UNKNOWN: UNKNOWN} if run.hazards else {})


def apply(run: Run, callee: ast.expr, whole: str | ast.expr, target: Function | Property, frame: Frame) -> Value:
    """What one decorator makes of its target. `whole` is all after the `@`, and `callee` that without arguments."""
    if accessed := _with_accessor(run, callee, target, frame):
        return accessed
    decorator = unwrap(frame.resolve(callee))
    if marked := _marked(callee, whole, decorator, target, frame):
        return marked
    is_foreign = isinstance(decorator, Foreign) and not model_of(decorator)
    if is_foreign and last_name(callee) in _PROPERTY_RECIPES:
        return MODELS["functools.cached_property"](run, Arguments((target,)))
    if isinstance(target, Property) or (is_foreign and isinstance(whole, str)):
        return target
    shape = (_has_arguments(whole), target.outline.is_async, target.receiver)
    outcome = _outcome(run, decorator, shape)
    if _is_idle(outcome, decorator, whole, frame, may_have_effect=run.is_effect or target.outline.has_effect):
        return target
    node = parse_expression(whole) if isinstance(whole, str) else whole
    result = run.attempt(partial(_call, run, node, target, frame))
    if isinstance(result, Unknown) and not is_foreign and outcome != "gives data":
        return target
    if isinstance(result, Instance) and not isinstance(whole, str) and not _is_descriptor(result):
        return result
    made = _adopted(run, result, target)
    if isinstance(made, Function) and made.deprecation != target.deprecation:
        return replace(made, deprecation=deprecations.message_in(whole, frame) + (made.deprecation or ""))
    return made


def _marked(
    callee: ast.expr, whole: str | ast.expr, decorator: Entity | None, target: Function | Property, frame: Frame
) -> Function | Property | None:
    """What a decorator does that the settings name, or that only marks a function."""
    reading = frame.program.reading
    if deprecations.is_marker(callee, decorator, frame):
        return replace(target, deprecation=deprecations.message_in(whole, frame) + (target.deprecation or ""))
    if isinstance(target, Property):
        return None
    if deprecations.is_configured(callee, decorator, reading.keyword_only_decorators):
        return replace(target, is_keyword_only=True, front=None, inner=None)
    if deprecations.is_configured(callee, decorator, reading.parameter_deprecation_decorators):
        named = dict.fromkeys(_strings_given(whole), deprecations.message_in(whole, frame))
        return replace(target, parameter_deprecations={**target.parameter_deprecations, **named})
    if short_name(decorator) != "typing.overload":
        return None
    earlier = target.scope.member(target.outline.name, target.outline.place.at, is_for_typing=True)
    if not isinstance(earlier, Function):
        return replace(target, overloads=(target.outline,))
    # One deprecated overload does not deprecate the function.
    deprecation = None if earlier.deprecation is None else target.deprecation
    return replace(target, overloads=(*earlier.overloads, target.outline), deprecation=deprecation)


def _with_accessor(run: Run, callee: ast.expr, target: Function | Property, frame: Frame) -> Value:
    """What `@size.setter` and its kin give. They show that `size` is a property, whichever decorator made it."""
    if not isinstance(callee, ast.Attribute) or not isinstance(
        known := frame.resolve(callee.value), Function | Property
    ):
        return None
    if isinstance(known, Function) and known.outline.decorators and callee.attr in ("setter", "deleter"):
        start = known.outline.place if known.scope.file == frame.file else run.place
        known = Property(known, frame.home, start, False, known.deprecation)
    model = MODELS.get(f"builtins.property.{callee.attr}", lambda *_: known)
    return model(run, Arguments((known, target))) if isinstance(known, Property) else None


def _has_arguments(decorator: str | ast.expr) -> bool:
    return decorator.endswith(")") if isinstance(decorator, str) else isinstance(decorator, ast.Call)


def _strings_given(decorator: str | ast.expr) -> frozenset[str]:
    """The strings among a decorator's arguments. Those that name no parameter, such as a date, do no harm."""
    node = parse_expression(decorator) if isinstance(decorator, str) else decorator
    if not isinstance(node, ast.Call):
        return frozenset()
    arguments = [*node.args, *(keyword.value for keyword in node.keywords if "new" not in (keyword.arg or ""))]
    parts = (part for argument in arguments for part in ast.walk(argument))
    return frozenset(part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str))


def _adopted(run: Run, result: Value, target: Function) -> Value:
    """The target as it is behind what its decorator returned, or else just that."""
    made = [_behind(run, one, target) for one in _working(result, target)]
    fronts = [one for one in made if isinstance(one, Function) and one.inner is target]
    return next((one for one in (*fronts, *made) if isinstance(one, Function | Property)), result)


def _working(result: Value, target: Function | None = None) -> list[Value]:
    """Its alternatives, less a function that only raises an error.

    The wrapper that changes least comes first, and a class that is made on the spot, as a stand-in is, comes last.
    """
    found = [one for one in alternatives(result) if not (isinstance(one, Function) and one.outline.only_raises)]

    def changes(one: Value) -> int:
        if not isinstance(one, Function) or not isinstance(one.scope, Frame):
            return isinstance(one, Class) and isinstance(one.scope, Frame)
        wrapped = target or one.attributes.get("__wrapped__")
        is_other = isinstance(wrapped, Function) and wrapped.outline.is_async != one.outline.is_async
        return is_other + sum(not parameter.is_variadic for parameter in one.outline.parameters)

    return sorted(found or alternatives(result), key=changes)


def _behind(run: Run, front: Value, target: Function) -> Value:
    match front:
        case Function():
            return _in_front(front, target)
        case Property(getter) if getter is None or getter.outline is not target.outline:
            return replace(front, getter=target, deprecation=front.deprecation or target.deprecation)
        case Partial():
            return entity(front) if front.callee is target else replace(target, front=front, inner=target, unbound=None)
        case Instance(cls=Class() as cls):
            return _behind_object(run, front, cls, target)
    return front


def _in_front(wrapper: Function, target: Function) -> Function:
    if wrapper.outline is target.outline:
        return wrapper
    is_applied = target.unbound is not None or (target.front is not None and target.inner is None)
    return replace(
        target,
        front=wrapper,
        inner=target,
        unbound=None,
        receiver=target.receiver if wrapper.receiver == "instance" and not is_applied else wrapper.receiver,
        is_abstract=target.is_abstract or wrapper.is_abstract,
        context_manager=wrapper.context_manager or target.context_manager,
        deprecation=target.deprecation if wrapper.deprecation is None else wrapper.deprecation,
    )


def _is_descriptor(instance: Instance) -> bool:
    cls = instance.cls
    return isinstance(cls, Class) and (cls.member("__get__") is not None or cls.inherits("builtins.property"))


def _behind_object(run: Run, front: Instance, cls: Class, target: Function) -> Value:
    """An object in a function's place: a descriptor that gives a value is a property."""
    models = (MODELS.get(short_name(base)) for base in cls.mro if isinstance(base, Foreign))
    if isinstance(made := next((model(run, Arguments((target,))) for model in models if model), None), Function):
        return made
    if isinstance(made, Property):
        return replace(made, is_writable=made.is_writable or cls.member("__set__") is not None)
    if cls.member("__call__") and not cls.member("__set__"):
        return replace(target, front=front, inner=target, unbound=None)
    if not cls.member("__get__"):
        return front
    aside, holder = run.aside(is_lazy=True), Instance(Foreign("builtins.object"), is_exact=True)
    getter = aside.attempt(lambda: of_instance(aside, front, "__get__"))
    aside.subject = front
    found = aside.attempt(lambda: aside.call(getter, Arguments((holder, UNKNOWN))))
    if found is target:
        return replace(target, receiver="none")
    if any(isinstance(one, Function | Partial) for one in alternatives(found)):
        return replace(target, front=Partial(DESCRIBED, Arguments((front,))), inner=target, unbound=None)
    return MODELS["functools.cached_property"](run, Arguments((target,)))


def entity(value: Value, depth: int = 0) -> Entity | None:
    """What a name stands for that is given this value. None for data."""
    options = [one for one in _working(value) if one is not None] if isinstance(value, OneOf) else [value]
    kinds = {type(one) for one in options if isinstance(one, Definition)}
    if len(kinds - {Partial}) > 1 or any(isinstance(one, Unknown) for one in options):
        return None
    match next((one for one in options if not isinstance(one, Foreign)), options[0] if options else None):
        case Function(attributes={"__wrapped__": Function() as wrapped}) as wrapper if depth < MAX_DEPTH:
            target = entity(wrapped, depth + 1)
            return _in_front(wrapper, target) if isinstance(target, Function) else target
        case Function(attributes={"__wrapped__": Class() as cls}, deprecation=str(message)):
            return Deprecated(cls, message)
        case Partial(callee, is_method=is_method) as applied if isinstance(function := entity(callee), Function):
            receiver = function.receiver if is_method else "none"
            return replace(function, front=applied, inner=None, unbound=None, receiver=receiver)
        case Foreign() | Module() | Function() | Property() | Class() | Deprecated() as found:
            return found
    return None


def decorate_class(run: Run, cls: Class, frame: Frame) -> None:
    """Lets its metaclass, its bases and its decorators change it."""
    for hook in _hooks(cls):
        if _outcome(run, hook, (bool(cls.outline.keywords.keys() - {"metaclass"}), False, "hook")) == "depends":
            named = {key: parse_expression(text) for key, text in cls.outline.keywords.items() if key != "metaclass"}
            keywords = {key: run.attempt(partial(run.evaluate, node, frame)) for key, node in named.items() if node}
            _change(run, cls, partial(_call_hook, run, hook, cls, keywords))
    for text in reversed(cls.outline.decorators):
        callee = parse_callee(text)
        decorator = unwrap(frame.resolve(callee))
        if isinstance(decorator, Function) and any(
            is_named(one, *fields.TRANSFORMS) for one in decorator.outline.decorators
        ):
            call = parse_expression(text)
            options = call.keywords if isinstance(call, ast.Call) else []
            cls.notes["style"] = fields.Style("dataclass", {one.arg: frame.constant(one.value) for one in options})
            continue
        if callee is None or deprecations.is_marker(callee, decorator, frame):
            continue
        outcome = _outcome(run, decorator, (_has_arguments(text), False, "class statement"))
        if not _is_idle(outcome, decorator, text, frame, may_have_effect=cls.outline.has_effect):
            made = _change(run, cls, partial(_call, run, parse_expression(text), cls, frame))
            if _is_made_of(made, cls):
                cls.notes["replacement"] = made


def _is_made_of(value: Value, cls: Value) -> bool:
    """Whether it is a subclass or an instance."""
    return cls in value.mro[1:] if isinstance(value, Class) else isinstance(value, Instance) and value.cls is cls


def _change(run: Run, cls: Class, work: Callable[[], Value]) -> Value:
    """Code that cannot be followed to its end counts for what it surely did. The rest would depend on the budget."""
    body, run.subject, run.is_cut_short = cls.body, cls, False
    before, was_open = dict(body.bindings), body.has_unseen_names
    made = run.attempt(work)
    if run.is_cut_short:
        body.has_unseen_names = was_open
        for name in [name for name, named in body.bindings.items() if name not in before and named[-1].place.guards]:
            del body.bindings[name]
    return made


def decorated_class(run: Run, frame: Frame, cls: Class) -> Entity:
    """What a class statement binds: the class, unless a decorator gives a subclass or an instance of it."""
    for text in cls.outline.decorators:
        decorator = unwrap(frame.resolve(parse_callee(text)))
        if _outcome(run, decorator, (_has_arguments(text), False, "class statement")) == "replaces":
            cls.body.prepare()
    made = cls.notes.get("replacement", cls)
    return made if isinstance(made, Class) else cls.scope.holding(cls.outline.name, made, cls.outline.place)


def _hooks(cls: Class) -> list[Function]:
    """The program's own functions that Python calls when it makes a class."""
    metaclass, bases = cls.metaclass, cls.own_mro[1:]
    found = [metaclass.member(name) for name in ("__prepare__", "__new__", "__init__")] if metaclass else []
    found.insert(2, next(filter(None, (base.own_member("__init_subclass__") for base in bases)), None))
    return [hook for hook in found if isinstance(hook, Function)]


def _call_hook(run: Run, hook: Function, cls: Class, keywords: dict[Value, Value]) -> None:
    run.subject, name = cls, hook.outline.name
    made = hook.scope.owner, cls.outline.name, (MORE,), run.own(dict(entries(run, Namespace(cls.body))))
    given = {"__prepare__": made[hook.receiver == "none" : 3], "__new__": made, "__init__": (cls, *made[1:])}
    result = run.call(hook, Arguments(given.get(name, (cls,)), keywords))
    for key, value in result.items() if name == "__prepare__" and isinstance(result, dict) else ():
        if isinstance(key, str) and key not in cls.body.bindings:
            run.bind(cls.body, key, value)


def _call(run: Run, decorator: ast.expr | None, target: Value, frame: Frame) -> Value:
    return run.force(run.call(run.evaluate(decorator, frame), Arguments((target,)))) if decorator else UNKNOWN


def _is_idle(
    outcome: Outcome, decorator: Entity | None, whole: str | ast.expr, frame: Frame, *, may_have_effect: bool
) -> bool:
    """Whether a decorator changes neither its target nor anything else of the module's."""
    if outcome not in ("keeps", "registers") or not may_have_effect:
        return outcome in ("keeps", "registers")
    call = parse_expression(whole) if isinstance(whole, str) else whole
    given = (frame.resolve(one) for one in call.args if isinstance(one, ast.Name)) if isinstance(call, ast.Call) else ()
    touched = (*(one for one in given if not isinstance(one, Function)), *[decorator] * (outcome == "registers"))
    return not any(isinstance(one, Class | Variable | Function) and one.scope.module is frame.module for one in touched)


Shape = tuple[bool, bool, str]
"""Whether a decorator is called first, whether its target is async, and what that receives."""


def _outcome(run: Run, decorator: Entity | None, shape: Shape) -> Outcome:
    if not isinstance(decorator, Function | Class | Variable) or model_of(decorator):
        return "depends"
    known = _outcomes(getattr(decorator, "unbound", None) or decorator)
    if shape not in known:
        known[shape] = "depends"
        known[shape] = _try_out(run.aside(), decorator, shape)
    return known[shape]


@remembered()
def _outcomes(_decorator: Entity) -> dict[Shape, Outcome]:
    return {}


def _try_out(run: Run, decorator: Function | Class | Variable, shape: Shape) -> Outcome:
    has_arguments, is_async, receiver = shape
    module, place = Module(run.program, "(stand-in)", Location(), decorator.scope.module.finder), Place(0, 1)
    scope, run.modules = run.own(module.scope), {module.name: module}
    stand_in: Function | Class
    outline = FunctionOutline(place, _METHOD, _ANY_PARAMETERS, is_async=is_async)
    if receiver in ("class statement", "hook"):
        stand_in = Class(ClassOutline(place, "", (), {}, (), Body({_METHOD: [outline]}), {}), scope, {"name": UNKNOWN})
        method = run.own(stand_in.body).member(_METHOD)
        stand_in.body.has_unseen_names = True  # It may have any table that the code looks for.
        cast(Function, method).attributes[UNKNOWN] = UNKNOWN
    else:
        stand_in = Function(outline, scope, receiver, attributes=run.own({"__name__": UNKNOWN}))  # type: ignore[arg-type]
    run.frames.append(Frame(scope, place.at, None))
    applied, run.evaluated = value_of(run, decorator), set()
    if receiver == "hook":
        result = run.attempt(partial(_call_hook, run, applied, stand_in, {UNKNOWN: UNKNOWN} if has_arguments else {}))  # type: ignore[arg-type]
    else:
        applied = run.attempt(lambda: run.call(applied, _ANY_ARGUMENTS)) if has_arguments else applied
        result = run.attempt(lambda: run.force(run.call(applied, Arguments((stand_in,)))))
    run.program.evaluated |= run.evaluated
    is_undecided = has_arguments and (run.has_guessed or (run.is_cut_short and isinstance(decorator, Class)))
    if is_undecided or run.exports or scope.bindings or scope.has_unseen_names:
        return "depends"
    kept: Outcome = "registers" if run.is_restrained else "keeps"
    if _is_made_of(result, stand_in):
        return "replaces"
    if isinstance(stand_in, Class):
        is_changed = any(
            not name.startswith("_") or (name.endswith("__") and isinstance(stand_in.own_member(name), Function))
            for name in stand_in.body.bindings.keys() - {_METHOD}
        )
        if isinstance(now := stand_in.body.member(_METHOD), Function) and isinstance(method, Function):
            is_changed |= now is not method and not _passes_on(now.front or now, method, has_arguments)
        return "depends" if is_changed or run.binds_unknown or "style" in stand_in.notes else kept
    if not any(isinstance(one, Function | Property | Partial | Instance | Unknown) for one in alternatives(result)):
        return "gives data"
    if body_key(stand_in.outline) in run.evaluated:
        return "depends"
    others = (one for one in _working(result) if one is not stand_in and isinstance(one, Definition | Instance))
    return kept if all(_passes_on(one, stand_in, has_arguments) for one in others) else "depends"


def _passes_on(wrapper: Value, stand_in: Function, has_arguments: bool) -> bool:
    """Whether it is a function that does nothing to a call but hand it to the stand-in."""
    if not isinstance(wrapper, Function) or wrapper.deprecation is not None or wrapper.context_manager:
        return False
    if wrapper.receiver != stand_in.receiver or wrapper.is_abstract:
        return False
    program = stand_in.scope.program
    run, result = trace(program, wrapper, {}, program.evaluated)
    has_arrived = any(isinstance(event, Reception) and event.function is stand_in for event in run.events)
    if not has_arrived and (has_arguments or rewrites_signature(wrapper) or wrapped_object(wrapper)):
        return False
    is_async = any(getattr(one, "cls", None) == COROUTINE for one in alternatives(result))

    def is_harmless(event: Event) -> bool:
        """What cannot be followed may become clear with the decorator's real arguments."""
        if isinstance(event, Reception):
            is_taken = event.positional or any(not name.startswith("_") for name in event.keywords)
            return (event.is_whole or not (event.is_clear or has_arguments)) and not is_taken
        return isinstance(event, Lost) and not (event.is_change and has_arguments)

    return is_async == stand_in.outline.is_async and all(map(is_harmless, run.events))

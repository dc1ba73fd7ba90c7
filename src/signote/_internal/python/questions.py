"""Two of the questions that the evaluator answers: what a name leads to, and what a call gives."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from typing import Literal

from msgspec import Struct

from signote._internal.config.model import Reading
from signote._internal.python import attributes, calls, decorators, exports
from signote._internal.python.containers import value_of
from signote._internal.python.evaluator import Evaluation
from signote._internal.python.expressions import parse_expression
from signote._internal.python.finder import Location
from signote._internal.python.memory import remembered
from signote._internal.python.outline import bodies
from signote._internal.python.outline.model import (
    ClassOutline,
    Effect,
    FunctionOutline,
    Place,
)
from signote._internal.python.program import (
    END,
    NAMED_TUPLES,
    Class,
    Computed,
    Deprecated,
    Entity,
    Function,
    Module,
    Program,
    Scope,
    Served,
    unwrap,
)
from signote._internal.python.run import Asked, Frame, OverBudgetError, Raised, Run, Warned
from signote._internal.python.target import Target
from signote._internal.python.values import (
    ABSENT,
    MORE,
    OTHER_NAME,
    UNKNOWN,
    UNSEEN,
    Arguments,
    Deferred,
    Foreign,
    Instance,
    Partial,
    Unknown,
    Value,
    alternatives,
    join,
)
from signote._internal.sources.archive import Archive, ArchiveTree
from signote._internal.sources.tree import Source

Outcome = Literal["found", "warns", "refused", "absent", "unknown"]
_OF_NAMED_TUPLES = ("_asdict", "_field_defaults", "_fields", "_make", "_replace")


class Answer(Struct, frozen=True):
    """What a name leads to. It is `refused` if code raises an error for this very name."""

    outcome: Outcome
    value: Value = UNKNOWN
    message: str | None = None
    """That of the warning or of the error."""
    declaration: Entity | None = None


@contextmanager
def open_program(
    sources: Sequence[Source],
    reading: Reading,
    target: Target = Target(),  # noqa: B008
    *,
    has_effects: bool = True,
) -> Iterator[Program]:
    """Without effects, a module has only what its statements bind by name. That is quicker where it is enough."""
    evaluator = _AbstractEvaluator()
    evaluator.has_effects = has_effects
    evaluator.program = Program(sources, reading, target, evaluator)
    with ExitStack() as stack:
        for finder in evaluator.program.finders:
            stack.enter_context(closing(finder.outlines))
        yield evaluator.program


def import_module(program: Program, path: str) -> Answer:
    """What `import path` gives."""
    if found := program.module(path):
        return Answer("found", found.actual, declaration=found)
    return Answer("found" if path in program.registered else "absent" if program.is_missing(path) else "unknown")


def look_up(program: Program, owner: Value, name: str) -> Answer:
    """What `owner.name` gives. An instance is taken to be of its very class, and not of a subclass."""
    if isinstance(owner, Module):
        return _in_module(owner, name)
    cls = owner.cls if isinstance(owner, Instance) else owner
    if not isinstance(cls, Class):
        return Answer("unknown")
    member = cls.member(name)
    if member is None and name in _OF_NAMED_TUPLES and cls.inherits(*NAMED_TUPLES):
        return Answer("found")
    is_served = member is None and isinstance(owner, Instance) and not attributes.is_set_on_self(cls, name)
    run = program.evaluator.start(is_lazy=not is_served)
    if isinstance(owner, Instance):
        answer = _ask(run, lambda: attributes.of_instance(run, owner, name, is_strict=True))
    else:
        answer = _ask(run, lambda: run.attribute(owner, name))
    if not is_served and (member or isinstance(owner, Instance)):
        return Answer("found", answer.value, declaration=member)
    is_known = is_served and name in served(program, owner).names
    if is_served and answer.outcome == "found" and isinstance(answer.value, Unknown) and not is_known:
        return Answer("unknown")  # It was handed on to code that may well refuse it.
    return answer if answer.outcome != "refused" or is_known else Answer("absent")


def _in_module(module: Module, name: str) -> Answer:
    if (found := attributes.module_variable(module, name)) is not ABSENT or name == "__dict__":
        return Answer("found", UNKNOWN if found is ABSENT else found)
    entity = module.attribute(name, is_for_typing=False)
    is_bound = module.scope.member(name) is not None or module.submodule(name) is not None
    answer = _answer(module, name) if module.serves and not is_bound else Answer("absent")
    is_unseen = entity == Foreign(f"{module.name}.{name}") and not is_bound
    if answer.outcome == "refused" and (entity is None or is_unseen) and name in module.served.names:
        return answer
    if entity is None or (is_unseen and name not in module.served.names and answer.outcome != "warns"):
        return Answer("absent" if entity is None else "unknown")
    value = value_of(module.program.evaluator.start(), entity)
    message = entity.message if isinstance(entity, Deprecated) else None
    return Answer("found" if message is None else "warns", value, message, unwrap(entity))


def result_of(program: Program, callee: Value, arguments: Sequence[Value], keywords: Mapping[Value, Value]) -> Value:
    """What a call gives. MORE among the arguments, and UNKNOWN among the keywords, stand for any others."""
    run = program.evaluator.start(is_lazy=True)
    run.steps *= 3  # A factory checks its arguments at length before it makes anything.
    return run.attempt(lambda: _settled(run, run.call(callee, Arguments(tuple(arguments), dict(keywords)))))


def evaluate(expression: str | ast.expr, names: Mapping[str, Value]) -> Value:
    """What an expression such as `x[0]` or `[*x]` gives outside of any module, where these names have these values."""
    frame = Frame(_nowhere(), END, None)
    run, frame.variables = frame.program.evaluator.start(), dict(names)
    run.frames.append(frame)
    node = parse_expression(expression) if isinstance(expression, str) else expression
    return run.attempt(lambda: run.evaluate(node, frame)) if node else UNKNOWN


def constant(node: ast.expr) -> Value:
    """The value of an expression that needs no module, such as `10**3`, or UNKNOWN."""
    return _nowhere().constant(node)


@cache
def _nowhere() -> Scope:
    with open_program([Source(ArchiveTree(Archive("", {})), "", "", "", str)], Reading()) as program:
        return Module(program, "", Location(), program.finders[0]).scope


def always_raises(program: Program, callee: Value) -> bool:
    """Whether every call of it fails. A method's `NotImplementedError` is left to subclasses."""
    if isinstance(callee, Class):
        return any(always_raises(program, method) for _, method in calls.constructors(callee))
    run = program.evaluator.start()
    return _ask(run, lambda: run.call(callee, Arguments((MORE,), {UNKNOWN: UNKNOWN}))).outcome == "refused"


def _settled(run: Run, value: Value) -> Value:
    """With nothing left to work out in it."""
    match value := run.force(value):
        case Instance(arguments=[_, *_]):
            return Instance(value.cls, tuple(run.force(one) for one in value.arguments))
        case Partial(Deferred() as callee):
            return _settled(run, replace(value, callee=run.force(callee)))
        case _ if all(isinstance(one, Partial | Function) for one in alternatives(value)):
            return decorators.entity(value) or value
        case tuple() | list():
            return type(value)(map(run.force, value))
    return value


def _ask(run: Run, work: Callable[[], Value]) -> Answer:
    try:
        value = _settled(run, work())
    except Raised as raised:
        return Answer("refused", message=raised.message if isinstance(raised.message, str) else None)
    except OverBudgetError:
        return Answer("unknown")
    known = [one for one in alternatives(value) if not isinstance(one, Unknown)]
    if not known and (run.has_refusal or any(one is UNSEEN for one in alternatives(value))):
        return Answer("unknown")
    message = next((event.message for event in run.events if isinstance(event, Warned)), None)
    # A cache gives what the other way through the code has put there.
    value = join(known) if decorators.entity(join(known)) else value
    variable = run.variable if run.variable and run.variable.computed.value is value else None
    return Answer("found" if message is None else "warns", value, message, decorators.entity(value) or variable)


def served(program: Program, owner: Module | Instance) -> Served:
    """Asks for a name that its code does not know, and so learns which ones it does."""
    run = program.evaluator.start()
    if isinstance(owner, Module):
        answer = _ask(run, lambda: attributes.serve(run, owner, OTHER_NAME))
    else:
        answer = _ask(run, lambda: attributes.of_instance(run, owner, OTHER_NAME, is_strict=True))
    asked = {event.name for event in run.events if isinstance(event, Asked)}
    for start, _, end in [name.partition("*") for name in asked if "*" in name and "_" in name]:
        own = owner.scope.own_names() if isinstance(owner, Module) else attributes.member_names(owner.cls)
        asked.update(one[len(start) :].removesuffix(end) for one in own if one.startswith(start) and one.endswith(end))
    names = frozenset(filter(str.isidentifier, asked))
    return Served(names, "none" if answer.outcome == "refused" else "some" if run.has_refusal else "any")


@remembered(in_a_cycle=Served())
def _served(scope: Scope) -> Served:
    return served(scope.program, scope.module)


@remembered()
def _answers(_scope: Scope) -> dict[str, tuple[Answer, Entity | None]]:
    return {}


def _answer(module: Module, name: str) -> Answer:
    _serve(module, name)
    return _answers(module.scope)[name][0]


def _serve(module: Module, name: str) -> Entity | None:
    """What a module's code gives for a name that no statement binds."""
    known = _answers(module.scope)
    if name not in known:
        known[name] = Answer("absent"), module.scope.member(name)  # what it is if the code asks for it again
        run = module.program.evaluator.start()
        answer = _ask(run, lambda: attributes.serve(run, module, name))
        found = answer.declaration
        if answer.outcome != "refused" and (found is None or isinstance(found, Foreign)):
            # What is declared for type checkers says more than a value that is not known.
            found = module.scope.member(name, is_for_typing=True) or found or module.submodule(name)
        if found is None and answer.outcome != "refused":
            made = module.scope.holding(name, answer.value)
            found = Foreign(f"{module.name}.{name}") if isinstance(answer.value, Unknown) else made
        known[name] = answer, Deprecated(found, answer.message or "") if found and answer.outcome == "warns" else found
    return known[name][1]


class _AbstractEvaluator:
    """What a program needs beyond following names."""

    program: Program
    has_effects: bool

    def start(self, scope: Scope | None = None, place: Place | None = None, *, is_lazy: bool = False) -> Evaluation:
        return Evaluation(self.program, scope, place, is_lazy=is_lazy)

    def _in(self, scope: Scope, place: Place) -> tuple[Evaluation, Frame]:
        run = self.start(scope, place)
        run.frames.append(Frame(scope, place.at, None))
        return run, run.frames[0]

    def compute(self, node: ast.expr, scope: Scope, at: int) -> Computed:
        run, frame = self._in(scope, Place(at, scope.line_at(at)))
        value = run.attempt(lambda: run.evaluate(node, frame))
        return Computed(value, run.is_plain, run.is_versioned)

    def define(self, outline: FunctionOutline, scope: Scope) -> Entity:
        run, frame = self._in(scope, outline.place)
        return decorators.decorated(run, decorators.plain_function(run, outline, scope), frame)

    def define_class(self, outline: ClassOutline, scope: Scope) -> Entity:
        cls = Class(outline, scope)
        return decorators.decorated_class(*self._in(scope, outline.place), cls) if outline.decorators else cls

    def prepare(self, scope: Scope) -> None:
        for effect in scope.body.effects if self.has_effects else ():
            if (fate := scope.fate(effect.place)) in ("runs", "may run"):
                self._run(effect, scope, is_sure=fate == "runs")
        if (cls := scope.owner) and (cls.outline.decorators or cls.outline.bases or cls.outline.keywords):
            run, frame = self._in(cls.scope, cls.outline.place)
            decorators.decorate_class(run, cls, frame)

    def _run(self, effect: Effect, scope: Scope, *, is_sure: bool) -> None:
        run, frame = self._in(scope, effect.place)
        run.doubt, run.is_effect = int(not is_sure), True
        if (text := calls.parse_block(effect.code)) is None:
            return
        frame.text, statements = text, calls.statements_of(text)
        run.attempt(lambda: run.execute(statements, frame))
        # A loop's own variables are no API, unless it searches for something and stops when it has that.
        is_search = any(isinstance(one, ast.Break) for one in bodies.statements(statements))
        for name, value in frame.variables.items():
            if any(scope.live(name, effect.place.at)) or (
                is_search and isinstance(self.entity(value), Function | Class)
            ):
                run.bind(scope, name, value)

    entity = staticmethod(decorators.entity)
    star_names = staticmethod(exports.star_names)
    serve = staticmethod(_serve)

    def served(self, module: Module) -> Served:
        return _served(module.scope)

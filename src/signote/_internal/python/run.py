"""The state of one evaluation: its budget, its frames, how sure it is of where it stands, and what it has seen.

Where source does not settle a test, a run takes each way in turn, in doubt, and joins what they leave. What is written
in doubt may or may not have been written. A run changes only objects that it made or, if it stands for a module's own
code, that the module made. So no answer depends on the order of the questions.
"""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any, Self, TypeVar

from msgspec import Struct

from signote._internal.python.outline.model import Body, Guard, Place
from signote._internal.python.outline.text import ModuleText
from signote._internal.python.paths import is_within
from signote._internal.python.program import (
    END,
    Class,
    Entity,
    Formal,
    Function,
    Module,
    Program,
    Scope,
    Variable,
)
from signote._internal.python.values import (
    ABSENT,
    MORE,
    OTHER_NAME,
    REST,
    UNKNOWN,
    Arguments,
    Deferred,
    Given,
    Keyword,
    OneOf,
    Rest,
    Value,
    alternatives,
    is_maybe,
    join,
    present,
)

_Made = TypeVar("_Made")
_NO_BODY = Body({})
MAX_DEPTH = 16
MAX_STEPS = 150
"""Statements, calls and ways that a run takes inside of functions."""
MAX_SURE_STEPS = 200_000
"""A step that is beyond doubt costs less, since a module's own code may go through all of its names."""


class Raised(Exception):  # noqa: N818 - It is the evaluated code's error, and none of signote's.
    def __init__(self, error: Value, message: Value = UNKNOWN) -> None:
        self.error = error
        """The class of the exception."""
        self.message = message


class Exit(Exception):  # noqa: N818
    """A `return`, a `break` or a `continue`."""

    def __init__(self, kind: type[ast.stmt]) -> None:
        self.kind = kind


class OverBudgetError(Exception):
    pass


class Certainty(IntEnum):
    MAYBE = 0
    IN_SIGHT = 1
    """It depends on a test, and each way that hands all of the arguments on was followed."""
    USUAL = 2
    """It depends on a test, in a function whose whole job is to pass the call on."""
    SURE = 3


class Asked(Struct, frozen=True):
    """The code looked for a name: among the caller's keywords, or by comparing it with OTHER_NAME."""

    name: str
    default: Value = UNKNOWN
    """ABSENT if it has to be there."""
    is_read: bool = True
    """False if the code only put it beside the caller's keywords. It then counts if something else takes it."""


@dataclass(frozen=True)
class Reception:
    """The caller's arguments were bound to a function's parameters."""

    function: Function | None
    declared: tuple[Formal, ...]
    certainty: Certainty
    positional: dict[int, Formal]
    keywords: dict[str, Formal]
    most: int | None
    """How many positional arguments get past it, if there is a limit."""
    names: frozenset[str] | None
    """Which keywords do."""
    supplied: frozenset[str]
    """The keywords that the code gave it beside the caller's."""
    has_both: bool
    """It got both the positional arguments and the keywords."""
    is_clear: bool
    """No arguments of unknown number came with them."""
    is_whole: bool
    """They arrived as the caller gave them."""


class Renamed(Struct, frozen=True):
    """A keyword of the caller's went on under another name."""

    old: str
    new: str


class Lost(Struct, frozen=True):
    """The caller's arguments went where they cannot be followed."""

    is_change: bool = False


class Warned(Struct, frozen=True):
    message: str
    is_sure: bool


Event = Asked | Reception | Renamed | Lost | Warned


class Namespace(Struct, frozen=True):
    """What `globals()` and `vars()` give."""

    scope: Scope


class Frame(Scope):
    """The variables of one call, or of one statement of a module or a class."""

    def __init__(self, outer: Scope, at: int, text: ModuleText | None, function: Function | None = None) -> None:
        super().__init__(outer.module, _NO_BODY, outer.path, outer.file, outer)
        self._bindings = {}
        self.at = at
        """The moment at which it sees the names around it."""
        self.text = text
        self.function = function
        self.variables: dict[str, Value] = {}
        self.declared: dict[str, type[ast.stmt]] = {}
        """The names that are `global` or `nonlocal`."""
        self.results: list[Value] = []
        self.yielded: list[Value] = []
        self.level = 0
        """How much doubt there was when it was entered."""
        self.certainty = Certainty.SURE

    @property
    def home(self) -> Scope:
        """The module or the class whose code this is."""
        return self.outer.home if isinstance(self.outer, Frame) else self.outer or self

    def look_up(self, name: str, at: int = END) -> Entity | None:
        if name not in self.variables:
            return self.outer.look_up(name, self.at) if self.outer else None
        value = present(self.variables[name])
        return self.program.evaluator.entity(value) or self.holding(name, value)


class Run(ABC):
    def __init__(
        self, program: Program, scope: Scope | None = None, place: Place | None = None, *, is_lazy: bool = False
    ) -> None:
        """With a `scope` it stands for that scope's statement at `place`. Without, it answers a question."""
        self.program = program
        self.scope = scope
        self.place = place or Place(END, 1)
        self.is_lazy = is_lazy
        """It follows only the calls that get the caller's arguments, or whose results turn out to be needed."""
        self.is_effect = False
        """It runs a statement for what that does, so nothing can wait."""
        self.is_tracing = False
        """It follows all arguments that a caller may pass."""
        self.made = scope.module.made if scope else {}
        self.subject: Value = ABSENT
        """The instance or the class that it is making. The calls that get this are followed too."""
        self.keeper: Value = ABSENT
        """The instance that keeps the caller's arguments for a later call."""
        self.receiver: Value = ABSENT
        """The instance whose method it follows."""
        self.asked_of_receiver: set[Value] = set()
        self.generation = 0
        """How many constructors have made each other's instances, up to this one."""
        self.forced: dict[Deferred, Value] = {}
        self.changed: list[Value] = []
        self.evaluated = program.evaluated
        self.steps = MAX_SURE_STEPS
        self.frames: list[Frame] = []
        self.doubt = 0
        self.exits: list[tuple[Exit, dict[str, Value]]] = []
        """The exits that were taken in doubt and have yet to arrive, each with the variables that it left with."""
        self.handlers = 0
        """How many `try` statements it is in."""
        self.hazards = 0
        """How often something may have raised an error."""
        self.given: frozenset[str] = frozenset()
        """The keywords that the caller has surely passed, on the way that it is taking."""
        self.has_refusal = False
        """A way that was taken in doubt ended in an error."""
        self.events: list[Event] = []
        self.is_plain = True
        self.is_versioned = False
        self.is_cut_short = False
        self.is_restrained = False
        """It would have changed an object that is not its own."""
        self.written: dict[tuple[int, Value], tuple[Value, Value]] = {}
        """The attributes that it would have set on those, each with its owner. It sees them, and no other run does."""
        self.serving: set[Module] = set()
        """The modules whose replacements it has asked for a name. What those keep of them is the module as it was."""
        self.has_guessed = False
        """It has handed a function to a variable whose value it does not know, and which may be a decorator."""
        self.binds_unknown = False
        """It has bound a name that it does not know."""
        self.exports = False
        """It has reached for an `__all__`."""
        self.modules: dict[str, Module] = {}
        """Those that only it finds in `sys.modules`."""
        self.variable: Variable | None = None
        """The one that was read last."""

    @abstractmethod
    def evaluate(self, node: ast.expr, frame: Frame) -> Value: ...

    @abstractmethod
    def execute(self, block: Sequence[ast.stmt], frame: Frame) -> None: ...

    @abstractmethod
    def call(self, callee: Value, arguments: Arguments) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: Value) -> Value: ...

    @abstractmethod
    def enter(self, method: Function, instance: Value) -> Value: ...

    @abstractmethod
    def marks(self, method: Function) -> dict[Any, Value]: ...

    def aside(self, *, is_lazy: bool = False) -> Self:
        """A run for a question that comes up on the way."""
        return type(self)(self.program, is_lazy=is_lazy)

    def attempt(self, work: Callable[[], Value]) -> Value:
        """What the work gives, or UNKNOWN if it raises an error or takes too long."""
        changed = len(self.changed)
        try:
            return work()
        except (Raised, Exit):
            return UNKNOWN
        except OverBudgetError:
            self.give_up(changed)
            return UNKNOWN

    def give_up(self, since: int) -> None:
        """Leaves some work undone. What that had begun to fill, after the first `since` changes, may hold more."""
        self.events.append(Lost(is_change=True))
        self.hazards += 1
        self.is_cut_short = True
        for target in {id(one): one for one in self.changed[since:]}.values():
            match target:
                case Scope():
                    target.has_unseen_names = True
                case dict():
                    target[UNKNOWN] = UNKNOWN
                case _:
                    (target.append if isinstance(target, list) else target.add)(MORE)

    def step(self) -> None:
        self.steps -= MAX_SURE_STEPS // MAX_STEPS if (self.level and len(self.frames) > 1) or self.is_lazy else 1
        if self.steps < 0:
            raise OverBudgetError

    def handle(self, data: _Made) -> _Made:
        """Charges for going through a text or a container, so that few steps cannot fill the memory."""
        self.steps -= len(data) // 50 if isinstance(data, Sized) else 0
        if self.steps < 0:
            raise OverBudgetError
        return data

    @property
    def level(self) -> int:
        return self.doubt + len(self.exits)

    def own(self, made: _Made) -> _Made:
        self.made[id(made)] = (made, self.level)
        return made

    def may_change(self, target: Value) -> bool:
        if isinstance(target, Scope) and id(target) not in self.made:
            return self.scope is not None and is_within(target.module.name, self.scope.module.reach)
        return id(target) in self.made

    def changes(self, target: Value) -> bool:
        """Notes that the code changes an object. Returns whether the run may."""
        if may := self.may_change(target):
            self.changed.append(target)
        self.is_restrained |= not may
        return may

    def is_sure_of(self, target: Value) -> bool:
        """Whether a change to an object happens whenever the object exists."""
        return self.level <= self.made.get(id(target), (None, 0))[1]

    def bind(self, scope: Scope, name: Value, value: Value) -> None:
        if not self.changes(scope):
            return
        scope.prepare()
        value = self.force(value)
        if not isinstance(name, str):
            scope.has_unseen_names |= value is not ABSENT
            self.binds_unknown |= value is not ABSENT
            return
        # Only the statements of one file are counted together. A class's members are set after it is whole.
        is_alongside = self.scope is not None and self.scope.file == scope.file and scope is self.scope
        guards = () if self.is_sure_of(scope) and not is_maybe(value) else (Guard(),)
        line = self.place.line if self.scope and self.scope.file == scope.file else 1
        scope.bind(
            name,
            present(value) if value is not ABSENT else value,
            Place(self.place.at if is_alongside else END - 1 - (not guards), line, guards),
        )

    def later(self, work_out: Callable[[Run], Value]) -> Value:
        self.hazards += self.is_lazy
        return Deferred(work_out) if self.is_lazy else work_out(self)

    def once_known(self, values: Sequence[Value], work_out: Callable[..., Value]) -> Value:
        """Work that takes a run and these values. It waits as long as one of them does."""
        if not any(isinstance(one, Deferred) for one in values) or any(map(is_tracked, values)):
            return work_out(self, *values)
        return self.later(lambda run: work_out(run, *map(run.force, values)))

    def force(self, value: Value) -> Value:
        if type(value) is OneOf and any(isinstance(one, Deferred) for one in value.values):
            return self.each(value, self.force)
        if not isinstance(value, Deferred):
            return value
        if value not in self.forced:
            self.step()
            self.forced[value] = UNKNOWN  # what it is if it leads back to itself
            try:
                self.forced[value] = self.force(value.work_out(self))
            except Raised:
                del self.forced[value]
                raise
        return self.forced[value]

    def note_name(self, value: Value, name: Value) -> None:
        if (
            isinstance(value, Given)
            and value.is_passed
            and value.keyword
            and isinstance(name, str)
            and name != value.keyword
        ):
            self.events.append(Renamed(value.keyword, name))

    def lose(self, *values: Value, may_change: bool = False) -> None:
        """Notes that values went where they cannot be followed."""
        for value in (one for each in values for one in alternatives(each)):
            if is_tracked(value):
                self.events.append(Lost())
                if may_change and isinstance(value, dict) and self.may_change(value):
                    value[UNKNOWN] = UNKNOWN
            elif type(value) is Keyword:
                value.is_examined = True
            elif may_change and isinstance(value, Namespace):
                self.bind(value.scope, UNKNOWN, UNKNOWN)

    def either(self, ways: Iterable[Callable[[], Value]], frame: Frame | None = None) -> Value:
        """Takes each way in doubt, and joins what they give and the variables that they leave."""
        frame = frame or Frame.__new__(Frame)
        before = vars(frame).setdefault("variables", {})
        results, states, exits, error = [], [], [], None
        doubt, given, written = self.doubt, self.given, self.written
        unsure: dict[tuple[int, Value], tuple[Value, Value]] = {}
        for way in ways:
            self.step()
            frame.variables, self.doubt, start = dict(before), doubt + 1, len(self.events)
            self.written = dict(written)
            try:
                results.append(way())
                states.append(frame.variables)
            except Exit as leaving:
                exits.append((leaving.with_traceback(None), frame.variables))
            except Raised as raised:
                self.events[start:] = [event for event in self.events[start:] if isinstance(event, Asked)]
                self.hazards += 1
                self.has_refusal, error = True, raised.with_traceback(None)
            finally:
                unsure |= {key: one for key, one in self.written.items() if written.get(key) is not one}
                self.doubt, self.given, self.written = doubt, given, written
        written |= {key: (owner, join((value, UNKNOWN))) for key, (owner, value) in unsure.items()}
        self.exits += exits if states else exits[1:]
        if states:
            frame.variables = joined(states)
            return join(results)
        frame.variables = exits[0][1] if exits else before
        raise exits[0][0] if exits else error or Raised(UNKNOWN)

    def each(self, value: Value, work: Callable[[Value], Value]) -> Value:
        """The work, for whichever alternative the value is."""
        if not isinstance(value, OneOf):
            return work(value)
        return self.either(partial(work, one) for one in value.values if one is not ABSENT)

    def until(self, frame: Frame, work: Callable[[], Value], *kinds: type[ast.stmt]) -> bool | None:
        """Does work that exits of these kinds lead to the end of. Returns whether one was taken."""
        start = len(self.exits)
        ending: Exit | Raised | None = None
        try:
            work()
        except (Exit, Raised) as stop:
            ending = stop.with_traceback(None)  # which would keep every frame alive
        arrived = [variables for leaving, variables in self.exits[start:] if leaving.kind in kinds]
        self.exits[start:] = [taken for taken in self.exits[start:] if taken[0].kind not in kinds]
        has_left = isinstance(ending, Exit) and ending.kind in kinds
        if ending is None or has_left:
            frame.variables = joined([frame.variables, *arrived])
            return has_left or (None if arrived else False)
        if not arrived:
            raise ending
        # The last way went elsewhere, and only the others get here.
        self.exits += [(ending, frame.variables)] if isinstance(ending, Exit) else []
        self.has_refusal |= isinstance(ending, Raised)
        self.hazards += 1
        frame.variables = joined(arrived)
        return True


class Super(Struct, frozen=True):
    cls: Class
    receiver: Value


def joined(states: Sequence[dict[str, Value]]) -> dict[str, Value]:
    found = states[0]
    for state in states[1:]:
        changed = [name for name, value in state.items() if found.get(name, ABSENT) is not value]
        names = (*changed, *(found.keys() - state.keys()))
        found = found | {name: join((found.get(name, ABSENT), state.get(name, ABSENT))) for name in names}
    return found


def is_tracked(value: Value) -> bool:
    """Whether it holds those of the caller's arguments that no parameter has taken, or the name that is asked for."""
    kind = type(value)
    if kind is dict:
        return REST in value or OTHER_NAME in value
    if kind is tuple or kind is list:
        return any(type(item) is Rest for item in value[-2:])
    if kind is OneOf:
        return any(map(is_tracked, value.values))
    return kind is Rest or value is OTHER_NAME

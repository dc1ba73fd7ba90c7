"""Judges a call of a library's: binds its arguments to what each release accepts, and tells where the two part."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from msgspec.structs import replace

from signote._internal.api.kinds import KindName
from signote._internal.api.symbol import Symbol
from signote._internal.callers.callbacks import calls_of_argument, declaring, nodes_of, refusals
from signote._internal.callers.findings import Level
from signote._internal.callers.names import deprecation
from signote._internal.callers.releases import Releases, differences
from signote._internal.callers.uses import Method, OwnFunction
from signote._internal.callers.values import IT, CallArguments, Fault, Paired, Passed
from signote._internal.python.expressions import names_in, parse_expression
from signote._internal.python.models import type_of
from signote._internal.python.parameters import IGNORED, Parameter, parse_parameters
from signote._internal.python.program import Class
from signote._internal.python.questions import result_of
from signote._internal.python.run import Warned
from signote._internal.python.signatures import signature_of
from signote._internal.python.values import (
    ABSENT,
    MORE,
    UNKNOWN,
    Arguments,
    Foreign,
    Given,
    Value,
    alternatives,
    literal,
)
from signote._internal.suggestions import counted

_AWAITABLES = {"Awaitable", "Coroutine", "Deferred", "Future", "Task"}
_SEQUENCES = {"Any", "Collection", "Iterable", "List", "Sequence", "list", "object"}
_TAKES_ANYTHING = Symbol("function", tuple(parse_parameters("*args, **kwargs")))
_PLACEHOLDERS = ("deprecated", "warn")
"""By convention these defaults only tell the code that no argument was given."""


def judge_call(callee: Paired, arguments: CallArguments, releases: Releases) -> Iterator[Fault]:
    """A fault without a line is about the whole call."""
    if fault := deprecation(callee):
        yield fault
    old, new = releases.signatures(callee)
    if new and new.only_raises and old and old.only_raises is False:
        may_be_overridden = callee.owner is not None and callee.owner.is_instance and not callee.owner.is_exact
        yield Fault("may-break" if may_be_overridden else "breaks", "removed", callee, f"{IT} now only raises an error")
    elif old and new:
        call = _JudgedCall(callee, arguments, old, new, releases)
        yield from (*call.how_it_runs(), *call.binding())
    elif new and new.kind == "function" and callee.old is not ABSENT:
        # The old release took the call, though source does not show how. A class may stand for a subclass of it.
        faults = _JudgedCall(callee, arguments, _TAKES_ANYTHING, new, releases).binding()
        yield from (replace(one.doubted(), signatures=(None, new)) for one in faults if one.level != "deprecated")


@dataclass(frozen=True)
class _JudgedCall:
    callee: Paired
    arguments: CallArguments
    old: Symbol
    new: Symbol
    releases: Releases

    def how_it_runs(self) -> Iterator[Fault]:
        """A function that is now, or no longer, a coroutine function."""
        old, new, is_awaited = self.old, self.new, self.arguments.is_awaited
        if is_awaited is False and _is_coroutine(new) and not (old.is_async or _is_awaitable(old)):
            yield Fault("breaks", "async-changed", self.callee, f"{IT} is now a coroutine function", fix="`await` it")
        elif is_awaited and _is_coroutine(old) and not _is_awaitable(new):
            result = result_of(self.releases.new, self.callee.new, [MORE], {UNKNOWN: UNKNOWN})
            level: Level = "breaks" if new.is_async or all(map(_is_data, alternatives(result))) else "may-break"
            fix = "iterate over it with `async for`" if new.is_async else "leave out `await`"
            message = f"{IT} is no longer a coroutine function"
            yield Fault(level, "async-changed", self.callee, message, fix=fix, raises="TypeError")

    def binding(self) -> list[Fault]:
        if _missing(self.arguments, self.old):  # It did not work before either.
            return []
        faults = [*self.by_position(), *self.by_keyword(), *self.callbacks()]
        # An argument that was refused or went astray leaves its parameter empty. That is the same fault.
        return faults if any(one.level == "breaks" for one in faults) else [*faults, *self.left_out()]

    def by_position(self) -> Iterator[Fault]:
        """Up to the first that goes astray, since the rest follow from that."""
        for number, given in enumerate(self.arguments.positional, 1):
            was, now = _at(self.old, number - 1), _at(self.new, number - 1)
            if was is None:
                return
            if now is None:
                fault: Fault | None = self._spare(number, given, was)
            elif was.name == now.name and was.is_variadic == now.is_variadic:
                fault = None
                yield from [self._deprecated(now.name, given)] if now.is_deprecated and not was.is_deprecated else ()
            else:
                fault = self._unpacked(given, was, now) or self._astray(number, given, was, now)
            if fault:
                # Compiled code may not take positions as its stub shows.
                is_compiled = fault.raises is None and (self.new.file or "").endswith(".pyi")
                yield replace(fault, level="may-break") if is_compiled else fault
                return

    def by_keyword(self) -> Iterator[Fault]:
        for name, given in self.arguments.keywords.items():
            was, now = _reception(self.old, name), _reception(self.new, name)
            if now == "named" or was in (now, "refused"):
                continue
            if now == "warns":
                yield self._deprecated(name, given)
            elif now == "refused":
                yield self._refused(name, given)
            elif was in ("named", "warns"):
                fate = "ignores" if now == "ignored" else "may not take"
                message = f"{IT} no longer names `{name}`, and its `**` parameter {fate} it"
                yield self._fault("may-break", "parameter-removed", name, given.line, message)

    def callbacks(self) -> Iterator[Fault]:
        """A function of the callers' that the library now calls with more."""
        by_position = ((_at(self.new, index), given) for index, given in enumerate(self.arguments.positional))
        by_keyword = ((_named(self.new, name), given) for name, given in self.arguments.keywords.items())
        for parameter, given in (*by_position, *by_keyword):
            function = given.value.function if isinstance(given.value, Method) else given.value
            if parameter and isinstance(function, OwnFunction):
                calls = (calls_of_argument(side, parameter.name) for side in (self.callee.old, self.callee.new))
                was, now = (refusals(function, each, is_bound=function is not given.value) for each in calls)
                if was and not any(was) and (more := next(filter(None, now), None)):
                    message = f"{IT} now calls `{parameter.name}` with {more}, which `{function.name}` does not take"
                    fix = f"let `{function.name}` take {more}"
                    yield self._fault("may-break", "type-changed", parameter.name, given.line, message, fix)

    def left_out(self) -> Iterator[Fault]:
        for name in _missing(self.arguments, self.new)[:1]:
            kind: KindName = "parameter-required" if _named(self.old, name) else "parameter-added"
            yield self._fault("breaks", kind, name, 0, f"{IT} now needs `{name}`", f"pass `{name}`")
        for now in _not_given(self.arguments, self.new):
            was = _named(self.old, now.name)
            if was and was.default != now.default and not now.is_deprecated and _differ(was.default, now.default):
                message = f"the default of `{now.name}` in {IT} was {was.default}, and is now {now.default}"
                fix = f"pass `{now.name}={was.default}` to keep the old default"
                yield replace(self._fault("may-break", "default-changed", now.name, 0, message, fix), raises=None)

    def _refused(self, name: str, given: Passed) -> Fault:
        level: Level = "breaks" if given.is_certain else "may-break"
        if (kept := _named(self.new, name)) and kept.is_positional:
            message, fix = f"{IT} takes `{name}` only by position", f"pass `{name}` by position"
            return self._fault(level, "parameter-kind-changed", name, given.line, message, fix)
        fault = self._fault(level, "parameter-removed", name, given.line, f"{IT} no longer takes `{name}`")
        return replace(fault, notice=self._notice(name))

    def _spare(self, number: int, given: Passed, was: Parameter) -> Fault:
        """An argument that the new signature has no place for."""
        # An old `*args` may have handed it on to the first parameter that is declared by keyword alone.
        meant = next((one for one in self.old.accepted if one.kind == "keyword-only"), None) if was.is_variadic else was
        if meant and (now := _named(self.new, meant.name)) and now.is_keyword:
            message, fix = f"{IT} takes `{now.name}` only by keyword", f"pass `{now.name}` by keyword"
            return self._fault("breaks", "parameter-kind-changed", now.name, given.line, message, fix)
        message = f"{IT} no longer takes {counted(number, 'argument')} by position"
        return self._fault("breaks", "parameter-removed", None if was.is_variadic else was.name, given.line, message)

    def _unpacked(self, given: Passed, was: Parameter, now: Parameter) -> Fault | None:
        """A list for a parameter that has become `*args`."""
        is_list = isinstance(given.value, list)
        is_other = not was.is_variadic or (now.annotation and now.annotation != was.annotation)
        if not (is_list and now.is_variadic and is_other) or _named(self.new, was.name) or _admits_list(now):
            return None
        message, fix = f"{IT} now takes `*{now.name}`, and this passes one list", "pass its items: `*[…]`"
        return self._fault("may-break", "parameter-kind-changed", now.name, given.line, message, fix)

    def _astray(self, number: int, given: Passed, was: Parameter, now: Parameter) -> Fault | None:
        """An argument that goes to a parameter of another name."""
        kept = _named(self.new, was.name)
        level: Level = "breaks"
        if was.is_variadic or (now.is_variadic and kept is None):
            return None
        if now.is_variadic:
            is_declared = kept in (self.new.parameters or ())  # Else `*args` may go where `**kwargs` goes.
            level = "breaks" if is_declared and _keeps_extras(self.callee.new) else "may-break"
        elif kept is None and _named(self.old, now.name) is None:
            removed = (one.parameter for one in differences(self.old, self.new) if one.change == "parameter-removed")
            if was.name not in removed or was not in (self.old.parameters or ()):
                return None  # It is the same parameter under a new name, or one that `*args` leads to.
            level = "may-break"
        kind: KindName = "parameter-reordered" if _named(self.old, now.name) else "parameter-added"
        target = f"*{now.name}" if now.is_variadic else now.name
        message = f"argument {number} of {IT} went to `{was.name}`, and now goes to `{target}`"
        if kept is None:
            fault = self._fault(level, "parameter-removed", was.name, given.line, message)
        else:
            fix = f"pass `{was.name}` by keyword" if kept.is_keyword else "put the arguments in the new order"
            fault = self._fault(level, kind, now.name, given.line, message, fix)
        is_given_twice = now.name in self.arguments.keywords
        return replace(fault, raises="TypeError" if is_given_twice else None, focus=(was.name, now.name))

    def _deprecated(self, name: str, given: Passed) -> Fault:
        now = _named(self.new, name)
        fix = f"use `{now.replacement}`" if now and now.replacement else None
        fault = self._fault("deprecated", "deprecated", name, given.line, f"`{name}` of {IT} is deprecated", fix)
        return replace(fault, raises=None, notice=self._notice(name))

    def _notice(self, keyword: str) -> str | None:
        """What either release says to a caller who passes a keyword."""
        for program, side in (self.releases.new, self.callee.new), (self.releases.old, self.callee.old):
            accepted = signature.accepted if (signature := signature_of(program, side)) else ()
            run = program.evaluator.start(is_lazy=True)
            run.attempt(partial(run.call, side, Arguments((MORE,), {keyword: Given(is_passed=True)})))
            marked = (one.deprecation for one in accepted if one.parameter.name == keyword)
            warned = (one.message for one in run.events if isinstance(one, Warned) and keyword in one.message)
            if message := next(filter(None, (*marked, *warned)), None):
                return message
        return None

    def _fault(
        self, level: Level, kind: KindName, name: str | None, line: int, message: str, fix: str | None = None
    ) -> Fault:
        both, focus = (self.old, self.new), (name or "",)
        return Fault(level, kind, self.callee, message, name, fix, "TypeError", signatures=both, focus=focus, line=line)


def _at(symbol: Symbol, position: int) -> Parameter | None:
    """The parameter that a positional argument goes to."""
    if position < len(symbol.accepted) and symbol.accepted[position].is_positional:
        return symbol.accepted[position]
    return next((one for one in symbol.accepted if one.kind == "variadic-positional"), None)


def _named(symbol: Symbol, name: str) -> Parameter | None:
    return next((one for one in symbol.accepted if one.name == name and not one.is_variadic), None)


def _reception(symbol: Symbol, keyword: str) -> Literal["named", "warns", "refused", "ignored", "unknown"]:
    if (named := _named(symbol, keyword)) and named.is_keyword:
        return "warns" if named.is_deprecated else "named"
    rest = next((one for one in symbol.accepted if one.kind == "variadic-keyword"), None)
    return "refused" if rest is None or keyword in symbol.refuses else "ignored" if rest.name == IGNORED else "unknown"


def _not_given(arguments: CallArguments, symbol: Symbol) -> Iterator[Parameter]:
    """The parameters that a call surely leaves out."""
    for position, one in enumerate(symbol.accepted):
        by_position = one.is_positional and (position < len(arguments.positional) or arguments.has_more_positional)
        by_keyword = one.is_keyword and (one.name in arguments.keywords or arguments.has_more_keywords)
        if not (one.is_variadic or by_position or by_keyword):
            yield one


def _missing(arguments: CallArguments, symbol: Symbol) -> list[str]:
    """A keyword that is mapped to another stands in for that one."""
    mapped = {one.replacement for one in symbol.accepted if one.name in arguments.keywords}
    return [one.name for one in _not_given(arguments, symbol) if one.is_required and one.name not in mapped]


def _differ(*defaults: str | None) -> bool:
    """A default of another type, such as `None` or a sentinel, stands for a value that the code then picks."""
    was, now = (literal(parse_expression(default or "") or ast.Name("")) for default in defaults)
    return type(was) is type(now) and was != now and was not in _PLACEHOLDERS and now not in _PLACEHOLDERS


def _keeps_extras(callee: Value) -> bool:
    """Whether what goes to its `*args` surely goes to no other parameter."""
    function, is_wrapped = declaring(callee), getattr(callee, "front", None) is not None
    if function is None or is_wrapped or function.outline.warning:
        return False
    names = (node for node in nodes_of(function.outline) if isinstance(node, ast.Name))
    stored = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return stored.isdisjoint(parameter.name for parameter in function.outline.parameters)


def _is_data(result: Value) -> bool:
    """Whether it is surely not awaitable."""
    if isinstance(cls := type_of(result), Class):
        return not cls.has_unseen_base and not cls.member("__await__")
    return isinstance(cls, Foreign) and cls.path.startswith(("builtins.", "types.NoneType"))


def _admits_list(parameter: Parameter) -> bool:
    node = parse_expression(parameter.annotation or "")
    return not _SEQUENCES.isdisjoint(names_in(node.value if isinstance(node, ast.Subscript) else node))


def _is_coroutine(symbol: Symbol) -> bool:
    return symbol.is_async and not symbol.is_async_generator


def _is_awaitable(symbol: Symbol) -> bool:
    return _is_coroutine(symbol) or not names_in(symbol.annotation).isdisjoint(_AWAITABLES)

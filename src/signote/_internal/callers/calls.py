"""Judges a call of a library's: binds its arguments to what each release accepts, and tells where the two part."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from signote._internal.api.kinds import KindName
from signote._internal.api.signature import focused_signature
from signote._internal.api.symbol import Symbol
from signote._internal.callers.findings import AffectedUse, Level
from signote._internal.callers.names import deprecation
from signote._internal.callers.releases import Passed, Releases
from signote._internal.callers.uses import OwnFunction
from signote._internal.callers.values import CallArguments, Container, Method, Paired, PassedValue
from signote._internal.python.expressions import names_in, parse_expression
from signote._internal.python.parameters import IGNORED, Parameter, parse_parameters
from signote._internal.python.values import ABSENT, UNKNOWN
from signote._internal.suggestions import counted

_AWAITABLES = {"Awaitable", "Coroutine", "Deferred", "Future", "Task"}
_SEQUENCES = {"Any", "Collection", "Iterable", "List", "Sequence", "list", "object"}
_TAKES_ANYTHING = Symbol("function", tuple(parse_parameters("*args, **kwargs")))
_PLACEHOLDERS = ("deprecated", "warn")
"""By convention these defaults only tell the code that no argument was given."""


def judge_call(callee: Paired, arguments: CallArguments, releases: Releases) -> Iterator[AffectedUse]:
    """A finding without a line is about the whole call."""
    if finding := deprecation(callee, releases):
        yield finding
    old, new = releases.symbol(callee.old, is_old=True), releases.symbol(callee.new, is_old=False)
    if new and new.only_raises and old and old.only_raises is False:
        path, owner = releases.blame(callee)[1], callee.owner
        may_be_overridden = owner is not None and owner.is_instance and not owner.is_exact
        yield AffectedUse(
            "may-break" if may_be_overridden else "breaks", "removed", path, f"{path} now only raises an error"
        )
    elif old and new:
        call = _JudgedCall(callee, arguments, old, new, releases)
        yield from (*call.how_it_runs(), *call.binding())
    elif new and new.kind == "function" and callee.old is not ABSENT:
        # The old release took the call, though source does not show how. A class may stand for a subclass of it.
        findings = _JudgedCall(callee, arguments, _TAKES_ANYTHING, new, releases).binding()
        yield from (replace(one, level="may-break", before=None) for one in findings if one.level != "deprecated")


def judge_result(callee: Paired, protocol: str, releases: Releases) -> AffectedUse | None:
    """For `len`, a subscript or `with` on what a call gives."""
    old, new = releases.symbol(callee.old, is_old=True), releases.symbol(callee.new, is_old=False)
    match old and old.gives, new and new.gives, protocol:
        case "collection", "generator", "__len__" | "__getitem__":
            what, fix = "is now a generator", "put the call in `list(…)`"
        case "manager", "collection" | "generator", "__enter__":
            what, fix = "is no longer a context manager", "leave out `with`"
        case _:
            return None
    path = releases.blame(callee)[1]
    return AffectedUse("breaks", "kind-changed", path, f"{path} {what}", fix=fix, raises="TypeError")


def refuses(function: OwnFunction, passed: Passed, *, is_bound: bool) -> str | None:
    """The first thing that a library passes to a function of the callers', and that this does not take."""
    arguments = function.node.args
    names = {argument.arg for argument in (*arguments.args, *arguments.kwonlyargs)}
    if not arguments.vararg and passed.positional > len(arguments.posonlyargs) + len(arguments.args) - is_bound:
        return counted(passed.positional, "argument")
    return None if arguments.kwarg else next((f"`{name}`" for name in passed.keywords if name not in names), None)


@dataclass(frozen=True)
class _JudgedCall:
    callee: Paired
    arguments: CallArguments
    old: Symbol
    new: Symbol
    releases: Releases

    @property
    def path(self) -> str:
        return self.releases.blame(self.callee)[1]

    def how_it_runs(self) -> Iterator[AffectedUse]:
        """A function that is now, or no longer, a coroutine function."""
        old, new, is_awaited = self.old, self.new, self.arguments.is_awaited
        if is_awaited is False and _is_coroutine(new) and not (old.is_async or _is_awaitable(old)):
            yield AffectedUse(
                "breaks", "async-changed", self.path, f"{self.path} is now a coroutine function", fix="`await` it"
            )
        elif is_awaited and _is_coroutine(old) and not _is_awaitable(new):
            is_sure = new.is_async or self.releases.gives_data(self.callee.new)
            fix = "iterate over it with `async for`" if new.is_async else "leave out `await`"
            message = f"{self.path} is no longer a coroutine function"
            yield AffectedUse(
                "breaks" if is_sure else "may-break", "async-changed", self.path, message, None, fix, raises="TypeError"
            )

    def binding(self) -> list[AffectedUse]:
        if _missing(self.arguments, self.old):  # It did not work before either.
            return []
        findings = [*self.by_position(), *self.by_keyword(), *self.callbacks()]
        # An argument that was refused or went astray leaves its parameter empty. That is the same fault.
        return findings if any(one.level == "breaks" for one in findings) else [*findings, *self.left_out()]

    def by_position(self) -> Iterator[AffectedUse]:
        """Up to the first that goes astray, since the rest follow from that."""
        for number, given in enumerate(self.arguments.positional, 1):
            was, now = _at(self.old, number - 1), _at(self.new, number - 1)
            if was is None:
                return
            if now is None:
                finding: AffectedUse | None = self._spare(number, given, was)
            elif was.name == now.name and was.is_variadic == now.is_variadic:
                finding = None
                yield from [self._deprecated(now.name, given)] if now.is_deprecated and not was.is_deprecated else ()
            else:
                finding = self._unpacked(given, was, now) or self._astray(number, given, was, now)
            if finding:
                # Compiled code may not take positions as its stub shows.
                is_compiled = finding.raises is None and (self.new.file or "").endswith(".pyi")
                yield replace(finding, level="may-break") if is_compiled else finding
                return

    def by_keyword(self) -> Iterator[AffectedUse]:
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
                message = f"{self.path} no longer names `{name}`, and its `**` parameter {fate} it"
                yield self._finding("may-break", "parameter-removed", name, given.line, message)

    def callbacks(self) -> Iterator[AffectedUse]:
        """A function of the callers' that the library now calls with more."""
        by_position = ((_at(self.new, index), given) for index, given in enumerate(self.arguments.positional))
        by_keyword = ((_named(self.new, name), given) for name, given in self.arguments.keywords.items())
        for parameter, given in (*by_position, *by_keyword):
            function = given.value.function if isinstance(given.value, Method) else given.value
            if parameter and isinstance(function, OwnFunction):
                was, now = (
                    [refuses(function, one, is_bound=function is not given.value) for one in calls]
                    for calls in self.releases.calls_of_argument(self.callee, parameter.name)
                )
                if was and not any(was) and (more := next(filter(None, now), None)):
                    message = (
                        f"{self.path} now calls `{parameter.name}` with {more}, which `{function.name}` does not take"
                    )
                    fix = f"let `{function.name}` take {more}"
                    yield self._finding("may-break", "type-changed", parameter.name, given.line, message, fix)

    def left_out(self) -> Iterator[AffectedUse]:
        for name in _missing(self.arguments, self.new)[:1]:
            kind: KindName = "parameter-required" if _named(self.old, name) else "parameter-added"
            yield self._finding("breaks", kind, name, 0, f"{self.path} now needs `{name}`", f"pass `{name}`")
        for now in _not_given(self.arguments, self.new):
            was = _named(self.old, now.name)
            if was and was.default != now.default and not now.is_deprecated and _differ(was.default, now.default):
                message = f"the default of `{now.name}` in {self.path} was {was.default}, and is now {now.default}"
                fix = f"pass `{now.name}={was.default}` to keep the old default"
                yield replace(self._finding("may-break", "default-changed", now.name, 0, message, fix), raises=None)

    def _refused(self, name: str, given: PassedValue) -> AffectedUse:
        level: Level = "breaks" if given.is_certain else "may-break"
        if (kept := _named(self.new, name)) and kept.is_positional:
            message, fix = f"{self.path} takes `{name}` only by position", f"pass `{name}` by position"
            return self._finding(level, "parameter-kind-changed", name, given.line, message, fix)
        finding = self._finding(level, "parameter-removed", name, given.line, f"{self.path} no longer takes `{name}`")
        return replace(finding, notice=self.releases.notice(self.callee, name))

    def _spare(self, number: int, given: PassedValue, was: Parameter) -> AffectedUse:
        """An argument that the new signature has no place for."""
        # An old `*args` may have handed it on to the first parameter that is declared by keyword alone.
        meant = next((one for one in self.old.accepted if one.kind == "keyword-only"), None) if was.is_variadic else was
        if meant and (now := _named(self.new, meant.name)) and now.is_keyword:
            message, fix = f"{self.path} takes `{now.name}` only by keyword", f"pass `{now.name}` by keyword"
            return self._finding("breaks", "parameter-kind-changed", now.name, given.line, message, fix)
        message = f"{self.path} no longer takes {counted(number, 'argument')} by position"
        return self._finding("breaks", "parameter-removed", None if was.is_variadic else was.name, given.line, message)

    def _unpacked(self, given: PassedValue, was: Parameter, now: Parameter) -> AffectedUse | None:
        """A list for a parameter that has become `*args`."""
        is_list = isinstance(given.value, Container) and given.value.is_list
        is_other = not was.is_variadic or (now.annotation and now.annotation != was.annotation)
        if not (is_list and now.is_variadic and is_other) or _named(self.new, was.name) or _admits_list(now):
            return None
        message = f"{self.path} now takes `*{now.name}`, and this passes one list"
        return self._finding(
            "may-break", "parameter-kind-changed", now.name, given.line, message, "pass its items: `*[…]`"
        )

    def _astray(self, number: int, given: PassedValue, was: Parameter, now: Parameter) -> AffectedUse | None:
        """An argument that goes to a parameter of another name."""
        kept = _named(self.new, was.name)
        level: Level = "breaks"
        if was.is_variadic or (now.is_variadic and kept is None):
            return None
        if now.is_variadic:
            level = "breaks" if self.releases.keeps_extras(self.callee.new) else "may-break"
        elif kept is None and _named(self.old, now.name) is None:
            library, path = self.releases.blame(self.callee)
            if not any(c.change == "parameter-removed" and c.parameter == was.name for c in library.changes_at(path)):
                return None  # It is the same parameter under a new name.
            level = "may-break"
        kind: KindName = "parameter-reordered" if _named(self.old, now.name) else "parameter-added"
        target = f"*{now.name}" if now.is_variadic else now.name
        message = f"argument {number} of {self.path} went to `{was.name}`, and now goes to `{target}`"
        if kept is None:
            finding = self._finding(level, "parameter-removed", was.name, given.line, message, None, now.name)
        else:
            fix = f"pass `{was.name}` by keyword" if kept.is_keyword else "put the arguments in the new order"
            finding = self._finding(level, kind, now.name, given.line, message, fix, was.name)
        return replace(finding, raises="TypeError" if now.name in self.arguments.keywords else None)

    def _deprecated(self, name: str, given: PassedValue) -> AffectedUse:
        now = _named(self.new, name)
        fix = f"use `{now.replacement}`" if now and now.replacement else None
        finding = self._finding(
            "deprecated", "deprecated", name, given.line, f"`{name}` of {self.path} is deprecated", fix
        )
        return replace(finding, raises=None, notice=self.releases.notice(self.callee, name))

    def _finding(
        self,
        level: Level,
        kind: KindName,
        name: str | None,
        line: int,
        message: str,
        fix: str | None = None,
        *more: str,
    ) -> AffectedUse:
        focus, path = {*more, *filter(None, [name])}, self.path
        before, after = (focused_signature(path, symbol, focus) for symbol in (self.old, self.new))
        return AffectedUse(level, kind, path, message, name, fix, before, after, "TypeError", line=line)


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
    was, now = map(_literal, defaults)
    return type(was) is type(now) and was != now and was not in _PLACEHOLDERS and now not in _PLACEHOLDERS


def _literal(default: str | None) -> Any:
    try:
        return ast.literal_eval(parse_expression(default or "") or "")
    except (SyntaxError, TypeError, ValueError):
        return UNKNOWN


def _admits_list(parameter: Parameter) -> bool:
    node = parse_expression(parameter.annotation or "")
    return not _SEQUENCES.isdisjoint(names_in(node.value if isinstance(node, ast.Subscript) else node))


def _is_coroutine(symbol: Symbol) -> bool:
    return symbol.is_async and not symbol.is_async_generator


def _is_awaitable(symbol: Symbol) -> bool:
    return _is_coroutine(symbol) or not names_in(symbol.annotation).isdisjoint(_AWAITABLES)

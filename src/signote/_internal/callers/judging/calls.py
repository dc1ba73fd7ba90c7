"""Judges a call, and follows its arguments through callers' own functions, classes and partials to the library."""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from signote._internal.callers.facts import is_about_version
from signote._internal.callers.judging.arguments import judge_arguments
from signote._internal.callers.judging.members import deprecation
from signote._internal.callers.judging.releases import Releases
from signote._internal.callers.judging.results import result_of
from signote._internal.callers.judging.subclasses import own_member, result_of_own, unimplemented
from signote._internal.callers.library.definitions import always_raises
from signote._internal.callers.uses import Level, Use
from signote._internal.callers.values import (
    GONE,
    Argument,
    Call,
    Fact,
    Holder,
    Instance,
    Method,
    Offered,
    OwnClass,
    OwnFunction,
    Partial,
    Value,
    item_of,
)
from signote._internal.python.expressions import names_in
from signote._internal.python.paths import leaf
from signote._internal.python.program import Function, unwrap

_MAX_PASSED = 20
_ELSEWHERE = Argument(line=-1)
_AWAITABLES = {"Awaitable", "Coroutine", "Deferred", "Future", "Task"}


def judge_call(callee: Value, call: Call, releases: Releases) -> list[Use]:
    """Each use has its line."""
    return list(_Follower(releases).judge(callee, call))


def call_result(callee: Value, call: Call, releases: Releases) -> Value:
    match callee:
        case Offered() if callee.is_class:
            return Instance(replace(callee, receiver=None), is_exact=True)
        case Offered(path=path) if is_about_version(leaf(path)) and not (call.positional or call.keywords):
            return Fact() if callee.receiver is None else None
        case Offered():
            return result_of(callee, call, releases)
        case OwnClass():
            return Instance(callee, is_exact=True)
        case Method(function) | (OwnFunction() as function):
            result = result_of_own(function)
            if function.is_decorated("contextmanager"):
                return Holder("context", item_of(result, "collection"))
            is_generator = isinstance(result, Holder) and result.kind == "collection"
            is_coroutine = isinstance(function.node, ast.AsyncFunctionDef) and not is_generator
            return Holder("awaitable", result) if is_coroutine else result
        case Partial(inner):
            return call_result(inner, replace(call, has_more_keywords=True), releases)
    return GONE if callee is GONE else item_of(callee, "callable")


def _of_library(callee: Offered, call: Call, releases: Releases) -> Iterator[Use]:
    path, is_bound = callee.path, isinstance(callee.receiver, Instance)
    was, now = unwrap(callee.old), unwrap(callee.new)
    if use := deprecation(replace(callee, old=was, new=now)):
        yield use
    if callee.is_class and not is_bound:
        yield from unimplemented([callee])
    if isinstance(was, Function) and isinstance(now, Function):
        yield from _how_it_runs(path, was, now, call)
    old, new = releases.old.signature(was, is_bound=is_bound), releases.new.signature(now, is_bound=is_bound)
    if old and new:
        buried = _buried(callee, old.function, new.function)
        yield from [buried] if buried else judge_arguments(call, path, old, new, releases.changes_at(path))


def _how_it_runs(path: str, was: Function, now: Function, call: Call) -> Iterator[Use]:
    """A function that is now, or no longer, a coroutine function."""
    if call.is_awaited is False and _is_coroutine(now) and not (was.is_async or _is_awaitable(was)):
        yield Use("breaks", "async-changed", path, f"{path} is now a coroutine function", fix="`await` it")
    elif call.is_awaited and _is_coroutine(was) and not _is_awaitable(now):
        level: Level = "breaks" if now.is_async or _returns_data(now) else "may-break"
        fix = "iterate over it with `async for`" if now.is_async else "leave out `await`"
        yield Use(
            level, "async-changed", path, f"{path} is no longer a coroutine function", fix=fix, raises="TypeError"
        )


def _buried(callee: Offered, was: Function | None, now: Function | None) -> Use | None:
    """A function that is only left to tell its callers that it is gone."""
    if was is None or now is None or now.is_abstract or not always_raises(now) or always_raises(was):
        return None
    may_be_overridden = isinstance(callee.receiver, Instance) and not callee.receiver.is_exact
    message = f"{callee.path} now only raises an error"
    return Use("may-break" if may_be_overridden else "breaks", "removed", callee.path, message)


def _is_coroutine(function: Function) -> bool:
    return function.is_async and not function.outline.is_async_generator


def _is_awaitable(function: Function) -> bool:
    return _is_coroutine(function) or not names_in(function.outline.returns).isdisjoint(_AWAITABLES)


def _returns_data(function: Function) -> bool:
    """Whether its result is surely not awaitable: it is annotated with a built-in type, or comes from no call."""
    outline = function.outline
    annotation = (outline.returns or "").partition("[")[0]
    return not outline.decorators and (outline.returned_call is None or hasattr(builtins, annotation))


def _constructor(cls: OwnClass, releases: Releases) -> Value:
    """The `__init__` that a class defines or inherits. None if a decorator or its fields may make another."""
    method = own_member(cls.lineage, "__init__", Instance(cls), releases, is_called=True).value
    if not isinstance(method, Offered):
        return method
    nodes = [base.node for base in cls.lineage if isinstance(base, OwnClass)]
    signature = releases.new.signature(method.new, is_bound=True)
    has_fields = any(isinstance(statement, ast.AnnAssign) for node in nodes for statement in node.body)
    is_generated = any(node.decorator_list for node in nodes) or not (signature and signature.function)
    return None if has_fields and is_generated else method


@dataclass(frozen=True)
class _Follower:
    releases: Releases
    passed: set[OwnFunction] = field(default_factory=set)
    """The functions that the arguments went through. Each is followed once, since they may call each other."""

    def judge(self, callee: Value, call: Call) -> Iterator[Use]:
        match callee:
            case Offered():
                for use in _of_library(callee, call, self.releases):
                    yield replace(use, line=use.line or call.line)
            case OwnClass():
                yield from (replace(use, line=call.line) for use in unimplemented(callee.lineage))
                yield from self.judge(_constructor(callee, self.releases), call)
            case Method(function):
                yield from self._through(function, call, bound=1)
            case OwnFunction():
                yield from self._through(callee, call, bound=0)
            case Partial(inner, first):
                is_whole = not (first.has_more_positional or first.has_more_keywords)
                yield from self._added(inner, first, call, is_whole=is_whole)

    def _through(self, function: OwnFunction, call: Call, bound: int) -> Iterator[Use]:
        """What becomes of the arguments that a function takes through `*args` and `**kwargs`, and hands on."""
        arguments = function.node.args
        if not (arguments.vararg or arguments.kwarg) or function in self.passed or len(self.passed) > _MAX_PASSED:
            return
        self.passed.add(function)
        named = {argument.arg for argument in (*arguments.args, *arguments.kwonlyargs)}
        spare = call.positional[max(len(arguments.posonlyargs) + len(arguments.args) - bound, 0) :]
        for forward in function.summary().forwards:
            inner, rest = forward.call, forward.call.passes_kwargs
            keywords = {
                name: replace(argument, is_certain=argument.is_certain and rest.is_intact)
                for name, argument in call.keywords.items()
                if rest and name not in named and name not in (rest.taken or ())
            }
            more = replace(call, positional=spare if inner.passes_args else (), keywords=keywords)
            first = replace(inner, has_more_positional=inner.has_more_positional and not inner.passes_args)
            has_all_keywords = rest.is_intact if rest else not inner.has_more_keywords
            yield from self._added(
                forward.callee, first, more, is_whole=has_all_keywords and not first.has_more_positional
            )

    def _added(self, callee: Value, first: Call, more: Call, *, is_whole: bool) -> Iterator[Use]:
        """What is wrong with more arguments for a call. Its `first` ones are judged where they are written."""
        positional = (*[_ELSEWHERE] * len(first.positional), *(() if first.has_more_positional else more.positional))
        keywords = {**dict.fromkeys(first.keywords, _ELSEWHERE), **more.keywords}
        is_open = not is_whole or more.has_more_keywords
        call = Call(more.line, positional, keywords, not is_whole or more.has_more_positional, is_open)
        for use in self.judge(callee, call):
            is_about_arguments = use.change.startswith("parameter") or (use.level == "deprecated" and use.parameter)
            if is_about_arguments and use.line != _ELSEWHERE.line:
                yield use

"""Follows a call through the callers' own functions, classes and partials to a library."""

from collections.abc import Iterator

from msgspec.structs import replace

from signote._internal.callers.calls import judge_call
from signote._internal.callers.objects import Objects
from signote._internal.callers.subclasses import unimplemented
from signote._internal.callers.targets import on_some
from signote._internal.callers.uses import Called, Method, Object, OwnClass, OwnFunction, OwnPartial, Use
from signote._internal.callers.values import MAY_BE_OTHER, CallArguments, Fault, Gone, Paired, Passed, Reached, options
from signote._internal.python import fields
from signote._internal.python.program import Class
from signote._internal.python.values import ABSENT, UNKNOWN, Instance, OneOf, Value

_MAX_PASSED = 20
_ELSEWHERE = Passed(line=-1)


def faults_of(use: Use, objects: Objects) -> Iterator[Fault]:
    """Those that come of reading a name, or of a call."""
    match use.what:
        case Reached(_, Fault() as fault):
            yield fault
        case Called(callee, arguments):
            yield from _Call(objects).faults(callee, arguments)


def error_of(use: Use, objects: Objects) -> str | None:
    """What it surely raises with the new release."""
    match use.what:
        case Reached(Gone(raises=str(error)), _, Paired()):
            return error
    sure = (one for one in faults_of(use, objects) if one.level == "breaks" and not one.where)
    return next(filter(None, (one.raises for one in sure)), None)


class _Call:
    def __init__(self, objects: Objects) -> None:
        self.objects, self.releases = objects, objects.releases
        self.passed: set[OwnFunction] = set()
        """The functions that the arguments went through, since these may call each other."""

    def faults(self, callee: Value, arguments: CallArguments) -> Iterator[Fault]:
        match callee:
            case Object() | Paired(old=Instance(), new=Instance()):
                method, fault, *_ = self.objects.attribute(callee, "__call__", "syntax")
                yield from [fault] if fault else self.faults(method, arguments) if method != callee else ()
            case Paired(variants=[_, *_]):
                each = {target: list(self.faults(one, arguments)) for target, one in callee.variants}
                failing = {target: faults for target, faults in each.items() if faults}
                yield from (on_some(fault, failing, each) for fault in next(iter(failing.values()), ()))
            case Paired():
                yield from judge_call(callee, arguments, self.releases)
                yield from unimplemented([callee]) if callee.is_class and not callee.is_exact else ()
            case OwnClass():
                yield from unimplemented(callee.lineage)
                yield from self.faults(self._constructor(callee), arguments)
            case Method(function) | (OwnFunction() as function):
                yield from self._through(function, arguments, int(callee is not function))
            case OwnPartial(inner, first):
                is_whole = not (first.has_more_positional or first.has_more_keywords)
                yield from self._added(inner, first, arguments, is_whole)
            case OneOf():
                found = [list(self.faults(one, arguments)) for one in options(callee)]
                is_sure = all(any(fault.level == "breaks" for fault in faults) for faults in found)
                yield from (one if is_sure else one.doubted(MAY_BE_OTHER) for one in next(filter(None, found), ()))

    def _constructor(self, cls: OwnClass) -> Value:
        """The `__init__` that a class defines or inherits, unless a decorator or its fields may make another."""
        method = self.objects.own_member(cls.lineage, "__init__", Object(cls), "call").value
        own = [base for base in cls.lineage if isinstance(base, OwnClass)]
        if not (isinstance(method, Paired) and any(base.fields for base in own)):
            return method
        is_model = isinstance(method.new, Class) and fields.may_have_fields(method.new)
        return UNKNOWN if is_model or any(base.decorators for base in own) else method

    def _through(self, function: OwnFunction, given: CallArguments, bound: int) -> Iterator[Fault]:
        """What becomes of the arguments that a function takes through `*args` and `**kwargs`, and hands on."""
        own = function.arguments
        if not (own.vararg or own.kwarg) or function in self.passed or len(self.passed) > _MAX_PASSED:
            return
        self.passed.add(function)
        self.objects.walk(function)
        named = {argument.arg for argument in (*own.args, *own.kwonlyargs)}
        spare = given.positional[max(len(own.posonlyargs) + len(own.args) - bound, 0) :]
        for use in list(function.uses):
            is_caught = any(attempt.catches("TypeError") for attempt in use.guard.attempts)
            if is_caught or not (isinstance(use.what, Called) and use.guard.is_sure):
                continue
            callee, inner = use.what
            rest = inner.passes_kwargs
            is_intact = UNKNOWN not in rest if rest else not inner.has_more_keywords
            keywords = {
                name: one._replace(is_certain=one.is_certain and is_intact)
                for name, one in given.keywords.items()
                if rest and name not in named and rest.get(name) is not ABSENT
            }
            more = replace(given, positional=spare if inner.passes_args else (), keywords=keywords)
            first = replace(inner, has_more_positional=inner.has_more_positional and not inner.passes_args)
            if rest or inner.passes_args:
                yield from self._added(callee, first, more, is_intact and not first.has_more_positional)

    def _added(self, callee: Value, first: CallArguments, more: CallArguments, is_whole: bool) -> Iterator[Fault]:
        """What is wrong with more arguments for a call. Its `first` ones are judged where they are written."""
        positional = (*[_ELSEWHERE] * len(first.positional), *(() if first.has_more_positional else more.positional))
        keywords = {**dict.fromkeys(first.keywords, _ELSEWHERE), **more.keywords}
        is_open = not is_whole or more.has_more_keywords
        whole = CallArguments(more.line, positional, keywords, not is_whole or more.has_more_positional, is_open)
        for one in self.faults(callee, whole):
            is_of_argument = one.change.startswith("parameter") or (one.level == "deprecated" and one.parameter)
            if is_of_argument and one.line != _ELSEWHERE.line:
                yield one

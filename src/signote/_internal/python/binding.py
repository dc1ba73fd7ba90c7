"""Which parameters a function has, and which of them each argument of a call reaches."""

import ast
from typing import get_args

from msgspec import structs

from signote._internal.python import fields
from signote._internal.python.annotations import members
from signote._internal.python.containers import error
from signote._internal.python.expressions import last_name, parse_expression
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import FunctionOutline
from signote._internal.python.parameters import Parameter, ParameterKind
from signote._internal.python.program import Class, Formal, Function, unwrap
from signote._internal.python.run import MAX_SURE_STEPS, Asked, Certainty, Frame, Lost, Reception, Run, is_tracked
from signote._internal.python.values import (
    ABSENT,
    REST,
    SIFTED,
    UNKNOWN,
    Arguments,
    Deferred,
    Given,
    Rest,
    Value,
    alternatives,
    is_maybe,
    present,
)

_MAX_JOINED = 2
"""The union of many overloads' types says little, and changes whenever one of them is refined."""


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
        if parameter.is_required and (may_come or _is_supplied(entry)):
            formal = formal.with_parameter(default="...")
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
            if is_closed and SIFTED in alternatives(given.keywords.get(REST)):
                is_closed, self.run.has_refusal = False, True  # It refuses any other that gets this far.
            names = frozenset(key for key in (*given.keywords, *self.by_keyword) if isinstance(key, str))
            reception = Reception(
                self.function,
                declared,
                certainty(self.run, is_whole=self.has_rest and has_keywords),
                self.by_position,
                self.by_keyword,
                most=self.position if self.has_rest and "variadic-positional" not in self.takes else None,
                names=names if has_keywords and is_closed and UNKNOWN not in given.keywords else None,
                supplied=frozenset(key for key, one in given.keywords.items() if _is_supplied(one)),
                has_both=self.has_rest and has_keywords,
                is_clear=(self.has_rest or not self.tail) and UNKNOWN not in given.keywords,
                is_whole=given.positional == (REST,) and len(given.keywords) == has_keywords == 1,
            )
            if reception.certainty and reception.most is not None and reception.names is not None:
                self.run.steps = min(self.run.steps, 2 * MAX_SURE_STEPS)  # They have arrived. Little is left to learn.
            self.run.events += [reception, *[Lost()] * (not reception.is_clear)]


def _is_supplied(keyword: Value) -> bool:
    """Whether its value may be the code's, and not the caller's."""
    return any(one is not ABSENT and not isinstance(one, Given) for one in alternatives(keyword))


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


def certainty(run: Run, *, is_whole: bool = True) -> Certainty:
    """Whether every call reaches the point where the run is. `is_whole` is false if a part of the arguments does."""
    if not run.frames:
        return Certainty.USUAL if run.level else Certainty.SURE
    frame = run.frames[-1]
    if run.level == frame.level or frame.function is None:
        return frame.certainty
    function = frame.function
    is_wrapper = isinstance(function.scope, Frame) or function.outline.name == "__call__" or is_bare(function)
    variadics = (frame.variables.get(one.parameter.name) for one in formals(function) if one.parameter.is_variadic)
    is_wrapper = is_wrapper and (is_whole or sum(map(is_tracked, variadics)) < 2)
    return min(frame.certainty, Certainty.USUAL if is_wrapper else Certainty.MAYBE)


def is_bare(function: Function) -> bool:
    """Whether it takes just `(*args, **kwargs)`, after any receiver."""
    named = [formal for formal in formals(function) if not formal.parameter.is_variadic]
    is_method = bool(named) and (function.scope.owner is not None or named[0].parameter.name in ("self", "cls"))
    return len(formals(function)) - len(named) == 2 and len(named) == is_method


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

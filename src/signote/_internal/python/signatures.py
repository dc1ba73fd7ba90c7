"""What a call of a function or a class accepts, and where each argument goes.

The callable is called with stand-ins for a caller's `*args` and `**kwargs`. Each function that they reach takes some of
them, and the code on the way may look for a keyword by its name. A keyword that it looks for is then tried by itself,
to see whether it is refused, or taken with a warning.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from signote._internal.python import fields, stdlib
from signote._internal.python.annotations import COROUTINE
from signote._internal.python.binding import formals, is_bare
from signote._internal.python.calls import constructors, rewrites_signature
from signote._internal.python.parameters import IGNORED, Parameter
from signote._internal.python.program import Class, Formal, Function, Program, qualified_name
from signote._internal.python.run import (
    Asked,
    Certainty,
    Lost,
    OverBudgetError,
    Raised,
    Reception,
    Renamed,
    Run,
    Warned,
)
from signote._internal.python.values import (
    ABSENT,
    AWAITED,
    OTHER_NAME,
    REST,
    UNKNOWN,
    Arguments,
    Foreign,
    Given,
    Instance,
    Partial,
    Rest,
    Value,
    alternatives,
    format_constant,
    is_constant,
)

_MAX_TRIED = 20
_PATIENCE = 8
"""A signature gets this many budgets, since keywords may pass through a long line of constructors."""


@dataclass(frozen=True)
class Signature:
    shown: tuple[Formal, ...]
    """As it is declared, less what a decorator supplies. Of what a decorator adds, it lacks the optional keywords."""
    accepted: tuple[Formal, ...]
    """With what it takes through `*args` and `**kwargs`. These stay only where they may take still more."""
    function: Function | None = None
    """The one that declares the parameters that are shown."""
    is_async: bool = False
    refused: tuple[str, ...] = ()
    """Keywords that raise an error although `**kwargs` may take others."""
    targets: tuple[Function, ...] = ()
    """The functions that it hands arguments on to."""
    is_forwarder: bool = False
    """It declares only `(*args, **kwargs)`."""
    read: set[str] = field(default_factory=set)
    """The `key` of each function that the answer comes from."""
    asked_of_receiver: Collection[Value] = ()
    """The names of the members that the answer depends on, so that it may be another in a subclass."""


def signature_of(program: Program, callee: Value) -> Signature | None:
    """None where source does not tell. A method has to be bound."""
    if isinstance(callee, Class):
        methods = [method for _, method in constructors(callee)]
        if callee.inherits("enum.Enum") or not _is_readable(callee, methods):
            return None
        first, others = (methods[0], methods[1:]) if methods else (None, [])
        is_plain = not others and not (callee.metaclass and callee.metaclass.member("__call__"))
        return _signature(program, callee, first if isinstance(first, Function) else None, is_plain, is_bound=True)
    if isinstance(callee, Function):
        return _signature(program, callee, callee.unbound or callee, True, is_bound=callee.unbound is not None)
    if isinstance(callee, Partial) or (isinstance(callee, Instance) and isinstance(callee.cls, Class)):
        return _signature(program, callee, None, False, is_bound=False)
    return None


def _is_readable(cls: Class, methods: list[Value]) -> bool:
    if not methods:
        return not any(map(fields.may_have_fields, cls.own_mro))
    if isinstance(first := methods[0], Foreign):
        listed = stdlib.find_class(first.path.rpartition(".")[0])
        return listed is not None and stdlib.parameters(listed) is not None
    return first is not UNKNOWN


def _signature(
    program: Program, callee: Value, own: Function | None, is_plain: bool, *, is_bound: bool
) -> Signature | None:
    if own and is_plain and own.front is None and not any(one.parameter.is_variadic for one in formals(own)):
        declared = formals(own)[is_bound and bool(formals(own)) and formals(own)[0].parameter.is_positional :]
        return Signature(declared, declared, own, own.outline.is_async, read={own.outline.key})
    run, result = trace(program, callee, {})
    receptions = [event for event in run.events if isinstance(event, Reception)]
    clear = {one.function for one in receptions if one.is_clear}
    receptions = [one for one in receptions if one.is_clear or one.function not in clear]
    if not receptions:
        return None
    if not any(isinstance(event, Lost) for event in run.events):
        receptions = [
            replace(one, certainty=Certainty.IN_SIGHT) if one.has_both and not one.certainty else one
            for one in receptions
        ]
    accepted, refused = _accepted(run, receptions, callee)
    messages = own.parameter_deprecations if own else {}
    accepted = [one._replace(deprecation=messages.get(one.parameter.name, one.deprecation)) for one in accepted]
    level = next(
        (i for i, one in enumerate(receptions) if own and one.function and one.function.outline is own.outline), 0
    )
    # A wrapper that writes its own `__signature__` does so to show the keywords that it takes.
    rewriting = (one for one in receptions[:level] if one.function and rewrites_signature(one.function))
    inside = run.events[max(map(run.events.index, rewriting), default=len(run.events)) :]
    added = [*(inside[0].keywords if inside and isinstance(inside[0], Reception) else ())]
    added += (event.name for event in inside if isinstance(event, Asked) and event.is_read)
    shown, function = _shown(accepted, receptions, level, added)
    if run.is_cut_short and any(one.parameter.kind == "variadic-keyword" for one in accepted):
        accepted, refused = shown, ()  # Which names were found would depend on where the budget ran out.
    if own and own.front is not None:
        is_async = all(getattr(one, "cls", None) == COROUTINE for one in alternatives(result))
        is_async = is_async or (own.outline.is_async and run.attempt(partial(run.force, result)) is not AWAITED)
    else:
        is_async = (
            not isinstance(callee, Class) and (first := receptions[0].function) is not None and first.outline.is_async
        )
    is_forwarder = own is not None and is_bare(own)
    targets = tuple(one.function for one in receptions[level + 1 :] if one.function)
    read = run.evaluated, () if run.is_cut_short else run.asked_of_receiver
    return Signature(tuple(shown), tuple(accepted), function or own, is_async, refused, targets, is_forwarder, *read)


def trace(
    program: Program, callee: Value, keywords: dict[Value, Value], read: set[str] | None = None, count: int = 0
) -> tuple[Run, Value]:
    """Calls it with these keywords, `count` arguments and whatever else a caller may pass. ABSENT is for an error."""
    run: Run = program.evaluator.start(is_lazy=True)
    run.steps *= _PATIENCE
    run.evaluated, run.is_tracing = set() if read is None else read, not (keywords or count)
    run.receiver = callee.bound_to if isinstance(callee, Function) else ABSENT
    try:
        return run, run.call(callee, Arguments((*[UNKNOWN] * count, Rest(count)), {**keywords, REST: UNKNOWN}))
    except Raised:
        run.events.append(Lost(is_change=True))
        return run, ABSENT
    except OverBudgetError:
        run.give_up(0)
        return run, UNKNOWN


def _accepted(run: Run, receptions: list[Reception], callee: Value) -> tuple[list[Formal], tuple[str, ...]]:
    trusted = [one for one in receptions if one.certainty >= Certainty.IN_SIGHT]
    sure = [one for one in trusted if one.certainty == Certainty.SURE]
    is_closed = any(one.names is not None for one in trusted)
    asked = [event for event in run.events if isinstance(event, Asked)]
    lost = [event for event in run.events if isinstance(event, Lost)]
    is_sound = not any(event.is_change for event in lost)
    if run.has_refusal and is_sound and not is_closed:
        other, outcome = trace(run.program, callee, {OTHER_NAME: Given(is_passed=True)}, run.evaluated)
        is_closed = outcome is ABSENT
        asked += [event for event in other.events if isinstance(event, Asked)] if is_closed else []

    def gets_through(name: str) -> bool:
        return all(name in one.names for one in sure if one.names is not None)

    keywords: dict[str, Formal] = {}
    for name, formal in (item for one in receptions for item in one.keywords.items()):
        if formal.parameter.is_required or gets_through(name):
            keywords.setdefault(name, formal)
    refused = []
    is_doubtful = run.has_refusal or any(isinstance(event, Warned) for event in run.events)
    of_asked = _of_asked(run.aside(), asked, receptions)
    looked_for = [one for name, one in of_asked.items() if name not in keywords or run.has_refusal]
    placed = _names(formal for one in sure for formal in one.declared if formal.parameter.is_positional)
    may_fail = {name for name in of_asked if is_doubtful or name in placed or not gets_through(name)}
    doubtful = [one for one in looked_for if is_sound and one.parameter.name in may_fail]
    tried = dict(_tried(run, callee, doubtful[:_MAX_TRIED]))
    for formal in looked_for:
        if taken := tried.get(formal.parameter.name, formal):
            keywords.setdefault(formal.parameter.name, taken)
        else:
            keywords.pop(formal.parameter.name, None)
            refused.append(formal.parameter.name)

    limits = [one.most for one in sure if one.most is not None]
    most = min(limits) if limits else max((one.most for one in trusted if one.most is not None), default=None)
    if most is None and run.has_refusal and not lost:  # The code may refuse what comes after its own parameters.
        count = max((place + 1 for one in receptions for place in one.positional), default=0)
        refuses = (trace(run.program, callee, {}, run.evaluated, n)[1] is ABSENT for n in (count + 1, count + 2, 20))
        most = count if all(refuses) else None
    found = list(_positional(receptions, keywords, most))
    found += [formal.with_parameter(kind="keyword-only") for formal in keywords.values()]
    found = [one if _is_needed(one.parameter.name, receptions) else _optional(one) for one in found]
    if most is None:
        position = sum(one.parameter.is_positional for one in found)
        found.insert(position, Formal(Parameter("args", "variadic-positional")))
    if not is_closed:
        is_passed_on = lost or any(one.names is not None for one in receptions)
        found.append(Formal(Parameter("kwargs" if is_passed_on else IGNORED, "variadic-keyword")))
    return found, () if is_closed else tuple(refused)


def _of_asked(run: Run, asked: list[Asked], receptions: list[Reception]) -> dict[str, Formal]:
    """A keyword that the code looks for has the default that the code takes, and the type of any namesake."""
    declared = {one.parameter.name: one for each in receptions for one in each.declared}
    found: dict[str, Formal] = {}
    for event in (one for one in asked if one.is_read or one.name in declared):
        default = None if event.default is ABSENT else _spelled(run.attempt(partial(run.force, event.default)))
        known = found.get(event.name)
        if event.name.isidentifier() and (known is None or (known.parameter.default == "..." and default)):
            like = declared.get(event.name, Formal(Parameter("")))
            parameter = Parameter(event.name, "keyword-only", default, like.parameter.annotation)
            found[event.name] = like._replace(parameter=parameter, is_spelled=True)
    return found


def _spelled(value: Value) -> str:
    if isinstance(value, Foreign | Class | Function):
        name = qualified_name(value).removeprefix("builtins.")
        return name if isinstance(value, Foreign) else name.removeprefix(f"{value.scope.module.name}.")
    return text if is_constant(value) and len(text := format_constant(value)) < 200 else "..."


def _tried(run: Run, callee: Value, doubtful: list[Formal]) -> Iterator[tuple[str, Formal | None]]:
    """What becomes of each keyword if a caller passes it. None if it is refused. Most are fine, so all go at once."""
    if not (names := _names(doubtful)):
        return
    tried, outcome = trace(
        run.program, callee, {one: Given(keyword=one, is_passed=True) for one in names}, run.evaluated
    )
    usual, warnings = ([one for one in each.events if isinstance(one, Warned) and one.is_sure] for each in (run, tried))
    renamed = {one.old: one.new for one in tried.events if isinstance(one, Renamed)}
    if len(names) == 1:
        message = warnings[-1].message if len(warnings) > len(usual) else doubtful[0].deprecation
        taken = doubtful[0].with_parameter(replacement=renamed.get(names[0]))._replace(deprecation=message)
        yield names[0], None if outcome is ABSENT else taken
    elif outcome is ABSENT or renamed or len(warnings) > len(usual):
        for half in doubtful[: len(names) // 2], doubtful[len(names) // 2 :]:
            yield from _tried(run, callee, half)


def _positional(receptions: list[Reception], keywords: dict[str, Formal], most: int | None) -> Iterator[Formal]:
    """The parameter at each position. Those that can be named as well are taken out of `keywords`."""
    places: dict[int, Formal] = {}
    for reception in receptions:
        places = reception.positional | places
    named = set()
    for position in range(max(places, default=-1) + 1 if most is None else most):
        formal = places.get(position)
        if formal is None or formal.parameter.name in named:
            formal = Formal(Parameter(f"arg{position}", default=formal and formal.parameter.default and "..."))
        named.add(formal.parameter.name)
        is_named = keywords.pop(formal.parameter.name, None)
        yield formal.with_parameter(kind="positional-or-keyword" if is_named else "positional-only")


def _is_needed(name: str, receptions: list[Reception]) -> bool:
    """Whether a parameter without a default has to be given, as it need not be for a call that is not always made."""
    takers = [one for one in receptions if name in _names((*one.positional.values(), *one.keywords.values()))]
    usual = [one for one in receptions if one.certainty == Certainty.USUAL]
    # Another way through a wrapper may supply it, or call what does not have it.
    others = (one for one in receptions if one.certainty and one not in takers)
    is_spared = any(name in one.supplied or (one.names is not None and name not in one.names) for one in others)
    is_usual = not is_spared and any(one in usual for one in takers)
    ways = [one for one in receptions if one.certainty == Certainty.IN_SIGHT]
    is_usual |= bool(ways) and not is_spared and all(one in takers for one in ways)
    return not takers or is_usual or any(one.certainty == Certainty.SURE for one in takers)


def _shown(
    accepted: list[Formal], receptions: list[Reception], level: int, added: list[str]
) -> tuple[list[Formal], Function | None]:
    """`level` is the place among the receptions of the function that the callable is known by.

    One that would show only `(*args, **kwargs)` shows the parameters of the next.
    """
    shown, following = _as_declared(accepted, receptions, level, added), receptions[level + 1 : level + 2]
    if [one.parameter.is_variadic for one in shown if not one.parameter.is_private] == [True, True]:
        is_spelled_out = not _star(accepted) or any(one.parameter.kind == "positional-or-keyword" for one in accepted)
        for one in following:
            if one.declared and one.has_both and (is_spelled_out or (one.certainty and _star(one.declared))):
                return _shown(accepted, receptions, level + 1, added)
        if is_spelled_out:
            shown = [one.with_parameter(name="kwargs") if one.parameter.name == IGNORED else one for one in accepted]
    return shown, receptions[level].function


def _as_declared(accepted: list[Formal], receptions: list[Reception], level: int, added: list[str]) -> list[Formal]:
    reception = receptions[level]
    own = {one.parameter.name: one for one in reception.declared if not one.parameter.is_variadic}
    before = (one for each in receptions[:level] for one in (*each.positional.values(), *each.keywords.values()))
    needed = (one for one in before if one.parameter.is_positional or one.parameter.is_required)
    names = [*own, *_names(needed), *(name for name in added if not name.startswith("_"))]
    shown = [_typed(one, own) for one in accepted if not one.parameter.is_variadic and one.parameter.name in names]
    shown.sort(key=lambda one: 0 if one.parameter.is_positional else 1 + names.index(one.parameter.name))
    # `*args` is shown as the function declares it or, if that is given none of them, as a wrapper does.
    stars = [star for one in receptions[level::-1] if (star := _star(one.declared))]
    if stars and (
        _star(accepted) or (_star(reception.declared) and all(one.most is None for one in receptions[:level]))
    ):
        shown.insert(sum(each.parameter.is_positional for each in shown), stars[0])
    return shown + [one for one in reception.declared if one.parameter.kind == "variadic-keyword"]


def _star(found: Iterable[Formal]) -> Formal | None:
    return next((one for one in found if one.parameter.kind == "variadic-positional"), None)


def _typed(formal: Formal, own: dict[str, Formal]) -> Formal:
    """A wrapper's parameter is the function's own, if it is called the same and has nothing to add."""
    twin, parameter, message = own.get(formal.parameter.name), formal.parameter, formal.deprecation
    is_same = twin is not None and not parameter.annotation and twin.parameter.default == parameter.default
    return twin.with_parameter(kind=parameter.kind)._replace(deprecation=message) if twin and is_same else formal


def _names(found: Iterable[Formal]) -> list[str]:
    return [one.parameter.name for one in found]


def _optional(formal: Formal) -> Formal:
    return formal.with_parameter(default=formal.parameter.default or "...")

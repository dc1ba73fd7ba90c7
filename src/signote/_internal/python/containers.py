"""What operators and methods do to constants and containers. Plain data is left to Python itself."""

import ast
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import partial, reduce
from typing import Any

from signote._internal.python.fields import fields
from signote._internal.python.paths import is_within
from signote._internal.python.program import END, NAMED_TUPLES, Class, Entity, Variable, unwrap
from signote._internal.python.run import Asked, Lost, Namespace, Raised, Run, is_tracked
from signote._internal.python.values import (
    ABSENT,
    COLLECTIONS,
    MAX_SIZE,
    MORE,
    OTHER_NAME,
    REST,
    SCALARS,
    SIFTED,
    UNKNOWN,
    UNSEEN,
    Arguments,
    AtLeast,
    DefaultDict,
    Deferred,
    Definition,
    EnumMember,
    Foreign,
    Given,
    Instance,
    Keyword,
    OneOf,
    Rest,
    Unknown,
    Value,
    agreed,
    alternatives,
    any_holds,
    format_constant,
    is_constant,
    is_maybe,
    is_same,
    join,
    keys_of,
    maybe,
    present,
    truth,
)

MODULES, MODULE_INFO = Foreign("sys.modules"), Foreign("pkgutil.ModuleInfo")
_OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_PURE_METHODS = re.compile(
    "is.*|r?split|splitlines|[lr]?strip|r?partition|remove(pre|suf)fix|(start|end)swith|r?(find|index)|count"
    "|lower|upper|title|capitalize|casefold|replace|join|format|intersection"
)
_WIDE_FORMAT = re.compile(r"\d{4}|\*|{[^{}]*[.{]")


def error(name: str) -> Raised:
    return Raised(Foreign(f"builtins.{name}"))


def value_of(run: Run, entity: Entity | None) -> Value:
    """What a name's entity is at run time."""
    if not isinstance(target := unwrap(entity), Variable):
        return ABSENT if target is None else target
    value, is_plain, is_versioned = target.computed
    run.is_plain &= is_plain
    run.is_versioned |= is_versioned
    run.variable = target
    return value if target.name == "__all__" else as_kept(run, value)


def as_kept(run: Run, value: Value) -> Value:
    """A value that other code has kept. A table that it leaves empty is filled by code that no question leads to."""
    if isinstance(value, dict | list | set) and not value and not run.may_change(value):
        if not isinstance(value, dict):
            return type(value)([MORE])
        value = copy(value)  # A `defaultdict` stays one.
        value[UNKNOWN] = UNKNOWN
    return value


def natively(run: Run, function: Callable[..., Any], /, *arguments: Value, **keywords: Value) -> Value:
    """What one of Python's own functions gives for plain data."""
    pattern = ["*" if one is OTHER_NAME else one for one in arguments]
    if OTHER_NAME in arguments and is_constant(pattern):  # Code that makes `_get_{name}` knows all names of that form.
        made = run.attempt(partial(natively, run, function, *pattern))
        run.events += [Asked(made)] if isinstance(made, str) else []
    if not is_constant((arguments, keywords)):
        run.lose(*arguments)
        run.hazards += 1
        return UNKNOWN
    try:
        result = function(*arguments, **keywords)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as raised:
        raise error(type(raised).__name__) from None
    return run.own(result) if isinstance(run.handle(result), list | dict | set) else result


def operate(run: Run, op: ast.AST, *operands: Value) -> Value:
    left, right = operands[0], operands[-1]
    kinds = [type(one) for operand in operands for one in alternatives(operand)]
    if kind := next((kind for kind in kinds if kind in _JOINED.get(type(op), ())), None):
        if kind is dict:
            return update(run, update(run, run.own({}), left), right)
        return collect(run, kind, [*items(run, left), *items(run, right)])
    if isinstance(op, ast.Sub) and isinstance(left, set | frozenset | list):
        return _difference(run, left, right)
    if type(op) not in _OPERATORS or _is_costly(op, left, right):
        return UNKNOWN
    return natively(run, _OPERATORS[type(op)], *operands)


def concatenate(run: Run, *parts: Value) -> Value:
    is_short = sum(len(part) for part in parts if isinstance(part, str)) < MAX_SIZE
    if is_short and all(isinstance(part, str) or part is OTHER_NAME for part in parts):
        return natively(run, lambda *texts: "".join(texts), *parts)
    run.lose(*parts)
    return UNKNOWN


def _difference(run: Run, left: Value, right: Value) -> Value:
    answers = ((item, contains(run, right, present(item))) for item in items(run, left))
    kept = (item if found is False else maybe(item) for item, found in answers if not found)
    return collect(run, frozenset if isinstance(left, frozenset) else set, kept)


_JOINED: Mapping[type, tuple[type, ...]] = {ast.Add: (list, tuple), ast.BitOr: (set, frozenset, dict)}


def _is_costly(op: ast.AST, left: Value, right: Value) -> bool:
    """Whether it could take long or fill the memory, as `9**9**9` would."""
    if isinstance(left, int) and isinstance(right, int):
        is_steep = isinstance(op, ast.Pow | ast.LShift) and (abs(right) > 1024 or abs(left) > 2**64)
        return is_steep or left.bit_length() + right.bit_length() > MAX_SIZE
    if isinstance(op, ast.Mod) and isinstance(left, str | bytes):
        return bool(_WIDE_FORMAT.search(str(left))) or len(left) > 1000
    is_repeated = isinstance(op, ast.Mult) and float not in (type(left), type(right))
    return is_repeated and _size(left) * _size(right) > MAX_SIZE


def _size(value: Value) -> int:
    return abs(value) if isinstance(value, int) else len(value) if isinstance(value, (str, bytes, *COLLECTIONS)) else 1


def is_equal(run: Run, one: Value, other: Value) -> bool | None:
    if one is OTHER_NAME or other is OTHER_NAME:
        return contains(run, [other if one is OTHER_NAME else one], OTHER_NAME)
    if isinstance(one, OneOf) or isinstance(other, OneOf):
        return agreed(is_equal(run, a, b) for a in alternatives(one) for b in alternatives(other))
    if isinstance(one, AtLeast) and isinstance(other, int):
        return False if one.least > other else None
    if type(one) is type(other) and isinstance(one, (dict, *COLLECTIONS)) and not (one and other):
        return None if (is_filled := truth(one or other)) is None else not is_filled
    if all(is_constant(value) or isinstance(value, EnumMember) for value in (one, other)):
        return bool(one == other)
    is_plain = all(isinstance(value, (*SCALARS, Definition)) for value in (one, other))
    return is_same(one, other) if is_plain or (isinstance(one, Foreign) and one == other) else None


def contains(run: Run, container: Value, item: Value) -> bool | None:
    if is_mapping(container):
        found = peek(run, container, item)
        return None if is_maybe(found) else found is not ABSENT
    if isinstance(container, str) and isinstance(item, str):
        return item in container
    if isinstance(item, str) and isinstance(container, COLLECTIONS) and item in container:
        return True
    listed = items(run, container)
    if item is not OTHER_NAME:
        unsure = (one for one in listed if not (isinstance(one, str) and isinstance(item, str)))
        return any_holds(is_equal(run, item, one) for one in unsure)
    known = [one for value in listed for one in alternatives(value) if one is not ABSENT]
    run.events += [Asked(one) for one in known if isinstance(one, str)]
    return None if any(isinstance(one, Unknown | Foreign) for one in known) else False


def collect(run: Run, kind: Any, found: Iterable[Value]) -> Value:
    listed = list(found)
    if len(listed) > MAX_SIZE:
        return UNKNOWN
    if kind in (set, frozenset):
        listed = [item if _is_key(item) or is_maybe(item) else MORE for item in listed]
    return run.own(kind(listed)) if kind in (list, set) else kind(listed)


def converted(source: Value, made: list[Value]) -> list[Value]:
    """The items that were made, one from each of the source's. The caller's arguments keep their places."""
    has_rest = type(source) in (list, tuple) and len(source) == len(made) > 0 and type(source[-1]) is Rest
    return [*made[:-1], source[-1]] if has_rest else made


def _is_key(value: Value) -> bool:
    is_hashable = isinstance(value, (*SCALARS, Definition, EnumMember)) or value is OTHER_NAME
    return is_hashable or (isinstance(value, tuple | frozenset) and len(value) < 10 and all(map(_is_key, value)))


def items(run: Run, value: Value) -> list[Value]:
    """What iterating over it gives."""
    if isinstance(run.handle(value), list | tuple | str):
        return list(value)
    if isinstance(value, set | frozenset):  # A set's order differs from one process to the next.
        return sorted(value, key=format_constant)
    if is_mapping(value):
        return [key for key, _ in _pairs(run, value)]
    if isinstance(value, OneOf):
        if tracked := [one for one in value.values if is_tracked(one)]:
            return items(run, tracked[0])
        return [
            maybe(item) for one in value.values if one is not ABSENT and one is not None for item in items(run, one)
        ]
    if isinstance(value, Class) and value.inherits("enum.Enum"):
        members = run.attribute(value, "__members__")
        return list(members.values()) if isinstance(members, dict) else [MORE]
    if isinstance(value, Instance) and isinstance(value.cls, Class) and value.cls.inherits(*NAMED_TUPLES):
        return [run.attribute(value, field.name) for field in fields(value.cls)]
    if isinstance(value, Instance) and value.cls == MODULE_INFO:
        return list(value.attributes.values())
    if isinstance(value, Instance) and isinstance(value.cls, Class) and value.cls.member("__iter__"):
        iterator = run.force(run.call(run.attribute(value, "__iter__"), Arguments()))
        return [MORE] if isinstance(iterator, Instance) and isinstance(iterator.cls, Class) else items(run, iterator)
    return [maybe(value.arguments[0]) if isinstance(value, Instance) and value.arguments else MORE]


def _pairs(run: Run, mapping: Value) -> list[tuple[Value, Value]]:
    run.lose(mapping)
    table = entries(run, mapping)
    return list(zip(keys_of(table), (value for value in table.values() if value is not ABSENT), strict=True))


def is_mapping(value: Value) -> bool:
    return isinstance(value, dict | Namespace) or (type(value) is Foreign and value == MODULES)


def entries(run: Run, mapping: Value) -> dict[Any, Value]:
    """A mapping, or what `dict` takes for one, as a dict that is not to be changed."""
    if isinstance(mapping, Deferred) and run.frames and any(map(is_tracked, run.frames[-1].variables.values())):
        mapping = run.attempt(partial(run.force, mapping))  # It may be about to join the caller's keywords.
    if isinstance(mapping, dict):
        return mapping
    if isinstance(mapping, Namespace):
        scope, at = mapping.scope, _now(run, mapping)
        found = {name: Deferred(partial(_member, mapping, name)) for name in scope.own_names(at)}
        return found | ({UNKNOWN: UNSEEN} if scope.has_unseen_names or scope.unseen_stars else {})
    if isinstance(mapping, OneOf) and (tracked := [one for one in mapping.values if is_tracked(one)]):
        return entries(run, tracked[0])
    made: dict[Any, Value] = {}
    for row in items(run, mapping) if isinstance(mapping, list | tuple) else [MORE]:
        key, value = pair if isinstance(pair := present(row), tuple | list) and len(pair) == 2 else (UNKNOWN, UNKNOWN)
        if isinstance(key := _as_keyword(key), Keyword):
            made = key.taken | made | {REST: SIFTED if key.is_examined else UNKNOWN}
        else:
            made[key if _is_key(key) else UNKNOWN] = maybe(value) if is_maybe(row) else value
    return made


def _as_keyword(key: Value) -> Value:
    """What may be the caller's keyword as it came stands for that, although code gives others a new name."""
    return next((one for one in key.values if type(one) is Keyword), key) if type(key) is OneOf else key


def _member(namespace: Namespace, name: str, run: Run) -> Value:
    return present(peek(run, namespace, name))


def _now(run: Run, namespace: Namespace) -> int:
    return run.place.at + 1 if namespace.scope is run.scope and run.place.at != END else END


def peek(run: Run, mapping: Value, key: Value, default: Value = UNKNOWN) -> Value:
    """What is under a key, which may be ABSENT. `default` is what the code takes then."""
    if type(key) is OneOf:
        return join(peek(run, mapping, one) for one in key.values if one is not ABSENT)
    if isinstance(mapping, Foreign):
        return (isinstance(key, str) and (run.modules.get(key) or run.program.module(key))) or MORE
    if isinstance(mapping, Namespace) and isinstance(key, str):
        scope = mapping.scope
        run.program.evaluated.add(key)
        if found := scope.member(key, _now(run, mapping)):
            return value_of(run, found)
        return scope.path if key == "__name__" else MORE if scope.has_unseen_names or scope.unseen_stars else ABSENT
    table = entries(run, mapping)
    if key is OTHER_NAME and key not in table:
        run.events += [Asked(known) for known in table if isinstance(known, str)]
    elif not _is_key(key):
        if isinstance(key, Keyword) and REST in table:
            return UNKNOWN
        run.lose(key)
        run.events += [Lost(is_change=True)] * (REST in table)
        return maybe(join(table.values())) if 0 < len(table) < 4 and REST not in table else MORE
    if key in table and not (REST in table and is_maybe(table[key])):
        defaults = (one for one in run.events if isinstance(one, Asked) and one.name == key) if REST in table else ()
        run.events += [Asked(key, one.default) for one in defaults if not one.is_read][:1]
        return table[key]
    if REST in table and isinstance(key, str):
        may_lack = default is ABSENT and (run.level or run.handlers or UNKNOWN in table)
        run.events.append(Asked(key, UNKNOWN if may_lack else default))
        run.given |= {key} if default is ABSENT else set()
        return join((table.get(key, ABSENT), Given(keyword=key)))
    return MORE if UNKNOWN in table or REST in table else ABSENT


def put(run: Run, mapping: Value, key: Value, value: Value) -> None:
    """Sets a key or, with ABSENT, deletes it."""
    key = _as_keyword(key)
    if isinstance(mapping, Namespace):
        run.bind(mapping.scope, key, value)
    elif not isinstance(mapping, dict):
        if run.scope and isinstance(key, str) and is_within(key, run.scope.module.name) and value is not ABSENT:
            run.program.registered[key] = run.force(value)
    elif isinstance(key, Keyword) and REST in mapping:
        run.events += [Lost(is_change=True)] * (value is ABSENT and key.is_examined)
    elif isinstance(key, Keyword):
        update(run, mapping, entries(run, [(key, value)]))
    elif run.changes(mapping):
        if is_open := REST in mapping:
            run.note_name(value, key)
            if isinstance(key, str) and key not in mapping and value is not ABSENT:
                run.events.append(Asked(key, is_read=False))
        if key is not REST and not _is_key(key):
            run.events += [Lost(is_change=True)] * is_open
            mapping[UNKNOWN] = UNKNOWN
        elif not run.is_sure_of(mapping):
            if is_open and value is not ABSENT:  # What is only converted or renamed, the caller still has to pass.
                passed = (one for one in alternatives(value) if isinstance(one, Given))
                value = Given(keyword=key) if key in run.given else next(passed, value)
            if value is not ABSENT or key in mapping:
                mapping[key] = join((mapping.get(key, ABSENT), value))
        elif value is not ABSENT or is_open:  # In the caller's keywords, ABSENT marks one that was taken out.
            mapping[key] = value
        else:
            mapping.pop(key, None)
    else:
        run.lose(key)


def update(run: Run, mapping: Value, other: Value) -> Value:
    more = run.handle(entries(run, other))
    if isinstance(mapping, dict) and REST in more:  # What is there already is a default for the caller's keyword.
        defaults = ((key, value) for key, value in mapping.items() if isinstance(key, str) and key not in more)
        run.events += [Asked(key, value, is_read=False) for key, value in defaults]
    for key, value in list(more.items()):
        if isinstance(mapping, dict) and (value is ABSENT or is_maybe(value)) and key in mapping:
            value = present(value, mapping[key]) if mapping[key] is not ABSENT else value
        if value is ABSENT and isinstance(mapping, dict) and run.may_change(mapping):
            mapping[key] = ABSENT
        elif value is not ABSENT:
            put(run, mapping, key, value if isinstance(mapping, dict) else present(value))
    return mapping


def subscript(run: Run, owner: Value, key: Value) -> Value:
    if isinstance(owner, OneOf):
        return run.each(owner, lambda one: subscript(run, one, key))
    if is_mapping(owner):
        found = peek(run, owner, key, ABSENT)
        if isinstance(owner, DefaultDict) and (found is ABSENT or is_maybe(found)):
            put(run, owner, key, found := run.call(owner.factory, Arguments()) if found is ABSENT else UNKNOWN)
        if found is ABSENT:
            raise error("KeyError")
        run.hazards += is_maybe(found)
        return present(found)
    if isinstance(owner, list | tuple) and isinstance(key, int | slice) and is_constant(key):
        return _of_sequence(run, owner, key)
    if isinstance(owner, Instance) and isinstance(owner.cls, Class) and owner.cls.member("__getitem__"):
        return run.call(run.attribute(owner, "__getitem__"), Arguments((key,)))
    if isinstance(owner, Instance) and owner.arguments:
        return owner if isinstance(key, slice) else owner.arguments[-1]
    if isinstance(owner, Deferred):
        return run.later(lambda run: subscript(run, run.force(owner), key))
    run.lose(key)
    return natively(run, operator.getitem, owner, key) if not isinstance(owner, list | tuple) else UNKNOWN


def _of_sequence(run: Run, sequence: Any, key: int | slice) -> Value:
    sure = next((index for index, item in enumerate(sequence) if is_maybe(item)), None)
    if sure is None:
        try:
            return run.own(found) if isinstance(found := sequence[key], list) and isinstance(key, slice) else found
        except (IndexError, TypeError, ValueError):
            raise error("IndexError") from None
    rest = sequence[sure] if isinstance(sequence[sure], Rest) else None
    match key:
        case int() if key >= 0:
            return sequence[key] if key < sure else Given(rest.start + key - sure) if rest else UNKNOWN
        case slice(start=int() | None as start, stop=None, step=None) if (start := start or 0) >= 0:
            if start <= sure or rest:
                kept = sequence[start:] if start <= sure else [Rest(rest.start + start - sure), *sequence[sure + 1 :]]  # type: ignore[union-attr]
                return collect(run, type(sequence), kept)
    return collect(run, type(sequence), [MORE]) if isinstance(key, slice) else UNKNOWN


def call_method(run: Run, name: str, arguments: Arguments) -> Value:
    """The first argument is the constant, the container or the namespace whose method it is."""
    owner, *given = arguments.positional
    first, second = arguments.get(1), arguments.get(2, "default", None)
    if is_mapping(owner):
        return _of_mapping(run, owner, name, first, second, arguments)
    if isinstance(owner, COLLECTIONS) and name in ("copy", "union"):
        return collect(run, type(owner), [item for one in (owner, *given) for item in items(run, one)])
    if isinstance(owner, set | frozenset) and name == "difference":
        return reduce(partial(_difference, run), given, owner)
    if isinstance(owner, str) and name == "join":
        given = [items(run, first)]
    if _PURE_METHODS.fullmatch(name):
        is_wide = name == "format" and _WIDE_FORMAT.search(str(owner))
        if is_wide or (
            name in ("format", "join", "replace") and _size(owner) * max(map(_size, [0, *given])) > MAX_SIZE
        ):
            return UNKNOWN
        return natively(
            run, lambda *all, **named: getattr(owner, name)(*all[1:], **named), owner, *given, **_named(arguments)
        )
    if isinstance(owner, list) and name == "pop" and first == 0 and run.is_sure_of(owner) and run.changes(owner):
        taken, owner[:] = subscript(run, owner, 0), items(run, subscript(run, owner, slice(1, None)))
        return taken
    if isinstance(owner, list | set) and run.changes(owner):
        _change(run, owner, name, first, second)
    run.lose(*given)
    return UNKNOWN


def _named(arguments: Arguments) -> dict[str, Value]:
    return {key if isinstance(key, str) else "_": value for key, value in arguments.keywords.items()}


def _change(run: Run, owner: Any, name: str, first: Value, second: Value) -> None:
    is_sure, listed = run.is_sure_of(owner), items(run, owner)
    added = items(run, first) if name in ("extend", "update") else [second if name == "insert" else first]
    added = added if is_sure else [maybe(item) for item in added]
    match name:
        case "append" | "add" | "extend" | "update" if isinstance(owner, list) and len(owner) < MAX_SIZE:
            owner += added
            return
        case "add" | "update":
            listed += added
        case "insert":
            listed[first if isinstance(first, int) else len(listed) : first if isinstance(first, int) else None] = added
        case "remove" | "discard" if isinstance(first, str):
            listed = [maybe(one) if one == first else one for one in listed if one != first or not is_sure]
        case "sort" | "reverse":
            listed = sorted(listed, key=format_constant) if name == "sort" else listed[::-1]
        case _:
            run.lose(owner)
            listed = [*(maybe(one) for one in listed if not isinstance(one, Rest)), MORE]
    owner.clear()
    (owner.extend if isinstance(owner, list) else owner.update)(present(collect(run, type(owner), listed[:MAX_SIZE])))


def _of_mapping(run: Run, owner: Value, name: str, first: Value, second: Value, arguments: Arguments) -> Value:
    match name:
        case "get" | "pop" | "setdefault":
            default = arguments.get(2) if name == "pop" else second
            found = peek(run, owner, first, default)
            if found is ABSENT and default is ABSENT:
                raise error("KeyError")
            run.hazards += default is ABSENT and is_maybe(found)
            if name != "get":
                put(run, owner, first, ABSENT if name == "pop" else present(found, default))
            return present(found, default)
        case "update":
            update(run, owner, first if first is not ABSENT else {})
            update(run, owner, arguments.keywords)
            return None
        case "copy":
            return update(run, run.own({}), owner)
        case "keys" | "values" | "items":
            rows = _pairs(run, owner)
            made = (
                {"keys": present(key), "values": present(value)}.get(name, (present(key), present(value)))
                for key, value in rows
            )
            return [maybe(one) if is_maybe(key) else one for one, (key, _) in zip(made, rows, strict=True)]
        case "__getitem__":
            return subscript(run, owner, first)
    put(run, owner, UNKNOWN, UNKNOWN)
    return UNKNOWN

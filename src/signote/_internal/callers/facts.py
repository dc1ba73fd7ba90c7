"""Asks the evaluator what callers' code makes of plain data, and keeps track of what depends on the release."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from packaging.version import Version

from signote._internal.api.targets import targets_for
from signote._internal.callers.values import PLAIN, Fact, Paired, Placeholder, merged, options, plain
from signote._internal.python.paths import leaf
from signote._internal.python.questions import evaluate
from signote._internal.python.values import ABSENT, UNKNOWN, Foreign, Instance, OneOf, Value, alternatives, join, truth
from signote._internal.versions import parse_version

A, B = ast.Name("a"), ast.Name("b")
_VERSION_PARSERS = ("LooseVersion", "StrictVersion", "Version", "parse", "parse_version")
_VERSION_PARTS = ("base_version", "major", "micro", "minor", "public", "release")
_MAX_PARTS = 8


class _Parsed(tuple[object, ...]):
    """A version, as plain data that sorts as it does."""

    version: Version

    def __str__(self) -> str:
        return str(self.version)


def is_about_version(name: str) -> bool:
    """Whether it has that word, which `conversion` does not."""
    return re.search(r"(?<![a-z])version|Version|(?<![A-Z])VERSION", name) is not None


def of_targets(path: str, requires_python: str | None) -> Fact:
    """Such as `sys.version_info`. A test of it is settled if it comes out the same wherever the code may run."""
    return Fact(OneOf(tuple({one.facts[path]: None for one in targets_for(requires_python).values()})), "target")


def has_facts(*values: Value) -> bool:
    return next(_facts_in(values), None) is not None


def fold(expression: str | ast.expr, *operands: Value) -> Value:
    """What an expression gives, where `a` and `b` are these. It is a fact if they hold one."""
    if (fact := surest(_facts_in(operands))) is None:
        return evaluate(expression, dict(zip("ab", operands, strict=False)))
    rounds = product(*(alternatives(_without_facts(one)) for one in operands))
    found = join(evaluate(expression, dict(zip("ab", each, strict=False))) for each in rounds)
    return replace(fact, value=found)


def as_truth(value: Value) -> Value:
    """A test of one of the library's functions or modules is a test that it is there."""
    if isinstance(value, Placeholder):
        value.is_tested = True
        return Fact(None)
    return Fact(True) if isinstance(value, Paired) and not value.is_instance else value


def decided(operands: Sequence[Value], *, is_and: bool) -> Value:
    """`a and b`, `a or b`. Where the facts do not settle it, it is an ordinary test."""
    possible, doubts = list[Value](), list[Fact]()
    for operand in operands:
        outcome = truth(test.value) if isinstance(test := as_truth(operand), Fact) else None
        if outcome is (not is_and):
            return test if possible and (is_and or operand is test) else merged([*possible, operand])
        if outcome is None or operand is operands[-1]:
            possible.append(operand)
        if outcome is None and isinstance(test, Fact) and (is_and or test.basis != "target"):
            doubts.append(test)
    if doubt := surest(doubts):
        return replace(doubt, value=UNKNOWN) if doubt.basis == "target" else doubt
    return UNKNOWN if is_and and possible[1:] else merged(possible)


def attribute(fact: Fact, name: str) -> Value:
    """Such as `version.major`. A distribution stands for its version."""
    if isinstance(fact.value, _Parsed) and name in _VERSION_PARTS:
        return replace(fact, value=getattr(fact.value.version, name))
    if isinstance(fact.value, str) and name in ("parsed_version", "version"):
        return fact if name == "version" else _parsed(fact)
    is_part = name in _VERSION_PARTS or is_about_version(name) or fact.basis == "probe"
    return fold(ast.Attribute(A, name), fact) if is_part and not fact.asked else UNKNOWN


def parsed_by(path: str, arguments: tuple[Value, ...]) -> Value:
    """The version that a call gives, or ABSENT if it is no parser's."""
    is_parser = leaf(path) in _VERSION_PARSERS and is_about_version(path)
    return _parsed(arguments[0]) if is_parser and arguments and isinstance(arguments[0], Fact | str) else ABSENT


def result(path: str, arguments: tuple[Value, ...]) -> Value:
    """What a function makes of versions and other facts, if it is one that is known to do no more. Else ABSENT."""
    if (version := parsed_by(path, arguments)) is not ABSENT:
        return version
    is_pure = path.partition(".")[0] in ("builtins", "operator", "re") or is_about_version(leaf(path))
    return fold("a(*b)", Foreign(path), arguments) if is_pure and has_facts(*arguments) else ABSENT


def method_result(owner: Value, name: str, arguments: tuple[Value, ...]) -> Value:
    """For a constant or a container."""
    if isinstance(owner, Instance) and len(owner.arguments) == 2:
        owner = {UNKNOWN: owner.arguments[1]}
    if name in ("get", "pop", "popleft", "setdefault"):
        return element(owner, "__getitem__", arguments[0] if arguments and isinstance(owner, dict) else UNKNOWN)
    if (isinstance(owner, dict) and name in ("items", "keys", "values")) or has_facts(owner, *arguments):
        return fold(f"a.{name}(*b)", owner, arguments) if isinstance(owner, Fact | str | dict) else UNKNOWN
    return owner if name == "copy" else UNKNOWN


def element(owner: Value, protocol: str, key: Value) -> Value:
    """What a subscript, a loop, `with` or `await` takes from a constant or a container."""
    if protocol == "__getitem__" and isinstance(owner, dict):
        possible = [owner.get(key, owner.get(UNKNOWN, UNKNOWN))] if isinstance(key, str | int) else owner.values()
        return merged(one for value in possible for one in options(value) if one is not ABSENT)
    if protocol == "__getitem__" and (isinstance(key, int | slice) or not isinstance(owner, list | tuple)):
        return fold("a[b]", owner, key) if isinstance(owner, Fact) else evaluate("a[b]", {"a": owner, "b": key})
    if protocol in ("__enter__", "__aenter__", "__await__"):
        return owner.arguments[-1] if isinstance(owner, Instance) and owner.arguments else PLAIN
    items = evaluate("[*a]", {"a": plain(owner)})
    item = merged(one for each in items for one in options(each)) if isinstance(items, list) else UNKNOWN
    return replace(owner, value=item) if isinstance(owner, Fact) else item


def _parsed(text: Value) -> Value:
    found: Value = UNKNOWN
    if isinstance(plain(text), str) and (version := parse_version(plain(text))):
        found = _Parsed((*(*version.release, 0, 0, 0)[:4], not version.is_prerelease, version.pre or ()))
        found.version = version
    return replace(text, value=found) if isinstance(text, Fact) else found


def surest(facts: Iterable[Fact]) -> Fact | None:
    """The one that guards best."""
    return min(facts, key=lambda one: (one.basis == "target", bool(one.asked), one.basis == "version"), default=None)


def _facts_in(values: Sequence[Value]) -> Iterator[Fact]:
    for value in values[:_MAX_PARTS]:
        if isinstance(value, Fact):
            yield value
        elif type(value) in (tuple, list):
            yield from _facts_in(value)


def _without_facts(value: Value) -> Value:
    return type(value)(map(_without_facts, value)) if type(value) in (tuple, list) else plain(value)

"""Reads the branches of a statement one by one, and joins what they leave behind."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from signote._internal.callers.facts import Runs, chosen_by_release
from signote._internal.callers.values import Holder, Outside, Value, join
from signote._internal.callers.walking.cursor import Cursor, Exit
from signote._internal.callers.walking.guards import CATCH_ALL, Cover
from signote._internal.python.expressions import items_of, last_name
from signote._internal.python.outline.bodies import statements
from signote._internal.python.paths import leaf

_COPING_ERRORS = {"AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError"}
_EXPECTING = ("assertRaises", "assertRaisesRegex", "raises", "suppress")
_MAX_PROBE = 3
"""A `try` with more statements than this is there to catch mishaps, and not to find out what the library has."""


@dataclass(frozen=True)
class _End:
    runs: Runs
    names: dict[str, Value]
    exit: Exit | None


def fork(cursor: Cursor, ways: Sequence[tuple[Runs, Callable[[], None]]]) -> None:
    """Reads each way from where the cursor stands. Those that cannot run with the new release are read muted."""
    namespace, start, was_muted, earlier_exit = cursor.namespace, cursor.namespace.names, cursor.is_muted, cursor.exit
    ends = []
    for runs, read in ways:
        namespace.names, cursor.exit = dict(start), None
        with cursor.muted(was_muted or runs is not True):
            read()
        ends.append(_End(runs, namespace.names, cursor.exit))
    possible = [end for end in ends if end.runs is not False]
    going_on = [end for end in possible if end.exit is None]
    is_by_release = any(end.runs is not True for end in ends)
    changed = {name for end in ends for name, value in end.names.items() if start.get(name, start) is not value}
    namespace.names = start | {name: _joined(name, going_on, ends, is_by_release) for name in changed}
    exits = [end.exit for end in possible]
    if "returned" in exits and any(end.runs is None for end in possible):
        cursor.exit = "returned"  # What follows runs only with some releases.
    else:
        cursor.exit = earlier_exit or (None if going_on else "raised" if "raised" in exits else exits[0])


@dataclass(frozen=True)
class Handler:
    node: ast.ExceptHandler
    errors: frozenset[str]

    @property
    def copes(self) -> bool:
        """It does not if it can only end by raising an error."""
        leaves = any(isinstance(inner, ast.Break | ast.Continue | ast.Return) for inner in statements(self.node.body))
        return leaves or not isinstance(self.node.body[-1], ast.Raise)


def errors_in(nodes: Sequence[ast.expr], evaluate: Callable[[ast.expr], Value]) -> frozenset[str]:
    """The names of the error classes that these stand for, alone or in tuples."""

    def names(value: Value) -> Iterator[str]:
        if isinstance(value, Outside):
            yield leaf(value.path)
        elif isinstance(value, Holder):
            yield from (name for item in value.row or [value.item] for name in names(item))

    parts = (part.value if isinstance(part, ast.Starred) else part for node in nodes for part in items_of(node))
    return frozenset(name for part in parts for name in [*names(evaluate(part))] or [last_name(part)])


def catching(cover: Cover, body: Sequence[ast.stmt], handlers: Sequence[Handler]) -> Cover:
    """Inside a `try`."""
    caught = {name for handler in handlers if handler.copes for name in handler.errors}
    if caught.intersection(CATCH_ALL) and not (_is_short(body) or _only_imports(body)):
        return replace(cover, caught=cover.caught | (caught - {*CATCH_ALL}), is_swallowed=True)
    return replace(cover, caught=cover.caught | caught)


def expecting(cover: Cover, manager: ast.expr, evaluate: Callable[[ast.expr], Value]) -> Cover:
    """Inside `with suppress(…)`, and a test's `with raises(…)`."""
    if isinstance(manager, ast.Call) and last_name(manager) in _EXPECTING:
        return replace(cover, caught=cover.caught | errors_in(manager.args, evaluate))
    return cover


def is_fallback(handler: Handler, body: Sequence[ast.stmt], package: str) -> bool:
    """Whether a handler only runs if the library lacks what a `try` asks of it."""
    if not all(module.partition(".")[0] == package.partition(".")[0] for module in _imported(body)):
        return False
    return _only_imports(body) or (_is_short(body) and handler.errors <= _COPING_ERRORS)


def _joined(name: str, going_on: Sequence[_End], ends: Sequence[_End], is_by_release: bool) -> Value:
    values = [end.names[name] for end in going_on if name in end.names]
    values = values or [end.names[name] for end in ends if name in end.names]
    return chosen_by_release(values) if is_by_release else join(values)


def _is_short(body: Sequence[ast.stmt]) -> bool:
    return len(list(statements(body))) <= _MAX_PROBE


def _imported(body: Sequence[ast.stmt]) -> Iterator[str]:
    for statement in body:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield "" if statement.level else statement.module or ""


def _only_imports(body: Sequence[ast.stmt]) -> bool:
    """Imports, and the flags and aliases that go with them."""
    return all(
        isinstance(statement, ast.Import | ast.ImportFrom)
        or (isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant | ast.Name | ast.Attribute))
        for statement in body
    ) and any(isinstance(statement, ast.Import | ast.ImportFrom) for statement in body)

"""Walks the expressions of callers' code. Each `visit_` method notes the uses in a node, and gives its value."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any

from signote._internal.callers import facts, names, standard
from signote._internal.callers.facts import A, B
from signote._internal.callers.recorder import Recorder
from signote._internal.callers.uses import Alias, LineGuard, Object, OwnClass, Untyped
from signote._internal.callers.values import (
    PLAIN,
    CallArguments,
    Fact,
    Later,
    NameListing,
    Paired,
    Passed,
    Reached,
    merged,
    options,
    plain,
)
from signote._internal.python import stdlib
from signote._internal.python.expressions import last_name
from signote._internal.python.values import (
    ABSENT,
    REST,
    UNKNOWN,
    UNSEEN,
    Foreign,
    Instance,
    Unknown,
    Value,
    is_maybe,
    maybe,
)

OWN_ARGS = (REST,)
_NEVER = Fact(False, "target")
_AWAITING = ("create_task", "ensure_future", "gather", "run", "run_until_complete", "shield", "wait_for")
_DATA = (Fact, str, tuple, list, dict, Instance)
_Table = dict[Any, Value]


class Expressions(Recorder, ast.NodeVisitor):
    shared: frozenset[str] = frozenset()
    """The names that are `global` or `nonlocal`."""

    def generic_visit(self, node: ast.AST) -> Value:
        super().generic_visit(node)
        return UNKNOWN

    def peek(self, node: ast.expr) -> Value:
        """The value of an expression that is, or will be, walked elsewhere."""
        start, value = len(self.uses), self.visit(node)
        del self.uses[start:]
        return value

    @contextmanager
    def aside(self) -> Iterator[LineGuard]:
        """For a part that has guards of its own."""
        guard = self.guard
        yield guard
        self.guard = guard

    def test(self, node: ast.expr) -> Value:
        """A variable that holds a constant may be meant to be edited, but `if False:` is as it stands."""
        return Fact(node.value, "target") if isinstance(node, ast.Constant) else self.visit(node)

    def after(self, node: ast.expr, test: Value, holds: bool) -> LineGuard:
        return self.guard.after(test, holds).assuming(self._narrowed(node, holds))

    def _narrowed(self, test: ast.expr, holds: bool) -> dict[str, Value]:
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return self._narrowed(operand, not holds)
            case ast.BoolOp(operator, parts) if isinstance(operator, ast.And) == holds:
                return {name: value for part in parts for name, value in self._narrowed(part, holds).items()}
            case ast.Call(ast.Name("isinstance"), [ast.Name(name), classes]) if holds:
                return {name: self.objects.instance_of(self.peek(classes))}
        return {}

    def give(self, name: str, value: Value) -> None:
        """Notes one of the function's outcomes."""
        if self.function:
            self.function.outcomes.setdefault(name, []).append((self.guard, value))

    def set(self, name: str, value: Value) -> None:
        self.scope.names[name] = value
        if self.guard.assumed:
            self.guard = self.guard.forgetting({name})
        if name in self.shared:
            self.give(name, value)

    def bind(self, target: ast.expr, value: Value) -> None:
        for name, part in self._bound(target, value):
            self.set(name, part)

    def _bound(self, target: ast.expr, value: Value) -> Iterator[tuple[str, Value]]:
        match target:
            case ast.Name(name):
                yield name, value
            case ast.Attribute(inner, name):
                owner = self.visit(inner)
                if isinstance(owner, Object | OwnClass):
                    self.give(f".{name}", value.reached.value if isinstance(value, Later) else value)
                self.store(owner, name, target.end_lineno or target.lineno)
            case ast.Subscript(inner, key):
                self.change(inner, self.visit(inner), _entry(self.visit(key), value))
            case ast.Starred(inner):
                yield from self._bound(inner, [maybe(UNKNOWN)])
            case ast.Tuple(targets) | ast.List(targets):
                star = next((index for index, part in enumerate(targets) if isinstance(part, ast.Starred)), None)
                if star is None and isinstance(value, Paired):
                    self.note(Reached(value, names.unpacking(value, len(targets))), target.lineno)
                for index, part in enumerate(targets):
                    place = index if star is None or index < star else UNKNOWN
                    yield from self._bound(part, self.objects.element(value, "__getitem__", place).value)

    def change(self, variable: ast.expr, table: Value, entries: _Table) -> None:
        """A variable's dict is replaced, and never changed, since other ways through the code have it too."""
        if isinstance(table, dict) and isinstance(variable, ast.Name):
            more = merged(one[UNKNOWN] for one in (table, entries) if UNKNOWN in one)
            self.set(variable.id, table | entries | ({UNKNOWN: more} if UNKNOWN in entries else {}))

    def visit_Constant(self, node: ast.Constant) -> Value:
        return node.value

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Value:
        self.generic_visit(node)
        return PLAIN

    def visit_Name(self, node: ast.Name) -> Value:
        if (name := node.id) in ("TYPE_CHECKING", "MYPY"):
            return _NEVER
        value = self.guard.assumed[name] if name in self.guard.assumed else self.objects.look_up(name, self.scope)
        return self.note(value.reached if isinstance(value, Later) else Reached(value), node.lineno)

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        owner = self.visit(node.value)
        return _NEVER if node.attr == "TYPE_CHECKING" else self.read(owner, node.attr, node.end_lineno or node.lineno)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Value:
        self.bind(node.target, value := self.visit(node.value))
        return value

    def visit_Await(self, node: ast.Await) -> Value:
        inner = self.visit_Call(node.value, True) if isinstance(node.value, ast.Call) else self.visit(node.value)
        return self.objects.element(inner, "__await__").value

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> Value:
        value = self.visit(node.value) if node.value else None
        self.give("yield", value if isinstance(node, ast.Yield) else self.objects.element(value, "__iter__").value)
        return UNKNOWN

    visit_YieldFrom = visit_Yield

    def visit_Call(self, node: ast.Call, is_awaited: bool | None = False, *, is_used: bool = True) -> Value:
        line = node.func.end_lineno or node.lineno
        if not isinstance(node.func, ast.Attribute):
            callee = self.visit(node.func)
        elif len(owners := options(owner := self.visit(node.func.value))) == 1 and _is_data(owners[0]):
            return self._method(node, node.func, owners[0])
        else:
            callee = self.read(owner, node.func.attr, line, "call")
        if callee == Foreign("builtins.dict"):
            return self._table(node)
        arguments = self._arguments(node, line, is_awaited)
        if isinstance(callee, Foreign) and stdlib.has_module(callee.path):
            return standard.result_of(callee.path, self, arguments)
        for given in (*node.args, *(one.value for one in node.keywords if one.arg)):  # The callee may change a dict.
            if isinstance(given, ast.Name) and isinstance(table := self.scope.names.get(given.id), dict):
                self.change(given, table, _loosened(table))
        if isinstance(callee, Foreign):
            return standard.result_of(callee.path, self, arguments)
        if callee is UNSEEN:
            self.use(Untyped(last_name(node), arguments), line)
        return self.call(UNKNOWN if callee is UNSEEN else callee, arguments, is_used=is_used)

    def _arguments(self, node: ast.Call, line: int, is_awaited: bool | None) -> CallArguments:
        positional: list[Passed] = []
        spread: list[Value] = []
        for given in node.args:
            if isinstance(given, ast.Starred):
                row = self.visit(given.value)
                is_counted = isinstance(row, tuple) or isinstance(given.value, ast.List)  # A variable's list may grow.
                if is_counted and not (spread or any(map(is_maybe, row))):
                    positional += [Passed(given.lineno, item) for item in row]
                else:
                    spread.append(row)
                continue
            may_be_awaited = isinstance(given, ast.Call) and last_name(node) in _AWAITING
            value = self.visit_Call(given, None) if may_be_awaited else self.visit(given)  # type: ignore[arg-type]
            spread.append(value) if spread else positional.append(Passed(given.lineno, value))
        keywords: dict[str, Passed] = {}
        tables: list[_Table] = []
        for keyword in node.keywords:
            value = self.visit(keyword.value)
            if keyword.arg:
                keywords[keyword.arg] = Passed(keyword.lineno, value)
            else:
                tables.append(_entries(value))
                named = ((key, one) for key, one in tables[-1].items() if isinstance(key, str) and one is not ABSENT)
                keywords |= {key: Passed(keyword.lineno, UNKNOWN, not is_maybe(one)) for key, one in named}
        rest = next((table | ({UNKNOWN: UNKNOWN} if tables[1:] else {}) for table in tables if REST in table), None)
        is_own = len(spread) == 1 and spread[0] is OWN_ARGS
        return CallArguments(line, tuple(positional), keywords, bool(spread), bool(tables), is_own, rest, is_awaited)

    def _method(self, node: ast.Call, method: ast.Attribute, owner: Value) -> Value:
        """That of a constant, a container, or an object that is no library's."""
        if isinstance(owner, dict) and method.attr == "update":
            return self.change(method.value, owner, self._table(node))
        given = self._arguments(node, node.lineno, False)
        if owner is PLAIN and method.attr == "submit":  # an executor
            standard.in_thread(self, given)
        if isinstance(owner, dict) and method.attr not in ("copy", "get", "items", "keys", "values"):
            key, value = given.get(0).value, ABSENT if method.attr == "pop" else given.get(1).value
            is_exact = method.attr in ("pop", "setdefault") and isinstance(key, str)
            self.change(method.value, owner, {key: value} if is_exact else _loosened(owner))
        return facts.method_result(owner, method.attr, given.values)

    def _table(self, node: ast.Call) -> _Table:
        """The dict that these arguments make."""
        keys = [*[None] * len(node.args), *(ast.Constant(one.arg) if one.arg else None for one in node.keywords)]
        return self.visit_Dict(ast.Dict([*keys], [*node.args, *(one.value for one in node.keywords)]))

    def visit_Dict(self, node: ast.Dict) -> _Table:
        table: _Table = {}
        for key, item in zip(node.keys, node.values, strict=True):
            entries = _entry(self.visit(key), self.visit(item)) if key else _entries(self.visit(item))
            table |= entries | ({UNKNOWN: UNKNOWN} if UNKNOWN in entries and UNKNOWN in table else {})
        return table

    def visit_Tuple(self, node: ast.Tuple | ast.List | ast.Set) -> Value:
        items: list[Value] = []
        for part in node.elts:
            if not isinstance(part, ast.Starred):
                items.append(self.visit(part))
            elif isinstance(row := self.visit(part.value), tuple):
                items += row
            else:
                items.append(maybe(self.objects.element(row, "__iter__").value))
        return items if isinstance(node, ast.List) else tuple(items)

    visit_List = visit_Set = visit_Tuple

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        owner, key = self.visit(node.value), self.visit(node.slice)
        if isinstance(owner, OwnClass) or (isinstance(owner, Paired) and owner.is_class):
            return UNKNOWN if isinstance(key, str) else owner  # an enum's member, or a generic class
        is_generic = isinstance(owner, Foreign) and (owner.path.startswith("typing") or stdlib.find_class(owner.path))
        if is_generic or isinstance(owner, Alias):
            return Alias(node, self.scope)
        return UNKNOWN if isinstance(owner, Foreign) else self.element(owner, "__getitem__", node.lineno, key)

    def visit_Slice(self, node: ast.Slice) -> Value:
        return slice(*(part and plain(self.visit(part)) for part in (node.lower, node.upper, node.step)))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Value:
        value = self.visit(node.operand)
        value = facts.as_truth(value) if isinstance(node.op, ast.Not) else value
        return facts.fold(ast.UnaryOp(node.op, A), value) if isinstance(value, Fact | int) else UNKNOWN

    def visit_BinOp(self, node: ast.BinOp) -> Value:
        both = self.visit(node.left), self.visit(node.right)
        if isinstance(node.op, ast.BitOr) and any(map(_is_type, both)):
            return Alias(node, self.scope)
        is_known = facts.has_facts(*both) or not any(isinstance(one, Unknown | Instance) for one in both)
        return facts.fold(ast.BinOp(A, node.op, B), *both) if is_known else UNKNOWN

    def visit_Compare(self, node: ast.Compare) -> Value:
        pairs = pairwise([self.visit(operand) for operand in (node.left, *node.comparators)])
        return facts.decided([self._compare(op, *pair) for op, pair in zip(node.ops, pairs, strict=True)], is_and=True)

    def _compare(self, op: ast.cmpop, left: Value, right: Value) -> Value:
        if isinstance(right, NameListing) and isinstance(left, str):
            return facts.fold("not a" if isinstance(op, ast.NotIn) else "a", self.objects.has(right.owner, left))
        left = facts.as_truth(left) if right is None else left
        return facts.fold(ast.Compare(A, [op], [B]), left, right) if facts.has_facts(left, right) else PLAIN

    def visit_BoolOp(self, node: ast.BoolOp) -> Value:
        is_and, values = isinstance(node.op, ast.And), []
        with self.aside():
            for operand in node.values:
                values.append(self.visit(operand))
                self.guard = self.after(operand, values[-1], is_and)
        return facts.decided(values, is_and=is_and)

    def visit_IfExp(self, node: ast.IfExp) -> Value:
        test, ways = self.test(node.test), []
        for part, holds in (node.body, True), (node.orelse, False):
            with self.aside():
                self.guard = self.after(node.test, test, holds)
                ways.append((self.guard, self.visit(part)))
        return self.guard.chosen(ways)

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Value:
        if isinstance(node, ast.DictComp):
            values = self._rounds(node.generators, [node.key, node.value])
            return {UNKNOWN: merged(one for value in values for one in options(value))}
        items = list(self._rounds(node.generators, [node.elt]))
        return items if isinstance(node, ast.ListComp) else tuple(items)

    visit_SetComp = visit_GeneratorExp = visit_DictComp = visit_ListComp

    def _rounds(self, loops: Sequence[ast.comprehension], parts: Sequence[ast.expr]) -> Iterator[Value]:
        """The items of a comprehension. One round stands for all, except over the parts of a version."""
        loop = loops[0]
        source = self.visit(loop.iter)
        is_counted = isinstance(source, Fact) and isinstance(source.value, list | tuple) and len(source.value) > 0
        item = self.element(source, "__aiter__" if loop.is_async else "__iter__", loop.iter.lineno)
        for one in [replace(source, value=part) for part in source.value] if is_counted else [item]:
            with self.aside() as around:
                self.guard = around.assuming(dict(self._bound(loop.target, one)))
                for test in loop.ifs:
                    self.guard = self.after(test, self.visit(test), True)
                made = list(self._rounds(loops[1:], parts)) if loops[1:] else [self.visit(part) for part in parts][-1:]
                is_sure, is_left_out = is_counted and self.guard.doubts == around.doubts, self.guard.runs < around.runs
            yield from () if is_left_out else made if is_sure else map(_perhaps, made)


def _is_data(value: Value) -> bool:
    return isinstance(value, _DATA) and not (isinstance(value, Fact) and value.asked)


def _is_type(value: Value) -> bool:
    return isinstance(value, OwnClass | Alias) or (isinstance(value, Paired) and value.is_class)


def _perhaps(item: Value) -> Value:
    return replace(item, value=maybe(item.value)) if isinstance(item, Fact) else maybe(item)


def _entry(key: Value, value: Value) -> _Table:
    return {key if isinstance(key, str | int) else UNKNOWN: value}


def _entries(value: Value) -> _Table:
    first, *others = options(value)
    return first if isinstance(first, dict) and not others else {UNKNOWN: UNKNOWN}


def _loosened(table: _Table) -> _Table:
    """What a dict may be once code that is not followed has had its hands on it."""
    return {key: maybe(value) for key, value in table.items()} | {UNKNOWN: table.get(UNKNOWN, UNKNOWN)}

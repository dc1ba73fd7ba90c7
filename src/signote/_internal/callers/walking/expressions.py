"""Goes through an expression in the order in which Python would, and tells what it stands for."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from signote._internal.api.kinds import KindName
from signote._internal.callers.annotations import annotated
from signote._internal.callers.facts import as_truth, branches, fold, fold_all
from signote._internal.callers.judging.members import assignment, find_member
from signote._internal.callers.uses import Use
from signote._internal.callers.values import (
    GONE,
    OWN_ARGS,
    Argument,
    Call,
    Fact,
    Holder,
    Instance,
    Keywords,
    Later,
    Namespace,
    Offered,
    Outside,
    OwnClass,
    OwnFunction,
    Plain,
    Value,
    item_at,
    item_of,
    join,
    row_of,
    text_of,
)
from signote._internal.callers.walking import dicts
from signote._internal.callers.walking.cursor import Cursor
from signote._internal.callers.walking.idioms import library_owner, outside_call
from signote._internal.python import fields
from signote._internal.python.expressions import items_of, last_name
from signote._internal.python.program import Class, unwrap
from signote._internal.python.values import UNKNOWN, compute

_Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
_AWAITING = ("create_task", "ensure_future", "gather", "run", "run_until_complete", "shield", "wait_for")


class Evaluator(ast.NodeVisitor):
    """Each `visit_` method gives a value. A node without one has its parts visited, and is unknown."""

    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor

    def value(self, node: ast.AST | None) -> Value:
        value: Value = self.visit(node) if node else None
        return value

    def peek(self, node: ast.AST | None) -> Value:
        """Its value, with nothing reported."""
        return Evaluator(replace(self.cursor, is_rehearsal=True)).value(node)

    def type_later(self, annotation: ast.expr | None, namespace: Namespace) -> Later:
        """What an annotation says, once all that it may name is defined."""
        quiet = Evaluator(replace(self.cursor, namespace=namespace, is_rehearsal=True))
        return Later(lambda: annotated(annotation, quiet.value))

    def bind(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.cursor.namespace.names[name] = value
                if name in self.cursor.global_names:
                    self.cursor.summary.attributes.setdefault(name, []).append(value)
            case ast.Attribute(owner, name):
                self._set_attribute(owner, name, value, target.end_lineno or target.lineno)
            case ast.Subscript(owner, key):
                held, text = self.value(owner), text_of(self.value(key))
                if isinstance(held, Keywords):
                    self._update(owner, dicts.with_key(held, text, value))
            case ast.Starred(inner):
                self.bind(inner, Plain())
            case ast.Tuple(targets) | ast.List(targets):
                is_counted = not any(isinstance(part, ast.Starred) for part in targets[:-1])
                for index, part in enumerate(targets):
                    self.bind(part, self._item_at(value, Plain(index if is_counted else UNKNOWN)))
                self._check_unpacking(targets, value, target.lineno)

    def special(self, value: Value, method: str, line: int) -> Value:
        """The result of a special method that some syntax calls on an instance."""
        if not isinstance(value, Instance):
            return GONE if value is GONE else None
        found = self.cursor.attribute(value, method, line, is_called=True, error="TypeError")
        return self.cursor.call(found, Call(line, has_more_positional=True, is_awaited=None))

    def item(self, iterable: Value, line: int, *, is_async: bool = False) -> Value:
        iterator = self.special(iterable, "__aiter__" if is_async else "__iter__", line)
        return item_of(iterator or iterable, "collection")

    def narrowed(self, test: ast.expr, holds: bool) -> dict[str, Value]:
        """What `isinstance` tells of a variable where a test came out so."""
        match test:
            case ast.UnaryOp(ast.Not(), inner):
                return self.narrowed(inner, not holds)
            case ast.BoolOp(operator, operands) if isinstance(operator, ast.And) == holds:
                return {name: value for part in operands for name, value in self.narrowed(part, holds).items()}
            case ast.Call(ast.Name("isinstance"), [ast.Name(name), classes]) if holds:
                return {name: join(self.type_later(cls, self.cursor.namespace).value for cls in items_of(classes))}
        return {}

    def visit_Constant(self, node: ast.Constant) -> Value:
        return Plain(node.value)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Value:
        self.generic_visit(node)
        return Plain()

    def visit_Name(self, node: ast.Name) -> Value:
        return self.cursor.look_up(node.id, getattr(node, "lineno", 0))  # One from a string has no line.

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        return self.cursor.attribute(self.value(node.value), node.attr, node.end_lineno or node.lineno)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Value:
        self._update(node.target, value := self.value(node.value))
        return value

    def visit_Await(self, node: ast.Await) -> Value:
        inner = self._call(node.value, is_awaited=True) if isinstance(node.value, ast.Call) else self.value(node.value)
        return GONE if inner is GONE else item_of(inner, "awaitable")

    def visit_Yield(self, node: ast.Yield) -> Value:
        self.cursor.summary.results.append(Holder("collection", self.value(node.value)))
        return None

    def visit_Call(self, node: ast.Call) -> Value:
        return self._call(node, is_awaited=False)

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        owner, key = self.value(node.value), self.value(node.slice)
        if isinstance(owner, OwnClass | Offered):
            return owner  # A generic class, with its type arguments.
        if isinstance(owner, Outside):  # A type alias, such as `Optional[Client]`.
            return self.type_later(node, self.cursor.namespace).value if owner.path.startswith("typing") else None
        if isinstance(node.slice, ast.Slice):
            if isinstance(owner, Holder):
                return replace(owner, row=None)
            key = Plain(compute(node.slice))
        return self._item_at(owner, key) or item_of(owner, "mapping") or self.special(owner, "__getitem__", node.lineno)

    def visit_Compare(self, node: ast.Compare) -> Value:
        operands = [self.value(operand) for operand in (node.left, *node.comparators)]
        if operands[-1] == Plain(None):
            operands[0] = as_truth(operands[0])
        return fold(lambda first, *others: ast.Compare(first, node.ops, list(others)), operands) or Plain()

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Value:
        return fold(lambda operand: ast.UnaryOp(node.op, operand), [as_truth(self.value(node.operand))])

    def visit_BinOp(self, node: ast.BinOp) -> Value:
        chain = [node]
        while isinstance(chain[-1].left, ast.BinOp):  # Generated code adds up more terms than recursion could take.
            chain.append(chain[-1].left)
        value = self.value(chain[-1].left)
        for step in reversed(chain):
            value = _operation(step.op, value, self.value(step.right))
        return value

    def visit_BoolOp(self, node: ast.BoolOp) -> Value:
        goes_on_if = isinstance(node.op, ast.And)
        values: list[Value] = []
        possible: list[Value] = []
        with self._inner_names():
            is_reached = True
            for operand in node.values:
                with self.cursor.muted(not is_reached):
                    values.append(value := self.value(operand))
                if is_reached and branches(value)[goes_on_if] is not False:
                    possible.append(value)
                is_reached = is_reached and branches(value)[not goes_on_if] is True
                self.cursor.namespace.names.update(self.narrowed(operand, goes_on_if))
        if not goes_on_if and len(possible) == 1 and isinstance(possible[0], Offered):
            return possible[0]
        return fold_all(node.op, values) or (None if goes_on_if else join(possible))

    def visit_IfExp(self, node: ast.IfExp) -> Value:
        values = []
        for part, holds, runs in zip(
            (node.body, node.orelse), (True, False), branches(self.value(node.test)), strict=True
        ):
            with self.cursor.muted(runs is not True), self._inner_names():
                self.cursor.namespace.names.update(self.narrowed(node.test, holds))
                value = self.value(part)
            if runs is not False:
                values.append(value)
        return join(values)

    def visit_Lambda(self, node: ast.Lambda) -> Value:
        for default in (*node.args.defaults, *node.args.kw_defaults):
            self.value(default)
        with self._inner_names():
            self.cursor.namespace.names.update({a.arg: None for a in ast.walk(node.args) if isinstance(a, ast.arg)})
            self.value(node.body)
        return Plain()

    def visit_Dict(self, node: ast.Dict) -> Value:
        made = Keywords()
        for key, item in zip(node.keys, node.values, strict=True):
            text, value = text_of(self.value(key)), self.value(item)
            made = dicts.with_key(made, text, value) if key else dicts.merged(made, value)
        return made

    def visit_Tuple(self, node: ast.Tuple | ast.List | ast.Set) -> Value:
        items = [self.value(item) for item in node.elts]
        if not isinstance(node, ast.Tuple) or any(isinstance(item, ast.Starred) for item in node.elts):
            return Holder("collection", join(items))
        is_data = all(isinstance(item, Fact | Plain) for item in items)
        return (
            (fold(lambda *parts: ast.Tuple(list(parts)), items) or Plain(compute(node))) if is_data else row_of(items)
        )

    visit_List = visit_Set = visit_Tuple

    def visit_ListComp(self, node: _Comprehension) -> Value:
        with self._inner_names(), self.cursor.under(self.cursor.cover):
            sources = []
            for part in node.generators:
                sources.append(source := self.value(part.iter))
                self.bind(part.target, self.item(source, part.iter.lineno, is_async=bool(part.is_async)))
                for test in part.ifs:
                    if branches(self.value(test))[0] is not True:
                        self.cursor.cover = replace(self.cursor.cover, is_muted=True)
                    self.cursor.namespace.names.update(self.narrowed(test, True))
            if isinstance(node, ast.DictComp):
                self.value(node.key)
                return Holder("mapping", self.value(node.value))
            first, item = node.generators[0], self.value(node.elt)
        rounds = fold(
            lambda over: ast.ListComp(node.elt, [ast.comprehension(first.target, over, first.ifs, 0)]), sources[:1]
        )
        return rounds or Holder("collection", item)

    visit_SetComp = visit_GeneratorExp = visit_DictComp = visit_ListComp

    def _call(self, node: ast.Call, is_awaited: bool | None) -> Value:
        cursor, line = self.cursor, node.func.end_lineno or node.lineno
        if not isinstance(node.func, ast.Attribute):
            callee = self.value(node.func)
            return self._apply(callee, self._arguments(node, line, is_awaited))
        owner, name = self.value(node.func.value), node.func.attr
        if isinstance(owner, Fact | Holder | Keywords):
            call = self._arguments(node, line, is_awaited)
            values = [argument.value for argument in call.positional]
            if isinstance(owner, Fact):
                return fold(lambda o, *given: ast.Call(ast.Attribute(o, name), list(given), []), [owner, *values])
            if isinstance(owner, Keywords):
                self._update(node.func.value, dicts.after_method(owner, name, call))
            return dicts.method_result(owner, name)
        callee = cursor.attribute(owner, name, line, is_called=True)
        return self._apply(callee, self._arguments(node, line, is_awaited))

    def _apply(self, callee: Value, call: Call) -> Value:
        if isinstance(callee, Outside):
            return outside_call(self.cursor, callee.path, call)
        result = self.cursor.call(callee, call)
        # A function that is given a version, and whose result is not known, most likely compares it.
        is_test = isinstance(callee, OwnFunction | None) and isinstance(result, Plain | None)
        return Fact() if is_test and any(isinstance(given.value, Fact) for given in call.positional) else result

    def _arguments(self, node: ast.Call, line: int, is_awaited: bool | None) -> Call:
        positional: list[Argument] = []
        spread: list[Value] = []
        for given in _unstarred(node.args):
            if isinstance(given, ast.Starred):
                value = self.value(given.value)
                row = value.row if isinstance(value, Holder) else value.value if isinstance(value, Plain) else None
                if isinstance(row, tuple) and not spread:
                    positional += [Argument(given.lineno)] * len(row)
                else:
                    spread.append(value)
            elif spread:
                spread.append(self._argument(given).value)
            else:
                positional.append(self._argument(given, last_name(node) in _AWAITING))
        keywords: dict[str, Argument] = {}
        tables = []
        for keyword in node.keywords:
            if keyword.arg:
                keywords[keyword.arg] = replace(self._argument(keyword.value), line=keyword.lineno)
            else:
                tables.append(table := self.value(keyword.value))
                keywords |= dicts.as_arguments(table, keyword.lineno)
        rest = next((table for table in tables if isinstance(table, Keywords) and table.taken is not None), None)
        rest = rest and (rest if len(tables) == 1 else replace(rest, is_intact=False))
        return Call(
            line, tuple(positional), keywords, bool(spread), bool(tables), spread == [OWN_ARGS], rest, is_awaited
        )

    def _argument(self, node: ast.expr, may_await: bool = False) -> Argument:
        value = self._call(node, is_awaited=None) if isinstance(node, ast.Call) and may_await else self.value(node)
        if isinstance(value, Keywords):
            self._update(node, dicts.handed_away(value))
        return Argument(node.lineno, value)

    def _set_attribute(self, owner: ast.expr, name: str, value: Value, line: int) -> None:
        cursor, held = self.cursor, self.value(owner)
        if isinstance(owner, ast.Name) and owner.id == cursor.this:
            cursor.summary.attributes.setdefault(name, []).append(value)
        if not isinstance(held, Offered | Instance) or (isinstance(held, Instance) and isinstance(held.cls, OwnClass)):
            cursor.scan.ledger.defined.add(name)
        elif library := library_owner(held):
            member = find_member(library, name, held, cursor.scan.releases)
            if use := assignment(member, cursor.scan.releases):
                cursor.report(use, line)
            cursor.patch(member.path, held)

    def _check_unpacking(self, targets: Sequence[ast.expr], value: Value, line: int) -> None:
        """A named tuple with one field more no longer fits the same number of variables."""
        if isinstance(value, Instance) and isinstance(cls := value.cls, Offered):
            sides = [side for side in map(unwrap, (cls.old, cls.new)) if isinstance(side, Class)]
            counts = [len(fields.fields(side)) for side in sides if side.inherits("builtins.tuple")]
            is_fixed = not any(isinstance(target, ast.Starred) for target in targets)
            if is_fixed and len(counts) == 2 and counts[0] == len(targets) != counts[1]:
                message = f"{cls.path} has {counts[1]} fields now, and this unpacks {counts[0]}"
                kind: KindName = "parameter-added" if counts[1] > counts[0] else "parameter-removed"
                self.cursor.report(
                    Use("breaks", kind, cls.path, message, fix="take its fields by name", raises="ValueError"), line
                )

    def _update(self, variable: ast.expr, value: Value) -> None:
        """Records what a variable has become in the middle of an expression."""
        namespace = self.cursor.namespace
        while namespace.is_passing and namespace.outer:
            namespace = namespace.outer
        if isinstance(variable, ast.Name):
            namespace.names[variable.id] = value

    def _item_at(self, owner: Value, key: Value) -> Value:
        if isinstance(owner, Fact):
            return fold(ast.Subscript, [owner, key])
        return item_at(owner, key.value if isinstance(key, Plain) else None)

    @contextmanager
    def _inner_names(self) -> Iterator[None]:
        outer = self.cursor.namespace
        self.cursor.namespace = Namespace(outer, is_passing=True)
        yield
        self.cursor.namespace = outer


def _operation(operator: ast.operator, left: Value, right: Value) -> Value:
    match left, operator, right:
        case Plain(), _, Plain():
            return Plain()
        case Holder(row=tuple(first)), ast.Add(), Holder(row=tuple(second)):
            return row_of([*first, *second])
    return fold(lambda a, b: ast.BinOp(a, operator, b), [left, right])


def _unstarred(arguments: Sequence[ast.expr]) -> Iterator[ast.expr]:
    """With the items of `*[a, b]` in its place."""
    for given in arguments:
        match given:
            case ast.Starred(ast.List(items)):
                yield from _unstarred(items)
            case _:
                yield given

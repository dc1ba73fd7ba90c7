"""Goes through callers' statements in the order in which Python would run them with the new release. Nothing runs."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any, Literal

from signote._internal.callers.facts import Runs, branches, in_any_python
from signote._internal.callers.judging.members import deprecation
from signote._internal.callers.judging.subclasses import left_abstract, overrides
from signote._internal.callers.library.definitions import nodes_in, stores_in
from signote._internal.callers.values import (
    OWN_ARGS,
    Argument,
    Call,
    Fact,
    Holder,
    Instance,
    Keywords,
    Namespace,
    Offered,
    Outside,
    OwnClass,
    OwnFunction,
    Plain,
    Summary,
    Value,
    item_at,
    item_of,
    join,
    text_of,
)
from signote._internal.callers.walking import dicts
from signote._internal.callers.walking.branches import Handler, catching, errors_in, expecting, fork, is_fallback
from signote._internal.callers.walking.cursor import Cursor
from signote._internal.callers.walking.expressions import Evaluator
from signote._internal.callers.walking.guards import Cover
from signote._internal.callers.walking.idioms import fixture, library_owner
from signote._internal.callers.walking.imports import bind_import, bind_import_from
from signote._internal.python.expressions import argument, dotted_name, last_name
from signote._internal.python.outline.bodies import Def, as_def, first_parameter, global_names, statements

_MAX_DEPTH = 20
_ANY_ERROR = ast.Name("BaseException")
_EXITS = ("os._exit", "sys.exit")
_SKIPS = ("pytest.skip", "self.skipTest")
_SKIPPING = {"skipIf": False, "skipif": False, "xfail": False, "skipUnless": True}
"""Each decorator, with how its test has to come out for the function to run."""


class Walker(Evaluator):
    def __init__(self, cursor: Cursor, *, postpones_annotations: bool, cls: OwnClass | None = None) -> None:
        super().__init__(cursor)
        self.postpones_annotations = postpones_annotations
        self.cls = cls
        """The class whose body this is."""
        self._jumps: list[dict[str, Value]] = []
        """The names as they were at each `break` and `continue` of the innermost loop."""

    def block(self, body: Sequence[ast.stmt]) -> None:
        for statement in body:
            self.visit(statement)

    def visit_Import(self, node: ast.Import) -> None:
        bind_import(self.cursor, node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.postpones_annotations |= node.module == "__future__" and any(a.name == "annotations" for a in node.names)
        bind_import_from(self.cursor, node)

    def visit_Expr(self, node: ast.Expr) -> None:
        self.value(node.value)
        callee = dotted_name(node.value.func) if isinstance(node.value, ast.Call) else None
        if callee in _SKIPS:
            self.cursor.exit = "returned"
        elif callee in _EXITS:
            self.visit_Raise(ast.Raise())

    def visit_Assign(self, node: ast.Assign) -> None:
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                self.visit_FunctionDef(as_def(name, function))
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(items)) if len(targets) == len(items):
                for target, value in list(zip(targets, map(self.value, items), strict=True)):
                    self.bind(target, value)
            case _:
                value = self.value(node.value)
                for target in node.targets:
                    self.bind(target, value)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        before, _ = self.value(node.target), self.value(node.value)
        if isinstance(node.target, ast.Name):
            is_list = isinstance(before, Plain | Holder)
            self.bind(node.target, Plain() if is_list else None)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        namespace = self.cursor.namespace
        if self.cls or not isinstance(self.cursor.cover.owner, OwnFunction):  # A local variable's is never evaluated.
            self._annotation(node.annotation)
        value = self.value(node.value)
        if self.cls and isinstance(node.target, ast.Name):
            self.bind(node.target, self.type_later(node.annotation, namespace.outer or namespace))
        else:
            self.bind(node.target, self._declared(value, node.annotation))

    def visit_TypeAlias(self, node: Any) -> None:
        """A `type` statement, whose value Python does not evaluate. Its class is new in Python 3.12."""
        self.bind(node.name, self.type_later(node.value, self.cursor.namespace))

    def visit_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            match target:
                case ast.Subscript(ast.Name() as variable, key) if isinstance(table := self.value(variable), Keywords):
                    self.bind(variable, dicts.without_key(table, text_of(self.value(key))))
                case ast.Attribute(owner) | ast.Subscript(owner):
                    self.value(owner)

    def visit_Return(self, node: ast.Return) -> None:
        value = self.value(node.value) if node.value else Plain(None)
        summary = self.cursor.summary
        (summary.muted_results if self.cursor.is_muted else summary.results).append(value)
        self.cursor.exit = self.cursor.exit or "returned"

    def visit_Break(self, node: ast.Break | ast.Continue) -> None:
        if not self.cursor.is_muted:
            self._jumps.append(dict(self.cursor.namespace.names))
        self.cursor.exit = self.cursor.exit or "returned"

    visit_Continue = visit_Break

    def visit_Raise(self, node: ast.Raise) -> None:
        self.generic_visit(node)
        # A function may refuse a release. If a module does, none of the program runs, and it is still to be checked.
        self.cursor.exit = self.cursor.exit or (
            "raised" if self.cursor.cover.owner is self.cursor.module else "refused"
        )

    def visit_Assert(self, node: ast.Assert) -> None:
        self.visit_If(ast.If(node.test, [], [ast.Raise(node.msg)]))

    def visit_If(self, node: ast.If) -> None:
        cursor = self.cursor
        is_for_typing = last_name(node.test) in ("TYPE_CHECKING", "MYPY")
        is_not_for_typing = isinstance(node.test, ast.UnaryOp) and last_name(node.test.operand) == "TYPE_CHECKING"
        test = Fact(is_not_for_typing) if is_for_typing or is_not_for_typing else self.value(node.test)
        test = in_any_python(node.test) or test

        def read(body: Sequence[ast.stmt], holds: bool) -> None:
            cursor.namespace.names.update(self.narrowed(node.test, holds))
            only_for_typing = is_for_typing if holds else is_not_for_typing
            with cursor.under(replace(cursor.cover, is_for_typing=True) if only_for_typing else cursor.cover):
                self.block(body)

        if_so, if_not = branches(test)
        fork(cursor, [(if_so, partial(read, node.body, True)), (if_not, partial(read, node.orelse, False))])

    def visit_While(self, node: ast.While) -> None:
        self._loop(node, branches(self.value(node.test))[0])

    def visit_For(self, node: ast.For | ast.AsyncFor) -> None:
        item = self.item(self.value(node.iter), node.iter.lineno, is_async=isinstance(node, ast.AsyncFor))
        self.bind(node.target, item)
        self._loop(node)

    visit_AsyncFor = visit_For

    def visit_With(self, node: ast.With | ast.AsyncWith) -> None:
        cursor, cover, is_async = self.cursor, self.cursor.cover, isinstance(node, ast.AsyncWith)
        for item in node.items:
            manager = self.value(item.context_expr)
            entered = self.special(manager, "__aenter__" if is_async else "__enter__", item.context_expr.lineno)
            if item.optional_vars:
                held = manager if isinstance(manager, Plain) else item_of(manager, "context")
                self.bind(item.optional_vars, held or (item_of(entered, "awaitable") if is_async else entered))
            cover = expecting(cover, item.context_expr, self.peek)
        if cover is cursor.cover:
            self.block(node.body)
        else:
            self._attempt(node.body, cover, [(True, lambda: None)], ())

    visit_AsyncWith = visit_With

    def visit_Try(self, node: ast.Try | ast.TryStar) -> None:
        cursor = self.cursor

        def handle(handler: ast.ExceptHandler, falls_back: bool) -> None:
            self.value(handler.type)
            if handler.name:
                cursor.namespace.names[handler.name] = self.type_later(handler.type, cursor.namespace).value
            with cursor.under(replace(cursor.cover, is_fallback=falls_back)):
                self.block(handler.body)

        handlers = [Handler(one, errors_in([one.type or _ANY_ERROR], self.peek)) for one in node.handlers]
        kinds = ((handler.node, is_fallback(handler, node.body, cursor.scan.releases.package)) for handler in handlers)
        ways = [(falls_back, partial(handle, handler, falls_back)) for handler, falls_back in kinds]
        self._attempt(node.body, catching(cursor.cover, node.body, handlers), ways, node.orelse)
        how, self.cursor.exit = self.cursor.exit, None
        self.block(node.finalbody)
        self.cursor.exit = self.cursor.exit or how

    visit_TryStar = visit_Try

    def visit_Match(self, node: ast.Match) -> None:
        def read(case: ast.match_case) -> None:
            self.visit(case.pattern)
            captures = (getattr(part, "name", getattr(part, "rest", None)) for part in ast.walk(case.pattern))
            self.cursor.namespace.names.update(dict.fromkeys(filter(None, captures)))
            if isinstance(case.pattern, ast.MatchClass) and isinstance(node.subject, ast.Name):
                self.bind(node.subject, self.type_later(case.pattern.cls, self.cursor.namespace).value)
            self.value(case.guard)
            self.block(case.body)

        runs = None if isinstance(self.value(node.subject), Fact) else True
        fork(self.cursor, [*((runs, partial(read, case)) for case in node.cases), (runs, lambda: None)])

    def visit_FunctionDef(self, node: Def) -> None:
        cursor = self.cursor
        decorators = [self.value(decorator) for decorator in node.decorator_list]
        for default in (*node.args.defaults, *node.args.kw_defaults):
            self.value(default)
        for annotation in (*(parameter.annotation for parameter in _parameters(node)), node.returns):
            self._annotation(annotation)
        around = (cursor.namespace.outer if self.cls else None) or cursor.namespace
        function = OwnFunction(node, _kind(node, self.cls), self.type_later(node.returns, around))
        is_muted = cursor.is_muted or not self._is_run(node)
        body = _FunctionBody(
            function, replace(cursor, namespace=around, method_of=self.cls, cover=Cover(function, is_muted)), self
        )
        function.summary = body.summary
        if not cursor.is_rehearsal:
            cursor.scan.pending.appendleft((cursor.module, body.read))
            cursor.scan.ledger.homes[function] = cursor.cover.owner
        decorated = self._decorate(node, decorators, function)
        for name in _attributes_set(node) if self.cls else global_names(node.body):
            (cursor if self.cls else cursor.module).namespace.setters.setdefault(name, []).append(function)
        for shared in (statement for statement in statements(node.body) if isinstance(statement, ast.Nonlocal)):
            cursor.namespace.names.update(dict.fromkeys(shared.names))  # Any call may now rebind it.
        if not any(last_name(decorator) in ("deleter", "setter") for decorator in node.decorator_list):
            cursor.namespace.names[node.name] = function if self.cls else decorated

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        cursor = self.cursor
        decorators = [self.value(decorator) for decorator in node.decorator_list]
        bases = [self.value(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases]
        for keyword in node.keywords:
            self.value(keyword.value)
        cls = OwnClass(node, bases, Namespace((cursor.namespace.outer if self.cls else None) or cursor.namespace))
        cover = replace(cursor.cover, is_muted=cursor.is_muted or not self._is_run(node))
        inside = replace(cursor, namespace=cls.namespace, cover=cover, exit=None)
        Walker(inside, postpones_annotations=self.postpones_annotations, cls=cls).block(node.body)
        cursor.scan.ledger.defined.update(cls.namespace.names)
        for base, written in zip(bases, node.bases, strict=True):
            if isinstance(base, Offered) and (use := deprecation(base)):
                inside.report(use, written.lineno)
            elif isinstance(base, OwnClass):
                base.is_put_to_use = True
        inside.report_all(overrides(cls, cursor.scan.releases))
        cursor.scan.pending.append((cursor.module, lambda: inside.report_all(left_abstract(cls))))
        self._decorate(node, decorators, cls)
        cursor.namespace.names[node.name] = cls

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, runs: Runs = True) -> None:
        """The body is read as in the first round. A branch in it may only run in a later one, after a rebinding."""
        cursor = self.cursor
        plain = list(takewhile(lambda statement: not isinstance(statement, ast.If | ast.Match), node.body))
        later = self._rebound_in(node.body) if len(plain) < len(node.body) and not cursor.is_rehearsal else {}
        start = {name: cursor.namespace.names[name] for name in later}

        def read() -> None:
            self.block(plain)
            names = cursor.namespace.names
            names.update({name: join([start[name], later[name]]) for name in later if names.get(name) is start[name]})
            self.block(node.body[len(plain) :])

        self._round(runs, read)
        self.block(node.orelse)

    def _round(self, runs: Runs, read: Callable[[], None]) -> None:
        """Reads a loop's body, and joins the names of every way out of it."""
        outer, self._jumps = self._jumps, []
        fork(self.cursor, [(runs, read), (True, lambda: None)])
        names = self.cursor.namespace.names
        for jump in self._jumps:
            names.update({name: join([names[name], jump[name]]) for name in jump if name in names})
        self._jumps = outer

    def _rebound_in(self, body: Sequence[ast.stmt]) -> dict[str, Value]:
        """What a round of a loop makes of the variables that hold the library's objects when it starts."""
        names = self.cursor.namespace.names
        held = [name for name, value in names.items() if isinstance(value, Instance) and library_owner(value)]
        stored = {node.id for node in nodes_in(body if held else (), ast.Name) if isinstance(node.ctx, ast.Store)}
        if not (rebound := stored.intersection(held)):
            return {}
        namespace = Namespace(self.cursor.namespace.outer, dict(names))
        quiet = replace(self.cursor, namespace=namespace, summary=Summary(), is_rehearsal=True)
        walker = Walker(quiet, postpones_annotations=True, cls=self.cls)
        walker._round(True, partial(walker.block, body))
        return {name: namespace.names[name] for name in rebound}

    def _attempt(
        self,
        body: Sequence[ast.stmt],
        cover: Cover,
        handlers: Sequence[tuple[bool, Callable[[], None]]],
        orelse: Sequence[ast.stmt],
    ) -> None:
        """A block whose errors are handled. Each handler comes with whether it is only a fallback for the library."""
        cursor, namespace = self.cursor, self.cursor.namespace
        before, earlier_exit = dict(namespace.names), cursor.exit
        successes, failures = cursor.successes, cursor.failures
        with cursor.under(cover):
            self.block(body)
        after, how = namespace.names, cursor.exit
        has_worked = cursor.successes > successes and cursor.failures == failures

        def go_on() -> None:
            namespace.names, cursor.exit = dict(after), how
            self.block(orelse)

        namespace.names, cursor.exit = after | before, earlier_exit
        ways: list[tuple[Runs, Callable[[], None]]] = [(how != "failed" or not handlers, go_on)]
        fork(cursor, [*ways, *((not (has_worked and is_fallback), handle) for is_fallback, handle in handlers)])

    def _declared(self, value: Value, annotation: ast.expr) -> Value:
        """What a variable holds, by its value or by its annotation, whichever tells more."""
        if isinstance(value, Fact | Offered | OwnClass) or last_name(annotation) == "Final":
            return value
        declared = self.type_later(annotation, self.cursor.namespace).value
        if isinstance(value, Keywords):
            return replace(value, item=item_of(declared, "mapping") or value.item)
        is_of_outside = isinstance(item_at(value, 0), Outside)  # Such as a tuple of errors.
        return value if is_of_outside else declared or value

    def _annotation(self, node: ast.expr | None) -> None:
        if node and not self.postpones_annotations:
            self.value(node)

    def _decorate(self, node: Def | ast.ClassDef, decorators: Sequence[Value], target: Value) -> Value:
        """A decorator is taken to leave its target as it is, unless it is known to make an instance."""
        for written, decorator in reversed(list(zip(node.decorator_list, decorators, strict=True))):
            if isinstance(decorator, Offered | Holder):
                call = Call(written.lineno, (Argument(written.lineno, target),), is_awaited=None)
                target = made if isinstance(made := self.cursor.call(decorator, call), Instance) else target
        return target

    def _is_run(self, node: Def | ast.ClassDef) -> bool:
        """Whether no decorator skips a test for the release's sake."""
        calls = (call for call in node.decorator_list if isinstance(call, ast.Call) and last_name(call) in _SKIPPING)
        tests = ((self.peek(argument(call, 0, "condition")), _SKIPPING[last_name(call)]) for call in calls)
        return all(branches(test)[not holds] is True for test, holds in tests)


class _FunctionBody:
    """A function's body. It is read in its turn, and once before that if a caller needs to know what it does."""

    def __init__(self, function: OwnFunction, around: Cursor, walker: Walker) -> None:
        self._function = function
        self._around = around
        self._postpones_annotations = walker.postpones_annotations
        self._summary: Summary | None = None

    def summary(self) -> Summary:
        scan = self._around.scan
        if self._summary is None and scan.depth < _MAX_DEPTH:
            scan.depth += 1
            try:
                self.read(is_rehearsal=True)
            finally:
                scan.depth -= 1
        return self._summary or Summary()

    def read(self, *, is_rehearsal: bool = False) -> None:
        node, around, summary = self._function.node, self._around, Summary()
        self._summary = self._summary or summary
        cls = around.method_of if self._function.kind != "function" else None
        this = first_parameter(node) if cls else None
        cursor = replace(
            around,
            namespace=Namespace(around.namespace),
            summary=summary,
            is_rehearsal=is_rehearsal,
            this=this,
            global_names=frozenset(() if around.method_of else global_names(node.body)),
            exit=None,
        )
        walker, names = Walker(cursor, postpones_annotations=self._postpones_annotations), cursor.namespace.names
        is_given_fixtures = node.name.startswith("test") or self._function.is_decorated("fixture")
        for parameter in _parameters(node):
            given = fixture(around, parameter.arg) if is_given_fixtures else None
            names[parameter.arg] = given or walker.type_later(parameter.annotation, around.namespace).value
        if cls and this:
            names[this] = cls if self._function.kind == "classmethod" else Instance(cls)
        if node.args.vararg:
            names[node.args.vararg.arg] = OWN_ARGS
        if node.args.kwarg:
            names[node.args.kwarg.arg] = Keywords(taken=frozenset())
        walker.block(node.body)


def _parameters(node: Def) -> list[ast.arg]:
    arguments = node.args
    return [
        *arguments.posonlyargs,
        *arguments.args,
        *arguments.kwonlyargs,
        *filter(None, (arguments.vararg, arguments.kwarg)),
    ]


def _kind(node: Def, cls: OwnClass | None) -> Literal["function", "method", "classmethod", "property"]:
    decorators = set(map(last_name, node.decorator_list))
    if cls is None or "staticmethod" in decorators:
        return "function"
    if "classmethod" in decorators or node.name in ("__class_getitem__", "__init_subclass__", "__new__"):
        return "classmethod"
    return "property" if any(name.endswith("property") for name in decorators) else "method"


def _attributes_set(method: Def) -> set[str]:
    return {store.name for store in stores_in(method) if store.owner == first_parameter(method)}

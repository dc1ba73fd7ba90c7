"""Goes once through the statements of callers' code, as the new release would, and notes their uses."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec import structs

from signote._internal.callers import names
from signote._internal.callers.expressions import OWN_ARGS, Expressions
from signote._internal.callers.forwarding import error_of
from signote._internal.callers.objects import Objects, tells_of_a_type
from signote._internal.callers.releases import packages_of
from signote._internal.callers.uses import (
    Alias,
    Attempt,
    LineGuard,
    Method,
    OwnClass,
    OwnFunction,
    OwnModule,
    OwnScope,
    Runs,
    Use,
)
from signote._internal.callers.values import (
    CallArguments,
    Fact,
    Gone,
    Later,
    Paired,
    Passed,
    Placeholder,
    Reached,
    forced,
    merged,
    options,
)
from signote._internal.python import stdlib
from signote._internal.python.expressions import last_name, parse_expression
from signote._internal.python.outline import bodies
from signote._internal.python.paths import leaf
from signote._internal.python.values import ABSENT, REST, UNKNOWN, Foreign, Instance, Value

_Names = dict[str, Value]
_End = tuple[LineGuard, _Names]

_MAX_PROBE = 3
_JUMPS = (ast.Break, ast.Continue, ast.Return)
_EXITS = tuple(map(Foreign, ("builtins.exit", "builtins.quit", "os._exit", "os.abort", "sys.exit")))
_SKIPPING = {"skipIf": False, "skipif": False, "xfail": False, "skipUnless": True}
"""Each decorator, with how its test has to come out for the function to run."""
_EXPECTING = ("assertRaises", "assertRaisesRegex", "raises", "suppress")
_COPING_ERRORS = {"AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError"}
_READERS_OF_ANNOTATIONS = {"pydantic", "pydantic_settings"}
"""Their classes and decorators evaluate annotations even where Python does not."""


def walk(objects: Objects, module: OwnModule, body: Sequence[ast.stmt]) -> None:
    """Its top level. The body of each function waits until it is needed, since it may use names that come later."""
    _Statements(objects, module, LineGuard(module)).block(body)


class _Statements(Expressions):
    jumps: list[_End] | None = None
    """Where each `break` and `continue` of the innermost loop left it."""
    other_imports: tuple[Value, ...] = ()
    """The modules that it has imported, and that are no library's."""

    def block(self, body: Iterable[ast.stmt]) -> None:
        for statement in body:
            self.visit(statement)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            module, top = self._import(alias.name, alias.lineno), alias.name.partition(".")[0]
            if not alias.asname and top != alias.name:
                start, module = len(self.uses), self.imported(top, alias.lineno)
                del self.uses[start:]
            self.set(alias.asname or top, module)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = self._import(node.module or "", node.lineno, node.level)
        for alias in node.names:
            self.module.postpones_annotations |= (node.module, alias.name) == ("__future__", "annotations")
            if alias.name == "*":
                self.scope.names |= self._starred(module)
            elif isinstance(module, OwnModule):  # It may import this one in turn, so it is not walked before its time.
                if submodule := self.objects.modules.submodule(module, alias.name):
                    self.use(submodule, alias.lineno)
                self.set(alias.asname or alias.name, Later(partial(self.objects.attribute, module, alias.name)))
            else:
                self.set(alias.asname or alias.name, self.read(module, alias.name, alias.lineno, "import"))

    def _import(self, path: str, line: int, level: int = 0) -> Value:
        module = self.imported(path, line, level)
        self.other_imports += () if isinstance(module, Paired | Gone) else (module,)
        return module

    def _starred(self, module: Value) -> _Names:
        if isinstance(module, OwnModule):
            self.objects.walk(module)
            return {name: value for name, value in module.names.items() if not name.startswith("_")}
        return names.starred(module, self.scope.names, self.objects.releases) if isinstance(module, Paired) else {}

    def visit_Expr(self, node: ast.Expr) -> None:
        if not isinstance(call := node.value, ast.Call):
            self.visit(call)
            return
        self.visit_Call(call, is_used=False)
        callee = self.peek(call.func) if last_name(call) in ("skip", "exit", "quit", "_exit", "abort") else None
        if callee in _EXITS:
            self._raise()
        elif callee == Foreign("pytest.skip") or last_name(call) == "skipTest":
            self.guard = self.guard.at_most(Runs.NEVER)

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.bind(target, value)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        value = self.visit_BinOp(ast.BinOp(node.target, node.op, node.value))
        if isinstance(node.target, ast.Name):
            self.set(node.target.id, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        cls = self.scope if isinstance(self.scope, OwnClass) else None
        if self.scope is not self.function:  # A local variable's is never evaluated.
            self._annotation(node.annotation, [*cls.decorators, *cls.lineage] if cls else ())
        value = self.visit(node.value) if node.value else UNKNOWN
        if cls and isinstance(node.target, ast.Name):
            cls.fields.add(node.target.id)
        value = self.objects.annotated(UNKNOWN if cls else value, node.annotation, self._around)
        self.bind(node.target, forced(value) if self.scope is self.function else value)

    def visit_TypeAlias(self, node: Any) -> None:
        """A `type` statement, whose value Python does not evaluate. Its class is new in Python 3.12."""
        self.bind(node.name, Alias(node.value, self.scope))

    def visit_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if isinstance(target, ast.Subscript):
                self.bind(target, ABSENT)
            elif isinstance(target, ast.Attribute):
                self.visit(target.value)

    def visit_Return(self, node: ast.Return) -> None:
        self.give("return", self.visit(node.value) if node.value else None)
        self.guard = self.guard.at_most(Runs.NEVER)

    def visit_Break(self, node: ast.Break | ast.Continue) -> None:
        if self.jumps is not None:
            self.jumps.append((self.guard, dict(self.scope.names)))
        self.guard = self.guard.at_most(Runs.NEVER)

    visit_Continue = visit_Break

    def visit_Raise(self, node: ast.Raise) -> None:
        self.generic_visit(node)
        self._raise()

    def _raise(self) -> None:
        """A function may refuse a release. If a module does, no code runs, and all of it is still to be checked."""
        if self.function:
            self.guard = self.guard.at_most(Runs.NEVER)

    # Branches

    def visit_Assert(self, node: ast.Assert) -> None:
        self.visit_If(ast.If(node.test, [], [ast.Raise(node.msg)]))

    def visit_If(self, node: ast.If) -> None:
        test, ways = self.test(node.test), ((node.body, True), (node.orelse, False))
        self._join([self._way(self.after(node.test, test, holds), partial(self.block, body)) for body, holds in ways])

    def visit_Match(self, node: ast.Match) -> None:
        """It is read as the `if` that does the same."""
        subject = node.subject if isinstance(node.subject, ast.Name) else ast.copy_location(ast.Name("match"), node)
        self.set(subject.id, self.visit(node.subject))
        rest: list[ast.stmt] = []
        for case in reversed(node.cases):
            parts = list(ast.walk(case.pattern))
            match case.pattern:
                case ast.MatchValue(value):
                    test: ast.expr = ast.Compare(subject, [ast.Eq()], [value])
                case ast.MatchClass(cls):
                    test = ast.Call(ast.Name("isinstance"), [subject, cls], [])
                case ast.MatchAs(None):
                    test = ast.Constant(True)
                case _:
                    test = ast.JoinedStr([one.value for one in parts if isinstance(one, ast.MatchValue)])
            captured = (vars(one).get("name") or vars(one).get("rest") for one in parts)
            body = [ast.Assign([ast.Name(name) for name in captured if name], ast.expr()), *case.body]
            test = ast.BoolOp(ast.And(), [test, *filter(None, [case.guard])])
            rest = [ast.If(ast.fix_missing_locations(ast.copy_location(test, case.pattern)), body, rest)]
        self.block(rest)

    def _way(self, guard: LineGuard, walk: Callable[[], object]) -> _End:
        """Takes one way from here, and comes back."""
        start = self.guard, self.scope.names
        self.guard, self.scope.names = guard, dict(self.scope.names)
        walk()
        end = self.guard, self.scope.names
        self.guard, self.scope.names = start
        return end

    def _join(self, ends: Sequence[_End]) -> None:
        """Goes on from where the ways meet again."""
        start = self.scope.names
        changed = {name for _, own in ends for name, value in own.items() if start.get(name, ABSENT) is not value}
        self.scope.names = start | {
            name: self.guard.chosen([(guard, guard.assumed.get(name, own[name])) for guard, own in ends if name in own])
            for name in changed
        }
        going_on = [guard for guard, _ in ends if guard.runs >= self.guard.runs]
        guard = going_on[0] if len(going_on) == 1 else self.guard.at_most(max(guard.runs for guard, _ in ends))
        self.guard = guard.forgetting(changed)

    def visit_While(self, node: ast.While) -> None:
        self._loop(node, self.after(node.test, self.test(node.test), True))

    def visit_For(self, node: ast.For | ast.AsyncFor) -> None:
        protocol = "__iter__" if isinstance(node, ast.For) else "__aiter__"
        self.bind(node.target, self.element(self.visit(node.iter), protocol, node.iter.lineno))
        self._loop(node, self.guard)

    visit_AsyncFor = visit_For

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, entry: LineGuard) -> None:
        """The body is read as in the first round. A branch in it may only run in a later one, after a rebinding."""
        first = list(takewhile(lambda statement: not isinstance(statement, ast.If | ast.Match), node.body))
        before, outer, jumps = self.scope.names, self.jumps, list[_End]()

        def walk() -> None:
            self.block(first)
            start, rest = len(self.uses), partial(self.block, node.body[len(first) :])
            ends = [self._way(self.guard, rest), *jumps]
            own = self.scope.names
            kept = (name for name, value in before.items() if own.get(name) is value and tells_of_a_type(value))
            if rebound := [name for name in kept if any(end.get(name) is not own[name] for _, end in ends)]:
                del self.uses[start:]
                self.scope.names |= {name: merged([own[name], *(end[name] for _, end in ends)]) for name in rebound}
                rest()
            else:
                self.guard, self.scope.names = ends[0]

        self.jumps = jumps
        end, self.jumps = self._way(entry, walk), outer
        self._join([(self.guard, before), end, *jumps])
        past_else = [(self.guard, self.scope.names)] if jumps else []
        self._join([self._way(self.guard, partial(self.block, node.orelse)), *past_else])

    # Handlers

    def visit_With(self, node: ast.With | ast.AsyncWith) -> None:
        expected = []
        for item in node.items:
            if isinstance(made := item.context_expr, ast.Call) and last_name(made) in _EXPECTING:
                expected.append(ast.ExceptHandler(ast.Tuple(made.args), None, []))
            protocol = "__enter__" if isinstance(node, ast.With) else "__aenter__"
            entered = self.element(self.visit(made), protocol, made.lineno)
            if item.optional_vars:
                self.bind(item.optional_vars, entered)
        self._try(ast.Try(node.body, expected, [], []), is_probe=True) if expected else self.block(node.body)

    visit_AsyncWith = visit_With

    def visit_Try(self, node: ast.Try | ast.TryStar) -> None:
        guard = self.guard
        self._try(node, is_probe=_only_imports(node.body) or len(list(bodies.statements(node.body))) <= _MAX_PROBE)
        ended, self.guard = self.guard, guard.forgetting(set(guard.assumed)) if node.finalbody else self.guard
        self.block(node.finalbody)
        self.guard = ended.at_most(self.guard.runs)

    visit_TryStar = visit_Try

    def _try(self, node: ast.Try | ast.TryStar, *, is_probe: bool) -> None:
        errors = {one: {*_errors(self.peek(one.type))} if one.type else {"BaseException"} for one in node.handlers}
        coping = frozenset(name for one, named in errors.items() if not self._gives_up(one.body) for name in named)
        around, before, imports = self.guard, self.scope.names, len(self.other_imports)
        tried: list[Use] = []
        guard, own = self._way(around, partial(self._attempt, node.body, Attempt(coping, is_probe), tried))
        others = self.other_imports[imports:]
        has_failed = any(error_of(one, self.objects) for one in tried)
        has_worked = not has_failed and any(isinstance(one.what, Reached) for one in tried)

        def go_on() -> None:
            self.scope.names |= own
            self.block(node.orelse)

        def handle(handler: ast.ExceptHandler) -> None:
            self.scope.names = own | before
            caught = self.visit(handler.type) if handler.type else UNKNOWN
            self.scope.names |= {handler.name: self.objects.instance_of(caught)} if handler.name else {}
            is_about_names = _only_imports(node.body) or (is_probe and errors[handler] <= _COPING_ERRORS)
            if is_about_names and not others:
                self.guard = structs.replace(self.guard.at_most(Runs.NO if has_worked else Runs.YES), is_fallback=True)
            elif is_about_names and all(isinstance(one, Foreign) and stdlib.has_module(one.path) for one in others):
                self.guard = self.guard.after(Fact(), True)  # It may be for a Python that is long gone.
            self.block(handler.body)
            self.guard = structs.replace(self.guard, doubts=around.doubts, is_fallback=around.is_fallback)

        self._join([self._way(guard, go_on), *(self._way(around, partial(handle, one)) for one in node.handlers)])
        if guard.runs == Runs.NO < around.runs:
            self._leave_placeholders(own, before)

    def _attempt(self, body: Sequence[ast.stmt], attempt: Attempt, tried: list[Use]) -> None:
        """What follows an error that the attempt catches does not run. `tried` gets the uses that do."""
        around = self.guard.attempts
        self.guard = structs.replace(self.guard, attempts=(*around, attempt))
        for statement in body:
            start = len(self.uses)
            self.visit(statement)
            for use in (use for use in self.uses[start:] if use.guard.is_sure):
                tried.append(use)
                error = error_of(use, self.objects)
                if next((one for one in reversed(use.guard.attempts) if one.catches(error)), None) is attempt:
                    self.guard = self.guard.at_most(Runs.NO)
        self.guard = structs.replace(self.guard, attempts=around)

    def _leave_placeholders(self, tried: _Names, before: _Names) -> None:
        """For each name that a `try` failed to bind, and that its handler left as None or did not bind either."""
        own = self.scope.names
        changed = {name: own[name] for name, value in tried.items() if before.get(name, ABSENT) is not value}
        has_flag = any(isinstance(one, Fact) and one.value is not None for one in changed.values())
        for name, left in changed.items():
            is_empty = left is (lost := tried[name]) or (isinstance(left, Fact) and left.value is None)
            if is_empty and isinstance(lost, Gone) and lost.fault:
                own[name] = Placeholder(lost.fault, left is lost, has_flag)

    def _gives_up(self, body: Sequence[ast.stmt]) -> bool:
        """Whether it can only end by raising an error, or by ending the program."""
        match body[-1:]:
            case [ast.Raise()]:
                ends = True
            case [ast.If(_, then, otherwise)]:
                ends = self._gives_up(then) and self._gives_up(otherwise)
            case [ast.Expr(ast.Call(ast.Name() | ast.Attribute(ast.Name()) as written))]:
                callee = one.function if isinstance(one := self.peek(written), Method) else one
                ends = callee in _EXITS or (isinstance(callee, OwnFunction) and callee.never_returns)
            case _:
                return False
        return ends and not any(isinstance(one, _JUMPS) for one in bodies.statements(body))

    # Definitions

    def visit_Lambda(self, node: ast.Lambda) -> Value:
        function = self._function(node, "lambda", [ast.Return(node.body)], {})
        self.objects.walk(function)  # It sees the variables as they are here.
        return function

    def visit_FunctionDef(self, node: bodies.Def) -> None:
        decorators = [self.visit(one) for one in node.decorator_list]
        function = self._function(node, node.name, node.body, self._callees(node))
        for annotation in (*(parameter.annotation for parameter, _ in _parameters(node.args)), node.returns):
            self._annotation(annotation, function.decorators.values())
        for name in dict(bodies.stores(node)) if function.cls and function.kind != "function" else ():
            self.scope.setters.setdefault(f".{name}", []).append(function)
        decorated = self._decorated(node, decorators, function)
        if function.decorators.keys().isdisjoint(("deleter", "setter")):
            self.set(node.name, function if function.cls else decorated)

    visit_AsyncFunctionDef = visit_FunctionDef

    def _function(
        self, node: bodies.Def | ast.Lambda, name: str, body: Sequence[ast.stmt], decorators: _Names
    ) -> OwnFunction:
        for default in filter(None, (*node.args.defaults, *node.args.kw_defaults)):
            self.visit(default)
        guard = self._unless_skipped(getattr(node, "decorator_list", ()))
        function = OwnFunction(
            name=name,
            outer=self._around,
            module=self.module,
            guard=guard,
            line=node.lineno,
            arguments=node.args,
            returns=getattr(node, "returns", None),
            cls=self.scope if isinstance(self.scope, OwnClass) and name != "lambda" else None,
            decorators=decorators,
            is_async=isinstance(node, ast.AsyncFunctionDef),
            never_returns=self._gives_up(body),
        )
        entry = LineGuard(function, guard.runs, guard.doubts, assumed=guard.assumed if name == "lambda" else {})
        inner = _Statements(self.objects, function, entry)
        for statement in bodies.statements(body):
            for shared in statement.names if isinstance(statement, ast.Global | ast.Nonlocal) else ():
                home = self.module if isinstance(statement, ast.Global) else self._around
                home.setters.setdefault(shared, []).append(function)
                inner.shared |= {shared}
        function.walk = partial(inner.body, function, body)
        self.module.functions.append(function)
        return function

    def body(self, function: OwnFunction, body: Sequence[ast.stmt]) -> None:
        own = function.arguments
        for parameter, position in _parameters(own):
            is_plain = parameter is not own.vararg and parameter is not own.kwarg
            variadic = OWN_ARGS if parameter is own.vararg else {REST: UNKNOWN}
            self.set(parameter.arg, self.objects.parameter(function, parameter, position) if is_plain else variadic)
        self.block([*body, ast.Return()])

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        decorators = [self.visit(one) for one in node.decorator_list]
        bases = [(self.visit(one.value if isinstance(one, ast.Subscript) else one), one.lineno) for one in node.bases]
        for keyword in node.keywords:
            self.visit(keyword.value)
        cls = OwnClass(name=node.name, outer=self._around, bases=bases, decorators=[*self._callees(node).values()])
        cls.lineage = [cls, *_ancestors([base for base, _ in bases])]
        inner = _Statements(self.objects, cls, self._unless_skipped(node.decorator_list))
        inner.use(cls, node.lineno)
        inner.block(node.body)
        self._decorated(node, decorators, cls)
        self.set(node.name, cls)

    @property
    def _around(self) -> OwnScope:
        """Where the functions that are defined here find their names. They do not see a class's."""
        return (self.scope.outer if isinstance(self.scope, OwnClass) else None) or self.scope

    def _callees(self, node: bodies.Def | ast.ClassDef) -> _Names:
        """Its decorators, without any arguments."""
        return {
            last_name(one): self.peek(one.func if isinstance(one, ast.Call) else one) for one in node.decorator_list
        }

    def _decorated(self, node: bodies.Def | ast.ClassDef, decorators: Sequence[Value], target: Value) -> Value:
        """It is taken to stay as it is, unless it is known to become an instance of a library's."""
        for written, decorator in reversed(list(zip(node.decorator_list, decorators, strict=True))):
            given = CallArguments(written.lineno, (Passed(node.lineno, target),), is_awaited=None)
            made = self.call(decorator, given, is_used=isinstance(decorator, Paired | Instance))
            target = made if isinstance(made, Paired) and made.is_instance else target
        return target

    def _unless_skipped(self, decorators: Iterable[ast.expr]) -> LineGuard:
        """The guard of a test that a decorator may skip."""
        guard = self.guard
        for call in decorators:
            if isinstance(call, ast.Call) and call.args and last_name(call) in _SKIPPING:
                guard = guard.after(self.peek(call.args[0]), _SKIPPING[last_name(call)])
        return guard

    def _annotation(self, node: ast.expr | None, readers: Iterable[Value]) -> None:
        """`readers` are the decorators and the bases of what it belongs to."""
        text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
        if node and text is None and not self.module.postpones_annotations:
            self.visit(node)
        elif node and any(_READERS_OF_ANNOTATIONS & packages_of(one) for one in readers):
            start = len(self.uses)
            self.visit(parse_expression(f"({text})") or node if text else node)
            for use in self.uses[start:] if text else ():
                use.line = node.lineno


def _parameters(arguments: ast.arguments) -> Iterator[tuple[ast.arg, int | None]]:
    """Each with its position."""
    yield from ((one, index) for index, one in enumerate((*arguments.posonlyargs, *arguments.args)))
    yield from ((one, None) for one in (*arguments.kwonlyargs, arguments.vararg, arguments.kwarg) if one)


def _ancestors(bases: Sequence[Value]) -> list[Value]:
    """A shared base comes after its heirs."""
    lines: list[Value] = []
    for base, *others in map(options, bases):
        is_known = not others and (isinstance(base, Foreign) or (isinstance(base, Paired) and base.is_class))
        lines += base.lineage if isinstance(base, OwnClass) and not others else [base if is_known else UNKNOWN]
    return [base for index, base in enumerate(lines) if base is UNKNOWN or base not in lines[index + 1 :]]


def _errors(value: Value) -> Iterator[str]:
    """The names of the classes that a handler takes."""
    for one in options(value):
        if isinstance(one, tuple):
            yield from (name for part in one for name in _errors(part))
        else:
            yield leaf(one.path) if isinstance(one, Foreign) else ""


def _only_imports(body: Sequence[ast.stmt]) -> bool:
    """Imports, and the flags and aliases that go with them."""
    others = [statement for statement in body if not isinstance(statement, ast.Import | ast.ImportFrom)]
    return len(others) < len(body) and all(
        isinstance(one, ast.Assign) and isinstance(one.value, ast.Constant | ast.Name | ast.Attribute) for one in others
    )

"""Goes once through a file of the callers', and writes down its names and its uses. It knows no library."""

import ast
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise, takewhile
from typing import Any, Literal, TypeVar

from signote._internal.callers.uses import (
    NONE,
    Annotation,
    Argument,
    Attempt,
    Attribute,
    Call,
    Caught,
    Choice,
    Comprehension,
    Constant,
    Decorated,
    Dictionary,
    Element,
    Handler,
    Imported,
    Inspected,
    InstanceOf,
    LineGuard,
    Operation,
    OwnClass,
    OwnFunction,
    OwnModule,
    OwnParameter,
    OwnScope,
    Starred,
    Store,
    Survived,
    Term,
    Test,
    Unpacking,
    Use,
    Varying,
    Way,
    dotted,
)
from signote._internal.python.expressions import last_name, parse_expression
from signote._internal.python.outline.bodies import Def, statements
from signote._internal.python.paths import leaf

_Term = TypeVar("_Term", bound=Term)
_Condition = Test | Choice | Survived | Caught | Inspected | None
_Branch = tuple[_Condition, Callable[[], object]]

_FALSE = Constant(Varying((False,)))
_MAX_PROBE = 3
_EXITS = ("builtins.exit", "builtins.quit", "os._exit", "os.abort", "sys.exit")
_SKIPS = ("pytest.skip", ".skipTest")
_SKIPPING = {"skipIf": False, "skipif": False, "xfail": False, "skipUnless": True}
"""Each decorator, with how its test has to come out for the function to run."""
_EXPECTING = ("assertRaises", "assertRaisesRegex", "raises", "suppress")
_AWAITING = ("create_task", "ensure_future", "gather", "run", "run_until_complete", "shield", "wait_for")
_READING = ("copy", "get", "items", "keys", "values")


def walk(module: OwnModule, body: Sequence[ast.stmt], *, postpones_annotations: bool) -> None:
    """Fills in the module. A function's body comes after the code around it, whose names it may use."""
    file = _File(module, postpones_annotations)
    _Statements(file, module.scope, LineGuard(None, None, module)).block(body)
    while file.waiting:
        file.waiting.popleft()()


@dataclass
class _File:
    module: OwnModule
    postpones_annotations: bool
    waiting: deque[Callable[[], None]] = field(default_factory=deque)
    tables: set[Term] = field(default_factory=set)
    """The terms that may be dicts, so that a change to them is worth noting."""


class _Expressions(ast.NodeVisitor):
    """Each `visit_` method gives a term. A node without one has its parts visited, and is unknown."""

    def __init__(self, file: _File, scope: OwnScope, guard: LineGuard, cls: OwnClass | None = None) -> None:
        self.file = file
        self.scope = scope
        self.guard = self.entry = guard
        self.cls = cls
        """The class whose body this is."""
        self.shared: dict[str, Choice] = {}
        """Its `global` and `nonlocal` names."""

    def term(self, node: ast.AST | None) -> Term:
        term: Term = self.visit(node) if node else None
        return term

    def use(self, term: _Term, line: int) -> _Term:
        self.file.module.uses.append(Use(term, self.guard, line))
        return term

    def after(self, condition: _Condition) -> LineGuard:
        return LineGuard(self.guard, condition, self.guard.owner, self.guard.attempts)

    def way(self, term: Term) -> Way:
        """The way from the function's start to here."""
        return Way(term, self.entry, self.guard)

    def test(self, node: ast.expr) -> Term:
        """A variable that holds a constant may be meant to be edited, but `if False:` is as it stands."""
        return Constant(Varying((node.value,))) if isinstance(node, ast.Constant) else self.term(node)

    def bind(self, target: ast.expr, term: Term) -> None:
        match target:
            case ast.Name(name):
                self.scope.names[name] = term
                if name in self.shared:
                    self.shared[name].ways.append(self.way(term))
            case ast.Attribute(inner, name):
                owner, function = self.term(inner), self.scope.function
                if function and function.cls and owner and owner is function.receiver:
                    function.cls.stores.setdefault(name, Choice()).ways.append(self.way(term))
                self.use(Store(owner, name), target.end_lineno or target.lineno)
            case ast.Subscript(inner, key):
                self.change(inner, self.term(inner), "setdefault", _arguments(self.term(key), term))
            case ast.Starred(inner):
                self.bind(inner, Operation(ast.List, ()))
            case ast.Tuple(targets) | ast.List(targets):
                stars = [isinstance(part, ast.Starred) for part in targets]
                for index, part in enumerate(targets):
                    self.bind(part, Element(term, "__iter__", None if any(stars[:index]) else Constant(index)))
                if not any(stars):
                    self.use(Unpacking(term, len(targets)), target.lineno)

    def change(self, variable: ast.expr, table: Term, how: str, arguments: tuple[Argument, ...] = ()) -> None:
        if table in self.file.tables and isinstance(variable, ast.Name):
            self.scope.names[variable.id] = self.table(Dictionary(table, how, arguments))

    def table(self, term: _Term) -> _Term:
        self.file.tables.add(term)
        return term

    def narrowed(self, test: Term, node: ast.expr, holds: bool) -> dict[str, Term]:
        """What `isinstance` tells of variables where a test came out so."""
        match test, node:
            case Operation(ast.Not, [inner]), ast.UnaryOp(_, operand):
                return self.narrowed(inner, operand, not holds)
            case Operation(operator, terms), ast.BoolOp(_, nodes) if (operator is ast.And) == holds:
                parts = (self.narrowed(*part, holds) for part in zip(terms, nodes, strict=True))
                return {name: term for part in parts for name, term in part.items()}
            case Call(callee, [_, classes]), ast.Call(_, [ast.Name(name), _]) if holds:
                return {name: InstanceOf(classes.term)} if dotted(callee) == "builtins.isinstance" else {}
        return {}

    @contextmanager
    def aside(self) -> Iterator[Callable[[dict[str, Term]], None]]:
        """For a part of an expression. The guard is put back after it, and so are the names that it assumes."""
        guard, names, before = self.guard, self.scope.names, dict[str, list[Term]]()

        def assume(assumed: dict[str, Term]) -> None:
            for name in assumed:
                before.setdefault(name, [names[name]] if name in names else [])
            names.update(assumed)

        yield assume
        self.guard = guard
        for name, earlier in before.items():
            del names[name]
            names.update(dict.fromkeys([name] * len(earlier), *earlier))

    def enter(self, function: OwnFunction, around: OwnScope) -> OwnScope:
        """A function's scope, with its parameters."""
        scope, arguments = OwnScope(around.module, around, function), function.node.args
        for parameter in _parameters(arguments):
            scope.names[parameter.arg] = OwnParameter(function, parameter.arg, Annotation(parameter.annotation, around))
        if arguments.kwarg:
            self.table(scope.names[arguments.kwarg.arg])
        function.parameters = dict(scope.names)
        return scope

    def visit_Constant(self, node: ast.Constant) -> Term:
        return Constant(node.value)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Term:
        self.generic_visit(node)
        return Operation(ast.JoinedStr, ())

    def visit_Name(self, node: ast.Name) -> Term:
        term = _FALSE if node.id in ("TYPE_CHECKING", "MYPY") else self.scope.look_up(node.id)
        return self.use(term, node.lineno) if isinstance(term, OwnFunction | Starred) else term

    def visit_Attribute(self, node: ast.Attribute) -> Term:
        term = Attribute(self.term(node.value), node.attr)
        return _FALSE if node.attr == "TYPE_CHECKING" else self.use(term, node.end_lineno or node.lineno)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Term:
        self.bind(node.target, term := self.term(node.value))
        return term

    def visit_Await(self, node: ast.Await) -> Term:
        inner = self.visit_Call(node.value, True) if isinstance(node.value, ast.Call) else self.term(node.value)
        return Element(inner, "__await__")

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> None:
        term = self.term(node.value)
        if function := self.scope.function:
            function.yields.ways.append(self.way(term if isinstance(node, ast.Yield) else Element(term, "__iter__")))

    visit_YieldFrom = visit_Yield

    def visit_Call(self, node: ast.Call, is_awaited: bool | None = False) -> Term:
        line, callee = node.func.end_lineno or node.lineno, self.term(node.func)
        if isinstance(callee, Attribute) and isinstance(node.func, ast.Attribute):
            callee.purpose = "call"
        arguments, positional = [], list(_unstarred(node.args))
        for given in positional:
            if isinstance(given, ast.Starred):
                arguments.append(Argument(self.term(given.value), given.lineno, stars=1))
            elif isinstance(given, ast.Call) and last_name(node) in _AWAITING:
                arguments.append(Argument(self.visit_Call(given, None), given.lineno))
            else:
                arguments.append(Argument(self.term(given), given.lineno))
        arguments += [Argument(self.term(k.value), k.lineno, k.arg, 0 if k.arg else 2) for k in node.keywords]
        for given, argument in zip((*positional, *(k.value for k in node.keywords)), arguments, strict=True):
            if not argument.stars:
                self.change(given, argument.term, "lend")
        call = self.use(Call(callee, tuple(arguments), line, self.scope, is_awaited), line)
        if self.scope.function and any(argument.stars for argument in arguments):
            self.scope.function.forwards.append(self.file.module.uses[-1])
        match callee, node.func:
            case Attribute(owner, "copy"), _ if owner in self.file.tables:
                self.table(call)
            case Attribute(owner, method), ast.Attribute(variable) if method not in _READING:
                self.change(variable, owner, method, call.arguments)
            case Imported("builtins.dict"), _:
                return self.table(Dictionary(Dictionary(), "update", call.arguments))
        return call

    def visit_Subscript(self, node: ast.Subscript) -> Term:
        item = Element(self.term(node.value), "__getitem__", self.term(node.slice), Annotation(node, self.scope))
        return self.use(item, node.lineno)

    def visit_Slice(self, node: ast.Slice) -> Term:
        return Operation(ast.Slice, tuple(self.term(p) if p else NONE for p in (node.lower, node.upper, node.step)))

    def visit_Starred(self, node: ast.Starred) -> Term:
        return Operation(ast.Starred, (self.term(node.value),))

    def visit_Compare(self, node: ast.Compare) -> Term:
        pairs = pairwise([self.term(operand) for operand in (node.left, *node.comparators)])
        parts = tuple(Operation(type(operator), pair) for operator, pair in zip(node.ops, pairs, strict=True))
        return parts[0] if len(parts) == 1 else Operation(ast.And, parts)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Term:
        return Operation(type(node.op), (self.term(node.operand),))

    def visit_BinOp(self, node: ast.BinOp) -> Term:
        chain = [node]
        while isinstance(chain[-1].left, ast.BinOp):  # Generated code adds up more terms than recursion could take.
            chain.append(chain[-1].left)
        term = self.term(chain[-1].left)
        for step in reversed(chain):
            term = Operation(type(step.op), (term, self.term(step.right)))
        return term

    def visit_BoolOp(self, node: ast.BoolOp) -> Term:
        goes_on_if, terms = isinstance(node.op, ast.And), []
        with self.aside() as assume:
            for operand in node.values:
                terms.append(term := self.term(operand))
                self.guard = self.after(Test(term, goes_on_if))
                assume(self.narrowed(term, operand, goes_on_if))
        return Operation(type(node.op), tuple(terms))

    def visit_IfExp(self, node: ast.IfExp) -> Term:
        test, choice = self.test(node.test), Choice()
        for part, holds in (node.body, True), (node.orelse, False):
            with self.aside() as assume:
                self.guard = self.after(Test(test, holds))
                assume(self.narrowed(test, node.test, holds))
                choice.ways.append(Way(self.term(part), self.guard, self.guard))
        return self.table(choice) if any(way.term in self.file.tables for way in choice.ways) else choice

    def visit_Lambda(self, node: ast.Lambda) -> Term:
        for default in (*node.args.defaults, *node.args.kw_defaults):
            self.term(default)
        function = OwnFunction("lambda", node, self.file.module, Annotation(None, self.scope))
        body = _Expressions(self.file, self.enter(function, self.scope), self.guard)
        function.results.ways.append(Way(body.term(node.body)))
        return function

    def visit_Dict(self, node: ast.Dict) -> Term:
        pairs = [(self.term(key), self.term(item)) for key, item in zip(node.keys, node.values, strict=True)]
        arguments = (
            Argument(item, node.lineno, stars=2) if written is None else Argument(item, node.lineno, _text(key))
            for written, (key, item) in zip(node.keys, pairs, strict=True)
        )
        return self.table(Dictionary(Dictionary(), "update", tuple(arguments)))

    def visit_Tuple(self, node: ast.Tuple | ast.List | ast.Set) -> Term:
        return Operation(type(node), tuple(map(self.term, node.elts)))

    visit_List = visit_Set = visit_Tuple

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Term:
        tests = []
        with self.aside() as assume:
            for part in node.generators:
                item = Element(self.term(part.iter), "__aiter__" if part.is_async else "__iter__")
                assume(dict.fromkeys(_stored([part.target])))
                self.bind(part.target, self.use(item, part.iter.lineno))
                for written in part.ifs:
                    tests.append(test := self.term(written))
                    self.guard = self.after(Test(test, True))
                    assume(self.narrowed(test, written, True))
            items = [
                self.term(one) for one in ((node.key, node.value) if isinstance(node, ast.DictComp) else [node.elt])
            ]
        return Comprehension(items[-1], tuple(tests), isinstance(node, ast.DictComp))

    visit_SetComp = visit_GeneratorExp = visit_DictComp = visit_ListComp


class _Statements(_Expressions):
    exit: Literal["raised", "left"] | None = None
    """How every way to here has ended, if it has."""
    jumps: list[dict[str, Term]] | None = None
    """The names as they were at each `break` and `continue` of the innermost loop."""

    def block(self, body: Iterable[ast.stmt]) -> None:
        for statement in body:
            self.visit(statement)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            module, top = self.use(Imported(alias.name, self.file.module), alias.lineno), alias.name.partition(".")[0]
            self.scope.names[alias.asname or top] = module if alias.asname else Imported(top, self.file.module)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module, names = (
            self.use(Imported(node.module or "", self.file.module, node.level), node.lineno),
            self.scope.names,
        )
        for alias in node.names:
            self.file.postpones_annotations |= (node.module, alias.name) == ("__future__", "annotations")
            if alias.name == "*":
                names.update({name: Starred(module, name, term) for name, term in names.items()})
                self.scope.stars.append(module)
            else:
                names[alias.asname or alias.name] = self.use(Attribute(module, alias.name, "import"), alias.lineno)

    def visit_Expr(self, node: ast.Expr) -> None:
        callee = dotted(term) if isinstance(term := self.term(node.value), Call) else ""
        if callee in _SKIPS or callee in _EXITS:
            self._leave("left" if callee in _SKIPS else "raised")

    def visit_Assign(self, node: ast.Assign) -> None:
        term = self.term(node.value)
        for target in node.targets:
            self.bind(target, term)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        before, added = self.term(node.target), self.term(node.value)
        if before in self.file.tables:
            self.change(node.target, before, "update", _arguments(added))
        elif isinstance(node.target, ast.Name):
            self.bind(node.target, Operation(type(node.op), (before, added)))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if self.scope.function is None:  # A local variable's is never evaluated.
            self._annotation(node.annotation, self.cls)
        value = self.term(node.value)
        term = Annotation(node.annotation, self._around, None if self.cls else value)
        self.bind(node.target, self.table(term) if value in self.file.tables else term)

    def visit_TypeAlias(self, node: Any) -> None:
        """A `type` statement, whose value Python does not evaluate. Its class is new in Python 3.12."""
        self.bind(node.name, Element(None, "__getitem__", alias=Annotation(node.value, self.scope)))

    def visit_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if isinstance(target, ast.Subscript):
                self.change(target.value, self.term(target.value), "pop", _arguments(self.term(target.slice)))
            elif isinstance(target, ast.Attribute):
                self.term(target.value)

    def visit_Return(self, node: ast.Return) -> None:
        term = self.term(node.value) if node.value else NONE
        if self.scope.function:
            self.scope.function.results.ways.append(self.way(term))
        self._leave("left")

    def visit_Break(self, node: ast.Break | ast.Continue) -> None:
        if self.jumps is not None:
            self.jumps.append(dict(self.scope.names))
        self._leave("left")

    visit_Continue = visit_Break

    def visit_Raise(self, node: ast.Raise) -> None:
        self.generic_visit(node)
        self._leave("raised")

    def visit_Assert(self, node: ast.Assert) -> None:
        self.visit_If(ast.If(node.test, [], [ast.Raise(node.msg)]))

    def visit_If(self, node: ast.If) -> None:
        test, before = self.test(node.test), self.scope.names
        assumed = {holds: self.narrowed(test, node.test, holds) for holds in (True, False)}

        def read(body: Sequence[ast.stmt], holds: bool) -> None:
            self.scope.names.update(assumed[holds])
            self.block(body)

        self._fork([(Test(test, h), partial(read, body, h)) for body, h in ((node.body, True), (node.orelse, False))])
        for name, term in (assumed[True] | assumed[False]).items():  # Where the ways meet, nothing is known any more.
            joined = self.scope.names[name]
            if isinstance(joined, Choice) and {way.term for way in joined.ways} == {term, before.get(name)}:
                self.scope.names[name] = before.get(name)

    def visit_While(self, node: ast.While) -> None:
        self._loop(node, Test(self.test(node.test), True))

    def visit_For(self, node: ast.For | ast.AsyncFor) -> None:
        item = Element(self.term(node.iter), "__iter__" if isinstance(node, ast.For) else "__aiter__")
        self.bind(node.target, self.use(item, node.iter.lineno))
        self._loop(node, None)

    visit_AsyncFor = visit_For

    def visit_With(self, node: ast.With | ast.AsyncWith) -> None:
        handlers = []
        for item in node.items:
            manager = self.term(item.context_expr)
            entered = Element(manager, "__enter__" if isinstance(node, ast.With) else "__aenter__")
            self.use(entered, item.context_expr.lineno)
            if item.optional_vars:
                self.bind(item.optional_vars, entered)
            if isinstance(manager, Call) and leaf(dotted(manager)) in _EXPECTING:
                handlers += [Handler(argument.term) for argument in manager.arguments]
        if handlers:
            attempt = Attempt(handlers, is_probe=True)
            self._fork([(None, partial(self._try, attempt, node.body)), (None, lambda: None)])
        else:
            self.block(node.body)

    visit_AsyncWith = visit_With

    def visit_Try(self, node: ast.Try | ast.TryStar) -> None:
        handlers, only_imports = [Handler(None) for _ in node.handlers], _only_imports(node.body)
        attempt = Attempt(handlers, only_imports or len(list(statements(node.body))) <= _MAX_PROBE, only_imports)
        tried, guard, earlier_exit = dict[str, Term](), self.guard, self.exit

        def go_through() -> None:
            self._try(attempt, node.body)
            tried.update(self.scope.names)
            self.block(node.orelse)

        def handle(written: ast.ExceptHandler, handler: Handler) -> None:
            self.scope.names = tried | self.scope.names
            handler.errors = self.term(written.type) if written.type else Imported("builtins.BaseException")
            if written.name:
                self.scope.names[written.name] = InstanceOf(handler.errors)
            self.block(written.body)
            if not any(isinstance(s, ast.Break | ast.Continue | ast.Return) for s in statements(written.body)):
                handler.gives_up = self.exit == "raised"
                if isinstance(last := written.body[-1], ast.Expr) and isinstance(last.value, ast.Call):
                    handler.last = self.file.module.uses[-1].term

        pairs = zip(node.handlers, handlers, strict=True)
        self._fork([(None, go_through), *((Caught(attempt, h), partial(handle, w, h)) for w, h in pairs)], attempt)
        if node.finalbody:
            ended = self.guard, self.exit
            self.guard, self.exit = guard, earlier_exit
            self.block(node.finalbody)
            self.guard, self.exit = (self.guard, self.exit) if self.exit else ended

    visit_TryStar = visit_Try

    def visit_Match(self, node: ast.Match) -> None:
        subject, tests = self.term(node.subject), list[Term]()

        def read(case: ast.match_case) -> None:
            captures = (getattr(part, "name", getattr(part, "rest", None)) for part in ast.walk(case.pattern))
            self.scope.names.update(dict.fromkeys(filter(None, captures)))
            if isinstance(case.pattern, ast.MatchClass) and isinstance(node.subject, ast.Name):
                self.bind(node.subject, InstanceOf(self.term(case.pattern.cls)))
            self.term(case.guard)
            self.block(case.body)

        branches: list[_Branch] = []
        for case in node.cases:
            value = (
                self.term(case.pattern.value) if isinstance(case.pattern, ast.MatchValue) else self.term(case.pattern)
            )
            is_default = isinstance(case.pattern, ast.MatchAs) and case.pattern.pattern is None
            test = Operation(ast.Eq, (subject, value))
            condition = Test(Operation(ast.Or, (_FALSE, *tests)), False) if is_default else Test(test, True)
            branches.append((condition, partial(read, case)))
            tests.append(None if case.guard else test)
        self._fork([*branches, (None, lambda: None)])

    def visit_FunctionDef(self, node: Def) -> None:
        decorators, around = tuple(map(self.term, node.decorator_list)), self._around
        for default in (*node.args.defaults, *node.args.kw_defaults):
            self.term(default)
        returns = Annotation(node.returns, around)
        function = OwnFunction(node.name, node, self.file.module, returns, _kind(node, self.cls), self.cls, decorators)
        for annotation in (*(parameter.annotation for parameter in _parameters(node.args)), node.returns):
            self._annotation(annotation, function)
        body = _Statements(
            self.file, self.enter(function, around), LineGuard(self._unless_skipped(decorators), None, function)
        )
        for statement in statements(node.body):
            if isinstance(statement, ast.Global | ast.Nonlocal):
                home = self.file.module.scope if isinstance(statement, ast.Global) else around
                body.shared |= {name: home.shared.setdefault(name, Choice()) for name in statement.names}

        def read() -> None:
            body.block(node.body)
            function.never_returns = body.exit == "raised" and not function.results.ways

        self.file.waiting.append(read)
        decorated = self._decorated(node, decorators, function)
        if not any(last_name(decorator) in ("deleter", "setter") for decorator in node.decorator_list):
            self.scope.names[node.name] = function if self.cls else decorated

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        decorators = tuple(map(self.term, node.decorator_list))
        bases = tuple(self.term(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases)
        for keyword in node.keywords:
            self.term(keyword.value)
        cls = OwnClass(node, bases, decorators, OwnScope(self.file.module, self._around))
        body = _Statements(self.file, cls.scope, self._unless_skipped(decorators), cls)
        body.use(cls, node.lineno)
        body.block(node.body)
        self._decorated(node, decorators, cls)
        self.scope.names[node.name] = cls

    @property
    def _around(self) -> OwnScope:
        """Where the functions that are defined here find their names. They do not see a class's."""
        return (self.scope.outer if self.cls else None) or self.scope

    def _leave(self, how: Literal["raised", "left"]) -> None:
        # A function may refuse a release. If a module does, none of the program runs, and it is still to be checked.
        if how == "left" or self.guard.owner is not self.file.module:
            self.guard = self.after(Test(_FALSE, True))
        self.exit = self.exit or how

    def _fork(self, branches: Sequence[_Branch], attempt: Attempt | None = None) -> None:
        """Reads each branch from here, and joins the names that they leave."""
        start, guard, earlier_exit = self.scope.names, self.guard, self.exit
        ways, ends, exits = [], [], set[str | None]()
        for condition, read in branches:
            self.guard = entry = LineGuard(guard, condition, guard.owner, guard.attempts)
            self.scope.names, self.exit = dict(start), None
            read()
            ways.append(way := Way(None, entry, self.guard))
            ends.append((way, self.scope.names, self.exit))
            exits.add(self.exit)
        going_on = [end for end in ends if end[2] is None] or ends
        changed = {
            name for _, names, _ in going_on for name, term in names.items() if start.get(name, ends) is not term
        }
        self.scope.names = dict(start)
        for name in changed:
            options = [Way(names[name], way.entry, way.end) for way, names, _ in going_on if name in names]
            self.scope.names[name] = self._one_of(options, attempt)
        self.guard, self.exit = (
            guard,
            earlier_exit or (None if None in exits else "left" if "left" in exits else "raised"),
        )
        if any(way.end is not way.entry for way in ways):
            self.guard = self.after(Choice(ways))

    def _one_of(self, ways: list[Way], attempt: Attempt | None = None) -> Term:
        if len(ways) == 1 and not isinstance(ways[0].term, Constant):
            return ways[0].term
        choice = Choice(ways, attempt)
        return self.table(choice) if any(way.term in self.file.tables for way in ways) else choice

    def _try(self, attempt: Attempt, body: Sequence[ast.stmt]) -> None:
        uses, outer = self.file.module.uses, self.guard.attempts
        self.guard = LineGuard(self.guard, None, self.guard.owner, (*outer, attempt))
        for statement in body:
            start = len(uses)
            self.visit(statement)
            attempt.uses += uses[start:]
            self.guard = self.after(Survived(attempt, uses[start:]))
        self.guard = LineGuard(self.guard, None, self.guard.owner, outer)

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, condition: Test | None) -> None:
        """The body is read as in the first round. A branch in it may only run in a later one, after a rebinding."""
        plain = list(takewhile(lambda statement: not isinstance(statement, ast.If | ast.Match), node.body))
        start, guard, outer = self.scope.names, self.guard, self.jumps
        jumps = self.jumps = []

        def read() -> None:
            self.block(plain)
            names, rest = self.scope.names, node.body[len(plain) :]
            kept = (name for name in _stored(rest) if name in start and names.get(name) is start[name])
            later = {name: Choice([Way(start[name])]) for name in kept if start[name] not in self.file.tables}
            names.update({name: self.use(choice, node.lineno) for name, choice in later.items()})
            self.block(rest)
            for name, choice in later.items():
                choice.ways += [Way(end[name]) for end in (self.scope.names, *jumps) if name in end]

        self._fork([(condition, read), (None, lambda: None)])
        names, self.guard, self.jumps = self.scope.names, guard, outer
        for jump in jumps:
            for name, term in jump.items():
                if term is not names.get(name) and term is not start.get(name):
                    names[name] = self._one_of([Way(one[name]) for one in (names, jump) if name in one])
        self.block(node.orelse)
        self.guard, self.exit = (guard, None) if jumps else (self.guard, self.exit)

    def _annotation(self, node: ast.expr | None, definition: OwnClass | OwnFunction | None) -> None:
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if node and not (is_text or self.file.postpones_annotations):
            self.term(node)
        elif node and definition and (definition.decorators or (isinstance(definition, OwnClass) and definition.bases)):
            uses, start = self.file.module.uses, len(self.file.module.uses)
            with self.aside():
                self.guard = self.after(Inspected(definition))
                self.term(_unquoted(node))
            for use in uses[start:] if is_text else ():
                use.line = node.lineno

    def _decorated(self, node: Def | ast.ClassDef, decorators: Sequence[Term], target: Term) -> Term:
        for written, decorator in reversed(list(zip(node.decorator_list, decorators, strict=True))):
            call = Call(decorator, (Argument(target, node.lineno),), written.lineno, self.scope, None)
            target = Decorated(target, self.use(call, written.lineno))
        return target

    def _unless_skipped(self, decorators: Sequence[Term]) -> LineGuard:
        """The guard of a test that a decorator may skip."""
        guard = self.guard
        for call in decorators:
            if isinstance(call, Call) and call.arguments and (name := leaf(dotted(call))) in _SKIPPING:
                guard = LineGuard(guard, Test(call.arguments[0].term, _SKIPPING[name]), guard.owner, guard.attempts)
        return guard


def _arguments(*terms: Term) -> tuple[Argument, ...]:
    return tuple(Argument(term, 0) for term in terms)


def _unstarred(arguments: Sequence[ast.expr]) -> Iterator[ast.expr]:
    """With the items of `*[a, b]` in its place."""
    for given in arguments:
        match given:
            case ast.Starred(ast.List(items)):
                yield from _unstarred(items)
            case _:
                yield given


def _text(term: Term) -> str:
    """A dict's key, or an empty text for one that is not known."""
    return term.value if isinstance(term, Constant) and isinstance(term.value, str) else ""


def _unquoted(annotation: ast.expr) -> ast.expr | None:
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        return parse_expression(f"({annotation.value})")
    return annotation


def _stored(nodes: Iterable[ast.AST]) -> set[str]:
    names = (inner for node in nodes for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _parameters(arguments: ast.arguments) -> list[ast.arg]:
    variadic = filter(None, (arguments.vararg, arguments.kwarg))
    return [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, *variadic]


def _kind(node: Def, cls: OwnClass | None) -> Literal["function", "method", "classmethod", "property"]:
    decorators = set(map(last_name, node.decorator_list))
    if cls is None or "staticmethod" in decorators:
        return "function"
    if "classmethod" in decorators or node.name in ("__class_getitem__", "__init_subclass__", "__new__"):
        return "classmethod"
    return "property" if decorators & {"property", "cached_property"} else "method"


def _only_imports(body: Sequence[ast.stmt]) -> bool:
    """Imports, and the flags and aliases that go with them."""
    others = [statement for statement in body if not isinstance(statement, ast.Import | ast.ImportFrom)]
    return len(others) < len(body) and all(
        isinstance(one, ast.Assign) and isinstance(one.value, ast.Constant | ast.Name | ast.Attribute) for one in others
    )

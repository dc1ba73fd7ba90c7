"""Goes through statements and expressions as Python would, with what is known of each value."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from signote._internal.python import attributes, calls, containers, decorators, deprecations
from signote._internal.python.annotations import of_annotation
from signote._internal.python.containers import items, value_of
from signote._internal.python.expressions import dotted_name, last_name
from signote._internal.python.models import as_value, import_module, is_subclass, model_of
from signote._internal.python.outline import bodies, notices
from signote._internal.python.outline.reader import OutlineReader
from signote._internal.python.program import Class, Deprecated, Function, Property
from signote._internal.python.run import Exit, Frame, Namespace, Raised, Run, Warned, is_tracked, joined
from signote._internal.python.values import (
    ABSENT,
    UNKNOWN,
    Arguments,
    AtLeast,
    Deferred,
    Foreign,
    Instance,
    Keyword,
    OneOf,
    Unknown,
    Value,
    alternatives,
    any_holds,
    is_maybe,
    is_same,
    join,
    maybe,
    present,
    truth,
)

_Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp

_MAX_ROUNDS = 32
_OWN_MANAGERS = ("contextlib.AbstractContextManager", "contextlib.AbstractAsyncContextManager")
_IN_PLACE: dict[tuple[type, type], str] = {
    (list, ast.Add): "extend",
    (set, ast.BitOr): "update",
    (dict, ast.BitOr): "update",
}


class Evaluation(Run):
    def evaluate(self, node: ast.expr, frame: Frame) -> Value:
        try:
            value = visit(self, node, frame) if (visit := _VISITS.get(type(node))) else UNKNOWN
        except Raised:
            # A module can be imported, so what its code surely needs is there, even if source does not show it.
            if not self.scope or self.handlers or self.level or isinstance(node, ast.Call):
                raise
            return UNKNOWN
        return self.force(value) if not self.is_lazy and isinstance(value, (Deferred, OneOf)) else value

    def execute(self, block: Sequence[ast.stmt], frame: Frame) -> None:
        for statement in block:
            self.step()
            if visit := _VISITS.get(type(statement)):
                visit(self, statement, frame)

    def call(self, callee: Value, arguments: Arguments) -> Value:
        self.step()
        model = model_of(callee)
        if model is None or (isinstance(callee, Function) and calls.is_followed(arguments)):
            return calls.call(self, callee, arguments)
        if (result := model(self, arguments)) is UNKNOWN:
            self.lose(arguments.positional, arguments.keywords, *arguments.values)
        return result

    def attribute(self, owner: Value, name: Value) -> Value:
        return attributes.attribute(self, owner, name)

    def enter(self, method: Function, instance: Value) -> Value:
        return calls.enter_with_any(self, method, instance)

    def marks(self, method: Function) -> dict[Any, Value]:
        return decorators.marks(method)

    # Names and attributes

    def visit_Constant(self, node: ast.Constant, _frame: Frame) -> Value:
        self.exports |= node.value == "__all__"
        return node.value

    def visit_Name(self, node: ast.Name, frame: Frame) -> Value:
        name, scope = node.id, frame
        while isinstance(scope, Frame):
            if name in scope.variables:
                if not is_maybe(value := scope.variables[name]):
                    return value
                is_outside = scope.function is None and (around := scope.home.look_up(name, frame.at))
                return present(value, value_of(self, around) if is_outside else ABSENT)
            scope = scope.outer  # type: ignore[assignment]
        if name == "TYPE_CHECKING":
            return False
        if name.startswith("__") and (found := attributes.module_variable(frame.module, name)) is not ABSENT:
            return found
        return attributes.fact(self, value_of(self, scope.resolve(node, frame.at)))

    def visit_Attribute(self, node: ast.Attribute, frame: Frame) -> Value:
        self.exports |= node.attr == "__all__"
        return False if node.attr == "TYPE_CHECKING" else self.attribute(self.evaluate(node.value, frame), node.attr)

    def visit_Subscript(self, node: ast.Subscript, frame: Frame) -> Value:
        if isinstance(owner := self.evaluate(node.value, frame), Class | Foreign) and owner != containers.MODULES:
            return UNKNOWN  # a type
        return containers.subscript(self, owner, self.evaluate(node.slice, frame))

    def visit_Slice(self, node: ast.Slice, frame: Frame) -> Value:
        parts = [part and self.evaluate(part, frame) for part in (node.lower, node.upper, node.step)]
        return slice(*parts) if all(isinstance(part, int | None) for part in parts) else UNKNOWN

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        """With ABSENT, deletes the target."""
        match target:
            case ast.Name(name):  # The function sees it, even if the run may not change where the name is at home.
                if frame.declared.get(name) is ast.Global:
                    containers.put(self, Namespace(frame.module.scope), name, value)
                elif name in frame.declared and (outer := frame.outer) in self.frames and isinstance(outer, Frame):
                    outer.variables[name] = join((outer.variables.get(name, UNKNOWN), value))
                frame.variables[name] = self.force(value) if type(value) is _Postponed else present(value, UNKNOWN)
            case ast.Attribute(owner, name):
                attributes.set_attribute(self, self.evaluate(owner, frame), name, value)
            case ast.Subscript(owner, key):
                self.assign_item(self.evaluate(owner, frame), self.evaluate(key, frame), value)
            case ast.Tuple(parts) | ast.List(parts):
                for part, item in zip(parts, self.unpack(parts, value), strict=True):
                    self.assign(part.value if isinstance(part, ast.Starred) else part, item, frame)

    def assign_item(self, owner: Value, key: Value, value: Value) -> None:
        for one in alternatives(owner):
            if containers.is_mapping(one):
                containers.put(self, one, key, value)
            elif isinstance(one, list) and not is_tracked(one):
                containers.call_method(self, "__setitem__", Arguments((one,)))
        self.lose(value)

    def unpack(self, parts: list[ast.expr], value: Value) -> list[Value]:
        if value is ABSENT:
            return [ABSENT] * len(parts)
        if isinstance(value := self.force(value) if type(value) is _Postponed else value, OneOf):
            rows = [self.unpack(parts, one) for one in value.values if one is not None and one is not ABSENT]
            return [join(column) for column in zip(*rows, strict=True)] or [UNKNOWN] * len(parts)
        listed = items(self, value)
        star = next((index for index, part in enumerate(parts) if isinstance(part, ast.Starred)), len(parts))
        if star < len(parts) - 1 or (len(listed) < star and not any(map(is_maybe, listed))):
            self.lose(value)
            return [UNKNOWN] * len(parts)
        keys: list[Value] = [*range(star), slice(star, None)]
        return [containers.subscript(self, listed, key) for key in keys[: len(parts)]]

    # Containers and operators

    def spread(self, nodes: Sequence[ast.expr], frame: Frame) -> Iterator[Value]:
        for node in nodes:
            if isinstance(node, ast.Starred):
                yield from items(self, self.evaluate(node.value, frame))
            else:
                yield self.evaluate(node, frame)

    def visit_List(self, node: ast.List | ast.Tuple | ast.Set, frame: Frame) -> Value:
        kind = {ast.List: list, ast.Tuple: tuple, ast.Set: set}[type(node)]
        return containers.collect(self, kind, self.spread(node.elts, frame))

    visit_Tuple = visit_Set = visit_List

    def visit_Dict(self, node: ast.Dict, frame: Frame) -> Value:
        made: dict[Any, Value] = self.own({})
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                containers.update(self, made, self.evaluate(value, frame))
            else:
                self.assign_item(made, self.evaluate(key, frame), self.evaluate(value, frame))
        return made

    def postponed(self, node: ast.expr, frame: Frame) -> Value:
        if isinstance(node, ast.Constant) or frame.variables or isinstance(frame.outer, Frame):
            return self.evaluate(node, frame)
        return _Postponed(lambda run: run.evaluate(node, frame))

    def visit_ListComp(self, node: _Comprehension, frame: Frame) -> Value:
        inner, level = Frame(frame, frame.at, frame.text, frame.function), self.level
        made: list[Value] = []

        def go_through(loops: list[ast.comprehension]) -> None:
            if loops:
                rest = partial(self.under, loops[0].ifs, inner, partial(go_through, loops[1:]))
                self.loop(loops[0].target, iterable := self.evaluate(loops[0].iter, inner), rest, inner)
                if not (loops[0].ifs or node.generators[1:] or isinstance(node, ast.DictComp)):
                    made[:] = containers.converted(iterable, made)
            else:
                parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
                values = tuple(self.evaluate(part, inner) for part in parts)
                item = values if isinstance(node, ast.DictComp) else values[0]
                made.append(maybe(item) if self.level > level else item)

        go_through(node.generators)
        if isinstance(node, ast.DictComp):
            return containers.update(self, self.own({}), made)
        return containers.collect(self, set if isinstance(node, ast.SetComp) else list, made)

    visit_SetComp = visit_GeneratorExp = visit_DictComp = visit_ListComp

    def under(self, tests: list[ast.expr], frame: Frame, work: Callable[[], None]) -> None:
        rest = partial(self.under, tests[1:], frame, work)
        self.branch(self.evaluate(tests[0], frame), rest, lambda: None, frame) if tests else work()

    def visit_JoinedStr(self, node: ast.JoinedStr, frame: Frame) -> Value:
        return self.once_known([self.evaluate(part, frame) for part in node.values], containers.concatenate)

    def visit_FormattedValue(self, node: ast.FormattedValue, frame: Frame) -> Value:
        value = self.evaluate(node.value, frame)
        if node.format_spec or not (isinstance(value, int) or node.conversion == ord("r")):
            return UNKNOWN if node.format_spec else value
        return containers.natively(self, repr, value) if isinstance(value, str | int) else UNKNOWN

    def visit_BinOp(self, node: ast.BinOp, frame: Frame) -> Value:
        operands = self.evaluate(node.left, frame), self.evaluate(node.right, frame)
        if str in map(type, operands):  # It may be building a name.
            return self.once_known(operands, lambda run, *known: containers.operate(run, node.op, *known))
        return containers.operate(self, node.op, *operands)

    def visit_UnaryOp(self, node: ast.UnaryOp, frame: Frame) -> Value:
        if isinstance(node.op, ast.Not):
            return UNKNOWN if (holds := truth(self.test(node.operand, frame))) is None else not holds
        return containers.operate(self, node.op, self.evaluate(node.operand, frame))

    def visit_BoolOp(self, node: ast.BoolOp, frame: Frame) -> Value:
        deciding, doubt = isinstance(node.op, ast.Or), self.doubt
        possible: list[Value] = []
        try:
            for operand in node.values:
                value = (
                    self.attempt(partial(self.evaluate, operand, frame)) if possible else self.evaluate(operand, frame)
                )
                if truth(value) is deciding:  # One operand may settle a test: `unknown and False`.
                    return value if not possible or isinstance(value, bool) else join((*possible, value))
                if truth(value) is None:
                    possible += [one for one in alternatives(value) if truth(one) is not (not deciding)]
                    self.doubt = doubt + 1
            return join((*possible, value))
        finally:
            self.doubt = doubt

    def visit_Compare(self, node: ast.Compare, frame: Frame) -> Value:
        values = [self.evaluate(operand, frame) for operand in (node.left, *node.comparators)]
        answers = {self.compare(*step) for step in zip(node.ops, values, values[1:], strict=False)}
        return False if False in answers else UNKNOWN if None in answers else True

    def compare(self, op: ast.cmpop, left: Value, right: Value) -> bool | None:
        self.lose(*(one for one in (left, right) if type(one) is Keyword))
        match op:
            case ast.Is() | ast.IsNot():
                holds = is_same(left, right)
            case ast.Eq() | ast.NotEq():
                holds = containers.is_equal(self, left, right)
            case ast.In() | ast.NotIn():
                holds = containers.contains(self, right, left)
            case ast.Gt() | ast.GtE() if isinstance(left, AtLeast) and isinstance(right, int):
                return left.least >= right + isinstance(op, ast.Gt) or None
            case _:
                return truth(containers.operate(self, op, left, right))
        return holds if holds is None else holds != isinstance(op, ast.IsNot | ast.NotEq | ast.NotIn)

    def visit_IfExp(self, node: ast.IfExp, frame: Frame) -> Value:
        then, otherwise = (partial(self.evaluate, part, frame) for part in (node.body, node.orelse))
        return self.branch(self.test(node.test, frame), then, otherwise, frame)

    def visit_NamedExpr(self, node: ast.NamedExpr, frame: Frame) -> Value:
        self.assign(node.target, value := self.evaluate(node.value, frame), frame)
        return value

    # Calls and definitions

    def visit_Call(self, node: ast.Call, frame: Frame) -> Value:
        positional = tuple(self.spread(node.args, frame))
        keywords: dict[Any, Value] = {}
        for keyword in node.keywords:
            value = self.evaluate(keyword.value, frame)
            keywords |= {keyword.arg: value} if keyword.arg else _beside(containers.entries(self, value), keywords)
        first = positional[0] if positional else None
        if frame.function is None and isinstance(first, Function | Property | Class):  # a decorator, applied by hand
            callee = node.func.func if isinstance(node.func, ast.Call) else node.func
            is_alone = len(positional) + len(keywords) == 1
            if deprecations.is_marker(callee, frame.resolve(callee), frame) and isinstance(first, Class):
                return Deprecated(first, deprecations.message_in(node.func, frame))
            if is_alone and dotted_name(callee) and not isinstance(first, Class):
                made = decorators.apply(self, callee, node.func, first, frame)
                return replace(first) if made is first else made
        return self.call(self.evaluate(node.func, frame), Arguments(positional, keywords, node))

    def visit_Await(self, node: ast.Await, frame: Frame) -> Value:
        return self.each(self.force(self.evaluate(node.value, frame)), _held)

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom, frame: Frame) -> Value:
        value = self.evaluate(node.value, frame) if node.value else None
        found = items(self, value) if isinstance(node, ast.YieldFrom) else [value]
        frame.yielded += [maybe(one) if self.level > frame.level else one for one in found]
        self.lose(value)
        return UNKNOWN

    visit_YieldFrom = visit_Yield

    def outline(self, node: ast.AST, frame: Frame, read: Callable[[OutlineReader], Any]) -> Any:
        """That of an inner function or class, which gets the line of the one around it."""
        from_text = frame.text or calls.parse_block(ast.unparse(node))
        assert from_text
        line = frame.function.outline.place.line if frame.function else self.place.line
        known = vars(node).setdefault("outlines", {})
        if (key := (frame.module.name, line)) not in known:
            known[key] = read(
                OutlineReader(from_text, frame.module.name, frame.module.location.folder is not None, line)
            )
        for name, value in frame.variables.items():  # Where it is called from may be out of sight.
            if is_tracked(value) and any(bodies.uses(part, name) for part in ast.walk(node)):
                self.lose(value)
        return known[key]

    def function(self, node: bodies.Def | ast.Lambda, frame: Frame) -> Function:
        if isinstance(node, ast.Lambda):
            outline = self.outline(node, frame, lambda reader: reader.lambda_(node, "lambda", reader.place(node)))
        else:
            outline = self.outline(node, frame, lambda reader: reader.function(node, reader.place(node)))
        defaults = {name: self.evaluate(default, frame) for name, default in bodies.defaults(node.args).items()}
        return replace(decorators.plain_function(self, outline, frame), defaults=defaults)

    visit_Lambda = function

    def visit_FunctionDef(self, node: bodies.Def, frame: Frame) -> None:
        self.assign(ast.Name(node.name), decorators.decorated(self, self.function(node, frame), frame), frame)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef, frame: Frame) -> None:
        now = Frame(frame, frame.at, frame.text, frame.function)
        now.variables = dict(frame.variables)  # Its body is evaluated later, when a loop may have gone on.
        cls = Class(self.outline(node, frame, lambda reader: reader.class_(node, ())), now)
        self.own(cls.body)
        self.assign(ast.Name(node.name), cls, frame)

    def visit_Import(self, node: ast.Import, frame: Frame) -> None:
        for alias in node.names:
            module, top = import_module(self, alias.name), alias.name.partition(".")[0]
            frame.variables[alias.asname or top] = module if alias.asname else self.program.imported(top)

    def visit_ImportFrom(self, node: ast.ImportFrom, frame: Frame) -> None:
        module = import_module(self, "." * node.level + (node.module or ""), frame.module.package)
        for alias in node.names:
            try:
                self.assign(ast.Name(alias.asname or alias.name), self.attribute(module, alias.name), frame)
            except Raised:
                raise containers.error("ImportError") from None

    # Simple statements

    def visit_Expr(self, node: ast.Expr, frame: Frame) -> None:
        notice = notices.raised_by(node, calls.statements_of(frame.text)) if frame.function and frame.text else None
        if notice and (message := deprecations.announced(frame, notice)) is not None:
            self.events.append(Warned(self.text_in(node.value, frame) or message, self.doubt == 0))
            return
        self.evaluate(node.value, frame)

    def text_in(self, node: ast.expr | None, frame: Frame) -> str | None:
        """The message that a warning or an error is made with."""
        first = (
            self.attempt(partial(self.evaluate, node.args[0], frame))
            if isinstance(node, ast.Call) and node.args
            else None
        )
        return first if isinstance(first, str) and " " in first else None

    def visit_Assign(self, node: ast.Assign, frame: Frame) -> None:
        if isinstance(first := node.targets[0], ast.Attribute) and first.attr == "__doc__":
            return
        is_elsewhere = frame.function is None and len(node.targets) == 1 and isinstance(node.targets[0], ast.Attribute)
        value = self.postponed(node.value, frame) if is_elsewhere else self.evaluate(node.value, frame)
        for target in node.targets:
            self.assign(target, value, frame)

    def visit_AnnAssign(self, node: ast.AnnAssign, frame: Frame) -> None:
        if node.value:
            value = self.evaluate(node.value, frame)
            if self.is_lazy and (
                value is None or value in ([], {}) or (isinstance(value, Unknown) and not is_tracked(value))
            ):
                value = Deferred(lambda _: of_annotation(ast.unparse(node.annotation), frame))
            self.assign(node.target, value, frame)

    def visit_AugAssign(self, node: ast.AugAssign, frame: Frame) -> None:
        before, value = self.evaluate(node.target, frame), self.evaluate(node.value, frame)
        if (name := _IN_PLACE.get((type(before), type(node.op)))) and self.may_change(before):
            containers.call_method(self, name, Arguments((before, value)))
        else:
            self.assign(node.target, containers.operate(self, node.op, before, value), frame)

    def visit_Delete(self, node: ast.Delete, frame: Frame) -> None:
        for target in node.targets:
            self.assign(target, ABSENT, frame)

    def visit_Global(self, node: ast.Global | ast.Nonlocal, frame: Frame) -> None:
        frame.declared |= dict.fromkeys(node.names, type(node))

    visit_Nonlocal = visit_Global

    def visit_Return(self, node: ast.Return, frame: Frame) -> None:
        frame.results.append(self.evaluate(node.value, frame) if node.value else None)
        if len(self.frames) == 1:
            self.lose(frame.results[-1])
        raise Exit(ast.Return)

    def visit_Break(self, node: ast.Break | ast.Continue, _frame: Frame) -> None:
        raise Exit(type(node))

    visit_Continue = visit_Break

    def visit_Raise(self, node: ast.Raise, frame: Frame) -> None:
        made = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
        raise Raised(self.evaluate(made, frame) if made else UNKNOWN, self.text_in(node.exc, frame) or UNKNOWN)

    def visit_Assert(self, node: ast.Assert, frame: Frame) -> None:
        if (holds := truth(self.evaluate(node.test, frame))) is False:
            raise containers.error("AssertionError")
        self.has_refusal |= holds is None

    # Compound statements

    def branch(self, test: Value, then: Callable[[], Value], otherwise: Callable[[], Value], frame: Frame) -> Value:
        if (holds := truth(test)) is None:
            return self.either((then, otherwise), frame)
        return then() if holds else otherwise()

    def test(self, node: ast.expr, frame: Frame) -> Value:
        """What is called for a test is no decorator, although unknown code that is given a function passes for one."""
        value = self.evaluate(node, frame)
        return UNKNOWN if isinstance(node, ast.Call) and node.args and isinstance(value, Function) else value

    def visit_If(self, node: ast.If, frame: Frame) -> None:
        test = self.test(node.test, frame)
        ways = [partial(self.execute, block, frame) for block in (node.body, node.orelse)]
        failing = [index for index, block in enumerate((node.body, node.orelse)) if _only_raises(block)]
        if truth(test) is None and len(failing) == 1:  # Whatever does not fail has gone the other way, beyond doubt.
            self.either((ways[failing[0]], lambda: None), frame)
            ways[1 - failing[0]]()
        else:
            self.branch(test, ways[0], ways[1], frame)

    def visit_Match(self, node: ast.Match, frame: Frame) -> None:
        subject = self.evaluate(node.subject, frame)

        def try_cases(cases: list[ast.match_case]) -> None:
            if cases:
                fits = self.matches(cases[0].pattern, subject, frame)
                test = self.evaluate(cases[0].guard, frame) if cases[0].guard and fits else fits
                test = UNKNOWN if fits is None else test
                self.branch(test, partial(self.execute, cases[0].body, frame), partial(try_cases, cases[1:]), frame)

        try_cases(node.cases)

    def matches(self, pattern: ast.pattern, subject: Value, frame: Frame) -> bool | None:
        match pattern:
            case ast.MatchValue(value):
                return containers.is_equal(self, subject, self.evaluate(value, frame))
            case ast.MatchOr(options):
                return any_holds(self.matches(option, subject, frame) for option in options)
            case ast.MatchAs(inner, name):
                frame.variables[name or "_"] = subject
                return self.matches(inner, subject, frame) if inner else True
        self.lose(subject)
        frame.variables |= {name: UNKNOWN for part in ast.walk(pattern) if (name := getattr(part, "name", None))}
        return None

    def loop(self, target: ast.expr, iterable: Value, body: Callable[[], None], frame: Frame) -> bool | None:
        """Returns whether it ended with `break`."""
        listed = items(self, iterable)
        self.lose(iterable)

        def once(item: Value) -> None:
            self.step()
            self.assign(target, present(item), frame)
            self.until(frame, body, ast.Continue)

        def go_through() -> None:
            for item in listed:
                self.either((partial(once, item), lambda: None), frame) if is_maybe(item) else once(item)

        return self.until(frame, go_through, ast.Break)

    def visit_For(self, node: ast.For | ast.AsyncFor, frame: Frame) -> None:
        if isinstance(iterable := self.evaluate(node.iter, frame), Deferred) and _goes_through_names(node, frame):
            iterable = self.attempt(partial(self.force, iterable))
        broke = self.loop(node.target, iterable, partial(self.execute, node.body, frame), frame)
        if node.orelse:
            self.branch(as_value(broke), lambda: None, partial(self.execute, node.orelse, frame), frame)

    visit_AsyncFor = visit_For

    def visit_While(self, node: ast.While, frame: Frame) -> None:
        body, level = partial(self.execute, node.body, frame), self.level

        def go_round() -> None:
            for _ in range(_MAX_ROUNDS):
                if (holds := truth(self.evaluate(node.test, frame))) is False:
                    return
                before = dict(frame.variables)
                once = partial(self.until, frame, body, ast.Continue)
                self.branch(as_value(holds), once, lambda: None, frame)
                changed = [name for name, value in frame.variables.items() if before.get(name, value) is not value]
                if not (holds and changed) or self.level > level or isinstance(node.test, ast.Constant):
                    break
            # The last round stands for all further ones. What it changes is not known afterwards.
            frame.variables |= {name: join((frame.variables[name], UNKNOWN)) for name in changed}

        self.until(frame, go_round, ast.Break)

    def visit_With(self, node: ast.With | ast.AsyncWith, frame: Frame) -> None:
        handlers = []
        for item in node.items:
            if isinstance(made := item.context_expr, ast.Call) and last_name(made) == "suppress":
                handlers.append(ast.ExceptHandler(ast.Tuple(made.args), None, []))
            elif (manager := self.evaluate(made, frame)) and item.optional_vars:
                name = "__enter__" if isinstance(node, ast.With) else "__aenter__"
                self.assign(item.optional_vars, self.later(partial(entered, manager, name)), frame)
        self.visit_Try(ast.Try(node.body, handlers, [], []), frame) if handlers else self.execute(node.body, frame)

    visit_AsyncWith = visit_With

    def visit_Try(self, node: ast.Try | ast.TryStar, frame: Frame) -> None:
        before, hazards, given = dict(frame.variables), self.hazards, self.given
        ending: Exit | Raised | None = None
        self.handlers += bool(node.handlers)
        try:
            self.execute(node.body, frame)
        except (Exit, Raised) as stop:
            ending = stop.with_traceback(None)
        finally:
            self.handlers, self.given = self.handlers - bool(node.handlers), given

        def handle(handler: ast.ExceptHandler) -> None:
            frame.variables = joined([frame.variables, before]) | ({handler.name: UNKNOWN} if handler.name else {})
            self.execute(handler.body, frame)

        def go_on() -> None:
            for handler in node.handlers if isinstance(ending, Raised) else ():
                if not handler.type or is_subclass(ending.error, self.evaluate(handler.type, frame)) is not False:  # type: ignore[union-attr]
                    return handle(handler)
            if ending:
                raise ending
            return self.execute(node.orelse, frame)

        # A call with wrong arguments is wrong, even if another error could have come first.
        is_wrong = isinstance(ending, Raised) and ending.error == Foreign("builtins.TypeError")
        may_fail = self.hazards > hazards and not is_wrong
        others = [partial(handle, one) for one in node.handlers if may_fail and not _only_raises(one.body)]
        try:
            self.either((go_on, *others), frame) if others else go_on()
        except (Exit, Raised):
            self.execute(node.finalbody, frame)
            raise
        self.execute(node.finalbody, frame)

    visit_TryStar = visit_Try


_VISITS = {getattr(ast, name[6:]): visit for name, visit in vars(Evaluation).items() if name.startswith("visit_")}


class _Postponed(Deferred):
    """An expression of a module's own statement that may never be needed."""


def entered(manager: Value, name: str, run: Run) -> Value:
    """What `with` binds."""

    def enter(one: Value) -> Value:
        if not isinstance(one, Instance) or not isinstance(one.cls, Class):
            return one if isinstance(one, Instance) and one.attributes else _held(one)
        if one.cls.member(name) is None and one.cls.inherits(*_OWN_MANAGERS):
            return one
        found = run.force(run.call(run.attribute(one, name), Arguments()))
        return found if name == "__enter__" else _held(found)

    return run.each(run.force(manager), enter)


def _held(value: Value) -> Value:
    """What an awaitable or a context manager gives, by its type argument."""
    return value.arguments[-1] if isinstance(value, Instance) and value.arguments else UNKNOWN


def _goes_through_names(loop: ast.For | ast.AsyncFor, frame: Frame) -> bool:
    """Whether it goes through a table, and may set an attribute or look for one of the caller's keywords."""
    if isinstance(loop.iter, ast.Call) and loop.iter.args:
        return False
    for part in ast.walk(loop):
        match part:
            case ast.Name("setattr"):
                return True
            case ast.Compare(comparators=[ast.Name(name)]) | ast.Attribute(ast.Name(name)):
                if is_tracked(frame.variables.get(name)):
                    return True
    return False


def _only_raises(block: list[ast.stmt]) -> bool:
    return bool(block) and isinstance(block[-1], ast.Raise) and not any(map(bodies.may_leave, bodies.statements(block)))


def _beside(spread: dict[Any, Value], keywords: dict[Any, Value]) -> dict[Any, Value]:
    """The keywords of a `**`, less the marks for those that the call spells out."""
    return {
        key: value for key, value in spread.items() if key not in keywords or not (value is ABSENT or is_maybe(value))
    }

"""Goes through a module's statements in the order in which Python would run them."""

import ast
import itertools
from functools import partial

from signote._internal.api.expressions import last_name, parse_expression
from signote._internal.api.outline import bodies, namespaces, notices
from signote._internal.api.outline.assignments import UNKNOWN_VALUE, assignments, deletions, mutation
from signote._internal.api.outline.declarations import Declarations
from signote._internal.api.outline.forwarding import read_forwarding
from signote._internal.api.outline.loops import unroll
from signote._internal.api.outline.model import (
    Assignment,
    Binding,
    Body,
    ClassOutline,
    Deletion,
    FunctionOutline,
    Guard,
    Import,
    Outline,
    Place,
)
from signote._internal.api.outline.module_getattr import GetattrOutline, read_getattr
from signote._internal.api.outline.text import ModuleText
from signote._internal.api.symbol import ANY_NAME
from signote._internal.errors import SignoteError

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__attrs_post_init__")
_FIELD_CALLS = tuple(f"{name}(*" for name in bodies.FIELD_DECORATORS)
_MAYBE = Guard()
_MORE_EXPORTS = f"[*__all__, {UNKNOWN_VALUE}]"


def read_outline(code: bytes, module: str, file: str) -> Outline:
    text = ModuleText(code, file)
    if any(isinstance(statement, ast.Raise) for statement in text.tree.body):
        return Outline(Body({}, []), withdraws_names=True)  # It cannot be imported.
    is_package = file.endswith(("/__init__.py", "/__init__.pyi"))
    reader = _OutlineReader(text, Declarations(module, is_package), is_package)
    try:
        body = reader.body(text.tree.body)
    except RecursionError:
        raise SignoteError("the module is nested too deeply to read", "`exclude` it", file, 1) from None
    return Outline(
        body,
        reader.getattr.names,
        other_names="any" if reader.fills_namespace else reader.getattr.others,
        served_patterns=reader.getattr.patterns,
        warning=notices.documented(text.tree, module) or notices.unconditional(text.tree.body),
        declarations=tuple(reader.declaring),
        handed_names=tuple(name for statement in text.tree.body for name in namespaces.handed_names(statement)),
        replaces_itself=reader.replaces_module,
        has_unrolled_loop=bool(reader.unrolled),
        makes_names=namespaces.makes_names(text, reader.unrolled | reader.deleting_by_key),
        withdraws_names=bool(reader.deleting_by_key),
    )


class _OutlineReader:
    def __init__(self, text: ModuleText, declarations: Declarations, is_package: bool) -> None:
        self.is_package = is_package
        self.text = text
        self.code = [s for s in text.tree.body if not isinstance(s, ast.Import | ast.ImportFrom)]
        self.declarations = declarations
        self.counter = itertools.count(1)
        self.getattr = GetattrOutline()
        self.declaring: list[Assignment] = []
        self.unrolled: set[ast.stmt] = set()
        self.deleting_by_key: set[ast.stmt] = set()
        self.fills_namespace = False
        self.replaces_module = False

    def body(self, statements: list[ast.stmt]) -> Body:
        body = Body({}, [])
        self.block(statements, body, ())
        return body

    def block(self, statements: list[ast.stmt], body: Body, guards: tuple[Guard, ...]) -> None:
        if guards and statements and isinstance(statements[-1], ast.Raise):
            return  # if the module can be imported, this did not run
        for statement in statements:
            match statement:
                case ast.If(test, inner, orelse):
                    condition, at = self.text.of(test), next(self.counter)
                    self.block(inner, body, (*guards, Guard(condition, True, at)))
                    self.block(orelse, body, (*guards, Guard(condition, False, at)))
                case ast.Try(inner, handlers, orelse, final) | ast.TryStar(inner, handlers, orelse, final):
                    self.block([*inner, *orelse], body, guards)
                    for handler in handlers:
                        self.block(handler.body, body, (*guards, _MAYBE))
                    self.block(final, body, guards)
                case ast.With(_, inner):
                    self.block(inner, body, guards)
                case ast.Match(_, cases):
                    for case in cases:
                        self.block(case.body, body, (*guards, _MAYBE))
                case ast.For() | ast.While():
                    self.loop(statement, body, guards)
                case _:
                    self.statement(statement, body, guards)

    def loop(self, loop: ast.stmt, body: Body, guards: tuple[Guard, ...]) -> None:
        """A loop's own variables are no API, and what it does to earlier ones can rarely be followed."""
        match loop:
            case ast.For(ast.Name(each), items, [ast.Expr(call)]) if ast.unparse(call) == f"__all__.append({each})":
                _bind(body, "__all__", Assignment(self.place(loop, guards), f"[*__all__, *({self.text.of(items)})]"))
                return
            case ast.For() if bound := unroll(loop, partial(_last_assigned, body)):
                self.unrolled.add(loop)
                for name, value in bound:
                    _bind(body, name, Assignment(self.place(loop, guards), value))
                return
        for statement in bodies.statements([loop]):
            self.note_unnamed(statement, body, guards)
            changed = [change] if (change := mutation(statement, self.text)) else assignments(statement, self.text)
            for name, *_ in changed:
                if name in body.bindings:
                    value = _MORE_EXPORTS if name == "__all__" else UNKNOWN_VALUE
                    _bind(body, name, Assignment(self.place(statement, guards), value))

    def statement(self, node: ast.stmt, body: Body, guards: tuple[Guard, ...]) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                place = self.place(node, guards)
                _bind(body, node.name, self.function(node, place))
                for name in bodies.global_names(self.text.mentioning(node.body, "global")):
                    _bind(body, name, Assignment(Place(place.at, place.line, (*guards, _MAYBE)), UNKNOWN_VALUE))
                if node.name == "__getattr__" and len([*node.args.posonlyargs, *node.args.args]) == 1:
                    self.getattr = read_getattr(node, place, self.declarations)
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                _bind(body, name, self.function(bodies.as_def(name, function), self.place(node, guards)))
            case ast.ClassDef(name):
                _bind(body, name, self.class_(node, guards))
            case ast.Import() | ast.ImportFrom():
                self.imports(node, body, self.place(node, guards))
            case ast.Delete() | ast.Expr() if deleted := list(deletions(node)):
                for name in deleted:
                    _bind(body, name, Deletion(self.place(node, guards)))
                if any(map(namespaces.is_namespace, ast.walk(node))):
                    self.deleting_by_key.add(node)
            case ast.Expr(ast.Call(ast.Name(name))) if _fills_all(body, name):
                _bind(body, "__all__", Assignment(self.place(node, guards), _MORE_EXPORTS))
            case _:
                self.note_unnamed(node, body, guards)
                place = self.place(node, guards)
                for name, value, annotation in assignments(node, self.text):
                    _bind(body, name, Assignment(place, value, annotation))
                if (change := mutation(node, self.text)) and _is_variable(body, change[0]):
                    _bind(body, change[0], Assignment(place, change[1]))

    def note_unnamed(self, node: ast.stmt, body: Body, guards: tuple[Guard, ...]) -> None:
        """A statement that binds names which only running it would tell."""
        self.fills_namespace |= namespaces.fills_namespace(node)
        self.replaces_module |= namespaces.replaces_module(node)
        match node:
            case (
                ast.Expr(ast.Call(ast.Call() | ast.Attribute(ast.Call())) as call)
                | ast.Assign(value=ast.Call(ast.Call()) as call)
            ):
                self.declaring.append(Assignment(self.place(node, guards), self.text.of(call)))
            case ast.Expr(ast.Call(ast.Name("setattr"), [ast.Name(owner), name, _])) if type(name) is not ast.Constant:
                _bind(body, f"{owner}.{ANY_NAME}", Assignment(self.place(node, guards), UNKNOWN_VALUE))

    def imports(self, node: ast.Import | ast.ImportFrom, body: Body, place: Place) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                _bind(body, alias.asname or top, Import(place, alias.name if alias.asname else top))
            return
        for module, alias in self.declarations.imported(node):
            if alias.name == "*":
                body.stars.append(Import(place, module))
            else:
                name = alias.asname or alias.name
                # Finding a use takes time, and only these two cases depend on it.
                is_used = not (self.is_package or "._" in module) or self.is_used(name)
                _bind(body, name, Import(place, module, alias.name, alias.asname == alias.name, is_used))

    def is_used(self, name: str) -> bool:
        return any(bodies.uses(node, name) for node in self.text.search(self.code, name))

    def function(self, node: bodies.Def, place: Place, outer: bodies.Def | None = None) -> FunctionOutline:
        """`outer` is the function that returns this one."""
        text, body, is_async = self.text, node.body, isinstance(node, ast.AsyncFunctionDef)
        forwardings, taken_keywords = read_forwarding(node, text)
        warned = notices.if_given(node) if text.mentioning(body, "warn*", "eprecat*") else {}
        rewriting = (part for s in body for part in ast.walk(s)) if text.mentioning(body, "__signature__") else ()
        return FunctionOutline(
            place,
            node.name,
            *self.declarations.signature(node),
            decorators=tuple(map(text.of, node.decorator_list)),
            is_async=is_async,
            is_async_generator=is_async and bodies.yields(text.mentioning(body, "yield")),
            warning=notices.unconditional(body),
            documented=notices.documented(node, node.name),
            parameter_warnings=warned or None,
            documented_parameters=notices.documented_parameters(node) or None,
            calls_super=bodies.calls_super(text.search(body, "super"), node.name),
            only_raises=bodies.only_raises(node),
            forwardings=forwardings,
            taken_keywords=taken_keywords,
            fills_all=namespaces.fills_all(node, text),
            rewrites_signature=bodies.rewrites_signature(rewriting),
            field_decorator=bodies.field_decorator(text.walk(body, *_FIELD_CALLS), bodies.first_parameter(node)),
            returns_data=bodies.returns_data(node),
            returned_call=bodies.returned_call(node),
            returns_function=node.name == "__get__" and bodies.returns_function(node),
            is_selective=node.name == "__getattr__" and bodies.is_selective(node),
            only_serves=bodies.only_serves(node) if node.name == "__getattr__" else None,
            products=tuple(self.function(inner, place, node) for inner in bodies.returned_functions(node)),
            is_wrapper=outer is not None and bodies.uses_first_parameter(node, outer),
        )

    def class_(self, node: ast.ClassDef, guards: tuple[Guard, ...]) -> ClassOutline:
        body = self.body(node.body)
        place = self.place(node, guards)  # the name is bound after the body has run
        attributes: dict[str, Assignment] = {}
        late = set()
        setters: dict[str, set[str]] = {}
        methods = [statement for statement in bodies.statements(node.body) if isinstance(statement, bodies.Def)]
        for method in methods:
            for name, statement in bodies.instance_assignments(method):
                if method.name in _CONSTRUCTORS:
                    attributes.setdefault(name, self.attribute(statement, place))
                else:
                    late.add(name)
                    setters.setdefault(name, set()).add(method.name)
            if method.name in _CONSTRUCTORS and namespaces.sets_any_attribute(method, self.text):
                late.add(ANY_NAME)
        helpers = bodies.called_on_self(methods, _CONSTRUCTORS) if setters.keys() - attributes.keys() else set()
        return ClassOutline(
            place,
            node.name,
            *self.declarations.ancestry(node),
            decorators=tuple(map(self.text.of, node.decorator_list)),
            body=body,
            attributes=attributes,
            late_attributes=tuple(sorted(late - attributes.keys())),
            helper_attributes=tuple(
                sorted(name for name in setters.keys() - attributes.keys() if setters[name] & helpers)
            ),
            warning=notices.documented(node, node.name),
            documented_parameters=notices.documented_parameters(node) or None,
            type_parameters=tuple(map(_type_parameter, getattr(node, "type_params", ()))),
        )

    def attribute(self, node: ast.Assign | ast.AnnAssign | ast.Expr, place: Place) -> Assignment:
        """It keeps a value only to say that it may hold a function, and so stand in for a method."""
        value = node.value
        is_method_like = value and (isinstance(value, ast.Lambda | ast.Attribute) or last_name(value) == "partial")
        annotation = self.text.of(node.annotation) if isinstance(node, ast.AnnAssign) else None
        return Assignment(Place(place.at, node.lineno), UNKNOWN_VALUE if is_method_like else None, annotation)

    def place(self, node: ast.stmt, guards: tuple[Guard, ...]) -> Place:
        return Place(next(self.counter), node.lineno, guards)


def _type_parameter(node: ast.AST) -> str:
    stars = {"TypeVarTuple": "*"}.get(type(node).__name__, "")  # These nodes are new in Python 3.12.
    return f"{stars}{vars(node)['name']}{'=' if getattr(node, 'default_value', None) else ''}"


def _bind(body: Body, name: str, binding: Binding) -> None:
    body.bindings.setdefault(name, []).append(binding)


def _last_assigned(body: Body, name: str) -> ast.expr | None:
    last = body.bindings.get(name, [None])[-1]
    return (
        parse_expression(last.value) if isinstance(last, Assignment) and last.value and not last.place.guards else None
    )


def _fills_all(body: Body, name: str) -> bool:
    return any(isinstance(binding, FunctionOutline) and binding.fills_all for binding in body.bindings.get(name, ()))


def _is_variable(body: Body, name: str) -> bool:
    return name in body.bindings and (name == "__all__" or isinstance(body.bindings[name][-1], Assignment))

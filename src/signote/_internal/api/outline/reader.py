"""Goes through a module's statements in the order in which Python would run them."""

import ast
import itertools
import re
from collections.abc import Callable

from signote._internal.api.expressions import last_name
from signote._internal.api.outline import bodies
from signote._internal.api.outline.assignments import UNKNOWN_VALUE, assignments, mutation
from signote._internal.api.outline.declarations import Declarations
from signote._internal.api.outline.model import (
    Assignment,
    Binding,
    Body,
    ClassOutline,
    Deletion,
    FunctionOutline,
    GetattrNames,
    Guard,
    Import,
    Outline,
    Place,
)
from signote._internal.api.outline.module_getattr import read_getattr
from signote._internal.api.outline.text import ModuleText
from signote._internal.api.symbol import ANY_NAME
from signote._internal.errors import SignoteError

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__attrs_post_init__")
_MAKES_NAMES = (
    "globals()",
    "locals().",
    "locals()[",
    "vars()",
    "sys.modules[__name__",
    "exec(",
    "__path__.",
    "__path__ =",
)
_FILLS_ALL = re.compile(r"""__all__(\.(append|extend|insert|add)| *\+?=[^=]|["'])|= *[\w.\[\]]*__all__""")
_SETS_ANY = re.compile(r"""setattr_*\(self, [^"']|self\.__dict__|vars\(self\)""")
_MAYBE = Guard()
_MORE_EXPORTS = f"[*__all__, {UNKNOWN_VALUE}]"


def read_outline(code: bytes, module: str, file: str) -> Outline:
    text = ModuleText(code, file)
    is_package = file.endswith(("/__init__.py", "/__init__.pyi"))
    reader = _OutlineReader(text, Declarations(module, is_package), _usage(text, is_package))
    try:
        body = reader.body(text.tree.body)
    except RecursionError:
        raise SignoteError("the module is nested too deeply to read", "`exclude` it", file, 1) from None
    return Outline(
        body,
        tuple(reader.getattr_names),
        has_any_name=reader.has_any_name,
        makes_names=any(idiom in text.source for idiom in _MAKES_NAMES),
        warning=bodies.documented_warning(text.tree, module) or bodies.unconditional_warning(text.tree.body),
    )


def _usage(text: ModuleText, is_package: bool) -> Callable[[str], bool]:
    """An `__init__`'s docstring often names its exports, so its tree is searched. Elsewhere that costs too much."""
    if is_package:
        return {node.id for node in ast.walk(text.tree) if isinstance(node, ast.Name)}.__contains__
    return lambda name: text.source.find(name, text.source.find(name) + 1) >= 0


class _OutlineReader:
    def __init__(self, text: ModuleText, declarations: Declarations, is_used: Callable[[str], bool]) -> None:
        self.is_used = is_used
        self.text = text
        self.declarations = declarations
        self.counter = itertools.count(1)
        self.getattr_names: list[GetattrNames] = []
        self.has_any_name = False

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
                for name in bodies.global_names(node) if "global " in self.text.within(node) else ():
                    _bind(body, name, Assignment(Place(place.at, place.line, (*guards, _MAYBE)), UNKNOWN_VALUE))
                if node.name == "__getattr__" and len([*node.args.posonlyargs, *node.args.args]) == 1:
                    names, is_catch_all = read_getattr(node, place, self.declarations)
                    self.getattr_names += names
                    self.has_any_name |= is_catch_all
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                _bind(body, name, self.function(bodies.as_def(name, function), self.place(node, guards)))
            case ast.ClassDef(name):
                _bind(body, name, self.class_(node, guards))
            case ast.Import() | ast.ImportFrom():
                self.imports(node, body, self.place(node, guards))
            case ast.Delete(targets) if not isinstance(targets[0], ast.Subscript):
                for target in targets:
                    for part in target.elts if isinstance(target, ast.Tuple) else [target]:
                        if isinstance(part, ast.Name):
                            _bind(body, part.id, Deletion(self.place(node, guards)))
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
        match node:
            case ast.Assign([ast.Subscript()]) | ast.Expr(ast.Call(ast.Attribute(attr="update"))):
                self.has_any_name |= self.text.within(node).lstrip().startswith(("globals()", "sys.modules[__name__]"))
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
                _bind(body, name, Import(place, module, alias.name, alias.asname == alias.name, self.is_used(name)))

    def function(self, node: bodies.Def, place: Place) -> FunctionOutline:
        inner = bodies.returned_function(node)
        source = self.text.within(node)
        return FunctionOutline(
            place,
            node.name,
            *self.declarations.signature(node),
            decorators=tuple(map(self.text.of, node.decorator_list)),
            is_async=isinstance(node, ast.AsyncFunctionDef),
            warning=bodies.documented_warning(node, node.name) or bodies.unconditional_warning(node.body),
            calls_super="super(" in source and f").{node.name}(" in source,
            fills_all="__all__" in source and _FILLS_ALL.search(source) is not None,
            returns_data=bodies.returns_data(node),
            product=self.function(inner, place) if inner else None,
        )

    def class_(self, node: ast.ClassDef, guards: tuple[Guard, ...]) -> ClassOutline:
        body = self.body(node.body)
        place = self.place(node, guards)  # the name is bound after the body has run
        attributes: dict[str, Assignment] = {}
        late = set()
        for method in (statement for statement in bodies.statements(node.body) if isinstance(statement, bodies.Def)):
            for name, statement in bodies.instance_assignments(method):
                if method.name in _CONSTRUCTORS:
                    attributes.setdefault(name, self.attribute(statement, place))
                else:
                    late.add(name)
            if method.name in _CONSTRUCTORS and _SETS_ANY.search(self.text.within(method)):
                late.add(ANY_NAME)
        return ClassOutline(
            place,
            node.name,
            *self.declarations.ancestry(node),
            decorators=tuple(map(self.text.of, node.decorator_list)),
            body=body,
            attributes=attributes,
            late_attributes=tuple(sorted(late - attributes.keys())),
            warning=bodies.documented_warning(node, node.name),
        )

    def attribute(self, node: ast.Assign | ast.AnnAssign | ast.Expr, place: Place) -> Assignment:
        """It keeps a value only to say that it may hold a function, and so stand in for a method."""
        value = node.value
        is_method_like = value and (isinstance(value, ast.Lambda | ast.Attribute) or last_name(value) == "partial")
        annotation = self.text.of(node.annotation) if isinstance(node, ast.AnnAssign) else None
        return Assignment(Place(place.at, node.lineno), UNKNOWN_VALUE if is_method_like else None, annotation)

    def place(self, node: ast.stmt, guards: tuple[Guard, ...]) -> Place:
        return Place(next(self.counter), node.lineno, guards)


def _bind(body: Body, name: str, binding: Binding) -> None:
    body.bindings.setdefault(name, []).append(binding)


def _fills_all(body: Body, name: str) -> bool:
    return any(isinstance(binding, FunctionOutline) and binding.fills_all for binding in body.bindings.get(name, ()))


def _is_variable(body: Body, name: str) -> bool:
    return name in body.bindings and (name == "__all__" or isinstance(body.bindings[name][-1], Assignment))

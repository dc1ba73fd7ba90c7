"""Goes through a module's statements in the order in which Python would run them."""

import ast
import itertools
import typing
from collections.abc import Iterator
from functools import cached_property

from signote._internal.errors import SignoteError
from signote._internal.python.expressions import dotted_name, last_name
from signote._internal.python.outline import bodies, notices
from signote._internal.python.outline.declarations import Declarations
from signote._internal.python.outline.model import (
    CONSTRUCTORS,
    UNKNOWN_VALUE,
    Assignment,
    Binding,
    Body,
    ClassOutline,
    Deletion,
    Effect,
    FunctionOutline,
    Guard,
    Import,
    Outline,
    Place,
)
from signote._internal.python.outline.text import ModuleText

_NAMESPACES = {"globals", "locals", "vars"}
_REFLECTION = {*_NAMESPACES, "setattr", "delattr", "exec", "modules", "__name__"}
"""The names by which a statement can reach a namespace without naming anything in it."""
_LABELS = ("__doc__", "__module__", "__name__", "__qualname__")
_OF_TYPING = {*typing.__all__, "NoDefault", "ReadOnly", "TypeAliasType", "TypeIs", "override"}
"""What `from typing import *` brings, whichever Python reads it."""
_MAYBE = Guard()
_INSIDE = 2**40
"""Where the count of a function's inner statements starts: they run after the module's."""


def read_outline(code: bytes, module: str, file: str) -> Outline:
    text = ModuleText(code, file)
    if any(isinstance(statement, ast.Raise) for statement in text.tree.body):
        return Outline(Body({}))  # It cannot be imported.
    reader = OutlineReader(text, module, file.endswith(("/__init__.py", "/__init__.pyi")))
    try:
        body = reader.body(text.tree.body)
    except RecursionError:
        raise SignoteError("the module is nested too deeply to read", "`exclude` it", file, 1) from None
    warning = notices.documented(text.tree, module) or notices.unconditional(text.tree.body)
    return Outline(body, warning, tuple(reader.declaring))


class OutlineReader:
    def __init__(self, text: ModuleText, module: str, is_package: bool, line: int | None = None) -> None:
        """`line` is where the text stands, if it is a part of the module. All that is in it gets that line."""
        self.is_package = is_package
        self.is_private = module.rpartition(".")[2].startswith("_")
        self.text = text
        self.line = line
        self.code = [s for s in text.tree.body if not isinstance(s, ast.Import | ast.ImportFrom)]
        self.declarations = Declarations(module, is_package)
        self.counter = itertools.count(1 if line is None else _INSIDE)
        self.declaring: list[Assignment] = []
        self.is_tried = False
        self.path = module
        """That of the module or the class whose body it is in."""

    def body(self, statements: list[ast.stmt]) -> Body:
        body = Body({})
        self.block(statements, body, ())
        return body

    def block(self, statements: list[ast.stmt], body: Body, guards: tuple[Guard, ...]) -> None:
        if guards and statements and isinstance(statements[-1], ast.Raise):
            return  # if the module can be imported, this did not run
        for statement in statements:
            match statement:
                case ast.If(test, inner, orelse):
                    condition, at = self.text.of(test), next(self.counter)
                    for holds, way, other in (True, inner, orelse), (False, orelse, inner):
                        is_only_way = bool(other) and isinstance(other[-1], ast.Raise)
                        is_only_way &= not (way and isinstance(way[-1], ast.Raise))
                        self.block(way, body, guards if is_only_way else (*guards, Guard(condition, holds, at)))
                case ast.Try(inner, handlers, orelse, final) | ast.TryStar(inner, handlers, orelse, final):
                    self.tried([*inner, *orelse], body, guards, may_catch=bool(handlers))
                    for handler in handlers:
                        self.block(handler.body, body, (*guards, _MAYBE))
                    self.block(final, body, guards)
                case ast.With(_, inner):
                    self.tried(inner, body, guards, may_catch=True)
                case ast.Match(_, cases):
                    for case in cases:
                        self.block(case.body, body, (*guards, _MAYBE))
                case _:
                    self.statement(statement, body, guards)

    def tried(self, statements: list[ast.stmt], body: Body, guards: tuple[Guard, ...], *, may_catch: bool) -> None:
        was_tried, self.is_tried = self.is_tried, self.is_tried or may_catch
        self.block(statements, body, guards)
        self.is_tried = was_tried

    def statement(self, node: ast.stmt, body: Body, guards: tuple[Guard, ...]) -> None:
        place = self.place(node, guards)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.definition(node, outline := self.function(node, place), body)
                for name in bodies.global_names(node.body) if "global" in outline.body else ():
                    _bind(body, name, Assignment(Place(place.at, place.line, (*guards, _MAYBE)), UNKNOWN_VALUE))
            case ast.ClassDef():
                self.definition(node, self.class_(node, guards), body)
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                _bind(body, name, self.lambda_(function, name, place))
            case ast.Import() | ast.ImportFrom():
                self.imports(node, body, place)
            case ast.Delete(targets) if all(map(_binds_names, targets)):
                for name in (part.id for part in ast.walk(node) if isinstance(part, ast.Name)):
                    _bind(body, name, Deletion(place))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("__path__")))):
                _bind(body, "__path__", Assignment(place, UNKNOWN_VALUE))
            case _:
                if self.has_effect(node, body):
                    body.effects.append(Effect(place, self.text.block([node])))
                for name, value, annotation in self.assignments(node):
                    _bind(body, name, Assignment(place, value, annotation))
                match node:
                    case (
                        ast.Expr(ast.Call(ast.Call() | ast.Attribute(ast.Call())) as call)
                        | ast.Assign(value=ast.Call(ast.Call()) as call)
                    ):
                        self.declaring.append(Assignment(place, self.text.of(call)))

    def definition(self, node: bodies.Def | ast.ClassDef, outline: FunctionOutline | ClassOutline, body: Body) -> None:
        """A decorator that has to do with the module's own objects may change them, so it is applied in its turn."""
        if any(_may_register(decorator, body) for decorator in node.decorator_list):
            outline.has_effect = True
            body.effects.append(Effect(self.place(node, outline.place.guards), f"{node.name}.__dict__"))
        _bind(body, node.name, outline)

    def has_effect(self, node: ast.stmt, body: Body) -> bool:
        """Whether a statement may change what the module has, other than by binding its names."""
        match node:
            case ast.Assign([ast.Attribute(attr=name)]) | ast.AugAssign(ast.Attribute(attr=name)) if name in _LABELS:
                return False
            case ast.Assign(targets) | ast.Delete(targets) if not all(map(_binds_names, targets)):
                # A package's `__init__`, and what that imports, can be relied on to change the package's modules.
                return self.is_package or self.is_private or any(_reaches(target, body) for target in targets)
            case ast.Assign(value=ast.Call(args=arguments, keywords=keywords)):
                # A call that gets no more than the module's name makes something like a logger.
                names = {*_NAMESPACES, *["__name__"] * (len(arguments) + len(keywords) > 1)}
                return any(last_name(one) in names for one in arguments)
            case ast.AugAssign():
                return True
            case ast.For(body=inner) if any(isinstance(one, ast.Break) for one in bodies.statements(inner)):
                return True
        return isinstance(node, ast.For | ast.While | ast.Expr) and _reaches(node, body)

    def assignments(self, node: ast.stmt) -> Iterator[tuple[str, str | None, str | None]]:
        """Each name that a statement binds, with its value and its annotation."""
        match node:
            case ast.Assign(targets, value):
                yield from ((*pair, None) for target in targets for pair in self.unpack(target, value))
            case ast.AnnAssign(ast.Name(name), annotation, value):
                yield name, self.text.of(value) if value else None, self.text.of(annotation)
            case ast.stmt() if type(node).__name__ == "TypeAlias":  # the class is new in Python 3.12
                yield vars(node)["name"].id, self.text.of(vars(node)["value"]), "TypeAlias"

    def unpack(self, target: ast.expr, value: ast.expr | str) -> Iterator[tuple[str, str]]:
        source = value if isinstance(value, str) else self.text.of(value)
        match target:
            case ast.Name() | ast.Attribute(attr="__defaults__") if name := dotted_name(target):
                yield name, source
            case ast.Tuple(parts) | ast.List(parts):
                items = value.elts if isinstance(value, ast.Tuple | ast.List) else []
                is_starred = any(isinstance(item, ast.Starred) for item in (*parts, *items))
                for index, part in enumerate(parts):
                    if is_starred:
                        yield from self.unpack(part.value if isinstance(part, ast.Starred) else part, UNKNOWN_VALUE)
                    else:
                        yield from self.unpack(part, items[index] if index < len(items) else f"({source})[{index}]")

    def imports(self, node: ast.Import | ast.ImportFrom, body: Body, place: Place) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                module = alias.name if alias.asname else top
                loads = None if module == alias.name else alias.name
                _bind(body, alias.asname or top, Import(place, module, loads=loads, is_tried=self.is_tried))
            return
        for module, alias in self.declarations.imported(node):
            if alias.name == "*" and module == "typing":
                for name in sorted(_OF_TYPING):
                    _bind(body, name, Import(place, module, name, is_used=True))
            elif alias.name == "*":
                body.stars.append(Import(place, module, is_tried=self.is_tried))
            else:
                name = alias.asname or alias.name
                # Finding a use takes time, and only these two cases depend on it.
                is_used = not (self.is_package or "._" in module) or self.is_used(name)
                _bind(
                    body,
                    name,
                    Import(place, module, alias.name, alias.asname == alias.name, is_used, None, self.is_tried),
                )

    def is_used(self, name: str) -> bool:
        return name in self.code_text and any(bodies.uses(node, name) for node in self.text.search(self.code, name))

    @cached_property
    def code_text(self) -> str:
        return "\n".join(self.text.block([statement]) for statement in self.code)

    def function(self, node: bodies.Def, place: Place) -> FunctionOutline:
        text, body = self.text, node.body
        has_docstring = isinstance(first := body[0], ast.Expr) and isinstance(first.value, ast.Constant)
        code = text.block(body[has_docstring:])  # A search of it decides nothing: it spares walking the statements.
        warned = notices.if_given(node) if "warn" in code or "eprecat" in code else {}
        return FunctionOutline(
            place,
            node.name,
            *self.declarations.signature(node.args, node.returns),
            decorators=tuple(map(text.of, node.decorator_list)),
            is_async=isinstance(node, ast.AsyncFunctionDef),
            is_generator="yield" in code and bodies.yields(body),
            warning=notices.unconditional(body),
            documented=notices.documented(node, node.name),
            parameter_warnings=warned or None,
            documented_parameters=notices.documented_parameters(node) or None,
            calls_super="super" in code and bodies.calls_super(node),
            only_raises=bodies.only_raises(node),
            last_call=bodies.last_call(body[has_docstring:]),
            returns_collection=bodies.returns_collection(body),
            is_for_subclasses=bool(node.col_offset and (node.args.defaults or node.args.kwonlyargs))
            and bodies.is_for_subclasses(node),
            body=code,
            returned=text.of(value) if node.decorator_list and (value := _returned(body[has_docstring:])) else None,
            key=f"{self.path}.{node.name}",
        )

    def lambda_(self, node: ast.Lambda, name: str, place: Place) -> FunctionOutline:
        signature = self.declarations.signature(node.args, None)
        body, key = ast.unparse(node.body), f"{self.path}.{name}"
        returned = body if _is_of_self(node.body) else None
        return FunctionOutline(place, name, *signature, body=f"return ({body})", returned=returned, key=key)

    def class_(self, node: ast.ClassDef, guards: tuple[Guard, ...]) -> ClassOutline:
        around, self.path = self.path, f"{self.path}.{node.name}"
        body, self.path = self.body(node.body), around
        place = self.place(node, guards)  # the name is bound after the body has run
        attributes: dict[str, Assignment] = {}
        setters: dict[str, list[str]] = {}
        methods = [statement for statement in bodies.statements(node.body) if isinstance(statement, bodies.Def)]
        for method in methods:
            for name, statement in bodies.stores(method):
                if method.name not in setters.setdefault(name, []):
                    setters[name].append(method.name)
                is_plain = isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr)
                if method.name in CONSTRUCTORS and is_plain and name.isidentifier() and not name.startswith("_"):
                    attributes.setdefault(name, self.attribute(statement, method, place))
        return ClassOutline(
            place,
            node.name,
            *self.declarations.ancestry(node),
            decorators=tuple(map(self.text.of, node.decorator_list)),
            body=body,
            attributes=attributes,
            setters=setters,
            helpers=tuple(sorted(bodies.called_on_self(methods, CONSTRUCTORS))),
            warning=notices.documented(node, node.name),
            documented_parameters=notices.documented_parameters(node) or None,
            type_parameters=tuple(map(_type_parameter, getattr(node, "type_params", ()))),
        )

    def attribute(self, node: ast.stmt, method: bodies.Def, place: Place) -> Assignment:
        annotation = self.text.of(node.annotation) if isinstance(node, ast.AnnAssign) else None
        value = UNKNOWN_VALUE if _may_be_function(getattr(node, "value", None), method) else None
        return Assignment(Place(place.at, self.line or node.lineno), value, annotation)

    def place(self, node: ast.stmt | ast.expr, guards: tuple[Guard, ...] = ()) -> Place:
        return Place(next(self.counter), self.line or node.lineno, guards)


def _reaches(node: ast.AST, body: Body) -> bool:
    """Whether code names one of the body's own variables or classes, calls or marks its function, or reflects."""
    for part in ast.walk(node):
        match part:
            case ast.Name(name) | ast.Attribute(attr="modules" as name) if name in _REFLECTION:
                return True
            case ast.Name(name) if isinstance(_last_binding(body, name), Assignment | ClassOutline):
                return True
            case ast.Call(ast.Name(name)) | ast.Attribute(ast.Name(name), ctx=ast.Store()):
                if isinstance(_last_binding(body, name), FunctionOutline):
                    return True
            case ast.Name("__all__"):
                return True
    return False


def _may_register(decorator: ast.expr, body: Body) -> bool:
    """Whether a decorator is the body's own, or is given one of its classes or of its empty tables."""
    callee = decorator.func if isinstance(decorator, ast.Call) else decorator
    first, dot, _ = (dotted_name(callee) or "").partition(".")
    own = _last_binding(body, first)
    if isinstance(own, Assignment | ClassOutline) or (isinstance(own, FunctionOutline) and not dot):
        return True
    arguments = decorator.args if isinstance(decorator, ast.Call) else []
    given = (_last_binding(body, one.id) for one in arguments if isinstance(one, ast.Name))
    return any(isinstance(one, ClassOutline) or getattr(one, "value", None) in ("{}", "[]") for one in given)


def _may_be_function(value: ast.expr | None, method: bodies.Def) -> bool:
    """Whether a constructor's value may be a method: a global, a lambda, an attribute, or what a helper makes."""
    if isinstance(value, ast.Name):
        return not bodies.is_local(value.id, method)
    if isinstance(value, ast.IfExp):
        return _may_be_function(value.body, method) and _may_be_function(value.orelse, method)
    if isinstance(value, ast.Call):
        is_private = (dotted_name(value.func) or "").startswith("_")
        is_applied = last_name(value) in ("partial", "MethodType", "__get__")
        is_applied |= last_name(value) == "getattr" and len(value.args) == 2
        is_applied |= last_name(value).islower() and "self" in map(dotted_name, value.args[:1])
        return is_private or is_applied or any(map(_is_of_self, value.args[:1]))
    return isinstance(value, ast.Lambda | ast.Attribute)


def _returned(body: list[ast.stmt]) -> ast.expr | None:
    match body:
        case [ast.Return(ast.expr() as value)] if _is_of_self(value) or last_name(value) == "partial":
            return value
    return None


def _is_of_self(node: ast.expr) -> bool:
    return (dotted_name(node) or "").startswith("self.")


def _binds_names(target: ast.expr) -> bool:
    parts = () if isinstance(target, ast.Name) else ast.walk(target)
    return not any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts)


def _type_parameter(node: ast.AST) -> str:
    stars = {"TypeVarTuple": "*", "ParamSpec": "**"}.get(type(node).__name__, "")  # These nodes are new in Python 3.12.
    return f"{stars}{vars(node)['name']}{'=' if getattr(node, 'default_value', None) else ''}"


def _bind(body: Body, name: str, binding: Binding) -> None:
    body.bindings.setdefault(name, []).append(binding)


def _last_binding(body: Body, name: str) -> Binding | None:
    return body.bindings[name][-1] if name in body.bindings else None

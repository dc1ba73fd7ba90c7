"""Writes a dump's modules as Python, so that they are read by the same conventions as any source.

The code is built from names and expressions that were checked first: none of the dump's text is pasted into it.
"""

import ast
import inspect
import keyword
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.dump.model import (
    Dumped,
    DumpedParameter,
    DumpedTypeParameter,
    Expression,
    along,
    find_dumped,
    hides_constructor,
    parse_dumped,
)

_UNKNOWN = ast.Call(ast.Attribute(ast.Call(ast.Name("_unknown"), [], []), "value"), [], [])
"""A value that source does not show, which makes its name opaque."""
_ENUM_MEMBER = re.compile(r"<[\w.|]+: (.*)>")
_NEVER_API = re.compile(r"_Feature\(|<(Root)?Logger |[~+-][A-Za-z_]\w*$")
"""How an import from `__future__`, a logger and a type variable are printed. From source, they are not API either."""

_KINDS: dict[str | None, inspect._ParameterKind] = {
    "positional-only": inspect.Parameter.POSITIONAL_ONLY,
    "positional or keyword": inspect.Parameter.POSITIONAL_OR_KEYWORD,
    "variadic positional": inspect.Parameter.VAR_POSITIONAL,
    "keyword-only": inspect.Parameter.KEYWORD_ONLY,
    "variadic keyword": inspect.Parameter.VAR_KEYWORD,
}
_SLOTS = ("__new__", "__init__", "__call__")
"""Python shows `(*args, **kwargs)` for these in every compiled class, whatever they take."""


def module_files(packages: Mapping[str, Dumped]) -> Iterator[tuple[str, bytes]]:
    """Each module's path and code."""
    pending = list(packages.items())
    while pending:
        path, module = pending.pop()
        below = {name: member for name, member in module.members.items() if member.kind == "module"}
        pending += [(f"{path}.{name}", member) for name, member in below.items() if name.isidentifier()]
        is_package = below or not isinstance(module.filepath, str | None) or "__init__." in str(module.filepath)
        code = ast.unparse(ast.fix_missing_locations(_ModuleWriter(packages).module(module, path)))
        yield path.replace(".", "/") + ("/__init__.py" if is_package else ".py"), code.encode(errors="backslashreplace")


class _ModuleWriter:
    def __init__(self, packages: Mapping[str, Dumped]) -> None:
        self._packages = packages
        self._references: dict[str, str] = {}
        """The modules that the code refers to, each with a private name that no member can shadow."""
        self._type_variables: list[ast.stmt] = []

    def module(self, module: Dumped, path: str) -> ast.Module:
        # griffe keeps one member for each name, so an import that a definition or a submodule shares it with is lost.
        shadowed = [
            statement
            for name, target in module.imports.items()
            if is_name(name) and name in module.members and module.members[name].kind != "alias"
            for statement in self._import(name, target)
        ]
        body = [*shadowed, *self._members(module, path)]
        if _has_whole_exports(module):
            body.append(
                _assignment(ast.Name("__all__"), ast.List([ast.Constant(name) for name in module.exports or ()]))
            )
        references = [ast.Import([ast.alias(target, name)]) for target, name in self._references.items()]
        return ast.Module([*_docstring(module), *references, *self._type_variables, *body], [])

    def _members(self, holder: Dumped, path: str) -> Iterator[ast.stmt]:
        # The dump is sorted by name, but the order of fields matters, and so does what is bound before it is used.
        members = sorted(holder.members.items(), key=lambda item: (item[1].lineno or 0, item[1].kind == "function"))
        for name, member in members:
            if member.kind == "alias" and name.endswith("/*") and _is_path(member.target_path):
                yield ast.ImportFrom(member.target_path, [ast.alias("*")], 0)
            elif is_name(name) and name == member.name and not _is_left_out(member, holder):
                statements = self._member(member, holder, f"{path}.{name}")
                # griffe marks the `else` of `if TYPE_CHECKING` as well, so a private name is kept within reach.
                is_bound = member.runtime or name.startswith("_")
                yield from statements if is_bound else [ast.If(ast.Name("TYPE_CHECKING"), statements, [])]

    def _member(self, member: Dumped, holder: Dumped, path: str) -> list[ast.stmt]:
        match member.kind:
            case "alias" if member.is_inspected and not self._is_same_object(member, holder):
                return [_opaque(member.name)]
            case "alias":
                return self._import(member.name, member.target_path)
            case "class":
                return [self._class(member, path)]
            case "function":
                return [self._function(member, holder)]
            case "type alias":
                value = parse_dumped(member.value) or _UNKNOWN
                return [_assignment(ast.Name(member.name), value, self._reference("typing.TypeAlias"))]
        return self._property(member) if "property" in member.labels else [self._attribute(member, holder)]

    def _class(self, cls: Dumped, path: str) -> ast.stmt:
        bases = [self._reference(str(base)) if cls.is_inspected else parse_dumped(base) for base in cls.bases]
        if variables := [self._type_variable(one) for one in cls.type_parameters if is_name(one.name)]:
            bases.append(ast.Subscript(self._reference("typing.Generic"), ast.Tuple(variables)))
        body = [*_docstring(cls), *self._members(cls, path)]
        if hides_constructor(self._packages, cls, path):
            body.append(_opaque("__init__"))
        return _definition(ast.ClassDef, cls, body, _decorators(cls), bases=[b or _UNKNOWN for b in bases], keywords=[])

    def _type_variable(self, variable: DumpedTypeParameter) -> ast.expr:
        """One of `class Box[T]`, in the way that Python 3.11 can read. Only a definition can say more than a name."""
        if variable.kind == "type-var-tuple":
            return ast.Starred(ast.Name(variable.name))
        if variable.kind != "param-spec" and variable.default is None:
            return ast.Name(variable.name)
        name = ast.Name(f"_{variable.name}{len(self._type_variables)}")
        maker = self._reference("typing.ParamSpec" if variable.kind == "param-spec" else "typing.TypeVar")
        default = [] if variable.default is None else [ast.keyword("default", _UNKNOWN)]
        self._type_variables.append(_assignment(name, ast.Call(maker, [ast.Constant(name.id)], default)))
        return name

    def _function(self, function: Dumped, holder: Dumped) -> ast.stmt:
        arguments = arguments_of(function, holder)
        if arguments is None:
            return _opaque(function.name)
        body = _docstring(function)
        if function.name == "__getattr__":  # Without its code, it may answer to any name.
            body.append(ast.Return(_UNKNOWN))
        if function.name == "__init__" and (first := [*arguments.posonlyargs, *arguments.args][:1]):
            body += [
                _assignment(ast.Attribute(ast.Name(first[0].arg), name), _UNKNOWN, parse_dumped(member.annotation))
                for name, member in holder.members.items()
                if is_name(name) and _is_set_by_constructor(member, holder)
            ]
        receiver = receiver_of(function, holder)
        decorators = [self._reference(f"builtins.{receiver}")] if receiver else _decorators(function)
        node = ast.AsyncFunctionDef if "async" in function.labels else ast.FunctionDef
        return _definition(node, function, body, decorators, args=arguments, returns=parse_dumped(function.returns))

    def _property(self, attribute: Dumped) -> list[ast.stmt]:
        def accessor(decorator: ast.expr, *names: str, returns: Expression = None) -> ast.stmt:
            arguments = ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])
            body = _docstring(attribute)
            return _definition(
                ast.FunctionDef, attribute, body, [decorator], args=arguments, returns=parse_dumped(returns)
            )

        getter = accessor(self._reference("builtins.property"), "self", returns=attribute.annotation)
        # Inspection does not tell whether there is a setter, and "it can no longer be set" must not be a guess.
        if attribute.is_inspected or attribute.labels & {"writable", "cached"}:
            return [getter, accessor(ast.Attribute(ast.Name(attribute.name), "setter"), "self", "value")]
        return [getter]

    def _attribute(self, attribute: Dumped, holder: Dumped) -> ast.stmt:
        target, annotation = ast.Name(attribute.name), parse_dumped(attribute.annotation)
        if attribute.is_inspected:
            return _assignment(target, _literal(attribute.value) or _UNKNOWN, annotation)
        if annotation and holder.kind == "class" and "instance-attribute" not in attribute.labels:
            annotation = ast.Subscript(self._reference("typing.ClassVar"), annotation)
        if annotation and attribute.value is None:
            return ast.AnnAssign(target, annotation, None, 1)
        return _assignment(target, parse_dumped(attribute.value) or _UNKNOWN, annotation)

    def _import(self, name: str, target: str) -> list[ast.stmt]:
        module, inside = self._split(target)
        if not _is_path(target) or len(inside) > 1:
            return [_assignment(ast.Name(name), self._reference(target))]
        # `import x as x` would declare a re-export.
        if not inside:
            return [ast.Import([ast.alias(module, None if name == module else name)])]
        return [ast.ImportFrom(module, [ast.alias(inside[0], None if name == inside[0] else name)], 0)]

    def _reference(self, path: str) -> ast.expr:
        if not _is_path(path):
            return _UNKNOWN
        module, inside = self._split(path)
        node: ast.expr = ast.Name(self._references.setdefault(module, "_dumped_" + module.replace(".", "__")))
        for name in inside:
            node = ast.Attribute(node, name)
        return node

    def _split(self, path: str) -> tuple[str, list[str]]:
        """The module that a path leads through, and the names after it."""
        names = path.split(".")
        classes = sum(found.kind == "class" for found in along(self._packages, path)[: len(names) - 1])
        cut = max(len(names) - 1 - classes, 1)
        return ".".join(names[:cut]), names[cut:]

    def _is_same_object(self, alias: Dumped, holder: Dumped) -> bool:
        """Whether an inspected alias can be followed. griffe goes by the object's own name, which may mislead.

        A function that a factory made is not where its name says. One that was bound or made static has lost or gained
        a parameter.
        """
        target = find_dumped(self._packages, alias.target_path)
        if target is None:
            return alias.target_path.partition(".")[0] not in self._packages
        if target.kind != "function":
            return True
        if holder.kind == "class":
            return [parameter.name for parameter in target.parameters or ()][:1] == ["self"]
        return len(self._split(alias.target_path)[1]) == 1


def _has_whole_exports(module: Dumped) -> bool:
    """Of an `__all__` that code computes, griffe dumps the names that are spelled out, if there are any."""
    declared = module.members.get("__all__")
    if declared is None or declared.is_inspected:
        return module.exports is not None
    value = parse_dumped(declared.value)
    is_computed = value and any(isinstance(node, ast.Call | ast.comprehension) for node in ast.walk(value))
    return bool(module.exports) and not is_computed


def _is_left_out(member: Dumped, holder: Dumped) -> bool:
    if member.kind == "module" or _is_set_by_constructor(member, holder):
        return True
    if member.name == "__all__":
        return holder.exports is not None
    if member.kind != "attribute" or holder.kind != "module" or not member.is_inspected:
        return False
    is_incidental = member.name.startswith("__") or _NEVER_API.match(str(member.value))
    return bool(is_incidental) and member.name not in (holder.exports or ())


def _is_set_by_constructor(member: Dumped, holder: Dumped) -> bool:
    init = holder.members.get("__init__")
    if init is None or member.kind != "attribute" or "property" in member.labels:
        return False
    return (init.lineno or 0) <= (member.lineno or -1) <= (init.endlineno or 0)


def _is_path(text: str) -> bool:
    return all(map(is_name, text.split(".")))


def _literal(printed: Expression) -> ast.expr | None:
    """An inspected value, if it is plain data. Any other `repr` only looks like code."""
    member = _ENUM_MEMBER.fullmatch(str(printed))
    node = parse_dumped(member[1] if member else printed)
    is_code = node and any(isinstance(part, ast.Name) for part in ast.walk(node))
    return None if is_code else node


def _decorators(dumped: Dumped) -> list[ast.expr]:
    return [node for decorator in dumped.decorators if (node := parse_dumped(decorator.value))]


def _docstring(dumped: Dumped) -> list[ast.stmt]:
    """It may hold a notice of deprecation."""
    return [ast.Expr(ast.Constant(str(dumped.docstring.value)))] if dumped.docstring else []


def _definition(
    node: type[ast.stmt], dumped: Dumped, body: Sequence[ast.stmt], decorators: Sequence[ast.expr], **fields: Any
) -> ast.stmt:
    fields |= {"name": dumped.name, "body": body or [ast.Expr(ast.Constant(...))], "decorator_list": decorators}
    return node(**fields)


def _assignment(target: ast.Name | ast.Attribute, value: ast.expr, annotation: ast.expr | None = None) -> ast.stmt:
    if annotation:
        return ast.AnnAssign(target, annotation, value, int(isinstance(target, ast.Name)))
    return ast.Assign([target], value)


def _opaque(name: str) -> ast.stmt:
    return _assignment(ast.Name(name), _UNKNOWN)


def is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def receiver_of(function: Dumped, holder: Dumped) -> str | None:
    """The built-in decorator that an inspected method needs. One that was read from source still has its own."""
    if holder.kind != "class" or not function.is_inspected:
        return None
    if "classmethod" in function.labels:
        return "classmethod"
    return "staticmethod" if function.labels & {"staticmethod", "builtin"} else None


def arguments_of(function: Dumped, holder: Dumped) -> ast.arguments | None:
    """None if the dump does not know them, or if no `def` could have them."""
    parameters = function.parameters
    if parameters is None or (function.is_inspected and _is_unknown(function, holder)):
        return None
    names = [parameter.name for parameter in parameters]
    # An inspected class method is bound, and so lacks its first parameter, unless griffe had a wrapper to look behind.
    if receiver_of(function, holder) == "classmethod" and names[:1] != ["cls"]:
        parameters = (DumpedParameter("_" + max(["cls", *names], key=len), "positional-only"), *parameters)
    return _arguments(parameters)


def _is_unknown(function: Dumped, holder: Dumped) -> bool:
    """griffe writes an empty list both for no parameters and for a signature that it could not get."""
    if function.parameters:
        takes_anything = all(_is_variadic(p) or p.name in ("self", "type") for p in function.parameters)
        return function.is_native and function.name in _SLOTS and takes_anything
    lacks_self = holder.kind == "class" and receiver_of(function, holder) is None
    # A compiled callable that is neither a function nor a method, such as a ufunc, has its signature in its docstring.
    shows_some = function.docstring and re.match(rf"{re.escape(function.name)}\([^)]", str(function.docstring.value))
    return function.is_native or holder.is_compiled or lacks_self or bool(shows_some)


def _is_variadic(parameter: DumpedParameter) -> bool:
    return parameter.kind in ("variadic positional", "variadic keyword")


class _Code(str):
    """Stands in a printed signature as it is."""

    __repr__ = str.__str__


def _arguments(parameters: Sequence[DumpedParameter]) -> ast.arguments | None:
    def parameter(dumped: DumpedParameter) -> inspect.Parameter:
        nodes = {"annotation": parse_dumped(dumped.annotation)}
        if dumped.default is not None and not _is_variadic(dumped):
            nodes["default"] = parse_dumped(dumped.default) or ast.Constant(...)
        codes = {key: _Code(ast.unparse(node)) for key, node in nodes.items() if node}
        return inspect.Parameter(dumped.name, _KINDS[dumped.kind], **codes)

    with suppress(LookupError, *UNPARSABLE):
        (function,) = parse_python(f"def _{inspect.Signature(list(map(parameter, parameters)))}: ...").body
        return cast(ast.FunctionDef, function).args
    return None

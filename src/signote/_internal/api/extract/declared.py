"""An API that decorators such as `@export("data.Dataset")` declare, for a build to generate its modules from."""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator, Sequence

from signote._internal.api.extract.public import is_test_module
from signote._internal.api.extract.trail import ApiPart, Trail, mentions
from signote._internal.python.deprecations import is_configured
from signote._internal.python.expressions import last_name, parse_callee, parse_expression
from signote._internal.python.finder import Location
from signote._internal.python.outline.model import ClassOutline, FunctionOutline, Import
from signote._internal.python.paths import holders, is_within, leaf, parent
from signote._internal.python.program import END, Class, Entity, Module, Scope
from signote._internal.python.values import Foreign

_MIN_USES = 3

Declared = dict[str, dict[str, Entity]]
"""The members of each module, by its path. The modules are made up: they are what the declared names pass through."""


def declared_names(root: Module, part: ApiPart | None, trail: Trail) -> Declared:
    """For the packages that hold a declaration, or that one leads into. If there are none, the API is empty."""
    program, packages = root.program, root.program.finders[0].source.packages
    decorators = program.reading.export_decorators
    tops = filter(None, map(program.module, packages))
    modules = map(program.module, part.modules) if part else (m for top in tops for m in _mentioning(top, decorators))
    members: Declared = {}
    found: dict[str, Entity] = {}
    starts = tuple(f"{package}." for package in packages)
    for module in filter(None, modules):
        home = next((package for package in packages if is_within(module.name, package)), root.name)
        own = {name if name.startswith(starts) else f"{home}.{name}": one for name, one in _declared(module)}
        trail.declared[module.finder.in_tree(module.file or "")] = list(own)
        found |= own
        if own:
            members[home] = {}
    for path in sorted(found):
        for holder in (holder for holder in holders(path) if holder.startswith(starts)):
            members.setdefault(parent(holder), {}).setdefault(
                leaf(holder), Module(program, holder, Location(), root.finder)
            )
        members.setdefault(parent(path), {})[leaf(path)] = found[path]
    return members or {package: {} for package in packages}


def likely_export_decorator(root: Module) -> str | None:
    """A decorator with `export` in its name that is given the name of what it decorates, again and again."""
    uses: Counter[str] = Counter()
    for module in _mentioning(root, ["export("]):
        definitions = (
            b
            for bindings in module.outline.body.bindings.values()
            for b in bindings
            if isinstance(b, FunctionOutline | ClassOutline)
        )
        for definition in definitions:
            for call in map(parse_expression, definition.decorators):
                if isinstance(call, ast.Call) and "export" in last_name(call):
                    names = _strings_in(call, module.scope, definition.place.at)
                    uses[last_name(call).lstrip("_")] += any(
                        "." in name and leaf(name) == definition.name for name in names
                    )
    return next((name for name, count in uses.most_common(1) if count >= _MIN_USES), None)


def _mentioning(root: Module, decorators: Sequence[str]) -> list[Module]:
    """The package's modules, less its tests and those that cannot use any of the decorators."""
    found = [module for module in _modules(root) if module.file and mentions(_code(module, module.file), decorators)]
    for module in found:
        module.finder.outlines.expect(module.name, module.finder.in_tree(module.file or ""), is_certain=True)
    return found


def _code(module: Module, file: str) -> bytes:
    return module.finder.source.tree.read(module.finder.in_tree(file))


def _modules(module: Module) -> Iterator[Module]:
    yield module
    for name in module.finder.submodules(module.location.folder) if module.location.folder else ():
        if not is_test_module(name) and (submodule := module.submodule(name)):
            yield from _modules(submodule)


def _declared(module: Module) -> Iterator[tuple[str, Entity]]:
    scope = module.scope
    yield from _by_decorators(scope)
    for statement in module.outline.declarations:
        at = statement.place.at
        match parse_expression(statement.value or "") if scope.fate(statement.place) in ("runs", "may run") else None:
            case ast.Call(ast.Call() as export, [target]):
                yield from ((name, _object(target, scope, at, name)) for name in _names(export, scope, at))
            case ast.Call(ast.Attribute(ast.Call() as export), [ast.Name("__name__"), ast.Constant(str(variable))]):
                # A constant cannot be decorated, so it is named: `export("a.B").constant(__name__, "B")`.
                yield from ((name, _object(ast.Name(variable), scope, END, name)) for name in _names(export, scope, at))


def _by_decorators(scope: Scope) -> Iterator[tuple[str, Entity]]:
    for variable, bindings in scope.body.bindings.items():
        for binding in bindings:
            if not isinstance(binding, FunctionOutline | ClassOutline) or scope.fate(binding.place) not in (
                "runs",
                "may run",
            ):
                continue
            at = binding.place.at
            exports = (
                parse_expression(text) for text in binding.decorators if _is_export(parse_callee(text), scope, at)
            )
            names = [name for call in exports if isinstance(call, ast.Call) for name in _names(call, scope, at)]
            if names and (entity := scope.bound_by(variable, binding)):
                yield from ((name, entity) for name in names)
            if isinstance(binding, ClassOutline) and isinstance(cls := scope.bound_by(variable, binding), Class):
                yield from _by_decorators(cls.body)


def _is_export(callee: ast.expr | None, scope: Scope, at: int) -> bool:
    """By how it is written, by what it is imported as, or by where it is defined."""
    if callee is None:
        return False
    names = scope.program.reading.export_decorators
    bindings = scope.free.live(callee.id) if isinstance(callee, ast.Name) else ()
    imported = (Foreign(f"{b.module}.{b.name}") for b in bindings if isinstance(b, Import))
    return any(is_configured(callee, one, names) for one in (None, *imported)) or is_configured(
        callee, scope.resolve(callee, at), names
    )


def _names(call: ast.Call, scope: Scope, at: int) -> Iterator[str]:
    """The names among the positional arguments of a call, if it is that of an export decorator."""
    return _strings_in(call, scope, at) if _is_export(call.func, scope, at) else iter(())


def _strings_in(call: ast.Call, scope: Scope, at: int) -> Iterator[str]:
    for given in call.args:
        value = scope.constant(given.value if isinstance(given, ast.Starred) else given, at)
        names = value if isinstance(value, list | tuple) else [value]
        yield from (name for name in names if isinstance(name, str) and all(map(str.isidentifier, name.split("."))))


def _object(node: ast.expr, scope: Scope, at: int, name: str) -> Entity:
    """What is exported. If source does not show it, the name exists all the same, unless nothing could bind it."""
    found = scope.resolve(node, at)
    if isinstance(found, Foreign) and isinstance(node, ast.Name) and found.path == f"builtins.{node.id}":
        return scope.module.attribute(node.id) or Foreign(name, is_missing=not hasattr(builtins, node.id))
    return found or Foreign(name)

"""Names that a module only gets when they are asked for: through `__getattr__` or lazy_loader."""

import ast
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from importlib.util import resolve_name
from typing import Any

from signote._internal.api.binding import deprecations
from signote._internal.api.binding.interpreter import (
    Deprecated,
    Entity,
    Foreign,
    Function,
    Loader,
    Module,
    Scope,
    Variable,
)
from signote._internal.api.binding.memory import remembered
from signote._internal.api.expressions import argument, dotted_name, is_literal, last_name, parse_expression
from signote._internal.api.outline.model import Assignment, GetattrNames, Import
from signote._internal.api.paths import holders, leaf, parent
from signote._internal.api.symbol import ANY_NAME


@remembered(in_a_cycle={})
def lazy_names(module: Module) -> dict[str, Loader]:
    """Each such name, with a function that resolves it."""
    loaders: dict[str, Loader] = dict(_attached(module))
    for branch in _for_listed_names(module):
        for name, hint in table(module.scope, branch.names).items():
            loaders.setdefault(name, _once(partial(_resolve, module, branch, name, hint)))
    return loaders


def has_any_name(module: Module) -> bool:
    """Whether any name may be there, for all that source shows."""
    tables = (table(module.scope, branch.names) for branch in _for_listed_names(module))
    return module.outline.other_names == "any" or not all(tables)


def served(module: Module, name: str) -> Entity | None:
    """What its `__getattr__` may give for a name that is not among `lazy_names`."""
    outline = module.outline
    if "__getattr__" not in outline.body.bindings or is_attached(module):
        return None
    if catch_all := next((branch for branch in outline.getattr_names if branch.names == ANY_NAME), None):
        loaders = _passed_on(module)
        return loaders.setdefault(name, _once(partial(_resolve, module, catch_all, name, None)))()
    getter = module.scope.member("__getattr__")
    if (
        isinstance(getter, Function)
        and getter.outline.only_serves
        and (only := table(getter.scope, getter.outline.only_serves))
    ):
        return Foreign(f"{module.name}.{name}") if name in only else None
    is_read = bool(outline.getattr_names or outline.served_patterns) and outline.other_names == "none"
    matches = any(fnmatchcase(name, pattern) for pattern in outline.served_patterns)
    return Foreign(f"{module.name}.{name}") if matches or not is_read or has_any_name(module) else None


@remembered()
def _passed_on(_module: Module) -> dict[str, Loader]:
    return {}


def _for_listed_names(module: Module) -> list[GetattrNames]:
    return [branch for branch in module.outline.getattr_names if branch.names != ANY_NAME]


def is_attached(module: Module) -> bool:
    """Whether lazy_loader serves the module, and so makes its `__all__`."""
    return any(_attached(module))


def _once(load: Loader) -> Loader:
    """A loader that gives the same entity each time, and nothing if it is reached again while it runs."""
    results: list[Entity | None] = []

    def loader() -> Entity | None:
        if not results:
            results.append(None)
            results[0] = load()
        return results[0]

    return loader


def _attached(module: Module) -> Iterator[tuple[str, Loader]]:
    """The names that the module hands to lazy_loader."""
    binding = next(module.scope.live("__getattr__"), None)
    node = parse_expression(binding.value) if isinstance(binding, Assignment) and binding.value else None
    if not (isinstance(node, ast.Subscript) and isinstance(call := node.value, ast.Call)):
        return
    if last_name(call) == "attach_stub" and (stub := module.stub):
        for name in stub.names():
            yield name, _once(partial(stub.member, name))
    elif last_name(call) == "attach":
        submodules = module.scope.constant(argument(call, 1, "submodules"))
        for name in _strings(submodules):
            yield name, partial(module.submodule, name)
        attributes = module.scope.constant(argument(call, 2, "submod_attrs"))
        for source, names in attributes.items() if isinstance(attributes, dict) else ():
            for name in _strings(names):
                yield name, _once(partial(module.program.imported, f"{module.name}.{source}", name))


def table(scope: Scope, names: str | ast.expr) -> dict[str, Any]:
    """Each name with what the table says about it: plain data, an expression, or None."""
    value = scope.constant(names)
    if isinstance(value, dict | list | tuple | set | frozenset):
        return {name: value[name] if isinstance(value, dict) else None for name in _strings(value)}
    variable = scope.resolve(names)
    text = variable.outline.value if isinstance(variable, Variable) else names
    node = parse_expression(text) if isinstance(text, str) else None
    if not isinstance(node, ast.Dict):
        return {}
    items = ((scope.constant(key), value) for key, value in zip(node.keys, node.values, strict=True))
    return {key: value for key, value in items if isinstance(key, str)}


def _resolve(module: Module, branch: GetattrNames, name: str, hint: Any) -> Entity | None:
    """What the module's `__getattr__` returns for one name. None if it takes that from a module which lacks it."""
    scope = module.scope
    returned, hinted = list(_returned(module, branch, name)), list(_hinted(module, name, hint))
    if hint is None and not returned:
        hinted = list(_in_named_modules(module, name, branch.strings))
    candidates = (
        *returned,
        scope.member(name, is_for_typing=True),
        *hinted,
        module.submodule(name),
        scope.member(f"_deprecated_{name}") or scope.member(f"_{name}"),
    )
    found = next(filter(None, candidates), None)
    if found is None and (returned or hinted):
        return None
    found = found or Foreign(f"{module.name}.{name}")
    message = deprecations.announced(scope, branch.warning)
    return found if message is None else Deprecated(found, message)


def _returned(module: Module, branch: GetattrNames, name: str) -> Iterator[Entity | None]:
    """What the branch's `return` names, if that can be followed. None if it leads to a module that lacks it."""
    found = None
    match branch.result:
        case Import(_, source, imported):
            found = module.program.imported(source, imported)
            if found is None and not branch.attribute:
                yield None
        case Assignment(_, str(value)) as returned:
            found = Variable(name, returned, module.scope) if is_literal(value) else module.scope.resolve(value)
    if found and not branch.attribute:
        yield found
    elif branch.attribute and isinstance(found, Module | Foreign):
        wanted = name if branch.attribute == ANY_NAME else branch.attribute
        yield module.program.imported(found.name if isinstance(found, Module) else found.path, wanted)


def _in_named_modules(module: Module, name: str, strings: tuple[str, ...]) -> Iterator[Entity | None]:
    """The name in each private module that a `__getattr__` spells out, as in `forward(name, home="_filters")`."""
    packages = (module.name, *holders(module.name))
    for text in (text for text in strings if "._" in f".{text}"):
        paths = (text, *(f"{package}.{text.lstrip('.')}" for package in packages))
        source = next(filter(None, map(module.program.module, filter(lambda path: path[0] != ".", paths))), None)
        if source and source is not module:
            yield source.attribute(name)


def _hinted(module: Module, name: str, hint: Any) -> Iterator[Entity | None]:
    """What a table's value may point to: `func`, `"._io"`, `("pkg.io", "read")`, `"pkg.io:read"` or `"new"`.

    None stands for a module that it names, and that lacks the name.
    """
    program, scope = module.program, module.scope
    if isinstance(hint, ast.expr):
        parts = hint.elts if isinstance(hint, ast.Tuple) else [hint]
        named = (scope.resolve(part) for part in parts if dotted_name(part) and dotted_name(part) != "__package__")
        yield from filter(None, named)
        hint = [scope.constant(part) for part in parts]
    texts = [hint] if isinstance(hint, str) else _strings(hint)
    package = module.name if module.location.folder else parent(module.name)
    for index, text in enumerate(texts):
        path, _, attribute = text.partition(":")
        if not path.replace(".", "_").isidentifier() or path.startswith(".."):
            continue
        wanted = [attribute] if attribute else [*texts[index + 1 :], name, *texts[:index]]
        absolute = resolve_name(path, package) if package else path
        if source := program.module(absolute) or program.module(f"{package}.{path}"):
            if source is module and not attribute and name in wanted:
                wanted.remove(name)  # It would only ask itself again.
            is_itself = source.name.endswith("." + name) and source.scope.member(name) is None
            yield from [source] if is_itself else (source.attribute(one) for one in wanted if one.isidentifier())
        elif "." not in absolute:
            yield from filter(None, [scope.member(absolute)])
        elif (source := program.module(parent(absolute))) and (member := source.scope.member(leaf(absolute))):
            yield member
        elif program.is_missing(absolute):
            yield Foreign(f"{absolute}.{name}", is_missing=True)
        elif source and not source.location.folder:
            yield source.attribute(leaf(absolute))


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list | tuple | set | frozenset):
        return [item for item in value if isinstance(item, str)]
    return []

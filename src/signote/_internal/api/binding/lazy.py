"""Names that a module only gets when they are asked for: through `__getattr__` or lazy_loader."""

import ast
from collections.abc import Iterator
from functools import partial
from importlib.util import resolve_name
from typing import Any

from signote._internal.api.binding.decorators import is_deprecation
from signote._internal.api.binding.interpreter import Deprecated, Entity, Foreign, Loader, Module, Scope, Variable
from signote._internal.api.binding.memory import remembered
from signote._internal.api.expressions import argument, dotted_name, last_name, parse_expression
from signote._internal.api.outline.model import Assignment, GetattrNames, Import
from signote._internal.api.paths import leaf, parent


@remembered(in_a_cycle={})
def lazy_names(module: Module) -> dict[str, Loader]:
    """Each such name, with a function that resolves it."""
    loaders: dict[str, Loader] = dict(_attached(module))
    for branch in module.outline.getattr_names:
        for name, hint in table(module.scope, branch.names).items():
            loaders.setdefault(name, _once(partial(_resolve, module, branch, name, hint)))
    return loaders


def has_any_name(module: Module) -> bool:
    """Whether any name may be there, for all that source shows."""
    tables = (table(module.scope, branch.names) for branch in module.outline.getattr_names)
    return module.outline.has_any_name or not all(tables)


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


def _resolve(module: Module, branch: GetattrNames, name: str, hint: Any) -> Entity:
    """What the module's `__getattr__` returns for one name."""
    scope, result = module.scope, branch.result
    found = module.program.imported(result.module, result.name) if isinstance(result, Import) else None
    found = found or (scope.resolve(result.value) if isinstance(result, Assignment) else None)
    candidates = (
        scope.member(name, is_for_typing=True),
        *_hinted(module, name, hint),
        module.submodule(name),
        scope.member(f"_deprecated_{name}") or scope.member(f"_{name}"),
    )
    found = found or next(filter(None, candidates), None) or Foreign(f"{module.name}.{name}")
    return Deprecated(found) if is_deprecation(branch.warning, scope) else found


def _hinted(module: Module, name: str, hint: Any) -> Iterator[Entity | None]:
    """What a table's value may point to: `func`, `"._io"`, `("pkg.io", "read")`, `"pkg.io:read"` or `"new"`."""
    if isinstance(hint, ast.expr):
        parts = hint.elts if isinstance(hint, ast.Tuple) else [hint]
        yield from (
            module.scope.resolve(part) for part in parts if dotted_name(part) and dotted_name(part) != "__package__"
        )
        hint = [module.scope.constant(part) for part in parts]
    texts = [hint] if isinstance(hint, str) else _strings(hint)
    package = module.name if module.location.folder else parent(module.name)
    for index, text in enumerate(texts):
        path, _, attribute = text.partition(":")
        if not path.replace(".", "_").isidentifier() or path.startswith(".."):
            continue
        attribute = attribute or next(iter(texts[index + 1 :]), name)
        absolute = resolve_name(path, package) if package else path
        if source := module.program.module(absolute) or module.program.module(f"{package}.{path}"):
            is_itself = source.name.endswith("." + name) and source.scope.member(name) is None
            yield source if is_itself else source.attribute(attribute if attribute.isidentifier() else name)
        elif "." not in absolute:
            yield module.scope.member(absolute)
        elif source := module.program.module(parent(absolute)):
            yield source.scope.member(leaf(absolute))


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list | tuple | set | frozenset):
        return [item for item in value if isinstance(item, str)]
    return []

"""Which of a module's names are public."""

import ast
from collections.abc import Iterator

from signote._internal.api.binding import exports, lazy
from signote._internal.api.binding.interpreter import (
    Class,
    Deprecated,
    Entity,
    Foreign,
    Function,
    Module,
    Scope,
    Variable,
    short_name,
)
from signote._internal.api.expressions import last_name, parse_expression
from signote._internal.api.outline.model import Import
from signote._internal.api.paths import is_within, leaf
from signote._internal.api.symbol import ANY_NAME

_TYPE_VARIABLES = ("typing.TypeVar", "typing.ParamSpec", "typing.TypeVarTuple")
_NEVER_IMPORTED_FROM_HERE = ("__future__", "typing", "typing_extensions", "collections.abc")


def candidate_names(module: Module) -> list[str]:
    """The names that may be public. Resolving one can mean reading modules, so that is left to `public_member`."""
    declared = exports.declared(module)
    names = set(declared.names if declared else ()) | module.lazy.keys()
    if declared is None or not declared.is_decisive:
        names |= {name for scope in _scopes(module) for name in _offered(scope)}
    if module.location.folder:
        names |= {name for name in module.program.finder.submodules(module.location.folder) if _is_public_module(name)}
    listed = declared.names if declared else ()
    return sorted(name for name in names if name.isidentifier() and _is_public_name(name, name in listed))


def public_member(module: Module, name: str) -> Entity | None:
    declared = exports.declared(module)
    is_listed = declared is not None and name in declared.names
    is_bound = next(module.scope.live(name), None) is not None
    submodule = module.submodule(name) if _is_public_module(name) else None
    if not (is_bound or module.is_open or module.submodule(name)):
        return None
    entity = module.attribute(name)
    if is_listed or entity is submodule:
        return entity
    if declared and declared.is_decisive:
        # A name that left `__all__` for a `__getattr__` shim is deprecated, not yet removed.
        return entity if isinstance(entity, Deprecated) or submodule else None
    return submodule if entity is None or _is_accident(module, name, entity) else entity


def incidental_names(module: Module) -> set[str]:
    """What a module without `__all__` imports: not API, but `from module import name` works."""
    if (declared := exports.declared(module)) and declared.is_decisive:
        return set()
    scope = module.scope
    imports = ((name, next(scope.live(name))) for name in scope.names() if not name.startswith("_"))
    return ({ANY_NAME} if _offers_anything(module) else set()) | {
        name
        for name, binding in imports
        if isinstance(binding, Import) and binding.module not in _NEVER_IMPORTED_FROM_HERE
        if binding.name or binding in scope.body.stars
    }


def passed_on(module: Module) -> Iterator[tuple[str, Entity]]:
    """What a module imports from a private one, and does not use. It is not API, but is there to be called."""
    for name in sorted(incidental_names(module) - {ANY_NAME}):
        binding = next(module.scope.live(name))
        is_from_private = isinstance(binding, Import) and not binding.is_used and "._" in binding.module
        if is_from_private and isinstance(entity := module.attribute(name), Function | Class):
            yield name, entity


def may_offer_more(module: Module) -> bool:
    """Whether it may have public names that source does not show."""
    declared = exports.declared(module)
    if not module.is_open or (declared and declared.is_decisive):
        return False
    return module.is_opaque or _offers_anything(module) or (module.outline.makes_names and not module.stub)


def _offers_anything(module: Module) -> bool:
    return module.scope.has_opaque_star or lazy.has_any_name(module)


def _is_type_variable(variable: Variable) -> bool:
    call = _call(variable)
    return call is not None and short_name(variable.scope.resolve(call.func)) in _TYPE_VARIABLES


def _scopes(module: Module) -> list[Scope]:
    """A stub adds names only to a module that can bind them in ways that its code does not show."""
    return [module.scope, module.stub] if module.location.stub and module.is_open and module.stub else [module.scope]


def _offered(scope: Scope) -> Iterator[str]:
    names = scope.names()
    if "__getattr__" in scope.body.bindings:
        names |= {name for name, (*_, last) in scope.body.bindings.items() if scope.fate(last.place) == "typing only"}
    for name in names:
        binding = next(scope.live(name), None) or scope.body.bindings[name][-1]
        if not isinstance(binding, Import) or _is_reexport(binding, scope):
            yield name


def _is_reexport(binding: Import, scope: Scope) -> bool:
    module = scope.module
    if binding.is_reexport or not module.location.folder:
        return binding.is_reexport
    # A stub that imports a name and then uses it is not offering it, nor is a subpackage that has it from elsewhere.
    is_borrowed = binding.is_used and (
        scope.file == module.location.stub or _is_public_elsewhere(binding.module, module)
    )
    return module.program.is_own(binding.module) and not is_borrowed


def _is_public_elsewhere(path: str, module: Module) -> bool:
    return "._" not in f".{path}.{module.name}" and not is_within(path, module.name)


def _is_accident(module: Module, name: str, entity: Entity) -> bool:
    """Names without an underscore that nobody means as API."""
    if isinstance(entity, Module):
        # `from .. import errors` is for the package's own use, whereas a private module has no other public path.
        is_renamed = name != leaf(entity.name) and _is_starred(module, name)
        return is_within(module.name, entity.name) or _is_public_elsewhere(entity.name, module) or is_renamed
    if isinstance(entity, Foreign):
        is_starred_along = _is_starred(module, name) and not module.program.is_own(entity.path)
        return is_starred_along and not _is_listed_at_source(module, name)
    if isinstance(entity, Variable) and entity.outline.value is None:  # `limit: int` binds nothing, except in a stub
        return entity.scope.file == entity.scope.module.location.code
    if name == "TYPE_CHECKING":
        return True
    if isinstance(entity, Variable) and (call := _call(entity)):
        return last_name(call) in ("getLogger", "get_logger") or _is_type_variable(entity)
    return False


def _is_starred(module: Module, name: str) -> bool:
    return name not in module.scope.body.bindings and name not in module.lazy and bool(module.scope.body.stars)


def _is_listed_at_source(module: Module, name: str) -> bool:
    sources = filter(None, (module.program.module(star.module) for star in module.scope.body.stars))
    return any(name in declared.names for source in sources if (declared := exports.declared(source)))


def _call(variable: Variable) -> ast.Call | None:
    value = variable.outline.value or ""
    node = parse_expression(value) if value.endswith(")") and len(value) < 400 else None
    return node if isinstance(node, ast.Call) else None


def _is_public_name(name: str, is_listed: bool) -> bool:
    return not name.startswith("_") or (is_listed and not name.endswith("__"))


def _is_public_module(name: str) -> bool:
    return not (name.startswith(("_", "test_")) or name.endswith("_test") or name in ("tests", "conftest"))

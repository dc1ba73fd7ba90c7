"""Which of a module's names are public."""

from collections.abc import Iterable, Iterator

from signote._internal.api.extract.members import OTHER_NAMES
from signote._internal.api.symbol import ANY_NAME, NO_FILE, SERVES, VERSION
from signote._internal.python import exports
from signote._internal.python.annotations import type_variable
from signote._internal.python.expressions import last_name, parse_callee
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import (
    UNKNOWN_VALUE,
    Assignment,
    ClassOutline,
    Deletion,
    FunctionOutline,
    Import,
    Place,
)
from signote._internal.python.paths import is_within, leaf, parent
from signote._internal.python.program import Class, Deprecated, Entity, Function, Module, Scope, Variable
from signote._internal.python.values import Foreign

_NEVER_IMPORTED_FROM_HERE = ("__future__", "typing", "typing_extensions", "collections.abc")


def candidate_names(module: Module) -> list[str]:
    """The names that may be public. Resolving one can mean reading modules, so that is left to `public_member`."""
    module.scope.apply_decorators()
    declared = exports.declared(module)
    names = set(declared.names if declared else ()) | module.served.names
    if declared is None or not declared.is_decisive:
        names |= {name for scope in _scopes(module) for name in _offered(scope)}
    if module.location.folder:
        names |= {name for name in module.finder.submodules(module.location.folder) if _is_public_module(name)}
    names |= {leaf(path) for path in module.program.registered if parent(path) == module.name}
    listed = declared.names if declared else ()
    names = {name for name in names if name.isidentifier() and _is_public_name(name, name in listed)}
    return sorted(names | {VERSION} if module.name in module.finder.source.packages else names)


def public_member(module: Module, name: str) -> Entity | None:
    declared = exports.declared(module)
    is_listed = declared is not None and name in declared.names
    is_bound = next(module.scope.live(name), None) is not None
    if name == VERSION:
        return _version(module) if is_bound or name in module.served.names else None
    submodule = module.submodule(name) if _is_public_module(name) else None
    if not (is_bound or module.is_open or module.submodule(name)):
        return None
    entity = module.attribute(name, is_for_typing=False)
    if is_listed or entity is submodule:
        return entity
    if declared and declared.is_decisive:
        # A name that left `__all__` for a `__getattr__` shim is deprecated, not yet removed.
        return entity if isinstance(entity, Deprecated) or submodule else None
    return submodule if entity is None or _is_accident(module, name, entity) else entity


def _version(module: Module) -> Entity | None:
    """A variable of its own, whatever the value is made from."""
    binding = next(module.scope.live(VERSION), None)
    variable = Variable(VERSION, Assignment(binding.place if binding else Place(0, 1), UNKNOWN_VALUE), module.scope)
    if binding and getattr(binding, "value", "") is not None:
        return variable
    found = module.attribute(VERSION, is_for_typing=False) if module.serves else None
    return Deprecated(variable, found.message) if isinstance(found, Deprecated) else found and variable


def incidental_names(module: Module) -> set[str]:
    """What a module without `__all__` imports: not API, but `from module import name` works."""
    declared, scope = exports.declared(module), module.scope
    unseen = _unseen_names(module)
    if declared and declared.is_decisive:
        return set() if declared.is_whole else unseen
    imports = ((name, next(scope.live(name))) for name in scope.names() if not name.startswith("_"))
    return unseen | {
        name
        for name, binding in imports
        if isinstance(binding, Import) and binding.module not in _NEVER_IMPORTED_FROM_HERE
        if binding.name or binding in scope.body.stars
    }


def passed_on(module: Module) -> Iterator[tuple[str, Entity]]:
    """What is not API, but is there to be called: an import that is unused, or that `__all__` may or may not list."""
    for name in sorted(filter(str.isidentifier, incidental_names(module))):
        binding = next(module.scope.live(name), None)
        if not isinstance(binding, Import):
            continue
        is_unused = not module.location.folder and not binding.is_used and "._" in binding.module
        is_offered = module.location.folder is not None and _may_not_be_listed(binding, name, module)
        if (is_unused or is_offered) and isinstance(entity := module.attribute(name), Function | Class):
            yield name, entity


def dangling_names(module: Module, names: Iterable[str]) -> set[str]:
    """Those of the names that the module imports from a module which does not have them."""
    return {name for name in names if name.isidentifier() and module.attribute(name, is_for_typing=False) is None}


def may_offer_more(module: Module) -> bool:
    """Whether it may have public names that source does not show."""
    declared = exports.declared(module)
    if not module.is_open or (declared and declared.is_decisive):
        return False
    is_unseen = module.is_opaque or bool(module.scope.unseen_stars) or module.served.others != "none"
    return is_unseen or (module.makes_names and not module.stub)


def _unseen_names(module: Module) -> set[str]:
    """What stands among the incidental names for those that source does not show."""
    if "opaque" in module.scope.unseen_stars or module.scope.has_unseen_names:
        return {ANY_NAME}
    served = OTHER_NAMES[module.served.others] or ({SERVES} if module.serves else set())
    return served | ({NO_FILE} if module.scope.unseen_stars else set())


def _scopes(module: Module) -> list[Scope]:
    """A stub adds names only to a module that can bind them in ways that its code does not show."""
    return [module.scope, module.stub] if module.location.stub and module.is_open and module.stub else [module.scope]


def _offered(scope: Scope) -> Iterator[str]:
    for name in scope.names(is_for_typing=scope.module.serves):
        bindings = list(scope.live(name)) or scope.for_typing(name)
        imports = (b for b in bindings if isinstance(b, Import) and _is_reexport(b, scope))
        # What stands in for an accelerator such as `_speedups` is the module's own.
        first = next((b for b in bindings if not (isinstance(b, Import) and b.module.startswith("_"))), bindings[0])
        if not isinstance(first, Import) or any(not _may_not_be_listed(b, name, scope.module) for b in imports):
            yield name


def _is_reexport(binding: Import, scope: Scope) -> bool:
    module = scope.module
    if binding.is_reexport:
        return True
    if not module.location.folder:
        return _is_facade(module) and scope is module.scope and module.program.is_own(binding.module)
    # A stub that imports a name and then uses it is not offering it. Nor is a subpackage that has the name from
    # elsewhere, or that takes it from a private module for code of its own.
    is_private_helper = "._" in binding.module and _has_own_code(module)
    is_borrowed = binding.is_used and (
        scope.file == module.location.stub or _is_public_elsewhere(binding.module, module) or is_private_helper
    )
    return module.program.is_own(binding.module) and not is_borrowed


@remembered()
def _is_facade(module: Module) -> bool:
    """Whether it does nothing but import, apart from setting private variables."""
    return all(
        isinstance(binding, Import | Deletion)
        or (name.startswith("_") and not isinstance(binding, FunctionOutline | ClassOutline))
        or (name.startswith("__") and name != "__getattr__")
        for name, bindings in module.scope.bindings.items()
        for binding in bindings
    )


@remembered()
def _has_own_code(module: Module) -> bool:
    """Whether it is a subpackage whose `__init__` defines public functions or classes."""
    bindings = module.scope.bindings
    defined = (name for name in bindings if isinstance(bindings[name][-1], FunctionOutline | ClassOutline))
    return module.name not in module.finder.source.packages and any(not name.startswith("_") for name in defined)


def _may_not_be_listed(binding: Import, name: str, module: Module) -> bool:
    """Whether a star import brings a definition only if the computed part of an `__all__` has it.

    Where the other part spells out the module's functions and classes, the computed one is for objects made in bulk.
    """
    source = module.program.module(binding.module) if binding.name is None else None
    declared = exports.declared(source) if source else None
    if source is None or declared is None or declared.is_whole or name in declared.names:
        return False
    bindings = source.scope.bindings

    def is_defined(one: str) -> bool:
        return one in bindings and isinstance(bindings[one][-1], FunctionOutline | ClassOutline)

    return is_defined(name) and any(map(is_defined, declared.names))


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
    value = entity.outline.value or "" if isinstance(entity, Variable) else ""
    if isinstance(entity, Variable) and value.endswith(")") and (callee := parse_callee(value)):
        return last_name(callee) in ("getLogger", "get_logger") or type_variable(entity) is not None
    return False


def _is_starred(module: Module, name: str) -> bool:
    return name not in module.scope.bindings and name not in module.served.names and bool(module.scope.body.stars)


def _is_listed_at_source(module: Module, name: str) -> bool:
    sources = filter(None, (module.program.module(star.module) for star in module.scope.body.stars))
    return any(name in declared.names for source in sources if (declared := exports.declared(source)))


def _is_public_name(name: str, is_listed: bool) -> bool:
    return not name.startswith("_") or (is_listed and not name.endswith("__"))


def _is_public_module(name: str) -> bool:
    return not (name.startswith(("_", "test_")) or is_test_module(name))


def is_test_module(name: str) -> bool:
    """A `test_…` module is left to the caller: it may as well be one that helps users test."""
    return name.endswith("_test") or name in ("tests", "conftest")

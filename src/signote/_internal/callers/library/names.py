"""Looks a name up in a module or a class, as the running program would."""

import ast

from signote._internal.api.extract.members import all_members, incidental_members
from signote._internal.api.symbol import ANY_NAME, NO_FILE, SOME_NAMES
from signote._internal.callers.library.definitions import nodes_in, spells, stores_of, syntax_of
from signote._internal.callers.library.served import Answer, ask
from signote._internal.python import stdlib
from signote._internal.python.expressions import last_name
from signote._internal.python.paths import leaf, parent
from signote._internal.python.program import Class, Deprecated, Entity, Module, Program, unwrap
from signote._internal.python.values import Foreign

UNSEEN = Foreign("unseen")
"""Source does not show the name, and yet it may be there. None stands for a name that is surely not."""

_OF_ANY_MODULE = {"__dict__", "__doc__", "__file__", "__loader__", "__name__", "__package__", "__path__", "__spec__"}


def find_module(program: Program, path: str) -> Entity | None:
    """What `import path` gives."""
    if found := program.module(path):
        return found
    if (above := program.module(parent(path))) and _registers(above, path):
        return Foreign(path)
    return None if program.is_missing(path) else UNSEEN


def find_attribute(owner: Entity | None, name: str) -> Entity | None:
    """What `owner.name` gives. A class answers for its instances too."""
    match owner := unwrap(owner):
        case Module():
            return _in_module(owner, name)
        case Class():
            return owner.member(name) or _in_instance(owner, name)
    return owner and Foreign(name)


def answer_of(owner: Entity | None, name: str) -> Answer | None:
    """What the owner's `__getattr__` does with a name."""
    match owner := unwrap(owner):
        case Module():
            return ask(owner.scope, owner.scope.member("__getattr__"), name)
        case Class():
            return ask(owner.body, owner.member("__getattr__"), name)
    return None


def _in_module(module: Module, name: str) -> Entity | None:
    found, unknown = module.attribute(name, is_for_typing=False), Foreign(f"{module.name}.{name}")
    is_bound = module.scope.member(name) is not None
    if name in _OF_ANY_MODULE or (is_bound and name in module.scope.body.bindings) or module.submodule(name):
        return found or unknown
    answer = answer_of(module, name)
    # What a star import brings is partly a guess, so a refusal of this very name counts for more.
    if is_bound and not (answer and answer.is_by_name and not answer.is_served):
        return found
    if answer and answer.is_by_name:
        return _served(found, answer) if found or not answer.is_served else None
    if found is None and module.outline.replaces_itself:
        return UNSEEN
    if found != unknown or name in module.lazy or name in module.outline.handed_names:
        return found
    is_blind = module.is_opaque or module.outline.makes_names or module.scope.unseen_stars
    return None if answer and not answer.is_served and not is_blind else UNSEEN


def _in_instance(cls: Class, name: str) -> Entity | None:
    """A name that no class body binds."""
    order = cls.mro
    if found := all_members(cls).get(name):
        return found
    foreign = [base.path for base in order if isinstance(base, Foreign)]
    own = [base for base in order if isinstance(base, Class)]
    if hasattr(type, name) or any(name in stdlib.members(path) for path in foreign):
        return Foreign(name)
    if any(stores_of(name, base) for base in own):  # Outlines have only the public attributes.
        return Foreign(name)
    if any(metaclass.member(name) for metaclass in _metaclasses(own)):
        return Foreign(name)
    if (answer := answer_of(cls, name)) and answer.is_by_name:
        return _served(Foreign(name), answer)
    is_open = {ANY_NAME, SOME_NAMES, NO_FILE} & incidental_members(cls) or not all(map(stdlib.find_class, foreign))
    is_left_out = name.startswith("_") and any((base.scope.file or "").endswith(".pyi") for base in own)
    return UNSEEN if is_open or is_left_out else None


def _served(found: Entity | None, answer: Answer) -> Entity | None:
    if not answer.is_served or found is None:
        return None
    return found if answer.message is None or isinstance(found, Deprecated) else Deprecated(found, answer.message)


def _metaclasses(classes: list[Class]) -> list[Class]:
    found = (unwrap(cls.scope.resolve(cls.outline.keywords.get("metaclass"))) for cls in classes)
    return [metaclass for metaclass in found if isinstance(metaclass, Class)]


def _registers(package: Module, path: str) -> bool:
    """Whether a package puts a module into `sys.modules` under this name, to keep an old import working."""
    syntax = syntax_of(package.scope)
    stores = (node for node in nodes_in([syntax], ast.Subscript) if isinstance(node.ctx, ast.Store))
    names = (path, leaf(path), f".{leaf(path)}")
    return any(last_name(node) == "modules" for node in stores) and any(spells(syntax, name) for name in names)

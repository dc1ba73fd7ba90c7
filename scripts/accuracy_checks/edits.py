"""The edits that are planted in a library's source: one function for each kind of break, and a harmless one."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from random import Random

from scripts.accuracy_checks.comparing import is_operator

Function = ast.FunctionDef | ast.AsyncFunctionDef
Modules = dict[str, ast.Module]


@dataclass(frozen=True)
class Target:
    """A public function, method or constructor, in the syntax tree of its file."""

    paths: list[str]
    file: str
    function: Function
    # Its parameters, without `self` and those that are not API.
    names: frozenset[str]
    # The statement of the module that defines it alone: None for a method, or a name that is bound twice.
    definition: Function | ast.ClassDef | None


@dataclass(frozen=True)
class Break:
    title: str
    # Returns whether the edit was possible.
    plant: Callable[[Target, Modules, Random], bool]
    # The kinds of change that tell a reader what happened.
    reported_as: tuple[str, ...]


def require_parameter(target: Target, modules: Modules, random: Random) -> bool:
    arguments = target.function.args
    if target.names and not arguments.posonlyargs and len(arguments.args) > len(arguments.defaults):
        arguments.args.insert(len(arguments.args) - len(arguments.defaults), ast.arg("planted"))
    else:
        arguments.kwonlyargs.append(ast.arg("planted"))
        arguments.kw_defaults.append(None)
    return True


def remove_parameter(target: Target, modules: Modules, random: Random) -> bool:
    arguments = target.function.args
    candidates = [each for each in (*arguments.args, *arguments.kwonlyargs) if each.arg in target.names]
    # `*args` or `**kwargs` might still take the argument, and then nothing would break.
    if arguments.vararg or arguments.kwarg or not candidates:
        return False
    chosen = random.choice(candidates)
    if chosen in arguments.kwonlyargs:
        position = arguments.kwonlyargs.index(chosen)
        del arguments.kwonlyargs[position], arguments.kw_defaults[position]
        return True
    from_end = len(arguments.args) - arguments.args.index(chosen)
    del arguments.args[-from_end]
    if from_end <= len(arguments.defaults):
        del arguments.defaults[-from_end]
    return True


def swap_parameters(target: Target, modules: Modules, random: Random) -> bool:
    names, defaults = target.function.args.args, target.function.args.defaults
    # Counted from the end, as defaults are. A required parameter cannot follow an optional one.
    pairs = [
        (-n - 1, -n)
        for n in range(1, len(names))
        if n != len(defaults) and {names[-n - 1].arg, names[-n].arg} <= target.names
    ]
    if not pairs or is_operator(target.paths[0]):
        return False
    first, second = random.choice(pairs)
    names[first], names[second] = names[second], names[first]
    if -first <= len(defaults):
        defaults[first], defaults[second] = defaults[second], defaults[first]
    return True


def delete_definition(target: Target, modules: Modules, random: Random) -> bool:
    if target.definition is None:
        return False
    modules[target.file].body.remove(target.definition)
    return True


def move_and_change(target: Target, modules: Modules, random: Random) -> bool:
    """Moves a definition to a new module, public or private, imports it back, and gives it a required parameter."""
    file = PurePosixPath(target.file)
    if target.definition is None or not file.parent.name:
        return False
    body = modules[target.file].body
    position = body.index(target.definition)
    name = f"{random.choice(('', '_'))}planted{len(modules)}"
    used = {node.id for node in ast.walk(target.definition) if isinstance(node, ast.Name)}
    # What the old module has bound by then can be imported from it, although it is still running.
    needed = sorted(used & {bound for statement in body[:position] for bound in bound_names(statement)})
    source = "" if file.stem == "__init__" else file.stem
    imports = [ast.ImportFrom(source, [ast.alias(each) for each in needed], 1)] if needed else []
    futures = [each for each in body if isinstance(each, ast.ImportFrom) and each.module == "__future__"]
    modules[str(file.with_stem(name))] = ast.Module([*futures, *imports, target.definition], [])
    body[position] = ast.ImportFrom(name, [ast.alias(target.definition.name)], 1)
    return require_parameter(target, modules, random)


BREAKS = (
    Break("required parameter", require_parameter, ("parameter-added",)),
    Break("removed parameter", remove_parameter, ("parameter-removed",)),
    Break("swapped parameters", swap_parameters, ("parameter-reordered",)),
    Break("deleted definition", delete_definition, ("removed", "moved")),
    Break("moved and changed", move_and_change, ("parameter-added",)),
)


def harmless(module: ast.Module) -> str:
    """The module reformatted, with other comments and a private helper."""
    comments = "# __all__ = []\n# def __getattr__(name): warnings.warn('deprecated', DeprecationWarning)\n"
    return f"{comments}{ast.unparse(module)}\n\n\ndef _planted_helper(value):\n    return value\n"


def bound_names(node: ast.AST) -> list[str]:
    """The names that a statement binds in its own scope, once for each time."""
    if isinstance(node, Function | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, ast.comprehension):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in bound_names(child)]

"""The parts of griffe's JSON that tell an API.

griffe's own decoder is used for expressions alone: it refuses inspected objects, which have no line numbers.
"""

import ast
import sys
from collections.abc import Iterator, Mapping
from typing import Any, Literal

import griffe
from msgspec import Struct

Expression = str | dict[str, Any] | None
"""Python text, or one of griffe's expression trees."""

_TAKE_CLASS_KEYWORDS = ("typing.TypedDict", "typing_extensions.TypedDict", "msgspec.Struct")
"""Their constructors depend on `total=` or `kw_only=` in the class statement, which a dump leaves out."""


class DumpedParameter(Struct, frozen=True):
    name: str
    kind: str | None = None
    annotation: Expression = None
    default: Expression = None


class DumpedTypeParameter(Struct, frozen=True):
    name: str
    kind: str = "type-var"
    default: Expression = None


class DumpedText(Struct, frozen=True):
    """A docstring or a decorator."""

    value: Expression = None


class Dumped(Struct, frozen=True):
    """A module, or anything in one."""

    kind: Literal["module", "class", "function", "attribute", "alias", "type alias"]
    name: str
    analysis: str | None = None
    runtime: bool = True
    lineno: int | None = None
    endlineno: int | None = None
    labels: frozenset[str] = frozenset()
    docstring: DumpedText | None = None
    members: "dict[str, Dumped]" = {}
    filepath: str | list[str] | None = None
    exports: list[str] | None = None
    imports: dict[str, str] = {}
    target_path: str = ""
    bases: tuple[Expression, ...] = ()
    decorators: tuple[DumpedText, ...] = ()
    parameters: tuple[DumpedParameter, ...] | None = None
    type_parameters: tuple[DumpedTypeParameter, ...] = ()
    returns: Expression = None
    annotation: Expression = None
    value: Expression = None

    @property
    def is_inspected(self) -> bool:
        """Whether griffe saw the running object, and not its source. Early dumps do not say, but lack the line."""
        return self.analysis == "dynamic" if self.analysis else self.lineno is None and self.kind != "module"

    @property
    def is_native(self) -> bool:
        """Whether it is a function that is not written in Python."""
        return bool(self.labels & {"builtin", "method descriptor"})

    @property
    def is_compiled(self) -> bool:
        """Whether it is a module or a class that is not written in Python."""
        if self.kind == "module":
            return not str(self.filepath).endswith((".py", ".pyi"))
        return any(member.is_native for member in self.members.values())


def parse_dumped(expression: Expression) -> ast.expr | None:
    """None if it is no valid expression, as `<object at 0x7f>` is not."""
    if expression is None:
        return None
    try:
        node = ast.parse(str(_decoded(expression)), mode="eval").body
        ast.unparse(node)  # Not all that parses can be written again: a huge integer cannot.
    except (SyntaxError, ValueError, LookupError, TypeError, AttributeError, RecursionError, MemoryError):
        return None
    return node


def _decoded(data: Any) -> Any:
    if isinstance(data, list):
        return [_decoded(item) for item in data]
    if not isinstance(data, dict):
        return data
    fields = {key: _decoded(value) for key, value in data.items()}
    if fields["cls"] == "ExprParameter":  # The decoder leaves a lambda's kinds as text, which it then misprints.
        fields["kind"] = griffe.ParameterKind(fields["kind"])
    return griffe.json_decoder(fields)


def along(packages: Mapping[str, Dumped], path: str) -> list[Dumped]:
    """What each name of a path stands for, as far as the dump has it."""
    found, members = [], packages
    for name in path.split("."):
        if name not in members:
            break
        found.append(members[name])
        members = members[name].members
    return found


def find_dumped(packages: Mapping[str, Dumped], path: str) -> Dumped | None:
    found = along(packages, path)
    return found[-1] if len(found) > path.count(".") else None


def hides_constructor(packages: Mapping[str, Dumped], cls: Dumped, path: str) -> bool:
    """Whether a class may take its fields as parameters, in a way that the dump does not show."""
    if _has_constructor(cls):
        return False
    ancestors = dict(_ancestors(packages, path, set()))
    if not cls.is_inspected:
        return any(base in ancestors for base in _TAKE_CLASS_KEYWORDS)
    if "__signature__" in cls.members:
        return True
    outside = (base.partition(".")[0] for base, found in ancestors.items() if found is None)
    is_inherited = any(found and _has_constructor(found) for found in ancestors.values())
    return not is_inherited and not sys.stdlib_module_names.issuperset(outside)


def _has_constructor(cls: Dumped) -> bool:
    return "__init__" in cls.members or "__new__" in cls.members


def _ancestors(packages: Mapping[str, Dumped], path: str, seen: set[str]) -> Iterator[tuple[str, Dumped | None]]:
    """A path and all that it leads to through aliases and bases, each with what the dump has there."""
    if path not in seen:
        seen.add(path)
        yield path, (found := find_dumped(packages, path))
        if found:
            for base in [found.target_path] if found.kind == "alias" else _bases(packages, found, path):
                yield from _ancestors(packages, base, seen)


def _bases(packages: Mapping[str, Dumped], cls: Dumped, path: str) -> Iterator[str]:
    if cls.is_inspected:
        yield from map(str, cls.bases)
        return
    modules = [found for found in along(packages, path) if found.kind == "module"]
    for node in filter(None, map(parse_dumped, cls.bases)):
        first, *rest = ast.unparse(node.value if isinstance(node, ast.Subscript) else node).split(".")
        imported = modules[-1].imports.get(first)
        yield ".".join([imported, *rest] if imported else [*path.split(".")[: len(modules)], first, *rest])

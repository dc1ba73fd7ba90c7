"""The parts of griffe's JSON that tell an API.

griffe's own decoder is used for expressions alone: it refuses inspected objects, which have no line numbers.
"""

import ast
from typing import Any, Literal

import griffe
from msgspec import Struct

Expression = str | dict[str, Any] | None
"""Python text, or one of griffe's expression trees."""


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

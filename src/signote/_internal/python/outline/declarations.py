"""griffe's reading of a `def`, a `class` and an `import`."""

import ast
from collections.abc import Iterator
from pathlib import Path

import griffe

from signote._internal.python.parameters import Parameter, ParameterKind

_PACKAGE, _MODULE = Path("__init__.py"), Path("module.py")
_KINDS: dict[griffe.ParameterKind, ParameterKind] = {
    griffe.ParameterKind.positional_only: "positional-only",
    griffe.ParameterKind.positional_or_keyword: "positional-or-keyword",
    griffe.ParameterKind.var_positional: "variadic-positional",
    griffe.ParameterKind.keyword_only: "keyword-only",
    griffe.ParameterKind.var_keyword: "variadic-keyword",
}


class Declarations:
    """griffe's visitor keeps only the last binding of each name, so its parts are shown one statement at a time."""

    def __init__(self, module: str, is_package: bool) -> None:
        *packages, name = module.split(".")
        parent = None
        for package in packages:
            parent = griffe.Module(package, filepath=_PACKAGE, parent=parent)
        self._module = griffe.Module(name, filepath=_PACKAGE if is_package else _MODULE, parent=parent)

    def signature(self, arguments: ast.arguments, returns: ast.expr | None) -> tuple[tuple[Parameter, ...], str | None]:
        parameters = [
            Parameter(name, _KINDS[kind], self._text(default), self._text(annotation))
            for name, annotation, kind, default in griffe.get_parameters(arguments)
        ]
        return tuple(parameters), self._text(returns)

    def ancestry(self, node: ast.ClassDef) -> tuple[tuple[str, ...], dict[str, str]]:
        keywords = {keyword.arg: str(self._text(keyword.value)) for keyword in node.keywords if keyword.arg}
        return tuple(str(self._text(base)) for base in node.bases), keywords

    def imported(self, node: ast.ImportFrom) -> Iterator[tuple[str, ast.alias]]:
        """Each name, after the absolute path of the module that it comes from."""
        for alias in node.names:
            yield griffe.relative_to_absolute(node, alias, self._module).rpartition(".")[0], alias

    def _text(self, node: ast.AST | str | None) -> str | None:
        if not isinstance(node, ast.AST):  # A string is what griffe makes up as the default of `*args` or `**kwargs`.
            return None
        if isinstance(node, ast.Name) or (isinstance(node, ast.Constant) and node.value is None):  # as most are
            return getattr(node, "id", "None")
        # Strings in annotations are left alone, since griffe could not tell which are in a `Literal`.
        expression = griffe.safe_get_expression(node, self._module, parse_strings=False)
        return None if expression is None else str(expression)

"""Writes defaults and annotations so that one meaning has one spelling, however a module names or imports things."""

import ast
import copy
import re
from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from signote._internal.api.meaning import TYPE_VARIABLE, UNNAMED_TYPE
from signote._internal.python import stdlib
from signote._internal.python.annotations import WRAPPERS, members, resolve_type, type_variable
from signote._internal.python.expressions import argument, dotted_name, items_of, last_name, parse_expression
from signote._internal.python.paths import leaf
from signote._internal.python.program import END, Class, Entity, Function, Scope, Variable, qualified_name, unwrap
from signote._internal.python.values import UNKNOWN, Foreign, format_constant

_MAX_VALUE = 200
"""A longer value is left out: nobody reads it in a signature, and tables change all the time."""
_MAX_INLINED = 60
_WORD = re.compile(r"""'[^']*'|"[^"]*"|\w+""")
_SYNONYMS = {"Text": "str", "NoReturn": "Never", "NoneType": "None"}


class Normalizer:
    def __init__(self) -> None:
        self.consulted: set[str] = set()
        """The `key` of each function whose signature was looked at."""
        self.named: set[str] = set()
        """What `types` is made from, as far as the listing has yet to note it."""
        self._annotations: dict[tuple[str, Scope], str | None] = {}
        self._meanings: dict[str, set[str]] = {}
        self._classes: dict[Class, None] = {}
        self._aliases: dict[Variable, str] = {}

    def consult(self, function: Function) -> None:
        """Call this before reading a function's `parameters` or `returns`. reuse.py relies on it."""
        self.consulted.update(definition.key for definition in (function.outline, *function.overloads))

    def constant(self, value: Any) -> str | None:
        text = format_constant(value)
        return text if len(text) <= _MAX_VALUE else None

    def value(self, text: str | None, scope: Scope, at: int) -> str | None:
        if text is None or text in ("None", "True", "False"):
            return text
        node = parse_expression(text)
        spelled = "..." if node is None else ast.unparse(self._value(node, scope, at, 0))
        if len(spelled) > _MAX_VALUE:
            return "..."
        return f"({spelled})" if spelled.startswith("lambda") and "," in spelled else spelled

    def annotation(self, text: str | None, scope: Scope) -> str | None:
        if text is None:
            return None
        if (text, scope) not in self._annotations:
            node = parse_expression(text)
            spelled = None if node is None else self._union(node, scope)
            self._annotations[text, scope] = None if spelled in WRAPPERS else spelled
        return self._annotations[text, scope]

    def bound(self, annotation: str | None, arguments: Mapping[str, tuple[str, Scope]]) -> str | None:
        """An annotation, with type arguments in place of a generic base's type parameters."""

        def argument_for(word: re.Match[str]) -> str:
            return (word[0] in arguments and self.annotation(*arguments[word[0]])) or word[0]

        return annotation and _WORD.sub(argument_for, annotation)

    def types(self, paths: Mapping[Hashable, str]) -> dict[str, str]:
        """What the names in annotations mean. `paths` has the public classes."""
        for cls in self._classes:
            public_name = leaf(paths[cls]) if cls in paths else UNNAMED_TYPE
            self._meanings.setdefault(cls.outline.name, set()).add(public_name)
        agreed = {name: min(found) if len(found) == 1 else UNNAMED_TYPE for name, found in self._meanings.items()}
        return {name: meaning for name, meaning in sorted(agreed.items()) if name not in self._meanings[name]}

    def _value(self, node: ast.expr, scope: Scope, at: int, depth: int) -> ast.expr:
        if (value := scope.constant(node, at)) is not UNKNOWN and (text := self.constant(value)):
            return ast.Name(text)
        if isinstance(node, ast.Constant) or _is_formatted(node):
            return ast.Name("...")
        if dotted_name(node):
            return self._reference(node, unwrap(scope.resolve(node, at)), depth)
        rebuilt = copy.copy(node)
        if isinstance(node, ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
            has_f_string = any(map(_is_formatted, ast.walk(node)))
            return ast.Name("...") if has_f_string else node

        def part(child: Any) -> Any:
            if isinstance(child, ast.keyword):
                return ast.keyword(child.arg, part(child.value))
            return self._value(child, scope, at, depth) if isinstance(child, ast.expr) else child

        for name, child in ast.iter_fields(node):
            setattr(rebuilt, name, list(map(part, child)) if isinstance(child, list) else part(child))
        return rebuilt

    def _reference(self, node: ast.expr, entity: Entity | None, depth: int) -> ast.expr:
        """Writes a name in a value: as it is for an object with an identity, and as its formula if it is private."""
        if isinstance(entity, Foreign):
            return ast.Name(entity.path.removeprefix("builtins."))
        if not isinstance(entity, Variable | Function | Class):
            return node
        if isinstance(entity, Variable) and not entity.rivals and depth < 5:
            inner = parse_expression(entity.outline.value or "")
            is_sentinel = isinstance(inner, ast.Call) and (not inner.args or entity.instance_of is not None)
            if inner and (dotted_name(inner) or (entity.name.startswith("_") and not is_sentinel)):
                inlined = self._value(inner, entity.scope, entity.outline.place.at, depth + 1)
                if len(ast.unparse(inlined)) <= _MAX_INLINED and ast.unparse(inlined) != "...":
                    return inlined
        return ast.Name(qualified_name(entity).removeprefix(entity.scope.module.name + "."))

    def _union(self, node: ast.expr, scope: Scope) -> str:
        found = members(node, partial(self._name, scope=scope, may_inline=False))
        spelled = dict.fromkeys(self._member(member, scope) for member in found)
        return " | ".join(sorted(spelled, key=lambda member: member == "None"))

    def _member(self, node: ast.expr, scope: Scope) -> str:
        match node:
            case ast.Constant(value):
                return format_constant(value)
            case ast.Subscript(generic, inside):
                name = self._name(generic, scope, may_inline=False)
                if name == "Literal":
                    return f"Literal[{', '.join(ast.unparse(self._value(i, scope, END, 0)) for i in items_of(inside))}]"
                return f"{name}[{', '.join(self._union(item, scope) for item in items_of(inside)) or '()'}]"
            case ast.List(items):
                return f"[{', '.join(self._union(item, scope) for item in items)}]"
            case ast.Name() | ast.Attribute():
                return self._name(node, scope, may_inline=True)
        return ast.unparse(self._value(node, scope, END, 0))

    def _name(self, node: ast.expr, scope: Scope, *, may_inline: bool) -> str:
        entity = resolve_type(node, scope)
        if isinstance(entity, Foreign):
            name = leaf(stdlib.find_class(entity.path) or entity.path)
            if entity.path == f"builtins.{name}" and name[0].isupper() and not stdlib.find_class(entity.path):
                self._mean(name, UNNAMED_TYPE)  # the `T` of `def first[T](…)`
            return _SYNONYMS.get(name, name)
        if isinstance(entity, Class):
            self._classes[entity] = None
            self.named.add(class_key(entity))
            return entity.outline.name
        if not isinstance(entity, Variable):
            return last_name(node) or "..."
        meaning = self._meaning(entity)
        is_alias = meaning != UNNAMED_TYPE and not meaning.startswith(f"{TYPE_VARIABLE}[")
        if may_inline and entity.name.startswith("_") and is_alias and len(meaning) <= _MAX_INLINED:
            return meaning
        self._mean(entity.name, meaning)
        return entity.name

    def _mean(self, name: str, meaning: str) -> None:
        self._meanings.setdefault(name, set()).add(meaning)
        self.named.add(f"{name} means {meaning}")

    def _meaning(self, alias: Variable) -> str:
        if alias not in self._aliases:
            self._aliases[alias] = UNNAMED_TYPE  # an alias may mention itself
            node = parse_expression(alias.outline.value or "")
            if (call := type_variable(alias)) and (bound := argument(call, None, "bound")):
                self._aliases[alias] = f"{TYPE_VARIABLE}[{self._union(bound, alias.scope)}]"
            elif node is not None and not isinstance(node, ast.Call) and alias.outline.value != "None":
                self._aliases[alias] = self._union(node, alias.scope)
        return self._aliases[alias]


def class_key(cls: Class) -> str:
    """Tells a class from all others of its package."""
    return f"{cls.scope.file} {cls.body.path}"


def _is_formatted(node: ast.AST) -> bool:
    """Whether it is an f-string, which Python's versions write differently, or a template string."""
    return type(node).__name__ in ("JoinedStr", "TemplateStr")

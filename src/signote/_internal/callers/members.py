"""Finds a library's classes by the name of a member, for an object whose type is unknown."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from signote._internal.api.extract.public import is_test_module
from signote._internal.errors import SignoteError
from signote._internal.python.outline.model import ClassOutline, FunctionOutline
from signote._internal.python.program import Class, Module, Program

_MAY_BIND = re.compile(
    rb"\n[ \t]+((?:async )?)def +(\w+)((?s:.*?)[)\]]\s*(?:->|:))|(?:self\.|\n {1,4}|\n\t)(\w+) *[:=,]"
)
"""A method's name between the rest of its head, or an attribute's."""


class Members:
    """Searching the text only spares outlining the modules that lack the name, or declare it as they did."""

    def __init__(self, old: Program, new: Program, package: str) -> None:
        self._old, self._new = (_modules_by_word(program.module(package)) for program in (old, new))
        self._declared = cache(_declared)

    def in_new(self, name: str) -> list[Class]:
        modules = self._new.get(name, {}).values()
        return [cls for module in modules for cls in _classes(module, self._declared(module).get(name, {}))]

    def differing(self, name: str) -> list[Class]:
        """The old release's classes that declare it in a way in which their namesakes in the new one do not."""
        found, successors = [], self._new.get(name, {})
        for (path, content), module in self._old.get(name, {}).items():
            if (path, content) not in successors:
                now = next((self._declared(one).get(name, {}) for one in successors.values() if one.name == path), {})
                found += _classes(module, dict(self._declared(module).get(name, {}).items() - now.items()))
        return found

    def tells_releases_apart(self, name: str) -> bool:
        """Whether only one release has a class with a member of this name."""
        sides = (side.get(name, {}).values() for side in (self._old, self._new))
        return len({any(name in self._declared(module) for module in modules) for modules in sides}) > 1


def _modules_by_word(root: Module | None) -> dict[str, dict[tuple[str, int], Module]]:
    """Each module is under its name and a hash of the text that may declare the word."""
    found: dict[str, dict[tuple[str, int], Module]] = {}
    for module in _below(root):
        with suppress(SignoteError):
            code = module.finder.source.tree.read(module.finder.in_tree(module.file)) if module.file else b""
            heads: dict[bytes, list[bytes]] = {}
            for prefix, method, rest, attribute in _MAY_BIND.findall(code) if b"class " in code else ():
                heads.setdefault(method or attribute, []).append(prefix + rest)
            for word, own in heads.items():
                found.setdefault(word.decode(), {})[module.name, hash(tuple(own))] = module
    return found


def _below(module: Module | None) -> Iterator[Module]:
    if module:
        yield module
        for name in module.finder.submodules(module.location.folder) if module.location.folder else ():
            yield from () if is_test_module(name) else _below(module.program.find(f"{module.name}.{name}"))


def _declared(module: Module) -> dict[str, dict[str, object]]:
    """For each member's name, the classes that have it, each with as much of its declaration as a call depends on."""
    found: dict[str, dict[str, object]] = {}
    with suppress(SignoteError):  # A module that nothing uses need not parse.
        bindings = module.finder.outlines.get(module.name, module.finder.in_tree(module.file or "")).body.bindings
        for cls in (one for named in bindings.values() for one in named if isinstance(one, ClassOutline)):
            for name in (*cls.attributes, *cls.body.bindings):
                method = last if isinstance(last := cls.body.bindings.get(name, [None])[-1], FunctionOutline) else None
                shape = method and (method.is_async, *((p.name, p.kind, p.is_required) for p in method.parameters))
                found.setdefault(name, {})[cls.name] = shape
    return found


def _classes(module: Module, names: dict[str, object]) -> list[Class]:
    return [cls for name in sorted(names) if isinstance(cls := module.scope.member(name), Class)]

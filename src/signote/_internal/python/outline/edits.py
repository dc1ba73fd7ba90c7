"""What an edit did to a module, if it did no more than move lines, change functions and add definitions."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct, msgpack, structs

from signote._internal.python.outline.model import (
    Binding,
    Body,
    ClassOutline,
    Effect,
    FunctionOutline,
    Guard,
    Outline,
    Place,
)


@dataclass(frozen=True)
class Edit:
    lines: dict[int, set[int]]
    """The lines that the statements of each old line are on now."""
    functions: set[str]
    """The `key` of each function that has another signature, and `body_key` of each that has another body."""
    added: list[tuple[str, str]]
    """Each new function or class, after the path of its module or class."""

    @property
    def keys(self) -> set[str]:
        """An answer that has recorded none of these still holds."""
        return self.functions | {key for path, name in self.added for key in (name_key(path), name_key(path, name))}


def body_key(function: FunctionOutline) -> str:
    return f"{function.key} body"


def name_key(scope: str, name: str = "*") -> str:
    """Stands for one name that a module or a class lacks, or for the list of those that it has."""
    return f"{scope} has {name}"


def find_edit(module: str, old: Outline, new: Outline) -> Edit | None:
    """None if they differ in anything else. It takes both apart, so neither is of use afterwards."""
    added = list(_take_out_added(module, old.body, new.body, is_module=True))
    (old_lines, old_signatures), (new_lines, new_signatures) = _take_out(old), _take_out(new)
    if msgpack.encode(old) != msgpack.encode(new):  # Unlike `==`, this minds the order of names.
        return None
    lines = {1: {1}}  # What has no statement of its own is put on the first line.
    for before, after in zip(old_lines, new_lines, strict=True):
        lines.setdefault(before, set()).add(after)
    pairs = zip(old_signatures, new_signatures, strict=True)
    return Edit(lines, {before[0] for before, after in pairs if before != after}, added)


def _take_out_added(path: str, old: Body, new: Body, *, is_module: bool = False) -> Iterator[tuple[str, str]]:
    # A module's first public definition changes what its imports are taken for.
    may_grow = not is_module or any(name[0] != "_" and _is_plain(named[-1]) for name, named in old.bindings.items())
    for name, (binding, *others) in list(new.bindings.items()):
        match old.bindings.get(name), binding:
            case [ClassOutline() as was], ClassOutline() if not was.place.guards:
                yield from _take_out_added(f"{path}.{name}", was.body, binding.body)
            case None, FunctionOutline() | ClassOutline() if may_grow and not (others or name.startswith("__")):
                if _is_plain(binding) and not (is_module and binding.decorators):  # That may add to `__all__`.
                    del new.bindings[name]
                    yield path, name


def _is_plain(binding: Binding) -> bool:
    """Whether it is a function or a class that is there on every target, and does nothing else."""
    is_definition = isinstance(binding, FunctionOutline) or (isinstance(binding, ClassOutline) and not binding.keywords)
    return is_definition and not any(isinstance(part, Guard | Effect) for part in _parts(binding))


def _take_out(outline: Outline) -> tuple[list[int], list[tuple[str, object]]]:
    """Removes and returns its line numbers, and its functions' signatures and bodies. Renumbers its statements."""
    parts = list(_parts(outline))
    moments = [part for part in parts if isinstance(part, Place | Guard)]
    ranks = {at: rank for rank, at in enumerate(sorted({moment.at for moment in moments}))}
    lines = []
    signatures: list[tuple[str, object]] = []
    for part in parts:
        if isinstance(part, Place | Guard):
            part.at = ranks[part.at]
        if isinstance(part, Place):
            lines.append(part.line)
            part.line = 0
        elif isinstance(part, FunctionOutline):
            signatures += [(part.key, (part.parameters, part.returns)), (body_key(part), part.body)]
            part.parameters, part.returns, part.body = (), None, ""
    return lines, signatures


def _parts(whole: object) -> Iterator[object]:
    pending = [whole]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, FunctionOutline):
            pending.append(part.place)
        elif isinstance(part, Struct):
            pending += filter(None, structs.astuple(part))
        elif isinstance(part, dict | list | tuple):
            pending += part.values() if isinstance(part, dict) else part

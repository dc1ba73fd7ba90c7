"""What an edit did to a module, if it did no more than move lines, change functions, and add or remove some names."""

from collections.abc import Iterator

from msgspec import Struct, msgpack, structs

from signote._internal.python.outline.model import (
    ANY_ATTRIBUTE,
    Assignment,
    Binding,
    Body,
    ClassOutline,
    Effect,
    FunctionOutline,
    Guard,
    Import,
    Outline,
    Place,
)


class Edit(Struct):
    lines: dict[int, set[int]] = {}
    """The lines that the statements of each old line are on now."""
    new_lines: set[int] = set()
    """Those of the statements that it adds."""
    functions: set[str] = set()
    """The `key` of each function that has changed, or its `body_key` if only its statements have."""
    names: set[tuple[str, str]] = set()
    """Each name that came, went or got another value, after the path of its module or class."""
    unsettled: set[str] = set()
    """The names that no longer stand for what they did: their definition is gone, or now warns, yields or raises."""
    imports: set[str] = set()
    """The modules whose imports came or went."""

    @property
    def keys(self) -> set[str]:
        """An answer that has recorded none of these still holds."""
        asked = (key for path, name in self.names for key in (name_key(path), name_key(path, name), name_key("", name)))
        return self.functions.union(self.unsettled, asked, map(import_key, self.imports))


def body_key(function: FunctionOutline) -> str:
    return f"{function.key} body"


def name_key(scope: str, name: str = "*") -> str:
    """Stands for whether a module or a class has a name, or for the list of those that it has. "" is any scope."""
    return f"{scope} has {name}"


def import_key(module: str) -> str:
    """Stands for which modules import something from a top-level package."""
    return f"import {module.partition('.')[0]}"


def find_edit(module: str, old: Outline, new: Outline) -> Edit | None:
    """None if they differ in anything else. It takes both apart, so neither is of use afterwards."""
    edit = Edit({1: {1}})  # What has no statement of its own is put on the first line.
    _take_out_differences(edit, module, old.body, new.body, is_module=True)
    old_lines, new_lines = _take_out_places(old), _take_out_places(new)
    if msgpack.encode(old) != msgpack.encode(new):  # Unlike `==`, this minds the order of names.
        return None
    for before, after in zip(old_lines, new_lines, strict=True):
        edit.lines.setdefault(before, set()).add(after)
    return edit


def _take_out_differences(edit: Edit, path: str, old: Body, new: Body, *, is_module: bool = False) -> None:
    shared = {name for name, named in old.bindings.items() if _is_kept(named, new.bindings.get(name))}
    # A module's first public definition changes what its imports are taken for.
    definitions = (name for name in shared if isinstance(old.bindings[name][-1], FunctionOutline | ClassOutline))
    may_vary = not is_module or any(name[0] != "_" and not old.bindings[name][-1].place.guards for name in definitions)
    for body in (old, new) if may_vary else ():
        for name in body.bindings.keys() - shared:
            binding, *others = body.bindings[name]
            if not others and _stands_alone(name, binding, is_module=is_module):
                del body.bindings[name]
                edit.names.add((path, name))
                edit.unsettled.update([name] if body is old else ())
                edit.imports.update([binding.module] if isinstance(binding, Import) else ())
                edit.new_lines.update(part.line for part in _parts(binding) if isinstance(part, Place) and body is new)
    for name in shared:
        for was, now in zip(old.bindings[name], new.bindings[name], strict=False):
            if isinstance(was, FunctionOutline) and isinstance(now, FunctionOutline):
                _take_out_function(edit, was, now)
            elif isinstance(was, ClassOutline) and isinstance(now, ClassOutline):
                _take_out_attributes(edit, f"{path}.{name}", was, now)
                _take_out_differences(edit, f"{path}.{name}", was.body, now.body)


def _take_out_function(edit: Edit, old: FunctionOutline, new: FunctionOutline) -> None:
    """Makes the new one like the old, but for where it stands and how it is decorated."""
    for field in new.__struct_fields__:
        if field not in ("place", "decorators", "has_effect") and getattr(old, field) != getattr(new, field):
            setattr(new, field, getattr(old, field))
            edit.functions.add(body_key(old) if field == "body" else old.key)
            edit.unsettled.update(() if field in ("body", "parameters", "returns") else [old.name])


def _take_out_attributes(edit: Edit, path: str, old: ClassOutline, new: ClassOutline) -> None:
    """Those that other methods set on `self` now."""
    for name in (old.setters.keys() | new.setters.keys()) - {ANY_ATTRIBUTE, *old.body.bindings}:
        if old.setters.get(name) != new.setters.get(name):
            edit.names.add((path, name))
            old.setters.pop(name, None)
            new.setters.pop(name, None)
            if name not in new.attributes:
                old.attributes.pop(name, None)
            elif name not in old.attributes:
                edit.new_lines.add(new.attributes.pop(name).place.line)


def _is_kept(old: list[Binding], new: list[Binding] | None) -> bool:
    """Whether a name is still there and, if it is a variable, has the value that it had."""
    match old, new:
        case [Assignment() as was], [Assignment() as now]:
            return (was.value, was.annotation) == (now.value, now.annotation)
    return new is not None


def _stands_alone(name: str, binding: Binding, *, is_module: bool) -> bool:
    """Whether its statement runs on every target, and does nothing but bind the name."""
    is_special = name.startswith("__") or not name.isidentifier()
    if is_special or any(isinstance(part, Guard | Effect) for part in _parts(binding)):
        return False
    match binding:
        case FunctionOutline() | ClassOutline():  # A decorator may add to `__all__`.
            return not (getattr(binding, "keywords", None) or (is_module and binding.decorators))
        case Assignment(value=value):  # A class's may be a field. A public one is computed, with any call in it.
            return is_module and (name[0] == "_" or "(" not in (value or ""))
    return is_module and isinstance(binding, Import)


def _take_out_places(outline: Outline) -> list[int]:
    """Removes and returns its line numbers, and numbers its statements without gaps."""
    moments = [part for part in _parts(outline) if isinstance(part, Place | Guard)]
    ranks = {at: rank for rank, at in enumerate(sorted({moment.at for moment in moments}))}
    lines = []
    for moment in moments:
        moment.at = ranks[moment.at]
        if isinstance(moment, Place):
            lines.append(moment.line)
            moment.line = 0
    return lines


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

"""The parameters that calling a class takes."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from signote._internal.api import stdlib
from signote._internal.api.binding.interpreter import Class, Foreign, Function
from signote._internal.api.extract import fields
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.parameters import parameters_of
from signote._internal.api.symbol import Parameter, ParameterKind


class Constructor(NamedTuple):
    parameters: tuple[Parameter, ...] | None = None
    origin: Class | None = None
    """The class that declares them, or the first of their fields."""
    method: Function | None = None


def constructor(cls: Class, normalizer: Normalizer) -> Constructor:
    if cls.inherits("enum.Enum"):  # calling an enum looks a member up, whatever its `__init__` takes
        return Constructor()
    passes_on = Constructor(())
    for base in cls.mro:
        if isinstance(base, Foreign):
            listed = stdlib.find_class(base.path)
            if listed is None or not stdlib.symbol(listed).is_open:
                return (
                    passes_on if passes_on.origin else Constructor(stdlib.symbol(listed).parameters if listed else None)
                )
            continue
        found, is_final = _own(base, normalizer)
        if found and is_final and _hides(passes_on, found):
            return passes_on
        if found and is_final:
            return found
        if found and not _forwards(passes_on.method):
            passes_on = found
    if passes_on.origin is None and any(fields.may_have_fields(b) for b in cls.mro if isinstance(b, Class)):
        return Constructor()
    return passes_on


def _own(cls: Class, normalizer: Normalizer) -> tuple[Constructor | None, bool]:
    """A class's own constructor, and whether that has the last word on what a call needs."""
    new, init = (_of_method(cls, name, normalizer) for name in ("__new__", "__init__"))
    if new and (new.parameters is None or not _takes_anything(new.parameters)):
        return _both(new, init) if init else new, True
    if init:
        return init, not _forwards(init.method)
    if (style := fields.style(cls)) and style.options.get("init") is not False:
        return _of_fields(cls, normalizer), True
    return new, False


def _of_method(cls: Class, name: str, normalizer: Normalizer) -> Constructor | None:
    method = cls.own_member(name)
    if isinstance(method, Function):
        return Constructor(parameters_of(method, normalizer, drops_first=True), cls, method)
    return Constructor(None, cls) if method else None


def _hides(own: Constructor, inherited: Constructor) -> bool:
    """Whether a `__new__(cls, *args)` takes the place of a base's `__new__`, and so decides what a call may pass."""
    are_both_new = all(made.method and made.method.outline.name == "__new__" for made in (own, inherited))
    return are_both_new and len(own.parameters or ()) == 1


def _forwards(method: Function | None) -> bool:
    """Whether it is an `__init__(self, *args, **kwargs)` that hands all to its base's."""
    if method is None or len(method.outline.parameters) != 3:
        return False
    return any(call.is_whole and call.callee == "super.__init__" for call in method.outline.forwardings)


def _both(new: Constructor, init: Constructor) -> Constructor:
    """Python calls `__new__` and then `__init__` with the same arguments, so a call has to suit both."""
    if new.parameters is None or init.parameters is None or _takes_anything(init.parameters):
        return new
    stricter, other = (init, new) if any(p.is_variadic for p in new.parameters) else (new, init)
    first, second = stricter.parameters or (), other.parameters or ()
    required = {p.name for p in second if p.is_required}
    kept = (p for p in first if p.is_required or _is_taken(p, first, second))
    shared = [replace(p, default=None) if p.name in required else p for p in kept]
    needed = [p for p in second if p.is_required and not _is_taken(p, second, [q for q in first if not q.is_variadic])]
    merged = tuple(sorted([*shared, *needed], key=lambda p: get_args(ParameterKind).index(p.kind)))
    return new if merged == new.parameters else stricter._replace(parameters=merged)


def _is_taken(parameter: Parameter, own: Sequence[Parameter], others: Sequence[Parameter]) -> bool:
    """Whether another signature takes what is passed for one of its own."""
    kinds = [other.kind for other in others]
    if parameter.is_variadic:
        return parameter.kind in kinds
    has_place = "variadic-positional" in kinds or own.index(parameter) < sum(other.is_positional for other in others)
    has_name = "variadic-keyword" in kinds or any(other.name == parameter.name for other in others)
    return has_name or (parameter.is_positional and has_place)


def _takes_anything(parameters: tuple[Parameter, ...]) -> bool:
    return bool(parameters) and all(parameter.is_variadic for parameter in parameters)


def _of_fields(cls: Class, normalizer: Normalizer) -> Constructor:
    parameters = tuple(
        Parameter(
            field.parameter,
            "keyword-only" if field.is_keyword_only else "positional-or-keyword",
            normalizer.value(field.default, field.scope, field.at),
            normalizer.annotation(field.annotation, field.scope),
        )
        for field in fields.fields(cls)
        if field.parameter
    )
    declaring = [base for base in cls.mro if isinstance(base, Class) and fields.style(base)]
    return Constructor(parameters, declaring[-1])

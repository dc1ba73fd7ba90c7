"""The parameters that calling a class takes."""

from signote._internal.api import stdlib
from signote._internal.api.binding.interpreter import Class, Entity, Foreign, Function
from signote._internal.api.extract import fields
from signote._internal.api.extract.normalize import Normalizer
from signote._internal.api.extract.parameters import parameters_of
from signote._internal.api.symbol import Parameter

Constructor = tuple[tuple[Parameter, ...] | None, Class | None]


def constructor(cls: Class, normalizer: Normalizer) -> Constructor:
    """The parameters, and the class that declares them, or the first of their fields."""
    if cls.inherits("enum.Enum"):  # calling an enum looks a member up, whatever its `__init__` takes
        return None, None
    passes_on: Constructor = (), None
    for base in cls.mro:
        if isinstance(base, Foreign):
            listed = stdlib.find_class(base.path)
            if listed is None or not stdlib.symbol(listed).is_open:
                return passes_on if passes_on[1] else (stdlib.symbol(listed).parameters if listed else None, None)
            continue
        for name in ("__new__", "__init__"):
            if method := base.own_member(name):
                found = _of_method(method, normalizer)
                # A `__new__` that takes anything leaves it to `__init__` to say what a call needs.
                if name == "__init__" or found is None or not _takes_anything(found):
                    return found, base
                passes_on = found, base
        if (style := fields.style(base)) and style.options.get("init") is not False:
            return _of_fields(base, normalizer)
    if passes_on[1] is None and any(fields.may_have_fields(b) for b in cls.mro if isinstance(b, Class)):
        return None, None
    return passes_on


def _of_method(method: Entity, normalizer: Normalizer) -> tuple[Parameter, ...] | None:
    return parameters_of(method, normalizer, drops_first=True) if isinstance(method, Function) else None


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
    return parameters, declaring[-1]

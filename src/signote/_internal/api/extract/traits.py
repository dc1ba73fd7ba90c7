"""What Python itself makes of a class: whether it is abstract, and whether its instances are hashable."""

from signote._internal.python import fields, stdlib
from signote._internal.python.memory import remembered
from signote._internal.python.program import Class, Variable
from signote._internal.python.values import Foreign

_UNHASHABLE = (
    *("builtins.bytearray", "builtins.dict", "builtins.list", "builtins.set", "collections.deque"),
    *("collections.UserList", "collections.abc.Mapping", "collections.abc.Set", "types.SimpleNamespace"),
)


@remembered(in_a_cycle=False)
def enforces_abstract(cls: Class) -> bool:
    """Whether `@abstractmethod` keeps a subclass from being made, which takes a metaclass."""
    if "metaclass" in cls.outline.keywords or cls.inherits("abc.ABC", "typing.Protocol"):
        return True
    return any(
        enforces_abstract(b) if isinstance(b, Class) else not b.path.startswith(("builtins.", "typing."))
        for b in cls.bases
    )


def is_hashable(cls: Class) -> bool | None:
    """Python takes `__hash__` from the first class that defines it, and a class with only `__eq__` sets it to None."""
    for base in cls.mro:
        if isinstance(base, Foreign):
            if base.path in _UNHASHABLE or stdlib.find_class(base.path) is None:
                return False if base.path in _UNHASHABLE else None
        elif (method := base.own_member("__hash__")) is not None or "__hash__" in base.body.bindings:
            return not (isinstance(method, Variable) and method.outline.value == "None")
        elif (style := fields.style(base)) and style.library != "tuple" and fields.compares_fields(style):
            return fields.hashes_fields(base, style)
        elif "__eq__" in base.body.bindings and not base.only_declares("__eq__"):
            return None if fields.has_unknown_decorator(base) else False
    return True

"""What Python itself makes of a class: what its subclasses and its instances may do."""

from signote._internal.python import fields, stdlib
from signote._internal.python.annotations import type_parameters, type_variable
from signote._internal.python.expressions import parse_callee
from signote._internal.python.memory import remembered
from signote._internal.python.outline.model import ANY_ATTRIBUTE
from signote._internal.python.program import Class, Function, Variable, short_name
from signote._internal.python.values import COLLECTIONS, UNKNOWN, Foreign, Value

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


def is_final(cls: Class) -> bool | None:
    """None if its metaclass has a say in whether there may be subclasses."""
    decorators = (cls.scope.resolve(parse_callee(text), cls.outline.place.at) for text in cls.outline.decorators)
    hook = cls.own_member("__init_subclass__")
    if "typing.final" in map(short_name, decorators) or (isinstance(hook, Function) and hook.outline.only_raises):
        return True
    return None if cls.metaclass and cls.metaclass.member("__new__") else False


def is_protocol(cls: Class) -> bool:
    return "typing.Protocol" in map(short_name, cls.bases)


def is_slotted(cls: Class) -> bool | None:
    """Whether its instances have slots and no `__dict__`. A mixin's empty `__slots__` leaves that to its heirs."""
    found = [_slots(base) for base in cls.own_mro]
    foreign = [base.path for base in cls.mro if isinstance(base, Foreign)]
    if any(slots is None or (slots is not UNKNOWN and "__dict__" in slots) for slots in found):
        return False
    if UNKNOWN in found or not all(path.startswith(("builtins.", "collections.abc.")) for path in foreign):
        return None
    return "builtins.BaseException" not in foreign and (any(found) or None)


@remembered(in_a_cycle=UNKNOWN)
def _slots(cls: Class) -> Value:
    """The names of its own slots, None if it has none, or UNKNOWN."""
    if "__slots__" in cls.body.bindings:
        slots = cls.body.constant("__slots__")
        return [slots] if isinstance(slots, str) else slots if isinstance(slots, (*COLLECTIONS, dict)) else ["..."]
    if style := fields.style(cls):
        if style.options.get("slots") is True:
            return [field.name for field in fields.fields(cls)]
        is_plain = style.library == "dataclass" and not fields.has_unknown_decorator(cls)
        return None if is_plain or style.options.get("slots") is False else UNKNOWN
    return UNKNOWN if fields.may_have_fields(cls) or (cls.metaclass and cls.metaclass.member("__new__")) else None


def generic_in(cls: Class) -> tuple[str, ...]:
    """Its type parameters, with `**P` for a `ParamSpec`."""

    def is_param_spec(name: str) -> bool:
        variable = cls.scope.resolve(name.rstrip("="))
        call = type_variable(variable)
        return bool(
            call
            and isinstance(variable, Variable)
            and short_name(variable.scope.resolve(call.func)) == "typing.ParamSpec"
        )

    return cls.outline.type_parameters or tuple("**" * is_param_spec(name) + name for name in type_parameters(cls))


def is_unbound(variable: Variable) -> bool:
    """Whether it only has an annotation, in code where nothing else could give it a value."""
    scope, name, cls = variable.scope, variable.name, variable.scope.owner
    if (
        variable.outline.value is not None
        or not variable.outline.annotation
        or scope.file != scope.module.location.code
    ):
        return False
    if cls is None:
        return not scope.module.is_open
    own = cls.own_mro
    is_set = any(base.outline.setters.keys() & {name, ANY_ATTRIBUTE} for base in own)
    is_inherited = any(name in base.body.bindings for base in own[1:]) or len(own) < len(cls.mro)
    may_be_made = any(base.outline.decorators or base.outline.keywords or _slots(base) is not None for base in own)
    return not (is_set or is_inherited or may_be_made or cls.member("__getattr__") or is_protocol(cls))

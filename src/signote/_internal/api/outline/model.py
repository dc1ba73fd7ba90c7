"""What one module binds, and in which order. Expressions are kept as text, to be resolved against other modules."""

from typing import Literal

from msgspec import Struct

from signote._internal.api.symbol import Parameter


class _Data(Struct, array_like=True, gc=False):
    pass


class Guard(_Data):
    """A condition that must hold, or must not, for a statement to run. Without a `test`, source cannot tell."""

    test: str | None = None
    holds: bool = True
    at: int = 0


class Place(_Data):
    at: int
    """Counts the module's statements, so that a name can be looked up as it stood when this one ran."""
    line: int
    guards: tuple[Guard, ...] = ()


class Import(_Data, tag=True):
    place: Place
    module: str
    name: str | None = None
    is_reexport: bool = False
    """`from x import y as y`"""
    is_used: bool = False
    """The module's own code uses the name."""


class Notice(_Data):
    """Something that may announce a deprecation: a warning, or a passage in a docstring."""

    category: str
    """The category of the warning, or the function that is called to raise one."""
    message: str = "''"
    """An expression for its text."""


class Forwarding(_Data):
    """A call to which a function hands its `**kwargs`."""

    callee: str
    """It starts with `self` for the function's own first parameter, and with `super` for `super()`."""
    given: tuple[str, ...] = ()
    """The keywords that the call spells out."""
    is_whole: bool = False
    """The function takes `(*args, **kwargs)`, and does nothing with them but this."""


class FunctionOutline(_Data, tag=True):
    place: Place
    name: str
    parameters: tuple[Parameter, ...]
    returns: str | None = None
    decorators: tuple[str, ...] = ()
    is_async: bool = False
    is_async_generator: bool = False
    warning: Notice | None = None
    """One that every call raises."""
    documented: Notice | None = None
    parameter_warnings: dict[str, Notice] | None = None
    """Those that it raises if a parameter is given."""
    documented_parameters: dict[str, Notice] | None = None
    calls_super: bool = False
    only_raises: bool = False
    forwardings: tuple[Forwarding, ...] = ()
    taken_keywords: tuple[str, ...] = ()
    """Those that it takes out of its `**kwargs` by name."""
    fills_all: bool = False
    """It adds to `__all__`, as an `@export` decorator does."""
    rewrites_signature: bool = False
    """It gives a function a `__signature__` with other parameters."""
    field_decorator: str | None = None
    """What it applies to its first argument, if that looks like `dataclass(frozen=True)`."""
    returns_data: bool = False
    """Its result is plainly not a function."""
    returned_call: str | None = None
    """What it calls to make its result: `property` for `return property(getter)`."""
    returns_function: bool = False
    """It is a `__get__` that gives something to call, as a method's does, and not a value."""
    is_selective: bool = False
    """It is a `__getattr__` that has certain answers at hand, and hands the name on to nothing."""
    only_serves: str | None = None
    """It is a `__getattr__` that starts by refusing all names but these, given as an expression."""
    products: "tuple[FunctionOutline, ...]" = ()
    """The inner function that it returns, or the tuple of them."""
    is_wrapper: bool = False
    """It is such an inner function, and uses the first argument of the one around it."""

    @property
    def key(self) -> str:
        """Tells it from the other functions of its module."""
        return f"{self.name} {self.place.at}"

    @property
    def product(self) -> "FunctionOutline | None":
        return self.products[0] if len(self.products) == 1 else None


class ClassOutline(_Data, tag=True):
    place: Place
    name: str
    bases: tuple[str, ...]
    keywords: dict[str, str]
    decorators: tuple[str, ...]
    body: "Body"
    attributes: "dict[str, Assignment]"
    """What the constructor sets on `self`."""
    late_attributes: tuple[str, ...] = ()
    """What other methods set on `self`."""
    helper_attributes: tuple[str, ...] = ()
    """Those of them that are set by a method which the constructor calls."""
    warning: Notice | None = None
    documented_parameters: dict[str, Notice] | None = None
    type_parameters: tuple[str, ...] = ()


class Assignment(_Data, tag=True):
    """With no `value` it only declares a name."""

    place: Place
    value: str | None
    annotation: str | None = None


class Deletion(_Data, tag=True):
    place: Place


Binding = Import | FunctionOutline | ClassOutline | Assignment | Deletion


class Body(_Data):
    bindings: dict[str, list[Binding]]
    """`Client.send = ...` is under `Client.send`."""
    stars: list[Import]


class GetattrNames(_Data):
    """Names that a module's `__getattr__` answers to."""

    names: str
    """An expression for a collection of them."""
    warning: Notice | None
    result: Import | Assignment | None = None
    attribute: str | None = None
    """It returns this attribute of `result`. For `getattr(result, name)` that is ANY_NAME."""
    strings: tuple[str, ...] = ()
    """The strings in a `__getattr__` that passes on any name. One of them may say where to."""


OtherNames = Literal["none", "some", "any"]


class Outline(_Data):
    body: Body
    getattr_names: tuple[GetattrNames, ...] = ()
    other_names: OtherNames = "none"
    """What else may be there: any name, if it fills `globals()` or its `__getattr__` passes on whatever it gets."""
    served_patterns: tuple[str, ...] = ()
    """Patterns such as `MODE_*`, for other names that its `__getattr__` answers to."""
    warning: Notice | None = None
    declarations: tuple[Assignment, ...] = ()
    """The statements of the form `f(…)(…)` and `f(…).g(…)`, which may declare an export."""
    handed_names: tuple[str, ...] = ()
    """Names that it hands to a helper, along with itself."""
    replaces_itself: bool = False
    """It puts another object in its place in `sys.modules`."""
    has_unrolled_loop: bool = False
    makes_names: bool = False
    """It binds names in ways that source does not show, such as `globals().update(…)`."""
    withdraws_names: bool = False
    """It deletes names from `globals()`, or loses them all by raising an error on every import."""

"""What one module binds, and in which order. Expressions are kept as text, to be resolved against other modules."""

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


class FunctionOutline(_Data, tag=True):
    place: Place
    name: str
    parameters: tuple[Parameter, ...]
    returns: str | None = None
    decorators: tuple[str, ...] = ()
    is_async: bool = False
    warning: str | None = None
    """The category of a warning that every call raises, or the function that it calls to raise one."""
    calls_super: bool = False
    fills_all: bool = False
    """It adds to `__all__`, as an `@export` decorator does."""
    returns_data: bool = False
    """Its result is plainly not a function."""
    product: "FunctionOutline | None" = None
    """The inner function that it returns."""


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
    warning: str | None = None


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
    result: Import | Assignment | None
    warning: str | None


class Outline(_Data):
    body: Body
    getattr_names: tuple[GetattrNames, ...] = ()
    has_any_name: bool = False
    """Any name may be there: it fills `globals()`, or its `__getattr__` passes on whatever it is asked for."""
    warning: str | None = None
    makes_names: bool = False
    """It binds names in ways that source does not show, such as `globals().update(…)`."""

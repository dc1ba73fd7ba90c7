"""What one module binds, and in which order. Expressions are kept as text, to be resolved against other modules."""

from msgspec import Struct

from signote._internal.python.parameters import Parameter

UNKNOWN_VALUE = "(yield)"
"""An expression that says nothing about its value."""
ANY_ATTRIBUTE = "*"
CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__attrs_post_init__")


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
    loads: str | None = None
    """For `import a.b`, which binds `a`, the whole path."""
    is_tried: bool = False
    """It stands in a `try` or a `with`, which may catch its error."""


class Notice(_Data):
    """Something that may announce a deprecation: a warning, or a passage in a docstring."""

    category: str
    """The category of the warning, or the function that is called to raise one."""
    message: str = "''"
    """An expression for its text."""


class FunctionOutline(_Data, tag=True):
    place: Place
    name: str
    parameters: tuple[Parameter, ...]
    returns: str | None = None
    decorators: tuple[str, ...] = ()
    is_async: bool = False
    is_generator: bool = False
    warning: Notice | None = None
    """One that every call raises."""
    documented: Notice | None = None
    parameter_warnings: dict[str, Notice] | None = None
    """Those that it raises if a parameter is given."""
    documented_parameters: dict[str, Notice] | None = None
    calls_super: bool = False
    only_raises: bool = False
    last_call: str | None = None
    """If the body does little else: `raise`, or the name that it calls."""
    returns_collection: bool = False
    is_for_subclasses: bool = False
    """For a method with options: it raises `NotImplementedError`, or its docstring speaks of overriding it."""
    has_effect: bool = False
    """One of its decorators has to do with the module's own objects, and may change them."""
    body: str = ""
    """Its statements, less the docstring. They are parsed only if the evaluator follows a call into them."""
    returned: str | None = None
    """What a decorated method returns, if it does nothing else and that is `self`'s or a partial application."""
    key: str = ""
    """Its path, under which an answer records that it has read it."""


class ClassOutline(_Data, tag=True):
    place: Place
    name: str
    bases: tuple[str, ...]
    keywords: dict[str, str]
    decorators: tuple[str, ...]
    body: "Body"
    attributes: "dict[str, Assignment]"
    """The public ones that the constructor sets on `self`. One has a value only if it may hold a function."""
    setters: dict[str, list[str]] = {}
    """For each attribute that is set on `self`, the methods that set it. `*` stands for one whose name is computed."""
    helpers: tuple[str, ...] = ()
    """The methods that the constructor calls. `*` stands for a private function that it hands `self` to."""
    warning: Notice | None = None
    documented_parameters: dict[str, Notice] | None = None
    type_parameters: tuple[str, ...] = ()
    has_effect: bool = False


class Assignment(_Data, tag=True):
    """With no `value` it only declares a name."""

    place: Place
    value: str | None
    annotation: str | None = None


class Deletion(_Data, tag=True):
    place: Place


Binding = Import | FunctionOutline | ClassOutline | Assignment | Deletion


class Effect(_Data):
    """A statement that may bind names or change objects in a way that only running it tells, such as a loop."""

    place: Place
    code: str


class Body(_Data):
    bindings: dict[str, list[Binding]]
    stars: list[Import] = []
    effects: list[Effect] = []


class Outline(_Data):
    body: Body
    warning: Notice | None = None
    declarations: tuple[Assignment, ...] = ()
    """The statements of the form `f(…)(…)` and `f(…).g(…)`, which may declare an export."""

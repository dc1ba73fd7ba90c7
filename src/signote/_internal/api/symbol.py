"""One public object, as its callers see it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from signote._internal.python.parameters import Parameter

SymbolKind = Literal["module", "class", "function", "property", "attribute"]
Gives = Literal["collection", "generator", "manager"]
VERSION = "__version__"
"""The package's own is API for being there. Its value is none, and its arrival no news."""
ANY_NAME = "*"
"""Among a symbol's incidental names: it passes on whichever name it is asked for."""
SOME_NAMES = "?*"
"""Among a symbol's incidental names: its `__getattr__` picks out certain names, and source does not tell which."""
SERVES = "__getattr__"
"""Among a module's incidental names: it may still serve one that it does not list, which asking for it would tell."""
NO_FILE = "?"
"""Among a symbol's incidental names: a star import or a base class of its leads to something that is missing."""


class Symbol(Struct, frozen=True, array_like=True, gc=False):
    """A module, class, function, property or attribute. A method is a function."""

    kind: SymbolKind
    parameters: tuple[Parameter, ...] | None = None
    """Without `self` and `cls`. A class has its constructor's. None where source does not tell."""
    annotation: str | None = None
    """What a function returns, or the type of an attribute or a property."""
    value: str | None = None
    bases: tuple[str, ...] = ()
    """The public and the foreign classes that this one inherits from, in method resolution order."""
    constructor_from: str | None = None
    """The public class that this one shares its constructor with, or inherits fields from."""
    file: str | None = None
    """Where it is defined, from the folder that holds the package: `pkg/_core.py`."""
    incidental: tuple[str, ...] = ()
    """Names that are there without being API: what a module imports for its own use, and what methods set on `self`."""
    is_async: bool = False
    is_static: bool = False
    """A method that needs no instance."""
    is_deprecated: bool = False
    is_experimental: bool = False
    """One of the `experimental-decorators` marks it."""
    is_read_only: bool = False
    is_open: bool = False
    """It may have members that source does not show."""
    is_opaque: bool = False
    """Source does not show what it is, so `kind` is a guess: compiled code, or another distribution's object."""
    is_override: bool = False
    """The name is there with or without it: it overrides a foreign base's method, or only declares a generated one."""
    is_missing: bool = False
    """It is imported from one of the package's modules that has no file: a generated one, or one that was deleted."""
    is_generated: bool = False
    """It is defined in a file that git ignores, so another checkout may lack it."""
    is_abstract: bool = False
    is_async_generator: bool = False
    is_named_tuple: bool = False
    is_hashable: bool | None = True
    """For a class: whether its instances are. None where source does not tell."""
    type_parameters: tuple[str, ...] = ()
    """A generic class's, as `T`, `T=` if it has a default, `*Ts` and `**P`."""
    instance_of: str | None = None
    """Where its class's members are listed: at that class or, if that is not public, at its first instance."""
    accepts: tuple[Parameter, ...] | None = None
    """What a call really takes, if that is not what it declares: see `accepted`."""
    refuses: tuple[str, ...] = ()
    """Keywords that raise an error although its `**kwargs` may take others."""
    passes_to: str | None = None
    """The public symbol that it hands its `*args` or `**kwargs` on to."""
    only_passes: bool = False
    """It declares no parameters of its own, and shows those that it hands on."""
    replacement: str | None = None
    """What the notice of its deprecation says to use: a public path or, for a parameter, another parameter."""
    removal: str | None = None
    """The version in which that notice says that it goes."""
    gives: Gives | None = None
    """What a call plainly gives: a collection such as a list, a generator, or a context manager."""
    results: tuple[str, ...] = ()
    """The return types of its overloads, without spaces."""
    passed: tuple[str, ...] = ()
    """For a method that is meant to be overridden: the optional parameters that its class passes to it."""
    only_raises: bool | None = False
    """Every call fails. None if that is left to subclasses."""
    is_unbound: bool = False
    """It has an annotation, and nothing gives it a value."""
    is_conditional: bool = False
    """It is defined only under a test that source cannot settle."""
    is_final: bool | None = False
    is_protocol: bool = False
    is_slotted: bool | None = False
    """For a class: whether its instances lack a `__dict__`. None where source does not tell."""
    is_imported: bool | None = None
    """For a submodule: whether importing its package binds it. None where source does not tell."""
    extras: tuple[str, ...] | None = None
    """For the package: those of its distribution. None where that is not known, as for the next two."""
    commands: tuple[str, ...] | None = None
    requires_python: str | None = None
    variants: "tuple[tuple[str, Symbol | None], ...]" = ()
    """The platforms and Pythons on which it has another signature, or is not there."""

    @property
    def takes_anything(self) -> bool:
        """Whether its parameters are a bare `(*args, **kwargs)`, which does not tell what a call may pass."""
        return self.parameters is not None and len(self.parameters) == 2 and all(p.is_variadic for p in self.parameters)

    @property
    def accepted(self) -> tuple[Parameter, ...]:
        """With what it takes through `*args` and `**kwargs`. These stay only where they may take still more."""
        return self.parameters or () if self.accepts is None else self.accepts

    @property
    def all_parameters(self) -> tuple[Parameter, ...]:
        """Those that it declares, and then those that it only accepts."""
        declared = self.parameters or ()
        if self.accepts is None:
            return declared
        names = {p.name for p in declared}
        return *declared, *(p for p in self.accepts if p.name not in names and not p.is_variadic)

    def on(self, target: str) -> "Symbol | None":
        return dict(self.variants).get(target, self)

    def parameter(self, name: str) -> Parameter | None:
        """`kwargs` and `**kwargs` find the same one."""
        name = name.lstrip("*")
        return next((p for p in self.all_parameters if p.name == name), None)

    def with_parameters(self, change: Callable[[Parameter], Parameter]) -> "Symbol":
        parameters, accepts = (listed and tuple(map(change, listed)) for listed in (self.parameters, self.accepts))
        return replace(self, parameters=parameters, accepts=accepts)

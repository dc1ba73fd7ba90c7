"""Release notes that are checked against a library's real API.

What `__all__` lists keeps working in later releases. All else is private.
"""

from typing import TYPE_CHECKING

from signote._internal.errors import SignoteError

if TYPE_CHECKING:
    from signote._internal.interface import (
        Api,
        Change,
        Finding,
        Impact,
        Parameter,
        Project,
        Report,
        Symbol,
        Use,
        check,
        diff,
        hidden,
        impact,
        load_project,
        read_api,
    )

__all__ = [
    "Api",
    "Change",
    "Finding",
    "Impact",
    "Parameter",
    "Project",
    "Report",
    "SignoteError",
    "Symbol",
    "Use",
    "check",
    "diff",
    "hidden",
    "impact",
    "load_project",
    "read_api",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Every command imports this package first, and none of them needs the Python API.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from signote._internal import interface

        return getattr(interface, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

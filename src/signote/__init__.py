"""Release notes that are checked against a library's real API.

What `__all__` lists keeps working in later releases. All else is private.
"""

from signote._internal.errors import SignoteError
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

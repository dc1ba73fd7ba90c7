"""Whether two APIs can be compared. A difference in how they were read must not pass for a change in the code."""

from collections.abc import Iterable

from signote._internal.api.model import Api

_DECISIVE = (
    "include",
    "export_decorators",
    "deprecation_decorators",
    "parameter_deprecation_decorators",
    "keyword_only_decorators",
    "experimental_decorators",
    "follow",
)
"""The settings under which the same code is another API. `exclude` is not one: it is applied to both sides."""


def is_comparable(old: Api, new: Api) -> bool:
    """Whether they were read alike, so that every difference between them is one in the code."""
    return old.revision == new.revision and all(
        set(getattr(old.reading, setting)) == set(getattr(new.reading, setting)) for setting in _DECISIVE
    )


def lacks_packages(old: Api, new: Api) -> bool:
    """Whether the newer has a package that the older lacks: a new one, or one that was not watched then."""
    return not {*new.others} <= {*old.packages}


def left_out(apis: Iterable[Api], exclude: Iterable[str]) -> tuple[str, ...]:
    """The paths that are not compared: those in `exclude`, and those that any of the APIs was read without."""
    return tuple(sorted({*exclude, *(pattern for api in apis for pattern in api.reading.exclude)}))

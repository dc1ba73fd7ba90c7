"""What two APIs can be compared on. A difference in how they were read must not pass for a change in the code."""

from collections.abc import Iterable

from signote._internal.api.kinds import KINDS, KindName
from signote._internal.api.model import Api

_DECIDED_BY: dict[str, KindName] = {
    "deprecation_decorators": "deprecated",
    "parameter_deprecation_decorators": "deprecated",
    "keyword_only_decorators": "parameter-kind-changed",
}
"""The kind of change that an edit of each setting can make up."""


def comparable_kinds(old: Api, new: Api) -> set[KindName]:
    """The kinds of change that the diff may report."""
    kinds = set(KINDS)
    if old.revision != new.revision:
        # Revisions differ in which names they find and how they spell expressions, but a `def` says what it says.
        kinds = {kind.name for kind in KINDS.values() if kind.about == "parameters" and not kind.expression}
    for setting, kind in _DECIDED_BY.items():
        if set(getattr(old.reading, setting)) != set(getattr(new.reading, setting)):
            kinds.discard(kind)
    return kinds


def is_comparable(old: Api, new: Api) -> bool:
    """Whether they can be compared on every kind of change."""
    return len(comparable_kinds(old, new)) == len(KINDS)


def can_refute(kind: KindName, old: Api, new: Api) -> bool:
    """Whether the old API may be held against a claim of this kind."""
    return is_comparable(old, new) if kind == "deprecated" else old.revision == new.revision


def left_out(apis: Iterable[Api], exclude: Iterable[str]) -> tuple[str, ...]:
    """The paths that are not compared: those in `exclude`, and those that any of the APIs was read without."""
    return tuple(sorted({*exclude, *(pattern for api in apis for pattern in api.reading.exclude)}))

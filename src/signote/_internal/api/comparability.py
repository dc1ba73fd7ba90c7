"""What two APIs can be compared on. A difference in how they were read must not pass for a change in the code."""

from collections.abc import Iterable

from signote._internal.api.change import Change
from signote._internal.api.kinds import KindName
from signote._internal.api.model import REVISION, Api
from signote._internal.api.paths import is_excluded, leads_to, leaf, parent
from signote._internal.api.symbol import Symbol

_DECIDED_BY: dict[str, KindName] = {
    "deprecation_decorators": "deprecated",
    "parameter_deprecation_decorators": "deprecated",
    "keyword_only_decorators": "parameter-kind-changed",
}
"""The kind of change that an edit of each setting can make up."""


def is_comparable(old: Api, new: Api) -> bool:
    """Whether they were read alike, so that every difference between them is one in the code."""
    is_same_scope = all(
        set(getattr(old.reading, s)) == set(getattr(new.reading, s)) for s in ("include", "export_decorators")
    )
    return old.revision == new.revision and is_same_scope and not _kinds_made_up(old, new)


def may_be_misread(change: Change, old: Api, new: Api) -> bool:
    """Whether the same code, read as these two APIs were, could show this difference."""
    if change.change in _kinds_made_up(old, new):
        return True
    if set(old.reading.export_decorators) != set(new.reading.export_decorators) and not _is_of_a_def(change):
        return True
    if change.kind.about == "path" and _is_included_by_one(change, old, new):
        return True
    if old.revision == new.revision:
        return False
    earlier, later = sorted((old, new), key=lambda api: api.revision)
    if later.revision > REVISION:  # Nothing is known of it, but a `def` says what it says.
        return not _is_of_a_def(change)
    first, second = (change.before, change.after) if earlier is old else (change.after, change.before)
    holder = later.get(parent(change.symbol))
    if earlier.revision == 1 and _is_unknown_to_revision_1(change, first, second, holder):
        return True
    revised = (second, holder) if first is None or change.is_hidden else (second,)
    return any(symbol.revision > earlier.revision for symbol in revised if symbol)


def is_judged_as_revision_1(new: Api) -> bool:
    """Whether this is a release that revision 1 recorded. An upgrade of signote adds no change to its notes."""
    return new.revision == 1


def left_out(apis: Iterable[Api], exclude: Iterable[str]) -> tuple[str, ...]:
    """The paths that are not compared: those in `exclude`, and those that any of the APIs was read without."""
    return tuple(sorted({*exclude, *(pattern for api in apis for pattern in api.reading.exclude)}))


def _is_of_a_def(change: Change) -> bool:
    return change.kind.about == "parameters" and not change.kind.expression


def _is_included_by_one(change: Change, old: Api, new: Api) -> bool:
    patterns = tuple(sorted({*old.reading.include} ^ {*new.reading.include}))
    return (
        any(is_excluded(path, patterns) or leads_to(path, patterns) for path in change.paths) and "._" in change.symbol
    )


def _is_unknown_to_revision_1(
    change: Change, first: Symbol | None, second: Symbol | None, holder: Symbol | None
) -> bool:
    """Whether it rests on a fact that revision 1 did not record. `first` is the symbol as that revision has it."""
    if second is None and holder is not None and holder.withdraws_members:
        return True
    if first is None or second is None:
        # It searched a module's text to tell whether that may have names which no statement binds.
        lone = first or second
        is_in_stub_only = lone is not None and holder is not None and lone.file == f"{holder.file}i"
        is_guessed = is_in_stub_only or (lone is not None and lone.is_opaque and lone.file is None)
        return is_guessed or leaf(change.symbol) in ("__hash__", "__class_getitem__")
    match change.change:
        case "deprecated":
            return change.parameter is not None or first.is_opaque
        case "kind-changed":
            return second.is_abstract and first.kind == second.kind
        case "async-changed":
            return second.is_async_generator and first.is_async
    return False


def _kinds_made_up(old: Api, new: Api) -> set[KindName]:
    if old.reading == new.reading:
        return set()
    return {
        kind
        for setting, kind in _DECIDED_BY.items()
        if set(getattr(old.reading, setting)) != set(getattr(new.reading, setting))
    }

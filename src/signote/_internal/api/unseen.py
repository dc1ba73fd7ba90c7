"""Whether a name that an API does not list might exist all the same, in a place that source does not show."""

from typing import Literal

from signote._internal.api.model import Api
from signote._internal.api.paths import is_within, parent
from signote._internal.api.symbol import ANY_NAME, Symbol

BlindSpot = Literal["open module", "open object", "instance", "late attribute", "import", "any name"]


def may_exist(api: Api, path: str, *, but_for: BlindSpot | None = None) -> bool:
    """Whether a path that the API lacks could be public at run time. `but_for` is a reason that does not count."""
    start = api.nearest(parent(path))
    if start is None or (holder := api.get(start)) is None:
        return False
    name = path.removeprefix(f"{start}.").partition(".")[0]
    return bool(_blind_spots(holder, name) - {"import", "any name", but_for})


def may_remain(api: Api, path: str) -> bool:
    """`may_exist`, for a path that another release showed. A class does not live on in a constant of its name."""
    return may_exist(api, path, but_for="instance")


def may_be_hidden(name: str, has: Api, owner: str, lacks: Api, other: str, *, is_removal: bool) -> bool:
    """Whether a member that one API lists in `owner` could be in `other` too, where the other API does not list it.

    Only a blind spot that `owner` lacks counts. Otherwise nothing could ever leave a class that has a foreign base.
    """
    showing, hiding = has.listed(owner), lacks.listed(other)
    if has.listed(has.members(owner)[name]).is_override or lacks.foreign_bases(hiding) - has.foreign_bases(showing):
        return True
    if is_removal and any(is_within(base, lacks.package) and base not in lacks.symbols for base in hiding.bases):
        return True  # The class has a compiled base, and the member may only have been rewritten in C.
    return bool((_blind_spots(hiding, name) - _blind_spots(showing, name)) & {"late attribute", "import", "any name"})


def _blind_spots(holder: Symbol, name: str) -> set[BlindSpot]:
    """Each reason why a symbol may have a member of this name that the API does not list."""
    spots: set[BlindSpot] = set()
    if holder.is_open or holder.is_opaque:
        spots.add("open module" if holder.kind == "module" and not holder.is_opaque else "open object")
    if holder.kind in ("attribute", "property"):
        spots.add("instance")
    if name in holder.incidental:
        spots.add("import" if holder.kind == "module" else "late attribute")
    if ANY_NAME in holder.incidental:
        spots.add("any name")
    return spots

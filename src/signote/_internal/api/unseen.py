"""Whether a name that an API does not list might exist all the same, in a place that source does not show."""

from fnmatch import fnmatchcase
from typing import Literal

from signote._internal.api.model import Api
from signote._internal.api.symbol import ANY_NAME, NO_FILE, Symbol
from signote._internal.python.paths import is_pattern, leaf, parent

BlindSpot = Literal[
    "open module", "open object", "instance", "late attribute", "import", "any name", "some names", "no file"
]

_ON_TRUST: set[BlindSpot] = {"import", "any name", "some names", "no file"}
"""These explain why a known name is not seen, and are no reason to believe in an unknown one."""
_REASONS: dict[BlindSpot, str] = {
    "late attribute": "it is now set by a method that the constructor may not call",
    "import": "its module now imports it from elsewhere",
    "any name": "it went beside code that can supply any name, such as a `__getattr__` or a star import",
    "some names": "it went beside a `__getattr__` that may serve it",
    "no file": "it may come from a module that only a build makes",
}


def may_exist(api: Api, path: str, *, but_for: BlindSpot | None = None) -> bool:
    """Whether a path that the API lacks could be public at run time. `but_for` is a reason that does not count."""
    return bool(_blind_spots_at(api, path) - _ON_TRUST - {but_for})


def may_remain(api: Api, path: str) -> bool:
    """`may_exist`, for a path that another release showed. A class does not live on in a constant of its name."""
    return bool(_blind_spots_at(api, path) - {"instance"})


def why_unseen(name: str, has: Api, owner: str, lacks: Api, other: str, *, is_removal: bool) -> str | None:
    """Why a member that one API lists in `owner` may be in `other` too, where the other API does not list it.

    Only a blind spot that `owner` lacks counts. Otherwise nothing could ever leave a class that has a foreign base.
    """
    listed = has.members(owner)[name]
    showing, hiding, member = has.listed(owner), lacks.listed(other), has.listed(listed)
    spots = _blind_spots(hiding, name) - _blind_spots(showing, name)
    if is_removal and member.is_opaque and showing.kind == "module":  # It was made at run time, and may still be.
        spots |= _blind_spots(hiding, name) & {"any name"}
    if member.is_generated and member.file not in lacks.files:
        return f"`{member.file}` is generated, and is not here"
    if is_removal and "no file" in spots and is_deleted(member, has, lacks):
        return None
    # Neither `import pkg.name` nor an operator asks `__getattr__`.
    goes_around = member.kind == "module" or (name.startswith("__") and hiding.is_open and hiding.kind != "module")
    if is_removal and goes_around:
        spots -= {"any name", "some names"}
    if not is_removal:
        spots.discard("some names")  # Such a `__getattr__` is there for old names.
        # Where any name could be, a stub or an import may only now spell out one that was always there.
        is_declared = (member.file or "").endswith(".pyi") and (showing.file or "").endswith(".py")
        is_known = leaf(listed) == name and listed in lacks.symbols and showing.kind == "module"
        if is_declared or is_known:
            spots |= _blind_spots(hiding, name) & {"any name"}
    if member.is_override:
        return "a base class or generated code supplies it"
    if is_removal and any(lacks.owns(base) and base not in lacks.symbols for base in hiding.bases):
        return "it may now come from the class's compiled base"
    if newcomers := lacks.foreign_bases(hiding) - has.foreign_bases(showing):
        return f"it may now come from `{min(newcomers)}`, a base class whose source is not here"
    return next((reason for spot, reason in _REASONS.items() if spot in spots), None)


def is_deleted(symbol: Symbol, old: Api, new: Api) -> bool:
    """Whether a symbol is gone if the module that it is imported from has no file: it was never a build's work."""
    return symbol.file is not None and not symbol.is_generated and (new.is_built or not old.is_built)


def _blind_spots_at(api: Api, path: str) -> set[BlindSpot]:
    start = api.nearest(parent(path))
    if start is None or (holder := api.get(start)) is None:
        return set()
    return _blind_spots(holder, path.removeprefix(f"{start}.").partition(".")[0])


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
    if any(fnmatchcase(name, pattern) for pattern in holder.incidental if is_pattern(pattern) and pattern != ANY_NAME):
        spots |= {"some names", "open module" if holder.kind == "module" else "open object"}
    if NO_FILE in holder.incidental:
        spots.add("no file")
    return spots

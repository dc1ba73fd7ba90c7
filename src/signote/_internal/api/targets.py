"""The platforms and Pythons that an API holds for. Each differs in one respect from the one that is read first."""

from collections.abc import Collection, Mapping
from functools import cache

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from signote._internal.python.target import Target

USUAL = "Linux"
_PLATFORMS = {USUAL: Target(), "macOS": Target(platform="darwin"), "Windows": Target(platform="win32")}
_MINORS = range(6, 15)
_UNLESS_GIVEN = ">=3.10"


@cache
def targets_for(requires_python: str | None) -> Mapping[str, Target]:
    """Each by the name that snapshots have for it."""
    minors = allowed_minors(requires_python or _UNLESS_GIVEN, _MINORS)
    return {**_PLATFORMS, **{f"3.{minor}": Target((3, minor)) for minor in minors if (3, minor) != Target().python}}


def allowed_minors(requires_python: str, among: range) -> list[int]:
    allowed = SpecifierSet(requires_python)
    return [minor for minor in among if any(f"3.{minor}.{patch}" in allowed for patch in (0, 99))]


def oldest_python(requires_python: str | None) -> Version | None:
    try:
        bounds = (one for one in SpecifierSet(requires_python or "") if one.operator in (">=", ">", "~=", "=="))
        return max((Version(one.version.removesuffix(".*")) for one in bounds), default=None)
    except InvalidVersion:
        return None


def where(some: Collection[str], every: Collection[str]) -> str | None:
    """Says which of the targets something holds for, unless that is all."""
    named = [name for name in every if (name in some) != (USUAL in some)]
    if not named:
        return None
    listed = ", ".join(name if name in _PLATFORMS else f"Python {name}" for name in named)
    return f"except on {listed}" if USUAL in some else f"on {listed}"

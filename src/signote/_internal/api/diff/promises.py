"""Compares what two releases of a distribution promise beside their code."""

from collections.abc import Iterator

from signote._internal.api.change import Change, becomes
from signote._internal.api.kinds import KindName
from signote._internal.api.symbol import Symbol
from signote._internal.api.targets import allowed_minors, oldest_python

PROMISES: dict[KindName, str] = {
    "extra-removed": "extras",
    "command-removed": "commands",
    "python-raised": "requires_python",
    "python-dropped": "requires_python",
}
"""For each kind of change, the field of the package's symbol that it is about."""
_LAST_MINOR = 30
"""An upper bound also shuts out the Pythons that are not out yet."""


def compare_promises(path: str, before: Symbol, after: Symbol) -> Iterator[Change]:
    for kind in ("extra-removed", "command-removed"):
        was, now = getattr(before, PROMISES[kind]), getattr(after, PROMISES[kind])
        if was and now is not None:
            yield from (Change.of(kind, path, name) for name in was if name not in now)
    if before.requires_python and after.requires_python:
        yield from _compare_pythons(path, before.requires_python, after.requires_python)
    lost = [field for field in ("extras", "commands") if getattr(before, field) and getattr(after, field) is None]
    if lost and any(getattr(after, field) is not None for field in PROMISES.values()):
        yield Change.hidden(path, f"only a build now tells its {' and '.join(lost)}")


def _compare_pythons(path: str, was: str, now: str) -> Iterator[Change]:
    oldest, now_oldest, detail = oldest_python(was), oldest_python(now), becomes(was, now)
    if oldest and now_oldest and now_oldest > oldest:
        version = str(now_oldest).removesuffix(".0") if now_oldest.minor else str(now_oldest)
        yield Change.of("python-raised", path, version, detail=detail)
    later = range(now_oldest.minor if now_oldest and now_oldest.major == 3 else 0, _LAST_MINOR)
    dropped = set(allowed_minors(was, later)).difference(allowed_minors(now, later))
    for first in sorted(minor for minor in dropped if minor - 1 not in dropped):
        yield Change.of("python-dropped", path, f"3.{first}", detail=detail)

"""Compares what two releases of a distribution promise beside their code."""

from collections.abc import Iterator

from signote._internal.api.change import Change, becomes
from signote._internal.api.kinds import KindName
from signote._internal.api.symbol import Symbol
from signote._internal.api.targets import oldest_python

PROMISES: dict[KindName, str] = {
    "extra-removed": "extras",
    "command-removed": "commands",
    "python-raised": "requires_python",
}
"""For each kind of change, the field of the package's symbol that it is about."""


def compare_promises(path: str, before: Symbol, after: Symbol) -> Iterator[Change]:
    for kind in ("extra-removed", "command-removed"):
        was, now = getattr(before, PROMISES[kind]), getattr(after, PROMISES[kind])
        if was and now is not None:
            yield from (Change.of(kind, path, name) for name in was if name not in now)
    oldest, now_oldest = oldest_python(before.requires_python), oldest_python(after.requires_python)
    if oldest and now_oldest and now_oldest > oldest:
        version = str(now_oldest).removesuffix(".0") if now_oldest.minor else str(now_oldest)
        yield Change.of("python-raised", path, version, detail=becomes(before.requires_python, after.requires_python))
    lost = [field for field in ("extras", "commands") if getattr(before, field) and getattr(after, field) is None]
    if lost and any(getattr(after, field) is not None for field in PROMISES.values()):
        yield Change.hidden(path, f"only a build now tells its {' and '.join(lost)}")

"""Tells a path that came or went from an object that did: `pkg.a.send` may go while `pkg.send` stays."""

from dataclasses import replace

from signote._internal.api.change import Change
from signote._internal.api.model import Api
from signote._internal.python.paths import is_excluded


def with_other_path(change: Change, old: Api, new: Api, exclude: tuple[str, ...]) -> Change:
    """A removal or an addition, with a path to the same object that both APIs have as its detail."""
    if change.change not in ("removed", "added") or change.detail:
        return change
    api, other, wording = (
        (old, new, "only this path is gone, and `{}` still works")
        if change.change == "removed"
        else (new, old, "a new path to `{}`")
    )
    path = next((path for path in shared_paths(change.symbol, api, other) if not is_excluded(path, exclude)), None)
    is_inherited = path and change.symbol not in api.paths(api.resolve(change.symbol) or "")
    return replace(change, detail=wording.format(path)) if path and not is_inherited else change


def shared_paths(path: str, api: Api, other: Api) -> list[str]:
    """Those paths to an object of one API that the other API has too, shortest first."""
    paths = api.paths(api.resolve(path) or "")
    return [path for path in paths if (symbol := other.get(path)) and not symbol.is_missing]

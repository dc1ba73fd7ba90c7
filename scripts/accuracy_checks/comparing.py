"""Compares signote's reading of two releases with the interpreter's.

The rules:

- What is public follows the manual's table, not `dir()`. A module that does not import here is left out on both sides.
- Only callables that the library itself defines in Python count. A class has its constructor's parameters.
- An optional parameter that starts with one underscore is not API. A bare `(*args, **kwargs)` says nothing.
- Aliases and inherited copies count once. A signature is the same only if it is so at every one of its paths. A change
  is reported if it is so at any, because signote reports it nearest to the definition. Hidden is not reported.
- An added or removed class or module is one change, without its members. A name that leaves `__all__` is removed. One
  that moves and is imported back is not, and is compared at its old path.
- A name that callers cannot use may change freely: that of `*args`, `**kwargs`, a positional-only parameter or an
  operator's. A reported rename or move stands for a removal and an addition.
- False alarms are counted among the reported changes that the interpreter can judge: those to whether a name exists,
  and to the names, order, kinds and need of parameters. It cannot judge types, values, what only instances have,
  whether a call only raises, hashing, or what `**kwargs` takes.
- The interpreter is the one that runs the script, without the library's extras. signote reads conditions as CPython
  3.13 would, so a definition under a test of the version, or of an optional import, can count against it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from scripts.accuracy_checks.readings import (
    Diff,
    Parameter,
    Reported,
    Seen,
    Shown,
    inspect_package,
    signote_api,
    signote_diff,
)

Release = Mapping[str, Seen]


@dataclass(frozen=True)
class Outcome:
    verdict: str
    subject: str


@dataclass(frozen=True)
class Comparison:
    signatures: list[Outcome]  # same, not shown, different
    changes: list[Outcome]  # reported, missed
    alarms: list[Outcome]  # confirmed, false alarm
    not_imported: list[str]


def compare(old_folder: Path, new_folder: Path, package: str) -> Comparison:
    diff = signote_diff(old_folder, new_folder, package)
    old_api, new_api = signote_api(old_folder, package), signote_api(new_folder, package)
    # Each release is asked about the other's paths, since a path can work without being public.
    walked = inspect_package(new_folder, package)
    reported = {change.symbol for change in diff.changes}
    reported |= {change.to for change in diff.changes if change.to and not change.parameter}
    old = inspect_package(old_folder, package, {*walked, *reported})
    new = inspect_package(new_folder, package, old)
    return Comparison(
        list(_signatures(new, new_api)),
        list(_changes(old, new, diff)),
        list(_alarms(old, new, diff, old_api | new_api)),
        [path for path, seen in walked.items() if seen.standing == "unknown"],
    )


def shortest(paths: list[str]) -> str:
    return min(paths, key=lambda path: (path.count("."), len(path), path))


def is_operator(path: str) -> bool:
    """Whether Python itself passes the arguments, by position."""
    return path.endswith("__") and not path.endswith(".__call__")


def _signatures(release: Release, api: Mapping[str, Shown]) -> Iterator[Outcome]:
    copies = defaultdict(list)
    for path, seen in release.items():
        if seen.standing == "public" and seen.parameters is not None:
            copies[seen.signature_identity, _spelled(seen.parameters)].append(path)
    for (_, expected), paths in copies.items():
        shown = {path: _spelled(found) for path in paths if path in api and (found := api[path].parameters) is not None}
        if different := [path for path in shown if shown[path] != expected]:
            path = shortest(different)
            yield Outcome("different", f"{path}{expected}, read as {shown[path]}")
        elif missing := [path for path in paths if path not in shown]:
            path = shortest(missing)
            reading = f"{api[path].kind} without parameters" if path in api else "no such path"
            yield Outcome("not shown", f"{path}{expected}: {reading}")
        else:
            yield Outcome("same", shortest(paths))


def _changes(old: Release, new: Release, diff: Diff) -> Iterator[Outcome]:
    reported = {fact for change in diff.changes for fact in _facts(change)}
    copies: dict[tuple[str, str, object], list[str]] = defaultdict(list)
    for path, before in old.items():
        after = new[path]
        if _is_only_in(new, old, path):
            copies["added", "", after.identity].append(path)
        elif _is_only_in(old, new, path):
            copies["removed", "", before.identity].append(path)
        elif before.standing == "public" and before.parameters is not None and after.parameters is not None:
            identity = before.signature_identity, after.signature_identity
            for name in _extra(after.parameters, before.parameters, path):
                copies["parameter-added", name, identity].append(path)
            for name in _extra(before.parameters, after.parameters, path):
                copies["parameter-removed", name, identity].append(path)
    for (change, name, _), paths in copies.items():
        is_reported = any((change, path, name.lstrip("*")) in reported for path in paths)
        note = "" if is_reported or diff.hidden.isdisjoint(paths) else "(hidden)"
        subject = " ".join(filter(None, (change, shortest(paths), name, note)))
        yield Outcome("reported" if is_reported else "missed", subject)


def _is_only_in(one: Release, other: Release, path: str) -> bool:
    """Whether one release has a public definition that the other lacks, though it has the module or class around it."""
    if one[path].standing != "public" or not one[path].kind or other[path].standing not in ("absent", "unlisted"):
        return False
    return other[path.rpartition(".")[0]].standing in ("public", "reachable")


def _extra(ones: tuple[Parameter, ...], others: tuple[Parameter, ...], path: str) -> Iterator[str]:
    """The names of the parameters that have no counterpart among the others."""
    for position, one in enumerate(ones):
        if one.name.startswith("*"):
            is_matched = any(other.kind == one.kind for other in others)
        else:
            kinds = {one.kind, others[position].kind} if position < len(others) else set()
            is_same_place = bool(kinds) and all(kind.startswith("POSITIONAL") for kind in kinds)
            is_nameless = is_operator(path) or "POSITIONAL_ONLY" in kinds
            is_matched = any(other.name == one.name for other in others) or (is_same_place and is_nameless)
        if not is_matched:
            yield one.name


def _facts(change: Reported) -> Iterator[tuple[str, str, str]]:
    """A reported change as additions and removals, at each of its paths."""
    parameter = (change.parameter or "").lstrip("*")
    for path in change.paths:
        if change.change == "moved":
            yield from (("removed", path, ""), ("added", change.to or "", ""))
        elif change.change == "parameter-renamed":
            yield from (("parameter-removed", path, parameter), ("parameter-added", path, change.to or ""))
        else:
            yield change.change, path, parameter


def _alarms(old: Release, new: Release, diff: Diff, api: Mapping[str, Shown]) -> Iterator[Outcome]:
    for change in diff.changes:
        before, after = old[change.symbol], new[change.symbol]
        is_true = None
        if change.symbol.endswith(".__hash__") or "only raises" in (change.detail or ""):
            continue
        if change.change in ("added", "removed", "moved"):
            is_attribute = change.symbol not in api or api[change.symbol].kind == "attribute"
            sides = (after, before) if change.change == "added" else (before, after)
            is_true = _judge_name(change, *sides, is_attribute)
        elif before.parameters is not None and after.parameters is not None:
            is_true = _judge_parameters(change, before.parameters, after.parameters)
        if is_true is not None:
            yield Outcome("confirmed" if is_true else "false alarm", str(change))


def _judge_name(change: Reported, having: Seen, lacking: Seen, is_attribute: bool) -> bool | None:
    """Whether one release has the name and the other lacks it, as reported. None if the interpreter cannot tell."""
    if "unknown" in (having.standing, lacking.standing):
        return None
    if having.standing == "absent":
        return None if is_attribute else False
    if lacking.standing == "reachable":
        return change.change == "added" or not change.breaking
    return lacking.standing != "public"


def _judge_parameters(change: Reported, before: tuple[Parameter, ...], after: tuple[Parameter, ...]) -> bool | None:
    old, new = ({each.name.lstrip("*"): each for each in side} for side in (before, after))
    name = (change.parameter or "").lstrip("*")
    if any(each and each.startswith("_") for each in (name, change.to)):
        return None  # Where it is optional, it was not recorded.
    is_kept = name in old and name in new
    takes_any = any(each.name.startswith("**") for each in (*before, *after))
    if takes_any and name and not is_kept and (name not in {*old, *new} or change.change == "parameter-kind-changed"):
        return None
    # `args` that becomes `*args` may be told as a removal and an addition.
    is_replaced = is_kept and old[name].name != new[name].name
    match change.change:
        case "parameter-added":
            return is_replaced or (name in new and name not in old)
        case "parameter-removed":
            return is_replaced or (name in old and name not in new)
        case "parameter-renamed":
            return name in old.keys() - new.keys() and change.to in new.keys() - old.keys()
        case "parameter-required":
            return is_kept and new[name].is_required and not old[name].is_required
        case "parameter-kind-changed":
            return is_kept and old[name].kind != new[name].kind
        case "parameter-reordered":
            return [each for each in old if each in new] != [each for each in new if each in old]
    return None


def _spelled(parameters: tuple[Parameter, ...]) -> str:
    return f"({', '.join(parameter.name for parameter in parameters)})"

"""Plants breaks in a copy of a library, and counts those that `signote diff` finds.

The rules:

- The interpreter says which definitions are public, and where they are. A seed chooses among them.
- Each kind of break gets a copy and a diff of its own, with at most one edit to a definition. A copy is never imported.
- A break is *breaking* if a breaking change of the right kind stands on one of the definition's paths. Otherwise it is
  *hidden* if the diff lists such a path, or one around it, as hidden. Otherwise it is *unseen*.
- The harmless edit touches every file, and whatever the diff reports or lists as hidden is a false alarm.
"""

import ast
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from scripts.accuracy_checks.comparing import Outcome, shortest
from scripts.accuracy_checks.edits import BREAKS, Break, Function, Modules, Target, bound_names, harmless
from scripts.accuracy_checks.readings import Diff, Seen, inspect_package, signote_diff


@dataclass(frozen=True)
class Trial:
    breaks: dict[str, list[Outcome]]  # by the title of their kind: breaking, hidden, unseen
    harmless_files: int
    false_alarms: list[Outcome]


def plant(folder: Path, package: str, *, edits: int, seed: int) -> Trial:
    """Plants up to so many edits of each kind."""
    release = inspect_package(folder, package)
    breaks = {}
    for kind in BREAKS:
        modules = _parse(folder, {seen.file for seen in release.values() if seen.file})
        random = Random(f"{seed} {kind.title}")
        targets = list(_targets(release, modules))
        planted: list[Target] = []
        random.shuffle(targets)
        for target in targets:
            if len(planted) < edits and kind.plant(target, modules, random):
                planted.append(target)
        diff = _diff_with(folder, package, {file: ast.unparse(module) for file, module in modules.items()})
        breaks[kind.title] = [_outcome(kind, target, diff) for target in planted]

    files = [*(folder / package).rglob("*.py"), *folder.glob(f"{package}.py")]
    modules = _parse(folder, {file.relative_to(folder).as_posix() for file in files})
    diff = _diff_with(folder, package, {file: harmless(module) for file, module in modules.items()})
    alarms = [*map(str, diff.changes), *(f"hidden {path}" for path in sorted(diff.hidden))]
    return Trial(breaks, len(modules), [Outcome("false alarm", f"harmless edit: {alarm}") for alarm in alarms])


def _parse(folder: Path, files: set[str]) -> Modules:
    modules = {}
    for file in sorted(files):
        with suppress(SyntaxError):  # A template, or a module for a newer Python, stays as it is.
            modules[file] = ast.parse((folder / file).read_bytes(), file)
    return modules


def _targets(release: Mapping[str, Seen], modules: Modules) -> Iterator[Target]:
    paths_at = defaultdict(list)
    for path, seen in release.items():
        if seen.standing == "public" and seen.parameters is not None:
            paths_at[seen.file, seen.line].append(path)
    for file, module in modules.items():
        bound = bound_names(module)
        for function, definition in _functions(module):
            first_line = min(node.lineno for node in (function, *function.decorator_list))
            if not (paths := paths_at[file, first_line]):
                continue
            names = frozenset.intersection(*(frozenset(p.name for p in release[at].parameters or ()) for at in paths))
            # A private base's constructor is public through its subclasses, but the base itself is not.
            is_public = definition and any(path.endswith(f".{definition.name}") for path in paths)
            is_alone = definition and definition in module.body and bound.count(definition.name) == 1
            yield Target(paths, file, function, names, definition if is_public and is_alone else None)


def _functions(node: ast.AST) -> Iterator[tuple[Function, Function | ast.ClassDef | None]]:
    """Each function that is not inside another, with the definition whose signature it gives."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Function):
            yield from _functions(child)
        elif isinstance(node, ast.ClassDef):
            yield child, node if child.name in ("__init__", "__new__") else None
        else:
            yield child, child


def _diff_with(folder: Path, package: str, sources: Mapping[str, str]) -> Diff:
    """The diff from an installation to a copy of it in which some files have other text."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "copy")))
        for file, source in sources.items():
            (copy / file).write_text(source, encoding="utf-8")
        return signote_diff(folder, copy, package)


def _outcome(kind: Break, target: Target, diff: Diff) -> Outcome:
    paths = target.paths
    if "removed" in kind.reported_as and target.definition:
        # The subclasses that inherit a deleted class's constructor were not deleted.
        paths = [path for path in paths if path.endswith(f".{target.definition.name}")]
    subject = f"{kind.title}: {shortest(paths)} ({target.file}:{target.function.lineno})"
    said = [change for change in diff.changes if not set(change.paths).isdisjoint(paths)]
    if any(change.breaking and change.change in kind.reported_as for change in said):
        return Outcome("breaking", subject)
    if any(f"{path}.".startswith(f"{hidden}.") for path in paths for hidden in diff.hidden):
        return Outcome("hidden", subject)
    return Outcome("unseen", subject + "".join(f"; reported only {change}" for change in said))

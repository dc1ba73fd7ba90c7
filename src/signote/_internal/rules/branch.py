"""The rules that look at what a branch did, and so run only in lint."""

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase

from signote._internal.config.layout import PYTHON_SUFFIXES, USUAL_ROOTS, join, module_name, package_paths
from signote._internal.config.model import Project
from signote._internal.history.model import History
from signote._internal.notes.read import is_clutter
from signote._internal.rules.changes import unchecked_by_setting
from signote._internal.rules.finding import Finding

_NOT_SOURCE = re.compile(r"(?:^|/)(?:tests/|__pycache__/|(?:test_[^/]*|[^/]*_test|conftest)\.py$)|\.py[co]$")


def code_files(history: History, files: Collection[str], native: Collection[str]) -> list[str]:
    """Those of the files that are the package's source, and that no setting exempts."""
    project = history.project
    if project.source is None:
        return []
    code = history.code if history.code and not history.code.source.label else None
    roots = {*project.sources, *(code.source.roots if code else ())}
    defining = set(map(code.source.in_tree, code.api.files)) if code else ()
    packages = tuple(join(root, name) for root in roots for name in _packages(history))
    own = {file for file in files if file.startswith(packages) or f"{file}/" in packages}  # A submodule is one file.
    listed = (file for file in files if any(_is_under(file, pattern) for pattern in project.native_sources))
    return sorted(
        file
        for file in own.union(native, listed)
        if not file.startswith(f"{project.changelog}/")
        and not is_clutter(file.rpartition("/")[2])
        and (file in defining or not _NOT_SOURCE.search(file.removeprefix(project.source)))
        and not any(_is_under(file, pattern) for pattern in project.exempt.paths)
    )


def missing_entry(changed: Sequence[str], project: Project) -> Finding:
    more = f" and {len(changed) - 1} more" if len(changed) > 1 else ""
    message = f"the branch changes {changed[0]}{more}, and has no entry"
    fix = f"run `{project.command('new')}`, with `--type internal` if users will not notice the change"
    return Finding("missing-entry", "error", changed[0], 1, message, fix)


def late_entry(history: History, base: History, files: Collection[str]) -> Iterator[Finding]:
    for release in history.releases:
        touched = [entry for entry in release.written.entries if entry.file in files]
        if touched and (earlier := base.by_version.get(release.version)):
            # An entry that was reworded keeps its slug, and one that was renamed keeps its summary.
            known = {text for entry in earlier.written.entries for text in (entry.slug, entry.summary)}
            for entry in touched:
                if entry.slug not in known and entry.summary not in known:
                    message = f"this entry is added to {release.name}, which is already out"
                    fix = f"move it to {history.unreleased.written.folder}/, unless it does describe {release.name}"
                    yield Finding("late-entry", "error", entry.file, 1, message, fix, entry=entry.slug)


def untracked_entry(history: History, untracked: Collection[str]) -> Iterator[Finding]:
    for entry in history.unreleased.written.entries:
        if entry.file in untracked:
            message = "this entry is not tracked by git, so a pull request would lack it"
            fix = f"run `{shlex.join(['git', 'add', entry.file])}`, and commit it"
            yield Finding("untracked-entry", "error", entry.file, 1, message, fix, entry=entry.slug)


def unread_code(history: History, files: Collection[str]) -> Iterator[Finding]:
    """A history-only project has no code, so a branch that changes the package all the same goes unchecked."""
    project = history.project
    starts = tuple(join(root, start) for root in USUAL_ROOTS for name in project.packages for start in _starts(name))
    changed = sorted(file for file in files if file.startswith(starts) and file.endswith(PYTHON_SUFFIXES))
    if changed and history.code is None:
        message = f"the branch changes {changed[0]}, which `source = false` keeps from being checked"
        fix = "delete that setting, or name the code with `--source`"
        yield unchecked_by_setting(project, "source", message, fix)


def _packages(history: History) -> set[str]:
    """How the packages' paths start, and those of the siblings that the API is defined in and no project watches."""
    packages = history.project.packages
    tops = {file.partition("/")[0] for file in (history.code.api.files if history.code else ())}
    watched = {package.partition(".")[0] for package in (*packages, *history.project.neighbours)}
    siblings = {top if "." in top else f"{top}/" for top in tops if module_name(top) not in watched}
    return siblings.union(*map(_starts, packages))


def _starts(package: str) -> list[str]:
    return [path + tail for path in package_paths(package) for tail in ("/", ".py")]


def _is_under(file: str, pattern: str) -> bool:
    pattern = pattern.removeprefix("./").rstrip("/")
    return any(fnmatchcase(file, form + tail) for form in (pattern, pattern.replace("**/", "")) for tail in ("", "/*"))

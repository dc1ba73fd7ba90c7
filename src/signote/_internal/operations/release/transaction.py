"""Takes the lock, and applies a plan so that the process may die at any moment.

The new folder is put together out of sight, from copies, and one rename makes it the release. Until then nothing else
has changed, so the next run just clears the copies away. From then on all that is left to do follows from the folder
and can be done twice, so the next run does it. An entry is deleted only while it is as the release found it.
"""

import datetime
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout
from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import remove_drafts, write_atomically
from signote._internal.history.model import load_history
from signote._internal.notes.read import read_changelog
from signote._internal.operations.export import plan_own_file
from signote._internal.operations.journal import Journal, release_folder
from signote._internal.operations.release.plan import Plan, Refusal, Wanted, advance, plan_release
from signote._internal.operations.release.pull_requests import is_copy
from signote._internal.operations.release.uncommitted import uncommitted_code
from signote._internal.operations.release.version_files import write_version
from signote._internal.progress import warn
from signote._internal.sources.directory import DirectoryTree

LOCK_FILE = ".signote-release.lock"


@dataclass(frozen=True)
class Resumed:
    """An earlier run was cut short, and this one did nothing but finish it."""

    version: Version


def release(
    project: Project,
    version: Wanted,
    date: datetime.date,
    *,
    source: str | None = None,
    dry_run: bool = False,
) -> Plan | Refusal | Resumed:
    if dry_run:
        if unfinished := Journal(project).unfinished():
            raise SignoteError(f"the release of {unfinished} was cut short", "run `signote release` to finish it")
        outcome = plan_release(project, version, date, source)
        if isinstance(outcome, Plan) and (objection := uncommitted_code(project, outcome.version)):
            warn(f"the release would stop, because {objection.message}")
        return outcome

    with _locked(project.root / LOCK_FILE):
        if unfinished := _recover(project):
            if isinstance(version, Version) and version != unfinished:
                raise SignoteError(
                    f"the release of {unfinished} was cut short, and has now been finished; {version} is not released",
                    f"look at the result, and run this again if you still want {version}",
                )
            return Resumed(unfinished)
        outcome = plan_release(project, version, date, source)
        if isinstance(outcome, Plan):
            if objection := uncommitted_code(project, outcome.version):
                raise objection
            _apply(project, outcome)
        return outcome


@contextmanager
def _locked(file: Path) -> Iterator[None]:
    """One release at a time. The system holds the lock, so it ends with its process, however that ends."""
    try:
        with FileLock(file, blocking=False):
            try:
                yield
            finally:
                with suppress(OSError):  # On Windows, filelock deletes the file itself.
                    file.unlink()
    except Timeout:
        raise SignoteError("another `signote release` is running in this project", "wait for it to end") from None


def _apply(project: Project, plan: Plan) -> None:
    tree, journal = DirectoryTree(project.root), Journal(project)
    try:
        journal.draft.mkdir(parents=True)
        for origin, target in plan.moves.items():
            content = plan.numbered[origin].content if origin in plan.numbered else tree.read(origin)
            _write_durably(journal.draft / PurePosixPath(target).name, content)
        for target, text in plan.creates.items():
            _write_durably(journal.draft / PurePosixPath(target).name, text.encode())
        _write_durably(journal.version_file, str(plan.version).encode())
        journal.draft.rename(project.root / plan.folder)
        _finish(project, plan.version)
    except BaseException:
        if journal.unfinished():
            warn(f"the release of {plan.version} is not finished: run `signote release` again")
        else:
            journal.clear()
        raise


def _recover(project: Project) -> Version | None:
    """Finish or undo what an earlier run left. Returns the release, if there was one to finish."""
    if version := Journal(project).unfinished():
        _finish(project, version)
    elif Journal(project).clear():
        warn("an earlier release was cut short; what it left has been cleared away")
    return version


def _finish(project: Project, version: Version) -> None:
    tree, folder = DirectoryTree(project.root), release_folder(project, version)
    unreleased, shipped = read_changelog(project, tree).unreleased, tree.list(folder)
    if unreleased.previous is None or unreleased.previous <= version:
        baseline_file, text = advance(unreleased, version, tree)
        remove_drafts(project.root / baseline_file)
        write_atomically(project.root / baseline_file, text)
        for name in project.version_files:
            write_version(project, name, version)
    files = [PurePosixPath(entry.file) for entry in unreleased.entries]
    # All are read before any is deleted, since one may be a link to another.
    for file in [f for f in files if f.name in shipped and is_copy(tree.read(f"{folder}/{f.name}"), tree.read(str(f)))]:
        (project.root / file).unlink()
    if update := plan_own_file(load_history(project)):
        update.write()
    Journal(project).clear()


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())

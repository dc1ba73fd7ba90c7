"""Takes the lock, settles what an earlier run left, and applies a plan. A dry run stops at the plan."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.operations.journal import Journal
from signote._internal.operations.release import transaction
from signote._internal.operations.release.plan import Plan, Refusal, plan_release
from signote._internal.operations.release.uncommitted import uncommitted_code
from signote._internal.progress import warn
from signote._internal.rules.version import Bump

LOCK_FILE = ".signote-release.lock"


@dataclass(frozen=True)
class Resumed:
    """An earlier run was cut short, and this one did nothing but finish it."""

    version: Version


def release(
    project: Project,
    version: Version | Bump | None,
    date: datetime.date,
    *,
    source: str | None = None,
    dry_run: bool = False,
) -> Plan | Refusal | Resumed:
    """Release a version, the last one raised by a step, or else the one that the changes call for."""
    if dry_run:
        if unfinished := Journal(project).unfinished():
            raise SignoteError(f"the release of {unfinished} was cut short", "run `signote release` to finish it")
        outcome = plan_release(project, version, date, source)
        if isinstance(outcome, Plan) and (objection := uncommitted_code(project, outcome.version)):
            warn(f"the release would stop, because {objection.message}")
        return outcome

    with _locked(project.root / LOCK_FILE):
        if unfinished := transaction.recover(project):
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
            transaction.apply(project, outcome)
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

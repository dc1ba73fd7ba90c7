"""Works out all that a release will change, and every reason against it, before anything is changed."""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Literal

from packaging.version import Version

from signote._internal.api.snapshot import format_snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.history.model import History, load_history
from signote._internal.history.working import WorkingCode
from signote._internal.notes.model import PREVIOUS_SNAPSHOT_FILE, RELEASE_FILE, SNAPSHOT_FILE, Changelog, Release
from signote._internal.notes.write import format_release
from signote._internal.operations.check import check_all_that_can_be
from signote._internal.operations.export import plan_own_file, refuse_misread
from signote._internal.operations.journal import release_folder
from signote._internal.operations.release.pull_requests import NumberedEntry, number_entries
from signote._internal.operations.release.version_files import with_version
from signote._internal.progress import warn
from signote._internal.rules.audit import Report
from signote._internal.rules.version import Bump, bumped_version, propose_version, version_findings
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.locate import source_at
from signote._internal.sources.tree import PreviewTree, Tree

Phase = Literal["a", "b", "rc"]
Wanted = Version | Bump | Phase | None
"""A version, the last one raised by a step, the next pre-release, or else the version that the changes call for."""


@dataclass(frozen=True)
class Plan:
    """Files are named from the project's root."""

    version: Version
    date: datetime.date
    previous: Version | None
    is_proposed: bool
    folder: str
    moves: Mapping[str, str]
    """Each entry's file, and where it goes."""
    numbered: Mapping[str, NumberedEntry]
    """By their files, the entries that get their pull request from git's history."""
    creates: Mapping[str, str]
    """The other files of the new folder, with their text."""
    updates: tuple[str, ...]
    """The files outside the new folder that follow from it."""
    undone: tuple[str, ...]
    """The files of the entries that the notes leave out, because a later candidate took their change back."""
    report: Report


@dataclass(frozen=True)
class Refusal:
    report: Report


def plan_release(project: Project, version: Wanted, date: datetime.date, source: str | None) -> Plan | Refusal:
    report = check_all_that_can_be(project, source=source)
    if report.obstacles:
        return Refusal(report)
    history, unreleased = report.history, report.history.changelog.unreleased
    if history.code is None:
        fix = "name the code to release with `--source`, or record a published release with `signote snapshot`"
        raise SignoteError(f"{project.name} is history-only, so there is no API to record", fix)
    if not isinstance(version, Version) and report.has_errors:
        return Refusal(report)
    chosen = version if isinstance(version, Version) else _propose(history, version, date)
    _refuse_taken(history.changelog, chosen)
    report = replace(report, findings=(*report.findings, *version_findings(history, chosen)))
    if report.has_errors:
        return Refusal(report)
    refuse_misread(history.changelog, [unreleased], include_strays=False)
    return _plan(report, history.code, chosen, date, is_proposed=not isinstance(version, Version | Bump))


def _plan(report: Report, code: WorkingCode, version: Version, date: datetime.date, *, is_proposed: bool) -> Plan:
    project, unreleased = report.history.project, report.history.changelog.unreleased
    tree, folder = DirectoryTree(project.root), release_folder(project, version)
    moves = {entry.file: f"{folder}/{PurePosixPath(entry.file).name}" for entry in unreleased.entries}
    creates = {
        f"{folder}/{RELEASE_FILE}": format_release(replace(unreleased, version=version, date=date, imported=False)),
        f"{folder}/{SNAPSHOT_FILE}": _snapshot(report.history, code),
    }
    baseline, old = report.history.unreleased.previous, report.history.unreleased.old
    if old and baseline and baseline.snapshot and old is not baseline.snapshot.api:
        # The check read the outdated baseline again. Its code may be out of reach the next time.
        creates[f"{folder}/{PREVIOUS_SNAPSHOT_FILE}"] = format_snapshot(old, baseline.snapshot.origin)
    baseline_file, advanced = advance(unreleased, version, tree)
    after = load_history(project, tree=PreviewTree(tree, moves, {**creates, baseline_file: advanced}))
    release = after.find(str(version))

    # The export is tried on the changelog as it will be, so that a file or a template cannot stop the release halfway.
    if update := plan_own_file(after):
        update.insist()
    if unreleased.previous and not release.as_published.entries:
        warn(f"release {version} has no entries")
    for file in project.version_files:
        with_version(project, file, version)
    updates = (baseline_file, *project.version_files, *([update.name] if update else ()))
    numbered = number_entries(project, unreleased)
    told = {entry.identity for entry in release.as_published.entries}
    entries = (entry for one in release.as_published.made_of for entry in one.entries)
    undone = tuple(entry.written.file for entry in entries if entry.identity not in told)
    return Plan(
        version, date, unreleased.previous, is_proposed, folder, moves, numbered, creates, updates, undone, report
    )


def advance(unreleased: Release, baseline: Version, tree: Tree) -> tuple[str, str]:
    """The file that names the baseline, and its text for a cycle that starts afresh at this one. Comments stay."""
    lines = decode(tree.read(unreleased.file), unreleased.file).split("\n") if unreleased.file else []
    comments = "".join(f"{line}\n" for line in lines if line.startswith("#"))
    file = unreleased.file or f"{unreleased.folder}/{RELEASE_FILE}"
    return file, comments + format_release(Release(None, unreleased.folder, previous=baseline))


def _refuse_taken(changelog: Changelog, version: Version) -> None:
    if taken := next((release for release in changelog.releases if release.version == version), None):
        fix = "choose a higher version; to correct its notes, edit its entries and run `signote export`"
        raise SignoteError(f"release {taken.name} exists already", fix, taken.folder)
    if (baseline := changelog.unreleased.previous) and version < baseline:
        fix = "choose a higher version, or release this one from a branch that starts at the release before it"
        raise SignoteError(f"{version} is older than {baseline}, which these changes build on", fix)


def _next_prerelease(history: History, phase: Phase, date: datetime.date) -> Version:
    baseline = history.unreleased.written.previous
    is_under_way = baseline and baseline.is_prerelease and history.project.versioning == "none"
    final = Version((baseline if baseline and is_under_way else _propose(history, None, date)).base_version)
    earlier = (one.pre for one in history.by_version if one and Version(one.base_version) == final)
    return Version(f"{final}{phase}{max((pre[1] for pre in earlier if pre and pre[0] == phase), default=0) + 1}")


def _propose(history: History, bump: Bump | Phase | None, date: datetime.date) -> Version:
    if isinstance(bump, str):
        return _next_prerelease(history, bump, date)
    unreleased, advice = history.unreleased, "name the version: `signote release VERSION`"
    baseline = unreleased.written.previous
    if bump is not None and (version := bumped_version(history, bump, date)):
        return version
    if baseline is None or bump is not None:
        raise SignoteError(f"there is no {'final release' if baseline else 'release'} yet to count from", advice)
    if not (baseline.is_prerelease or unreleased.entries or unreleased.changes):
        raise SignoteError(f"there is nothing since {baseline} to release", f"to release all the same, {advice}")
    if (version := propose_version(history, date)) is None:
        raise SignoteError('with `versioning = "none"` the changes do not tell the next version', advice)
    return version


def _snapshot(history: History, code: WorkingCode) -> str:
    before = history.unreleased.previous if history.project.snapshots == "delta" else None
    base = (before.name, before.snapshot) if before and before.snapshot else None
    return format_snapshot(code.api_after(history.unreleased.old), _origin(code), base=base)


def _origin(code: WorkingCode) -> str:
    """The working tree is released only as HEAD has it, but for its version."""
    with suppress(SignoteError):
        if not code.source.label and (head := source_at(code.project, "HEAD")).root == code.source.root:
            return head.origin()
    return code.source.origin()

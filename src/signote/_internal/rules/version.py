"""The version that a release's changes call for."""

import datetime
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from packaging.version import Version

from signote._internal.api.change import Change
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease, History
from signote._internal.notes.model import RELEASE_FILE
from signote._internal.rules.deprecation import overdue_removal
from signote._internal.rules.finding import Finding
from signote._internal.rules.table import configured
from signote._internal.rules.wording import headline, policy_ceiling
from signote._internal.versions import next_version


class Bump(IntEnum):
    PATCH = 0
    MINOR = 1
    MAJOR = 2


class _Need(NamedTuple):
    """One reason for more than a patch."""

    bump: Bump
    is_experimental: bool
    reason: str
    file: str | None = None


def propose_version(history: History, day: datetime.date | None = None) -> Version | None:
    """The version that the changes call for. None before the first release, and with `versioning = "none"`."""
    baseline, versioning = history.unreleased.written.previous, history.project.versioning
    if baseline is None or versioning == "none":
        return None
    candidates = [Version(baseline.base_version)] if baseline.is_prerelease else []
    if (last := _last_final(history)) and (versioning == "semver" or not candidates):
        needs = [need.bump for need in _needs(history.unreleased.since_final) if not need.is_experimental]
        bump = max(needs, default=Bump.PATCH)
        # Before 1.0 a feature may be a patch, but custom gives it a minor version, as it does a break.
        candidates.append(_after(last, min(bump, Bump.MINOR) if last.major == 0 else bump, versioning, day))
    proposal = max(candidates)
    while proposal in history.by_version:
        proposal = _after(proposal, Bump.PATCH, versioning, day)
    return proposal


def bumped_version(history: History, bump: Bump, day: datetime.date) -> Version | None:
    """The last final release's version, raised. None if there is no such release."""
    last = _last_final(history)
    return _after(last, bump, history.project.versioning, day) if last else None


def _after(last: Version, bump: Bump, versioning: str, day: datetime.date | None) -> Version:
    if versioning in ("semver", "none"):
        return _raised(last, bump)
    return next_version(versioning, last, day or datetime.date.today(), is_patch=bump == Bump.PATCH)


def version_findings(history: History, version: Version) -> tuple[Finding, ...]:
    """What `check` cannot know without the version that the unreleased entries are about to get."""
    known = {finding.identity for finding in overdue_removal(history.unreleased)}
    now_due = [finding for finding in overdue_removal(history.unreleased, version) if finding.identity not in known]
    return tuple(configured([*version_too_small(history, version), *now_due], history.project))


def version_too_small(history: History, version: Version) -> Iterator[Finding]:
    last = _last_final(history)
    if last is None or history.project.versioning != "semver":
        return
    target = Version(version.base_version)
    needs = [need for need in _needs(history.unreleased.since_final) if _hides(need.bump, last, target)]
    if needs:
        need = max(needs, key=lambda need: (not need.is_experimental, need.bump))
        what = "a breaking change" if need.bump == Bump.MAJOR else "a feature"
        release = history.unreleased.written
        yield Finding(
            "version-too-small",
            "note" if need.is_experimental else "error",
            need.file or release.file or f"{release.folder}/{RELEASE_FILE}",
            1,
            f"{version} after {last} hides {what} ({need.reason})",
            "nothing: it is experimental" if need.is_experimental else f"release it as {propose_version(history)}",
        )


def _last_final(history: History) -> Version | None:
    versions = (release.version for release in history.unreleased.ancestors())
    return next((version for version in versions if version and not version.is_prerelease), None)


def _hides(bump: Bump, last: Version, target: Version) -> bool:
    """Before 1.0 everything moves one place to the right, and before 0.1 anything may be a patch."""
    leading_zeros = 0 if last.major else 1 if last.minor else 2
    return bump > leading_zeros and target < _raised(last, Bump(bump - leading_zeros))


def _raised(version: Version, bump: Bump) -> Version:
    major, minor, patch = version.major, version.minor, version.micro
    numbers = {Bump.MAJOR: (major + 1, 0, 0), Bump.MINOR: (major, minor + 1, 0), Bump.PATCH: (major, minor, patch + 1)}
    return Version(f"{version.epoch}!{'.'.join(map(str, numbers[bump]))}")


def _needs(release: CheckedRelease) -> Iterator[_Need]:
    project = release.history.project

    def is_experimental(path: str) -> bool:
        return policy_ceiling(path, release) == "note"

    for change in release.changes:
        if bump := _bump_for_change(change):
            yield _Need(bump, is_experimental(change.symbol), headline(change, project))
    for entry in release.entries:
        if bump := _bump_for_entry(entry):
            claims = [claim for claim in entry.claims if claim.breaking] or entry.claims
            paths = [path for claim in claims for path in [c.symbol for c in claim.changes] or [claim.path]]
            reason = f"see the entry `{entry.written.slug}`"
            yield _Need(bump, bool(paths) and all(map(is_experimental, paths)), reason, entry.written.file)


def _bump_for_change(change: Change) -> Bump:
    if change.breaking:
        return Bump.MAJOR
    return Bump.MINOR if change.kind.category in ("added", "deprecated") else Bump.PATCH


def _bump_for_entry(entry: CheckedEntry) -> Bump:
    if entry.is_breaking:
        return Bump.MAJOR
    return Bump.MINOR if entry.written.type in ("feature", "deprecation") else Bump.PATCH

"""`weakened-check`: what a branch's own edits of the settings, of `complete` and of snapshots keep from being found."""

import glob
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from functools import partial

from signote._internal.api.change import Change
from signote._internal.api.comparability import is_comparable
from signote._internal.api.diff.apis import diff
from signote._internal.api.model import Api
from signote._internal.api.snapshot import Snapshot
from signote._internal.config import layout
from signote._internal.config.load import setting_line
from signote._internal.config.model import Project, Reading
from signote._internal.config.pyproject import PYPROJECT, normalize_key
from signote._internal.errors import SignoteError
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.working import read_again
from signote._internal.notes.model import Changelog, Release
from signote._internal.operations.branch import findings
from signote._internal.operations.branch.histories import BranchHistories, own_code
from signote._internal.operations.branch.projects import dropped_projects, is_adopted_at_base
from signote._internal.rules.audit import readable_releases
from signote._internal.rules.finding import SEVERITIES, Finding, Severity
from signote._internal.rules.table import configured
from signote._internal.rules.wording import headline
from signote._internal.sources.tree import Tree
from signote._internal.sources.workspace import pyproject_in
from signote._internal.suggestions import some_of

_CHECKING = ("rules", "ignore", "experimental", "exempt", "native_sources")
_PLACES = ("packages", "sources", "changelog")
_KEYS = {"packages": "package", "sources": "source"}
_DOUBTS = ("unverifiable-claim", "unknown-symbol", "false-claim")
_ALONE = "take the edit back, or merge it first in a branch of its own, with no code and no claim"
_finding = partial(Finding, "weakened-check", "error")


def weakened_check(histories: BranchHistories) -> list[Finding]:
    """With the severity that the merge base gives the rule, so that a branch cannot turn it off."""
    found = [*_by_settings(histories), *_by_dropping(histories)]
    if histories.is_rearranged:
        found += [*_by_release_files(histories), *_by_snapshots(histories)]
    if found and _stands_alone(histories):
        found = [finding if finding.is_firm else finding.at_most("warning") for finding in found]
    try:
        return list(configured(found, histories.base_project or replace(histories.project, rules={})))
    except SignoteError:  # The branch mends the name of a rule.
        return list(configured(found, replace(histories.project, rules={})))


def _stands_alone(histories: BranchHistories) -> bool:
    """Whether the branch brings nothing that it could hide: no code and no claim. A reviewer cannot miss its edit."""
    project, changelog = histories.project, histories.head.changelog
    entries = (entry for release in (changelog.unreleased, *changelog.releases) for entry in release.entries)
    if any(entry.claims and entry.file in histories.own_entries for entry in entries):
        return False
    # The rest of pyproject.toml has commands, extras and requirements.
    if _beside_the_settings(histories.branch.tree) != _beside_the_settings(histories.branch.own_tree):
        return False
    # With the base's folders, since a branch could call its code the changelog.
    projects = (histories.base_project or project, *dropped_projects(project, histories.branch))
    allowed = (f"{PYPROJECT}/", *(f"{path}/" for one in projects for path in (one.changelog, one.export) if path))
    return all(f"{file}/".startswith(allowed) for file in histories.branch.files)


def _beside_the_settings(tree: Tree) -> dict[str, object]:
    pyproject = pyproject_in(tree)
    return pyproject.data | {"tool": pyproject.get_table("tool") | {"signote": None}}


def _by_settings(histories: BranchHistories) -> Iterator[Finding]:
    project, base = histories.project, histories.base_project
    earlier = _applicable(base, histories) if base else project
    if not (keys := _edited(earlier, project)) or not is_adopted_at_base(base or project, histories.branch):
        return
    if not (lost := _lost_since(earlier, histories)):
        return
    # A row for one symbol says what it hides, and why. A label exempts only a pull request that a maintainer labels.
    rows = tuple(row for row in project.ignore if row not in earlier.ignore and row.symbol == glob.escape(row.symbol))
    allowed = replace(
        earlier, ignore=earlier.ignore + rows, exempt=replace(earlier.exempt, labels=project.exempt.labels)
    )
    unexplained = lost if allowed == earlier else _lost_since(allowed, histories)
    names = " and ".join(f"`{key}`" for key in keys)
    fix = _ALONE if unexplained else "nothing, if a reviewer agrees"
    finding = _finding(PYPROJECT, setting_line(project, keys[0]) or 1, f"the branch's edit of {names} hides this", fix)
    yield _hiding(finding if unexplained else finding.at_most("warning"), unexplained or lost)


def _lost_since(earlier: Project, histories: BranchHistories) -> Mapping[str, Severity]:
    source = histories.source
    try:
        source = source if source and source.label else own_code(earlier, histories.branch)
        return _lost(BranchHistories(earlier, histories.branch, source, histories.base_source), histories)
    except SignoteError as error:
        reason = f"{error.location}: {error.message}" if error.file else error.message
        return {} if error.file == PYPROJECT else {reason: "error"}


def _hiding(finding: Finding, lost: Mapping[str, Severity]) -> Finding:
    """The finding with what is hidden named, and no graver than that."""
    named = replace(finding, message=f"{finding.message}: {some_of(list(lost))}")
    return named.at_most(min(lost.values(), key=SEVERITIES.index))


def _by_dropping(histories: BranchHistories) -> Iterator[Finding]:
    for project in dropped_projects(histories.project, histories.branch) if PYPROJECT in histories.branch.files else ():
        message = (
            f"the branch takes the project `{project.name}` out of the settings, so {project.package} is not checked"
        )
        yield _finding(PYPROJECT, 1, message, _ALONE, symbol=project.package)


def _by_release_files(histories: BranchHistories) -> Iterator[Finding]:
    base, head = histories.base.changelog, histories.head.changelog
    earlier = {release.version: release for release in (base.unreleased, *base.releases) if release.file}
    for release in (head.unreleased, *head.releases):
        before = earlier.get(release.version, release)
        strict = replace(
            release, complete=release.complete or before.complete, imported=release.imported and before.imported
        )
        if strict != release and release.file:
            stricter = replace(histories, amend=partial(_with_release, strict), remarks=[])
            if lost := _lost(stricter, histories, release.name):
                edit = "complete: false" if strict.complete != release.complete else "imported: true"
                message = f"the branch's `{edit}` hides this from `signote check`"
                yield _hiding(_finding(release.file, 1, message, _ALONE), lost)


def _by_snapshots(histories: BranchHistories) -> Iterator[Finding]:
    for earlier in histories.base.releases:
        release = histories.head.by_version.get(earlier.version)
        file = release.written.snapshot if release else None
        if earlier.written.snapshot and file is None:
            message = f"the branch deletes the snapshot of {earlier.name}, so nothing can be compared with that release"
            yield _finding(earlier.written.snapshot, 1, message, _ALONE)
        elif release and file and file in histories.branch.files:
            yield from _rewriting(file, earlier, release)
        if release and (kept := release.written.previous_snapshot) in histories.branch.files:
            message = f"the branch changes what {earlier.name} is compared with"
            yield _finding(kept, 1, message, "restore the file from version control", is_firm=True)


def _rewriting(file: str, earlier: CheckedRelease, release: CheckedRelease) -> Iterator[Finding]:
    """A refresh is in order. What gives a release another API than its code has is not."""
    project, before, after = release.history.project, _snapshot_of(earlier), release.snapshot
    if before is None or after is None:
        return
    allowed = (*before.api.reading.exclude, *project.reading.exclude)
    shown = replace(after.api, reading=replace(after.api.reading, exclude=allowed))
    added = [f"{pattern} is excluded" for pattern in after.api.reading.exclude if pattern not in allowed]
    if _readings(earlier) == _readings(release):  # Only a refresh that reads something anew has anything to excuse.
        added += [f"{identity} is excused" for identity in sorted(after.excused - before.excused)]
    is_alike = is_comparable(before.api, shown)
    differences = _differences(before.api, shown) if is_alike else []
    true = read_again(before, release.version, project) if differences or not is_alike else None
    if true and is_comparable(true, shown):
        differences = _differences(true, shown)
    elif not is_alike:
        added.append("it is read by other rules")
    if added or differences:
        named = some_of([*(headline(change, project) for change in differences), *added])
        is_certain = bool(true) or (is_alike and (bool(added) or before.origin == after.origin))
        how = "its code has" if is_certain else "it had, and its code is out of reach"
        message = f"the branch gives {release.name} another API than {how}: {named}"
        yield _finding(
            file, 1, message, "restore it from version control" if is_certain else _ALONE, is_firm=is_certain
        )


def _differences(old: Api, new: Api) -> list[Change]:
    found = diff(old, new)
    return [*found.changes, *found.hidden]


def _readings(release: CheckedRelease) -> list[tuple[str, int, Reading]]:
    snapshots = (_snapshot_of(one) for one in (release, release.previous) if one)
    return [(one.digest, one.api.revision, one.api.reading) for one in snapshots if one]


def _snapshot_of(release: CheckedRelease) -> Snapshot | None:
    try:
        return release.snapshot
    except SignoteError:  # The branch mends it.
        return None


def _applicable(earlier: Project, histories: BranchHistories) -> Project:
    """Today's project with the merge base's settings for checking, as far as they still fit the files."""
    project, tree = histories.project, histories.branch.own_tree
    back = {name: getattr(earlier, name) for name in (*_CHECKING, "reading")}
    if earlier.source is not None and layout.holds(tree.list, earlier.source, earlier.package):
        others = tuple(
            name for name in earlier.others if layout.find_package_root(tree.list, name, *earlier.sources) is not None
        )
        back |= {"package": earlier.package, "source": earlier.source, "others": others}
        back |= {"other_sources": earlier.other_sources, "takes_all": earlier.takes_all}
    if tree.list(earlier.changelog):
        back["changelog"] = earlier.changelog
    return replace(project, **back)


def _edited(earlier: Project, project: Project) -> list[str]:
    pairs = [(name, earlier, project) for name in (*_CHECKING, *_PLACES)]
    settings = [*((field.name, earlier.reading, project.reading) for field in fields(Reading)), *pairs]
    return [
        _KEYS.get(name) or normalize_key(name)
        for name, one, other in settings
        if getattr(one, name) != getattr(other, name)
    ]


def _with_release(release: Release, changelog: Changelog) -> Changelog:
    unreleased, *releases = (
        release if one.version == release.version else one for one in (changelog.unreleased, *changelog.releases)
    )
    return replace(changelog, releases=tuple(releases), unreleased=unreleased)


def _lost(stricter: BranchHistories, actual: BranchHistories, only: str | None = None) -> dict[str, Severity]:
    """The errors and warnings that `actual` lacks or has milder. With `only`, those of `check` in that release."""

    def found(histories: BranchHistories) -> list[Finding]:
        releases = [release for release in readable_releases(histories.head) if only in (None, release.name)]
        return [*findings.checked(histories.head, releases), *([] if only else findings.of_branch(histories))]

    ranks = {finding.identity: SEVERITIES.index(finding.severity) for finding in reversed(found(actual))}
    verified = _verified(actual.head)
    lost = (
        finding
        for finding in found(stricter)
        if SEVERITIES.index(finding.severity) < ranks.get(finding.identity, SEVERITIES.index("note"))
        and (finding.entry, finding.change, finding.symbol) not in (verified if finding.rule in _DOUBTS else ())
    )
    return {f"[{finding.rule}] {finding.message}": finding.severity for finding in lost}


def _verified(history: History) -> set[tuple[str, str, str]]:
    """A setting that lets source bear a claim out makes the check stronger."""
    claims = ((entry.written.slug, claim) for entry in history.unreleased.entries for claim in entry.claims)
    return {(slug, claim.written.change, claim.path) for slug, claim in claims if claim.verdict.is_verified}

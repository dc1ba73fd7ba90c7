"""Brings old notes into the changelog."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import is_inside, project_file, write_atomically
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.snapshots import Snapshots
from signote._internal.history.working import read_code
from signote._internal.notes.importers.merge import merge
from signote._internal.notes.importers.read import OldNotes, read_old_notes
from signote._internal.notes.model import RELEASE_FILE, Changelog, Claim, Entry, Problem, Release
from signote._internal.notes.parse import parse_entry
from signote._internal.notes.read import read_changelog
from signote._internal.notes.write import format_entry, format_release
from signote._internal.operations.import_audit import Audit, audit_notes, with_claims
from signote._internal.operations.snapshot.release_files import tidy_up
from signote._internal.progress import warn
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import working_source
from signote._internal.sources.tags import Tag, is_skipped, unread_tags, version_tags
from signote._internal.versions import parse_version


@dataclass(frozen=True)
class ImportedRelease:
    """What an import does to one release."""

    release: Release
    """As it is afterwards."""
    files: Mapping[str, str]
    """The text of each file that is new or changes, release.yaml first."""
    entries: int
    claims: int
    unplaced: tuple[Problem, ...]


@dataclass(frozen=True)
class TagMismatch:
    """The final releases that only the notes have, and those that only the tags have, newest first."""

    untagged: tuple[Version, ...]
    unnoted: tuple[Version, ...]
    shared: int


@dataclass(frozen=True)
class ImportPlan:
    releases: tuple[ImportedRelease, ...]
    """Oldest first, so that an import that is cut short leaves no `previous` without its folder."""
    unplaced: tuple[Problem, ...]
    audits: tuple[Audit, ...]
    unaudited: tuple[str, ...]
    """The releases that have no snapshot to hold their notes against, newest first."""
    has_snapshots: bool
    """Whether the project has recorded any release."""
    mismatch: TagMismatch | None


def import_notes(project: Project, path: Path, *, dry_run: bool = False) -> ImportPlan:
    plan = add_notes(project, read_old_notes(path, project), dry_run=dry_run)
    if is_inside(path, project.root / project.changelog):
        warn(f"after the import, move the old notes out of {project.changelog}/: there they count as strays")
    return plan


def add_notes(project: Project, old: OldNotes, *, dry_run: bool = False) -> ImportPlan:
    plan = _plan(project, old)
    files = {project_file(project.root, file): text for one in plan.releases for file, text in one.files.items()}
    if not dry_run:
        tidy_up(project)
        for file, text in files.items():
            write_atomically(file, text)
    return plan


def _plan(project: Project, old: OldNotes) -> ImportPlan:
    tree = DirectoryTree(project.root)
    before = read_changelog(project, tree)
    _refuse_broken(before, project)
    tags = _tags(project)
    merged, left_out = merge(old.releases, before, project, {version: tag.date for version, tag in tags.items()})
    notes = {release.version: release.entries for release in old.releases}
    known = {release.version: release for release in (*before.releases, before.unreleased)}
    needs_code = notes.get(None) and merged.has_baseline_snapshot and project.source is not None
    code = read_code(project, working_source(project)) if needs_code else None
    history = History(project, merged, Snapshots(project, merged, tree), code)
    unreleased, *shipped = imports = [
        _import_release(release, known.get(release.version), notes.get(release.version, ()))
        for release in (history.unreleased, *history.releases)
    ]
    after = replace(history, changelog=Changelog(tuple(one.release for one in shipped), unreleased.release))
    audits, unaudited = audit_notes(after, notes.keys())
    return ImportPlan(
        tuple(one for one in reversed(imports) if one.files),
        (*old.unplaced, *left_out, *(problem for one in imports for problem in one.unplaced)),
        tuple(audits),
        tuple(unaudited),
        has_snapshots=any(release.snapshot for release in before.releases),
        mismatch=_mismatch(tags, merged) if any(notes) else None,
    )


def _tags(project: Project) -> dict[Version, Tag]:
    repository = Repository.find(project.root) if project.source is not None else None
    if repository is None:
        return {}
    # The setting may not fit them, as with `rel_1_2_0`.
    numbered = ((re.sub(r"^\D+", "", tag.name).replace("_", "."), tag) for tag in unread_tags(repository, project.tag))
    tags = version_tags(repository, project.tag) or {v: tag for text, tag in numbered if (v := parse_version(text))}
    return {version: tag for version, tag in tags.items() if not is_skipped(tag.name, project.skip_tags)}


def _mismatch(tags: Collection[Version], changelog: Changelog) -> TagMismatch | None:
    """A format that is misread shows as releases that are lost or invented. A few differ in any long history."""
    tagged = {version for version in tags if not version.is_prerelease}
    versions = (one.version for one in changelog.releases if one.imported or one.complete or one.entries)
    noted = {version for version in versions if version and not version.is_prerelease}
    if not tagged or len(noted ^ tagged) <= max(len(noted | tagged) // 5, 1):
        return None
    untagged, unnoted = (tuple(sorted(only, reverse=True)) for only in (noted - tagged, tagged - noted))
    return TagMismatch(untagged, unnoted, len(noted & tagged))


def _refuse_broken(changelog: Changelog, project: Project) -> None:
    """A release.yaml is written again from what was read of it, so it has to have been read whole."""
    own = {release.file for release in (*changelog.releases, changelog.unreleased)}
    for problem in changelog.problems:
        if problem.file in own or f"{project.changelog}/".startswith(f"{problem.file}/"):
            raise SignoteError(problem.message, problem.fix, problem.file, problem.line)


def _import_release(release: CheckedRelease, was: Release | None, notes: Sequence[Entry]) -> ImportedRelease:
    project, written = release.history.project, release.written
    files = {}
    on_disk = {entry.slug: entry for entry in was.entries} if was else {}
    entries, unplaced, claims = dict(on_disk), [], set[Claim]()
    # An entry that nobody has edited since an earlier import still gets its claims, once there are snapshots.
    untouched = {note: note for note in notes}
    for entry in with_claims(release, [untouched[entry] for entry in written.entries if entry in untouched]):
        if entry == (former := on_disk.get(entry.slug)):
            continue
        file, text = former.file if former else f"{written.folder}/{entry.slug}.yaml", format_entry(entry)
        parsed, problems = parse_entry(text.encode(), file, entry.slug, tuple(project.types))
        if parsed and not problems and (former or not (project.root / file).exists()):
            files[file], entries[entry.slug] = text, parsed
            claims.update(entry.claims)
        else:
            message = f"a note is left out: {problems[0].message if problems else f'{file} is in its way'}"
            unplaced.append(Problem(entry.file, entry.lines["summary"], message, "write its entry with `signote new`"))
    if was and written.version is None and release.new and len(claims) == len(release.undocumented):
        # The notes tell every change of this cycle, so there is no reason to go easy on it.
        written = replace(written, complete=was.complete)
    file = written.file or f"{written.folder}/{RELEASE_FILE}"
    if was is None or replace(written, entries=()) != replace(was, entries=()):
        files = {file: format_release(written)} | files
    written = replace(written, file=file, entries=tuple(entries.values()))
    return ImportedRelease(written, files, len(entries) - len(on_disk), len(claims), tuple(unplaced))

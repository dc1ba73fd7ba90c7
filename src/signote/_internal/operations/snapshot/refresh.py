"""Reads recorded releases again, after an upgrade of signote or a change of settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from packaging.version import Version

from signote._internal import progress
from signote._internal.api.comparability import is_comparable
from signote._internal.api.extract.read import as_successor, extract
from signote._internal.api.model import Api
from signote._internal.api.snapshot import Snapshot, format_snapshot, parse_snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode, project_file
from signote._internal.history.model import CheckedRelease, load_history
from signote._internal.history.working import source_of
from signote._internal.notes.model import Release
from signote._internal.operations.snapshot.past_releases import TagsOrIndex, open_past_releases
from signote._internal.operations.snapshot.record import Outcome
from signote._internal.operations.snapshot.release_files import tidy_up, write_file
from signote._internal.rules.audit import release_findings
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.locate import as_recorded
from signote._internal.sources.preview import PreviewTree


@dataclass(frozen=True)
class _Reread:
    release: Release
    file: str
    old: Snapshot
    api: Api
    origin: str
    excused: frozenset[str] = frozenset()

    def text(self, base: tuple[str, Snapshot] | None = None) -> str:
        return format_snapshot(self.api, self.origin, base=base, excused=self.excused)


def refresh(project: Project, named: Sequence[Version], since: Version | None, place: TagsOrIndex | None) -> Outcome:
    """Where an origin is out of reach, the release's tag or its upload stands in for it."""
    tidy_up(project)
    history, tree, outcome = load_history(project), DirectoryTree(project.root), Outcome()
    chosen = [history.find(str(version)).version for version in named]
    drafts: list[_Reread] = []
    with progress.task(f"Reading the releases of {project.name} again", len(history.releases)) as advance:
        for release in reversed(history.releases):
            written, version = release.written, release.version
            if version and written.snapshot and (old := release.snapshot):
                draft = _Reread(written, written.snapshot, old, old.api, old.origin)
                if version in chosen or (version >= since if since else not named):
                    try:
                        then = as_recorded(project, old.api.packages)
                        source = source_of(old, version, then)
                        source = source or open_past_releases(then, place or _place(old)).open(version)
                        before = next((one.api for one in drafts if one.release.version == written.previous), None)
                        api = as_successor(extract(source, project.reading), before)
                        draft = replace(draft, api=api, origin=source.origin())
                    except SignoteError as error:
                        outcome.skipped[version] = error
                drafts.append(draft)
            advance(1)

    after = load_history(project, tree=PreviewTree(tree, {}, {draft.file: draft.text() for draft in drafts}))
    for index, draft in enumerate(drafts):
        name = draft.release.name
        drafts[index] = replace(draft, excused=_failing(after.find(name)) - _failing(history.find(name)))
    texts = _final_texts(project, drafts)
    changed = [draft for draft in drafts if texts[draft.file] != decode(tree.read(draft.file), draft.file)]
    _replace_safely(project, changed, texts)
    for release in after.releases:
        previous, kept = release.previous, release.written.previous_snapshot
        if kept and previous and previous.new and release.new and is_comparable(previous.new, release.new):
            project_file(project.root, kept).unlink()
    outcome.written.extend(draft.release for draft in changed)
    done = {*(release.version for release in outcome.written), *outcome.skipped}
    outcome.kept.extend(draft.release for draft in drafts if draft.release.version not in done)
    return outcome


def _place(snapshot: Snapshot) -> TagsOrIndex:
    if snapshot.origin.startswith("dump "):  # A tag would silently lose all that only the dump shows.
        raise SignoteError("its griffe dump is out of reach", "put that very file in dist/")
    return "index" if snapshot.origin.startswith(("wheel ", "sdist ")) else "tags"


def _failing(release: CheckedRelease) -> frozenset[str]:
    return frozenset(finding.identity for finding in release_findings(release) if finding.severity != "note")


def _final_texts(project: Project, drafts: Sequence[_Reread]) -> dict[str, str]:
    texts: dict[str, str] = {}
    bases: dict[str, Snapshot] = {}
    for draft in drafts:
        name = str(draft.release.previous)
        text = texts[draft.file] = draft.text((name, bases[name]) if name in bases else None)
        if project.snapshots == "delta":
            bases[draft.release.name] = parse_snapshot(text, draft.file, bases.__getitem__)
    return texts


def _replace_safely(project: Project, drafts: Sequence[_Reread], texts: Mapping[str, str]) -> None:
    """Leaves a readable changelog wherever it is cut short.

    A delta needs its base unchanged. So first each old snapshot is made whole, newest first, and takes its excuses
    along. Then none depends on another, and the new ones go in, oldest first, each after its base.
    """
    for draft in reversed(drafts):
        old = draft.old
        write_file(project, draft.file, format_snapshot(old.api, old.origin, excused=old.excused | draft.excused))
    for draft in drafts:
        write_file(project, draft.file, texts[draft.file])

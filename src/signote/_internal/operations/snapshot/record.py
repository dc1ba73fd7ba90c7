"""Records releases that came out without signote, and reads recorded ones again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from packaging.version import Version

from signote._internal import progress
from signote._internal.api.comparability import is_comparable
from signote._internal.api.diff.apis import diff
from signote._internal.api.extract.read import as_successor, extract
from signote._internal.api.model import Api
from signote._internal.api.snapshot import Snapshot, format_snapshot, parse_snapshot
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode, project_file
from signote._internal.history.model import CheckedRelease, History, load_history
from signote._internal.history.working import read_again, source_of
from signote._internal.notes.model import PREVIOUS_SNAPSHOT_FILE, SNAPSHOT_FILE, Release
from signote._internal.operations.snapshot.past_releases import (
    Dates,
    PastRelease,
    PastReleases,
    TagsOrIndex,
    open_past_releases,
)
from signote._internal.operations.snapshot.release_files import fill_in, relink, tidy_up, write_file
from signote._internal.rules.audit import release_findings
from signote._internal.sources.address import OutageError
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.locate import as_recorded, working_source
from signote._internal.sources.tree import PreviewTree


@dataclass(frozen=True)
class Outcome:
    written: list[Release] = field(default_factory=list)
    kept: list[Release] = field(default_factory=list)
    """Those that needed nothing."""
    skipped: dict[Version, SignoteError] = field(default_factory=dict)


class _Chain:
    """The snapshots as they are going to be, each made after the one that it may be the difference from."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._fresh: dict[Version | None, Snapshot] = {}

    def get(self, version: Version | None) -> Snapshot | None:
        if version not in self._fresh and (release := self._history.by_version.get(version)):
            # One that cannot be read is no reason to lose the next, which is then written whole.
            with suppress(SignoteError):
                return release.snapshot
        return self._fresh.get(version)

    def add(self, release: Release, api: Api, origin: str, excused: frozenset[str] = frozenset()) -> str:
        """Returns its text."""
        base = self.get(release.previous) if self._history.project.snapshots == "delta" else None
        bases = {str(release.previous): base} if base else {}
        text = format_snapshot(api, origin, base=next(iter(bases.items()), None), excused=excused)
        self._fresh[release.version] = parse_snapshot(text, f"{release.folder}/{SNAPSHOT_FILE}", bases.__getitem__)
        return text


def choose(project: Project, past: PastReleases, named: Sequence[Version], since: Version | None) -> list[Version]:
    """The named releases and those since a version. By default, all since the oldest that has a snapshot."""
    if named and since is None:
        return sorted(set(named))
    recorded = (version for version, release in _releases(load_history(project)).items() if release.snapshot)
    since = since or min(recorded, default=None)
    return sorted({*named, *(version for version in past.versions if since is None or version >= since)})


def record(project: Project, past: PastReleases, versions: Sequence[Version]) -> Outcome:
    """Each release is valid on disk as soon as it is written, so a run that is cut short can just be repeated.

    An outage cuts it short too. To go on would link later releases past the gap, and record them against the wrong API.
    """
    tidy_up(project)
    history = load_history(project)
    releases, chain = _releases(history), _Chain(history)
    outcome = Outcome(kept=[releases[v] for v in versions if v in releases and releases[v].snapshot])
    wanted = [past.find(v) for v in versions if v not in releases or not releases[v].snapshot]
    with progress.task(f"Recording the releases of {project.name}", len(wanted)) as advance:
        for shipped in wanted:
            try:
                source = past.open(shipped.version)
                api, origin = extract(source, project.reading), source.origin()
                before = past.previous(shipped.version, {**_dates(releases), shipped.version: shipped.date})
                earlier = chain.get(before)
                is_outdated = earlier and not is_comparable(earlier.api, api)
                again = read_again(earlier, before, project) if earlier and is_outdated else None
                api = as_successor(api, earlier.api if earlier and not is_outdated else again)
            except OutageError as error:
                fix = f"{error.fix}; the same command will then go on from {shipped.version}"
                raise OutageError(error.message, fix) from None
            except SignoteError as error:
                outcome.skipped[shipped.version] = error
            else:
                release = releases[shipped.version] = _enter(project, past, shipped, releases)
                if earlier and again:  # As `release` does, so that the two can be compared without their code.
                    kept = format_snapshot(again, earlier.origin)
                    write_file(project, f"{release.folder}/{PREVIOUS_SNAPSHOT_FILE}", kept)
                write_file(project, f"{release.folder}/{SNAPSHOT_FILE}", chain.add(release, api, origin))
                outcome.written.append(release)
            advance(1)
    if outcome.written or outcome.kept:
        _link_to(outcome, load_history(project), past)
    return outcome


def start_cycle(history: History, baseline: Version | None) -> None:
    """Write unreleased/release.yaml. A cycle that has changed the API already is not held to have entries for that."""
    project, is_complete = history.project, True
    if baseline:
        is_complete = False
        with suppress(SignoteError):
            if old := history.by_version[baseline].new:
                new = as_successor(extract(working_source(project), project.reading), old)
                found = diff(old, new, project.reading.exclude)
                is_complete = is_comparable(old, new) and not (found.changes or found.hidden)
    fill_in(project, replace(history.changelog.unreleased, previous=None), previous=baseline, complete=is_complete)


def _releases(history: History) -> dict[Version, Release]:
    return {release.version: release for release in history.changelog.releases if release.version}


def _dates(releases: Mapping[Version, Release]) -> Dates:
    return {version: release.date for version, release in releases.items()}


def _enter(project: Project, past: PastReleases, shipped: PastRelease, releases: Mapping[Version, Release]) -> Release:
    release = releases.get(shipped.version) or Release(shipped.version, f"{project.changelog}/{shipped.version}")
    date = release.date or shipped.date
    previous = release.previous or past.previous(shipped.version, {**_dates(releases), shipped.version: date})
    fill_in(project, release, date=date, previous=previous, complete=False, yanked=shipped.yanked)
    return replace(release, date=date, previous=previous)


def _link_to(outcome: Outcome, history: History, past: PastReleases) -> None:
    """Releases that were here before, and the current cycle, may now have a nearer predecessor."""
    project, releases, unreleased = history.project, _releases(history), history.changelog.unreleased
    dates, written = _dates(releases), {release.version for release in outcome.written}
    # The run that recorded the others may have been cut short before it came here.
    new = written | {release.version for release in outcome.kept if not release.complete}
    for version, release in releases.items():
        nearer = (v for v in new if v and v < version and (release.previous is None or v > release.previous))
        if version in written or release.complete or not any(nearer):
            continue
        if (previous := past.previous(version, dates)) in new:
            if release.previous is None:
                fill_in(project, release, previous=previous)
            elif previous and release.date and dates[previous] and previous > release.previous:
                relink(project, release, previous)
    baseline = past.previous(None, dates)
    if unreleased.file is None:
        if project.source is not None:
            start_cycle(history, baseline)
    elif baseline and baseline in new:
        fill_in(project, unreleased, previous=baseline)
        if unreleased.previous and unreleased.previous < baseline and not relink(project, unreleased, baseline):
            progress.warn(f"{unreleased.file} still names {unreleased.previous} as the baseline, and not {baseline}")


@dataclass
class _Reread:
    release: Release
    file: str
    old: Snapshot
    api: Api
    origin: str
    excused: frozenset[str] = frozenset()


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

    whole = {draft.file: format_snapshot(draft.api, draft.origin) for draft in drafts}
    after, chain, texts = load_history(project, tree=PreviewTree(tree, {}, whole)), _Chain(history), {}
    for draft in drafts:
        draft.excused = _failing(after.find(draft.release.name)) - _failing(history.find(draft.release.name))
        texts[draft.file] = chain.add(draft.release, draft.api, draft.origin, draft.excused)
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

"""Finds the lines in callers' code that an upgrade from one SOURCE to another breaks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from packaging.utils import canonicalize_name

from signote._internal import progress
from signote._internal.api.change import Change
from signote._internal.api.extract.read import extract, open_package, room_to_work
from signote._internal.api.model import Api
from signote._internal.callers.judging.advice import Migration, advised
from signote._internal.callers.judging.guesses import Guesses
from signote._internal.callers.judging.releases import Library, Releases
from signote._internal.callers.library.recorded import source_of_snapshot
from signote._internal.callers.uses import LEVELS, Impact
from signote._internal.callers.walking.scan import Scanned, scan_dependent
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError, raise_together
from signote._internal.history.model import History, load_history
from signote._internal.notes.model import Claim
from signote._internal.operations.compare import ApiReader, compare
from signote._internal.sources.dependents import installed_dependents, open_dependents
from signote._internal.sources.locate import published_as, reopen
from signote._internal.suggestions import counted


def impact(
    reader: ApiReader,
    old: str,
    new: str,
    paths: Sequence[str],
    *,
    installed: Path | None = None,
    skip: Sequence[str] = (),
) -> Impact:
    """Raises SignoteError if there is nothing to check, since that must not look like a pass."""
    named = list(open_dependents(paths or ["."]))
    try:
        before, after = reader.read_pair(old, new)
    except SignoteError:
        if reader.package or not Path(old).exists():
            raise
        # The project around the current folder is most often the library's user, and its package is not the one meant.
        reader = replace(reader, projects=())
        before, after = reader.read_pair(old, new)
    project = reader.project_of(before.package)
    history = load_history(project) if project else None
    names = (before.package, published_as(old)[0], published_as(new)[0], project.distribution if project else None)
    distributions = {canonicalize_name(name) for name in names if name}
    found = list(installed_dependents(installed, before.package, distributions)) if installed else []
    with room_to_work(), _opened(old, before, history) as was, _opened(new, after, history) as now:
        releases = Releases(was, now, compare(before, after).changes, distributions)
        guesses, migrations = Guesses(releases), list(_migrations(history, was.version, now.version))
        scans = [scan_dependent(dependent.skipping(skip), releases, guesses) for dependent in (*named, *found)]
        uses = [advised(use, releases, migrations) for scan in scans for use in scan.uses]
    remarks = [_idle(scan, before.package) for scan in scans if not scan.checked]
    if installed:
        listed = ", ".join(dependent.name for dependent in found) or "none"
        remarks.append(f"the packages in {installed} that depend on {before.package}: {listed}")
    if guarded := sum(scan.guarded for scan in scans):
        remarks.append(f"not reported: {counted(guarded, 'line')} that would break without the code's own guards")
    checked = sum(scan.checked for scan in scans)
    unread = tuple(problem for scan in scans for problem in scan.problems)
    if not checked and not unread:
        fix = "name the code that uses the library, or the library's import name with --package"
        raise SignoteError(f"nothing was checked: {'; '.join(remarks)}", fix)
    return Impact(
        before.package,
        tuple(sorted(uses, key=lambda use: (LEVELS.index(use.level), use.file, use.line))),
        sum(scan.files for scan in scans),
        checked,
        unread,
        is_whole=checked > 0 and all(scan.dependent.is_published for scan in scans if scan.problems),
        remarks=tuple(remarks),
    )


def _idle(scan: Scanned, package: str) -> str:
    place = "this folder" if scan.dependent.name == "." else scan.dependent.name
    return f"no file in {place} imports {package}" if scan.files else f"{place} has no Python file to check"


@contextmanager
def _opened(spec: str, api: Api, history: History | None) -> Iterator[Library]:
    """A release with its code, which also has the names that are not public and still work."""
    version = published_as(spec)[1]
    if api.source is None and history:
        release = history.find(spec)
        source = reopen(release.snapshot.origin, history.project) if release.snapshot else None
        if source is None:
            progress.warn(f"the code of {spec} is not within reach, so only the names in its snapshot are checked")
        api = extract(source, api.reading) if source else extract(source_of_snapshot(api, spec))
    assert api.source
    with open_package(api.source, api.reading) as root:
        yield Library(api, root, version)
    raise_together(root.program.problems, spec)


def _migrations(history: History | None, old: str | None, new: str | None) -> Iterator[Migration]:
    """Those of the recorded releases on the way. Code without a version is taken to be the unreleased one."""
    first = history.get(old) if history and old else None
    last = (history.get(new) if new else history.unreleased) if history else None
    if history is None or first is None or last is None:
        return
    had = {first, *first.ancestors()}
    for release in reversed([last, *last.ancestors()]):
        if release not in had:
            for entry in release.written.entries:
                claims = entry.claims if entry.migration else ()
                yield from ((_claimed(claim, history.project), entry.migration or "") for claim in claims)


def _claimed(claim: Claim, project: Project) -> Change:
    return Change.of(claim.change, project.expand(claim.symbol), claim.parameter and claim.parameter.lstrip("*"))

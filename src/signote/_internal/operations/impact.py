"""Finds the lines in callers' code that an upgrade from one SOURCE to another breaks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from packaging.utils import canonicalize_name

from signote._internal import progress
from signote._internal.api.change import Change
from signote._internal.api.extract.read import extract, room_to_work
from signote._internal.api.model import Api
from signote._internal.callers.advice import Migration, advised
from signote._internal.callers.findings import LEVELS, AffectedUse, Impact, MovedLibrary
from signote._internal.callers.judge import Judged, judge
from signote._internal.callers.recorded import source_of_snapshot
from signote._internal.callers.releases import Library, Releases
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError, raise_together
from signote._internal.history.model import History, load_history
from signote._internal.notes.model import Claim
from signote._internal.operations.compare import ApiReader, compare
from signote._internal.python.program import Program
from signote._internal.python.questions import open_program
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
    package, project = before.package, reader.project_of(before.package)
    history = load_history(project) if project else None
    changes = compare(before, after).changes
    before, after = _with_code(old, before, history), _with_code(new, after, history)
    (old_name, old_version), (new_name, new_version) = published_as(old), published_as(new)
    names = (package, old_name, new_name, project.distribution if project else None)
    distributions = {canonicalize_name(name) for name in names if name}
    found = list(installed_dependents(installed, package, distributions)) if installed else []
    versions = old_version, new_version
    libraries = [
        Library(new_name or package, one, versions, lambda: (before, after, changes), distributions)
        for one in dict.fromkeys((*before.packages, *after.others))
    ]
    with room_to_work(), _opened(before, old) as was, _opened(after, new) as now:
        releases, migrations = Releases(was, now, libraries), list(_migrations(history, *versions))
        judged = [judge(dependent.skipping(skip), releases) for dependent in (*named, *found)]
        uses = [use for one in judged for use in reported(one, releases, migrations)]
    remarks = [_idle(one, package) for one in judged if not one.checked]
    if installed:
        listed = ", ".join(dependent.name for dependent in found) or "none"
        remarks.append(f"the packages in {installed} that depend on {package}: {listed}")
    checked, untyped = sum(one.checked.total() for one in judged), sum(one.untyped.total() for one in judged)
    result = summed_up([MovedLibrary(libraries[0].name, *versions, checked, untyped)], uses, judged, remarks)
    if not checked and not result.unread:
        fix = "name the code that uses the library, or the library's import name with --package"
        raise SignoteError(f"nothing was checked: {'; '.join(remarks)}", fix)
    return result if checked else replace(result, problems=result.unread)


def reported(judged: Judged, releases: Releases, migrations: Sequence[Migration] = ()) -> Iterator[AffectedUse]:
    """Each finding with its advice, and under the name of its distribution."""
    for finding in judged.findings:
        library = releases.libraries[finding.library]
        yield replace(advised(finding, library, migrations), library=library.name)


def summed_up(
    upgrades: Sequence[MovedLibrary], uses: Sequence[AffectedUse], judged: Sequence[Judged], remarks: Sequence[str]
) -> Impact:
    own = (problem for one in judged if not one.dependent.is_published for problem in one.problems)
    if guarded := sum(one.guarded for one in judged):
        remarks = [*remarks, f"not reported: {counted(guarded, 'line')} that would break without the code's own guards"]
    return Impact(
        tuple(upgrades),
        tuple(sorted(uses, key=lambda use: (LEVELS.index(use.level), use.file, use.line))),
        sum(one.files for one in judged),
        tuple(problem for one in judged for problem in one.problems),
        (*own, *(upgrade.problem for upgrade in upgrades if upgrade.problem)),
        tuple(remarks),
    )


def _idle(judged: Judged, package: str) -> str:
    place = "this folder" if judged.dependent.name == "." else judged.dependent.name
    return f"no file in {place} imports {package}" if judged.files else f"{place} has no Python file to check"


def _with_code(spec: str, api: Api, history: History | None) -> Api:
    """A release with its code, which also has the names that are not public and still work."""
    if api.source or not history:
        return api
    release = history.find(spec)
    if source := reopen(release.snapshot.origin, history.project) if release.snapshot else None:
        return extract(source, api.reading)
    progress.warn(f"the code of {spec} is not within reach, so only the names in its snapshot are checked")
    return extract(source_of_snapshot(api, spec))


@contextmanager
def _opened(api: Api, spec: str) -> Iterator[Program]:
    assert api.source
    with open_program([api.source], api.reading) as program:
        yield program
    raise_together(program.problems, spec)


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

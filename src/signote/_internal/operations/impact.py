"""Finds the lines in callers' code that an upgrade from one SOURCE to another breaks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from packaging.utils import canonicalize_name

from signote._internal import progress
from signote._internal.api.change import Change
from signote._internal.api.extract.read import room_to_work
from signote._internal.api.model import Api
from signote._internal.callers.advice import Migration, advised
from signote._internal.callers.excerpts import read_excerpts
from signote._internal.callers.findings import LEVELS, AffectedUse, Impact, MovedLibrary
from signote._internal.callers.judge import Judged, judge
from signote._internal.callers.recorded import source_of_snapshot
from signote._internal.callers.releases import Library, ReadApis, open_releases
from signote._internal.config.model import Project, Reading
from signote._internal.errors import SignoteError, raise_together
from signote._internal.history.model import History, load_history
from signote._internal.notes.model import Claim
from signote._internal.operations.compare import ApiReader, compare
from signote._internal.sources.dependents import installed_dependents, open_dependents
from signote._internal.sources.locate import published_as, reopen
from signote._internal.sources.tree import Source
from signote._internal.suggestions import counted

_Code = tuple[Source, Reading]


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
        opened = reader.open_pair(old, new)
    except SignoteError:
        if reader.package or not Path(old).exists():
            raise
        # The project around the current folder is most often the library's user, and its package is not the one meant.
        reader = replace(reader, projects=())
        opened = reader.open_pair(old, new)
    package = opened[0].package if isinstance(opened[0], Api) else opened[0][0].package
    history = load_history(project) if (project := reader.project_of(package)) else None
    sides = [one for one in opened if not isinstance(one, Api)]
    read: ReadApis = partial(read_excerpts, sides)
    if history or len(sides) < 2:  # Entries, snapshots and export decorators go by all of a symbol's paths.
        before, after = reader.read_pair(old, new)
        sides = [_code_of(old, before, history), _code_of(new, after, history)]
        read = lambda _: (before, after, compare(before, after).changes)  # noqa: E731
    (old_name, old_version), (new_name, new_version) = published_as(old), published_as(new)
    names = (package, old_name, new_name, project.distribution if project else None)
    distributions = {canonicalize_name(name) for name in names if name}
    found = list(installed_dependents(installed, package, distributions)) if installed else []
    versions = old_version, new_version
    libraries = [Library(new_name or package, one, versions, read, distributions) for one in _packages(sides)]
    programs = [([source], reading) for source, reading in sides]
    with room_to_work(), open_releases(programs, libraries, named[0].requires_python()) as releases:
        outcomes = [judge(dependent.skipping(skip), releases) for dependent in (*named, *found)]
        for program, spec in (releases.old, old), (releases.new, new):
            raise_together(program.problems, spec)
        uses = list(advised((one for _, faults in outcomes for one in faults), list(_migrations(history, *versions))))
    judged = [one for one, _ in outcomes]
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


def summed_up(
    upgrades: Sequence[MovedLibrary], uses: Sequence[AffectedUse], judged: Sequence[Judged], remarks: Sequence[str]
) -> Impact:
    own = (problem for one in judged if not one.is_published for problem in one.problems)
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
    place = "this folder" if judged.name == "." else judged.name
    return f"no file in {place} imports {package}" if judged.files else f"{place} has no Python file to check"


def _code_of(spec: str, api: Api, history: History | None) -> _Code:
    """A release's code also has the names that are not public and still work."""
    snapshot = history.find(spec).snapshot if history and not api.source else None
    if source := reopen(snapshot.origin, history.project) if snapshot and history else api.source:
        return source, api.reading
    progress.warn(f"the code of {spec} is not within reach, so only the names in its snapshot are checked")
    return source_of_snapshot(api, spec), Reading()


def _packages(sides: Sequence[_Code]) -> Iterator[str]:
    """With those of the distributions that it follows, which callers may import by their own names."""
    (old, _), (new, _) = sides
    followed = (one.package.partition(".")[0] for one in old.followed)
    return iter(dict.fromkeys((*old.packages, *new.others, *followed)))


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

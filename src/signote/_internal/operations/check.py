"""Holds every release's entries, and the unreleased ones, against the API."""

from collections.abc import Iterator
from dataclasses import replace

from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.history.model import CheckedRelease, History, load_history
from signote._internal.history.working import out_of_reach
from signote._internal.operations.journal import Journal
from signote._internal.rules.audit import Report, file_findings, make_report, readable_releases, release_findings
from signote._internal.rules.table import severities
from signote._internal.sources.checkout import refuse_sparse
from signote._internal.sources.locate import open_source, reopen, working_source
from signote._internal.sources.origins import form_of, warn_of_mixed_sources
from signote._internal.sources.tree import Source


def check(project: Project, *, source: str | None = None) -> Report:
    report = check_all_that_can_be(project, source=source)
    if report.obstacles:
        raise report.obstacles[0]
    return report


def check_all_that_can_be(project: Project, *, source: str | None = None) -> Report:
    """Goes on past code or a snapshot that cannot be read, so that one run shows every problem."""
    obstacles = []
    try:
        refuse_sparse(project)
        history = open_history(project, source=source)
        releases = readable_releases(history)
    except SignoteError as error:
        obstacles.append(error)
        history = load_history(project)
        releases = [release for release in readable_releases(history) if release is not history.unreleased]
    findings = list(file_findings(history))
    for release in releases:
        try:
            refuse_cut_off(release)
            findings += release_findings(release)
        except SignoteError as error:
            obstacles.append(error)
    if obstacles:
        return replace(make_report(history, (), findings), obstacles=tuple(obstacles))
    return make_report(history, releases, findings, remarks_on(history))


def refuse_cut_off(release: CheckedRelease) -> None:
    """Stops if the code cannot be compared with its baseline, nor with a merge base."""
    if release.version is None and release.previous and release.is_cut_off and release.old is None:
        raise out_of_reach(release.previous.name, release.history.project)


def open_history(project: Project, *, source: str | None = None) -> History:
    return load_history(project, source=open_code(project, source))


def open_code(project: Project, source: str | None) -> Source | None:
    """The named source, or else the working tree. A history-only project has none."""
    if source is not None:
        return _recorded(project, source) or open_source(source, project=project)
    return None if project.source is None else working_source(project)


def remarks_on(history: History) -> Iterator[str]:
    """What a reader has to know to trust the findings about the unreleased entries."""
    release, code = history.unreleased, history.code
    baseline = release.previous
    if version := Journal(history.project).unfinished():
        yield f"The release of {version} was cut short: run `signote release` to finish it."
    if code and severities(history.project)["undocumented-change"] is None:
        yield "`undocumented-change` is off, so a change to the API needs no claim."
    if code and len(code.api.symbols) == 1 and not code.api.listed(code.api.package).is_open:
        yield f"{code.api.package} has no public names."
    if code is None:
        yield f"{history.project.name} is history-only: it has no working tree to check."
    elif release.new and release.old is None:
        alone = f"claims are checked against {code.source.label or 'the working tree'} alone"
        if baseline:
            yield f"{baseline.name} has no snapshot, so {alone}. Record one with `signote snapshot {baseline.name}`."
        else:
            yield f"There is no release yet, and so no baseline: {alone}."
    elif baseline and baseline.snapshot and (code.source.label or release.undocumented):
        form = form_of(baseline.snapshot.origin)
        if form or code.source.is_dump:
            old = f"the snapshot of {baseline.name}"
            warn_of_mixed_sources(old, form or "source tree", code.source.label, code.source.form)


def _recorded(project: Project, name: str) -> Source | None:
    """The code that a recorded release was read from, if `name` is one."""
    releases = load_history(project).releases if name[:1].isdigit() else ()
    snapshot = next((release.snapshot for release in releases if release.name == name), None)
    if snapshot is None:
        return None
    if source := reopen(snapshot.origin, project):
        return replace(source, label=name)
    raise SignoteError(f"the code of {name} is out of reach", "name its tag or its wheel instead")

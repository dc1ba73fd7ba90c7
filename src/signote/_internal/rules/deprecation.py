"""Users get notice before anything is removed, and it goes when the notice said."""

from collections.abc import Container, Iterable, Iterator

from packaging.version import Version

from signote._internal.api.kinds import KINDS
from signote._internal.api.model import Api
from signote._internal.history.checked import subject
from signote._internal.history.comparison import Comparison, Part
from signote._internal.history.model import CheckedRelease
from signote._internal.notes.model import Claim, Entry
from signote._internal.python.paths import holders, is_pattern, matching
from signote._internal.rules.finding import Finding
from signote._internal.rules.wording import about_change, headline, policy_ceiling
from signote._internal.versions import parse_version

_Subject = tuple[str, str | None]
"""A path, and one of its parameters or None."""
_Notice = tuple[Entry, Claim]


def removed_without_deprecation(release: CheckedRelease) -> Iterator[Finding]:
    """A release that is out can no longer be helped. A pre-release neither promises anything nor gives notice."""
    if release.version or not release.written.complete or release.is_against_merge_base:
        return
    comparison, project = release.comparison, release.history.project
    gone = [
        part
        for part in (comparison.index.parts if comparison.index else ())
        if KINDS[part.kind].category == "removed" and not comparison.is_ignored(part.change.change, *part.paths)
    ]
    if not gone or (promised := release.since_final.old) is None:
        return
    announced = _announcements(_deprecations(release.since_final.ancestors()), promised, comparison)
    for part in gone:
        if part.breaking and _has(promised, part.path, part.parameter) and not _is_announced(part, promised, announced):
            message = f"{headline(part.change, project)}, but no release has deprecated it"
            fix = "keep the old name for a release, with a deprecation warning"
            finding = about_change("removed-without-deprecation", release, part.change, message, fix)
            yield finding.at_most(policy_ceiling(part.path, release))


def overdue_removal(release: CheckedRelease, version: Version | None = None) -> Iterator[Finding]:
    """`version` is the one about to be released. Otherwise the baseline says what time it is."""
    now, project = version or release.written.previous, release.history.project
    if release.version or now is None:
        return
    deprecations = _deprecations((release, *release.ancestors()))
    if not any(claim.removal for _, claim in deprecations) or (api := release.new or release.old) is None:
        return
    for (path, parameter), (entry, claim) in _announcements(deprecations, api, release.comparison).items():
        due = parse_version(claim.removal or "")
        if due and due <= now and _has(api, path, parameter) and not release.comparison.is_excluded(path):
            yield Finding(
                "overdue-removal",
                policy_ceiling(path, release),
                entry.file,
                claim.line,
                f"{subject(project.abbreviate(path), parameter)} was to be removed in {due}, and is still there",
                "remove it, or set `removal` to a later version",
                entry=entry.slug,
                change=claim.change,
                symbol=path,
                parameter=parameter,
            )


def _deprecations(releases: Iterable[CheckedRelease]) -> list[_Notice]:
    entries = (entry for release in releases for entry in release.written.entries)
    return [(entry, claim) for entry in entries for claim in entry.claims if claim.change == "deprecated"]


def _announcements(newest_first: Iterable[_Notice], api: Api, comparison: Comparison) -> dict[_Subject, _Notice]:
    """The last word on each deprecated path. It is the path that is deprecated: an alias can go and its object stay."""
    found: dict[_Subject, _Notice] = {}
    for entry, claim in newest_first:
        paths = [comparison.project.expand(claim.symbol)]
        if is_pattern(paths[0]):
            paths = [path for path in matching(paths[0], comparison.paths) if api.is_deprecated(path, claim.parameter)]
        for path in paths:
            found.setdefault((path, claim.parameter), (entry, claim))
    return found


def _is_announced(part: Part, old: Api, announced: Container[_Subject]) -> bool:
    """Whether it, or a class or module that holds it, was deprecated."""
    for path in part.paths:
        subjects: list[_Subject] = [(path, part.parameter)]
        if part.parameter:
            subjects.append((f"{path}.{part.parameter}", None))
        subjects += [(holder, None) for holder in (path, *holders(path))]
        if any(one in announced or old.is_deprecated(*one) for one in subjects):
            return True
    return False


def _has(api: Api, path: str, parameter: str | None) -> bool:
    symbol = api.get(path)
    return symbol is not None and (parameter is None or symbol.parameter(parameter) is not None)

"""What is deprecated now, since when, and what is to become of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from signote._internal.api.model import Api
from signote._internal.api.paths import is_excluded, is_within
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.events import as_changes, oldest_first
from signote._internal.history.model import CheckedRelease, History

_Subject = tuple[str, str | None]


@dataclass(frozen=True)
class Deprecation:
    path: str
    parameter: str | None
    since: CheckedRelease
    may_be_older: bool = False
    """It was deprecated already when the record begins."""
    entry: CheckedEntry | None = None
    replacement: str | None = None
    removal: str | None = None


def current_deprecations(history: History) -> list[Deprecation]:
    """Those that the source marks, and those that only a note announces."""
    releases = oldest_first(history)
    newest = next((release.new for release in reversed(releases) if release.new), None)
    found = {
        subject: _since_marked(subject, releases)
        for subject in (_marked(newest) if newest else ())
        if not is_excluded(subject[0], history.project.reading.exclude)
    }
    marked = set(found)
    for told in _announced(history, releases):
        subject = (newest and newest.resolve(told.path)) or told.path, told.parameter
        if earlier := found.get(subject):
            first = min(earlier, told, key=lambda deprecation: releases.index(deprecation.since))
            found[subject] = replace(
                first,
                path=earlier.path,
                may_be_older=first.may_be_older and first.since is not told.since,
                entry=told.entry,
                replacement=told.replacement or earlier.replacement,
                removal=told.removal or earlier.removal,
            )
        else:
            found[subject] = told
    standing = [it for subject, it in found.items() if subject in marked or _stands(it, releases, newest)]
    return sorted(standing, key=lambda deprecation: (deprecation.path, deprecation.parameter or ""))


def _marked(api: Api) -> Iterator[_Subject]:
    for path, symbol in api.symbols.items():
        if symbol.is_deprecated:
            yield path, None
        else:
            yield from ((path, parameter.name) for parameter in symbol.parameters or () if parameter.is_deprecated)


def _since_marked(subject: _Subject, releases: list[CheckedRelease]) -> Deprecation:
    since = releases[-1]
    for release in reversed(releases):
        if release.new and not _state(release.new, *subject):
            return Deprecation(*subject, since)
        since = release if release.new else since
    return Deprecation(*subject, since, may_be_older=True)


def _announced(history: History, releases: list[CheckedRelease]) -> Iterator[Deprecation]:
    for release in releases:
        for entry in release.entries:
            for claim in entry.claims:
                written = claim.written
                if written.change == "deprecated" and claim.verdict != "refuted" and entry.written.is_published:
                    for change in as_changes(history.project, claim):
                        plan = written.replacement, written.removal
                        yield Deprecation(change.symbol, change.parameter, release, False, entry, *plan)


def _stands(told: Deprecation, releases: list[CheckedRelease], newest: Api | None) -> bool:
    """Without a marker in the newest API, it is over if the symbol is gone, or had a marker and lost it."""
    if newest and told.since.new and (was := _state(told.since.new, told.path, told.parameter)) is not None:
        return not was and _state(newest, told.path, told.parameter) is not None
    return not any(
        (claim.written.change in ("removed", "moved") and is_within(told.path, claim.path))
        or (
            claim.written.change == "parameter-removed"
            and (claim.path, claim.written.parameter) == (told.path, told.parameter)
        )
        for release in releases[releases.index(told.since) + 1 :]
        for entry in release.entries
        for claim in entry.claims
    )


def _state(api: Api, path: str, parameter: str | None) -> bool | None:
    """Whether the symbol or parameter is marked as deprecated; None if there is none."""
    symbol = api.get(path)
    subject = symbol.parameter(parameter) if symbol and parameter else symbol
    return subject.is_deprecated if subject else None

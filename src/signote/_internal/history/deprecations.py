"""What is deprecated now, since when, and what is to become of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from signote._internal.api.change import notice_of
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease, History
from signote._internal.python.parameters import Parameter
from signote._internal.python.paths import is_excluded, is_within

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
    """Those that the source marks, and those that only an entry announces."""
    releases = history.oldest_first
    newest = next((release.new for release in reversed(releases) if release.new), None)
    found = {
        subject: Deprecation(*subject, *_since_marked(subject, releases), None, *notice_of(mark))
        for subject, mark in (_marked(newest) if newest else ())
        if not is_excluded(subject[0], history.project.reading.exclude)
    }
    marked = set(found)
    for claimed in _announced(releases):
        subject = (newest and newest.resolve(claimed.path)) or claimed.path, claimed.parameter
        if earlier := found.get(subject):
            first = min(earlier, claimed, key=lambda deprecation: releases.index(deprecation.since))
            found[subject] = replace(
                first,
                path=earlier.path,
                may_be_older=first.may_be_older and first.since is not claimed.since,
                entry=claimed.entry,
                replacement=claimed.replacement or earlier.replacement,
                removal=claimed.removal or earlier.removal,
            )
        else:
            found[subject] = claimed
    standing = [it for subject, it in found.items() if subject in marked or _stands(it, releases, newest)]
    return sorted(standing, key=lambda deprecation: (deprecation.path, deprecation.parameter or ""))


def _marked(api: Api) -> Iterator[tuple[_Subject, Symbol | Parameter]]:
    for path, symbol in api.symbols.items():
        if symbol.is_deprecated:
            yield (path, None), symbol
        else:
            yield from (((path, p.name), p) for p in symbol.parameters or () if p.is_deprecated)


def _since_marked(subject: _Subject, releases: list[CheckedRelease]) -> tuple[CheckedRelease, bool]:
    """The release, and whether it may have been earlier."""
    since = releases[-1]
    for release in reversed(releases):
        if release.new and not release.new.is_deprecated(*subject):
            return since, False
        since = release if release.new else since
    return since, True


def _announced(releases: list[CheckedRelease]) -> Iterator[Deprecation]:
    for release in releases:
        for entry in release.entries:
            for claim in entry.claims:
                written = claim.written
                if written.change == "deprecated" and not claim.verdict.is_refuted and entry.written.is_published:
                    for change in claim.shown_changes:
                        plan = written.replacement, written.removal
                        yield Deprecation(change.symbol, change.parameter, release, False, entry, *plan)


def _stands(claimed: Deprecation, releases: list[CheckedRelease], newest: Api | None) -> bool:
    """Whether a deprecation that only an entry announces still holds. It ends when the symbol or its marker goes."""
    path, parameter, then = claimed.path, claimed.parameter, claimed.since.new
    if newest and then and (was_marked := then.is_deprecated(path, parameter)) is not None:
        return not was_marked and newest.is_deprecated(path, parameter) is not None
    later = (entry for release in releases[releases.index(claimed.since) + 1 :] for entry in release.entries)
    return not any(
        (claim.written.kind.takes_path_away and is_within(path, claim.path))
        or (claim.written.change, claim.path, claim.written.parameter) == ("parameter-removed", path, parameter)
        for entry in later
        for claim in entry.claims
    )

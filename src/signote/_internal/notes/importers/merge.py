"""Joins the old notes of each release, and fits them into the changelog without adding any a second time."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.notes.model import Changelog, Entry, Problem, Release
from signote._internal.notes.write import unique_slug


def gather(parts: list[Release]) -> tuple[Release, ...]:
    """Oldest first, and the unreleased one last."""
    by_version: dict[Version | None, list[Release]] = {}
    for part in parts:
        by_version.setdefault(part.version, []).append(part)
    # One slug in two releases would mean a backport, where old notes only repeat themselves.
    taken: set[str] = set()
    releases = []
    for version in sorted(by_version, key=lambda version: (version is None, version)):
        same = by_version[version]
        entries = _merge_repeats([entry for part in same for entry in part.entries])
        width = max(len(str(len(entries))), 2)
        for index, entry in enumerate(entries):
            # Entries are shown in the order of their slugs, and a number keeps the order in which they were written.
            slug = unique_slug(entry.slug or f"{index + 1:0{width}} {entry.summary}", taken)
            entries[index] = replace(entry, slug=slug)
            taken.add(slug)
        date = next((part.date for part in same if part.date), None)
        highlights = "\n\n".join(part.highlights for part in same if part.highlights) or None
        contributors = tuple(dict.fromkeys(name for part in same for name in part.contributors))
        # `1.2` may head the page of a series whose first release is `1.2.0`.
        first = max(same, key=lambda part: len(part.name))
        releases.append(
            replace(first, entries=tuple(entries), date=date, highlights=highlights, contributors=contributors)
        )
    return tuple(releases)


def _merge_repeats(entries: list[Entry]) -> list[Entry]:
    """The same note for several issues is one entry."""
    merged: dict[Entry, Entry] = {}
    for entry in entries:
        key = replace(entry, slug="", issues=(), prs=())
        first = merged.get(key, entry)
        issues, prs = dict.fromkeys(first.issues + entry.issues), dict.fromkeys(first.prs + entry.prs)
        merged[key] = replace(first, issues=tuple(issues), prs=tuple(prs))
    return list(merged.values())


def merge(
    old: Sequence[Release], changelog: Changelog, project: Project, tagged: Mapping[Version, datetime.date]
) -> tuple[Changelog, list[Problem]]:
    """The changelog with the old notes in it, and the releases whose old notes are left out.

    A release whose notes tell no day, or only a month, gets the day on which it was `tagged`.
    """
    releases = {release.version: release for release in changelog.releases}
    problems = []
    for notes in (release for release in old if release.version):
        known = releases.get(notes.version)
        if known is None or not (known.complete and any(entry.is_published for entry in known.entries)):
            known = known or Release(notes.version, f"{project.changelog}/{notes.version}")
            known = replace(known, date=known.date or notes.date or tagged.get(_version(notes)))
            releases[notes.version] = _with_notes(known, notes)
        elif missing := _missing(notes.entries, known.entries):
            message = f"{known.name} already has its own entries, so its old notes are left out"
            fix = f"to add them all the same, write `complete: false` in {known.file}"
            problems.append(Problem(missing[0].file, missing[0].lines["summary"], message, fix))
    ordered = sorted(releases.values(), key=_version, reverse=True)
    for index, release in enumerate(ordered):
        if release.imported and release.previous is None:
            ordered[index] = replace(release, previous=_predecessor(release, ordered[index + 1 :]))
    coming = next((release for release in old if release.version is None), Release(None, ""))
    return Changelog(tuple(ordered), _unreleased(changelog, ordered, coming)), problems


def _with_notes(known: Release, notes: Release) -> Release:
    # The day that was published says more than the day of a tag, but not more than a correction made since.
    date = (known.date or notes.date) if known.imported else (notes.date or known.date)
    return replace(
        known,
        entries=known.entries + _missing(notes.entries, known.entries),
        date=date,
        highlights=known.highlights or notes.highlights,
        contributors=known.contributors or notes.contributors,
        yanked=notes.yanked if known.yanked is None else known.yanked,
        complete=known.complete and known.imported,
        imported=True,
        comment=notes.comment,
    )


def _unreleased(changelog: Changelog, releases: list[Release], coming: Release) -> Release:
    unreleased = changelog.unreleased
    # A fragment stays where it was, so it is still there after its entry has been released.
    shipped = [entry for release in changelog.releases if not release.imported for entry in release.entries]
    if added := _missing(coming.entries, [*unreleased.entries, *shipped]):
        contributors = unreleased.contributors or coming.contributors
        unreleased = replace(unreleased, entries=unreleased.entries + added, contributors=contributors, complete=False)
    is_shipped = any(release.highlights == coming.highlights for release in changelog.releases if release.highlights)
    if not is_shipped:
        unreleased = replace(unreleased, highlights=unreleased.highlights or coming.highlights)
    has_baseline = any(release.snapshot for release in releases if release.version == unreleased.previous)
    if releases and not has_baseline and releases[0].imported:
        unreleased = replace(unreleased, previous=releases[0].version, complete=False)
    return unreleased


def _missing(notes: Iterable[Entry], known: Sequence[Entry]) -> tuple[Entry, ...]:
    """An entry is known by its slug if its text was edited, and by its text if it was renamed."""
    slugs, texts = {entry.slug for entry in known}, set(map(_wording, known))
    return tuple(note for note in notes if note.slug not in slugs and _wording(note) not in texts)


def _wording(entry: Entry) -> tuple[str | None, ...]:
    return entry.area, *re.findall(r"\w+|[^\x00-\x7f]", f"{entry.summary} {entry.details or ''}"), *entry.issues[:1]


def _predecessor(release: Release, lower: list[Release]) -> Version | None:
    """The next lower version, unless that is a patch of an older series which came out later."""
    for other in lower:
        version = _version(other)
        is_later = release.date and other.date and other.date > release.date
        if not (is_later and version.micro and version.release[:2] != _version(release).release[:2]):
            return version
    return None


def _version(release: Release) -> Version:
    assert release.version
    return release.version

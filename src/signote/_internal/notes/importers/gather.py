"""Joins what several headings or files say of one release, and names its entries."""

from dataclasses import replace

from packaging.version import Version

from signote._internal.notes.model import Entry, Release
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
        releases.append(
            replace(same[0], entries=tuple(entries), date=date, highlights=highlights, contributors=contributors)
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

"""Release notes as plain data: what the JSON export holds, and what a template is given."""

import json
from collections.abc import Iterable
from typing import Any

from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedClaim, CheckedEntry
from signote._internal.history.model import CheckedRelease
from signote._internal.render.export.release_notes import ReleaseNotes, release_notes
from signote._internal.render.links import author_url, issue_url, pr_url
from signote._internal.render.plain import printable_json

GENERATOR = "signote"
FORMAT = 1


def format_json(project: Project, releases: Iterable[CheckedRelease]) -> str:
    return printable_json(as_data(project, releases))


def is_export(text: str) -> bool:
    """Whether `format_json` wrote this."""
    return "".join(text.split()).startswith(f'{{"generator":"{GENERATOR}"')


def is_same(old: str, new: str) -> bool:
    """Whether the two hold the same data, however they are laid out."""
    try:
        return old == new or bool(json.loads(old) == json.loads(new))
    except (ValueError, RecursionError):
        return False


def as_data(project: Project, releases: Iterable[CheckedRelease]) -> dict[str, Any]:
    return {
        "generator": GENERATOR,
        "format": FORMAT,
        "project": {"name": project.name, "title": project.title, "package": project.package, "notice": project.notice},
        "types": {type: title for type, title in project.types.items() if type != "internal"},
        "releases": [_release(project, release_notes(project, release)) for release in releases],
    }


def _release(project: Project, notes: ReleaseNotes) -> dict[str, Any]:
    release = notes.release
    return {
        "version": release.name,
        "date": release.date.isoformat() if release.date else None,
        "previous": notes.previous,
        "highlights": release.highlights,
        "yanked": release.yanked,
        "complete": release.complete,
        "entries": [_entry(project, entry) for entry in notes.entries],
        "undocumented": [
            {"change": c.change, "symbol": c.symbol, "parameter": c.parameter, "to": c.to, "breaking": c.breaking}
            for c in notes.undocumented
        ],
        "contributors": _people(project, notes.contributors),
    }


def _entry(project: Project, entry: CheckedEntry) -> dict[str, Any]:
    written = entry.written
    return {
        "slug": written.slug,
        "type": written.type,
        "breaking": entry.is_breaking,
        "area": written.area,
        "summary": written.summary,
        "details": written.details,
        "migration": written.migration,
        "api": [_claim(project, claim) for claim in entry.claims],
        "issues": [{"id": id, "url": issue_url(project, id)} for id in written.issues],
        "prs": [{"id": id, "url": pr_url(project, id)} for id in written.prs],
        "authors": _people(project, written.authors),
        "also_in": list(entry.also_in),
    }


def _claim(project: Project, claim: CheckedClaim) -> dict[str, Any]:
    written = claim.written
    return {
        "change": written.change,
        "symbol": claim.path,
        "parameter": written.parameter,
        "to": written.to and project.expand(written.to),
        "default": written.default,
        "value": written.value,
        "replacement": written.replacement,
        "removal": written.removal,
        "breaking": claim.breaking,
        "verdict": claim.verdict.name,
    }


def _people(project: Project, names: Iterable[str]) -> list[dict[str, str | None]]:
    return [{"name": name, "url": author_url(project, name)} for name in names]

"""Release notes as plain data: what the JSON export holds, and what a template is given."""

from collections.abc import Iterable
from typing import Any

from signote._internal.config.model import Project
from signote._internal.history.model import Chapter, Judgement, Note
from signote._internal.render.export.release_notes import Outline, outline
from signote._internal.render.links import author_url, issue_url, pr_url
from signote._internal.render.plain import printable_json

GENERATOR = "signote"
FORMAT = 1


def format_json(project: Project, chapters: Iterable[Chapter]) -> str:
    return printable_json(as_data(project, chapters))


def is_export(text: str) -> bool:
    """Whether `format_json` wrote this."""
    return text.replace(" ", "").replace("\n", "").startswith(f'{{"generator":"{GENERATOR}"')


def as_data(project: Project, chapters: Iterable[Chapter]) -> dict[str, Any]:
    return {
        "generator": GENERATOR,
        "format": FORMAT,
        "project": {"name": project.name, "title": project.title, "package": project.package, "notice": project.notice},
        "types": {type: title for type, title in project.types.items() if type != "internal"},
        "releases": [_release(project, outline(project, chapter)) for chapter in chapters],
    }


def _release(project: Project, outline: Outline) -> dict[str, Any]:
    release = outline.release
    return {
        "version": release.name,
        "date": release.date.isoformat() if release.date else None,
        "previous": outline.previous,
        "highlights": release.highlights,
        "yanked": release.yanked,
        "complete": release.complete,
        "entries": [_entry(project, note) for note in outline.notes],
        "undocumented": [
            {"change": c.change, "symbol": c.symbol, "parameter": c.parameter, "to": c.to, "breaking": c.breaking}
            for c in outline.undocumented
        ],
        "contributors": _people(project, outline.contributors),
    }


def _entry(project: Project, note: Note) -> dict[str, Any]:
    entry = note.entry
    return {
        "slug": entry.slug,
        "type": entry.type,
        "breaking": note.is_breaking,
        "area": entry.area,
        "summary": entry.summary,
        "details": entry.details,
        "migration": entry.migration,
        "api": [_claim(project, judgement) for judgement in note.claims],
        "issues": [{"id": id, "url": issue_url(project, id)} for id in entry.issues],
        "prs": [{"id": id, "url": pr_url(project, id)} for id in entry.prs],
        "authors": _people(project, entry.authors),
        "also_in": list(note.also_in),
    }


def _claim(project: Project, judgement: Judgement) -> dict[str, Any]:
    claim = judgement.claim
    return {
        "change": claim.change,
        "symbol": judgement.path,
        "parameter": claim.parameter,
        "to": claim.to and project.expand(claim.to),
        "default": claim.default,
        "value": claim.value,
        "replacement": claim.replacement,
        "removal": claim.removal,
        "breaking": judgement.breaking,
        "verdict": judgement.verdict,
    }


def _people(project: Project, names: Iterable[str]) -> list[dict[str, str | None]]:
    return [{"name": name, "url": author_url(project, name)} for name in names]

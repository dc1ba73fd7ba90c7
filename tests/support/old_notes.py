"""Reads the changelog of an invented package."""

from textwrap import dedent

from signote._internal.config.model import Links, Project
from signote._internal.notes.importers.read import read_old_notes

LINKS = Links(issue="https://example.com/kiln/issues/{id}", pr="https://example.com/kiln/pull/{id}")


def read_at(folder, text, name):
    (folder / name).write_text(dedent(text), encoding="utf-8")
    return read_old_notes(folder / name, Project("kiln", folder, "kiln", "kiln", "kiln", "", links=LINKS))


def dates(notes):
    return {release.name: release.date and str(release.date) for release in notes.releases}


def rows(release):
    return [(entry.type, entry.area, entry.summary) for entry in release.entries]

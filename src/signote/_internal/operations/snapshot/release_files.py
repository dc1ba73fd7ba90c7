"""Writes into a changelog that people write in too, and keeps every word of theirs."""

from dataclasses import replace
from typing import Any

from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.files import append_lines, is_inside, project_file, remove_drafts, write_atomically
from signote._internal.notes.model import RELEASE_FILE, Release
from signote._internal.notes.parse import parse_release
from signote._internal.notes.write import format_release, format_value
from signote._internal.sources.directory import DirectoryTree


def write_file(project: Project, file: str, content: str | bytes) -> None:
    write_atomically(project_file(project.root, file), content)


def tidy_up(project: Project) -> None:
    """Delete the temporary files of a run that was killed."""
    for folder in (project.root / project.changelog).glob("*/"):
        if is_inside(folder, project.root):
            remove_drafts(folder)


def fill_in(project: Project, release: Release, **facts: Any) -> None:
    """Create the release's file, or add the facts that it leaves out."""
    facts = {key: value for key, value in facts.items() if value is not None}
    if release.file is None:
        write_file(project, f"{release.folder}/{RELEASE_FILE}", format_release(replace(release, **facts)))
        return
    data = DirectoryTree(project.root).read(release.file)
    written = _parse(data, release)
    # A complete release without a `previous` is the first baseline: with one, it would owe entries.
    if written is None or (written.complete and release.version):
        return
    missing = {key: value for key, value in facts.items() if key in ("date", "previous") and not getattr(written, key)}
    if missing:
        completed = replace(written, **missing)
        longer = format_release(completed).encode() if _is_untouched(data, written) else _append(data, missing)
        if _parse(longer, release) == completed:
            write_file(project, release.file, longer)


def relink(project: Project, release: Release, previous: Version) -> bool:
    """Change `previous`, if nobody has written anything that depends on it."""
    if release.file is None or release.entries or release.highlights or (release.version and release.complete):
        return False
    if not _is_untouched(DirectoryTree(project.root).read(release.file), release):
        return False
    write_file(project, release.file, format_release(replace(release, previous=previous)))
    return True


def _is_untouched(data: bytes, release: Release) -> bool:
    return data.replace(b"\r\n", b"\n") == format_release(release).encode()


def _append(data: bytes, facts: dict[str, Any]) -> bytes:
    lines = "".join(format_value(key, str(value)) for key, value in facts.items())
    return append_lines(data, RELEASE_FILE, lines)


def _parse(data: bytes, release: Release) -> Release | None:
    written, _, problems = parse_release(data, release.file or "", Release(release.version, release.folder))
    return None if problems else written

"""Turning a changelog into one document, and keeping a file in step with it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.files import decode, encode_like, project_file, remove_drafts, splice, write_atomically
from signote._internal.history.model import CheckedRelease, History
from signote._internal.notes.model import Changelog, Release
from signote._internal.render.export import data, seals
from signote._internal.render.export.document import Document, format_document, format_template, is_rst_file
from signote._internal.sources.directory import DirectoryTree


@dataclass(frozen=True)
class Update:
    """What a file has to become to hold a document."""

    path: Path
    name: str
    """What to call the file in a message."""
    content: bytes | None
    """None if the file is up to date."""
    is_stale: bool = False
    """The notes have changed, and not just what signote makes of them."""
    objection: SignoteError | None = None
    """Why the file must not be written."""

    def insist(self) -> None:
        if self.objection:
            raise self.objection

    def write(self) -> None:
        self.insist()
        if self.content is not None:
            remove_drafts(self.path)
            write_atomically(self.path, self.content)


def export(
    history: History,
    *,
    version: str | None = None,
    style: str | None = None,
    template: Path | None = None,
    output: str | None = None,
) -> Document:
    """One release, or all that are out. Without `style` and `template` the project's settings decide.

    `output` is the file that it is for, whose suffix chooses the markup. What is printed is as for the project's own.
    """
    project = history.project
    releases = _releases(history, version, newest_only=style == "github")
    if output is None:
        is_own = not (style or template)
        output = project.export if is_own else None
    else:
        own_file = os.path.realpath(project.root / project.export) if project.export else None
        is_own = os.path.realpath(output) == own_file
    if is_own and version is None and (after := project.export_after):
        releases = [release for release in releases if release.version and release.version > after]
    folders = [folder for release in releases for folder in (release.written, *release.folded)]
    refuse_misread(history.changelog, folders, include_strays=version is None)

    if template:
        source, file = template.read_bytes(), str(template)
    elif project.export_template and not style:
        source, file = DirectoryTree(project.root).read(project.export_template), project.export_template
    else:
        return format_document(project, releases, style, is_whole=version is None, file=output)
    return format_template(project, releases, decode(source, file), file, is_rst=is_rst_file(output))


def release_name(history: History, name: str) -> str:
    """The version in one of the project's tags. Any other name stays as it is."""
    before, _, after = history.project.tag.partition("{version}")
    found = re.fullmatch(
        rf"{re.escape(before.removesuffix('v'))}(v?\d.*){re.escape(after)}", name.removeprefix("refs/tags/")
    )
    return found[1] if found and not history.get(name) else name


def refuse_misread(changelog: Changelog, releases: list[Release], *, include_strays: bool) -> None:
    """Stop at any file that these releases would lose. A stray one, outside all releases, may be anyone's."""
    wanted = tuple(f"{release.folder}/" for release in releases)
    known = tuple(f"{release.folder}/" for release in (*changelog.releases, changelog.unreleased))
    problems = [
        f"\n  {problem.file}:{problem.line}: {problem.message}"
        for problem in changelog.problems
        if (path := problem.file + "/").startswith(wanted) or (include_strays and not path.startswith(known))
    ]
    if problems:
        message = "the notes would be incomplete, because not everything can be read as it was meant:"
        raise SignoteError(message + "".join(problems), "`signote check` shows how to correct each")


def plan_own_file(history: History) -> Update | None:
    """The update to the file that the project's settings name, if they name one."""
    project = history.project
    if project.export is None:
        return None
    return plan_file(project_file(project.root, project.export), project.export, export(history))


def plan_file(path: Path, name: str, document: Document) -> Update:
    """The update to any file. It keeps its encoding, its line ends and the text around its markers."""
    if path.exists() and not path.is_file():
        raise SignoteError("this is not an ordinary file", "name a file, or `-` for standard output", name)
    path = Path(os.path.realpath(path))
    if blocker := next((folder for folder in path.parents if folder.is_file()), None):
        raise SignoteError(f"`{blocker.name}` is a file, not a folder", "export to another place", name)
    saved = path.read_bytes() if path.exists() else b""
    old = decode(saved, name)
    around = None if document.is_json else seals.split_at_markers(old, name)
    before, own, _ = around or ("", old, "")
    new = document.as_file(between_markers=around is not None)
    if around:
        new = f"\n{new}\n"
    is_same = data.is_same(own, new) if document.is_json else seals.reads_the_same(own, new, document.is_rst)
    if is_same and path.exists():
        return Update(path, name, None)

    new = seals.with_layout_of(own, new, document.is_rst)
    line = None if data.is_export(own) else seals.first_lost_line(own, new, document.is_rst)
    objection = _objection(name, own, before.count("\n") + line, around is not None, document.is_rst) if line else None
    is_stale = document.is_json or not (saved and seals.has_same_basis(own, new, document.is_rst))
    start = before.count("\n")
    content = splice(saved, start, start + own.count("\n"), new) if around else encode_like(new, saved)
    return Update(path, name, content, is_stale, objection)


def _objection(name: str, own: str, line: int, has_markers: bool, is_rst: bool) -> SignoteError:
    if has_markers:
        fix = "move your text into an entry or outside the markers, then delete what is between them"
    elif seals.is_sealed(own):
        fix = "move your text into an entry or a release's `highlights`, then delete the file and export again"
    else:
        fix = (
            f"bring its notes in with `signote import {name}` and then delete it; or keep it, and add the two lines\n"
            f"         {' and '.join(seals.markers(is_rst))} where signote may write"
        )
        return SignoteError("signote did not write this file, and will not overwrite it", fix, name)
    return SignoteError("this part was edited after signote wrote it, and the edit would be lost", fix, name, line)


def _releases(history: History, version: str | None, *, newest_only: bool) -> list[CheckedRelease]:
    if version is not None:
        return [history.find(release_name(history, version))]
    releases = [release for release in history.releases if release.name not in history.folded_into]
    if newest_only and not releases:
        raise SignoteError("there is no release yet", "`--version unreleased` shows what the first one will say")
    return releases[:1] if newest_only else releases

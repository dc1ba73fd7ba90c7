"""A finished export, and how it goes into a file."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import PurePath

from signote._internal.config.model import Project
from signote._internal.history.model import CheckedRelease
from signote._internal.render.export import data, formats, github, seals
from signote._internal.render.export.look import Look
from signote._internal.render.export.prose import prose
from signote._internal.render.export.release_notes import ReleaseNotes, release_notes
from signote._internal.render.export.seals import Passage

_entry_facts = attrgetter("slug", "type", "area", "summary", "details", "migration", "issues", "prs", "authors")
_claim_facts = attrgetter("change", "symbol", "parameter", "to", "default", "value", "replacement", "removal")


@dataclass(frozen=True)
class Document:
    passages: tuple[Passage, ...]
    is_whole: bool = False
    """It is the whole history, in one of the built-in shapes."""
    title: Passage | None = None
    """What a file of its own starts with. Between markers the text around them does that."""
    is_json: bool = False
    is_rst: bool = False

    def as_output(self) -> str:
        """The whole history is printed as its file has it, so that the output can be redirected there."""
        if self.is_whole:
            return self.as_file()
        return "\n\n".join(passage.text.rstrip("\n") for passage in self.passages) + "\n"

    def as_file(self, *, between_markers: bool = False) -> str:
        if self.is_json:
            return self.as_output()
        if self.is_whole and not between_markers:
            passages = (self.title, *self.passages) if self.title else self.passages
            return f"{seals.header(self.is_rst)}\n\n{seals.seal(passages, self.is_rst)}".rstrip() + "\n"
        return seals.seal(self.passages, self.is_rst)


def is_rst_file(name: str | None) -> bool:
    return PurePath(name or "").suffix.lower() == ".rst"


def format_document(
    project: Project, releases: Sequence[CheckedRelease], style: str | None, *, is_whole: bool, file: str | None
) -> Document:
    """The releases in a built-in style, or else the project's, for a file of this name. "github" takes exactly one."""
    chosen = style or project.export_style
    if chosen == "json":
        return Document((Passage(data.format_json(project, releases)),), is_json=True)
    if chosen == "github":
        (release,) = releases
        body = github.format_body(project, _notes(project, release))
        return Document((Passage(body, partial(_basis, release, chosen)),))

    is_rst, title = chosen == "rst" or is_rst_file(file), None
    if chosen == "keep-a-changelog":
        shape, look = formats.as_keep_a_changelog, formats.KEEP_A_CHANGELOG_RST if is_rst else formats.KEEP_A_CHANGELOG
        title = Passage(formats.RST_TITLE if is_rst else formats.TITLE, lambda: formats.TITLE)
    else:
        shape, look = formats.as_tensorflow, formats.TENSORFLOW_RST if is_rst else formats.TENSORFLOW
    if chosen == project.export_style and look.is_rst == (chosen == "rst" or is_rst_file(project.export)):
        look = _as_configured(look, project)
    passages = [Passage(shape(project, _notes(project, one), look), partial(_basis, one, chosen)) for one in releases]
    if (notice := project.notice) and (releases or not project.export_after):
        passages.insert(0, Passage(look.text(prose(notice).markdown), lambda: notice))
    return Document(tuple(passages), is_whole, title, is_rst=is_rst)


def format_template(
    project: Project, releases: Sequence[CheckedRelease], source: str, file: str, *, is_rst: bool
) -> Document:
    from signote._internal.render.export.template import render_template

    text = render_template(source, file, data.as_data(project, releases))
    basis = source + "".join(_basis(release, "template") for release in releases)
    return Document((Passage(text, lambda: basis),), is_rst=is_rst)


def _notes(project: Project, release: CheckedRelease) -> ReleaseNotes:
    notes = release_notes(project, release)
    return notes if project.export_undocumented else replace(notes, undocumented=())


def _as_configured(look: Look, project: Project) -> Look:
    bullet = f"{project.export_bullet} " if project.export_bullet else look.bullet
    return Look(project.export_heading or look.heading, project.export_section or look.section, bullet, look.is_rst)


def _basis(release: CheckedRelease, style: str) -> str:
    """All that a release's notes follow from, but for how APIs are compared, which `exclude` and upgrades change."""
    history, project = release.history, release.history.project
    facts: list[object] = [style, project.title, project.alias, project.notice, project.tag, project.repository]
    facts += [astuple(project.links), list(project.types.items())]
    # Only where they are set, so that the checksums of a project without them stay as they were.
    facts += filter(None, (project.export_heading, project.export_section, project.export_bullet))
    if not project.export_undocumented:
        facts.append("documented only")
    facts.append(bool(release.previous and release.previous.written.snapshot))
    for written in (release.written, *release.folded):
        facts += [written.name, str(written.date), str(written.previous), written.highlights, written.yanked]
        facts += [written.complete, bool(written.snapshot)]
        for entry in written.entries:
            facts += [_entry_facts(entry), list(map(_claim_facts, entry.claims)), history.also_in(entry, release)]
    return ascii(facts)  # What `repr` escapes depends on the Python.

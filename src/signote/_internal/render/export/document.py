"""A finished export, and how it goes into a file."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from operator import attrgetter
from pathlib import PurePath

from signote._internal.config.model import Project
from signote._internal.history.model import CheckedRelease
from signote._internal.render.export import data, github, keep_a_changelog, seals, tensorflow
from signote._internal.render.export.prose import prose
from signote._internal.render.export.release_notes import release_notes
from signote._internal.render.export.seals import Passage

_SHAPES = {
    "tensorflow": tensorflow.format_release,
    "keep-a-changelog": keep_a_changelog.format_release,
    "github": github.format_body,
}
_entry_facts = attrgetter("slug", "type", "area", "summary", "details", "migration", "issues", "prs", "authors")
_claim_facts = attrgetter("change", "symbol", "parameter", "to", "default", "value", "replacement", "removal")


@dataclass(frozen=True)
class Document:
    passages: tuple[Passage, ...]
    is_whole: bool = False
    """It is the whole history, in one of the built-in shapes."""
    title: str | None = None
    """What a file of its own starts with. Between markers the text around them does that."""
    is_json: bool = False

    def as_output(self) -> str:
        """The whole history is printed as its file has it, so that the output can be redirected there."""
        if self.is_whole:
            return self.as_file("")
        return "\n\n".join(passage.text.rstrip("\n") for passage in self.passages) + "\n"

    def as_file(self, name: str, *, between_markers: bool = False) -> str:
        if self.is_json:
            return self.as_output()
        if self.is_whole and not between_markers:
            passages = (Passage(self.title), *self.passages) if self.title else self.passages
            return f"{seals.HEADER}\n\n{seals.seal(passages)}".rstrip() + "\n"
        is_rst = PurePath(name).suffix.lower() == ".rst"
        return seals.seal(self.passages, seals.RST_COMMENT if is_rst else seals.MARKDOWN_COMMENT)


def format_document(project: Project, releases: Sequence[CheckedRelease], style: str, *, is_whole: bool) -> Document:
    """The releases in a built-in style. "github" takes exactly one."""
    if style == "json":
        return Document((Passage(data.format_json(project, releases)),), is_json=True)

    format_release = _SHAPES[style]
    passages = [Passage(format_release(project, release_notes(project, one)), _basis(one, style)) for one in releases]
    if project.notice and style != "github":
        passages.insert(0, Passage(prose(project.notice).markdown, project.notice))
    title = keep_a_changelog.TITLE if style == "keep-a-changelog" else None
    return Document(tuple(passages), is_whole and style != "github", title)


def format_template(project: Project, releases: Sequence[CheckedRelease], source: str, file: str) -> Document:
    from signote._internal.render.export.template import render_template

    text = render_template(source, file, data.as_data(project, releases))
    return Document((Passage(text, source + "".join(_basis(release, "template") for release in releases)),))


def _basis(release: CheckedRelease, style: str) -> str:
    """All that a release's notes follow from, but for how APIs are compared, which `exclude` and upgrades change."""
    history, project = release.history, release.history.project
    facts: list[object] = [style, project.title, project.alias, project.notice, project.tag, project.repository]
    facts += [astuple(project.links), list(project.types.items())]
    facts.append(bool(release.previous and release.previous.written.snapshot))
    for written in (release.written, *release.folded):
        facts += [written.name, str(written.date), str(written.previous), written.highlights, written.yanked]
        facts += [written.complete, bool(written.snapshot)]
        for entry in written.entries:
            facts += [_entry_facts(entry), list(map(_claim_facts, entry.claims)), history.also_in(entry, release)]
    return ascii(facts)  # What `repr` escapes depends on the Python.

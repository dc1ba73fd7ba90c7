"""A finished export, and how it goes into a file."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from operator import attrgetter
from pathlib import PurePath

from signote._internal.config.model import Project
from signote._internal.history.model import Chapter
from signote._internal.render.export import data, github, keep_a_changelog, seals, tensorflow
from signote._internal.render.export.prose import prose
from signote._internal.render.export.release_notes import outline
from signote._internal.render.export.seals import Part

_SHAPES = {
    "tensorflow": tensorflow.format_release,
    "keep-a-changelog": keep_a_changelog.format_release,
    "github": github.format_body,
}
_told = attrgetter("slug", "type", "area", "summary", "details", "migration", "issues", "prs", "authors")
_claimed = attrgetter("change", "symbol", "parameter", "to", "default", "value", "replacement", "removal")


@dataclass(frozen=True)
class Document:
    parts: tuple[Part, ...]
    is_whole: bool = False
    """It is the whole history, in one of the built-in shapes."""
    title: str | None = None
    """What a file of its own starts with. Between markers the text around them does that."""
    is_json: bool = False

    def as_output(self) -> str:
        """The whole history is printed as its file has it, so that the output can be redirected there."""
        return self.as_file("") if self.is_whole else "\n\n".join(part.text.rstrip("\n") for part in self.parts) + "\n"

    def as_file(self, name: str, *, between_markers: bool = False) -> str:
        if self.is_json:
            return self.as_output()
        if self.is_whole and not between_markers:
            parts = (Part(self.title), *self.parts) if self.title else self.parts
            return f"{seals.HEADER}\n\n{seals.seal(parts)}".rstrip() + "\n"
        is_rst = PurePath(name).suffix.lower() == ".rst"
        return seals.seal(self.parts, seals.RST_COMMENT if is_rst else seals.MARKDOWN_COMMENT)


def format_document(project: Project, chapters: Sequence[Chapter], style: str, *, is_whole: bool) -> Document:
    """`style` "github" takes exactly one chapter."""
    if style == "json":
        return Document((Part(data.format_json(project, chapters)),), is_json=True)

    format_release = _SHAPES[style]
    parts = [Part(format_release(project, outline(project, chapter)), _basis(chapter, style)) for chapter in chapters]
    if project.notice and style != "github":
        parts.insert(0, Part(prose(project.notice).markdown, project.notice))
    title = keep_a_changelog.TITLE if style == "keep-a-changelog" else None
    return Document(tuple(parts), is_whole and style != "github", title)


def format_template(project: Project, chapters: Sequence[Chapter], source: str, file: str) -> Document:
    from signote._internal.render.export.template import render_template

    text = render_template(source, file, data.as_data(project, chapters))
    return Document((Part(text, source + "".join(_basis(chapter, "template") for chapter in chapters)),))


def _basis(chapter: Chapter, style: str) -> str:
    """All that a release's notes follow from, but for how APIs are compared, which `exclude` and upgrades change."""
    history, project = chapter.history, chapter.history.project
    facts: list[object] = [style, project.title, project.alias, project.notice, project.tag, project.repository]
    facts += [astuple(project.links), list(project.types.items())]
    facts.append(bool(chapter.previous and chapter.previous.release.snapshot))
    for release in (chapter.release, *chapter.folded):
        facts += [release.name, str(release.date), str(release.previous), release.highlights, release.yanked]
        facts += [release.complete, bool(release.snapshot)]
        for entry in release.entries:
            facts += [_told(entry), [_claimed(claim) for claim in entry.claims], history.also_in(entry, chapter)]
    return ascii(facts)  # What `repr` escapes depends on the Python.

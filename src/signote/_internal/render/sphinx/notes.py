"""All releases as sections of a Sphinx document, with what the site's page of each one says."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_id

from signote._internal.api.signature import signature_parts
from signote._internal.api.symbol import Symbol
from signote._internal.history.model import CheckedRelease
from signote._internal.render import links
from signote._internal.render.changes import advice, explain
from signote._internal.render.site.cards import Card
from signote._internal.render.site.context import Site
from signote._internal.render.site.release import ShownEntry, release_sections
from signote._internal.render.sphinx.text import Text, code_block, last_paragraph

_WIDTH = 80


@dataclass(frozen=True)
class Notes:
    site: Site
    env: BuildEnvironment
    document: nodes.document

    @property
    def text(self) -> Text:
        return Text(self.site, self.env)

    def sections(self) -> Iterator[nodes.Node]:
        """Newest first. A pre-release that a final has taken in is told there."""
        yield from self.text.blocks(self.site.project.notice or "")
        folded = self.site.history.folded_into
        yield from (self._release(it) for it in reversed(self.site.releases) if it.name not in folded)

    def _release(self, release: CheckedRelease) -> nodes.Element:
        site, written, title = self.site, release.written, str(release.version or "Unreleased")
        section = nodes.section("", nodes.title("", title))
        self._name(section, release.name, title, *(site.release_id(it.name) for it in (written, *release.folded)))
        if written.date:
            section += nodes.paragraph("", f"Released {written.date}.")
        if written.yanked is not None:
            section += nodes.warning(
                "", nodes.paragraph("", "This release was yanked."), *self.text.blocks(written.yanked)
            )
        section += self.text.blocks(release.as_published.written.highlights or "")
        for part in release_sections(site, release):
            items = [self._entry(item) for items in part.items.values() for item in items]
            items += [nodes.list_item("", *self._card(card)) for cards in part.cards.values() for card in cards]
            section += [nodes.rubric("", part.title), nodes.bullet_list("", *items)]
        if gaps := " ".join(site.not_compared(release.as_published)):
            section += nodes.paragraph("", "", nodes.emphasis("", "", *self.text.ticked(gaps)))
        return section

    def _entry(self, shown: ShownEntry) -> nodes.Element:
        project, written = self.site.project, shown.entry.written
        item = nodes.list_item("", *self.text.blocks(written.summary))
        self._name(item, f"{shown.entry.release.name}-{written.slug}", written.slug, self.site.note_id(shown.entry))
        credits = [
            *((links.tracker_label(id), links.issue_url(project, id)) for id in written.issues),
            *((f"PR {links.tracker_label(id)}", links.pr_url(project, id)) for id in written.prs),
            *((name, links.author_url(project, name)) for name in written.authors),
        ]
        for label, url in credits:
            credit = nodes.reference("", label, refuri=url) if url else nodes.Text(label)
            last_paragraph(item).extend([nodes.Text(" "), credit])
        item += self.text.blocks(written.details or "")
        if written.migration:
            body = self.text.blocks(written.migration)
            item += nodes.admonition("", nodes.title("", "Migration"), *body, classes=["important"])
        item += [node for card in shown.cards for node in self._card(card)]
        return item

    def _card(self, card: Card) -> Iterator[nodes.Node]:
        abbreviate = self.site.project.abbreviate
        told = (", ".join((explain(it.change, abbreviate), *advice(*it.plan, abbreviate))) for it in card.lines)
        yield nodes.paragraph("", "", *self.text.ticked(f"`{abbreviate(card.path)}`: {'; '.join(told)}."))
        before, after = _declaration(card.path, card.before), _declaration(card.new_path, card.after)
        if before and after and before != after:
            if len("".join(before)) <= _WIDTH and len("".join(after)) <= _WIDTH:
                before, after = [_on_one_line(before)], [_on_one_line(after)]
            _, _, _, *lines = difflib.unified_diff(before, after, n=len(before))
            yield code_block("\n".join(f"{line[0]} {line[1:]}" for line in lines), "diff")
        elif after and not before:
            yield code_block("\n".join(after) if len("".join(after)) > _WIDTH else _on_one_line(after), "python")

    def _name(self, node: nodes.Element, anchor: str, title: str, *labels: str) -> None:
        node["ids"] = [id := make_id(self.env, self.document, "release", anchor)]
        self.document.ids[id] = node
        for label in labels:
            self.env.domains.standard_domain.note_hyperlink_target(label.lower(), self.env.docname, id, title)


def _declaration(path: str, symbol: Symbol | None) -> list[str]:
    """With a line for each parameter. Empty if it has no signature."""
    if symbol is None or symbol.parameters is None:
        return []
    head, parameters, tail = signature_parts(path, symbol)
    return [head, *(f"    {text}," for _, text in parameters), tail]


def _on_one_line(lines: list[str]) -> str:
    return lines[0] + " ".join(line.strip() for line in lines[1:-1]).removesuffix(",") + lines[-1]

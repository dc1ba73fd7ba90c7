"""The notes as Sphinx content.

People's text becomes docutils nodes without passing through Sphinx's parser, so no role or directive in it can act.
"""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from docutils import nodes
from markdown_it.tree import SyntaxTreeNode
from pygments.lexers import get_all_lexers
from sphinx import addnodes
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_id

from signote._internal.api.signature import signature_parts
from signote._internal.api.symbol import Symbol
from signote._internal.history.model import CheckedRelease
from signote._internal.render import links
from signote._internal.render.changes import advice, explain
from signote._internal.render.labels import Label
from signote._internal.render.markdown import parse, repository_file
from signote._internal.render.markup import Reference, reference_at
from signote._internal.render.plain import printable
from signote._internal.render.site.cards import Card
from signote._internal.render.site.context import Site
from signote._internal.render.site.release import ShownEntry, release_sections

OTHER_NAMES = "signote:names"
"""Marks a cross-reference as signote's, and holds the further paths that its symbol may be documented under."""

_ELEMENTS: Mapping[str, Callable[..., nodes.Element]] = {
    "paragraph": nodes.paragraph,
    "heading": nodes.rubric,
    "bullet_list": nodes.bullet_list,
    "list_item": nodes.list_item,
    "blockquote": nodes.block_quote,
    "thead": nodes.thead,
    "tbody": nodes.tbody,
    "tr": nodes.row,
    "em": nodes.emphasis,
    "strong": nodes.strong,
    "footnote_block": nodes.enumerated_list,
    "footnote": nodes.list_item,
}
_WIDTH = 80
_VERSION_TYPES = {"Added": "versionadded", "Changed": "versionchanged", "Deprecated": "deprecated"}


@dataclass(frozen=True)
class Text:
    site: Site
    env: BuildEnvironment

    def blocks(self, markdown: str) -> list[nodes.Node]:
        return self._all(SyntaxTreeNode(parse(printable(markdown), {})).children)

    def ticked(self, text: str) -> list[nodes.Node]:
        """Plain text with code in backticks."""
        parts = enumerate(printable(text).split("`"))
        return [self.code(part) if number % 2 else nodes.Text(part) for number, part in parts]

    def code(self, code: str) -> nodes.Element:
        """A link to the reference if it names a symbol."""
        literal, path = nodes.literal(code, code), self.site.path_in(code)
        return self._reference(Reference("obj", path), [literal]) if path else literal

    def label(self, label: Label) -> list[nodes.Node]:
        note = self.site.note_id(label.entry) if label.entry else self.site.release_id(label.release.name)
        title = self._reference(Reference("ref", note), [nodes.Text(label.title)])
        link = nodes.inline("", "", title, classes=["versionmodified", label.word.lower()])
        return [link, *self.ticked(f": {label.text}." if label.text else ".")]

    def label_block(self, label: Label) -> nodes.Element:
        """As Sphinx's own `versionadded` is, so that a theme draws both alike."""
        subject = self.ticked(f"Parameter `{label.parameter}`: ") if label.parameter else []
        paragraph = nodes.paragraph("", "", *subject, *self.label(label))
        if label.release.version is None:  # Other extensions parse that node's version.
            return nodes.container("", paragraph, classes=[_VERSION_TYPES[label.word]])
        return addnodes.versionmodified("", "", paragraph, type=_VERSION_TYPES[label.word], version=label.release.name)

    def _all(self, tree: Iterable[SyntaxTreeNode], *, is_linked: bool = False) -> list[nodes.Node]:
        return [node for branch in tree for node in self._convert(branch, is_linked)]

    def _convert(self, node: SyntaxTreeNode, is_linked: bool) -> list[nodes.Node]:
        children = self._all(node.children, is_linked=is_linked or node.type in ("link", "image"))
        match node.type:
            case "text" | "softbreak" | "hardbreak":
                return [nodes.Text(node.content or "\n")]
            case "code_inline":
                return [nodes.literal(node.content, node.content) if is_linked else self.code(node.content)]
            case "fence" | "code_block":
                return [_code_block(node.content.rstrip("\n"), next(iter(node.info.split()), "none"))]
            case "link" | "image" if not is_linked:
                return self._link(str(node.attrs.get("href", node.attrs.get("src"))), children)
            case "ordered_list":
                return [nodes.enumerated_list("", *children, enumtype="arabic", start=node.attrs.get("start", 1))]
            case "alert":
                return [getattr(nodes, node.info.lower())("", *children[1:])]
            case "table":
                columns = [nodes.colspec(colwidth=1) for _ in node.children[0].children[0].children]
                body = children if children[1:] else [nodes.tbody("", *children[0].children)]
                return [nodes.table("", nodes.tgroup("", *columns, *body, cols=len(columns)))]
            case "th" | "td":
                return [nodes.entry("", nodes.paragraph("", "", *children))]
            case "footnote_ref":
                return [nodes.superscript("", str(node.meta["id"] + 1))]
            case "s":  # Sphinx cannot strike text out, and without a mark it would read as if it held.
                return [nodes.Text("~~"), *children, nodes.Text("~~")]
        return [_filled(_ELEMENTS[node.type](), children)] if node.type in _ELEMENTS else children

    def _link(self, address: str, children: list[nodes.Node]) -> list[nodes.Node]:
        reference, target = reference_at(address), address
        if address.startswith("#"):
            entry = self.site.entries.get(unquote(address[1:]))
            reference, target = Reference("ref", self.site.note_id(entry)) if entry else None, ""
        elif file := repository_file(address):
            found = (Path(top, file[0]) for top in (self.site.project.root, self.env.srcdir))
            names = (self.env.path2doc(str(path)) for path in found)
            reference = next((Reference("doc", f"/{name}") for name in names if name in self.env.found_docs), None)
            target = ((source := self.site.of_file(file[0])) and source + file[1]) or ""
        if reference:
            return [self._reference(reference, children)]
        return [nodes.reference("", "", *children, refuri=target)] if urlsplit(target).path else children

    def _reference(self, reference: Reference, children: list[nodes.Node]) -> nodes.Element:
        content = children[0] if len(children) == 1 else nodes.inline("", "", *children)
        content = content if isinstance(content, nodes.Element) else nodes.inline("", "", content)
        name = self.site.project.expand(reference.name) if reference.is_python else reference.name
        link = addnodes.pending_xref(
            "",
            content,
            refdoc=self.env.docname,
            refdomain="py" if reference.is_python else "std",
            reftype=reference.role,
            reftarget=name.lower() if reference.role == "ref" else name,
            refexplicit=content.astext() != reference.label,
        )
        link[OTHER_NAMES] = self.site.timelines.lineages.names.get(name, [])
        if reference.target.startswith("."):
            link["refspecific"] = True
        return link


def last_paragraph(parent: nodes.Element) -> nodes.paragraph:
    """For more words at its end. It gets one if it ends otherwise."""
    if parent.children and isinstance(last := parent[-1], nodes.paragraph):
        return last
    parent += (last := nodes.paragraph())
    return last


def _filled(element: nodes.Element, children: list[nodes.Node]) -> nodes.Element:
    element.extend(children)
    return element


def _code_block(code: str, language: str) -> nodes.Element:
    """Sphinx would warn of a language that it does not know, and of code that is not valid in it."""
    known = language if any(language in aliases for _, aliases, *_ in get_all_lexers()) else "none"
    return nodes.literal_block(code, code, language=known, force=True)


@dataclass(frozen=True)
class Notes:
    """All releases as sections of a document, with what the site's page of each one says."""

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
        written = shown.entry.written
        item = nodes.list_item("", *self.text.blocks(written.summary))
        self._name(item, f"{shown.entry.release.name}-{written.slug}", written.slug, self.site.note_id(shown.entry))
        for label, url in links.credits(self.site.project, written):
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
            yield _code_block("\n".join(f"{line[0]} {line[1:]}" for line in lines), "diff")
        elif after and not before:
            yield _code_block("\n".join(after) if len("".join(after)) > _WIDTH else _on_one_line(after), "python")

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

"""What every page needs to know: the project, and the address of everything else."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from signote._internal.api.comparability import left_out
from signote._internal.config.layout import module_name
from signote._internal.config.load import file_in_project
from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.timeline import Timelines
from signote._internal.python.paths import is_within
from signote._internal.render.links import reference_url, source_url
from signote._internal.render.markdown import split_title, to_html
from signote._internal.render.markup import Reference
from signote._internal.render.site.areas import Areas
from signote._internal.suggestions import counted

API_SECTIONS = {
    "breaking": "Breaking API Changes",
    "hidden": "Out of Sight",
    "deprecated": "Deprecated API",
    "changed": "Changed API",
    "added": "New API",
}
_MENTION = re.compile(r"([\w.]+)(\(.*\))?")


@dataclass(frozen=True)
class Documentation:
    """What the pages know of the project's own, which they are among."""

    url_of: Callable[[str], str | None] = lambda _file: None
    """The address of the page that is made from a file, from the top of the changelog's pages."""
    has_autorefs: bool = False
    index: str = ""
    """What follows a folder in a link to its page. From disk, a browser needs the name of the file."""


@dataclass(frozen=True)
class Site:
    history: History
    timelines: Timelines
    root: str = "../"
    """The way from the page at hand to the overview. All other pages are one folder below it."""
    is_alone: bool = False
    has_folder: bool = False
    """Whether its pages are in a folder of the project's name, below the page that lists the projects."""
    documentation: Documentation = Documentation()
    fragments: dict[Hashable, Markup] = field(default_factory=dict, init=False, compare=False)
    """Those that are reused. A copy with another `root` starts without any."""

    @staticmethod
    def of(history: History, **options: Any) -> "Site":
        return Site(history, Timelines(history), **options)

    @property
    def project(self) -> Project:
        return self.history.project

    @property
    def releases(self) -> list[CheckedRelease]:
        """Those that have a page."""
        return self.history.oldest_first

    @property
    def latest(self) -> CheckedRelease | None:
        return self.history.latest

    @cached_property
    def areas(self) -> Areas:
        return Areas(self.timelines.lineages)

    @property
    def excluded(self) -> list[str]:
        """The prefixes and globs that no page covers, as readers write them: `tf.keras`."""
        return sorted(map(self.project.abbreviate, self.project.reading.exclude))

    @property
    def top(self) -> str:
        """The way to the folder that has the pages of all projects."""
        return f"{self.root.removeprefix('./')}../" if self.has_folder else self.root

    def url(self, folder: str = "") -> str:
        return f"{self.root}{folder}{self.documentation.index}"

    def release_url(self, name: str) -> str:
        return self.url(f"{quote(name)}/")

    def entry_url(self, entry: CheckedEntry) -> str:
        return f"{self.release_url(entry.release.name)}#{quote(self.anchor(entry))}"

    def change_url(self, release: str, path: str) -> str:
        """The first card of a symbol on a release's page, which is its gravest."""
        return f"{self.release_url(release)}#{quote(self.project.abbreviate(path))}"

    def upgrade_url(self, old: str, new: str) -> str:
        return f"{self.url('upgrade/')}?from={quote(old)}&to={quote(new)}"

    def symbol_url(self, path: str) -> str | None:
        is_known = path in self.timelines.paths
        return f"{self.url('symbols/')}?name={quote(self.project.abbreviate(path))}" if is_known else None

    def anchor(self, entry: CheckedEntry) -> str:
        """The slug, unless a heading on the page already goes by it."""
        slug = re.sub(r"\s", "-", entry.written.slug)
        return f"{slug}-note" if slug in self._heading_ids else slug

    def prose(self, text: str, scope: str = "") -> Markup:
        return to_html(text, self, scope)

    def title(self, entry: CheckedEntry, *, has_links: bool = True) -> tuple[Markup, Markup]:
        """A summary's opening paragraph, and the rest of it."""
        title, rest = self._split_title(entry.written.summary, entry.written.slug)
        if not has_links:
            # The title is about to become a link itself, on a page that lacks its footnotes.
            title = Markup(re.sub(r'<sup class="footnote-ref">.*?</sup>|</?a(utoref)?\b[^>]*>', "", str(title)))
        return title or Markup.escape(entry.written.slug.replace("-", " ").capitalize()), rest

    def note_id(self, entry: CheckedEntry) -> str:
        """What the rest of the documentation knows an entry by. Its anchor is unique only on its page."""
        return f"{self.release_id(entry.release.name)}:{quote(self.anchor(entry))}"

    def release_id(self, name: str) -> str:
        return f"{quote(self.project.name)}:{name}"

    def not_compared(self, release: CheckedRelease) -> Iterator[str]:
        """Sentences on what a release may have changed unseen, with code in backticks."""
        previous = release.previous
        if release.new is None or (previous and release.old is None):
            which = previous.name if previous and release.new else "this release"
            why = "was read by other rules" if release.new and release.is_cut_off else "was not recorded"
            yield f"The API of {which} {why}, so nothing was compared: only the notes tell what changed."
        elif previous:
            if names := left_out(release.comparison.apis, self.project.reading.exclude):
                shown = ", ".join(f"`{self.project.abbreviate(name)}`" for name in names)
                yield f"Not compared: {shown}. Nothing is recorded about what changed there."
            if hidden := {change.symbol for change in release.hidden}:
                yield f"{counted(len(hidden), 'symbol')} went out of sight, and could not be compared."

    def path_in(self, code: str) -> str | None:
        """The symbol that a span of code names or calls, by a dotted name."""
        name = _MENTION.fullmatch(code)
        path = self.project.expand(name[1]) if name and "." in name[1] else None
        return path if path in self.timelines.paths else None

    def of_code(self, code: str) -> str | None:
        return self.symbol_url(path) if (path := self.path_in(code)) else None

    def of_file(self, path: str) -> str | None:
        return self._page_url(path) or source_url(self.project, self.latest.name if self.latest else None, path)

    def of_reference(self, reference: Reference) -> str | None:
        path = self.project.expand(reference.name)
        if reference.role == "doc":
            return self._page_url(f"{reference.name.lstrip('/')}.md")
        if self.documentation.has_autorefs or path not in self.timelines.paths:
            return None
        return reference_url(self.project, self.latest.name if self.latest else None, path) or self.symbol_url(path)

    def of_entry(self, slug: str) -> str | None:
        return self.entry_url(self.entries[slug]) if slug in self.entries else None

    def _page_url(self, file: str) -> str | None:
        url = self.documentation.url_of(file)
        return url and f"{self.top}{url}"

    @cached_property
    def entries(self) -> dict[str, CheckedEntry]:
        entries = (entry for release in self.releases for entry in release.entries)
        return {entry.written.slug: entry for entry in entries if entry.written.is_published}

    @cached_property
    def own_file(self) -> Callable[[str], str | None]:
        """Where a symbol's file is in the repository. That takes a look at the disk, and many symbols share a file."""
        return cache(partial(_own_file, self.project))

    @cached_property
    def _split_title(self) -> Callable[[str, str], tuple[Markup, Markup]]:
        """Its release, its symbols' histories and the guide all show an entry's title."""
        return cache(lambda summary, slug: split_title(summary, self, slug))

    @cached_property
    def _heading_ids(self) -> set[str]:
        titles = (*self.project.types.values(), *API_SECTIONS.values())
        return {"-".join(re.findall(r"\w+", title.lower())) for title in titles}


def _own_file(project: Project, file: str) -> str | None:
    if project.source is not None:
        return file_in_project(project, file)
    is_followed = project.reading.follow and not any(is_within(module_name(file), one) for one in project.packages)
    return None if is_followed else file

"""What every page needs to know: the project, and the address of everything else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from markupsafe import Markup

from signote._internal.config.model import Project
from signote._internal.history.checked import CheckedEntry
from signote._internal.history.model import CheckedRelease, History
from signote._internal.history.timeline import Timelines
from signote._internal.render.links import source_url
from signote._internal.render.markdown import split_title, to_html

API_SECTIONS = {
    "breaking": "Breaking API Changes",
    "hidden": "Out of Sight",
    "deprecated": "Deprecated API",
    "changed": "Changed API",
    "added": "New API",
}
_MENTION = re.compile(r"([\w.]+)(\(.*\))?")


@dataclass(frozen=True)
class Site:
    history: History
    releases: Sequence[CheckedRelease]
    """Those that have a page, oldest first."""
    timelines: Timelines
    root: str = "../"
    """The way from the page at hand to the overview. All other pages are one folder below it."""
    is_alone: bool = False
    has_folder: bool = False
    """Whether its pages are in a folder of the project's name, below the page that lists the projects."""

    @property
    def project(self) -> Project:
        return self.history.project

    @cached_property
    def latest(self) -> CheckedRelease | None:
        """The release that an installer would pick."""
        standing = [release for release in self.history.releases if release.written.yanked is None]
        finals = [c for c in standing if c.version and not c.version.is_prerelease]
        return next(iter(finals or standing or self.history.releases), None)

    @property
    def excluded(self) -> list[str]:
        """The prefixes and globs that no page covers, as readers write them: `tf.keras`."""
        return sorted(map(self.project.abbreviate, self.project.reading.exclude))

    @property
    def projects_url(self) -> str | None:
        return f"{self.root.removeprefix('./')}../" if self.has_folder else None

    def release_url(self, name: str) -> str:
        return f"{self.root}{quote(name)}/"

    def entry_url(self, entry: CheckedEntry) -> str:
        return f"{self.release_url(entry.release.name)}#{quote(self.anchor(entry))}"

    def change_url(self, release: str, path: str) -> str:
        """The first card of a symbol on a release's page, which is its gravest."""
        return f"{self.release_url(release)}#{quote(self.project.abbreviate(path))}"

    def upgrade_url(self, old: str, new: str) -> str:
        return f"{self.root}upgrade/?from={quote(old)}&to={quote(new)}"

    def symbol_url(self, path: str) -> str | None:
        is_known = path in self.timelines.paths
        return f"{self.root}symbols/?name={quote(self.project.abbreviate(path))}" if is_known else None

    def anchor(self, entry: CheckedEntry) -> str:
        """The slug, unless a heading on the page already goes by it."""
        slug = re.sub(r"\s", "-", entry.written.slug)
        return f"{slug}-note" if slug in self._heading_ids else slug

    def prose(self, text: str, scope: str = "") -> Markup:
        return to_html(text, self, scope)

    def title(self, entry: CheckedEntry, *, has_links: bool = True) -> tuple[Markup, Markup]:
        """A summary's opening paragraph, and the rest of it."""
        title, rest = split_title(entry.written.summary, self, entry.written.slug)
        if not has_links:
            # The title is about to become a link itself, on a page that lacks its footnotes.
            title = Markup(re.sub(r'<sup class="footnote-ref">.*?</sup>|</?a\b[^>]*>', "", str(title)))
        return title or Markup.escape(entry.written.slug.replace("-", " ").capitalize()), rest

    def of_code(self, code: str) -> str | None:
        name = _MENTION.fullmatch(code)
        return self.symbol_url(self.project.expand(name[1])) if name and "." in name[1] else None

    def of_file(self, path: str) -> str | None:
        return source_url(self.project, self.latest.name if self.latest else None, path)

    def of_entry(self, slug: str) -> str | None:
        return self.entry_url(self._entries[slug]) if slug in self._entries else None

    @cached_property
    def _entries(self) -> dict[str, CheckedEntry]:
        entries = (entry for release in self.releases for entry in release.entries)
        return {entry.written.slug: entry for entry in entries if entry.written.is_published}

    @cached_property
    def _heading_ids(self) -> set[str]:
        titles = (*self.project.types.values(), *API_SECTIONS.values())
        return {"-".join(re.findall(r"\w+", title.lower())) for title in titles}

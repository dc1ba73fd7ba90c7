"""The site's files, and their place among a project's own documentation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from signote._internal.config.load import load_projects
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.operations.site.addresses import without_directory_urls
from signote._internal.operations.site.pages import written_by_signote
from signote._internal.render.site.files import render_site

DEFAULT_FOLDER = "changelog"


@dataclass(frozen=True)
class Content:
    """All paths are from the top of the documentation."""

    prefix: str
    files: Mapping[str, str]
    overviews: tuple[str, ...]
    """The only pages that belong in the navigation, which every page repeats. The first leads to the others."""
    left_out: frozenset[str]
    """The overviews of the projects that were not chosen."""

    @property
    def inner_pages(self) -> list[str]:
        """The pages that the overviews lead to."""
        return [path for path in self.files if path.endswith(".md") and path not in self.overviews]

    def superseded_in(self, docs_dir: Path) -> set[str]:
        """What `signote pages` left in the folder. Raises if another file there has the address of one of these."""
        ours = {self.prefix + path for path in written_by_signote(docs_dir / self.prefix)}
        for path in self.files:
            folder = path.removesuffix("index.md")
            for rival in (path,) if folder == path else (path, f"{folder}README.md", f"{folder.rstrip('/')}.md"):
                if rival not in ours and (docs_dir / rival).is_file():
                    raise SignoteError(
                        "this file has the address of one of the changelog's pages",
                        "remove it, or move those: add `- signote: {dir: releases}` to `plugins` in mkdocs.yml, "
                        'or `plugins.signote.dir = "releases"` to zensical.toml',
                        f"{docs_dir.name}/{rival}",
                    )
        return ours


def make_content(
    histories: Sequence[History], folder: str | None = None, site_url: str | None = None, *, directory_urls: bool = True
) -> Content:
    """`folder` is where the pages go in the site; "." makes them the whole site, and None says that it is not known."""
    path = PurePosixPath(folder or "")
    if path.is_absolute() or ".." in path.parts:
        raise SignoteError(f"`dir: {folder}` leads out of the site", "name a folder such as `changelog`", "mkdocs.yml")
    prefix = "".join(f"{part}/" for part in path.parts)
    # A project keeps its address, whichever others are built with it.
    projects = load_projects(histories[0].project.root)
    overviews = [f"{prefix}{project.name}/index.md" for project in projects if len(projects) > 1]
    url = f"{site_url.rstrip('/')}/{quote(prefix)}" if site_url else None
    rendered = render_site(histories, has_folders=bool(overviews), url=url, is_alone=folder == ".")
    if not directory_urls:
        rendered = without_directory_urls(rendered, url)
    files = {prefix + name: text for name, text in rendered.items()}
    chosen = (name for name in overviews if name in files)
    return Content(prefix, files, (f"{prefix}index.md", *chosen), frozenset(overviews) - files.keys())

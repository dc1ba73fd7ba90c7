"""The site's files, and their place among a project's own documentation."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from mkdocs.structure.files import File

from signote._internal.config.load import load_projects
from signote._internal.errors import SignoteError
from signote._internal.files import is_inside, resolve_inside, write_atomically
from signote._internal.history.model import History
from signote._internal.operations.site.manifest import (
    checksums,
    read_manifest,
    remove_file,
    still_as_listed,
    write_manifest,
)
from signote._internal.render.site.context import Documentation
from signote._internal.render.site.files import render_site

DEFAULT_FOLDER = "changelog"
_MANIFEST = ".signote-pages"


@dataclass(frozen=True)
class Host:
    """The documentation that the pages become part of, as far as it is known."""

    docs_dir: Path | None = None
    folder: str | None = None
    """Where in it the pages go. "." makes them the whole site."""
    site_url: str | None = None
    directory_urls: bool = True
    has_autorefs: bool = False

    def url_of(self, root: Path, depth: int, file: str) -> str | None:
        """The way from the pages to the one that is made from a file, named from the project's root or `docs_dir`."""
        if self.docs_dir is None or not file.isprintable():
            return None
        docs = self.docs_dir.resolve()
        for path in filter(None, (resolve_inside(top / file, docs) for top in (root, docs))):
            if path.suffix == ".md" and os.path.lexists(path):
                return "../" * depth + File(path.relative_to(docs).as_posix(), None, "", self.directory_urls).url
        return None


@dataclass(frozen=True)
class Pages:
    """All paths are from the top of the documentation."""

    prefix: str
    files: Mapping[str, str]
    overviews: tuple[str, ...]
    """The only pages that belong in the navigation, which every page repeats. The first leads to the others."""
    left_out: frozenset[str]
    """The overviews of the projects that were not chosen."""
    changelogs: tuple[Path, ...]
    """The folders of entries."""

    @property
    def inner_pages(self) -> list[str]:
        """The pages that the overviews lead to."""
        return [path for path in self.files if path.endswith(".md") and path not in self.overviews]

    def superseded_in(self, docs_dir: Path) -> set[str]:
        """What `signote pages` left in the folder, and any entries there, which a builder would publish as they are.

        Raises if another file there has the address of one of the pages.
        """
        home = docs_dir / self.prefix
        ours = {self.prefix + path for path in still_as_listed(home, read_manifest(home / _MANIFEST))}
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
        docs = docs_dir.resolve()
        entries = (file for top in self.changelogs if top.is_relative_to(docs) for file in top.glob("*/**/*.y*ml"))
        return ours | {file.relative_to(docs).as_posix() for file in entries}


def make_pages(histories: Sequence[History], host: Host) -> Pages:
    folder, root = host.folder, histories[0].project.root
    path = PurePosixPath(folder or "")
    if path.is_absolute() or ".." in path.parts:
        raise SignoteError(f"`dir: {folder}` leads out of the site", "name a folder such as `changelog`", "mkdocs.yml")
    prefix = "".join(f"{part}/" for part in path.parts)
    # A project keeps its address, whichever others are built with it.
    projects = load_projects(root)
    overviews = [f"{prefix}{project.name}/index.md" for project in projects if len(projects) > 1]
    url = f"{host.site_url.rstrip('/')}/{quote(prefix)}" if host.site_url else None
    index = "" if host.directory_urls else "index.html"
    documentation = Documentation(partial(host.url_of, root, len(path.parts)), host.has_autorefs, index)
    rendered = render_site(
        histories, has_folders=bool(overviews), url=url, is_alone=folder == ".", documentation=documentation
    )
    files = {prefix + name: text for name, text in rendered.items()}
    chosen = (name for name in overviews if name in files)
    changelogs = tuple((root / project.changelog).resolve() for project in projects)
    return Pages(prefix, files, (f"{prefix}index.md", *chosen), frozenset(overviews) - files.keys(), changelogs)


def write_pages(files: Mapping[str, str], folder: Path) -> None:
    """Writes them into a folder that may also hold other people's files."""
    if folder.exists() and not folder.is_dir():
        raise SignoteError("this is a file", "name a folder for the pages", str(folder))
    after = {(path, checksum) for path, text in files.items() for checksum in checksums(path, text.encode())}
    listed = read_manifest(folder / _MANIFEST) | after
    ours = still_as_listed(folder, listed)
    taken = (path for path in files if os.path.lexists(folder / path) or not is_inside(folder / path, folder))
    if foreign := sorted(set(taken) - ours):
        more = f", nor {len(foreign) - 1} more that are in the way" if foreign[1:] else ""
        raise SignoteError(
            f"signote did not write this file as it is now{more}",
            "move it away, or give the pages a folder of their own",
            str(folder / foreign[0]),
        )
    # Both generations are listed while files are replaced, so that an interrupted run leaves none unclaimed.
    write_manifest(folder / _MANIFEST, listed)
    for path, text in files.items():
        if path not in ours or (folder / path).read_bytes() != text.encode():
            write_atomically(folder / path, text)
    for path in ours - files.keys():
        remove_file(folder, path)
    write_manifest(folder / _MANIFEST, after)

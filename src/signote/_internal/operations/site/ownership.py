"""Tells which files in the site's folder a build wrote. No other file is ever replaced or removed."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from pathlib import Path, PurePosixPath

from signote._internal.errors import SignoteError
from signote._internal.files import write_atomically

MANIFEST = "signote-files.json"
"""Paths and checksums of what signote built. Not hidden, so that a builder that empties the folder takes it along."""

ANOTHER_FOLDER = "name a new or an empty folder with `--site-dir`"

_BUILT_PAGE = re.compile(
    rb'<meta name="?generator"? content="?(mkdocs|zensical)-\d'
    rb'|built with <a href="?https://www\.mkdocs\.org/'
    rb"|assets/signote\.css",
    re.IGNORECASE,
)
_BUILT_ASSET = re.compile(
    r"sitemap\.xml\.gz|search(/search_index)?\.js(on)?"
    r"|assets/(javascripts|stylesheets)/(LICENSE|lunr/.*|.*\.[0-9a-f]{8}\.min\.(js|css)(\.map)?)"
)
_CHANGELOG_ASSET = re.compile(
    r"feed\.xml|changes\.json|assets/(signote\.css|(page|release|symbols|upgrade)\.js)"
    r"|data/(releases|upgrade|symbols(-\d+)?)\.json"
)
"""What signote 0.1.0, which wrote no manifest, put beside a project's pages."""


def files_in(folder: Path) -> set[str]:
    """A symbolic link counts as a file, wherever it leads."""
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in found}


def is_for_the_host(path: str) -> bool:
    """Whether a file is of the kind that waits in a folder for a site to be published from it."""
    return path.startswith(".") or path == "CNAME"


def checksums(folder: Path, paths: Iterable[str]) -> set[tuple[str, str]]:
    return {(path, _checksum(folder / path)) for path in paths if _is_plain(folder / path)}


def write_manifest(folder: Path, entries: Set[tuple[str, str]]) -> None:
    write_atomically(folder / MANIFEST, json.dumps(sorted(entries), indent=0) + "\n")


def refuse_unless_a_site(site_dir: Path) -> None:
    paths = [path for path in files_in(site_dir) if not is_for_the_host(path)]
    if paths and MANIFEST not in paths and not _has_built_site(site_dir):
        raise SignoteError(
            "the folder holds something other than a site that signote, MkDocs or Zensical built",
            ANOTHER_FOLDER,
            str(site_dir),
        )


def replaceable_files(site_dir: Path, draft: Path) -> set[str]:
    """The files of the old site that give way to the draft. Raises if any other file is in the draft's way."""
    old, new = files_in(site_dir), files_in(draft)
    listed = _read_manifest(site_dir)
    known = (listed or set()) | checksums(draft, old & new)
    built = {path for path, _ in checksums(site_dir, old & {path for path, _ in known}) & known} | old & {MANIFEST}
    if listed is None and "sitemap.xml" in old:
        built.update(_recognised(site_dir, old, draft))

    new_folders = {folder for path in new for folder in _folders(path)}
    if taken := sorted(path for path in old - built if path in new_folders or new & {path, *_folders(path)}):
        more = f", nor {len(taken) - 1} more that are in the way" if taken[1:] else ""
        raise SignoteError(
            f"the new site needs this file's place, but no build wrote it as it is now{more}",
            f"move it away or delete it, or {ANOTHER_FOLDER}",
            str(site_dir / taken[0]),
        )
    return built


def _read_manifest(site_dir: Path) -> set[tuple[str, str]] | None:
    with suppress(FileNotFoundError, ValueError, TypeError):
        return {(path, checksum) for path, checksum in json.loads((site_dir / MANIFEST).read_bytes())}
    return None


def _has_built_site(site_dir: Path) -> bool:
    if not (site_dir / "sitemap.xml").is_file():
        return False
    # In any theme, MkDocs packs the sitemap and dates it to midnight. The date is in bytes 4 to 8 of a gzip file.
    packed = site_dir / "sitemap.xml.gz"
    seconds = int.from_bytes(packed.read_bytes()[4:8], "little") if packed.is_file() else 0
    is_from_mkdocs = seconds > 0 and seconds % (24 * 60 * 60) == 0
    return is_from_mkdocs or any(_is_built_page(site_dir / path) for path in ("index.html", "404.html"))


def _recognised(site_dir: Path, paths: Set[str], draft: Path) -> Iterator[str]:
    """What a builder wrote, in a site that has no manifest."""
    changelogs = [path.removesuffix("assets/signote.css") for path in paths if path.endswith("assets/signote.css")]
    for path in paths:
        # A folder with a sitemap of its own is another site, such as a copy of an older version's.
        if not _is_plain(site_dir / path) or any(f"{folder}/sitemap.xml" in paths for folder in _folders(path)):
            continue
        # A builder writes the same paths each time. But if its page bears a mark, one without was written by hand.
        is_written_again = (draft / path).is_file() and not _is_built_page(draft / path)
        is_asset = _BUILT_ASSET.fullmatch(path) or any(
            path.startswith(folder) and _CHANGELOG_ASSET.fullmatch(path, len(folder)) for folder in changelogs
        )
        if is_written_again or is_asset or _is_built_page(site_dir / path):
            yield path


def _is_built_page(file: Path) -> bool:
    return file.suffix == ".html" and _is_plain(file) and _BUILT_PAGE.search(file.read_bytes()) is not None


def _folders(path: str) -> list[str]:
    return [str(folder) for folder in PurePosixPath(path).parents[:-1]]


def _is_plain(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()


def _checksum(file: Path) -> str:
    # A site that is committed may come back from git with other line ends.
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]

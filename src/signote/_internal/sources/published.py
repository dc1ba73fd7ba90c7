"""Published code, from the cache if it was fetched before: then no request is made, and no HTTP library is loaded."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.utils import canonicalize_name, canonicalize_version, parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from signote._internal.errors import SignoteError
from signote._internal.sources.archive import Archive, cached_archive, keep_archive
from signote._internal.sources.installers.order import index_addresses
from signote._internal.sources.unpack import open_archive

if TYPE_CHECKING:
    from signote._internal.sources.index import Index


def open_index(distribution: str, folder: Path | None = None) -> "Index":
    """`folder` is where to look for a project's settings, if not in the current one."""
    from signote._internal.sources.index import Index

    return Index(index_addresses(distribution, folder or Path.cwd()), distribution)


def published_archive(
    distribution: str,
    version: Version,
    *,
    index: "Index | None" = None,
    filename: str | None = None,
    folder: Path | None = None,
) -> Archive:
    addresses = index.addresses if index else index_addresses(distribution, folder or Path.cwd())
    urls = " ".join(str(address.url) for address in addresses)
    key = f"{urls} {canonicalize_name(distribution)} {canonicalize_version(version)}"
    if (archive := cached_archive(key)) and filename in (None, archive.filename):
        return archive
    if filename:
        key += f" {filename}"
        if archive := cached_archive(key):
            return archive
    archive = (index or open_index(distribution, folder)).fetch(version, filename)
    keep_archive(key, archive)
    return archive


def find_archive(filename: str, digest: str, root: Path) -> Archive | None:
    """The archive with this very code, from the project's dist/ folder or from the index."""
    with suppress(SignoteError):
        if (archive := open_archive(root / "dist" / Path(filename).name)).digest() == digest:
            return archive
    with suppress(SignoteError, ValueError):
        name, version = (parse_wheel_filename if filename.endswith(".whl") else parse_sdist_filename)(filename)[:2]
        if (archive := published_archive(name, version, filename=filename, folder=root)).digest() == digest:
            return archive
    return None

"""Published code. The cache spares the download, and stands in for an index that cannot be reached."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.utils import canonicalize_name, canonicalize_version, parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from signote._internal import progress
from signote._internal.errors import SignoteError
from signote._internal.sources.address import OutageError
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
    digest: str | None = None,
) -> Archive:
    """An index may let a version be uploaded again, so it is asked unless the cache has the wanted `digest`."""
    addresses = index.addresses if index else index_addresses(distribution, folder or Path.cwd())
    urls = " ".join(str(address.url) for address in addresses)
    key = f"{urls} {canonicalize_name(distribution)} {canonicalize_version(version)}"
    known = cached_archive(key)
    if filename and not (known and known.filename == filename):
        key += f" {filename}"
        known = cached_archive(key)
    if known and digest in known.digests():
        return known
    try:
        archive = (index or open_index(distribution, folder)).fetch(version, filename, known)
    except OutageError as error:
        if known is None:
            raise
        progress.warn(f"{error.message}; {known.filename} is read from the cache")
        return known
    if archive is not known:
        keep_archive(key, archive)
    return archive


def find_archive(filename: str, digest: str, root: Path) -> Archive | None:
    """The archive with this very code, from the project's dist/ folder or from the index."""
    with suppress(SignoteError):
        if digest in (archive := open_archive(root / "dist" / Path(filename).name)).digests():
            return archive
    with suppress(SignoteError, ValueError):
        name, version = (parse_wheel_filename if filename.endswith(".whl") else parse_sdist_filename)(filename)[:2]
        archive = published_archive(name, version, filename=filename, folder=root, digest=digest)
        if digest in archive.digests():
            return archive
    return None

"""What a package index has of a distribution, and which of a release's files to read."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import requests
from msgspec import structs
from packaging.utils import BuildTag, InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import InvalidVersion, Version
from pypi_simple import (
    PYPI_SIMPLE_ENDPOINT,
    DistributionPackage,
    NoSuchProjectError,
    PyPISimple,
    UnsupportedRepoVersionError,
)

from signote._internal.errors import SignoteError
from signote._internal.sources import connection
from signote._internal.sources.address import IndexAddress
from signote._internal.sources.archive import Archive
from signote._internal.sources.download import Link, download
from signote._internal.versions import parse_version

_SDIST_SUFFIXES = (".tar.gz", ".zip", ".tar.bz2", ".tgz", ".tar.xz", ".tar")
_PLATFORMS = ("any", "manylinux.*x86_64", ".*linux.*x86_64", ".*linux.*", "macosx.*", ".*")
"""Best first. Code is read as on Linux, so the machine that signote runs on has no say."""


@dataclass(frozen=True)
class Upload:
    """One release on the index."""

    date: datetime.date | None
    yanked: str | None
    files: tuple[Link, ...]
    """Best first."""


class Index:
    """The first of several indexes that has the distribution. Each page is asked for once, and only when needed."""

    def __init__(self, addresses: Sequence[IndexAddress], distribution: str) -> None:
        self.addresses = addresses
        self._distribution = distribution
        self._pages: dict[int, tuple[connection.Connection, dict[Version, Upload]] | None] = {}
        self._denied: list[str] = []

    @property
    def uploads(self) -> dict[Version, Upload]:
        """Oldest version first. Files that are neither a wheel nor an sdist of a PEP 440 version are left out."""
        return next(self._listings())[1]

    def upload(self, version: Version) -> Upload:
        return self._find(version)[1]

    def fetch(self, version: Version, filename: str | None = None, known: Archive | None = None) -> Archive:
        """The best file of a release, unless it has the one that is named. `known` is kept if it is that file."""
        server, upload = self._find(version)
        link = next((file for file in upload.files if file.filename == filename), upload.files[0])
        if known and link.identity and known.upload == link.identity:
            return known
        return structs.replace(download(server, link), upload=link.identity)

    def _find(self, version: Version) -> tuple[connection.Connection, Upload]:
        """`1.0` also stands for `1.0+cpu`, if there is no plain one."""
        for server, uploads in self._listings():
            local = (one for one in reversed(uploads) if Version(one.public) == version)
            if found := version if version in uploads else next(local, None):
                return server, uploads[found]
        server, uploads = next(self._listings())
        older, newer = [v for v in uploads if v < version], [v for v in uploads if v > version]
        nearest = ", ".join(map(str, older[-2:] + newer[:2]))
        raise SignoteError(
            f"{server.address.name} has no version {version} of `{self._distribution}`",
            f"the nearest are {nearest}" if nearest else "it lists no wheel and no sdist of it at all",
        )

    def _listings(self) -> Iterator[tuple[connection.Connection, dict[Version, Upload]]]:
        """The public index comes last. An index that fails ends the search, since the name may be one of its own."""
        addresses = sorted(self.addresses, key=_is_public)
        for position, address in enumerate(addresses):
            if position not in self._pages:
                server = connection.Connection(address)
                files = server.receive(f"`{self._distribution}`", partial(self._list_files, server))
                self._pages[position] = None if files is None else (server, self._by_version(files))
            if listing := self._pages[position]:
                yield listing
                if address.is_final:
                    return
        if not any(self._pages.values()):
            first, *others = dict.fromkeys(address.name for address in addresses)
            denied = "".join(f"; {name} denied access, so check the credentials for it" for name in self._denied)
            raise SignoteError(
                f"{first} has no distribution `{self._distribution}`" + "".join(f", nor has {name}" for name in others),
                f"use the name that `pip install` takes, which may differ from the one that is imported{denied}",
            )

    def _list_files(self, server: connection.Connection) -> list[DistributionPackage] | None:
        url, session = server.address.url, server.session
        try:
            client = PyPISimple(url, session=session) if url else PyPISimple(session=session)
            return client.get_project_page(self._distribution, timeout=connection.TIMEOUT_SECONDS).packages
        except NoSuchProjectError:
            return None
        except requests.HTTPError as error:
            if connection.status_of(error) not in server.address.ignored_statuses:
                raise
            self._denied.append(server.address.name)
            return None
        except UnsupportedRepoVersionError as error:
            raise ValueError from error

    def _by_version(self, files: Sequence[DistributionPackage]) -> dict[Version, Upload]:
        """A page may also list another project's files."""
        found: dict[Version, list[DistributionPackage]] = {}
        for file in files:
            is_own = canonicalize_name(file.project or "") == canonicalize_name(self._distribution)
            if is_own and _preference(file.filename) and (version := parse_version(file.version or "")):
                found.setdefault(version, []).append(file)
        return {version: _upload(listed) for version, listed in sorted(found.items())}


def _is_public(address: IndexAddress) -> bool:
    return address.url is None or urlsplit(address.url).hostname == urlsplit(PYPI_SIMPLE_ENDPOINT).hostname


def _upload(files: Sequence[DistributionPackage]) -> Upload:
    by_build = sorted(sorted(files, key=lambda file: file.filename), key=_build_tag, reverse=True)
    best = sorted(by_build, key=lambda file: (file.is_yanked, _preference(file.filename)))
    return Upload(
        date=min((file.upload_time.date() for file in files if file.upload_time), default=None),
        yanked=best[0].yanked_reason or "" if best[0].is_yanked else None,
        files=tuple(Link(file.filename, file.url, file.digests) for file in best),
    )


def _build_tag(file: DistributionPackage) -> BuildTag:
    return parse_wheel_filename(file.filename)[2] if file.filename.endswith(".whl") else ()


def _preference(filename: str) -> tuple[int, ...]:
    """Lower is better, and empty is unusable. The oldest Python wins, since later uploads only add newer ones."""
    if filename.endswith(_SDIST_SUFFIXES):
        return 1, next(rank for rank, suffix in enumerate(_SDIST_SUFFIXES) if filename.endswith(suffix))
    try:
        tags = parse_wheel_filename(filename)[3]
    except (InvalidWheelFilename, InvalidVersion):
        return ()
    ranks = [
        (0, _platform_rank(tag.platform), python[1] not in ("py", "cp"), tag.abi.endswith("t"), int(python[2] or 0))
        for tag in tags
        if (python := re.fullmatch(r"([a-z]+)3(\d*)", tag.interpreter))
    ]
    return min(ranks, default=(2,))


def _platform_rank(platform: str) -> int:
    return next(rank for rank, pattern in enumerate(_PLATFORMS) if re.fullmatch(pattern, platform))

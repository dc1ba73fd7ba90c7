"""Fetches the Python files of a published archive: by byte ranges where the server allows, or else all of it."""

import bisect
import hashlib
import io
import re
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import IO, Any

import requests
from urllib3.exceptions import ProtocolError

from signote._internal import progress
from signote._internal.errors import SignoteError
from signote._internal.sources import limits
from signote._internal.sources.address import OutageError
from signote._internal.sources.archive import Archive
from signote._internal.sources.connection import Connection
from signote._internal.sources.unpack import Span, is_zip, unpack

_PROBE_BYTES = 16 << 10
_CHUNK_BYTES = 256 << 10
_SPARE_SHARE = 40
"""One part in so many of a file may be fetched only to save requests."""
_PARALLEL_REQUESTS = 8
_GZIP_START = b"\x1f\x8b"
_HASHES = ("sha256", "sha512", "sha384", "sha1", "md5")


@dataclass(frozen=True)
class Link:
    filename: str
    url: str
    digests: Mapping[str, str]

    @property
    def identity(self) -> str:
        """Equal only for the same content. Empty if the index lists no hash."""
        return f"{self.filename} {sorted(self.digests.items())}" if self.digests else ""


class _NoRangesError(Exception):
    pass


def download(connection: Connection, link: Link) -> Archive:
    if is_zip(link.filename):
        try:
            remote = _RemoteFile(connection, link)
            stream = io.BufferedReader(remote, buffer_size=1)  # It joins the parts, and must not read ahead.
            archive = unpack(link.filename, stream, remote.prefetch)
            if remote.is_complete:
                _verify(link, stream)
            return archive
        except _NoRangesError:
            pass
    with tempfile.TemporaryFile() as file:
        connection.receive(link.filename, lambda: _download_whole(connection, link, file))
        _verify(link, file)
        return unpack(link.filename, file)


def coalesce(spans: Sequence[Span], spare: int) -> list[Span]:
    """Join sorted spans across their smallest gaps, at a cost of at most `spare` bytes."""
    gaps = sorted((after[0] - before[1], after[0]) for before, after in pairwise(spans))
    bridged = {start for gap, start in gaps if (spare := spare - gap) >= 0 and gap <= _CHUNK_BYTES}
    joined: list[Span] = []
    for start, end in spans:
        joined.append((joined.pop()[0] if joined and start in bridged else start, end))
    return joined


class _RemoteFile(io.RawIOBase):
    """A file on a server, of which only the parts that are read get fetched."""

    def __init__(self, connection: Connection, link: Link) -> None:
        self._connection = connection
        self._link = link
        self._position = 0
        self._size, head = self._fetch((0, _PROBE_BYTES))
        self._parts = [(0, head)]
        # A zip is read from its end.
        self._load([(max(0, self._size - _PROBE_BYTES), self._size)])

    @property
    def is_complete(self) -> bool:
        return not self._missing((0, self._size))

    def prefetch(self, spans: Sequence[Span]) -> None:
        self._load(coalesce(spans, self._size // _SPARE_SHARE))

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        self._load([(self._position, self._position + len(buffer))])
        start, data = self._parts[self._part_at(self._position)]
        piece = data[self._position - start :][: len(buffer)]
        buffer[: len(piece)] = piece
        self._position += len(piece)
        return len(piece)

    def _part_at(self, position: int) -> int:
        return bisect.bisect(self._parts, position, key=lambda part: part[0]) - 1

    def _missing(self, span: Span) -> list[Span]:
        first, last = self._part_at(span[0]), self._part_at(span[1])
        edges = [*((start, start + len(data)) for start, data in self._parts[first : last + 1]), (self._size, 0)]
        holes = ((max(before[1], span[0]), min(after[0], span[1])) for before, after in pairwise(edges))
        return [(start, end) for start, end in holes if start < end]

    def _load(self, spans: Sequence[Span]) -> None:
        holes = [hole for span in spans for hole in self._missing(span)]
        if not holes:
            return
        total = sum(end - start for start, end in holes)
        if total > limits.MAX_SOURCE_BYTES:
            raise _NoRangesError
        pool = ThreadPoolExecutor(_PARALLEL_REQUESTS)
        try:
            with progress.task(f"Fetching {self._link.filename}", total) as advance:
                for (start, _), (_, data) in zip(holes, pool.map(self._fetch, holes), strict=True):
                    bisect.insort(self._parts, (start, data), key=lambda part: part[0])
                    advance(len(data))
        finally:
            pool.shutdown(cancel_futures=True)

    def _fetch(self, span: Span) -> tuple[int, memoryview]:
        """The size of the whole file, and these bytes of it."""

        def ask() -> tuple[int, memoryview]:
            with self._connection.get(self._link.url, span) as response:
                if response.status_code not in (400, 405, 416, 501):
                    response.raise_for_status()
                stated = re.fullmatch(r"bytes (\d+)-(\d+)/(\d+)", response.headers.get("Content-Range", ""))
                first, last, size = map(int, stated.groups()) if stated else (0, 0, 0)
                # A range of encoded bytes is no range of the file.
                if (
                    response.status_code != 206
                    or _is_encoded(response)
                    or (first, last + 1) != (span[0], min(span[1], size))
                ):
                    raise _NoRangesError
                if len(response.content) != last + 1 - first:
                    raise requests.ConnectionError(ProtocolError())
                return size, memoryview(response.content)

        return self._connection.receive(self._link.filename, ask)


def _download_whole(connection: Connection, link: Link, file: IO[bytes]) -> None:
    was_decoded = _save(connection, link, file, decode=True)
    file.seek(0)
    # Some servers give a .tar.gz's own compression as its encoding. Decoded, it is not the file that the index lists.
    if was_decoded and link.filename.endswith((".gz", ".tgz")) and file.read(len(_GZIP_START)) != _GZIP_START:
        _save(connection, link, file, decode=False)


def _save(connection: Connection, link: Link, file: IO[bytes], *, decode: bool) -> bool:
    """Returns whether the answer was encoded."""
    file.seek(0)
    file.truncate()
    with connection.get(link.url) as response:
        response.raise_for_status()
        if not decode:
            response.raw.headers.discard("Content-Encoding")
        size = int(response.headers.get("Content-Length", 0))
        with progress.task(f"Fetching {link.filename}", size or None) as advance:
            for chunk in response.iter_content(_CHUNK_BYTES):
                advance(file.write(chunk))
                if max(size, file.tell()) > limits.MAX_ARCHIVE_BYTES:
                    limit = limits.MAX_ARCHIVE_BYTES // limits.MIB
                    raise SignoteError(f"the archive is larger than the limit of {limit} MiB", None, link.filename)
        return _is_encoded(response)


def _is_encoded(response: requests.Response) -> bool:
    return "gzip" in response.headers.get("Content-Encoding", "").lower()


def _verify(link: Link, file: io.BufferedIOBase) -> None:
    if algorithm := next((name for name in _HASHES if name in link.digests), None):
        file.seek(0)
        digest = hashlib.file_digest(file, lambda: hashlib.new(algorithm, usedforsecurity=False))
        if digest.hexdigest() != link.digests[algorithm].lower():
            raise OutageError(
                f"the download is damaged: its {algorithm} hash is not the one that the index lists",
                "try again; if that does not help, tell whoever runs the index",
                link.filename,
            )
    file.seek(0)

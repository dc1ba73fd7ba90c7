"""The Python files of a wheel or an sdist, in a form that can be cached."""

import hashlib
import zlib
from collections.abc import Mapping

from msgspec import DecodeError, Struct, msgpack

from signote._internal.errors import SignoteError
from signote._internal.sources.cache import Cache
from signote._internal.sources.limits import MAX_FILE_BYTES, too_large

METADATA = (".dist-info/METADATA", ".dist-info/entry_points.txt", "PKG-INFO")
"""How the files end in which a distribution describes itself."""
_CACHE = "archives-2"


class Member(Struct, frozen=True, array_like=True, gc=False):
    size: int
    checksum: int = 0
    packed: bytes | None = None
    """None for a file that is only listed: a compiled module, or one that is too large."""

    @staticmethod
    def of(data: bytes) -> "Member":
        return Member(len(data), zlib.crc32(data), zlib.compress(data, 1))


class Archive(Struct, frozen=True):
    filename: str
    members: dict[str, Member]
    upload: str = ""
    """What an index said of the file that this came from: its name and its hashes. Empty if it gave none."""

    @property
    def is_wheel(self) -> bool:
        return self.filename.lower().endswith(".whl")

    def digests(self) -> tuple[str, str]:
        """What tells the code from that of another file with the same name, on any machine.

        Compiled modules count by their names. The second digest leaves them out, as older snapshots do.
        """
        code = {path: member for path, member in self.members.items() if not path.endswith(METADATA)}
        read = sorted((path, member.size, member.checksum) for path, member in code.items() if member.packed)
        listed = sorted(path for path, member in code.items() if not member.packed)
        return _digest([*read, *listed]), _digest(read)

    def identity(self) -> str:
        """A cache key. It covers every byte that can be read, since a zip's checksums are easy to make collide."""
        return _digest(sorted((path, member.packed) for path, member in self.members.items()))


def _digest(data: object) -> str:
    return hashlib.sha256(msgpack.encode(data)).hexdigest()[:32]


def cached_archive(key: str) -> Archive | None:
    try:
        return msgpack.decode(Cache(_CACHE).get(key) or b"", type=Archive)
    except DecodeError:
        return None


def keep_archive(key: str, archive: Archive) -> None:
    Cache(_CACHE).put(key, msgpack.encode(archive))


class ArchiveTree:
    def __init__(self, archive: Archive) -> None:
        self._members = archive.members
        self._folders: dict[str, dict[str, bool]] = {}
        for path in sorted(archive.members):
            is_folder = False
            while path:
                path, _, name = path.rpartition("/")
                self._folders.setdefault(path, {})[name] = is_folder
                is_folder = True

    def list(self, folder: str) -> Mapping[str, bool]:
        return self._folders.get(folder, {})

    def read(self, path: str) -> bytes:
        member = self._member(path)
        if member.packed is not None:
            return zlib.decompress(member.packed)
        if member.size > MAX_FILE_BYTES:
            raise too_large(path)
        raise SignoteError("only the Python files of an archive are read", None, path)

    def fingerprint(self, path: str) -> str:
        return hashlib.sha256(self._member(path).packed or b"").hexdigest()

    def _member(self, path: str) -> Member:
        if path not in self._members:
            raise SignoteError("the archive has no such file", None, path)
        return self._members[path]

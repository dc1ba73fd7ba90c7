"""Versions, as PEP 440 writes them."""

from packaging.version import Version

from signote._internal.errors import SignoteError

_MAX_LENGTH = 100


def parse_version(text: str) -> Version | None:
    try:
        return Version(text) if len(text) <= _MAX_LENGTH else None
    except ValueError:
        return None


def require_version(text: str) -> Version:
    if (version := parse_version(text)) is None:
        raise SignoteError(f"`{text}` is not a version", "write it as pip would: 1.2.0, 2.0.0rc1, 1.2.0.post1")
    return version

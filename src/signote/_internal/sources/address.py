"""A package index's address, and what may be said of it or sent to it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from signote._internal.errors import SignoteError


class OutageError(SignoteError):
    """The index failed to answer properly, which says nothing about the release that it was asked for."""


@dataclass(frozen=True)
class Certificates:
    """Whom a connection trusts, and who it says that it is."""

    authorities: str | None = None
    """A file or a folder. Without one, the operating system's and those that come with requests."""
    client: str | None = None
    insecure_hosts: tuple[str, ...] = ()
    """Each as `host` or `host:port`. Their certificates are not checked."""


@dataclass(frozen=True)
class IndexAddress:
    url: str | None = field(default=None, repr=False)
    """Without user and password. None leaves the choice to the client library."""
    credentials: str = field(default="", repr=False)
    setting: str = "PIP_INDEX_URL"
    """The variable or the file that names it."""
    name: str = "the package index"
    """What messages call it. Some indexes carry a token in their path, so this has the host at most."""
    is_trusted: bool = True
    """False if only the checkout names it, which may be a stranger's. It then gets none of the user's credentials."""
    is_local: bool = False
    """It is a folder, which signote cannot read as an index."""
    problem: SignoteError | None = None
    """Why it cannot be asked. That matters only once its turn has come."""
    ignored_statuses: tuple[int, ...] = ()
    """The errors that only mean that it lacks a distribution, as a storage bucket's 403 does."""
    is_final: bool = True
    """If it has a distribution, no later index is asked for a version that it lacks."""
    certificates: Certificates = Certificates()


def parse_address(text: str, setting: str, *, is_trusted: bool = True) -> IndexAddress:
    with suppress(ValueError):
        parts = urlsplit(text.strip())
        credentials, _, server = parts.netloc.rpartition("@")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            # A slash in a password makes what stands before it look like the host.
            is_plain = "@" not in parts.path + parts.query + parts.fragment
            name = f"the index at {server}" if is_plain else f"the index in {setting}"
            url = parts._replace(netloc=server).geturl().rstrip("/")
            return IndexAddress(url, credentials, setting, name, is_trusted)
    fix = "correct it, or name another in PIP_INDEX_URL; percent-encode special characters in a password"
    address = unusable(setting, SignoteError(f"the index in {setting} is not an http(s) address", fix))
    return replace(address, is_local=text.strip().startswith(("file:", "/", ".")))


def unusable(setting: str, problem: SignoteError) -> IndexAddress:
    return IndexAddress(f"unusable:{setting}", setting=setting, problem=problem)

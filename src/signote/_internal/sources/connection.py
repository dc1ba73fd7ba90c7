"""Requests to the package index, with time-outs and retries. No message from here holds a credential."""

import os
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote_to_bytes, urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.auth import HTTPBasicAuth
from requests.exceptions import ChunkedEncodingError
from urllib3 import Retry
from urllib3.exceptions import ProtocolError, ReadTimeoutError, SSLError

from signote._internal.errors import SignoteError
from signote._internal.sources.address import IndexAddress

TIMEOUT_SECONDS = (10.0, 40.0)
"""To connect, and between two bytes."""
_MAX_RETRIES = 2
RETRIES = Retry(
    total=_MAX_RETRIES,
    backoff_factor=0.5,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    raise_on_status=False,
    respect_retry_after_header=False,
)

_T = TypeVar("_T")


class Connection:
    def __init__(self, address: IndexAddress) -> None:
        self.address = address
        self.session = requests.Session()
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=RETRIES))
        self.session.headers["User-Agent"] = "signote"
        self.session.verify = os.environ.get("PIP_CERT") or True
        if address.credentials:
            self.session.auth = self._authorize

    def get(self, url: str, span: tuple[int, int] | None = None) -> requests.Response:
        """The caller checks the status, and reads the body."""
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={span[0]}-{span[1] - 1}"} if span else {})
        return self.session.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)

    def receive(self, what: str, ask: Callable[[], _T], retries: int = _MAX_RETRIES) -> _T:
        """What `ask` gets from the index. urllib3 retries until an answer begins; one that breaks off is asked anew."""
        try:
            return ask()
        except (OSError, ValueError) as error:
            if retries and any(isinstance(cause, ProtocolError | ReadTimeoutError | SSLError) for cause in error.args):
                return self.receive(what, ask, retries - 1)
            reason, fix = self._explain(error)  # The error's own text may quote the address.
            raise SignoteError(f"cannot get {what} from {self.address.name}: {reason}", fix) from None

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """An index may keep its files on another host, which must not learn the password."""
        if self.address.url and self.address.credentials and _server(request.url or "") == _server(self.address.url):
            user, _, password = self.address.credentials.partition(":")
            HTTPBasicAuth(unquote_to_bytes(user), unquote_to_bytes(password))(request)
        return request

    def _explain(self, error: Exception) -> tuple[str, str]:
        variable = self.address.variable
        if _status(error) in (401, 403):
            return f"access is denied (HTTP {_status(error)})", f"check the user name and password in {variable}"
        if status := _status(error):
            return f"it answers HTTP {status}", f"try again later, or set {variable} to another index"
        if isinstance(error, requests.exceptions.SSLError):
            return "its certificate is not trusted", "set REQUESTS_CA_BUNDLE to your certificates"
        if isinstance(error, requests.ConnectionError | requests.Timeout | ChunkedEncodingError):
            return "it cannot be reached, or stopped answering", f"check the network, and the address in {variable}"
        if isinstance(error, OSError) and not isinstance(error, requests.RequestException):
            return error.strerror or "a file cannot be read", "check the free space, and PIP_CERT if it is set"
        return (
            "its answer makes no sense",
            f"check that {variable} is the address that pip uses, often ending in /simple",
        )


def _status(error: Exception) -> int | None:
    return error.response.status_code if isinstance(error, requests.HTTPError) and error.response is not None else None


def _server(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)

"""Requests to the package index, with time-outs and retries. No message from here holds a credential."""

import os
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from functools import cache
from typing import Any, Self, TypeVar
from urllib.parse import unquote_to_bytes, urlsplit

import requests
import truststore
from requests.adapters import HTTPAdapter
from requests.auth import HTTPBasicAuth
from requests.exceptions import ChunkedEncodingError
from urllib3 import BaseHTTPResponse, Retry, disable_warnings
from urllib3.exceptions import (
    InsecureRequestWarning,
    InvalidHeader,
    MaxRetryError,
    ProtocolError,
    ReadTimeoutError,
    SSLError,
)

from signote._internal.errors import SignoteError
from signote._internal.sources.address import Certificates, IndexAddress, OutageError

TIMEOUT_SECONDS = (10.0, 40.0)
"""To connect, and between two bytes."""
_MAX_RETRIES = 2
_MAX_CONNECTIONS = 64
_MAX_PAUSE_SECONDS = 60
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)

_T = TypeVar("_T")


class _PatientRetry(Retry):
    """Waits for as long as `Retry-After` asks, and gives up at once where that is too long."""

    def parse_retry_after(self, retry_after: str) -> float:
        with suppress(InvalidHeader, ValueError):
            return super().parse_retry_after(retry_after)
        return 0

    def increment(self, method: str | None = None, url: str | None = None, *others: Any, **named: Any) -> Self:
        response: BaseHTTPResponse | None = named.get("response")
        if response and (self.get_retry_after(response) or 0) > _MAX_PAUSE_SECONDS:
            raise MaxRetryError(named["_pool"], url or "")
        return super().increment(method, url, *others, **named)


RETRIES = _PatientRetry(_MAX_RETRIES, backoff_factor=0.5, status_forcelist=_PASSING_STATUSES, raise_on_status=False)


class _SessionWithoutNetrc(requests.Session):
    """requests reads .netrc for a request that has no `auth`, and again after each redirect."""

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        if _server(prepared_request.url or "") != _server(response.url):
            prepared_request.headers.pop("Authorization", None)


@cache
class _Adapter(HTTPAdapter):
    """It decides for each host, since an index may keep its files on another.

    Sessions share it, and so its connections: each new one reads all the authorities' certificates again.
    """

    def __init__(self, certificates: Certificates) -> None:
        super().__init__(pool_maxsize=_MAX_CONNECTIONS, max_retries=RETRIES)
        self._certificates = certificates
        self._system = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def build_connection_pool_key_attributes(
        self, request: requests.PreparedRequest, verify: Any, cert: Any = None
    ) -> Any:
        """Unless a setting names the authorities, the operating system's count beside those of requests, as for pip."""
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        return host, {**pool, "ssl_context": self._system} if verify is True else pool

    def send(self, request: requests.PreparedRequest, *others: Any, **named: Any) -> requests.Response:
        _, host, port = _server(request.url or "")
        authorities, client, insecure_hosts = astuple(self._certificates)
        named["verify"], named["cert"] = os.path.expanduser(authorities or "") or True, client  # noqa: PTH111
        if not {host, f"{host}:{port}"}.isdisjoint(insecure_hosts):
            named["verify"] = False
            disable_warnings(InsecureRequestWarning)
        return super().send(request, *others, **named)


class Connection:
    def __init__(self, address: IndexAddress) -> None:
        if address.problem:
            raise address.problem
        self.address = address
        self.session = requests.Session() if address.is_trusted else _SessionWithoutNetrc()
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, _Adapter(address.certificates))
        self.session.headers["User-Agent"] = "signote"
        if address.credentials or not address.is_trusted:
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
            # A file that is missing or forbidden stays so, and says nothing about the others.
            failure = SignoteError if status_of(error) in (403, 404, 410, 451) else OutageError
            raise failure(f"cannot get {what} from {self.address.name}: {reason}", fix) from None

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """An index may keep its files on another host, which must not learn the password."""
        if self.address.url and self.address.credentials and _server(request.url or "") == _server(self.address.url):
            user, _, password = self.address.credentials.partition(":")
            HTTPBasicAuth(unquote_to_bytes(user), unquote_to_bytes(password))(request)
        return request

    def _explain(self, error: Exception) -> tuple[str, str]:
        setting = self.address.setting
        if status_of(error) in (401, 403):
            fix = f"check the user name and password in {setting}"
            if not self.address.is_trusted:
                fix = (
                    f"your credentials are not sent to an address that only {setting} names, since a pull request "
                    "can edit that; if you trust it, name it in PIP_INDEX_URL, or in UV_INDEX as `NAME=ADDRESS`"
                )
            return f"access is denied (HTTP {status_of(error)})", fix
        if (pause := _pause(error)) > _MAX_PAUSE_SECONDS:
            return f"it answers HTTP {status_of(error)}, and asks for a pause of {pause:.0f} seconds", "try again then"
        if status := status_of(error):
            return f"it answers HTTP {status}", f"try again later, or name another index in {setting}"
        if isinstance(error, requests.exceptions.SSLError):
            return "its certificate is not trusted", "set PIP_CERT or SSL_CERT_FILE to your certificates"
        if isinstance(error, requests.ConnectionError | requests.Timeout | ChunkedEncodingError):
            return "it cannot be reached, or stopped answering", f"check the network, and the address in {setting}"
        if isinstance(error, OSError) and not isinstance(error, requests.RequestException):
            return (
                error.strerror or "a file cannot be read",
                "check the free space, and the files of certificates that you have set",
            )
        return (
            "its answer makes no sense",
            f"check that {setting} has the address that pip uses, often ending in /simple",
        )


def status_of(error: Exception) -> int | None:
    return error.response.status_code if isinstance(error, requests.HTTPError) and error.response is not None else None


def _pause(error: Exception) -> float:
    response = error.response if isinstance(error, requests.HTTPError) else None
    return 0 if response is None else RETRIES.parse_retry_after(response.headers.get("Retry-After", "0"))


def _server(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)

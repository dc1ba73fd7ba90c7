"""The indexes to ask for a distribution, in order."""

from dataclasses import replace
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.sources.address import Certificates, IndexAddress, unusable
from signote._internal.sources.installers.pip import pip_indexes
from signote._internal.sources.installers.settings import variable
from signote._internal.sources.installers.uv import uv_indexes


def index_addresses(distribution: str, folder: Path) -> list[IndexAddress]:
    """The public index is among them only if no setting puts another in its place."""
    pip, uv = pip_indexes(folder), uv_indexes(distribution, folder)
    main = [*pip.from_variables, *uv.from_variables, *uv.from_files, *pip.from_files]
    if not main and (setting := pip.no_index or uv.no_index):
        problem = SignoteError(f"{setting} forbids asking the public index", "name an index in PIP_INDEX_URL")
        main = [unusable(setting, problem)]
    # A folder of wheels beside the real index must not keep that from being asked.
    before, after = ([address for address in extra if not address.is_local] for extra in (uv.extra, pip.extra))
    # PIP_INDEX_URL comes first, so that a job can keep a checkout's settings from choosing the index.
    wanted = [*pip.from_variables, *(uv.pinned or [*before, *(main[:1] or [IndexAddress()]), *after])]
    # Where the user names the very address that the checkout does, it gets the user's credentials.
    known = sorted((*main, *uv.extra, *pip.extra), key=lambda address: bool(address.credentials))
    own = {address.url: address for address in known if address.is_trusted}
    addresses: dict[str | None, IndexAddress] = {}
    for address in wanted:
        addresses.setdefault(address.url, address if address.credentials else own.get(address.url, address))
    # Where uv has extra indexes of its own, its strategy decides.
    is_merged = uv.is_merged or (pip.is_merged and not before)
    of_requests = Certificates(variable("REQUESTS_CA_BUNDLE") or variable("CURL_CA_BUNDLE") or None), True
    stated = [*pip.certificates, of_requests, *uv.certificates]
    return [
        replace(address, is_final=not is_merged, certificates=_certificates(stated, address))
        for address in addresses.values()
    ]


def _certificates(stated: list[tuple[Certificates, bool]], address: IndexAddress) -> Certificates:
    """An earlier setting wins. A checkout's own count only for an index that the checkout names."""
    valid = [one for one, is_trusted in stated if is_trusted or not address.is_trusted]
    return Certificates(
        next(filter(None, (one.authorities for one in valid)), None),
        next(filter(None, (one.client for one in valid)), None) if address.is_trusted else None,
        tuple(host.rpartition("://")[2].rstrip("/").lower() for one in valid for host in one.insecure_hosts),
    )

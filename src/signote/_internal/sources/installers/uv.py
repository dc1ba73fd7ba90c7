"""The indexes in uv's variables and configuration files."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
from packaging.utils import canonicalize_name

from signote._internal.config.pyproject import PYPROJECT, parse_pyproject
from signote._internal.errors import SignoteError
from signote._internal.sources.address import Certificates, IndexAddress, parse_address, unusable
from signote._internal.sources.installers import settings
from signote._internal.sources.installers.settings import IndexSettings, is_in_checkout, is_on, read_settings, variable

_FILE = "uv.toml"


class _IndexTable(msgspec.Struct, rename="kebab"):
    url: str
    name: str = ""
    default: bool = False
    explicit: bool = False
    format: str = "simple"
    ignore_error_codes: list[int] = []


class _SourceTable(msgspec.Struct):
    index: str | None = None


class _IndexOptions(msgspec.Struct, rename="kebab"):
    index: list[_IndexTable] = []
    index_url: str | None = None
    extra_index_url: list[str] = []
    no_index: bool = False
    index_strategy: str = ""
    allow_insecure_host: list[str] = []


class _UvTable(_IndexOptions, rename="kebab"):
    pip: _IndexOptions = msgspec.field(default_factory=_IndexOptions)
    sources: dict[str, _SourceTable | list[_SourceTable]] = {}
    workspace: dict[str, Any] | None = None


@dataclass(frozen=True)
class _UvFile:
    path: Path
    table: _UvTable
    is_trusted: bool
    is_overruled: bool = False
    """A uv.toml lies beside it, so it only counts for `sources` and for the indexes that these name."""

    def address(self, url: str, name: str = "") -> IndexAddress:
        return _with_login(parse_address(url, str(self.path), is_trusted=self.is_trusted), name)


def uv_indexes(distribution: str, folder: Path) -> IndexSettings:
    files = list(_files(folder))
    in_files = [(file, options) for file in files for options in (file.table, file.table.pip)]
    tables = [(file, index) for file, options in in_files for index in options.index]
    defined = {index.name: _of_table(index, file) for file, index in reversed(tables)}
    named: dict[str, IndexAddress] = {}
    found = IndexSettings(
        from_variables=_in_variables(named, defined, "UV_DEFAULT_INDEX", "UV_INDEX_URL"),
        extra=_in_variables(named, defined, "UV_INDEX", "UV_EXTRA_INDEX_URL"),
    )
    authorities, strategy = variable("SSL_CERT_FILE") or variable("SSL_CERT_DIR"), variable("UV_INDEX_STRATEGY")
    hosts = tuple(variable("UV_INSECURE_HOST").split())
    found.certificates.append((Certificates(authorities or None, variable("SSL_CLIENT_CERT") or None, hosts), True))
    for file, options in (pair for pair in in_files if not pair[0].is_overruled):
        for index in options.index:
            address = named.setdefault(index.name, _of_table(index, file)) if index.name else _of_table(index, file)
            if index.default:
                found.from_files.append(address)
            elif not index.explicit and index.format != "flat":
                found.extra.append(address)
        found.from_files += [file.address(options.index_url)] if options.index_url else []
        found.extra += map(file.address, options.extra_index_url)
        found.no_index = str(file.path) if options.no_index else found.no_index
        found.certificates.append((Certificates(insecure_hosts=tuple(options.allow_insecure_host)), file.is_trusted))
        strategy = strategy or options.index_strategy
    found.is_merged = strategy.startswith("unsafe-")
    found.pinned = next(filter(None, (list(_pinned(distribution, file, defined | named)) for file in files)), [])
    return found


def _of_table(index: _IndexTable, file: _UvFile) -> IndexAddress:
    return replace(file.address(index.url, index.name), ignored_statuses=tuple(index.ignore_error_codes))


def _in_variables(
    named: dict[str, IndexAddress], defined: dict[str, IndexAddress], *variables: str
) -> list[IndexAddress]:
    """Each holds `address`, `name=address` or the name of an index that a file defines, with spaces between them."""
    addresses = []
    for setting in variables:
        for name, url in re.findall(r"(?:([\w.-]+)=)?(\S+)", variable(setting)):
            addresses.append(defined.get(url) or _with_login(parse_address(url, setting), name))
            named.setdefault(name, addresses[-1])
    return addresses


def _with_login(address: IndexAddress, name: str) -> IndexAddress:
    prefix = f"UV_INDEX_{re.sub(r'[^A-Z0-9]', '_', name.upper())}"
    login = [quote(os.fsencode(variable(f"{prefix}_{part}")), safe="") for part in ("USERNAME", "PASSWORD")]
    if name and any(login) and address.is_trusted and not address.credentials:
        return replace(address, credentials=":".join(login))
    return address


def _pinned(distribution: str, file: _UvFile, named: dict[str, IndexAddress]) -> Iterator[IndexAddress]:
    for name, sources in file.table.sources.items():
        if canonicalize_name(name) == canonicalize_name(distribution):
            for index in filter(None, (one.index for one in (sources if isinstance(sources, list) else [sources]))):
                message = f"`{name}` is tied to the index `{index}`, which is not defined"
                problem = SignoteError(message, "add a [[tool.uv.index]] table with that `name`", str(file.path))
                yield named.get(index) or unusable(str(file.path), problem)


def _files(folder: Path) -> Iterator[_UvFile]:
    """The files that uv reads. An earlier one wins."""
    if named := variable("UV_CONFIG_FILE"):
        if not Path(named).exists():
            raise SignoteError("there is no such file", "correct or unset UV_CONFIG_FILE", named)
        yield from _read(Path(named), is_trusted=not is_in_checkout(Path(named), folder))
    elif not is_on(variable("UV_NO_CONFIG")):
        yield from _of_project(folder)
        for place in _places():
            if place.is_absolute():
                yield from _read(place / "uv" / _FILE, is_trusted=True)


def _of_project(folder: Path) -> Iterator[_UvFile]:
    """The nearest folder's, and those of a workspace around it."""
    is_nearest = True
    for place in (folder, *folder.parents):
        files = [file for name in (_FILE, PYPROJECT) for file in _read(place / name, is_trusted=False)]
        if files and (is_nearest or any(file.table.workspace is not None for file in files)):
            yield from (replace(file, is_overruled=file is not files[0]) for file in files)
            is_nearest = False


def _places() -> list[Path]:
    """The user's folder, then the system's."""
    if os.name == "nt":
        return [Path(variable("APPDATA")), Path(variable("SYSTEMDRIVE") + "/ProgramData")]
    own = variable("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111 - pathlib's may raise.
    shared = (*map(Path, (variable("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")), settings.SYSTEM_FOLDER)
    return [Path(own), *[place for place in shared if read_settings(place / "uv" / _FILE) is not None][:1]]


def _read(path: Path, *, is_trusted: bool) -> Iterator[_UvFile]:
    if (text := read_settings(path)) is None:
        return
    try:
        document = parse_pyproject(text)
    except SignoteError as error:
        # The error's own fix may quote the line, which may hold a password.
        raise SignoteError(error.message, "correct the line", str(path), error.line) from None
    keys = ("tool", "uv") if path.name == PYPROJECT else ()
    if (table := document.get(*keys) if keys else document.data) is not None:
        try:
            yield _UvFile(path, msgspec.convert(table, _UvTable), is_trusted)
        except msgspec.ValidationError as error:
            line = document.line((*keys, *re.findall(r"\$\.([\w-]+)", str(error))))
            fix = "write the setting as uv's manual shows it"
            raise SignoteError(f"uv's settings cannot be read: {error}", fix, str(path), line) from None

"""The indexes in pip's variables and configuration files."""

import configparser
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import platformdirs

from signote._internal.errors import SignoteError
from signote._internal.sources.address import Certificates, IndexAddress, parse_address
from signote._internal.sources.installers import settings
from signote._internal.sources.installers.settings import IndexSettings, is_in_checkout, is_on, read_settings, variable

_FILE = "pip.ini" if os.name == "nt" else "pip.conf"
_SECTIONS = ("global", "download", "install")
"""A later one wins, whichever file it is in."""


class _PipOption(NamedTuple):
    text: str
    setting: str
    is_trusted: bool = True

    def addresses(self) -> list[IndexAddress]:
        return [parse_address(url, self.setting, is_trusted=self.is_trusted) for url in self.text.split()]


def pip_indexes(folder: Path) -> IndexSettings:
    values = {
        (section, key): _PipOption(text, str(file), is_trusted)
        for file, is_trusted in _files(folder)
        for section, key, text in _read(file)
    }

    def in_files(key: str) -> _PipOption:
        return next((values[s, key] for s in reversed(_SECTIONS) if (s, key) in values), _PipOption("", ""))

    def chosen(key: str, name: str) -> _PipOption:
        return _PipOption(variable(name), name) if variable(name) else in_files(key)

    no_index = chosen("no-index", "PIP_NO_INDEX")
    extra = chosen("extra-index-url", "PIP_EXTRA_INDEX_URL").addresses()
    cert, client = chosen("cert", "PIP_CERT"), chosen("client-cert", "PIP_CLIENT_CERT")
    hosts = chosen("trusted-host", "PIP_TRUSTED_HOST")
    return IndexSettings(
        from_variables=[parse_address(url, "PIP_INDEX_URL")] if (url := variable("PIP_INDEX_URL")) else [],
        from_files=in_files("index-url").addresses(),
        extra=[replace(address, ignored_statuses=(403,)) for address in extra],
        is_merged=bool(extra),
        certificates=[
            (Certificates(authorities=cert.text or None), cert.is_trusted),
            (Certificates(client=client.text or None), client.is_trusted),
            (Certificates(insecure_hosts=tuple(hosts.text.split())), hosts.is_trusted),
        ],
        no_index=no_index.setting if is_on(no_index.text) else None,
    )


def _files(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each file that pip reads, and whether it is the user's own. A later one wins."""
    named = variable("PIP_CONFIG_FILE")
    if named == os.devnull:
        return
    shared = platformdirs.site_config_dir("pip", appauthor=False, multipath=True).split(os.pathsep)
    places = [*map(Path, shared), *([] if sys.platform in ("win32", "darwin") else [settings.SYSTEM_FOLDER])]
    if not (named and Path(named).exists()):
        own = platformdirs.user_config_path("pip", appauthor=False, roaming=True)
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 - `Path.home` raises for a user without one.
        places.append(home / ("pip" if os.name == "nt" else ".pip"))
        places.append(home / ".config/pip" if sys.platform == "darwin" and not own.is_dir() else own)
    yield from ((place / _FILE, True) for place in places if place.is_absolute())
    # signote often has an environment of its own, so the active one counts too.
    files = [Path(prefix, _FILE) for prefix in (sys.prefix, variable("VIRTUAL_ENV")) if prefix]
    for file in (*files, *([Path(named)] if named else [])):
        yield file, not is_in_checkout(file, folder)


def _read(file: Path) -> Iterator[tuple[str, str, str]]:
    parser = configparser.RawConfigParser()
    try:
        parser.read_string(read_settings(file) or "")
    except configparser.Error as error:
        # The error's own text quotes the line, which may hold a password.
        line = getattr(error, "lineno", None) or next((number for number, _ in getattr(error, "errors", ())), None)
        fix = "write each setting once, as `key = value`, under a heading such as `[global]`"
        raise SignoteError("pip's configuration does not parse", fix, str(file), line) from None
    for section in parser.sections():
        for key, text in parser.items(section):
            if text.strip():
                yield section, key.replace("_", "-").removeprefix("--"), text

"""An API as a text file: a header, an empty line, and then one sorted line for each symbol.

pkg.Client class(url, *, retries=3)  # in pkg/_client.py
pkg.Session -> pkg.Client
type:Body = bytes | str
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from signote._internal.api.cached import cached_api
from signote._internal.api.model import Api
from signote._internal.api.record import format_record, parse_record
from signote._internal.api.symbol import Symbol
from signote._internal.config.model import Follow, Reading
from signote._internal.errors import SignoteError
from signote._internal.python.paths import parent

FORMAT = 2
"""In format 1, the checksum does not cover the header."""
_TITLE = "# An API snapshot, written by signote. Do not edit it."
_GONE = "gone"
_TYPE = "type:"
_SETTINGS = {
    "exclude": "exclude",
    "deprecation-decorator": "deprecation_decorators",
    "parameter-deprecation-decorator": "parameter_deprecation_decorators",
    "keyword-only-decorator": "keyword_only_decorators",
    "include": "include",
    "export-decorator": "export_decorators",
    "keyword-parameter": "keyword_parameters",
    "experimental-decorator": "experimental_decorators",
}
_RESTORE = "restore it from version control, or delete it and record the release again with `signote snapshot`"


@dataclass(frozen=True)
class Snapshot:
    api: Api
    origin: str
    digest: str
    """The hash of all its symbols' lines, those that come from its base included."""
    base: str | None = None
    """The release whose snapshot this one is the difference from."""
    excused: frozenset[str] = frozenset()
    """The findings that only came up when the release was read again."""
    records: Mapping[str, str] = field(default_factory=dict, repr=False)


def format_snapshot(
    api: Api, origin: str, *, base: tuple[str, Snapshot] | None = None, excused: Iterable[str] = ()
) -> str:
    records = _to_records(api)
    header = [
        ("format", str(FORMAT)),
        ("revision", str(api.revision)),
        ("package", api.package),
        *(("other-package", package) for package in api.others),
        ("origin", origin),
        *((key, item) for key, setting in _SETTINGS.items() for item in sorted(getattr(api.reading, setting))),
        *(("follow", _format_follow(row)) for row in api.reading.follow),
        *(("excused", identity) for identity in sorted(excused)),
        *([("base", f"{base[0]} {base[1].digest}")] if base else []),
    ]
    header = [(key, " ".join(value.splitlines()).strip()) for key, value in header]
    header.append(("sha256", _checksum(header, _digest(records))))
    if base:
        snapshot = base[1]
        changed = {key: text for key, text in records.items() if snapshot.records.get(key) != text}
        records = changed | dict.fromkeys(snapshot.records.keys() - records.keys(), _GONE)
    lines = [f"{key}: {value}" for key, value in header]
    return "\n".join([_TITLE, *lines, "", *_lines(records)]).rstrip("\n") + "\n"


def parse_snapshot(text: str, file: str, find_base: Callable[[str], Snapshot], *, is_cached: bool = False) -> Snapshot:
    """`find_base` is given a release's name. A cached snapshot is faster to get, but shares no symbols with others."""
    lines = [line.rstrip() for line in text.removeprefix("\ufeff").split("\n")]
    end = lines.index("") if "" in lines else len(lines)
    header = _Header(lines[:end], file)
    if header.number("format") > FORMAT:
        raise SignoteError(
            "the snapshot was written by a newer signote", "upgrade signote", file, header.line("format")
        )
    records = {key: rest for key, _, rest in (line.partition(" ") for line in lines[end:] if line)}
    base = None
    if header.all("base"):
        base, _, expected = header.one("base").partition(" ")
        found = find_base(base)
        if found.digest != expected:
            message = f"the snapshot is the difference from another snapshot of {base} than the one that is here"
            raise SignoteError(message, "restore both from version control", file, header.line("base"))
        records = {key: rest for key, rest in {**found.records, **records}.items() if rest != _GONE}
    digest = _digest(records)
    if header.one("sha256") != (digest if header.number("format") == 1 else _checksum(header.fields, digest)):
        message = "the snapshot is damaged: its lines do not match its checksum"
        raise SignoteError(message, _RESTORE, file, header.line("sha256"))
    settings: dict[str, Any] = {setting: header.all(key) for key, setting in _SETTINGS.items()}
    reading = Reading(**settings, follow=tuple(map(_parse_follow, header.all("follow"))))
    packages = header.one("package"), *header.all("other-package")
    make = partial(_from_records, records, packages, reading, header.number("revision"))
    try:
        api = cached_api(f"snapshot {_checksum(header.fields, digest)}", make) if is_cached else make()
    except ValueError as error:
        raise SignoteError(f"the snapshot is damaged: {error}", _RESTORE, file, end + 2) from None
    origin = header.one("origin")
    return Snapshot(
        replace(api, is_built=origin.startswith(("wheel ", "dump "))),
        origin,
        digest,
        base,
        frozenset(header.all("excused")),
        records,
    )


def _format_follow(row: Follow) -> str:
    return " ".join([row.distribution, *row.module]) + (f" @ {row.at}" if row.at else "")


def _parse_follow(text: str) -> Follow:
    names, _, at = text.partition(" @ ")
    distribution, *modules = names.split(" ")
    return Follow(distribution, tuple(modules), at or None)


def _to_records(api: Api) -> dict[str, str]:
    records = {path: format_record(symbol, _file_above(path, api.symbols)) for path, symbol in api.symbols.items()}
    records |= {path: f"-> {target}" for path, target in api.aliases.items()}
    return records | {_TYPE + name: f"= {meaning}" for name, meaning in api.types.items()}


def _from_records(records: Mapping[str, str], packages: tuple[str, ...], reading: Reading, revision: int) -> Api:
    """Raises ValueError if they do not make an API."""
    symbols: dict[str, Symbol] = {}
    aliases, types = {}, {}
    for key in sorted(records):
        record = records[key]
        if key.startswith(_TYPE):
            types[key.removeprefix(_TYPE)] = record.removeprefix("= ")
        elif record.startswith("-> "):
            aliases[key] = record.removeprefix("-> ")
        else:
            symbols[key] = parse_record(record, _file_above(key, symbols))
    origins = filter(None, (path for s in symbols.values() for path in (s.constructor_from, s.instance_of)))
    if missing := {*({*packages} - aliases.keys()), *aliases.values(), *origins} - symbols.keys():
        raise ValueError(f"it has no line for `{min(missing)}`")
    return Api(packages[0], symbols, aliases, types, reading=reading, revision=revision, others=packages[1:])


def _file_above(path: str, symbols: Mapping[str, Symbol]) -> str | None:
    owner = symbols.get(parent(path))
    return owner.file if owner else None


def _lines(records: Mapping[str, str]) -> list[str]:
    return sorted(map(" ".join, records.items()))


def _digest(records: Mapping[str, str]) -> str:
    return hashlib.sha256("\n".join(_lines(records)).encode(errors="replace")).hexdigest()


def _checksum(header: Iterable[tuple[str, str]], digest: str) -> str:
    lines = (f"{key}: {value.strip()}" for key, value in header if key != "sha256" and not key.startswith("#"))
    return hashlib.sha256("\n".join([*lines, digest]).encode(errors="replace")).hexdigest()


class _Header:
    def __init__(self, lines: list[str], file: str) -> None:
        self.fields = [line.partition(":")[::2] for line in lines]
        self.file = file

    def all(self, key: str) -> tuple[str, ...]:
        return tuple(value.strip() for name, value in self.fields if name == key)

    def one(self, key: str) -> str:
        if len(values := self.all(key)) != 1:
            message = f"the snapshot is damaged: its header needs one `{key}` line"
            raise SignoteError(message, _RESTORE, self.file, self.line(key))
        return values[0]

    def number(self, key: str) -> int:
        if not (text := self.one(key)).isdecimal() or len(text) > 9:
            raise SignoteError(f"the snapshot is damaged: `{key}` is not a number", _RESTORE, self.file, self.line(key))
        return int(text)

    def line(self, key: str) -> int:
        return next((number for number, (name, _) in enumerate(self.fields, 1) if name == key), 1)

"""Lock files: which version of each package they pin. No address in them is ever used."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from packaging.markers import InvalidMarker, Marker, UndefinedComparison, UndefinedEnvironmentName
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.versions import parse_version

USUAL_NAME = re.compile(
    r"(uv|poetry|pdm)\.lock|pylock(\..+)?\.toml|(.*(requirements|constraints).*|requirements/.*)\.(txt|lock)"
)
_INCLUDE = re.compile(r"(?:-[rc]\s*|--(?:requirement|constraint)[\s=]+)(\S+)")
_COMMENT_OR_OPTION = re.compile(r"(^|\s)(#|--?[a-z]).*")
_PLATFORMS = (("linux", "Linux", "posix"), ("darwin", "Darwin", "posix"), ("win32", "Windows", "nt"))
_PYTHONS = range(15, 7, -1)


@dataclass(frozen=True)
class Pin:
    name: str
    version: Version | None
    """None unless it is one version from an index."""
    written: str
    """The version, or what stands in its place: a range, or a commit."""
    markers: tuple[str, ...] = ()
    """It applies where any of them holds."""


Move = tuple[Pin | None, Pin | None]
Read = Callable[[str], bytes]


def is_lock_file(path: str) -> bool:
    return path.endswith((".in", ".lock", ".toml", ".txt"))


def is_requirements(path: str) -> bool:
    return not path.endswith((".lock", ".toml")) or "requirements" in posixpath.basename(path)


def read_pins(file: str, read: Read, including: tuple[str, ...] = ()) -> list[Pin]:
    text = decode(read(file), file)
    return list(_from_requirements(text, file, read, including) if is_requirements(file) else _from_toml(text, file))


def upgrades(old: Sequence[Pin], new: Sequence[Pin]) -> Iterator[Mapping[str, Move]]:
    """The pins of each environment in which a package moves as it does in none before. Most locks have one."""
    before, after, seen = _by_name(old), _by_name(new), set[tuple[str, ...]]()
    for choose, (platform, system, os_name), minor in product((max, min), _PLATFORMS, _PYTHONS):
        environment = {"sys_platform": platform, "platform_system": system, "os_name": os_name}
        environment |= {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.9"}
        moves: dict[str, Move] = {}
        for name in sorted({*before, *after}):
            was, now = (_chosen(pins.get(name, []), environment, choose) for pins in (before, after))
            key = (name, was.written if was else "", now.written if now else "")
            moves[name] = (now, now) if key in seen else (was, now)
            seen.add(key)
        if any(has_moved(move) for move in moves.values()):
            yield moves


def has_moved(move: Move) -> bool:
    """A package that is new to the lock file has not: no code relies on an earlier version."""
    old, new = move
    return old is not None and (new is None or (old.version or old.written) != (new.version or new.written))


def _by_name(pins: Sequence[Pin]) -> dict[str, list[Pin]]:
    found: dict[str, list[Pin]] = {}
    for pin in pins:
        found.setdefault(pin.name, []).append(pin)
    return found


def _chosen(pins: Sequence[Pin], environment: dict[str, str], choose: Callable[..., Pin]) -> Pin | None:
    exact = [pin for pin in pins if pin.version] or pins
    fitting = [pin for pin in exact if len(exact) == 1 or _applies(pin, environment)] or exact
    return choose(fitting, key=lambda pin: pin.version or Version("0")) if fitting else None


def _applies(pin: Pin, environment: dict[str, str]) -> bool:
    try:
        return not pin.markers or any(Marker(marker).evaluate(environment) for marker in pin.markers)
    except (InvalidMarker, UndefinedComparison, UndefinedEnvironmentName, KeyError):
        return True


def _from_toml(text: str, file: str) -> Iterator[Pin]:
    fix = "write it again with the tool that made it"
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise SignoteError(
            f"the lock file is not valid TOML: {error}", fix, file, int(line[1]) if line else 1
        ) from None
    rows = data.get("package", data.get("packages", []))
    is_known = not {"package", "packages", "version", "lock-version", "metadata"}.isdisjoint(data)
    if not (is_known and isinstance(rows, list) and all(isinstance(row, dict) and "name" in row for row in rows)):
        raise SignoteError("this is no lock file of uv, Poetry or PDM, and no pylock.toml", fix, file, 1)
    for row in rows:
        origin = row | (row["source"] if isinstance(row.get("source"), dict) else {})
        kind, version = origin.get("type"), str(row.get("version", ""))
        if kind == "directory" or not {"editable", "virtual", "directory"}.isdisjoint(origin):
            continue  # It is the project's own code.
        is_elsewhere = kind != "legacy" and not {"git", "url", "path", "vcs", "archive"}.isdisjoint(origin)
        place = [origin.get(key) for key in ("git", "url", "path", "vcs", "archive", "revision", "resolved_reference")]
        pin = Pin(canonicalize_name(str(row["name"])), parse_version(version), version, tuple(_markers(row)))
        yield replace(pin, version=None, written=f"{version} {place}") if is_elsewhere else pin


def _markers(row: Mapping[str, Any]) -> Iterator[str]:
    for key in ("resolution-markers", "markers", "marker"):
        found = row.get(key, [])
        yield from map(
            str, found.values() if isinstance(found, dict) else found if isinstance(found, list) else [found]
        )


def _from_requirements(text: str, file: str, read: Read, including: tuple[str, ...]) -> Iterator[Pin]:
    for statement in re.finditer(r"(?:.*\\\r?\n)*.*", text):
        line = re.sub(r"\\\r?\n", " ", statement[0]).strip()
        if included := _INCLUDE.match(line):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(file), included[1]))
            if "://" not in included[1] and path not in including:
                yield from read_pins(path, read, (*including, file))
        elif wanted := _COMMENT_OR_OPTION.sub("", line).strip():
            try:
                requirement = Requirement(wanted)
            except InvalidRequirement as error:
                if "/" in wanted or wanted.startswith(".") or wanted.endswith(".whl"):
                    continue  # A folder, a file or an address has no name to go by.
                message, number = (
                    f"this is no requirement: {str(error).splitlines()[0]}",
                    text.count("\n", 0, statement.start()) + 1,
                )
                raise SignoteError(message, "write `name==version`", file, number) from None
            exact = [one.version for one in requirement.specifier if one.operator in ("==", "===")]
            version = parse_version(exact[0]) if exact else None
            written = exact[0] if version else requirement.url or str(requirement.specifier)
            markers = (str(requirement.marker),) if requirement.marker else ()
            yield Pin(canonicalize_name(requirement.name), version, written, markers)

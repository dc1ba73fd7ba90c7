"""The two readings of a folder, the interpreter's and signote's, each from a process of its own."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, NamedTuple

KINDS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "variadic-positional": "*", "variadic-keyword": "**"}


class Parameter(NamedTuple):
    name: str
    kind: str
    is_required: bool


@dataclass(frozen=True)
class Seen:
    """What the interpreter finds at a path."""

    # `unlisted` is there, but left out of `__all__`. `reachable` is there, but not public for another reason.
    standing: Literal["public", "unlisted", "reachable", "absent", "unknown"]
    # None for a value, and for whatever the library does not define in Python.
    kind: Literal["module", "class", "function"] | None = None
    parameters: tuple[Parameter, ...] | None = None
    # Aliases and inherited members share an identity, and classes with one constructor share that of the signature.
    identity: int | None = None
    signature_identity: int | None = None
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Shown:
    """What `signote api` has at a path."""

    kind: str
    parameters: tuple[Parameter, ...] | None


@dataclass(frozen=True)
class Reported:
    """A change that `signote diff` reports."""

    change: str
    symbol: str
    aliases: tuple[str, ...]
    parameter: str | None
    to: str | None
    breaking: bool
    detail: str | None = None

    @property
    def paths(self) -> tuple[str, ...]:
        return self.symbol, *self.aliases

    def __str__(self) -> str:
        return " ".join(filter(None, (self.change, self.symbol, self.parameter, self.to and f"to {self.to}")))


@dataclass(frozen=True)
class Diff:
    changes: tuple[Reported, ...]
    hidden: frozenset[str]


def inspect_package(folder: Path, package: str, asked: Iterable[str] = ()) -> dict[str, Seen]:
    with tempfile.TemporaryDirectory() as scratch:
        question, answer = Path(scratch, "asked.json"), Path(scratch, "result.json")
        question.write_text(json.dumps(list(asked)))
        # -I and -S keep what is installed beside signote from standing in for the library's optional dependencies.
        _python("-I", "-S", "-B", Path(__file__).with_name("probe.py"), folder, package, question, answer)
        records = json.loads(answer.read_text())
    return {path: Seen(**record | {"parameters": _api(record.get("parameters"))}) for path, record in records.items()}


def signote_api(folder: Path, package: str) -> dict[str, Shown]:
    def shown(symbol: dict[str, Any]) -> Shown:
        found = symbol["parameters"]
        rows = found and [(p["name"], p["kind"], p["default"] is None and p["kind"] not in KINDS) for p in found]
        is_bare = [KINDS.get(kind) for _, kind, _ in rows or ()] == ["*", "**"]
        return Shown(symbol["kind"], None if is_bare else _api(rows))

    return {path: shown(symbol) for path, symbol in _signote(package, "api", folder)["symbols"].items()}


def signote_diff(old: Path, new: Path, package: str) -> Diff:
    data = _signote(package, "diff", old, new)
    changes = (
        Reported(**{field.name: each[field.name] for field in fields(Reported)} | {"aliases": tuple(each["aliases"])})
        for each in data["changes"]
    )
    return Diff(tuple(changes), frozenset(data["hidden"]))


def signote_impact(old: Path, new: Path, package: str, folder: Path) -> dict[int, str]:
    """For each line of the one file in a folder that breaks or may break, the graver of the two."""
    uses = _signote(package, "impact", old, new, folder)["uses"]
    return {use["line"]: use["level"] for use in reversed(uses) if use["level"] != "deprecated"}


def _api(rows: Iterable[tuple[str, str, bool]] | None) -> tuple[Parameter, ...] | None:
    """The parameters that are API, with stars before the variadic ones."""
    if rows is None:
        return None
    return tuple(
        Parameter(KINDS.get(kind, "") + name, kind, is_required)
        for name, kind, is_required in rows
        if is_required or kind in KINDS or not name.startswith("_") or name.startswith("__")
    )


def _signote(package: str, *arguments: str | Path) -> Any:
    # The interpreter is kept out of `test`, so signote is too.
    options = ("--package", package, "--exclude", f"{package}.test", "--format", "json")
    return json.loads(_python("-m", "signote", *arguments, *options))


def _python(*arguments: str | Path) -> bytes:
    """Runs Python in an empty folder, where signote finds no settings and a library leaves no files behind."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryDirectory() as empty:
        result = subprocess.run(command, cwd=empty, stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode and not (result.returncode == 1 and "impact" in command):  # There it means that a line breaks.
        raise SystemExit(f"`{' '.join(command)}` failed:\n{result.stderr.decode(errors='replace')[-2000:]}")
    return result.stdout

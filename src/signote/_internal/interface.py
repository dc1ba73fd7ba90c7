"""The Python API. Its types are its own, so that the ones inside stay free to change."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property, partial
from os import PathLike, fspath
from pathlib import Path
from typing import Literal, TypeVar

from signote._internal.api import model, symbol
from signote._internal.api.comparability import is_comparable
from signote._internal.api.diff.apis import Diff
from signote._internal.api.extract.read import as_successor, extract
from signote._internal.config import load
from signote._internal.config import model as config
from signote._internal.errors import SignoteError
from signote._internal.operations import check as checking
from signote._internal.operations import impact as scanning
from signote._internal.operations.compare import compare, reader_in
from signote._internal.operations.upgrade import impact_of_upgrade, pins_in
from signote._internal.sources.locks import is_lock_file


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """`default` and `annotation` are Python expressions, as text."""

    name: str
    kind: Literal["positional-only", "positional-or-keyword", "variadic-positional", "keyword-only", "variadic-keyword"]
    default: str | None
    annotation: str | None


@dataclass(frozen=True, kw_only=True)
class Symbol:
    """`parameters` has no `self` or `cls`, and is None where source does not tell."""

    kind: Literal["module", "class", "function", "property", "attribute"]
    parameters: tuple[Parameter, ...] | None
    deprecated: bool


class Api:
    """A package's public API. Get one from `read_api`."""

    _read: model.Api
    _read_anew: Callable[[], model.Api]

    @property
    def package(self) -> str:
        return self._read.package

    @cached_property
    def symbols(self) -> Mapping[str, Symbol]:
        """Every public path, aliases and inherited members included."""
        return {path: _symbol(found) for path, found in self._read.walk()}


@dataclass(frozen=True, kw_only=True)
class Change:
    """`change` is a word such as `parameter-added`. `symbol` is the shortest public path, and `aliases` the others."""

    change: str
    symbol: str
    aliases: tuple[str, ...]
    parameter: str | None
    to: str | None
    breaking: bool


class Project:
    """One package and its changelog. Get one from `load_project`."""

    _settings: config.Project

    @property
    def name(self) -> str:
        return self._settings.name

    @property
    def package(self) -> str:
        return self._settings.package

    @property
    def root(self) -> Path:
        """The folder of its pyproject.toml."""
        return self._settings.root


@dataclass(frozen=True, kw_only=True)
class Finding:
    """`file` is relative to the project's root."""

    rule: str
    severity: Literal["error", "warning", "note"]
    file: str
    line: int
    message: str
    fix: str | None


@dataclass(frozen=True, kw_only=True)
class Report:
    """`claims` counts the claims that are `verified`, `refuted` and `unverifiable`."""

    findings: tuple[Finding, ...]
    claims: Mapping[str, int]

    @property
    def ok(self) -> bool:
        """Whether `signote check` would exit 0."""
        return all(finding.severity != "error" for finding in self.findings)


@dataclass(frozen=True, kw_only=True)
class Use:
    """A line that an upgrade affects. `file` is relative to the current folder, or to a wheel's root."""

    file: str
    line: int
    symbol: str
    change: str
    parameter: str | None
    level: Literal["breaks", "may-break", "deprecated"]
    message: str
    fix: str | None
    library: str = ""
    """The library whose upgrade affects it."""


@dataclass(frozen=True, kw_only=True)
class Impact:
    """`files` counts those that were checked, and `unread` has an error for each that could not be."""

    uses: tuple[Use, ...]
    files: int
    unread: tuple[SignoteError, ...]
    ok: bool
    """Whether `signote impact` would exit 0."""


_Public = TypeVar("_Public", Change, Finding, Parameter, Use)


def read_api(source: str | PathLike[str], *, package: str | None = None, exclude: Iterable[str] = ()) -> Api:
    """Read a directory, git ref, wheel, sdist, griffe dump, `name==version` or recorded release, like `signote api`."""
    patterns = [exclude] if isinstance(exclude, str) else list(exclude)
    api = Api()
    reader = reader_in(Path.cwd(), None, [package] if package else [], patterns)
    api._read, api._read_anew = reader.read(fspath(source)), partial(reader.read_anew, fspath(source))
    return api


def diff(old: Api, new: Api) -> tuple[Change, ...]:
    """Each change once, sorted by symbol."""
    return tuple(_public(Change, change) for change in _compare(old, new).changes)


def hidden(old: Api, new: Api) -> tuple[str, ...]:
    """The paths at which `old` showed a name or a signature that `new` may still have, but no longer shows."""
    return tuple(change.symbol for change in _compare(old, new).hidden)


def impact(
    old: str | PathLike[str],
    new: str | PathLike[str],
    *paths: str | PathLike[str],
    package: str | None = None,
    installed: str | PathLike[str] | None = None,
) -> Impact:
    """The lines that an upgrade from one source or lock file to another affects, like `signote impact`."""
    before, after, places = fspath(old), fspath(new), [fspath(path) for path in paths]
    if is_lock_file(before) or is_lock_file(after):
        if package or installed:
            raise SignoteError("`package` and `installed` are for one library", "leave them out for lock files")
        found = impact_of_upgrade(pins_in(before, after), places)
    else:
        reader = reader_in(Path.cwd(), None, [package] if package else [], ())
        found = scanning.impact(reader, before, after, places, installed=None if installed is None else Path(installed))
    uses = tuple(_public(Use, use) for use in found.uses)
    return Impact(uses=uses, files=found.files, unread=found.unread, ok=found.is_whole and not found.breaks)


def load_project(folder: str | PathLike[str] = ".", *, name: str | None = None) -> Project:
    """The project that the folder is in. `name` picks one of several."""
    project = Project()
    project._settings = load.load_project(Path(folder), name)
    return project


def check(project: Project, *, source: str | PathLike[str] | None = None) -> Report:
    """What `signote check` finds. `source` stands in for the working tree."""
    report = checking.check(project._settings, source=None if source is None else fspath(source))
    findings = tuple(_public(Finding, finding) for finding in report.findings)
    return Report(findings=findings, claims={str(verdict): count for verdict, count in report.claims.items()})


def _compare(before: Api, after: Api) -> Diff:
    old, new = before._read, after._read
    if not is_comparable(old, new):
        old, new = before._read_anew(), after._read_anew()
    if old.package != new.package:
        raise SignoteError(f"`{old.package}` and `{new.package}` are different packages", "compare two versions of one")
    with suppress(SignoteError):  # The files may have changed, or gone, since they were read.
        successor = as_successor(new, old)
        if successor is not new and new.source and extract(new.source, new.reading).symbols == new.symbols:
            new = successor
    return compare(old, new)


def _symbol(found: symbol.Symbol) -> Symbol:
    parameters = None if found.parameters is None else tuple(_public(Parameter, p) for p in found.parameters)
    return Symbol(kind=found.kind, parameters=parameters, deprecated=found.is_deprecated)


def _public(kind: type[_Public], inner: object) -> _Public:
    """With the fields of the same names."""
    return kind(**{field.name: getattr(inner, field.name) for field in fields(kind)})

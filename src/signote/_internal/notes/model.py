"""Entries and releases as plain data. Files are named from the project's root, with forward slashes."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field

from packaging.version import Version

from signote._internal.api.kinds import KINDS, Kind, KindName

UNRELEASED = "unreleased"
RELEASE_FILE = "release.yaml"
SNAPSHOT_FILE = "api.txt"
PREVIOUS_SNAPSHOT_FILE = "previous-api.txt"
FORMAT = 1
"""The version of the changelog's files that this signote reads and writes."""
PLACEHOLDER = "TODO"
"""What `signote new` leaves where a person still has to write."""


@dataclass(frozen=True, slots=True)
class Claim:
    """What an entry says that it did to the API. `symbol` and `to` may start with the project's alias."""

    change: KindName
    symbol: str
    parameter: str | None = None
    to: str | None = None
    default: str | None = None
    value: str | None = None
    replacement: str | None = None
    removal: str | None = None
    unchecked: str | None = None
    line: int = field(default=1, compare=False)

    @property
    def kind(self) -> Kind:
        return KINDS[self.change]


@dataclass(frozen=True, slots=True)
class Entry:
    """One change, as its author wrote it down. The texts are Markdown."""

    slug: str
    type: str
    summary: str
    details: str | None = None
    migration: str | None = None
    area: str | None = None
    claims: tuple[Claim, ...] = ()
    issues: tuple[str, ...] = ()
    prs: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    file: str = field(default="", compare=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)
    """The line on which each key's value starts."""
    comment: str | None = field(default=None, compare=False)
    """One line to write at the top of the file. It is not read back."""

    @property
    def is_published(self) -> bool:
        return self.type != "internal"

    @property
    def is_marked_breaking(self) -> bool:
        return self.type == "breaking" or self.migration is not None


@dataclass(frozen=True)
class Release:
    """One folder of the changelog. `version` is None for the unreleased one."""

    version: Version | None
    folder: str
    entries: tuple[Entry, ...] = ()
    date: datetime.date | None = None
    previous: Version | None = None
    highlights: str | None = None
    yanked: str | None = None
    """The reason; empty if none is given, and None if the release stands."""
    complete: bool = True
    imported: bool = False
    snapshot: str | None = None
    """The snapshot's file, if there is one."""
    previous_snapshot: str | None = None
    """The file that holds the previous release's API as it was read for this one, if that had to be read again."""
    contributors: tuple[str, ...] = ()
    """Whom to thank besides the authors of its entries."""
    file: str | None = field(default=None, compare=False)
    """Its release.yaml as that is spelled on disk, if there is one."""
    comment: str | None = field(default=None, compare=False)
    """One line to write at the top of release.yaml. It is not read back."""

    @property
    def name(self) -> str:
        return UNRELEASED if self.version is None else str(self.version)


@dataclass(frozen=True)
class Problem:
    """Why a file cannot be read as it was meant."""

    file: str
    line: int
    message: str
    fix: str


@dataclass(frozen=True)
class Changelog:
    """All that people wrote for one project."""

    releases: tuple[Release, ...]
    """Newest first."""
    unreleased: Release
    """Always there. Its `previous` is the baseline: the one that it names, or else the newest release."""
    problems: tuple[Problem, ...] = ()

    @property
    def has_baseline_snapshot(self) -> bool:
        return any(release.snapshot for release in self.releases if release.version == self.unreleased.previous)

"""A project's settings, with every default filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from packaging.version import Version

DEFAULT_TYPES: Mapping[str, str] = {
    "breaking": "Breaking Changes",
    "deprecation": "Deprecations",
    "feature": "Major Features and Improvements",
    "fix": "Bug Fixes",
    "security": "Security",
    "performance": "Performance",
    "docs": "Documentation",
    "known-issue": "Known Caveats",
    "other": "Other Changes",
    "internal": "Internal",
}


@dataclass(frozen=True)
class Follow:
    """A distribution whose code is read along with the project's."""

    distribution: str
    module: tuple[str, ...] = ()
    """The first of these that it has is part of the API."""
    at: str | None = None
    """That module's path in the API, if it is not its own."""


@dataclass(frozen=True)
class Reading:
    """The settings that decide what is read out of source code."""

    exclude: tuple[str, ...] = ()
    """Dotted prefixes or globs, starting with the package's import name."""
    deprecation_decorators: tuple[str, ...] = ()
    parameter_deprecation_decorators: tuple[str, ...] = ()
    keyword_only_decorators: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    export_decorators: tuple[str, ...] = ()
    keyword_parameters: tuple[str, ...] = ()
    experimental_decorators: tuple[str, ...] = ()
    follow: tuple[Follow, ...] = ()


@dataclass(frozen=True)
class Ignore:
    """One misreading to keep quiet about. `symbol` is a full path or a `*` pattern."""

    symbol: str
    change: str
    reason: str


@dataclass(frozen=True)
class Links:
    """Address templates. Those that follow from `repository` are already filled in."""

    issue: str | None = None  # {id}
    pr: str | None = None  # {id}
    author: str | None = None  # {name}
    source: str | None = None  # {tag} {version} {file}
    reference: str | None = None  # {symbol} {path} {version}


@dataclass(frozen=True)
class Exemptions:
    """Branches that need no entry, as long as they leave the API alone."""

    paths: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()


@dataclass(frozen=True)
class Project:
    """One API and its changelog. Paths other than `root` are relative to it, with forward slashes."""

    name: str
    root: Path
    package: str
    title: str
    distribution: str
    source: str | None
    """The folder that holds the package ("" for the root), or None for a history-only project."""
    others: tuple[str, ...] = ()
    """The API's further packages."""
    other_sources: tuple[str, ...] = ()
    """The folders that hold those, where `source` does not."""
    takes_all: bool = False
    """No setting names its packages, so each version has all that it ships."""
    neighbours: tuple[str, ...] = ()
    """The packages of the repository's other projects."""
    changelog: str = "changelog"
    alias: str | None = None
    reading: Reading = Reading()
    export: str | None = "RELEASE.md"
    export_style: Literal["tensorflow", "keep-a-changelog", "rst", "json"] = "tensorflow"
    export_template: str | None = None
    export_after: Version | None = None
    """The file holds only later releases than this one."""
    export_undocumented: bool = True
    export_heading: str | None = None
    export_section: str | None = None
    export_bullet: str | None = None
    tag: str = "v{version}"
    repository: str | None = None
    links: Links = Links()
    notice: str | None = None
    """Markdown that stands at the top of every page and of the export."""
    types: Mapping[str, str] = field(default_factory=lambda: DEFAULT_TYPES)
    """Entry types and their titles, in the order in which they are published."""
    rules: Mapping[str, Literal["error", "warning", "note", "off"]] = field(default_factory=dict)
    ignore: tuple[Ignore, ...] = ()
    experimental: tuple[str, ...] = ()
    versioning: str = "semver"
    """`semver`, `none`, or a calendar scheme such as `YY.MINOR.MICRO`."""
    skip_tags: tuple[str, ...] = ()
    version_files: tuple[str, ...] = ()
    native_sources: tuple[str, ...] = ()
    exempt: Exemptions = Exemptions()
    snapshots: Literal["whole", "delta"] = "whole"

    @property
    def packages(self) -> tuple[str, ...]:
        return self.package, *self.others

    @property
    def sources(self) -> tuple[str, ...]:
        return () if self.source is None else (self.source, *self.other_sources)

    def command(self, name: str) -> str:
        """What to type to run a command on this project."""
        return f"signote {name} --project {self.name}" if self.neighbours else f"signote {name}"

    def owns(self, path: str) -> bool:
        """Whether a path is in one of its packages, or in a module that it follows."""
        followed = (name for row in self.reading.follow for name in ([row.at] if row.at else row.module))
        return any(f"{path}.".startswith(f"{name}.") for name in (*self.packages, *followed))

    def expand(self, path: str) -> str:
        """`tf.data` becomes `tensorflow.data`."""
        return _swap_prefix(path, self.alias, self.package) if self.alias else path

    def abbreviate(self, path: str) -> str:
        """`tensorflow.data` becomes `tf.data`."""
        return _swap_prefix(path, self.package, self.alias) if self.alias else path


def _swap_prefix(path: str, old: str, new: str) -> str:
    return new + path[len(old) :] if path == old or path.startswith(old + ".") else path

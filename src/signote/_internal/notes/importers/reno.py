"""reno's notes: lists of reStructuredText under section keys. The release is the first tag that holds the file."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import yaml
from packaging.version import Version

from signote._internal import progress
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.notes.importers.markdown import join_blocks
from signote._internal.notes.importers.markup import read_markup
from signote._internal.notes.importers.roles import without_roles
from signote._internal.notes.importers.sections import Placement, hide, make_entry
from signote._internal.notes.model import Entry, Problem, Release
from signote._internal.notes.nodes import Node, compose
from signote._internal.sources.git import Repository
from signote._internal.sources.tags import version_tags

Shipped = Mapping[str, tuple[Version, datetime.date]]

_ID = re.compile(r"-([0-9a-f]{16})\.ya?ml$|(?:^|/)([0-9a-f]{16})-(?![^/]*-[0-9a-f]{16}\.ya?ml$)[^/]*\.ya?ml$")
_SECTIONS = {
    "features": Placement("feature"),
    "issues": Placement("known-issue"),
    "upgrade": Placement("breaking"),
    "deprecations": Placement("deprecation"),
    "critical": Placement("other", "Critical issues"),
    "security": Placement("security"),
    "fixes": Placement("fix"),
    "other": Placement("other"),
}


@dataclass(frozen=True)
class Reno:
    """The settings that say which notes and sections reno shows."""

    notes: Path | None = None
    """The folder that holds the notes, if it is known."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The project's own sections. They replace reno's."""
    prelude: str = "prelude"
    ignored: frozenset[str] = frozenset()
    collapses_pre_releases: bool = True

    def is_note(self, name: str, keys: Mapping[str, Node]) -> bool:
        return bool(_ID.search(name)) or any(key == self.prelude or key in (self.titles or _SECTIONS) for key in keys)

    def read(
        self, keys: Mapping[str, Node], lines: list[str], file: str, shipped: Shipped, project: Project
    ) -> Iterator[Release | Problem]:
        if _identity(file) in self.ignored:
            yield Problem(file, 1, "reno's `ignore_notes` lists this note, so it is left out", "nothing")
            return
        version, date = shipped.get(_identity(file), (None, None))
        entries: list[Entry] = []
        highlights = []
        for key, value in keys.items():
            texts = [read_markup(text, "note.rst") for text in _texts(value, lines)]
            if key == self.prelude:
                highlights += [without_roles(join_blocks(blocks)) for blocks in texts]
                continue
            placement = self._placement(key, project)
            found = [entry for blocks in texts for entry in make_entry(blocks, placement, file, project)]
            if found and key not in (self.titles or _SECTIONS):
                found, problem = hide(found, f"reno has no section `{key}` and does not show its text")
                yield replace(problem, line=value.line)
            entries += found
        yield Release(version, "", tuple(entries), date, highlights="\n\n".join(filter(None, highlights)) or None)

    def _placement(self, key: str, project: Project) -> Placement:
        """A project's own sections are often named like `features_parser`."""
        kind, _, area = key.partition("_")
        if kind not in _SECTIONS:
            return Placement().under(self.titles.get(key) or key.replace("_", " "), project)
        if not area:
            return _SECTIONS[kind]
        return replace(_SECTIONS[kind], area=self.titles.get(key) or area.replace("_", " "))


def find_reno(folder: Path, project: Project) -> Reno:
    """From the config.yaml beside the folder of notes, or else from the reno.yaml of the project."""
    root = project.root.resolve()
    places = [folder, *(place for place in folder.parents[:3] if place != root and place not in root.parents)]
    files = [*(place / "config.yaml" for place in places), root / "reno.yaml"]
    file = next((file for file in files if file.is_file()), None)
    try:
        node = compose(decode(file.read_bytes(), str(file)) + "\n") if file else None
    except (OSError, yaml.YAMLError, SignoteError) as error:
        raise SignoteError(f"cannot read reno's settings: {error}", "correct them", str(file)) from None
    keys = {key.text: value for key, value in node.pairs()} if node and node.is_mapping else {}
    words = {key: value.text for key, value in keys.items() if value.text}
    sections, ignored = (keys[key].items if key in keys else () for key in ("sections", "ignore_notes"))
    rows = [[cell.text or "" for cell in row.items] for row in sections]
    notes = (place / words.get("notesdir", "notes") for place in places)
    return Reno(
        next((place for place in notes if place.is_dir()), None),
        {row[0].lower(): row[1] for row in rows if len(row) > 1},
        words.get("prelude_section_name", "prelude").lower(),
        frozenset(_identity(item.text or "") for item in ignored),
        words.get("collapse_pre_releases", "true").lower() not in ("false", "no", "off"),
    )


def find_shipped(folder: Path, reno: Reno, project: Project) -> Shipped:
    """For each note, the first release that holds it."""
    repository = Repository.find(folder)
    if repository is None:
        progress.warn(
            "only git knows which release a note of reno is in: outside a repository, all count as unreleased"
        )
        return {}
    if repository.is_shallow():
        fix = "run `git fetch --unshallow --tags`, and import again"
        raise SignoteError("a shallow clone does not show which release this note is in", fix)
    place = folder.resolve().relative_to(repository.root.resolve()).as_posix()
    shipped: dict[str, tuple[Version, datetime.date]] = {}
    tags = version_tags(repository, project.tag)
    for version, tag in tags.items():
        final = Version(version.base_version)
        shown = final if reno.collapses_pre_releases and version.is_prerelease and final in tags else version
        names = repository.try_run("ls-tree", "-rz", "--name-only", "--full-tree", tag.ref, "--", place)
        for name in (names or "").split("\0"):
            shipped.setdefault(_identity(name), (shown, tags[shown].date))
    return shipped


def _identity(file: str) -> str:
    """A note may be renamed, as long as it keeps the digits at the start or the end of its name."""
    return found[1] or found[2] if (found := _ID.search(file)) else PurePosixPath(file).name


def _texts(value: Node, lines: list[str]) -> Iterator[str]:
    for node in value.items if value.text is None and not value.is_mapping else [value]:
        # A note with `: ` in it has become a mapping.
        yield node.as_typed(lines).strip() if node.text is None else node.text

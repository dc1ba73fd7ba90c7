"""Finds the changelog that a project keeps by hand, and makes room in it for the releases to come."""

import re
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from signote._internal.files import decode, resolve_inside, splice, write_atomically
from signote._internal.operations.own_style import ChangelogOutline, read_outline, style_settings
from signote._internal.render.export import seals

_FOLDERS = ("", "docs", "doc", "docs/source", "doc/source")
_NAMES = ("changelog", "changes", "history", "news", "releasenotes", "whatsnew")
# Such a page is as often about how to make a release.
_DOUBTFUL_NAMES = ("releases", "release")
_SUFFIXES = (".md", ".markdown", ".rst", ".txt", "")


@dataclass(frozen=True)
class OwnChangelog:
    file: str
    """Relative to the project's root."""
    settings: dict[str, str | bool]
    """The keys of [tool.signote] with which the export continues the file."""
    path: Path
    has_unreleased_section: bool

    def add_markers(self) -> None:
        """Puts them above the newest release, unless the file has them."""
        saved = self.path.read_bytes()
        text = decode(saved, self.file)
        if seals.split_at_markers(text, self.file):
            return
        outline = read_outline(text, self.file)
        markers = "\n\n".join(seals.markers(outline.is_rst)) + "\n"
        line = outline.top_of_releases
        if line is None:
            line, above = len(outline.lines), text
        else:
            markers, above = markers + "\n", "".join(f"{one}\n" for one in outline.lines[:line])
        gap = "" if not above or above.endswith("\n\n") else "\n" if above.endswith("\n") else "\n\n"
        write_atomically(self.path, splice(saved, line, line, gap + markers))


def find_own_changelog(root: Path, latest: Version | None) -> OwnChangelog | None:
    """A file that lists releases goes before one that only points to it, and then the root before `docs/`."""
    found: list[tuple[str, Path, ChangelogOutline]] = []
    for file, path in _candidates(root):
        text = decode(path.read_bytes(), file, errors="replace")
        is_exported = seals.is_sealed(text) and not seals.split_at_markers(text, file)
        outline = read_outline(text, file)
        if not is_exported and (outline.releases or _name(path.name) not in _DOUBTFUL_NAMES):
            found.append((file, path, outline))
    if not found:
        return None
    file, path, outline = min(found, key=lambda one: not one[2].releases)
    # What would stop the export is said now, while nothing is written.
    seals.split_at_markers(decode(path.read_bytes(), file), file)

    settings: dict[str, str | bool] = {"export": file, **style_settings(outline, file)}
    if last := latest or outline.newest:
        settings["export-after"] = str(last)
    return OwnChangelog(file, settings | {"export-undocumented": False}, path, outline.has_unreleased_section)


def _candidates(root: Path) -> list[tuple[str, Path]]:
    """Each file's name from the root, and where it really is."""
    names = (*_NAMES, *_DOUBTFUL_NAMES)
    ranked = [
        ((_name(file.name) in _DOUBTFUL_NAMES, depth, names.index(_name(file.name)), file.name), file, real)
        for depth, folder in enumerate(_FOLDERS)
        for file in (root / folder).glob("*")
        if _name(file.name) in names and file.suffix.lower() in _SUFFIXES
        if (real := resolve_inside(file, root)) and real.is_file()
    ]
    return [(real.relative_to(root.resolve()).as_posix(), real) for _, _, real in sorted(ranked)]


def _name(file: str) -> str:
    return re.sub("[-_ ]", "", Path(file).stem.lower())

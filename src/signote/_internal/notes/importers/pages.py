"""Which of a folder's pages are release notes, going by their names and their company."""

import re
from pathlib import PurePosixPath

from packaging.version import Version

from signote._internal.notes.importers.entry_types import is_section_title
from signote._internal.notes.importers.markdown import Block
from signote._internal.versions import parse_version

TEXT_SUFFIXES = (".md", ".markdown", ".rst", ".txt")

_VERSION = re.compile(r"(?i)(?:(?:release|version|changes|changelog|whatsnew|notes)[-_]?)?(v?\d+\.\d.*?)(?:[-_]notes)?")
_NEXT = re.compile(r"(?i)unreleased|next|upcoming|dev|development|latest|main|master")
_CHANGELOG = re.compile(r"(?i)change|history|news|release|older|archive")
_SCRIV_NAME = re.compile(r"\d{8}_\d{4,6}")


def version_of_page(name: str) -> Version | None:
    """The release that a page such as `v1.2.0.md` or `1.2.0-notes.rst` is named after."""
    path = PurePosixPath(name)
    found = _VERSION.fullmatch(path.stem) if path.suffix.lower() in TEXT_SUFFIXES else None
    return parse_version(found[1]) if found else None


def version_of_folder(file: str) -> Version | None:
    """The release of a fragment that is kept in a folder such as `v1.2.0/`."""
    name = PurePosixPath(file).parent.name
    return parse_version(name) if "." in name else None


def is_named_as_changelog(name: str) -> bool:
    stem = PurePosixPath(name).stem
    return bool(_CHANGELOG.search(stem) or _NEXT.fullmatch(stem))


def is_named_as_fragment(file: str) -> bool:
    path = PurePosixPath(file)
    is_next = _NEXT.fullmatch(path.stem) or path.parent.name.lower() == "unreleased"
    return bool(is_next or _SCRIV_NAME.match(path.name)) or "changelog.d" in path.parts


def reads_like_a_fragment(blocks: list[Block]) -> bool:
    """Bullets, under no other headings than those of categories."""
    text = next((block for block in blocks if block.kind != "heading"), None)
    titles = (block.text for block in blocks if block.kind == "heading")
    return (text is None or text.kind == "item") and all(map(is_section_title, titles))

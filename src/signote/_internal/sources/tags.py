"""The releases that a repository has tagged."""

import datetime
import re
from collections import Counter
from fnmatch import fnmatchcase

from msgspec import Struct
from packaging.version import Version

from signote._internal.config.layout import import_name
from signote._internal.sources.git import Repository
from signote._internal.versions import parse_version

_TAG = re.compile(r"(?P<prefix>.*?)(?<![\d.])(?P<version>\d+(\.\d+)+[\w.+-]*)")
_PLAIN_PREFIX = re.compile(r"((releases?|rel|version|ver)[-_/]?)?v?", re.IGNORECASE)


class Tag(Struct, frozen=True):
    name: str
    date: datetime.date
    commit: str

    @property
    def ref(self) -> str:
        """In full, since a branch may have the same name."""
        return f"refs/tags/{self.name}"


def version_tags(repository: Repository, pattern: str) -> dict[Version, Tag]:
    """Oldest version first. Projects often add or drop a `v` over the years, so both spellings count."""
    before, _, after = pattern.partition("{version}")
    shape = re.compile(rf"{re.escape(before.removesuffix('v'))}[vV]?(\d.*){re.escape(after)}")
    tags: dict[Version, Tag] = {}
    for tag in _tags(repository):
        if found := shape.fullmatch(tag.name):
            is_exact = tag.name == pattern.replace("{version}", found[1])
            version = parse_version(found[1])
            if version and (is_exact or ("." in found[1] and version not in tags)):
                tags[version] = tag
    return dict(sorted(tags.items()))


def is_skipped(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def unread_tags(repository: Repository, pattern: str) -> list[Tag]:
    """Those that look like a release's, though the pattern finds no such release."""
    found = version_tags(repository, pattern)
    names = {tag.name for tag in found.values()}
    numbered = ((tag, re.search(r"\d+[._]\d.*", tag.name)) for tag in _tags(repository) if tag.name not in names)
    return [tag for tag, number in numbered if number and parse_version(number[0]) not in found]


def guess_tag_pattern(repository: Repository, names: tuple[str, ...], is_alone: bool) -> str | None:
    """That of the newest tag which is the project's: one that has one of its names, or has no name at all."""
    matches = (_TAG.fullmatch(tag.name) for tag in reversed(_tags(repository)))
    prefixes = [found["prefix"] for found in matches if found and parse_version(found["version"])]
    own = {import_name(name) for name in names}
    named = [prefix for prefix in prefixes if import_name(re.sub(r"[-_/@=]+v?$", "", prefix)) in own]
    fitting = [prefix for prefix in prefixes if prefix in named or _PLAIN_PREFIX.fullmatch(prefix)]
    choices = fitting or [prefix for prefix, _ in Counter(prefixes).most_common()] if is_alone else named or fitting
    return next((prefix + "{version}" for prefix in choices if not re.search("^-|[{}]", prefix)), None)


def _tags(repository: Repository) -> list[Tag]:
    """Oldest first, with the date in the time zone of whoever made it."""
    order = ("--sort=version:refname", "--sort=creatordate")
    shape = "--format=%(creatordate:short) %(refname:strip=2) %(*objectname) %(objectname)"
    rows = (
        row.replace("  ", " ").split(" ")
        for row in repository.run("for-each-ref", *order, shape, "refs/tags").split("\n")
        if row[:1].isdigit()
    )
    return [Tag(name, datetime.date.fromisoformat(date), commit) for date, name, commit, *_ in rows]

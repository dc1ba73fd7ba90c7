"""Finds the pull request that brought each entry, in the message of its squash or merge commit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from signote._internal.config.model import Project
from signote._internal.files import append_lines, decode
from signote._internal.notes.model import RELEASE_FILE, Entry, Release
from signote._internal.notes.parse import parse_entry
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository

_NUMBER = re.compile(
    r"\AMerge pull request #(\d+)"  # GitHub's merge
    r"|\A.*\([#!](\d+)\)[ \t]*$"  # a squash
    r"|^See merge request [\w./-]*!(\d+)[ \t]*$"  # GitLab
    r"|\AMerge pull request .*\(#(\d+)\) from "  # Gitea and Forgejo
    r"|\AMerged in .*\(pull request #(\d+)\)"  # Bitbucket
    r"|\AMerged PR (\d+):",  # Azure DevOps
    re.MULTILINE,
)


@dataclass(frozen=True)
class NumberedEntry:
    number: str
    content: bytes
    """The entry's file, with the number in it."""


@dataclass(frozen=True)
class _Commit:
    parents: tuple[str, ...]
    number: str | None
    arrivals: dict[str, str | None]
    """The files that it adds to the folder, each with its former name if it only renames it."""


def number_entries(project: Project, unreleased: Release) -> dict[str, NumberedEntry]:
    """By their files, the entries that name no pull request, and whose number git's history tells."""
    entries = {entry.file: entry for entry in unreleased.entries if not entry.prs}
    if not entries or Repository.find(project.root) is None:
        return {}
    numbers = _numbers(Repository(project.root), unreleased.folder, "HEAD", {file: file for file in entries})
    return {
        file: NumberedEntry(number, content)
        for file, number in numbers.items()
        if (content := _with_number(project, entries[file], number))
    }


def is_copy(shipped: bytes, entry: bytes) -> bool:
    """Whether a release's file is an entry's, with or without a number added."""
    number = re.search(r"prs: \[(\d+)\]\n\Z", decode(shipped, "", errors="replace"))
    return shipped == entry or (number is not None and shipped == _numbered(entry, number[1]))


def _numbered(entry: bytes, number: str) -> bytes:
    return append_lines(entry, "", f"prs: [{number}]\n")


def _with_number(project: Project, entry: Entry, number: str) -> bytes | None:
    """An entry's file with the number as a last line. None if it is written in a way that allows no more lines."""
    longer = _numbered(DirectoryTree(project.root).read(entry.file), number)
    read, problems = parse_entry(longer, entry.file, entry.slug, tuple(project.types))
    return longer if read == replace(entry, prs=(number,)) and not problems else None


def _numbers(here: Repository, folder: str, revisions: str, wanted: dict[str, str]) -> dict[str, str]:
    """`wanted` maps the name that a file has at the newest of the revisions to its name today."""
    found: dict[str, str] = {}
    for commit in _commits(here, folder, revisions):
        arrived = {name: wanted.pop(name) for name in commit.arrivals if name in wanted}
        wanted |= {former: file for name, file in arrived.items() if (former := commit.arrivals[name])}
        added = {name: file for name, file in arrived.items() if not commit.arrivals[name]}
        # A shallow clone's oldest commit seems to add every file, and an adoption brings imported entries.
        if not added or not commit.parents or f"{folder}/{RELEASE_FILE}" in commit.arrivals:
            continue
        if commit.number:
            found |= dict.fromkeys(added.values(), commit.number)
        elif len(commit.parents) > 1:  # as when main is merged into the branch that makes the release
            found |= _numbers(here, folder, f"{commit.parents[0]}..{commit.parents[1]}", added)
    return found


def _commits(here: Repository, folder: str, revisions: str) -> Iterator[_Commit]:
    """Newest first, along the first parents."""
    shape = ("--format=%x01%P%x02%B%x02", "--name-status", "--relative", "-z", "--no-show-signature")
    choice = ("--first-parent", "-m", "--find-renames=90%", "--diff-filter=AR")
    log = here.try_run("--literal-pathspecs", "log", *shape, *choice, revisions, "--", folder) or ""
    for parents, message, files in re.findall(r"\x01([0-9a-f ]*)\x02([^\0]*)\x02\0([^\x01]*)", log):
        rows = re.findall(r"(?:A|R\d+\0([^\0]+))\0([^\0]+)\0", files)
        number = _NUMBER.search(message)
        arrivals = {name: former or None for former, name in rows}
        yield _Commit(tuple(parents.split()), number[number.lastindex or 0] if number else None, arrivals)

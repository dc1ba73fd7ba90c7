"""Which files differ from a commit's, found without writing git's index.

git may pipe a file through a filter, such as Git LFS or git-crypt. signote never runs one.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from msgspec import Struct

from signote._internal.config.layout import PYTHON_SUFFIXES
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.git import Repository

_DIFF_ROW = re.compile(r":(?:(100\d+) \1 (?P<earlier>\w+) 0+ M|[^\0]+)\0(?P<file>[^\0]+)\0")
_INDEX_ROW = re.compile(r"\d+ (\w+) 0\t([^\0]+)\0  ctime.*\n  mtime: (\d+):(\d+)\n(?:  .*\n)*?  size: (\d+)")
_OVERLOOKED_ROW = re.compile(r"[hsS] 100\d+ (\w+) 0\t(.+)", re.DOTALL)
_LFS_POINTER = re.compile(rb"version \S+\noid sha256:([0-9a-f]{64})\nsize \d+\n")


class Edits(Struct, frozen=True):
    """Files are named from the folder that was asked about."""

    files: frozenset[str]
    """What was added, edited or deleted. A renamed file is there under both names."""
    doubtful: tuple[str, ...] = ()
    """Those that were written to since git read them, and that only their filter could tell from the commit's."""


def edits_since(repository: Repository, commit: str, folder: str, *, until: str | None = None) -> Edits:
    """Up to another commit, or else to the files on disk."""
    if until:
        return Edits(frozenset(_within(folder, _diff(repository, folder, "diff-tree", "-r", commit, until))))
    differing = _without_the_touched(repository, _diff(repository, folder, "diff-index", commit))
    # With its filter off, git takes a filtered file for edited as soon as its time has changed.
    unedited = _as_staged(repository, differing)
    for file in _diff(repository, folder, "diff-index", "--cached", commit) if unedited else ():
        unedited.pop(file, None)
    untracked = repository.run("ls-files", "-z", "--others", "--exclude-standard", "--", _pathspec(folder))
    files = differing.difference(unedited).union(filter(None, untracked.split("\0")))
    doubtful = sorted(file for file, is_certain in unedited.items() if not is_certain)
    return Edits(frozenset(_within(folder, files)), tuple(_within(folder, doubtful)))


def overlooked_edits(repository: Repository, folder: str) -> list[str]:
    """Those that `git update-index --assume-unchanged` or `--skip-worktree` keeps git from seeing."""
    rows = filter(None, map(_OVERLOOKED_ROW.fullmatch, repository.list_files("-v", "--stage", "--", _pathspec(folder))))
    staged = {row[2]: row[1] for row in rows if (repository.root / row[2]).is_file()}
    return _within(folder, _without_the_touched(repository, staged))


def _pathspec(folder: str) -> str:
    return f":(literal){folder or '.'}"


def _within(folder: str, files: Collection[str]) -> list[str]:
    return [file.removeprefix(f"{folder}/") for file in files]


def _diff(repository: Repository, folder: str, *command: str) -> dict[str, str | None]:
    """The files that may differ. An ordinary one that git has not read since it was saved has its earlier id."""
    options = ("--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=dirty", "-z")
    rows = repository.run(*_without_filters(repository), *command, *options, "--", _pathspec(folder))
    return {row["file"]: row["earlier"] for row in _DIFF_ROW.finditer(rows)}


def _without_filters(repository: Repository) -> Iterator[str]:
    for name in repository.filters:
        for key in ("clean", "process", "required"):
            yield from ("-c", f"filter.{name}.{key}=")


def _without_the_touched(repository: Repository, earlier: Mapping[str, str | None]) -> set[str]:
    """The files, less those that still have their earlier id. `git diff` sorts those out by rewriting the index.

    git converts no line ends in a file that it already has with CRLF, so the id may be with or without that.
    """
    files = set(earlier)
    for options in ((), ("--no-filters",)):
        if asked := [file for file in files if earlier[file]]:
            names = "".join(f"{json.dumps(file, ensure_ascii=False)}\n" for file in asked)
            ids = repository.run(*_without_filters(repository), "hash-object", "--stdin-paths", *options, stdin=names)
            files -= {file for file, id in zip(asked, ids.split(), strict=True) if id == earlier[file]}
    return files


def _as_staged(repository: Repository, files: Collection[str]) -> dict[str, bool]:
    """Those of the files that have a filter and show no edit since git last read them.

    Each comes with whether that is certain. A Git LFS pointer holds the content's hash. Of any other file, all that
    can be compared without its filter is the size and the time that git's index remembers.
    """
    found = {}
    for name in repository.filters if files else ():
        rows = repository.try_run("ls-files", "-z", "--stage", "--debug", "--", f":(attr:filter={name})") or ""
        for blob, file, seconds, nanoseconds, size in _INDEX_ROW.findall(rows):
            path = repository.root / file
            with suppress(OSError):
                # The index keeps 32 bits of a size.
                if file not in files or not path.is_file() or path.lstat().st_size % (1 << 32) != int(size):
                    continue
                stored = (content.data if (content := repository.objects.find(blob)) else None) or b""
                if divmod(path.lstat().st_mtime_ns, 10**9) == (int(seconds), int(nanoseconds)):
                    found[file] = True  # git doubts all that was written in the second in which it wrote the index.
                elif pointer := _LFS_POINTER.fullmatch(stored):
                    with path.open("rb") as stream:
                        if hashlib.file_digest(stream, "sha256").hexdigest() == pointer[1].decode():
                            found[file] = True
                elif not (file.endswith(PYTHON_SUFFIXES) and _is_code(stored)):
                    found[file] = False
    return found


def _is_code(stored: bytes) -> bool:
    """Whether the filter leaves a module readable, so that it can be compared as it is."""
    with suppress(*UNPARSABLE):
        parse_python(stored)
        return True
    return False

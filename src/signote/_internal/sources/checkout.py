"""How the files on disk differ from what git has: they may be ignored, not checked out, or converted.

git may pipe a file through a filter, such as Git LFS or git-crypt. signote never runs one.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from signote._internal.config import layout
from signote._internal.config.layout import PYTHON_SUFFIXES
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import SUBMODULE_MODE, Repository

_INDEX_ROW = re.compile(r"\d+ (\w+) 0\t([^\0]+)\0(?:  .*\n)*?  size: (\d+)")
_LFS_POINTER = re.compile(rb"version \S+\noid sha256:([0-9a-f]{64})\nsize \d+\n")


def as_committed(top: Path, root: str, package: str, *, is_whole: bool = False) -> DirectoryTree:
    """The files on disk, less those under `root` that git ignores: they may be secret, and no other clone has them.

    If git ignores all of the package, it is a build's output, and was named on purpose. With `is_whole`, what git
    ignores outside `root` is left out too.
    """
    folder = "" if is_whole else root
    ignored = [layout.join(folder, path) for path in ignored_in(top / folder)]
    tree = DirectoryTree(top, ignored)
    return tree if layout.holds(tree.list, root, package) else DirectoryTree(top)


def ignored_in(folder: Path) -> list[str]:
    """The files and the folders below a folder that git ignores. None if it ignores the folder itself."""
    found = _list_files(folder, "--others", "--ignored", "--exclude-standard", "--directory")
    return [] if "./" in found else [path.rstrip("/") for path in found]


def is_submodule(root: Path, folder: str) -> bool:
    return any(row.startswith(SUBMODULE_MODE) for row in _list_files(root, "--stage", "--", folder))


def refuse_sparse(project: Project) -> None:
    """Raises SignoteError if a sparse checkout has left out some of the changelog or of the package's code."""
    paths = [path for package in project.packages for path in layout.package_paths(package)]
    packages = [layout.join(root, path) for root in project.sources for path in paths]
    wanted = [project.changelog, *(f"{package}/*{suffix}" for package in packages for suffix in layout.PYTHON_SUFFIXES)]
    skipped = (row[2:] for row in _list_files(project.root, "-t", "--", *wanted) if row.startswith("S"))
    if file := next((file for file in skipped if not (project.root / file).exists()), None):
        folder = next((folder for folder in packages if file.startswith(f"{folder}/")), project.changelog)
        message = f"this is a sparse checkout, which lacks {file}"
        raise SignoteError(message, f"run `git sparse-checkout add {folder}`, or `git sparse-checkout disable`")


def _list_files(folder: Path, *options: str) -> list[str]:
    """What `git ls-files` gives. Outside a repository, and without git, the files on disk are all there is."""
    return list(filter(None, (Repository(folder).try_run("ls-files", "-z", *options) or "").split("\0")))


def without_filters(repository: Repository) -> Iterator[str]:
    """Options that keep git from piping the working tree's files through the commands that its settings name."""
    for name in _filters(repository):
        for key in ("clean", "process", "required"):
            yield from ("-c", f"filter.{name}.{key}=")


def blob_ids(repository: Repository, files: Collection[str]) -> dict[str, tuple[str, str]]:
    """Two ids for each file on disk: with its line ends as `git add` converts them, and with them as they are.

    git converts none in a file that it already has with CRLF, so either may be the one that it would store.
    """
    if not files:
        return {}
    names = "".join(f"{json.dumps(file, ensure_ascii=False)}\n" for file in files)
    command = (*without_filters(repository), "hash-object", "--stdin-paths")
    converted, as_is = (repository.run(*command, *more, stdin=names).split() for more in ((), ("--no-filters",)))
    return dict(zip(files, zip(converted, as_is, strict=True), strict=True))


def as_staged(repository: Repository, files: Collection[str]) -> dict[str, bool]:
    """Those of the files, from the repository's root, that have a filter and show no edit since git last read them.

    Each comes with whether that is certain. A Git LFS pointer holds the content's hash. Of any other file, all that
    can be compared without its filter is the size that git's index remembers.
    """
    found = {}
    for name in _filters(repository) if files else ():
        rows = repository.try_run("ls-files", "-z", "--stage", "--debug", "--", f":(attr:filter={name})") or ""
        for blob, file, size in _INDEX_ROW.findall(rows):
            path = repository.root / file
            with suppress(OSError):
                # The index keeps 32 bits of a size.
                if file not in files or not path.is_file() or path.lstat().st_size % (1 << 32) != int(size):
                    continue
                stored = (content.data if (content := repository.objects.find(blob)) else None) or b""
                if pointer := _LFS_POINTER.fullmatch(stored):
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


def _filters(repository: Repository) -> set[str]:
    settings = repository.try_run("config", "--name-only", "--get-regexp", r"^filter\..*\.(clean|process|required)$")
    return {setting.removeprefix("filter.").rpartition(".")[0] for setting in (settings or "").splitlines()}

"""Which of the files on disk git ignores, and which it has not checked out."""

import os
from collections.abc import Iterator
from pathlib import Path

from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.files import checkout_root
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import SUBMODULE_MODE, Repository


def as_committed(top: Path, root: str, package: str) -> DirectoryTree:
    """The files on disk, less those that git ignores: they may be secret, and no other clone has them.

    If git ignores all of the package, it is a build's output, and was named on purpose.
    """
    folder = "" if checkout_root(top) else root
    tree = DirectoryTree(top, (layout.join(folder, path) for path in ignored_in(top / folder)))
    return tree if layout.holds(tree.list, root, package) else DirectoryTree(top)


def ignored_in(folder: Path) -> list[str]:
    """The files and the folders below a folder that git ignores, in submodules too. None if it ignores the folder."""
    if (top := checkout_root(folder)) is None:
        return []
    here = Repository(folder)
    listed = here.try_run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    if listed is None:
        return list(_ignored_without_git(top, folder.resolve()))
    found = list(filter(None, listed.split("\0")))
    for inner in here.submodules() if (top / ".gitmodules").exists() else ():
        found += (f"{inner.root.relative_to(folder).as_posix()}/{path}" for path in ignored_in(inner.root))
    return [] if "./" in found else [path.rstrip("/") for path in found]


def _ignored_without_git(top: Path, folder: Path) -> Iterator[str]:
    """Where git is missing, or refuses another user's repository. This only reads files, so it need not trust them."""
    from dulwich.errors import NotGitRepository
    from dulwich.ignore import IgnoreFilterManager
    from dulwich.repo import Repo

    try:
        with Repo(top) as repository:
            patterns = IgnoreFilterManager.from_repo(repository)
            tracked = {path for file in repository.open_index() for path in layout.up_from(os.fsdecode(file))}
    except NotGitRepository:
        return
    except Exception as error:  # dulwich's errors have no common base.
        Repository.find(folder)  # If git is missing or refuses, this says how to mend that.
        raise SignoteError(f"cannot tell which files git ignores: {error}", "see what `git status` says") from None

    def is_ignored(path: Path) -> bool:
        name = "/".join(path.relative_to(top).parts)
        return path != top and name not in tracked and bool(patterns.is_ignored(name))

    for place, folders, files in () if is_ignored(folder) else os.walk(folder):
        here = Path(place)
        is_submodule = here != folder and ".git" in (*folders, *files)
        names = ignored_in(here) if is_submodule else [name for name in (*folders, *files) if is_ignored(here / name)]
        yield from ((here / name).relative_to(folder).as_posix() for name in names)
        folders[:] = () if is_submodule else set(folders) - {".git", *names}


def is_submodule(root: Path, folder: str) -> bool:
    return any(row.startswith(SUBMODULE_MODE) for row in Repository(root).list_files("--stage", "--", folder))


def refuse_sparse(project: Project) -> None:
    """Raises SignoteError if a sparse checkout has left out some of the changelog or of the package's code."""
    paths = [path for package in project.packages for path in layout.package_paths(package)]
    packages = [layout.join(root, path) for root in project.sources for path in paths]
    wanted = [project.changelog, *(f"{package}/*{suffix}" for package in packages for suffix in layout.PYTHON_SUFFIXES)]
    skipped = (row[2:] for row in Repository(project.root).list_files("-t", "--", *wanted) if row.startswith("S"))
    if file := next((file for file in skipped if not (project.root / file).exists()), None):
        folder = next((folder for folder in packages if file.startswith(f"{folder}/")), project.changelog)
        message = f"this is a sparse checkout, which lacks {file}"
        raise SignoteError(message, f"run `git sparse-checkout add {folder}`, or `git sparse-checkout disable`")

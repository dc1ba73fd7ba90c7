"""How the files on disk differ from what git has: some are ignored, and some were never checked out."""

from pathlib import Path

from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.objects import SUBMODULE_MODE


def as_committed(top: Path, root: str, package: str) -> DirectoryTree:
    """The files on disk, less those under `root` that git ignores: they may be secret, and no other clone has them.

    If git ignores all of the package, it is a build's output, and was named on purpose.
    """
    ignored = [layout.join(root, path) for path in ignored_in(top / root)]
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
    root = project.source
    packages = [] if root is None else [layout.join(root, path) for path in layout.package_paths(project.package)]
    wanted = [project.changelog, *(f"{package}/*{suffix}" for package in packages for suffix in layout.PYTHON_SUFFIXES)]
    skipped = (row[2:] for row in _list_files(project.root, "-t", "--", *wanted) if row.startswith("S"))
    if file := next((file for file in skipped if not (project.root / file).exists()), None):
        folder = next((folder for folder in packages if file.startswith(f"{folder}/")), project.changelog)
        message = f"this is a sparse checkout, which lacks {file}"
        raise SignoteError(message, f"run `git sparse-checkout add {folder}`, or `git sparse-checkout disable`")


def _list_files(folder: Path, *options: str) -> list[str]:
    """What `git ls-files` gives. Outside a repository, and without git, the files on disk are all there is."""
    return list(filter(None, (Repository(folder).try_run("ls-files", "-z", *options) or "").split("\0")))

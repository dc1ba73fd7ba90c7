"""Which of the files on disk git ignores, and which it has not checked out."""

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
    here, top = Repository(folder), checkout_root(folder)
    found = here.list_files("--others", "--ignored", "--exclude-standard", "--directory") if top else []
    for inner in here.submodules() if top and (top / ".gitmodules").exists() else ():
        found += (f"{inner.root.relative_to(folder).as_posix()}/{path}" for path in ignored_in(inner.root))
    return [] if "./" in found else [path.rstrip("/") for path in found]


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

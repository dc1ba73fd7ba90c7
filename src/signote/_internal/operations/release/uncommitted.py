"""A release is of the code that gets tagged, so its snapshot must not be read from code that no commit has."""

from contextlib import suppress

from packaging.version import Version

from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.operations.branch.base import Branch
from signote._internal.operations.branch.forge import PullRequest
from signote._internal.operations.release.version_files import with_version
from signote._internal.sources.git import Repository
from signote._internal.suggestions import some_of


def uncommitted_code(project: Project, version: Version) -> SignoteError | None:
    """Why the package cannot be released as it is on disk. Outside a repository, that is all there is."""
    repository = Repository.find(project.root)
    if repository is None or project.source is None:
        return None
    fix = "commit them, or put them aside with `git stash --include-untracked`"
    if (head := repository.commit("HEAD")) is None:
        return SignoteError("the package's files are uncommitted", "commit them, and release again")
    edits = Branch(repository, repository.folder_of(project.root), "HEAD", head, PullRequest())
    name = project.package.partition(".")[0]
    tops = (*layout.package_paths(name), f"_{name}")
    own = tuple(layout.join(project.source, top + end) for top in tops for end in ("/", *layout.PYTHON_SUFFIXES))

    def is_code(file: str) -> bool:
        if file == project.export or file.startswith(f"{project.changelog}/") or "__pycache__" in file:
            return False
        with suppress(SignoteError):
            if file in project.version_files:
                texts = (with_version(project, file, version, tree) for tree in (None, edits.tree))
                return len({text.replace(b"\r\n", b"\n") for text in texts}) > 1
        return True

    files = sorted(file for file in edits.files if f"{file}/".startswith(own) and is_code(file))
    return SignoteError(f"the package has uncommitted changes: {some_of(files, 5, ', ')}", fix) if files else None

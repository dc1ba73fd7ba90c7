"""A snapshot has to be of the code that gets tagged, so the package on disk has to be as HEAD has it."""

from contextlib import suppress

from packaging.version import Version

from signote._internal.api.extract.read import extract
from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.errors import SignoteError
from signote._internal.operations.release.version_files import with_version
from signote._internal.sources.edits import edits_since, overlooked_edits
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import working_source
from signote._internal.suggestions import some_of


def uncommitted_code(project: Project, version: Version) -> SignoteError | None:
    """Why the package cannot be released as it is on disk. Outside a repository, that is all there is."""
    repository = Repository.find(project.root)
    if repository is None or project.source is None:
        return None
    if repository.commit("HEAD") is None:
        return SignoteError("the package's files are uncommitted", "commit them, and release again")
    folder, own = repository.folder_of(project.root), _starts_of_code(project)

    def is_code(file: str) -> bool:
        if file == project.export or file.startswith(f"{project.changelog}/") or "__pycache__" in file:
            return False
        with suppress(SignoteError):
            if file in project.version_files:
                texts = (with_version(project, file, version, tree) for tree in (None, repository.tree("HEAD", folder)))
                return len({text.replace(b"\r\n", b"\n") for text in texts}) > 1
        return True

    edits = edits_since(repository, "HEAD", folder)
    for files, what, fix in (
        (edits.files, "has uncommitted changes", "commit them, or put them aside with `git stash --include-untracked`"),
        (overlooked_edits(repository, folder), "has changes that git is told to overlook", "release in a fresh clone"),
        (edits.doubtful, "may have changes that only a git filter can see", "run `git add` on them, and commit any"),
    ):
        if named := sorted(file for file in files if f"{file}/".startswith(own) and is_code(file)):
            return SignoteError(f"the package {what}: {some_of(named, 5, ', ')}", fix)
    return None


def _starts_of_code(project: Project) -> tuple[str, ...]:
    names = (package.partition(".")[0] for package in project.packages)
    tops = [top for name in names for top in (*layout.package_paths(name), f"_{name}")]
    paths = {layout.join(root, top) for root in project.sources for top in tops}
    source = working_source(project)
    if source.elsewhere:  # Another distribution of the repository counts where the API leads into it.
        paths |= set(map(source.in_tree, extract(source, project.reading).files))
    return tuple(path + end for path in paths for end in ("/", *layout.PYTHON_SUFFIXES))

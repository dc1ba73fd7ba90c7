"""From what a user typed to the code that it means."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, parse_pyproject
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.sources import checkout, origins
from signote._internal.sources.archive import Archive, ArchiveTree
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.tree import Source, Tree
from signote._internal.suggestions import did_you_mean
from signote._internal.versions import parse_version, require_version

_ARCHIVE = re.compile(r".*\.(whl|zip|tar|tgz|tar\.(gz|bz2|xz))", re.IGNORECASE)
_PIN = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[.*\])?\s*===?\s*(\S*)\s*")
_FILE_NAME = re.compile(r"(.+?)-(\d[^-]*?)(?:-|\.tar|\.tgz|\.zip)")
_KINDS = "a source is a directory, a git ref, a wheel or sdist, a griffe dump, `name==version` or a recorded release"


def open_source(spec: str, *, package: str | None = None, project: Project | None = None) -> Source:
    """A directory wins over a git ref of the same name, unless it lacks the package."""
    path = Path(spec)
    if pin := _PIN.fullmatch(spec):
        return _from_index(pin[1], pin[2], package, project)
    package = package or (project.package if project else None)
    if _ARCHIVE.fullmatch(spec) and not path.is_dir():
        from signote._internal.sources.unpack import open_archive

        return archive_source(open_archive(path), spec, package, project)
    if spec.lower().endswith(".json") and not path.is_dir():
        return _from_dump(path, spec, package, project)
    try:
        return _from_directory(path, spec, package, project)
    except SignoteError:
        here = project.root if project else Path.cwd()
        repository = Repository.find(here)
        if repository and repository.has(spec):
            return _from_git(repository, spec, here if project else _checkout(repository), package, project)
        if spec and path.is_dir():
            raise
    advice = did_you_mean(spec, repository.refs()) if repository else None
    raise SignoteError(f"cannot find the source `{spec}`", advice or _KINDS)


def named_archive(spec: str) -> Archive | None:
    """The wheel or the sdist that `name==version` or a file's name stands for."""
    from signote._internal.sources.published import published_archive
    from signote._internal.sources.unpack import open_archive

    if pin := _PIN.fullmatch(spec):
        return published_archive(pin[1], require_version(pin[2]))
    return open_archive(Path(spec)) if _ARCHIVE.fullmatch(spec) and not Path(spec).is_dir() else None


def published_as(spec: str) -> tuple[str | None, str | None]:
    """The distribution and the version, as far as a SOURCE's name tells them: `pkg==1.2`, its wheel, or `v1.2`."""
    if named := _PIN.fullmatch(spec) or (_ARCHIVE.fullmatch(spec) and _FILE_NAME.match(Path(spec).name)):
        return named[1], named[2]
    version = parse_version(spec)
    return None, str(version) if version else None


def working_source(project: Project) -> Source:
    root = project.source
    if root is None:
        raise SignoteError(
            f"`{project.name}` is history-only (`source = false`), so it has no working tree",
            "name the code with `--source`, or record published releases with `signote snapshot`",
        )
    tree = DirectoryTree(project.root)
    if not layout.holds(tree.list, root, project.package):
        raise _not_found(tree, project.package, f"{root}/" if root else "the project", project)
    return _on_disk(project.root, root, project.package, "")


def source_at(project: Project, ref: str) -> Source:
    repository = Repository.find(project.root)
    if repository is None:
        raise SignoteError(f"cannot read `{ref}`: the project is not in a git repository", "run this in a clone")
    return _from_git(repository, ref, project.root, project.package, project)


def reopen(origin: str, project: Project) -> Source | None:
    """The code that a snapshot was made from, if it is within reach."""
    kind, _, rest = origin.partition(" ")
    with suppress(SignoteError):
        if kind == "git" and (repository := Repository.find(project.root)):
            tree = origins.tree_of_origin(origin, repository)
            if tree and layout.holds(tree.list, "", project.package):
                return Source(
                    tree,
                    "",
                    project.package,
                    "the snapshot's origin",
                    lambda: origin,
                    origin,
                    is_submodule=tree.is_submodule,
                )
        if kind in ("wheel", "sdist"):
            from signote._internal.sources.published import find_archive

            filename, _, digest = rest.rpartition(" ")
            if archive := find_archive(filename, digest, project.root):
                return archive_source(archive, filename, project.package)
        if kind == "dump":
            filename = Path(rest.partition(" ")[0]).name
            source = _from_dump(project.root / "dist" / filename, filename, project.package, project)
            return source if source.origin() == origin else None
    return None


def archive_source(archive: Archive, label: str, package: str | None, project: Project | None = None) -> Source:
    tree = ArchiveTree(archive)
    package, root = _find_package(tree, label, package, project, re.split(r"-\d", archive.filename)[0])
    origin = origins.archive_origin(archive)
    return Source(tree, root, package, label, lambda: origin, f"{archive.identity()} {root}", archive.is_wheel)


def _from_index(distribution: str, version: str, package: str | None, project: Project | None) -> Source:
    from signote._internal.sources.published import published_archive

    archive = published_archive(distribution, require_version(version), folder=project.root if project else None)
    if package is None and project and layout.find_package_root(ArchiveTree(archive).list, project.package) is not None:
        package = project.package
    return archive_source(archive, f"{distribution}=={version}", package)


def _from_dump(path: Path, label: str, package: str | None, project: Project | None) -> Source:
    from signote._internal.sources.dump.read import open_dump  # brings griffe

    archive, digest = open_dump(path)
    tree, origin = ArchiveTree(archive), origins.file_origin("dump", path.name, digest)
    only, *others = tree.list("")
    package, root = _find_package(tree, label, package or (None if others else only.removesuffix(".py")), project)
    return Source(tree, root, package, label, lambda: origin, is_built=True, is_dump=True)


def _from_directory(path: Path, label: str, package: str | None, project: Project | None) -> Source:
    if not label or not path.is_dir():
        raise SignoteError(f"there is no directory `{label}`")
    folder = path.resolve()
    tree = DirectoryTree(folder)
    if (itself := layout.package_in(folder.name, tree.list(""))) and package in (None, itself):
        # The package itself was named instead of the folder that holds it.
        folder, package = folder.parent, itself
        tree, root = DirectoryTree(folder), ""
    else:
        package, root = _find_package(tree, label, package, project)
    is_built = any(name.endswith(".dist-info") for name in tree.list(root))
    return replace(_on_disk(folder, root, package, label), is_built=is_built)


def _on_disk(top: Path, root: str, package: str, label: str) -> Source:
    tree = checkout.as_committed(top, root, package)
    below = (path.removeprefix(f"{root}/") for path in tree.hidden if "__pycache__" not in path)
    ignored = tuple(sorted(path + "/" * (top / root / path).is_dir() for path in below))
    origin = partial(origins.working_origin, top / root, package)
    return Source(
        tree, root, package, label, origin, ignored=lambda: ignored, is_submodule=partial(checkout.is_submodule, top)
    )


def _from_git(repository: Repository, ref: str, top: Path, package: str | None, project: Project | None) -> Source:
    tree = repository.tree(ref, repository.folder_of(top))
    if not tree.list(""):
        tree = repository.tree(ref)  # The project has moved into its folder since.
    package, root = _find_package(tree, ref, package, project)
    whole = tree.entry("")  # Not just the root, since a link may lead out of that.
    origin = partial(origins.committed_origin, tree, root, package)
    return Source(
        tree, root, package, ref, origin, f"git {whole.id} {root}" if whole else None, is_submodule=tree.is_submodule
    )


def _checkout(repository: Repository) -> Path:
    """The folder of the project that the current one is in."""
    here = Path.cwd().resolve()
    inside = (folder for folder in (here, *here.parents) if folder.is_relative_to(repository.root))
    return next((folder for folder in inside if (folder / PYPROJECT).is_file()), repository.root)


def _find_package(
    tree: Tree, label: str, package: str | None, project: Project | None, distribution: str | None = None
) -> tuple[str, str]:
    """The package's name, and the folder that holds it."""
    package = package or layout.guess_package(tree.list, distribution or _declared_name(tree))
    root = layout.find_package_root(tree.list, package, project.source if project else None) if package else None
    if package is None or root is None:
        raise _not_found(tree, package, label, project)
    return package, root


def _declared_name(tree: Tree) -> str | None:
    try:
        return parse_pyproject(decode(tree.read(PYPROJECT), PYPROJECT)).distribution
    except SignoteError:
        return None


def _not_found(tree: Tree, package: str | None, place: str, project: Project | None) -> SignoteError:
    for root in layout.USUAL_ROOTS:
        folder = layout.join(root, package or "")
        if package and tree.list(root).get(package) is False:
            return SignoteError(
                f"in {place}, `{folder}` is not a folder", "if it is a link, read the place that it leads to"
            )
        if package in tree.list(root) and not tree.list(folder):
            fix = "if it is a git submodule, run `git submodule update --init --recursive`"
            return SignoteError(f"in {place}, `{folder}` is empty", fix)
    others = layout.candidates(tree.list)
    seen = f"; there is {', '.join(f'`{name}`' for name in others[:8])}" if others else ""
    if package is None and not others:
        return SignoteError(
            f"found no Python package in {place}", "check the source, or name the package with --package"
        )
    if package is None:
        return SignoteError(f"cannot tell which package to read in {place}{seen}", "name it with --package")
    fix = "name the right one with --package"
    if project and package == project.package:
        fix = f"check `package` and `source` under [tool.signote] in {PYPROJECT}; `api` and `diff` also take --package"
    return SignoteError(f"the package `{package}` is not in {place}{seen}", fix)

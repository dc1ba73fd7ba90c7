"""From what a user typed to the code that it means."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from packaging.utils import canonicalize_name

from signote._internal.config import layout
from signote._internal.config.model import Follow, Project
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.config.shipped import shipped_beside
from signote._internal.errors import SignoteError
from signote._internal.sources import checkout, origins, workspace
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


def open_source(
    spec: str, *, package: str | None = None, others: Sequence[str] | None = None, project: Project | None = None
) -> Source:
    """`others` are the further packages to read if it has them. By default those are the project's, or all it ships."""
    return _completed(_open(spec, package, others or (), project), project, others)


def _open(spec: str, package: str | None, others: Sequence[str], project: Project | None) -> Source:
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
        return _from_directory(path, spec, package, others, project)
    except SignoteError:
        here = project.root if project else Path.cwd()
        repository = Repository.find(here)
        if repository and repository.has(spec):
            return _from_git(repository, spec, here if project else _checkout(repository), package, others, project)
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
    source = _completed(_on_disk(project.root, root, project.package, "", (), project), project)
    if missing := [name for name in project.others if name not in source.others and not project.takes_all]:
        fix = f"check `package` and `source` under [tool.signote] in {PYPROJECT}"
        raise SignoteError(f"the package `{missing[0]}` is not in the project", fix)
    return source


def source_at(project: Project, ref: str, repository: Repository | None = None) -> Source:
    repository = repository or Repository.find(project.root)
    if repository is None:
        raise SignoteError(f"cannot read `{ref}`: the project is not in a git repository", "run this in a clone")
    return _completed(_from_git(repository, ref, project.root, project.package, (), project), project)


def release_source(archive: Archive, label: str, project: Project | None) -> Source:
    return _completed(archive_source(archive, label, project.package if project else None, project), project)


def as_recorded(project: Project, packages: Sequence[str]) -> Project:
    """The project with the first package that a release had, and with those of its others that are gone since."""
    tree = DirectoryTree(project.root)
    gone = (name for name in packages[1:] if layout.find_package_root(tree.list, name, *project.sources) is None)
    names = dict.fromkeys((*project.packages, *gone) if packages[0] in project.others else (*project.others, *gone))
    return replace(project, package=packages[0], others=tuple(name for name in names if name != packages[0]))


def reopen(origin: str, project: Project) -> Source | None:
    """The code that a snapshot was made from, if it is within reach."""
    own, *followed = origin.split(origins.FOLLOWED_BY)
    with suppress(SignoteError):
        if source := _reopen(own, project):
            archives = filter(None, (_archive_of(one, project) for one in followed))
            known = {str(canonicalize_name(published_as(one.filename)[0] or "")): one for one in archives}
            source = _completed(source, project, known=known)
            # A git origin has only the folders that were read then. The release's tag has the others.
            if not own.startswith("git ") or project.takes_all or {*project.others} <= {*source.others}:
                return source
    return None


def lacks_neighbours(source: Source, project: Project) -> bool:
    """Whether the code of a git origin is without one of the other distributions that the repository has today."""
    if not source.origin().startswith("git ") or project.source is None:
        return False
    today = _elsewhere(DirectoryTree(project.root, checkout.ignored_in(project.root)), project.source, (), project)
    return any(path.partition("/")[0] not in source.list("") for path in today)


def _reopen(origin: str, project: Project) -> Source | None:
    kind, _, rest = origin.partition(" ")
    if kind == "git" and (repository := Repository.find(project.root)):
        tree = origins.tree_of_origin(origin, repository)
        if tree and layout.holds(tree.list, "", project.package):
            label = "the snapshot's origin"
            return Source(tree, "", project.package, label, lambda: origin, origin, is_submodule=tree.is_submodule)
    if archive := _archive_of(origin, project):
        return archive_source(archive, archive.filename, project.package, project)
    if kind == "dump":
        filename = Path(rest.partition(" ")[0]).name
        source = _from_dump(project.root / "dist" / filename, filename, project.package, project)
        return source if source.origin() == origin else None
    return None


def _archive_of(origin: str, project: Project) -> Archive | None:
    kind, _, rest = origin.partition(" ")
    if kind not in ("wheel", "sdist"):
        return None
    from signote._internal.sources.published import find_archive

    filename, _, digest = rest.rpartition(" ")
    return find_archive(filename, digest, project.root)


def archive_source(archive: Archive, label: str, package: str | None, project: Project | None = None) -> Source:
    """One package of it. A wheel without that package may require a distribution which has it."""
    tree, origin = ArchiveTree(archive), origins.archive_origin(archive)
    distribution = re.split(r"-\d", archive.filename)[0]
    source = Source(
        tree, "", package or layout.import_name(distribution), label, lambda: origin, None, archive.is_wheel
    )
    try:
        package, root = _find_package(tree, label, package, project, distribution)
    except SignoteError:
        if not archive.is_wheel or layout.candidates(tree.list) or not _followed_by(source, project):
            raise
        package, root = source.package, ""
    found = {} if archive.is_wheel else _elsewhere(tree, root, (), project)
    return replace(source, root=root, package=package, identity=f"{archive.identity()} {root}", elsewhere=found)


def _completed(
    source: Source,
    project: Project | None,
    others: Sequence[str] | None = None,
    known: Mapping[str, Archive] | None = None,
) -> Source:
    """With its further packages, and with what it follows. A project's settings apply only to its own package."""
    tree, folder = source.tree, project.root if project else Path.cwd()
    project = project if project and project.package == source.package else None
    names = [*(project.others if project else ()), *(others or ())]
    if project.takes_all if project else others is None:
        roots = [source.root, *(one for one in (project.sources if project else ()) if one in source.roots)]
        # A dump may hold other distributions' packages, and so does an environment.
        described = sum(name.endswith(".dist-info") for name in tree.list(source.root))
        is_wheel = source.is_built and not source.is_dump and described < 2
        names += shipped_beside(tree.list, roots, source.package, workspace.pyproject_in(tree), is_wheel=is_wheel)
    source = replace(source, others=_held([source], names))
    if rows := _followed_by(source, project):
        from signote._internal.sources.follow import following

        source = following(source, rows, folder, known or {})
        parts = [source, *source.followed]
        if not any(layout.holds(part.list, "", source.package) for part in parts):
            raise _not_found(tree, source.package, source.label, project)
        source = replace(source, others=tuple(dict.fromkeys((*_held(parts, names), *source.others))))
    return source


def _held(parts: Sequence[Source], names: Sequence[str]) -> tuple[str, ...]:
    others = (name for name in dict.fromkeys(names) if name != parts[0].package)
    return tuple(name for name in others if any(layout.holds(part.list, "", name) for part in parts))


def _followed_by(source: Source, project: Project | None) -> list[Follow]:
    rows = list(project.reading.follow) if project and not source.is_dump else []
    if source.is_built and not layout.holds(source.list, "", source.package):
        from signote._internal.sources.follow import parts_of_bundle

        rows += parts_of_bundle(source)
    return rows


def _elsewhere(
    tree: Tree,
    root: str,
    others: Sequence[str],
    project: Project | None,
    is_submodule: Callable[[str], bool] = lambda _: False,
) -> dict[str, str]:
    """From the folders of the API's further packages, and then from the repository's other distributions."""
    named = project.sources if project else ()
    wanted = (*others, *(project.others if project else ()))
    members = (member for _, member in workspace.distributions(tree, is_submodule))
    return workspace.elsewhere(tree, root, [*layout.roots_of(tree.list, wanted, root, *named), *named[1:], *members])


def _from_index(distribution: str, version: str, package: str | None, project: Project | None) -> Source:
    from signote._internal.sources.published import published_archive

    archive = published_archive(distribution, require_version(version), folder=project.root if project else None)
    if package is None and project:
        is_own = canonicalize_name(distribution) == canonicalize_name(project.distribution)
        has_it = layout.find_package_root(ArchiveTree(archive).list, project.package) is not None
        package = project.package if has_it or (is_own and project.reading.follow) else None
    own = project if project and project.package == package else None
    return archive_source(archive, f"{distribution}=={version}", package, own)


def _from_dump(path: Path, label: str, package: str | None, project: Project | None) -> Source:
    from signote._internal.sources.dump.read import open_dump  # brings griffe

    archive, digest = open_dump(path)
    tree, origin = ArchiveTree(archive), origins.file_origin("dump", path.name, digest)
    only, *others = tree.list("")
    package, root = _find_package(tree, label, package or (None if others else only.removesuffix(".py")), project)
    return Source(tree, root, package, label, lambda: origin, is_built=True, is_dump=True)


def _from_directory(
    path: Path, label: str, package: str | None, others: Sequence[str], project: Project | None
) -> Source:
    if not label or not path.is_dir():
        raise SignoteError(f"there is no directory `{label}`")
    folder = path.resolve()
    tree = DirectoryTree(folder)
    if (itself := layout.package_in(folder.name, tree.list(""))) and package in (None, itself):
        # The package itself was named instead of the folder that holds it.
        source = _on_disk(folder.parent, "", itself, label, None, project)
    else:
        package, root = _find_package(tree, label, package, project)
        source = _on_disk(folder, root, package, label, others, project)
    return replace(source, is_built=any(name.endswith(".dist-info") for name in source.tree.list(source.root)))


def _on_disk(
    top: Path, root: str, package: str, label: str, others: Sequence[str] | None, project: Project | None
) -> Source:
    """Without `others`, `top` is only the folder that the package happens to be in, and is not searched."""
    tree = checkout.as_committed(top, root, package)
    found = {} if others is None else _elsewhere(tree, root, others, project)
    is_submodule = partial(checkout.is_submodule, top)
    source = Source(tree, root, package, label, lambda: origins.NOWHERE, is_submodule=is_submodule, elsewhere=found)
    hidden = {source.installed(path): path for path in tree.hidden if "__pycache__" not in path}
    ignored = tuple(sorted(name + "/" * (top / path).is_dir() for name, path in hidden.items() if name))
    return replace(source, ignored=lambda: ignored)


def _from_git(
    repository: Repository, ref: str, top: Path, package: str | None, others: Sequence[str], project: Project | None
) -> Source:
    tree = repository.tree(ref, repository.folder_of(top))
    if not tree.list(""):
        tree = repository.tree(ref)  # The project has moved into its folder since.
    package, root = _find_package(tree, ref, package, project)
    whole = tree.entry("")  # Not just the root, since a link may lead out of that.
    identity = f"git {whole.id} {root}" if whole else None
    found = _elsewhere(tree, root, others, project, tree.is_submodule)
    source = Source(tree, root, package, ref, str, identity, is_submodule=tree.is_submodule, elsewhere=found)
    return replace(source, origin=partial(origins.committed_origin, tree, source))


def _checkout(repository: Repository) -> Path:
    """The folder of the project that the current one is in."""
    here = Path.cwd().resolve()
    inside = (folder for folder in (here, *here.parents) if folder.is_relative_to(repository.root))
    return next((folder for folder in inside if (folder / PYPROJECT).is_file()), repository.root)


def _find_package(
    tree: Tree, label: str, package: str | None, project: Project | None, distribution: str | None = None
) -> tuple[str, str]:
    """The package's name, and the folder that holds it."""
    package = package or layout.guess_package(tree.list, distribution or workspace.pyproject_in(tree).distribution)
    root = layout.find_package_root(tree.list, package, *(project.sources if project else ())) if package else None
    if package is None or root is None:
        raise _not_found(tree, package, label, project)
    return package, root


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
    if not others and any(name.endswith(".dist-info") for name in tree.list("")):
        fix = 'if a distribution that it requires has the code, name that: `follow = [{ distribution = "NAME" }]`'
    return SignoteError(f"the package `{package}` is not in {place}{seen}", fix)

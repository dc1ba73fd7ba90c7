"""Which packages a repository has, and the settings that lead signote to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from signote._internal.config import layout
from signote._internal.config.load import find_root, projects_of
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, Setting, with_settings
from signote._internal.config.shipped import shipped_beside
from signote._internal.errors import SignoteError
from signote._internal.python.paths import is_within
from signote._internal.sources import workspace
from signote._internal.sources.checkout import ignored_in
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import release_source
from signote._internal.sources.promises import distribution_in
from signote._internal.sources.published import open_index, published_archive

TABLE = ("tool", "signote")


@dataclass(frozen=True)
class Neighbour:
    """A distribution in the repository."""

    name: str
    root: str
    packages: tuple[str, ...]


def neighbours(root: Path) -> Iterator[Neighbour]:
    tree = DirectoryTree(root, ignored_in(root))
    for folder, source in workspace.distributions(tree):
        name = distribution_in(tree, folder)
        names = [layout.module_name(path) for path in layout.installed(tree.list, source)]
        first = layout.guess_package(tree.list, name, (source,))
        first = first if first in names else next((one for one in names if "._" not in f".{one}"), None)
        if first:
            others = shipped_beside(tree.list, [source], first, workspace.pyproject_in(tree))
            yield Neighbour(name or folder, source, (first, *others))


def project_root(start: Path) -> Path:
    """Without a pyproject.toml, the nearest folder with an older kind of packaging, or else the repository's root."""
    if root := find_root(start):
        return root
    repository = Repository.find(start)
    top = repository.root if repository else start
    inside = (folder for folder in (start, *start.parents) if folder.is_relative_to(top))
    return next((folder for folder in inside if any((folder / name).exists() for name in layout.SETUP_FILES)), top)


def with_package(root: Path, pyproject: Pyproject, packages: Sequence[str], distribution: str | None) -> Pyproject:
    """Adds the settings that lead to the packages. `packages` and `distribution` are what the user named."""
    if pyproject.find(*TABLE, "projects"):
        if packages or distribution:
            fix = "add a [tool.signote.projects.NAME] table for the package, and run `signote init` again"
            raise SignoteError("this repository has several projects", fix, PYPROJECT)
        return pyproject
    if distribution and not packages and not pyproject.find(*TABLE, "package"):
        packages = _published_packages(distribution)
    settings = _named(pyproject, packages, distribution)
    is_nameless = pyproject.find(*TABLE) is None and not (distribution or pyproject.distribution)
    if is_nameless and (declared := distribution_in(DirectoryTree(root), "")):
        settings["distribution"] = declared
    (project,) = projects_of(root, with_settings(pyproject, TABLE, settings))
    if project.source is not None and (missing := _missing(project)):
        if distribution and _is_same_name(distribution, pyproject.distribution or distribution):
            settings["source"] = False
        elif project.takes_all and (found := [name for one in neighbours(root) if one.root for name in one.packages]):
            settings["package"] = _one_or_more(found)  # A workspace in which no distribution is the main one.
        else:
            raise _not_found(root, missing if packages else None)
    if not pyproject.distribution:
        settings.setdefault("package", _one_or_more(project.packages))
    return with_settings(pyproject, TABLE, settings)


def _missing(project: Project) -> str | None:
    list_folder = DirectoryTree(project.root).list
    held = (name for root in project.sources for name in project.packages if layout.holds(list_folder, root, name))
    return min({*project.packages}.difference(held), default=None)


def _one_or_more(names: Sequence[str]) -> Setting:
    return names[0] if len(names) == 1 else list(dict.fromkeys(names))


def _named(pyproject: Pyproject, packages: Sequence[str], distribution: str | None) -> dict[str, Setting]:
    """The user's names as settings. Raises SignoteError if one is set to something else already."""
    settings: dict[str, Setting] = {}
    if distribution and distribution != pyproject.distribution:
        settings["distribution"] = distribution
    if packages:
        settings["package"] = _one_or_more(packages)
    for key, value in settings.items():
        known, named = (
            ", ".join(map(str, v)) if isinstance(v, list) else v for v in (pyproject.get(*TABLE, key), value)
        )
        if known and not _is_same_name(str(known), str(named)):
            raise SignoteError(f"`{key}` is already `{known}` here", "edit it there, or use an empty folder", PYPROJECT)
    return settings


def _not_found(root: Path, package: str | None) -> SignoteError:
    message = f"cannot find `{package}` in {root}" if package else f"cannot tell which package to read in {root}"
    if seen := layout.candidates(DirectoryTree(root).list):
        message += "; there is " + ", ".join(f"`{name}`" for name in seen)
    fix = "name yours with `--package NAME`, or run `signote init --distribution NAME` in an empty folder"
    return SignoteError(message, fix)


def _is_same_name(one: str, other: str) -> bool:
    return layout.import_name(one) == layout.import_name(other)


def _published_packages(distribution: str) -> tuple[str, ...]:
    """As the newest release that can be read has it."""
    index = open_index(distribution)
    failure = SignoteError(f"`{distribution}` has no wheel and no sdist", "check the name")
    for version in sorted(index.uploads, key=lambda version: (not version.is_prerelease, version), reverse=True)[:3]:
        try:
            archive = published_archive(distribution, version, index=index)
            return release_source(archive, f"{distribution}=={version}", None).packages
        except SignoteError as error:
            failure = error
    raise failure


def unwatched(projects: Sequence[Project]) -> list[Neighbour]:
    """The repository's distributions that no project watches."""
    watched = {package for project in projects for package in project.packages}
    found = neighbours(projects[0].root) if any(project.source is not None for project in projects) else ()
    return [one for one in found if not any(is_within(name, own) for name in one.packages for own in watched)]

"""Finds the project and the package that `init` sets signote up for."""

from pathlib import Path

from signote._internal.config import layout
from signote._internal.config.edit import Setting, with_settings
from signote._internal.config.load import find_root, projects_of
from signote._internal.config.pyproject import PYPROJECT, Pyproject
from signote._internal.config.setup_files import SETUP_FILES, declared_distribution
from signote._internal.errors import SignoteError
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import archive_source
from signote._internal.sources.published import open_index, published_archive

TABLE = ("tool", "signote")


def project_root(start: Path) -> Path:
    """Without a pyproject.toml, the nearest folder with an older kind of packaging, or else the repository's root."""
    if root := find_root(start):
        return root
    repository = Repository.find(start)
    top = repository.root if repository else start
    inside = (folder for folder in (start, *start.parents) if folder.is_relative_to(top))
    return next((folder for folder in inside if any((folder / name).exists() for name in SETUP_FILES)), top)


def with_package(root: Path, pyproject: Pyproject, package: str | None, distribution: str | None) -> Pyproject:
    """Adds the settings that lead to the package. `package` and `distribution` are what the user named."""
    if pyproject.find(*TABLE, "projects"):
        if package or distribution:
            fix = "add a [tool.signote.projects.NAME] table for the package, and run `signote init` again"
            raise SignoteError("this repository has several projects", fix, PYPROJECT)
        return pyproject
    if distribution:
        package = package or pyproject.get_text(*TABLE, "package") or _published_package(distribution)
    settings: dict[str, Setting] = {**_named(pyproject, package, distribution)}
    is_new = pyproject.find(*TABLE) is None
    if is_new and not (distribution or pyproject.distribution) and (declared := declared_distribution(root)):
        settings["distribution"] = declared
    (project,) = projects_of(root, with_settings(pyproject, TABLE, settings))
    if project.source is not None and not layout.holds(DirectoryTree(root).list, project.source, project.package):
        if not (distribution and _is_same_name(distribution, pyproject.distribution or distribution)):
            raise _not_found(root, package)
        settings["source"] = False
    if not pyproject.distribution:
        settings.setdefault("package", project.package)
    return with_settings(pyproject, TABLE, settings)


def _named(pyproject: Pyproject, package: str | None, distribution: str | None) -> dict[str, str]:
    """The user's names as settings. Raises SignoteError if one is set to something else already."""
    settings = {}
    if distribution and distribution != pyproject.distribution:
        settings["distribution"] = distribution
    if package:
        settings["package"] = package
    for key, name in settings.items():
        if (known := pyproject.get_text(*TABLE, key)) and not _is_same_name(known, name):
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


def _published_package(distribution: str) -> str:
    """As the newest release that can be read has it."""
    index = open_index(distribution)
    failure = SignoteError(f"`{distribution}` has no wheel and no sdist", "check the name")
    for version in sorted(index.uploads, key=lambda version: (not version.is_prerelease, version), reverse=True)[:3]:
        try:
            archive = published_archive(distribution, version, index=index)
            return archive_source(archive, f"{distribution}=={version}", None).package
        except SignoteError as error:
            failure = error
    raise failure

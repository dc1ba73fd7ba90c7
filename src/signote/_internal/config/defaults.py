"""Fills in what the settings leave out, from the package's metadata and the files on disk."""

import os
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from pathlib import Path

from signote._internal.config import layout
from signote._internal.config.hosting import declared_repository, default_links
from signote._internal.config.model import DEFAULT_TYPES, Exemptions, Follow, Ignore, Project, Reading
from signote._internal.config.options import DEFAULT_EXPERIMENTAL
from signote._internal.config.pyproject import Pyproject, normalize_key
from signote._internal.config.shipped import shipped_beside
from signote._internal.config.validation import Settings
from signote._internal.files import checkout_root

_TAKEN_AS_GIVEN = (
    "alias",
    "export-style",
    "export-template",
    "export-after",
    "export-undocumented",
    "export-heading",
    "export-section",
    "export-bullet",
    "tag",
    "notice",
    "rules",
    "versioning",
    "snapshots",
    "skip-tags",
    "version-files",
    "native-sources",
)


def complete_project(
    root: Path, pyproject: Pyproject, settings: Settings, name: str | None, list_folder: layout.Lister
) -> Project:
    """`name` is None for a repository's only project."""
    distribution = settings.get("distribution") or name or pyproject.distribution
    roots = settings.get("source") or ()
    # One distribution may ship the packages of several projects.
    own_root = layout.find_package_root(list_folder, layout.import_name(name), *roots) if name else None
    package, source = _find_code(root, list_folder, settings, distribution if own_root is None else name, name is None)
    takes_all = name is None and "package" not in settings
    others = settings.get("package", ())[1:]
    if source is not None:
        roots = (source, *(roots if len(roots) > 1 else ()))
        others = shipped_beside(list_folder, roots, package, pyproject) if takes_all else others
        found = (layout.find_package_root(list_folder, other, *roots) for other in others)
        roots = tuple(dict.fromkeys((*roots, *(one for one in found if one is not None))))
    distribution = distribution or package
    changelog = settings.get("changelog", layout.join("changelog", name or ""))
    # Among several projects, a history-only one tells of another repository's package.
    declared = declared_repository(pyproject) if source is not None or name is None else None
    repository = settings.get("repository", declared)
    project = Project(
        name=name or distribution,
        root=root,
        package=package,
        title=settings.get("title") or name or distribution,
        distribution=distribution,
        source=source,
        others=others,
        other_sources=roots[1:],
        takes_all=takes_all,
        changelog=changelog,
        export=settings.get("export", f"{changelog}/RELEASE.md" if name else "RELEASE.md"),
        repository=repository,
        links=replace(
            default_links(repository, "" if source is None else _subfolder(root)), **settings.get("links", {})
        ),
        types=_types(settings.get("types", {})),
        exempt=Exemptions(**settings.get("exempt", {})),
        **{key.replace("-", "_"): settings[key] for key in _TAKEN_AS_GIVEN if key in settings},
    )

    def expanded(key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        return tuple(map(project.expand, settings.get(key, default)))

    reading: Settings = {
        "keyword_parameters": tuple(settings.get("keyword-parameters", ())),
        "follow": tuple(
            Follow(**row | {"at": row.get("at") and project.expand(row["at"])}) for row in settings.get("follow", ())
        ),
    }
    reading |= {one.name: expanded(normalize_key(one.name)) for one in fields(Reading) if one.name not in reading}
    return replace(
        project,
        reading=Reading(**reading),
        experimental=expanded("experimental", DEFAULT_EXPERIMENTAL),
        ignore=tuple(Ignore(**row | {"symbol": project.expand(row["symbol"])}) for row in settings.get("ignore", ())),
    )


def on_disk(root: Path) -> layout.Lister:

    @cache
    def list_folder(folder: str) -> Mapping[str, bool]:
        _, folders, files = next(os.walk(root / folder), ("", [], []))
        return {name: name in folders for name in sorted(folders + files)}

    return list_folder


def file_in_project(project: Project, file: str) -> str | None:
    """Where a symbol's file is in the project's folder. None if that has no code, or the file is a followed one."""
    if project.source is None:
        return None
    if not (project.root / project.source / file).is_file():
        roots = (*project.other_sources, *_roots_of_members(project.root))
        if (root := next((root for root in roots if (project.root / root / file).is_file()), None)) is not None:
            return layout.join(root, file)
        if project.reading.follow and not (project.root / project.source / file.partition("/")[0]).exists():
            return None
    return layout.join(project.source, file)


@cache
def _roots_of_members(root: Path) -> list[str]:
    return [member for _, member in layout.members(on_disk(root))]


def _find_code(
    root: Path, list_folder: layout.Lister, settings: Settings, distribution: str | None, is_alone: bool
) -> tuple[str, str | None]:
    """A package that is not there is no error yet: only the commands that read it need it."""
    package, roots = settings.get("package", [None])[0], settings.get("source") or ()
    source = roots[0] if roots else None
    fallback = layout.import_name(distribution or root.name)
    if "source" in settings and source is None:
        return package or fallback, None
    if source and "__init__.py" in list_folder(source) and not layout.holds(list_folder, source, package or fallback):
        folder, _, name = source.rpartition("/")
        if package in (None, name):
            return name, folder  # `source` names the package itself.
    if package is None and (is_alone or source is not None):
        package = layout.guess_package(list_folder, distribution, roots or layout.USUAL_ROOTS)
    package = package or fallback
    if source is None:
        source = layout.find_package_root(list_folder, package) or ""
    elif len(roots) > 1 and (found := layout.find_package_root(list_folder, package, *roots)) in roots:
        source = found
    return package, source


def _types(titles: Mapping[str, str]) -> Mapping[str, str]:
    merged = {**DEFAULT_TYPES, **titles}
    return dict(sorted(merged.items(), key=lambda item: item[0] in ("other", "internal")))


def _subfolder(root: Path) -> str:
    top = checkout_root(root)
    return "/".join(root.resolve().relative_to(top).parts) if top else ""

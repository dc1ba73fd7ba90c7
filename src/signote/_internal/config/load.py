"""From a folder to the projects that it belongs to."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from functools import cache
from itertools import combinations
from pathlib import Path, PurePosixPath

from signote._internal.config import layout
from signote._internal.config.hosting import declared_repository, default_links
from signote._internal.config.layout import Lister
from signote._internal.config.model import DEFAULT_TYPES, Exemptions, Follow, Ignore, Project, Reading
from signote._internal.config.options import DEFAULT_EXPERIMENTAL, PROJECT_OPTIONS
from signote._internal.config.pyproject import PYPROJECT, Pyproject, normalize_key, read_pyproject
from signote._internal.config.shipped import shipped_beside
from signote._internal.config.validation import Settings, read_settings
from signote._internal.errors import SignoteError, raise_together
from signote._internal.files import checkout_root, is_inside
from signote._internal.suggestions import offer, similar

# The key that is at fault, what is wrong, and the fix.
_Fault = tuple[str, str, str]


def find_root(start: Path) -> Path | None:
    """The nearest folder in the repository that uses signote, or else the nearest with a pyproject.toml."""
    start = Path(os.path.realpath(start))
    found = []
    for folder in (start, *start.parents):
        if (folder / PYPROJECT).is_file():
            found.append(folder)
        if (folder / ".git").exists():
            break
    if len(found) > 1:
        found = [folder for folder in found if _uses_signote(folder)] or found
    return found[0] if found else None


def load_projects(start: Path, name: str | None = None) -> tuple[Project, ...]:
    root = find_root(start)
    if root is None:
        raise SignoteError(
            f"there is no {PYPROJECT} in this folder or above it",
            "run this inside a project, or start with `signote init`",
        )
    projects = projects_of(root, read_pyproject(root))
    if name is None:
        return projects
    if chosen := tuple(project for project in projects if normalize_key(project.name) == normalize_key(name)):
        return chosen
    names = [project.name for project in projects]
    raise SignoteError(f"there is no project `{name}`", offer(name, names))


def load_project(start: Path, name: str | None = None) -> Project:
    first, *others = projects = load_projects(start, name)
    if others:
        choices = " or ".join(f"`--project {project.name}`" for project in projects)
        raise SignoteError("this repository has several projects", f"choose one with {choices}")
    return first


def projects_of(root: Path, pyproject: Pyproject, list_folder: Lister | None = None) -> tuple[Project, ...]:
    """The packages are looked for with `list_folder`, or else on disk."""
    list_folder = list_folder or on_disk(root)
    shared = read_settings(pyproject)
    tables: dict[str | None, Settings] = shared.pop("projects", None) or {None: {}}
    projects = {
        name: complete_project(root, pyproject, _inherit(shared, own, name), name, list_folder)
        for name, own in tables.items()
    }
    packages = {package.partition(".")[0] for project in projects.values() for package in project.packages}
    faults = [(name, fault) for name, project in projects.items() for fault in _faults(project, packages)]
    faults += [(two.name, fault) for one, two in combinations(projects.values(), 2) for fault in _clashes(one, two)]
    if None not in tables:
        faults += [
            (None, (option.key, f"the projects cannot share one `{option.key}`", "move it into a project's own table"))
            for option in PROJECT_OPTIONS
            if option.key in shared and not option.is_shared
        ]
    raise_together(
        [SignoteError(message, fix, PYPROJECT, _line(pyproject, name, key)) for name, (key, message, fix) in faults],
        "the settings",
    )
    return tuple(
        replace(
            one, neighbours=tuple(name for other in projects.values() if other is not one for name in other.packages)
        )
        for one in projects.values()
    )


def setting_line(project: Project, *keys: str) -> int | None:
    """Where a setting stands in pyproject.toml, for the layers that can tell that it is wrong."""
    return _line(read_pyproject(project.root), project.name, *keys) if (project.root / PYPROJECT).is_file() else None


def _line(pyproject: Pyproject, name: str | None, *keys: str) -> int | None:
    own = pyproject.find("tool", "signote", "projects", name, *keys) if name else None
    return pyproject.line(own or pyproject.find("tool", "signote", *keys) or ())


def _uses_signote(folder: Path) -> bool:
    if (folder / "changelog/unreleased").is_dir():
        return True
    try:
        return read_pyproject(folder).find("tool", "signote") is not None
    except SignoteError:
        return True  # It may well, and loading it says what is wrong.


def _inherit(shared: Settings, own: Settings, name: str | None) -> Settings:
    inherited: Settings = (
        shared | {"changelog": f"{shared['changelog']}/{name}"} if name and "changelog" in shared else shared
    )
    return inherited | {
        key: inherited.get(key, {}) | value if isinstance(value, dict) else value for key, value in own.items()
    }


def _faults(project: Project, packages: set[str]) -> Iterator[_Fault]:
    paths = {
        "changelog": project.changelog,
        "export": project.export,
        "export-template": project.export_template,
    }
    lists = {"source": project.sources, "version-files": project.version_files}
    for key, path in (*paths.items(), *((key, path) for key, listed in lists.items() for path in listed)):
        if path and not is_inside(project.root / path, project.root):
            yield key, f"`{path}` leads outside the project", "replace the symbolic link with the thing itself"
    patterns = {
        "exclude": project.reading.exclude,
        "include": project.reading.include,
        "experimental": project.experimental,
        "ignore": tuple(row.symbol for row in project.ignore),
    }
    for key, listed in patterns.items():
        for pattern in listed:
            top, dot, rest = pattern.partition(".")
            if top not in packages and not project.owns(pattern) and not re.search(r"[*?\[]", top):
                is_misspelt = similar(top, packages)
                meant = project.package + (dot + rest if is_misspelt else f".{pattern}")
                yield key, f"`{pattern}` is not in the package `{project.package}`", f"did you mean `{meant}`?"
    for row in project.reading.follow:
        if row.at and any(module.startswith(f"{row.at}.") for module in row.module):
            yield "follow", f"`{row.at}` cannot stand for a module inside itself", "leave out `at`"


def _clashes(one: Project, two: Project) -> Iterator[_Fault]:
    first, second = PurePosixPath(one.changelog), PurePosixPath(two.changelog)
    both = f"`{one.name}` and `{two.name}`"
    if first.is_relative_to(second) or second.is_relative_to(first):
        yield "changelog", f"the changelogs of {both} overlap", "give each a folder of its own, side by side"
    if one.export and one.export == two.export:
        yield "export", f"{both} both export to {one.export}", "give each a file of its own"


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
        roots = tuple(dict.fromkeys((*roots, *layout.roots_of(list_folder, others, *roots))))
    distribution = distribution or package
    changelog = settings.get("changelog", layout.join("changelog", name or ""))
    # Among several projects, a history-only one tells of another repository's package.
    declared = declared_repository(pyproject) if source is not None or name is None else None
    repository = settings.get("repository", declared)
    links = default_links(repository, "" if source is None else _subfolder(root))
    given = {field.name: settings[key] for field in fields(Project) if (key := normalize_key(field.name)) in settings}
    found: Settings = {
        "package": package,
        "title": settings.get("title") or name or distribution,
        "distribution": distribution,
        "source": source,
        "changelog": changelog,
        "export": settings.get("export", f"{changelog}/RELEASE.md" if name else "RELEASE.md"),
        "repository": repository,
        "links": replace(links, **settings.get("links", {})),
        "types": _types(settings.get("types", {})),
        "exempt": Exemptions(**settings.get("exempt", {})),
    }
    project = Project(
        name or distribution, root, others=others, other_sources=roots[1:], takes_all=takes_all, **given | found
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
        return dict.fromkeys(sorted(folders + files), False) | dict.fromkeys(folders, True)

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

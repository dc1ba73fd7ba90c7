"""Reads an API from any SOURCE, inside a project or with none."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from signote._internal.api.comparability import is_comparable, lacks_packages
from signote._internal.api.diff.apis import Diff, diff
from signote._internal.api.extract.read import as_successor, extract, extract_both
from signote._internal.api.model import Api
from signote._internal.config.load import find_root, load_project, load_projects
from signote._internal.config.model import Project, Reading
from signote._internal.config.pyproject import PYPROJECT
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.history.working import out_of_reach, read_again
from signote._internal.python.paths import is_within
from signote._internal.sources.locate import open_source
from signote._internal.sources.origins import form_of, warn_of_mixed_sources
from signote._internal.sources.tree import Form, Source

if TYPE_CHECKING:
    from signote._internal.history.model import CheckedRelease


@dataclass(frozen=True)
class ApiReader:
    """A project's settings apply to its own package, and to no other."""

    projects: tuple[Project, ...] = ()
    package: str | None = None
    exclude: tuple[str, ...] = ()
    others: tuple[str, ...] | None = None
    """The further packages that the user named. None if no package was named."""

    def read(self, spec: str) -> Api:
        api = _api(self._open(spec)[0])
        self._require_others(api, places=spec)
        return api

    def read_anew(self, spec: str, others: tuple[str, ...] = ()) -> Api:
        """Like `read`, but a recorded release that today's rules or settings would read otherwise is read again."""
        release, api = _recorded(spec, self._candidates), _api(self._open(spec)[0])
        project = release and release.history.project
        if not (release and release.snapshot and project):
            return api
        today = Api(api.package, {}, reading=project.reading, others=others)
        kept = (later.old for later in release.history.releases if later.previous is release)
        readings = filter(None, chain([api], kept))
        found = next((one for one in readings if is_comparable(one, today) and not lacks_packages(one, today)), None)
        if (found := found or read_again(release.snapshot, release.version, project)) is None:
            raise out_of_reach(release.name, project)
        return replace(found, reading=self._reading(api.packages, found.reading))

    def open_pair(self, old: str, new: str) -> tuple[Api | tuple[Source, Reading], Api | tuple[Source, Reading]]:
        """Each is a recorded API, or code with the settings to read it by."""
        first, old_form = self._open(old)
        second, new_form = self._after(old, first)._open(new)
        self._require_others(
            *(one if isinstance(one, Api) else one[0] for one in (first, second)), places=f"{old} or {new}"
        )
        if "griffe dump" in (old_form, new_form):
            warn_of_mixed_sources(old, old_form, new, new_form)
        return first, second

    def _after(self, old: str, first: Api | tuple[Source, Reading]) -> "ApiReader":
        """The reader for what follows a release. One of a project's may be from before its package was renamed."""
        package = first.package if isinstance(first, Api) else first[0].package
        owner = next((project for project in self.projects if _recorded(old, [project])), None)
        return replace(self, package=owner.package if owner and not self.project_of(package) else package)

    def read_pair(self, old: str, new: str) -> tuple[Api, Api]:
        first, second = self.open_pair(old, new)
        if isinstance(first, Api) or isinstance(second, Api):
            before, after = _api(first), _api(second)
            if not is_comparable(before, after):
                before, after = self.read_anew(old), self._after(old, first).read_anew(new)
            elif after.source and lacks_packages(before, after):  # It may only not have been watched then.
                with suppress(SignoteError):
                    before = self.read_anew(old, after.others)
        else:
            before, after = extract_both(first, second)
        return before, as_successor(after, before)

    def abbreviation(self, api: Api) -> Callable[[str], str]:
        project = self.project_of(api.package)
        return project.abbreviate if project else str

    def _require_others(self, *apis: Api | Source, places: str) -> None:
        for name in self.others or ():
            if not any(name in api.packages for api in apis):
                raise SignoteError(f"the package `{name}` is not in {places}", "check `--package`")

    @property
    def _candidates(self) -> list[Project]:
        return [project for project in self.projects if self.package in (None, project.package)]

    def _open(self, spec: str) -> tuple[Api | tuple[Source, Reading], Form]:
        """A recorded API, or code with the settings to read it by."""
        candidates = self._candidates
        if (release := _recorded(spec, candidates)) and (recorded := release.snapshot):
            reading = self._reading(recorded.api.packages, recorded.api.reading)
            return replace(recorded.api, reading=reading), form_of(recorded.origin) or "source tree"
        with_code = [project for project in candidates if project.source is not None] or candidates
        only = with_code[0] if len(with_code) == 1 else None
        source = open_source(spec, package=self.package, others=self.others, project=only)
        if (project := self.project_of(source.package)) and project is not only:
            source = open_source(spec, package=source.package, others=self.others, project=project)
        return (source, self._reading(source.packages, project.reading if project else Reading())), source.form

    def project_of(self, package: str) -> Project | None:
        return next((project for project in self.projects if project.package == package), None)

    def _reading(self, packages: Sequence[str], base: Reading) -> Reading:
        project = self.project_of(package := packages[0])
        packages = (*packages, *(self.others or ()), *(project.others if project else ()))
        patterns = [project.expand(pattern) for pattern in self.exclude] if project else self.exclude
        for pattern in patterns:
            if not any(is_within(pattern, one) for one in packages) and not set(pattern.partition(".")[0]) & set("*?["):
                raise SignoteError(f"`{pattern}` is not in the package `{package}`", f"exclude `{package}.{pattern}`")
        own = project.reading.exclude if project else ()
        return replace(base, exclude=tuple(sorted({*base.exclude, *own, *patterns})))


def reader_in(folder: Path, name: str | None, packages: Sequence[str], exclude: Sequence[str]) -> ApiReader:
    package, others = (packages[0], tuple(packages[1:])) if packages else (None, None)
    if name:
        project = load_project(folder, name)
        return ApiReader((project,), package or project.package, tuple(exclude), others)
    return ApiReader(_projects_around(folder), package, tuple(exclude), others)


def compare(old: Api, new: Api) -> Diff:
    if not is_comparable(old, new):
        raise SignoteError("the two APIs were read with different settings", "read both in one project")
    return diff(old, new)


def _api(opened: Api | tuple[Source, Reading]) -> Api:
    return opened if isinstance(opened, Api) else extract(*opened)


def _projects_around(folder: Path) -> tuple[Project, ...]:
    """The projects that a folder is in. A broken pyproject.toml matters only if it mentions signote."""
    root = find_root(folder)
    try:
        return load_projects(root) if root else ()
    except SignoteError:
        if root and "signote" in decode((root / PYPROJECT).read_bytes(), PYPROJECT, errors="replace").lower():
            raise
        return ()


def _recorded(spec: str, projects: Sequence[Project]) -> "CheckedRelease | None":
    """The release with a snapshot that `spec` names, as in `2.12.0`."""
    if not spec[:1].isdigit():
        return None
    from signote._internal.history.model import load_history

    for history in map(load_history, projects):
        for release in history.releases:
            if release.name == spec and release.written.snapshot:
                return release
    return None

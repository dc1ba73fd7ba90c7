"""The code that uses a library: a folder or a file, a published distribution, or those in an environment."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from signote._internal.config import layout
from signote._internal.config.pyproject import PYPROJECT, read_pyproject
from signote._internal.errors import SignoteError
from signote._internal.files import resolve_inside
from signote._internal.sources.archive import ArchiveTree
from signote._internal.sources.checkout import ignored_in
from signote._internal.sources.directory import DirectoryTree, from_here
from signote._internal.sources.locate import named_archive
from signote._internal.sources.tree import Tree

NOTEBOOK = ".ipynb"
_SUFFIXES = (".py", NOTEBOOK)
_SHEBANG = re.compile(rb"#!.*(python|uv run)")
_NOT_CODE = {".git", ".hg", ".ipynb_checkpoints", "__pycache__", "node_modules", "site-packages"}
_IN_AN_ENVIRONMENT = {"conda-meta", "pyvenv.cfg"}
_SITE_FOLDERS = ("lib/*/site-packages", "Lib/site-packages", "lib/*/dist-packages")


@dataclass(frozen=True)
class Dependent:
    name: str
    tree: Tree
    files: tuple[str, ...]
    """Those to check. Others in the tree are read where these import them."""
    top: Path | None = None
    """Where the tree is on disk."""
    is_published: bool = False
    """It is not the user's to mend."""
    packages: tuple[str, ...] = ()
    """For a package of a lock file: the import names of its own code."""
    python: str | None = None
    """For such a package: the `requires-python` of the project that has locked it."""

    def read(self, file: str) -> bytes:
        """A notebook may have any size, since most of that is output."""
        if not (file.endswith(NOTEBOOK) and self.top and (path := resolve_inside(self.top / file, self.top))):
            return self.tree.read(file)
        try:
            return path.read_bytes() if path.is_file() else self.tree.read(file)
        except OSError as error:
            raise SignoteError(f"cannot read the file: {error.strerror}", "check its permissions", file) from None

    def requires_python(self, file: str = "any.py") -> str | None:
        """The Pythons that a file has to run on, by the project that it is in."""
        return _requires_python((self.top / file).parent) if self.top and not self.is_published else self.python

    def shown(self, file: str) -> str:
        """From the current folder, or from an archive's root."""
        return Path(from_here(self.top / file)).as_posix() if self.top else file

    def skipping(self, patterns: Collection[str]) -> "Dependent":
        """Without the files that a glob matches, or that are in a folder which it matches."""
        globs = [Path(pattern).as_posix() + tail for pattern in patterns for tail in ("", "/*")]
        kept = (file for file in self.files if not any(fnmatchcase(self.shown(file), glob) for glob in globs))
        return replace(self, files=tuple(kept))


def open_dependents(specs: Sequence[str]) -> Iterator[Dependent]:
    """Paths below one folder are read together, since they may import each other."""
    on_disk: dict[Path, list[Path]] = {}
    for spec in specs:
        if archive := named_archive(spec):
            tree = ArchiveTree(archive)
            yield Dependent(spec, tree, tuple(python_files(tree)), is_published=True)
        elif (path := Path(spec).resolve()).exists():
            on_disk.setdefault(_top(path), []).append(path)
        else:
            raise SignoteError(f"cannot find `{spec}`", "name a file, a folder, a wheel or `name==version`")
    for top, paths in on_disk.items():
        folder = DirectoryTree(top)
        files = dict.fromkeys(file for path in paths for file in _files(folder, top, path))
        yield Dependent(", ".join(map(from_here, paths)), folder, tuple(files), top)


def installed_dependents(environment: Path, package: str, names: Collection[str]) -> Iterator[Dependent]:
    """The distributions that require the library: by one of these names, or by that of the one with its package."""
    folders = {found.resolve() for pattern in _SITE_FOLDERS for found in environment.glob(pattern)}
    folders = folders or {environment.resolve()}
    installed = {folder: list(distributions(path=[str(folder)])) for folder in sorted(folders)}
    if not any(installed.values()):
        fix = "name a virtual environment, or its site-packages folder"
        raise SignoteError(f"there are no installed packages in `{environment}`", fix)
    own = (f"{package.replace('.', '/')}/", f"{package}.py")
    everything = [(folder, one, _code_of(one)) for folder, listed in installed.items() for one in listed]
    providers = {canonicalize_name(one.name) for _, one, files in everything if any(f.startswith(own) for f in files)}
    for folder, one, files in everything:
        if not {*names, *providers}.isdisjoint(_requirements(one)):
            yield Dependent(f"{one.name}=={one.version}", DirectoryTree(folder), files, folder, is_published=True)


def _top(path: Path) -> Path:
    """The folder from which imports are resolved: the current one, or else the one above the path's package."""
    top = Path.cwd().resolve()
    if not path.is_relative_to(top):
        top = path if path.is_dir() else path.parent
    while (top / "__init__.py").exists() and top != top.parent:
        top = top.parent
    return top


def _files(tree: Tree, top: Path, path: Path) -> Iterator[str]:
    inside = "/".join(path.relative_to(top).parts)
    if path.is_dir():
        yield from python_files(tree, inside, {layout.join(inside, ignored) for ignored in ignored_in(path)})
    else:
        yield inside


def python_files(tree: Tree, folder: str = "", ignored: Collection[str] = ()) -> Iterator[str]:
    for name, is_folder in tree.list(folder).items():
        path = layout.join(folder, name)
        if path in ignored or name in _NOT_CODE:
            continue
        if is_folder and _IN_AN_ENVIRONMENT.isdisjoint(tree.list(path)):
            yield from python_files(tree, path, ignored)
        elif not is_folder and (name.endswith(_SUFFIXES) or ("." not in name and _is_script(tree, path))):
            yield path


def _is_script(tree: Tree, path: str) -> bool:
    try:
        return _SHEBANG.match(tree.read(path)) is not None
    except SignoteError:
        return False


def _requires_python(folder: Path) -> str | None:
    if not (folder / PYPROJECT).is_file():
        return None if folder == folder.parent or (folder / ".git").exists() else _requires_python(folder.parent)
    try:
        return str(SpecifierSet(read_pyproject(folder).get_text("project", "requires-python") or "")) or None
    except (InvalidSpecifier, SignoteError):
        return None


def _code_of(distribution: Distribution) -> tuple[str, ...]:
    return tuple(f.as_posix() for f in distribution.files or () if f.suffix == ".py" and ".." not in f.parts)


def _requirements(distribution: Distribution) -> Iterator[str]:
    """Those of its extras too."""
    for text in distribution.requires or ():
        try:
            yield canonicalize_name(Requirement(text).name)
        except InvalidRequirement:
            yield canonicalize_name(text.partition(" ")[0])

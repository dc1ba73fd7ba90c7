"""Finding a package among files, by the conventions that Python projects follow."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import accumulate

from signote._internal.errors import SignoteError

Lister = Callable[[str], Mapping[str, bool]]
"""Gives the names in a folder, each with whether it is a folder too."""

USUAL_ROOTS = ("src", "", "lib", "python")
PYTHON_SUFFIXES = (".py", ".pyi")
SETUP_FILES = ("setup.cfg", "setup.py")
STUBS = "-stubs"
"""How the folder of a stubs-only package ends (PEP 561)."""
_MAX_DEPTH = 3
"""How far below the top a distribution is looked for."""
_BESIDE_THE_PACKAGE = re.compile(
    r"tests?|test_.*|.*_tests?|testing|conftest|docs?|examples?|samples?|scripts?|tools|bench(es|marks?)?|build|dist"
    r"|site|changelog|setup|ez_setup|noxfile|tasks|fabfile|manage|versioneer|hatch_build|venv|env|node_modules|__.*__"
)


def join(*parts: str) -> str:
    return "/".join(part for part in parts if part)


def up_from(folder: str) -> list[str]:
    """A folder and each one above it, as far as the top."""
    return [*reversed(list(accumulate(filter(None, folder.split("/")), join))), ""]


def is_beside_a_package(name: str) -> bool:
    """Whether a folder at the top of a project is one of those that are not shipped, such as `tests`."""
    return _BESIDE_THE_PACKAGE.fullmatch(name) is not None


def import_name(distribution: str) -> str:
    return re.sub(r"[^\w.]+", "_", distribution).lower()


def package_paths(package: str) -> tuple[str, str]:
    """Where a package's code would be in its root, and where its stubs alone would: `a/b` and `a-stubs/b`."""
    top, *below = package.split(".")
    return join(top, *below), join(top + STUBS, *below)


def package_path(list_folder: Lister, root: str, package: str) -> str | None:
    """Where the package is in this folder, without a file's suffix. Its code wins over a stubs-only package."""
    return next((path for path in package_paths(package) if _is_module(list_folder, join(root, path))), None)


def holds(list_folder: Lister, root: str, package: str) -> bool:
    """Whether the package could be imported from this folder, if only by a type checker."""
    return package_path(list_folder, root, package) is not None


def package_in(name: str, names: Mapping[str, bool]) -> str | None:
    """The package that a folder itself is, given the folder's name and the names in it."""
    package = name.removesuffix(STUBS)
    return package if package.isidentifier() and _is_package(names) else None


def find_package_root(list_folder: Lister, package: str, *first: str) -> str | None:
    """The folder to import a package from. A regular package wins over a folder that merely has its name."""
    for roots in (first, USUAL_ROOTS, _deeper_roots(list_folder), _roots_of_members(list_folder)):
        paths = {root: path for root in roots if (path := package_path(list_folder, root, package))}
        inside = {root: list_folder(join(root, path)) for root, path in paths.items()}
        # `pkg/src/pkg` and `pkg/pkg` are checkouts named after their package.
        if found := [root for root, names in inside.items() if not _is_checkout(names)]:
            code = [root for root in found if STUBS not in paths[root] and _is_package(inside[root])]
            return max(code or found, key=lambda root: _is_package(inside[root]))
    return None


def roots_of(list_folder: Lister, packages: Iterable[str], *first: str) -> list[str]:
    """The folders to import those of the packages from that are there."""
    return [root for name in packages if (root := find_package_root(list_folder, name, *first)) is not None]


def guess_package(list_folder: Lister, distribution: str | None, roots: tuple[str, ...] = USUAL_ROOTS) -> str | None:
    """The package that is named like the distribution, or else the only one."""
    names = candidates(list_folder, roots)
    if roots == USUAL_ROOTS and not any(_is_package(list_folder(join(root, name))) for root in roots for name in names):
        # At the top of a workspace, what lies about is scripts.
        inner = (name for root in _roots_of_members(list_folder) for name in candidates(list_folder, (root,)))
        own = [name for name in names if distribution and name.lower() == import_name(distribution)]
        names = own or sorted(set(inner)) or names
    if distribution:
        wanted = import_name(distribution)
        short = re.sub(r"^(types_)?(python_|py_?)?|_?(python|py)$|_stubs$", "", wanted)
        for spelling in (wanted, wanted.replace(".", "_"), wanted.replace("_", ""), short):
            if name := next((name for name in names if name.lower() == spelling), None):
                return name
        for name in (wanted, wanted.replace("_", "."), wanted.replace("_", ".", 1)):
            if all(map(str.isidentifier, name.split("."))) and any(holds(list_folder, root, name) for root in roots):
                return name
        if len(alike := [name for name in names if name.lower() in wanted.split("_")]) == 1:
            return alike[0]
    return names[0] if len(names) == 1 else None


def candidates(list_folder: Lister, roots: tuple[str, ...] = USUAL_ROOTS) -> list[str]:
    """The public packages in the first root that has any. Failing that, single modules or namespace packages."""
    for only_packages in (True, False):
        for root in roots:
            files = [file for file in top_level(list_folder, root) if not file.startswith("_")]
            if only_packages:
                files = [file for file in files if _is_package(list_folder(join(root, file)))]
            if files:
                return sorted({file.partition(".")[0].removesuffix(STUBS) for file in files})
    return []


def top_level(list_folder: Lister, root: str) -> Iterator[str]:
    """The files and folders in a root that a distribution would install."""
    for name, is_folder in list_folder(root).items():
        stem = name.removesuffix(STUBS) if is_folder else name.rpartition(".")[0]
        if not stem.isidentifier() or _BESIDE_THE_PACKAGE.fullmatch(stem) or name in USUAL_ROOTS:
            continue
        if _has_code(list_folder, join(root, name), depth=3) if is_folder else name.endswith(PYTHON_SUFFIXES):
            yield name


def installed(list_folder: Lister, root: str, folder: str = "") -> Iterator[str]:
    """The paths of the packages and the modules in a root. In a namespace, such as `google`, those below it."""
    for name in top_level(list_folder, join(root, folder)):
        inside = list_folder(join(root, folder, name))
        if _is_package(inside) or name.endswith(PYTHON_SUFFIXES):
            yield join(folder, name)
        elif not _is_checkout(inside):
            yield from installed(list_folder, root, join(folder, name))


def module_name(path: str) -> str:
    """`a-stubs/b.pyi` is `a.b`."""
    return path.partition(".")[0].replace(STUBS, "").replace("/", ".")


def members(list_folder: Lister, globs: Sequence[str] = (), folder: str = "") -> Iterator[tuple[str, str]]:
    """The folder of each distribution below the top of a repository, with the root that holds its packages.

    Those among a project's tests, examples and tools count only if one of a workspace's `globs` leads there.
    """
    with suppress(SignoteError):  # A folder that cannot be listed is no part of the project.
        names = list_folder(folder)
        if folder and (_is_package(names) or ".git" in names or "pyvenv.cfg" in names):
            return
        if folder and _is_checkout(names):
            roots = (join(folder, root) for root in USUAL_ROOTS)
            if root := next((root for root in roots if any(installed(list_folder, root))), None):
                yield folder, root
        for name, is_folder in names.items() if folder.count("/") < _MAX_DEPTH - 1 else ():
            below = join(folder, name)
            is_beside = is_beside_a_package(name) and (not folder or _is_checkout(names))
            ways = ("/".join(glob.split("/")[: below.count("/") + 1]) for glob in globs)
            if is_folder and not name.startswith(".") and (not is_beside or any(fnmatchcase(below, w) for w in ways)):
                yield from members(list_folder, globs, below)


def _roots_of_members(list_folder: Lister) -> Iterator[str]:
    return (root for _, root in members(list_folder))


def _is_module(list_folder: Lister, path: str) -> bool:
    folder, _, name = path.rpartition("/")
    names = list_folder(folder)
    if any(names.get(name + suffix) is False for suffix in PYTHON_SUFFIXES):
        return True
    return names.get(name, False) and _has_code(list_folder, path, depth=3)


def _is_package(names: Mapping[str, bool]) -> bool:
    return "__init__.py" in names or "__init__.pyi" in names


def _is_checkout(names: Mapping[str, bool]) -> bool:
    return not _is_package(names) and ("pyproject.toml" in names or "setup.py" in names)


def _has_code(list_folder: Lister, folder: str, depth: int) -> bool:
    names = list_folder(folder)
    if _is_checkout(names) and "pyproject.toml" in names:
        return False
    if any(name.endswith(PYTHON_SUFFIXES) for name in names):
        return True
    below = (name for name, is_folder in names.items() if is_folder and name.isidentifier())
    return depth > 0 and any(_has_code(list_folder, join(folder, name), depth - 1) for name in below)


def _deeper_roots(list_folder: Lister, folder: str = "", depth: int = _MAX_DEPTH) -> Iterator[str]:
    """Where a repository with several projects keeps them: `packages/one/src`."""
    for name, is_folder in list_folder(folder).items():
        if is_folder and not name.startswith(".") and not _BESIDE_THE_PACKAGE.fullmatch(name):
            below = join(folder, name)
            if not _is_package(names := list_folder(below)) and "pyvenv.cfg" not in names:
                yield below
                if depth > 1:
                    yield from _deeper_roots(list_folder, below, depth - 1)

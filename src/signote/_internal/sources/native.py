"""Which files are compiled into a package, as far as its build settings tell."""

import ast
import posixpath
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject, parse_pyproject
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.tree import Tree

_SUFFIXES = tuple(
    f".{suffix}"
    for suffix in [
        "c",
        "cc",
        "cpp",
        "cxx",
        "h",
        "hh",
        "hpp",
        "hxx",
        "cu",
        "cuh",
        "m",
        "mm",
        "rs",
        "pyx",
        "pxd",
        "pxi",
        "f",
        "f90",
        "zig",
    ]
)
_MANIFEST = "Cargo.toml"


def native_sources(project: Project, files: Collection[str], trees: Collection[Tree]) -> set[str]:
    """Those of the files that are native code in a folder which the project, in any of the trees, is built from."""
    native = [file for file in files if file.lower().endswith(_SUFFIXES)]
    folders = {folder for tree in trees for folder in _folders(project, tree)} if native else ()
    return {file for file in native for folder in folders if _is_built(file, *folder)}


def _is_built(file: str, folder: str, is_top: bool) -> bool:
    """At the top of a project, tests, examples and tools lie beside the sources."""
    path = PurePosixPath(file)
    return path.is_relative_to(folder) and not (
        is_top and layout.is_beside_a_package(path.relative_to(folder).parts[0])
    )


def _folders(project: Project, tree: Tree) -> Iterator[tuple[str, bool]]:
    return (found for source in project.sources or [""] for found in _folders_above(source, project, tree))


def _folders_above(source: str, project: Project, tree: Tree) -> Iterator[tuple[str, bool]]:
    """From the nearest build settings above the package. Each comes with whether it is the folder that holds those."""
    above = _up_from(source)
    top = next((folder for folder in above if {PYPROJECT, "setup.py"} & tree.list(folder).keys()), "")
    settings = _toml(tree, layout.join(top, PYPROJECT))
    names = {layout.import_name(name) for name in (settings.distribution, project.distribution) if name}
    if top or len(names) == 1:  # Else these settings build another of the repository's projects.
        for named in _named(settings, tree, top):
            path = _inside(top, named)
            above_a_glob = posixpath.dirname(path.partition("*")[0])
            folders = _crate(tree, path, set()) if path.endswith(_MANIFEST) else [above_a_glob]
            yield from ((folder, folder == top) for folder in folders)


def _named(settings: Pyproject, tree: Tree, top: str) -> Iterator[str]:
    """Cargo manifests, and files whose folders hold sources."""
    backend = settings.get_text("build-system", "build-backend") or ""
    if backend == "maturin" or settings.find("tool", "maturin"):
        usual = _MANIFEST if _MANIFEST in tree.list(top) else f"rust/{_MANIFEST}"
        yield settings.get_text("tool", "maturin", "manifest-path") or usual
    if backend.startswith("scikit_build_core") or settings.find("tool", "scikit-build"):
        yield f"{settings.get_text('tool', 'scikit-build', 'cmake', 'source-dir') or '.'}/CMakeLists.txt"
    if backend == "mesonpy":
        yield "meson.build"
    for module in _tables(settings.get("tool", "setuptools-rust", "ext-modules")):
        yield str(module.get("path", _MANIFEST))
    texts = [
        str(text) for module in _tables(settings.get("tool", "setuptools", "ext-modules")) for text in _files(module)
    ]
    with suppress(SignoteError, *UNPARSABLE):
        for node in ast.walk(parse_python(tree.read(layout.join(top, "setup.py")))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                texts.append(node.value)
            elif isinstance(node, ast.ImportFrom) and node.module in ("skbuild", "setuptools_rust"):
                yield "CMakeLists.txt" if node.module == "skbuild" else _MANIFEST
    yield from (text for text in texts if text.endswith((*_SUFFIXES, _MANIFEST)))


def _crate(tree: Tree, manifest: str, seen: set[str]) -> Iterator[str]:
    """The folder of a Rust library's code, and those of the crates that it depends on by their path."""
    seen.add(manifest)
    cargo, folder = _toml(tree, manifest), posixpath.dirname(manifest)
    yield posixpath.dirname(_inside(folder, cargo.get_text("lib", "path") or "src/lib.rs"))
    for name, dependency in _table(cargo.get("dependencies")).items():
        start, path = folder, _table(dependency).get("path")
        if _table(dependency).get("workspace"):
            above = ((one, _toml(tree, layout.join(one, _MANIFEST))) for one in _up_from(folder))
            paths = ((one, shared.get("workspace", "dependencies", name, "path")) for one, shared in above)
            start, path = next((found for found in paths if found[1]), (folder, None))
        if path and (other := _inside(start, f"{path}/{_MANIFEST}")) not in seen:
            yield from _crate(tree, other, seen)


def _files(module: dict[str, Any]) -> Iterator[object]:
    return (file for key in ("sources", "depends") if isinstance(module.get(key), list) for file in module[key])


def _up_from(folder: str) -> list[str]:
    return ["/".join(one.parts) for one in (PurePosixPath(folder), *PurePosixPath(folder).parents)]


def _inside(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def _toml(tree: Tree, file: str) -> Pyproject:
    """Empty if it cannot be read: the build says what is wrong with it."""
    try:
        return parse_pyproject(decode(tree.read(file), file))
    except SignoteError:
        return Pyproject("", {})


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _tables(value: object) -> list[dict[str, Any]]:
    return [_table(item) for item in value] if isinstance(value, list) else []

"""Which files are compiled into a package, as far as its build settings tell."""

import ast
import posixpath
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from signote._internal.config import layout
from signote._internal.config.model import Project
from signote._internal.config.pyproject import PYPROJECT, Pyproject
from signote._internal.errors import SignoteError
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.tree import Tree
from signote._internal.sources.workspace import pyproject_in

_C_FAMILY = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".cu", ".cuh", ".m", ".mm")
_SUFFIXES = (*_C_FAMILY, ".pyx", ".pxd", ".pxi", ".f", ".f90", ".rs", ".zig")
_MANIFEST = "Cargo.toml"


def native_sources(project: Project, files: Collection[str], trees: Collection[Tree]) -> set[str]:
    """Those of the files that are native code in a folder which the project, in any of the trees, is built from."""
    native = [file for file in files if file.lower().endswith(_SUFFIXES)]
    sources = (project.sources or [""]) if native else ()
    folders = {folder for tree in trees for source in sources for folder in _folders_above(source, project, tree)}
    return {file for file in native for folder in folders if _is_built(file, *folder)}


def has_native_build(project: Project, tree: Tree) -> bool:
    folders = (folder for source in project.sources for folder in _folders_above(source, project, tree))
    return bool(project.native_sources) or any(folders)


def _is_built(file: str, folder: str, is_top: bool) -> bool:
    """At the top of a project, tests, examples and tools lie beside the sources."""
    path = PurePosixPath(file)
    return path.is_relative_to(folder) and not (
        is_top and layout.is_beside_a_package(path.relative_to(folder).parts[0])
    )


def _folders_above(source: str, project: Project, tree: Tree) -> Iterator[tuple[str, bool]]:
    """From the nearest build settings above the package. Each comes with whether it is the folder that holds those."""
    top = next((folder for folder in layout.up_from(source) if {PYPROJECT, "setup.py"} & tree.list(folder).keys()), "")
    settings = pyproject_in(tree, top)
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
    for module in _modules(settings, "setuptools-rust"):
        yield module.get_text("path") or _MANIFEST
    modules = _modules(settings, "setuptools")
    texts = [str(file) for module in modules for key in ("sources", "depends") for file in module.get_list(key)]
    with suppress(SignoteError, *UNPARSABLE):
        for node in ast.walk(parse_python(tree.read(layout.join(top, "setup.py")))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                texts.append(node.value)
            elif isinstance(node, ast.ImportFrom) and node.module in ("skbuild", "setuptools_rust"):
                yield "CMakeLists.txt" if node.module == "skbuild" else _MANIFEST
    yield from (text for text in texts if text.endswith((*_SUFFIXES, _MANIFEST)))


def _modules(settings: Pyproject, tool: str) -> list[Pyproject]:
    return [Pyproject("", row) for row in settings.get_list("tool", tool, "ext-modules")]


def _crate(tree: Tree, manifest: str, seen: set[str]) -> Iterator[str]:
    """The folder of a Rust library's code, and those of the crates that it depends on by their path."""
    seen.add(manifest)
    folder = posixpath.dirname(manifest)
    cargo = pyproject_in(tree, folder, _MANIFEST)
    yield posixpath.dirname(_inside(folder, cargo.get_text("lib", "path") or "src/lib.rs"))
    for name in cargo.get_table("dependencies"):
        start, path = folder, cargo.get("dependencies", name, "path")
        if cargo.get("dependencies", name, "workspace"):
            above = ((one, pyproject_in(tree, one, _MANIFEST)) for one in layout.up_from(folder))
            paths = ((one, shared.get("workspace", "dependencies", name, "path")) for one, shared in above)
            start, path = next((found for found in paths if found[1]), (folder, None))
        if path and (other := _inside(start, f"{path}/{_MANIFEST}")) not in seen:
            yield from _crate(tree, other, seen)


def _inside(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))

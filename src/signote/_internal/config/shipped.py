"""Which packages a distribution ships, by its layout and its build settings."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from signote._internal.config import layout
from signote._internal.config.pyproject import Pyproject

_NAMING_SETTINGS = (
    "setuptools.packages",
    "setuptools.py-modules",
    "hatch.build.packages",
    "hatch.build.only-include",
    "hatch.build.targets.wheel.packages",
    "hatch.build.targets.wheel.only-include",
    "poetry.packages",
    "pdm.build.includes",
    "flit.module.name",
    "uv.build-backend.module-name",
    "scikit-build.wheel.packages",
    "maturin.python-packages",
)


def shipped_beside(
    list_folder: layout.Lister, roots: Sequence[str], package: str, pyproject: Pyproject, *, is_wheel: bool = False
) -> tuple[str, ...]:
    """The public packages and modules in these roots, other than `package`. `pyproject` is that of the top folder."""
    found = {
        name
        for root in roots
        for path in layout.installed(list_folder, root)
        if "/_" not in f"/{path}" and not f"{(name := layout.module_name(path))}.".startswith(f"{package}.")
        if is_wheel or _is_shipped(path, root, package, list_folder, pyproject)
    }
    return tuple(sorted(found))


def workspace_globs(pyproject: Pyproject) -> list[str]:
    return [glob.removeprefix("./") for glob in _texts(pyproject.get("tool", "uv", "workspace", "members"))]


def _is_shipped(path: str, root: str, package: str, list_folder: layout.Lister, pyproject: Pyproject) -> bool:
    name, settings = layout.module_name(path), pyproject.get("tool") and root in layout.USUAL_ROOTS
    named = [text for keys in _NAMING_SETTINGS for text in _texts(pyproject.get("tool", *keys.split(".")))]
    if settings and named:
        modules = (layout.module_name(t.removeprefix("./").strip("/").removeprefix(f"{root}/")) for t in named)
        if any(fnmatchcase(name, one) or name.startswith(f"{one}.") for one in (*modules, *named)):
            return True
        if root not in named:
            return False
    is_module = path.endswith(layout.PYTHON_SUFFIXES)
    if "/" in path and (is_module or name.partition(".")[0] != package.partition(".")[0]):
        return False  # A folder without `__init__.py` more likely holds scripts than a namespace.
    if settings and isinstance(find := pyproject.get("tool", "setuptools", "packages", "find"), dict):
        wanted, unwanted = _texts(find.get("include", "*")), _texts(find.get("exclude"))
        return not is_module and _matches(name, wanted) and not _matches(name, unwanted)
    if root and root.rpartition("/")[2] in layout.USUAL_ROOTS:
        return True
    return not is_module and any(file in list_folder(root) for file in layout.SETUP_FILES)


def _matches(name: str, globs: Iterator[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)


def _texts(value: Any) -> Iterator[str]:
    """Those of a setting that is a text or a list. Poetry's list has tables."""
    for item in value if isinstance(value, list) else [value]:
        if isinstance(text := item.get("include") if isinstance(item, dict) else item, str):
            yield text

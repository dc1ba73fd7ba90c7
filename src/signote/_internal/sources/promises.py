"""What a distribution says of itself: its extras, its commands, the Pythons that it installs on, and what it requires.

setup.py is read, and never run.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from signote._internal.config.layout import join, up_from
from signote._internal.config.pyproject import PYPROJECT, Pyproject, parse_pyproject
from signote._internal.config.shapes import DISTRIBUTION
from signote._internal.errors import SignoteError
from signote._internal.files import decode
from signote._internal.python_code import UNPARSABLE, parse_python
from signote._internal.sources.tree import Source, Tree
from signote._internal.sources.workspace import pyproject_in

_GROUPS = ("console_scripts", "gui_scripts")
_FIELDS = {
    "extras": "extras_require",
    "commands": "entry_points",
    "python": "python_requires",
    "requires": "install_requires",
}
"""Each with its keyword in setup.py."""
_OF_POETRY = re.compile(r"(>=?|<=?|==|!=|~=|[~^])?\s*(\d[\d.*]*)")
Told = dict[str, Any]
"""Those of the fields that one file settles."""


class Promises(Struct, frozen=True):
    """A field is None where no file settles it, as when setup.py computes it."""

    extras: tuple[str, ...] | None = None
    commands: Mapping[str, str] | None = None
    """Each with its target, as `pkg.cli:main`."""
    python: str | None = None
    """`requires-python`, without spaces."""
    file: str | None = None
    """The one that says most, from the top of the tree."""
    requires: tuple[str, ...] | None = None
    version: str | None = None
    """Only a wheel or an sdist tells it."""


def promises_by_package(source: Source) -> dict[str, Promises]:
    """Those of each distribution, under the first of its packages."""
    found: dict[str | None, tuple[str, Promises]] = {}
    for package in source.packages:
        promises = read_promises(source, package)
        found.setdefault(promises.file, (package, promises))
    return dict(found.values())


def read_promises(source: Source, package: str | None = None) -> Promises:
    """From a wheel's metadata, or from the nearest folder around a package that describes a distribution."""
    path = (package or source.package).replace(".", "/")
    folders = up_from(source.in_tree(path).removesuffix(path))
    for folder in sorted(folders, key=lambda folder: not _is_built_from(source.tree, folder)):
        if found := list(_descriptions(source.tree, folder)):
            told = {name: value for _, one in reversed(found) for name, value in one.items()}
            extras, python = told.get("extras"), _specifier(told.get("python"))
            extras = None if extras is None else tuple(sorted(set(map(canonicalize_name, filter(None, extras)))))
            return Promises(
                extras, told.get("commands"), python, found[0][0], told.get("requires"), told.get("version")
            )
    return Promises()


def _is_built_from(tree: Tree, folder: str) -> bool:
    """Whether an installer would be pointed at it. What lies about in other folders counts only for want of that."""
    return folder.rpartition("/")[2] != "src" and not {PYPROJECT, "setup.py"}.isdisjoint(tree.list(folder))


def distribution_in(tree: Tree, folder: str) -> str | None:
    """The name in pyproject.toml or setup.cfg, or in the call to `setup`: written out, or through a constant."""
    if name := pyproject_in(tree, folder).distribution:
        return name
    with suppress(SignoteError, LookupError):
        return str(DISTRIBUTION.read(_sections(_text(tree, join(folder, "setup.cfg")), "=:")["metadata"]["name"]))
    with suppress(SignoteError, *UNPARSABLE):
        module = parse_python(tree.read(join(folder, "setup.py")))
        constants = {ast.unparse(s.targets[0]): s.value for s in module.body if isinstance(s, ast.Assign)}
        calls = (n for n in ast.walk(module) if isinstance(n, ast.Call) and ast.unparse(n.func).endswith("setup"))
        for node in (keyword.value for call in calls for keyword in call.keywords if keyword.arg == "name"):
            return str(DISTRIBUTION.read(ast.literal_eval(constants.get(ast.unparse(node), node))))
    return None


def _descriptions(tree: Tree, folder: str) -> Iterator[tuple[str, Told]]:
    """Each file that settles something, the most binding first."""
    names = tree.list(folder)
    built = [name for name in names if name.endswith(".dist-info")]
    readers = {f"{built[0]}/METADATA": _of_wheel} if len(built) == 1 else {}
    known = {PYPROJECT: _of_pyproject, "setup.cfg": _of_setup_cfg, "PKG-INFO": _of_metadata}
    for name, read in (readers or {name: read for name, read in known.items() if name in names}).items():
        with suppress(SignoteError):  # No build would get anything from such a file either.
            if told := read(tree, join(folder, name)):
                yield join(folder, name), told


def _text(tree: Tree, file: str) -> str:
    return decode(tree.read(file), file, errors="replace")


def _beside(tree: Tree, file: str, name: str) -> str:
    """The text of another file in the same folder, which is empty if there is none."""
    folder = file.rpartition("/")[0]
    return _text(tree, join(folder, name)) if name in tree.list(folder) else ""


def _of_metadata(tree: Tree, file: str) -> Told:
    from email.parser import HeaderParser

    headers = HeaderParser().parsestr(_text(tree, file))
    told: Told = {
        "extras": headers.get_all("Provides-Extra", []),
        "python": headers["Requires-Python"],
        "version": headers["Version"],
    }
    # Older sdists leave their requirements out.
    return told | {"requires": tuple(requires)} if (requires := headers.get_all("Requires-Dist")) else told


def _of_wheel(tree: Tree, file: str) -> Told:
    sections = _sections(_beside(tree, file, "entry_points.txt"))
    commands = {name: target for group in _GROUPS for name, target in sections.get(group, {}).items()}
    return {"requires": (), **_of_metadata(tree, file), "commands": commands}


def _of_pyproject(tree: Tree, file: str) -> Told:
    pyproject = parse_pyproject(_text(tree, file))
    table = pyproject.get_table
    project, poetry = table("project"), table("tool", "poetry")
    if not (project or poetry):
        return {}
    scripts = table("tool", "poetry", "scripts") | table("project", "gui-scripts") | table("project", "scripts")
    python = pyproject.get_text("project", "requires-python")
    told: Told = {
        "extras": [
            *table("project", "optional-dependencies"),
            *table("tool", "poetry", "extras"),
            *table("tool", "setuptools", "dynamic", "optional-dependencies"),
        ],
        "commands": {name: target if isinstance(target, str) else "" for name, target in scripts.items()},
        "python": python or _from_poetry(pyproject.get_text("tool", "poetry", "dependencies", "python") or ""),
        "requires": tuple(_requirements(pyproject)),
    }
    dynamic = [] if poetry else pyproject.get_list("project", "dynamic")
    keys = {"extras": "optional-dependencies", "commands": "scripts", "python": "requires-python"}
    if "dependencies" in dynamic:
        del told["requires"]
    return {name: value for name, value in told.items() if value or keys.get(name, name) not in dynamic}


def _requirements(pyproject: Pyproject) -> Iterator[str]:
    yield from map(str, own := pyproject.get_list("project", "dependencies"))
    for extra in pyproject.get_table("project", "optional-dependencies"):
        yield from map(str, pyproject.get_list("project", "optional-dependencies", extra))
    for name, value in () if own else pyproject.get_table("tool", "poetry", "dependencies").items():
        for one in value if isinstance(value, list) else [value]:
            yield name + _from_poetry(str(one.get("version", "") if isinstance(one, dict) else one))


def _from_poetry(constraint: str) -> str:
    """Poetry's `^3.9`, `~3.9` and `3.9` as a specifier. Of alternatives, only the lowest bound is kept."""
    lowest, *others = constraint.split("|")
    found = _OF_POETRY.findall(lowest)
    clauses = [
        f"{sign if sign not in ('', '^', '~') else '>='}{number.rstrip('.*') if sign not in ('==', '!=') else number}"
        for sign, number in found
    ]
    return ",".join(clause for clause in clauses if not others or clause.startswith(">"))


def _of_setup_cfg(tree: Tree, file: str) -> Told:
    sections = _sections(_text(tree, file))
    if sections.keys().isdisjoint(("options", "options.extras_require", "options.entry_points")):
        return {}
    options = sections.get("options", {})
    lines = (line for group in _GROUPS for line in sections.get("options.entry_points", {}).get(group, "").splitlines())
    told: Told = {
        "extras": [name.partition(":")[0] for name in sections.get("options.extras_require", ())],
        "commands": {name.strip(): target.strip() for name, _, target in (x.partition("=") for x in lines) if target},
        "python": options.pop("python_requires", None),
        "requires": tuple(options.pop("install_requires", "").splitlines()),
    }
    overridden = {*_keywords(_beside(tree, file, "setup.py")), *options}
    return {name: value for name, value in told.items() if _FIELDS[name] not in overridden}


def _keywords(code: str) -> Iterable[str | None]:
    try:
        return [node.arg for node in ast.walk(parse_python(code)) if isinstance(node, ast.keyword)]
    except UNPARSABLE:
        return _FIELDS.values()


def _sections(text: str, delimiters: str = "=") -> dict[str, dict[str, str]]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=delimiters)
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    with suppress(configparser.Error):
        parser.read_string(text)
        return {name: dict(parser[name]) for name in parser.sections()}
    raise SignoteError("the file is not in the INI format")


def _specifier(text: str | None) -> str | None:
    try:
        return str(SpecifierSet(text or "")) or None
    except InvalidSpecifier:
        return None

"""Histories in which one symbol changes in every release. Each gives the package's code at a release's number."""

import random
from collections.abc import Callable, Iterable
from pathlib import Path

from scripts.benchmarks.projects import PYPROJECT, write
from signote._internal.api.extract.read import extract
from signote._internal.api.snapshot import format_snapshot
from signote._internal.config.load import load_project
from signote._internal.history.model import load_history
from signote._internal.render.site.files import render_site
from signote._internal.sources.locate import open_source


def _options(numbers: Iterable[int]) -> str:
    return "".join(f"option{number}=None, " for number in numbers)


def _scattered(count: int) -> list[int]:
    chance, numbers = random.Random(0), list[int]()
    for number in range(count):
        numbers.insert(chance.randint(0, number), number)
    return numbers


def _subclasses(count: int) -> str:
    return "".join(f"class Sub{number}(Base): ...\n" for number in range(count))


HISTORIES: dict[str, Callable[[int], str]] = {
    "a new last parameter": lambda n: f"def send(data, {_options(range(n))}): ...",
    "a new parameter anywhere": lambda n: f"def send(data, {_options(_scattered(n))}name=None): ...",
    "a parameter comes and one goes": lambda n: f"def send(data, {_options(range(n + 4, n, -1))}): ...",
    "a new default and a new type": lambda n: f"def send(data: Literal[{n}], limits=({n}, {n % 3})): ...",
    "a renamed parameter": lambda n: f"def send(data{n}): ...",
    "a base class of 20 gets a parameter": lambda n: (
        f"class Base:\n    def __init__(self, {_options(range(n))}): ...\n{_subclasses(20)}"
    ),
    "a new subclass, and a new default in its base": lambda n: (
        f"class Base:\n    def __init__(self, size=({n},)): ...\n    def send(self, size=({n},)): ...\n{_subclasses(n)}"
    ),
}


def record(root: Path, code: Callable[[int], str], releases: int) -> None:
    write(root, {"pyproject.toml": PYPROJECT})
    for number in range(releases):
        write(root, {"pkg/__init__.py": code(number)})
        previous = f"previous: 1.{number - 1}\n" if number else ""
        snapshot = format_snapshot(extract(open_source(str(root), package="pkg")), "generated")
        write(root / f"changelog/1.{number}", {"release.yaml": f"complete: false\n{previous}", "api.txt": snapshot})
    write(root, {"changelog/unreleased/release.yaml": f"previous: 1.{releases - 1}\n"})


def guide_sizes(root: Path) -> tuple[int, int]:
    """The bytes of the upgrade guide's data, and of the snapshots."""
    data = render_site([load_history(load_project(root))])["data/upgrade.json"]
    return len(data), sum(file.stat().st_size for file in root.glob("changelog/*/api.txt"))

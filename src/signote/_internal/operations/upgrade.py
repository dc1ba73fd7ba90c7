"""Checks a whole upgrade: every package that moves between two lock files, in the user's code and in each other's."""

import gc
import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

from packaging.version import Version

from signote._internal import progress
from signote._internal.api.change import Change
from signote._internal.api.extract.read import room_to_work
from signote._internal.api.model import Api
from signote._internal.callers.advice import advised
from signote._internal.callers.excerpts import read_excerpts
from signote._internal.callers.findings import AffectedUse, Impact, MovedLibrary
from signote._internal.callers.judge import Judged, judge
from signote._internal.callers.releases import Library, Releases, open_releases
from signote._internal.config import layout
from signote._internal.config.model import Reading
from signote._internal.errors import SignoteError
from signote._internal.operations.branch.base import find_branch
from signote._internal.operations.impact import summed_up
from signote._internal.python import stdlib
from signote._internal.python.outline.workers import beside
from signote._internal.python.paths import is_excluded, is_within
from signote._internal.sources.archive import Archive, ArchiveTree, Member
from signote._internal.sources.dependents import Dependent, open_dependents, python_files
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.git import Repository
from signote._internal.sources.locate import archive_source
from signote._internal.sources.locks import (
    USUAL_NAME,
    Move,
    Pin,
    has_moved,
    is_lock_file,
    is_requirements,
    read_pins,
    upgrades,
)
from signote._internal.sources.published import open_index, published_archive
from signote._internal.sources.tree import Source, Tree

_FETCHERS = 8
_NOT_IMPORTED = re.compile(r"(^|/)(tests?|conftest\.py|\.[^/]*)(/|$)")
_Archives = dict[tuple[str, Version], Archive | SignoteError]
_Outcome = tuple[list[Judged], list[AffectedUse], dict[str, SignoteError]]
"""With the libraries of which a module could not be read."""
Pins = tuple[list[Pin], list[Pin]]


@dataclass(frozen=True)
class _Package:
    """An import package of a locked distribution's."""

    pin: Pin
    source: Source
    archive: Archive


def pins_in(old: str, new: str) -> Pins:
    if not (is_lock_file(old) and is_lock_file(new)):
        raise SignoteError(f"only one of `{old}` and `{new}` is a lock file", "name two lock files, or two sources")
    return read_pins(old, _read_file), read_pins(new, _read_file)


def pins_since(base: str, files: Sequence[str]) -> Pins:
    """Those at the merge base and those in the working tree, of the nearest folder that has a lock file."""
    here = Path.cwd().resolve()
    if (repository := Repository.find(here)) is None:
        raise SignoteError(
            "`--base` compares with a branch, and this is no git repository", "name two lock files instead"
        )
    for file in files:
        if not (Path(file).is_file() and Path(file).resolve().is_relative_to(repository.root)):
            raise SignoteError("the repository has no such lock file", "check the path", file)
    trees = find_branch(repository.root, base).tree, DirectoryTree(repository.root)
    named = [repository.folder_of(Path(file)) for file in files]
    for folder in (repository.folder_of(one) for one in (here, *here.parents) if one.is_relative_to(repository.root)):
        old, new = ([file for file in named or _lock_files(tree, folder) if _has(tree, file)] for tree in trees)
        if new and not old:
            message = f"there is no lock file where the branch left `{base}`, so nothing tells what was installed"
            raise SignoteError(message, "name the two lock files as OLD and NEW", new[0])
        if new:
            # Requirements beside a tool's own lock file are most often exported from it, and then tell nothing more.
            of_tools = _pins(trees, *([file for file in side if not is_requirements(file)] for side in (old, new)))
            return of_tools if all(of_tools) and any(upgrades(*of_tools)) and not named else _pins(trees, old, new)
    fix = "run this beside uv.lock, poetry.lock, pdm.lock, pylock.toml or requirements.txt, or name one with `--lock`"
    raise SignoteError("found no lock file", fix)


def impact_of_upgrade(
    pins: Pins, paths: Sequence[str], skip: Sequence[str] = (), exclude: Sequence[str] = ()
) -> Impact:
    own = [dependent.skipping(skip) for dependent in open_dependents(paths or ["."])]
    if not any(dependent.files for dependent in own):
        raise SignoteError("nothing was checked: there is no Python file here", "name the code that uses the packages")
    environments = list(upgrades(*pins))
    wanted: dict[str, set[Version]] = {}
    for pin in (pin for moves in environments for move in moves.values() for pin in move):
        if pin and pin.version:
            wanted.setdefault(pin.name, set()).add(pin.version)
    archives, check = _fetch(wanted), _Check(own, skip, exclude, [], [], [], [])
    with room_to_work():
        for moves in environments:
            gc.collect()
            check.add(moves, archives)
    uses = {(use.file, use.line, use.subject): use for use in reversed(check.uses)}  # Environments share most.
    impact = summed_up(check.upgrades, [*reversed(uses.values())], check.judged, list(dict.fromkeys(check.remarks)))
    files = sum({one.name: one.files for one in check.judged}.values())
    return replace(impact, files=files, is_of_lock_files=True)


@dataclass
class _Check:
    own: Sequence[Dependent]
    skip: Sequence[str]
    exclude: Sequence[str]
    upgrades: list[MovedLibrary]
    uses: list[AffectedUse]
    judged: list[Judged]
    remarks: list[str]

    def add(self, moves: Mapping[str, Move], archives: _Archives) -> None:
        """Checks the packages of one environment."""
        problems: dict[str, SignoteError] = {}
        sides: tuple[dict[str, _Package], ...] = ({}, {})
        shared = _shared_folders(archives)
        for name, (old, new) in moves.items():
            pins = old or new, new
            found = [pin and (archives[name, pin.version] if pin.version else _not_pinned(pin)) for pin in pins]
            if (problem := next((one for one in found if isinstance(one, SignoteError)), None)) is None:
                for side, pin, archive in zip(sides, pins, found, strict=True):
                    side |= dict(_packages(pin, archive, shared)) if pin and isinstance(archive, Archive) else {}
            elif has_moved((old, new)) or (new and new.version):
                problems[name] = problem
            else:
                self.remarks.append(
                    f"{name} is not pinned to one version from an index, so its own code is not checked"
                )
        libraries = [self._library(was, sides[1].get(package), moves) for package, was in sides[0].items()]
        judged: list[Judged] = []
        for part, uses, unread in self._judge_all(libraries, sides) if libraries else ():
            judged += part
            self.uses += uses
            problems = unread | problems
        checked = sum((one.checked for one in judged), Counter[str]())
        untyped = sum((one.untyped for one in judged), Counter[str]())
        for name, (old, new) in moves.items():
            if has_moved((old, new)) or name in problems:
                versions = (str(pin.version) if pin and pin.version else None for pin in (old, new))
                self.upgrades.append(
                    MovedLibrary(name, next(versions), next(versions), checked[name], untyped[name], problems.get(name))
                )
        self.judged += judged
        # What a module that does not parse seems to lack may well be there.
        self.uses = [use for use in self.uses if use.library not in problems]

    def _library(self, old: _Package, new: _Package | None, moves: Mapping[str, Move]) -> Library:
        package = old.source.package
        is_other = new is None or (old.pin.name, old.pin.version) != (new.pin.name, new.pin.version)
        reading = Reading(exclude=tuple(one for one in self.exclude if is_within(one, package)))

        def read(names: Container[str]) -> tuple[Api, Api, Sequence[Change]]:
            with suppress(SignoteError):  # They only make the advice better.
                if new:
                    return read_excerpts([(old.source, reading), (new.source, reading)], names)
            return Api(package, {}), Api(package, {}), ()

        versions = str(old.pin.version), str(new.pin.version) if new else None
        is_dropped = new is None and moves[old.pin.name][1] is None
        names = {one.pin.name for one in (old, new) if one}
        return Library(old.pin.name, package, versions, read, names, is_other, is_locked=True, is_dropped=is_dropped)

    def _judge_all(self, libraries: Sequence[Library], sides: Sequence[Mapping[str, _Package]]) -> list[_Outcome]:
        """The user's code and the locked packages, side by side."""
        python = self.own[0].requires_python()
        locked = (one.skipping(self.skip) for one in _dependents(sides[1].values(), python))
        with (
            open_releases([(_installed(side), Reading()) for side in sides], libraries, python) as releases,
            beside(partial(self._judge, locked, releases)) as of_locked,
            progress.task("Checking the code"),
        ):
            return [self._judge(self.own, releases), of_locked()]

    def _judge(self, dependents: Iterable[Dependent], releases: Releases) -> _Outcome:
        outcomes, problems = [], dict[str, SignoteError]()
        for dependent in dependents:
            outcomes.append(judge(dependent, releases))
            gc.collect(0)  # The collector is paused, and each question to the evaluator leaves cycles behind.
        for problem in (*releases.old.problems, *releases.new.problems):
            module = (problem.file or "").rpartition(":")[2].rpartition(".")[0].replace("/", ".")
            library = releases.library_at(module)
            if library and library.has_moved and not is_excluded(module, tuple(self.exclude)):
                problems.setdefault(library.name, problem)
        return [one for one, _ in outcomes], list(advised(one for _, faults in outcomes for one in faults)), problems


def _read_file(file: str) -> bytes:
    try:
        return Path(file).read_bytes()
    except OSError as error:
        raise SignoteError(f"cannot read the lock file: {error.strerror}", "check the path", file) from None


def _pins(trees: Sequence[Tree], *sides: Sequence[str]) -> Pins:
    old, new = (
        [pin for file in files for pin in read_pins(file, tree.read)] for tree, files in zip(trees, sides, strict=True)
    )
    return old, new


def _has(tree: Tree, file: str) -> bool:
    folder, _, name = file.rpartition("/")
    return name in tree.list(folder)


def _lock_files(tree: Tree, folder: str) -> list[str]:
    names = [*tree.list(folder), *(f"requirements/{name}" for name in tree.list(layout.join(folder, "requirements")))]
    return [layout.join(folder, name) for name in names if USUAL_NAME.fullmatch(name)]


def _not_pinned(pin: Pin) -> SignoteError:
    return SignoteError(
        f"{pin.name} is not pinned to one version from an index", "check it alone: `signote impact OLD NEW`"
    )


def _fetch(wanted: Mapping[str, Collection[Version]]) -> _Archives:
    def fetch(name: str) -> _Archives:
        index, found = open_index(name), _Archives()
        for version in wanted[name]:
            try:
                found[name, version] = published_archive(name, version, index=index)
            except SignoteError as error:
                found[name, version] = error
        return found

    archives, pool = _Archives(), ThreadPoolExecutor(_FETCHERS)
    try:
        with progress.task("Fetching the locked packages", len(wanted)) as advance:
            for found in pool.map(fetch, wanted):
                archives |= found
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    return archives


def _shared_folders(archives: _Archives) -> set[str]:
    """Those that several distributions install into."""
    wheels = ((name, one) for (name, _), one in archives.items() if isinstance(one, Archive) and one.is_wheel)
    counts = Counter(top for top, _ in {(file.partition("/")[0], name) for name, one in wheels for file in one.members})
    return {top for top, count in counts.items() if count > 1}


def _packages(pin: Pin, archive: Archive, shared: Container[str]) -> Iterator[tuple[str, _Package]]:
    """Those that installing it makes importable. In a namespace, such as `google`, these are the ones below."""
    tree = ArchiveTree(archive)

    def below(folder: str, names: Sequence[str]) -> Iterator[str]:
        for name in names:
            path, inside = layout.join(folder, name), tree.list(layout.join(folder, name))
            own = [
                file for file in inside if not (path in shared and file == "__init__.py")
            ]  # It only extends `__path__`.
            if own and not any(file.endswith(layout.PYTHON_SUFFIXES) for file in own):
                yield from below(path, own)
            elif inside or name.endswith(layout.PYTHON_SUFFIXES):
                yield path.partition(".")[0].replace("/", ".")

    if archive.is_wheel:
        tops = [*layout.top_level(tree.list, ""), *(name for name in layout.USUAL_ROOTS if name and tree.list(name))]
        names = [name for name in below("", tops) if all(map(str.isidentifier, name.split(".")))]
    else:
        names = list(filter(None, [layout.guess_package(tree.list, pin.name)])) or layout.candidates(tree.list)
    for name in dict.fromkeys(name for name in names if not stdlib.has_module(name)):  # Python finds its own first.
        yield name, _Package(pin, archive_source(archive, f"{pin.name}=={pin.version}", name), archive)


def _as_installed(packages: Iterable[_Package]) -> Tree:
    """All in one folder, as in an environment, so that a name is followed from one package into another."""
    members: dict[str, Member] = {}
    for package in packages:
        start, path = layout.join(package.source.root, "x")[:-1], package.source.package.replace(".", "/")
        own = (file for file in package.archive.members if file.startswith((f"{start}{path}/", f"{start}{path}.")))
        members |= {file.removeprefix(start): package.archive.members[file] for file in own}
    return ArchiveTree(Archive("", members))


def _installed(packages: Mapping[str, _Package]) -> list[Source]:
    tree = _as_installed(packages.values())
    return [
        Source(tree, "", name, one.source.label, str, is_built=one.source.is_built) for name, one in packages.items()
    ]


def _dependents(packages: Iterable[_Package], python: str | None) -> Iterator[Dependent]:
    """Each locked distribution, without its tests."""
    for label, group in groupby(packages, key=lambda package: package.source.label):
        tree = _as_installed(own := list(group))
        files = tuple(file for file in python_files(tree) if not _NOT_IMPORTED.search(file))
        yield Dependent(label, tree, files, None, True, tuple(package.source.package for package in own), python)

"""What all sources have in common: files that can be listed and read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Literal, Protocol

from signote._internal.config.layout import join
from signote._internal.errors import SignoteError
from signote._internal.sources.directory import object_id

Form = Literal["source tree", "built wheel", "griffe dump"]


class Tree(Protocol):
    """Files by their path from the tree's top, with forward slashes. The top itself is ""."""

    def list(self, folder: str) -> Mapping[str, bool]:
        """The names in a folder, each with whether it is a folder too. Empty if there is no such folder."""

    def read(self, path: str) -> bytes:
        """Raises SignoteError if the file is unreadable, too large or outside the tree."""

    def fingerprint(self, path: str) -> str:
        """A key that is equal only for equal content, found without reading the file where that is possible."""


@dataclass(frozen=True)
class Source:
    """One version of the code of an API."""

    tree: Tree
    root: str
    """The folder that would be on `sys.path`: "src", or ""."""
    package: str
    label: str
    """What to call it in a message: "v1.2.0", "click==8.2.0", or "" for the working tree."""
    origin: Callable[[], str]
    """One line from which the same code can be found again. It is stored in snapshots."""
    identity: str | None = None
    """A key for all the code under `root`, if that can never change."""
    is_built: bool = False
    ignored: Callable[[], tuple[str, ...]] = tuple
    """The files under `root` that git ignores, and the folders, which end with a slash. The tree lists none."""
    is_submodule: Callable[[str], bool] = lambda _folder: False
    """Whether a folder of the tree that is empty stands for a git submodule."""
    is_dump: bool = False
    """Its files were written from a griffe dump, so their lines are not those of the real ones."""
    others: tuple[str, ...] = ()
    """The API's further packages."""
    elsewhere: Mapping[str, str] = field(default_factory=dict)
    """The packages and modules that are read as if they were in `root`, each by its path, with its own root."""
    followed: tuple["Source", ...] = ()
    """The releases of other distributions that are read along with it."""
    mounts: Mapping[str, str] = field(default_factory=dict)
    """Paths of the API that stand for a followed module, each with that module's own name."""

    @property
    def packages(self) -> tuple[str, ...]:
        return self.package, *self.others

    @property
    def roots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.root, *self.elsewhere.values())))

    def in_tree(self, file: str) -> str:
        """Where a file or a folder is, given its path as it would be installed."""
        steps = accumulate(file.split("/"), join) if self.elsewhere else ()
        return join(next((self.elsewhere[step] for step in steps if step in self.elsewhere), self.root), file)

    def installed(self, path: str) -> str | None:
        """The reverse of `in_tree`. None for a path that is in none of its roots."""
        files = (path.removeprefix(f"{root}/") for root in sorted(self.roots, key=len, reverse=True))
        return next((file for file in files if self.in_tree(file) == path), None)

    def list(self, folder: str) -> Mapping[str, bool]:
        """The names in a folder as it would be installed."""
        start = f"{folder}/".lstrip("/")
        brought = (path.removeprefix(start).partition("/")[0] for path in self.elsewhere if path.startswith(start))
        return {**self.tree.list(self.in_tree(folder)), **{name: "." not in name for name in brought}}

    @property
    def form(self) -> Form:
        if self.is_dump:
            return "griffe dump"
        return "built wheel" if self.is_built else "source tree"


def empty_submodule(folder: str, source: Source) -> SignoteError:
    message = (
        f"the API leads into this git submodule, whose files are not here for {source.label or 'the working tree'}"
    )
    otherwise = "`git fetch --unshallow` in it" if source.label else "`exclude` it if it holds no API"
    fix = f"run `git submodule update --init --recursive`, or {otherwise}"
    return SignoteError(message, fix, folder)


@dataclass(frozen=True)
class PreviewTree:
    tree: Tree
    moves: Mapping[str, str | None]
    """Where each of these files goes. With None it is deleted."""
    texts: Mapping[str, str]

    def list(self, folder: str) -> Mapping[str, bool]:
        prefix = f"{folder}/" if folder else ""
        names = {
            name: is_folder for name, is_folder in self.tree.list(folder).items() if prefix + name not in self.moves
        }
        for path in (*self._origins, *self.texts):
            if path.startswith(prefix):
                name, slash, _ = path.removeprefix(prefix).partition("/")
                names[name] = bool(slash)
        return names

    def read(self, path: str) -> bytes:
        return self.texts[path].encode() if path in self.texts else self.tree.read(self._origins.get(path, path))

    def fingerprint(self, path: str) -> str:
        return object_id(self.read(path))

    @cached_property
    def _origins(self) -> Mapping[str, str]:
        return {target: origin for origin, target in self.moves.items() if target}

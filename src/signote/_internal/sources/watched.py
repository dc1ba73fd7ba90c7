"""What a reader saw of a source, from which a later run can tell which of those files were edited."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from msgspec import Struct

from signote._internal.errors import SignoteError
from signote._internal.sources.directory import object_id
from signote._internal.sources.tree import Source, Tree


class Seen(Struct):
    """Every question that a source was asked, with its answer."""

    ignored: tuple[str, ...]
    folders: dict[str, Mapping[str, bool]] = {}
    fingerprints: dict[str, str] = {}
    submodules: dict[str, bool] = {}
    is_steady: bool = True
    """False if a file was written to while it was being read."""

    def edited(self, source: Source) -> list[str] | None:
        """The files that have another content in a source. None if anything else differs, as a folder's names do."""
        tree = source.tree
        is_laid_out_alike = (
            all(tree.list(folder) == names for folder, names in self.folders.items())
            and all(source.is_submodule(folder) == answer for folder, answer in self.submodules.items())
            and source.ignored() == self.ignored
        )
        if not (self.is_steady and is_laid_out_alike):
            return None
        return [file for file, fingerprint in self.fingerprints.items() if tree.fingerprint(file) != fingerprint]

    def recalled(self, source: Source) -> Source:
        """The source as it was. An edited file has its old fingerprint, and cannot be read."""
        return replace(source, tree=_RecalledTree(source.tree, self))


def watch(source: Source) -> tuple[Source, Seen]:
    """The same source, and the notes that it takes from now on."""
    seen = Seen(source.ignored())

    def is_submodule(folder: str) -> bool:
        return seen.submodules.setdefault(folder, source.is_submodule(folder))

    return replace(source, tree=_WatchedTree(source.tree, seen), is_submodule=is_submodule), seen


@dataclass(frozen=True)
class _WatchedTree:
    tree: Tree
    seen: Seen

    def list(self, folder: str) -> Mapping[str, bool]:
        return self.seen.folders.setdefault(folder, self.tree.list(folder))

    def read(self, path: str) -> bytes:
        data = self.tree.read(path)
        self._note(path, object_id(data))
        return data

    def fingerprint(self, path: str) -> str:
        return self._note(path, self.tree.fingerprint(path))

    def _note(self, path: str, fingerprint: str) -> str:
        self.seen.is_steady &= self.seen.fingerprints.setdefault(path, fingerprint) == fingerprint
        return fingerprint


@dataclass(frozen=True)
class _RecalledTree:
    tree: Tree
    seen: Seen

    def list(self, folder: str) -> Mapping[str, bool]:
        return self.tree.list(folder)

    def read(self, path: str) -> bytes:
        if self.tree.fingerprint(path) != self.fingerprint(path):
            raise SignoteError("the file has been edited", None, path)
        return self.tree.read(path)

    def fingerprint(self, path: str) -> str:
        return self.seen.fingerprints.get(path) or self.tree.fingerprint(path)

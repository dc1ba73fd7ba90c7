"""What a reader saw of a source, from which a later run can tell which of those files were edited."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from msgspec import Struct, structs

from signote._internal.errors import SignoteError
from signote._internal.sources.tree import Source, Tree


class Seen(Struct):
    """Every question that a source was asked, with its answer."""

    ignored: tuple[str, ...]
    folders: dict[str, Mapping[str, bool]] = {}
    fingerprints: dict[str, str] = {}
    submodules: dict[str, bool] = {}
    is_steady: bool = True
    """False if a file was written to while it was being read."""

    def again(self, source: Source) -> "Seen | None":
        """The answers that a source gives now. None if more differs than the content of files."""
        tree = source.tree
        with suppress(SignoteError):  # Whoever reads it anew will tell.
            if (
                self.is_steady
                and all(tree.list(folder) == names for folder, names in self.folders.items())
                and all(source.is_submodule(folder) == answer for folder, answer in self.submodules.items())
                and source.ignored() == self.ignored
            ):
                return structs.replace(self, fingerprints={file: tree.fingerprint(file) for file in self.fingerprints})
        return None

    def edited(self, now: "Seen") -> dict[str, str]:
        """The files that have another content now, each with the fingerprint that it had."""
        return {file: had for file, had in self.fingerprints.items() if now.fingerprints[file] != had}

    def watch(self, source: Source) -> Source:
        """The same source, with its answers noted here."""

        def is_submodule(folder: str) -> bool:
            return self.submodules.setdefault(folder, source.is_submodule(folder))

        return replace(source, tree=_WatchedTree(source.tree, self), is_submodule=is_submodule)


def is_latest(source: Source) -> bool:
    """Whether the next run will probably get an edit of it: a working tree or a wheel, rather than an old commit."""
    return source.is_built or not source.identity


class _WatchedTree(Struct):
    tree: Tree
    seen: Seen

    def list(self, folder: str) -> Mapping[str, bool]:
        return self.seen.folders.setdefault(folder, self.tree.list(folder))

    def read(self, path: str) -> bytes:
        if path not in self.seen.fingerprints:
            self.fingerprint(path)
        return self.tree.read(path)

    def fingerprint(self, path: str) -> str:
        fingerprint = self.tree.fingerprint(path)
        self.seen.is_steady &= self.seen.fingerprints.setdefault(path, fingerprint) == fingerprint
        return fingerprint

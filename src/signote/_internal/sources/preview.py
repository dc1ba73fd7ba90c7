"""The project's files as they would be after some are moved and others written."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from signote._internal.sources.directory import object_id
from signote._internal.sources.tree import Tree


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

"""Git's objects, through one `git cat-file` process that stays for as long as they are in use."""

import os
import posixpath
import re
import subprocess
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from signote._internal.config.layout import join
from signote._internal.errors import SignoteError
from signote._internal.files import leads_outside
from signote._internal.sources.limits import MAX_FILE_BYTES, too_large

FOLDER_MODE = "40000"
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"

_OBJECT = re.compile(rb"([0-9a-f]{40,64}) (\w+) (\d+)\n")
_BY_ID = re.compile(r"[0-9a-f]{40,64}\b")
_BROKEN_LINK = re.compile(rb"(?:symlink|dangling|loop|notdir) (\d+)\n")


class GitObject(NamedTuple):
    id: str
    kind: str
    data: bytes | None
    """None if it is too large."""


class TreeEntry(NamedTuple):
    mode: str
    id: str

    @property
    def is_folder(self) -> bool:
        return self.mode in (FOLDER_MODE, SUBMODULE_MODE)


class ObjectStore:
    def __init__(
        self,
        start: Callable[[], subprocess.Popen[bytes]],
        submodules: Callable[[], "list[ObjectStore]"],
        prefetch: Callable[[str, str], None],
    ) -> None:
        self.prefetch = prefetch
        """Is told that many of a tree's files with some suffix will be read."""
        self._start = start
        self._open_submodules = submodules
        self._submodules: list[ObjectStore] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._owner = 0

    def find_in_submodule(self, commit: str) -> GitObject | None:
        """The tree of a submodule's commit. From then on, `find` looks among the submodules' objects too."""
        self._submodules = self._submodules or self._open_submodules()
        found = (store.find(f"{commit}^{{tree}}") or store.find_in_submodule(commit) for store in self._submodules)
        return next(filter(None, found), None)

    def find(self, name: str) -> GitObject | None:
        """An object by any name that git understands. A symbolic link is followed while it stays in its tree."""
        stores = self._submodules if _BY_ID.match(name) else ()
        return self._ask(name) or next(filter(None, (store.find(name) for store in stores)), None)

    def _ask(self, name: str) -> GitObject | None:
        if re.search("[\0\r\n]", name):
            return None
        if self._process is None or self._owner != os.getpid():  # A forked process must not share its parent's.
            self._process, self._owner = self._start(), os.getpid()
            self._stop = weakref.finalize(self, _stop, self._process, self._owner)
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        with suppress(BrokenPipeError):
            requests.write(name.encode(errors="surrogateescape") + b"\n")
            requests.flush()
        header = answers.readline()
        found = _OBJECT.fullmatch(header)
        if not header or (found and int(found[3]) > MAX_FILE_BYTES):
            # Git gave up, or is about to send too much: the next request gets a new process.
            self._stop()
            self._process = None
            return GitObject(found[1].decode(), found[2].decode(), None) if found else None
        if found:
            return GitObject(found[1].decode(), found[2].decode(), answers.read(int(found[3]) + 1)[:-1])
        if link := _BROKEN_LINK.fullmatch(header):
            answers.read(int(link[1]) + 1)
        return None


class GitTree:
    """Reads a folder's listing when it is first asked for, so the size of the repository does not matter."""

    def __init__(self, objects: ObjectStore, top: str | Mapping[str, TreeEntry], folder: str = "") -> None:
        """`top` is a tree's id, or the entries of a tree that git does not have."""
        self._objects = objects
        self._folder = folder
        self._ids: dict[str, str] = {"": top} if isinstance(top, str) else {}
        self._listings: dict[str, Mapping[str, TreeEntry]] = {} if isinstance(top, str) else {"": top}

    def list(self, folder: str) -> Mapping[str, bool]:
        """A submodule is a folder, which is empty if its commit is not at hand."""
        return {name: entry.is_folder for name, entry in self._entries(join(self._folder, folder)).items()}

    def read(self, path: str) -> bytes:
        if (top := self.entry(path.partition("/")[0])) and top.mode == FOLDER_MODE:
            self._objects.prefetch(top.id, posixpath.splitext(path)[1])
        found = self._objects.find(self.fingerprint(path))
        if found is None:
            raise _incomplete(path)
        if found.data is None:
            raise too_large(path)
        return found.data

    def fingerprint(self, path: str) -> str:
        entry = self.entry(path)
        if entry is None or entry.is_folder:
            raise SignoteError("git has no such file at this revision", "check the path and the revision", path)
        if entry.mode == LINK_MODE:
            raise leads_outside(path)
        return entry.id

    def is_submodule(self, folder: str) -> bool:
        entry = self.entry(folder)
        return entry is not None and entry.mode == SUBMODULE_MODE

    def entry(self, path: str) -> TreeEntry | None:
        whole = join(self._folder, path)
        if not whole:
            return TreeEntry(FOLDER_MODE, self._ids[""]) if "" in self._ids else None
        folder, _, name = whole.rpartition("/")
        return self._entries(folder).get(name)

    def _entries(self, folder: str) -> Mapping[str, TreeEntry]:
        if folder not in self._listings:
            if folder:
                above, _, name = folder.rpartition("/")
                entry = self._entries(above).get(name)
                is_submodule = entry is not None and entry.mode == SUBMODULE_MODE
                tree = self._objects.find_in_submodule(entry.id) if entry and is_submodule else entry
                if entry is None or tree is None or not entry.is_folder:
                    return {}
                self._ids[folder] = tree.id
            found = self._objects.find(self._ids[folder])
            if found is None or found.data is None:
                raise _incomplete(folder)
            entries = _parse_tree(found.data, len(found.id) // 2)
            links = {name: self._follow(folder, name) for name, entry in entries.items() if entry.mode == LINK_MODE}
            self._listings[folder] = entries | {name: target for name, target in links.items() if target}
        return self._listings[folder]

    def _follow(self, folder: str, name: str) -> TreeEntry | None:
        """What a link leads to, unless that is outside or is a folder on the way here."""
        parts = join(folder, name).split("/")
        above = ["/".join(parts[:depth]) for depth in range(len(parts))]
        top = next((step for step in above if step in self._ids and len(step) >= len(self._folder)), None)
        if top is None:
            return None
        target = self._objects.find(f"{self._ids[top]}:{'/'.join(parts[above.index(top) :])}")
        if target is None or target.id in map(self._ids.get, above):
            return None
        return TreeEntry(FOLDER_MODE if target.kind == "tree" else "100644", target.id)


def _parse_tree(data: bytes, id_size: int) -> dict[str, TreeEntry]:
    rows = re.findall(rb"0*(\d+) ([^\0]+)\0(.{%d})" % id_size, data, re.DOTALL)
    named = {name.decode(errors="surrogateescape"): TreeEntry(mode.decode(), id.hex()) for mode, name, id in rows}
    return dict(sorted(named.items()))


def _incomplete(path: str) -> SignoteError:
    return SignoteError("git's copy of this is missing or damaged", "run `git fetch --refetch`, or clone again", path)


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    if owner != os.getpid():
        return
    # Closing its input is not enough, because a forked worker may hold a copy of the pipe.
    process.kill()
    with suppress(BrokenPipeError), process:
        pass

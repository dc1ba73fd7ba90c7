"""Git's objects, through one `git cat-file` process that stays for as long as they are in use."""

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
_BROKEN_LINK = re.compile(rb"(?:symlink|dangling|loop|notdir) (\d+)\n")


class GitObject(NamedTuple):
    id: str
    kind: str
    data: bytes | None
    """None if it is too large."""


class TreeEntry(NamedTuple):
    mode: str
    id: str


class ObjectStore:
    def __init__(self, start: Callable[[], subprocess.Popen[bytes]]) -> None:
        self._start = start
        self._process: subprocess.Popen[bytes] | None = None

    def find(self, name: str) -> GitObject | None:
        """An object by any name that git understands. A symbolic link is followed while it stays in its tree."""
        if re.search("[\0\r\n]", name):
            return None
        if self._process is None:
            self._process = self._start()
            self._stop = weakref.finalize(self, _stop, self._process)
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
        return {name: entry.mode == FOLDER_MODE for name, entry in self._entries(join(self._folder, folder)).items()}

    def read(self, path: str) -> bytes:
        found = self._objects.find(self.fingerprint(path))
        if found is None:
            raise _incomplete(path)
        if found.data is None:
            raise too_large(path)
        return found.data

    def fingerprint(self, path: str) -> str:
        entry = self.entry(path)
        if entry is None or entry.mode in (FOLDER_MODE, SUBMODULE_MODE):
            raise SignoteError("git has no such file at this revision", "check the path and the revision", path)
        if entry.mode == LINK_MODE:
            raise leads_outside(path)
        return entry.id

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
                if entry is None or entry.mode != FOLDER_MODE:
                    return {}
                self._ids[folder] = entry.id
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


def _stop(process: subprocess.Popen[bytes]) -> None:
    # Closing its input is not enough, because a forked worker may hold a copy of the pipe.
    process.kill()
    with suppress(BrokenPipeError), process:
        pass

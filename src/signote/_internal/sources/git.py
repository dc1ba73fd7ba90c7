"""A git repository and its objects, read without checking anything out and without running its hooks."""

import os
import posixpath
import re
import shlex
import shutil
import subprocess
import weakref
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from signote._internal.config.layout import join
from signote._internal.errors import SignoteError
from signote._internal.files import checkout_root, leads_outside
from signote._internal.sources.limits import MAX_FILE_BYTES, too_large
from signote._internal.suggestions import did_you_mean

FOLDER_MODE = "40000"
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"

_OBJECT = re.compile(rb"([0-9a-f]{40,64}) (\w+) (\d+)\n")
_BY_ID = re.compile(r"[0-9a-f]{40,64}\b")
_BROKEN_LINK = re.compile(rb"(?:symlink|dangling|loop|notdir) (\d+)\n")

_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "core.quotePath": "false",
    "diff.autoRefreshIndex": "false",
    "i18n.logOutputEncoding": "UTF-8",
    "log.diffMerges": "separate",
    "log.follow": "false",
    "log.showRoot": "true",
    "log.showSignature": "false",
}
"""Whatever the user has set, git runs no program, leaves its index alone, and prints what is parsed here."""
_INHERITED = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"),
    *(f"GIT_{mode}_PATHSPECS" for mode in ("LITERAL", "GLOB", "NOGLOB", "ICASE")),
)
"""A hook that runs signote passes these on, and they hold only for the command that fired it."""
_INSTALL = "install git and put it on PATH"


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
    """One `git cat-file` process, which stays for as long as the objects are in use."""

    def __init__(self, root: Path, is_partial: bool) -> None:
        # A repository of its own, since a store that referred back to its owner would keep its process alive.
        self._repository = Repository(root)
        self._prefetched: set[tuple[str, str]] | None = set() if is_partial else None
        self._submodules: list[ObjectStore] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._owner = 0

    def prefetch(self, tree: str, suffix: str) -> None:
        """A partial clone fetches each file when it is read. For a diff, git fetches all that it needs at once."""
        if self._prefetched is not None and (tree, suffix) not in self._prefetched:
            self._prefetched.add((tree, suffix))
            nothing = self._repository.run("hash-object", "-t", "tree", "--stdin")
            self._repository.try_run("diff-tree", "-r", "--shortstat", nothing, tree, "--", f"*{suffix}")

    def find_in_submodule(self, commit: str) -> GitObject | None:
        """The tree of a submodule's commit. From then on, `find` looks among the submodules' objects too."""
        self._submodules = self._submodules or [one.objects for one in self._repository.submodules()]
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
            arguments = ("cat-file", "--batch", "--follow-symlinks")
            self._process = _start(self._repository.root, *arguments, stderr=subprocess.DEVNULL)
            self._owner = os.getpid()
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


@dataclass(frozen=True)
class Repository:
    root: Path

    @staticmethod
    def find(folder: Path) -> "Repository | None":
        """Raises SignoteError where there is a repository, but git is missing or refuses it."""
        folder = Path(os.path.realpath(folder))
        top = checkout_root(folder)
        if top is None:
            return None
        try:
            return Repository(Path(Repository(folder).run("rev-parse", "--show-toplevel")))
        except SignoteError as error:
            if "not a git repository" in error.message:
                return None
            if re.search("dubious ownership|unsafe repository", error.message):
                command = shlex.join(["git", "config", "--global", "--add", "safe.directory", top.as_posix()])
                message = "git refuses the repository, which belongs to another user, as it does in a container job"
                raise SignoteError(message, f"if you trust it, run `{command}`") from None
            raise

    def run(self, *arguments: str, stdin: str = "") -> str:
        """What git prints, without the last line end."""
        with _start(self.root, *arguments, stderr=subprocess.PIPE) as process:
            output, complaint = process.communicate(os.fsencode(stdin))
        if process.returncode:
            reason = complaint.decode(errors="replace").strip().removeprefix("fatal: ")
            raise SignoteError(f"`git {arguments[0]}` failed: {reason or f'exit code {process.returncode}'}")
        return output.decode(errors="surrogateescape").removesuffix("\n")

    def try_run(self, *arguments: str) -> str | None:
        try:
            return self.run(*arguments)
        except SignoteError:
            return None

    def folder_of(self, path: Path) -> str:
        """A folder on disk as git names it: from the repository's root, which is ""."""
        return "/".join(Path(os.path.realpath(path)).relative_to(self.root).parts)

    def has(self, ref: str) -> bool:
        return self.objects.find(f"{ref}^{{tree}}") is not None

    def commit(self, ref: str) -> str | None:
        """The id of the commit that a ref names, if the clone has it."""
        found = self.objects.find(f"{ref}^{{commit}}")
        return found.id if found else None

    def tree(self, ref: str, folder: str = "") -> GitTree:
        """The files at a ref, topped at a folder. The tree is empty if the folder was not there."""
        found = self.objects.find(f"{ref}^{{tree}}")
        if found is None:
            advice = did_you_mean(ref, self.refs()) or "check its name, or fetch it: `git fetch --tags origin`"
            raise SignoteError(f"git does not know `{ref}`", advice)
        return GitTree(self.objects, found.id, folder)

    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository") == "true"

    def refs(self) -> list[str]:
        return self.run("for-each-ref", "--format=%(refname:short)").splitlines()

    def list_files(self, *options: str) -> list[str]:
        """What `git ls-files` gives. Outside a repository, and without git, that is nothing."""
        return list(filter(None, (self.try_run("ls-files", "-z", *options) or "").split("\0")))

    def submodules(self) -> list["Repository"]:
        """Those that are checked out."""
        rows = (row.partition("\t") for row in self.list_files("--stage"))
        folders = (self.root / path for details, _, path in rows if details.startswith(SUBMODULE_MODE))
        return [Repository(folder) for folder in folders if (folder / ".git").exists()]

    @cached_property
    def objects(self) -> ObjectStore:
        return ObjectStore(self.root, is_partial=any(not name.startswith("filter.") for name in self._settings))

    @property
    def filters(self) -> set[str]:
        return {name[len("filter.") :].rpartition(".")[0] for name in self._settings if name.startswith("filter.")}

    @cached_property
    def _settings(self) -> list[str]:
        """The names of those that set up a filter or a partial clone."""
        wanted = r"^filter\..*\.(clean|process|required)$|^remote\..*\.promisor$|^extensions\.partialclone$"
        return (self.try_run("config", "--name-only", "--get-regexp", wanted) or "").splitlines()


def _start(folder: Path, *arguments: str, stderr: int) -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    environment |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    try:
        return subprocess.Popen(
            [
                _program(tuple(os.get_exec_path())),
                *(word for setting in _SETTINGS.items() for word in ("-c", "=".join(setting))),
                *arguments,
            ],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
    except OSError as error:
        raise SignoteError(f"cannot run git: {error.strerror}", _INSTALL) from None


@cache
def _program(folders: tuple[str, ...]) -> str:
    """git's full path. By its bare name, Windows looks in the current folder first, which a pull request can fill."""
    name = "git.exe" if os.name == "nt" else "git"
    places = (Path(folder, name) for folder in folders)
    if found := next(filter(None, (shutil.which(place) for place in places if place.is_absolute())), None):
        return str(found)
    raise SignoteError("cannot run git: it is not on PATH", _INSTALL)

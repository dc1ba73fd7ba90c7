"""A git repository, read without checking anything out and without running its hooks."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.files import checkout_root
from signote._internal.sources.objects import SUBMODULE_MODE, GitTree, ObjectStore
from signote._internal.suggestions import did_you_mean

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

    @cached_property
    def objects(self) -> ObjectStore:
        arguments = ("cat-file", "--batch", "--follow-symlinks")
        start = partial(_start, self.root, *arguments, stderr=subprocess.DEVNULL)
        # Through a copy, since a store that referred back to its repository would keep its process alive.
        copy = Repository(self.root)
        return ObjectStore(start, copy._submodule_objects, cache(copy._prefetch))

    def _prefetch(self, tree: str, suffix: str) -> None:
        """A partial clone fetches each file when it is read. For a diff, git fetches all that it needs at once."""
        if self._is_partial:
            nothing = self.run("hash-object", "-t", "tree", "--stdin")
            self.try_run("diff-tree", "-r", "--shortstat", nothing, tree, "--", f"*{suffix}")

    @cached_property
    def _is_partial(self) -> bool:
        return bool(self.try_run("config", "--get-regexp", r"^remote\..*\.promisor$|^extensions\.partialclone$"))

    def _submodule_objects(self) -> list[ObjectStore]:
        rows = (row.partition("\t") for row in self.run("ls-files", "-z", "--stage").split("\0"))
        folders = (self.root / path for details, _, path in rows if details.startswith(SUBMODULE_MODE))
        return [Repository(folder).objects for folder in folders if (folder / ".git").exists()]


def _start(folder: Path, *arguments: str, stderr: int) -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    environment |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    try:
        return subprocess.Popen(
            [_program(), *(word for setting in _SETTINGS.items() for word in ("-c", "=".join(setting))), *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
    except OSError as error:
        raise SignoteError(f"cannot run git: {error.strerror}", _INSTALL) from None


def _program() -> str:
    """git's full path. By its bare name, Windows looks in the current folder first, which a pull request can fill."""
    name = "git.exe" if os.name == "nt" else "git"
    places = (Path(folder, name) for folder in os.get_exec_path())
    if found := next(filter(None, (shutil.which(place) for place in places if place.is_absolute())), None):
        return str(found)
    raise SignoteError("cannot run git: it is not on PATH", _INSTALL)

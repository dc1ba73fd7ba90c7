"""A git repository, read without checking anything out and without running its hooks."""

import os
import subprocess
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.sources.objects import GitTree, ObjectStore
from signote._internal.suggestions import did_you_mean

_GIT = ("git", "-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false")
# A hook that runs signote passes these on, and they hold only for the folder that the hook started in.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


@dataclass(frozen=True)
class Repository:
    root: Path

    @staticmethod
    def find(folder: Path) -> "Repository | None":
        """Raises SignoteError where there is a repository, but git is missing or refuses it."""
        folder = Path(os.path.realpath(folder))
        if not any((place / ".git").exists() for place in (folder, *folder.parents)):
            return None
        try:
            return Repository(Path(Repository(folder).run("rev-parse", "--show-toplevel")))
        except SignoteError as error:
            if "not a git repository" in error.message:
                return None
            raise

    def run(self, *arguments: str) -> str:
        """What git prints, without the last line end."""
        with _start(self.root, *arguments, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            output, complaint = process.communicate()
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
        return ObjectStore(partial(_start, self.root, *arguments, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL))


def _start(folder: Path, *arguments: str, stdin: int, stderr: int) -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    environment |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    try:
        return subprocess.Popen(
            [*_GIT, *arguments], cwd=folder, env=environment, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr
        )
    except OSError as error:
        raise SignoteError(f"cannot run git: {error.strerror}", "install git and put it on PATH") from None

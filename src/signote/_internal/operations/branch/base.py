"""Where a branch began, and which files it has changed since, committed or not."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.operations.branch.forge import PullRequest, current_pull_request
from signote._internal.sources.git import Repository
from signote._internal.suggestions import did_you_mean

_USUAL_NAMES = ("main", "master")
_COMMIT_ID = re.compile(r"[0-9a-f]{40,64}")


@dataclass(frozen=True)
class Branch:
    repository: Repository
    folder: str
    """The project's root, from the repository's."""
    base: str
    """What it is compared with, under the name that the user knows."""
    merge_base: str
    pull_request: PullRequest

    @cached_property
    def files(self) -> frozenset[str]:
        """What was added, edited or deleted, from the project's root. A renamed file is there under both names."""
        here = Repository(self.repository.root / self.folder)
        options = ("--name-only", "--relative", "--no-renames", "--ignore-submodules=dirty", "-z")
        tracked = here.run(*_without_filters(here), "diff", *options, self.merge_base, "--", ".")
        untracked = here.run("ls-files", "--others", "--exclude-standard", "-z", "--", ".")
        return frozenset(filter(None, f"{tracked}\0{untracked}".split("\0")))

    def authors(self) -> set[tuple[str, ...]]:
        """The name and address of whoever wrote each of its commits."""
        log = self.repository.run("log", "--no-merges", "--format=%an%x00%ae", f"{self.merge_base}..HEAD", "--")
        return {tuple(line.split("\0")) for line in log.splitlines()}


def find_branch(root: Path, base: str | None = None) -> Branch:
    """Finds the merge base with `base`, or with what CI names, the remote's default branch, main or master."""
    repository = Repository.find(root)
    if repository is None:
        raise SignoteError("lint compares a branch with its base, and this is no git repository", "use `signote check`")
    request = current_pull_request()
    wanted = base or request.target or request.target_commit or _default_branch(repository)
    for ref in _candidates(repository, wanted, request, is_given=bool(base)):
        if merge_base := _merge_base(repository, ref):
            return Branch(repository, repository.folder_of(root), wanted, merge_base, request)
    raise _why_not(repository, wanted)


def _without_filters(repository: Repository) -> Iterator[str]:
    """Options that keep git from piping the working tree's files through the commands that its settings name."""
    settings = repository.try_run("config", "--name-only", "--get-regexp", r"^filter\..*\.(clean|process|required)$")
    for setting in (settings or "").splitlines():
        yield from ("-c", f"{setting}=")


def _candidates(repository: Repository, wanted: str, request: PullRequest, *, is_given: bool) -> Iterator[str]:
    is_target = not is_given or wanted.removeprefix("origin/") == request.target
    if is_target and request.target_commit:
        yield request.target_commit
    # In CI a local branch of that name may be left over from another job, so the remote's comes first.
    yield from (wanted, f"origin/{wanted}") if is_given or not request.target else (f"origin/{wanted}", wanted)
    merge = request.trial_merge if is_target else None
    if merge and _commit(repository, "HEAD^2") and _commit(repository, merge) == _commit(repository, "HEAD"):
        yield "HEAD^1"


def _merge_base(repository: Repository, ref: str) -> str | None:
    commit = _commit(repository, ref)
    if commit is None:
        return None
    # While a merge is being made, the working tree already holds the other side's work.
    merging = _commit(repository, "MERGE_HEAD")
    return repository.try_run("merge-base", commit, "HEAD", *([merging] if merging else []))


def _commit(repository: Repository, ref: str) -> str | None:
    found = repository.objects.find(f"{ref}^{{commit}}")
    return found.id if found else None


def _default_branch(repository: Repository) -> str:
    heads = repository.run("for-each-ref", "--format=%(symref:short)", "refs/remotes/*/HEAD").split()
    head = next((name for name in heads if name.startswith("origin/")), heads[0] if heads else None)
    # A clone of one branch takes that for the default, and a branch never differs from itself.
    if head and (head.partition("/")[2] in _USUAL_NAMES or not _is_only_branch(repository, head)):
        return head
    for name in (*(f"origin/{name}" for name in _USUAL_NAMES), *_USUAL_NAMES):
        if _commit(repository, name):
            return name
    if not _commit(repository, "HEAD"):
        return "HEAD"
    fix = "name it with `--base REF`"
    if repository.run("remote"):
        fix += f"; for main, first run `{_fetch_command(repository, 'main')}`"
    raise SignoteError("cannot tell which branch this one is to be merged into", fix)


def _is_only_branch(repository: Repository, head: str) -> bool:
    return "*" not in (repository.try_run("config", "--get-all", f"remote.{head.partition('/')[0]}.fetch") or "*")


def _why_not(repository: Repository, wanted: str) -> SignoteError:
    if not _commit(repository, "HEAD"):
        return SignoteError("the repository has no commit yet, so there is no base", "use `signote check`")
    fetch = f"run `{_fetch_command(repository, wanted)}`"
    if repository.is_shallow():
        return SignoteError(f"this shallow clone does not reach back to where the branch left `{wanted}`", fetch)
    if _commit(repository, wanted) or _commit(repository, f"origin/{wanted}"):
        return SignoteError(f"the branch has no commit in common with `{wanted}`", "name its base with `--base REF`")
    fixes = (did_you_mean(wanted, repository.refs()), repository.run("remote") and f"if it is on the remote, {fetch}")
    return SignoteError(f"git does not know the base `{wanted}`", " ".join(filter(None, fixes)) or "check its name")


def _fetch_command(repository: Repository, wanted: str) -> str:
    remotes = repository.run("remote").split()
    remote, _, name = wanted.removeprefix("refs/remotes/").partition("/")
    if remote not in remotes or not name:
        remote, name = "origin" if "origin" in remotes or not remotes else remotes[0], wanted
    words = ["git", "fetch", *(["--unshallow"] if repository.is_shallow() else []), remote]
    if _COMMIT_ID.fullmatch(name):
        words.append(name)
    elif not re.search(r"^HEAD$|[~^@:]", name):
        words.append(f"+{name}:refs/remotes/{remote}/{name}")
    return shlex.join(words)

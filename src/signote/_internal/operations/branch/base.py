"""Which branch is the base, and where this one left it."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from signote._internal.errors import SignoteError
from signote._internal.operations.branch.pull_request import PullRequest, current_pull_request
from signote._internal.sources.directory import DirectoryTree
from signote._internal.sources.edits import Edits, edits_since
from signote._internal.sources.git import GitTree, Repository
from signote._internal.sources.tree import Tree
from signote._internal.suggestions import did_you_mean

_COMMIT_ID = re.compile(r"[0-9a-f]{40,64}")
_USUAL_NAMES = ("main", "master")


@dataclass(frozen=True)
class Branch:
    repository: Repository
    folder: str
    """The project's root, from the repository's."""
    base: str
    """What it is compared with, under the name that the user knows."""
    merge_base: str
    pull_request: PullRequest
    pushed: str | None = None
    """The commit that is being pushed. Without one, the branch is what is on disk."""

    @cached_property
    def edits(self) -> Edits:
        return edits_since(self.repository, self.merge_base, self.folder, until=self.pushed)

    @property
    def files(self) -> frozenset[str]:
        return self.edits.files

    @cached_property
    def tree(self) -> GitTree:
        """The project's files at the merge base."""
        return self.repository.tree(self.merge_base, self.folder)

    @cached_property
    def own_tree(self) -> Tree:
        """The project's files as the branch has them."""
        return self.repository.tree(self.pushed, self.folder) if self.pushed else DirectoryTree(self._here.root)

    def untracked(self, folder: str) -> set[str]:
        """The files in a folder that git does not track, ignored ones too."""
        return set() if self.pushed else set(self._here.list_files("--others", "--", folder))

    def authors(self) -> set[tuple[str, ...]]:
        """The name and address of whoever wrote each of its commits. Empty if a shallow clone may lack some."""
        commits = f"{self.merge_base}..{self.pushed or 'HEAD'}"
        if self.repository.is_shallow() and self.repository.run("rev-list", "--max-parents=0", commits, "--"):
            return set()
        log = self.repository.run("log", "--no-merges", "--format=%an%x00%ae", commits, "--")
        return {tuple(line.split("\0")) for line in log.splitlines()}

    @property
    def _here(self) -> Repository:
        return Repository(self.repository.root / self.folder)


def find_branch(root: Path, base: str | None = None, pushed: str | None = None) -> Branch:
    """Finds the merge base with `base`, or with what CI names, the remote's default branch, main or master."""
    repository = Repository.find(root)
    if repository is None:
        raise SignoteError("lint compares a branch with its base, and this is no git repository", "use `signote check`")
    request = current_pull_request()
    wanted = base or request.target or request.target_commit or _default_branch(repository)
    if wanted is None:
        raise _no_default(repository) if repository.commit("HEAD") else _why_not(repository, "HEAD")
    _require_checked_out(repository, request)
    is_own_base = False
    for ref in _candidates(repository, wanted, request, is_given=bool(base)):
        if merge_base := _merge_base(repository, ref, pushed):
            # In a fork, the branch that has the target's name may be the pull request itself.
            is_own_base = request.head is not None and _holds(repository, merge_base, request.head)
            if not is_own_base:
                return Branch(repository, repository.folder_of(root), wanted, merge_base, request, pushed)
    if is_own_base:
        message = f"`{wanted}` holds the pull request's last commit here, so the branch would be its own base"
        raise SignoteError(message, "fetch the branch that it is to be merged into, and name that with `--base REF`")
    raise _why_not(repository, wanted)


def _require_checked_out(repository: Repository, request: PullRequest) -> None:
    if request.head is None or _holds(repository, "HEAD", request.head):
        return
    if request.trial_merge == repository.commit("HEAD"):  # The service merged it, perhaps by squashing.
        return
    fix = (
        "run lint on the `pull_request` event; or, on `pull_request_target`, give actions/checkout "
        "`ref: ${{ github.event.pull_request.head.sha }}` and `fetch-depth: 0`"
    )
    raise SignoteError(
        f"the pull request's last commit, {request.head[:10]}, is not checked out, so none of it would be linted",
        "in a merge queue, give actions/checkout no `ref`" if request.is_queued else fix,
    )


def _holds(repository: Repository, commit: str, ancestor: str) -> bool:
    """Whether a commit is the other or descends from it. Even a shallow clone knows a commit's own parents."""
    found = repository.objects.find(f"{commit}^{{commit}}")
    if found is None or not _COMMIT_ID.fullmatch(ancestor):
        return False
    is_parent = f"\nparent {ancestor}\n".encode() in (found.data or b"").partition(b"\nauthor ")[0] + b"\n"
    return is_parent or repository.try_run("merge-base", "--is-ancestor", ancestor, found.id) is not None


def _candidates(repository: Repository, wanted: str, request: PullRequest, *, is_given: bool) -> Iterator[str]:
    is_target = not is_given or wanted.removeprefix("origin/") == request.target
    if is_target and request.target_commit:
        yield request.target_commit
    # What the service says comes first. A runner that keeps its clone has the branches of an earlier job.
    merge = request.trial_merge if is_target else None
    is_merge = merge and repository.commit("HEAD^2") and repository.commit(merge) == repository.commit("HEAD")
    if is_merge and (merge != "HEAD" or repository.commit("HEAD^2") == request.head):
        yield "HEAD^1"
    tip, known = request.target_tip if is_target else None, repository.commit(f"origin/{request.target}")
    if tip and known and _holds(repository, tip, known):
        yield tip
    upstream = f"upstream/{wanted}"
    is_in_fork = not is_given and request.target and repository.commit(upstream)
    if is_in_fork and _is_better_base(repository, upstream, f"origin/{wanted}"):
        yield upstream
    yield from (wanted, f"origin/{wanted}") if is_given or not request.target else (f"origin/{wanted}", wanted)
    if is_merge:  # Without the service's word, it could have been the branch's own merge.
        yield "HEAD^1"
    if tip:
        yield tip


def _merge_base(repository: Repository, ref: str, pushed: str | None) -> str | None:
    commit = repository.commit(ref)
    if commit is None:
        return None
    # While a merge is being made, the working tree already holds the other side's work.
    tips = [pushed] if pushed else ["HEAD", *filter(None, [repository.commit("MERGE_HEAD")])]
    return repository.try_run("merge-base", commit, *tips)


def _no_default(repository: Repository) -> SignoteError:
    fix = "name it with `--base REF`"
    if repository.run("remote"):
        fix += f"; for main, first run `{_fetch_command(repository, 'main')}`"
    return SignoteError("cannot tell which branch this one is to be merged into", fix)


def _why_not(repository: Repository, wanted: str) -> SignoteError:
    if not repository.commit("HEAD"):
        return SignoteError("the repository has no commit yet, so there is no base", "use `signote check`")
    fetch = f"run `{_fetch_command(repository, wanted)}`"
    if repository.is_shallow():
        return SignoteError(f"this shallow clone does not reach back to where the branch left `{wanted}`", fetch)
    if repository.commit(wanted) or repository.commit(f"origin/{wanted}"):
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


def _default_branch(repository: Repository) -> str | None:
    """The base when nobody names one: the remote's default, or in a fork that of `upstream`."""
    own = _of_clone(repository)
    names = (*([own.removeprefix("origin/")] if own else []), *_USUAL_NAMES)
    upstream = repository.try_run("symbolic-ref", "--short", "refs/remotes/upstream/HEAD")
    candidates = (*([upstream] if upstream else []), *(f"upstream/{name}" for name in names))
    return next((ref for ref in candidates if repository.commit(ref) and _is_better_base(repository, ref, own)), own)


def _is_better_base(repository: Repository, upstream: str, own: str | None) -> bool:
    """Whether to compare with a branch of `upstream` rather than with the fork's own.

    Either may be behind, and then other people's work counts as the branch's. The one that the branch left last wins.
    """
    left_upstream = repository.try_run("merge-base", upstream, "HEAD")
    left_own = repository.try_run("merge-base", own, "HEAD") if own else None
    if left_upstream is None or own is None or left_own in (None, left_upstream):
        return left_upstream is not None
    is_behind = repository.try_run("merge-base", "--is-ancestor", left_upstream, own) is not None
    return not is_behind or _is_checked_out(repository, own)


def _of_clone(repository: Repository) -> str | None:
    heads = repository.run("for-each-ref", "--format=%(symref:short)", "refs/remotes/*/HEAD").split()
    others = (name for name in heads if not name.startswith("upstream/"))
    head = next((name for name in heads if name.startswith("origin/")), next(others, None))
    # A clone takes the branch that the remote had checked out for the default, and a branch never differs from itself.
    is_possible = head is not None and not _is_only_branch(repository, head)
    if head and (head.partition("/")[2] in _USUAL_NAMES or (is_possible and not _is_checked_out(repository, head))):
        return head
    for name in (*(f"origin/{name}" for name in _USUAL_NAMES), *_USUAL_NAMES):
        if repository.commit(name):
            return name
    return head if is_possible else None


def _is_checked_out(repository: Repository, ref: str) -> bool:
    current = repository.run("branch", "--show-current")
    return current in (ref, ref.partition("/")[2]) if current else repository.commit("HEAD") == repository.commit(ref)


def _is_only_branch(repository: Repository, head: str) -> bool:
    return "*" not in (repository.try_run("config", "--get-all", f"remote.{head.partition('/')[0]}.fetch") or "*")

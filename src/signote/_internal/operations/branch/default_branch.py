"""Which branch is the base when nobody names one: the remote's default, or in a fork that of `upstream`."""

from signote._internal.sources.git import Repository

_USUAL_NAMES = ("main", "master")


def default_branch(repository: Repository) -> str | None:
    own = _of_clone(repository)
    names = (*([own.removeprefix("origin/")] if own else []), *_USUAL_NAMES)
    upstream = repository.try_run("symbolic-ref", "--short", "refs/remotes/upstream/HEAD")
    candidates = (*([upstream] if upstream else []), *(f"upstream/{name}" for name in names))
    return next((ref for ref in candidates if repository.commit(ref) and is_better_base(repository, ref, own)), own)


def is_better_base(repository: Repository, upstream: str, own: str | None) -> bool:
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

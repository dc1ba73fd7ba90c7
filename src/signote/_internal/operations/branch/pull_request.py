"""What GitHub, GitLab and pre-commit tell about the branch that they have signote run on."""

import json
import os
from pathlib import Path

from msgspec import Struct


class PullRequest(Struct, frozen=True):
    """Empty outside CI."""

    target: str | None = None
    """The branch that it is to be merged into."""
    target_commit: str | None = None
    trial_merge: str | None = None
    """The commit in which the service has merged it for testing, if there is one."""
    head: str | None = None
    """Its last commit."""
    target_tip: str | None = None
    """Where its target stood at its last push, for a checkout that has no branch of the target's."""
    author: str | None = None
    """Who opened it. GitLab does not say: its variables, like `GITHUB_ACTOR`, name whoever started the run."""
    labels: tuple[str, ...] = ()
    is_queued: bool = False
    """Whether this is a run of GitHub's merge queue, which tells neither the labels nor the author."""


def current_pull_request() -> PullRequest:
    return _on_github() if _variable("GITHUB_BASE_REF") or _variable("GITHUB_EVENT_PATH") else _on_gitlab()


def pushed_commit() -> str | None:
    """What is being pushed, if this is the `pre-push` stage of pre-commit. It need not be what is checked out."""
    if _variable("PRE_COMMIT_REMOTE_NAME") is None:
        return None
    return _variable("PRE_COMMIT_TO_REF") or _variable("PRE_COMMIT_LOCAL_BRANCH") or "HEAD"


def _on_github() -> PullRequest:
    event = _event()
    if _variable("GITHUB_EVENT_NAME") == "merge_group" or _field(event, "merge_group"):
        return PullRequest(
            target=(_text(event, "merge_group", "base_ref") or "").removeprefix("refs/heads/") or None,
            target_commit=_text(event, "merge_group", "base_sha"),
            head=_text(event, "merge_group", "head_sha"),
            is_queued=True,
        )
    labels = _field(event, "pull_request", "labels")
    target = _variable("GITHUB_BASE_REF")
    # For pull_request_target, GITHUB_SHA is the tip of the target branch, which may be anybody's merge.
    is_merged = target and _variable("GITHUB_EVENT_NAME") != "pull_request_target"
    return PullRequest(
        target=target or _text(event, "pull_request", "base", "ref"),
        trial_merge=(_variable("GITHUB_SHA") or "HEAD") if is_merged else None,
        head=_text(event, "pull_request", "head", "sha"),
        target_tip=_text(event, "pull_request", "base", "sha"),
        author=_text(event, "pull_request", "user", "login"),
        labels=tuple(filter(None, (_text(label, "name") for label in labels))) if isinstance(labels, list) else (),
    )


def _on_gitlab() -> PullRequest:
    return PullRequest(
        target=_variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME") or _variable("CI_DEFAULT_BRANCH"),
        # The first is set only in a merged results pipeline, whose checkout holds the target's newer commits too.
        target_commit=_variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") or _variable("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
        labels=tuple(filter(None, map(str.strip, os.environ.get("CI_MERGE_REQUEST_LABELS", "").split(",")))),
    )


def _variable(name: str) -> str | None:
    return os.environ.get(name) or None


def _event() -> object:
    try:
        return json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    except (KeyError, OSError, ValueError):
        return None


def _field(data: object, *keys: str) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _text(data: object, *keys: str) -> str | None:
    value = _field(data, *keys)
    return value if isinstance(value, str) else None

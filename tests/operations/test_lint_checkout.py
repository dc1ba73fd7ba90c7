"""Checkouts in which lint would compare nothing."""

import json
import os

import pytest

from tests.support.branches import Topic
from tests.support.library import CORE, SEND, TIMEOUT_CLAIM, WITH_TIMEOUT, entry
from tests.support.repository import Repo


@pytest.fixture
def topic(repo):
    """A branch with a break that has no claim."""
    topic = Topic.start(repo)
    topic.commit(SEND, fix=entry(type="fix"))
    return topic


@pytest.fixture
def pull_request(topic, tmp_path, monkeypatch):
    def announce(event, **variables):
        head, base = (topic.repo.git("rev-parse", ref).strip() for ref in ("topic", "main"))
        request = {"head": {"sha": head}, "base": {"ref": "main", "sha": base}}
        (tmp_path / "event.json").write_text(json.dumps({"pull_request": request}))
        given = {"EVENT_NAME": event, "EVENT_PATH": str(tmp_path / "event.json"), "BASE_REF": "main", "SHA": base}
        for name, value in (given | variables).items():
            monkeypatch.setenv(f"GITHUB_{name}", value)

    return announce


def clone(topic, *options):
    topic.repo.git("clone", "-q", *options, topic.repo.root.as_uri(), "../clone")
    return Repo(topic.repo.root.with_name("clone"))


@pytest.mark.parametrize("options", [["--depth", "2"], []])
def test_a_pull_request_that_is_not_checked_out_is_exit_2(topic, pull_request, options):
    pull_request("pull_request_target")
    result = clone(topic, "-b", "main", *options).signote("lint")
    assert (result.code, "pull_request.head.sha" in result.err) == (2, True)


def test_a_pull_request_that_is_checked_out_by_its_head_is_linted(topic, pull_request):
    pull_request("pull_request_target")
    assert clone(topic).signote("lint").code == 1


def test_a_forks_main_is_not_the_base_of_its_own_pull_request(topic, pull_request):
    pull_request("pull_request", SHA="0" * 40)
    topic.merge()
    topic.repo.git("branch", "-f", "main", "HEAD^")
    topic.repo.git("switch", "-q", "main")
    assert "pkg.close: removed" in clone(topic).signote("lint").out


@pytest.mark.parametrize("is_detached", [False, True])
def test_a_clone_of_a_branch_does_not_take_that_for_its_base(topic, is_detached):
    runner = clone(topic)
    if is_detached:
        runner.git("switch", "-q", "--detach")
    assert "pkg.close: removed" in runner.signote("lint").out


@pytest.mark.parametrize("name", ["main", "trunk"])
def test_a_run_on_the_base_itself_says_that_no_file_differs(topic, name):
    topic.repo.git("branch", "-D", "main")
    topic.repo.git("branch", "-m", name)
    result = clone(topic).signote("lint")
    assert (result.code, f"No file differs from origin/{name}" in result.out) == (0, True)


@pytest.mark.parametrize(
    ("kept", "lacking"), [(["src"], "changelog"), (["changelog", "src/pkg/__init__.py"], "src/pkg")]
)
@pytest.mark.parametrize("command", ["lint", "check"])
def test_a_sparse_checkout_that_lacks_what_is_checked_is_exit_2(topic, kept, lacking, command):
    topic.repo.commit({"src/pkg/_io.py": ""})
    topic.repo.git("sparse-checkout", "set", "--no-cone", "/pyproject.toml", *(f"/{path}" for path in kept))
    result = topic.library.signote(command)
    assert (result.code, f"git sparse-checkout add {lacking}`" in result.err) == (2, True)


def test_a_sparse_checkout_may_lack_all_else(topic):
    topic.repo.commit({"docs/conf.py": ""})
    topic.repo.git("sparse-checkout", "set", "src", "changelog")
    assert topic.library.signote("lint").code == 1


@pytest.mark.parametrize("state", ["untracked", "ignored", "staged"])
def test_the_pre_push_hook_fails_until_the_entry_is_committed(topic, monkeypatch, state):
    topic.repo.write({".gitignore": "timeout.yaml" if state == "ignored" else ""})
    topic.commit(WITH_TIMEOUT)
    topic.library.entries(timeout=entry(TIMEOUT_CLAIM))
    if state == "staged":
        topic.repo.git("add", "-A")
    assert ("untracked-entry" in topic.lint()) == (state != "staged")
    assert topic.library.signote("lint").code == (state == "ignored")
    monkeypatch.setenv("PRE_COMMIT_REMOTE_NAME", "origin")
    assert topic.library.signote("lint").code == 1
    topic.repo.git("add", "-f", "changelog")
    topic.commit()
    assert topic.lint() == []


def test_the_pre_push_hook_lints_what_is_pushed_with_its_own_settings(topic, monkeypatch):
    topic.repo.git("switch", "-qc", "harmless", "main")
    topic.commit(WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    topic.library.configure('exclude = ["pkg.close"]')
    topic.library.code("def broken(:")
    monkeypatch.setenv("PRE_COMMIT_REMOTE_NAME", "origin")
    for branch, code in (("topic", 1), ("harmless", 0), ("main", 0)):
        monkeypatch.setenv("PRE_COMMIT_TO_REF", topic.repo.git("rev-parse", branch).strip())
        assert topic.library.signote("lint").code == code


def test_a_stale_remote_branch_does_not_lend_a_pull_request_the_entry_of_another(repo, monkeypatch):
    topic = Topic.start(repo)
    repo.git("update-ref", "refs/remotes/origin/main", "main")
    topic.commit(CORE + "_tidied = True\n")
    repo.git("switch", "-q", "main")
    topic.commit(theirs=entry(type="fix"))
    repo.git("switch", "-q", "--detach")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    monkeypatch.setenv("GITHUB_SHA", repo.git("rev-parse", "HEAD").strip())
    assert topic.lint() == ["missing-entry"]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for git is a shell script")
def test_a_git_in_the_checkout_is_never_run(topic, monkeypatch):
    topic.repo.write({"git": "#!/bin/sh\ntouch was-run\n"})
    (topic.repo.root / "git").chmod(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", os.environ["PATH"]]))
    assert topic.library.signote("lint").code == 1
    assert not (topic.repo.root / "was-run").exists()


def lint_in(repo):
    report = repo.signote("lint", "--format", "json").json
    return [finding["rule"] for finding in report["findings"]], report["remarks"][-1].partition(",")[0]


@pytest.fixture
def fork(repo):
    """A clone of a fork, whose original then gains somebody else's entry."""
    topic = Topic.start(repo)
    repo.git("switch", "-q", "main")
    repo.git("clone", "-q", "--bare", ".", "../fork")
    repo.git("clone", "-q", "../fork", "../mine")
    mine = Repo(repo.root.with_name("mine"))
    mine.git("remote", "add", "-f", "upstream", repo.root)
    topic.commit(theirs=entry(type="fix"))
    return mine


@pytest.mark.parametrize("default", [None, "main"])
def test_a_fork_that_is_behind_is_compared_with_upstream(fork, monkeypatch, default):
    if default:
        monkeypatch.setenv("CI_DEFAULT_BRANCH", default)
    fork.git("fetch", "-q", "upstream")
    fork.git("switch", "-qc", "work", "upstream/main")
    fork.commit({"src/pkg/_io.py": "x = 1\n"})
    assert lint_in(fork) == (["missing-entry"], f"Compared with {default or 'upstream/main'}")


def test_an_upstream_that_is_behind_the_fork_is_not_the_base(fork, repo):
    repo.git("push", "-q", "../fork", "main")
    fork.git("fetch", "-q", "origin")
    fork.git("switch", "-qc", "work", "origin/main")
    fork.commit({"src/pkg/_io.py": "x = 1\n"})
    assert lint_in(fork) == (["missing-entry"], "Compared with origin/main")


def test_work_that_was_pushed_to_a_forks_main_is_compared_with_upstream(fork):
    fork.commit({"src/pkg/_io.py": "x = 1\n"})
    fork.git("push", "-q", "origin", "main")
    assert lint_in(fork) == (["missing-entry"], "Compared with upstream/main")

"""Merge queues, authors, containers and git filters."""

import hashlib
import json
import os

import pytest

from tests.support.branches import Topic
from tests.support.library import SEND
from tests.support.repository import Repo

CODE = {"src/pkg/_io.py": "x = 1\n"}


def exempting(repo, setting):
    topic = Topic.start(repo)
    with (repo.root / "pyproject.toml").open("a") as file:
        file.write(f"\n[tool.signote.exempt]\n{setting}\n")
    topic.merge()
    return topic


@pytest.fixture
def enqueue(repo, tmp_path, monkeypatch):
    def enqueue():
        base, head = (repo.git("rev-parse", ref).strip() for ref in ("main", "topic"))
        group = {"base_sha": base, "base_ref": "refs/heads/main", "head_sha": head}
        (tmp_path / "event.json").write_text(json.dumps({"merge_group": group}))
        monkeypatch.setenv("GITHUB_EVENT_NAME", "merge_group")
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))

    return enqueue


@pytest.mark.parametrize("setting", ['labels = ["skip"]', 'authors = ["bot"]'])
def test_a_merge_queue_leaves_exemptions_to_the_pull_request_and_still_checks_the_api(repo, enqueue, setting):
    topic = exempting(repo, setting)
    topic.commit(SEND)
    enqueue()
    assert topic.lint() == ["removed-without-deprecation", "undocumented-change"]
    assert "left to the pull request" in repo.signote("lint").out


def test_a_merge_queue_asks_for_an_entry_where_nothing_could_exempt(repo, enqueue):
    topic = Topic.start(repo)
    repo.commit(CODE)
    enqueue()
    assert topic.lint() == ["missing-entry"]


def test_a_merge_queue_whose_commit_is_not_checked_out_is_exit_2(repo, enqueue):
    Topic.start(repo).commit(SEND)
    enqueue()
    repo.git("switch", "-q", "main")
    result = repo.signote("lint")
    assert (result.code, "no `ref`" in result.err) == (2, True)


@pytest.mark.parametrize("starter", ["GITLAB_USER_LOGIN", "GITHUB_ACTOR"])
def test_whoever_started_the_run_is_not_the_author(repo, monkeypatch, starter):
    topic = exempting(repo, 'authors = ["bot"]')
    repo.commit(CODE)
    monkeypatch.setenv(starter, "bot")
    monkeypatch.setenv("GITHUB_BASE_REF" if "GITHUB" in starter else "CI_DEFAULT_BRANCH", "main")
    assert topic.lint() == ["missing-entry"]


def test_a_login_is_found_in_a_commits_private_address(repo, monkeypatch):
    topic = exempting(repo, 'authors = ["bot"]')
    monkeypatch.setenv("GIT_AUTHOR_EMAIL", "123-bot@users.noreply.example.com")
    repo.commit(CODE)
    assert topic.lint() == []


def test_a_bots_last_commit_does_not_exempt_what_a_shallow_clone_hides(repo, monkeypatch):
    exempting(repo, 'authors = ["bot"]')
    repo.commit(CODE)
    monkeypatch.setenv("GIT_AUTHOR_NAME", "bot")
    repo.commit()
    repo.git("switch", "-qc", "merge", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    repo.git("clone", "-q", "--depth=2", repo.root.as_uri(), "../clone")
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    assert "missing-entry" in Repo(repo.root.with_name("clone")).signote("lint").out


def test_where_git_refuses_the_folder_check_annotates_and_lint_gives_the_fix(repo, monkeypatch):
    topic = Topic.start(repo, "app")
    topic.commit(SEND)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "::error file=app/" in topic.library.signote("check", "--format", "github").out
    result = topic.library.signote("lint")
    assert (result.code, f"--add safe.directory {repo.root}`" in result.err) == (2, True)


POINTER = "version https://example.com/spec/v1\noid sha256:{}\nsize 8\n".format(
    hashlib.sha256(b"weights\n").hexdigest()
)
FILTERS = {"crypt": "tr a-z n-za-m", "lfs": f"cat > /dev/null; printf '{POINTER}'"}


@pytest.fixture
def filtered(repo, tmp_path):
    """A project in a subfolder, with a filtered file. The filter leaves a mark when it runs."""

    def filtered(name):
        topic = Topic.start(repo, "app")
        repo.git("config", f"filter.{name}.clean", f"touch {tmp_path}/ran; {FILTERS[name]}")
        repo.write({".gitattributes": f"*.bin filter={name}\n", "app/src/pkg/a model.bin": "weights\n"})
        topic.merge()
        (tmp_path / "ran").unlink()
        return topic, repo.root / "app/src/pkg/a model.bin"

    return filtered


@pytest.mark.parametrize(
    ("name", "content", "rules", "is_doubted"),
    [
        ("crypt", "weights\n", [], True),
        ("crypt", "more weights\n", ["missing-entry"], False),
        ("lfs", "weights\n", [], False),
        ("lfs", "heights\n", ["missing-entry"], False),
    ],
)
def test_a_filtered_file_counts_if_it_was_edited_and_its_filter_never_runs(
    filtered, tmp_path, name, content, rules, is_doubted
):
    topic, file = filtered(name)
    file.write_text(content)
    os.utime(file, (1e9, 1e9))
    assert topic.lint() == rules
    assert ("until staged: src/pkg/a model.bin" in topic.library.signote("lint").out) == is_doubted
    assert not (tmp_path / "ran").exists()


def test_a_staged_edit_of_a_filtered_file_counts_whatever_its_size(filtered, repo):
    topic, file = filtered("crypt")
    file.write_text("heights\n")
    repo.git("add", "-A")
    os.utime(file, (1e9, 1e9))
    assert topic.lint() == ["missing-entry"]


def test_the_origin_of_a_package_with_a_filtered_file_is_what_git_has(filtered, repo):
    filtered("lfs")
    assert Repo(repo.root / "app").signote("release", "1.0.1").code == 0
    origin = "git pkg=" + repo.git("rev-parse", "@:app/src/pkg").strip()
    assert origin in (repo.root / "app/changelog/1.0.1/api.txt").read_text()

import os
import shutil
import signal
import sys
from itertools import count

import pytest

from tests.operations.release.interrupted import exit_code, launch
from tests.support.maintainer import TIMEOUT, WITH_TIMEOUT, change, fix, names_in, on_disk, read, start, succeed
from tests.support.repository import Repo

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

RELEASE = ("release", "1.1.0", "--date", "2026-02-01")


@pytest.fixture
def ready(repo):
    change(start(repo), WITH_TIMEOUT, timeout=TIMEOUT, leak=fix("No leak."))
    return repo


def copy(repo, name):
    return Repo(shutil.copytree(repo.root, repo.root.with_name(name)))


def killed(repo, step):
    """A copy in which a release was killed at this step. None if it has fewer steps."""
    trial = copy(repo, f"trial{step}")
    code = exit_code(launch(trial.root, signal.SIGKILL, step, *RELEASE))
    assert code in (0, -signal.SIGKILL)
    return trial if code else None


def kill_once_the_folder_stands(repo):
    """Stops just after the rename: the entries are in both places, and the baseline is the old one."""
    trials = (killed(repo, step) for step in count(12))
    return next(trial for trial in trials if (trial.root / "changelog/1.1.0").exists())


def test_a_release_killed_at_any_step_loses_nothing_and_the_next_run_completes_it(ready):
    undisturbed = copy(ready, "undisturbed")
    succeed(undisturbed, *RELEASE)
    outcomes = set()
    for step in count(1):
        if (trial := killed(ready, step)) is None:
            break
        files = on_disk(trial)
        for name in ("timeout.yaml", "leak.yaml"):
            kept = files.get(f"changelog/unreleased/{name}") or files.get(f"changelog/1.1.0/{name}")
            assert kept == on_disk(ready)[f"changelog/unreleased/{name}"]

        again = trial.signote(*RELEASE)
        assert again.code == 0 or "exists already" in again.err
        assert on_disk(trial) == on_disk(undisturbed), f"killed at step {step}"
        outcomes.add(again.out.partition(" ")[0])
    assert {"Released", "Finished"} <= outcomes


def test_ctrl_c_before_the_folder_stands_leaves_no_trace(ready):
    before = on_disk(ready)
    assert exit_code(launch(ready.root, signal.SIGINT, 6, *RELEASE)) == 130
    assert on_disk(ready) == before


def test_two_releases_at_once_cannot_both_proceed(ready):
    first = launch(ready.root, signal.SIGSTOP, 6, *RELEASE)
    try:
        os.waitpid(first.pid, os.WUNTRACED)
        during = on_disk(ready)
        second = ready.signote("release", "1.2.0")
        assert on_disk(ready) == during
    finally:
        os.kill(first.pid, signal.SIGCONT)
    assert (exit_code(first), second.code) == (0, 2)
    assert "another `signote release` is running" in second.err
    assert names_in(ready, "changelog") == ["1.0.0", "1.1.0", "unreleased"]
    assert names_in(ready, ".") == [".git", "RELEASE.md", "changelog", "pyproject.toml", "src"]


def test_a_link_in_place_of_the_lock_is_not_followed(ready, tmp_path):
    (tmp_path / "outside").write_text("Kept.")
    (ready.root / ".signote-release.lock").symlink_to(tmp_path / "outside")
    result = ready.signote(*RELEASE)
    assert (result.code, (tmp_path / "outside").read_text()) == (2, "Kept.")
    assert ".signote-release.lock" in result.err


def test_an_unfinished_release_is_finished_alone_and_keeps_what_was_written_since(ready):
    trial = kill_once_the_folder_stands(ready)
    trial.write({"changelog/unreleased/leak.yaml": fix("Reworded."), "changelog/unreleased/new.yaml": fix("New.")})

    before = on_disk(trial)
    dry = trial.signote("release", "--dry-run")
    assert (dry.code, on_disk(trial)) == (2, before) and "was cut short" in dry.err

    other = trial.signote("release", "2.0.0")
    assert other.code == 2 and "2.0.0 is not released" in other.err
    assert names_in(trial, "changelog/unreleased") == ["leak.yaml", "new.yaml", "release.yaml"]
    assert read(trial, "changelog/1.1.0/leak.yaml") == fix("No leak.")


def test_a_link_in_place_of_the_work_folder_is_not_followed(ready, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/version").write_text("1.0.0")
    (ready.root / "changelog/.releasing").symlink_to(tmp_path / "outside")
    assert succeed(ready, *RELEASE).startswith("Released 1.1.0")
    assert names_in(ready, "../outside") == ["version"]

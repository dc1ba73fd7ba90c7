"""The action, the GitLab job and the hooks, run here as their services would run them."""

import json
import re
import shlex
from pathlib import Path

import pytest
import yaml

from tests.support.maintainer import TIMEOUT, WITH_TIMEOUT, change, fix, start
from tests.support.repository import Repo
from tests.support.shell import SCRIPTS, shell

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}


def run_action(repo, inputs=None, **variables):
    values = {f"inputs.{name}": (inputs or {}).get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    values["steps.install.outputs.signote"] = str(SCRIPTS / "signote")
    values["runner.temp"] = str(repo.root.with_name("runner"))
    step = STEPS["run"]
    environment = {name: re.sub(r"\${{ (\S+) }}", lambda at: values[at[1]], text) for name, text in step["env"].items()}
    return shell(step["run"], repo.root, GITHUB_ACTIONS="true", **environment, **variables)


def checkout(repo, ref, depth):
    clone = Repo.create(repo.root.with_name("checkout"))
    clone.git("remote", "add", "origin", repo.root.as_uri())
    clone.git("fetch", "-q", "--no-tags", f"--depth={depth}", "origin", ref)
    clone.git("checkout", "-q", "--detach", "FETCH_HEAD")
    return clone


@pytest.fixture
def branch(repo):
    """A branch that changes the API without a word."""
    start(repo).git("checkout", "-q", "-b", "topic")
    change(repo, WITH_TIMEOUT)
    return repo


def test_no_script_has_an_expression_pasted_into_it():
    workflows = [yaml.safe_load(file.read_text()) for file in (ROOT / ".github/workflows").glob("*.yml")]
    steps = [*STEPS.values(), *(step for flow in workflows for job in flow["jobs"].values() for step in job["steps"])]
    scripts = [step["run"] for step in steps if "run" in step]
    assert scripts and not any("${{" in script for script in scripts)


def test_the_action_annotates_a_pull_request_in_a_checkout_of_depth_two(branch, tmp_path):
    branch.git("checkout", "-q", "-b", "merge", "main")
    branch.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    summary = tmp_path / "summary.md"
    result = run_action(
        checkout(branch, "merge", 2),
        GITHUB_EVENT_NAME="pull_request",
        GITHUB_REF="refs/pull/1/merge",
        GITHUB_BASE_REF="main",
        GITHUB_STEP_SUMMARY=str(summary),
    )
    assert result.returncode == 1, result.stderr
    assert "::error file=src/pkg/__init__.py,line=1" in result.stdout and "missing-entry" in summary.read_text()


def test_the_action_checks_a_push_and_fails_on_a_stale_export(branch):
    change(branch, timeout=TIMEOUT)
    assert run_action(branch).returncode == 0
    branch.write({"changelog/1.0.0/late.yaml": fix("Told late.")})
    assert run_action(branch).returncode == 1
    assert run_action(branch, {"check-export": "false"}).returncode == 0


@pytest.mark.parametrize("name", ["command", "strict", "base", "project", "cache"])
def test_an_input_of_the_action_is_never_run(branch, name):
    assert run_action(branch, {name: 'x"; touch ran; $(touch ran) `touch ran` *'}).returncode == 2
    assert not (branch.root / "ran").exists()


@pytest.mark.parametrize("cache", ["true", "false"])
def test_the_action_fills_the_cache_that_it_restores_and_saves(branch, cache):
    assert run_action(branch, {"cache": cache}).returncode == 1
    assert any(branch.root.with_name("runner").glob("signote-cache/*/readings/*")) == (cache == "true")
    paths = {STEPS[step]["with"]["path"] for step in ("restore", "save")}
    assert paths == {STEPS["run"]["env"]["CACHE_FOLDER"]}
    assert STEPS["restore"]["with"]["key"] == STEPS["restore"]["with"]["restore-keys"] + "${{ github.sha }}"


def test_the_gitlab_job_in_the_manual_fails_and_leaves_its_report(branch):
    (text,) = re.findall(r'```yaml title=".gitlab-ci.yml"\n(.*?)```', (ROOT / "docs/ci.md").read_text(), re.S)
    job = yaml.safe_load(text)["release-notes"]
    clone = checkout(branch, "topic", 20)
    result = shell(
        "\n".join(job["script"]),
        clone.root,
        GITLAB_CI="true",
        CI_MERGE_REQUEST_TARGET_BRANCH_NAME="main",
        CI_MERGE_REQUEST_DIFF_BASE_SHA=branch.git("rev-parse", "main").strip(),
    )
    report = json.loads((clone.root / job["artifacts"]["reports"]["codequality"]).read_text())
    assert result.returncode == 1 and "undocumented-change" in result.stdout
    assert {finding["check_name"] for finding in report} == {"undocumented-change", "missing-entry"}


def test_each_hook_is_a_command_that_needs_no_file_names(branch):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    codes = {hook["id"]: branch.signote(*shlex.split(hook["entry"])[1:]).code for hook in hooks}
    assert codes == {"signote-check": 1, "signote-lint": 1, "signote-export": 0}
    assert not any(hook["pass_filenames"] for hook in hooks)


def test_the_action_lints_in_a_merge_queue_in_a_container(branch, tmp_path):
    group = {"base_sha": branch.git("rev-parse", "main").strip(), "base_ref": "refs/heads/main"}
    (tmp_path / "event.json").write_text(json.dumps({"merge_group": group}))
    clone = checkout(branch, "topic", 2)
    result = run_action(
        clone,
        GITHUB_EVENT_NAME="merge_group",
        GITHUB_EVENT_PATH=str(tmp_path / "event.json"),
        GITHUB_WORKSPACE=str(clone.root),
        GIT_TEST_ASSUME_DIFFERENT_OWNER="1",
    )
    assert (result.returncode, "missing-entry" in result.stdout) == (1, True), result.stderr


def test_the_actions_python_is_shown_its_library_when_it_installs_and_when_it_runs(tmp_path):
    """The stand-in for Python needs its library, and installs copies of itself."""
    python = tmp_path / "tool cache/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(
        f'#!/bin/sh\n[ "$LD_LIBRARY_PATH" = "{tmp_path}/tool cache/lib" ] || exit 127\necho "$@"\n'
        '[ "$2" != venv ] || { mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/signote"; }\n'
    )
    python.chmod(0o755)
    variables = {"RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": str(tmp_path / "output"), "LD_LIBRARY_PATH": ""}
    assert shell(STEPS["install"]["run"], python.parent, PYTHON=str(python), **variables).returncode == 0
    signote = (tmp_path / "output").read_text().strip().removeprefix("signote=")
    assert shell('"$SIGNOTE" lint', tmp_path, SIGNOTE=signote, LD_LIBRARY_PATH="").stdout == "lint\n"

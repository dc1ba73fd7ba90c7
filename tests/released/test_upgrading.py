"""Projects that an earlier signote kept. An upgrade invents no change, fails no release and misses no break."""

import shutil
from pathlib import Path

import pytest
import yaml

import signote
from signote._internal.api.model import REVISION
from tests.support.maintainer import fix, read, release, succeed
from tests.support.repository import Repo

STORED = sorted(Path(__file__).parent.glob("*.yaml"))
CORE, KINDS = "src/pkg/_core.py", "src/pkg/kinds.py"


def only(is_chosen):
    chosen = [file for file in STORED if is_chosen(file.read_text(encoding="utf-8"))]
    return pytest.mark.parametrize("project", chosen, ids=lambda file: file.stem, indirect=True)


of_revision_1 = only(lambda text: "revision: 1\n" in text)
outdated = only(lambda text: f"revision: {REVISION}\n" not in text)


@pytest.fixture(params=STORED, ids=lambda file: file.stem)
def project(request, repo):
    for commit in yaml.safe_load(request.param.read_bytes()):
        repo.commit(commit["files"])
        repo.git("tag", commit["tag"])
    repo.commit({CORE: read(repo, CORE) + "# Later work.\n", "changelog/unreleased/later.yaml": fix("Tidier.")})
    return repo


def edit(repo, file, before, after):
    assert before in read(repo, file)
    repo.commit({file: read(repo, file).replace(before, after), "changelog/unreleased/more.yaml": fix("More.")})


def shallow(repo, depth=2):
    repo.git("clone", "-q", "--depth", depth, "--no-tags", repo.root.as_uri(), "../shallow")
    return Repo(repo.root.with_name("shallow"))


def found(repo, *command, severity="error"):
    findings = repo.signote(*command, "--format", "json").json["findings"]
    return [(f["rule"], f["message"].partition(":")[0]) for f in findings if f["severity"] == severity]


def test_it_checks_clean_and_exports_the_same_text(project):
    succeed(project, "check", "--strict")
    succeed(project, "export", "--check")


@outdated
@pytest.mark.parametrize("command", [["check"], ["release", "3.0.0"], ["diff", "{}", "."]])
def test_a_shallow_clone_stops_until_the_baseline_is_fetched(project, command):
    clone, tag = shallow(project, 1), project.git("tag").split()[-1]
    command = [word.format(tag[1:]) for word in command]
    result = clone.signote(*command)
    assert result.code == 2 and f"git fetch --depth 1 origin tag {tag}" in result.err
    clone.git("fetch", "-q", "--depth", "1", "origin", "tag", tag)
    succeed(clone, *command)


@outdated
def test_what_is_found_in_a_shipped_release_is_a_note_unless_a_branch_introduces_it(project):
    project.git("switch", "-qc", "topic")
    for entry in (project.root / "changelog").glob("*/*.yaml"):
        if "timeout" in entry.read_text():
            entry.unlink()
    project.commit({})
    finding = ("undocumented-change", "pkg.send")
    assert found(project, "check") == [] and finding in found(project, "check", severity="note")
    assert found(project, "lint") == [finding]


@of_revision_1
def test_the_python_api_reads_an_outdated_release_again(project, monkeypatch):
    edit(project, CORE, "def close(): ...\n", "")
    monkeypatch.chdir(project.root)
    assert [change.symbol for change in signote.diff(signote.read_api("1.1.0"), signote.read_api("."))] == ["pkg.close"]


@pytest.mark.parametrize(
    ("file", "before", "after", "symbol"),
    [
        (CORE, "def close(): ...\n", "", "pkg.close"),
        (CORE, "retries=3", "retries=5", "pkg.send"),
        (CORE, "def close", "def fresh(): ...\ndef close", "pkg.fresh"),
        (KINDS, "    def size", "    @property\n    def size", "pkg.kinds.Sink.size"),
    ],
)
def test_lint_needs_only_the_merge_base(project, file, before, after, symbol):
    edit(project, file, before, after)
    clone = shallow(project)
    assert found(clone, "lint", "--base", "HEAD^") == [("undocumented-change", symbol)]


def test_lint_compares_in_full_even_what_the_old_snapshot_misread(project):
    edit(project, KINDS, "def drop(self, item)", "def drop(self, item, reason)")
    clone = shallow(project)
    assert found(clone, "lint", "--base", "HEAD^") == [("undocumented-change", "pkg.kinds.Sink.drop")]
    assert found(clone, "lint", "--base", "HEAD^", severity="warning") == []


def test_a_false_claim_is_refuted_by_the_baseline_read_again(project):
    project.commit({"changelog/unreleased/x.yaml": fix("New.") + "api: [{change: added, symbol: pkg.close}]\n"})
    assert [rule for rule, _ in found(project, "check")] == ["false-claim"]


def test_a_release_that_is_recorded_later_is_compared_with_the_outdated_one_before_it(project):
    edit(project, CORE, "def close(): ...\n", "")
    project.git("tag", "v3.0.0")
    succeed(project, "snapshot", "3.0.0")
    shutil.rmtree(project.root / ".git")
    assert project.signote("history", "pkg.close", "--format", "json").json["removed"] == "3.0.0"


def test_the_next_release_is_checked_in_full_for_ever(project):
    edit(project, KINDS, "def drop(self, item)", "def drop(self, item, reason)")
    entry = Path(succeed(project, "new", "--summary", "Dropping needs a reason.").strip())
    release(project, "3.0.0")
    shutil.rmtree(project.root / ".git")
    succeed(project, "check", "--strict")
    (project.root / "changelog/3.0.0" / entry.name).unlink()
    assert found(project, "check") == [("undocumented-change", "pkg.kinds.Sink.drop")]


@of_revision_1
def test_a_refresh_invents_nothing_passes_the_lint_and_drops_the_kept_baseline(project):
    release(project, "1.1.1")
    project.git("switch", "-qc", "topic")
    assert (project.root / "changelog/1.1.1/previous-api.txt").exists()
    succeed(project, "snapshot", "--refresh")
    assert not (project.root / "changelog/1.1.1/previous-api.txt").exists()
    succeed(project, "check", "--strict")
    succeed(project, "lint", "--strict")
    changes = project.signote("diff", "0.9.0", "1.1.1", "--format", "json").json
    assert ([change["parameter"] for change in changes["changes"]], changes["hidden"]) == (["timeout"], ["pkg.flush"])


@of_revision_1
def test_the_tag_stands_in_for_an_origin_that_was_never_committed(project):
    file = "changelog/1.1.0/api.txt"
    origin = next(line for line in read(project, file).split("\n") if line.startswith("origin:"))
    project.commit({file: read(project, file).replace(origin, f"origin: git pkg={'0' * 40}")})
    succeed(project, "check", "--strict")


@of_revision_1
def test_lint_sees_an_exclusion_that_is_slipped_into_an_old_header(project):
    project.git("switch", "-qc", "topic")
    edit(project, "changelog/1.1.0/api.txt", "sha256:", "exclude: pkg.close\nsha256:")
    edit(project, CORE, "def close(): ...\n", "")
    assert sorted(rule for rule, _ in found(project, "lint")) == ["undocumented-change", "weakened-check"]

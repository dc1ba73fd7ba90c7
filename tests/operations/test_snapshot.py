import shutil
from pathlib import Path

import pytest

from signote._internal.config.load import load_project
from signote._internal.history.model import load_history
from tests.support.files import write_tree

PYPROJECT = '[project]\nname = "pkg"\n'
PUBLISHED = '[tool.signote]\ndistribution = "pkg-cpu"\npackage = "pkg"\nsource = false\n'


def code(*names):
    return {"pkg/__init__.py": "".join(f"def {name}(): ...\n" for name in names)}


@pytest.fixture
def tag(repo, monkeypatch):
    repo.write({"pyproject.toml": PYPROJECT})

    def tag(name, date, files):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{date}T23:30:00-08:00")
        repo.commit(files)
        repo.git("tag", name)

    return tag


def links(root):
    changelog = load_history(load_project(root)).changelog
    assert changelog.problems == ()
    return {r.name: r.previous and str(r.previous) for r in (*changelog.releases, changelog.unreleased)}


def test_tags_become_dated_releases_that_need_no_entries(repo, tag):
    tag("1.0.0", "2024-01-01", code("a"))
    tag("v1.1.0", "2024-02-01", code("a", "b"))
    tag("nightly", "2024-02-02", {})
    assert repo.signote("snapshot").code == 0
    assert (repo.root / "changelog/1.1.0/release.yaml").read_text() == (
        "format: 1\ndate: 2024-02-01\nprevious: 1.0.0\ncomplete: false\n"
    )
    assert links(repo.root) == {"1.0.0": None, "1.1.0": "1.0.0", "unreleased": "1.1.0"}
    assert repo.signote("check").code == 0


def test_a_patch_on_a_maintenance_branch_is_not_what_the_next_minor_builds_on(repo, tag):
    tag("v1.0.0", "2024-01-01", code("a"))
    repo.git("switch", "-qc", "1.0.x")
    tag("v1.0.1", "2024-01-15", code("a", "fix"))
    repo.git("switch", "-q", "main")
    tag("v1.1.0rc1", "2024-02-01", code("a", "b"))
    tag("v1.1.0", "2024-02-10", code("a", "b", "c"))
    repo.git("switch", "-q", "1.0.x")
    repo.signote("snapshot")
    assert links(repo.root) == {
        "1.0.0": None,
        "1.0.1": "1.0.0",
        "1.1.0rc1": "1.0.0",
        "1.1.0": "1.1.0rc1",
        "unreleased": "1.0.1",
    }


def test_releases_that_are_all_tagged_on_release_branches_follow_each_other(repo, tag):
    tag("v1.0.0", "2024-01-01", code("a"))
    for minor in (1, 2):
        repo.commit(code("a", f"b{minor}"))
        repo.git("switch", "-qc", f"1.{minor}.x")
        tag(f"v1.{minor}.0", f"2024-0{minor + 1}-01", {"VERSION": str(minor)})
        repo.git("switch", "-q", "main")
    repo.signote("snapshot")
    assert links(repo.root) == {"1.0.0": None, "1.1.0": "1.0.0", "1.2.0": "1.1.0", "unreleased": "1.2.0"}


def test_a_release_that_cannot_be_read_is_named_and_skipped(repo, tag):
    tag("v0.9.0", "2023-01-01", {"pkg/__init__.py": "print 'old'\n"})
    tag("v1.0.0", "2024-01-01", code("a"))
    result = repo.signote("snapshot")
    assert (result.code, "skipped 0.9.0" in result.err) == (0, True)
    assert links(repo.root) == {"1.0.0": None, "unreleased": "1.0.0"}
    assert repo.signote("snapshot", "0.9.0").code == 2


def test_older_releases_can_be_filled_in_later(repo, tag):
    for minor in range(4):
        tag(f"v1.{minor}", f"2024-0{minor + 1}-01", code(f"f{minor}"))
    repo.signote("snapshot", "--since", "1.3")
    assert "1 release is up to date" in repo.signote("snapshot").out
    repo.signote("snapshot", "1.0")
    repo.signote("snapshot", "1.2")
    assert links(repo.root) == {"1.0": None, "1.2": "1.0", "1.3": "1.2", "unreleased": "1.3"}


def test_what_people_wrote_about_a_release_stays_as_it_is(repo, tag):
    tag("v1.0.0", "2024-01-01", code("a"))
    tag("v1.1.0", "2024-02-01", code("a", "b"))
    written = b"# Ours.\r\nDate: 3 Feb 2024\r\ncomplete: no\r\nhighlights: |\r\n  Fast.\r\n"
    repo.write({"changelog/v1.1/Release.yml": written})
    repo.signote("snapshot")
    assert (repo.root / "changelog/v1.1/Release.yml").read_bytes() == written + b"previous: 1.0.0\r\n"
    assert (repo.root / "changelog/v1.1/api.txt").exists()


def test_a_link_in_place_of_a_release_is_not_written_through(repo, tag, tmp_path):
    tag("v1.0.0", "2024-01-01", code("a"))
    (tmp_path / "outside").mkdir()
    (repo.root / "changelog").mkdir()
    (repo.root / "changelog/1.0.0").symlink_to(tmp_path / "outside")
    assert repo.signote("snapshot").code == 2
    assert not list((tmp_path / "outside").iterdir())


def test_an_index_gives_finals_with_upload_dates_and_a_late_patch_changes_nothing(signote, index, tmp_path):
    for version, date in {"2.0.0": "01-01", "2.1.0rc1": "01-20", "2.1.0": "02-01", "2.0.1": "03-01"}.items():
        index.publish("pkg-cpu", version, code("a"), date=f"2024-{date}", yanked=version == "2.0.1" and "It leaks.")
    write_tree(tmp_path, {"pyproject.toml": PUBLISHED})
    assert signote("snapshot").code == 0
    assert links(tmp_path) == {"2.0.0": None, "2.0.1": "2.0.0", "2.1.0": "2.0.0", "unreleased": "2.1.0"}
    assert "yanked: It leaks." in (tmp_path / "changelog/2.0.1/release.yaml").read_text()


def test_an_unknown_version_writes_nothing(signote, index, tmp_path):
    index.publish("pkg-cpu", "2.0.0", code("a"))
    write_tree(tmp_path, {"pyproject.toml": PUBLISHED})
    result = signote("snapshot", "2.0.0", "2.1.0")
    assert (result.code, "no version 2.1.0" in result.err) == (2, True)
    assert not (tmp_path / "changelog").exists()


def test_delta_snapshots_hold_only_the_difference_across_runs(signote, index, tmp_path):
    for count in (1, 2, 3):
        index.publish("pkg-cpu", f"{count}.0", code(*"abc"[:count]))
    write_tree(tmp_path, {"pyproject.toml": PUBLISHED + 'snapshots = "delta"\n'})
    signote("snapshot", "1.0")
    signote("snapshot", "2.0", "3.0")
    assert "pkg.a" not in (tmp_path / "changelog/2.0/api.txt").read_text()
    assert "pkg.b" not in (tmp_path / "changelog/3.0/api.txt").read_text()
    assert load_history(load_project(tmp_path)).find("3.0").new.get("pkg.a")


def contents(root):
    return {str(file.relative_to(root)): file.read_text() for file in root.glob("changelog/**/*") if file.is_file()}


@pytest.mark.parametrize("before", [None, "1.0", "1.2"])
def test_a_run_that_is_interrupted_at_any_write_is_finished_by_the_next(repo, tag, monkeypatch, before):
    for minor in range(3):
        tag(f"v1.{minor}", f"2024-0{minor + 1}-01", code(f"f{minor}"))
    replace, allowed = Path.replace, [99]

    def replace_or_stop(draft, target):
        allowed[0] -= "changelog" in target.parts
        if allowed[0] == -1:
            allowed[0] = 99
            raise KeyboardInterrupt
        return replace(draft, target)

    def run(writes):
        shutil.rmtree(repo.root / "changelog", ignore_errors=True)
        if before:
            repo.signote("snapshot", before)
        allowed[0] = writes
        return repo.signote("snapshot", "--since", "1.0").code

    monkeypatch.setattr(Path, "replace", replace_or_stop)
    run(99)
    whole = contents(repo.root)
    for writes in range(5):
        assert run(writes) == 130
        assert repo.signote("snapshot", "--since", "1.0").code == 0
        assert contents(repo.root) == whole


@pytest.mark.parametrize("options", [[], ["--refresh"]])
def test_the_temporary_file_of_a_killed_run_is_removed(repo, tag, options):
    tag("v1.0", "2024-01-01", code("a"))
    repo.signote("snapshot")
    whole = contents(repo.root) | {"changelog/1.0/.mine.tmp": ""}
    repo.write(whole | {"changelog/1.0/.api.txt.0123abcd.tmp": "half"})
    repo.signote("snapshot", *options)
    assert contents(repo.root) == whole


@pytest.mark.parametrize("answered", [1, 2])
def test_an_outage_is_exit_2_and_the_next_run_leaves_no_gap(signote, index, tmp_path, answered):
    index.has_json = False
    for major in (1, 2, 3):
        index.publish("pkg-cpu", f"{major}.0", code("a"))
    write_tree(tmp_path, {"pyproject.toml": PUBLISHED})
    index.faults = [None] * answered + [503] * 3
    result = signote("snapshot")
    assert (result.code, f"go on from {answered}.0" in result.err) == (2, True)
    assert signote("snapshot").code == 0
    assert links(tmp_path) == {"1.0": None, "2.0": "1.0", "3.0": "2.0", "unreleased": "3.0"}

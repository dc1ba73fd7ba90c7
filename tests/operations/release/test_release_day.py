"""What a release finds out and writes, so that nobody has to type it."""

import pytest
from packaging.version import Version

from signote._internal.config.model import Project
from signote._internal.operations.release.version_files import with_version
from tests.support.maintainer import (
    CODE,
    PYPROJECT,
    TIMEOUT,
    WITH_TIMEOUT,
    change,
    fix,
    names_in,
    on_disk,
    read,
    release,
    start,
    succeed,
)
from tests.support.repository import Repo

LEAK = "changelog/unreleased/leak.yaml"


@pytest.fixture
def library(repo):
    return start(repo)


def commit(repo, message, files):
    repo.write(files)
    repo.git("add", "-A")
    repo.git("commit", "-q", "-m", message)


def shipped(repo, name="leak"):
    release(repo, "1.0.1")
    assert names_in(repo, "changelog/unreleased") == ["release.yaml"]
    return read(repo, f"changelog/1.0.1/{name}.yaml")


@pytest.mark.parametrize(
    ("message", "added"),
    [
        ("Close a leak (#77)", "prs: [77]\n"),
        ("Close the leak of (#12) (#77)\n\nSee (#13)", "prs: [77]\n"),
        ("Close a leak\n\nSee merge request team/acme!77", "prs: [77]\n"),
        ("Merged PR 77: Close a leak", "prs: [77]\n"),
        ("Close a leak, fixes #12\n\nAs in (#13)", ""),
    ],
)
def test_an_entry_gets_the_number_of_the_squash_that_brought_it(library, message, added):
    commit(library, message, {LEAK: fix("No leek.")})
    commit(library, "Mend a typo (#78)", {LEAK: fix("No leak.")})
    assert shipped(library) == fix("No leak.") + added


def test_the_merge_decides_over_the_branchs_own_commit_also_on_a_release_branch(library):
    library.git("branch", "prepare")
    library.git("checkout", "-q", "-b", "topic")
    commit(library, "Close a leak (#12)", {LEAK: fix("No leak.")})
    library.git("checkout", "-q", "main")
    library.git("merge", "--no-ff", "topic", "-m", "Merge pull request #77 from someone/topic")
    library.git("checkout", "-q", "prepare")
    library.git("merge", "--no-ff", "main", "-m", "Merge branch 'main'")
    assert shipped(library).endswith("prs: [77]\n")


def test_a_renamed_entry_keeps_its_pull_request(library):
    commit(library, "Close a leak (#77)", {"changelog/unreleased/old.yaml": fix("No leak.")})
    library.git("mv", "changelog/unreleased/old.yaml", LEAK)
    commit(library, "Tidy the entries (#78)", {})
    assert shipped(library).endswith("prs: [77]\n")


@pytest.mark.parametrize("text", [fix("No leak.") + "pr: 5\n", "{type: fix, summary: No leak.}\n"])
def test_an_entry_that_has_a_number_or_no_room_for_one_stays_as_it_is(library, text):
    commit(library, "Close a leak (#77)", {LEAK: text})
    assert shipped(library) == text


def test_the_number_follows_the_line_ends_of_the_entry(library):
    commit(library, "Close a leak (#77)", {LEAK: b"type: fix\r\nsummary: |\r\n  No leak."})
    release(library)
    assert (library.root / "changelog/1.0.1/leak.yaml").read_bytes().endswith(b"No leak.\r\nprs: [77]\r\n")


def test_a_shallow_clone_does_not_give_every_entry_the_last_number(library, tmp_path):
    commit(library, "Close a leak (#77)", {LEAK: fix("No leak.")})
    commit(library, "Something else (#78)", {"README.md": ""})
    library.git("clone", "-q", "--depth=1", library.root.as_uri(), tmp_path / "clone")
    assert shipped(Repo(tmp_path / "clone")) == fix("No leak.")


@pytest.mark.parametrize(("step", "version"), [("major", "2.0.0"), ("Minor", "1.1.0"), ("patch", "1.0.1")])
def test_a_script_can_name_the_step_and_read_the_version(library, step, version):
    change(library, leak=fix("No leak."))
    answer = {"version": version, "tag": f"v{version}", "prerelease": False}
    assert library.signote("release", step, "--dry-run", "--format", "json").json == answer | {"dry_run": True}
    assert library.signote("release", step, "--format", "json").json == answer | {"dry_run": False}


def test_a_step_that_is_too_small_is_refused_and_prints_no_json(library):
    change(library, more="type: feature\nsummary: More.\n")
    result = library.signote("release", "patch", "--format", "json")
    assert (result.code, result.out) == (1, "") and "version-too-small" in result.err


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("src/pkg/_about.py", "# version = 0.1\r\n__version__ = version = '{}'\r\nrelease = 3\r\n"),
        ("src/pkg/_about.py", '__version__: str = "{}"  # by the release\n'),
        ("VERSION", "{}\n"),
        ("src/pkg/_about.py", "__version__ = '{}'\nVERSION = (2, 1)\nversion_info = tuple(__version__.split('.'))\n"),
        (
            "uv.lock",
            'version = 1\n[[package]]\nname = "clay"\nversion = "0.9.dev0"\n'
            '[[package]]\nname = "pkg"\nversion = "0.1"\nsource = {{ registry = "https://example.com" }}\n'
            '[[package]]\r\nname = "pkg"\r\nversion = "{}"\r\nsource = {{ editable = "." }}\r\n',
        ),
        ("setup.py", "setup(name='pkg', version='{}', python_version='3.9')\n"),
        ("setup.cfg", "[metadata]\nversion = {}\n"),
        ("CITATION.cff", "cff-version: 1.2.0\nversion: {}\n"),
        ("Cargo.toml", '[dependencies.pyo3]\nversion = "0.9"\n[package]\nversion = "{}"\n'),
    ],
)
def test_the_version_is_written_into_a_file_and_nothing_else_changes(repo, file, text):
    repo.write({file: text.format("0.9.dev0").encode()})
    (repo.root / file).chmod(0o755)
    change(start(repo, f'version-files = ["pyproject.toml", "{file}"]\n'), leak=fix("No leak."))
    assert release(repo).endswith("Next: commit and tag v1.0.1.\n")
    assert (repo.root / file).read_bytes() == text.format("1.0.1").encode()
    assert (repo.root / file).stat().st_mode & 0o111
    assert 'version = "1.0.1"' in read(repo, "pyproject.toml")
    succeed(repo, "check", "--strict")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("edition = 3\n", "no version"),
        ("__version__ = '1.0'\n__version_info__ = Info(major=1, minor=0)\n", "conf.py:2: `release` cannot write"),
        ("version = '1.0'\nrelease = '1.0.0'\n", "lines 1 and 2"),
        (None, "conf.py"),
    ],
)
def test_a_file_whose_version_is_not_plain_stops_the_release_before_it_starts(library, text, told):
    settings = read(library, "pyproject.toml") + 'version-files = ["pyproject.toml", "conf.py"]\n'
    library.commit({"pyproject.toml": settings, LEAK: fix("No leak."), **({"conf.py": text} if text else {})})
    before, result = on_disk(library), library.signote("release")
    assert (result.code, on_disk(library)) == (2, before) and told in result.err


def test_calendar_versions_go_by_the_day_and_promise_nothing(repo):
    change(start(repo, 'versioning = "yy.minor.micro"\n'), leak=fix("No leak."))
    assert release(repo).startswith("Released 26.1.0 ")
    change(repo, less="type: breaking\nsummary: Less.\n")
    assert succeed(repo, "release", "26.1.1", "--dry-run")
    assert release(repo).startswith("Released 26.2.0 ")


@pytest.mark.parametrize("file", ["src/pkg/__init__.py", "src/pkg/_new.py", "src/pkg/data.txt"])
def test_uncommitted_code_stops_the_release(library, file):
    change(library, leak=fix("No leak."))
    library.write({file: CODE + "# Not committed.\n" if "init" in file else ""})
    before, result = on_disk(library), library.signote("release")
    assert (result.code, on_disk(library)) == (2, before) and f"uncommitted changes: {file}" in result.err
    dry = library.signote("release", "--dry-run")
    assert dry.code == 0 and file in dry.err


def test_only_the_version_and_what_is_not_code_may_be_uncommitted(repo):
    start(repo)
    settings = PYPROJECT + 'version-files = ["src/pkg/__init__.py"]\n'
    repo.commit({"pyproject.toml": settings, "src/pkg/__init__.py": CODE + '__version__ = "1.0.0"\n'})
    repo.write(
        {LEAK: fix("No leak."), "README.md": "", "src/pkg/__init__.py": CODE + '__version__ = "1.0.1"\n_a = 1\n'}
    )
    assert "uncommitted" in repo.signote("release").err
    repo.write({"src/pkg/__init__.py": CODE + '__version__ = "1.0.1"\n'})
    assert succeed(repo, "release").startswith("Released 1.0.1")


def test_the_plan_names_the_entries_that_cancel_out(library):
    change(library, WITH_TIMEOUT, timeout=TIMEOUT)
    release(library, "1.1.0rc1")
    change(library, CODE, back=TIMEOUT.replace("added", "removed").replace("feature", "breaking"))
    assert "omit   changelog/1.1.0rc1/timeout.yaml" in release(library, "1.1.0")


@pytest.mark.parametrize(
    ("old", "version", "new"),
    [
        ("(1, 0, 0)\n__version__ = '1.0.0'", "1.1.0", "(1, 1, 0)\n__version__ = '1.1.0'"),
        ("(1, 0, 0)", "1.1", "(1, 1, 0)"),
        ("(1, 0, 0)", "1.1.0rc1", '(1, 1, 0, "rc1")'),
        ('(1, 1, 0, "rc1")', "1.1.0", "(1, 1, 0)"),
        ("('1', '0', '0')", "1.1.0", "('1', '1', '0')"),
        ("(\n    1,\n    0,\n)", "1.1.0", "(\n    1,\n    1,\n    0,\n)"),
        ("Info(1, 0, 0, 'final', 0)", "1.1.0b2", "Info(1, 1, 0, 'beta', 2)"),
        ("(1, 1, 0, 'candidate', 1)", "1.1.0", "(1, 1, 0, 'final', 0)"),
    ],
)
def test_a_version_tuple_keeps_its_form(tmp_path, old, version, new):
    (tmp_path / "about.py").write_bytes(f"__version_info__ = {old}\n".encode())
    project = Project("pkg", tmp_path, "pkg", "pkg", "pkg", "")
    assert with_version(project, "about.py", Version(version)).decode() == f"__version_info__ = {new}\n"


def test_a_prerelease_is_the_next_one_of_the_version_that_the_changes_call_for(library):
    change(library, WITH_TIMEOUT, timeout=TIMEOUT)
    assert [release(library, step).split()[1] for step in ("beta", "rc", "RC")] == ["1.1.0b1", "1.1.0rc1", "1.1.0rc2"]
    change(library, less="type: breaking\nsummary: Less.\n")
    assert release(library, "rc").split()[1] == "2.0.0rc1"
